// One puzzle on the shelf, with its corrections and its game. docs/shelf.md gives the stored form.

import { TIPS, UNCLEAR, doubtsOf, isAboutACopy, isAboutClues } from "./doubts.js";
import { move, newGame, withEntries } from "./game.js";
import { tableOf } from "./lists.js";
import { keyOf, tidied } from "./puzzle.js";
import { newReading } from "./reading.js";
import { verdictOf } from "./record.js";
import { digitsOn, isSolved } from "./rules.js";

/**
 * @import {Game} from "./game.js"
 * @import {Digits, Marks, Puzzle} from "./puzzle.js"
 * @import {Reading} from "./reading.js"
 * @import {Problem, Repair, Result, Verdict} from "./record.js"
 * @import {Offer} from "./offer.js"
 *
 * @typedef {{title?: string, author?: string, rules?: string}} Words What a puzzle file says besides its clues.
 * @typedef {{file: string, page: number, hasOthers: boolean, mesh: unknown, corners?: number[][]}} Source
 * @typedef {{puzzle: Puzzle, entries: Digits, marks?: Marks, doubted: string[], verdict: Verdict | null, repairs: Repair[], tips: Problem[]}} Scanned
 * @typedef {{reading: Reading, entries: Digits}} Correction What to put back to undo one; `entries` has only the cells it changed.
 *
 * @typedef {object} Item
 * @property {number} version
 * @property {string} id
 * @property {string} name Where it came from, shown if it has no title.
 * @property {string} title
 * @property {string} author
 * @property {string} rules As prose.
 * @property {number} updated
 * @property {Source | null} source
 * @property {Scanned | null} scanned The puzzle as last read, before any correction. Null if it was typed in.
 * @property {Reading} reading
 * @property {{past: Correction[], future: Correction[]}} corrections
 * @property {{key: string, verdict: Verdict} | null} checked The solver's last answer, and the puzzle that it is about.
 * @property {Game} game
 * @property {Offer | null} offer The digits of a newer picture or of a file, until the player has taken or declined them.
 */

export const VERSION = 2;
const MOST_UNDOS = 100;

/** Ids begin with the time, so that their age can be told. */
export const newId = () => `${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;

/** @type {(name: string, puzzle: Partial<Puzzle> & Words) => Item} */
export const newItem = (name, puzzle) => ({
  version: VERSION,
  id: newId(),
  name,
  title: puzzle.title ?? "",
  author: puzzle.author ?? "",
  rules: puzzle.rules ?? "",
  updated: Date.now(),
  source: null,
  scanned: null,
  reading: newReading(tidied(puzzle)),
  corrections: { past: [], future: [] },
  checked: null,
  game: newGame(),
  offer: null,
});

/** @param {Result & {caption?: string}} record */
export const titleOf = (record) => record.puzzle?.title ?? record.caption;

/** @type {(name: string, record: Result, source: Source) => Item & {scanned: Scanned}} */
export function scannedItem(name, record, source) {
  const item = newItem(name, { ...record.puzzle, title: titleOf(record) });
  const { puzzle } = item.reading;
  const { entries, marks = {}, repairs } = record;
  const isUnsure = record.status === "uncertain";
  const scanned = {
    puzzle,
    entries,
    marks,
    doubted: isUnsure ? record.problems.flatMap((problem) => problem.cells) : [],
    verdict: isUnsure ? null : verdictOf(record),
    repairs,
    tips: isUnsure ? record.problems.filter((problem) => TIPS.includes(problem.code)) : [],
  };
  return { ...item, source, scanned, reading: newReading(puzzle, doubtsOf(puzzle, record)), game: newGame({ entries, marks }) };
}

/** @param {Item} item */
export const nameOf = (item) => item.title || item.name;
/** @param {Item} item */
export const isFromPicture = (item) => Boolean(item.source?.mesh);
/** @param {Item} item */
export const digitsOf = (item) => digitsOn(item.reading.puzzle, item.game.now.entries);
/** @param {Item} item */
export const isFinished = (item) => isSolved(item.reading.puzzle, digitsOf(item));
/** @param {Item} item */
export const isSure = (item) => !item.reading.doubts.some(isAboutClues);
/** @param {Item} item */
export const isSureToCopy = (item) => !item.reading.doubts.some(isAboutACopy);
/** @param {Item} item */
export const isAsScanned = (item) => item.scanned !== null && keyOf(item.scanned.puzzle) === keyOf(item.reading.puzzle);

/**
 * An unclear cell is also settled by a digit in the game.
 * @param {Item} item
 */
export const openDoubts = (item) => item.reading.doubts.filter((doubt) => isAboutClues(doubt) || !item.game.now.entries[doubt.cells[0]]);

/** @param {Item} item */
export const unclearCells = (item) => openDoubts(item).flatMap((doubt) => (doubt.code === UNCLEAR ? doubt.cells : []));

/**
 * The verdict on the puzzle as it now stands, if there is one. No other is ever shown.
 * @type {(item: Item) => Verdict | undefined}
 */
export function knownVerdict(item) {
  if (item.scanned?.verdict && isAsScanned(item)) return item.scanned.verdict;
  return item.checked?.key === keyOf(item.reading.puzzle) ? item.checked.verdict : undefined;
}

/**
 * Puts a reading and some of the player's digits in place, and returns what they replaced.
 * @type {(item: Item, correction: Correction) => Correction}
 */
function swap(item, { reading, entries }) {
  const { game } = item;
  const replaced = { reading: item.reading, entries: tableOf(Object.keys(entries), (cell) => game.now.entries[cell] ?? 0) };
  item.reading = reading;
  move(game, withEntries(game.now, entries));
  return replaced;
}

/**
 * One correction that can be undone, unless it changes nothing; says which.
 * The game goes on, and takes any of the player's digits that `edit` returns.
 * @type {(item: Item, edit: (reading: Reading) => Digits | void) => boolean}
 */
export function correct(item, edit) {
  const reading = structuredClone(item.reading);
  const entries = edit(reading) ?? {};
  reading.puzzle = tidied(reading.puzzle);
  const changesEntries = Object.entries(entries).some(([cell, digit]) => (item.game.now.entries[cell] ?? 0) !== digit);
  if (!changesEntries && JSON.stringify(reading) === JSON.stringify(item.reading)) return false;
  const past = [...item.corrections.past, swap(item, { reading, entries })];
  item.corrections = { past: past.slice(-MOST_UNDOS), future: [] };
  return true;
}

/** @type {(item: Item, from: Correction[], to: Correction[]) => void} */
function travel(item, from, to) {
  const reached = from.pop();
  if (reached) to.push(swap(item, reached));
}

/** @param {Item} item */
export const undoCorrection = (item) => travel(item, item.corrections.past, item.corrections.future);
/** @param {Item} item */
export const redoCorrection = (item) => travel(item, item.corrections.future, item.corrections.past);
