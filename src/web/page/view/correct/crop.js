// An enlarged piece of the straightened picture.

import { xOf, yOf } from "../../model/grid.js";
import { state } from "../../state/store.js";
import { h } from "../dom.js";
import { outline } from "../outline.js";

/** @import {Item} from "../../model/item.js" */

/** The picture reaches this far beyond the grid, in cells. */
const MARGIN = 0.25;
const WHOLE = 9 + 2 * MARGIN;

/**
 * A square round the cells, or the whole grid if there are none.
 * @type {(item: Item, cells: string[]) => import("../dom.js").Content}
 */
export function crop(item, cells) {
  const href = state.pictures.get(item.id);
  if (!href) return undefined;
  const spans = [xOf, yOf].map((axis) => (cells.length > 0 ? [Math.min(...cells.map(axis)), Math.max(...cells.map(axis)) + 1] : [0, 9]));
  const side = Math.max(...spans.map(([from, to]) => to - from)) + 2 * MARGIN;
  const [x, y] = spans.map(([from, to]) => Math.min(Math.max((from + to - side) / 2, -MARGIN), WHOLE - MARGIN - side));
  return h("svg.crop", { viewBox: `${x} ${y} ${side} ${side}`, role: "img", "aria-label": "That part of the picture" },
    h("image", { href, x: -MARGIN, y: -MARGIN, width: WHOLE, height: WHOLE }),
    h("path", { d: outline(cells, -0.1) }));
}
