// The Correct view: the reading beside the picture, edits, the verdict and exports.

import * as api from "./api.js";
import { Board } from "./board.js";
import { attempt, button, find, input, make, part, position } from "./dom.js";
import { CELLS, beside, cageOf, hasWall, toggleWall, xOf, yOf } from "./puzzle.js";

/**
 * @typedef {import("./puzzle.js").Draft} Draft
 * @typedef {{file: File, page: number, grid: api.Grid}} Source
 */

/** @type {Record<string, string>} */
const VERDICTS = {
  unique: "✓ One solution",
  multiple: "! Several solutions",
  invalid: "✕ No solution",
  uncertain: "? Not sure of the reading",
  timeout: "? The search ran out of time",
};
/** @type {Record<string, string>} */
const EXTENSIONS = { overlay: "jpg", json: "json", png: "png", svg: "svg" };

const board = new Board(part("reading"), "The puzzle as read");
const editor = find("editor", HTMLDialogElement);
const picture = find("picture", HTMLImageElement);
/** @type {Source} */ let source;
/** @type {Draft} */ let draft;
/** @type {api.Result} */ let result;
/** @type {Draft[]} */ let history = [];
/** Cells that the user has looked at, which are no longer in doubt. */
const reviewed = new Set();
let isRevealed = false;
/** Counts changes, so that a slow answer about an older one is dropped. */
let revision = 0;

/** @returns {api.Position} */
export const current = () => ({ puzzle: draft.puzzle, entries: draft.entries, allow_repeats: input("repeats").checked });

/**
 * @param {Source} chosen
 * @param {import("./puzzle.js").Puzzle} puzzle
 */
export function open(chosen, puzzle) {
  source = chosen;
  result = chosen.grid.record;
  draft = structuredClone({ puzzle, entries: result.entries, loose: [], formerSums: {} });
  [history, isRevealed, input("repeats").checked] = [[], false, false];
  reviewed.clear();
  refresh(false);
}

/** @param {string} cell */
function badgeOf(cell) {
  const names = (/** @type {{cells: string[]}[]} */ notes) => notes.some((note) => note.cells.includes(cell));
  const scanned = source.grid.record;
  // Wrong entries would give the solution away.
  const faults = result.problems.filter((problem) => isRevealed || !problem.code.startsWith("wrong_"));
  if (scanned.status === "uncertain" && names(scanned.problems) && !reviewed.has(cell)) return "doubt";
  if (result.status !== "uncertain" && names(faults)) return "fault";
  return names(scanned.repairs) && !reviewed.has(cell) ? "repaired" : undefined;
}

function draw() {
  const { puzzle, entries } = draft;
  const answer = (/** @type {string} */ cell) => (isRevealed && result.solution ? Number(result.solution[CELLS.indexOf(cell)]) : undefined);
  board.draw(puzzle, (cell) => ({ digit: entries[cell] ?? answer(cell), isAnswer: !entries[cell], badge: badgeOf(cell) }), draft.loose);
  const total = puzzle.cages.reduce((sum, cage) => sum + (cage.sum ?? 0), 0);
  const isCovered = puzzle.cages.flatMap((cage) => cage.cells).length === 81;
  const difference = total === 405 ? " ✓" : ` (${Math.abs(total - 405)} too ${total > 405 ? "many" : "few"})`;
  part("total").hidden = puzzle.cages.length === 0;
  part("total").textContent = isCovered ? `Total ${total} of 405${difference}` : `Total ${total}, with cells in no cage`;
  part("verdict").textContent = VERDICTS[result.status];
  part("verdict").dataset.status = result.status;
  const problems = result.problems.filter((problem) => isRevealed || !["wrong_entries", "wrong_answer"].includes(problem.code));
  const notes = [...problems.map((problem) => problem.message), ...result.repairs.map((repair) => repair.reason)];
  part("notes").replaceChildren(...notes.map((note) => make("li", "", note)));
  input("diagonals").checked = puzzle.diagonals;
  button("undo-edit").disabled = history.length === 0;
  button("reveal").ariaPressed = String(isRevealed);
  button("reveal").disabled = !isRevealed && !["unique", "uncertain"].includes(result.status);
}

const overlay = () => api.overlay({ ...current(), mesh: source.grid.mesh }, source.file, source.page);

/**
 * @param {string} url
 * @param {string} description
 */
function showPicture(url, description) {
  if (picture.src.startsWith("blob:")) URL.revokeObjectURL(picture.src);
  Object.assign(picture, { src: url, alt: description });
}

