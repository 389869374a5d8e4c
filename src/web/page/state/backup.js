// The whole shelf as one file, and back. docs/shelf.md gives its form.

import { base64Of, bytesOf } from "../model/bytes.js";
import { pagesOf } from "../model/collection.js";
import { newId } from "../model/item.js";
import { counted } from "../model/lists.js";
import { continues } from "../model/merge.js";
import { openCollection, openItem, openPage } from "../model/saved.js";
import { keepCollection, keepPage, loadPages } from "./collecting.js";
import { readAll } from "./database.js";
import { deliver } from "./files.js";
import { fileOf, filesInUse, hold, keepFile } from "./originals.js";
import { go } from "./route.js";
import { secondsOf, setPicture, setSeconds, shelve, shelved, unusedName } from "./shelf.js";
import { messageOf, notify, state } from "./store.js";
import { runTask } from "./task.js";

/**
 * @import {Collection, ListedPage} from "../model/collection.js"
 * @import {Item} from "../model/item.js"
 *
 * @typedef {object} Line It has one of `puzzle`, `collection`, `file` and `end`.
 * @property {Item} [puzzle]
 * @property {number} [seconds]
 * @property {string} [picture]
 * @property {Collection} [collection]
 * @property {Record<string, ListedPage>} [pages]
 * @property {{id: string, name: string, type: string, base64: string}} [file]
 * @property {boolean} [end]
 */

const KEY = "cagescan_shelf";
const VERSION = 1;
const HEAD_BYTES = 64;
const PICTURE = /^data:image\/\w+;base64,/;

/**
 * From memory, so that it works when storage does not. The puzzles come first, which saves most from a file that is cut short.
 * @returns {AsyncGenerator<Line>}
 */
async function* linesOfShelf() {
  const stored = await readAll("puzzles").catch(() => new Map());
  // Saves that this version cannot open are passed on as they are.
  for (const [id, puzzle] of new Map([...stored, ...state.items])) yield { puzzle, seconds: state.clocks.get(id), picture: state.pictures.get(id) };
  for (const collection of state.collections.values()) {
    await loadPages(collection);
    const read = pagesOf(collection).flatMap(({ key }) => (state.pages.has(key) ? [[key, state.pages.get(key)]] : []));
    yield { collection, pages: Object.fromEntries(read) };
  }
  for (const id of filesInUse()) {
    const file = await fileOf(id).catch(() => undefined);
    const bytes = await file?.arrayBuffer().catch(() => undefined);
    if (file && bytes) yield { file: { id, name: file.name, type: file.type, base64: base64Of(new Uint8Array(bytes)) } };
  }
  yield { end: true };
}

export function saveShelf() {
  const name = `cagescan-shelf-${new Date().toLocaleDateString("sv")}.jsonl`;
  const write = async (/** @type {AbortSignal} */ signal) => {
    // Each line becomes a blob at once, which the browser may keep on disk.
    const parts = [new Blob([`${JSON.stringify({ [KEY]: VERSION })}\n`])];
    for await (const line of linesOfShelf()) {
      signal.throwIfAborted();
      parts.push(new Blob([JSON.stringify(line), "\n"]));
    }
    return new File(parts, name, { type: "application/octet-stream" });
  };
  return runTask({ name, words: "Saving the shelf…" }, write, deliver);
}

/** @param {File} file */
export async function isBackup(file) {
  const head = await file.slice(0, HEAD_BYTES).text().catch(() => "");
  return head.startsWith(`{"${KEY}":`);
}

/** @param {File} file */
async function* linesOf(file) {
  const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = read.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines;
  }
  yield rest;
}

/**
 * Nothing on the shelf is lost: of two copies the one that went on from the other is kept, and both if they went different ways.
 * Says whether the shelf gained anything.
 * @type {(stored: Item, line: Line) => Promise<boolean>}
 */
async function restorePuzzle(stored, { seconds: time, picture = "" }) {
  const seconds = Number(time) || 0;
  let item = openItem(stored);
  const ours = state.items.get(item.id);
  const isCopy = (/** @type {Item} */ other) => other.name.startsWith(item.name) && continues(other, item);
  if (ours && continues(item, ours) && seconds > secondsOf(ours)) await setSeconds(ours, seconds);
  if (ours && shelved().some(isCopy)) return false;
  if (ours && !continues(item, ours)) item = { ...item, id: newId(), name: unusedName(item.name), title: item.title && `${item.title} (restored)` };
  if (PICTURE.test(picture)) setPicture(item, picture);
  await Promise.all([shelve(item), seconds > secondsOf(item) && setSeconds(item, seconds)]);
  return true;
}

/** @type {(stored: Collection, line: Line) => Promise<boolean>} */
async function restoreCollection(stored, { pages = {} }) {
  const collection = openCollection(stored);
  if (state.collections.has(collection.id)) return false;
  const read = pagesOf(collection).filter(({ key }) => pages[key]).map(({ key }) => ({ key, page: openPage(pages[key]) }));
  await Promise.all([...read.map(({ key, page }) => keepPage(key, page)), keepCollection(collection)]);
  return true;
}

/** @param {NonNullable<Line["file"]>} file */
async function restoreFile({ id, name, type, base64 }) {
  if (filesInUse().has(id)) await keepFile(hold(new File([bytesOf(base64)], name, { type }), id));
}

/** @type {(file: File, signal: AbortSignal) => Promise<{puzzles: number, collections: number, known: number, faults: string[]}>} */
async function restoreLines(file, signal) {
  const tally = { puzzles: 0, collections: 0, known: 0, faults: /** @type {string[]} */ ([]) };
  const lines = linesOf(file);
  if (JSON.parse((await lines.next()).value ?? "")[KEY] !== VERSION) throw new Error("It is from a newer cagescan. Update the app to restore it.");
  for await (const text of lines) {
    signal.throwIfAborted();
    try {
      /** @type {Line} */
      const line = JSON.parse(text.trim() || "{}");
      if (line.end) return tally;
      if (line.puzzle) tally[(await restorePuzzle(line.puzzle, line)) ? "puzzles" : "known"] += 1;
      if (line.collection) tally[(await restoreCollection(line.collection, line)) ? "collections" : "known"] += 1;
      if (line.file) await restoreFile(line.file);
    } catch (error) {
      tally.faults.push(`One part was not restored: ${error instanceof SyntaxError ? "it is damaged" : messageOf(error)}.`);
    }
  }
  return { ...tally, faults: [...tally.faults, "The file is cut short, so the rest of that shelf is missing."] };
}

/** @param {File} file */
export const restoreShelf = (file) =>
  runTask({ name: file.name, words: "Restoring the shelf…" }, (signal) => restoreLines(file, signal), ({ puzzles, collections, known, faults }) => {
    const restored = `Restored ${counted(puzzles, "puzzle")}${collections > 0 ? ` and ${counted(collections, "collection")}` : ""}.`;
    const sentences = [restored, known > 0 && `${known} ${known === 1 ? "was" : "were"} here already.`].filter(Boolean).join(" ");
    go("home");
    notify({ text: [sentences, ...faults].join("\n"), isError: faults.length > 0 });
  });
