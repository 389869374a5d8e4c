// node bench.js PHOTO
// Times the static app in headless Chromium, once warm, and prints one line of JSON:
// photo_ms from the file's bytes to the answer, frames_per_second of following a grid at 720x1280,
// and combine_ms to read six views together.

import { holdFile } from "./engine.js";
import { fixture, launch, serveFolder } from "./hosts.js";

/** Runs in the browser. The first runs are dropped, since V8 optimises the engine during them. */
function addTimer() {
  globalThis.medianMs = async (work, runs) => {
    const times = [];
    for (let run = 0; run < 2 * runs; run += 1) {
      const start = performance.now();
      await work();
      times.push(performance.now() - start);
    }
    return times.slice(runs).sort((a, b) => a - b)[runs >> 1];
  };
}

async function timePhoto() {
  const { requestJson } = await import("./backend.js");
  const scan = async () => {
    const { grids } = await requestJson("scan", { file: globalThis.file, query: { brief: true } });
    if (!grids[0].record.puzzle) throw new Error("the photo holds no puzzle");
  };
  return { photo_ms: Math.round(await globalThis.medianMs(scan, 9)) };
}

async function timeCamera() {
  const { LiveScan } = await import("./camera/live.js");
  const { requestJson } = await import("./backend.js");
  const photo = await createImageBitmap(globalThis.file);
  const context = new OffscreenCanvas(720, 1280).getContext("2d", { willReadFrequently: true });
  const live = new LiveScan();
  const follow = async () => {
    context.drawImage(photo, -60, 220, 840, 840);
    await live.follow({ pixels: context.getImageData(0, 0, 720, 1280), left: 0, top: 0, scale: 1 }, new AbortController().signal);
    if (!live.mesh) throw new Error("the grid was lost");
  };
  const frameMs = await globalThis.medianMs(follow, 31);
  const bytes = Array(6).fill(live.views[0]);
  const combineMs = await globalThis.medianMs(() => requestJson("combine", { bytes }), 5);
  return { frames_per_second: Math.round(10_000 / frameMs) / 10, combine_ms: Math.round(combineMs) };
}

if (process.argv.length !== 3) {
  console.error("usage: node bench.js PHOTO");
  process.exit(2);
}
const host = await serveFolder();
const browser = await launch();
try {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.goto(host.url);
  await page.evaluate(addTimer);
  await holdFile(page, process.argv[2]);
  const photo = await page.evaluate(timePhoto);
  await holdFile(page, fixture("photos/newspaper.jpg"));
  console.log(JSON.stringify({ ...photo, ...(await page.evaluate(timeCamera)) }));
} finally {
  await browser.close();
  host.stop();
}
