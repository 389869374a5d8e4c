// The camera screen: the viewfinder, its advice and its buttons.

import { Controls } from "./camera/controls.js";
import { drawGrid } from "./camera/drawing.js";
import { LiveScan } from "./camera/live.js";
import { Viewfinder } from "./camera/viewfinder.js";
import { wordsFor } from "./camera/words.js";

/**
 * @typedef {import("./camera/live.js").Reading} Reading
 * @typedef {{file: File, scan: any}} Result
 * @typedef {{onLock(result: Result): unknown, onOpen(result: Result, isChecking: boolean): unknown, onChoosePhoto(): unknown}} Listeners
 */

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

/**
 * Text that was set at every frame would be spoken again, and Safari would drop a tap on it.
 * @param {HTMLElement} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

class CameraScreen {
  #viewfinder = new Viewfinder();
  #controls = new Controls(this.#viewfinder);
  #live = new LiveScan();
  #running = new AbortController();
  /** What the user has asked to see of the reading that is locked on. @type {"solved" | "checked" | null} */
  #shown = null;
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
    const open = () => this.#live.reading && listeners.onOpen(this.#live.reading.result, this.#shown === "checked");
    this.#buttons = {
      photo: button("Choose a photo", () => listeners.onChoosePhoto()),
      retry: button("Try again", () => this.start()),
      use: button("Use this view", open),
      check: button("Check my digits", () => this.#toggle("checked")),
      again: button("Scan again", () => this.start()),
      solution: button("Show solution", () => this.#toggle("solved")),
      open: button("Open puzzle", open),
    };
    this.#buttons.check.className = "primary camera-check";
    this.#advice.setAttribute("role", "status");
    this.#drawing.setAttribute("aria-hidden", "true");
    const view = box("camera-view", this.#viewfinder.video, this.#drawing, this.#controls.element, this.#advice);
    this.element = box("camera", view, box("camera-buttons", ...Object.values(this.#buttons)));
  }

  start() {
    this.#live = new LiveScan();
    this.resume();
  }

  /** Goes on with what has been read so far. */
  resume() {
    this.#running.abort();
    this.#running = new AbortController();
    this.#failure = "";
    this.#show();
    if (!document.hidden) void this.#watch(this.#live, this.#running.signal);
  }

  stop() {
    this.#running.abort();
    this.#viewfinder.close();
  }

  /**
   * @param {LiveScan} live
   * @param {AbortSignal} signal
   */
  async #watch(live, signal) {
    try {
      await this.#viewfinder.open(signal);
      this.#show();
      while (!signal.aborted) {
        await live.follow(await this.#viewfinder.nextFrame(live.nextArea), signal);
        this.#show();
        await live.readIfDue(signal);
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

  #announce() {
    const { reading } = this.#live;
    if (!reading?.isSure || reading === this.#announced) return;
    this.#announced = reading;
    this.#listeners.onLock(reading.result);
  }

  /** @param {"solved" | "checked"} wanted */
  #toggle(wanted) {
    this.#shown = this.#shown === wanted ? null : wanted;
    this.#show();
  }

  #show() {
    const isLocked = Boolean(this.#live.reading?.isSure);
    // The next puzzle's solution has not been asked for.
    if (!isLocked) this.#shown = null;
    this.element.dataset.state = this.#failure ? "failed" : !isLocked ? "looking" : this.#live.showsReadGrid ? "locked" : "away";
    setText(this.#advice, this.#failure || wordsFor(this.#live, this.#shown === "checked"));
    this.#showButtons(isLocked);
    this.#controls.show();
    drawGrid(this.#drawing, this.#viewfinder.size(), this.#failure ? null : this.#live.mesh, this.#marks());
  }

  /** @param {boolean} isLocked */
  #showButtons(isLocked) {
    const record = this.#live.reading?.record;
    const isWrittenIn = Object.keys(record?.entries ?? {}).length > 0 || Boolean(record?.unclear?.length);
    const { photo, retry, use, check, again, solution, open } = this.#buttons;
    photo.hidden = isLocked;
    retry.hidden = !this.#failure || isLocked || !hasCamera();
    use.hidden = isLocked || Boolean(this.#failure);
    use.disabled = !record?.puzzle;
    again.hidden = open.hidden = !isLocked;
    solution.hidden = !isLocked || !record?.solution;
    check.hidden = solution.hidden || !isWrittenIn;
    open.className = check.hidden ? "primary" : "";
    setText(check, this.#shown === "checked" ? "Hide the check" : "Check my digits");
    setText(solution, this.#shown === "solved" ? "Hide solution" : "Show solution");
  }

  /** Before the lock, the marks are the cells in doubt. */
  #marks() {
    const { reading, showsReadGrid } = this.#live;
    if (!reading || !showsReadGrid) return undefined;
    const { nodes, isSure, record } = reading;
    if (isSure) return this.#shown ? { nodes, annotations: reading[this.#shown] } : undefined;
    const inDoubt = record.status === "uncertain" ? (record.problems[0]?.cells ?? []) : [];
    return { nodes, annotations: { digits: [], small: [], wrong: [], in_doubt: inDoubt } };
  }
}

/**
 * Fills `element` with the screen and starts the camera.
 * @param {HTMLElement} element
 * @param {Listeners} listeners `onLock`: a reading has become sure. `onOpen`: the user wants it, sure or not.
 */
export function openCamera(element, listeners) {
  const screen = new CameraScreen(listeners);
  element.replaceChildren(screen.element);
  screen.start();
  // A hidden tab gives the camera up, for other apps, the battery and the user's peace of mind.
  const followVisibility = () => (document.hidden ? screen.stop() : screen.resume());
  document.addEventListener("visibilitychange", followVisibility);
  return {
    close() {
      document.removeEventListener("visibilitychange", followVisibility);
      screen.stop();
      element.replaceChildren();
    },
  };
}
