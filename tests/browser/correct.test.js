// Typing a puzzle in and correcting one, with a thumb.

import assert from "node:assert/strict";
import { DESKTOP, scenario, sees } from "./harness.js";
import {
  allowMeddling, cellOf, cellsWith, centreOf, digitIn, digitOf, doubleTap, doubtingSum, download, dragOver, enter, inOrder, named, open,
  openAltered, seesVerdict, sumIn, swipe, textsIn, truth,
} from "./steps.js";

const meddling = { prepare: allowMeddling };
/** Two cells, one above the other. */
const pair = truth.cages.find((cage) => cage.cells.length === 2);

/** A way through every cell of a cage that never leaves it. */
function walk(cells, from = cells[0], seen = new Set([from])) {
  const isBeside = (cell) => Math.abs(cell[1] - from[1]) + Math.abs(cell[3] - from[3]) === 1;
  const branches = cells.filter(isBeside).flatMap((next) => (seen.has(next) ? [] : [...walk(cells, next, seen.add(next)), from]));
  return [from, ...branches];
}

scenario("a whole puzzle is typed in by dragging over each cage and giving its sum", async (page) => {
  await page.tap("#type");
  await seesVerdict(page, "An empty grid");
  for (const [index, { cells, sum }] of truth.cages.entries()) {
    await dragOver(page, walk(cells));
    if (index < 2) await enter(page, "", sum);
    else await page.keyboard.type(String(sum));
    if (index === 1) await seesVerdict(page, "Not finished");
  }
  await seesVerdict(page, /One solution.*as entered.*total 405 of 405/);
  assert.deepEqual(inOrder(JSON.parse((await download(page, "json")).content).cages), inOrder(truth.cages));
});

scenario("a quick drag takes every cell on its way, and a wobble takes none", async (page) => {
  await page.tap("#type");
  await dragOver(page, ["r2c1", "r2c5"]);
  assert.deepEqual(await cellsWith(page, "[aria-selected=true]"), ["r2c1", "r2c2", "r2c3", "r2c4", "r2c5"]);
  const { x, y, width, height } = await cellOf(page, "r5c5").boundingBox();
  await swipe(page, [{ x: x + width / 2, y: y + height / 2 }, { x: x + width + 3, y: y + height / 2 }]);
  assert.deepEqual(await cellsWith(page, "[aria-selected=true]"), ["r5c5"]);
});

scenario("doubts come one at a time, with a crop and likely values, and the board stays put", async (page) => {
  const record = doubtingSum(26);
  const choices = [{ kind: "wall", cells: pair.cells, values: [0, 1] }, { kind: "digit", cells: ["r5c5"], values: [Number(digitOf("r5c5")), 0] }];
  record.problems.push({ code: "two_readings", message: "Another reading would solve.", cells: [...pair.cells, "r5c5"], choices });
  await openAltered(page, record);
  const place = await page.locator("#grid").boundingBox();
  await sees(page, "#doubt", /^1 of 3.*sum at row 1, column 1/);
  const cellsAcross = Number((await page.getAttribute("#doubt .crop", "viewBox")).split(" ")[2]);
  assert.ok((await page.locator("#doubt .crop").boundingBox()).width / cellsAcross > (place.width / 9) * 1.5);

  await doubleTap(page, named(page, String(truth.cages[0].sum)));
  await sees(page, "#doubt", /^1 of 2.*wall/);
  await named(page, "No wall").click();
  await seesVerdict(page, "Not sure of the reading");
  await named(page, "Written in").click();
  await named(page, digitOf("r5c5")).click();
  await seesVerdict(page, /One solution.*as corrected/);
  assert.deepEqual(await page.locator("#grid .entry").allTextContents(), [digitOf("r5c5")]);
  assert.deepEqual(await page.locator("#grid").boundingBox(), place);
  await page.tap("#undo");
  await seesVerdict(page, "Not sure of the reading");
  assert.equal(await digitIn(page, "r5c5"), "");
}, meddling);

scenario("a doubted sum that is none of those offered is typed", async (page) => {
  await openAltered(page, doubtingSum(26));
  await named(page, "Other").tap();
  await enter(page, "", 19);
  await seesVerdict(page, /No solution.*total 404/);
}, meddling);

