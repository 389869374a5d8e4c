// Links and files from the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { BINARY, SMALL_PHONE, scenario, sees } from "./harness.js";
import { PHOTO, closeSheet, digitOf, download, enter, inOrder, open, puzzleLine, seesVerdict, share, startGame, truth } from "./steps.js";

const asPuzzleFile = (text) => JSON.parse(execFileSync(BINARY, ["convert", "-", "--progress"], { input: text, stdio: "pipe" }));

scenario("exports keep the rules and the title, and say what a format cannot hold", async (page) => {
  const title = "<i>Sunday</i> №7";
  await open(page);
  await page.tap("#menu");
  await page.fill("#title", title);
  await page.check("#repeats");
  await page.check("#diagonals");
  await closeSheet(page);
  const file = JSON.parse((await download(page, "json")).content);
  assert.deepEqual([file.title, file.allow_repeats, file.diagonals], [title, true, true]);
  assert.deepEqual(inOrder(file.cages), inOrder(truth.cages));

  await open(page, { ...puzzleLine(5), title });
  await page.tap("#play");
  assert.equal(await page.textContent("h1"), title);
  await page.tap("#menu");
  await share(page, "sumocue");
  await sees(page, ".omission", "title");
});

scenario("each puzzle and each format has its own file name", async (page) => {
  await open(page, PHOTO);
  const saved = [await download(page, "solved"), await download(page, "iss"), await download(page, "text"), await download(page, "png")];
  assert.deepEqual([saved[0].content.readUInt16BE(), saved[3].content.readUInt16BE()], [0xffd8, 0x8950]);
  assert.equal(String((await download(page, "pdf")).content.subarray(0, 4)), "%PDF");
  await open(page, { ...puzzleLine(5), title: "newspaper" });
  saved.push(await download(page, "iss"));
  const names = saved.map(({ name }) => name);
  assert.equal(new Set(names).size, names.length);
  for (const name of names) assert.match(name, /^newspaper-.*\.(jpg|txt|png)$/);
});

scenario("a link is copied, and opens again from the field", async (page) => {
  await open(page, { ...truth, title: "Copied" });
  await share(page, "sudokupad");
  await page.tap("#copy");
  await sees(page, "#copy", "Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(link, /^https:\/\/sudokupad\.app\//);
  assert.equal(await page.getAttribute("#open-link", "href"), link);

  await closeSheet(page);
  await page.tap("#home");
  await page.getByRole("button", { name: "Delete Copied" }).tap();
  await page.tap("#delete");
  await page.fill("#link", link);
  await page.press("#link", "Enter");
  await seesVerdict(page, "One solution");
  assert.equal(await page.title(), "Copied · cagescan");
}, { device: { ...SMALL_PHONE, permissions: ["clipboard-read", "clipboard-write"] } });

scenario("SudokuPad and Penpa+ links offer the solution, and say what is lost without it", async (page) => {
  await open(page);
  for (const format of ["sudokupad", "penpa"]) {
    await share(page, format);
    await page.check("#with-solution");
    const checking = await page.inputValue("#exported");
    assert.equal(await page.locator(".omission").count(), 0);
    await page.uncheck("#with-solution");
    await sees(page, ".omission", "solution");
    assert.ok((await page.inputValue("#exported")).length < checking.length);
    assert.deepEqual(asPuzzleFile(checking).entries ?? {}, {});
  }
});

scenario("the player's digits and marks go with a link only when asked for", async (page) => {
  await startGame(page);
  await enter(page, "r1c1", digitOf("r1c1"));
  await page.tap("#pencil");
  await enter(page, "r9c9", 48);
  await page.tap("#menu");
  await share(page, "sudokupad");
  assert.deepEqual(asPuzzleFile(await page.inputValue("#exported")).entries ?? {}, {});
  await page.check("#with-progress");
  const { entries, marks } = asPuzzleFile(await page.inputValue("#exported"));
  assert.deepEqual([entries, marks], [{ r1c1: Number(digitOf("r1c1")) }, { r9c9: [4, 8] }]);
});
