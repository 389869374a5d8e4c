// Making a new puzzle to play.

import { capitalised } from "../model/lists.js";
import { need } from "./answers.js";
import * as api from "./api.js";
import { startPuzzle } from "./intake.js";
import { messageOf, setUi, state } from "./store.js";

export const RECIPES = "recipes";

/** The difficulties and techniques that can be asked for. */
export const recipeChoices = () => need(RECIPES, "", api.recipes);

export function stopMaking() {
  state.ui.making?.abort();
  setUi({ making: null });
}

export async function makePuzzle() {
  const { ui } = state;
  const { wish, diagonals } = ui.recipe;
  const [kind, code] = wish.split(":");
  const making = new AbortController();
  setUi({ making, makingFault: "" });
  try {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const { puzzle, difficulty } = await api.generate({ [kind]: code, diagonals, seed }, making.signal);
    const name = `${capitalised(difficulty)} ${diagonals ? "Killer X" : "killer"}`;
    // Going back closes the sheet without a word to us.
    if (state.ui === ui && state.route.sheet) startPuzzle(kind === "technique" ? `${name}, ${code.replaceAll("_", " ")}` : name, puzzle);
  } catch (error) {
    if (!making.signal.aborted) setUi({ makingFault: capitalised(messageOf(error)) });
  }
  if (state.ui.making === making) setUi({ making: null });
}
