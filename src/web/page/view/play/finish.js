// The end of a game.

import { isSure } from "../../model/item.js";
import { asClock } from "../../model/lists.js";
import { go } from "../../state/route.js";
import { secondsOf } from "../../state/shelf.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { primary, said } from "../parts.js";

const PIECES = 70;

/** @param {import("../../model/item.js").Item} item */
export function finishPanel(item) {
  const seconds = secondsOf(item);
  return h("section#finished.finished", { "aria-label": "The end" },
    h("div.row.good", {}, h("span.seal", {}, icon("good")), said("h2", seconds > 0 ? `Solved in ${asClock(seconds)}` : "Solved")),
    h("p.soft", {}, isSure(item) ? "Every digit is in its place. Well done!" : "It fits the clues as we read them, of which we are not sure."),
    primary("Another puzzle", () => go("home")));
}

export function confetti() {
  const pieces = Array.from({ length: PIECES }, (_, index) => {
    // Multiples of irrational numbers scatter evenly, and stay the same from one drawing to the next.
    const style = { "--across": (index * 0.618) % 1, "--late": (index * Math.SQRT2) % 1, "--spin": ((index * Math.PI) % 1) - 0.5 };
    return h("i", { class: [`colour-${(index % 8) + 1}`], style });
  });
  return h("div.confetti", { "aria-hidden": true }, pieces);
}
