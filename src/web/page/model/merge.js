// Which of two copies of one item to keep, when a saved shelf meets the one in the browser.

/** @import {Item} from "./item.js" */

/** @type {(value: unknown, among: unknown[]) => boolean} */
const isAmong = (value, among) => among.map((other) => JSON.stringify(other)).includes(JSON.stringify(value));

/**
 * Whether the first holds all that the second does: the second's game and reading are its own, or steps of its history.
 * @type {(later: Item, earlier: Item) => boolean}
 */
export function continues({ game, reading, corrections }, earlier) {
  const readings = [...corrections.past, ...corrections.future].map((step) => step.reading);
  return isAmong(earlier.game.now, [game.now, ...game.past, ...game.future]) && isAmong(earlier.reading, [reading, ...readings]);
}
