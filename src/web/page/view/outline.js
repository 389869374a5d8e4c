// The shapes and tints of cages, in a square of nine by nine.

import { STEPS, beside, neighbours, xOf, yOf } from "../model/grid.js";

/** @import {Puzzle} from "../model/puzzle.js" */

const TINTS = 6;

/**
 * One line for each side of a cell that faces out of the group, cut or lengthened to meet the next.
 * @type {(cells: string[], inset: number) => string}
 */
export function outline(cells, inset) {
  /** @type {(cell: string, direction: number) => string | undefined} */
  const mate = (cell, direction) => cells.find((other) => other === beside(cell, direction));
  /** @type {(cell: string, out: number, along: number) => number[]} */
  const end = (cell, out, along) => {
    const next = mate(cell, along);
    let reach = next ? 0.5 : 0.5 - inset;
    if (next && mate(next, out)) reach += inset;
    return [xOf(cell), yOf(cell)].map((at, axis) => at + 0.5 + STEPS[out][axis] * (0.5 - inset) + STEPS[along % 4][axis] * reach);
  };
  const sides = (/** @type {string} */ cell) => [0, 1, 2, 3].filter((out) => !mate(cell, out));
  return cells.flatMap((cell) => sides(cell).map((out) => `M${end(cell, out, out + 1)}L${end(cell, out, out + 3)}`)).join("");
}

/** @type {(a: string, b: string) => string} */
export function wallLine(a, b) {
  const [x, y] = [Math.max(xOf(a), xOf(b)), Math.max(yOf(a), yOf(b))];
  return `M${x} ${y}${yOf(a) === yOf(b) ? "v1" : "h1"}`;
}

/** @param {number[]} places */
export const ruled = (places) => places.map((at) => `M${at} 0V9M0 ${at}H9`).join("");

/**
 * Each caged cell's tint, such that neighbouring cages differ.
 * @param {Puzzle} puzzle
 */
export function tintsOf(puzzle) {
  /** @type {Map<string, number>} */
  const chosen = new Map();
  for (const { cells } of puzzle.cages) {
    const taken = cells.flatMap(neighbours).map((cell) => chosen.get(cell));
    // Starting from the cage's place keeps most tints as they are when another cage is added.
    const first = xOf(cells[0]) + 2 * yOf(cells[0]);
    const choices = Array.from({ length: TINTS }, (_, offset) => (first + offset) % TINTS);
    for (const cell of cells) chosen.set(cell, choices.find((tint) => !taken.includes(tint)) ?? 0);
  }
  return chosen;
}
