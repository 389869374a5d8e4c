// From a file to a puzzle on the shelf. A file that holds no puzzle changes nothing.

import { fetchPatiently } from "../backend.js";
import { newItem, scannedItem } from "../model/item.js";
import { placeInFile, stemOf } from "../model/names.js";
import { isSamePlace } from "../model/place.js";
import { isBlank } from "../model/puzzle.js";
import { causeOf } from "../model/record.js";
import { absorb, findSame, reread } from "../model/rescan.js";
import { need, provide } from "./answers.js";
import * as api from "./api.js";
import { isBackup, restoreShelf } from "./backup.js";
import { collect } from "./collecting.js";
import { fileOf, hold, keepFile } from "./originals.js";
import { go, here } from "./route.js";
import { change, setPicture, shelve, shelved, unusedName } from "./shelf.js";
import { notify, state } from "./store.js";
import { runTask } from "./task.js";
import { keptWhileWaiting, takeWaiting } from "./waiting.js";

/**
 * @import {Item} from "../model/item.js"
 * @import {Grid, Scan} from "../model/record.js"
 * @typedef {{id: string, name: string, scan: Scan}} Page One page of a file, as read.
 */

export const PAGE = "page";
/** Refusals that corners placed by hand can overcome. */
const MISSED_GRID = ["no_grid", "other_grid", "cut_off"];

/** @type {(id: string, number: number) => import("./answers.js").Answer<Page>} */
export const pageOf = (id, number) =>
  need(PAGE, `${id}/${number}`, async (signal) => {
    const file = await fileOf(id);
    return { id, name: file.name, scan: await api.scan(file, { page: number }, signal) };
  });

/** @type {(page: Page, grid: Grid) => string} */
function nameFor({ name, scan }, grid) {
  const file = { pages: scan.pages, isText: !scan.picture };
  const place = placeInFile({ file, page: scan.page, index: scan.grids.indexOf(grid), siblings: scan.grids.length - 1 });
  return unusedName([stemOf(name), ...place].join(", "));
}

/**
 * A grid as a new item, which is not on the shelf yet.
 * @type {(page: Page, grid: Grid) => import("../model/rescan.js").Fresh}
 */
function itemOf(page, grid) {
  const { id, scan } = page;
  const hasOthers = scan.pages > 1 || scan.grids.length > 1;
  const source = { file: id, page: scan.page, hasOthers, mesh: grid.mesh, corners: grid.record.corners };
  return scannedItem(nameFor(page, grid), grid.record, source);
}

/**
 * Puts a grid on the shelf, or into the puzzle there that it is a picture of. `news` says so if nothing else will.
 * @type {(page: Page, grid: Grid) => {path: string, news: string}}
 */
export function takeGrid(page, grid) {
  const fresh = itemOf(page, grid);
  const same = findSame(shelved(), fresh);
  const item = same ?? fresh;
  if (same) change(same, () => absorb(same, fresh));
  else void shelve(fresh);
  if (grid.straightened) setPicture(item, grid.straightened);
  if (page.scan.picture || fresh.source?.hasOthers) void keepFile(page.id);
  const isNews = same && !same.offer && !fresh.source?.hasOthers;
  const kept = same?.corrections.past.length ? ", with your corrections" : "";
  return { path: `correct/${item.id}`, news: isNews ? `You have this puzzle already${kept}.` : "" };
}

/** @type {(taken: {path: string, news: string}, options?: {replaces?: boolean}) => void} */
export function openTaken({ path, news }, options) {
  go(path, options);
  if (news) notify({ text: news, isPassing: true });
}

/** @type {<T>(name: string, ask: (signal: AbortSignal) => Promise<T>, use: (read: T) => unknown) => Promise<void>} */
const whileReading = (name, ask, use) => runTask({ name, words: "Reading…" }, ask, use);

/** @type {(page: Page, screen: string) => string} */
function pathOfPage(page, screen) {
  provide(PAGE, `${page.id}/${page.scan.page}`, page);
  void keepFile(page.id);
  return `${screen}/${page.id}/${page.scan.page}`;
}

/** @param {Page} page */
function refuse(page) {
  const { record } = page.scan.grids[0];
  const mayHaveGrid = page.scan.picture && record.problems.some((problem) => MISSED_GRID.includes(problem.code));
  const action = mayHaveGrid ? { label: "Place the corners", run: () => go(pathOfPage(page, "corners")) } : undefined;
  notify({ text: `${page.name}: ${causeOf(record)}`, isError: true, action });
}

/**
 * Opens what was read, unless the user has gone elsewhere meanwhile.
 * @type {(from: string, name: string, taken: {path: string, news: string}, options?: {replaces?: boolean}) => void}
 */
function arrive(from, name, taken, options) {
  if (here() === from) openTaken(taken, options);
  else notify({ text: `${name} is ready.`, action: { label: "Open", run: () => openTaken(taken) } });
}

