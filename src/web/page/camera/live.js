// One live scan. The handlers keep nothing between requests, so the trail and the recent views are held here.

import { request, requestJson } from "../backend.js";

/**
 * @typedef {number[][][]} Mesh Ten rows of ten points.
 * @typedef {{digit: string, x: number, y: number, right: number[], down: number[]}} Digit
 *   Its cell's top left corner and two sides, in the columns and rows of the live mesh.
 * @typedef {object} Reading
 * @property {boolean} isSure
 * @property {{status: string, puzzle?: unknown, solution?: string, problems: {message: string}[]}} record
 * @property {{file: File, scan: any}} result
 * @property {Digit[]} digits The solution in the empty cells.
 */

/** Enough for glare to move on, and soon forgotten if the light or the page changes. */
const MOST_VIEWS = 12;
/** Frames closer together than this show the same glare and the same blur. */
const VIEW_INTERVAL_MS = 200;
/** The outline stands still during a reading, so most frames go without one. */
const VIEWS_BETWEEN_READINGS = 3;
const NEWLINE = 10;

/**
 * Takes the solution from the grid as it was read, which may be turned, to the grid as the camera follows it.
 * @param {any} combined The answer of the route `combine`.
 */
function solutionDigits({ grids: [{ record, mesh }], view: { cell, margin } }) {
  /** @type {(row: number, column: number) => number[]} */
  const node = (row, column) => mesh[row][column].map((/** @type {number} */ value) => value / cell - margin);
  return [...(record.solution ?? "")].flatMap((digit, index) => {
    const [row, column] = [Math.floor(index / 9), index % 9];
    const name = `r${row + 1}c${column + 1}`;
    if (record.puzzle.givens?.[name] || record.entries[name]) return [];
    const [x, y] = node(row, column);
    const towards = (/** @type {number[]} */ [otherX, otherY]) => [otherX - x, otherY - y];
    return [{ digit, x, y, right: towards(node(row, column + 1)), down: towards(node(row + 1, column)) }];
  });
}

/** @param {string} url A data URL of a JPEG. */
function fileOf(url) {
  const bytes = Uint8Array.from(atob(url.slice(url.indexOf(",") + 1)), (character) => character.charCodeAt(0));
  return new File([bytes], "camera.jpg", { type: "image/jpeg" });
}

export class LiveScan {
  advice = "no_grid";
  /** Where the grid lies in the last frame. @type {Mesh | null} */
  mesh = null;
  /** The last reading; a sure one is final. @type {Reading | undefined} */
  reading;
  /** @type {unknown} */
  #trail = null;
  /** The recent views, oldest first. @type {Uint8Array<ArrayBuffer>[]} */
  views = [];
  #unread = 0;
  #lastView = -Infinity;

  /**
   * @param {ImageData} frame
   * @param {AbortSignal} signal
   */
  async follow({ width, height, data }, signal) {
    const options = { query: { width, height }, json: { trail: this.#trail }, bytes: [new Uint8Array(data.buffer)] };
    const answer = new Uint8Array(await (await request("frame", { ...options, signal })).arrayBuffer());
    signal.throwIfAborted();
    const lineEnd = answer.indexOf(NEWLINE);
    const tracking = JSON.parse(new TextDecoder().decode(answer.subarray(0, lineEnd)));
    if (tracking.grid !== "same" && this.reading?.isSure) {
      // The solution must never ride on another puzzle.
      this.mesh = null;
      return;
    }
    if (tracking.grid === "new") this.#forget();
    this.advice = tracking.advice;
    this.mesh = tracking.mesh;
    this.#trail = tracking.trail;
    this.#keep(answer.subarray(lineEnd + 1));
  }

  #forget() {
    this.views = [];
    this.#unread = 0;
    this.reading = undefined;
  }

  /** @param {Uint8Array<ArrayBuffer>} view Empty if the frame was of no use. */
  #keep(view) {
    if (view.length === 0 || this.reading?.isSure || performance.now() < this.#lastView + VIEW_INTERVAL_MS) return;
    this.#lastView = performance.now();
    this.views = [...this.views, view].slice(-MOST_VIEWS);
    this.#unread += 1;
  }

  /** @param {AbortSignal} signal */
  async readIfDue(signal) {
    if (this.#unread < VIEWS_BETWEEN_READINGS) return;
    this.#unread = 0;
    const combined = await requestJson("combine", { bytes: this.views, signal });
    const { page, pages, picture, grids, is_sure: isSure } = combined;
    const result = { file: fileOf(picture.url), scan: { page, pages, picture, grids } };
    this.reading = { isSure, record: grids[0].record, result, digits: isSure ? solutionDigits(combined) : [] };
  }
}
