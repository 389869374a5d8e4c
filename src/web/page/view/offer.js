// The sheet that shows how a newer picture or a file differs from the game, and asks what to take.

import { counted, listed, toggled } from "../model/lists.js";
import { KINDS, acceptOffer, differences, usualKinds } from "../model/offer.js";
import { change } from "../state/shelf.js";
import { setUi, state } from "../state/store.js";
import { board } from "./board.js";
import { h } from "./dom.js";
import { outline } from "./outline.js";
import { button, primary, sheet, toggle } from "./parts.js";

/**
 * @import {Look} from "./board.js"
 * @import {Item} from "../model/item.js"
 * @import {Kind, Offer} from "../model/offer.js"
 */

/** Past this, the board shows the cells better than a list does. */
const MOST_NAMED = 3;

/** @type {(kind: Kind, cells: string[]) => string} */
function labelOf(kind, cells) {
  const where = cells.length <= MOST_NAMED ? ` (${listed(cells)})` : "";
  if (kind === "added") return `Add ${counted(cells.length, "new digit")}${where}`;
  if (kind === "changed") return `Replace ${cells.length} of my digits${where}`;
  if (kind === "rubbedOut") return `Erase ${counted(cells.length, "rubbed-out digit")}${where}`;
  return `Add pencil marks in ${counted(cells.length, "cell")}`;
}

/** @type {(item: Item, offer: Offer) => import("./dom.js").Shape} */
export function offerSheet(item, offer) {
  const found = differences(item, offer);
  const accepted = state.ui.accepted ?? usualKinds(offer);
  const kinds = KINDS.filter((kind) => found[kind].length > 0);
  const answer = (/** @type {Kind[]} */ taken) => () => {
    change(item, () => acceptOffer(item, taken));
    setUi({ accepted: null });
  };

  /** @type {(cell: string) => Look} */
  function lookOf(cell) {
    const [ours, theirs] = [item.game.now.entries[cell], offer.entries[cell]];
    const kind = kinds.find((each) => found[each].includes(cell));
    if (kind === "added") return { digit: theirs, role: "new", states: ["differs-added"] };
    if (kind === "changed") return { digit: theirs, role: "new", states: ["differs"], tag: { text: String(ours), role: "former", spoken: `yours is ${ours}` } };
    if (kind === "rubbedOut") return { digit: ours, role: "rubbed out", states: ["differs"] };
    if (kind === "marked") return { marks: offer.marks[cell].map((digit) => ({ digit })), states: ["differs-added"] };
    return { digit: ours };
  }

  const choice = (/** @type {Kind} */ kind) =>
    toggle(labelOf(kind, found[kind]), accepted.includes(kind), () => setUi({ accepted: toggled(accepted, kind) }), { id: `take-${kind}` });
  return sheet(`This ${offer.isPicture ? "picture" : "file"} differs from your game`, [
    h("div#differences.differences", {}, board({ puzzle: item.reading.puzzle, lookOf, lines: { asked: outline(kinds.flatMap((kind) => found[kind]), 0) } })),
    kinds.map(choice),
    h("div.row.fill", {},
      button("Keep my game", answer([]), { id: "decline" }),
      primary("Update my game", answer(accepted), { id: "accept", disabled: !kinds.some((kind) => accepted.includes(kind)) })),
  ], answer([]));
}
