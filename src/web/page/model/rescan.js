// Knowing a puzzle again in a new picture, and bringing what is new in it to the game.

import { isAboutClues } from "./doubts.js";
import { move, withEntries } from "./game.js";
import { CELLS } from "./grid.js";
import { correct, isSure } from "./item.js";
import { overlap } from "./lists.js";
import { cageKey, isBlank, keyOf } from "./puzzle.js";

/**
 * @import {Item, Scanned} from "./item.js"
 * @import {Puzzle} from "./puzzle.js"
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
    if (isSure(item) === isSure(fresh)) return false;
    return isSure(item) ? isAlike(item.reading.puzzle, puzzle, doubted) : isAlike(puzzle, item.reading.puzzle, item.scanned?.doubted ?? []);
  };
  return items.find((item) => equals(item.reading.puzzle)) ?? items.find((item) => equals(item.scanned?.puzzle)) ?? items.find(isNear);
}

/**
 * Takes a new reading of the same puzzle into an item, and says how many of the player's digits it brought.
 * Corrections stand, and so do digits that the player changed since the same ones were last read.
 * @type {(item: Item, fresh: Fresh) => number}
 */
export function absorb(item, fresh) {
  const { game, scanned: before } = item;
  const { entries, puzzle } = fresh.scanned;
  const isNew = (/** @type {string} */ cell) => entries[cell] && entries[cell] !== before?.entries[cell] && entries[cell] !== game.now.entries[cell];
  const brought = CELLS.filter(isNew);
  const isRepeat = before !== null && keyOf(before.puzzle) === keyOf(puzzle) && JSON.stringify(before.entries) === JSON.stringify(entries);
  const settlesDoubts = isSure(fresh) && !isSure(item);

  const next = withEntries(game.now, Object.fromEntries(brought.map((cell) => [cell, entries[cell]])));
  move(game, isRepeat ? next : { ...next, marks: { ...fresh.game.now.marks, ...next.marks } });
  correct(item, (reading) => {
    if (settlesDoubts) Object.assign(reading, structuredClone(fresh.reading));
    else if (!isRepeat) reading.doubts = [...reading.doubts.filter(isAboutClues), ...fresh.reading.doubts.filter((doubt) => !isAboutClues(doubt))];
  });
  item.scanned = isSure(fresh) || !before ? fresh.scanned : { ...before, entries };
  item.title ||= fresh.title;
  if (fresh.source?.mesh || !item.source?.mesh) item.source = fresh.source;
  return brought.length;
}
