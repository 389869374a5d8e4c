// What is written on the paper. The game starts from it and then goes its own way.

import { UNCLEAR } from "./doubts.js";
import { isFromPicture, unclearCells } from "./item.js";
import { amended, distinct, tableOf } from "./lists.js";

/**
 * @import {Item} from "./item.js"
 * @import {Digits, Marks} from "./puzzle.js"
 * @typedef {{entries: Digits, marks: Marks, unclear: string[]}} Writing
 */

/** @type {<T>(table: Record<string, T>, isKept: (cell: string) => unknown) => Record<string, T>} */
const only = (table, isKept) => Object.fromEntries(Object.entries(table).filter(([cell]) => isKept(cell)));

/**
 * The cells that were unclear in the picture, and about which the user has not been asked.
 * @param {Item} item
 */
const unreadCells = (item) => item.reading.doubts.flatMap((doubt) => (doubt.code === UNCLEAR ? doubt.cells : []));

/**
 * The picture's handwriting, as the user has corrected it. A digit played in an unclear cell is taken for the one there.
 * @type {(item: Item) => Writing}
 */
export function writingOf(item) {
  const { puzzle, paper = {} } = item.reading;
  const { entries: read = {}, marks = {} } = (isFromPicture(item) && item.scanned) || {};
  const played = tableOf(unreadCells(item), (cell) => item.game.now.entries[cell]);
  const entries = only(amended(read, { ...paper, ...played }), (cell) => !puzzle.givens[cell]);
  return { entries, marks: only(marks, (cell) => !puzzle.givens[cell] && !entries[cell]), unclear: unclearCells(item) };
}

/**
 * Whether the puzzle came from a picture that has the player's digits or marks.
 * @param {Item} item
 */
export const isWrittenIn = (item) => isFromPicture(item) && Object.keys({ ...item.scanned?.entries, ...item.scanned?.marks }).length > 0;

/**
 * What the solved picture may rely on. A digit that was read and then changed was either misread or is being mended, so
 * what the paper has there is not known.
 * @type {(item: Item) => Writing}
 */
export function knownWritingOf(item) {
  const read = item.scanned?.entries ?? {};
  const { entries } = writingOf(item);
  const changed = Object.keys({ ...read, ...entries }).filter((cell) => read[cell] !== entries[cell] && !item.reading.puzzle.givens[cell]);
  const unclear = distinct([...unreadCells(item), ...changed]);
  return { entries: only(entries, (cell) => !unclear.includes(cell)), marks: {}, unclear };
}
