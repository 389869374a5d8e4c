// What the back end answers. docs/records.md describes the keys.

/**
 * @import {Digits, Marks, Puzzle} from "./puzzle.js"
 * @import {Mend} from "./reading.js"
 *
 * @typedef {{kind: "sum" | "digit" | "wall", cells: string[], values: number[]}} Choice
 * @typedef {{code: string, message: string, cells: string[], choices?: Choice[], mend?: Mend[]}} Problem
 * @typedef {{cells: string[], reason: string}} Repair
 * @typedef {{status: string, solution?: string, problems: Problem[]}} Verdict
 * @typedef {Verdict & {puzzle?: Puzzle & {title?: string}, entries: Digits, marks?: Marks, unclear?: string[],
 *   corners?: number[][], repairs: Repair[]}} Result
 * @typedef {{record: Result, mesh: unknown, straightened: string | null}} Grid
 * @typedef {{url: string, width: number, height: number}} Picture
 * @typedef {{page: number, pages: number, picture: Picture | null, grids: Grid[]}} Scan
 */

/** These concern the player's digits, which change, and naming their cells would give the solution away. */
const ABOUT_THE_PLAYER = ["wrong_entries", "wrong_answer", "unclear_digits", "possible_givens"];

/**
 * The part of a record that depends on the puzzle alone.
 * @param {Result} record
 * @returns {Verdict}
 */
export const verdictOf = ({ status, solution, problems }) => ({
  status,
  solution,
  problems: problems.filter((problem) => !ABOUT_THE_PLAYER.includes(problem.code)),
});

/** @param {Result} record */
export const causeOf = (record) => record.problems.map((problem) => problem.message).join(" ");
