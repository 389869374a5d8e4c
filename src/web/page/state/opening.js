// From a collection's list to Correct, and back.

import { requestJson } from "../backend.js";
import { hasDoubts, pageKey } from "../model/collection.js";
import { nameOf, openDoubts, scannedItem } from "../model/item.js";
import { placeInFile, stemOf } from "../model/names.js";
import { comesBefore, isSamePlace } from "../model/place.js";
import { causeOf } from "../model/record.js";
import { absorb, findSame, reread } from "../model/rescan.js";
import { collectionOf, entriesOf, keepPage, list, loadPages } from "./collecting.js";
import { fileOf } from "./originals.js";
import { changeGrid, itemOfGrid } from "./reviewing.js";
import { go, here, leave, wayBack } from "./route.js";
import { change, setPicture, shelve, shelved, unusedName } from "./shelf.js";
import { notify, state } from "./store.js";
import { runTask } from "./task.js";

/**
 * @import {Collection, Placed} from "../model/collection.js"
 * @import {Item} from "../model/item.js"
 * @import {Entry} from "../model/listing.js"
 * @import {Page} from "./intake.js"
 */

/** The item that was opened for its doubts, and goes back to the list when they are settled. */
let settling = "";

/** @type {(file: File, page: number, records: Placed[], signal: AbortSignal) => Promise<(string | null)[]>} */
export const straightened = (file, page, records, signal) => requestJson("straighten", { json: { records }, file, query: { page }, signal });

/** @param {Entry} entry */
function freshItem(entry) {
  const { file, page, grid } = entry;
  const { record, thumbnail } = grid;
  const name = unusedName([stemOf(file.name), ...placeInFile(entry)].filter(Boolean).join(", "));
  const seen = thumbnail ? { mesh: record.mesh, corners: record.corners } : { mesh: null };
  return scannedItem(name, record, { file: file.id, page, hasOthers: true, ...seen });
}

/**
 * A sound puzzle that is on the shelf already goes on with its game. Any other grid has an item of its own, since its corrections
 * are about this page alone.
 * @type {(collection: Collection, entry: Entry) => Item}
 */
function shelveGrid(collection, entry) {
  const { record, is_filled } = entry.grid;
  const fresh = freshItem(entry);
  const linked = entriesOf(collection).map(({ grid }) => grid.item);
  const isSound = record.status === "unique" && !hasDoubts(record) && record.repairs.length === 0 && !is_filled;
  const same = isSound ? findSame(shelved().filter(({ id }) => !linked.includes(id)), fresh) : undefined;
  if (same) {
    change(same, () => absorb(same, fresh));
    return same;
  }
  void shelve(fresh);
  changeGrid(entry, { item: fresh.id, vouched: undefined });
  return fresh;
}

/**
 * The grid cut from its page. Without its file it still opens, as a reading with no picture.
 * @type {(entry: Entry, signal: AbortSignal) => Promise<string | null>}
 */
async function pictureOf({ file, page, grid }, signal) {
  const original = grid.thumbnail && (await fileOf(file.id).catch(() => undefined));
  return original ? (await straightened(original, page, [grid.record], signal))[0] : null;
}

/** @type {(collection: Collection, item: Item, options?: {replaces?: boolean}) => void} */
function openItem(collection, item, options) {
  settling = openDoubts(item).length > 0 ? item.id : "";
  go(`correct/${item.id}/${collection.id}`, options);
}

/** @type {(collection: Collection, entry: Entry) => void} */
export function openGrid(collection, entry) {
  const known = itemOfGrid(entry.grid);
  if (known) return openItem(collection, known);
  const from = here();
  void runTask({ name: entry.file.name, words: "Opening…" }, (signal) => pictureOf(entry, signal), (picture) => {
    if (here() !== from) return;
    const item = shelveGrid(collection, entry);
    if (picture) setPicture(item, picture);
    openItem(collection, item);
  });
}

/** Goes back to the list once the last doubt has its answer, unless a sum is still being typed. */
export function returnIfSettled() {
  const { route, ui } = state;
  const [path, item] = [wayBack(), state.items.get(settling)];
  if (!path || route.parts[0] !== item?.id || route.sheet || ui.selection.length > 0 || openDoubts(item).length > 0) return;
  settling = "";
  leave(path, { text: `${nameOf(item)}: every doubt is settled.`, isPassing: true });
}

/**
 * Reads the grid within four corners into its page of a collection: in place of the one that was there, or beside the others.
 * @type {(page: Page, corners: number[][], itemId?: string) => Promise<void>}
 */
export function listWithin({ id, name, scan }, corners, itemId) {
  const from = here();
  const ask = async (/** @type {AbortSignal} */ signal) => {
    const collection = collectionOf(id);
    const part = collection?.files.find((file) => file.id === id);
    if (!collection || !part) throw new Error("Its collection has been deleted.");
    await loadPages(collection);
    const file = await fileOf(id);
    const [[grid]] = (await list(file, { page: scan.page, source: part.name, corners: corners.flat() }, signal)).read;
    const [picture] = grid.record.puzzle ? await straightened(file, scan.page, [grid.record], signal) : [];
    return { collection, key: pageKey(collection, part, scan.page), grid, picture };
  };
  return runTask({ name, words: "Reading…" }, ask, ({ collection, key, grid, picture }) => {
    if (!grid.record.puzzle) return notify({ text: causeOf(grid.record), isError: true });
    const known = placeOnPage(key, grid, corners);
    const entry = /** @type {Entry} */ (entriesOf(collection).find((each) => each.grid === grid));
    const item = known ?? freshItem(entry);
    if (known) change(known, () => reread(known, freshItem(entry)));
    else void shelve(item);
    changeGrid(entry, { item: item.id });
    if (picture) setPicture(item, picture);
    if (here() !== from) return;
    if (item.id === itemId) leave(`correct/${item.id}/${collection.id}`);
    else openItem(collection, item, { replaces: true });
  });
}

/**
 * Puts a grid among those of its page, in reading order, and gives the item of the one that it replaces.
 * @type {(key: string, grid: import("../model/collection.js").ListedGrid, corners: number[][]) => Item | undefined}
 */
function placeOnPage(key, grid, corners) {
  const before = state.pages.get(key)?.grids ?? [];
  const replaced = before.find(({ record }) => isSamePlace(record.corners, corners));
  const grids = before.filter((other) => other !== replaced && other.record.corners);
  const following = grids.findIndex(({ record }) => comesBefore(corners, record.corners ?? []));
  grids.splice(following < 0 ? grids.length : following, 0, grid);
  grids.forEach(({ record }, at) => (record.index = at + 1));
  void keepPage(key, { grids });
  return replaced && itemOfGrid(replaced);
}
