// Proof-reading a collection, with what the user has settled in it.

import { requestJson } from "../backend.js";
import { amendmentOf, asCorrected } from "../model/collection.js";
import { need } from "./answers.js";
import { entriesOf, keepCollection, keepPage } from "./collecting.js";
import { state } from "./store.js";

/**
 * @import {Collection, ListedGrid, Placed} from "../model/collection.js"
 * @import {Entry, Review} from "../model/listing.js"
 */

export const REVIEW = "review";

/** Each grid's last amended record, so that settling one doubt does not solve and grade the others again. @type {WeakMap<Placed, {question: string, record: Placed}>} */
const amended = new WeakMap();

/** @param {ListedGrid} grid */
export const itemOfGrid = (grid) => state.items.get(grid.item ?? "");

/** @type {(grid: ListedGrid, signal: AbortSignal) => Promise<Placed>} */
async function recordOf(grid, signal) {
  const amendment = amendmentOf(grid, itemOfGrid(grid));
  if (!amendment) return grid.record;
  const question = JSON.stringify(amendment);
  const known = amended.get(grid.record);
  if (known?.question === question) return known.record;
  const record = await requestJson("amend", { json: { record: grid.record, ...amendment }, signal });
  amended.set(grid.record, { question, record });
  return record;
}

/**
 * The records of all the pages that have been read, as amended.
 * @type {(entries: Entry[], signal: AbortSignal) => Promise<Placed[]>}
 */
export async function recordsOf(entries, signal) {
  const records = [];
  for (const { grid } of entries) records.push(await recordOf(grid, signal));
  return records;
}

/**
 * For a collection that has been read to its end: before that, any answer may still be to come.
 * @type {(collection: Collection) => import("./answers.js").Answer<Review>}
 */
export function reviewOf(collection) {
  const entries = entriesOf(collection);
  // A record changes only when its page is read again after an error, or within new corners.
  const stamps = entries.map(({ grid }) => [grid.record.status, grid.record.corners, amendmentOf(grid, itemOfGrid(grid))]);
  const ask = async (/** @type {AbortSignal} */ signal) => {
    const records = await recordsOf(entries, signal);
    return { ...(await requestJson("proofread", { json: { records }, signal })), records };
  };
  return need(REVIEW, JSON.stringify([collection.id, stamps]), ask, ({ summary }) => {
    const current = state.collections.get(collection.id);
    if (current && current.summary !== summary) void keepCollection(current, { summary, updated: Date.now() });
  });
}

/** @type {(entry: Entry, changes: Partial<ListedGrid>) => void} */
export function changeGrid({ key, index }, changes) {
  const page = state.pages.get(key);
  if (!page) return;
  Object.assign(page.grids[index], changes);
  void keepPage(key, page);
}

/**
 * Takes the user's word that the grid's puzzle on the shelf, as it stands, is what the page shows.
 * @param {Entry} entry
 */
export function vouchFor(entry) {
  const item = itemOfGrid(entry.grid);
  if (item) changeGrid(entry, { vouched: JSON.stringify(asCorrected(entry.grid, item)) });
}
