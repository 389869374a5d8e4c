// A hint's sentence, with the buttons that go through it.

import { IDEA, TECHNIQUE, stageOf, stepOf } from "../../model/hint.js";
import { applyHint, nextHint, showHint } from "../../state/coaching.js";
import { announce } from "../../state/store.js";
import { h } from "../dom.js";
import { button, iconButton, primary } from "../parts.js";
import { once } from "../taps.js";

/**
 * @import {Content, Shape} from "../dom.js"
 * @import {ShownHint, Step, Term} from "../../model/hint.js"
 * @import {Item} from "../../model/item.js"
 */

/** @param {number} count */
const showSteps = (count) => (count > 1 ? `Show the ${count} steps` : "Show the step");

/**
 * What the player can ask for next, while no step is in view.
 * @param {ShownHint} hint
 */
function offer(hint) {
  const { steps = [], stages = [], reveal } = hint.whole;
  const stage = stageOf(hint);
  if (hint.stage === IDEA) return reveal ? "Show its digit" : "Which technique?";
  if (hint.stage === TECHNIQUE) return stages.length > 1 ? "Show the first goal" : showSteps(steps.length);
  return hint.isAtGoal && stage ? showSteps(stage.steps.end - stage.steps.start) : undefined;
}

/**
 * The main button is always the last of three, so that it keeps the focus as it changes.
 * @type {(item: Item, hint: ShownHint, count: number) => Content}
 */
function controls(item, hint, count) {
  const { stage } = hint;
  const label = offer(hint);
  const hasArrows = !label && count > 1;
  const previous = () => showHint(item, { ...hint, stage: stage - 1 });
  return [
    hasArrows && iconButton("back", "Previous step", previous, { disabled: stage === 0 }),
    hasArrows && iconButton("next", "Next step", () => nextHint(item), { disabled: stage === count - 1 }),
    label ? button(label, once(() => nextHint(item))) : primary("Apply", once(() => applyHint(item, hint, stage)), { id: "apply" }),
  ];
}

/** @type {(hint: ShownHint, count: number) => string} */
function heading(hint, count) {
  const { stages = [] } = hint.whole;
  const stage = stageOf(hint);
  if (stage && hint.isAtGoal) return `Stage ${stages.indexOf(stage) + 1} of ${stages.length}`;
  if (hint.stage < 0 || count === 1) return "Hint";
  const { start, end } = stage?.steps ?? { start: 0, end: count };
  return `Step ${hint.stage - start + 1} of ${end - start}`;
}

/**
 * The glossary has "innies" where a step may say "Innie", and "holds {15/24}" for any digits.
 * @type {(text: string, term: string) => boolean}
 */
const mentions = (text, term) => text.toLowerCase().includes(term.toLowerCase().replace(/\{.*/, "{").replace(/s$/, ""));

/**
 * A step's words, a claim to a line, and the meaning of the terms in them.
 * @type {(step: Step, glossary: Term[]) => Shape[]}
 */
export function reasoning({ text, lines = [text] }, glossary) {
  const terms = glossary.filter(({ term }) => mentions(text, term));
  return [
    h("div#hint-text.claims", { key: text, mount: () => announce(text) }, lines.map((line) => h("p", {}, line))),
    ...terms.map(({ term, meaning }) => h("p.soft.term", {}, h("b", {}, `${term}: `), meaning)),
  ];
}

/** @type {(item: Item, hint: ShownHint) => Shape} */
export function hintPanel(item, hint) {
  const count = hint.whole.steps?.length ?? 0;
  const stage = stageOf(hint);
  const isOnStep = hint.stage >= 0 && !hint.isAtGoal;
  /** @type {(label: string, end: number) => Content} */
  const applyUpTo = (label, end) => hint.stage < end - 1 && button(label, once(() => applyHint(item, hint, end - 1)), { class: ["link"] });
  return h("section#lesson.stack", { "aria-label": "Hint" },
    h("div.row.head.small", {},
      h("h2.grow", {}, heading(hint, count)),
      count > 0 && controls(item, hint, count),
      iconButton("close", "Close the hint", once(() => showHint(item, null)))),
    h("div.stack", {}, reasoning(stepOf(hint), hint.whole.glossary ?? [])),
    isOnStep && stage && h("p#goal.soft", {}, h("b", {}, "Goal: "), stage.goal),
    isOnStep && h("div.row.links", {}, stage && stage.steps.end < count && applyUpTo("Apply this stage", stage.steps.end), applyUpTo("Apply all the steps", count)));
}
