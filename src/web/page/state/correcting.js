// Corrections made from the keypad, and answers to doubts.

import { doubtKey, isAboutClues } from "../model/doubts.js";
import { correct, isSure, openDoubts, undoCorrection } from "../model/item.js";
import { tableOf } from "../model/lists.js";
import { isWrittenIn, writingOf } from "../model/paper.js";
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
 * @typedef {NonNullable<typeof state.ui.field>} Field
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
  const entries = tableOf(cells, () => (isGiven ? 0 : digit));
  reading.paper = { ...reading.paper, ...entries };
  return entries;
}

/**
 * What the keypad changes. Until the user chooses, that is the digit in a cell that shows one, and otherwise the cage.
 * @type {(item: Item) => Field}
 */
export function fieldOf(item) {
  const { reading: { puzzle }, game } = item;
  const { field, selection, typedInto, isAdding, isChecking, showsPhoto } = state.ui;
  const [cell] = selection;
  if (field) return field;
  if (selection.length !== 1 || isAdding) return "sum";
  // Erasing a digit must not turn the next key into a sum.
  if (typedInto?.selection === selection) return typedInto.field;
  if (puzzle.givens[cell]) return "given";
  if (game.now.entries[cell] || ((isChecking || showsPhoto) && writingOf(item).entries[cell])) return "entry";
  const isClassic = puzzle.cages.length === 0 && Object.keys(puzzle.givens).length > 0;
  if (!isClassic) return "sum";
  return Object.keys(game.now.entries).length > 0 ? "entry" : "given";
}

/**
 * Erasing leaves the other kind of digit alone. Typing replaces it only in a cell that was chosen by itself.
 * @type {(item: Item, digit: number, field: "given" | "entry") => void}
 */
function retypeDigit(item, digit, field) {
  const { selection } = state.ui;
  const { givens } = item.reading.puzzle;
  const holdsOtherKind = (/** @type {string} */ cell) => (field === "given" ? !givens[cell] && item.game.now.entries[cell] : givens[cell]);
  const cells = digit > 0 && selection.length === 1 ? selection : selection.filter((cell) => !holdsOtherKind(cell));
  if (cells.length > 0) amend(item, (reading) => putDigit(reading, cells, digit, field === "given"));
  setUi({ typedInto: { selection, field } });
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
  const { selection, typed } = state.ui;
  const field = fieldOf(item);
  if (selection.length === 0 || field === "walls") return;
  if (field !== "sum") return retypeDigit(item, digit, field);
  const size = Math.max(selection.length, cageOf(item.reading.puzzle, selection[0])?.cells.length ?? 1);
  const longest = Math.max(2, String(size * 9).length);
  const digits = typed && typed.digits.length < longest ? `${typed.digits}${digit}` : String(digit);
  if (Number(digits) > 0) retypeSum(item, digits);
}

/** @param {Item} item */
export function backspace(item) {
  const { selection, typed } = state.ui;
  if (fieldOf(item) !== "sum") return typeDigit(item, 0);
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
  // "Check my digits" comes first, and asks about the unclear cells itself.
  const isForChecking = isSure(item) && isWrittenIn(item);
  const { doubt = isWorthRetaking || isForChecking ? null : 0, selection, isChecking } = state.ui;
  if (doubt === null || (isChecking && isForChecking) || doubts.length === 0 || selection.length > 0) return undefined;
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

/**
 * The user's word that the clues are as printed.
 * @param {Item} item
 */
export function confirmReading(item) {
  return amend(item, (reading) => {
    reading.doubts = reading.doubts.filter((doubt) => !isAboutClues(doubt));
    for (const doubt of reading.doubts) delete doubt.mayBeGiven;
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

/** @type {(cell: string, field: Field) => void} */
export function edit(cell, field) {
  select([cell]);
  setUi({ field });
}
