// Knowing a puzzle again in a new picture or a file, and bringing what is new in it to the shelf.

import { isAboutClues } from "./doubts.js";
import { correct, isFromPicture, isSure } from "./item.js";
import { overlap } from "./lists.js";
import { KINDS, acceptOffer, makeOffer } from "./offer.js";
import { cageKey, isBlank, keyOf } from "./puzzle.js";

/**
 * @import {Item, Scanned} from "./item.js"
 * @import {Puzzle} from "./puzzle.js"
 * @import {Reading} from "./reading.js"
 * @typedef {Item & {scanned: Scanned}} Fresh
 */

/** Two different puzzles share hardly any clues, so this many in common leaves room for a thumb and none for chance. */
const SHARE_IN_COMMON = 0.75;

/** @type {(puzzle: Puzzle) => {key: string, cells: string[]}[]} */
const cluesOf = ({ cages, givens }) => [
  ...cages.map((cage) => ({ key: cageKey(cage), cells: cage.cells })),
  ...Object.entries(givens).map(([cell, digit]) => ({ key: `${cell}=${digit}`, cells: [cell] })),
];

/**
 * Whether an unsure reading differs from a sure one only where it is in doubt.
 * @type {(sure: Puzzle, unsure: Puzzle, doubted: string[]) => boolean}
 */
function isAlike(sure, unsure, doubted) {
  const [ours, theirs] = [cluesOf(sure), cluesOf(unsure)];
  const shared = ours.filter((clue) => theirs.some((other) => other.key === clue.key)).map((clue) => clue.key);
  const isExcused = [...ours, ...theirs].every((clue) => shared.includes(clue.key) || overlap(clue.cells, doubted));
  return !isBlank(sure) && isExcused && shared.length >= ours.length * SHARE_IN_COMMON;
}

/** @type {(items: Item[], fresh: Fresh) => Item | undefined} */
export function findSame(items, fresh) {
  const { puzzle, doubted } = fresh.scanned;
  const equals = (/** @type {Puzzle | undefined} */ other) => other && keyOf(other) === keyOf(puzzle);
  const isNear = (/** @type {Item} */ item) => {
    if (!isFromPicture(fresh) || isSure(item) === isSure(fresh)) return false;
    return isSure(item) ? isAlike(item.reading.puzzle, puzzle, doubted) : isAlike(puzzle, item.reading.puzzle, item.scanned?.doubted ?? []);
  };
  // A file's doubt may be a rule that the puzzle on the shelf lacks, so only one that was doubted too can stand for it.
  const wasDoubted = (/** @type {Item} */ item) => item.scanned?.verdict === null && item.rules === fresh.rules;
  const known = isFromPicture(fresh) || isSure(fresh) ? items : items.filter(wasDoubted);
  return known.find((item) => equals(item.reading.puzzle)) ?? known.find((item) => equals(item.scanned?.puzzle)) ?? known.find(isNear);
}

/** @type {(item: Item, fresh: Fresh) => void} */
function takeReading(item, fresh) {
  correct(item, (reading) => {
    Reflect.deleteProperty(reading, "paper");
    Object.assign(reading, structuredClone(fresh.reading));
  });
}

/**
 * Takes a new reading of the same puzzle into an item. Corrections stand, and the game waits for the player's answer to the offer.
 * A file says nothing of what is on the paper, since it may have been made from this very item: it settles no doubt.
 * @type {(item: Item, fresh: Fresh) => void}
 */
export function absorb(item, fresh) {
  const { scanned: before } = item;
  const { entries, marks, puzzle } = fresh.scanned;
  makeOffer(item, fresh);
  item.title ||= fresh.title;
  item.author ||= fresh.author;
  if (!isFromPicture(fresh)) return;

  const isRepeat = before !== null && keyOf(before.puzzle) === keyOf(puzzle) && JSON.stringify(before.entries) === JSON.stringify(entries);
  const takeHandwriting = (/** @type {Reading} */ reading) => {
    reading.doubts = [...reading.doubts.filter(isAboutClues), ...fresh.reading.doubts.filter((doubt) => !isAboutClues(doubt))];
    Reflect.deleteProperty(reading, "paper");
  };
  if (isSure(fresh) && !isSure(item)) takeReading(item, fresh);
  else if (!isRepeat) correct(item, takeHandwriting);
  item.scanned = isSure(fresh) || !before ? fresh.scanned : { ...before, entries, marks };
  item.source = fresh.source;
}

/**
 * Takes a second reading of the item's own grid, however it differs. Replacing the first is a correction, so it can be undone.
 * @type {(item: Item, fresh: Fresh) => void}
 */
export function reread(item, fresh) {
  const isWorthKeeping = findSame([item], fresh) && (isSure(item) || item.corrections.past.length > 0);
  const isUnplayed = JSON.stringify(item.game.now.entries) === JSON.stringify(item.scanned?.entries);
  absorb(item, fresh);
  if (!isWorthKeeping) {
    takeReading(item, fresh);
    item.scanned = fresh.scanned;
  }
  if (isUnplayed) acceptOffer(item, KINDS);
}
