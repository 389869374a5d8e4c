// The sheet with a puzzle's title, rules and source.

import { nameOf } from "../../model/item.js";
import { settle } from "../../model/reading.js";
import { amend } from "../../state/correcting.js";
import { go } from "../../state/route.js";
import { change } from "../../state/shelf.js";
import { h } from "../dom.js";
import { labelled, sheet, toggle } from "../parts.js";

/** @import {Item} from "../../model/item.js" */

/** @param {Item} item */
export function titleField(item) {
  const rename = (/** @type {{target: HTMLInputElement}} */ { target }) => change(item, () => (item.title = target.value));
  const props = { type: "text", value: item.title, placeholder: nameOf(item), maxlength: 200, oninput: rename };
  return h("label.field-row", {}, "Title", h("input#title", props));
}

/** @param {Item} item */
export function correctMenu(item) {
  const { puzzle } = item.reading;
  const { source } = item;
  const setDiagonals = (/** @type {boolean} */ isOn) =>
    amend(item, (reading) => {
      reading.puzzle.diagonals = isOn;
      settle(reading, "diagonals", []);
    });
  const setRepeats = (/** @type {boolean} */ isOn) => amend(item, (reading) => void (reading.puzzle.allow_repeats = isOn));
  return sheet("This puzzle", [
    titleField(item),
    toggle("Diagonals hold 1 to 9 (Killer X)", puzzle.diagonals, setDiagonals, { id: "diagonals" }),
    toggle("Digits may repeat in a cage", puzzle.allow_repeats, setRepeats, { id: "repeats" }),
    h("div.list", {},
      source?.corners && labelled("select", "Adjust the corners", () => go(`corners/${source.file}/${source.page}/${item.id}`)),
      source?.hasOthers && labelled("grid", "Other puzzles in this file", () => go(`pages/${source.file}/${source.page}`))),
  ]);
}
