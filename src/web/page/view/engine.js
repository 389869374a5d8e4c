// How far the app's engine has come, for each place that waits for it.

import { state } from "../state/store.js";
import { h } from "./dom.js";

/** Nothing, unless it is being downloaded. */
export function engineProgress() {
  const { state: stage, share = 0, isStalled } = state.engine;
  if (stage !== "loading") return undefined;
  const words = isStalled ? "Waiting for the connection" : "Loading the reader";
  // The bar gives the figure to a screen reader when asked; as text, it would be read out a hundred times.
  const percent = h("span", { "aria-hidden": true }, `, ${Math.floor(share * 100)}%`);
  return h("label.loading", {}, h("span", {}, words, percent), h("progress", { value: share }));
}
