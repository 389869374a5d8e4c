// The static app: loading, installing, updating, sharing, and a worker that fails.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { holdFile, moduleOf, piecesOf, scanned } from "./engine.js";
import { SMALL_PHONE, WEB_FOLDER, fixture, inProject, scenario, sees, serveFolder, truthOf } from "./harness.js";
import { PHOTO, choose, digitOf, enter, inOrder, open, startGame, truth } from "./steps.js";

const IN_APP = { backends: ["worker"] };
const INSTALLED = { ...IN_APP, device: { ...SMALL_PHONE, serviceWorkers: "allow" }, host: () => serveFolder() };

const scratch = mkdtempSync(join(tmpdir(), "cagescan-app-"));
after(() => rmSync(scratch, { recursive: true }));

async function playOneDigit(page) {
  await startGame(page);
  await enter(page, "r1c1", digitOf("r1c1"));
  await seesGame(page);
}

const seesGame = (page) => sees(page, "main.play #cell-r1c1 .digit", digitOf("r1c1"));

scenario(
  "after one visit it starts and reads with no network",
  async (page, { context, url, server }) => {
    await page.locator("#offline").waitFor();
    await page.close();
    server.stop();
    const again = await context.newPage();
    await again.goto(`${url}index.html?from=home`);
    await again.click("#sample");
    await sees(again, "#verdict", "One solution");
  },
  INSTALLED,
);

scenario(
  "it can be installed under a sub-path",
  async (page, { context, url }) => {
    await page.locator("#offline").waitFor();
    const session = await context.newCDPSession(page);
    const { errors, manifest } = await session.send("Page.getAppManifest");
    assert.deepEqual([errors, manifest.startUrl, manifest.scope], [[], url, url]);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
    const { icons } = await (await fetch(`${url}app.webmanifest`)).json();
    for (const { src, sizes } of icons) {
      const png = Buffer.from(await (await fetch(url + src)).arrayBuffer());
      assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
    }
  },
  INSTALLED,
);

const published = join(scratch, "published");

function publishNewVersion() {
  const customSection = Buffer.from([0, 2, 1, 120]);
  writeFileSync(join(scratch, "next.wasm"), Buffer.concat([moduleOf(WEB_FOLDER), customSection]));
  writeFileSync(join(scratch, "next.rest.wasm"), moduleOf(WEB_FOLDER, "rest"));
  execFileSync(inProject("scripts/build-web"), ["--engine", join(scratch, "next.wasm"), "--out", published]);
}

scenario(
  "an update waits to be asked for, and keeps the game",
  async (page, { server }) => {
    const version = () => page.evaluate(async () => (await import("./engine/build.js")).build.version);
    await page.locator("#offline").waitFor();
    await playOneDigit(page);
    const first = await version();
    publishNewVersion();
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await page.locator(".upgrade button").first().waitFor();
    assert.equal(await version(), first);
    server.stop();
    await Promise.all([page.waitForEvent("load"), page.locator(".upgrade button").first().click()]);
    await seesGame(page);
    const second = await version();
    assert.notEqual(second, first);
    const versions = (await page.evaluate(() => caches.keys())).filter((name) => !name.includes("shared"));
    assert.deepEqual(versions.map((name) => name.split(" ").at(-1)), [second]);
    assert.equal((await scanned(page, fixture(PHOTO)))[0].status, "unique");
  },
  { ...INSTALLED, host: () => (cpSync(WEB_FOLDER, published, { recursive: true }), serveFolder(published)) },
);

/** Submits the form that the manifest describes, as the system does. */
async function share(page, text) {
  const submit = async (text) => {
    const target = (await (await fetch("app.webmanifest")).json()).share_target;
    const form = Object.assign(document.createElement("form"), { action: target.action, method: target.method, enctype: target.enctype });
    const input = form.appendChild(document.createElement("input"));
    if (text) Object.assign(input, { name: target.params.text, value: text });
    else {
      const transfer = new DataTransfer();
      transfer.items.add(new File([globalThis.file], "Monday.jpg", { type: "image/jpeg" }));
      Object.assign(input, { name: target.params.files[0].name, type: "file", files: transfer.files });
    }
    document.body.append(form);
    setTimeout(() => form.submit());
  };
  await Promise.all([page.waitForEvent("load"), page.evaluate(submit, text)]);
}

scenario(
  "pictures and links can be shared to it, with no network",
  async (page, { url, server }) => {
    await page.locator("#offline").waitFor();
    server.stop();
    await holdFile(page, fixture(PHOTO));
    await share(page);
    await sees(page, "#verdict", "One solution");
    const link = await page.evaluate(async (puzzle) => {
      const { request } = await import("./backend.js");
      return (await request("export", { json: { puzzle }, query: { format: "fpuzzles" } })).text();
    }, truthOf("photos/thumb.jpg"));
    await share(page, `Try this one: ${link.trim()}`);
    await sees(page, "#verdict", "One solution");
    await page.goto(url);
    await page.locator(".shelf-item").nth(1).waitFor();
    assert.equal(await page.locator(".shelf-item").count(), 2);
  },
  INSTALLED,
);

