// A puzzle being corrected or typed in. Each edit changes the reading in place, and settles the doubts that it answers.

import { neighbours } from "./grid.js";
import { amended, toggled } from "./lists.js";
import { cageOf } from "./puzzle.js";

/**
 * @import {Doubt} from "./doubts.js"
 * @import {Cage, Puzzle} from "./puzzle.js"
 *
 * @typedef {object} Reading
 * @property {Puzzle} puzzle
 * @property {Doubt[]} doubts Those that are still open.
 * @property {string[]} loose Walls inside a cage that do not yet cut it in two.
 * @property {Record<string, number | null>} formerSums Lets a cage that was merged by mistake get its sum back.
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

/** @type {(reading: Reading, a: string, b: string, isWanted: boolean) => void} */
export function setWall(reading, a, b, isWanted) {
  settle(reading, "wall", [a, b]);
  if (hasWall(reading, a, b) === isWanted) return;
  const ours = cageOf(reading.puzzle, a);
  if (ours !== cageOf(reading.puzzle, b)) return merge(reading, a, b);
  if (!ours) return void reading.puzzle.cages.push({ sum: null, cells: [a] });
  reading.loose = toggled(reading.loose, wallName(a, b));
  if (isWanted) splitIfCut(reading, ours, a, b);
}

/** @type {(reading: Reading, a: string, b: string) => void} */
function merge(reading, a, b) {
  const { puzzle } = reading;
  const cells = [a, b].flatMap((cell) => cageOf(puzzle, cell)?.cells ?? [cell]).sort();
  const old = puzzle.cages.filter((cage) => cells.includes(cage.cells[0]));
  for (const cage of old) reading.formerSums[cage.cells[0]] = cage.sum;
  const sum = old.find((cage) => cage.sum !== null)?.sum ?? null;
  puzzle.cages = [...puzzle.cages.filter((cage) => !old.includes(cage)), { sum, cells }];
}

/** @type {(reading: Reading, cage: Cage, a: string, b: string) => void} */
function splitIfCut(reading, cage, a, b) {
  const reached = new Set([a]);
  for (const cell of reached) {
    for (const next of neighbours(cell)) if (!hasWall(reading, cell, next)) reached.add(next);
  }
  if (reached.has(b)) return;
  const cut = cage.cells.filter((cell) => reached.has(cell) !== reached.has(cage.cells[0]));
  cage.cells = cage.cells.filter((cell) => !cut.includes(cell));
  reading.puzzle.cages.push({ sum: reading.formerSums[cut[0]] ?? null, cells: cut });
  reading.loose = reading.loose.filter((wall) => cut.filter((cell) => wall.includes(cell)).length !== 1);
}

/**
 * A change that the library suggests. A wall, and the diagonals, are 1 if there and 0 if not.
 * @typedef {{kind: string, cells: string[], to: number}} Mend
 * @type {(reading: Reading, mend: Mend) => void}
 */
export function applyMend(reading, { kind, cells, to }) {
  if (kind === "sum") setSum(reading, cells[0], to);
  if (kind === "given") setGiven(reading, cells[0], to);
  if (kind === "wall") setWall(reading, cells[0], cells[1], to === 1);
  if (kind === "diagonals") reading.puzzle.diagonals = to === 1;
}
