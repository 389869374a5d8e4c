// A record's problems as questions that the user can answer one at a time.

import { distinct, listed } from "./lists.js";
import { cageOf, canMake, sumLeftFor } from "./puzzle.js";

/**
 * @import {Puzzle} from "./puzzle.js"
 * @import {Problem, Result} from "./record.js"
 *
 * @typedef {object} Doubt
 * @property {"sum" | "digit" | "wall" | "area" | "diagonals" | "whole"} kind
 * @property {string[]} cells One for a sum or a digit, and two for a wall.
 * @property {number[]} values What the picture suggests, likeliest first.
 * @property {string} code The problem's, or `unclear`.
 * @property {boolean} [mayBeGiven] Whether an unclear digit may be printed, so that a copy of the puzzle would lack it.
 * @property {string} [message] The problem's, for a doubt about the whole grid.
 */

/** An unclear digit that the solution does not need. It leaves the verdict standing. */
export const UNCLEAR = "unclear";
const POSSIBLE_GIVENS = "possible_givens";
/** Problems whose cells can each be settled by a look at the picture. */
const PLACES = ["covered", "unreadable_sum", "unclear_cages", "two_readings", "hard_to_read", "given_or_entry"];
/** Advice on the picture and remarks on the file, which ask no question. */
export const TIPS = ["too_small", "blurred", "not_drawn", "other_grid", "left_out"];
/** Solving the corrected puzzle finds these again if they still hold. */
const RULES = ["wrong_total", "impossible_sum", "cage_too_large", "repeated_given"];
/** As many buttons as fit across a phone, beside the one for any other value. */
const MOST_VALUES = 4;

/** @type {(puzzle: Puzzle, problem: Problem) => Doubt[]} */
function placesOf(puzzle, { code, cells, choices }) {
  if (choices?.length) {
    return choices.map((choice) => ({ ...choice, cells: choice.kind === "wall" ? choice.cells : choice.cells.slice(0, 1), code }));
  }
  const heads = cells.filter((cell) => code !== "given_or_entry" && cageOf(puzzle, cell)?.cells[0] === cell);
  const digits = cells.filter((cell) => code === "given_or_entry" || puzzle.givens[cell]);
  const rest = cells.filter((cell) => !heads.includes(cell) && !digits.includes(cell));
  /** @type {(kind: Doubt["kind"], within: string[]) => Doubt} */
  const doubt = (kind, within) => ({ kind, cells: within, values: [], code });
  const area = rest.length > 0 ? [doubt("area", cells)] : [];
  return [...area, ...heads.map((cell) => doubt("sum", [cell])), ...digits.map((cell) => doubt("digit", [cell]))];
}

/** @type {(puzzle: Puzzle, problem: Problem) => Doubt[]} */
function questionsOf(puzzle, problem) {
  const { code, cells, message } = problem;
  if ([...TIPS, ...RULES, "unclear_digits", POSSIBLE_GIVENS].includes(code)) return [];
  if (PLACES.includes(code) && cells.length > 0) return placesOf(puzzle, problem);
  return [{ kind: code === "unclear_diagonals" ? "diagonals" : "whole", cells, values: [], code, message }];
}

/** @param {Doubt} doubt */
export const doubtKey = (doubt) => `${doubt.kind} ${doubt.cells} ${doubt.kind === "whole" ? doubt.code : ""}`;

/** @type {(puzzle: Puzzle, record: Result) => Doubt[]} */
export function doubtsOf(puzzle, record) {
  const isUnsure = record.status === "uncertain";
  const doubts = isUnsure ? record.problems.flatMap((problem) => questionsOf(puzzle, problem)) : [];
  const possibleGivens = record.problems.flatMap((problem) => (problem.code === POSSIBLE_GIVENS ? problem.cells : []));
  const choices = record.problems.flatMap((problem) => problem.choices ?? []);
  /** @type {(cell: string, code: string) => Doubt} */
  const digitDoubt = (cell, code) => {
    const values = choices.find((choice) => choice.kind === "digit" && choice.cells[0] === cell)?.values ?? [];
    return { kind: "digit", cells: [cell], values, code };
  };
  // An unsure reading must always need the user's word.
  if (isUnsure && doubts.length === 0) doubts.push(...possibleGivens.map((cell) => digitDoubt(cell, POSSIBLE_GIVENS)));
  if (isUnsure && doubts.length === 0) doubts.push({ kind: "whole", cells: [], values: [], code: "unconfirmed" });
  for (const cell of record.unclear ?? []) {
    doubts.push({ ...digitDoubt(cell, UNCLEAR), ...(possibleGivens.includes(cell) && { mayBeGiven: true }) });
  }
  const keys = doubts.map(doubtKey);
  return doubts.filter((doubt, index) => keys.indexOf(doubtKey(doubt)) === index);
}

/** @param {Doubt} doubt */
export const isAboutClues = (doubt) => doubt.code !== UNCLEAR;

/**
 * Whether it must go with the puzzle when that is written out.
 * @param {Doubt} doubt
 */
export const isAboutACopy = (doubt) => isAboutClues(doubt) || Boolean(doubt.mayBeGiven);

/**
 * A doubt as the problem that a puzzle file holds for it, from which `doubtsOf` makes the same question again.
 * @type {(doubt: Doubt) => Problem}
 */
export function asProblem({ kind, cells, values, code, message, mayBeGiven }) {
  const choices = kind === "sum" || kind === "digit" || kind === "wall" ? [{ kind, cells, values }] : [];
  const subject = cells.length > 0 ? `The ${kind === "area" || kind === "whole" ? "reading" : kind} at ${listed(cells)}` : "The reading";
  const words = message ?? `${subject} is in doubt; compare it with the printed puzzle.`;
  return { code: mayBeGiven ? POSSIBLE_GIVENS : code, message: words, cells, choices };
}

/**
 * The sum as read, the one that 405 asks for, and the picture's other readings; those that the cage can make first.
 * @type {(puzzle: Puzzle, doubt: Doubt) => number[]}
 */
export function likelySums(puzzle, { cells, values }) {
  const cage = cageOf(puzzle, cells[0]);
  const sums = distinct([cage?.sum, cage && sumLeftFor(puzzle, cage), ...values].flatMap((sum) => sum || []));
  const fits = (/** @type {number} */ sum) => Number(canMake(puzzle, cage?.cells.length ?? 1, sum));
  return sums.sort((a, b) => fits(b) - fits(a)).slice(0, MOST_VALUES);
}
