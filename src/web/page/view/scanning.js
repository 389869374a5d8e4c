// The screen that holds the live camera.

import { openCamera } from "../camera.js";
import { openTaken, takeShot } from "../state/intake.js";
import { startCheck } from "../state/marking.js";
import { state } from "../state/store.js";
import { h } from "./dom.js";
import { engineProgress } from "./engine.js";
import { pickWith } from "./home.js";
import { titleBar } from "./parts.js";

/** @import {Result} from "../camera.js" */

/** @param {HTMLElement} element */
function mount(element) {
  /** A reading is shelved when it locks, and must not be taken a second time when it is opened. */
  const taken = new WeakMap();
  const take = (/** @type {Result} */ shot) => {
    if (!taken.has(shot)) taken.set(shot, takeShot(shot));
    return taken.get(shot);
  };
  /** @type {(shot: Result, isChecking?: boolean) => void} */
  const onOpen = (shot, isChecking) => {
    if (!take(shot)) return;
    openTaken(take(shot), { replaces: true });
    if (isChecking) startCheck();
  };
  return openCamera(element, { onLock: take, onOpen, onChoosePhoto: () => pickWith("file") }).close;
}

/** @returns {import("./app.js").Screen} */
export function cameraScreen() {
  const progress = state.engine.state === "loading" && h("div#engine.soft", {}, engineProgress());
  return { title: "Scan", view: h("main.whole", { key: "camera" }, titleBar("Scan", progress), h("div.body", { mount })) };
}
