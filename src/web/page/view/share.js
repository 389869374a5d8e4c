// The sheet that gives a puzzle as a link or a file.

import { isSure, isSureToCopy } from "../model/item.js";
import { confirmReading } from "../state/correcting.js";
import { EXPORT, FORMATS, exportOf, hasSolution } from "../state/exporting.js";
import { canSend, saveFile, sendFile } from "../state/files.js";
import { closeSheet, go } from "../state/route.js";
import { setUi, state } from "../state/store.js";
import { titleField } from "./correct/menu.js";
import { h } from "./dom.js";
import { awaited, button, primary, sheet, toggle } from "./parts.js";
import { once } from "./taps.js";

/**
 * @import {Content} from "./dom.js"
 * @import {Item} from "../model/item.js"
 * @import {Export} from "../state/exporting.js"
 */

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that came over plain HTTP has no clipboard object. If this fails too, the text is left selected.
    /** @type {HTMLTextAreaElement} */ (document.getElementById("exported")).select();
    if (!document.execCommand("copy")) return;
  }
  setUi({ copied: text });
}

/** @param {File} file */
function preview(file) {
  if (!file.type.startsWith("image/")) return undefined;
  const mount = (/** @type {HTMLImageElement} */ image) => {
    image.src = URL.createObjectURL(file);
    return () => URL.revokeObjectURL(image.src);
  };
  return h("img.preview", { key: file, alt: "What will be saved", mount });
}

/** @type {(exported: Export, isLink: boolean) => Content} */
function result({ file, text, omissions }, isLink) {
  return [
    ...omissions.map((omission) => h("div.note.omission", {}, h("p", {}, omission))),
    text ? h("textarea#exported", { readonly: true, rows: 2, value: text, "aria-label": "The exported puzzle" }) : preview(file),
    h("div.row.fill", {},
      (text ? button : primary)("Download", once(() => saveFile(file)), { id: "download" }),
      !isLink && canSend(file) && button("Send…", once(() => sendFile(file)), { id: "send" }),
      isLink && h("a#open-link.button", { href: text, target: "_blank", rel: "noreferrer" }, "Open"),
      text && primary(state.ui.copied === text ? "Copied" : "Copy", () => copy(text), { id: "copy" })),
  ];
}

/** @param {Item} item */
function doubtsNote(item) {
  const goThrough = () => {
    if (state.route.screen === "correct") closeSheet();
    else go(`correct/${item.id}`);
    setUi({ doubt: 0, selection: [] });
  };
  const reason = isSure(item) ? "An unclear cell may hold a printed digit." : "We are not sure of the reading.";
  return h("div#unsure.note.warn.stack", {},
    h("p", {}, `${reason} A puzzle file or text keeps the doubts; the rest must wait until you have compared it with the original.`),
    h("div.row.fill.small", {},
      button("See the doubts", goThrough),
      button("It all matches", once(() => confirmReading(item)), { id: "confirm" })));
}

/** @param {Item} item */
export function shareSheet(item) {
  const { format, sharesSolution, sharesProgress } = state.ui;
  const { kind, holds = [] } = FORMATS[format];
  const answer = exportOf(item);
  const choose = (/** @type {{target: HTMLSelectElement}} */ { target }) => setUi({ format: target.value });
  const options = Object.entries(FORMATS).map(([value, { label }]) => h("option", { value }, label));
  const solution = { id: "with-solution", disabled: !hasSolution(item) };
  const isHeldBack = !isSureToCopy(item) && answer?.isRefused;
  return sheet("Share or save", [
    !isSureToCopy(item) && doubtsNote(item),
    titleField(item),
    h("label.field-row", {}, "As", h("select#format", { value: format, onchange: choose }, options)),
    holds.includes("solution") &&
      toggle("Include the solution, for checking", sharesSolution && hasSolution(item), (isOn) => setUi({ sharesSolution: isOn }), solution),
    holds.includes("progress") && toggle("Include my digits and marks", sharesProgress, (isOn) => setUi({ sharesProgress: isOn }), { id: "with-progress" }),
    h("div.stack.result", {},
      !answer && h("div.note.warn", {}, h("p", {}, "There is no solution to draw: that takes a sure reading with exactly one.")),
      isHeldBack ? h("p#held-back.soft", { role: "status" }, "This format has no place for doubts.") : awaited(answer, EXPORT, "Preparing…"),
      answer?.value && result(answer.value, kind === "link")),
  ]);
}
