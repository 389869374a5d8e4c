// Runs scenarios in Chromium against both back ends. BACKENDS=http or worker runs only one; PATIENCE_MS suits a slow machine.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, serveFolder, serveHttp } from "./hosts.js";

export * from "./hosts.js";

const touch = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
export const SMALL_PHONE = touch(360, 640);
export const PHONE = touch(390, 844);
export const LANDSCAPE = touch(640, 360);
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

export const BACKENDS = (process.env.BACKENDS ?? "http,worker").split(",");
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 30_000);

// The scenarios of one file share a browser and a server for each back end, started when first needed.
let browser;
const servers = {};

after(async () => {
  await (await browser)?.close();
  for (const { value } of await Promise.allSettled(Object.values(servers))) value?.stop();
});

/**
 * Runs `body(page, {backend, url, context, server})` on a fresh page for each back end. The page must raise no error and load
 * nothing from elsewhere.
 *
 * Options: `device`, any settings of a browser context; `backends`; `args`, for a Chromium of its own; `host()`, which
 * starts a server of its own; `prepare(context, url)`, which runs before the page opens; and `waitUntil`, as for
 * `page.goto`. Service workers are blocked unless `device` allows them, since storing the whole app is slow.
 */
export function scenario(name, body, { device = SMALL_PHONE, backends = BACKENDS, args, host, prepare, waitUntil } = {}) {
  for (const backend of backends.filter((wanted) => BACKENDS.includes(wanted))) {
    test(`${name} (${backend})`, async (t) => {
      const server = await (host ? host() : (servers[backend] ??= backend === "http" ? serveHttp() : serveFolder()));
      if (host) t.after(server.stop);
      const { url } = server;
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
      await page.goto(url, { waitUntil });
      try {
        await body(page, { backend, url, context, server });
      } finally {
        for (const fault of faults) t.diagnostic(fault);
      }
      assert.deepEqual(faults, []);
    });
  }
}

/** Waits until something that matches the selector is visible and has the text. */
export const sees = (page, selector, text) => page.locator(selector, { hasText: text }).filter({ visible: true }).first().waitFor();