/** @type {(from: string, page: Page) => void} */
function openPage(from, page) {
  const { pages, grids } = page.scan;
  if (pages === 1 && !grids.some((grid) => grid.record.puzzle)) return refuse(page);
  const taken = pages === 1 && grids.length === 1 ? takeGrid(page, grids[0]) : { path: pathOfPage(page, "pages"), news: "" };
  arrive(from, page.name, taken);
}

/** @type {(file: File, id?: string) => Promise<void>} */
function readFile(file, id = hold(file)) {
  const from = here();
  const ask = async (/** @type {AbortSignal} */ signal) => {
    const scan = await keptWhileWaiting(id, api.scan(file, { page: 1, brief: true, one_page: true }, signal));
    return { id, name: file.name, scan };
  };
  return whileReading(file.name, ask, (page) => (page.scan.grids.length > 0 ? openPage(from, page) : openCollectionOf([file], from)));
}

/** Reads the file that was still waiting for the engine when the page was reloaded, if there was one. */
export async function readWaitingFile() {
  const waiting = await takeWaiting();
  if (waiting) await readFile(waiting.file, waiting.id);
}

/**
 * Shelves what the camera has read. Undefined if that is no puzzle.
 * @param {{file: File, scan: Scan}} shot
 */
export function takeShot({ file, scan }) {
  const [grid] = scan.grids;
  return grid.record.puzzle && takeGrid({ id: hold(file), name: file.name, scan }, grid);
}

/**
 * Several files become a collection. A saved shelf is restored.
 * @param {File[]} chosen
 */
export async function readFiles(chosen) {
  if (chosen.length === 0) return;
  await whileReading(chosen[0].name, () => Promise.all(chosen.map(isBackup)), async (areBackups) => {
    const files = chosen.filter((_, at) => !areBackups[at]);
    for (const backup of chosen.filter((_, at) => areBackups[at])) await restoreShelf(backup);
    if (files.length === 1) await readFile(files[0]);
    if (files.length > 1) await openCollectionOf(files);
  });
}

/** @type {(files: File[], from?: string) => Promise<void>} */
async function openCollectionOf(files, from = here()) {
  const collection = await collect(files);
  arrive(from, collection.title, { path: `collection/${collection.id}`, news: "" });
}

/**
 * Makes a collection of a file whose grids were being chosen one by one.
 * @param {string} id
 */
export const listFile = (id) =>
  whileReading("The file", async () => collect([await fileOf(id)]), (collection) => go(`collection/${collection.id}`, { replaces: true }));

/** @param {string} text */
export const readText = (text) => readFile(new File([text], "Pasted text", { type: "text/plain" }));

export function readSample() {
  /** @type {(signal: AbortSignal, say: (words: string) => void) => Promise<Blob>} */
  const download = (signal, say) => fetchPatiently("sample.jpg", signal, { onCut: () => say("Waiting for the connection…") });
  return runTask({ name: "The sample", words: "Fetching the sample…" }, download, (blob) => readFile(new File([blob], "Sample.jpg", { type: "image/jpeg" })));
}

/**
 * Reads the grid within four corners. If that is the grid of the item whose corners these were, it is that item's new reading.
 * @type {(page: Page, corners: number[][], itemId?: string) => Promise<void>}
 */
export function readWithin(page, corners, itemId = "") {
  const from = here();
  const query = { page: page.scan.page, corners: corners.flat() };
  const ask = async (/** @type {AbortSignal} */ signal) => ({ ...page, scan: await api.scan(await fileOf(page.id), query, signal) });
  return whileReading(page.name, ask, (read) => {
    const [grid] = read.scan.grids;
    const item = state.items.get(itemId);
    if (!grid.record.puzzle) return notify({ text: causeOf(grid.record), isError: true });
    const taken = item && isSamePlace(item.source?.corners, corners) ? retake(item, read, grid) : takeGrid(read, grid);
    arrive(from, page.name, taken, { replaces: true });
  });
}

/** @type {(item: Item, page: Page, grid: Grid) => {path: string, news: string}} */
function retake(item, page, grid) {
  const fresh = itemOf(page, grid);
  if (fresh.source && item.source) fresh.source.hasOthers = item.source.hasOthers;
  change(item, () => reread(item, fresh));
  if (grid.straightened) setPicture(item, grid.straightened);
  return { path: `correct/${item.id}`, news: "" };
}

/**
 * Shelves a puzzle that the page has made, and starts its game.
 * @type {(name: string, puzzle: Parameters<typeof newItem>[1]) => void}
 */
export function startPuzzle(name, puzzle) {
  const item = newItem(unusedName(name), puzzle);
  void shelve(item);
  go(`play/${item.id}`);
}

export function startTyping() {
  const item = shelved().find((each) => !each.scanned && isBlank(each.reading.puzzle)) ?? newItem(unusedName("Typed puzzle"), {});
  void shelve(item);
  go(`correct/${item.id}`);
}
