// The whole page, drawn from the state: the screen that the address names, and the messages that any screen can have.

import { cancelReading } from "../state/intake.js";
import { saveTheRest } from "../state/saving.js";
import { notify, state, update } from "../state/store.js";
import { cornersScreen } from "./corners.js";
import { correctScreen } from "./correct/screen.js";
import { h } from "./dom.js";
import { homeScreen } from "./home.js";
import { pagesScreen } from "./pages.js";
import { button, iconButton, titleBar, waiting } from "./parts.js";
import { playScreen } from "./play/screen.js";
import { cameraScreen } from "./scanning.js";

/**
 * @import {Content, Shape} from "./dom.js"
 * @typedef {{title: string, view: Shape, sheet?: Content, keys?: import("./keys.js").Keys}} Screen
 */

const STORAGE_FAULTS = {
  full: "Storage is full, so not everything is saved. Delete a puzzle to make room.",
  blocked: "This browser is blocking storage, so your puzzles will be lost when you leave.",
};

/** @returns {Screen} */
export function currentScreen() {
  const { screen, parts } = state.route;
  if (screen === "camera") return cameraScreen();
  if (screen === "pages") return pagesScreen(parts);
  if (screen === "corners") return cornersScreen(parts);
  if (screen !== "play" && screen !== "correct") return homeScreen();
  const item = state.items.get(parts[0]);
  if (item) return screen === "play" ? playScreen(item) : correctScreen(item);
  const words = h("p#missing.centred", {}, "That puzzle is not in this browser. It was deleted, or the link is from another device.");
  return { title: "", view: h("main.whole", { key: "missing" }, titleBar("cagescan"), h("div.body", {}, words)) };
}

function readingNotice() {
  const { engine } = state;
  const words = engine.state === "loading" ? `Loading the reader, ${Math.round((engine.share ?? 0) * 100)}%` : "Reading…";
  return h("div#busy.toast", {}, waiting(words), button("Cancel", cancelReading));
}

/** @param {import("../state/store.js").Notice} notice */
function noticeOf({ text, isError, action }) {
  const dismiss = () => update({ notice: null });
  const act = () => {
    dismiss();
    action?.run();
  };
  return h("div.toast.notice", { class: [isError && "error"], role: isError ? "alert" : "status" },
    h("p", {}, text),
    action && button(action.label, act),
    iconButton("close", "Dismiss", dismiss));
}

/** @param {() => void} upgrade */
function upgradeOffer(upgrade) {
  const apply = async () => {
    if (await saveTheRest()) upgrade();
    else notify({ text: "Some changes are not saved, and updating now would lose them.", isError: true });
  };
  return h("div.toast.upgrade", { role: "status" },
    h("p", {}, "A new version is ready."),
    button("Update", apply),
    iconButton("close", "Later", () => update({ upgrade: null })));
}

/** @type {(screen: Screen) => Content[]} */
export function page({ view, sheet }) {
  const { storageFault, reading, notice, upgrade } = state;
  return [
    storageFault && h("p#storage.banner", { role: "alert" }, STORAGE_FAULTS[storageFault]),
    view,
    h("div.toasts", {}, upgrade && upgradeOffer(upgrade), notice && noticeOf(notice), reading && readingNotice()),
    sheet,
  ];
}
