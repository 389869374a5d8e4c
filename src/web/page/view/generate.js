// The sheet that makes a new puzzle, by difficulty or by a technique to practise.

import { capitalised } from "../model/lists.js";
import { RECIPES, makePuzzle, recipeChoices, stopMaking } from "../state/generating.js";
import { closeSheet } from "../state/route.js";
import { setUi, state } from "../state/store.js";
import { h } from "./dom.js";
import { awaited, button, primary, sheet, toggle, waiting } from "./parts.js";
import { once } from "./taps.js";

/** @param {Partial<typeof state.ui.recipe>} changes */
const choose = (changes) => setUi({ recipe: { ...state.ui.recipe, ...changes }, makingFault: "" });

/** @type {(choices: import("../state/api.js").Recipes) => import("./dom.js").Content} */
function form({ difficulties, techniques }) {
  const { recipe, making } = state.ui;
  const disabled = making !== null;
  const grades = difficulties.map((code) => {
    const wish = `difficulty:${code}`;
    return button(capitalised(code), () => choose({ wish }), { "aria-pressed": recipe.wish === wish, disabled });
  });
  const chosen = techniques.find(({ code }) => recipe.wish === `technique:${code}`);
  const options = techniques.map(({ code, name }) => h("option", { value: `technique:${code}` }, capitalised(name)));
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => choose({ wish: target.value });
  return [
    h("div.row.fill.choices", { role: "group", "aria-label": "Difficulty" }, grades),
    h("label.stack", {}, "Or practise a technique",
      h("select#technique", { value: chosen ? recipe.wish : "", onchange, disabled }, h("option", { value: "", disabled: true }, "Choose one"), options)),
    chosen && h("p.soft", {}, capitalised(chosen.meaning)),
    toggle("Diagonals hold 1 to 9 (Killer X)", recipe.diagonals, (diagonals) => choose({ diagonals }), { id: "new-diagonals", disabled }),
  ];
}

export function newPuzzleSheet() {
  const choices = recipeChoices();
  const { making, makingFault } = state.ui;
  const close = () => {
    stopMaking();
    closeSheet();
  };
  return sheet("New puzzle", [
    awaited(choices, RECIPES, "Loading…"),
    choices.value && form(choices.value),
    makingFault && h("div.note.bad", { role: "alert" }, h("p", {}, makingFault)),
    making && waiting("Making a puzzle…"),
    choices.value && (making ? button("Stop", once(stopMaking), { id: "make" }) : primary("Make it", once(makePuzzle), { id: "make" })),
  ], close);
}
