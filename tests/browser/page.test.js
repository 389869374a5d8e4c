// The web page in Chromium, against `cagescan serve` on loopback.
// CAGESCAN names the binary, CHROMIUM the browser, and SHOTS a folder for screenshots.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const fixture = (name) => inProject(`fixtures/${name}`);
const truthOf = (name) => JSON.parse(readFileSync(fixture(name.replace(/\.\w+$/, ".json"))));
const CELLS = Array.from({ length: 81 }, (_, index) => `r${Math.floor(index / 9) + 1}c${(index % 9) + 1}`);
const PHOTO = "photos/newspaper.jpg";
const truth = truthOf(PHOTO);
const digitOf = (cell) => truth.solution[CELLS.indexOf(cell)];
const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" };

let server, browser, address;

before(async () => {
  server = spawn(process.env.CAGESCAN ?? inProject("target/release/cagescan"), ["serve", "--port", "0"]);
  address = String(await once(server.stdout, "data")).trim();
  const executablePath = process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  server?.kill();
});

/** Runs a scenario on a fresh page, which must raise no error and load nothing from elsewhere. */
function scenario(name, body, device = { viewport: { width: 1180, height: 860 } }) {
  test(name, async () => {
    const context = await browser.newContext(device);
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    await context.route((url) => !url.href.startsWith(address), (route) => (faults.push(route.request().url()), route.abort()));
    await page.goto(address);
    await body(page);
    assert.deepEqual(faults, []);
    await context.close();
  });
}

const sees = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const cellIn = (page, board, cell) => page.locator(`#${board} [data-cell=${cell}]`);
const shoot = (page, name) => process.env.SHOTS && page.screenshot({ path: `${process.env.SHOTS}/${name}.png`, fullPage: true });

async function upload(page, name) {
  await page.setInputFiles("#file", fixture(name));
  await page.locator("#view-correct").waitFor();
}

async function startGame(page, name = PHOTO) {
  await upload(page, name);
  await page.click("#start");
  await page.mouse.move(0, 0);
}

async function type(page, cell, key) {
  await cellIn(page, "game", cell).focus();
  await page.keyboard.press(key);
}

async function downloaded(page, format) {
  await page.selectOption("#format", format);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return readFileSync(await download.path());
}

scenario("the solution stays hidden until asked for", async (page) => {
  await shoot(page, "scan");
  await page.click("#sample");
  await sees(page, "#verdict", "One solution");
  assert.equal(await page.locator("#reading .digit").count(), 0);
  await page.click("#reveal");
  await page.locator("#picture[src^='blob:']").waitFor();
  assert.equal((await page.locator("#reading .digit").allTextContents()).join(""), truth.solution);
  await shoot(page, "correct");
});

scenario("a misprinted sum is corrected, and the total and verdict follow", async (page) => {
  const meant = JSON.parse(readFileSync(fixture("puzzles/unique.jsonl"), "utf8").split("\n")[1]);
  const printed = truthOf("photos/misprint.jpg");
  await upload(page, "photos/misprint.jpg");
  await sees(page, "#verdict", "No solution");
  await sees(page, "#total", `Total ${printed.cages.reduce((total, cage) => total + cage.sum, 0)} of 405`);
  assert.ok(!(await page.textContent("#notes")).includes("--"));
  await shoot(page, "misprint");
  for (const cage of meant.cages.filter((cage, index) => cage.sum !== printed.cages[index].sum)) {
    await cellIn(page, "reading", cage.cells[0]).locator(".sum").click();
    await page.keyboard.type(`${cage.sum}\n`);
  }
  await sees(page, "#verdict", "One solution");
  await sees(page, "#total", "Total 405 of 405");
});

scenario("a wall is added and removed, and the puzzle is exported", async (page) => {
  await upload(page, PHOTO);
  const edge = page.locator(`[data-edge=${truth.cages.find((cage) => cage.cells.length === 2).cells.join("-")}]`);
  await edge.click();
  await sees(page, "#reading .sum", "?");
  assert.equal(JSON.parse(await downloaded(page, "json")).cages.length, truth.cages.length + 1);
  await edge.click();
  await sees(page, "#verdict", "One solution");
  const byHead = (cages) => cages.toSorted((a, b) => a.cells[0].localeCompare(b.cells[0]));
  assert.deepEqual(byHead(JSON.parse(await downloaded(page, "json")).cages), byHead(truth.cages));
  assert.equal((await downloaded(page, "overlay")).readUInt16BE(), 0xffd8);
  assert.match(await page.getAttribute("#sudokupad[href]", "href"), /^https:\/\/sudokupad\.app\/fpuzN4Ig/);
});

scenario("a bad upload gets a message and changes nothing", async (page) => {
  await upload(page, PHOTO);
  await page.setInputFiles("#file", { name: "<b>x</b>.jpg", mimeType: "image/jpeg", buffer: Buffer.from([255, 216, 255, 224, 0, 0]) });
  await sees(page, "#alert", "<b>x</b>.jpg: the JPEG is cut short");
  assert.equal(await page.locator("#reading .sum").count(), truth.cages.length);
});

