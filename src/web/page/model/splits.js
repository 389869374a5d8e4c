// Results of the rule of 45 that the player keeps on the board.

import { basisOf, holds } from "./basis.js";
import { HOUSES } from "./grid.js";
import { overlap } from "./lists.js";
import { cellsOf } from "./puzzle.js";

/**
 * @import {Basis} from "./basis.js"
 * @import {Progress} from "./game.js"
 * @import {Cage, Puzzle} from "./puzzle.js"
 *
 * @typedef {{terms: Record<string, number>, total: number}} Sum Each cell's digit times its factor adds up to the total.
 * @typedef {Sum & {kind: string, text: string, may_repeat: boolean, cages?: Cage[]}} Equation
 * @typedef {Sum & {may_repeat: boolean, basis: Basis}} Split
 */

/** @type {(now: Progress, puzzle: Puzzle) => Split[]} */
export const liveSplits = (now, puzzle) => now.splits.filter((split) => holds(split.basis, puzzle, now.entries));

/** @param {Sum} sum */
export const sumKey = (sum) => `${Object.entries(sum.terms).sort()}=${sum.total}`;

/**
 * The sum as a cage, if it only adds each cell once.
 * @type {(sum: Sum) => Cage | undefined}
 */
export function asCage({ terms, total }) {
  return Object.values(terms).every((factor) => factor === 1) ? { sum: total, cells: Object.keys(terms).sort() } : undefined;
}

/**
 * As in "r1c1 + 2×r2c2 − r3c3 = 9".
 * @param {Sum} sum
 */
export function spelledOut({ terms, total }) {
  const ordered = Object.entries(terms).sort(([, a], [, b]) => Math.sign(b) - Math.sign(a));
  const parts = ordered.map(([cell, factor]) => `${factor < 0 ? "−" : "+"} ${Math.abs(factor) > 1 ? `${Math.abs(factor)}×` : ""}${cell}`);
  return `${parts.join(" ").replace(/^\+ /, "")} = ${total}`;
}

/** @type {(now: Progress, puzzle: Puzzle, houses: string[], equation: Equation) => Progress} */
export function withSplit(now, puzzle, houses, { terms, total, may_repeat }) {
  // The equation may use any digit in the cages that meet the houses, and any earlier split cage among those.
  const inside = houses.flatMap((house) => HOUSES[house]);
  const reach = [...inside, ...cellsOf(puzzle.cages.filter((cage) => overlap(cage.cells, inside)))];
  const earlier = liveSplits(now, puzzle).filter((split) => overlap(Object.keys(split.terms), reach));
  reach.push(...earlier.flatMap((split) => [...Object.keys(split.terms), ...Object.keys(split.basis.entries)]));
  const used = Object.fromEntries(Object.entries(now.entries).filter(([cell]) => reach.includes(cell)));
  return { ...now, splits: [...now.splits, { terms, total, may_repeat, basis: basisOf(puzzle, used) }] };
}

/** @type {(now: Progress, sum: Sum) => Progress} */
export const withoutSplit = (now, sum) => ({ ...now, splits: now.splits.filter((split) => sumKey(split) !== sumKey(sum)) });
