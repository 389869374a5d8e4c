// Keeping the shelf: a lasting store, the shelf as one file, the share sheet, and a photo that must wait.

import assert from "node:assert/strict";
import { assertAccessible } from "./axe.js";
import { scenario, sees } from "./harness.js";
import { chooseAll, savedBy } from "./shelving.js";
import { PHOTO, allowMeddling, choose, digitIn, digitOf, enter, named, open, puzzleLine, seesVerdict, startGame, truth } from "./steps.js";

const answeringPersist = (isGranted) => ({
  prepare: (context) =>
    context.addInitScript((answer) => {
      window.asked = 0;
      const persist = async () => {
        window.asked += 1;
        return answer;
      };
      // The blank page that a tab starts with has no storage.
      if (navigator.storage) navigator.storage.persist = persist;
    }, isGranted),
});

scenario("lasting storage is asked for once there is a puzzle, and a refusal is said", async (page) => {
  await sees(page, "#sample");
  await assertAccessible(page, "a new home");
  assert.equal(await page.evaluate(() => window.asked), 0);
  await open(page);
  await page.tap("#home");
  await sees(page, "#may-be-erased", "seven days");
  await assertAccessible(page, "the shelf");
}, answeringPersist(false));

scenario("nothing is said of storage that will last", async (page) => {
  await open(page);
  await page.tap("#home");
  await sees(page, "#save-shelf");
  assert.deepEqual([await page.evaluate(() => window.asked), await page.locator("#may-be-erased").count()], [1, 0]);
}, answeringPersist(true));

/** Leaves the browser as one that has never seen the page. */
async function eraseStorage(page, url) {
  await page.goto(`${url}icon.svg`);
  await page.evaluate(() => new Promise((resolve) => (indexedDB.deleteDatabase("cagescan").onsuccess = () => resolve())));
  await page.goto(url);
  await sees(page, "main.new");
}

scenario("the shelf is saved to one file and restored, with games, times, pictures and collections", async (page, { url }) => {
  await chooseAll(page, { "a.json": puzzleLine(5), "b.json": puzzleLine(6) });
  await sees(page, "#summary", "2 puzzles");
  await startGame(page, PHOTO);
  await enter(page, "r1c1", digitOf("r1c1"));
  await sees(page, "#timer", /0:0[2-9]|0:[1-5]\d/);
  await page.tap("#home");
  const shelfNow = async () => [await page.innerText(".shelf-item"), await page.getAttribute(".shelf-item img", "src"), await page.innerText(".shelf-collection")];
  const before = await shelfNow();
  const saved = await savedBy(page, "#save-shelf");

  await eraseStorage(page, url);
  await page.setInputFiles("#file", saved);
  await sees(page, ".notice", "Restored 1 puzzle and 1 collection.");
  await page.reload();
  assert.deepEqual(await shelfNow(), before);
  await page.tap(".shelf-collection .open");
  await sees(page, "#summary", "2 puzzles");
  await page.tap("#home");
  await page.tap(".shelf-item .open");
  await page.tap("#undo");
  assert.equal(await digitIn(page, "r1c1"), "");
  await page.tap("#menu");
  await page.tap("#correct");
  await page.tap("#menu");
  await named(page, "Adjust the corners").tap();
  await sees(page, "#frame img");
});

scenario("restoring loses no game, and says what is wrong with a damaged file", async (page, { url }) => {
  await startGame(page);
  await enter(page, "r1c1", digitOf("r1c1"));
  await page.tap("#home");
  const saved = await savedBy(page, "#save-shelf");
  const restore = async (text, said) => {
    await page.setInputFiles("#file", { ...saved, buffer: Buffer.from(text) });
    await sees(page, ".notice", said);
  };
  const text = String(saved.buffer);

  await page.tap(".shelf-item .open");
  await enter(page, "r2c2", digitOf("r2c2"));
  await restore(text, "Restored 0 puzzles. 1 was here already.");
  await page.tap(".shelf-item .open");
  assert.equal(await digitIn(page, "r2c2"), digitOf("r2c2"));
  await page.tap("#undo");
  await page.tap("#undo");
  await enter(page, "r9c9", digitOf("r9c9"));
  await restore(text, "Restored 1 puzzle.");
  await restore(text, "1 was here already.");
  assert.equal(await page.locator(".shelf-item").count(), 2);

  await eraseStorage(page, url);
  await restore(text.replace(":1}", ":2}"), "newer cagescan");
  await restore(text.replaceAll('"cages":[', '"cages":[null,'), /Restored 0 puzzles.*damaged/s);
  await restore(text.slice(0, text.lastIndexOf('{"end"')), /Restored 1 puzzle.*cut short/s);
});

