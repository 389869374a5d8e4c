// Chromium and the two hosts of the page, on loopback.
// CAGESCAN names the binary, CAGESCAN_WEB the static app, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const fixture = (name) => inProject(`fixtures/${name}`);
export const truthOf = (name) => JSON.parse(readFileSync(fixture(name.replace(/\.\w+$/, ".json")), "utf8"));

export const BINARY = process.env.CAGESCAN ?? inProject("target/release/cagescan");
export const WEB_FOLDER = process.env.CAGESCAN_WEB ?? inProject("target/web");
const SUB_PATH = "/some/path/";
const MEDIA_TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".webmanifest": "application/manifest+json",
};

export function launch(args = []) {
  const executablePath = process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...args] });
}

/** Starts `cagescan serve`. */
export async function serveHttp() {
  const server = spawn(BINARY, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  await once(server, "spawn");
  const url = String(await once(server.stdout, "data")).trim();
  return { url, stop: () => void server.kill() };
}

function sendAtOnce(response, file, headers) {
  createReadStream(file)
    .on("error", () => response.destroy())
    .pipe(response.writeHead(200, headers));
}

/** Serves a folder as a plain static host would: under a sub-path, with no special headers. */
export async function serveFolder(folder = WEB_FOLDER, send = sendAtOnce) {
  assert.ok(existsSync(join(folder, "index.html")), `${folder} holds no app; run scripts/build-web, or set BACKENDS=http`);
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const file = join(folder, pathname.slice(SUB_PATH.length), pathname.endsWith("/") ? "index.html" : "");
    if (request.method !== "GET" || !pathname.startsWith(SUB_PATH) || !existsSync(file)) return response.writeHead(404).end();
    send(response, file, { "content-type": MEDIA_TYPES[extname(file)] ?? "application/octet-stream" });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, stop };
}
