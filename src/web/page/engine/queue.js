// Requests to the worker, one at a time. The worker keeps nothing, so replacing it loses only the request in hand.

import { decodable } from "./decode.js";
import { BackendError } from "./error.js";
import { loadRest, newWorker } from "./load.js";

/**
 * @typedef {import("../backend.js").Message} Message
 * @typedef {{status: number, body: Blob}} Answer
 */

/** Three searches that each run to their time limit. */
const OVERRUN_SECONDS = 100;
/** A new worker must load the models again, so an abandoned request gets this long to end by itself. */
const ABANDONED_SECONDS = 2;
/** WebAssembly never gives memory back, and a phone closes a page that holds much. */
const MOST_MEMORY_KEPT = 400 << 20;

/** @type {Worker | undefined} */
let worker;
/** Settles once every request so far has. @type {Promise<unknown>} */
let queue = Promise.resolve();

async function readyWorker() {
  if (worker) return worker;
  const started = await newWorker();
  started.onerror = () => discard(started);
  worker = started;
  return started;
}

/** @param {Worker} failed */
function discard(failed) {
  failed.terminate();
  if (worker === failed) worker = undefined;
}

/**
 * @template T
 * @param {() => Promise<T>} job
 */
function inTurn(job) {
  const done = queue.then(job);
  queue = done.catch(() => {});
  return done;
}

/** Downloads the engine and starts it, ahead of the first request. */
export const startEngine = () => inTurn(readyWorker);

/** @param {string} cause */
function crashed(cause) {
  const message = `The puzzle reader stopped unexpectedly (${cause}) and was restarted. Your puzzles are safe.`;
  return new BackendError("crashed", message);
}

function overran() {
  const message = `The puzzle reader took over ${OVERRUN_SECONDS} seconds and was restarted. Your puzzles are safe.`;
  return new BackendError("overran", message);
}

/**
 * @param {Worker} running
 * @param {Message & {decode?: import("./decode.js").Decodable}} message
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer | undefined>} Undefined if it needs the rest of the engine.
 */
function exchange(running, message, signal) {
  return new Promise((resolve, reject) => {
    let seconds = 0;
    // Ticks are counted, not the clock read, so that time for which a phone froze the page does not count.
    const ticker = setInterval(() => {
      seconds += 1;
      if (seconds >= (signal?.aborted ? ABANDONED_SECONDS : OVERRUN_SECONDS)) fail(overran());
    }, 1000);
    /** @param {Error} error */
    function fail(error) {
      clearInterval(ticker);
      discard(running);
      reject(error);
    }
    running.onerror = (event) => fail(crashed(event.message || "no cause given"));
    running.onmessage = ({ data }) => {
      // The request was broken off midway, so the worker's memory is not fit for another.
      if (data.lacksRest) resolve(undefined);
      if ("trap" in data) return fail(crashed(data.trap));
      clearInterval(ticker);
      running.onerror = () => discard(running);
      if (data.memory > MOST_MEMORY_KEPT) discard(running);
      resolve({ status: data.status, body: new Blob([data.bytes], { type: data.type }) });
    };
    running.postMessage(message);
  });
}

/**
 * @param {Message} message
 * @param {AbortSignal} [signal]
 */
async function run(message, signal) {
  signal?.throwIfAborted();
  const running = await readyWorker();
  const decode = message.file && (await decodable(message.file).catch(() => undefined));
  signal?.throwIfAborted();
  return exchange(running, { ...message, decode }, signal);
}

/**
 * Other requests go ahead while the rest of the engine is on its way.
 * @param {Message} message
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
async function runWithAllItNeeds(message, signal) {
  const answer = await inTurn(() => run(message, signal));
  if (answer) return answer;
  await loadRest();
  return runWithAllItNeeds(message, signal);
}

/**
 * @param {Message} message
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
export function askWorker(message, signal) {
  const answer = runWithAllItNeeds(message, signal);
  return new Promise((resolve, reject) => {
    const abandon = () => reject(signal?.reason);
    signal?.addEventListener("abort", abandon);
    answer.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abandon));
  });
}
