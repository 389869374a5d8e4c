// What a hint or a split cage rests on. Once the puzzle is corrected or one of those digits changes, it no longer holds.

import { keyOf } from "./puzzle.js";

/**
 * @import {Digits, Puzzle} from "./puzzle.js"
 * @typedef {{puzzle: string, entries: Digits}} Basis
 */

/** @type {(puzzle: Puzzle, entries: Digits) => Basis} */
export const basisOf = (puzzle, entries) => ({ puzzle: keyOf(puzzle), entries });

/** @type {(basis: Basis, puzzle: Puzzle, entries: Digits) => boolean} */
export const holds = (basis, puzzle, entries) =>
  basis.puzzle === keyOf(puzzle) && Object.entries(basis.entries).every(([cell, digit]) => entries[cell] === digit);
