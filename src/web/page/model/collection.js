// A book, or a set of files, read grid by grid. docs/shelf.md gives the stored form.

import { CELLS } from "./grid.js";
import { newId, openDoubts } from "./item.js";
import { amended, tableOf } from "./lists.js";
import { stemOf } from "./names.js";
import { tidied } from "./puzzle.js";
import { newReading } from "./reading.js";

/**
 * @import {Item} from "./item.js"
 * @import {Digits, Puzzle} from "./puzzle.js"
 * @import {Reading} from "./reading.js"
 * @import {Result} from "./record.js"
 *
 * @typedef {{id: string, name: string, pages: number, isText?: boolean}} Part One file. It has 0 pages until it has been opened.
 *
 * @typedef {object} Collection
 * @property {number} version
 * @property {string} id
 * @property {string} title
 * @property {number} updated
 * @property {Part[]} files
 * @property {boolean} isStopped Whether the user cancelled the reading.
 * @property {string} summary What its list last came to.
 *
 * @typedef {Result & {source: string, page: number, index: number, mesh?: unknown, caption?: string, grade?: number,
 *   difficulty?: string, number?: number, answer_to?: number}} Placed
 *
 * @typedef {object} ListedGrid
 * @property {Placed} record As read. Corrections are in the item.
 * @property {string | null} thumbnail
 * @property {boolean} is_filled
 * @property {string} [item] Its puzzle on the shelf, once it has been opened.
 * @property {string} [vouched] The reading, as JSON, that the user has said is what the page shows.
 *
 * @typedef {{grids: ListedGrid[]}} ListedPage
 * @typedef {{puzzle: Puzzle, entries: Digits}} Printed What a grid shows.
 */

/** @type {(files: Part[]) => Collection} */
export const newCollection = (files) => ({
  version: 1,
  id: newId(),
  title: files.length > 1 ? `${stemOf(files[0].name)} and ${files.length - 1} more` : stemOf(files[0].name),
  updated: Date.now(),
  files,
  isStopped: false,
  summary: "",
});

/** @type {(collection: Collection, file: Part, page: number) => string} */
export const pageKey = (collection, file, page) => `${collection.id}/${file.id}/${page}`;

/**
 * Every page in reading order. A file that has not been opened counts as one.
 * @param {Collection} collection
 */
export const pagesOf = (collection) =>
  collection.files.flatMap((file) => Array.from({ length: file.pages || 1 }, (_, at) => ({ file, page: at + 1, key: pageKey(collection, file, at + 1) })));

/**
 * The grid as this reading has it. Of the digits entered in Play, only those in unclear cells are taken to be on the page.
 * @type {(record: Placed, reading: Reading, item: Item) => Printed}
 */
function printed(record, { puzzle, paper }, item) {
  const unclear = tableOf(record.unclear ?? [], (cell) => item.game.now.entries[cell]);
  const entries = { ...record.entries, ...unclear, ...paper };
  return { puzzle, entries: amended({}, tableOf(CELLS.filter((cell) => !puzzle.givens[cell]), (cell) => entries[cell])) };
}

/** @param {Placed} record */
export const hasDoubts = (record) => record.status === "uncertain" || Boolean(record.unclear?.length);

/** @type {(grid: ListedGrid, item: Item) => Printed} */
export const asCorrected = ({ record }, item) => printed(record, item.reading, item);

/**
 * The grid as it stood when its last doubt was settled. A later change may be the mend of a misprint, which must stay an erratum.
 * @type {(grid: ListedGrid, item: Item) => Printed}
 */
function asSettled({ record }, item) {
  if (!hasDoubts(record)) return printed(record, newReading(tidied(record.puzzle ?? {})), item);
  const readings = [...item.corrections.past.map(({ reading }) => reading), item.reading];
  const lastInDoubt = readings.map(({ doubts }) => doubts.length > 0).lastIndexOf(true);
  return printed(record, readings[lastInDoubt + 1] ?? item.reading, item);
}

/** @type {(grid: ListedGrid, item: Item) => boolean} */
const isVouchedFor = (grid, item) => grid.vouched === JSON.stringify(asCorrected(grid, item));

/**
 * Whether the puzzle on the shelf has changes that count for the book only once the user vouches for them.
 * @type {(grid: ListedGrid, item: Item | undefined) => boolean}
 */
export function hasUncountedChanges(grid, item) {
  if (!item || openDoubts(item).length > 0 || isVouchedFor(grid, item)) return false;
  return JSON.stringify(asCorrected(grid, item)) !== JSON.stringify(asSettled(grid, item));
}

/**
 * What the user has settled about a grid, if anything. It stays as read until every one of its doubts has an answer.
 * @type {(grid: ListedGrid, item: Item | undefined) => Printed & {is_confirmed: boolean} | undefined}
 */
export function amendmentOf(grid, item) {
  if (!item || openDoubts(item).length > 0) return undefined;
  if (isVouchedFor(grid, item)) return { ...asCorrected(grid, item), is_confirmed: true };
  return hasDoubts(grid.record) ? { ...asSettled(grid, item), is_confirmed: grid.record.status === "uncertain" } : undefined;
}
