// Keeps the verdict in step with the puzzle on the screen.

import { knownVerdict } from "../model/item.js";
import { isBlank, keyOf } from "../model/puzzle.js";
import { verdictOf } from "../model/record.js";
import { standingOf } from "../model/standing.js";
import { need } from "./answers.js";
import * as api from "./api.js";
import { shelve } from "./shelf.js";
import { state } from "./store.js";

/**
 * @import {Item} from "../model/item.js"
 * @typedef {import("../model/standing.js").Standing & {failure?: string}} Checked
 */

export const VERDICT = "verdict";
/** Long enough that the first digit of a two-digit sum is seldom solved for. */
const PAUSE_MS = 200;

/**
 * The item's standing, asking the solver if the puzzle has changed. `failure` says why that did not work.
 * @type {(item: Item) => Checked}
 */
export function check(item) {
  const { puzzle } = item.reading;
  if (knownVerdict(item) || isBlank(puzzle)) return standingOf(item);
  const key = keyOf(puzzle);
  const ask = async (/** @type {AbortSignal} */ signal) => {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    signal.throwIfAborted();
    return api.solve(puzzle, signal);
  };
  const { error } = need(VERDICT, `${item.id} ${key}`, ask, (record) => {
    // Another tab may have changed or deleted the item meanwhile.
    const current = state.items.get(item.id);
    if (current) void shelve(Object.assign(current, { checked: { key, verdict: verdictOf(record) } }));
  });
  return { ...standingOf(item, error), failure: error };
}
