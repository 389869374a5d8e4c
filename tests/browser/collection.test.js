// A book or a set of files, from the drop to the report.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { assertAccessible } from "./axe.js";
import { BINARY, fixture, scenario, sees } from "./harness.js";
import { chooseAll, savedBy } from "./shelving.js";
import { allowMeddling, enter, inOrder, named, puzzleLine } from "./steps.js";

const folder = mkdtempSync(join(tmpdir(), "cagescan-"));
after(() => rmSync(folder, { recursive: true }));

const cagesOf = (line) => ({ cages: puzzleLine(line).cages });
const withFirstSum = ({ cages: [first, ...others] }, change) => ({ cages: [{ ...first, sum: first.sum + change }, ...others] });

/** A cover, two pages of two puzzles, and a page of answers. The fourth puzzle repeats the first. */
function makeBook() {
  const puzzles = [1, 2, 3, 1].map((line, at) => ({ ...cagesOf(line), title: `Killer ${101 + at}` }));
  const [source, book] = ["puzzles.jsonl", "The Evening Book of Killer Sudoku, second proof.pdf"].map((name) => join(folder, name));
  writeFileSync(source, puzzles.map((puzzle) => JSON.stringify(puzzle)).join("\n"));
  execFileSync(process.env.REAL_CAGESCAN ?? BINARY, ["convert", source, "-o", book, "--per-page", "2", "--answers", "--title-page", "Evening"], { stdio: "ignore" });
  return book;
}

const rows = (page) => page.locator(".listed").evaluateAll((cards) => cards.map((card) => `${card.dataset.tone} ${card.querySelector("b").textContent}`));
const row = (page, heading) => page.locator(".listed", { has: page.locator("b", { hasText: heading }) }).first();

/** Counts the pages asked for, holds back one of them, and makes the first sum of Killer 103 doubtful and wrong. */
function meddleWithPages(held) {
  window.asked = [];
  window.meddle = async (route, options, ask) => {
    if (route !== "list") return ask(route, options);
    window.asked.push(options.query.page);
    if (options.query.page === held) await new Promise(() => {});
    const answer = await ask(route, options);
    for (const { record } of answer.read.flat().filter((grid) => grid.record.caption === "Killer 103" && !grid.is_filled)) {
      const cage = record.puzzle.cages.find(({ cells }) => cells.includes("r1c1"));
      const choices = [{ kind: "sum", cells: ["r1c1"], values: [cage.sum + 1, cage.sum] }];
      cage.sum += 1;
      Object.assign(record, { status: "uncertain", solution: undefined, grade: undefined, difficulty: undefined });
      record.problems = [{ code: "hard_to_read", message: "The clues are hard to read.", cells: ["r1c1"], choices }];
    }
    return answer;
  };
}

scenario("a book is proof-read to its report, through a Cancel, a reload and a doubt", async (page) => {
  const book = makeBook();
  await sees(page, "#sample");
  await page.evaluate(meddleWithPages, 3);
  await page.setInputFiles("#file", book);
  await sees(page, "#progress", "Read 2 of 4 pages");
  assert.deepEqual(await rows(page), ["good Killer 101", "good Killer 102"]);
  await assertAccessible(page, "a list that is filling");
  await page.tap("#cancel");
  await page.reload();
  await sees(page, "#progress", "Stopped after 2 of 4 pages");
  await page.tap("#save");
  assert.ok(await page.isDisabled("#save-report"));
  await page.goBack();

  await page.evaluate(meddleWithPages);
  await page.tap("#resume");
  await sees(page, "#summary", /4 puzzles and 4 answers on 4 pages: 1 erratum, \d doubts?/);
  assert.deepEqual(await page.evaluate(() => window.asked), [3, 4]);
  assert.deepEqual((await rows(page)).slice(0, 2), ["bad Killer 104", "warn Killer 103"]);
  assert.match(await row(page, "Killer 101").innerText(), /One solution\s+Page 2, grid 1 · \w+, \d+\.\d/);
  assert.equal(await page.locator(".listed img.thumbnail").count(), 8);
  await sees(page, "#no-grid", "No grid on 1 page");
  await assertAccessible(page, "a book");

  await row(page, "Killer 103").locator(".open").tap();
  await page.locator("#doubt").getByRole("button", { name: String(puzzleLine(3).cages[0].sum), exact: true }).tap();
  await sees(page, "#summary", /: 1 erratum$/);
  assert.match(await row(page, "Killer 103").innerText(), /One solution/);

  await row(page, "Killer 102").locator(".open").tap();
  await sees(page, "main.correct.has-photo");
  await page.tap("#to-list");
  await sees(page, "#summary", /: 1 erratum$/);

  await page.tap("#save");
  await assertAccessible(page, "the Save sheet");
  await page.fill("#title", "<i>Evening</i>");
  const report = await savedBy(page, "#save-report");
  assert.equal(report.name, "i-Evening-i-errata.html");
  const reader = await page.context().newPage();
  await reader.setContent(String(report.buffer));
  const text = await reader.innerText("body");
  for (const words of ["<i>Evening</i>", "Puzzle 104", "It repeats puzzle 101", "Puzzle 103"]) assert.ok(text.includes(words), words);
  assert.ok((await reader.locator("img").count()) >= 2);
  await reader.close();
  assert.equal(await page.locator(".notice", { hasText: "our reading" }).count(), 0);

  await page.tap("#home");
  const places = await page.locator(".shelf-item .place").allTextContents();
  assert.deepEqual(places.map((place) => place.split(" · ")[0]), ["Page 2, grid 2", "Page 3, grid 1"]);
  assert.deepEqual(await page.locator(".shelf-item b").allTextContents(), ["Killer 102", "Killer 103"]);
  await assertAccessible(page, "a shelf with a book");
  await page.setInputFiles("#file", book);
  await sees(page, "#summary", /: 1 erratum$/);
  assert.deepEqual(await page.evaluate(() => window.asked), [3, 4]);
}, { prepare: allowMeddling });

