// What the board shows in a game: the player's work, and over it a hint's step or a sum from the rule of 45.

import { COLOURS } from "../../model/game.js";
import { HOUSES } from "../../model/grid.js";
import { digitsOf, unclearCells } from "../../model/item.js";
import { distinct } from "../../model/lists.js";
import { breaksRules } from "../../model/rules.js";
import { liveSplits } from "../../model/splits.js";
import { targets } from "../../state/selection.js";
import { state } from "../../state/store.js";
import { outline } from "../outline.js";

/**
 * @import {Look, Options} from "../board.js"
 * @import {Step} from "../../model/hint.js"
 * @import {Item} from "../../model/item.js"
 * @import {Split, Sum} from "../../model/splits.js"
 * @typedef {Omit<Step, "text"> & {outcome?: string}} Lesson
 */

/** @param {number} index */
export const splitLetter = (index) => String.fromCharCode(65 + (index % 26));

/** @param {number} factor */
const signed = (factor) => `${factor < 0 ? "−" : "+"}${Math.abs(factor) > 1 ? Math.abs(factor) : ""}`;

/**
 * The step's candidates and the player's marks together, so that pencilling the step in can be seen to work.
 * @type {(own: number[], lesson: Lesson | undefined, cell: string) => Look["marks"]}
 */
function marksOf(own, lesson, cell) {
  const candidates = lesson?.candidates?.[cell];
  if (!candidates) return own.map((digit) => ({ digit }));
  const left = candidates.filter((digit) => !lesson.removed?.[cell]?.includes(digit));
  const roleOf = (/** @type {number} */ digit) => {
    if (!left.includes(digit)) return "removed";
    return own.includes(digit) ? undefined : "offered";
  };
  return distinct([...left, ...(own.length > 0 ? own : candidates)]).sort().map((digit) => ({ digit, role: roleOf(digit) }));
}

/** @type {(sums: Sum[], cell: string) => Look["tag"]} */
function termTag(sums, cell) {
  // Signs say something only in a sum that does more than add.
  const factor = sums.find(({ terms }) => terms[cell] && Object.values(terms).some((each) => each !== 1))?.terms[cell];
  return factor ? { text: signed(factor), role: "term", spoken: `counts ${factor} times` } : undefined;
}

/** @type {(digit: number | undefined) => Look["tag"]} */
const supposedTag = (digit) => (digit ? { text: `${digit}?`, role: "term", spoken: `supposed to be ${digit}` } : undefined);

/**
 * The cell that shows each split cage's total: where it can be, one that shows no other.
 * @param {Split[]} splits
 */
function headsOf(splits) {
  /** @type {Map<Split, string>} */
  const heads = new Map();
  const size = (/** @type {Split} */ split) => Object.keys(split.terms).length;
  // The smallest have the least choice.
  for (const split of [...splits].sort((a, b) => size(a) - size(b))) {
    const cells = Object.keys(split.terms).sort();
    const added = cells.filter((cell) => split.terms[cell] === 1);
    const choices = added.length > 0 ? added : cells;
    heads.set(split, choices.find((cell) => ![...heads.values()].includes(cell)) ?? choices[0]);
  }
  return heads;
}

/**
 * The totals that the cell shows, one to a line, or else the letters of its split cages.
 * @type {(splits: Split[], heads: Map<Split, string>, cell: string) => Look["tag"]}
 */
function splitTag(splits, heads, cell) {
  const own = splits.filter(({ terms }) => terms[cell]);
  if (own.length === 0) return undefined;
  const letter = (/** @type {Split} */ split) => splitLetter(splits.indexOf(split));
  const term = (/** @type {Split} */ split) => `${split.terms[cell] === 1 ? "" : signed(split.terms[cell])}${letter(split)}`;
  const totals = own.filter((split) => heads.get(split) === cell).map((split) => `${term(split)}${split.total}`.replace("-", "−"));
  const spoken = own.map((split) => `in split cage ${letter(split)}, total ${split.total}`).join(", ");
  return { text: totals.join("\n") || own.map(term).join(" "), role: "split", spoken };
}

/**
 * The cells to look at. A whole house is shaded already, so within one only those that are summed or changed stand out.
 * @param {Lesson} lesson
 */
function focusOf({ cells = [], houses = [], sums = [], removed, placed }) {
  const whole = houses.map((house) => HOUSES[house] ?? []).filter((members) => members.every((cell) => cells.includes(cell))).flat();
  const active = [...sums.map((sum) => sum.terms), removed, placed].flatMap((table) => Object.keys(table ?? {}));
  return cells.filter((cell) => !whole.includes(cell) || active.includes(cell));
}

/** @type {(item: Item, lesson: Lesson | undefined) => Options} */
export function drawingOf(item, lesson) {
  const { puzzle } = item.reading;
  const { now, checks } = item.game;
  const { flash } = state.ui;
  const { houses = [], cages = [], sums = [] } = lesson ?? {};
  const focus = focusOf(lesson ?? {});
  const digits = digitsOf(item);
  const selection = targets();
  const unclear = unclearCells(item);
  const splits = liveSplits(now, puzzle);
  const heads = headsOf(splits);
  const inHouses = houses.flatMap((house) => HOUSES[house] ?? []);
  const chosenDigit = selection.length === 1 ? digits[selection[0]] : undefined;
  const summed = selection.length > 1 ? puzzle.cages.filter((cage) => selection.some((cell) => cage.cells.includes(cell))) : [];

  /** @type {(cell: string) => Look} */
  function lookOf(cell) {
    const offered = now.entries[cell] ? undefined : lesson?.placed?.[cell];
    const doubt = unclear.includes(cell) ? { text: "?", role: "doubt", spoken: "the picture is unclear here" } : undefined;
    return {
      digit: offered ?? now.entries[cell],
      role: offered ? "offered" : "entry",
      marks: marksOf(now.marks[cell] ?? [], lesson, cell),
      tag: termTag(sums, cell) ?? supposedTag(lesson?.supposed?.[cell]) ?? doubt ?? splitTag(splits, heads, cell),
      colour: COLOURS[now.colours[cell] - 1],
      states: [
        now.colours[cell] && `coloured colour-${now.colours[cell]}`,
        inHouses.includes(cell) && "in-house",
        focus.includes(cell) && (lesson?.outcome === "mistake" ? "mistaken" : "hinted"),
        chosenDigit && digits[cell] === chosenDigit && "twin",
        checks && now.entries[cell] && breaksRules(puzzle, digits, cell) && "clashing",
        // Two names for one animation let it start again.
        flash?.cells.includes(cell) && `flash-${flash.colour} ${flash.id % 2 ? "odd" : "even"}`,
      ],
    };
  }

  const lines = {
    splits: splits.map((split) => outline(Object.keys(split.terms), 0.045)).join(""),
    houses: houses.flatMap((house) => (house[0] === "d" ? [] : outline(HOUSES[house] ?? [], 0))).join(""),
    used: [...cages, ...summed].map((cage) => outline(cage.cells, 0.075)).join(""),
  };
  // The cages' tints would compete with colours that mean something.
  const isPlain = lesson !== undefined || Object.keys(now.colours).length > 0;
  return { puzzle, lookOf, selection, lines, states: [isPlain && "untinted"] };
}

/**
 * The digits alone, with the workings put away.
 * @type {(item: Item) => Options}
 */
export const finishedDrawing = ({ reading, game }) => ({
  puzzle: reading.puzzle,
  lookOf: (cell) => ({ digit: game.now.entries[cell] }),
  states: [state.ui.isCelebrating && "celebrating"],
});
