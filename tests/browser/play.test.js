// Playing by touch, mouse and keyboard.

import assert from "node:assert/strict";
import { DESKTOP, scenario, sees, truthOf } from "./harness.js";
import { CELLS, cellOf, cellsWith, closeSheet, digitIn, digitOf, enter, marksIn, open, startGame, truth } from "./steps.js";

const desktop = { device: DESKTOP };
const highlighted = (page) => cellsWith(page, "[aria-selected=true]");

/** A key press as a browser reports it, for layouts that this machine does not have. */
const press = (page, init) =>
  page.evaluate((given) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, ...given })), init);

/** The contrast between a cell's digit and its background while a flash is at its height. */
const flashContrast = (page, cell) =>
  cellOf(page, cell).evaluate((element) => {
    Object.assign(element.getAnimations()[0] ?? {}, { currentTime: 100 });
    const linear = (level) => ((level / 255 + 0.055) / 1.055) ** 2.4;
    const luminance = (colour) => colour.match(/[\d.]+/g).slice(0, 3).reduce((sum, level, at) => sum + linear(level) * [0.2126, 0.7152, 0.0722][at], 0.05);
    const levels = [getComputedStyle(element).backgroundColor, getComputedStyle(element.querySelector(".digit")).color].map(luminance);
    return Math.max(...levels) / Math.min(...levels);
  });

scenario("a conflict flashes red, a wrong total blue and a finished house green, and digits stay legible", async (page) => {
  await startGame(page);
  await enter(page, "r1c1", digitOf("r1c1"));
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await enter(page, "r1c9", digitOf("r1c1"));
    assert.deepEqual(await cellsWith(page, ".flash-red"), ["r1c1"]);
    assert.ok((await flashContrast(page, "r1c1")) >= 4.5);
  }
  assert.equal(await digitIn(page, "r1c9"), "");

  const [first, second] = truth.cages.findLast((cage) => cage.cells.length === 2).cells;
  const wrong = [..."1234"].find((digit) => ![first, second, "r1c1"].map((cell) => digitOf(cell)).includes(digit));
  await enter(page, first, digitOf(first));
  await enter(page, second, wrong);
  assert.deepEqual(await cellsWith(page, ".flash-blue"), [first]);
  await page.tap("#menu");
  await page.uncheck("#checks");
  await closeSheet(page);
  await enter(page, second, wrong);
  assert.equal(await digitIn(page, second), wrong);
  await page.tap("#erase");
  assert.equal(await digitIn(page, second), "");

  for (const cell of CELLS.slice(1, 9)) await enter(page, cell, digitOf(cell));
  assert.deepEqual(await cellsWith(page, ".flash-green"), CELLS.slice(0, 9));
  assert.ok((await flashContrast(page, "r1c1")) >= 4.5);
});

scenario("play starts from the digits in the photo, and a hint points out the wrong ones", async (page) => {
  const played = truthOf("photos/played.jpg");
  const wrong = CELLS.filter((cell) => played.entries[cell] && String(played.entries[cell]) !== digitOf(cell, played));
  await startGame(page, "photos/played.jpg");
  assert.equal(await page.locator("#grid .entry").count(), Object.keys(played.entries).length);
  await page.tap("#hint");
  await sees(page, "#hint-text");
  assert.deepEqual(await cellsWith(page, ".mistaken"), wrong);
});

scenario("a game is finished by keyboard alone, with a celebration, and the timer stops", async (page) => {
  await page.clock.install();
  await page.reload();
  await startGame(page);
  await page.clock.runFor(61_000);
  await page.keyboard.press("ArrowRight");
  for (let row = 1; row <= 9; row += 1) {
    for (let step = 1; step <= 9; step += 1) {
      await page.keyboard.press(digitOf(`r${row}c${row % 2 ? step : 10 - step}`));
      await page.keyboard.press(step === 9 ? "ArrowDown" : ["ArrowLeft", "ArrowRight"][row % 2]);
    }
  }
  await sees(page, ".confetti");
  await sees(page, "#finished", /Solved in [12]:/);
  const time = await page.textContent("#timer");
  await page.clock.runFor(5_000);
  assert.equal(await page.textContent("#timer"), time);
  await page.click("#home");
  await sees(page, ".shelf-item", "Solved");
}, desktop);

const secondsShown = async (page) => (await page.textContent("#timer")).split(":").reduce((minutes, seconds) => minutes * 60 + Number(seconds));

