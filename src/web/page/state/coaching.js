// Asking for hints and the rule of 45, and acting on them.

import { basisOf } from "../model/basis.js";
import { advanced, advancedTo, liveHint, newHint, withStep } from "../model/hint.js";
import { isFinished, isSure } from "../model/item.js";
import { toggled } from "../model/lists.js";
import { need } from "./answers.js";
import * as api from "./api.js";
import { flash, play } from "./playing.js";
import { change } from "./shelf.js";
import { messageOf, notify, setUi, state, update } from "./store.js";

/**
 * @import {ShownHint} from "../model/hint.js"
 * @import {Item} from "../model/item.js"
 */

export const RULE_45 = "rule45";

/** @type {(item: Item, hint: ShownHint | null) => void} */
export const showHint = (item, hint) => change(item, () => (item.game.hint = hint));

/** @param {Item} item */
async function fetchHint(item) {
  const { ui } = state;
  const position = api.positionOf(item);
  const basis = basisOf(item.reading.puzzle, item.game.now.entries);
  setUi({ isAskingHint: true });
  try {
    const idea = await api.hint(position, "where");
    const whole = await api.hint(position, "step");
    const current = state.items.get(item.id);
    // `liveHint` hides it if the game has moved on meanwhile.
    if (current) showHint(current, newHint(idea, whole, basis));
  } catch (error) {
    if (state.ui === ui) notify({ text: messageOf(error), isError: true });
  }
  ui.isAskingHint = false;
  update();
}

/**
 * Gives a hint, or more of the one in view.
 * @param {Item} item
 */
export function nextHint(item) {
  const hint = liveHint(item);
  const wasHidden = state.ui.houses !== null;
  setUi({ houses: null, popup: null });
  if (state.ui.isAskingHint || isFinished(item)) return;
  // A hint could call a right digit wrong, if the clues were misread.
  if (!isSure(item)) return flash("plain", [], "Settle the doubts about the reading first.");
  if (!hint) return void fetchHint(item);
  if (!wasHidden && hint.whole.steps?.length) showHint(item, advanced(hint));
}

/**
 * Writes in the steps up to and including `last`, as one move.
 * @type {(item: Item, hint: ShownHint, last: number) => void}
 */
export function applyHint(item, hint, last) {
  const steps = hint.whole.steps ?? [];
  let next = item.game.now;
  for (const step of steps.slice(0, last + 1)) next = withStep(next, item.reading.puzzle, step);
  play(item, next);
  showHint(item, advancedTo(hint, last + 1));
}

/** @param {string} house */
export const chooseHouse = (house) => setUi({ houses: toggled(state.ui.houses ?? [], house), equation: 0, selection: [], pointed: "", popup: null });

/**
 * What the rule of 45 gives for the chosen houses.
 * @param {Item} item
 */
export function equationsOf(item) {
  const { houses } = state.ui;
  if (!houses?.length) return undefined;
  const { puzzle, entries, splits } = api.positionOf(item);
  // Keeping a result must not change the list that it was chosen from.
  const question = JSON.stringify([puzzle, entries, houses]);
  return need(RULE_45, `${item.id} ${question}`, (signal) => api.rule45({ puzzle, entries, splits }, houses, signal));
}
