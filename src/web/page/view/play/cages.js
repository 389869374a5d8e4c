// What is known of the chosen cells: their cages' total, or one cage's combinations.

import { combinations, withMarksFilled, withMarksTidied } from "../../model/candidates.js";
import { withStruck } from "../../model/game.js";
import { digitsOf } from "../../model/item.js";
import { counted, overlap, sumOf } from "../../model/lists.js";
import { cageKey, cellsOf, totalOf } from "../../model/puzzle.js";
import { isFull } from "../../model/rules.js";
import { asCage, liveSplits, spelledOut, withoutSplit } from "../../model/splits.js";
import { play } from "../../state/playing.js";
import { targets } from "../../state/selection.js";
import { state } from "../../state/store.js";
import { h } from "../dom.js";
import { button, iconButton, said } from "../parts.js";
import { once } from "../taps.js";
import { splitLetter } from "./drawing.js";

/**
 * @import {Content, Shape} from "../dom.js"
 * @import {Item} from "../../model/item.js"
 * @import {Cage} from "../../model/puzzle.js"
 * @import {Split} from "../../model/splits.js"
 */

/** @type {(item: Item, cage: Cage) => Content} */
function oneCage(item, cage) {
  const { now } = item.game;
  const digits = digitsOf(item);
  const size = counted(cage.cells.length, "cell");
  if (cage.sum === null) return h("h2", {}, `${size} with no sum`);
  const placed = cage.cells.flatMap((cell) => digits[cell] ?? []);
  const open = cage.cells.length - placed.length;
  const sets = combinations(cage, digits, item.reading.puzzle.allow_repeats);
  const chips = sets?.map(({ spelled }) => {
    const isStruck = now.struck[cageKey(cage)]?.includes(spelled) ?? false;
    return button(spelled, () => play(item, withStruck(now, cage, spelled)), { "aria-pressed": isStruck });
  });
  const aside = placed.length > 0 && open > 0 ? `${cage.sum - sumOf(placed)} to go in ${open}` : (sets?.length ?? 0) > 1 && "tap a set to strike it out";
  return [
    h("h2", {}, `${cage.sum} in ${size}`, aside && h("span.soft", {}, ` · ${aside}`)),
    h("div#combos.chips", { role: "group", "aria-label": "Combinations; press one to strike it out" }, chips),
    sets?.length === 0 && h("p.soft", {}, "No set fits these digits."),
  ];
}

/** @type {(cages: Cage[], cells: string[]) => Content} */
function severalCages(cages, cells) {
  const summed = cages.filter((cage) => cage.sum !== null);
  const unknown = cells.filter((cell) => !cellsOf(summed).includes(cell)).length;
  return [
    said("h2#cages-total", `${counted(summed.length, "cage")}, total ${totalOf(summed)}`),
    h("p.soft", {}, `${summed.map((cage) => cage.sum).join(" + ")}, over ${counted(cellsOf(summed).length, "cell")}.`),
    unknown > 0 && h("p.soft", {}, `Left out: ${counted(unknown, "cell")} with no sum.`),
  ];
}

/** @type {(item: Item, split: Split, index: number) => Shape} */
function splitCage(item, split, index) {
  const cage = asCage(split);
  const sets = cage && combinations(cage, digitsOf(item), split.may_repeat);
  return h("div.note.split", {},
    h("p", {},
      h("b", {}, `${splitLetter(index)}: ${spelledOut(split)}`),
      split.may_repeat && " (a digit may repeat)",
      sets && h("span.sets", {}, sets.map((set) => set.spelled).join(" "))),
    iconButton("bin", "Remove this split cage", once(() => play(item, withoutSplit(item.game.now, split)))));
}

/** @param {Item} item */
function markButtons(item) {
  const { now } = item.game;
  const { puzzle } = item.reading;
  return h("div.row.fill.small", {},
    button("Fill in marks", () => play(item, withMarksFilled(now, puzzle)), { id: "fill" }),
    button("Tidy marks", () => play(item, withMarksTidied(now, puzzle)), { id: "tidy", disabled: Object.keys(now.marks).length === 0 }));
}

/** @type {(item: Item, isAlone: boolean) => Shape} */
export function cagesPanel(item, isAlone) {
  const { puzzle } = item.reading;
  const cells = targets();
  const cages = puzzle.cages.filter((cage) => overlap(cage.cells, cells));
  const splits = liveSplits(item.game.now, puzzle).map((split, index) => overlap(Object.keys(split.terms), cells) && splitCage(item, split, index));
  return h("section#cages.stack", { "aria-label": "Cages" },
    isFull(digitsOf(item)) && h("div.note.bad", {}, said("p", "The grid is full, but something is wrong.")),
    state.ui.tool === "pencil" && markButtons(item),
    isAlone && cells.length === 0 && h("p.soft", {}, "Choose a cell, then a digit. Drag over cells to add up their cages, or tap a row or column number for the rule of 45."),
    cages.length === 1 && oneCage(item, cages[0]),
    cages.length > 1 && severalCages(cages, cells),
    splits);
}
