// Never overstate: doubts stay, old answers are dropped, and a refusal changes nothing.

import assert from "node:assert/strict";
import { scenario, sees } from "./harness.js";
import {
  PHOTO, allowMeddling, cellsWith, choose, closeSheet, digitOf, doubtingSum, download, enter, inOrder, named, open, openAltered, openPages,
  puzzleLine, seesVerdict, share, sumIn, truth,
} from "./steps.js";

const meddling = { prepare: allowMeddling };
const shownSolution = async (page) => (await page.locator("#grid .answer").allTextContents()).join("");

/** Holds back the next answer on a route, heedless of cancelling, until `window.release()`. */
const holdNext = (page, held) =>
  page.evaluate((wanted) => {
    window.meddle = async (route, options, ask) => {
      if (route !== wanted) return ask(route, options);
      delete window.meddle;
      const answer = await ask(route, { ...options, signal: undefined });
      await new Promise((resolve) => (window.release = resolve));
      return answer;
    };
  }, held);
const untilHeld = (page) => page.waitForFunction(() => Boolean(window.release));
const release = (page) => page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 50, window.release())));

scenario("the solution stays hidden until asked for", async (page) => {
  await page.tap("#sample");
  await seesVerdict(page, "One solution");
  assert.equal(await page.locator(".digit").count(), 0);
  await page.tap("#reveal");
  assert.equal(await shownSolution(page), truth.solution);
});

scenario("showing the solution of an unsure reading leaves it unsure, with its doubts", async (page) => {
  await openAltered(page, doubtingSum(truth.cages[0].sum));
  await page.tap("#reveal");
  assert.equal(await shownSolution(page), truth.solution);
  await seesVerdict(page, "Not sure of the reading");
  await sees(page, "#doubt");
  await page.reload();
  await seesVerdict(page, "Not sure of the reading");
  assert.deepEqual(await cellsWith(page, ":has(.tag.doubt)"), ["r1c1"]);
  await share(page, "solved");
  await sees(page, "dialog", "no solution to draw");
  assert.equal(await page.locator("#download").count(), 0);
}, meddling);

scenario("a failed check shows no old solution, and can be tried again", async (page) => {
  await open(page);
  await page.tap("#reveal");
  await page.evaluate(() => void (window.meddle = () => Promise.reject(new Error("No answer."))));
  await enter(page, "r1c1", truth.cages[0].sum + 1);
  await seesVerdict(page, /Not checked.*total 406/);
  assert.equal(await shownSolution(page), "");
  await page.tap("#done");
  await page.evaluate(() => delete window.meddle);
  await named(page, "Try again").tap();
  await seesVerdict(page, "No solution");
}, meddling);

scenario("a late verdict on an earlier puzzle is dropped", async (page) => {
  const [cage, ...others] = truth.cages;
  await open(page, { cages: [{ ...cage, sum: cage.sum + 1 }, ...others] });
  await holdNext(page, "solve");
  await enter(page, "r1c1", cage.sum);
  await untilHeld(page);
  await enter(page, "r1c1", cage.sum + 2);
  await seesVerdict(page, /No solution.*total 407/);
  await release(page);
  assert.match(await page.textContent("#verdict"), /No solution/);
  assert.ok(await page.isDisabled("#reveal"));
}, meddling);

scenario("quick page changes show and export the page that was asked for last", async (page) => {
  await openPages(page, "puzzles/unique.jsonl");
  await holdNext(page, "scan");
  await named(page, "Next page").tap();
  await untilHeld(page);
  assert.equal(await page.locator("#open-grid").count(), 0);
  await named(page, "Next page").tap();
  await sees(page, "#open-grid");
  await release(page);
  assert.equal(await page.inputValue("#page-number"), "3");
  await page.tap("#open-grid");
  assert.deepEqual(inOrder(JSON.parse((await download(page, "json")).content).cages), inOrder(puzzleLine(2).cages));
}, meddling);

scenario("a cancelled reading opens nothing", async (page) => {
  await sees(page, "#sample");
  await holdNext(page, "scan");
  await choose(page, truth);
  await untilHeld(page);
  await named(page, "Cancel").tap();
  await release(page);
  assert.equal(await page.locator("main.home.new").count(), 1);
}, meddling);

scenario("a KenKen or a broken file is refused at once, and the puzzle stays", async (page) => {
  await open(page);
  await enter(page, "r1c1", 21);
  await choose(page, "negatives/kenken.png");
  await sees(page, ".notice.error", /kenken\.png: .*KenKen/);
  await page.setInputFiles("#file", { name: "<b>x</b>.jpg", mimeType: "image/jpeg", buffer: Buffer.from([255, 216, 255, 224, 0, 0]) });
  await sees(page, ".notice.error", "<b>x</b>.jpg: ");
  assert.equal(await sumIn(page, "r1c1"), "21");
  await page.tap("#home");
  assert.equal(await page.locator(".shelf-item").count(), 1);
});

scenario("playing a puzzle with no solution warns first, and nothing is saved as solved", async (page) => {
  await open(page, "photos/misprint.jpg");
  await share(page, "solved");
  await sees(page, "dialog", "no solution to draw");
  await closeSheet(page);
  await page.click("#play");
  await sees(page, "dialog", "cannot be finished");
  await named(page, "Correct it").tap();
  await page.click("#play");
  await named(page, "Play anyway").tap();
  await page.reload();
  await sees(page, "#caveat", "No solution");
  assert.equal(await page.locator("dialog").count(), 0);
});

scenario("an unsure reading gets no hint, which could call a right digit wrong", async (page) => {
  await openAltered(page, doubtingSum(truth.cages[0].sum));
  await page.click("#play");
  await named(page, "Play anyway").tap();
  await page.tap("#hint");
  await sees(page, "#said p", "Settle the doubts");
  assert.equal(await page.locator("#lesson").count(), 0);
}, meddling);

scenario("an unclear cell is marked, and called neither right nor wrong", async (page) => {
  await openAltered(page, { unclear: ["r5c5"] });
  await seesVerdict(page, "One solution");
  await sees(page, "#doubt", "row 5, column 5");
  await page.click("#play");
  assert.deepEqual(await cellsWith(page, ":has(.tag.doubt)"), ["r5c5"]);
  await page.tap("#hint");
  await sees(page, "#hint-text");
  assert.deepEqual(await cellsWith(page, ":is(.mistaken, .clashing)"), []);
  await enter(page, "r5c5", digitOf("r5c5"));
  assert.deepEqual(await cellsWith(page, ":has(.tag.doubt)"), []);
}, meddling);

scenario("a sure photo settles the doubts of an unsure one", async (page) => {
  await openAltered(page, doubtingSum(26));
  await open(page, PHOTO);
  await seesVerdict(page, "One solution");
  await page.tap("#home");
  assert.equal(await page.locator(".shelf-item").count(), 1);
}, meddling);
