// The file that waits for the engine to arrive. It is stored, since a stalled download is what makes people reload.

import { fileOf, keepFile } from "./originals.js";
import { state } from "./store.js";

const KEY = "cagescan.waiting";

/** @type {<T>(use: (storage: Storage) => T) => T | undefined} */
function inThisTab(use) {
  try {
    return use(sessionStorage);
  } catch {
    // Blocked storage has a banner of its own, and the file is still read in this visit.
    return undefined;
  }
}

/** @type {<T>(id: string, answer: Promise<T>) => Promise<T>} */
export async function keptWhileWaiting(id, answer) {
  if (state.engine.state !== "loading") return answer;
  inThisTab((storage) => storage.setItem(KEY, id));
  void keepFile(id);
  try {
    return await answer;
  } finally {
    inThisTab((storage) => storage.getItem(KEY) === id && storage.removeItem(KEY));
  }
}

/** The file that was waiting when the page was last unloaded. It is given once. */
export async function takeWaiting() {
  const id = inThisTab((storage) => storage.getItem(KEY));
  if (!id) return undefined;
  inThisTab((storage) => storage.removeItem(KEY));
  return fileOf(id).then((file) => ({ id, file }), () => undefined);
}