scenario("two windows count each second once, and undoing Start again brings the time back", async (page, { context }) => {
  await context.clock.install({ time: 0 });
  await page.reload();
  await startGame(page);
  await enter(page, "r1c1", digitOf("r1c1"));
  // The jump makes each open window tick, so it comes before there are two.
  await context.clock.pauseAt(3_600_000);
  const other = await context.newPage();
  await other.goto(page.url());
  await sees(other, "#grid .entry");
  const windows = [page, other];
  const agree = async () => {
    const time = Math.max(...(await Promise.all(windows.map(secondsShown))));
    for (const each of windows) await sees(each, "#timer", `${Math.floor(time / 60)}:${String(time % 60).padStart(2, "0")}`);
    return time;
  };
  const before = await agree();
  // Each window ticks in turn, having heard from the other, as two do whose seconds begin at different moments.
  for (let ticks = 0; ticks < 12; ticks += 1) {
    await windows[ticks % 2].evaluate(async () => (await import("./state/playing.js")).tick());
    await agree();
  }
  const played = await agree();
  assert.ok(Math.abs(played - before - 6) <= 1, `six seconds counted as ${played - before}`);

  await other.close();
  await page.evaluate(async () => {
    const { state } = await import("./state/store.js");
    (await import("./state/playing.js")).restart([...state.items.values()][0]);
  });
  assert.equal(await secondsShown(page), 0);
  for (const [key, seconds] of [["Control+z", played], ["Control+y", 0], ["Control+z", played]]) {
    await page.keyboard.press(key);
    assert.equal(await secondsShown(page), seconds);
  }
  assert.equal(await digitIn(page, "r1c1"), digitOf("r1c1"));
});

scenario("after a click on Undo or Hint, Space and the arrows go to the board", async (page) => {
  await startGame(page);
  for (const key of ["ArrowRight", digitOf("r1c1"), "ArrowRight", digitOf("r1c2"), "ArrowRight", digitOf("r1c3")]) await page.keyboard.press(key);
  await page.click("#undo");
  await page.keyboard.press("Space");
  assert.equal(await digitIn(page, "r1c2"), digitOf("r1c2"));
  await page.click("#hint");
  const idea = await page.textContent("#hint-text");
  await page.keyboard.press("Space");
  assert.equal(await page.textContent("#hint-text"), idea);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Space");
  assert.equal(await digitIn(page, "r1c2"), "");

  await page.focus("#undo");
  await page.keyboard.press("Space");
  assert.equal(await digitIn(page, "r1c2"), digitOf("r1c2"), "a button reached by Tab takes Space");
}, desktop);

scenario("the cell that takes a digit is the one highlighted, by mouse or by arrows", async (page) => {
  await startGame(page);
  await cellOf(page, "r5c5").hover();
  assert.deepEqual(await highlighted(page), ["r5c5"]);
  await page.keyboard.press(digitOf("r5c5"));
  await page.keyboard.press("ArrowDown");
  assert.deepEqual(await highlighted(page), ["r6c5"]);
  await page.keyboard.press(digitOf("r6c5"));
  assert.deepEqual(await cellsWith(page, ":has(.entry)"), ["r5c5", "r6c5"]);
}, desktop);

scenario("a double click on Play asks for no hint, and one on the menu leaves it open", async (page) => {
  await open(page);
  await page.dblclick("#play");
  await page.dblclick("#menu");
  await sees(page, "dialog", "This game");
  assert.equal(await page.locator("#lesson, .waiting").count(), 0);
}, desktop);

scenario("a click opens a pad at the cell, and a right click one for pencil marks", async (page) => {
  await startGame(page);
  await cellOf(page, "r9c9").click();
  await page.click(`#popup [data-digit="${digitOf("r9c9")}"]`);
  await cellOf(page, "r1c2").click({ button: "right" });
  for (const digit of [7, 4]) await page.click(`#popup [data-digit="${digit}"]`);
  await page.keyboard.press("Escape");
  assert.deepEqual([await digitIn(page, "r9c9"), await marksIn(page, "r1c2"), await page.locator("#popup").count()], [digitOf("r9c9"), "47", 0]);
}, desktop);

scenario("AZERTY, Cyrillic and Shift with the number pad work", async (page) => {
  await startGame(page);
  await page.keyboard.press("ArrowRight");
  const presses = [
    ["AZERTY without Shift", { key: "é", code: "Digit2" }, "2"],
    ["AZERTY with Shift", { key: "3", code: "Digit3", shiftKey: true }, "3"],
    ["AZERTY undo", { key: "z", code: "KeyW", ctrlKey: true }, "2"],
    ["Cyrillic undo", { key: "я", code: "KeyZ", ctrlKey: true }, ""],
    ["Cyrillic Shift", { key: "№", code: "Digit3", shiftKey: true }, "marks 3"],
    ["the pad with Shift", { key: "ArrowLeft", code: "Numpad4", shiftKey: true }, "marks 34"],
    ["the pad with Shift on Windows", { key: "ArrowRight", code: "Numpad6", modifierNumLock: true }, "marks 346"],
    ["the pad with Shift on a Mac", { key: "7", code: "Numpad7", shiftKey: true }, "marks 3467"],
    ["the pad", { key: "5", code: "Numpad5", modifierNumLock: true }, "5"],
  ];
  for (const [name, init, expected] of presses) {
    await press(page, init);
    const marks = await marksIn(page, "r1c1");
    assert.equal(marks ? `marks ${marks}` : await digitIn(page, "r1c1"), expected, name);
  }
  await press(page, { key: "ArrowDown", code: "Numpad2" });
  assert.deepEqual(await highlighted(page), ["r2c1"]);
}, desktop);
