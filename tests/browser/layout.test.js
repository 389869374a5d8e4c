// Every part of a puzzle's screen is in view, at each size.

import assert from "node:assert/strict";
import { DESKTOP, LANDSCAPE, PHONE, SMALL_PHONE, scenario, sees } from "./harness.js";
import { allowMeddling, cellOf, doubtingSum, enter, marksIn, named, openAltered, startGame, truth } from "./steps.js";

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** Each match is wholly in view, and none but the board's own lies over the board. */
async function assertInView(page, selector) {
  const hidden = await page.locator(selector).evaluateAll((elements) => {
    const shares = new Promise((resolve) => {
      const observer = new IntersectionObserver(resolve);
      for (const element of elements) observer.observe(element);
    });
    return shares.then((entries) => entries.filter((entry) => entry.intersectionRatio < 0.99).map((entry) => entry.target.outerHTML.slice(0, 80)));
  });
  assert.deepEqual(hidden, []);
  const board = await page.locator("#grid").boundingBox();
  assert.ok(!overlap(board, await page.locator(".side").boundingBox()));
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth && document.documentElement.scrollHeight <= innerHeight));
  return board;
}

for (const device of [SMALL_PHONE, PHONE, LANDSCAPE, DESKTOP]) {
  const { width, height } = device.viewport;
  scenario(`at ${width}x${height} the board, the verdict, the keypad and a hint are in view, and the board never moves`, async (page) => {
    await openAltered(page, doubtingSum(26));
    const correcting = await assertInView(page, "#grid, #verdict, #doubt .crop, #doubt button, .tools button:visible");
    assert.ok(correcting.width >= 325);
    await named(page, "Other").click();
    assert.deepEqual(await assertInView(page, "#grid, #verdict, #editor button, #keypad button"), correcting);
    await page.keyboard.type(`${truth.cages[0].sum}\n`);
    await sees(page, "#verdict", "One solution");

    await page.click("#play");
    const playing = await assertInView(page, "#grid, #keypad button, .tools button");
    await page.click("#hint");
    await sees(page, "#hint-text");
    await page.click("#hint");
    await page.click("#hint");
    assert.deepEqual(await assertInView(page, "#grid, #keypad button, #apply, #hint-text"), playing);
  }, { device, prepare: allowMeddling });
}

scenario("nine pencil marks can be read at 360 pixels, clear of the sum", async (page) => {
  await startGame(page);
  await page.tap("#pencil");
  await enter(page, "r1c1", 123456789);
  assert.equal(await marksIn(page, "r1c1"), "123456789");
  const cell = cellOf(page, "r1c1");
  const [frame, sum] = await Promise.all([cell.boundingBox(), cell.locator(".sum").boundingBox()]);
  for (const line of await cell.locator(".marks > span").all()) {
    const box = await line.boundingBox();
    assert.ok(!overlap(box, sum));
    assert.ok(box.x >= frame.x && box.x + box.width <= frame.x + frame.width && box.y + box.height <= frame.y + frame.height);
    assert.ok((await line.evaluate((element) => parseFloat(getComputedStyle(element).fontSize))) >= 11);
  }
});
