// The whole page, drawn from the state: the screen that the address names, and the messages that any screen can have.

import { collectionOf } from "../state/collecting.js";
import { saveTheRest } from "../state/saving.js";
import { notify, state, update } from "../state/store.js";
import { cancelTask } from "../state/task.js";
import { collectionScreen } from "./collection.js";
import { cornersScreen } from "./corners.js";
import { correctScreen } from "./correct/screen.js";
import { h } from "./dom.js";
import { engineProgress } from "./engine.js";
import { homeScreen } from "./home.js";
import { lessonScreen } from "./lesson.js";
import { offerSheet } from "./offer.js";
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
  const collection = state.collections.get(parts[0]) ?? collectionOf(parts[0]);
  if (screen === "camera") return cameraScreen();
  if (screen === "collection") return collection ? collectionScreen(collection) : missingScreen("collection");
  if (screen === "pages") return collection ? collectionScreen(collection) : pagesScreen(parts);
  if (screen === "corners") return cornersScreen(parts);
  if (screen !== "play" && screen !== "correct" && screen !== "lesson") return homeScreen();
  const item = state.items.get(parts[0]);
  if (!item) return missingScreen("puzzle");
  if (screen === "lesson") return lessonScreen(item);
  const shown = screen === "play" ? playScreen(item) : correctScreen(item);
  return item.offer ? { ...shown, sheet: offerSheet(item, item.offer) } : shown;
}

/** @type {(thing: string) => Screen} */
function missingScreen(thing) {
  const words = h("p#missing.centred", {}, `That ${thing} is not in this browser. It was deleted, or the link is from another device.`);
  return { title: "", view: h("main.whole", { key: "missing" }, titleBar("cagescan"), h("div.body", {}, words)) };
}

/** @param {string} words */
const taskNotice = (words) => h("div#busy.toast", {}, engineProgress() || waiting(words), button("Cancel", cancelTask));

/** @param {import("../state/store.js").Notice} notice */
function noticeOf({ text, isError, action }) {
  const dismiss = () => update({ notice: null });
  const act = () => {
    dismiss();
    action?.run();
  };
  return h("div.toast.notice", { class: [isError && "error"], role: isError ? "alert" : undefined },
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
  return h("div.toast.upgrade", {},
    h("p", {}, "A new version is ready."),
    button("Update", apply),
    iconButton("close", "Later", () => update({ upgrade: null })));
}

/** @type {(screen: Screen) => Content[]} */
export function page({ view, sheet }) {
  const { storageFault, task, notice, upgrade, spoken } = state;
  return [
    storageFault && h("p#storage.banner", { role: "alert" }, STORAGE_FAULTS[storageFault]),
    view,
    // A screen reader announces changes only in a region that was already there, so these two are on every screen.
    h("section.toasts", { "aria-label": "Messages", "aria-live": "polite" },
      upgrade && upgradeOffer(upgrade), notice && noticeOf(notice), task && taskNotice(task.words)),
    h("div#spoken.spoken", { role: "status" }, h("p", { key: spoken.id }, spoken.text)),
    sheet,
  ];
}
