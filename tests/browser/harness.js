// Runs scenarios in Chromium against both back ends, on loopback.
// CAGESCAN names the binary, CAGESCAN_WEB the static app, CHROMIUM the browser, and BACKENDS=http or worker runs only one.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const fixture = (name) => inProject(`fixtures/${name}`);
export const truthOf = (name) => JSON.parse(readFileSync(fixture(name.replace(/\.\w+$/, ".json")), "utf8"));

const touch = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
export const SMALL_PHONE = touch(360, 640);
export const PHONE = touch(390, 844);
export const LANDSCAPE = touch(640, 360);
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

export const WEB_FOLDER = process.env.CAGESCAN_WEB ?? inProject("target/web");
export const BACKENDS = (process.env.BACKENDS ?? "http,worker").split(",");
const SUB_PATH = "/some/path/";
const PATIENCE_MS = 30_000;
const MEDIA_TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

export function launch(args = []) {
  const executablePath = process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...args] });
}

/** Starts `cagescan serve`. */
export async function serveHttp() {
  const binary = process.env.CAGESCAN ?? inProject("target/release/cagescan");
  const server = spawn(binary, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  await once(server, "spawn");
  const url = String(await once(server.stdout, "data")).trim();
  return { url, stop: () => void server.kill() };
}

/** Serves a folder as a plain static host would: under a sub-path, with no special headers. */
export async function serveFolder(folder = WEB_FOLDER) {
  assert.ok(existsSync(join(folder, "index.html")), `${folder} holds no app; run scripts/build-web, or set BACKENDS=http`);
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const file = join(folder, pathname.slice(SUB_PATH.length), pathname.endsWith("/") ? "index.html" : "");
    if (request.method !== "GET" || !pathname.startsWith(SUB_PATH) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": MEDIA_TYPES[extname(file)] ?? "application/octet-stream" });
    createReadStream(file)
      .on("error", () => response.destroy())
      .pipe(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, stop };
}

// The scenarios of one file share a browser and a server for each back end, started when first needed.
let browser;
const servers = {};

after(async () => {
  await (await browser)?.close();
  for (const { value } of await Promise.allSettled(Object.values(servers))) value?.stop();
});

/**
 * Runs `body(page, {backend, url, context})` on a fresh page for each back end. The page must raise no error and load
 * nothing from elsewhere.
 *
 * Options: `device`, any settings of a browser context; `backends`; `args`, for a Chromium of its own; and
 * `prepare(context, url)`, which runs before the page opens. Service workers are blocked unless `device` allows them,
 * since storing the whole app for every scenario is slow.
 */
export function scenario(name, body, { device = SMALL_PHONE, backends = BACKENDS, args, prepare } = {}) {
  for (const backend of backends.filter((wanted) => BACKENDS.includes(wanted))) {
    test(`${name} (${backend})`, async (t) => {
      const { url } = await (servers[backend] ??= backend === "http" ? serveHttp() : serveFolder());
      const used = await (args ? launch(args) : (browser ??= launch()));
      const context = await used.newContext({ serviceWorkers: "block", ...device });
      t.after(() => (args ? used : context).close());
      const faults = [];
      const isForeign = (address) => address.protocol.startsWith("http") && !address.href.startsWith(url);
      context.setDefaultTimeout(PATIENCE_MS);
      context.on("weberror", (error) => faults.push(error.error().stack));
      await context.route(isForeign, (route) => {
        faults.push(`loaded ${route.request().url()}`);
        return route.abort();
      });
      await prepare?.(context, url);
      const page = await context.newPage();
      await page.goto(url);
      try {
        await body(page, { backend, url, context });
      } finally {
        for (const fault of faults) t.diagnostic(fault);
      }
      assert.deepEqual(faults, []);
    });
  }
}

/** Waits until something that matches the selector is visible and has the text. */
export const sees = (page, selector, text) => page.locator(selector, { hasText: text }).filter({ visible: true }).first().waitFor();
