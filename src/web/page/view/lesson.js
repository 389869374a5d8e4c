// A puzzle's lesson, one passage at a time: a question first, and its steps only when asked for.

import { newGame, newProgress } from "../model/game.js";
import { withStep } from "../model/hint.js";
import { nameOf } from "../model/item.js";
import { tableOf } from "../model/lists.js";
import { newReading } from "../model/reading.js";
import { check } from "../state/checking.js";
import { go, leave } from "../state/route.js";
import { setUi, state } from "../state/store.js";
import { LESSON, gradeInWords, lessonOf } from "../state/teaching.js";
import { board, focusBoard } from "./board.js";
import { h } from "./dom.js";
import { awaited, button, iconButton, labelled, panel, said } from "./parts.js";
import { drawingOf } from "./play/drawing.js";
import { reasoning } from "./play/hint.js";
import { selecting } from "./pointer.js";
import { once } from "./taps.js";

/**
 * @import {Content, Shape} from "./dom.js"
 * @import {Step} from "../model/hint.js"
 * @import {Item} from "../model/item.js"
 * @import {Lesson} from "../state/api.js"
 *
 * @typedef {object} Place
 * @property {number} number The passage's, from 1. One past the last is the end.
 * @property {Lesson["passages"][number]} [passage]
 * @property {Step[]} before The steps that are already on the board.
 * @property {Step[]} parts The passage's steps, with its closing singles as one.
 * @property {Step} [shown] The part that was last asked for.
 */

/** @type {(singles: Step[]) => Step} */
function asOneStep(singles) {
  const placed = Object.assign({}, ...singles.map((single) => single.placed));
  const lines = singles.map((single) => single.text);
  return { text: lines.join(" "), lines, placed, cells: Object.keys(placed) };
}

/**
 * The steps, less the candidates that a cell's cage rules out at a glance and that the step does not remove.
 * @type {(lesson: Lesson) => Step[]}
 */
const plainSteps = ({ steps, cage_digits }) =>
  steps.map(({ candidates = {}, ...step }) => {
    /** @type {(cell: string, digit: number) => unknown} */
    const matters = (cell, digit) => (cage_digits[cell]?.includes(digit) ?? true) || step.removed?.[cell]?.includes(digit);
    return { ...step, candidates: tableOf(Object.keys(candidates), (cell) => candidates[cell].filter((digit) => matters(cell, digit))) };
  });

/** @type {(lesson: Lesson, wanted: number) => Place} */
function placeIn(lesson, wanted) {
  const { passages } = lesson;
  const steps = plainSteps(lesson);
  const number = Math.min(Math.max(Math.trunc(wanted) || 1, 1), passages.length + 1);
  const passage = passages[number - 1];
  if (!passage) return { number, before: steps, parts: [] };
  const { start, end } = passage.steps;
  const singles = steps.slice(end - passage.singles, end);
  const parts = [...steps.slice(start, end - passage.singles), ...(singles.length > 0 ? [asOneStep(singles)] : [])];
  const at = state.ui.partsShown - 1;
  return { number, passage, before: [...steps.slice(0, start), ...parts.slice(0, Math.max(at, 0))], parts, shown: parts[at] };
}

/** @type {(item: Item, place?: Place) => Shape} */
function boardOf(item, place) {
  const { puzzle } = item.reading;
  let now = newProgress();
  for (const step of place?.before ?? []) now = withStep(now, puzzle, step);
  const demonstration = { ...item, reading: newReading(puzzle), game: newGame(now) };
  return board({ ...drawingOf(demonstration, place?.shown), handlers: selecting });
}

/** @type {(lesson: Lesson, place: Place, turnTo: (number: number) => void) => Content} */
function panelOf(lesson, { number, passage, shown }, turnTo) {
  if (!passage) return said("h2", lesson.solved_by_logic ? "Solved by logic alone." : "Logic runs out here. From this point of a game, a hint offers a digit.");
  const keys = lesson.passages.flatMap((each, index) => (each.is_key ? button(`Passage ${index + 1}`, once(() => turnTo(index + 1))) : []));
  return [
    h("p.soft", {}, `Passage ${number} of ${lesson.passages.length}`, passage.is_key && ", a key one"),
    said("h2#question", passage.title, { key: number }),
    shown ? h("div.stack", {}, reasoning(shown, lesson.passages.flatMap((each) => each.glossary ?? []))) : h("p.soft", {}, "Try it yourself, then see how it is done."),
    number === 1 && !shown && h("p", {}, lesson.overview),
    number === 1 && !shown && keys.length > 0 && h("div.row.fill.small", {}, keys),
  ];
}

/** @type {(place: Place, turnTo: (number: number) => void) => Shape} */
function tools({ number, passage, parts }, turnTo) {
  const { partsShown } = state.ui;
  const isAllShown = partsShown >= parts.length;
  const show = once(() => setUi({ partsShown: partsShown + 1 }));
  const back = () => (partsShown > 0 ? setUi({ partsShown: partsShown - 1 }) : turnTo(number - 1));
  return h("nav.tools", { "aria-label": "Tools" },
    labelled("back", "Back", back, { id: "previous-passage", disabled: number === 1 && partsShown === 0 }),
    labelled("eye", partsShown === 0 ? "Show how" : "Next step", show, { id: "show-how", class: [!isAllShown && "primary"], disabled: isAllShown }),
    labelled("next", "Next passage", () => turnTo(number + 1), { id: "next-passage", class: [isAllShown && "primary"], disabled: !passage }));
}

/** @type {(item: Item) => import("./app.js").Screen} */
export function lessonScreen(item) {
  const standing = check(item);
  const answer = standing.state === "unique" ? lessonOf(item) : undefined;
  const lesson = answer?.value;
  const place = lesson && placeIn(lesson, Number(state.route.parts[1]));
  const turnTo = (/** @type {number} */ number) => go(`lesson/${item.id}/${number}`, { replaces: true });
  return {
    title: `Lesson: ${nameOf(item)}`,
    view: h("main.puzzle.lesson", { key: `lesson ${item.id}`, mount: focusBoard },
      h("header.bar", {},
        iconButton("close", "Close the lesson", () => leave(`correct/${item.id}`), { id: "close-lesson" }),
        h("div.heading", {}, h("h1", {}, `Lesson: ${nameOf(item)}`), lesson && h("p#grade", {}, gradeInWords(lesson)))),
      h("div.stage", {}, boardOf(item, place)),
      h("div.side", {},
        panel(`${place?.number} ${state.ui.partsShown}`,
          h("section#passage.stack", { "aria-label": "Lesson" },
            !answer && h("p", {}, `${standing.headline}. A lesson takes a sure reading with exactly one solution.`),
            awaited(answer, LESSON, "Working it out…"),
            lesson && place && panelOf(lesson, place, turnTo))),
        place && tools(place, turnTo))),
    keys: { digit() {}, commands: {} },
  };
}
