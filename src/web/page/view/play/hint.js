// A hint's sentence, with the buttons that go through it.

import { IDEA, TECHNIQUE, stepOf } from "../../model/hint.js";
import { applyHint, nextHint, showHint } from "../../state/coaching.js";
import { h } from "../dom.js";
import { button, iconButton, primary } from "../parts.js";

/**
 * @import {Content, Shape} from "../dom.js"
 * @import {ShownHint} from "../../model/hint.js"
 * @import {Item} from "../../model/item.js"
 */

/** @type {(item: Item, hint: ShownHint, count: number) => Content} */
function controls(item, hint, count) {
  const { stage } = hint;
  if (count === 0) return undefined;
  if (stage === IDEA) return button("Which technique?", () => nextHint(item));
  if (stage === TECHNIQUE) return button(count > 1 ? `Show the ${count} steps` : "Show the step", () => nextHint(item));
  return [
    count > 1 && iconButton("back", "Previous step", () => showHint(item, { ...hint, stage: stage - 1 }), { disabled: stage === 0 }),
    count > 1 && iconButton("next", "Next step", () => nextHint(item), { disabled: stage === count - 1 }),
    primary("Apply", () => applyHint(item, hint, stage), { id: "apply" }),
  ];
}

/**
 * The glossary has "innies" where a step may say "Innie", and "holds {15/24}" for any digits.
 * @type {(text: string, term: string) => boolean}
 */
const mentions = (text, term) => text.toLowerCase().includes(term.toLowerCase().replace(/\{.*/, "{").replace(/s$/, ""));

/** @type {(item: Item, hint: ShownHint) => Shape} */
export function hintPanel(item, hint) {
  const count = hint.whole.steps?.length ?? 0;
  const { text } = stepOf(hint);
  const terms = (hint.whole.glossary ?? []).filter(({ term }) => mentions(text, term));
  const isOnStep = hint.stage >= 0 && count > 1;
  return h("section#lesson.stack", { "aria-label": "Hint" },
    h("div.row.head.small", {},
      h("h2.grow", {}, isOnStep ? `Step ${hint.stage + 1} of ${count}` : "Hint"),
      controls(item, hint, count),
      iconButton("close", "Close the hint", () => showHint(item, null))),
    h("p#hint-text", { "aria-live": "polite" }, text),
    terms.map(({ term, meaning }) => h("p.soft.term", {}, h("b", {}, `${term}: `), meaning)),
    isOnStep && hint.stage < count - 1 && button("Apply all the steps", () => applyHint(item, hint, count - 1), { class: ["link"] }));
}
