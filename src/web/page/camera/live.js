// One live scan. The handlers keep nothing between requests, so the trail and the recent views are held here.

import { request, requestJson } from "../backend.js";
import { bytesOf } from "../model/bytes.js";
import { Aim } from "./aim.js";

/**
 * @import {Frame, Size} from "./viewfinder.js"
 * @typedef {number[][][]} Mesh Ten rows of ten points.
 * @typedef {{digits: [string, number][], small: string[], wrong: string[], in_doubt: string[]}} Annotations
 * @typedef {object} Reading
 * @property {boolean} isSure
 * @property {{status: string, puzzle?: unknown, solution?: string, entries: object, unclear?: string[], problems: {message: string, cells?: string[]}[]}} record
 * @property {{file: File, scan: any}} result
 * @property {Mesh} nodes The crossings of the grid as it was read, which may be turned, in the columns and rows of the live mesh.
 * @property {Annotations} solved
 * @property {Annotations} checked
 */

/** Enough for glare to move on, and soon forgotten if the light or the page changes. */
const MOST_VIEWS = 12;
/** Frames closer together than this show the same glare and the same blur. */
const VIEW_INTERVAL_MS = 200;
/** The outline stands still during a reading, so most frames go without one. */
const VIEWS_BETWEEN_READINGS = 3;
/** A lock outlasts a grid that the camera only passes over, but not one that it stays on for this many views. */
const VIEWS_TO_SETTLE = 6;
/** Advice that may be due to the shrinking of a whole frame, and that a close-up will give if it is true. */
const OF_DETAIL = ["closer", "steadier"];
const NEWLINE = 10;

/** @param {string} url A data URL of a JPEG. */
const fileOf = (url) => new File([bytesOf(url.slice(url.indexOf(",") + 1))], "camera.jpg", { type: "image/jpeg" });

/**
 * @param {any} combined The answer of the route `combine`.
 * @returns {Reading}
 */
function readingOf({ page, pages, picture, grids, is_sure: isSure, view, solved, checked }) {
  /** @type {{record: Reading["record"], mesh: Mesh}} */
  const { record, mesh } = grids[0];
  const nodes = mesh.map((row) => row.map((node) => node.map((pixels) => Math.round(pixels / view.cell - view.margin))));
  return { isSure, record, nodes, solved, checked, result: { file: fileOf(picture.url), scan: { page, pages, picture, grids } } };
}

/**
 * @param {Frame} frame
 * @param {unknown} trail
 * @param {AbortSignal} signal
 * @returns {Promise<{advice: string, grid: string, mesh: Mesh | null, trail: unknown, view: Uint8Array<ArrayBuffer>}>}
 */
async function track({ pixels: { width, height, data }, left, top, scale }, trail, signal) {
  const options = { query: { width, height, left, top, scale }, json: { trail }, bytes: [new Uint8Array(data.buffer)], signal };
  const answer = new Uint8Array(await (await request("frame", options)).arrayBuffer());
  signal.throwIfAborted();
  const lineEnd = answer.indexOf(NEWLINE);
  return { ...JSON.parse(new TextDecoder().decode(answer.subarray(0, lineEnd))), view: answer.subarray(lineEnd + 1) };
}

export class LiveScan {
  advice = "no_grid";
  /** Where the grid lies on the sensor. @type {Mesh | null} */
  mesh = null;
  /** Whether that is the grid of the reading. Nothing may ever be drawn from one puzzle on another. */
  showsReadGrid = false;
  /** The last reading; a sure one stands until the user settles on another grid. @type {Reading | undefined} */
  reading;
  /** The recent views, oldest first. @type {Uint8Array<ArrayBuffer>[]} */
  views = [];
  #aim = new Aim();
  /** Where to look next. @type {Mesh | null} */
  #target = null;
  /** @type {unknown} */
  #trail = null;
  /** The trail of the grid that is locked on, while another is followed. @type {unknown} */
  #lockedTrail = null;
  #unread = 0;
  #lastView = -Infinity;

  /** @param {Size} sensor */
  nextArea = (sensor) => this.#aim.next(sensor, this.#target);

  /** Whether more views would only push older ones out. */
  get hasSeenEnough() {
    return this.views.length === MOST_VIEWS;
  }

  /**
   * @param {Frame} frame
   * @param {AbortSignal} signal
   */
  async follow(frame, signal) {
    let tracking = await track(frame, this.#trail, signal);
    if (!this.#aim.isWhole && (!tracking.mesh || tracking.advice === "cut_off")) {
      // The grid has left the close-up, and may well be whole on the sensor.
      this.#target = null;
      this.showsReadGrid = false;
      return;
    }
    if (this.#lockedTrail && tracking.mesh && tracking.grid !== "same") {
      const ofLocked = await track(frame, this.#lockedTrail, signal);
      if (ofLocked.grid === "same") [tracking, this.#lockedTrail] = [ofLocked, null];
    }
    if (tracking.grid === "new") this.#startOnAnother();
    const awaitsCloseUp = this.#aim.isWhole && frame.scale < 1 && OF_DETAIL.includes(tracking.advice);
    if (!awaitsCloseUp) this.advice = tracking.advice;
    this.mesh = this.#target = tracking.mesh;
    this.#trail = tracking.trail;
    this.showsReadGrid = tracking.grid === "same" && !this.#lockedTrail;
    this.#keep(tracking.view);
  }

  #startOnAnother() {
    this.views = [];
    this.#unread = 0;
    if (this.reading?.isSure) this.#lockedTrail ??= this.#trail;
    else this.reading = undefined;
  }

  /** @param {Uint8Array<ArrayBuffer>} view Empty if the frame was of no use. */
  #keep(view) {
    const isLockedOnIt = this.reading?.isSure && !this.#lockedTrail;
    if (view.length === 0 || isLockedOnIt || performance.now() < this.#lastView + VIEW_INTERVAL_MS) return;
    this.#lastView = performance.now();
    this.views = [...this.views, view].slice(-MOST_VIEWS);
    this.#unread += 1;
    if (this.#lockedTrail && this.views.length >= VIEWS_TO_SETTLE) {
      this.#lockedTrail = null;
      this.reading = undefined;
    }
  }

  /** @param {AbortSignal} signal */
  async readIfDue(signal) {
    if (this.#unread < VIEWS_BETWEEN_READINGS || this.reading?.isSure) return;
    this.reading = readingOf(await requestJson("combine", { bytes: this.views, signal }));
    this.#unread = 0;
  }
}
