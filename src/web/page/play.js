// The Play view.

import * as api from "./api.js";
import { Board } from "./board.js";
import { attempt, button, input, make, part, warn } from "./dom.js";
import * as rules from "./game.js";
import { CELLS, cageOf } from "./puzzle.js";

const HINTS = [["where", "Hint"], ["technique", "Which technique?"], ["step", "Show the step"]];

const board = new Board(part("game"), "The puzzle");
const pad = part("pad");
const padPencil = make("button", "wide", "Pencil");
/** @type {rules.Game | null} */ let game = null;
/** @type {string[]} */ let hinted = [];
/** The cell under the mouse, if the mouse moved since the selection did. */
let pointedAt = "";
let hintLevel = 0;
let isPencil = false;
let hasWarnedOfStorage = false;

export const hasGame = () => game !== null;
export const focus = () => board.focus();

/** Opens the saved game, if there is one. */
export function resume() {
  try {
    game = rules.load();
    changed();
  } catch (error) {
    game = null;
    warn(`The saved game cannot be opened: ${error instanceof Error ? error.message : error}.`);
  }
}

/**
 * Starts a game, or goes on with the saved one if it is the same puzzle. False if the user keeps another.
 * @param {api.Position} position
 */
export function start(position) {
  const isUnderWay = game && game.history.length > 0 && !rules.isSolved(game);
  const identity = (/** @type {api.Position} */ { puzzle, allow_repeats }) => JSON.stringify([puzzle, allow_repeats]);
  if (game && isUnderWay && identity(game) === identity(position)) return true;
  if (isUnderWay && !confirm("Give up the game in progress and start this one?")) return false;
  game = rules.newGame(position);
  changed();
  return true;
}

/** @param {string} text */
function say(text) {
  part("play-status").textContent = text;
}

const clock = (/** @type {number} */ seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

function keep() {
  if (!game) return;
  part("timer").textContent = clock(game.seconds);
  try {
    rules.save(game);
  } catch {
    if (!hasWarnedOfStorage) warn("This browser will not store the game, so a reload will lose it.");
    hasWarnedOfStorage = true;
  }
}

function draw() {
  const shown = game;
  if (!shown) return;
  const flags = (/** @type {string} */ cell) => ({ hinted: hinted.includes(cell), clashing: shown.checks && shown.entries[cell] && rules.breaksRules(shown, cell) });
  const states = (/** @type {string} */ cell) => Object.entries(flags(cell)).flatMap(([name, isSet]) => (isSet ? [name] : []));
  board.draw(shown.puzzle, (cell) => ({ digit: shown.entries[cell], marks: shown.marks[cell], states: states(cell) }));
  input("checks").checked = shown.checks;
  button("undo").disabled = shown.history.length === 0;
  part("hint").textContent = HINTS[hintLevel][1];
}

function changed() {
  if (!game) return;
  [hinted, hintLevel] = [[], 0];
  part("hint-text").replaceChildren();
  if (rules.isSolved(game)) say(`✓ Solved in ${clock(game.seconds)}.`);
  else say(rules.isFull(game) ? "The grid is full, but something is wrong." : "");
  draw();
  keep();
  attempt(showCombinations);
}

let combinationsAsked = "";

async function showCombinations() {
  const shown = game;
  const cage = shown && cageOf(shown.puzzle, board.selected);
  const known = shown && cage ? cage.cells.flatMap((cell) => rules.digitAt(shown, cell) ?? []) : [];
  const question = cage?.sum && !shown?.allow_repeats ? { sum: cage.sum, cells: cage.cells.length, with: known } : null;
  const asked = JSON.stringify(question);
  if (asked === combinationsAsked) return;
  combinationsAsked = asked;
  // The list is a convenience: the game goes on if the server is busy or gone.
  const sets = question ? await api.combos(question).catch(() => null) : null;
  if (asked !== combinationsAsked) return;
  part("cage-title").textContent = question && sets ? `${question.sum} in ${question.cells} ${question.cells === 1 ? "cell" : "cells"}` : "";
  part("combos").replaceChildren(...(sets?.length === 0 ? ["No set fits these digits"] : (sets ?? [])).map((set) => make("li", "", set)));
}

/**
 * @param {(Element | null)[]} elements
 * @param {string} colour
 */
function flash(elements, colour) {
  for (const element of elements) {
    element?.classList.add(`flash-${colour}`);
    element?.addEventListener("animationend", () => element.classList.remove(`flash-${colour}`), { once: true });
  }
}

/**
 * Whether the automatic checks refuse a digit, in which case they show why.
 * @param {rules.Game} played
 * @param {string} cell
 * @param {number} digit
 */
function refuses(played, cell, digit) {
  const [clashes, cage] = [rules.conflicts(played, cell, digit), rules.spoiledCage(played, cell, digit)];
  if (clashes.length) {
    flash(clashes.map((other) => board.cells[other]), "red");
    say(`✕ There is already a ${digit} in ${clashes.join(" and ")}.`);
  } else if (cage) {
    flash([board.cells[cage.cells[0]].querySelector(".sum")], "blue");
    say(`✕ That would make the cage ${cage.total}, not ${cage.sum}.`);
  }
  return clashes.length > 0 || cage !== undefined;
}

/**
 * @param {number} digit 0 clears the cell.
 * @param {boolean} asMark
 */
function play(digit, asMark) {
  const cell = board.selected;
  if (!game || rules.isSolved(game)) return;
  if (game.puzzle.givens[cell]) return say("That digit is given.");
  if (digit === 0) rules.clear(game, cell);
  else if (asMark && game.entries[cell]) return say("Clear the digit before adding pencil marks.");
  else if (asMark) rules.toggleMark(game, cell, digit);
  else if (game.entries[cell] === digit || (game.checks && refuses(game, cell, digit))) return;
  else rules.enter(game, cell, digit);
  changed();
  const finished = digit && !asMark ? rules.finishedHouses(game, cell) : [];
  flash(finished.flatMap((house) => house.cells).map((member) => board.cells[member]), "green");
  if (finished.length && !rules.isFull(game)) say(`✓ Finished: this ${finished.map((house) => house.name).join(" and ")}.`);
}

/** @param {boolean} asMarks */
function setPadMode(asMarks) {
  pad.classList.toggle("pencil", asMarks);
  padPencil.ariaPressed = String(asMarks);
}

/** @param {boolean} asMarks */
function openPad(asMarks) {
  if (!game || game.puzzle.givens[board.selected] || rules.isSolved(game)) return;
  pad.hidden = false;
  setPadMode(asMarks);
  const [cell, table] = [board.cells[board.selected], part("table")].map((element) => element.getBoundingClientRect());
  const fitsBelow = cell.bottom + pad.offsetHeight < table.bottom;
  const centred = cell.left - table.left + (cell.width - pad.offsetWidth) / 2;
  pad.style.left = `${Math.max(0, Math.min(centred, table.width - pad.offsetWidth))}px`;
  pad.style.top = `${fitsBelow ? cell.bottom - table.top + 2 : cell.top - table.top - pad.offsetHeight - 4}px`;
}

function closePad() {
  pad.hidden = true;
  board.focus();
}

async function giveHint() {
  if (!game) return;
  const asked = JSON.stringify(game.entries);
  const hint = await api.hint(game, HINTS[hintLevel][0]);
  if (asked !== JSON.stringify(game.entries)) return;
  hinted = hint.cells;
  hintLevel = Math.min(hintLevel + 1, HINTS.length - 1);
  part("hint-text").replaceChildren(...[hint, ...(hint.steps ?? [])].map(({ text }) => make("p", "", text)));
  draw();
}

function undo() {
  if (game) rules.undo(game);
  changed();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (part("view-play").hidden || event.altKey) return;
  const isOnControl = event.target instanceof Element && event.target.matches("button, input, summary, a");
  // Shift changes a digit key's character, so the key's place is used.
  const digit = Number(/^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1] ?? (/^[1-9]$/.test(event.key) ? event.key : 0));
  const clears = ["Backspace", "Delete", "0"].includes(event.key) || (event.key === " " && !isOnControl);
  const isArrowOnKeypad = event.key.startsWith("Arrow") && digit > 0;
  if (event.ctrlKey || event.metaKey) {
    if (event.key.toLowerCase() !== "z") return;
    undo();
  } else if ((digit && !isArrowOnKeypad) || clears) {
    if (pointedAt && pad.hidden) board.select(pointedAt);
    play(digit, isPencil || event.shiftKey);
    closePad();
  } else if (event.key === "Enter" && !isOnControl) {
    openPad(isPencil || event.shiftKey);
    pad.querySelector("button")?.focus();
  } else if (event.key === "Escape") {
    closePad();
  } else {
    return;
  }
  event.preventDefault();
}

