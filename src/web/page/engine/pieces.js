// A WebAssembly module that comes as one gzip stream, cut into small files. Each is stored as it arrives, so
// neither a cut nor a reload starts the download again, and the host needs neither compression nor ranges.

import { sumOf } from "../model/lists.js";
import { build } from "./build.js";
import { fetchPatiently } from "./download.js";

/**
 * @import {Piece} from "./build.js"
 * @typedef {{share: number, isStalled: boolean}} Progress
 */

/** Enough to hide the pause between two requests. */
const AT_ONCE = 3;

/** @param {Piece} piece */
const urlOf = ({ name }) => new URL(`../${name}`, import.meta.url);

/** The cache that the service worker will take over. Plain HTTP and some private windows have none. */
const ownCache = async () => caches.open(`cagescan ${new URL("..", import.meta.url)} ${build?.version}`);

/**
 * A piece is named after its content, so a copy that any version kept is as good.
 * @param {Piece} piece
 */
const stored = async (piece) => (await caches.match(urlOf(piece)))?.blob();

/** @type {(piece: Piece, content: Blob) => Promise<void>} */
const store = async (piece, content) => (await ownCache()).put(urlOf(piece), new Response(content));

/**
 * Removes the stored pieces of a module that proved damaged.
 * @param {Piece[]} pieces
 */
async function forget(pieces) {
  const cache = await ownCache();
  await Promise.all(pieces.map((piece) => cache.delete(urlOf(piece))));
}

/**
 * Starts to fetch the pieces, in order.
 * @param {Piece[]} pieces
 * @param {(progress: Progress) => void} report
 * @returns {Promise<Blob>[]}
 */
function fetchPieces(pieces, report) {
  const total = sumOf(pieces.map(({ size }) => size));
  /** The most that has come of each piece, so that the share never goes back. */
  const received = pieces.map(() => 0);
  let hasFailed = false;
  /** Pieces that come after one has failed must not pass for progress. */
  const tell = (/** @type {boolean} */ isStalled) => hasFailed || report({ share: sumOf(received) / total, isStalled });
  /** @type {(piece: Piece, index: number) => Promise<Blob>} */
  async function obtain(piece, index) {
    const onBytes = (/** @type {number} */ bytes) => {
      received[index] = Math.min(piece.size, Math.max(received[index], bytes));
      tell(false);
    };
    let content = await stored(piece).catch(() => undefined);
    if (content?.size !== piece.size) {
      content = await fetchPatiently(urlOf(piece), undefined, { size: piece.size, onBytes, onCut: () => tell(true) });
      await store(piece, content).catch(() => {});
    }
    onBytes(piece.size);
    return content;
  }
  /** @type {Promise<Blob>[]} */
  const contents = [];
  tell(false);
  for (const [index, piece] of pieces.entries()) {
    contents.push(Promise.resolve(contents[index - AT_ONCE]).then(() => obtain(piece, index)));
  }
  Promise.all(contents).catch(() => (hasFailed = true));
  return contents;
}

/**
 * Downloads the module, and compiles it while it arrives.
 * @param {Piece[]} pieces
 * @param {(progress: Progress) => void} report
 */
export async function loadModule(pieces, report) {
  const contents = fetchPieces(pieces, report);
  const waiting = [...contents];
  const packed = new ReadableStream({
    async pull(stream) {
      const next = await waiting.shift();
      if (next) stream.enqueue(new Uint8Array(await next.arrayBuffer()));
      else stream.close();
    },
  });
  const response = new Response(packed.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": "application/wasm" } });
  const [fetched, compiled] = await Promise.allSettled([Promise.all(contents), WebAssembly.compileStreaming(response)]);
  if (fetched.status === "rejected") throw fetched.reason;
  if (compiled.status === "fulfilled") return compiled.value;
  await forget(pieces).catch(() => {});
  throw compiled.reason;
}
