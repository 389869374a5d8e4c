// Keeps one whole version of the app for use offline, and receives what other apps share.
// It never touches the shelf, and a new version waits until the page asks for it or is closed.

/** scripts/build-web fills this in, so that the file changes whenever the app does. */
const BUILD = { version: "", engine: "", files: /** @type {string[]} */ ([]) };

/** The page's type library lacks a service worker's names. */
const worker = /** @type {any} */ (self);
/** @type {string} */
const SCOPE = worker.registration.scope;
/** Caches belong to the whole origin, which other apps and other copies of this one may share. */
const VERSION_PREFIX = `cagescan ${SCOPE} `;
const CURRENT = VERSION_PREFIX + BUILD.version;
const INBOX = `cagescan shared ${SCOPE}`;

async function storeVersion() {
  const cache = await caches.open(CURRENT);
  await cache.addAll(BUILD.files.map((file) => new Request(file, { cache: "reload" })));
  // The engine is named after its content, so a copy that the page or an earlier version kept is as good.
  const engine = await caches.match(BUILD.engine);
  await (engine ? cache.put(BUILD.engine, engine) : cache.add(BUILD.engine));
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
