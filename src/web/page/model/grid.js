// Cells and houses, by the names that puzzle files use: `r1c1`; `r1`, `c4`, `b3`, `d1`.

export const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
export const CELLS = DIGITS.flatMap((row) => DIGITS.map((column) => `r${row}c${column}`));
/** Up, right, down and left, as steps across and down. A direction is an index into this. */
export const STEPS = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/** @param {string} cell */
export const xOf = (cell) => Number(cell[3]) - 1;
/** @param {string} cell */
export const yOf = (cell) => Number(cell[1]) - 1;
/** @param {string} cell */
export const boxOf = (cell) => `b${Math.floor(yOf(cell) / 3) * 3 + Math.floor(xOf(cell) / 3) + 1}`;

/** @type {(x: number, y: number) => string | undefined} */
export const cellAt = (x, y) => (x >= 0 && x < 9 ? CELLS[y * 9 + x] : undefined);

/** @type {(cell: string, direction: number) => string | undefined} */
export function beside(cell, direction) {
  const [across, down] = STEPS[direction % 4];
  return cellAt(xOf(cell) + across, yOf(cell) + down);
}

/** @param {string} cell */
export const neighbours = (cell) => STEPS.flatMap((_, direction) => beside(cell, direction) ?? []);

/** @type {(cell: string, hasDiagonals: boolean) => string[]} */
export function housesOf(cell, hasDiagonals) {
  const houses = [cell.slice(0, 2), cell.slice(2), boxOf(cell)];
  if (hasDiagonals && xOf(cell) === yOf(cell)) houses.push("d1");
  if (hasDiagonals && xOf(cell) + yOf(cell) === 8) houses.push("d2");
  return houses;
}

/** @type {Record<string, string[]>} */
export const HOUSES = {};
for (const cell of CELLS) {
  for (const house of housesOf(cell, true)) (HOUSES[house] ??= []).push(cell);
}

/** @type {Record<string, string>} */
const KINDS = { r: "row", c: "column", b: "box" };

/** @param {string} house */
export function houseName(house) {
  if (house[0] === "d") return house === "d1" ? "the falling diagonal" : "the rising diagonal";
  return `${KINDS[house[0]]} ${house[1]}`;
}

/** @param {string} cell */
export const cellName = (cell) => `row ${cell[1]}, column ${cell[3]}`;
