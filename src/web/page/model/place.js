// Where grids lie on a page, by their four corners.

import { sumOf } from "./lists.js";

/** @typedef {number[][]} Corners */

/** @type {(corners: Corners) => {centre: number[], low: number[], high: number[]}} */
function boundsOf(corners) {
  const axes = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  return { centre: axes.map((values) => sumOf(values) / 4), low: axes.map((values) => Math.min(...values)), high: axes.map((values) => Math.max(...values)) };
}

/** @type {(inner: Corners, outer: Corners) => boolean} */
function isCentredIn(inner, outer) {
  const { low, high } = boundsOf(outer);
  return boundsOf(inner).centre.every((value, axis) => value > low[axis] && value < high[axis]);
}

/**
 * Whether two outlines are meant for one grid, and not for neighbours.
 * @type {(a: Corners | undefined, b: Corners | undefined) => boolean}
 */
export const isSamePlace = (a, b) => Boolean(a && b && (isCentredIn(a, b) || isCentredIn(b, a)));

/**
 * Whether the first grid is read before the second: above it, or beside it on the left.
 * @type {(a: Corners, b: Corners) => boolean}
 */
export function comesBefore(a, b) {
  const [[x, y], other] = [boundsOf(a).centre, boundsOf(b)];
  return y < other.low[1] || (y < other.high[1] && x < other.centre[0]);
}