/** The files of a ZIP that is not compressed, by name. */
function unzipped(zip) {
  const files = {};
  for (let at = 0; zip.readUInt32LE(at) === 0x04034b50; ) {
    const [size, nameLength, extraLength] = [zip.readUInt32LE(at + 18), zip.readUInt16LE(at + 26), zip.readUInt16LE(at + 28)];
    const start = at + 30 + nameLength + extraLength;
    files[zip.subarray(at + 30, at + 30 + nameLength)] = JSON.parse(zip.subarray(start, start + size));
    at = start + size;
  }
  return files;
}

scenario("many files give a ZIP that keeps their doubts, and a booklet that leaves them out", async (page) => {
  const doubts = [{ code: "hard_to_read", message: "The clues are hard to read.", cells: ["r1c1"] }];
  await chooseAll(page, {
    "p10.json": { ...cagesOf(2), title: "../Ten" },
    "p9.json": cagesOf(1),
    "junk.txt": "junk",
    "unsure.json": { ...cagesOf(3), version: 2, doubts },
    "z.json": cagesOf(1),
  });
  await sees(page, "#summary", "4 puzzles");
  assert.deepEqual(await rows(page), ["bad Puzzle 4", "warn junk.txt", "warn Puzzle 3", "good Puzzle 1", "good ../Ten"]);

  await page.tap("#save");
  const files = unzipped((await savedBy(page, "#save-archive")).buffer);
  assert.deepEqual(Object.keys(files), ["1-puzzle.json", "2-Ten.json", "3-puzzle.json", "4-puzzle.json"]);
  assert.deepEqual(inOrder(files["2-Ten.json"].cages), inOrder(cagesOf(2).cages));
  assert.deepEqual([files["2-Ten.json"].origin.source, files["3-puzzle.json"].doubts.length], ["p10.json", 1]);
  await sees(page, ".notice", /1 grid that could not be read.*still open: 1 puzzle/s);

  await page.tap("#save");
  await page.tap("#booklet");
  await assertAccessible(page, "the Booklet sheet");
  await page.selectOption("#paper", "a5");
  await page.selectOption("#per-page", "1");
  const booklet = join(folder, "booklet.pdf");
  writeFileSync(booklet, (await savedBy(page, "#save-booklet")).buffer);
  await sees(page, ".notice", /1 puzzle whose reading is in doubt.*1 repeat/s);
  assert.match(readFileSync(booklet, "latin1"), /\/Count 4\b/);
});

scenario("a change counts for the book once the user says that the page was misread", async (page) => {
  await chooseAll(page, { "a.json": withFirstSum(cagesOf(1), 1), "b.json": cagesOf(2) });
  await sees(page, "#summary", "1 erratum");
  await page.locator(".listed .open").first().tap();
  await enter(page, "r1c1", puzzleLine(1).cages[0].sum);
  await page.goBack();
  await sees(page, ".vouch", "only if the page was misread");
  await sees(page, "#summary", "1 erratum");
  await assertAccessible(page, "a row with a question");
  await named(page, "It was misread").tap();
  await sees(page, "#summary", "no errata");
  await page.tap("#home");
  await named(page, "Delete a and 1 more").tap();
  await page.tap("#delete");
  await page.locator("dialog").waitFor({ state: "detached" });
  await page.reload();
  await sees(page, ".shelf-item");
  assert.equal(await page.locator(".shelf-collection").count(), 0);
});

scenario("a grid of a collection that is read within new corners stays one row and one puzzle", async (page) => {
  await sees(page, "#sample");
  await page.setInputFiles("#file", [fixture("photos/newspaper.jpg"), fixture("negatives/6x6.png")]);
  await sees(page, "#summary", "1 puzzle");
  await page.locator(".listed[data-tone=good] .open").tap();
  await page.tap("#menu");
  await named(page, "Adjust the corners").tap();
  await page.tap("#read-corners");
  await page.tap("#to-list");
  await sees(page, "#summary", "1 puzzle");
  assert.equal(await page.locator(".listed").count(), 2);
  await page.tap("#home");
  assert.equal(await page.locator(".shelf-item").count(), 1);
});

scenario("a long collection is drawn a part at a time, and is found as it was left", async (page) => {
  await chooseAll(page, { "many.jsonl": Array.from({ length: 70 }, () => JSON.stringify({ cages: [], givens: puzzleLine(8).givens })).join("\n") });
  await page.tap("#list-all");
  await sees(page, "#summary", "70 puzzles");
  assert.equal(await page.locator(".listed").count(), 60);
  await page.tap("#more");
  await row(page, "Puzzle 70").locator(".open").tap();
  await page.tap("#to-list");
  const { y } = await row(page, "Puzzle 70").boundingBox();
  assert.ok(y > 0 && y < 640, `it is at ${y}`);
});