let finishDownload;
const download = new Promise((resolve) => (finishDownload = resolve));

scenario(
  "the page works and shows progress while the engine loads",
  async (page) => {
    await page.locator("#engine").waitFor();
    await choose(page, PHOTO);
    finishDownload();
    await sees(page, "#verdict", "One solution");
    await page.locator("#engine").waitFor({ state: "hidden" });
  },
  { ...IN_APP, prepare: (context) => context.route("**/*.bin", (route) => download.then(() => route.continue())) },
);

scenario(
  "pictures are read, played and hinted at without the rest of the engine, which a HEIC photo then fetches",
  async (page, { context }) => {
    const rest = piecesOf(WEB_FOLDER, "rest").map(({ name }) => name);
    assert.ok(rest.length > 0, "the engine was built without binaryen");
    const fetched = [];
    context.on("request", (request) => fetched.push(...rest.filter((name) => request.url().endsWith(name))));
    for (const name of ["photos/classic.jpg", "photos/thumb.jpg", "photos/misprint.jpg", "screenshots/tinted.png"]) {
      assert.ok((await scanned(page, fixture(name)))[0].puzzle);
    }
    await startGame(page, PHOTO);
    await page.tap("#hint");
    await sees(page, "#hint-text");
    assert.deepEqual(fetched, []);
    assert.equal((await scanned(page, fixture("forms/newspaper.heic")))[0].status, "unique");
    assert.deepEqual(fetched.toSorted(), rest.toSorted());
  },
  IN_APP,
);

async function readsAgainAndKeptTheGame(page) {
  await seesGame(page);
  await open(page, "photos/classic.jpg");
  await sees(page, "#verdict", "One solution");
  await page.goBack();
  await seesGame(page);
}

// The engine asks the time whenever it solves, so a broken clock fails it in the midst of its work.
scenario(
  "a worker that traps is replaced, and nothing is lost",
  async (page) => {
    await playOneDigit(page);
    await page.workers()[0].evaluate(() => void (performance.now = () => NaN));
    await choose(page, "photos/classic.jpg");
    await sees(page, ".notice", /stopped unexpectedly \(.*NaN.*\) and was restarted/);
    await readsAgainAndKeptTheGame(page);
  },
  IN_APP,
);

scenario(
  "a worker that overruns is replaced, and nothing is lost",
  async (page) => {
    await playOneDigit(page);
    await page.workers()[0].evaluate(() => {
      performance.now = () => {
        console.log("stuck");
        for (;;);
      };
    });
    const stuck = page.waitForEvent("console", (message) => message.text() === "stuck");
    await choose(page, "photos/classic.jpg");
    await stuck;
    await page.clock.runFor(101_000);
    await sees(page, ".notice", "took over 100 seconds and was restarted");
    await readsAgainAndKeptTheGame(page);
  },
  { ...IN_APP, prepare: (context) => context.clock.install() },
);

scenario("every kind of file is read, by the browser or by the engine", async (page) => {
  const exported = async (format) => {
    const write = async (json) => {
      const { request } = await import("./backend.js");
      return [...new Uint8Array(await (await request("export", { json, query: { format: json.format } })).arrayBuffer())];
    };
    return Buffer.from(await page.evaluate(write, { puzzle: truth, format }));
  };
  const svg = await exported("svg");
  const withText = Buffer.from(String(svg).replace("</svg>", '<text x="0" y="-0.1" font-size="0.2">Monday</text></svg>'));
  const files = [
    [fixture(PHOTO), "photo"],
    [fixture("forms/newspaper.heic"), "photo"],
    [await exported("png"), "screenshot"],
    [await exported("pdf"), "document"],
    [svg, "document"],
    [withText, "document"],
  ];
  for (const [file, medium] of files) {
    const records = await scanned(page, file);
    assert.equal(records.message, undefined);
    assert.deepEqual([records[0].status, records[0].medium], ["unique", medium]);
    assert.deepEqual(inOrder(records[0].puzzle.cages), inOrder(truth.cages));
  }
  assert.equal((await scanned(page, fixture("forms/colour-420.avif")))[0].status, "no_puzzle");
  assert.match((await scanned(page, readFileSync(fixture(PHOTO)).subarray(0, 50_000))).message, /cut short/);
});

scenario("a PDF that relies on a standard font is read", async (page) => {
  const { givens, solution } = truthOf("photos/classic.jpg");
  const lines = Array.from({ length: 10 }, (_, line) => {
    const at = 50 + 40 * line;
    return `${line % 3 ? 1 : 3} w 50 ${at} m 410 ${at} l ${at} 50 m ${at} 410 l S`;
  });
  const digits = Object.entries(givens).map(([cell, digit]) => `BT /F 26 Tf ${23 + 40 * cell[3]} ${421 - 40 * cell[1]} Td (${digit}) Tj ET`);
  const content = [...lines, ...digits].join("\n");
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Count 1/Kids[3 0 R]>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 460 460]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
    `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join("");
  const [record] = await scanned(page, Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF\n`));
  assert.equal(record.solution, solution);
});
