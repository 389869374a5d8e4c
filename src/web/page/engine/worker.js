// The worker: runs the request handlers in WebAssembly. src/web/wasm.rs is the other half of this interface.

import { decoded } from "./decode.js";

/**
 * @typedef {{memory: WebAssembly.Memory, answer(targetLength: number, length: number): void}} Engine
 * @typedef {Uint8Array | Uint8ClampedArray} Bytes
 */

const ADDRESS_BYTES = 4;

/** @type {Promise<Engine>} */
let started;
/** @type {WebAssembly.Memory} */
let memory;
/** The request in hand. @type {Bytes[]} */
let pending = [];
let panic = "";
let lacksRest = false;

/**
 * Addresses past 2 GiB arrive negative.
 * @param {number} address
 * @param {number} length
 */
const bytesAt = (address, length) => new Uint8Array(memory.buffer, address >>> 0, length >>> 0);

/**
 * @param {number} address
 * @param {number} length
 */
const textAt = (address, length) => new TextDecoder().decode(bytesAt(address, length));

/** @type {Record<string, (...values: number[]) => unknown>} */
const host = {
  now: () => performance.now(),
  write_request(address) {
    for (const part of pending.splice(0)) {
      bytesAt(address, part.length).set(part);
      address += part.length;
    }
  },
  reply(status, type, typeLength, body, bodyLength) {
    const bytes = bytesAt(body, bodyLength).slice();
    postMessage({ status, type: textAt(type, typeLength), bytes, memory: memory.buffer.byteLength }, { transfer: [bytes.buffer] });
  },
  panicked(message, length) {
    panic = textAt(message, length);
  },
};

/** Stands in for each function that is in the rest of the engine, until that replaces it. */
function callIntoRest() {
  lacksRest = true;
  throw new Error("the rest of the engine is not loaded");
}

/** @param {{module: WebAssembly.Module, rest?: WebAssembly.Module}} modules As scripts/split_engine.mjs cuts them. */
async function start({ module, rest }) {
  const placeholders = new Proxy({}, { get: () => callIntoRest });
  const instance = await WebAssembly.instantiate(module, new Proxy({}, { get: (_, from) => (from === "host" ? host : placeholders) }));
  const engine = /** @type {Engine} */ (/** @type {unknown} */ (instance.exports));
  memory = engine.memory;
  if (rest) {
    await WebAssembly.instantiate(rest, { primary: instance.exports });
    for (const table of WebAssembly.Module.customSections(rest, "table")) {
      const bytes = new Uint8Array(table, ADDRESS_BYTES);
      bytesAt(new DataView(table).getUint32(0, true), bytes.length).set(bytes);
    }
  }
  return engine;
}

/** @param {import("../backend.js").Message & {decode?: import("./decode.js").Decodable}} message */
async function answer({ target, parts, file, decode }) {
  // If the browser fails, the engine's decoder has a try, and names the cause.
  const pixels = decode && (await decoded(decode).catch(() => undefined));
  const content = pixels?.strips ?? (file ? [new Uint8Array(await file.arrayBuffer())] : []);
  const line = new TextEncoder().encode(pixels ? `${target}&${pixels.parameters}` : target);
  const engine = await started;
  pending = [line, ...parts, ...content];
  engine.answer(line.length, pending.reduce((total, part) => total + part.length, 0));
}

/** @param {unknown} error */
function reportTrap(error) {
  postMessage({ lacksRest, trap: panic || (error instanceof Error ? error.message : String(error)) });
}

onmessage = ({ data }) => {
  if ("module" in data) started = start(data);
  else answer(data).catch(reportTrap);
};
postMessage("loaded");
