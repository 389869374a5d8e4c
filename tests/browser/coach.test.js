// Hints, the rule of 45 and the other aids to solving.

import assert from "node:assert/strict";
import { scenario, sees } from "./harness.js";
import {
  CELLS, allowMeddling, answerWith, cellOf, cellsWith, digitIn, digitOf, doubleTap, dragOver, enter, marksIn, named, puzzleLine, startGame, truth,
} from "./steps.js";

const sumOf = (numbers) => numbers.reduce((sum, each) => sum + Number(each), 0);
const allMarks = (page) => page.locator("#grid .cell").evaluateAll((cells) => cells.map((cell) => cell.querySelector(".marks")?.textContent ?? ""));

async function showFirstStep(page) {
  await page.tap("#hint");
  await named(page, "Which technique?").tap();
  assert.equal(await page.locator("#grid .offered").count(), 0);
  while (!(await page.locator("#apply").count())) await page.getByRole("button", { name: /^Show the/ }).tap();
}

/** A step that leaves the cell with 1 and 2, of 1 to 3. */
const removal = (cell) => ({ text: `${cell} is not 3.`, cells: [cell], candidates: { [cell]: [1, 2, 3] }, removed: { [cell]: [3] } });
const placing = (cell) => ({ text: `So ${cell} is ${digitOf(cell)}.`, cells: [cell], placed: { [cell]: Number(digitOf(cell)) } });

/** Applies hints until one has a step that only removes marks. */
async function reachRemoval(page) {
  for (let hints = 0; hints < CELLS.length; hints += 1) {
    await showFirstStep(page);
    if (await page.locator("#grid .removed").count() && await named(page, "Next step").count()) return;
    await (await named(page, "Apply all the steps").count() ? named(page, "Apply all the steps") : page.locator("#apply")).tap();
  }
  assert.fail("no hint had two steps");
}

scenario("a hint gives the idea, then its step on the board, and one tap applies it", async (page) => {
  await startGame(page);
  await showFirstStep(page);
  const [cell] = await cellsWith(page, ":has(.digit.offered)");
  assert.equal(await digitIn(page, cell), digitOf(cell));
  assert.ok((await cellsWith(page, ".hinted")).includes(cell));
  await page.tap("#apply");
  assert.deepEqual(await cellsWith(page, ":has(.entry)"), [cell]);
  assert.equal(await page.locator("#lesson").count(), 0);
});

scenario("a hint goes one step at a time, and stays while the player pencils it in", async (page) => {
  await startGame(page, puzzleLine(5));
  await reachRemoval(page);
  const sentence = await page.textContent("#hint-text");
  const [cell] = await cellsWith(page, ":has(.removed)");
  const kept = digitOf(cell, puzzleLine(5));
  await page.tap("#pencil");
  await enter(page, cell, kept);
  await page.reload();
  assert.equal(await page.textContent("#hint-text"), sentence);

  await page.tap("#apply");
  await sees(page, "#lesson h2", /(Step|Stage) 2 of/);
  assert.notEqual(await page.textContent("#hint-text"), sentence);
  await named(page, "Close the hint").tap();
  assert.ok((await marksIn(page, cell)).includes(kept));
});

scenario("a double tap gives away one thing at a time", async (page) => {
  await startGame(page);
  await page.tap("#hint");
  await doubleTap(page, named(page, "Which technique?"));
  assert.equal(await page.locator("#grid .offered").count(), 0);
  await doubleTap(page, named(page, "Show the step"));
  assert.deepEqual([await page.locator("#grid .digit.offered").count(), await page.locator("#grid .entry").count()], [1, 0]);
});

scenario("Apply keeps marks made since the hint opened, and is withheld while a later digit is wrong", async (page) => {
  await startGame(page);
  await answerWith(page, "hint", { outcome: "digit", text: "Look.", steps: [removal("r5c5"), removal("r5c6"), placing("r1c1")] });
  await showFirstStep(page);
  await enter(page, "r1c9", digitOf("r1c1"));
  await sees(page, "#hint-text", "First correct what you entered in r1c9.");
  assert.deepEqual([await cellsWith(page, ".mistaken"), await page.locator("#apply").count()], [["r1c9"], 0]);
  await page.tap("#undo");
  await page.tap("#pencil");
  await enter(page, "r5c5", 23);
  await named(page, "Apply all the steps").tap();
  assert.deepEqual([await marksIn(page, "r5c5"), await marksIn(page, "r5c6"), await digitIn(page, "r1c1")], ["2", "12", digitOf("r1c1")]);
}, { prepare: allowMeddling });

