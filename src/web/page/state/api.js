// The back end's routes, with their types. docs/web.md describes them.

import { request, requestJson } from "../backend.js";
import { unclearCells } from "../model/item.js";
import { cageKey } from "../model/puzzle.js";
import { liveSplits } from "../model/splits.js";

/**
 * @import {Hint} from "../model/hint.js"
 * @import {Item} from "../model/item.js"
 * @import {Puzzle} from "../model/puzzle.js"
 * @import {Result, Scan} from "../model/record.js"
 * @import {Equation} from "../model/splits.js"
 * @typedef {ReturnType<typeof positionOf>} Position
 */

/**
 * All that the player has written, as the routes take it.
 * @param {Item} item
 */
export function positionOf(item) {
  const { puzzle } = item.reading;
  const { now } = item.game;
  const struck = puzzle.cages.filter((cage) => now.struck[cageKey(cage)]).map((cage) => [cage.cells[0], now.struck[cageKey(cage)]]);
  return {
    puzzle: { ...puzzle, title: item.title || undefined },
    entries: Object.fromEntries(Object.entries(now.entries).filter(([cell]) => !puzzle.givens[cell])),
    marks: Object.fromEntries(Object.entries(now.marks).filter(([cell]) => !puzzle.givens[cell] && !now.entries[cell])),
    splits: liveSplits(now, puzzle).map(({ terms, total }) => ({ terms, total })),
    struck: Object.fromEntries(struck),
    unclear: unclearCells(item),
  };
}

/** @type {(file: File, query: {page: number, corners?: number[], brief?: boolean, one_page?: boolean}, signal: AbortSignal) => Promise<Scan>} */
export const scan = (file, query, signal) => requestJson("scan", { file, query, signal });

/** @type {(puzzle: Puzzle, signal: AbortSignal) => Promise<Result>} */
export const solve = (puzzle, signal) => requestJson("solve", { json: { puzzle }, signal });

/** @type {(position: Position, level: "where" | "step") => Promise<Hint>} */
export const hint = (position, level) => requestJson("hint", { json: position, query: { level } });

/** @type {(position: Partial<Position>, houses: string[], signal: AbortSignal) => Promise<{equations?: Equation[], note?: string}>} */
export const rule45 = (position, houses, signal) => requestJson("rule45", { json: { ...position, houses }, signal });

/**
 * The file, and what its format could not hold.
 * @type {(position: Position, query: {format: string, progress?: boolean, solution?: boolean}, signal: AbortSignal) => Promise<{blob: Blob, extension: string, omissions: string[]}>}
 */
export async function exported(position, query, signal) {
  const { media_type, extension, base64, omissions } = await requestJson("export", { json: position, query: { ...query, notes: true }, signal });
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return { blob: new Blob([bytes], { type: media_type }), extension, omissions };
}

/** @type {(position: Position, source: {mesh: unknown, page: number}, file: File | undefined, signal: AbortSignal) => Promise<Blob>} */
export const overlay = (position, { mesh, page }, file, signal) => request("overlay", { json: { ...position, mesh }, file, query: { page }, signal });
