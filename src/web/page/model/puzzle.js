// A puzzle file, and what can be told from it without solving.

import { CELLS, HOUSES, housesOf } from "./grid.js";
import { distinct, sumOf } from "./lists.js";

/**
 * @typedef {Record<string, number>} Digits
 * @typedef {Record<string, number[]>} Marks
 * @typedef {{sum: number | null, cells: string[]}} Cage
 * @typedef {{cages: Cage[], givens: Digits, diagonals: boolean, allow_repeats: boolean}} Puzzle
 */

export const GRID_SUM = 405;

/**
 * A copy with every key present, and cages and cells in reading order. The title is kept apart, since it is no clue.
 * @param {Partial<Puzzle>} puzzle
 * @returns {Puzzle}
 */
export function tidied({ cages = [], givens = {}, diagonals = false, allow_repeats = false }) {
  const sorted = cages.map(({ sum, cells }) => ({ sum: sum ?? null, cells: [...cells].sort() }));
  sorted.sort((a, b) => a.cells[0].localeCompare(b.cells[0]));
  return { cages: sorted, givens: Object.fromEntries(Object.entries(givens).sort()), diagonals, allow_repeats };
}

/**
 * Equal for two tidied puzzles exactly when their clues and rules are.
 * @param {Puzzle} puzzle
 */
export const keyOf = (puzzle) => JSON.stringify(puzzle);

/** @param {Cage} cage */
export const cageKey = (cage) => `${cage.sum}:${cage.cells}`;

/** @type {(puzzle: Puzzle, cell: string) => Cage | undefined} */
export const cageOf = (puzzle, cell) => puzzle.cages.find((cage) => cage.cells.includes(cell));

/** @param {Cage[]} cages */
export const totalOf = (cages) => sumOf(cages.map((cage) => cage.sum ?? 0));

/** @param {Cage[]} cages */
export const cellsOf = (cages) => cages.flatMap((cage) => cage.cells);

/** @param {Puzzle} puzzle */
export const isCovered = (puzzle) => cellsOf(puzzle.cages).length === CELLS.length;

/** @param {Puzzle} puzzle */
export const isBlank = (puzzle) => puzzle.cages.length + Object.keys(puzzle.givens).length === 0;

/**
 * The cells that cannot hold the same digit as this one.
 * @type {(puzzle: Puzzle, cell: string) => string[]}
 */
export function peersOf(puzzle, cell) {
  const inHouses = housesOf(cell, puzzle.diagonals).flatMap((house) => HOUSES[house]);
  const inCage = puzzle.allow_repeats ? [] : (cageOf(puzzle, cell)?.cells ?? []);
  return distinct([...inHouses, ...inCage]).filter((peer) => peer !== cell);
}

/** @type {(puzzle: Puzzle, size: number, sum: number) => boolean} */
export function canMake(puzzle, size, sum) {
  const least = puzzle.allow_repeats ? size : (size * (size + 1)) / 2;
  return sum >= least && sum <= size * 10 - least;
}

/**
 * The sum that this cage needs for a total of 405, if that is one it can make.
 * @type {(puzzle: Puzzle, cage: Cage) => number | undefined}
 */
export function sumLeftFor(puzzle, cage) {
  const others = puzzle.cages.filter((other) => other !== cage);
  const left = GRID_SUM - totalOf(others);
  const isKnown = isCovered(puzzle) && others.every((other) => other.sum !== null);
  return isKnown && canMake(puzzle, cage.cells.length, left) ? left : undefined;
}