scenario("a long hint comes in stages, each with its goal first, and a stuck one offers a digit", async (page) => {
  const steps = [...["r5c5", "r5c6", "r5c7"].map(removal), placing("r1c1")];
  const stages = [["Narrow row 5.", 0, 2], ["Find the digit of r1c1.", 2, 4]].map(([goal, start, end]) => ({ goal, steps: { start, end }, cells: [] }));
  await startGame(page);
  await answerWith(page, "hint", { outcome: "digit", text: "Look.", steps, stages });
  await page.tap("#hint");
  await named(page, "Which technique?").tap();
  await named(page, "Show the first goal").tap();
  await sees(page, "#lesson", /Stage 1 of 2.*Narrow row 5/);
  assert.equal(await page.locator("#grid .marks").count(), 0);
  await named(page, "Show the 2 steps").tap();
  await named(page, "Apply this stage").tap();
  await sees(page, "#lesson", /Stage 2 of 2.*Find the digit of r1c1/);
  assert.deepEqual(await cellsWith(page, ":has(.marks, .digit)"), ["r5c5", "r5c6"]);

  await named(page, "Close the hint").tap();
  await answerWith(page, "hint", { outcome: "stuck", text: "Logic runs out.", cells: ["r9c9"], reveal: placing("r9c9").placed });
  await page.tap("#hint");
  await sees(page, "#hint-text", "Logic runs out.");
  assert.equal(await digitIn(page, "r9c9"), "");
  await named(page, "Show its digit").tap();
  await page.tap("#apply");
  assert.deepEqual(await cellsWith(page, ":has(.entry)"), ["r9c9"]);
}, { prepare: allowMeddling });

scenario("split cages that overlap each show their total", async (page) => {
  const sums = [[["r1c1", "r1c2"], 11], [["r1c1", "r1c2", "r1c3"], 17], [["r1c1"], 4]];
  await startGame(page);
  for (const [index, [cells, total]] of sums.entries()) {
    const terms = Object.fromEntries(cells.map((cell) => [cell, 1]));
    await answerWith(page, "rule45", { equations: [{ kind: "innies", terms, total, text: "" }] });
    await page.tap(`[data-house=r${index + 1}]`);
    await named(page, "Keep").tap();
  }
  await named(page, "Close the rule of 45").tap();
  assert.deepEqual(await page.locator(".tag.split").allTextContents(), ["C4", "A11", "B17"]);
}, { prepare: allowMeddling });

scenario("labels give the rule of 45, whose result is kept, drawn and passed to later hints", async (page) => {
  await startGame(page);
  for (const house of ["c1", "r1", "c1"]) await page.tap(`[data-house=${house}]`);
  await sees(page, "#rule45 h2", /^Row 1$/);
  await page.tap("[data-house=r1]");
  await page.tap("#keypad [data-house=b1]");
  await sees(page, "#equation");
  const [, terms, total] = /^([^−×]*) = (\d+)$/.exec(await page.textContent("#equation"));
  const cells = terms.split(" + ").sort();
  assert.equal(sumOf(cells.map((cell) => digitOf(cell))), Number(total));
  assert.deepEqual(await cellsWith(page, ".hinted"), cells);

  await page.tap("#keep");
  await sees(page, "#keep", "Kept");
  await page.reload();
  await sees(page, ".tag.split", `A${total}`);
  assert.deepEqual(await cellsWith(page, ":has(.tag.split)"), cells);
  await page.evaluate(() => void (window.meddle = (route, options, ask) => ask(route, (window.asked = options))));
  await page.tap("#hint");
  await sees(page, "#hint-text");
  const factors = Object.fromEntries(cells.map((cell) => [cell, 1]));
  assert.deepEqual(await page.evaluate(() => window.asked.json.splits), [{ terms: factors, total: Number(total) }]);

  await cellOf(page, cells[0]).tap();
  await named(page, "Remove this split cage").tap();
  assert.deepEqual(await cellsWith(page, ":has(.tag.split)"), []);
}, { prepare: allowMeddling });

scenario("any cells show their cages' total", async (page) => {
  const totalAt = (cells) => sumOf(truth.cages.filter((cage) => cage.cells.some((cell) => cells.includes(cell))).map((cage) => cage.sum));
  await startGame(page);
  await dragOver(page, ["r1c1", "r1c9"]);
  await sees(page, "#cages-total", `total ${totalAt(CELLS.slice(0, 9))}`);
  await page.tap("#several");
  await cellOf(page, "r9c9").tap();
  await sees(page, "#cages-total", `total ${totalAt([...CELLS.slice(0, 9), "r9c9"])}`);
});

scenario("combinations are struck out, and marks are filled in and tidied to match", async (page) => {
  const [first, second] = truth.cages.find((cage) => cage.sum === 8 && cage.cells.length === 2).cells;
  await startGame(page);
  await cellOf(page, first).tap();
  assert.deepEqual(await page.locator("#combos button").allTextContents(), ["17", "26", "35"]);
  await named(page, "17").tap();
  await page.tap("#pencil");
  await page.tap("#fill");
  assert.equal(await marksIn(page, second), "2356");
  (await allMarks(page)).forEach((marks, index) => assert.ok(marks.includes(truth.solution[index]), CELLS[index]));
  await named(page, "26").tap();
  await page.tap("#tidy");
  assert.equal(await marksIn(page, second), "35");
  await page.reload();
  await cellOf(page, second).tap();
  assert.deepEqual(await page.locator("#combos [aria-pressed=true]").allTextContents(), ["17", "26"]);
  assert.equal(await named(page, "17").evaluate((chip) => getComputedStyle(chip).textDecorationLine), "line-through");
});

scenario("cells are coloured, and the colours are kept and undone", async (page) => {
  await startGame(page);
  await page.tap("#colour");
  await dragOver(page, ["r4c4", "r4c5"]);
  await named(page, "Green").tap();
  await page.reload();
  await sees(page, ".coloured");
  assert.deepEqual(await cellsWith(page, ".colour-4"), ["r4c4", "r4c5"]);
  await page.tap("#undo");
  assert.deepEqual(await cellsWith(page, ".coloured"), []);
});