function actAsInstalledIphone() {
  window.shared = [];
  Object.assign(navigator, { standalone: true, canShare: () => true, share: async ({ files }) => void window.shared.push(files[0].name) });
}

scenario("an installed iPhone app hands a file to the share sheet, on a tap", async (page) => {
  page.on("download", () => assert.fail("it was downloaded"));
  await open(page);
  await page.tap("#home");
  await page.tap("#save-shelf");
  await page.locator(".notice").getByRole("button", { name: "Save" }).tap();
  assert.match(String(await page.evaluate(() => window.shared)), /^cagescan-shelf-\d{4}-\d\d-\d\d\.jsonl$/);
}, { prepare: (context) => context.addInitScript(actAsInstalledIphone) });

scenario("a file is kept through a cut in the network", async (page, { context }) => {
  await sees(page, "#sample");
  await context.setOffline(true);
  await choose(page, truth);
  await sees(page, ".notice.error", "does not answer");
  await context.setOffline(false);
  await named(page, "Try again").tap();
  await seesVerdict(page, "One solution");
}, { backends: ["http"] });

scenario("a photo that waits for the engine shows its progress, and is still read after a reload", async (page) => {
  await sees(page, "#sample");
  await page.evaluate(async () => {
    window.meddle = () => new Promise(() => {});
    (await import("./state/store.js")).update({ engine: { state: "loading", share: 0.43, isStalled: true } });
  });
  await choose(page, PHOTO);
  await sees(page, "#busy", "Waiting for the connection, 43%");
  await assertAccessible(page, "a waiting photo");
  await page.reload();
  await seesVerdict(page, "One solution");
}, { prepare: allowMeddling, backends: ["http"] });

/** The buttons of the screen that something else lies over. */
async function coveredButtons(page) {
  // While the page guards against a double tap, no button is found at any point.
  await page.locator("html:not(.settling)").waitFor();
  return page.locator("main button:visible").evaluateAll((buttons) =>
    buttons.flatMap((button) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      return button.contains(document.elementFromPoint(x + width / 2, y + height / 2)) ? [] : [button.textContent];
    }));
}

scenario("an error covers no button of Corners or of the camera", async (page) => {
  await sees(page, "#sample");
  await choose(page, "negatives/6x6.png");
  await named(page, "Place the corners").tap();
  await sees(page, "#read-corners");
  await chooseAll(page, { "junk.txt": "junk" });
  await sees(page, ".notice.error", "junk.txt");
  assert.deepEqual(await coveredButtons(page), []);
  await assertAccessible(page, "Corners with an error");

  await page.tap("#home");
  await page.tap("#open-camera");
  await sees(page, "button", "Choose a photo");
  await chooseAll(page, { "junk.txt": "junk" });
  await sees(page, ".notice.error", "junk.txt");
  assert.deepEqual(await coveredButtons(page), []);
});

scenario("the live regions stay from screen to screen, and say the same thing twice", async (page) => {
  await sees(page, "#sample");
  const regions = await page.locator("#spoken, .toasts[aria-live]").elementHandles();
  await startGame(page);
  assert.deepEqual(await Promise.all(regions.map((region) => region.evaluate((element) => element.isConnected))), [true, true]);
  const said = await page.evaluate(async () => {
    const { announce } = await import("./state/store.js");
    const heard = [];
    new MutationObserver(() => heard.push(document.getElementById("spoken").textContent)).observe(document.getElementById("spoken"), { childList: true });
    for (const texts of [["Undone."], ["Undone."], ["One.", "Two."]]) {
      texts.forEach((text) => announce(text));
      await new Promise((resolve) => setTimeout(resolve));
    }
    return heard;
  });
  assert.deepEqual(said, ["Undone.", "Undone.", "One. Two."]);
});
