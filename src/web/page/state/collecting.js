// Making a collection of files, and reading it a page at a time. Each page is stored as it is read, and its pixels are dropped.

import { requestJson } from "../backend.js";
import { newCollection, pageKey, pagesOf } from "../model/collection.js";
import { inReadingOrder, unlike } from "../model/names.js";
import { forget, need } from "./answers.js";
import { readAll } from "./database.js";
import { dropIfUnused, fileOf, hold, keepFile } from "./originals.js";
import { askToPersist, reportStorage, save } from "./saving.js";
import { messageOf, state, update } from "./store.js";
import { isPassingFault } from "./task.js";

/**
 * @import {Collection, ListedGrid, ListedPage, Part} from "../model/collection.js"
 * @import {Entry} from "../model/listing.js"
 * @typedef {{pages: number, is_text: boolean, read: ListedGrid[][]}} Listed The grids of a page, and perhaps of those after it.
 */

export const LISTING = "listing";

/** The collections whose stored pages have been asked for. @type {Map<string, Promise<void>>} */
const loading = new Map();

/** The most recently changed first. */
export const collections = () => [...state.collections.values()].sort((a, b) => b.updated - a.updated);

/** @param {string} fileId */
export const collectionOf = (fileId) => collections().find(({ files }) => files.some(({ id }) => id === fileId));

/** @type {(collection: Collection, changes?: Partial<Collection>) => Promise<boolean>} */
export function keepCollection(collection, changes) {
  state.collections.set(collection.id, Object.assign(collection, changes));
  update();
  return save("collections", collection.id, collection);
}

/** @type {(key: string, page: ListedPage) => Promise<boolean>} */
export function keepPage(key, page) {
  state.pages.set(key, page);
  update();
  return save("pages", key, page);
}

/** @type {(collection: Collection, files: File[]) => Promise<boolean>} */
async function isMadeOf(collection, files) {
  if (collection.files.length !== files.length || collection.files.some(({ name }, at) => name !== files[at].name)) return false;
  for (const [at, { id }] of collection.files.entries()) {
    const kept = await fileOf(id);
    if (kept.size !== files[at].size || indexedDB.cmp(await kept.arrayBuffer(), await files[at].arrayBuffer()) !== 0) return false;
  }
  return true;
}

/**
 * The collection of these files: the one that there is, with its corrections, if they were chosen before.
 * @param {File[]} chosen
 */
export async function collect(chosen) {
  const files = inReadingOrder(chosen);
  for (const known of collections()) {
    if (await isMadeOf(known, files).catch(() => false)) return readAgain(known);
  }
  /** @type {Part[]} */
  const parts = [];
  for (const file of files) parts.push({ id: hold(file), name: unlike(file.name, parts.map(({ name }) => name)), pages: 0 });
  const collection = newCollection(parts);
  void keepCollection(collection);
  void keepFiles(collection);
  void askToPersist();
  return collection;
}

/**
 * Has the pages that failed read once more, and those that a Cancel left.
 * @param {Collection} collection
 */
async function readAgain(collection) {
  await loadPages(collection);
  for (const { key, grid } of entriesOf(collection)) {
    if (grid.record.status !== "error") continue;
    state.pages.delete(key);
    void save("pages", key, undefined);
  }
  forget(LISTING);
  void keepCollection(collection, { isStopped: false, updated: Date.now() });
  return collection;
}

/**
 * One at a time, since each is in memory while it is stored.
 * @param {Collection} collection
 */
async function keepFiles(collection) {
  for (const { id } of collection.files) {
    if (state.collections.has(collection.id)) await keepFile(id);
  }
}

/** @param {Collection} collection */
export function loadPages({ id }) {
  const admit = (/** @type {Map<string, ListedPage>} */ stored) => {
    for (const [key, page] of stored) if (!state.pages.has(key)) state.pages.set(key, page);
  };
  if (!loading.has(id)) loading.set(id, readAll("pages", `${id}/`).then(admit, reportStorage).finally(update));
  return loading.get(id);
}

/** @param {Collection} collection */
export const unreadPages = (collection) => pagesOf(collection).filter(({ key }) => !state.pages.has(key));

/**
 * Every grid that has been read, and every page that has none, in reading order.
 * @type {(collection: Collection) => Entry[]}
 */
export const entriesOf = (collection) =>
  pagesOf(collection).flatMap((page) => {
    const grids = state.pages.get(page.key)?.grids ?? [];
    return grids.map((grid, index) => ({ ...page, index, siblings: grids.length - 1, grid }));
  });

/** @type {(file: File, query: {page: number, source: string, corners?: number[]}, signal: AbortSignal) => Promise<Listed>} */
export const list = (file, query, signal) => requestJson("list", { file, query, signal });

/**
 * A page that cannot be read costs only its own row.
 * @type {(part: Part, page: number, error: unknown) => Listed}
 */
function failedPage({ name, pages, isText = false }, page, error) {
  const problems = [{ code: "io_error", message: messageOf(error), cells: [] }];
  const record = { source: name, page, index: 1, status: "error", entries: {}, repairs: [], problems };
  return { pages: pages || 1, is_text: isText, read: [[{ record, thumbnail: null, is_filled: false }]] };
}

/** @type {(id: string, signal: AbortSignal) => Promise<void>} */
async function readTheRest(id, signal) {
  /** The file in hand, so that a long one is fetched from storage once. @type {{id: string, file: Promise<File>} | undefined} */
  let opened;
  // The collection is looked up anew each time, since another tab may have replaced or deleted it.
  for (let collection = state.collections.get(id); collection && !collection.isStopped; collection = state.collections.get(id)) {
    const [next] = unreadPages(collection);
    if (!next) return;
    const { file: part, page } = next;
    if (opened?.id !== part.id) opened = { id: part.id, file: fileOf(part.id) };
    const listed = await opened.file
      .then((file) => list(file, { page, source: part.name }, signal))
      .catch((error) => (signal.aborted || isPassingFault(error) ? Promise.reject(error) : failedPage(part, page, error)));
    signal.throwIfAborted();
    await keepListed(id, part.id, page, listed);
  }
}

/** @type {(id: string, fileId: string, first: number, listed: Listed) => Promise<unknown>} */
async function keepListed(id, fileId, first, { pages, is_text, read }) {
  const collection = state.collections.get(id);
  const part = collection?.files.find((file) => file.id === fileId);
  if (!collection || !part) return undefined;
  if (part.pages !== pages) {
    Object.assign(part, { pages, isText: is_text });
    void keepCollection(collection);
  }
  const fresh = read.map((grids, at) => ({ key: pageKey(collection, part, first + at), grids })).filter(({ key }) => !state.pages.has(key));
  return Promise.all(fresh.map(({ key, grids }) => keepPage(key, { grids })));
}

/**
 * Loads the collection's pages, and reads those that are missing. It goes on behind other screens, until another collection is opened.
 * @type {(collection: Collection) => import("./answers.js").Answer<boolean>}
 */
export const listingOf = (collection) =>
  need(LISTING, `${collection.id} ${collection.isStopped}`, async (signal) => {
    await loadPages(collection);
    await readTheRest(collection.id, signal);
    return true;
  });

/** @param {Collection} collection */
export async function discardCollection(collection) {
  forget(LISTING);
  state.collections.delete(collection.id);
  loading.delete(collection.id);
  update();
  const keys = pagesOf(collection).map(({ key }) => key);
  for (const key of keys) state.pages.delete(key);
  await Promise.all([save("collections", collection.id, undefined), ...keys.map((key) => save("pages", key, undefined))]);
  for (const { id } of collection.files) await dropIfUnused(id);
}
