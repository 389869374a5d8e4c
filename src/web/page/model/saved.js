// Opening what the browser has stored. What cannot be opened is left as it is.

import { newCollection } from "./collection.js";
import { newProgress } from "./game.js";
import { CELLS } from "./grid.js";
import { VERSION, newItem } from "./item.js";
import { amended } from "./lists.js";
import { keyOf } from "./puzzle.js";

/**
 * @import {Collection, ListedPage} from "./collection.js"
 * @import {Doubt} from "./doubts.js"
 * @import {Item} from "./item.js"
 * @import {Cage, Digits, Marks, Puzzle} from "./puzzle.js"
 * @typedef {{entries: Digits, marks: Marks}} OldProgress
 * @typedef {OldProgress & {version: number, puzzle: Puzzle, allow_repeats?: boolean, history: OldProgress[], seconds: number,
 *   checks: boolean}} OldGame
 */

const NEWER = "it is from a newer cagescan";
const DAMAGED = "it is damaged";
/** The keys that an item of this version may lack. */
const OPTIONAL = { author: "", rules: "", offer: null };

/**
 * Throws, with the reason, unless this version can open it.
 * @type {(stored: Item) => Item}
 */
export function openItem(stored) {
  if (stored?.version > VERSION) throw new Error(NEWER);
  const item = { ...OPTIONAL, ...stored };
  if (item.version !== VERSION || !isShapedLike(item, newItem("", {})) || !canBeListed(item)) throw new Error(DAMAGED);
  return item;
}

/**
 * One item that could not be drawn would take the whole shelf with it.
 * @param {Item} item
 */
function canBeListed({ updated, reading }) {
  const { cages } = reading.puzzle;
  const isCage = (/** @type {Cage} */ cage) => Array.isArray(cage?.cells) && cage.cells.every((cell) => CELLS.includes(cell));
  const isDoubt = (/** @type {Doubt} */ doubt) => Array.isArray(doubt?.cells);
  return !Number.isNaN(new Date(updated).getTime()) && cages.every(isCage) && reading.doubts.every(isDoubt);
}

/**
 * Throws as `openItem` does.
 * @type {(stored: Collection) => Collection}
 */
export function openCollection(stored) {
  const model = newCollection([{ id: "", name: "", pages: 0 }]);
  if (stored?.version > model.version) throw new Error(NEWER);
  if (!isShapedLike(stored, model) || !stored.files.every((file) => isShapedLike(file, model.files[0]))) throw new Error(DAMAGED);
  return stored;
}

/**
 * Throws unless a page of a collection can be listed.
 * @type {(stored: ListedPage) => ListedPage}
 */
export function openPage(stored) {
  const grid = { record: { status: "", entries: {}, repairs: [], problems: [] }, thumbnail: null };
  if (!Array.isArray(stored?.grids) || !stored.grids.every((each) => isShapedLike(each, grid))) throw new Error(DAMAGED);
  return stored;
}

/**
 * Whether a value has all that a new one has, of the same types. What may be null is not looked into.
 * @type {(value: any, model: any) => boolean}
 */
function isShapedLike(value, model) {
  if (model === null) return value !== undefined;
  if (value === null || typeof value !== typeof model || Array.isArray(value) !== Array.isArray(model)) return false;
  return typeof model !== "object" || Object.keys(model).every((key) => isShapedLike(value[key], model[key]));
}

/**
 * The one game that version 1 kept, as an item and its time. Throws as `openItem` does.
 * @type {(text: string) => {item: Item, seconds: number}}
 */
export function migrate(text) {
  /** @type {OldGame} */
  let old;
  try {
    old = JSON.parse(text);
  } catch {
    throw new Error(DAMAGED);
  }
  if (old?.version > 1) throw new Error(NEWER);
  if (!(old?.version === 1 && Array.isArray(old.puzzle?.cages) && old.entries && old.marks && Array.isArray(old.history))) throw new Error(DAMAGED);
  const item = newItem("Saved game", { ...old.puzzle, allow_repeats: Boolean(old.allow_repeats) });
  const progress = (/** @type {OldProgress} */ { entries, marks }) => newProgress({ entries, marks: amended({}, marks) });
  const accepted = keyOf(item.reading.puzzle);
  item.game = { ...item.game, now: progress(old), past: old.history.map(progress), checks: old.checks ?? true, accepted };
  return { item, seconds: old.seconds ?? 0 };
}
