// What a user does on the page, for the scenarios to share.

import { readFileSync } from "node:fs";
import { fixture, sees, truthOf } from "./harness.js";

export const CELLS = Array.from({ length: 81 }, (_, index) => `r${Math.floor(index / 9) + 1}c${(index % 9) + 1}`);
export const PHOTO = "photos/newspaper.jpg";
/** The puzzle in that photo, with its solution. */
export const truth = truthOf(PHOTO);
export const puzzleLine = (index) => JSON.parse(readFileSync(fixture("puzzles/unique.jsonl"), "utf8").split("\n")[index]);
export const digitOf = (cell, puzzle = truth) => puzzle.solution[CELLS.indexOf(cell)];
export const inOrder = (cages) => cages.map(({ sum, cells }) => `${cells.toSorted()}=${sum}`).sort();

export const cellOf = (page, cell) => page.locator(`#cell-${cell}`);
export const named = (page, name) => page.getByRole("button", { name, exact: true });
export const textsIn = (page, cell, part) => cellOf(page, cell).locator(part).allTextContents();
export const digitIn = async (page, cell) => (await textsIn(page, cell, ".digit")).join("");
export const marksIn = async (page, cell) => (await textsIn(page, cell, ".marks")).join("");
export const sumIn = async (page, cell) => (await textsIn(page, cell, ".sum")).join("");
export const cellsWith = (page, selector) => page.locator(`#grid .cell${selector}`).evaluateAll((cells) => cells.map((cell) => cell.dataset.cell));
export const seesVerdict = (page, text) => sees(page, "#verdict", text);

/** A fixture's name, or a puzzle file as an object. */
export function choose(page, source, name = "puzzle.json") {
  const file = typeof source === "string" ? fixture(source) : { name, mimeType: "application/json", buffer: Buffer.from(JSON.stringify(source)) };
  return page.setInputFiles("#file", file);
}

/** Chooses a file with one puzzle, and waits for the Correct screen. */
export async function open(page, source = truth, name) {
  await page.locator("main").waitFor();
  await choose(page, source, name);
  await page.locator("#busy").waitFor({ state: "detached" });
  await page.locator("main.correct").waitFor();
}

/** Opens a file of several puzzles a page at a time, as a stored puzzle's "Other puzzles in this file" does. */
export async function openPages(page, name) {
  await page.locator("main").waitFor();
  await page.evaluate(async (text) => {
    const { hold } = await import("./state/originals.js");
    location.assign(`#pages/${hold(new File([text], "puzzles"))}/1`);
  }, readFileSync(fixture(name), "utf8"));
  await sees(page, "#open-grid");
}

export async function startGame(page, source = truth) {
  await open(page, source);
  await page.click("#play");
  await page.locator("main.play").waitFor();
}

/** Taps a cell and then keys of the docked keypad. */
export async function enter(page, cell, digits) {
  if (cell) await cellOf(page, cell).tap();
  for (const digit of String(digits)) await page.tap(`#keypad [data-digit="${digit}"]`);
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Two quick taps at one point as iOS reports them, each with a click count of one. The second goes to whatever is there by then. */
export async function doubleTap(page, locator) {
  await locator.click({ trial: true });
  await page.evaluate(async ({ x, y }) => {
    for (let taps = 0; taps < 2; taps += 1) {
      document.elementFromPoint(x, y).dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX: x, clientY: y }));
      // The page is drawn in a microtask.
      await Promise.resolve();
    }
  }, await centreOf(locator));
}

/** Drags a finger through points of the window. */
export async function swipe(page, [first, ...rest]) {
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [first] });
  for (const point of rest) await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await session.detach();
}

export const dragOver = async (page, cells) => swipe(page, await Promise.all(cells.map((cell) => centreOf(cellOf(page, cell)))));

/** Opens the Share sheet from Correct if need be, and chooses a format. */
export async function share(page, format) {
  if (!(await page.locator("#format").isVisible())) await page.click("#share");
  await page.selectOption("#format", format);
}

export async function download(page, format) {
  await share(page, format);
  const [saved] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return { name: saved.suggestedFilename(), content: readFileSync(await saved.path()) };
}

export async function closeSheet(page) {
  await page.locator("dialog").getByRole("button", { name: "Close" }).click();
  await page.locator("dialog").waitFor({ state: "detached" });
}

const MEDDLER = `
  import { requestJson as ask } from "./backend.js?itself";
  export * from "./backend.js?itself";
  export const requestJson = (route, options) => (window.meddle ? meddle(route, options, ask) : ask(route, options));`;

/** As `prepare`, this lets a scenario set `window.meddle(route, options, ask)` to delay, fail or alter either back end's answers. */
export const allowMeddling = (context) => context.route("**/backend.js", (route) => route.fulfill({ contentType: "text/javascript", body: MEDDLER }));

/** From now on, the route gives this answer. */
export const answerWith = (page, wanted, answer) =>
  page.evaluate((fixed) => {
    window.meddle = async (route, options, ask) => (route === fixed.wanted ? fixed.answer : ask(route, options));
  }, { wanted, answer });

/** Reads a photo with its record altered, so that a doubt does not depend on what the models happen to find hard. */
export async function openAltered(page, changes, photo = PHOTO) {
  await page.evaluate((altered) => {
    window.meddle = async (route, options, ask) => {
      const answer = await ask(route, options);
      if (route === "scan") Object.assign(answer.grids[0].record, altered);
      return answer;
    };
  }, changes);
  await open(page, photo);
  await page.evaluate(() => delete window.meddle);
}

/** A record in which the first cage's sum is in doubt, and is read as `sum`. */
export function doubtingSum(sum) {
  const [cage, ...others] = truth.cages;
  const cells = cage.cells.slice(0, 1);
  const choices = [{ kind: "sum", cells, values: [sum, cage.sum] }];
  const problems = [{ code: "hard_to_read", message: "The clues are hard to read.", cells, choices }];
  return { status: "uncertain", solution: undefined, puzzle: { cages: [{ ...cage, sum }, ...others] }, problems };
}
