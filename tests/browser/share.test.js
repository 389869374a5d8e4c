// Links and files from the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { BINARY, SMALL_PHONE, scenario, sees } from "./harness.js";
import {
  PHOTO, allowMeddling, cellsWith, closeSheet, digitOf, doubtingSum, download, enter, inOrder, named, open, openAltered, puzzleLine, seesVerdict,
  share, startGame, truth,
} from "./steps.js";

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
  await share(page, "iss");
  await page.fill("#title", "newspaper");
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

async function deleteThePuzzle(page) {
  await page.tap("#home");
  await page.getByRole("button", { name: /^Delete / }).tap();
  await page.tap("#delete");
  await page.locator("dialog").waitFor({ state: "detached" });
}

async function reopen(page, { name, content }) {
  await page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: content });
  await sees(page, "#verdict");
}

scenario("an unsure reading leaves only with its doubts, and comes back unsure, until it is confirmed", async (page) => {
  // The guess has one solution, so only the doubt keeps it from being stated.
  await openAltered(page, doubtingSum(truth.cages[0].sum));
  await page.click("#share");
  const written = {};
  for (const format of await page.locator("#format option").evaluateAll((options) => options.map((option) => option.value))) {
    await share(page, format);
    await sees(page, ".result :is(#download, #held-back, .note)");
    if (await page.locator("#download").count()) written[format] = await download(page, format);
  }
  assert.deepEqual(Object.keys(written), ["json", "text"]);

  for (const file of Object.values(written)) {
    assert.doesNotMatch(String(file.content), new RegExp(truth.solution));
    await closeSheet(page);
    await deleteThePuzzle(page);
    await reopen(page, file);
    await seesVerdict(page, "Not sure of the reading");
    assert.deepEqual(await cellsWith(page, ":has(.tag.doubt)"), ["r1c1"]);
    await share(page, "sudokupad");
    await sees(page, "#held-back");
  }
  await page.tap("#confirm");
  assert.deepEqual(inOrder(asPuzzleFile(await page.inputValue("#exported")).cages), inOrder(truth.cages));
  await closeSheet(page);
  await seesVerdict(page, /One solution.*as you confirmed it/);
}, { prepare: allowMeddling });

scenario("a puzzle that may lack a given is solved, but leaves only with that doubt", async (page) => {
  await open(page, "traps/glare.png");
  await seesVerdict(page, "One solution");
  assert.equal(await named(page, "Printed").getAttribute("aria-pressed"), "true");
  await share(page, "sudokupad");
  await sees(page, "#held-back");
  await sees(page, "#unsure", "printed digit");
  const file = await download(page, "json");
  const { doubts } = JSON.parse(file.content);
  assert.deepEqual([...new Set(doubts.map((doubt) => doubt.code))], ["possible_givens"]);
  await share(page, "sudokupad");
  await page.tap("#confirm");
  await sees(page, "#open-link");

  await closeSheet(page);
  await deleteThePuzzle(page);
  await reopen(page, file);
  await seesVerdict(page, "Not sure of the reading");
  assert.deepEqual(await cellsWith(page, ":has(.tag.doubt)"), doubts.flatMap((doubt) => doubt.cells));
});

scenario("an author and a rules text survive, and a rule that we don't know is a doubt", async (page) => {
  const [author, rules] = ["A. <Setter>", "Cells a knight's move apart hold different digits."];
  await open(page, { ...truth, author, rules });
  await seesVerdict(page, "Not sure of the reading");
  await sees(page, "#doubt", "knight");
  await named(page, "It has no other rules").tap();
  await seesVerdict(page, "One solution");
  const file = JSON.parse((await download(page, "json")).content);
  assert.deepEqual([file.author, file.rules], [author, rules]);
  await share(page, "iss");
  await sees(page, ".omission", "author");
});

scenario("a file goes to the device's share sheet, where there is one", async (page) => {
  await open(page);
  await page.evaluate(() => Object.assign(navigator, { canShare: () => true, share: async ({ files }) => void (window.sent = files[0]) }));
  await share(page, "pdf");
  await page.tap("#send");
  assert.deepEqual(await page.evaluate(async () => [window.sent.type, await window.sent.slice(0, 4).text()]), ["application/pdf", "%PDF"]);
});
