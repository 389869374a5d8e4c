// The camera itself, and its frames as pixels.

import { givesTruePixels } from "../engine/canvas.js";

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {{left: number, top: number, width: number, height: number}} Area In the sensor's pixels.
 * @typedef {{pixels: ImageData, left: number, top: number, scale: number}} Frame An area of the sensor, shrunk by `scale`.
 * @typedef {{torch?: boolean, zoom?: number}} Settings
 */

/** A grid that fills this has cells of over 80 pixels, which is more than the reader uses. */
const LONGEST_SIDE = 1280;
/** Ten frames a second follow a hand well enough, and spare the battery. */
const FRAME_INTERVAL_MS = 100;

const NO_CAMERA = "No camera was found. You can still choose a photo.";
const NO_PIXELS =
  "This browser hides the camera's picture from the page, against fingerprinting. Let this site read canvas data, or choose a photo.";
/** @type {Record<string, string>} */
const FAILURES = {
  NotAllowedError: "The camera is not allowed here. Allow it in the browser's settings, or choose a photo.",
  NotReadableError: "The camera cannot start; another app may be using it. You can still choose a photo.",
};

async function rearCamera() {
  if (!givesTruePixels()) throw new Error(NO_PIXELS);
  try {
    const video = { facingMode: "environment", width: { ideal: 2560 }, height: { ideal: 1920 } };
    return await navigator.mediaDevices.getUserMedia({ video });
  } catch (error) {
    throw new Error(FAILURES[error instanceof Error ? error.name : ""] ?? NO_CAMERA, { cause: error });
  }
}

/** @param {MediaStream | undefined} stream */
function release(stream) {
  for (const track of stream?.getTracks() ?? []) track.stop();
}

export class Viewfinder {
  video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, ariaLabel: "Camera" });
  /** What the user has asked of the camera. @type {Settings} */
  settings = {};
  /** What the open camera can do. @type {{torch?: boolean, zoom?: {min: number, max: number}}} */
  abilities = {};
  #canvas = document.createElement("canvas");
  /** @type {MediaStream | undefined} */
  #stream;
  #lastFrame = 0;

  /** @param {AbortSignal} signal */
  async open(signal) {
    if (this.#stream) return;
    const stream = await rearCamera();
    // The screen may have been left while the browser asked for permission.
    if (signal.aborted) release(stream);
    signal.throwIfAborted();
    this.video.srcObject = this.#stream = stream;
    await this.video.play();
    signal.throwIfAborted();
    this.abilities = /** @type {object} */ (stream.getVideoTracks()[0].getCapabilities?.() ?? {});
    // The zoom is kept over a pause, but the torch must not light by itself.
    this.settings = this.settings.zoom ? { zoom: this.settings.zoom } : {};
    if (this.settings.zoom) await this.adjust({});
  }

  close() {
    release(this.#stream);
    this.#stream = undefined;
    this.video.srcObject = null;
    this.abilities = {};
  }

  /**
   * A change that the camera refuses is taken back.
   * @param {Settings} changes
   */
  async adjust(changes) {
    const before = this.settings;
    this.settings = { ...before, ...changes };
    const constraints = /** @type {MediaTrackConstraints} */ ({ advanced: [this.settings] });
    await this.#stream?.getVideoTracks()[0].applyConstraints(constraints).catch(() => (this.settings = before));
  }

  /** @returns {Size} The sensor's. */
  size() {
    return { width: this.video.videoWidth, height: this.video.videoHeight };
  }

  /**
   * Waits for the next frame.
   * @param {(sensor: Size) => Area} choose The part of it to take.
   * @returns {Promise<Frame>}
   */
  async nextFrame(choose) {
    await new Promise((resolve) => setTimeout(resolve, this.#lastFrame + FRAME_INTERVAL_MS - performance.now()));
    await new Promise(requestAnimationFrame);
    this.#lastFrame = performance.now();
    const context = this.#canvas.getContext("2d", { willReadFrequently: true });
    if (!this.#stream?.active || !this.video.videoWidth || !context) {
      throw new Error("The camera has stopped. Try again, or choose a photo.");
    }
    const { left, top, width, height } = choose(this.size());
    const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
    this.#canvas.width = Math.round(width * scale);
    this.#canvas.height = Math.round(height * scale);
    context.drawImage(this.video, left, top, width, height, 0, 0, width * scale, height * scale);
    return { pixels: context.getImageData(0, 0, this.#canvas.width, this.#canvas.height), left, top, scale };
  }
}
