// The folder that is published: the app alone, with its licences, and nothing of the machine that built it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, symlinkSync, cpSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { moduleOf, piecesOf } from "./engine.js";
import { BACKENDS, WEB_FOLDER, inProject, scenario, sees } from "./harness.js";

const IN_APP = { skip: !BACKENDS.includes("worker") };
const scratch = mkdtempSync(join(tmpdir(), "cagescan-published-"));
after(() => rmSync(scratch, { recursive: true }));

const filesIn = (folder) => readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile()).sort();

/** What the service worker stores is all that the app uses. */
function appFiles(folder) {
  const { files, pieces } = JSON.parse(readFileSync(join(folder, "service-worker.js"), "utf8").match(/const BUILD = (.*);/)[1]);
  return [...files.filter((name) => name !== "./"), ...pieces, "index.html", "service-worker.js"].sort();
}

function plant(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** Builds in a stand-in for the project, so that its target/web can be spoilt. The engine is an empty module. */
function buildInCopy(...flags) {
  const root = join(scratch, "project");
  if (!existsSync(root)) {
    for (const name of ["build-web", "assemble_web.py", "web_licences.py"]) cpSync(inProject(`scripts/${name}`), join(root, "scripts", name));
    for (const name of ["Cargo.toml", "Cargo.lock", "LICENSE-MIT", "LICENSE-APACHE", "src", "models", "fixtures"]) symlinkSync(inProject(name), join(root, name));
    writeFileSync(join(root, "empty.wasm"), "\0asm\x01\0\0\0");
  }
  execFileSync(join(root, "scripts/build-web"), ["--engine", join(root, "empty.wasm"), ...flags], { stdio: "pipe" });
  return join(root, "target/web");
}

test("it holds the app alone, in small files that name no folder of the builder's", IN_APP, () => {
  assert.deepEqual(filesIn(WEB_FOLDER), appFiles(WEB_FOLDER));
  const contents = filesIn(WEB_FOLDER).map((name) => [name, readFileSync(join(WEB_FOLDER, name))]);
  for (const [name, content] of contents) assert.ok(content.length <= 20 << 20, `${name} is past 20 MiB`);
  assert.ok(piecesOf(WEB_FOLDER).length > 1);
  const folders = [join(homedir(), ".cargo"), join(homedir(), ".rustup"), inProject("target"), inProject("src/")];
  for (const [name, content] of [...contents, ...["engine", "rest"].map((part) => [part, moduleOf(WEB_FOLDER, part)])]) {
    for (const folder of folders) assert.ok(!content.includes(folder), `${name} names ${folder}`);
  }
});

test("what Cargo once left in target/web is removed", IN_APP, () => {
  const folder = buildInCopy();
  plant(folder, { ".cargo-lock": "", "deps/libsyn.rlib": "", "build/serde/output": "", "engine-0123.wasm": "" });
  buildInCopy();
  assert.deepEqual(filesIn(folder), appFiles(folder));
  assert.ok(!existsSync(join(folder, "deps")));
});

test("in a folder of the user's, an earlier build is replaced and all else stays", IN_APP, () => {
  const folder = join(scratch, "site");
  const earlier = { engine: "engine-0123.wasm", files: ["./", "view/gone.js", "../beside.txt"] };
  plant(folder, { "service-worker.js": `const BUILD = ${JSON.stringify(earlier)};`, "engine-0123.wasm": "", "view/gone.js": "", CNAME: "", "../beside.txt": "" });
  buildInCopy("--out", folder);
  assert.deepEqual(filesIn(folder), [...appFiles(folder), "CNAME"].sort());
  assert.ok(existsSync(join(scratch, "beside.txt")));
});

scenario(
  "the page links the licences of the crates, the fonts and the training data",
  async (page) => {
    await page.click("#licences");
    await sees(page, "h1", "Licences");
    const text = await page.locator("main").textContent();
    for (const words of ["tract-core", "hayro-font", "PDFium", "SIL OPEN FONT LICENSE", "Alpaydin", "MNIST", "Apache License"]) {
      assert.ok(text.toLowerCase().includes(words.toLowerCase()), `nothing on ${words}`);
    }
    await page.getByRole("link", { name: "Back to cagescan" }).click();
    await page.locator("#sample").waitFor();
  },
  { backends: ["worker"] },
);
