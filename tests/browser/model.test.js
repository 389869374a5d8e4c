// Seeded properties of the page's model, which is the same under both back ends.

import assert from "node:assert/strict";
import { BACKENDS, scenario } from "./harness.js";
import { puzzleLine } from "./steps.js";

/** Runs `property(model, puzzle, pick)` in the page for some puzzles. It returns its counterexamples. */
function holds(name, property) {
  scenario(name, async (page) => {
    const modules = ["candidates", "game", "grid", "item", "puzzle", "reading"].map((module) => `import("./model/${module}.js")`);
    modules.push('import("./backend.js")');
    for (const index of [0, 3, 5]) {
      const counterexamples = await page.evaluate(`Promise.all([${modules}]).then((parts) => {
        let seed = ${index + 1};
        const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
        return (${property})(Object.assign({}, ...parts), ${JSON.stringify(puzzleLine(index))}, pick);
      })`);
      assert.deepEqual(counterexamples, []);
    }
  }, { backends: BACKENDS.slice(0, 1) });
}

holds("filling and tidying marks never loses the true digit", (model, file, pick) => {
  const puzzle = model.tidied(file);
  const trueDigit = (cell) => Number(file.solution[model.CELLS.indexOf(cell)]);
  const lost = [];
  let now = model.withMarksFilled(model.newProgress(), puzzle);
  for (let moves = 0; moves < 40; moves += 1) {
    const cell = pick(model.CELLS.filter((each) => !puzzle.givens[each]));
    now = model.withMarksTidied(model.withDigit(now, puzzle, cell, trueDigit(cell)), puzzle);
    lost.push(...model.CELLS.filter((each) => !now.entries[each] && !puzzle.givens[each] && !now.marks[each]?.includes(trueDigit(each))));
  }
  return lost;
});

holds("a cage's combinations, and the sums that it can make, are the engine's", async (model, _, pick) => {
  const differing = [];
  for (let cages = 0; cages < 25; cages += 1) {
    const [size, repeats] = [pick(model.DIGITS), pick([false, false, true])];
    const sum = Math.max(size * 5 + pick([-12, -8, -4, -1, 0, 3, 7, 8, 13]), 1);
    const cage = { sum, cells: model.CELLS.slice(0, size) };
    const placed = pick([[], [pick(model.DIGITS)]]);
    const { sets } = await model.requestJson("combos", { json: { sum, cells: size, with: placed, repeats } });
    const ours = model.combinations(cage, { r1c1: placed[0] }, repeats).map((set) => set.spelled).sort();
    const isMade = placed.length > 0 || model.canMake({ allow_repeats: repeats }, size, sum) === sets.length > 0;
    if (String(ours) !== String(sets) || !isMade) differing.push({ sum, size, placed, repeats });
  }
  return differing;
});

holds("corrections keep each cell in at most one cage, and are all undone and redone", (model, file, pick) => {
  const item = model.newItem("", file);
  const snapshot = () => JSON.stringify([item.reading, Object.entries(item.game.now.entries).sort()]);
  const edits = [
    (reading, cell) => model.makeCage(reading, [cell, pick(model.neighbours(cell))], pick([null, 9, 12])),
    (reading, cell) => model.setSum(reading, cell, pick(model.DIGITS)),
    (reading, cell) => model.uncage(reading, [cell]),
    (reading, cell) => ({ [cell]: pick([0, ...model.DIGITS]) }),
  ];
  const first = snapshot();
  const faults = [];
  for (let step = 0; step < 90; step += 1) {
    model.correct(item, (reading) => pick(edits)(reading, pick(model.CELLS)));
    const caged = model.cellsOf(item.reading.puzzle.cages);
    if (new Set(caged).size !== caged.length) faults.push(`cages overlap after step ${step}`);
  }
  const last = snapshot();
  while (item.corrections.past.length > 0) model.undoCorrection(item);
  if (snapshot() !== first) faults.push("not undone");
  while (item.corrections.future.length > 0) model.redoCorrection(item);
  if (snapshot() !== last) faults.push("not redone");
  return faults;
});