for (const digit of [1, 2, 3, 4, 5, 6, 7, 8, 9, 0]) {
  const key = make("button", "", digit ? String(digit) : "✕");
  if (digit) key.dataset.digit = String(digit);
  else key.ariaLabel = "Clear";
  key.onclick = () => {
    const asMark = digit > 0 && pad.classList.contains("pencil");
    play(digit, asMark);
    if (!asMark) closePad();
  };
  pad.append(key);
}
pad.append(padPencil);
padPencil.onclick = () => setPadMode(!pad.classList.contains("pencil"));
for (const cell of CELLS) {
  const onPress = (/** @type {MouseEvent} */ event) => {
    event.preventDefault();
    board.select(cell);
    openPad(isPencil || event.type === "contextmenu" || event.shiftKey || event.ctrlKey);
  };
  Object.assign(board.cells[cell], { onclick: onPress, oncontextmenu: onPress });
  board.cells[cell].onpointermove = (event) => (pointedAt = event.pointerType === "mouse" ? cell : "");
}
board.root.onpointerleave = () => (pointedAt = "");
board.onSelect = () => {
  [pad.hidden, pointedAt] = [true, ""];
  attempt(showCombinations);
};
document.addEventListener("keydown", onKey);
document.addEventListener("pointerdown", (event) => {
  if (!(event.target instanceof Node && pad.contains(event.target))) pad.hidden = true;
});
part("undo").onclick = undo;
part("hint").onclick = () => attempt(giveHint);
part("pencil").onclick = () => {
  isPencil = !isPencil;
  part("pencil").ariaPressed = String(isPencil);
};
part("checks").onchange = () => {
  if (game) game.checks = input("checks").checked;
  changed();
};
// Another tab's moves replace ours, so that neither overwrites the other with an older game.
addEventListener("storage", () => {
  game = rules.load() ?? game;
  draw();
});
setInterval(() => {
  if (!game || document.hidden || part("view-play").hidden || rules.isSolved(game)) return;
  game.seconds += 1;
  keep();
}, 1000);