/** @param {boolean} needsVerdict */
function refresh(needsVerdict) {
  const mine = ++revision;
  const { straightened } = source.grid;
  part("picture-side").hidden = !straightened;
  if (straightened && !isRevealed) showPicture(straightened, "The grid, straightened");
  draw();
  part("sudokupad").removeAttribute("href");
  if (needsVerdict) Object.assign(part("verdict"), { textContent: "Checking…" }).dataset.status = "";
  attempt(async () => {
    const verdict = needsVerdict ? await api.solve(current()) : result;
    if (mine !== revision) return;
    result = verdict;
    draw();
    const link = await (await api.exported(draft.puzzle, "sudokupad")).text();
    if (mine === revision) part("sudokupad").setAttribute("href", link.trim());
    const solved = isRevealed && straightened && mine === revision ? await overlay() : null;
    if (solved && mine === revision) showPicture(URL.createObjectURL(solved), "The picture with the solution drawn over it");
  });
}

/** @param {() => void} change */
function edit(change) {
  history.push(structuredClone(draft));
  change();
  refresh(true);
}

/**
 * @param {string} cell
 * @param {boolean} onSum
 */
function openEditor(cell, onSum) {
  const cage = cageOf(draft.puzzle, cell);
  board.select(cell);
  part("editor-title").textContent = `Row ${cell[1]}, column ${cell[3]}`;
  input("edit-sum").value = String(cage?.sum ?? "");
  input("edit-given").value = String(draft.puzzle.givens[cell] ?? "");
  input("edit-entry").value = String(draft.entries[cell] ?? "");
  for (const direction of [0, 1, 2, 3]) {
    const next = beside(cell, direction);
    Object.assign(input(`wall-${direction}`), { disabled: !next, checked: !next || hasWall(draft, cell, next) });
  }
  editor.showModal();
  const field = input(onSum ? "edit-sum" : draft.entries[cell] ? "edit-entry" : "edit-given");
  field.focus();
  field.select();
}

function applyEditor() {
  const cell = board.selected;
  const [sum, given, entry] = ["edit-sum", "edit-given", "edit-entry"].map((id) => Number(input(id).value) || null);
  const isSumChanged = sum !== (cageOf(draft.puzzle, cell)?.sum ?? null);
  const moved = [0, 1, 2, 3].flatMap((direction) => {
    const next = beside(cell, direction);
    return next && input(`wall-${direction}`).checked !== hasWall(draft, cell, next) ? [{ next, direction }] : [];
  });
  for (const { next, direction } of moved) {
    if (input(`wall-${direction}`).checked !== hasWall(draft, cell, next)) toggleWall(draft, cell, next);
  }
  const cage = cageOf(draft.puzzle, cell);
  if (isSumChanged && cage) cage.sum = sum;
  if (isSumChanged && !cage) draft.puzzle.cages.push({ sum, cells: [cell] });
  delete draft.puzzle.givens[cell];
  delete draft.entries[cell];
  if (given) draft.puzzle.givens[cell] = given;
  else if (entry) draft.entries[cell] = entry;
  for (const seen of cage?.cells ?? [cell]) reviewed.add(seen);
}

async function download() {
  const format = find("format", HTMLSelectElement).value;
  const content = format === "overlay" ? await overlay() : await api.exported(draft.puzzle, format);
  const name = `${source.file.name.replace(/\.[^.]*$/, "")}-${format === "overlay" ? "solved" : format}.${EXTENSIONS[format] ?? "txt"}`;
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

for (const cell of CELLS) {
  const isSum = (/** @type {Event} */ event) => event.target instanceof Element && event.target.matches(".sum");
  board.cells[cell].onclick = (event) => openEditor(cell, isSum(event));
  for (const next of [1, 2].flatMap((direction) => beside(cell, direction) ?? [])) {
    const edge = make("div", xOf(cell) === xOf(next) ? "edge level" : "edge");
    edge.dataset.edge = `${cell}-${next}`;
    edge.ariaHidden = "true";
    position(edge, (xOf(cell) + xOf(next) + 1) / 18, (yOf(cell) + yOf(next) + 1) / 18);
    edge.onclick = () => edit(() => toggleWall(draft, cell, next));
    board.root.append(edge);
  }
}
board.root.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  openEditor(board.selected, cageOf(draft.puzzle, board.selected)?.cells[0] === board.selected);
});
part("editor-form").onsubmit = () => edit(applyEditor);
part("editor-cancel").onclick = () => editor.close();
editor.onclose = () => board.focus();
part("diagonals").onchange = () => edit(() => (draft.puzzle.diagonals = input("diagonals").checked));
part("repeats").onchange = () => refresh(true);
part("download").onclick = () => attempt(download);
part("undo-edit").onclick = () => {
  draft = history.pop() ?? draft;
  refresh(true);
};
part("reveal").onclick = () => {
  isRevealed = !isRevealed;
  refresh(result.status === "uncertain");
};
