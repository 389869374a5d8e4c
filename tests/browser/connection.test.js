// A first visit to the static app on a bad connection, or in a browser that lacks what it needs.

import assert from "node:assert/strict";
import { piecesOf } from "./engine.js";
import { SMALL_PHONE, WEB_FOLDER, scenario, sees } from "./harness.js";
import { serveOverLink } from "./link.js";
import { PHOTO, choose } from "./steps.js";

const IN_APP = { backends: ["worker"] };
const overLink = (setUp) => ({ ...IN_APP, device: { ...SMALL_PHONE, serviceWorkers: "allow" }, host: () => serveOverLink(setUp), waitUntil: "commit" });
/** The first cut of a visit, which `link.cut` awaits. */
const cutWhen = (test, options) => overLink((link) => (link.cut = link.cutWhen(test, options)));

const engineSize = (part) => piecesOf(WEB_FOLDER, part).reduce((sum, { size }) => sum + size, 0);
const isHalfWay = (_, link) => link.engineBytes > engineSize() / 2;
/** A cut costs the pieces that were on their way. Starting again would cost the whole half that had been sent. */
const MOST_LOST_SHARE = 0.35;

const recordStates = (page) =>
  page.evaluate(async () => {
    globalThis.states = [];
    (await import("./backend.js")).onEngine((state) => globalThis.states.push(state));
  });
const isStalled = (page) => page.waitForFunction(() => globalThis.states.at(-1).isStalled);
const readsThePhoto = (page) => sees(page, "#verdict", "One solution");

async function opensOffline(page, { context, url, server }) {
  await page.evaluate(async () => new Promise((await import("./backend.js")).onOffline));
  await page.close();
  server.stop();
  const again = await context.newPage();
  await again.goto(url);
  await again.click("#sample");
  await readsThePhoto(again);
}

for (const isSilent of [false, true]) {
  scenario(
    `a connection that ${isSilent ? "falls silent" : "is cut"} keeps the photo, resumes, and shows true progress`,
    async (page, visit) => {
      const { link } = visit.server;
      await link.cut;
      await recordStates(page);
      await choose(page, PHOTO);
      await isStalled(page);
      await sees(page, "#busy", /connection/);
      const { share } = await page.evaluate(() => globalThis.states.at(-1));
      assert.ok(share > 0.5 - MOST_LOST_SHARE && share < 0.55, `half was sent, and it says ${share}`);
      link.mend();
      await readsThePhoto(page);
      const shares = await page.evaluate(() => globalThis.states.filter(({ state }) => state === "loading").map(({ share }) => share));
      assert.deepEqual(shares, shares.toSorted((a, b) => a - b));
      await opensOffline(page, visit);
      const whole = engineSize() + engineSize("rest");
      assert.ok(link.engineBytes < whole + MOST_LOST_SHARE * engineSize(), `${link.engineBytes} bytes were sent for ${whole}`);
    },
    cutWhen(isHalfWay, { isSilent }),
  );
}

scenario(
  "a reload goes on with the download",
  async (page, { server: { link } }) => {
    await link.cut;
    await recordStates(page);
    await isStalled(page);
    // It is cut again as soon as the engine is asked for.
    const cutAgain = link.cutWhen((file) => file.endsWith(".bin"));
    await page.goto("about:blank");
    link.mend();
    await page.goBack();
    await cutAgain;
    await recordStates(page);
    await page.waitForFunction((least) => globalThis.states.at(-1).share > least, 0.5 - MOST_LOST_SHARE);
  },
  cutWhen(isHalfWay),
);

for (const [moment, file] of [["before any other file", "style.css"], ["among the modules", "board.js"]]) {
  scenario(
    `a cut ${moment} does not leave the start-up screen for ever`,
    async (page, { server: { link } }) => {
      await link.cut;
      await sees(page, ".starting", "Waiting for the connection");
      link.mend();
      await page.click("#sample");
      await readsThePhoto(page);
    },
    cutWhen((path) => path.endsWith(`/${file}`)),
  );
}

for (const [moment, file] of [["as the worker starts", "worker.js"], ["as the app is stored", "licences.html"]]) {
  scenario(
    `after a cut ${moment}, it still reads and opens offline`,
    async (page, visit) => {
      const { link } = visit.server;
      await link.cut;
      await page.waitForEvent("requestfailed", (request) => request.url().includes("worker.js?"));
      link.mend();
      await opensOffline(page, visit);
    },
    cutWhen((path) => path.endsWith(`/${file}`)),
  );
}

scenario(
  "a piece that the host lacks is reported, and asked for again with the next photo",
  async (page, { server: { link } }) => {
    await sees(page, "#engine", "missing from its site");
    link.isMissing = () => false;
    await page.click("#sample");
    await readsThePhoto(page);
  },
  overLink((link) => (link.isMissing = (file) => file.endsWith(piecesOf(WEB_FOLDER)[4].name))),
);

for (const [lack, message] of [["WebAssembly", "Lockdown Mode"], ["DecompressionStream", "iOS 16.4"]]) {
  scenario(
    `without ${lack} it says so at once, and downloads no engine`,
    async (page, { server: { link } }) => {
      await sees(page, "#engine", message);
      await choose(page, PHOTO);
      await sees(page, ".notice", message);
      assert.equal(link.engineBytes, 0);
    },
    { ...overLink(), prepare: (context) => context.addInitScript((name) => delete globalThis[name], lack) },
  );
}
