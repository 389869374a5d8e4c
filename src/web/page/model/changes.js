// A move, an undo or a redo in words, for a player who cannot see it.

import { COLOURS } from "./game.js";
import { CELLS, cellName } from "./grid.js";
import { capitalised, counted } from "./lists.js";

/** @import {Progress} from "./game.js" */

/** @type {(cells: string[], ofOne: (cell: string) => string, what: string) => string} */
function described(cells, ofOne, what) {
  if (cells.length === 1) return `${cellName(cells[0])}: ${ofOne(cells[0])}`;
  return cells.length > 1 ? `${what} changed in ${counted(cells.length, "cell")}` : "";
}

/** @type {(before: Progress, after: Progress) => string} */
function workingsChange(before, after) {
  const [was, is] = [before, after].map((progress) => Object.values(progress.struck).flat().length);
  if (was !== is) return is > was ? "combination struck out" : "combination put back";
  if (before.splits.length === after.splits.length) return "";
  return after.splits.length > before.splits.length ? "split cage kept" : "split cage removed";
}

/**
 * One sentence on the most notable difference. The marks that a digit rubs out go unsaid.
 * @type {(before: Progress, after: Progress) => string}
 */
export function changeInWords(before, after) {
  const changed = (/** @type {"entries" | "marks" | "colours"} */ layer) => CELLS.filter((cell) => String(before[layer][cell]) !== String(after[layer][cell]));
  const words =
    described(changed("entries"), (cell) => String(after.entries[cell] ?? "empty"), "digits") ||
    described(changed("marks"), (cell) => (after.marks[cell] ? `pencil marks ${after.marks[cell].join(" ")}` : "no pencil marks"), "pencil marks") ||
    described(changed("colours"), (cell) => COLOURS[after.colours[cell] - 1]?.toLowerCase() ?? "no colour", "colours") ||
    workingsChange(before, after);
  return `${capitalised(words || "no change")}.`;
}
