// node agree.js FOLDER...
// Reads each file of the folders in the static app and with the command, and fails if their records differ.

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { scanned } from "./engine.js";
import { BINARY, launch, serveFolder } from "./hosts.js";

/**
 * What a record states, less the digits that `other` calls unclear. The browser's decoder differs from ours by a level
 * or two, which moves corners and can tip a digit into doubt.
 */
function stated({ status, puzzle, entries, solution }, other) {
  const clear = Object.entries(entries).filter(([cell]) => !other.unclear?.includes(cell));
  return status === "uncertain" ? { status } : { status, puzzle, solution, clear };
}

const agree = (ours, theirs) =>
  ours.length === theirs.length && ours.every((record, at) => isDeepStrictEqual(stated(record, theirs[at]), stated(theirs[at], record)));

function native(path) {
  const { stdout, error } = spawnSync(BINARY, ["solve", "--json", path], { encoding: "utf8", maxBuffer: 1 << 28 });
  if (error) throw error;
  const records = stdout.trim().split("\n").map((line) => JSON.parse(line));
  return records.filter((record) => record.page === 1);
}

const folders = process.argv.slice(2);
const paths = folders.flatMap((folder) => readdirSync(folder).filter((name) => !/\.(json|md)$/.test(name)).map((name) => join(folder, name)));
const host = await serveFolder();
const browser = await launch();
let agreed = 0;
try {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.goto(host.url);
  for (const path of paths) {
    const answer = await scanned(page, path);
    const [inApp, inCommand] = [answer.message ? [{ status: "error", entries: {} }] : answer, native(path)];
    if (agree(inApp, inCommand)) agreed += 1;
    else console.log(`${path}: ${answer.message ?? inApp.map(({ status }) => status)} in the app, ${inCommand.map(({ status }) => status)} with the command`);
  }
} finally {
  await browser.close();
  host.stop();
}
console.log(`${agreed} of ${paths.length} files agree`);
process.exitCode = paths.length > 0 && agreed === paths.length ? 0 : 1;
