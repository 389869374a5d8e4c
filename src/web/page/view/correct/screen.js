// The Correct screen: the reading, its verdict, and the means to change it.

import { CELLS } from "../../model/grid.js";
import { knownVerdict, nameOf, openDoubts, redoCorrection, undoCorrection } from "../../model/item.js";
import { GRID_SUM, isCovered, totalOf } from "../../model/puzzle.js";
import { looseWalls } from "../../model/reading.js";
import { check } from "../../state/checking.js";
import { backspace, doubtInView, fieldOf, typeDigit } from "../../state/correcting.js";
import { canCheck, markingOf, settleUnchecked } from "../../state/marking.js";
import { go, openSheet } from "../../state/route.js";
import { change } from "../../state/shelf.js";
import { setUi, state } from "../../state/store.js";
import { board, focusBoard } from "../board.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { outline, wallLine } from "../outline.js";
import { homeButton, iconButton, labelled, panel } from "../parts.js";
import { selecting } from "../pointer.js";
import { shareSheet } from "../share.js";
import { doubtPanel } from "./doubt.js";
import { chosenCage, editor, editorKeypad, stopEditing } from "./editor.js";
import { faultsOf, findings, repairsOf } from "./findings.js";
import { markedBoard, markingPanel, uncheckedKeypad } from "./marking.js";
import { correctMenu } from "./menu.js";

/**
 * @import {Screen} from "../app.js"
 * @import {Look, Options} from "../board.js"
 * @import {Content} from "../dom.js"
 * @import {Item} from "../../model/item.js"
 * @import {Checked} from "../../state/checking.js"
 */

const TAGS = {
  doubt: { text: "?", role: "doubt", spoken: "in doubt" },
  fault: { text: "!", role: "fault", spoken: "may be at fault" },
  repaired: { text: "+", role: "repaired", spoken: "inferred" },
};

/** @type {(item: Item, standing: Checked) => import("../dom.js").Shape} */
function verdictBar(item, standing) {
  const { puzzle } = item.reading;
  const total = totalOf(puzzle.cages);
  const isOff = isCovered(puzzle) && puzzle.cages.every((cage) => cage.sum) && total !== GRID_SUM;
  // A green tick would seem to pass the digits that are written in.
  const isOfPuzzleAlone = canCheck(item, standing);
  return h("header.bar", {},
    homeButton(),
    h("div#verdict.verdict", { role: "status", class: [isOfPuzzleAlone ? "quiet" : standing.tone] },
      h("span.seal", {}, icon(isOfPuzzleAlone ? "pencil" : standing.tone)),
      h("div.heading", {},
        h("h1", {}, standing.headline),
        h("p", {}, standing.detail, total > 0 && " · ", total > 0 && h("span#total", { class: [isOff && "off"] }, `total ${total} of ${GRID_SUM}`)))),
    h("p.name", {}, nameOf(item)),
    iconButton("menu", "Title and rules", () => openSheet("menu"), { id: "menu" }));
}

/** @type {(item: Item, standing: Checked, photo: string | undefined) => Options} */
function boardOf(item, standing, photo) {
  const { puzzle } = item.reading;
  const { entries } = item.game.now;
  const { selection, isRevealed } = state.ui;
  const marking = isRevealed ? undefined : markingOf(item, standing);
  if (marking) return markedBoard(item, marking.value, photo);
  const solution = isRevealed ? knownVerdict(item)?.solution : undefined;
  const asked = doubtInView(item)?.doubt;
  const cage = fieldOf(item) === "sum" ? chosenCage(item) : undefined;
  const tagged = { doubt: openDoubts(item), fault: standing.state === "unsure" ? [] : faultsOf(item, standing), repaired: repairsOf(item) };
  const kinds = /** @type {const} */ (["doubt", "fault", "repaired"]);

  /** @type {(cell: string) => Look} */
  function lookOf(cell) {
    const kind = kinds.find((each) => tagged[each].some((note) => note.cells.includes(cell)));
    const look = { tag: kind && TAGS[kind], states: [cage?.cells.includes(cell) && "related", asked?.cells.includes(cell) && "asked"] };
    const answer = Number(solution?.[CELLS.indexOf(cell)]);
    if (answer && answer !== entries[cell]) return { ...look, digit: answer, role: entries[cell] ? "answer instead" : "answer" };
    return { ...look, digit: entries[cell], states: [...look.states, photo && item.scanned?.entries[cell] && "pictured"] };
  }

  const lines = {
    loose: looseWalls(item.reading).map(([a, b]) => wallLine(a, b)).join(""),
    asked: asked?.kind === "wall" ? wallLine(asked.cells[0], asked.cells[1]) : outline(asked?.cells ?? [], 0),
  };
  return { puzzle, lookOf, selection, lines, photo };
}

