// A puzzle that comes in again: as a newer photo, within new corners, or as a file.

import assert from "node:assert/strict";
import { assertAccessible } from "./axe.js";
import { scenario, sees } from "./harness.js";
import { PHOTO, allowMeddling, closeSheet, digitIn, digitOf, doubtingSum, download, enter, named, open, openAltered, seesVerdict, startGame, sumIn, truth } from "./steps.js";

const meddling = { prepare: allowMeddling };
const right = (...cells) => Object.fromEntries(cells.map((cell) => [cell, Number(digitOf(cell))]));
const wrong = (cell) => (Number(digitOf(cell)) % 9) + 1;
const digitsIn = (page, ...cells) => Promise.all(cells.map(async (cell) => Number(await digitIn(page, cell))));

async function assertOnePuzzle(page) {
  await page.click("#home");
  await sees(page, ".shelf-item");
  assert.equal(await page.locator(".shelf-item").count(), 1);
}

scenario("a newer photo shows what was added, changed and rubbed out, and asks", async (page) => {
  await openAltered(page, { entries: { ...right("r1c1", "r2c2"), r3c3: wrong("r3c3") } });
  await page.tap("#play");
  await enter(page, "r9c9", digitOf("r9c9"));
  await openAltered(page, { entries: right("r1c1", "r3c3", "r4c4") });
  await page.reload();
  await sees(page, "dialog", /Add 1 new digit \(r4c4\).*Replace 1 of my digits \(r3c3\).*Erase 1 rubbed-out digit \(r2c2\)/);
  await assertAccessible(page, "the differences");
  await page.tap("#accept");
  await page.tap("#play");
  const cells = ["r1c1", "r3c3", "r4c4", "r9c9"];
  assert.deepEqual(await digitsIn(page, "r2c2", ...cells), [0, ...Object.values(right(...cells))]);
  await page.tap("#undo");
  assert.deepEqual(await digitsIn(page, "r2c2", "r3c3", "r4c4"), [right("r2c2").r2c2, wrong("r3c3"), 0]);
  await assertOnePuzzle(page);
}, meddling);

scenario("a friend's file changes no digit unless it is asked to", async (page) => {
  const theirs = { ...truth, entries: { r1c1: wrong("r1c1"), ...right("r5c5") } };
  await startGame(page);
  await enter(page, "r1c1", digitOf("r1c1"));
  await open(page, theirs);
  await page.tap("#decline");
  assert.deepEqual(await digitsIn(page, "r1c1", "r5c5"), [right("r1c1").r1c1, 0]);
  await open(page, theirs);
  assert.equal(await page.isChecked("#take-changed"), false);
  await page.tap("#accept");
  assert.deepEqual(await digitsIn(page, "r1c1", "r5c5"), Object.values(right("r1c1", "r5c5")));
  await assertOnePuzzle(page);
});

scenario("adjusting the corners reads the same puzzle again, however the reading differs", async (page) => {
  const misread = doubtingSum(truth.cages[0].sum + 1);
  misread.puzzle.cages = misread.puzzle.cages.map((cage) => ({ ...cage, sum: cage.sum + 1 }));
  await openAltered(page, misread);
  await seesVerdict(page, "Not sure");
  await page.tap("#menu");
  await named(page, "Adjust the corners").tap();
  await page.tap("#read-corners");
  await seesVerdict(page, "One solution");
  await page.tap("#undo");
  await seesVerdict(page, "Not sure");
  await assertOnePuzzle(page);
}, meddling);

scenario("your own shared file keeps the original's doubts and corrections, and is unsure elsewhere", async (page) => {
  const [first, second] = truth.cages;
  await openAltered(page, doubtingSum(first.sum));
  await enter(page, second.cells[0], second.sum + 1);
  await page.tap("#done");
  const shared = JSON.parse((await download(page, "json")).content);
  await closeSheet(page);
  const { doubts, ...confirmed } = shared;
  assert.equal(doubts.length, 1);

  for (const file of [shared, { ...confirmed, version: 1 }, truth]) {
    await open(page, file);
    await sees(page, ".notice", "already, with your corrections");
    await seesVerdict(page, /Not sure.*1 doubt/);
    assert.equal(await sumIn(page, second.cells[0]), String(second.sum + 1));
  }
  await assertOnePuzzle(page);
  await page.getByRole("button", { name: /^Delete / }).tap();
  await page.tap("#delete");
  await page.locator("dialog").waitFor({ state: "detached" });
  await open(page, shared);
  await seesVerdict(page, /Not sure.*1 doubt/);
  await sees(page, "#doubt");
}, meddling);

scenario("a file with a rule that we do not know is not taken for the plain puzzle on the shelf", async (page) => {
  await open(page, PHOTO);
  await open(page, { ...truth, rules: "Cells a knight's move apart cannot hold the same digit." });
  await seesVerdict(page, "Not sure");
  await page.tap("#home");
  assert.equal(await page.locator(".shelf-item").count(), 2);
});
