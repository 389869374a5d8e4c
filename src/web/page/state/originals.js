// The files that puzzles were read from. They are kept for their other pages, for placing corners and for the solved picture.

import { idsIn, read } from "./database.js";
import { newId } from "../model/item.js";
import { save } from "./saving.js";
import { state } from "./store.js";

/** A file that no puzzle came from may still be open in another tab, or be behind the Back button. */
const UNUSED_FILE_LIFE_MS = 24 * 60 * 60 * 1000;

/** @type {Map<string, File>} */
const held = new Map();
/** @type {Set<string>} */
const stored = new Set();

/**
 * Gives a file an id for this visit.
 * @type {(file: File, id?: string) => string}
 */
export function hold(file, id = newId()) {
  held.set(id, file);
  return id;
}

/** @param {string} id */
export async function keepFile(id) {
  const file = held.get(id);
  if (!file || stored.has(id)) return;
  stored.add(id);
  // Bytes, since some browsers will not store a File in a private window.
  const asStored = (/** @type {ArrayBuffer} */ bytes) => ({ name: file.name, type: file.type, bytes });
  await save("files", id, () => file.arrayBuffer().then(asStored, () => undefined));
}

/** @param {string} id */
export async function fileOf(id) {
  const file = held.get(id);
  if (file) return file;
  const kept = await read("files", id).catch(() => undefined);
  if (!kept) throw new Error("That file is no longer stored in this browser. Choose it again.");
  return new File([kept.bytes], kept.name, { type: kept.type });
}

/** The ids of the files that the puzzles and collections came from. */
export function filesInUse() {
  const ofItems = [...state.items.values()].flatMap((item) => item.source?.file ?? []);
  const ofCollections = [...state.collections.values()].flatMap(({ files }) => files.map((file) => file.id));
  return new Set([...ofItems, ...ofCollections]);
}

/**
 * Removes a file unless it is in use, or a save that cannot be opened may have come from it.
 * @param {string} id
 */
export async function dropIfUnused(id) {
  if (state.unopened.length > 0 || filesInUse().has(id)) return;
  stored.delete(id);
  await save("files", id, undefined);
}

export async function dropOldFiles() {
  for (const id of await idsIn("files")) {
    if (Date.now() - parseInt(id, 36) > UNUSED_FILE_LIFE_MS) await dropIfUnused(id);
  }
}
