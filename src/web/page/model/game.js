// A game: what the player has written, and its history.

import { amended, tableOf, toggled } from "./lists.js";
import { cageKey, peersOf } from "./puzzle.js";

/**
 * @import {Cage, Digits, Marks, Puzzle} from "./puzzle.js"
 * @import {Split} from "./splits.js"
 * @import {ShownHint} from "./hint.js"
 *
 * @typedef {object} Progress Never changed in place, so that the steps of a history share what they have in common.
 * @property {Digits} entries
 * @property {Marks} marks
 * @property {Digits} colours
 * @property {Record<string, string[]>} struck Combinations, by the key of their cage.
 * @property {Split[]} splits
 * @property {number} [earlier] The seconds that "Start again" has taken off the clock, so that undoing it can put them back.
 *
 * @typedef {object} Game
 * @property {Progress} now
 * @property {Progress[]} past
 * @property {Progress[]} future
 * @property {boolean} checks
 * @property {ShownHint | null} hint
 * @property {string} accepted The key of a puzzle that the player chose to play despite a warning.
 */

/** The names of colours 1 to 9. */
export const COLOURS = ["Red", "Orange", "Yellow", "Green", "Teal", "Blue", "Purple", "Pink", "Grey"];
const MOST_UNDOS = 300;

/** @type {(written?: Partial<Progress>) => Progress} */
export const newProgress = (written) => ({ entries: {}, marks: {}, colours: {}, struck: {}, splits: [], ...written });

/** @type {(written?: Partial<Progress>) => Game} */
export const newGame = (written) => ({ now: newProgress(written), past: [], future: [], checks: true, hint: null, accepted: "" });

/**
 * One step of the history, unless it changes nothing.
 * @type {(game: Game, next: Progress) => void}
 */
export function move(game, next) {
  if (JSON.stringify(next) === JSON.stringify(game.now)) return;
  game.past = [...game.past, game.now].slice(-MOST_UNDOS);
  game.now = next;
  game.future = [];
}

/** @type {(game: Game, from: Progress[], to: Progress[]) => void} */
function travel(game, from, to) {
  const reached = from.pop();
  if (!reached) return;
  to.push(game.now);
  game.now = reached;
}

/** @param {Game} game */
export const undo = (game) => travel(game, game.past, game.future);
/** @param {Game} game */
export const redo = (game) => travel(game, game.future, game.past);

/**
 * Enters a digit, and rubs it out of the pencil marks that it rules out.
 * @type {(now: Progress, puzzle: Puzzle, cell: string, digit: number) => Progress}
 */
export function withDigit(now, puzzle, cell, digit) {
  const rubbed = tableOf(peersOf(puzzle, cell), (peer) => now.marks[peer]?.filter((mark) => mark !== digit));
  return { ...now, entries: { ...now.entries, [cell]: digit }, marks: amended(now.marks, rubbed) };
}

/**
 * Digits that come from outside the game, where 0 empties a cell.
 * @type {(now: Progress, digits: Digits) => Progress}
 */
export const withEntries = (now, digits) => ({ ...now, entries: amended(now.entries, digits) });

/**
 * Adds the mark to all of the cells, or takes it from all if they all have it.
 * @type {(now: Progress, cells: string[], digit: number) => Progress}
 */
export function withMark(now, cells, digit) {
  const isEverywhere = cells.every((cell) => now.marks[cell]?.includes(digit));
  const marks = tableOf(cells, (cell) => {
    const others = (now.marks[cell] ?? []).filter((mark) => mark !== digit);
    return isEverywhere ? others : [...others, digit].sort();
  });
  return { ...now, marks: amended(now.marks, marks) };
}

/** @type {(now: Progress, cells: string[], colour: number) => Progress} */
export function withColour(now, cells, colour) {
  const isEverywhere = cells.every((cell) => now.colours[cell] === colour);
  return { ...now, colours: amended(now.colours, tableOf(cells, () => (isEverywhere ? 0 : colour))) };
}

/**
 * Clears the first of these layers in which the cells hold anything.
 * @type {(now: Progress, cells: string[], layers: ("entries" | "marks" | "colours")[]) => Progress}
 */
export function erased(now, cells, layers) {
  const layer = layers.find((name) => cells.some((cell) => now[name][cell]));
  if (!layer) return now;
  return { ...now, [layer]: Object.fromEntries(Object.entries(now[layer]).filter(([cell]) => !cells.includes(cell))) };
}

/** @type {(now: Progress, cage: Cage, combination: string) => Progress} */
export function withStruck(now, cage, combination) {
  const key = cageKey(cage);
  return { ...now, struck: amended(now.struck, { [key]: toggled(now.struck[key] ?? [], combination) }) };
}
