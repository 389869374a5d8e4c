// The Play screen.

import { boxOf } from "../../model/grid.js";
import { liveHint, stepOf } from "../../model/hint.js";
import { isFinished, nameOf } from "../../model/item.js";
import { asClock, capitalised } from "../../model/lists.js";
import { check } from "../../state/checking.js";
import { chooseHouse, nextHint } from "../../state/coaching.js";
import { erase, redoMove, undoMove, write } from "../../state/playing.js";
import { openSheet } from "../../state/route.js";
import { select } from "../../state/selection.js";
import { secondsOf } from "../../state/shelf.js";
import { announce, setUi, state } from "../../state/store.js";
import { gradeOf } from "../../state/teaching.js";
import { board, focusBoard } from "../board.js";
import { h } from "../dom.js";
import { homeButton, iconButton, labelled, panel, waiting } from "../parts.js";
import { playing, tapping } from "../pointer.js";
import { shareSheet } from "../share.js";
import { once } from "../taps.js";
import { cagesPanel } from "./cages.js";
import { drawingOf, finishedDrawing } from "./drawing.js";
import { confetti, finishPanel } from "./finish.js";
import { hintPanel } from "./hint.js";
import { dockedPad, popupPad } from "./pads.js";
import { boxKeypad, boxNumbers, rule45Lesson, rule45Panel } from "./rule45.js";
import { playMenu, warning } from "./sheets.js";

/**
 * @import {Screen} from "../app.js"
 * @import {Content, Shape} from "../dom.js"
 * @import {Keys} from "../keys.js"
 * @import {ShownHint} from "../../model/hint.js"
 * @import {Item} from "../../model/item.js"
 * @import {Standing} from "../../model/standing.js"
 */

/** @param {"pencil" | "colour"} tool */
function switchTool(tool) {
  const isOn = state.ui.tool !== tool;
  setUi({ tool: isOn ? tool : "digit", houses: null, popup: null });
  announce(`${capitalised(tool)} ${isOn ? "on" : "off"}.`);
}

/** @type {(item: Item, standing: Standing) => Shape} */
function bar(item, standing) {
  const { diagonals, allow_repeats } = item.reading.puzzle;
  const about = [diagonals && "Killer X", allow_repeats && "repeats allowed", gradeOf(item, standing)].filter(Boolean).join(" · ");
  const hasCaveat = !["unique", "checking"].includes(standing.state);
  return h("header.bar", {},
    homeButton(),
    h("div.heading", {}, h("h1", {}, nameOf(item)), hasCaveat ? h("p#caveat", { class: [standing.tone] }, standing.headline) : about && h("p#about", {}, about)),
    h("span#timer.timer", { role: "timer", "aria-label": "Time" }, asClock(secondsOf(item))),
    iconButton("menu", "Menu", () => openSheet("menu"), { id: "menu" }));
}

/** @type {(item: Item, commands: Keys["commands"]) => Shape} */
function tools(item, commands) {
  const { tool, isAdding, houses } = state.ui;
  const disabled = isFinished(item);
  const toggleHouses = () => setUi({ houses: houses ? null : [], selection: [], popup: null });
  return h("nav.tools", { "aria-label": "Tools" },
    labelled("undo", "Undo", commands.undo, { id: "undo", disabled: item.game.past.length === 0 }),
    labelled("redo", "Redo", commands.redo, { id: "redo", disabled: item.game.future.length === 0 }),
    labelled("pencil", "Pencil", commands.p, { id: "pencil", "aria-pressed": tool === "pencil", disabled }),
    labelled("colour", "Colour", commands.c, { id: "colour", "aria-pressed": tool === "colour", disabled }),
    labelled("select", "Select", () => setUi({ isAdding: !isAdding, houses: null }), { id: "several", "aria-pressed": isAdding, disabled }),
    labelled("sum", "45", toggleHouses, { id: "houses", "aria-pressed": houses !== null, title: "Rule of 45", disabled }),
    labelled("hint", "Hint", once(commands.h), { id: "hint", class: ["primary"], disabled }));
}

/** @type {(item: Item) => Keys} */
const keysOf = (item) => ({
  digit(digit, isMark) {
    if (state.ui.houses) return digit > 0 ? chooseHouse(`b${digit}`) : undefined;
    const { popup, tool } = state.ui;
    if (digit === 0) erase(item);
    else write(item, digit, isMark || (popup?.isPencil ?? tool === "pencil"));
    if (!popup?.isPencil) setUi({ popup: null });
  },
  commands: {
    erase: () => erase(item),
    escape: () => select(state.ui.popup ? state.ui.selection : []),
    undo: () => undoMove(item),
    redo: () => redoMove(item),
    p: () => switchTool("pencil"),
    c: () => switchTool("colour"),
    h: () => nextHint(item),
  },
});

/** @type {(item: Item, hint: ShownHint | undefined) => Content} */
function panelOf(item, hint) {
  const { houses, isAskingHint } = state.ui;
  if (isFinished(item)) return finishPanel(item);
  if (houses) return rule45Panel(item, houses);
  return [isAskingHint && waiting("Looking for a hint…"), hint && hintPanel(item, hint), cagesPanel(item, !hint && !isAskingHint)];
}

/** @type {(item: Item, hint: ShownHint | undefined) => Shape} */
function boardOf(item, hint) {
  const { houses } = state.ui;
  if (isFinished(item)) return board({ ...finishedDrawing(item), handlers: {} });
  const labels = { chosen: houses ?? [], choose: chooseHouse };
  if (!houses) return board({ ...drawingOf(item, hint && stepOf(hint)), houses: labels, handlers: playing, over: popupPad(item) });
  const handlers = tapping((cell) => chooseHouse(boxOf(cell)));
  return board({ ...drawingOf(item, rule45Lesson(item, houses)), houses: labels, handlers, over: houses.length === 0 && boxNumbers() });
}

/** @type {(item: Item) => Screen} */
export function playScreen(item) {
  const standing = check(item);
  const hint = liveHint(item);
  const { houses, flash, isCelebrating, equation } = state.ui;
  const { sheet } = state.route;
  const keys = keysOf(item);
  return {
    title: nameOf(item),
    view: h("main.puzzle.play", { key: `play ${item.id}`, mount: focusBoard },
      bar(item, standing),
      h("div.stage", {}, boardOf(item, hint)),
      h("div.side", {},
        panel(`${hint?.stage} ${hint?.isAtGoal} ${houses} ${equation}`, panelOf(item, hint)),
        h("div#said.said", {}, flash && h("p", { class: [flash.colour] }, flash.text)),
        !isFinished(item) && (houses ? boxKeypad(houses) : dockedPad(item)),
        tools(item, keys.commands)),
      isCelebrating && confetti()),
    sheet: warning(item, standing) || (sheet === "menu" && playMenu(item, standing)) || (sheet === "share" && shareSheet(item)),
    keys,
  };
}
