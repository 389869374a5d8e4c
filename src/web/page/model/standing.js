// What may be said of a puzzle as it stands. Every screen takes its verdict from here, so that none says more than is known.

import { isAsScanned, isSure, knownVerdict, openDoubts } from "./item.js";
import { counted } from "./lists.js";
import { cellsOf, isBlank, isCovered } from "./puzzle.js";

/**
 * @import {Item} from "./item.js"
 *
 * @typedef {object} Standing
 * @property {"unique" | "multiple" | "invalid" | "timeout" | "unsure" | "unfinished" | "checking" | "failed"} state
 * @property {"good" | "warn" | "bad" | "quiet"} tone
 * @property {string} headline
 * @property {string} detail
 */

/** @type {Record<string, Omit<Standing, "detail">>} */
const VERDICTS = {
  unique: { state: "unique", tone: "good", headline: "One solution" },
  multiple: { state: "multiple", tone: "warn", headline: "Several solutions" },
  invalid: { state: "invalid", tone: "bad", headline: "No solution" },
  timeout: { state: "timeout", tone: "warn", headline: "The search ran out of time" },
};

/** @param {Item} item */
function provenance(item) {
  if (!item.scanned) return "as entered";
  if (!isAsScanned(item)) return "as corrected";
  return item.scanned.verdict ? "as read" : "as you confirmed it";
}

/** @type {(item: Item, failure?: string) => Standing} */
export function standingOf(item, failure) {
  const { puzzle } = item.reading;
  const verdict = knownVerdict(item);
  if (!isSure(item)) {
    const detail = `${counted(openDoubts(item).length, "doubt")} to settle`;
    return { state: "unsure", tone: "warn", headline: "Not sure of the reading", detail };
  }
  if (isBlank(puzzle)) return { state: "unfinished", tone: "quiet", headline: "An empty grid", detail: "no cages yet" };
  const isBeingTyped = !item.scanned && puzzle.cages.length > 0 && !isCovered(puzzle);
  if (isBeingTyped && verdict?.status !== "unique" && verdict?.status !== "invalid") {
    return { state: "unfinished", tone: "quiet", headline: "Not finished", detail: `${cellsOf(puzzle.cages).length} of 81 cells in cages` };
  }
  if (verdict && VERDICTS[verdict.status]) return { ...VERDICTS[verdict.status], detail: provenance(item) };
  if (verdict || failure) return { state: "failed", tone: "warn", headline: "Not checked", detail: "the check failed" };
  return { state: "checking", tone: "quiet", headline: "Checking…", detail: provenance(item) };
}
