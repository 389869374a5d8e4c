// A hint that the player is reading: the idea, then the technique, then one step at a time. A long one comes in stages.

import { holds } from "./basis.js";
import { withDigit } from "./game.js";
import { CELLS } from "./grid.js";
import { knownVerdict } from "./item.js";
import { amended, listed, tableOf } from "./lists.js";

/**
 * @import {Basis} from "./basis.js"
 * @import {Progress} from "./game.js"
 * @import {Item} from "./item.js"
 * @import {Cage, Digits, Marks, Puzzle} from "./puzzle.js"
 * @import {Sum} from "./splits.js"
 *
 * @typedef {{text: string, lines?: string[], cells?: string[], houses?: string[], cages?: Cage[], sums?: Sum[],
 *   candidates?: Marks, removed?: Marks, placed?: Digits, supposed?: Digits}} Step
 * @typedef {{term: string, meaning: string}} Term
 * @typedef {{start: number, end: number}} Range
 * @typedef {{goal: string, steps: Range, cells: string[]}} Stage
 * @typedef {Step & {outcome?: string, steps?: Step[], stages?: Stage[], reveal?: Digits, glossary?: Term[]}} Hint
 *
 * @typedef {object} ShownHint
 * @property {Hint} idea
 * @property {Hint} whole
 * @property {number} stage How far it has been read: `IDEA`, `TECHNIQUE`, or a step's index.
 * @property {boolean} [isAtGoal] Whether that step, the first of its stage, is still hidden behind the stage's goal.
 * @property {Basis} basis
 */

export const IDEA = -2;
export const TECHNIQUE = -1;

/**
 * Where logic runs out, the digit that is offered counts as the one step.
 * @type {(idea: Hint, whole: Hint, basis: Basis) => ShownHint}
 */
export function newHint(idea, whole, basis) {
  const { text, cells, reveal } = whole;
  return { idea, whole: reveal ? { ...whole, steps: [{ text, cells, placed: reveal }] } : whole, stage: IDEA, basis };
}

/**
 * What stands in for a hint while a digit entered after it is wrong, since its steps would then lead to a clash.
 * @type {(item: Item, basis: Basis) => ShownHint | undefined}
 */
function laterMistake(item, basis) {
  const { entries } = item.game.now;
  const solution = knownVerdict(item)?.solution;
  const isWrong = (/** @type {string} */ cell, /** @type {number} */ index) => entries[cell] && entries[cell] !== Number(solution?.[index]);
  const cells = solution ? CELLS.filter((cell, index) => !item.reading.puzzle.givens[cell] && isWrong(cell, index)) : [];
  const mistake = { outcome: "mistake", text: `First correct what you entered in ${listed(cells)}.`, cells };
  return cells.length > 0 ? newHint(mistake, mistake, basis) : undefined;
}

/**
 * The hint stays while the player pencils it in, and goes when its digit is placed or what it rests on changes.
 * @type {(item: Item) => ShownHint | undefined}
 */
export function liveHint(item) {
  const { hint, now } = item.game;
  if (!hint || !holds(hint.basis, item.reading.puzzle, now.entries)) return undefined;
  const last = hint.whole.steps?.at(-1);
  if (!last) return Object.keys(now.entries).length === Object.keys(hint.basis.entries).length ? hint : undefined;
  const goal = Object.entries(last.placed ?? {});
  if (goal.length > 0 && goal.every(([cell, digit]) => now.entries[cell] === digit)) return undefined;
  return laterMistake(item, hint.basis) ?? hint;
}

/**
 * The stage that the hint has reached, if it has stages.
 * @param {ShownHint} hint
 */
export const stageOf = ({ whole, stage }) => whole.stages?.find(({ steps }) => steps.start <= stage && stage < steps.end);

/**
 * The hint at a step, or at its last if there is none that far. A stage that it enters shows only its goal.
 * @type {(hint: ShownHint, index: number) => ShownHint}
 */
export function advancedTo(hint, index) {
  const { steps = [], stages = [] } = hint.whole;
  return { ...hint, stage: Math.min(index, steps.length - 1), isAtGoal: stages.some((stage) => stage.steps.start === index) };
}

/**
 * The hint with one more thing given away.
 * @type {(hint: ShownHint) => ShownHint}
 */
export function advanced(hint) {
  if (hint.isAtGoal) return { ...hint, isAtGoal: false };
  return advancedTo(hint, hint.whole.reveal ? 0 : hint.stage + 1);
}

/** @type {(hint: ShownHint) => Step} */
export function stepOf(hint) {
  if (hint.stage === IDEA) return hint.idea;
  const stage = stageOf(hint);
  if (stage && hint.isAtGoal) return { text: stage.goal, cells: stage.cells };
  return hint.whole.steps?.[hint.stage] ?? hint.whole;
}

/**
 * Writes a step in. A cell that has marks only loses those that the step rules out; a bare one gets what is left.
 * @type {(now: Progress, puzzle: Puzzle, step: Step) => Progress}
 */
export function withStep(now, puzzle, { candidates = {}, removed = {}, placed = {} }) {
  const marks = tableOf(Object.keys(removed).filter((cell) => !now.entries[cell]), (cell) => {
    const left = (candidates[cell] ?? []).filter((digit) => !removed[cell].includes(digit));
    const kept = left.filter((digit) => now.marks[cell]?.includes(digit));
    return kept.length > 0 ? kept : left;
  });
  let next = { ...now, marks: amended(now.marks, marks) };
  for (const [cell, digit] of Object.entries(placed)) next = withDigit(next, puzzle, cell, digit);
  return next;
}
