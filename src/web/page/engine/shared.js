// Collecting what other apps have shared to this one. The service worker leaves it in a cache.

import { build } from "./build.js";

/**
 * The pictures and links that were shared since the last call, as files.
 * @returns {Promise<File[]>}
 */
export async function takeShared() {
  if (!build || !navigator.serviceWorker?.controller) return [];
  const inbox = await caches.open(`cagescan shared ${new URL("..", import.meta.url)}`);
  const files = [];
  for (const key of await inbox.keys()) {
    const content = await (await inbox.match(key))?.blob();
    const name = new URL(key.url).searchParams.get("name") || "shared";
    if (content) files.push(new File([await content.arrayBuffer()], name, { type: content.type }));
    await inbox.delete(key);
  }
  return files;
}