/** @type {(item: Item, travel: (item: Item) => void) => () => void} */
const travelling = (item, travel) => () => {
  change(item, travel);
  setUi({ typed: null });
};

/** @type {(item: Item, standing: Checked, hasPhoto: boolean) => import("../dom.js").Shape} */
function tools(item, standing, hasPhoto) {
  const { showsPhoto, isRevealed, isChecking } = state.ui;
  const offersCheck = canCheck(item, standing) && !isChecking;
  const { past, future } = item.corrections;
  const hasNothingToReveal = !isRevealed && !knownVerdict(item)?.solution;
  return h("nav.tools", { "aria-label": "Tools" },
    labelled("undo", "Undo", travelling(item, undoCorrection), { id: "undo", disabled: past.length === 0 }),
    labelled("redo", "Redo", travelling(item, redoCorrection), { id: "redo", disabled: future.length === 0 }),
    hasPhoto && labelled("photo", "Picture", () => setUi({ showsPhoto: !showsPhoto }), { id: "photo", "aria-pressed": showsPhoto }),
    labelled("eye", "Solution", () => setUi({ isRevealed: !isRevealed }), { id: "reveal", "aria-pressed": isRevealed, disabled: hasNothingToReveal }),
    labelled("share", "Share", () => openSheet("share"), { id: "share" }),
    labelled("play", "Play", () => go(`play/${item.id}`), { id: "play", class: [!offersCheck && "primary"] }));
}

/**
 * What is beside the board, and what a digit's key does there.
 * @type {(item: Item, standing: Checked) => {topic: string, content: Content, pad?: Content, digit?: (digit: number) => void}}
 */
function sideOf(item, standing) {
  const marking = markingOf(item, standing);
  const doubt = doubtInView(item);
  if (state.ui.selection.length > 0) return { topic: "editor", content: editor(item), pad: editorKeypad(item), digit: (digit) => typeDigit(item, digit) };
  if (marking) return { topic: "check", content: markingPanel(item, marking), pad: uncheckedKeypad(item), digit: (digit) => settleUnchecked(item, digit) };
  return doubt ? { topic: "doubt", content: doubtPanel(item, doubt) } : { topic: "findings", content: findings(item, standing) };
}

/** @type {(item: Item) => Screen} */
export function correctScreen(item) {
  const standing = check(item);
  const photo = state.pictures.get(item.id);
  const [first, second] = state.ui.showsPhoto ? [photo, undefined] : [undefined, photo];
  const side = sideOf(item, standing);
  const { sheet } = state.route;
  return {
    title: nameOf(item),
    view: h("main.puzzle.correct", { key: `correct ${item.id}`, class: [photo && "has-photo"], mount: focusBoard },
      verdictBar(item, standing),
      photo && h("div.stage.second", { "aria-hidden": true }, board(boardOf(item, standing, second))),
      h("div.stage", {}, board({ ...boardOf(item, standing, first), handlers: selecting })),
      h("div.side", {}, panel(side.topic, side.content), side.pad, tools(item, standing, Boolean(photo)))),
    sheet: (sheet === "menu" && correctMenu(item, standing)) || (sheet === "share" && shareSheet(item)),
    keys: {
      digit: (digit) => side.digit?.(digit),
      commands: {
        erase: () => backspace(item),
        enter: stopEditing,
        escape: stopEditing,
        undo: travelling(item, undoCorrection),
        redo: travelling(item, redoCorrection),
      },
    },
  };
}
