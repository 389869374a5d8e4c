// A host at the far end of a connection that can be slowed, cut and mended.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { serveFolder } from "./hosts.js";

const CHUNK_BYTES = 32 << 10;

/**
 * Serves the app. `link.cutWhen(test)` cuts the connection once `test(file, link)` holds, which is asked before each
 * chunk, and resolves then. A cut drops every request, or with `isSilent` leaves it hanging, until `link.mend()`.
 */
export async function serveOverLink(setUp = () => {}) {
  const link = { requests: 0, engineBytes: 0, isCut: false, isSilent: false, isMissing: () => false };
  let trigger;
  link.cutWhen = (test, { isSilent = false } = {}) => new Promise((resolve) => (trigger = { test, isSilent, resolve }));
  link.mend = () => (link.isCut = false);

  async function send(response, file, headers) {
    link.requests += 1;
    if (link.isMissing(file)) return response.writeHead(404).end();
    const content = readFileSync(file);
    for (let sent = 0; sent < content.length && !response.destroyed; sent += CHUNK_BYTES) {
      if (!link.isCut && trigger?.test(file, link)) {
        Object.assign(link, { isCut: true, isSilent: trigger.isSilent });
        trigger.resolve();
        trigger = undefined;
      }
      if (link.isCut) return link.isSilent || response.destroy();
      if (sent === 0) response.writeHead(200, { ...headers, "content-length": content.length });
      const chunk = content.subarray(sent, sent + CHUNK_BYTES);
      response.write(chunk);
      if (file.endsWith(".bin")) link.engineBytes += chunk.length;
      await sleep(1);
    }
    response.end();
  }

  setUp(link);
  return { ...(await serveFolder(undefined, send)), link };
}
