// Whether the digits on the board keep the rules. Nothing here needs the solution.

import { CELLS, HOUSES, housesOf } from "./grid.js";
import { distinct, sumOf } from "./lists.js";
import { cageOf, peersOf } from "./puzzle.js";

/** @import {Cage, Digits, Puzzle} from "./puzzle.js" */

/**
 * Every digit on the board. A given hides an entry, which comes back if the given is taken away.
 * @type {(puzzle: Puzzle, entries: Digits) => Digits}
 */
export const digitsOn = (puzzle, entries) => ({ ...entries, ...puzzle.givens });

/**
 * The cells that already hold a digit and see this one.
 * @type {(puzzle: Puzzle, digits: Digits, cell: string, digit: number) => string[]}
 */
export const conflicts = (puzzle, digits, cell, digit) => peersOf(puzzle, cell).filter((peer) => digits[peer] === digit);

/**
 * The cage that a digit would complete with the wrong total, if any.
 * @type {(puzzle: Puzzle, digits: Digits, cell: string, digit: number) => Cage & {total: number} | undefined}
 */
export function spoiledCage(puzzle, digits, cell, digit) {
  const cage = cageOf(puzzle, cell);
  const others = cage?.cells.filter((member) => member !== cell).map((member) => digits[member]) ?? [];
  if (!cage || cage.sum === null || !others.every(Boolean)) return undefined;
  const total = sumOf(others) + digit;
  return total === cage.sum ? undefined : { ...cage, total };
}

/** @type {(puzzle: Puzzle, digits: Digits, cell: string) => boolean} */
export function breaksRules(puzzle, digits, cell) {
  const digit = digits[cell];
  return digit > 0 && (conflicts(puzzle, digits, cell, digit).length > 0 || spoiledCage(puzzle, digits, cell, digit) !== undefined);
}

/** @type {(puzzle: Puzzle, digits: Digits, cell: string) => string[]} */
export function finishedHouses(puzzle, digits, cell) {
  const holdsAll = (/** @type {string} */ house) => distinct(HOUSES[house].flatMap((member) => digits[member] ?? [])).length === 9;
  return housesOf(cell, puzzle.diagonals).filter(holdsAll);
}

/** @param {Digits} digits */
export const isFull = (digits) => CELLS.every((cell) => digits[cell]);

/** @type {(puzzle: Puzzle, digits: Digits) => boolean} */
export const isSolved = (puzzle, digits) => isFull(digits) && !CELLS.some((cell) => breaksRules(puzzle, digits, cell));
