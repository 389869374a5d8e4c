// The first screen: the ways to bring a puzzle in, and the shelf.

import { isApp } from "../backend.js";
import { hasCamera } from "../camera.js";
import { readSample, readText, startTyping } from "../state/intake.js";
import { go, openSheet } from "../state/route.js";
import { state } from "../state/store.js";
import { h } from "./dom.js";
import { engineProgress } from "./engine.js";
import { newPuzzleSheet } from "./generate.js";
import { button, labelled } from "./parts.js";
import { deletion, shelf } from "./shelf.js";

/** @param {"file" | "snap"} id */
export const pickWith = (id) => document.getElementById(id)?.click();

function linkForm() {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const { value } = /** @type {HTMLInputElement} */ (document.getElementById("link"));
    if (value.trim()) void readText(value);
  };
  const field = { type: "text", placeholder: "Paste a puzzle link", "aria-label": "A puzzle link", autocomplete: "off", autocapitalize: "off", required: true };
  return h("form.row", { onsubmit }, h("input#link.grow", field), h("button", {}, "Open"));
}

function engineStatus() {
  const { engine, isStoredOffline } = state;
  if (engine.state === "failed") return h("div#engine.note.bad", { role: "alert" }, h("p", {}, engine.message));
  if (engine.state === "loading") return h("div#engine.soft", {}, engineProgress());
  const privacy = isApp ? "No picture leaves this device." : "Pictures are read by the computer that runs cagescan.";
  return h("p.soft.centred", {}, privacy, isStoredOffline && h("span#offline", {}, " Works offline."));
}

/** @returns {import("./app.js").Screen} */
export function homeScreen() {
  const isNew = state.items.size + state.collections.size === 0;
  const scan = () => (hasCamera() ? go("camera") : pickWith("snap"));
  return {
    title: "",
    view: h("main.home", { key: "home", class: [isNew && "new"] },
      h("header.brand", {}, h("img", { src: "icon.svg", alt: "", width: 32, height: 32 }), h("h1", {}, "cagescan")),
      h("section.start.stack", {},
        isNew && h("h2", {}, "From the paper to your screen"),
        isNew && h("p.soft", {}, "Scan a killer sudoku, then play it with hints that teach, or see its solution."),
        labelled("camera", "Scan with the camera", scan, { id: "open-camera", class: ["primary", "large"] }),
        h("div.row.fill", {},
          labelled("photo", "Photo or file", () => pickWith("file"), { id: "choose" }),
          labelled("grid", "Type one in", startTyping, { id: "type" })),
        labelled("dice", "New puzzle", () => openSheet("new"), { id: "new-puzzle" }),
        linkForm(),
        button("Try a sample", readSample, { id: "sample", class: ["link"] }),
        engineStatus()),
      shelf(() => pickWith("file")),
      isApp && h("footer.centred", {}, h("a#licences.soft", { href: "licences.html" }, "Licences"))),
    sheet: state.route.sheet === "new" ? newPuzzleSheet() : deletion(),
  };
}
