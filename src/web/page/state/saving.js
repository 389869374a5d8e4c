// Writing to the database, so that a failure is reported and tried again, and other tabs keep up.

import { write } from "./database.js";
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
 * @type {(table: Table, id: string, value: unknown) => Promise<boolean>}
 */
export async function save(table, id, value) {
  const [key, entry] = [`${table}/${id}`, { table, id, value }];
  unsaved.set(key, entry);
  try {
    await write(table, id, value);
  } catch (error) {
    reportStorage(error);
    return false;
  }
  if (unsaved.get(key) === entry) unsaved.delete(key);
  if (state.storageFault && unsaved.size === 0) update({ storageFault: null });
  otherTabs.postMessage({ table, id });
  return true;
}

/** Writes whatever is not stored yet, and says whether everything now is. */
export async function saveTheRest() {
  const results = await Promise.all([...unsaved.values()].map(({ table, id, value }) => save(table, id, value)));
  return results.every(Boolean);
}

export const hasUnsaved = () => unsaved.size > 0;
