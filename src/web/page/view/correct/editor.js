// Changing the chosen cells: their cage and its sum, their digit, or their walls.

import { DIGITS, beside, cellName } from "../../model/grid.js";
import { capitalised, counted } from "../../model/lists.js";
import { cageOf } from "../../model/puzzle.js";
import { hasWall, settle, uncage } from "../../model/reading.js";
import { amend, backspace, fieldOf, leaveWithoutSum, typeDigit } from "../../state/correcting.js";
import { select } from "../../state/selection.js";
import { setUi, state } from "../../state/store.js";
import { setWalls } from "../../state/walls.js";
import { h } from "../dom.js";
import { button, iconButton, keypad, segments } from "../parts.js";
import { once } from "../taps.js";
import { crop } from "./crop.js";

/** @import {Item} from "../../model/item.js" */

/** @type {[import("../../state/correcting.js").Field, string][]} */
const FIELDS = [["sum", "Cage"], ["walls", "Walls"], ["given", "Given"], ["entry", "My digit"]];
const SIDES = ["Above", "Right", "Below", "Left"];

/**
 * The cage that a typed sum would go to, if it exists yet.
 * @param {Item} item
 */
export function chosenCage(item) {
  const { selection } = state.ui;
  const cage = cageOf(item.reading.puzzle, selection[0]);
  return selection.length === 1 || String([...selection].sort()) === String(cage?.cells) ? cage : undefined;
}

/** @param {Item} item */
function cageControls(item) {
  const { selection, isAdding } = state.ui;
  const cage = chosenCage(item);
  const cells = cage?.cells ?? selection;
  const remove = () =>
    amend(item, (reading) => {
      uncage(reading, cells);
      settle(reading, "sum", cells);
    });
  return [
    h("div.row", {},
      h("output#typed.typed", {}, cage?.sum ?? ""),
      h("p.grow", {}, cage ? `in ${counted(cells.length, "cell")}` : `Type the sum of ${counted(cells.length, "cell")}`),
      iconButton("erase", "Erase a digit", () => backspace(item))),
    h("div.row.fill.small", {},
      button("Add cells", () => setUi({ isAdding: !isAdding, selection: cells, typed: null }), { "aria-pressed": isAdding }),
      button("No sum", () => leaveWithoutSum(item)),
      button("Remove", remove, { disabled: !cells.some((cell) => cageOf(item.reading.puzzle, cell)) })),
  ];
}

/** @type {(item: Item, cell: string) => import("../dom.js").Content} */
function wallControls(item, cell) {
  const sides = SIDES.map((side, direction) => {
    const next = beside(cell, direction);
    const isThere = !next || hasWall(item.reading, cell, next);
    const flip = () => next && setWalls(item, [[cell, next, !isThere]]);
    return button(side, flip, { "aria-pressed": isThere, disabled: !next });
  });
  const isLoose = item.reading.loose.some((wall) => wall.includes(cell));
  const words = isLoose ? "Add the other walls that cut this cage in two." : `Walls of ${cellName(cell)}:`;
  return [h("p", {}, words), h("div.row.fill.small", {}, sides)];
}

/** @type {(item: Item, cell: string) => import("../dom.js").Content} */
function digitControls(item, cell) {
  const { selection } = state.ui;
  const field = fieldOf(item);
  const given = item.reading.puzzle.givens[cell];
  const digit = field === "given" ? given : item.game.now.entries[cell];
  const ownWords = given ? "This digit is printed. Type to make it yours." : "A digit of your game.";
  const place = selection.length > 1 ? counted(selection.length, "cell") : capitalised(cellName(cell));
  return [
    h("div.row", {}, h("output#typed.typed", {}, digit ?? ""), h("p.grow", {}, place), iconButton("erase", "Erase the digit", () => backspace(item))),
    h("p.soft", {}, field === "given" ? "A digit printed with the puzzle." : ownWords),
  ];
}

/** @param {Item} item */
export function editor(item) {
  const { selection } = state.ui;
  const field = fieldOf(item);
  const cell = selection[selection.length - 1];
  const controls = { sum: cageControls, walls: wallControls, given: digitControls, entry: digitControls }[field](item, cell);
  const shown = field === "sum" ? (chosenCage(item)?.cells.slice(0, 1) ?? selection) : [cell];
  return h("section#editor.stack", { "aria-label": "Editor" },
    h("div.row", {},
      segments("What to change", FIELDS, field, (chosen) => setUi({ field: chosen, typed: null })),
      button("Done", once(stopEditing), { id: "done", class: ["link"] })),
    h("div.beside-crop.narrow", {}, crop(item, shown), h("div.stack", {}, controls)));
}

export function stopEditing() {
  select([]);
  setUi({ isAdding: false, field: null });
}

/** @param {Item} item */
export function editorKeypad(item) {
  const disabled = fieldOf(item) === "walls";
  return keypad([...DIGITS, 0].map((digit) => button(String(digit), () => typeDigit(item, digit), { "data-digit": digit, disabled })));
}
