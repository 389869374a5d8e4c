// A puzzle being corrected or typed in. Each edit changes the reading in place, and settles the doubts that it answers.

import { amended } from "./lists.js";
import { cageOf } from "./puzzle.js";

/**
 * @import {Doubt} from "./doubts.js"
 * @import {Cage, Digits, Puzzle} from "./puzzle.js"
 *
 * @typedef {object} Reading
 * @property {Puzzle} puzzle
 * @property {Doubt[]} doubts Those that are still open.
 * @property {string[]} loose Walls inside a cage that do not yet cut it in two.
 * @property {Record<string, number | null>} formerSums By their cells. Lets a cage that was joined by mistake get its sum back.
 * @property {Digits} [paper] The user's corrections of the picture's handwriting; 0 is an empty cell.
 *
 * @typedef {[string, string, boolean]} Wall Two neighbours, and whether a wall is to part them.
 */

/** @type {(puzzle: Puzzle, doubts?: Doubt[]) => Reading} */
export const newReading = (puzzle, doubts = []) => ({ puzzle, doubts, loose: [], formerSums: {} });

/** @type {(reading: Reading, kind: Doubt["kind"], within: string[]) => void} */
export function settle(reading, kind, within) {
  const isAnswered = (/** @type {Doubt} */ doubt) => doubt.kind === kind && doubt.cells.every((cell) => within.includes(cell));
  reading.doubts = reading.doubts.filter((doubt) => !isAnswered(doubt));
}

/**
 * A cell in no cage becomes a cage of its own.
 * @type {(reading: Reading, cell: string, sum: number | null) => void}
 */
export function setSum(reading, cell, sum) {
  const cage = cageOf(reading.puzzle, cell);
  if (cage) cage.sum = sum;
  else if (sum !== null) reading.puzzle.cages.push({ sum, cells: [cell] });
  if (sum !== null) settle(reading, "sum", cage?.cells ?? [cell]);
}

/** @type {(reading: Reading, cell: string, digit: number) => void} */
export function setGiven(reading, cell, digit) {
  reading.puzzle.givens = amended(reading.puzzle.givens, { [cell]: digit });
  settle(reading, "digit", [cell]);
}

/** @type {(reading: Reading, cells: string[]) => void} */
export function uncage(reading, cells) {
  const { puzzle } = reading;
  for (const cage of puzzle.cages) cage.cells = cage.cells.filter((cell) => !cells.includes(cell));
  puzzle.cages = puzzle.cages.filter((cage) => cage.cells.length > 0);
  reading.loose = reading.loose.filter((wall) => !cells.some((cell) => wall.includes(cell)));
}

/**
 * The cages that held these cells keep their other cells and their sums.
 * @type {(reading: Reading, cells: string[], sum: number | null) => void}
 */
export function makeCage(reading, cells, sum) {
  uncage(reading, cells);
  reading.puzzle.cages.push({ sum, cells: [...cells] });
  settle(reading, "wall", cells);
  if (sum !== null) settle(reading, "sum", cells);
}

/** @type {(a: string, b: string) => string} */
const wallName = (a, b) => [a, b].sort().join("-");

/** @type {(reading: Reading, a: string, b: string) => boolean} */
export const hasWall = (reading, a, b) => cageOf(reading.puzzle, a) !== cageOf(reading.puzzle, b) || reading.loose.includes(wallName(a, b));

/** @type {(reading: Reading) => Wall[]} */
export const looseWalls = (reading) => reading.loose.map((wall) => [wall.slice(0, 4), wall.slice(5), true]);

/**
 * Takes the cages that the engine made of some changes of walls.
 * @type {(reading: Reading, walls: Wall[], walled: {cages: Cage[], loose: string[][]}) => void}
 */
export function takeCages(reading, walls, { cages, loose }) {
  const { puzzle, formerSums } = reading;
  const isAmong = (/** @type {Cage} */ cage, /** @type {Cage[]} */ others) => others.some((other) => String(other.cells) === String(cage.cells));
  const isJoining = walls.some(([, , isWanted]) => !isWanted);
  if (isJoining) {
    for (const cage of puzzle.cages.filter((old) => !isAmong(old, cages))) formerSums[String(cage.cells)] = cage.sum;
  } else {
    for (const cage of cages.filter((made) => !isAmong(made, puzzle.cages))) cage.sum = formerSums[String(cage.cells)] ?? cage.sum;
  }
  puzzle.cages = cages;
  reading.loose = loose.map(([a, b]) => wallName(a, b));
  for (const [a, b, isWanted] of walls) {
    // A wall between two cells in no cage begins one.
    if (isWanted && !hasWall(reading, a, b)) makeCage(reading, [a], null);
    settle(reading, "wall", [a, b]);
  }
}

/**
 * A change that the library suggests. A wall, and the diagonals, are 1 if there and 0 if not. Walls are left to the engine.
 * @typedef {{kind: string, cells: string[], to: number}} Mend
 * @type {(reading: Reading, mend: Mend) => void}
 */
export function applyMend(reading, { kind, cells, to }) {
  if (kind === "sum") setSum(reading, cells[0], to);
  if (kind === "given") setGiven(reading, cells[0], to);
  if (kind === "diagonals") reading.puzzle.diagonals = to === 1;
}
