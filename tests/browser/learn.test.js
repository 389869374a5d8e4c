// A puzzle's grade and lesson, and new puzzles to practise on.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { BINARY, scenario, sees } from "./harness.js";
import { cellsWith, download, named, open, truth } from "./steps.js";

const explained = (puzzle) => JSON.parse(execFileSync(BINARY, ["explain", "-", "--json"], { input: puzzle, stdio: "pipe" }));

scenario("a puzzle shows its grade, and its lesson hides each answer until asked", async (page) => {
  const { grade, difficulty } = explained(JSON.stringify(truth));
  await open(page);
  await sees(page, "#grade", `Grade ${grade.toFixed(1)}, ${difficulty}`);
  await page.tap("#menu");
  await page.tap("#open-lesson");
  await sees(page, "#passage", "Passage 1 of");
  assert.deepEqual([await cellsWith(page, ":has(.digit, .marks)"), await page.locator("#hint-text").count()], [[], 0]);
  await page.tap("#show-how");
  await sees(page, "#hint-text");
  assert.notDeepEqual(await cellsWith(page, ":has(.digit, .marks)"), []);

  await page.tap("#next-passage");
  await page.reload();
  await sees(page, "#passage", "Passage 2 of");
  assert.equal(await page.locator("#hint-text, #grid .offered").count(), 0);
  await page.evaluate(() => location.replace(location.hash.replace(/\d+$/, "999")));
  await sees(page, "#passage", "Solved by logic alone.");
  assert.equal((await page.locator("#grid .digit").allTextContents()).join(""), truth.solution);
  await page.tap("#close-lesson");
  await sees(page, "#verdict");
  assert.deepEqual(await cellsWith(page, ":has(.digit)"), [], "the game is as it was");
});

scenario("a new puzzle is made by difficulty or by technique, and the app needs no network for it", async (page, { backend, context }) => {
  await page.tap("#new-puzzle");
  await named(page, "Easy").tap();
  // Under `serve`, the engine is at the other end of the connection.
  await context.setOffline(backend === "worker");
  await page.tap("#make");
  await sees(page, "main.play #about", /Grade .*, easy/);

  await page.tap("#home");
  await page.tap("#new-puzzle");
  await page.selectOption("#technique", "technique:innies");
  await page.tap("#make");
  await sees(page, "main.play h1", "innies");
  await page.tap("#menu");
  const { status, steps } = explained((await download(page, "json")).content);
  assert.equal(status, "unique");
  assert.ok(steps.some((step) => step.technique === "innies"));
});
