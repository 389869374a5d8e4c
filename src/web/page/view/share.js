// The sheet that gives a puzzle as a link or a file.

import { isSure } from "../model/item.js";
import { EXPORT, FORMATS, exportOf, hasSolution } from "../state/exporting.js";
import { setUi, state } from "../state/store.js";
import { titleField } from "./correct/menu.js";
import { h } from "./dom.js";
import { awaited, button, primary, sheet, toggle } from "./parts.js";

/**
 * @import {Content} from "./dom.js"
 * @import {Item} from "../model/item.js"
 * @import {Export} from "../state/exporting.js"
 */

/** Long enough for the browser to have taken the file. */
const DOWNLOAD_MS = 60_000;

/** @param {File} file */
function download(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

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
      (text ? button : primary)("Download", () => download(file), { id: "download" }),
      isLink && h("a#open-link.button", { href: text, target: "_blank", rel: "noreferrer" }, "Open"),
      text && primary(state.ui.copied === text ? "Copied" : "Copy", () => copy(text), { id: "copy" })),
  ];
}

/** @param {Item} item */
export function shareSheet(item) {
  const { format, sharesSolution, sharesProgress } = state.ui;
  const { kind, holds = [] } = FORMATS[format];
  const answer = exportOf(item);
  const choose = (/** @type {{target: HTMLSelectElement}} */ { target }) => setUi({ format: target.value });
  const options = Object.entries(FORMATS).map(([value, { label }]) => h("option", { value }, label));
  const solution = { id: "with-solution", disabled: !hasSolution(item) };
  return sheet("Share or save", [
    !isSure(item) && h("div.note.warn", {}, h("p", {}, "We are not sure of the reading, so this may not be the printed puzzle.")),
    titleField(item),
    h("label.field-row", {}, "As", h("select#format", { value: format, onchange: choose }, options)),
    holds.includes("solution") &&
      toggle("Include the solution, for checking", sharesSolution && hasSolution(item), (isOn) => setUi({ sharesSolution: isOn }), solution),
    holds.includes("progress") && toggle("Include my digits and marks", sharesProgress, (isOn) => setUi({ sharesProgress: isOn }), { id: "with-progress" }),
    h("div.stack.result", {},
      !answer && h("div.note.warn", {}, h("p", {}, "There is no solution to draw: that takes a sure reading with exactly one.")),
      awaited(answer, EXPORT, "Preparing…"),
      answer?.value && result(answer.value, kind === "link")),
  ]);
}
