// Playing without sight: what is spoken, where the focus goes, contrast, and axe-core on every screen.

import assert from "node:assert/strict";
import { assertAccessible } from "./axe.js";
import { BACKENDS, DESKTOP, scenario, sees, truthOf } from "./harness.js";
import {
  allowMeddling, cellOf, choose, closeSheet, digitOf, doubtingSum, enter, named, open, openAltered, openPages, share, startGame, truth,
} from "./steps.js";

/** These depend on the page alone. */
const once = { backends: BACKENDS.slice(0, 1), prepare: allowMeddling };
const hears = (page, text) => page.locator("#spoken", { hasText: text }).waitFor({ state: "attached" });
const focused = (page) => page.evaluate(() => document.activeElement.id || document.activeElement.ariaLabel || document.activeElement.textContent);

scenario("a cell speaks its digit, colour and diagonals, and the other cells of its cage", async (page) => {
  await open(page, { cages: [{ sum: 20, cells: ["r4c5", "r5c4", "r5c5", "r5c6"] }], givens: { r1c2: 3 }, entries: { r5c5: 6 }, diagonals: true });
  await page.tap("#play");
  await named(page, "Play anyway").tap();
  await page.tap("#colour");
  await enter(page, "r5c5", 4);
  await hears(page, "Row 5, column 5: green.");
  assert.equal(await cellOf(page, "r1c2").locator(".spoken").textContent(), "row 1, column 2, given 3, in no cage");
  assert.equal(
    await cellOf(page, "r5c5").locator(".spoken").textContent(),
    "row 5, column 5, entry 6, coloured green, on the falling diagonal and the rising diagonal, cage of 4, sum 20, with row 4, column 5; row 5, columns 4 and 6",
  );
}, once);

scenario("moves, undo and hints are announced in one region that stays, and the focus is never lost", async (page) => {
  await startGame(page);
  const region = await page.locator("#spoken").elementHandle();
  for (const key of ["ArrowRight", digitOf("r1c1")]) await page.keyboard.press(key);
  await hears(page, `Row 1, column 1: ${digitOf("r1c1")}.`);
  await page.keyboard.press("Control+z");
  await hears(page, "Undone. Row 1, column 1: empty.");

  await page.keyboard.press("Shift+Tab");
  assert.equal(await focused(page), "Rule of 45 for row 9");
  await page.keyboard.press("h");
  await hears(page, await page.textContent("#hint-text"));
  await named(page, "Which technique?").focus();
  await page.keyboard.press("Enter");
  await hears(page, "Technique:");
  await page.keyboard.press("Enter");
  assert.equal(await focused(page), "apply");
  await page.keyboard.press("Enter");
  await hears(page, /^Row \d, column \d: \d\./);
  assert.equal(await focused(page), "grid");

  await page.focus("#menu");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  assert.equal(await focused(page), "menu");
  assert.ok(await region.evaluate((element) => element.isConnected));
}, { ...once, device: DESKTOP });

/** The board's lines lie between its text and its paper, so axe-core cannot judge them. */
scenario("each ink of the board meets WCAG AA on each paper", async (page) => {
  await startGame(page);
  const plain = ["", "tint-0", "tint-1", "tint-2", "tint-3", "tint-4", "tint-5", "related", "twin", "in-house", "hinted", "mistaken"];
  const papers = [...plain, ...[..."123456789"].map((colour) => `coloured colour-${colour}`)];
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const faint = await cellOf(page, "r1c1").evaluate((cell, classes) => {
      cell.innerHTML = `<span class="sum">1</span><span class="digit">1</span><span class="digit given">1</span><span class="digit answer">1</span>
        <span class="digit instead">1</span><span class="digit offered">1</span><span class="marks"><b class="offered">1</b><b class="removed">1</b></span>`;
      const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
      const luminance = (colour) => {
        Object.assign(pen, { fillStyle: colour }).fillRect(0, 0, 1, 1);
        const linear = [...pen.getImageData(0, 0, 1, 1).data].map((level) => ((level / 255 + 0.055) / 1.055) ** 2.4);
        return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
      };
      return classes.flatMap((paper) => {
        cell.className = `cell ${paper}`;
        return [...cell.querySelectorAll("*")].flatMap((ink) => {
          const levels = [getComputedStyle(cell).backgroundColor, getComputedStyle(ink).color].map(luminance);
          const contrast = Math.max(...levels) / Math.min(...levels);
          return contrast < 4.5 ? `${ink.className} on ${paper}: ${contrast.toFixed(2)}` : [];
        });
      });
    }, papers);
    assert.deepEqual(faint, [], colorScheme);
  }
}, once);

scenario("axe-core passes the screens that bring a puzzle in", async (page) => {
  await sees(page, "#sample");
  await assertAccessible(page, "the first screen");
  await page.tap("#new-puzzle");
  await sees(page, "#technique");
  await assertAccessible(page, "New puzzle");
  await closeSheet(page);
  await choose(page, "negatives/kenken.png");
  await sees(page, ".notice.error");
  await assertAccessible(page, "a refusal");
  await openAltered(page, { entries: {}, marks: {} }, "photos/played.jpg");
  await open(page, { ...truthOf("photos/played.jpg"), entries: { r1c1: 9 } });
  await sees(page, "dialog");
  await assertAccessible(page, "the differences of a file");
  await page.keyboard.press("Escape");
  await page.tap("#menu");
  await named(page, "Adjust the corners").tap();
  await sees(page, ".corner");
  await assertAccessible(page, "Corners");
  await page.evaluate(() => location.assign("#home"));
  await sees(page, ".shelf-item");
  await assertAccessible(page, "the shelf");
  await openPages(page, "puzzles/unique.jsonl");
  await assertAccessible(page, "the pages of a file");
  await page.evaluate(() => location.assign("#camera"));
  await page.waitForURL(/camera/);
  await assertAccessible(page, "the camera");
}, once);

scenario("axe-core passes Correct, Share, Play and the lesson", async (page) => {
  await openAltered(page, { ...doubtingSum(truth.cages[0].sum), entries: { r9c9: (digitOf("r9c9") % 9) + 1 }, unclear: ["r5c5"] });
  const steps = [
    ["a doubt", () => sees(page, "#doubt")],
    ["Share, unsure", () => share(page, "json").then(() => sees(page, "#exported"))],
    ["the findings", () => page.tap("#confirm").then(() => closeSheet(page)).then(() => sees(page, "#check"))],
    ["the check", () => page.tap("#check").then(() => sees(page, "#wrong"))],
    ["the editor", () => enter(page, "r9c9", digitOf("r9c9"))],
    ["Play", () => page.tap("#play").then(() => cellOf(page, "r1c1").tap())],
    ["a hint", () => page.tap("#hint").then(() => named(page, "Which technique?").tap())],
    ["the rule of 45", () => page.tap("[data-house=r1]").then(() => sees(page, "#equation"))],
    ["the menu", () => page.tap("#menu")],
    ["the lesson", () => page.tap("#open-lesson").then(() => page.tap("#show-how"))],
  ];
  for (const [name, reach] of steps) {
    await reach();
    await assertAccessible(page, name);
  }
}, once);
