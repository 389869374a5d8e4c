// The digits of a newer picture or of a file, and how they differ from the game. They enter it only when the player says so.

import { move, withEntries } from "./game.js";
import { CELLS } from "./grid.js";
import { isFromPicture, unclearCells } from "./item.js";
import { tableOf } from "./lists.js";

/**
 * @import {Item} from "./item.js"
 * @import {Digits, Marks} from "./puzzle.js"
 *
 * @typedef {object} Offer
 * @property {boolean} isPicture
 * @property {Digits} entries
 * @property {Marks} marks
 * @property {Digits} earlier What the picture before this one showed.
 * @property {string[]} unseen Cells that may hold a digit, although `entries` has none.
 *
 * @typedef {typeof KINDS[number]} Kind
 */

export const KINDS = /** @type {const} */ (["added", "changed", "rubbedOut", "marked"]);

/**
 * The cells of each kind of difference. A digit that the player changed since the paper last showed it is no difference.
 * @type {(item: Item, offer: Offer) => Record<Kind, string[]>}
 */
export function differences({ game, reading }, { entries, marks, earlier, unseen }) {
  const ours = game.now.entries;
  const cells = CELLS.filter((cell) => !reading.puzzle.givens[cell]);
  return {
    added: cells.filter((cell) => entries[cell] && !ours[cell]),
    changed: cells.filter((cell) => entries[cell] && ours[cell] && entries[cell] !== ours[cell] && entries[cell] !== earlier[cell]),
    rubbedOut: cells.filter((cell) => !entries[cell] && ours[cell] && ours[cell] === earlier[cell] && !unseen.includes(cell)),
    marked: cells.filter((cell) => marks[cell] && !entries[cell] && !ours[cell] && !game.now.marks[cell]),
  };
}

/**
 * Leaves an offer on the item, unless the new reading's digits would change nothing.
 * @type {(item: Item, fresh: import("./rescan.js").Fresh) => void}
 */
export function makeOffer(item, fresh) {
  const isPicture = isFromPicture(fresh);
  const { entries, doubted, puzzle } = fresh.scanned;
  const lastSeen = item.offer?.isPicture ? item.offer.earlier : item.scanned?.entries;
  const earlier = (isPicture && isFromPicture(item) && lastSeen) || {};
  const unseen = [...unclearCells(fresh), ...doubted, ...Object.keys(puzzle.givens)];
  const offer = { isPicture, entries, marks: fresh.game.now.marks, earlier, unseen };
  item.offer = Object.values(differences(item, offer)).flat().length > 0 ? offer : null;
}

/**
 * The player's own paper is taken at its word. A file may be someone else's, so it replaces no digit unless asked to.
 * @type {(offer: Offer) => Kind[]}
 */
export const usualKinds = (offer) => KINDS.filter((kind) => offer.isPicture || kind !== "changed");

/**
 * Takes these kinds of difference into the game, as one move, and closes the offer.
 * @type {(item: Item, kinds: readonly Kind[]) => void}
 */
export function acceptOffer(item, kinds) {
  const { offer, game } = item;
  if (!offer) return;
  const found = differences(item, offer);
  const written = kinds.flatMap((kind) => (kind === "marked" ? [] : found[kind]));
  const marks = tableOf(kinds.includes("marked") ? found.marked : [], (cell) => offer.marks[cell]);
  const next = withEntries(game.now, tableOf(written, (cell) => offer.entries[cell] ?? 0));
  move(game, { ...next, marks: { ...next.marks, ...marks } });
  item.offer = null;
}
