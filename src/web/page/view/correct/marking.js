// "Check my digits": the offer, and what the check found.

import { DIGITS, cellName } from "../../model/grid.js";
import { counted, listed } from "../../model/lists.js";
import { writingOf } from "../../model/paper.js";
import { MARKING, settleUnchecked, startCheck, stopCheck } from "../../state/marking.js";
import { setUi, state } from "../../state/store.js";
import { h } from "../dom.js";
import { outline } from "../outline.js";
import { awaited, button, iconButton, keypad, labelled, said, toggle } from "../parts.js";
import { once } from "../taps.js";
import { crop } from "./crop.js";

/**
 * @import {Look, Options} from "../board.js"
 * @import {Content, Shape} from "../dom.js"
 * @import {Item} from "../../model/item.js"
 * @import {Answer} from "../../state/answers.js"
 * @import {Marking} from "../../state/api.js"
 */

const TAGS = {
  wrong: { text: "✕", role: "fault", spoken: "" },
  marks: { text: "!", role: "fault", spoken: "the marks lack the right digit" },
  unchecked: { text: "?", role: "doubt", spoken: "unclear, and not checked" },
};

/**
 * The paper's writing, with what the check found. No answer is on it.
 * @type {(item: Item, marking: Marking | undefined, photo: string | undefined) => Options}
 */
export function markedBoard(item, marking, photo) {
  const { entries, marks, unclear } = writingOf(item);
  const wrong = marking?.wrong ?? [];
  const found = { wrong, marks: (state.ui.checksMarks && marking?.wrong_marks) || [], unchecked: unclear };
  const kinds = /** @type {const} */ (["wrong", "marks", "unchecked"]);

  /** @type {(cell: string) => Look} */
  function lookOf(cell) {
    const kind = kinds.find((each) => found[each].includes(cell));
    const isPictured = photo && entries[cell] === item.scanned?.entries[cell];
    return {
      digit: entries[cell],
      marks: marks[cell]?.map((digit) => ({ digit })),
      tag: kind && TAGS[kind],
      states: [kind === "wrong" && "mistaken", cell === unclear[0] && "asked", isPictured && "pictured"],
    };
  }

  const ringed = (/** @type {string[]} */ cells) => cells.map((cell) => outline([cell], 0.03)).join("");
  const lines = { wrong: ringed([...wrong, ...found.marks]), unchecked: ringed(unclear) };
  return { puzzle: item.reading.puzzle, lookOf, selection: state.ui.selection, lines, photo };
}

export const checkOffer = () => labelled("good", "Check my digits", once(startCheck), { id: "check", class: ["primary"] });

/** @type {(marking: Marking, unchecked: string[]) => string} */
function headline({ checked, wrong }, unchecked) {
  if (wrong.length > 0) return `${wrong.length} of your ${counted(checked, "digit")} ${wrong.length > 1 ? "are" : "is"} wrong`;
  if (checked === 0) return "No digits to check";
  return unchecked.length > 0 ? `${counted(checked, "digit")} right` : `All right so far: ${counted(checked, "digit")}`;
}

/** @type {(item: Item, marking: Marking) => Content} */
function marksCheck(item, { wrong_marks }) {
  const { checksMarks } = state.ui;
  const marked = Object.keys(writingOf(item).marks).length;
  if (marked === 0) return undefined;
  const found = wrong_marks.length > 0 ? `The marks in ${listed(wrong_marks)} lack the right digit.` : "No right digit is missing from them.";
  return [
    toggle("Check my pencil marks too", checksMarks, (isOn) => setUi({ checksMarks: isOn }), { id: "check-marks" }),
    checksMarks && said("p#marks-result", `Pencil marks were read in ${counted(marked, "cell")}. ${found}`),
  ];
}

/** @type {(item: Item, unchecked: string[]) => Shape} */
const uncheckedQuestion = (item, unchecked) =>
  h("div#unchecked.beside-crop.narrow", {},
    crop(item, unchecked.slice(0, 1)),
    h("div.stack", {},
      said("p", `What is in ${cellName(unchecked[0])}?`),
      h("p.soft", {}, `Not checked: ${listed(unchecked)}.`)));

/** @type {(item: Item, answer: Answer<Marking>) => Shape} */
export function markingPanel(item, answer) {
  const { entries, unclear } = writingOf(item);
  const asRead = (/** @type {string} */ cell) => `the ${entries[cell]} in ${cell}`;
  const marking = answer.value;
  const wrong = marking?.wrong ?? [];
  const tone = wrong.length > 0 ? "bad" : unclear.length === 0 && marking?.checked && "good";
  return h("section#marking.stack", { "aria-label": "Your digits" },
    h("div.row.head", {},
      marking ? said("h2.grow", headline(marking, unclear), { class: [tone] }) : h("h2.grow", {}, "Your digits"),
      iconButton("close", "Close the check", once(stopCheck))),
    unclear.length > 0 && uncheckedQuestion(item, unclear),
    awaited(answer, MARKING, "Checking…"),
    wrong.length > 0 && said("p#wrong", `Look again at ${listed(wrong.map(asRead))}. If we misread one, tap it to put it right.`),
    marking && marksCheck(item, marking));
}

/**
 * The keys that settle the first unchecked cell.
 * @param {Item} item
 */
export function uncheckedKeypad(item) {
  if (writingOf(item).unclear.length === 0) return undefined;
  const settle = (/** @type {number} */ digit) => once(() => settleUnchecked(item, digit));
  const keys = DIGITS.map((digit) => button(digit, settle(digit), { "data-digit": digit }));
  return keypad([...keys, button(h("small", {}, "None"), settle(0), { "data-digit": 0 })]);
}
