// The page's one way to reach the request handlers: over HTTP under `cagescan serve`, or in a worker in the app.

import { build } from "./engine/build.js";
import { BackendError } from "./engine/error.js";
import { askServer } from "./engine/http.js";
import { install } from "./engine/install.js";
import { watchEngine } from "./engine/load.js";
import { askWorker, startEngine } from "./engine/queue.js";

export { BackendError };
export { fetchPatiently } from "./engine/download.js";
export { onOffline, onUpdate } from "./engine/install.js";
export { takeShared } from "./engine/shared.js";

/**
 * @typedef {object} RequestOptions
 * @property {Record<string, unknown>} [query] Undefined values are left out.
 * @property {unknown} [json] The body, or its first line if a file or bytes follow.
 * @property {Blob} [file]
 * @property {Uint8Array<ArrayBuffer>[]} [bytes] Passed on as they are.
 * @property {AbortSignal} [signal]
 */

/**
 * A request as both back ends take it. The body is `parts` and then `file`.
 * @typedef {{target: string, parts: Uint8Array<ArrayBuffer>[], file?: Blob}} Message
 */

const LARGEST_FILE_MB = 64;

/** Whether this is the static app, where nothing leaves the device. */
export const isApp = build !== null;

/**
 * @param {string} route
 * @param {RequestOptions} options
 * @returns {Promise<Blob>}
 */
export async function request(route, { query = {}, json, file, bytes = [], signal } = {}) {
  if (file && file.size > LARGEST_FILE_MB << 20) {
    throw new BackendError("too_large", `The file is past the limit of ${LARGEST_FILE_MB} MB.`);
  }
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) parameters.set(name, String(value));
  }
  const line = json === undefined ? [] : [new TextEncoder().encode(`${JSON.stringify(json)}\n`)];
  const message = { target: `${route}?${parameters}`, parts: [...line, ...bytes], file };
  const { status, body } = await (isApp ? askWorker : askServer)(message, signal);
  signal?.throwIfAborted();
  if (status !== 200) throw await BackendError.ofRefusal(status, body);
  return body;
}

/**
 * @param {string} route
 * @param {RequestOptions} [options]
 * @returns {Promise<any>}
 */
export async function requestJson(route, options) {
  const text = await (await request(route, options)).text();
  options?.signal?.throwIfAborted();
  return JSON.parse(text);
}

/**
 * Calls the listener now, and whenever the engine's state changes.
 * @param {(state: import("./engine/load.js").EngineState) => void} listener
 */
export function onEngine(listener) {
  if (isApp) watchEngine(listener);
  else listener({ state: "ready" });
}

if (isApp) {
  // A failure is told through `onEngine`.
  startEngine().catch(() => {});
  // The service worker comes second, so that the first photo has the connection to itself.
  /** @type {Promise<void> | undefined} */
  let installing;
  watchEngine(({ state }) => state === "ready" && (installing ??= install()));
}
