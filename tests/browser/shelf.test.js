// Never lose work: the shelf, history entries, old saves and failing storage.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fixture, scenario, sees, truthOf } from "./harness.js";
import { PHOTO, cellOf, choose, digitIn, digitOf, enter, marksIn, named, open, puzzleLine, seesVerdict, startGame, sumIn, truth } from "./steps.js";
import { chooseAll } from "./shelving.js";

const OLD_GAME = readFileSync(fixture("games/version-1.json"), "utf8");
const other = puzzleLine(5);
/** Printed above the grid of the photo. */
const HEADING = "KILLER SUDOKU";

async function shelfSize(page) {
  await page.click("#home");
  return page.locator(".shelf-item").count();
}

/** Runs a request on the stored puzzles, as another version of the page would. */
const inDatabase = (page, method, ...values) =>
  page.evaluate(async ([name, given]) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("cagescan"));
    return done(database.transaction("puzzles", "readwrite").objectStore("puzzles")[name](...given));
  }, [method, values]);

scenario("a correction survives a reload, Back, a paste and a new file, with its picture", async (page) => {
  await open(page, PHOTO);
  await enter(page, "r1c1", 21);
  await page.reload();
  await seesVerdict(page, "No solution");
  await page.goBack();
  await sees(page, ".shelf-item", HEADING);
  await page.goForward();
  await seesVerdict(page, "No solution");

  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, JSON.stringify(other));
  await seesVerdict(page, "One solution");
  await open(page, puzzleLine(6));
  assert.equal(await shelfSize(page), 3);

  await page.locator(".shelf-item .open", { hasText: HEADING }).tap();
  assert.equal(await sumIn(page, "r1c1"), "21");
  await page.tap("#photo");
  await sees(page, ".on-photo img");
  await page.tap("#undo");
  assert.equal(await sumIn(page, "r1c1"), String(truth.cages[0].sum));
});

scenario("picking a grid again, or reading it within its corners, keeps its corrections", async (page) => {
  const { cages } = truthOf("scans/upside-down.png").puzzles[1];
  await choose(page, "scans/upside-down.png");
  await sees(page, "#page-note", "4 grids");
  await named(page, "Grid 2").tap();
  assert.equal(await page.locator("#grid .sum").count(), cages.length);
  await enter(page, "r1c1", 44);
  await page.goBack();
  await named(page, "Grid 2").tap();
  assert.equal(await sumIn(page, "r1c1"), "44");

  await page.tap("#menu");
  await named(page, "Adjust the corners").tap();
  await page.reload();
  const corner = page.locator(".corner").first();
  const before = await corner.boundingBox();
  await corner.hover();
  await page.mouse.down();
  await page.mouse.move(before.x + before.width / 2 + 3, before.y + before.height / 2);
  await page.mouse.up();
  assert.ok((await corner.boundingBox()).x > before.x + 2);
  await page.tap("#read-corners");
  await seesVerdict(page, "No solution");
  assert.equal(await sumIn(page, "r1c1"), "44");
  assert.equal(await shelfSize(page), 1);
});

scenario("Back closes a sheet, then leaves the game, and a reload keeps the game and its history", async (page) => {
  await startGame(page);
  await enter(page, "r1c1", digitOf("r1c1"));
  await page.tap("#pencil");
  await enter(page, "r1c2", 47);
  await page.tap("#menu");
  await page.goBack();
  await page.locator("dialog").waitFor({ state: "detached" });
  await page.reload();
  await page.tap("#undo");
  assert.deepEqual([await digitIn(page, "r1c1"), await marksIn(page, "r1c2")], [digitOf("r1c1"), "4"]);
  await page.goBack();
  await seesVerdict(page, "One solution");
});

scenario("a correction in mid-game keeps the game, and a digit changed in Correct reaches it", async (page) => {
  await startGame(page);
  await enter(page, "r9c9", digitOf("r9c9"));
  await page.tap("#menu");
  await page.tap("#correct");
  await enter(page, "r1c1", 21);
  await enter(page, "r1c1", truth.cages[0].sum);
  await named(page, "Given").tap();
  await enter(page, "r2c2", digitOf("r2c2"));
  await named(page, "My digit").tap();
  await enter(page, "r5c5", digitOf("r5c5"));
  await page.tap("#play");
  assert.deepEqual(await page.locator("#grid .entry").allTextContents(), [digitOf("r5c5"), digitOf("r9c9")]);
  assert.deepEqual(await page.locator("#grid .given").allTextContents(), [digitOf("r2c2")]);
});

scenario("a restart can be undone, and an undo redone", async (page) => {
  await startGame(page);
  await enter(page, "r1c1", digitOf("r1c1"));
  await page.tap("#undo");
  assert.equal(await digitIn(page, "r1c1"), "");
  await page.tap("#redo");
  await page.tap("#menu");
  await page.tap("#restart");
  assert.equal(await digitIn(page, "r1c1"), "");
  await page.locator(".notice").getByRole("button", { name: "Undo" }).tap();
  assert.equal(await digitIn(page, "r1c1"), digitOf("r1c1"));
});

scenario("two tabs share one game", async (page, { context }) => {
  await startGame(page);
  const second = await context.newPage();
  await second.goto(page.url());
  await enter(second, "r1c1", digitOf("r1c1"));
  await sees(page, "#cell-r1c1 .digit");
  await enter(page, "r9c9", digitOf("r9c9"));
  await second.reload();
  await sees(second, "#cell-r9c9 .digit");
  assert.equal(await digitIn(second, "r1c1"), digitOf("r1c1"));
});

