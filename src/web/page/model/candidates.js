// A cage's combinations, and the pencil marks that follow from them. They are worked out here so that they keep up with a thumb.

import { CELLS, DIGITS } from "./grid.js";
import { amended, sumOf, tableOf } from "./lists.js";
import { cageKey, cageOf, peersOf } from "./puzzle.js";
import { digitsOn } from "./rules.js";

/**
 * @import {Progress} from "./game.js"
 * @import {Cage, Digits, Puzzle} from "./puzzle.js"
 */

/** @type {(sum: number, size: number, from: number[], mayRepeat: boolean) => number[][]} */
function setsOf(sum, size, from, mayRepeat) {
  if (size === 0) return sum === 0 ? [[]] : [];
  if (sum < size * from[0] || sum > size * 9) return [];
  return from.flatMap((digit, at) => {
    const rests = setsOf(sum - digit, size - 1, from.slice(mayRepeat ? at : at + 1), mayRepeat);
    return rests.map((rest) => [digit, ...rest]);
  });
}

/**
 * The sets that hold the cage's placed digits: each spelled whole, as "1237", with the digits that it has yet to place.
 * Undefined for a cage with no sum, or of more than nine cells.
 * @type {(cage: Cage, digits: Digits, mayRepeat: boolean) => {spelled: string, open: number[]}[] | undefined}
 */
export function combinations({ sum, cells }, digits, mayRepeat) {
  if (sum === null || cells.length > 9) return undefined;
  const placed = cells.flatMap((cell) => digits[cell] ?? []);
  const from = DIGITS.filter((digit) => mayRepeat || !placed.includes(digit));
  const sets = setsOf(sum - sumOf(placed), cells.length - placed.length, from, mayRepeat);
  return sets.map((open) => ({ spelled: [...placed, ...open].sort().join(""), open }));
}

/**
 * The digits that no peer holds, and that are in a combination of the cell's cage which is not struck out.
 * @type {(now: Progress, puzzle: Puzzle, cell: string) => number[]}
 */
function candidatesOf(now, puzzle, cell) {
  const digits = digitsOn(puzzle, now.entries);
  const seen = peersOf(puzzle, cell).map((peer) => digits[peer]);
  const cage = cageOf(puzzle, cell);
  const sets = cage && combinations(cage, digits, puzzle.allow_repeats);
  const struck = (cage && now.struck[cageKey(cage)]) ?? [];
  const inCage = sets?.filter((set) => !struck.includes(set.spelled)).flatMap((set) => set.open) ?? DIGITS;
  return DIGITS.filter((digit) => inCage.includes(digit) && !seen.includes(digit));
}

/** @type {(now: Progress, puzzle: Puzzle) => string[]} */
const openCells = (now, puzzle) => CELLS.filter((cell) => !now.entries[cell] && !puzzle.givens[cell]);

/**
 * Marks the empty cells that have no marks. The others keep the player's own reasoning.
 * @type {(now: Progress, puzzle: Puzzle) => Progress}
 */
export function withMarksFilled(now, puzzle) {
  const bare = openCells(now, puzzle).filter((cell) => !now.marks[cell]);
  return { ...now, marks: amended(now.marks, tableOf(bare, (cell) => candidatesOf(now, puzzle, cell))) };
}

/** @type {(now: Progress, puzzle: Puzzle) => Progress} */
export function withMarksTidied(now, puzzle) {
  const marked = openCells(now, puzzle).filter((cell) => now.marks[cell]);
  const kept = tableOf(marked, (cell) => candidatesOf(now, puzzle, cell).filter((digit) => now.marks[cell].includes(digit)));
  return { ...now, marks: amended(now.marks, kept) };
}
