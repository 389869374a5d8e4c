// The lists of the puzzles and collections that this browser keeps.

import { digitsOf, isFinished, nameOf } from "../model/item.js";
import { asClock, capitalised, counted } from "../model/lists.js";
import { standingOf } from "../model/standing.js";
import { saveShelf } from "../state/backup.js";
import { collectionOf, collections, discardCollection } from "../state/collecting.js";
import { closeSheet, go, openSheet } from "../state/route.js";
import { discard, secondsOf, shelved } from "../state/shelf.js";
import { state } from "../state/store.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { button, iconButton, sheet } from "./parts.js";
import { thumbnail } from "./thumbnail.js";

/**
 * @import {Collection} from "../model/collection.js"
 * @import {Content} from "./dom.js"
 * @import {Item} from "../model/item.js"
 */

const DELETE = "delete=";
const DAY = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });
/** The end of the name of a puzzle from a file of several, as in "book, page 3, grid 2". */
const PLACE = /, ((?:page|puzzle|grid) \d+(?:, grid \d+)?)(?: \d+)?$/;

/**
 * A narrow screen cuts off the end of a long name, and the puzzles of one file differ only there. So their place has its own line.
 * @param {Item} item
 */
function headingOf(item) {
  const place = item.source?.hasOthers ? item.name.match(PLACE) : null;
  if (!place) return [h("b", {}, nameOf(item))];
  const [where, file] = [capitalised(place[1]), item.name.slice(0, place.index)];
  return [h("b", {}, item.title || where), h("span.soft.place", {}, item.title ? `${where} · ${file}` : file)];
}

/** @type {(id: string, name: string) => Content} */
const deleteButton = (id, name) => iconButton("bin", `Delete ${name}`, () => openSheet(`${DELETE}${id}`));

/** @param {Item} item */
function puzzleCard(item) {
  const standing = standingOf(item);
  const seconds = secondsOf(item);
  const isStarted = seconds > 0 || item.game.past.length > 0;
  const filled = Object.keys(digitsOf(item)).length;
  const progress = isFinished(item) ? "Solved" : `${filled} of 81`;
  const isSound = standing.state === "unique";
  const verdict = standing.state === "checking" ? "Not checked yet" : standing.headline;
  const facts = [isStarted && progress, seconds > 0 && asClock(seconds), DAY.format(item.updated)].filter(Boolean).join(" · ");
  const isPlayed = isStarted && (isSound || seconds > 0);
  return h("li.card.shelf-item", { key: item.id },
    button([
      thumbnail(state.pictures.get(item.id), item.reading.puzzle),
      h("span.heading", {},
        headingOf(item),
        !(isSound && isStarted) && h("span", { class: [standing.tone] }, verdict),
        h("span.soft", {}, facts),
        isStarted && h("progress", { max: 81, value: filled, class: [isFinished(item) && "good"], "aria-hidden": true })),
    ], () => go(`${isPlayed ? "play" : "correct"}/${item.id}`), { class: ["open"] }),
    deleteButton(item.id, nameOf(item)));
}

/** @param {Collection} collection */
function collectionCard({ id, title, summary, updated }) {
  return h("li.card.shelf-collection", { key: id },
    button([
      h("span.thumbnail", {}, icon("book")),
      h("span.heading", {}, h("b", {}, title || "Collection"), h("span.soft.wraps", {}, summary || "Not read to its end"), h("span.soft", {}, DAY.format(updated))),
    ], () => go(`collection/${id}`), { class: ["open"] }),
    deleteButton(id, title));
}

/** @param {() => void} chooseFile */
function keeping(chooseFile) {
  const hasAny = state.items.size + state.collections.size + state.unopened.length > 0;
  const warning = "This browser has not promised to keep your puzzles. Safari erases them after seven days without a visit, unless the app is on the home screen.";
  return [
    hasAny && state.mayBeErased && h("div#may-be-erased.note.warn", {}, h("p", {}, warning)),
    h("div.row.fill.keeping", {},
      hasAny && button("Save the shelf", saveShelf, { id: "save-shelf", class: ["link"] }),
      button("Restore a shelf", chooseFile, { id: "restore-shelf", class: ["link"] })),
  ];
}

/** @param {() => void} chooseFile */
export function shelf(chooseFile) {
  const reasons = [...new Set(state.unopened)].map((reason) => {
    const count = state.unopened.filter((other) => other === reason).length;
    return h("div.note.warn.unopened", {}, h("p", {}, `${counted(count, "saved game")} cannot be opened, and is left as it is: ${reason}.`));
  });
  /** @type {(title: string, cards: import("./dom.js").Shape[]) => Content} */
  const list = (title, cards) => cards.length > 0 && [h("h2", {}, title), h("ul.cards", {}, cards)];
  return h("section.stack.shelf", {},
    reasons,
    list("Your collections", collections().map(collectionCard)),
    list("Your puzzles", shelved().map(puzzleCard)),
    keeping(chooseFile));
}

/** @type {(title: string, words: string, remove: () => unknown) => Content} */
function askToDelete(title, words, remove) {
  const confirm = () => {
    remove();
    closeSheet();
  };
  const answers = [button("Keep it", closeSheet, { autofocus: true }), button("Delete", confirm, { id: "delete", class: ["danger"] })];
  return sheet(title, [h("p", {}, words), h("div.row.fill", {}, answers)]);
}

export function deletion() {
  const id = state.route.sheet.replace(DELETE, "");
  const [item, collection] = [state.items.get(id), state.collections.get(id)];
  if (collection) {
    return askToDelete("Delete this collection?", `“${collection.title}” goes. The puzzles that you opened from it stay.`, () => discardCollection(collection));
  }
  if (!item) return undefined;
  const inList = collectionOf(item.source?.file ?? "") ? " Its collection will list it as it was read." : "";
  return askToDelete("Delete this puzzle?", `“${nameOf(item)}” goes, with its picture, corrections and game.${inList}`, () => discard(item));
}
