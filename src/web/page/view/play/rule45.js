// The rule of 45 for the houses that the player has chosen.

import { DIGITS, houseName } from "../../model/grid.js";
import { capitalised, listed } from "../../model/lists.js";
import { liveSplits, spelledOut, sumKey, withSplit, withoutSplit } from "../../model/splits.js";
import { RULE_45, chooseHouse, equationsOf } from "../../state/coaching.js";
import { play } from "../../state/playing.js";
import { setUi, state } from "../../state/store.js";
import { h } from "../dom.js";
import { awaited, button, iconButton, keypad, primary, said } from "../parts.js";
import { once } from "../taps.js";

/**
 * @import {Shape} from "../dom.js"
 * @import {Item} from "../../model/item.js"
 * @import {Equation} from "../../model/splits.js"
 */

/** @param {Item} item */
function shownEquation(item) {
  const equations = equationsOf(item)?.value?.equations ?? [];
  return { equation: equations.at(state.ui.equation % equations.length), count: equations.length };
}

/** @type {(item: Item, houses: string[]) => import("./drawing.js").Lesson} */
export function rule45Lesson(item, houses) {
  const { equation } = shownEquation(item);
  return equation ? { houses, cells: Object.keys(equation.terms), sums: [equation], cages: equation.cages } : { houses };
}

/** @type {(item: Item, houses: string[], equation: Equation) => Shape} */
function keepButton(item, houses, equation) {
  const { now } = item.game;
  const { puzzle } = item.reading;
  if (liveSplits(now, puzzle).some((split) => sumKey(split) === sumKey(equation))) {
    return button("Kept", once(() => play(item, withoutSplit(now, equation))), { id: "keep", "aria-pressed": true });
  }
  return primary("Keep", once(() => play(item, withSplit(now, puzzle, houses, equation))), { id: "keep", title: "Keep as a split cage" });
}

/** @type {(item: Item, houses: string[]) => Shape} */
export function rule45Panel(item, houses) {
  const answer = equationsOf(item);
  const { equation, count } = shownEquation(item);
  const next = () => setUi({ equation: state.ui.equation + 1 });
  return h("section#rule45.stack", { "aria-label": "Rule of 45" },
    h("div.row.head.small", {},
      h("h2.grow", {}, houses.length > 0 ? capitalised(listed(houses.map(houseName))) : "Rule of 45"),
      count > 1 && button(`${(state.ui.equation % count) + 1} of ${count} ›`, next, { id: "next-equation", title: "Another way to add it up" }),
      equation && Object.keys(equation.terms).length > 0 && keepButton(item, houses, equation),
      iconButton("close", "Close the rule of 45", () => setUi({ houses: null }))),
    !answer && h("p.soft", {}, "Every row, column and box adds up to 45. Tap row or column numbers, or boxes, to see what that leaves."),
    awaited(answer, RULE_45, "Adding up…"),
    answer?.value && count === 0 && h("p", {}, answer.value.note ?? "These houses give no sum."),
    equation && said("p#equation", spelledOut(equation)),
    equation && h("p", {}, equation.text));
}

/** @param {string[]} houses */
export function boxKeypad(houses) {
  const boxes = DIGITS.map((number) => {
    const house = `b${number}`;
    return button([h("small", {}, "box"), number], () => chooseHouse(house), { "data-house": house, "aria-pressed": houses.includes(house) });
  });
  return keypad([...boxes, iconButton("erase", "Choose none", () => setUi({ houses: [] }), { class: [] })], "boxes");
}

/** Each box's number, over the board. */
export const boxNumbers = () => h("div.box-numbers", { "aria-hidden": true }, DIGITS.map((number) => h("span", {}, number)));
