// Keeps one whole version of the app for use offline, and receives what other apps share.
// It never touches the shelf, and a new version waits until the page asks for it or is closed.

/** scripts/build-web fills this in, so that the file changes whenever the app does. */
const BUILD = { version: "", files: /** @type {string[]} */ ([]), pieces: /** @type {string[]} */ ([]) };

/** The page's type library lacks a service worker's names. */
const worker = /** @type {any} */ (self);
/** @type {string} */
const SCOPE = worker.registration.scope;
/** Caches belong to the whole origin, which other apps and other copies of this one may share. */
const VERSION_PREFIX = `cagescan ${SCOPE} `;
const CURRENT = VERSION_PREFIX + BUILD.version;
const INBOX = `cagescan shared ${SCOPE}`;

/** Enough to hide the pause between two requests. */
const AT_ONCE = 4;
/** A connection can fall silent without failing. No file takes this long on one that works. */
const PATIENCE_MS = 45_000;

/** @param {string} name */
async function download(name) {
  const response = await fetch(name, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(`the host answered ${response.status} for ${name}`);
  // Some hosts redirect a page to its name without `.html`, and a redirected answer cannot serve a navigation.
  return response.redirected ? new Response(response.body, response) : response;
}

/** What is stored outlasts a failure, so the next attempt goes on from there. */
async function storeVersion() {
  const cache = await caches.open(CURRENT);
  const waiting = [...BUILD.files, ...BUILD.pieces];
  async function storeInTurn() {
    for (let name = waiting.shift(); name; name = waiting.shift()) {
      if (await cache.match(name, { ignoreVary: true })) continue;
      // A piece of the engine is named after its content, so a copy that an earlier version kept is as good.
      const kept = BUILD.pieces.includes(name) && (await caches.match(name));
      await cache.put(name, kept || (await download(name)));
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, storeInTurn));
}

async function dropOtherVersions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(VERSION_PREFIX) && name !== CURRENT) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function stored(request) {
  const url = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  return (await caches.match(url, { cacheName: CURRENT, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

/**
 * Android puts a link in `text`, often after a few words.
 * @param {FormData} form
 */
function sharedText(form) {
  const text = String(form.get("url") || form.get("text") || "").trim();
  const link = text.includes("\n") ? undefined : text.match(/https?:\/\/\S+/)?.[0];
  return text ? [new File([link ?? text], "shared", { type: "text/plain" })] : [];
}

/** @param {Request} request */
async function receive(request) {
  const form = await request.formData();
  const files = form.getAll("files").filter((file) => file instanceof File).filter((file) => file.size > 0);
  const inbox = await caches.open(INBOX);
  for (const file of files.length > 0 ? files : sharedText(form)) {
    await inbox.put(`shared/${crypto.randomUUID()}?${new URLSearchParams({ name: file.name })}`, new Response(file));
  }
  return Response.redirect(SCOPE, 303);
}

/** @typedef {{request: Request, waitUntil(work: Promise<void>): void, respondWith(answer: Promise<Response>): void}} Job */

worker.addEventListener("install", (/** @type {Job} */ event) => event.waitUntil(storeVersion()));
worker.addEventListener("activate", (/** @type {Job} */ event) => event.waitUntil(dropOtherVersions()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (/** @type {Job} */ event) => {
  const { method, url } = event.request;
  if (method === "POST" && url === `${SCOPE}share`) event.respondWith(receive(event.request));
  else if (method === "GET" && url.startsWith(SCOPE)) event.respondWith(stored(event.request));
});
