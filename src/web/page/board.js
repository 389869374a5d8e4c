// The grid on the screen, for correcting and for playing.

import { make, shape } from "./dom.js";
import { CELLS, STEPS, beside, cageOf, neighbours, xOf, yOf } from "./puzzle.js";

/**
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 * @typedef {{digit?: number, isAnswer?: boolean, marks?: number[], badge?: keyof typeof BADGES, states?: string[]}} Content
 */

const BADGES = { doubt: ["?", "in doubt"], repaired: ["+", "repaired"], fault: ["!", "at fault"] };
const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
const TINTS = 6;
const INSET = 0.09;

/**
 * One line for each side of a cell that faces out of the cage, cut or lengthened to meet the next.
 * @param {string[]} cells
 */
function outline(cells) {
  /** @type {(cell: string | undefined, direction: number) => string | undefined} */
  const mate = (cell, direction) => cells.find((other) => cell && other === beside(cell, direction));
  const sides = cells.flatMap((cell) => [0, 1, 2, 3].filter((out) => !mate(cell, out)).map((out) => ({ cell, out })));
  const line = (/** @type {{cell: string, out: number}} */ { cell, out }) => {
    const ends = [out + 1, out + 3].map((along) => {
      const next = mate(cell, along);
      const reach = 0.5 + (next ? (mate(next, out) ? INSET : 0) : -INSET);
      return [xOf(cell), yOf(cell)].map((at, axis) => at + 0.5 + STEPS[out][axis] * (0.5 - INSET) + STEPS[along % 4][axis] * reach);
    });
    return `M${ends[0]}L${ends[1]}`;
  };
  return sides.map(line).join("");
}

/**
 * Each cell's tint, such that neighbouring cages differ.
 * @param {Puzzle} puzzle
 */
function tints(puzzle) {
  /** @type {Map<string, number>} */
  const chosen = new Map();
  puzzle.cages.forEach((cage, number) => {
    const taken = cage.cells.flatMap(neighbours).map((cell) => chosen.get(cell));
    const choices = Array.from({ length: TINTS }, (_, offset) => (number + offset) % TINTS);
    for (const cell of cage.cells) chosen.set(cell, choices.find((tint) => !taken.includes(tint)) ?? 0);
  });
  return chosen;
}

export class Board {
  selected = CELLS[0];
  onSelect = () => {};
  root = make("div", "board");
  lines = shape("svg", { class: "lines", viewBox: "0 0 9 9", "aria-hidden": "true" });
  cells = Object.fromEntries(CELLS.map((cell) => [cell, make("div", "cell")]));

  /**
   * @param {HTMLElement} parent
   * @param {string} label
   */
  constructor(parent, label) {
    Object.assign(this.root, { role: "grid", ariaLabel: label });
    for (const cell of CELLS) {
      if (xOf(cell) === 0) this.root.append(Object.assign(make("div"), { role: "row" }));
      Object.assign(this.cells[cell], { role: "gridcell", onfocus: () => this.select(cell) }).dataset.cell = cell;
      this.root.lastElementChild?.append(this.cells[cell]);
    }
    this.root.append(this.lines);
    this.root.addEventListener("keydown", (event) => {
      if (!ARROWS.includes(event.key)) return;
      event.preventDefault();
      this.cells[beside(this.selected, ARROWS.indexOf(event.key)) ?? this.selected].focus();
    });
    parent.append(this.root);
    this.select(this.selected);
  }

  /** @param {string} chosen */
  select(chosen) {
    this.selected = chosen;
    for (const cell of CELLS) {
      Object.assign(this.cells[cell], { tabIndex: cell === chosen ? 0 : -1, ariaSelected: String(cell === chosen) });
    }
    this.onSelect();
  }

  focus() {
    this.cells[this.selected].focus({ preventScroll: true });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {(cell: string) => Content} contentOf
   * @param {string[]} looseWalls
   */
  draw(puzzle, contentOf, looseWalls = []) {
    const tint = tints(puzzle);
    for (const cell of CELLS) {
      this.cells[cell].style.backgroundColor = tint.has(cell) ? `var(--tint-${tint.get(cell)})` : "";
      this.fill(puzzle, cell, contentOf(cell));
    }
    const ruled = (/** @type {number[]} */ places) => places.map((at) => `M${at} 0V9M0 ${at}H9`).join("");
    const wall = (/** @type {string[]} */ [a, b]) => `M${xOf(b)} ${yOf(b)}${yOf(a) === yOf(b) ? "v1" : "h1"}`;
    const paths = {
      diagonals: puzzle.diagonals ? "M0 0L9 9M9 0L0 9" : "",
      cells: ruled([1, 2, 4, 5, 7, 8]),
      boxes: ruled([0, 3, 6, 9]),
      cages: puzzle.cages.map((cage) => outline(cage.cells)).join(""),
      loose: looseWalls.map((name) => wall(name.split("-"))).join(""),
    };
    this.lines.replaceChildren(...Object.entries(paths).map(([name, d]) => shape("path", { class: name, d })));
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string} cell
   * @param {Content} content
   */
  fill(puzzle, cell, { digit, isAnswer, marks = [], badge, states = [] }) {
    const [element, cage, given] = [this.cells[cell], cageOf(puzzle, cell), puzzle.givens[cell]];
    const spoken = [`row ${cell[1]} column ${cell[3]}`];
    element.className = ["cell", ...states].join(" ");
    element.replaceChildren();
    if (cage) spoken.push(`cage of ${cage.cells.length} cells, sum ${cage.sum ?? "unknown"}`);
    if (cage?.cells[0] === cell) element.append(make("span", "sum", String(cage.sum ?? "?")));
    if (given ?? digit) {
      element.append(make("span", `digit ${given ? "given" : isAnswer ? "answer" : "entry"}`, String(given ?? digit)));
      spoken.push(given ? `given ${given}` : String(digit));
    } else if (marks.length) {
      const spots = Array.from({ length: 9 }, (_, at) => make("span", "", marks.includes(at + 1) ? String(at + 1) : ""));
      element.append(make("span", "marks", ...spots));
      spoken.push(`pencil marks ${marks.join(" ")}`);
    }
    if (badge) {
      element.append(make("span", `badge ${badge}`, BADGES[badge][0]));
      spoken.push(BADGES[badge][1]);
    }
    element.ariaLabel = [...spoken, ...states].join(", ");
  }
}
