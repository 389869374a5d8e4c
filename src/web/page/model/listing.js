// A collection's grids as the rows of its list. Like `standing.js`, it says no more of a grid than is known.

import { hasDoubts } from "./collection.js";
import { titleOf } from "./item.js";
import { capitalised } from "./lists.js";
import { placeInFile } from "./names.js";
import { causeOf } from "./record.js";

/**
 * @import {Collection, ListedGrid, Part, Placed} from "./collection.js"
 *
 * @typedef {{key: string, file: Part, page: number, index: number, siblings: number, grid: ListedGrid}} Entry A grid, and its page.
 * @typedef {{kind: "erratum" | "doubt" | "inference" | "settled", at: number, summary: string, details: string[]}} Finding
 * @typedef {{summary: string, findings: Finding[], illustrated: number[], roles: {number?: number, answer_to?: number}[]}} Proofreading
 * @typedef {Proofreading & {records: Placed[]}} Review With the records that were proof-read, as amended.
 *
 * @typedef {object} Verdict
 * @property {"bad" | "warn" | "good" | "quiet"} tone
 * @property {string} verdict
 * @property {string} [detail]
 *
 * @typedef {Entry & Verdict & {heading: string, place: string, grade: string, isInferred: boolean}} Row
 */

/** Rows of these tones come first, in this order. */
const FAULTS = ["bad", "warn"];
/** What is worth saying of a sound puzzle. Its other problems are about a player's digits. */
const REMARKS = ["other_grid", "left_out"];

/** @type {Record<string, Verdict>} */
const BY_STATUS = {
  unique: { tone: "good", verdict: "One solution" },
  multiple: { tone: "bad", verdict: "Several solutions" },
  invalid: { tone: "bad", verdict: "No solution" },
  uncertain: { tone: "warn", verdict: "Not sure of the reading" },
  timeout: { tone: "warn", verdict: "The search ran out of time" },
  error: { tone: "warn", verdict: "It could not be opened" },
  no_puzzle: { tone: "quiet", verdict: "Not a 9x9 puzzle" },
};

/**
 * A cover, or a page of text.
 * @param {Entry} entry
 */
export const hasNoGrid = ({ grid: { record } }) => record.status === "no_puzzle" && record.problems.every(({ code }) => code === "no_grid");

/** @type {(collection: Collection, entry: Entry) => string} */
export function placeOf(collection, entry) {
  const within = placeInFile(entry);
  return collection.files.length > 1 || within.length === 0 ? [entry.file.name, ...within].join(", ") : capitalised(within.join(", "));
}

/**
 * What the grid alone shows. A filled one may be an answer, which only the whole book can judge.
 * @type {(record: Placed, isFilled: boolean) => Verdict}
 */
function ownVerdict(record, isFilled) {
  if (isFilled && !hasDoubts(record)) return { tone: "quiet", verdict: "A filled grid" };
  const verdict = BY_STATUS[record.status] ?? BY_STATUS.error;
  const problems = verdict.tone === "good" ? record.problems.filter(({ code }) => REMARKS.includes(code)) : record.problems;
  return { ...verdict, detail: causeOf({ ...record, problems }) };
}

/** @type {(record: Placed, role: Proofreading["roles"][0], findings: Finding[], isFilled: boolean) => Verdict} */
function bookVerdict(record, role, findings, isFilled) {
  const open = findings.filter(({ kind }) => kind !== "settled");
  if (open.length > 0) {
    const tone = open.some(({ kind }) => kind === "erratum") ? "bad" : "warn";
    return { tone, verdict: open.map(({ summary }) => summary).join(". "), detail: open.flatMap(({ details }) => details).join(" ") };
  }
  if (typeof role.answer_to === "number") return { tone: "good", verdict: `Answers puzzle ${role.answer_to}` };
  return ownVerdict(record, isFilled && typeof role.number !== "number");
}

/** @type {(role: Proofreading["roles"][0] | undefined) => string | undefined} */
function subjectOf(role) {
  if (typeof role?.number === "number") return `Puzzle ${role.number}`;
  return typeof role?.answer_to === "number" ? `Answer ${role.answer_to}` : undefined;
}

/**
 * The errata, then the doubts, then the rest, each in reading order. Without a review, each grid speaks for itself.
 * @type {(collection: Collection, entries: Entry[], review?: Review) => Row[]}
 */
export function rowsOf(collection, entries, review) {
  /** @type {Finding[][]} */
  const findingsAt = entries.map(() => []);
  for (const finding of review?.findings ?? []) findingsAt[finding.at].push(finding);
  const rows = entries.map((entry, at) => {
    const record = review?.records[at] ?? entry.grid.record;
    const place = placeOf(collection, entry);
    const heading = titleOf(record) ?? subjectOf(review?.roles[at]);
    const { is_filled } = entry.grid;
    return {
      ...entry,
      ...(review ? bookVerdict(record, review.roles[at], findingsAt[at], is_filled) : ownVerdict(record, is_filled)),
      heading: heading ?? place,
      place: heading ? place : "",
      grade: record.difficulty && record.grade !== undefined ? `${capitalised(record.difficulty)}, ${record.grade.toFixed(1)}` : "",
      isInferred: findingsAt[at].some(({ kind }) => kind === "inference"),
    };
  });
  const rank = (/** @type {Row} */ row) => (FAULTS.includes(row.tone) ? FAULTS.indexOf(row.tone) : FAULTS.length);
  return rows.filter((row) => !hasNoGrid(row) || FAULTS.includes(row.tone)).sort((a, b) => rank(a) - rank(b));
}
