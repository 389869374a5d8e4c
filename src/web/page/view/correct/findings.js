// What there is to say about the puzzle as it stands: its faults with their mends, and what was inferred in reading it.

import { isAsScanned, isSure, knownVerdict, openDoubts } from "../../model/item.js";
import { counted } from "../../model/lists.js";
import { applyMend } from "../../model/reading.js";
import { VERDICT } from "../../state/checking.js";
import { amend } from "../../state/correcting.js";
import { canCheck } from "../../state/marking.js";
import { setUi, state } from "../../state/store.js";
import { gradeOf } from "../../state/teaching.js";
import { setWalls } from "../../state/walls.js";
import { h } from "../dom.js";
import { button, failure, primary } from "../parts.js";
import { once } from "../taps.js";
import { crop } from "./crop.js";
import { checkOffer } from "./marking.js";

/**
 * @import {Item} from "../../model/item.js"
 * @import {Reading, Wall} from "../../model/reading.js"
 * @import {Problem} from "../../model/record.js"
 * @import {Checked} from "../../state/checking.js"
 */

/** @type {(item: Item, standing: Checked) => Problem[]} */
export const faultsOf = (item, standing) => (standing.state === "unfinished" ? [] : (knownVerdict(item)?.problems ?? []));

/** @param {Item} item */
export const repairsOf = (item) => (isAsScanned(item) ? (item.scanned?.repairs ?? []) : []);

/** @type {(item: Item, problem: Problem) => (() => unknown) | undefined} */
function mendOf(item, { code, mend = [] }) {
  if (code === "needs_repeats") return () => amend(item, (reading) => void (reading.puzzle.allow_repeats = true));
  if (mend.length === 0) return undefined;
  const walls = mend.filter(({ kind }) => kind === "wall").map(({ cells, to }) => /** @type {Wall} */ ([cells[0], cells[1], to === 1]));
  const edit = (/** @type {Reading} */ reading) => mend.forEach((each) => applyMend(reading, each));
  return () => (walls.length > 0 ? setWalls(item, walls, edit) : amend(item, edit));
}

/** @param {Item} item */
function contentsOf({ reading, game }) {
  const { cages, givens, diagonals, allow_repeats } = reading.puzzle;
  const [printed, written] = [givens, game.now.entries].map((digits) => Object.keys(digits).length);
  const parts = [
    cages.length > 0 && counted(cages.length, "cage"),
    printed > 0 && counted(printed, "given"),
    written > 0 && `${counted(written, "digit")} written in`,
    diagonals && "diagonals",
    allow_repeats && "repeats allowed",
  ];
  return parts.filter(Boolean).join(", ");
}

/** @type {(item: Item, standing: Checked) => string} */
function nextStep(item, standing) {
  if (standing.state === "unfinished") return "Drag over the cells of a cage, then type its sum.";
  if (!item.source?.mesh || standing.state !== "unique") return "Tap a cell to change it, or drag over cells to make a cage.";
  if (canCheck(item, standing)) return "The check marks wrong digits, and gives no answer away.";
  return "Ready to play. If anything differs from the picture, tap it to change it.";
}

/** @type {(item: Item, standing: Checked) => import("../dom.js").Shape} */
export function findings(item, standing) {
  const doubts = openDoubts(item).length;
  const faults = faultsOf(item, standing).map((problem) => ({ text: problem.message, mend: mendOf(item, problem), changes: problem.mend ?? [] }));
  // What can be acted on must be in view without scrolling.
  faults.sort((a, b) => Number(Boolean(b.mend)) - Number(Boolean(a.mend)));
  const tips = isSure(item) ? [] : (item.scanned?.tips ?? []);
  const contents = contentsOf(item);
  const grade = gradeOf(item, standing);
  const suspects = faults[0]?.changes.flatMap(({ kind, cells }) => (kind === "sum" ? cells.slice(0, 1) : cells)) ?? [];
  const tone = standing.state === "invalid" ? "bad" : "warn";
  const isGuess = state.ui.isRevealed && !isSure(item) && knownVerdict(item)?.solution;
  return h("section#findings.stack", { "aria-label": "Findings" },
    canCheck(item, standing) && checkOffer(),
    standing.failure && failure({ error: standing.failure }, VERDICT),
    isGuess && h("div.note.warn", {}, h("p", {}, "This solves our best guess, which may not be the printed puzzle.")),
    tips.map((tip) => h("div.note.warn", {}, h("p", {}, tip.message))),
    doubts > 0 && h("div.note.warn", {}, h("p", {}, `${counted(doubts, "doubt")} to settle.`), button("Go through", once(() => setUi({ doubt: 0, isChecking: false })))),
    faults.length > 0 && !isSure(item) && h("p.soft", {}, "If the reading is right:"),
    faults.map(({ text, mend }) => h("div.note", { class: [tone] }, h("p", {}, text), mend && primary("Apply", once(mend)))),
    repairsOf(item).map((repair) => h("div.note", {}, h("p", {}, repair.reason))),
    h("div.beside-crop.overview", {},
      crop(item, suspects),
      h("div.stack", {}, contents && h("h2", {}, contents), grade && h("p#grade", {}, grade), h("p.soft", {}, nextStep(item, standing)))));
}
