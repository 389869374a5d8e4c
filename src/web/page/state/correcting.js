// Corrections made from the keypad, and answers to doubts.

import { doubtKey } from "../model/doubts.js";
import { correct, openDoubts, undoCorrection } from "../model/item.js";
import { tableOf } from "../model/lists.js";
import { cageOf } from "../model/puzzle.js";
import { makeCage, setGiven, setSum, settle } from "../model/reading.js";
import { select } from "./selection.js";
import { change } from "./shelf.js";
import { setUi, state } from "./store.js";

/**
 * @import {Doubt} from "../model/doubts.js"
 * @import {Item} from "../model/item.js"
 * @import {Digits} from "../model/puzzle.js"
 * @import {Reading} from "../model/reading.js"
 * @typedef {(reading: Reading) => Digits | void} Edit
 */

/** Past this, a better picture is quicker than answering, so advice on the picture is shown first. */
const MANY_DOUBTS = 5;

/**
 * Says whether anything changed.
 * @type {(item: Item, edit: Edit) => boolean}
 */
export function amend(item, edit) {
  let hasChanged = false;
  change(item, () => (hasChanged = correct(item, edit)));
  setUi({ typed: null, role: null });
  return hasChanged;
}

/**
 * A cell holds a given or the player's digit, never both. 0 empties it.
 * @type {(reading: Reading, cells: string[], digit: number, isGiven: boolean) => Digits}
 */
export function putDigit(reading, cells, digit, isGiven) {
  for (const cell of cells) setGiven(reading, cell, isGiven ? digit : 0);
  return tableOf(cells, () => (isGiven ? 0 : digit));
}

/**
 * One cell stands for its cage, and several become a cage.
 * @type {(reading: Reading, cells: string[], sum: number | null) => void}
 */
export function putSum(reading, cells, sum) {
  if (cells.length === 1 && cageOf(reading.puzzle, cells[0])) setSum(reading, cells[0], sum);
  else makeCage(reading, cells, sum);
}

/**
 * Each digit takes effect at once, and the digits of one sum are undone together.
 * @type {(item: Item, digits: string) => void}
 */
function retypeSum(item, digits) {
  const { selection, typed } = state.ui;
  if (typed?.isStep) undoCorrection(item);
  const isStep = amend(item, (reading) => putSum(reading, selection, Number(digits) || null));
  setUi({ typed: { digits, isStep }, isAdding: false });
}

/** @type {(item: Item, digit: number) => void} */
export function typeDigit(item, digit) {
  const { selection, field, typed } = state.ui;
  if (selection.length === 0 || field === "walls") return;
  if (field !== "sum") return void amend(item, (reading) => putDigit(reading, selection, digit, field === "given"));
  const size = Math.max(selection.length, cageOf(item.reading.puzzle, selection[0])?.cells.length ?? 1);
  const longest = Math.max(2, String(size * 9).length);
  const digits = typed && typed.digits.length < longest ? `${typed.digits}${digit}` : String(digit);
  if (Number(digits) > 0) retypeSum(item, digits);
}

/** @param {Item} item */
export function backspace(item) {
  const { selection, field, typed } = state.ui;
  if (field !== "sum") return typeDigit(item, 0);
  const isCaged = selection.length === 1 && cageOf(item.reading.puzzle, selection[0]);
  if (typed || isCaged) retypeSum(item, typed?.digits.slice(0, -1) ?? "");
}

/**
 * The doubt that the user is being asked about, with its place among those that are open.
 * @param {Item} item
 */
export function doubtInView(item) {
  const doubts = openDoubts(item);
  const isWorthRetaking = doubts.length > MANY_DOUBTS && Boolean(item.scanned?.tips.length);
  const { doubt = isWorthRetaking ? null : 0, selection } = state.ui;
  if (doubt === null || doubts.length === 0 || selection.length > 0) return undefined;
  const index = ((doubt % doubts.length) + doubts.length) % doubts.length;
  return { doubt: doubts[index], index, count: doubts.length };
}

/** @type {(item: Item, doubt: Doubt, edit?: Edit) => void} */
export function answer(item, doubt, edit) {
  setUi({ doubt: doubtInView(item)?.index ?? 0 });
  amend(item, (reading) => {
    reading.doubts = reading.doubts.filter((other) => doubtKey(other) !== doubtKey(doubt));
    return edit?.(reading);
  });
}

/** @param {Item} item */
export function leaveWithoutSum(item) {
  const { selection } = state.ui;
  amend(item, (reading) => {
    putSum(reading, selection, null);
    settle(reading, "sum", cageOf(reading.puzzle, selection[0])?.cells ?? []);
  });
}

/** @type {(cell: string, field: typeof state.ui.field) => void} */
export function edit(cell, field) {
  select([cell]);
  setUi({ field });
}
