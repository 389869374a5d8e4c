// The live camera, on Chromium's fake one.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fakeCamera, scriptedCamera, writeClip } from "./clip.js";
import { scanned } from "./engine.js";
import { PATIENCE_MS, fixture, scenario, sees, truthOf } from "./harness.js";
import { CELLS, PHOTO, digitOf, named, truth } from "./steps.js";

const LOCKING_MS = 3 * PATIENCE_MS;
const scratch = mkdtempSync(join(tmpdir(), "cagescan-clips-"));
after(() => rmSync(scratch, { recursive: true }));

/** A scenario's options for a camera that plays this clip, and the clip's frames. */
function playing(glare) {
  const path = join(scratch, `${glare}.y4m`);
  let written;
  const stills = () => (written ??= writeClip(path, PHOTO, glare));
  return { args: fakeCamera(path), prepare: stills, stills };
}

const locksOn = (page) => page.locator(".camera-advice", { hasText: "Locked on. It has one solution" }).waitFor({ timeout: LOCKING_MS });
const press = (page, name) => named(page, name).click();

const movingGlare = playing("moving");

scenario(
  "it locks on through glare that spoils every frame, and keeps the solution until asked",
  async (page) => {
    for (const still of await movingGlare.stills()) {
      const [{ status, repairs }] = await scanned(page, still);
      assert.ok(status === "uncertain" || repairs.length > 0, "one frame is fully legible");
    }
    await page.click("#open-camera");
    await locksOn(page);
    assert.equal(await page.locator(".camera-digit").count(), 0);
    const outline = await page.locator(".camera-outline").getAttribute("points");
    await page.locator(`.camera-outline:not([points="${outline}"])`).waitFor();

    await press(page, "Show solution");
    const shown = await page.waitForFunction(() => {
      const digits = [...document.querySelectorAll(".camera-digit")];
      const centre = (digit) => new DOMPoint(50, 50).matrixTransform(digit.transform.baseVal[0].matrix).toJSON();
      return digits.length > 0 && { text: digits.map((digit) => digit.textContent).join(""), middle: centre(digits[40]) };
    });
    const { text, middle } = await shown.jsonValue();
    assert.equal(text, truth.solution);
    const frame = await page.locator("video").evaluate(({ videoWidth, videoHeight }) => ({ videoWidth, videoHeight }));
    const offCentre = Math.hypot(middle.x - frame.videoWidth / 2, middle.y - frame.videoHeight / 2);
    assert.ok(offCentre < 30, `r5c5 is drawn ${offCentre} pixels from the middle`);

    const track = await page.evaluateHandle(() => document.querySelector("video").srcObject.getTracks()[0]);
    await press(page, "Open puzzle");
    await sees(page, "#verdict", "One solution");
    assert.equal(await track.evaluate(({ readyState }) => readyState), "ended");
  },
  movingGlare,
);

scenario(
  "glare that stays is named, and no number of frames makes the reading sure",
  async (page) => {
    await page.click("#open-camera");
    await sees(page, ".camera-advice", "glare");
    assert.equal(await page.locator(".camera-controls > *").filter({ visible: true }).count(), 0);
    const readings = await page.evaluate(async () => {
      const { LiveScan } = await import("./camera/live.js");
      const { readIfDue } = LiveScan.prototype;
      const seen = new Set();
      await new Promise((resolve) => {
        LiveScan.prototype.readIfDue = async function (signal) {
          await readIfDue.call(this, signal);
          if (this.reading) seen.add(this.reading);
          if (seen.size === 5 || this.reading?.isSure) resolve();
        };
      });
      return [...seen].map(({ isSure, record }) => [isSure, record.status]);
    });
    assert.deepEqual(readings, Array(5).fill([false, "uncertain"]));
    await press(page, "Use this view");
    await sees(page, "#verdict", /not sure/i);
  },
  playing("still"),
);

const [PLAYED, BLURRED] = ["photos/played.jpg", "negatives/blurred.jpg"];
const show = (page, ...photos) => page.evaluate((list) => globalThis.show(list), photos);
const drawnOn = (page, selector) => page.locator(selector).evaluateAll((marks) => marks.map((mark) => mark.dataset.cell));
const drawnDigits = (page) => page.locator(".camera-digit").evaluateAll((digits) => digits.map((digit) => [digit.dataset.cell, digit.textContent]));

async function aimAt(page, ...photos) {
  await show(page, ...photos);
  await page.click("#open-camera");
}