scenario("a blurred photo is unsure, and its advice comes before its many doubts", async (page) => {
  const record = doubtingSum(26);
  const cells = truth.cages.map((cage) => cage.cells[0]);
  record.problems.push({ code: "unreadable_sum", message: "No sum can be read.", cells }, { code: "blurred", message: "It is blurred.", cells: [] });
  await openAltered(page, record);
  await seesVerdict(page, `${cells.length} doubts`);
  await sees(page, "#findings", "It is blurred.");
  await named(page, "Go through").tap();
  await sees(page, "#doubt", `1 of ${cells.length}`);
}, meddling);

scenario("a suggested mend is applied with one tap", async (page) => {
  await open(page, "photos/misprint.jpg");
  await seesVerdict(page, "No solution");
  await named(page, "Apply").first().tap();
  await seesVerdict(page, /solution.*as corrected.*total 405 of 405/);
  assert.doesNotMatch(await page.textContent("#verdict"), /No solution/);
});

scenario("a near miss on a sum changes no wall, and walls have buttons of their own", async (page) => {
  await open(page);
  const [upper, lower] = pair.cells;
  const { x, y } = await cellOf(page, upper).boundingBox();
  for (const [across, down] of [[0, 6], [6, 0], [-2, -2]]) await page.touchscreen.tap(x + across, y + down);
  assert.ok(await page.isDisabled("#undo"));

  await cellOf(page, upper).tap();
  await named(page, "Walls").tap();
  await named(page, "Below").tap();
  await sees(page, `#cell-${lower} .sum`, "?");
  await named(page, "Below").tap();
  await seesVerdict(page, /One solution.*as read/);
  assert.deepEqual([await sumIn(page, upper), await sumIn(page, lower)], [String(pair.sum), ""]);
});

scenario("joined cages add their sums and get them back when parted, and a wall waits for those that complete it", async (page) => {
  const square = ["r5c5", "r5c6", "r6c5", "r6c6"];
  await open(page, { cages: [{ sum: 3, cells: ["r1c1", "r1c2"] }, { sum: 7, cells: ["r2c1", "r2c2"] }, { sum: 20, cells: square }] });
  await cellOf(page, "r1c1").tap();
  await named(page, "Walls").tap();
  await named(page, "Below").tap();
  await sees(page, "#cell-r1c1 .sum", "10");
  await named(page, "Below").tap();
  await sees(page, "#editor", "Add the other walls");
  await cellOf(page, "r1c2").tap();
  await named(page, "Below").tap();
  await sees(page, "#cell-r2c1 .sum", "7");
  assert.deepEqual([await sumIn(page, "r1c1"), await sumIn(page, "r5c5"), await page.getAttribute("path.loose", "d")], ["3", "20", ""]);
});

scenario("typing on a digit changes that digit, and erasing one kind leaves the other", async (page) => {
  await open(page, { cages: [], givens: { r1c1: 5, r9c9: 1 }, entries: { r2c2: 6 } });
  await enter(page, "r2c2", 7);
  await named(page, "Erase the digit").tap();
  await enter(page, "", 8);
  await enter(page, "r9c9", 2);
  assert.deepEqual([await textsIn(page, "r2c2", ".entry"), await textsIn(page, "r9c9", ".given")], [["8"], ["2"]]);
  assert.equal(await page.locator("#grid .sum").count(), 0);
  for (const [cell, field, digit] of [["r1c1", "My digit", "5"], ["r2c2", "Given", "8"]]) {
    await cellOf(page, cell).tap();
    await named(page, field).tap();
    await named(page, "Erase the digit").tap();
    assert.equal(await digitIn(page, cell), digit);
  }
});

scenario("a sum is corrected by keyboard, and its digits are undone together", async (page) => {
  await open(page);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("21\n");
  await seesVerdict(page, "total 406");
  await page.keyboard.press("Control+z");
  assert.equal(await sumIn(page, "r1c1"), String(truth.cages[0].sum));
  await page.keyboard.press("Control+y");
  assert.equal(await sumIn(page, "r1c1"), "21");
}, { device: DESKTOP });

scenario("rows and columns are numbered in Correct and in Play", async (page) => {
  await open(page);
  for (const next of ["#play", "#menu"]) {
    const cell = await centreOf(cellOf(page, "r3c7"));
    const [row, column] = await Promise.all(["r3", "c7"].map((house) => centreOf(page.locator(`[data-house=${house}]`))));
    assert.deepEqual(await page.locator("[data-house=r3], [data-house=c7]").allTextContents(), ["7", "3"]);
    assert.ok(Math.abs(row.y - cell.y) < 2 && Math.abs(column.x - cell.x) < 2);
    await page.tap(next);
  }
});
