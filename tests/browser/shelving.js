// Steps that the scenarios of the shelf and of collections share.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import axe from "axe-core";

/** Chooses several files at once, given by name as text or as puzzle files. */
export async function chooseAll(page, contents) {
  const files = Object.entries(contents).map(([name, content]) => {
    const text = typeof content === "string" ? content : JSON.stringify(content);
    return { name, mimeType: "text/plain", buffer: Buffer.from(text) };
  });
  await page.locator("main").waitFor();
  await page.setInputFiles("#file", files);
}

/** Taps something that saves a file, and gives that file. */
export async function savedBy(page, selector) {
  const [saved] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return { name: saved.suggestedFilename(), mimeType: "application/octet-stream", buffer: readFileSync(await saved.path()) };
}

/** Runs axe-core on the screen as it stands, in both themes. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const { violations } = await page.evaluate(() => window.axe.run());
    assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${colorScheme}: ${id} at ${target}`)), []);
  }
}
