// The back end's routes, with their types. docs/web.md describes them.

import { request, requestJson } from "../backend.js";
import { bytesOf } from "../model/bytes.js";
import { asProblem, isAboutACopy } from "../model/doubts.js";
import { isSureToCopy, unclearCells } from "../model/item.js";
import { cageKey } from "../model/puzzle.js";
import { liveSplits } from "../model/splits.js";

/**
 * @import {Hint, Range, Step, Term} from "../model/hint.js"
 * @import {Item} from "../model/item.js"
 * @import {Cage, Marks, Puzzle} from "../model/puzzle.js"
 * @import {Wall} from "../model/reading.js"
 * @import {Result, Scan} from "../model/record.js"
 * @import {Equation} from "../model/splits.js"
 * @typedef {ReturnType<typeof positionOf>} Position
 * @typedef {{puzzle: Puzzle} & Partial<import("../model/paper.js").Writing>} Paper
 * @typedef {{checked: number, wrong: string[], wrong_marks: string[]}} Marking
 * @typedef {{grade: number, difficulty: string, solved_by_logic: boolean}} Grade
 * @typedef {{title: string, is_key: boolean, steps: Range, singles: number, glossary?: Term[]}} Passage
 * @typedef {Grade & {overview: string, steps: Step[], passages: Passage[], cage_digits: Marks}} Lesson
 * @typedef {{difficulties: string[], techniques: {code: string, name: string, meaning: string}[]}} Recipes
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

/**
 * The position as it leaves the page: with its author, its rules and its open doubts. Rules that we don't know are
 * doubted anew each time they are read, so `confirm` says that the user has answered for them.
 * @param {Item} item
 */
export function sharedPosition(item) {
  const position = positionOf(item);
  const doubts = item.reading.doubts.filter(isAboutACopy).map(asProblem);
  const puzzle = { ...position.puzzle, author: item.author || undefined, rules: item.rules || undefined, doubts };
  return { ...position, puzzle, confirm: isSureToCopy(item) };
}

/** @type {(file: File, query: {page: number, corners?: number[], brief?: boolean, one_page?: boolean}, signal: AbortSignal) => Promise<Scan>} */
export const scan = (file, query, signal) => requestJson("scan", { file, query, signal });

/** @type {(puzzle: Puzzle, signal: AbortSignal) => Promise<Result>} */
export const solve = (puzzle, signal) => requestJson("solve", { json: { puzzle }, signal });

/** @type {(puzzle: Puzzle, walls: Wall[]) => Promise<{cages: Cage[], loose: string[][]}>} */
export const walls = (puzzle, walls) => requestJson("walls", { json: { puzzle, walls } });

/** @type {(paper: Paper, signal: AbortSignal) => Promise<Marking>} */
export const check = (paper, signal) => requestJson("check", { json: paper, signal });

/** @type {(puzzle: Puzzle, signal: AbortSignal) => Promise<Grade>} */
export const grade = (puzzle, signal) => requestJson("grade", { json: { puzzle }, signal });

/** @type {(puzzle: Puzzle, signal: AbortSignal) => Promise<Lesson>} */
export const lesson = (puzzle, signal) => requestJson("lesson", { json: { puzzle }, signal });

/** @type {(signal: AbortSignal) => Promise<Recipes>} */
export const recipes = (signal) => requestJson("recipes", { signal });

/** @type {(recipe: {diagonals: boolean, seed: number}, signal: AbortSignal) => Promise<Grade & {puzzle: Puzzle}>} */
export const generate = (recipe, signal) => requestJson("generate", { json: recipe, signal });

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
  return { blob: new Blob([bytesOf(base64)], { type: media_type }), extension, omissions };
}

/** @type {(position: Paper, source: {mesh: unknown, page: number}, file: File | undefined, signal: AbortSignal) => Promise<Blob>} */
export const overlay = (position, { mesh, page }, file, signal) => request("overlay", { json: { ...position, mesh }, file, query: { page }, signal });
