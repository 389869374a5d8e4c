// Requests to `cagescan serve`.

import { BackendError } from "./error.js";

const BUSY = 429;
/** Work that was abandoned keeps its slot for a moment, so a busy server is asked again after these pauses. */
const PAUSES_MS = [200, 600, 1500];

/**
 * @param {import("../backend.js").Message} message
 * @param {AbortSignal} [signal]
 */
async function post({ target, parts, file }, signal) {
  try {
    const body = new Blob(file ? [...parts, file] : parts);
    const response = await fetch(new URL(`../api/${target}`, import.meta.url), { method: "POST", body, signal });
    return { status: response.status, body: await response.blob() };
  } catch {
    signal?.throwIfAborted();
    throw new BackendError("unreachable", "cagescan does not answer. Is `cagescan serve` still running?");
  }
}

/**
 * @param {import("../backend.js").Message} message
 * @param {AbortSignal} [signal]
 */
export async function askServer(message, signal) {
  for (const pause of PAUSES_MS) {
    const answer = await post(message, signal);
    if (answer.status !== BUSY) return answer;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  return post(message, signal);
}
