// Adding and removing walls. The engine says what that does to the cages and their sums.

import { keyOf } from "../model/puzzle.js";
import { looseWalls, takeCages } from "../model/reading.js";
import * as api from "./api.js";
import { amend } from "./correcting.js";
import { messageOf, notify, state } from "./store.js";

/**
 * @import {Item} from "../model/item.js"
 * @import {Wall} from "../model/reading.js"
 * @import {Edit} from "./correcting.js"
 */

/** Settles once every change so far is made, so that each starts from the last. */
let queue = Promise.resolve();

/** @type {(id: string, walls: Wall[], edit?: Edit) => Promise<void>} */
async function move(id, walls, edit) {
  const before = state.items.get(id)?.reading;
  if (!before) return;
  const walled = await api.walls(before.puzzle, [...looseWalls(before), ...walls]);
  const item = state.items.get(id);
  if (!item) return;
  // A sum may have been typed meanwhile.
  if (keyOf(item.reading.puzzle) !== keyOf(before.puzzle)) return move(id, walls, edit);
  amend(item, (reading) => {
    takeCages(reading, walls, walled);
    return edit?.(reading);
  });
}

/**
 * One correction: the walls, and then any other edit.
 * @type {(item: Item, walls: Wall[], edit?: Edit) => void}
 */
export function setWalls(item, walls, edit) {
  queue = queue.then(() => move(item.id, walls, edit)).catch((error) => notify({ text: `The wall was not changed. ${messageOf(error)}`, isError: true }));
}