scenario(
  "a lock outlasts a glance at another grid, on which the solution never rides, but not a stay there",
  async (page) => {
    await aimAt(page, { name: PHOTO });
    await locksOn(page);
    await press(page, "Show solution");
    await page.locator(".camera-digit").first().waitFor();
    // The glance ends in the page itself, so its length does not depend on how busy the machine is.
    const digitsWhileAway = await page.evaluate(async ([first, other]) => {
      const { LiveScan } = await import("./camera/live.js");
      const { follow } = LiveScan.prototype;
      const counts = [];
      await globalThis.show([{ name: other }]);
      await new Promise((resolve) => {
        LiveScan.prototype.follow = async function (...values) {
          if (!this.showsReadGrid) counts.push(document.querySelectorAll(".camera-digit").length);
          if (counts.length < 4) return follow.apply(this, values);
          LiveScan.prototype.follow = follow;
          resolve(await globalThis.show([{ name: first }]));
        };
      });
      return counts;
    }, [PHOTO, PLAYED]);
    assert.deepEqual(digitsWhileAway, [0, 0, 0, 0]);
    await page.locator(".camera-digit").first().waitFor();

    // Between the two locks there may be only one reading, which polling could miss.
    await page.locator(".camera").evaluate((camera) => {
      const note = () => (globalThis.hasLookedAgain ||= camera.dataset.state === "looking");
      new MutationObserver(note).observe(camera, { attributeFilter: ["data-state"] });
    });
    await show(page, { name: PLAYED });
    await page.waitForFunction(() => globalThis.hasLookedAgain, null, { timeout: LOCKING_MS });
    await locksOn(page);
    assert.equal(await page.locator(".camera-digit").count(), 0);
    await press(page, "Show solution");
    await page.locator(".camera-digit").first().waitFor();
    for (const [cell, digit] of await drawnDigits(page)) assert.equal(digit, digitOf(cell, truthOf(PLAYED)));
  },
  { prepare: scriptedCamera([PHOTO, PLAYED]) },
);

scenario(
  "a grid that is small on a large sensor is read at the sensor's resolution",
  async (page) => {
    // Shrunk with the whole frame, its cells would be some 25 pixels wide.
    await aimAt(page, { name: PHOTO, x: 0.3, y: 0.35, scale: 0.72 });
    await locksOn(page);
    // Each frame replaces the outline, so it is found and measured in one step.
    const middle = await page.evaluate(() => {
      const { x, y, width, height } = document.querySelector(".camera-outline").getBBox();
      return [x + width / 2, y + height / 2];
    });
    assert.ok(Math.hypot(middle[0] - 0.3 * 1440, middle[1] - 0.35 * 2560) < 30, `the outline's middle is at ${middle}`);
  },
  { prepare: scriptedCamera([PHOTO], { width: 1440, height: 2560 }) },
);

scenario(
  "digits are checked on the live picture without their answers, and the solution strikes the wrong ones",
  async (page) => {
    const played = truthOf(PLAYED);
    const wrong = CELLS.filter((cell) => played.entries[cell] && String(played.entries[cell]) !== digitOf(cell, played));
    await aimAt(page, { name: PLAYED });
    await locksOn(page);
    assert.equal(await page.locator(".camera button.primary").filter({ visible: true }).textContent(), "Check my digits");
    await press(page, "Check my digits");
    await sees(page, ".camera-advice", "wrong: ");
    const [struck, unchecked] = [await drawnOn(page, ".camera-wrong"), await drawnOn(page, ".camera-doubt")];
    assert.ok(struck.length > 0);
    assert.deepEqual(struck, wrong.filter((cell) => !unchecked.includes(cell)));
    assert.equal(await page.locator(".camera-digit").count(), 0);

    await press(page, "Show solution");
    await page.locator(".camera-digit").first().waitFor();
    const needed = CELLS.filter((cell) => !played.entries[cell] || wrong.includes(cell) || unchecked.includes(cell));
    assert.deepEqual(Object.fromEntries(await drawnDigits(page)), Object.fromEntries(needed.map((cell) => [cell, digitOf(cell, played)])));
    assert.deepEqual(await drawnOn(page, ".camera-wrong"), struck);
  },
  { prepare: scriptedCamera([PLAYED]) },
);

scenario(
  "a doubt is given its cause",
  async (page) => {
    await aimAt(page, { name: BLURRED });
    const record = await page.evaluate(async () => {
      const { LiveScan } = await import("./camera/live.js");
      const { readIfDue } = LiveScan.prototype;
      return new Promise((resolve) => {
        LiveScan.prototype.readIfDue = async function (signal) {
          if (this.reading) resolve(this.reading.record);
          else await readIfDue.call(this, signal);
        };
      });
    });
    assert.equal(record.status, "uncertain");
    await sees(page, ".camera-advice", record.problems[0].message);
  },
  { prepare: scriptedCamera([BLURRED]) },
);

const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

scenario(
  "it offers torch and zoom, and gives the camera up while the tab is hidden",
  async (page) => {
    const tracks = () => page.evaluate(() => globalThis.tracks.map(({ readyState, asked }) => [readyState, asked]));
    await aimAt(page);
    await press(page, "Torch");
    await page.getByLabel("Zoom").fill("2");
    assert.deepEqual(await tracks(), [["live", { torch: true, zoom: 2 }]]);
    await setHidden(page, true);
    assert.deepEqual((await tracks()).map(([state]) => state), ["ended"]);
    await setHidden(page, false);
    await page.getByRole("button", { name: "Torch", pressed: false }).waitFor();
    assert.deepEqual((await tracks()).slice(1), [["live", { zoom: 2 }]]);
  },
  { prepare: scriptedCamera([]) },
);

async function choosesAPhoto(page, message) {
  await page.click("#open-camera");
  await sees(page, ".camera-advice", message);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Choose a photo")]);
  await chooser.setFiles(fixture(PHOTO));
  await sees(page, "#verdict", "One solution");
}

scenario("with no camera, a photo can be chosen", (page) => choosesAPhoto(page, "No camera was found"), {
  args: ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream=device-count=0"],
});

scenario("with no permission, a photo can be chosen", (page) => choosesAPhoto(page, "not allowed"), {
  args: ["--use-fake-ui-for-media-stream=deny", "--use-fake-device-for-media-stream"],
});
