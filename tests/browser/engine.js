// The engine's files, and asking the page's back end directly, as the page does.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

/** The names and sizes of the files that a part of a built app's engine comes in: "engine", or its "rest". */
export const piecesOf = (folder, part = "engine") => JSON.parse(readFileSync(join(folder, "engine/build.js"), "utf8").match(/= (.*);/)[1])[part];

/** The WebAssembly module that those files make. It is empty if the engine has no such part. */
export function moduleOf(folder, part) {
  const pieces = piecesOf(folder, part).map(({ name }) => readFileSync(join(folder, name)));
  return pieces.length > 0 ? gunzipSync(Buffer.concat(pieces)) : Buffer.alloc(0);
}

/** Gives the page the bytes of a file, or a buffer, as `globalThis.file`. */
export async function holdFile(page, content) {
  const base64 = (Buffer.isBuffer(content) ? content : readFileSync(content)).toString("base64");
  await page.evaluate((text) => {
    const letters = atob(text);
    const bytes = new Uint8Array(letters.length);
    for (let at = 0; at < bytes.length; at += 1) bytes[at] = letters.charCodeAt(at);
    globalThis.file = new Blob([bytes]);
  }, base64);
}

/** The records of a file's first page, or `{kind, message}` if it is refused. */
export async function scanned(page, content) {
  await holdFile(page, content);
  return page.evaluate(async () => {
    const { requestJson } = await import("./backend.js");
    const records = ({ grids }) => grids.map((grid) => grid.record);
    return requestJson("scan", { file: globalThis.file }).then(records, ({ kind, message }) => ({ kind, message }));
  });
}
