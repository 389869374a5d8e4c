// What a screen reader says of a cell: all that the board shows of it.

import { cellName, houseName, housesOf } from "../model/grid.js";
import { distinct, listed } from "../model/lists.js";
import { cageOf } from "../model/puzzle.js";

/**
 * @import {Look} from "./board.js"
 * @import {Puzzle} from "../model/puzzle.js"
 */

/** @type {Record<string, string>} */
const DIGIT_ROLES = { entry: "entry", answer: "answer", "answer instead": "wrong, the answer is", offered: "the hint gives" };
/** @type {Record<string, string>} */
const STATES = { clashing: "breaks a rule", hinted: "look here", mistaken: "wrong" };

/**
 * As in "row 1, columns 2 and 3; row 2, column 1".
 * @param {string[]} cells
 */
function byRows(cells) {
  const rows = distinct(cells.map((cell) => cell[1])).map((row) => {
    const columns = cells.filter((cell) => cell[1] === row).map((cell) => cell[3]);
    return `row ${row}, ${columns.length > 1 ? "columns" : "column"} ${listed(columns)}`;
  });
  return rows.join("; ");
}

/** @type {(puzzle: Puzzle, cell: string) => string} */
function spokenCage(puzzle, cell) {
  const cage = cageOf(puzzle, cell);
  if (!cage) return puzzle.cages.length > 0 ? "in no cage" : "";
  const others = cage.cells.filter((other) => other !== cell);
  const clue = `cage of ${cage.cells.length}, sum ${cage.sum ?? "unknown"}`;
  return others.length > 0 ? `${clue}, with ${byRows(others)}` : clue;
}

/** @param {Look} look */
function spokenWriting({ digit, role = "entry", marks = [] }) {
  if (digit) return `${DIGIT_ROLES[role]} ${digit}`;
  const [kept, removed] = [false, true].map((isRemoved) => marks.filter((mark) => (mark.role === "removed") === isRemoved).map((mark) => mark.digit));
  const parts = [kept.length > 0 && `pencil marks ${kept.join(" ")}`, removed.length > 0 && `ruled out ${removed.join(" ")}`];
  return parts.filter(Boolean).join(", ") || "empty";
}

/**
 * What changes comes first, so that a listener can move on before the cage is read out.
 * @type {(puzzle: Puzzle, cell: string, look: Look) => string}
 */
export function spokenCell(puzzle, cell, look) {
  const given = puzzle.givens[cell];
  const diagonals = housesOf(cell, puzzle.diagonals).filter((house) => house[0] === "d");
  const parts = [
    cellName(cell),
    given ? `given ${given}` : spokenWriting(look),
    ...(look.states ?? []).map((name) => STATES[String(name)]),
    look.colour && `coloured ${look.colour.toLowerCase()}`,
    look.tag?.spoken,
    diagonals.length > 0 && `on ${listed(diagonals.map(houseName))}`,
    spokenCage(puzzle, cell),
  ];
  return parts.filter(Boolean).join(", ");
}
