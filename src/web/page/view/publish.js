// The sheets that save a collection.

import { keepCollection } from "../state/collecting.js";
import { saveArchive, saveBooklet, saveReport } from "../state/publishing.js";
import { closeSheet, openSheet } from "../state/route.js";
import { setUi, state } from "../state/store.js";
import { h } from "./dom.js";
import { button, primary, sheet, toggle } from "./parts.js";

/**
 * @import {BookletPlan} from "../state/publishing.js"
 * @import {Collection} from "../model/collection.js"
 * @import {Content, Props} from "./dom.js"
 * @import {Review} from "../model/listing.js"
 */

const PAPERS = { a4: "A4", a5: "A5", letter: "Letter", legal: "Legal", "6x9": "6 by 9 inches" };
const PER_PAGE = { 1: "1", 2: "2", 4: "4", 6: "6" };

/**
 * The sheet closes first, since it would cover the progress and the outcome.
 * @type {(save: () => unknown) => () => void}
 */
const closing = (save) => () => {
  closeSheet();
  save();
};

/** @type {(label: string, about: string, choose: () => unknown, props: Props) => Content} */
const choice = (label, about, choose, props) => button(h("span.heading", {}, h("b", {}, label), h("span.soft", {}, about)), choose, props);

/** @type {(collection: Collection, review: Review | undefined) => Content} */
function choices(collection, review) {
  const rename = (/** @type {{target: HTMLInputElement}} */ { target }) => keepCollection(collection, { title: target.value });
  const about = review ? "One page to send or print, with each fault cut from the book" : "Once every page has been read and checked";
  return sheet("Save this collection", [
    h("label.field-row", {}, "Title", h("input#title", { type: "text", value: collection.title, maxlength: 200, oninput: rename })),
    h("div.list.choices", {},
      choice("Errata report", about, closing(() => review && saveReport(collection, review)), { id: "save-report", disabled: !review }),
      choice("ZIP of puzzle files", "One file for each puzzle; answers are left out", closing(() => saveArchive(collection)), { id: "save-archive" }),
      choice("Booklet…", "A PDF to print, of the puzzles with one solution", () => openSheet("booklet"), { id: "booklet" })),
  ]);
}

/** @param {Collection} collection */
function booklet(collection) {
  const plan = state.ui.booklet;
  const set = (/** @type {Partial<BookletPlan>} */ changes) => setUi({ booklet: { ...plan, ...changes } });
  /** @type {(label: string, id: string, options: object, value: string, choose: (value: string) => void) => Content} */
  const menu = (label, id, options, value, choose) =>
    h("label.toggle", {}, label,
      h("select", { id, value, onchange: (/** @type {{target: HTMLSelectElement}} */ { target }) => choose(target.value) },
        Object.entries(options).map(([option, text]) => h("option", { value: option }, text))));
  return sheet("Booklet", [
    menu("Paper", "paper", PAPERS, plan.paper, (paper) => set({ paper })),
    menu("Puzzles on a page", "per-page", PER_PAGE, String(plan.per_page), (count) => set({ per_page: Number(count) })),
    toggle("Answers at the back", plan.has_answers, (isOn) => set({ has_answers: isOn }), { id: "with-answers" }),
    toggle("Easiest first, in sections", plan.is_by_grade, (isOn) => set({ is_by_grade: isOn }), { id: "by-grade" }),
    toggle("Keep repeated puzzles", plan.keeps_repeats, (isOn) => set({ keeps_repeats: isOn }), { id: "with-repeats" }),
    primary("Save the booklet", closing(() => saveBooklet(collection, plan)), { id: "save-booklet" }),
  ]);
}

/** @type {(collection: Collection, name: string, review: Review | undefined) => Content} */
export const publishSheet = (collection, name, review) => (name === "save" && choices(collection, review)) || (name === "booklet" && booklet(collection));
