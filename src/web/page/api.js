// The server's routes. docs/web.md describes them.

/**
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 * @typedef {import("./puzzle.js").Digits} Digits
 * @typedef {{puzzle: Puzzle, entries: Digits, allow_repeats: boolean}} Position
 * @typedef {{code: string, message: string, cells: string[]}} Problem
 * @typedef {{status: string, puzzle?: Puzzle, entries: Digits, solution?: string, corners?: number[][],
 *   problems: Problem[], repairs: {cells: string[], kind: string, reason: string}[]}} Result
 * @typedef {{record: Result, mesh: unknown, straightened: string | null}} Grid
 * @typedef {{url: string, width: number, height: number}} Picture
 * @typedef {{page: number, pages: number, picture: Picture | null, grids: Grid[]}} Scan
 * @typedef {{text: string, cells: string[], technique?: string, steps?: {text: string}[]}} Hint
 */

const LARGEST_UPLOAD_MB = 64;

/**
 * @param {string} route
 * @param {BodyInit} body
 */
async function post(route, body) {
  const response = await fetch(`/api/${route}`, { method: "POST", body }).catch(() => {
    throw new Error("cagescan does not answer. Is `cagescan serve` still running?");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * @param {File} file
 * @param {number} page
 * @param {number[][]} [corners]
 * @returns {Promise<Scan>}
 */
export async function scan(file, page, corners) {
  if (file.size > LARGEST_UPLOAD_MB << 20) throw new Error(`it is past the limit of ${LARGEST_UPLOAD_MB} MB`);
  return (await post(`scan?page=${page}${corners ? `&corners=${corners.flat()}` : ""}`, file)).json();
}

/**
 * @param {Position} position
 * @returns {Promise<Result>}
 */
export const solve = async (position) => (await post("solve", JSON.stringify(position))).json();

/**
 * @param {Position} position
 * @param {string} level
 * @returns {Promise<Hint>}
 */
export const hint = async (position, level) => (await post(`hint?level=${level}`, JSON.stringify(position))).json();

/**
 * @param {{sum: number, cells: number, with: number[]}} cage
 * @returns {Promise<string[]>}
 */
export const combos = async (cage) => (await (await post("combos", JSON.stringify(cage))).json()).sets;

/**
 * @param {Puzzle} puzzle
 * @param {string} format
 */
export const exported = async (puzzle, format) => (await post(`export?format=${format}`, JSON.stringify({ puzzle }))).blob();

/**
 * @param {Position & {mesh: unknown}} position
 * @param {File} file
 * @param {number} page
 */
export const overlay = async (position, file, page) =>
  (await post(`overlay?page=${page}`, new Blob([JSON.stringify(position), "\n", file]))).blob();
