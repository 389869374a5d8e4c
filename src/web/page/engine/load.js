// Downloading and compiling the engine, with progress.

import { build } from "./build.js";
import { fetchPatiently, pauseAfter } from "./download.js";
import { BackendError } from "./error.js";
import { loadModule } from "./pieces.js";

/**
 * While it is stalled, the connection is lost and the download will resume by itself.
 * @typedef {{state: "loading", share: number, isStalled: boolean} | {state: "ready"} | {state: "failed", message: string}} EngineState
 */

const NO_WEBASSEMBLY =
  "cagescan needs WebAssembly, which is turned off in this browser. On an iPhone in Lockdown Mode, exclude this site in Safari's Website Settings.";
const TOO_OLD = "This browser is too old for the puzzle reader. It needs iOS 16.4, Chrome 111 or Firefox 121, or newer.";
const DAMAGED = "This browser cannot run the puzzle reader, or its download is damaged. Update the browser and reload.";
/** A module with one function, whose type is a SIMD vector. */
const USES_SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];
/** A worker that fails this often, though its host answers, is not waiting for the connection. */
const MOST_WORKER_FAILURES = 5;

/** @type {EngineState} */
let current = { state: "loading", share: 0, isStalled: false };
/** @type {((state: EngineState) => void)[]} */
const listeners = [];
/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Promise<void> | undefined} */
let loadingRest;
/** @type {WebAssembly.Module | undefined} */
let rest;

/** @param {EngineState} state */
function announce(state) {
  if (JSON.stringify(state) === JSON.stringify(current)) return;
  current = state;
  for (const listener of listeners) listener(state);
}

/** @param {(state: EngineState) => void} listener */
export function watchEngine(listener) {
  listeners.push(listener);
  listener(current);
}

/**
 * The page is drawn again for each report, so they come in whole percents.
 * @param {import("./pieces.js").Progress} progress
 */
const report = ({ share, isStalled }) => announce({ state: "loading", share: Math.floor(100 * share) / 100, isStalled });

/** @param {unknown} error */
function failure(error) {
  const known = error instanceof BackendError ? error : new BackendError("unreachable", DAMAGED);
  if (known !== error) console.info("cagescan could not load its engine:", error);
  announce({ state: "failed", message: known.message });
  return known;
}

async function compile() {
  if (typeof WebAssembly === "undefined") throw new BackendError("unreachable", NO_WEBASSEMBLY);
  const isRecent = WebAssembly.validate(new Uint8Array(USES_SIMD)) && "DecompressionStream" in self;
  if (!isRecent) throw new BackendError("unreachable", TOO_OLD);
  return loadModule(build?.engine ?? [], report);
}

/**
 * Undefined if the worker's own files did not come.
 * @param {URL} script
 * @returns {Promise<Worker | undefined>}
 */
function spawn(script) {
  const worker = new Worker(script, { type: "module" });
  return new Promise((resolve) => {
    worker.onmessage = () => resolve(worker);
    worker.onerror = () => resolve(void worker.terminate());
  });
}

async function spawnPatiently() {
  const script = new URL("./worker.js", import.meta.url);
  for (let failures = 1; failures <= MOST_WORKER_FAILURES; failures += 1) {
    const worker = await spawn(script);
    if (worker) return worker;
    await pauseAfter(failures);
    await fetchPatiently(`${script}?${Date.now()}`, undefined, { onCut: () => report({ share: 1, isStalled: true }) });
  }
  throw new Error("the worker does not start");
}

/** A new worker with the engine in it. The compiled engine outlives it. After a failure the next call tries again. */
export async function newWorker() {
  try {
    const module = await (compiled ??= compile());
    const worker = await spawnPatiently();
    worker.postMessage({ module, rest });
    announce({ state: "ready" });
    return worker;
  } catch (error) {
    compiled = undefined;
    throw failure(error);
  }
}

/** Loads the code that a first photo does without, such as the decoders of PDF and HEIC, for every later worker. */
export function loadRest() {
  loadingRest ??= loadModule(build?.rest ?? [], report).then(
    (module) => {
      rest = module;
      announce({ state: "ready" });
    },
    (error) => {
      loadingRest = undefined;
      throw failure(error);
    },
  );
  return loadingRest;
}
