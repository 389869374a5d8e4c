// A hint that the player is reading: the idea, then the technique, then one step at a time.

import { holds } from "./basis.js";
import { withDigit } from "./game.js";
import { amended, tableOf } from "./lists.js";

/**
 * @import {Basis} from "./basis.js"
 * @import {Game, Progress} from "./game.js"
 * @import {Cage, Digits, Marks, Puzzle} from "./puzzle.js"
 * @import {Sum} from "./splits.js"
 *
 * @typedef {{text: string, cells?: string[], houses?: string[], cages?: Cage[], sums?: Sum[], candidates?: Marks,
 *   removed?: Marks, placed?: Digits}} Step
 * @typedef {Step & {outcome?: string, steps?: Step[], glossary?: {term: string, meaning: string}[]}} Hint
 * @typedef {{idea: Hint, whole: Hint, stage: number, basis: Basis}} ShownHint From 0 up, the stage is a step's index.
 */

export const IDEA = -2;
export const TECHNIQUE = -1;

/**
 * The hint stays while the player pencils it in, and goes when its digit is placed or what it rests on changes.
 * @type {(game: Game, puzzle: Puzzle) => ShownHint | undefined}
 */
export function liveHint({ hint, now }, puzzle) {
  if (!hint || !holds(hint.basis, puzzle, now.entries)) return undefined;
  const last = hint.whole.steps?.at(-1);
  if (!last) return Object.keys(now.entries).length === Object.keys(hint.basis.entries).length ? hint : undefined;
  const goal = Object.entries(last.placed ?? {});
  return goal.length > 0 && goal.every(([cell, digit]) => now.entries[cell] === digit) ? undefined : hint;
}

/** @type {(hint: ShownHint) => Step} */
export function stepOf({ idea, whole, stage }) {
  if (stage === IDEA) return idea;
  return whole.steps?.[stage] ?? whole;
}

/** @type {(now: Progress, puzzle: Puzzle, step: Step) => Progress} */
export function withStep(now, puzzle, { candidates = {}, removed = {}, placed = {} }) {
  const left = (/** @type {string} */ cell) => candidates[cell]?.filter((digit) => !removed[cell].includes(digit));
  const marks = tableOf(Object.keys(removed), left);
  let next = { ...now, marks: amended(now.marks, marks) };
  for (const [cell, digit] of Object.entries(placed)) next = withDigit(next, puzzle, cell, digit);
  return next;
}
