// Opening what the browser has stored. What cannot be opened is left as it is.

import { newProgress } from "./game.js";
import { VERSION, newItem } from "./item.js";
import { amended } from "./lists.js";
import { keyOf } from "./puzzle.js";

/**
 * @import {Item} from "./item.js"
 * @import {Digits, Marks, Puzzle} from "./puzzle.js"
 * @typedef {{entries: Digits, marks: Marks}} OldProgress
 * @typedef {OldProgress & {version: number, puzzle: Puzzle, allow_repeats?: boolean, history: OldProgress[], seconds: number,
 *   checks: boolean}} OldGame
 */

const NEWER = "it is from a newer cagescan";
const DAMAGED = "it is damaged";

/**
 * Throws, with the reason, unless this version can open it.
 * @type {(stored: Item) => Item}
 */
export function openItem(stored) {
  if (stored?.version > VERSION) throw new Error(NEWER);
  if (stored?.version !== VERSION || !isShapedLike(stored, newItem("", {}))) throw new Error(DAMAGED);
  return stored;
}

/**
 * Whether a value has all that a new one has, of the same types. What may be null is not looked into.
 * @type {(value: any, model: any) => boolean}
 */
function isShapedLike(value, model) {
  if (model === null) return value !== undefined;
  if (value === null || typeof value !== typeof model) return false;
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