scenario("one of several grids is picked, and its corners are dragged", async (page) => {
  await page.setInputFiles("#file", fixture("scans/upside-down.png"));
  await sees(page, "#page-note", "4 grids");
  await shoot(page, "pick");
  await page.getByRole("button", { name: "Grid 2" }).click();
  const cages = truthOf("scans/upside-down.png").puzzles[1].cages.length;
  assert.equal(await page.locator("#reading .sum").count(), cages);
  await page.click("#adjust");
  const corner = page.locator(".corner").first();
  await corner.hover();
  const start = await corner.boundingBox();
  await page.mouse.down();
  await page.mouse.move(start.x + start.width / 2 + 5, start.y + start.height / 2 + 4);
  await page.mouse.up();
  assert.ok((await corner.boundingBox()).x > start.x + 3);
  await page.click("#read-corners");
  await sees(page, "#view-correct:visible #verdict", "One solution");
  assert.equal(await page.locator("#reading .sum").count(), cages);
});

scenario("conflicts flash red, wrong totals blue, and finished houses green", async (page) => {
  await startGame(page);
  await type(page, "r1c1", digitOf("r1c1"));
  await type(page, "r1c9", digitOf("r1c1"));
  await page.locator("#game [data-cell=r1c1].flash-red").waitFor();
  assert.equal(await cellIn(page, "game", "r1c9").locator(".digit").count(), 0);

  const [first, second] = truth.cages.findLast((cage) => cage.cells.length === 2).cells;
  const wrong = [..."1234"].find((digit) => ![first, second, "r1c1"].map(digitOf).includes(digit));
  await type(page, first, digitOf(first));
  await type(page, second, wrong);
  await cellIn(page, "game", first).locator(".sum.flash-blue").waitFor();
  await page.uncheck("#checks");
  await type(page, second, wrong);
  assert.equal(await cellIn(page, "game", second).locator(".digit").textContent(), wrong);
  await page.keyboard.press("Space");
  assert.equal(await cellIn(page, "game", second).locator(".digit").count(), 0);

  for (const cell of CELLS.slice(1, 9)) await type(page, cell, digitOf(cell));
  await page.locator("#game [data-cell=r1c1].flash-green").waitFor();
  await sees(page, "#play-status", "row");
});

scenario("pencil marks, undo and hints work, and the game survives a reload", async (page) => {
  await startGame(page);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Shift+Digit4");
  await cellIn(page, "game", "r1c2").click({ button: "right" });
  await page.click("#pad [data-digit='7']");
  await page.click("#pad [data-digit='9']");
  await page.keyboard.press("Control+z");
  await page.locator("#combos li").first().waitFor();
  await page.click("#hint");
  await page.locator("#game .hinted").first().waitFor();
  await page.getByRole("button", { name: "Which technique?" }).click();
  await page.getByRole("button", { name: "Show the step" }).click();
  await page.locator("#hint-text p").nth(1).waitFor();
  await type(page, "r9c9", digitOf("r9c9"));
  await page.reload();
  assert.equal(await cellIn(page, "game", "r1c2").locator(".marks").textContent(), "47");
  assert.equal(await cellIn(page, "game", "r9c9").locator(".digit").textContent(), digitOf("r9c9"));
});

scenario("a game is finished by keyboard alone, and the timer stops", async (page) => {
  await page.clock.install();
  await page.reload();
  await startGame(page);
  await page.clock.runFor(61_000);
  for (const [index, cell] of CELLS.entries()) {
    await page.keyboard.press(digitOf(cell));
    const moves = index % 9 < 8 ? ["ArrowRight"] : ["ArrowDown", ...Array(8).fill("ArrowLeft")];
    for (const key of moves) await page.keyboard.press(key);
  }
  await sees(page, "#play-status", "Solved in 1:");
  const time = await page.textContent("#timer");
  await page.clock.runFor(5_000);
  assert.equal(await page.textContent("#timer"), time);
});

scenario("a saved game of version 1 opens whole, and a newer one is left alone", async (page) => {
  const saved = readFileSync(fixture("games/version-1.json"), "utf8");
  const store = async (text) => {
    await page.goto(`${address}style.css`);
    await page.evaluate((value) => localStorage.setItem("cagescan.game", value), text);
    await page.goto(address);
  };
  await store(saved);
  assert.deepEqual(await page.locator("#game .digit, #game .marks").allTextContents(), ["1", "45", "7"]);
  assert.match(await page.textContent("#timer"), /^2:0/);
  assert.equal(await page.isChecked("#checks"), false);
  await page.click("#undo");
  assert.equal(await page.locator("#game .entry").count(), 0);
  const newer = JSON.stringify({ ...JSON.parse(saved), version: 2 });
  await store(newer);
  await sees(page, "#alert", "newer cagescan");
  assert.equal(await page.evaluate(() => localStorage.getItem("cagescan.game")), newer);
});

scenario("on a phone, play starts from the digits in the photo and goes by touch", async (page) => {
  const played = truthOf("photos/played.jpg");
  const fits = () => page.evaluate(() => document.documentElement.scrollWidth).then((width) => width <= PHONE.viewport.width);
  await upload(page, "photos/played.jpg");
  assert.ok(await fits());
  await shoot(page, "phone-correct");
  await page.tap("#start");
  assert.equal(await page.locator("#game .entry").count(), Object.keys(played.entries).length);
  await cellIn(page, "game", "r1c1").tap();
  await shoot(page, "phone-play");
  await page.tap(`#pad [data-digit='${played.solution[0]}']`);
  assert.equal(await cellIn(page, "game", "r1c1").locator(".digit").textContent(), played.solution[0]);
  await page.tap("#hint");
  await sees(page, "#hint-text", "First correct");
  assert.ok(await fits());
}, PHONE);
