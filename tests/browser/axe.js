// axe-core, for any scenario to run on the screen that it has reached.

import assert from "node:assert/strict";
import axe from "axe-core";

const WCAG_AA = { type: "tag", values: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] };
/** Nothing else changes with the colours. */
const CONTRAST = { type: "rule", values: ["color-contrast"] };

/** Fails on any breach of WCAG 2.1 AA, in the light colours or the dark. */
export async function assertAccessible(page, name) {
  // The page's policy allows no script tag.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const [colorScheme, runOnly] of [["dark", CONTRAST], ["light", WCAG_AA]]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const breaches = await page.evaluate(async (rules) => {
      const { violations } = await window.axe.run({ runOnly: rules, resultTypes: ["violations"] });
      return violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
    }, runOnly);
    assert.deepEqual(breaches, [], `${name}, ${colorScheme}`);
  }
}
