// What a key press means on any keyboard layout.

import { moveSelection } from "../state/selection.js";
import { focusBoard } from "./board.js";

/**
 * @typedef {object} Keys What a screen does with the keyboard.
 * @property {(digit: number, isMark: boolean) => void} digit From 0 to 9.
 * @property {Record<string, () => unknown>} commands By lower-case letter, or `erase`, `enter`, `escape`, `undo` or `redo`.
 */

const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
/** @type {Record<string, string>} */
const NAMED = { " ": "erase", Backspace: "erase", Delete: "erase", Enter: "enter", Escape: "escape" };

/** @param {KeyboardEvent} event */
function digitOf(event) {
  const { code, key, shiftKey } = event;
  const isOnPad = /^Numpad\d$/.test(code);
  // On AZERTY, Shift is how a digit is typed, and so it cannot also mean a pencil mark.
  if (/^\d$/.test(key)) return { digit: Number(key), isMark: shiftKey && isOnPad };
  if (/^Digit\d$/.test(code)) return { digit: Number(code.at(-1)), isMark: shiftKey };
  // Shift turns the pad's digits into arrows and the like, and Windows then hides that it is down.
  if (isOnPad && (shiftKey || event.getModifierState("NumLock"))) return { digit: Number(code.at(-1)), isMark: true };
  return undefined;
}

/**
 * The letter typed, or for another alphabet the Latin letter in that place.
 * @param {KeyboardEvent} event
 */
function letterOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  return /^Key[A-Z]$/.test(code) && /^\p{L}$/u.test(key) ? code[3].toLowerCase() : "";
}

/** @type {(event: KeyboardEvent, keys: Keys) => (() => unknown) | undefined} */
function actionOf(event, { digit, commands }) {
  const letter = letterOf(event);
  if (event.ctrlKey || event.metaKey) {
    if (letter === "z") return event.shiftKey ? commands.redo : commands.undo;
    return letter === "y" ? commands.redo : undefined;
  }
  const typed = digitOf(event);
  if (typed) return () => digit(typed.digit, typed.isMark);
  if (ARROWS.includes(event.key)) return () => moveSelection(ARROWS.indexOf(event.key), event.shiftKey);
  return commands[NAMED[event.key] ?? letter];
}

/** @type {(event: KeyboardEvent, keys: Keys) => void} */
export function pressKey(event, keys) {
  const target = /** @type {Element} */ (event.target);
  if (event.altKey || target.closest("input, select, textarea") || document.querySelector("dialog[open]")) return;
  // Only Tab leaves the focus on a button: a click hands it back to the board.
  if (target.closest("button, a, summary") && [" ", "Enter"].includes(event.key)) return;
  if (target.matches(".panel") && ARROWS.includes(event.key)) return;
  const action = actionOf(event, keys);
  if (!action) return;
  event.preventDefault();
  action();
  focusBoard();
}