scenario("a move is kept when it is made just as another tab's save is being read", async (page) => {
  await startGame(page);
  await cellOf(page, "r1c1").tap();
  await page.evaluate(async (digit) => {
    const [{ state }, { otherTabs }, { write }] = await Promise.all(["store", "saving", "playing"].map((name) => import(`./state/${name}.js`)));
    const [item] = state.items.values();
    const reading = otherTabs.onmessage({ data: { table: "puzzles", id: item.id } });
    write(item, digit, false);
    await reading;
  }, Number(digitOf("r1c1")));
  assert.equal(await digitIn(page, "r1c1"), digitOf("r1c1"));
});

scenario("deleting asks first, and a link to the deleted puzzle says so", async (page) => {
  await open(page);
  const address = page.url();
  await page.tap("#home");
  await named(page, "Delete puzzle").tap();
  await named(page, "Keep it").tap();
  await named(page, "Delete puzzle").tap();
  await page.tap("#delete");
  await page.locator("dialog").waitFor({ state: "detached" });
  await page.goto(address);
  await page.reload();
  await sees(page, "#missing");
});

scenario("a saved game of version 1 opens whole, once", async (page) => {
  await sees(page, "#sample");
  await page.evaluate((text) => localStorage.setItem("cagescan.game", text), OLD_GAME);
  await page.reload();
  await sees(page, "#timer", /^2:/);
  await page.reload();
  await sees(page, "#timer", /^2:/);
  assert.deepEqual(await page.locator("#grid .sum, #grid .digit, #grid .marks").allTextContents(), ["3", "1", "45", "7"]);
  assert.notEqual(await page.getAttribute(".lines .diagonals", "d"), "");
  await page.tap("#undo");
  assert.equal(await page.locator("#grid .entry").count(), 0);
  await page.tap("#menu");
  assert.equal(await page.isChecked("#checks"), false);
  await page.goBack();
  assert.equal(await shelfSize(page), 1);
});

scenario("a stored puzzle of version 2 opens whole, beside a damaged one", async (page) => {
  const item = JSON.parse(readFileSync(fixture("games/version-2.json"), "utf8"));
  await sees(page, "#sample");
  await inDatabase(page, "put", item, item.id);
  await inDatabase(page, "put", { ...item, game: { now: null } }, "damaged");
  await page.reload();
  await sees(page, ".unopened", "damaged");
  await page.locator(".shelf-item .open", { hasText: "Monday" }).tap();
  await page.tap("#play");
  await named(page, "Play anyway").tap();
  assert.deepEqual(await page.locator("#grid :is(.sum, .digit, .marks, .tag)").allTextContents(), ["5", "1", "45", "A9", "A", "7"]);
  await sees(page, "#cell-r9c9.colour-4");
  await page.tap("#undo");
  await page.tap("#cell-r1c1");
  await sees(page, "#combos [aria-pressed=true]", "23");
  await page.tap("#menu");
  await page.tap("#correct");
  await page.tap("#undo");
  assert.equal(await sumIn(page, "r1c1"), "3");
});

scenario("the database of the first release gains its tables, and keeps its puzzles", async (page, { url }) => {
  const item = JSON.parse(readFileSync(fixture("games/version-2.json"), "utf8"));
  await page.goto(`${url}icon.svg`);
  await page.evaluate(async (stored) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    await done(indexedDB.deleteDatabase("cagescan"));
    const opening = indexedDB.open("cagescan");
    opening.onupgradeneeded = () => {
      const [puzzles, clocks] = ["puzzles", "clocks", "pictures", "files"].map((table) => opening.result.createObjectStore(table));
      puzzles.put(stored, stored.id);
      clocks.put(125, stored.id);
    };
    (await done(opening)).close();
  }, item);
  await page.goto(url);
  await sees(page, ".shelf-item", /Monday.*2:05/);
  await chooseAll(page, { "a.json": truth, "b.json": other });
  await sees(page, "#summary", "2 puzzles");
  await page.reload();
  await sees(page, "#summary", "2 puzzles");
  assert.equal(await page.locator("#storage").count(), 0);
});

scenario("saves of a later version are reported and left alone", async (page) => {
  const newer = JSON.stringify({ ...JSON.parse(OLD_GAME), version: 3 });
  await sees(page, "#sample");
  await page.evaluate((text) => localStorage.setItem("cagescan.game", text), newer);
  await inDatabase(page, "put", { version: 3, anything: "else" }, "later");
  await page.reload();
  await sees(page, ".unopened", /2 saved games.*newer cagescan/);
  await startGame(page);
  await enter(page, "r1c1", digitOf("r1c1"));
  assert.equal(await page.evaluate(() => localStorage.getItem("cagescan.game")), newer);
  assert.deepEqual(await inDatabase(page, "get", "later"), { version: 3, anything: "else" });
});

scenario("full storage is reported, and nothing is lost once there is room", async (page) => {
  await startGame(page);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.makeRoom = () => (IDBObjectStore.prototype.put = put);
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await enter(page, "r1c1", digitOf("r1c1"));
  await sees(page, "#storage", "Storage is full");
  await page.evaluate(() => void window.makeRoom());
  await page.locator("#storage").waitFor({ state: "detached" });
  await page.reload();
  await sees(page, "#cell-r1c1 .digit", digitOf("r1c1"));
});

function blockStorage() {
  const get = () => {
    throw new DOMException("", "SecurityError");
  };
  for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get });
}

scenario("blocked storage is reported, and the page still plays", async (page) => {
  await sees(page, "#storage", "blocking storage");
  await startGame(page);
  await enter(page, "r1c1", digitOf("r1c1"));
  assert.equal(await digitIn(page, "r1c1"), digitOf("r1c1"));
  await sees(page, "#storage", "blocking storage");
}, { prepare: (context) => context.addInitScript(blockStorage) });
