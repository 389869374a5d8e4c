// The keypad below the board, and the small one that a mouse opens at a cell.

import { COLOURS } from "../../model/game.js";
import { DIGITS, xOf, yOf } from "../../model/grid.js";
import { digitsOf } from "../../model/item.js";
import { erase, write } from "../../state/playing.js";
import { setUi, state } from "../../state/store.js";
import { h } from "../dom.js";
import { button, iconButton, keypad, placedAt } from "../parts.js";

/** @import {Item} from "../../model/item.js" */

/** @param {Item} item */
export function dockedPad(item) {
  const { tool } = state.ui;
  const placed = Object.values(digitsOf(item));
  const keys = DIGITS.map((digit) => {
    const press = () => write(item, digit, tool === "pencil");
    if (tool === "colour") return button("", press, { "data-digit": digit, class: [`colour-${digit}`], "aria-label": COLOURS[digit - 1] });
    const isSpent = placed.filter((other) => other === digit).length >= 9;
    return button(digit, press, { "data-digit": digit, class: [isSpent && "spent"] });
  });
  return keypad([...keys, iconButton("erase", "Erase", () => erase(item), { id: "erase", class: [] })], `for-${tool}`);
}

/** @param {Item} item */
export function popupPad(item) {
  const { popup, selection } = state.ui;
  const cell = selection.at(-1);
  if (!popup || !cell || item.reading.puzzle.givens[cell]) return undefined;
  const { isPencil } = popup;
  const press = (/** @type {number} */ digit) => () => {
    if (digit > 0) write(item, digit, isPencil);
    else erase(item);
    if (!isPencil) setUi({ popup: null });
  };
  const isAbove = yOf(cell) > 5;
  const place = placedAt(Math.min(Math.max(xOf(cell) + 0.5, 1.3), 7.7) / 9, (yOf(cell) + (isAbove ? 0 : 1)) / 9);
  const isMarked = (/** @type {number} */ digit) => isPencil && Boolean(item.game.now.marks[cell]?.includes(digit));
  return h("div#popup.popup", { class: [isPencil && "pencil", isAbove && "above"], style: place },
    DIGITS.map((digit) => button(digit, press(digit), { "data-digit": digit, "aria-pressed": isMarked(digit) })),
    iconButton("pencil", "Pencil", () => setUi({ popup: { isPencil: !isPencil } }), { class: [], "aria-pressed": isPencil }),
    iconButton("erase", "Erase", press(0), { class: [] }),
    iconButton("close", "Close", () => setUi({ popup: null }), { class: [] }));
}
