// node split_engine.mjs ENGINE.wasm ENGINE.map FIRST.wasm REST.wasm
//
// Cuts the engine in two with binaryen's wasm-split, so that a first photo need not wait for all of it. The rest
// holds the decoders of documents, and the parts of tract that our models do not use. Which parts those are is found
// by reading some pictures. A wrong guess costs only time: a call into the rest makes the page fetch it and ask again.

import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** The crates whose functions go to the rest unless a picture calls them. */
const RARELY_NEEDED =
  /(?<![a-z_])(tract|rustfft|prost|hayro|vello|heifer|brotli|pic_scale|filtra|moxcms|pxfm|tiff|fax|usvg|resvg|svgtypes|roxmltree|simplecss|minijinja|pdf_writer|read_fonts|skrifa|tiny_skia|kurbo)/;
/** Which of a hash table's functions run depends on its seed, and so on the order of the requests. */
const HASHING = /^_ZN9hashbrown/;
/** The crates whose tables, such as PDF's standard fonts, go too. Only code in the rest reads them. */
const WITH_TABLES = /^(hayro|brotli)/;
const LEAST_TABLE_BYTES = 4096;
/** Between them these run every model. */
const PICTURES = ["photos/newspaper.jpg", "photos/played.jpg", "photos/sideways-x.jpg", "screenshots/dark-played.png", "negatives/blurred.jpg"];
/** What the page asks next about a puzzle that it has read. */
const ROUTES = ["solve", "grade", "hint?level=where"];
/** A profile starts with a hash of its module, and then has four bytes for each function that the module defines. */
const PROFILE_HASH_BYTES = 8;
const PAGE_BYTES = 1 << 16;

/** @param {string} name */
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

/** @param {...string} flags */
const wasmSplit = (...flags) => execFileSync("wasm-split", flags, { stdio: "inherit" });

/**
 * What a section of the module holds, in order, each with the library that it came from.
 * @param {string} map As the linker writes it.
 * @param {"CODE" | "DATA"} section
 */
function listedIn(map, section) {
  const [, listing] = map.match(new RegExp(` ${section}\n([^]*?)\n +- +\\w+ +\\w+ [A-Z]`)) ?? [];
  return [...listing.matchAll(/^ +(\S+) +\w+ +(\w+) +(.*):\((\S+)\)$/gm)].map(([, address, size, origin, name]) => ({
    name,
    library: origin.match(/lib(\w+)-\w+\.rlib\(/)?.[1] ?? "",
    address: parseInt(address, 16),
    size: parseInt(size, 16),
  }));
}

/**
 * A custom section that src/web/page/engine/worker.js copies to memory: an address, and then the bytes that belong there.
 * @param {number} address
 * @param {Buffer} bytes
 */
function tableSection(address, bytes) {
  const content = Buffer.concat([Buffer.from("\x05table"), Buffer.from(Uint32Array.of(address).buffer), bytes]);
  const length = [0, 7, 14, 21].map((shift) => ((content.length >> shift) & 0x7f) | (shift < 21 ? 0x80 : 0));
  return Buffer.concat([Buffer.from([0, ...length]), content]);
}

/**
 * Leaves zeros, which take no room once gzipped, where the first module had these tables.
 * @param {{address: number, size: number, name: string}[]} tables
 * @param {WebAssembly.Memory} memory
 */
function moveTables(tables, memory) {
  const module = readFileSync(first);
  let from = 0;
  for (const { address, size, name } of tables) {
    const bytes = Buffer.from(memory.buffer, address, size);
    from = module.indexOf(bytes, from);
    if (from < 0) throw new Error(`the table ${name} is not where the linker's map has it`);
    module.fill(0, from, from + size);
    appendFileSync(rest, tableSection(address, bytes));
  }
  writeFileSync(first, module);
}

/**
 * Reads the pictures, and returns the engine's memory and, for each function, a number that is 0 if it never ran.
 * @param {WebAssembly.Module} instrumented
 * @param {number} functions
 */
function profile(instrumented, functions) {
  let request = Buffer.alloc(0);
  const text = (/** @type {number} */ address, /** @type {number} */ length) => String(Buffer.from(engine.memory.buffer, address, length));
  /** @type {Record<string, (...values: number[]) => unknown>} */
  const host = {
    // A search that ran out of time would make the split depend on the machine.
    now: () => 0,
    write_request: (address) => new Uint8Array(engine.memory.buffer).set(request, address),
    reply(status, _type, _typeLength, body, length) {
      if (status !== 200) throw new Error(`the engine refused a request: ${text(body, length)}`);
    },
    panicked: (message, length) => console.error(text(message, length)),
  };
  /** @type {any} */
  const engine = new WebAssembly.Instance(instrumented, { host }).exports;
  /** @type {(target: string, body: Buffer) => void} */
  function ask(target, body) {
    request = Buffer.concat([Buffer.from(target), body]);
    engine.answer(target.length, request.length);
  }
  for (const name of PICTURES) ask("scan", fixture(name));
  for (const target of ROUTES) ask(target, Buffer.from(`{"puzzle": ${fixture("photos/newspaper.json")}}`));
  const length = PROFILE_HASH_BYTES + 4 * functions;
  const address = PAGE_BYTES * engine.memory.grow(Math.ceil(length / PAGE_BYTES));
  if (engine.__write_profile(address, length) !== length) throw new Error("the profile does not match the linker's map");
  return { ran: new Uint32Array(engine.memory.buffer, address + PROFILE_HASH_BYTES, functions), memory: engine.memory };
}

/**
 * `callers`, and all the standard functions that they could call, whichever crate has compiled its copy.
 * @param {string} path Of the module.
 * @param {string[]} callers
 */
function withBorrowed(path, callers) {
  const graph = execFileSync("wasm-opt", ["--quiet", "--print-call-graph", path], { encoding: "utf8", maxBuffer: 1 << 30 });
  /** @type {Map<string, string[]>} */
  const callees = new Map();
  for (const [, caller, callee] of graph.matchAll(/"([^"]+)" -> "([^"]+)"/g)) {
    if (!callees.has(caller)) callees.set(caller, []);
    if (!RARELY_NEEDED.test(callee)) callees.get(caller)?.push(callee);
  }
  const reached = new Set(callers);
  for (const name of reached) callees.get(name)?.forEach((callee) => reached.add(callee));
  return reached;
}

const [whole, map, first, rest] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "cagescan-split-"));
try {
  const [instrumented, list] = [join(scratch, "instrumented.wasm"), join(scratch, "rest.txt")];
  const listing = readFileSync(map, "utf8");
  const functions = listedIn(listing, "CODE");
  wasmSplit("--instrument", whole, "-o", instrumented);
  const { ran, memory } = profile(new WebAssembly.Module(readFileSync(instrumented)), functions.length);
  // Two functions may have one name, so a name goes only if none of its bearers must stay.
  const needed = functions.filter(
    ({ library, name }, index) => ran[index] > 0 || !RARELY_NEEDED.test(library) || (library.startsWith("tract") && HASHING.test(name)),
  );
  const staying = withBorrowed(whole, needed.map(({ name }) => name));
  writeFileSync(list, functions.map(({ name }) => name).filter((name) => !staying.has(name)).join("\n"));
  wasmSplit(whole, `--split-funcs=@${list}`, "-o1", first, "-o2", rest);
  const data = listedIn(listing, "DATA").filter(({ name }) => name.startsWith(".rodata"));
  moveTables(data.filter(({ library, size }) => WITH_TABLES.test(library) && size >= LEAST_TABLE_BYTES), memory);
} finally {
  rmSync(scratch, { recursive: true });
}
