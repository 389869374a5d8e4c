// Cells, houses and edits of a puzzle file.

/**
 * @typedef {Record<string, number>} Digits
 * @typedef {{sum: number | null, cells: string[]}} Cage
 * @typedef {{cages: Cage[], givens: Digits, diagonals: boolean}} Puzzle
 */

export const CELLS = Array.from({ length: 81 }, (_, index) => `r${Math.floor(index / 9) + 1}c${(index % 9) + 1}`);
/** Up, right, down and left, as steps across and down. */
export const STEPS = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/** @param {string} cell */
export const xOf = (cell) => Number(cell[3]) - 1;
/** @param {string} cell */
export const yOf = (cell) => Number(cell[1]) - 1;

/**
 * @param {string} cell
 * @param {number} direction An index into STEPS.
 * @returns {string | undefined}
 */
export function beside(cell, direction) {
  const [x, y] = [xOf(cell) + STEPS[direction % 4][0], yOf(cell) + STEPS[direction % 4][1]];
  return x >= 0 && x < 9 ? CELLS[y * 9 + x] : undefined;
}

/** @param {string} cell */
export const neighbours = (cell) => STEPS.flatMap((_, direction) => beside(cell, direction) ?? []);

/**
 * @param {Puzzle} puzzle
 * @param {string} cell
 */
export const cageOf = (puzzle, cell) => puzzle.cages.find((cage) => cage.cells.includes(cell));

/**
 * The row, column, box and diagonals that a cell is in.
 * @param {Puzzle} puzzle
 * @param {string} cell
 */
export function housesOf(puzzle, cell) {
  /** @type {Record<string, (cell: string) => number | boolean>} */
  const keys = { row: yOf, column: xOf, box: (c) => Math.floor(yOf(c) / 3) * 3 + Math.floor(xOf(c) / 3) };
  if (puzzle.diagonals && xOf(cell) === yOf(cell)) keys["falling diagonal"] = (c) => xOf(c) === yOf(c);
  if (puzzle.diagonals && xOf(cell) + yOf(cell) === 8) keys["rising diagonal"] = (c) => xOf(c) + yOf(c) === 8;
  return Object.entries(keys).map(([name, key]) => ({ name, cells: CELLS.filter((c) => key(c) === key(cell)) }));
}

/**
 * A puzzle being corrected. `loose` walls stand inside a cage that they do not yet cut in two, and
 * `formerSums` lets a cage that was merged by mistake get its sum back.
 * @typedef {{puzzle: Puzzle, entries: Digits, loose: string[], formerSums: Record<string, number | null>}} Draft
 */

/**
 * @param {string} a
 * @param {string} b
 */
const wallName = (a, b) => [a, b].sort().join("-");

/**
 * @param {Draft} draft
 * @param {string} a
 * @param {string} b
 */
export const hasWall = (draft, a, b) =>
  cageOf(draft.puzzle, a) !== cageOf(draft.puzzle, b) || draft.loose.includes(wallName(a, b));

/**
 * @param {Draft} draft
 * @param {string} a
 * @param {string} b
 */
export function toggleWall(draft, a, b) {
  const { puzzle } = draft;
  const [ours, theirs] = [cageOf(puzzle, a), cageOf(puzzle, b)];
  if (draft.loose.includes(wallName(a, b))) {
    draft.loose = draft.loose.filter((wall) => wall !== wallName(a, b));
  } else if (ours !== theirs) {
    const cells = [...(ours?.cells ?? [a]), ...(theirs?.cells ?? [b])].sort();
    const old = puzzle.cages.filter((cage) => cage === ours || cage === theirs);
    for (const cage of old) draft.formerSums[cage.cells[0]] = cage.sum;
    const sum = old.find((cage) => cage.sum !== null)?.sum ?? null;
    puzzle.cages = [...puzzle.cages.filter((cage) => !old.includes(cage)), { sum, cells }];
  } else if (ours) {
    draft.loose.push(wallName(a, b));
    splitIfCut(draft, ours, a, b);
  } else {
    puzzle.cages.push({ sum: null, cells: [a] });
  }
  puzzle.cages.sort((first, second) => first.cells[0].localeCompare(second.cells[0]));
}

/**
 * @param {Draft} draft
 * @param {Cage} cage
 * @param {string} a
 * @param {string} b
 */
function splitIfCut(draft, cage, a, b) {
  const reached = new Set([a]);
  for (const cell of reached) {
    for (const next of neighbours(cell)) if (!hasWall(draft, cell, next)) reached.add(next);
  }
  if (reached.has(b)) return;
  const cut = cage.cells.filter((cell) => reached.has(cell) !== reached.has(cage.cells[0]));
  cage.cells = cage.cells.filter((cell) => !cut.includes(cell));
  draft.puzzle.cages.push({ sum: draft.formerSums[cut[0]] ?? null, cells: cut });
  draft.loose = draft.loose.filter((wall) => new Set(wall.split("-").map((cell) => cut.includes(cell))).size === 1);
}
