// Seeded properties of the page's model, which is the same under both back ends.

import assert from "node:assert/strict";
import { BACKENDS, scenario } from "./harness.js";
import { puzzleLine } from "./steps.js";

/** Runs `property(model, puzzle, pick)` in the page for some puzzles. It returns its counterexamples. */
function holds(name, property) {
  scenario(name, async (page) => {
    const modules = ["candidates", "game", "grid", "item", "puzzle", "reading"].map((module) => `import("./model/${module}.js")`);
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

holds("corrections keep each cell in at most one cage, and are all undone and redone", (model, file, pick) => {
  const item = model.newItem("", file);
  const snapshot = () => JSON.stringify([item.reading, Object.entries(item.game.now.entries).sort()]);
  const edits = [
    (reading, cell) => model.setWall(reading, cell, pick(model.neighbours(cell)), pick([true, false])),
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
