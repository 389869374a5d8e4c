// A puzzle as a link or a file.

import { isSure, knownVerdict, nameOf } from "../model/item.js";
import { asStem } from "../model/names.js";
import { knownWritingOf } from "../model/paper.js";
import { keyOf } from "../model/puzzle.js";
import { need } from "./answers.js";
import * as api from "./api.js";
import { fileOf } from "./originals.js";
import { state } from "./store.js";

/**
 * @import {Item} from "../model/item.js"
 * @typedef {{label: string, kind: "link" | "text" | "picture", holds?: ("solution" | "progress")[]}} Format
 * @typedef {{file: File, text: string, omissions: string[]}} Export A picture has no text.
 */

export const EXPORT = "export";
export const SOLVED = "solved";

/** @type {Record<string, Format>} */
export const FORMATS = {
  sudokupad: { label: "SudokuPad link", kind: "link", holds: ["solution", "progress"] },
  penpa: { label: "Penpa+ link", kind: "link", holds: ["solution", "progress"] },
  fpuzzles: { label: "f-puzzles link", kind: "link", holds: ["solution", "progress"] },
  sudokuwiki: { label: "SudokuWiki link", kind: "link" },
  [SOLVED]: { label: "Picture with the solution", kind: "picture" },
  pdf: { label: "Printable PDF", kind: "picture", holds: ["progress"] },
  png: { label: "Printable PNG", kind: "picture", holds: ["progress"] },
  svg: { label: "Printable SVG", kind: "picture", holds: ["progress"] },
  json: { label: "Puzzle file (JSON)", kind: "text", holds: ["progress"] },
  text: { label: "Text", kind: "text", holds: ["progress"] },
  jsudoku: { label: "JSudoku", kind: "text" },
  sumocue: { label: "SumoCue", kind: "text" },
  iss: { label: "ISS", kind: "text" },
  "iss-short": { label: "ISS short", kind: "text" },
  solo: { label: "Solo", kind: "text" },
  sdm: { label: "81 characters (classic sudoku)", kind: "text" },
};

/**
 * Only the solution of a sure reading may leave the page.
 * @param {Item} item
 */
export const hasSolution = (item) => isSure(item) && knownVerdict(item)?.status === "unique";

/**
 * A few characters that follow from the clues tell apart puzzles with the same title.
 * @type {(item: Item, suffixes: unknown[], extension: string) => string}
 */
function fileName(item, suffixes, extension) {
  let hash = 0;
  for (const character of keyOf(item.reading.puzzle)) hash = (hash * 131 + character.charCodeAt(0)) % 1_679_609;
  const parts = [asStem(nameOf(item), "puzzle"), hash.toString(36).padStart(4, "0"), ...suffixes];
  return `${parts.filter(Boolean).join("-")}.${extension}`;
}

/** @type {(item: Item, signal: AbortSignal) => Promise<Export>} */
async function solvedPicture(item, signal) {
  const { source } = item;
  // Without the original, the solution is drawn on a clean grid.
  const original = source?.mesh ? await fileOf(source.file).catch(() => undefined) : undefined;
  const place = source && original ? source : { mesh: undefined, page: 1 };
  const writing = original ? knownWritingOf(item) : {};
  const blob = await api.overlay({ puzzle: item.reading.puzzle, ...writing }, place, original, signal);
  return { file: new File([blob], fileName(item, [SOLVED], "jpg"), { type: blob.type }), text: "", omissions: [] };
}

/**
 * The export that is chosen, or undefined if that is the solved picture and there is no solution.
 * @param {Item} item
 */
export function exportOf(item) {
  const { format, sharesSolution, sharesProgress } = state.ui;
  const { kind, holds = [] } = FORMATS[format];
  if (format === SOLVED && !hasSolution(item)) return undefined;
  const position = api.sharedPosition(item);
  const wantsSolution = sharesSolution && holds.includes("solution");
  // Until the verdict is in, the engine adds the solution to a link that needs it.
  const solution = wantsSolution && !hasSolution(item) ? undefined : wantsSolution;
  const progress = sharesProgress && holds.includes("progress");
  /** @type {(signal: AbortSignal) => Promise<Export>} */
  const written = async (signal) => {
    const { blob, extension, omissions } = await api.exported(position, { format, solution, progress }, signal);
    const name = fileName(item, [format !== extension && format, progress && "progress"], extension);
    return { file: new File([blob], name, { type: blob.type }), text: kind === "picture" ? "" : (await blob.text()).trim(), omissions };
  };
  const question = JSON.stringify([item.id, item.source, position, format, solution, progress]);
  return need(EXPORT, question, (signal) => (format === SOLVED ? solvedPicture(item, signal) : written(signal)));
}
