// The sheet with a puzzle's title, rules and source.

import { nameOf } from "../../model/item.js";
import { settle } from "../../model/reading.js";
import { amend } from "../../state/correcting.js";
import { go } from "../../state/route.js";
import { change } from "../../state/shelf.js";
import { h } from "../dom.js";
import { labelled, sheet, toggle } from "../parts.js";

/**
 * @import {Content, Shape} from "../dom.js"
 * @import {Item} from "../../model/item.js"
 * @import {Standing} from "../../model/standing.js"
 */

/** @param {Item} item */
export function titleField(item) {
  const rename = (/** @type {{target: HTMLInputElement}} */ { target }) => change(item, () => (item.title = target.value));
  const props = { type: "text", value: item.title, placeholder: nameOf(item), maxlength: 200, oninput: rename };
  return h("label.field-row", {}, "Title", h("input#title", props));
}

/** @type {(item: Item) => Content} */
export const credits = ({ author, rules }) => [author && h("p#author.soft", {}, `By ${author}`), rules && h("p#rules.soft", {}, rules)];

/** @type {(item: Item, standing: Standing) => Content} */
export const lessonButton = (item, standing) =>
  standing.state === "unique" && labelled("hint", "Learn how it is solved", () => go(`lesson/${item.id}`), { id: "open-lesson" });

/** @type {(item: Item, standing: Standing) => Shape} */
export function correctMenu(item, standing) {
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
    credits(item),
    toggle("Diagonals hold 1 to 9 (Killer X)", puzzle.diagonals, setDiagonals, { id: "diagonals" }),
    toggle("Digits may repeat in a cage", puzzle.allow_repeats, setRepeats, { id: "repeats" }),
    h("div.list", {},
      lessonButton(item, standing),
      source?.corners && labelled("select", "Adjust the corners", () => go(`corners/${source.file}/${source.page}/${item.id}`)),
      source?.hasOthers && labelled("grid", "Other puzzles in this file", () => go(`pages/${source.file}/${source.page}`))),
  ]);
}
