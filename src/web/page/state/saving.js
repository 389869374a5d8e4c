// Writing to the database, so that a failure is reported and tried again, and other tabs keep up.

import { read, write } from "./database.js";
import { state, update } from "./store.js";

/** @import {Table} from "./database.js" */

export const otherTabs = new BroadcastChannel("cagescan");

/** The latest value of everything that has not reached the database. @type {Map<string, {table: Table, id: string, value: unknown}>} */
const unsaved = new Map();

/** @param {unknown} error */
export function reportStorage(error) {
  update({ storageFault: error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked" });
}

/**
 * Stores a value, or with `undefined` removes it. Says whether that worked.
 * A large value is given as a function that makes it, so that it is not held in memory while storage is full.
 * @type {(table: Table, id: string, value: unknown) => Promise<boolean>}
 */
export async function save(table, id, value) {
  const [key, entry] = [`${table}/${id}`, { table, id, value }];
  unsaved.set(key, entry);
  try {
    const made = typeof value === "function" ? await value() : value;
    if (unsaved.get(key) === entry) await write(table, id, made);
  } catch (error) {
    reportStorage(error);
    return false;
  }
  if (unsaved.get(key) === entry) unsaved.delete(key);
  if (state.storageFault && unsaved.size === 0) update({ storageFault: null });
  otherTabs.postMessage({ table, id });
  return true;
}

/**
 * The stored value. It is read again if this tab began to save it meanwhile, since the older one would undo that change.
 * @type {(table: Table, id: string) => Promise<any>}
 */
export async function readLatest(table, id) {
  const before = unsaved.get(`${table}/${id}`);
  const value = await read(table, id);
  const after = unsaved.get(`${table}/${id}`);
  return after && after !== before ? readLatest(table, id) : value;
}

/** Writes whatever is not stored yet, and says whether everything now is. */
export async function saveTheRest() {
  const entries = [...unsaved.values()];
  const large = entries.filter(({ value }) => typeof value === "function");
  const small = entries.filter((entry) => !large.includes(entry));
  const results = await Promise.all(small.map(({ table, id, value }) => save(table, id, value)));
  for (const { table, id, value } of large) {
    if (unsaved.get(`${table}/${id}`)?.value === value && !(await save(table, id, value))) return false;
  }
  return results.every(Boolean);
}

export const hasUnsaved = () => unsaved.size > 0;

let hasAskedToPersist = false;

/** Asks the browser, once a visit, never to erase the shelf by itself. Some ask the user, so it waits for something to keep. */
export async function askToPersist() {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  const isGranted = await navigator.storage?.persist?.().catch(() => false);
  update({ mayBeErased: !isGranted });
}
