// The camera screen: the viewfinder, its advice and its buttons.

import { drawGrid } from "./camera/drawing.js";
import { LiveScan } from "./camera/live.js";
import { Viewfinder } from "./camera/viewfinder.js";

/**
 * @typedef {import("./camera/live.js").Reading} Reading
 * @typedef {{file: File, scan: any}} Result
 * @typedef {{onLock(result: Result): unknown, onOpen(result: Result): unknown, onChoosePhoto(): unknown}} Listeners
 */

/** @type {Record<string, string>} */
const ADVICE = {
  no_grid: "Point the camera at the puzzle.",
  cut_off: "Get the whole grid in view.",
  closer: "Move closer.",
  steadier: "Hold steadier.",
  glare: "There is glare. Tilt the page a little.",
  none: "Reading…",
};

/** @type {Record<string, string>} */
const LOCKED = {
  unique: "Locked on. It has one solution.",
  multiple: "Locked on. It has more than one solution.",
  invalid: "Locked on. As printed, it has no solution.",
};

/** Browsers offer no camera to a page that came over plain HTTP from another machine. */
export const hasCamera = () => Boolean(navigator.mediaDevices?.getUserMedia);

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
const button = (label, onclick) => Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick });

/**
 * @param {string} className
 * @param {...Node} children
 */
function box(className, ...children) {
  const element = Object.assign(document.createElement("div"), { className });
  element.append(...children);
  return element;
}

class CameraScreen {
  #viewfinder = new Viewfinder();
  #live = new LiveScan();
  #running = new AbortController();
  #showsSolution = false;
  /** Why the camera or the reader has stopped. */
  #failure = "";
  #drawing = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  #advice = box("camera-advice");
  #buttons;
  #listeners;
  /** The reading that `onLock` was last told of. @type {Reading | undefined} */
  #announced;

  /** @param {Listeners} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
    const open = () => this.#live.reading && listeners.onOpen(this.#live.reading.result);
    this.#buttons = {
      photo: button("Choose a photo", () => listeners.onChoosePhoto()),
      retry: button("Try again", () => this.start()),
      use: button("Use this view", open),
      again: button("Scan another", () => this.start()),
      solution: button("Show solution", () => this.#toggleSolution()),
      open: button("Open puzzle", open),
    };
    this.#buttons.open.className = "primary";
    this.#advice.role = "status";
    this.#drawing.ariaHidden = "true";
    const view = box("camera-view", this.#viewfinder.video, this.#drawing, this.#advice);
    this.element = box("camera", view, box("camera-buttons", ...Object.values(this.#buttons)));
  }

  async start() {
    this.#running.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.#live = new LiveScan();
    this.#failure = "";
    this.#showsSolution = false;
    this.#show();
    try {
      await this.#viewfinder.open(signal);
      while (!signal.aborted) {
        await this.#live.follow(await this.#viewfinder.nextFrame(), signal);
        this.#show();
        await this.#live.readIfDue(signal);
        this.#announce();
        this.#show();
      }
    } catch (error) {
      if (signal.aborted) return;
      this.#viewfinder.close();
      this.#failure = error instanceof Error ? error.message : String(error);
      this.#show();
    }
  }

  stop() {
    this.#running.abort();
    this.#viewfinder.close();
  }

  #announce() {
    const { reading } = this.#live;
    if (!reading?.isSure || reading === this.#announced) return;
    this.#announced = reading;
    this.#listeners.onLock(reading.result);
  }

  #toggleSolution() {
    this.#showsSolution = !this.#showsSolution;
    this.#show();
  }

  #words() {
    const { advice, mesh, reading } = this.#live;
    if (this.#failure) return this.#failure;
    if (reading?.isSure) return mesh ? LOCKED[reading.record.status] : "Locked on. The puzzle is out of view.";
    if (advice === "none" && reading && !reading.record.puzzle) return reading.record.problems[0].message;
    return ADVICE[advice] ?? ADVICE.none;
  }

  #show() {
    const { mesh, reading } = this.#live;
    const isLocked = Boolean(reading?.isSure);
    const { photo, retry, use, again, solution, open } = this.#buttons;
    photo.hidden = isLocked;
    retry.hidden = !this.#failure || isLocked || !hasCamera();
    use.hidden = isLocked || Boolean(this.#failure);
    use.disabled = !reading?.record.puzzle;
    again.hidden = open.hidden = !isLocked;
    solution.hidden = !isLocked || !reading?.record.solution;
    solution.textContent = this.#showsSolution ? "Hide solution" : "Show solution";
    this.element.dataset.state = this.#failure ? "failed" : isLocked ? "locked" : "looking";
    // A screen reader would say it again at every frame.
    if (this.#advice.textContent !== this.#words()) this.#advice.textContent = this.#words();
    const digits = (this.#showsSolution && reading?.digits) || [];
    drawGrid(this.#drawing, this.#viewfinder.size(), this.#failure ? null : mesh, digits);
  }
}

/**
 * Fills `element` with the screen and starts the camera.
 * @param {HTMLElement} element
 * @param {Listeners} listeners `onLock`: the reading has become sure. `onOpen`: the user wants it, sure or not.
 */
export function openCamera(element, listeners) {
  const screen = new CameraScreen(listeners);
  element.replaceChildren(screen.element);
  void screen.start();
  return {
    close() {
      screen.stop();
      element.replaceChildren();
    },
  };
}
