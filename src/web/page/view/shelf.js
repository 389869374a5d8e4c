// The list of the puzzles that this browser keeps.

import { digitsOf, isFinished, nameOf } from "../model/item.js";
import { asClock, counted } from "../model/lists.js";
import { standingOf } from "../model/standing.js";
import { closeSheet, go, openSheet } from "../state/route.js";
import { discard, secondsOf, shelved } from "../state/shelf.js";
import { state } from "../state/store.js";
import { h } from "./dom.js";
import { outline, ruled } from "./outline.js";
import { button, iconButton, sheet } from "./parts.js";

/** @import {Item} from "../model/item.js" */

const DELETE = "delete=";
const DAY = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });

/** @param {Item} item */
function thumbnail(item) {
  const picture = state.pictures.get(item.id);
  if (picture) return h("img.thumbnail", { src: picture, alt: "", loading: "lazy" });
  const cages = item.reading.puzzle.cages.map((cage) => outline(cage.cells, 0)).join("");
  return h("svg.thumbnail", { viewBox: "0 0 9 9", "aria-hidden": true }, h("path", { d: cages || ruled([3, 6]) }));
}

/** @param {Item} item */
function entry(item) {
  const standing = standingOf(item);
  const seconds = secondsOf(item);
  const isStarted = seconds > 0 || item.game.past.length > 0;
  const filled = Object.keys(digitsOf(item)).length;
  const progress = isFinished(item) ? "Solved" : `${filled} of 81`;
  const isSound = standing.state === "unique";
  const verdict = standing.state === "checking" ? "Not checked yet" : standing.headline;
  const facts = [isStarted && progress, seconds > 0 && asClock(seconds), DAY.format(item.updated)].filter(Boolean).join(" · ");
  const isPlayed = isStarted && (isSound || seconds > 0);
  return h("li.shelf-item", { key: item.id },
    button([
      thumbnail(item),
      h("span.heading", {},
        h("b", {}, nameOf(item)),
        !(isSound && isStarted) && h("span", { class: [standing.tone] }, verdict),
        h("span.soft", {}, facts),
        isStarted && h("progress", { max: 81, value: filled, class: [isFinished(item) && "good"], "aria-hidden": true })),
    ], () => go(`${isPlayed ? "play" : "correct"}/${item.id}`), { class: ["open"] }),
    iconButton("bin", `Delete ${nameOf(item)}`, () => openSheet(`${DELETE}${item.id}`)));
}

export function shelf() {
  const items = shelved();
  const reasons = [...new Set(state.unopened)].map((reason) => {
    const count = state.unopened.filter((other) => other === reason).length;
    return h("div.note.warn.unopened", {}, h("p", {}, `${counted(count, "saved game")} cannot be opened, and is left as it is: ${reason}.`));
  });
  return h("section.stack", {}, reasons, items.length > 0 && [h("h2", {}, "Your puzzles"), h("ul.shelf", {}, items.map(entry))]);
}

export function deletion() {
  const item = state.items.get(state.route.sheet.replace(DELETE, ""));
  if (!item) return undefined;
  const remove = () => {
    void discard(item);
    closeSheet();
  };
  return sheet("Delete this puzzle?", [
    h("p", {}, `“${nameOf(item)}” goes, with its picture, corrections and game.`),
    h("div.row.fill", {}, button("Keep it", closeSheet, { autofocus: true }), button("Delete", remove, { id: "delete", class: ["danger"] })),
  ]);
}
