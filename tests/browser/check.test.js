// "Check my digits", and the solved picture: both go by what is on the paper.

import assert from "node:assert/strict";
import { scenario, sees, truthOf } from "./harness.js";
import { CELLS, allowMeddling, cellsWith, closeSheet, digitOf, download, enter, marksIn, named, openAltered } from "./steps.js";

const PLAYED = "photos/played.jpg";
const played = truthOf(PLAYED);
const right = (cell) => Number(digitOf(cell, played));
const other = (cell) => (right(cell) % 9) + 1;
const wrong = CELLS.filter((cell) => played.entries[cell] && played.entries[cell] !== right(cell));
const blank = CELLS.filter((cell) => !played.entries[cell]);

scenario("a written-in photo offers the check first, which marks the wrong digits and gives no answer", async (page) => {
  const unclear = blank.slice(0, 2);
  const [wellMarked, mismarked] = blank.slice(2);
  const marks = { [wellMarked]: [right(wellMarked)], [mismarked]: [other(mismarked)] };
  await openAltered(page, { entries: played.entries, unclear, marks }, PLAYED);
  await sees(page, "#check");
  assert.deepEqual(await page.locator("main .primary").allTextContents(), ["Check my digits"]);
  assert.equal(await page.locator("#verdict.good").count(), 0);

  await page.tap("#check");
  await sees(page, "#marking h2", `${wrong.length} of your ${Object.keys(played.entries).length} digits`);
  assert.deepEqual(await cellsWith(page, ".mistaken"), wrong);
  assert.equal(await page.locator(".on-photo #grid").count(), 1);
  assert.equal(await page.locator("#grid .digit:visible").count(), 0);
  await sees(page, "#unchecked", `not checked: ${unclear.join(" and ")}`);
  await enter(page, "", other(unclear[0]));
  await sees(page, "#wrong", `the ${other(unclear[0])} in ${unclear[0]}`);
  await named(page, "None").tap();
  await page.locator("#unchecked").waitFor({ state: "detached" });

  await page.check("#check-marks");
  await sees(page, "#marks-result", `The marks in ${mismarked} lack`);
  for (const cell of [...wrong, unclear[0]]) await enter(page, cell, right(cell));
  await page.tap("#done");
  await sees(page, "#marking h2.good", "All right so far");

  await page.tap("#play");
  assert.equal(await marksIn(page, mismarked), String(other(mismarked)));
}, { prepare: allowMeddling });

scenario("digits entered in Play change neither the check of the paper nor the solved picture", async (page) => {
  await openAltered(page, { entries: played.entries, unclear: [] }, PLAYED);
  const before = await download(page, "solved");
  await closeSheet(page);
  await page.tap("#play");
  for (const cell of [...wrong, blank[0]]) await enter(page, cell, right(cell));
  await page.goBack();
  await page.tap("#check");
  await sees(page, "#wrong");
  assert.deepEqual(await cellsWith(page, ".mistaken"), wrong);
  await page.reload();
  assert.ok((await download(page, "solved")).content.equals(before.content));
}, { prepare: allowMeddling });
