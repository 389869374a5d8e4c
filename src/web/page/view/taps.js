// Keeps the second tap of a double tap from pressing whatever the first has brought under the finger.
// It goes by time, since iOS does not count clicks in `event.detail`.

import { state } from "../state/store.js";

const DOUBLE_TAP_MS = 400;
/** A second tap lands within this many pixels of the first. */
const DOUBLE_TAP_REACH = 30;
/** While the root has this class, style.css lets no control take a tap. */
const SETTLING = "settling";

const { classList } = document.documentElement;
let last = { time: -Infinity, x: 0, y: 0, route: state.route };
let timer = 0;

/** Ignores taps on controls until the last one can no longer be half of a double tap. */
function settle() {
  const left = last.time + DOUBLE_TAP_MS - performance.now();
  if (left <= 0) return;
  classList.add(SETTLING);
  clearTimeout(timer);
  timer = setTimeout(() => classList.remove(SETTLING), left);
}

/**
 * For a button that another takes the place of, or that would go a step further if pressed again.
 * @type {(action: () => unknown) => () => void}
 */
export const once = (action) => () => {
  settle();
  action();
};

/** @param {MouseEvent} event */
export const isSecondTap = ({ clientX, clientY }) => classList.contains(SETTLING) && Math.hypot(clientX - last.x, clientY - last.y) < DOUBLE_TAP_REACH;

/** @param {MouseEvent} event */
function noteTap(event) {
  // A press by keyboard has no click count.
  if (event.detail === 0) return;
  if (isSecondTap(event)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  last = { time: performance.now(), x: event.clientX, y: event.clientY, route: state.route };
}

/** Guards every tap that changes the screen or the sheet. */
export function guardTaps() {
  addEventListener("click", noteTap, { capture: true });
  addEventListener("click", ({ target }) => {
    // The pager stays where it is, and is meant to be tapped quickly.
    const isOnPager = target instanceof Element && target.closest(".pager");
    if (state.route !== last.route && !isOnPager) settle();
  });
  // Going back changes the screen a moment after the tap.
  addEventListener("popstate", settle);
}
