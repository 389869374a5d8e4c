// Downloading and compiling the engine, with progress.

import { build } from "./build.js";
import { BackendError } from "./error.js";

/** @typedef {{state: "loading", share: number} | {state: "ready"} | {state: "failed", message: string}} EngineState */

/** @type {EngineState} */
let current = { state: "loading", share: 0 };
/** @type {((state: EngineState) => void)[]} */
const listeners = [];
/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** @param {EngineState} state */
function announce(state) {
  current = state;
  for (const listener of listeners) listener(state);
}

/** @param {(state: EngineState) => void} listener */
export function watchEngine(listener) {
  listeners.push(listener);
  listener(current);
}

/**
 * Leaves a copy where the service worker will look for it. Without one, it downloads its own.
 * @param {URL} url
 * @param {Response} response
 */
async function keepForOffline(url, response) {
  const cache = await caches.open(`cagescan ${new URL(".", url)} ${build?.version}`);
  await cache.put(url, response);
}

async function download() {
  if (!build) throw new Error("this page was built without an engine");
  const { engine, engineBytes } = build;
  const url = new URL(`../${engine}`, import.meta.url);
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
  const copy = navigator.serviceWorker?.controller ? undefined : response.clone();
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      received += chunk.length;
      announce({ state: "loading", share: Math.min(1, received / engineBytes) });
      stream.enqueue(chunk);
    },
  });
  // Not every host knows the media type, and the browser insists on it.
  const typed = new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
  const module = await WebAssembly.compileStreaming(typed);
  if (copy) await keepForOffline(url, copy).catch(() => {});
  return module;
}

async function load() {
  announce({ state: "loading", share: 0 });
  try {
    const module = await download();
    announce({ state: "ready" });
    return module;
  } catch (error) {
    const message =
      error instanceof WebAssembly.CompileError
        ? "This browser cannot run the puzzle reader, or its download is damaged. Update the browser and reload."
        : "The puzzle reader could not be downloaded. Check the connection and try again.";
    compiled = undefined;
    announce({ state: "failed", message });
    throw new BackendError("unreachable", message);
  }
}

/** The compiled engine, which outlives any one worker. After a failure the next call tries again. */
export function engineModule() {
  compiled ??= load();
  return compiled;
}
