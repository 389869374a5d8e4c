// The player's moves, and how the board answers them.

import { changeInWords } from "../model/changes.js";
import { erased, move, newProgress, redo, undo, withColour, withDigit, withMark } from "../model/game.js";
import { HOUSES, houseName } from "../model/grid.js";
import { digitsOf, isFinished } from "../model/item.js";
import { capitalised, listed } from "../model/lists.js";
import { conflicts, finishedHouses, spoiledCage } from "../model/rules.js";
import { closeSheet } from "./route.js";
import { select, targets } from "./selection.js";
import { change, secondsOf, setSeconds } from "./shelf.js";
import { announce, notify, setUi, state } from "./store.js";

/**
 * @import {Game, Progress} from "../model/game.js"
 * @import {Item} from "../model/item.js"
 */

const FLASH_MS = 2600;
const CELEBRATION_MS = 3500;

/** @type {(colour: string, cells: string[], text: string) => void} */
export function flash(colour, cells, text) {
  const shown = { id: (state.ui.flash?.id ?? 0) + 1, colour, cells, text };
  setUi({ flash: shown });
  announce(text);
  setTimeout(() => state.ui.flash === shown && setUi({ flash: null }), FLASH_MS);
}

/** @type {(item: Item, next: Progress) => void} */
export function play(item, next) {
  const wasFinished = isFinished(item);
  announce(changeInWords(item.game.now, next));
  change(item, () => move(item.game, next));
  setUi({ flash: null });
  if (wasFinished || !isFinished(item)) return;
  select([]);
  setUi({ isCelebrating: true });
  setTimeout(() => setUi({ isCelebrating: false }), CELEBRATION_MS);
}

/**
 * Whether the automatic checks refuse a digit, in which case they show why.
 * @type {(item: Item, cell: string, digit: number) => boolean}
 */
function refuses(item, cell, digit) {
  const { puzzle } = item.reading;
  const clashes = conflicts(puzzle, digitsOf(item), cell, digit);
  const cage = spoiledCage(puzzle, digitsOf(item), cell, digit);
  if (clashes.length > 0) flash("red", clashes, `There is already ${digit === 8 ? "an" : "a"} ${digit} in ${listed(clashes)}.`);
  else if (cage) flash("blue", [cage.cells[0]], `That would make the cage ${cage.total}, not ${cage.sum}.`);
  return clashes.length > 0 || cage !== undefined;
}

/** @type {(item: Item, cell: string, digit: number) => void} */
function enter(item, cell, digit) {
  const { game, reading } = item;
  if (game.now.entries[cell] === digit || (game.checks && refuses(item, cell, digit))) return;
  play(item, withDigit(game.now, reading.puzzle, cell, digit));
  const houses = isFinished(item) ? [] : finishedHouses(reading.puzzle, digitsOf(item), cell);
  if (houses.length > 0) flash("green", houses.flatMap((house) => HOUSES[house]), `${capitalised(listed(houses.map(houseName)))} finished.`);
}

/**
 * The cells that a key acts on, which become the selection.
 * @param {Item} item
 */
function takeTargets(item) {
  if (isFinished(item)) return [];
  const cells = targets();
  if (cells.length === 0) flash("plain", [], "Choose a cell first.");
  setUi({ selection: cells });
  return cells;
}

/**
 * A digit in several cells can only be a pencil mark.
 * @type {(item: Item, digit: number, isMark: boolean) => void}
 */
export function write(item, digit, isMark) {
  const cells = takeTargets(item);
  const { now } = item.game;
  if (cells.length === 0) return;
  if (state.ui.tool === "colour" && !isMark) return play(item, withColour(now, cells, digit));
  const free = cells.filter((cell) => !item.reading.puzzle.givens[cell]);
  const empty = free.filter((cell) => !now.entries[cell]);
  if (free.length === 0) flash("plain", [], "That digit is given.");
  else if (!isMark && cells.length === 1) enter(item, cells[0], digit);
  else if (empty.length === 0) flash("plain", [], "Erase the digit before adding pencil marks.");
  else play(item, withMark(now, empty, digit));
}

/** @param {Item} item */
export function erase(item) {
  const cells = takeTargets(item);
  if (cells.length > 0) play(item, erased(item.game.now, cells, state.ui.tool === "colour" ? ["colours"] : ["entries", "marks", "colours"]));
}

/**
 * Takes the game to another point, with the clock following it across any "Start again". Says what changed.
 * @type {(item: Item, travel: (game: Game) => void) => string}
 */
function travelWithClock(item, travel) {
  const before = item.game.now;
  change(item, () => travel(item.game));
  const regained = (before.earlier ?? 0) - (item.game.now.earlier ?? 0);
  if (regained !== 0) void setSeconds(item, Math.max(secondsOf(item) + regained, 0));
  return changeInWords(before, item.game.now);
}

/** @param {Item} item */
export const undoMove = (item) => announce(item.game.past.length > 0 ? `Undone. ${travelWithClock(item, undo)}` : "Nothing to undo.");
/** @param {Item} item */
export const redoMove = (item) => announce(item.game.future.length > 0 ? `Redone. ${travelWithClock(item, redo)}` : "Nothing to redo.");

/** @param {Item} item */
export function restart(item) {
  const before = item.game.now;
  const setTo = (/** @type {Progress} */ progress) => {
    const current = state.items.get(item.id);
    if (current) travelWithClock(current, (game) => move(Object.assign(game, { hint: null }), progress));
  };
  setTo(newProgress({ earlier: (before.earlier ?? 0) + secondsOf(item) }));
  closeSheet();
  notify({ text: "Started again.", isPassing: true, action: { label: "Undo", run: () => setTo(before) } });
}

/** The clock as this window left it at its last tick. */
let lastSeen = { id: "", seconds: 0 };

/** Counts a second for the game that is in view, unless it is over, something covers it, or another window has counted it. */
export function tick() {
  const { screen, parts } = state.route;
  const item = screen === "play" ? state.items.get(parts[0]) : undefined;
  if (!item || document.hidden || document.querySelector("dialog[open]") || isFinished(item)) return;
  const isCounted = lastSeen.id === item.id && secondsOf(item) > lastSeen.seconds;
  if (!isCounted) void setSeconds(item, secondsOf(item) + 1);
  lastSeen = { id: item.id, seconds: secondsOf(item) };
}
