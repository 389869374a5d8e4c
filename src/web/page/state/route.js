// Screens and sheets as history entries: `#play/ID`, or `#play/ID?menu` with a sheet open.

import { freshUi, notify, state, update } from "./store.js";

/** @import {Notice} from "./store.js" */

/** Set from asking the browser to go back until it has, so that a second tap does not go back again. */
let isGoingBack = false;
/** What to say on the screen that is being gone back to. @type {Notice | undefined} */
let greeting;

/** Brings the state into line with the address. */
export function follow() {
  const [path, sheet = ""] = location.hash.slice(1).split("?");
  const [screen, ...parts] = (path || "home").split("/");
  const hasMoved = screen !== state.route.screen || String(parts) !== String(state.route.parts);
  isGoingBack = false;
  if (hasMoved) update({ ui: freshUi(), notice: null });
  update({ route: { screen, parts, sheet } });
  if (greeting) notify(greeting);
  greeting = undefined;
}

/** The address of the screen, without its sheet. */
export const here = () => [state.route.screen, ...state.route.parts].join("/");

/** The path of the collection that the puzzle in view was opened from, if it was. */
export function wayBack() {
  const { screen, parts } = state.route;
  return screen === "correct" && state.collections.has(parts[1]) ? `collection/${parts[1]}` : undefined;
}

/**
 * A sheet's entry is always replaced, so that Back does not open the sheet again.
 * @type {(path: string, options?: {replaces?: boolean}) => void}
 */
export function go(path, { replaces = false } = {}) {
  if (path === here() && !state.route.sheet) return;
  if (replaces || state.route.sheet) history.replaceState(history.state, "", `#${path}`);
  else history.pushState({ isPushed: true }, "", `#${path}`);
  follow();
}

/**
 * Goes back if that stays within the app, or else to the given screen.
 * @type {(otherwise: string, notice?: Notice) => void}
 */
export function leave(otherwise, notice) {
  if (isGoingBack) return;
  greeting = notice;
  if (!history.state?.isPushed) return go(otherwise, { replaces: true });
  isGoingBack = true;
  history.back();
}

/** @param {string} sheet */
export const openSheet = (sheet) => go(`${here()}?${sheet}`);

export function closeSheet() {
  if (state.route.sheet) leave(here());
}
