// The static app's main scenarios in Firefox and WebKitGTK. scripts/test-other-browsers runs this.

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { firefox, webkit } from "./drivers.js";
import { fixture, serveFolder, truthOf } from "./hosts.js";

const PHOTO = "photos/newspaper.jpg";
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);
const POLL_MS = 250;

/** Runs in the browser. A button takes no click while the page guards against a double tap. */
function isShown(selector, text) {
  const matches = (element) => element.getClientRects().length > 0 && !element.disabled && element.textContent.includes(text);
  const isMoving = document.getAnimations().some((animation) => animation.playState === "running" && animation.effect.target.matches("dialog"));
  return !isMoving && !document.documentElement.matches(".settling") && [...document.querySelectorAll(selector)].some(matches);
}

/** The steps of a user, each of which waits for the page. */
function userOf(browser) {
  async function sees(selector, text = "") {
    for (const end = Date.now() + PATIENCE_MS; !(await browser.run(isShown, selector, text)); await sleep(POLL_MS)) {
      if (Date.now() > end) assert.fail(`no ${selector} with "${text}" in: ${await browser.run(() => document.body.innerText)}`);
    }
  }
  return {
    sees,
    clicks: (selector) => sees(selector).then(() => browser.click(selector)),
    chooses: (name) => sees("main").then(() => browser.upload("#file", fixture(name))),
  };
}

const SCENARIOS = {
  async "a photo is read, played, hinted at, and still there after a reload"({ sees, clicks, chooses }, { browser }) {
    const [digit] = truthOf(PHOTO).solution;
    await chooses(PHOTO);
    await sees("#verdict", "One solution");
    await clicks("#play");
    await clicks("main.play #cell-r1c1");
    await clicks(`#keypad [data-digit="${digit}"]`);
    await sees("#cell-r1c1 .digit", digit);
    await clicks("#hint");
    await sees("#hint-text");
    await browser.reload();
    await sees("main.play #cell-r1c1 .digit", digit);
  },

  async "a HEIC photo is read and shared as a link"({ sees, clicks, chooses }) {
    await chooses("forms/newspaper.heic");
    await sees("#verdict", "One solution");
    await clicks("#share");
    await sees("dialog textarea");
  },

  async "after one visit it starts and reads with no network"({ sees, clicks }, { browser, server }) {
    await sees("#offline");
    server.stop();
    await browser.reload();
    await clicks("#sample");
    await sees("#verdict", "One solution");
  },
};

const RESISTING = {
  async "a photo is read, though the canvas gives false pixels"({ sees, chooses }, { browser }) {
    await sees("main");
    assert.equal(await browser.run(async () => (await import(new URL("engine/canvas.js", location.href))).givesTruePixels()), false);
    await chooses(PHOTO);
    await sees("#verdict", "One solution");
  },
};

function inBrowser(name, start, scenarios) {
  describe(name, () => {
    let browser;
    after(() => browser?.close());
    for (const [title, body] of Object.entries(scenarios)) {
      it(`${title} (${name})`, async (t) => {
        browser ??= await start();
        // Each server has a port of its own, so each scenario starts with empty storage.
        const server = await serveFolder();
        t.after(server.stop);
        await browser.goto(server.url);
        await body(userOf(browser), { browser, server });
      });
    }
  });
}

inBrowser("Firefox", firefox, SCENARIOS);
inBrowser("Firefox, resisting fingerprinting", () => firefox({ "privacy.resistFingerprinting": true }), RESISTING);
inBrowser("WebKitGTK", webkit, SCENARIOS);
