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
 * Fetches the pieces, in order.
 * @param {Piece[]} pieces
 * @param {(progress: Progress) => void} report
 */
async function fetchPieces(pieces, report) {
  const total = sumOf(pieces.map(({ size }) => size));
  /** The most that has come of each piece, so that the share never goes back. */
  const received = pieces.map(() => 0);
  let hasEnded = false;
  /** Pieces that come after one has failed must not pass for progress. */
  const tell = (/** @type {boolean} */ isStalled) => hasEnded || report({ share: sumOf(received) / total, isStalled });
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
  try {
    return await Promise.all(contents);
  } finally {
    hasEnded = true;
  }
}

/**
 * Downloads the module, and then compiles it. In Firefox, streaming compilations hang after a page has been reloaded
 * and left while it was loading.
 * @param {Piece[]} pieces
 * @param {(progress: Progress) => void} report
 */
export async function loadModule(pieces, report) {
  const packed = new Blob(await fetchPieces(pieces, report));
  try {
    const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip"));
    return await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  } catch (error) {
    await forget(pieces).catch(() => {});
    throw error;
  }
}
