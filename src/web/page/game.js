// The rules of play, and the saved game. docs/web.md gives its format.

import { CELLS, cageOf, housesOf } from "./puzzle.js";

/**
 * @typedef {import("./puzzle.js").Digits} Digits
 * @typedef {{entries: Digits, marks: Record<string, number[]>}} Progress
 * @typedef {import("./api.js").Position & Progress & {version: number, history: Progress[], seconds: number, checks: boolean}} Game
 */

const KEY = "cagescan.game";
const VERSION = 1;
const MOST_UNDOS = 300;

/**
 * @param {import("./api.js").Position} position
 * @returns {Game}
 */
export const newGame = (position) => ({ version: VERSION, ...structuredClone(position), marks: {}, history: [], seconds: 0, checks: true });

/** The saved game, if there is one. Throws if it cannot be opened, and then leaves it as it is. */
export function load() {
  /** @type {Game | null} */
  const game = JSON.parse(localStorage.getItem(KEY) ?? "null");
  if (game && game.version !== VERSION) throw new Error("it is from a newer cagescan");
  if (game && !(game.puzzle?.cages && game.puzzle.givens && game.entries && game.marks && game.history)) throw new Error("it is damaged");
  return game;
}

/** @param {Game} game */
export const save = (game) => localStorage.setItem(KEY, JSON.stringify(game));

/**
 * @param {Game} game
 * @param {string} cell
 * @returns {number | undefined}
 */
export const digitAt = (game, cell) => game.puzzle.givens[cell] ?? game.entries[cell];

/**
 * @param {Game} game
 * @param {string} cell
 */
function peersOf(game, cell) {
  const cage = game.allow_repeats ? [] : (cageOf(game.puzzle, cell)?.cells ?? []);
  return [...new Set([...housesOf(game.puzzle, cell).flatMap((house) => house.cells), ...cage])].filter((peer) => peer !== cell);
}

/**
 * The cells that already hold a digit and see this one.
 * @param {Game} game
 * @param {string} cell
 * @param {number} digit
 */
export const conflicts = (game, cell, digit) => peersOf(game, cell).filter((peer) => digitAt(game, peer) === digit);

/**
 * The cage that a digit would complete with the wrong total, if any.
 * @param {Game} game
 * @param {string} cell
 * @param {number} digit
 */
export function spoiledCage(game, cell, digit) {
  const cage = cageOf(game.puzzle, cell);
  const digits = cage?.cells.map((member) => (member === cell ? digit : (digitAt(game, member) ?? NaN))) ?? [];
  const total = digits.reduce((sum, each) => sum + each, 0);
  return cage && cage.sum !== null && !Number.isNaN(total) && total !== cage.sum ? { ...cage, total } : undefined;
}

/**
 * @param {Game} game
 * @param {string} cell
 */
export function breaksRules(game, cell) {
  const digit = digitAt(game, cell);
  return digit !== undefined && (conflicts(game, cell, digit).length > 0 || spoiledCage(game, cell, digit) !== undefined);
}

/**
 * The houses of a cell that hold all nine digits.
 * @param {Game} game
 * @param {string} cell
 */
export const finishedHouses = (game, cell) =>
  housesOf(game.puzzle, cell).filter((house) => new Set(house.cells.flatMap((member) => digitAt(game, member) ?? [])).size === 9);

/** @param {Game} game */
export const isFull = (game) => CELLS.every((cell) => digitAt(game, cell));
/** @param {Game} game */
export const isSolved = (game) => isFull(game) && !CELLS.some((cell) => breaksRules(game, cell));

/** @param {Game} game */
function remember(game) {
  game.history = [...game.history.slice(1 - MOST_UNDOS), structuredClone({ entries: game.entries, marks: game.marks })];
}

/**
 * Enters a digit, and rubs it out of the pencil marks that it rules out.
 * @param {Game} game
 * @param {string} cell
 * @param {number} digit
 */
export function enter(game, cell, digit) {
  remember(game);
  game.entries[cell] = digit;
  for (const peer of peersOf(game, cell).filter((other) => game.marks[other])) {
    game.marks[peer] = game.marks[peer].filter((mark) => mark !== digit);
  }
}

/**
 * @param {Game} game
 * @param {string} cell
 * @param {number} digit
 */
export function toggleMark(game, cell, digit) {
  remember(game);
  const marks = game.marks[cell] ?? [];
  game.marks[cell] = marks.includes(digit) ? marks.filter((mark) => mark !== digit) : [...marks, digit].sort();
}

/**
 * Clears the digit, or else the pencil marks.
 * @param {Game} game
 * @param {string} cell
 */
export function clear(game, cell) {
  if (!game.entries[cell] && !game.marks[cell]?.length) return;
  remember(game);
  delete (game.entries[cell] ? game.entries : game.marks)[cell];
}

/** @param {Game} game */
export const undo = (game) => void Object.assign(game, game.history.pop());
