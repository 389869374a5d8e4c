// Fetching a file of the app over a connection that comes and goes.

import { BackendError } from "./error.js";

/** How long an attempt may hear nothing. Each silence doubles it, since the connection may only be slow. */
const FIRST_SILENCE_MS = 6000;
const LONGEST_SILENCE_MS = 48_000;
const PAUSES_MS = [300, 1000, 2000, 2000, 2000, 5000];

/** @param {number} status */
const mayPass = (status) => status >= 500 || status === 408 || status === 429;

/**
 * Waits before another attempt, but not past the moment that the browser finds a network.
 * @param {number} failures
 */
export function pauseAfter(failures) {
  return new Promise((resolve) => {
    const resume = () => resolve(removeEventListener("online", resume));
    addEventListener("online", resume);
    setTimeout(resume, PAUSES_MS[Math.min(failures, PAUSES_MS.length) - 1]);
  });
}

/**
 * @param {URL | string} url
 * @param {{signal: AbortSignal, cache: RequestCache}} options
 * @param {(bytes: number) => void} onBytes
 */
async function fetchOnce(url, options, onBytes) {
  const response = await fetch(url, options);
  if (mayPass(response.status)) throw new Error(`the host answered ${response.status}`);
  if (!response.ok || !response.body) {
    throw new BackendError("unreachable", `Part of cagescan is missing from its site (status ${response.status}). Reload the page.`);
  }
  const reader = response.body.getReader();
  const chunks = [];
  let bytes = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    onBytes((bytes += read.value.length));
  }
  return new Blob(chunks, { type: response.headers.get("Content-Type") ?? "" });
}

/**
 * Tries until the file has come, the host refuses it, or the signal aborts.
 * @param {URL | string} url
 * @param {AbortSignal} [signal]
 * @param {{size?: number, onBytes?(bytes: number): void, onCut?(): void}} [watch] A file of another size is cut short.
 * @returns {Promise<Blob>}
 */
export async function fetchPatiently(url, signal, { size, onBytes, onCut } = {}) {
  let silenceMs = FIRST_SILENCE_MS;
  let isSuspect = false;
  for (let failures = 1; ; failures += 1) {
    signal?.throwIfAborted();
    const attempt = new AbortController();
    const abort = () => attempt.abort();
    let timer = setTimeout(abort, silenceMs);
    signal?.addEventListener("abort", abort);
    try {
      const file = await fetchOnce(url, { signal: attempt.signal, cache: isSuspect ? "reload" : "default" }, (bytes) => {
        clearTimeout(timer);
        timer = setTimeout(abort, silenceMs);
        onBytes?.(bytes);
      });
      if (file.size === (size ?? file.size)) return file;
      if (isSuspect) throw new BackendError("unreachable", "Part of cagescan is damaged on its site. Reload the page.");
      isSuspect = true;
    } catch (error) {
      if (error instanceof BackendError) throw error;
      if (attempt.signal.aborted) silenceMs = Math.min(LONGEST_SILENCE_MS, 2 * silenceMs);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
    signal?.throwIfAborted();
    onCut?.();
    await pauseAfter(failures);
  }
}
