// Starts the page, and passes it what happens outside any one screen.

import { onEngine, onOffline, onUpdate, takeShared } from "./backend.js";
import { readFiles, readText, readWaitingFile } from "./state/intake.js";
import { returnIfSettled } from "./state/opening.js";
import { tick } from "./state/playing.js";
import { follow, go } from "./state/route.js";
import { hasUnsaved, saveTheRest } from "./state/saving.js";
import { loadShelf } from "./state/shelf.js";
import { onChange, setUi, state, update } from "./state/store.js";
import { currentScreen, page } from "./view/app.js";
import { focusBoard } from "./view/board.js";
import { render } from "./view/dom.js";
import { pressKey } from "./view/keys.js";
import { guardTaps } from "./view/taps.js";

const SAVE_AGAIN_MS = 3000;

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {import("./view/keys.js").Keys | undefined} */
let keys;

function draw() {
  returnIfSettled();
  const screen = currentScreen();
  const title = screen.title ? `${screen.title} · cagescan` : "cagescan";
  keys = screen.keys;
  if (document.title !== title) document.title = title;
  render(root, page(screen));
}

/** @type {(event: Event, selector: string) => boolean} */
const isWithin = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

/** @param {DataTransfer | null} transfer */
function readTransfer(transfer) {
  const text = transfer?.getData("text/plain");
  if (transfer?.files.length) void readFiles([...transfer.files]);
  else if (text?.trim()) void readText(text);
}

function listenForFiles() {
  for (const input of document.querySelectorAll("input")) {
    input.addEventListener("change", () => {
      void readFiles([...(input.files ?? [])]);
      input.value = "";
    });
  }
  document.addEventListener("paste", (event) => {
    // The link field has one line, and would run together the lines of a puzzle in text.
    const isForUs = event.clipboardData?.files.length || event.clipboardData?.getData("text/plain").trim().includes("\n");
    if (isWithin(event, "input, textarea") && !(isWithin(event, "#link") && isForUs)) return;
    event.preventDefault();
    readTransfer(event.clipboardData);
  });
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dragging");
    readTransfer(event.dataTransfer);
  });
}

function listenForControls() {
  document.addEventListener("keydown", (event) => keys && pressKey(event, keys));
  guardTaps();
  // A button that kept the focus after a click would take the next Space. A press by keyboard has no click count.
  document.addEventListener("click", (event) => {
    if (event.detail > 0 && !document.querySelector("dialog[open]")) focusBoard();
  });
  document.addEventListener("pointerdown", (event) => {
    if (state.ui.popup && !isWithin(event, ".field")) setUi({ popup: null });
  });
}

listenForFiles();
listenForControls();
addEventListener("popstate", follow);
addEventListener("beforeunload", (event) => state.storageFault && hasUnsaved() && event.preventDefault());
onEngine((engine) => update({ engine }));
onOffline(() => update({ isStoredOffline: true }));
onUpdate((upgrade) => update({ upgrade }));
follow();

const adopted = await loadShelf();
if (adopted) go(`play/${adopted.id}`);
onChange(draw);
update();
setInterval(tick, 1000);
setInterval(() => state.storageFault && saveTheRest(), SAVE_AGAIN_MS);
const shared = await takeShared();
await (shared.length > 0 ? readFiles(shared) : readWaitingFile());
