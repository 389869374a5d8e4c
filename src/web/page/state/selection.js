// The cells that the next digit goes to.

import { CELLS, beside } from "../model/grid.js";
import { distinct } from "../model/lists.js";
import { setUi, state } from "./store.js";

/** The board highlights exactly these. The mouse leads, unless several cells were chosen or a pad is open. */
export function targets() {
  const { pointed, selection, popup, isAdding } = state.ui;
  return pointed && selection.length < 2 && !popup && !isAdding ? [pointed] : selection;
}

/** @param {string[]} cells */
export const select = (cells) => setUi({ selection: distinct(cells), pointed: "", popup: null, typed: null, houses: null });

/** @type {(direction: number, isExtending: boolean) => void} */
export function moveSelection(direction, isExtending) {
  const from = targets().at(-1);
  if (!from) return select([CELLS[0]]);
  const to = beside(from, direction) ?? from;
  select(isExtending ? [...targets().filter((cell) => cell !== to), to] : [to]);
}
