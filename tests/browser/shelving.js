// Steps that the scenarios of the shelf and of collections share.

import { readFileSync } from "node:fs";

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
