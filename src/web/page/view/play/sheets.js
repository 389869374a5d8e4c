// The game's menu, and the warning before a puzzle that may not be worth playing.

import { keyOf } from "../../model/puzzle.js";
import { restart } from "../../state/playing.js";
import { go, leave, openSheet } from "../../state/route.js";
import { change } from "../../state/shelf.js";
import { credits, lessonButton } from "../correct/menu.js";
import { h } from "../dom.js";
import { button, labelled, primary, sheet, toggle } from "../parts.js";
import { once } from "../taps.js";

/**
 * @import {Item} from "../../model/item.js"
 * @import {Standing} from "../../model/standing.js"
 */

const KEYS = [
  ["1 to 9", "Enter a digit"],
  ["Shift + digit", "Pencil mark"],
  ["Space", "Erase"],
  ["Arrows", "Move; with Shift, select more"],
  ["P, C, H", "Pencil, colour, hint"],
  ["Ctrl + Z, Ctrl + Y", "Undo, redo"],
];

/** @type {Partial<Record<Standing["state"], string>>} */
const WARNINGS = {
  invalid: "As it stands, this puzzle cannot be finished.",
  multiple: "As it stands, logic alone will not finish this puzzle, and there are no hints.",
  unsure: "Some clues may have been misread, so it may not be the printed puzzle.",
  unfinished: "Some cages have yet to be entered.",
  timeout: "We could not tell whether this puzzle can be finished.",
  failed: "We could not tell whether this puzzle can be finished.",
};

/** @type {(item: Item, standing: Standing) => import("../dom.js").Shape} */
export const playMenu = (item, standing) =>
  sheet("This game", [
    credits(item),
    toggle("Refuse digits that break a rule", item.game.checks, (isOn) => change(item, () => (item.game.checks = isOn)), { id: "checks" }),
    h("div.list", {},
      labelled("grid", "Correct the puzzle, or see the solution", () => go(`correct/${item.id}`), { id: "correct" }),
      lessonButton(item, standing),
      labelled("share", "Share or save", () => openSheet("share"), { id: "share" }),
      labelled("restart", "Start again", once(() => restart(item)), { id: "restart" })),
    h("dl.keys", {}, KEYS.map(([key, action]) => [h("dt", {}, key), h("dd", {}, action)])),
  ]);

/** @type {(item: Item, standing: Standing) => import("../dom.js").Content} */
export function warning(item, standing) {
  const key = keyOf(item.reading.puzzle);
  const text = WARNINGS[standing.state];
  if (!text || item.game.accepted === key) return undefined;
  const buttons = h("div.row.fill", {},
    button("Play anyway", once(() => change(item, () => (item.game.accepted = key)))),
    primary("Correct it", () => go(`correct/${item.id}`, { replaces: true }), { autofocus: true }));
  return sheet(standing.headline, [h("p", {}, text), buttons], () => leave(`correct/${item.id}`));
}
