// The live camera, on Chromium's fake one.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fakeCamera, writeClip } from "./clip.js";
import { scanned } from "./engine.js";
import { fixture, scenario, sees } from "./harness.js";
import { PHOTO, named, truth } from "./steps.js";

const LOCKING_MS = 90_000;
const scratch = mkdtempSync(join(tmpdir(), "cagescan-clips-"));
after(() => rmSync(scratch, { recursive: true }));

/** A scenario's options for a camera that plays this clip, and the clip's frames. */
function playing(name, photos, glare) {
  const path = join(scratch, `${name}.y4m`);
  let written;
  const stills = () => (written ??= writeClip(path, photos, glare));
  return { args: fakeCamera(path), prepare: stills, stills };
}

const locksOn = (page) => page.locator(".camera-advice", { hasText: "Locked on. It has one solution" }).waitFor({ timeout: LOCKING_MS });
const press = (page, name) => named(page, name).click();

const movingGlare = playing("moving", [PHOTO], "moving");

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

    if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/camera.png` });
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
  playing("still", [PHOTO], "still"),
);

scenario(
  "the solution does not ride on another puzzle",
  async (page) => {
    await page.click("#open-camera");
    await locksOn(page);
    await press(page, "Show solution");
    await page.locator(".camera-digit").first().waitFor();
    await page.waitForFunction(() => document.querySelector(".camera-advice").textContent.includes("out of view") && !document.querySelector(".camera-digit"));
    await page.locator(".camera-digit").first().waitFor();
  },
  playing("two", [PHOTO, PHOTO, PHOTO, "photos/misprint.jpg"], "none"),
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
