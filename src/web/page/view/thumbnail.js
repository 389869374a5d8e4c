// A small picture of a grid, for a list.

import { h } from "./dom.js";
import { outline, ruled } from "./outline.js";

/**
 * With no picture, the cages stand for the puzzle.
 * @type {(picture: string | null | undefined, puzzle: import("../model/puzzle.js").Puzzle) => import("./dom.js").Shape}
 */
export function thumbnail(picture, puzzle) {
  if (picture) return h("img.thumbnail", { src: picture, alt: "", loading: "lazy" });
  const cages = puzzle.cages.map((cage) => outline(cage.cells, 0)).join("");
  return h("svg.thumbnail", { viewBox: "0 0 9 9", "aria-hidden": true }, h("path", { d: cages || ruled([3, 6]) }));
}
