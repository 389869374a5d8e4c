// "Check my digits": which of the digits on the paper are wrong, without their answers.

import { isWrittenIn, writingOf } from "../model/paper.js";
import { need } from "./answers.js";
import * as api from "./api.js";
import { amend, putDigit } from "./correcting.js";
import { select } from "./selection.js";
import { setUi, state } from "./store.js";

/**
 * @import {Item} from "../model/item.js"
 * @import {Standing} from "../model/standing.js"
 */

export const MARKING = "marking";

/**
 * A digit is called wrong only against the one solution of a sure reading.
 * @type {(item: Item, standing: Standing) => boolean}
 */
export const canCheck = (item, standing) => standing.state === "unique" && isWrittenIn(item);

export function startCheck() {
  select([]);
  setUi({ isChecking: true, showsPhoto: true, isRevealed: false });
}

export const stopCheck = () => setUi({ isChecking: false, showsPhoto: false });

/**
 * The check that is in view, if any.
 * @type {(item: Item, standing: Standing) => import("./answers.js").Answer<import("./api.js").Marking> | undefined}
 */
export function markingOf(item, standing) {
  if (!state.ui.isChecking || !canCheck(item, standing)) return undefined;
  const position = { puzzle: item.reading.puzzle, ...writingOf(item) };
  return need(MARKING, JSON.stringify(position), (signal) => api.check(position, signal));
}

/**
 * Says what the first unchecked cell holds. 0 is nothing.
 * @type {(item: Item, digit: number) => void}
 */
export function settleUnchecked(item, digit) {
  const [cell] = writingOf(item).unclear;
  if (cell) amend(item, (reading) => putDigit(reading, [cell], digit, false));
}
