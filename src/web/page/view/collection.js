// A collection's list: every grid with its verdict, the faults first.

import { hasUncountedChanges, pagesOf } from "../model/collection.js";
import { hasNoGrid, placeOf, rowsOf } from "../model/listing.js";
import { capitalised, counted } from "../model/lists.js";
import { tidied } from "../model/puzzle.js";
import { LISTING, entriesOf, keepCollection, listingOf, unreadPages } from "../state/collecting.js";
import { openGrid } from "../state/opening.js";
import { REVIEW, itemOfGrid, reviewOf, vouchFor } from "../state/reviewing.js";
import { go, openSheet } from "../state/route.js";
import { state, update } from "../state/store.js";
import { h } from "./dom.js";
import { engineProgress } from "./engine.js";
import { awaited, button, failure, labelled, primary, titleBar, waiting } from "./parts.js";
import { publishSheet } from "./publish.js";
import { thumbnail } from "./thumbnail.js";

/**
 * @import {Answer} from "../state/answers.js"
 * @import {Collection} from "../model/collection.js"
 * @import {Content, Shape} from "./dom.js"
 * @import {Entry, Review, Row} from "../model/listing.js"
 */

/** A long book is drawn this many rows at a time, which keeps its list quick. */
const ROWS_AT_ONCE = 60;

/** How far each list was opened and scrolled, so that coming back from a grid finds it the same. @type {Map<string, {rows: number, top: number}>} */
const views = new Map();

/** @param {Collection} collection */
function viewOf({ id }) {
  const view = views.get(id) ?? { rows: ROWS_AT_ONCE, top: 0 };
  views.set(id, view);
  return view;
}

/** @param {Entry} entry */
const placeCorners = ({ file, page }) => go(`corners/${file.id}/${page}`);

/** @type {(collection: Collection, listing: Answer<boolean>, unread: number) => Content} */
function progress(collection, listing, unread) {
  const pages = pagesOf(collection).length;
  const isCounted = collection.files.length > 1 || collection.files[0].pages > 0;
  const unit = collection.files.every((file) => file.isText) ? "puzzle" : "page";
  const count = isCounted ? `${pages - unread} of ${counted(pages, unit)}` : "0 pages";
  const stop = (/** @type {boolean} */ isStopped) => () => keepCollection(collection, { isStopped });
  if (listing.error) return [h("p", {}, `Read ${count}.`), failure(listing, LISTING)];
  if (collection.isStopped) return h("div.row", {}, h("p.grow", {}, `Stopped after ${count}.`), primary("Read the rest", stop(false), { id: "resume" }));
  const bar = h("label.loading", {}, isCounted ? `Read ${count}` : "Opening…", h("progress", { max: pages, value: pages - unread }));
  return h("div.row.reading", {}, engineProgress() || bar, button("Cancel", stop(true), { id: "cancel" }));
}

/**
 * A question that the user alone can answer, by looking at the page.
 * @param {Row} row
 */
function question(row) {
  const item = itemOfGrid(row.grid);
  const vouch = (/** @type {string} */ words, /** @type {string} */ label) => h("div.note.vouch", {}, h("p", {}, words), button(label, () => vouchFor(row)));
  if (hasUncountedChanges(row.grid, item)) return vouch("Your change counts here only if the page was misread.", "It was misread");
  return item && row.isInferred && vouch("Does the page show what was inferred?", "It does");
}

/** @type {(collection: Collection, row: Row) => Shape} */
function gridRow(collection, row) {
  const { record } = row.grid;
  const content = [
    thumbnail(row.grid.thumbnail, tidied(record.puzzle ?? {})),
    h("span.heading", {},
      h("b", {}, row.heading),
      h("span.verdict-words", { class: [row.tone] }, row.verdict),
      row.detail && h("span.detail", {}, capitalised(row.detail)),
      h("span.soft", {}, [row.place, row.grade].filter(Boolean).join(" · "))),
  ];
  const open = record.puzzle ? () => openGrid(collection, row) : () => placeCorners(row);
  const isOpenable = record.puzzle || (record.status !== "error" && !row.file.isText);
  return h("li.card.listed", { key: `${row.key}/${row.index}`, "data-tone": row.tone },
    isOpenable ? button(content, open, { class: ["open"] }) : h("div.open", {}, content),
    question(row));
}

/** @type {(collection: Collection, entries: Entry[]) => Content} */
function pagesWithoutGrid(collection, entries) {
  const empty = entries.filter(hasNoGrid);
  if (empty.length === 0) return undefined;
  return h("details#no-grid.soft", {},
    h("summary", {}, `No grid on ${counted(empty.length, "page")}`),
    h("p", {}, "If one was missed, open its page and place the corners."),
    h("div.pages", {}, empty.map((entry) => button(placeOf(collection, entry), () => placeCorners(entry)))));
}

/** @type {(review: Answer<Review>) => Content} */
function outcome(review) {
  const summary = review.value && h("p#summary", {}, review.value.summary.split(/(?<=: )/).map((part) => h("span", {}, part)));
  return summary || awaited(review, REVIEW, "Checking the grids against each other…");
}

/** @type {(collection: Collection) => import("./app.js").Screen} */
export function collectionScreen(collection) {
  const listing = listingOf(collection);
  const unread = unreadPages(collection).length;
  const entries = entriesOf(collection);
  const review = unread === 0 ? reviewOf(collection) : undefined;
  const rows = rowsOf(collection, entries, review?.value);
  const view = viewOf(collection);
  const showMore = () => {
    view.rows += ROWS_AT_ONCE;
    update();
  };
  const scrolling = {
    mount: (/** @type {Element} */ element) => element.scrollTo(0, view.top),
    onscroll: (/** @type {{target: Element}} */ { target }) => (view.top = target.scrollTop),
  };
  const isLoading = collection.isStopped && !listing.value && !listing.error;
  return {
    title: collection.title,
    view: h("main.whole.collection", { key: `collection ${collection.id}` },
      titleBar(collection.title || "Collection", labelled("share", "Save", () => openSheet("save"), { id: "save", class: ["primary"], disabled: rows.length === 0 })),
      h("div#progress.stack", {}, review ? outcome(review) : isLoading ? waiting("Opening…") : progress(collection, listing, unread)),
      h("div.rows", scrolling,
        h("ul.cards", {}, rows.slice(0, view.rows).map((row) => gridRow(collection, row))),
        rows.length > view.rows && button(`Show more (${rows.length - view.rows} left)`, showMore, { id: "more" }),
        pagesWithoutGrid(collection, entries))),
    sheet: publishSheet(collection, state.route.sheet, review?.value),
  };
}
