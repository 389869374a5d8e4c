// The grid with its numbered rows and columns, for correcting and for playing.

import { CELLS, DIGITS, houseName, xOf, yOf } from "../model/grid.js";
import { cageOf } from "../model/puzzle.js";
import { h } from "./dom.js";
import { outline, ruled, tintsOf } from "./outline.js";
import { button } from "./parts.js";
import { spokenCell } from "./spoken.js";

/**
 * @import {Content, Props, Shape} from "./dom.js"
 * @import {Puzzle} from "../model/puzzle.js"
 *
 * @typedef {object} Look What a cell shows besides its clues.
 * @property {number} [digit]
 * @property {string} [role] The digit's class, if it is not the player's.
 * @property {{digit: number, role?: string}[]} [marks]
 * @property {{text: string, role: string, spoken: string}} [tag] In the top right corner.
 * @property {string} [colour] The name of the player's colour.
 * @property {unknown[]} [states] Classes; false values are skipped.
 *
 * @typedef {object} Options
 * @property {Puzzle} puzzle
 * @property {(cell: string) => Look} [lookOf]
 * @property {string[]} [selection]
 * @property {Record<string, string>} [lines] Paths to draw over the grid, by their class.
 * @property {unknown[]} [states]
 * @property {string} [photo] A straightened picture to show in place of the clues.
 * @property {Props} [handlers] Given for the board that takes the keys.
 * @property {{chosen: string[], choose: (house: string) => void}} [houses] Makes the labels buttons.
 * @property {Content} [over]
 */

/** A cell is spoken as one sentence, and not as its parts. */
const UNSPOKEN = { "aria-hidden": true };
const CAGE_INSET = 0.075;
/** More would be too small to read on one line of a phone's cell. */
const MARKS_ON_ONE_LINE = 4;

/** @param {NonNullable<Look["marks"]>} marks */
function marksOf(marks) {
  const spans = marks.map(({ digit, role }) => h("span", { class: [role] }, digit));
  const cut = marks.length > MARKS_ON_ONE_LINE ? Math.ceil(marks.length / 2) : marks.length;
  const lines = [spans.slice(0, cut), spans.slice(cut)].filter((line) => line.length > 0);
  return h("span.marks", { ...UNSPOKEN, class: [lines.length > 1 && "many"] }, lines.map((line) => h("span", {}, line)));
}

/** @type {(options: Options, cell: string, tint: number | undefined) => Shape} */
function cellOf({ puzzle, lookOf, selection = [], handlers }, cell, tint) {
  const look = lookOf?.(cell) ?? {};
  const { digit, role = "entry", marks = [], tag, states = [] } = look;
  const cage = cageOf(puzzle, cell);
  const given = puzzle.givens[cell];
  const shown = given ?? digit;
  const hasMarks = !shown && marks.length > 0;
  const props = {
    id: handlers && `cell-${cell}`,
    role: "gridcell",
    "data-cell": cell,
    "aria-selected": selection.includes(cell),
    class: [tint !== undefined && `tint-${tint}`, ...states],
    style: { "--distance": xOf(cell) + yOf(cell) },
  };
  return h("div.cell", props,
    h("span.spoken", {}, spokenCell(puzzle, cell, look)),
    cage?.cells[0] === cell && h("span.sum", UNSPOKEN, cage.sum ?? "?"),
    shown && h("span.digit", { ...UNSPOKEN, class: [given ? "given" : role] }, shown),
    hasMarks && marksOf(marks),
    tag && h("span.tag", { ...UNSPOKEN, class: [tag.role] }, tag.text));
}

/** @type {(options: Options, kind: "r" | "c") => Shape} */
function labelsOf({ houses, selection = [] }, kind) {
  const labels = DIGITS.map((number) => {
    const house = `${kind}${number}`;
    const props = { class: [selection.some((cell) => cell.includes(house)) && "current"], "data-house": house };
    if (!houses) return h("span", props, number);
    const pressable = { "aria-label": `Rule of 45 for ${houseName(house)}`, "aria-pressed": houses.chosen.includes(house) };
    return button(number, () => houses.choose(house), { ...props, ...pressable });
  });
  return h(`div.labels.${kind === "r" ? "rows" : "columns"}`, { "aria-hidden": !houses }, labels);
}

/** @param {Options} options */
export function board(options) {
  const { puzzle, selection = [], lines, states = [], photo, handlers, over } = options;
  const tints = tintsOf(puzzle);
  const cells = CELLS.map((cell) => cellOf(options, cell, tints.get(cell)));
  const rows = DIGITS.map((row) => h("div", { role: "row" }, cells.slice(row * 9 - 9, row * 9)));
  const paths = {
    diagonals: puzzle.diagonals ? "M0 0L9 9M9 0L0 9" : "",
    thin: ruled([1, 2, 4, 5, 7, 8]),
    thick: ruled([0, 3, 6, 9]),
    cages: puzzle.cages.map((cage) => outline(cage.cells, CAGE_INSET)).join(""),
    ...lines,
    selection: outline(selection, 0.02),
  };
  const grid = { role: "grid", "aria-label": photo ? "The picture" : "The puzzle", "aria-multiselectable": true };
  const current = selection.length > 0 ? `cell-${selection.at(-1)}` : undefined;
  const keys = handlers && { id: "grid", tabindex: 0, "data-home": true, "aria-activedescendant": current };
  return h("div.board", { class: [photo && "on-photo", ...states] },
    labelsOf(options, "c"),
    labelsOf(options, "r"),
    h("div.field", {},
      photo && h("div.backdrop", {}, h("img", { src: photo, alt: "" })),
      h("div.cells", { ...grid, ...keys, ...handlers }, rows),
      h("svg.lines", { viewBox: "0 0 9 9", "aria-hidden": true }, Object.entries(paths).map(([name, d]) => h("path", { class: [name], d }))),
      over));
}

export const focusBoard = () => document.getElementById("grid")?.focus({ preventScroll: true });
