// One doubt at a time: its piece of the picture, and the likely answers.

import { likelySums } from "../../model/doubts.js";
import { cellName } from "../../model/grid.js";
import { digitsOf } from "../../model/item.js";
import { distinct, listed } from "../../model/lists.js";
import { isWrittenIn } from "../../model/paper.js";
import { setSum } from "../../model/reading.js";
import { answer, edit, putDigit } from "../../state/correcting.js";
import { setUi, state } from "../../state/store.js";
import { setWalls } from "../../state/walls.js";
import { h } from "../dom.js";
import { button, iconButton, said, segments } from "../parts.js";
import { once } from "../taps.js";
import { crop } from "./crop.js";

/**
 * @import {Content, Shape} from "../dom.js"
 * @import {Doubt} from "../../model/doubts.js"
 * @import {Item} from "../../model/item.js"
 * @import {Edit} from "../../state/correcting.js"
 * @typedef {(label: string | number, edit?: Edit) => Shape} Reply
 * @typedef {(item: Item, doubt: Doubt, reply: Reply) => {question: string, answers: Shape[], extra?: Content}} Asker
 */

const MOST_DIGITS = 3;
/** Cells past this many are left to the highlight on the board. */
const MOST_NAMED = 4;
const OTHER_RULES = ["unknown_mark", "wall_signs", "unknown_rule"];

/** @type {(label: string | number, action: () => unknown) => Shape} */
const answerButton = (label, action) => button(label, once(action), { class: ["answer"] });

/** @type {Asker} */
function askDigit(item, { cells, values, code, mayBeGiven }, reply) {
  const [cell] = cells;
  const isLikelyAClue = code !== "unclear" || (mayBeGiven && !isWrittenIn(item));
  const isPrinted = item.reading.puzzle.givens[cell] || (isLikelyAClue && !item.game.now.entries[cell]);
  const role = state.ui.role ?? (isPrinted ? "given" : "entry");
  const digits = distinct([digitsOf(item)[cell], ...values].filter(Boolean)).slice(0, MOST_DIGITS);
  const choices = [...digits, 0].map((digit) => reply(digit || "Empty", (reading) => putDigit(reading, cells, digit, role === "given")));
  return {
    question: `Which digit is in ${cellName(cell)}?`,
    answers: [...choices, button("Other", once(() => edit(cell, role)))],
    extra: segments("Whose digit", [["given", "Printed"], ["entry", "Written in"]], role, (chosen) => setUi({ role: chosen })),
  };
}

/** @type {Record<Doubt["kind"], Asker>} */
const ASKERS = {
  digit: askDigit,
  sum: (item, doubt, reply) => ({
    question: `What is the sum at ${cellName(doubt.cells[0])}?`,
    answers: [
      ...likelySums(item.reading.puzzle, doubt).map((sum) => reply(sum, (reading) => setSum(reading, doubt.cells[0], sum))),
      button("Other", once(() => edit(doubt.cells[0], "sum"))),
    ],
  }),
  wall: (item, { cells: [a, b] }) => ({
    question: `Is there a cage wall between ${a} and ${b}?`,
    answers: [true, false].map((isWall) => answerButton(isWall ? "Wall" : "No wall", () => setWalls(item, [[a, b, isWall]]))),
  }),
  area(_, { cells, code }, reply) {
    const place = cells.length > MOST_NAMED ? "the marked cells" : listed(cells);
    return {
      question: code === "covered" ? `Something covers ${place}. Does the board match the puzzle there?` : `Does the board match the picture at ${place}?`,
      answers: [reply("It matches"), button("Change it", once(() => edit(cells[0], "walls")))],
    };
  },
  diagonals: (_, __, reply) => ({
    question: "Are the two diagonals marked, as in a Killer X?",
    answers: [true, false].map((isX) => reply(isX ? "Yes" : "No", (reading) => void (reading.puzzle.diagonals = isX))),
  }),
  whole: (_, { code, message }, reply) => ({
    question: message ?? "Compare the whole board with the picture.",
    answers: [reply(OTHER_RULES.includes(code) ? "It has no other rules" : "The board matches")],
  }),
};

/** @type {(item: Item, view: {doubt: Doubt, index: number, count: number}) => Shape} */
export function doubtPanel(item, { doubt, index, count }) {
  /** @type {Reply} */
  const reply = (label, change) => answerButton(label, () => answer(item, doubt, change));
  const { question, answers, extra } = ASKERS[doubt.kind](item, doubt, reply);
  const show = (/** @type {number | null} */ at) => () => setUi({ doubt: at, role: null });
  return h("section#doubt.beside-crop", { "aria-label": "Doubt" },
    crop(item, doubt.cells),
    h("div.stack", {},
      h("div.row.head", {},
        h("h2.grow", {}, count > 1 ? `${index + 1} of ${count}` : "One doubt"),
        count > 1 && iconButton("back", "Previous doubt", show(index - 1), { id: "previous-doubt" }),
        count > 1 && iconButton("next", "Next doubt", show(index + 1)),
        iconButton("close", "Leave the doubts for later", once(show(null)))),
      said("p", question),
      extra),
    h("div.row.fill.answers", {}, answers));
}
