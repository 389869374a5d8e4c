// Choosing cells with a finger or a mouse: a tap, or a drag over several.

import { cellAt } from "../model/grid.js";
import { toggled } from "../model/lists.js";
import { select } from "../state/selection.js";
import { setUi, state } from "../state/store.js";
import { isSecondTap } from "./taps.js";

/** A drag takes a cell only this far inside it, so that a wobble or a cut corner takes no neighbour. */
const MARGIN = 0.16;
/** A quick drag reports few points, so the way between them is walked in steps of this many cells. */
const STRIDE = 0.1;

/** @type {{pointer: number, at: number[], isClick: boolean} | undefined} */
let drag;
let isMouse = false;

/** @param {MouseEvent} event */
function placeOf(event) {
  const { left, top, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
  return [((event.clientX - left) * 9) / width, ((event.clientY - top) * 9) / width];
}

/** @param {number[]} place */
const cellUnder = ([x, y]) => cellAt(Math.floor(x), Math.floor(y));

/** @type {(from: number[], to: number[]) => string[]} */
function cellsBetween(from, to) {
  const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / STRIDE);
  const places = Array.from({ length: steps }, (_, step) => from.map((start, axis) => start + ((to[axis] - start) * (step + 1)) / steps));
  const wellInside = places.filter((place) => place.every((at) => Math.abs((at % 1) - 0.5) < 0.5 - MARGIN));
  return wellInside.flatMap((place) => cellUnder(place) ?? []);
}

/** @param {PointerEvent} event */
function press(event) {
  const at = placeOf(event);
  const cell = cellUnder(at);
  isMouse = event.pointerType === "mouse";
  if (!cell || event.button !== 0 || !event.isPrimary || isSecondTap(event)) return;
  const adds = state.ui.isAdding || event.ctrlKey || event.metaKey;
  select(adds ? toggled(state.ui.selection, cell) : [cell]);
  // Taking a cell out of the selection starts no drag, which would put it back.
  drag = state.ui.selection.includes(cell) ? { pointer: event.pointerId, at, isClick: isMouse && !adds } : undefined;
  /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
}

/** @param {PointerEvent} event */
function extend(event) {
  if (drag?.pointer !== event.pointerId) return;
  const at = placeOf(event);
  const added = cellsBetween(drag.at, at).filter((cell) => !state.ui.selection.includes(cell));
  drag.at = at;
  if (added.length === 0) return;
  drag.isClick = false;
  select([...state.ui.selection, ...added]);
}

const release = () => void (drag = undefined);

/**
 * A quick drag would end as a fling, and the browser takes the next tap as the one that stops it.
 * @param {TouchEvent} event
 */
function preventFling(event) {
  if (drag && event.cancelable) event.preventDefault();
}

export const selecting = {
  onpointerdown: press,
  onpointermove: extend,
  onpointerup: release,
  onpointercancel: release,
  ontouchmove: preventFling,
};

/** In a game, the mouse also points at the cell that takes a digit, and a click opens a pad there. */
export const playing = {
  ...selecting,
  /** @param {PointerEvent} event */
  onpointermove(event) {
    if (drag || event.pointerType !== "mouse") return extend(event);
    const pointed = cellUnder(placeOf(event)) ?? "";
    if (pointed !== state.ui.pointed) setUi({ pointed });
  },
  onpointerleave: () => setUi({ pointed: "" }),
  /** @param {PointerEvent} event */
  onpointerup(event) {
    if (drag?.isClick && state.ui.tool !== "colour") setUi({ popup: { isPencil: event.shiftKey || state.ui.tool === "pencil" } });
    release();
  },
  /** @param {MouseEvent} event */
  oncontextmenu(event) {
    event.preventDefault();
    const cell = cellUnder(placeOf(event));
    if (!cell || !isMouse) return;
    if (!state.ui.selection.includes(cell)) select([cell]);
    setUi({ popup: { isPencil: true } });
  },
};

/** @type {(choose: (cell: string) => void) => {onclick: (event: MouseEvent) => void}} */
export const tapping = (choose) => ({
  onclick(event) {
    const cell = cellUnder(placeOf(event));
    if (cell) choose(cell);
  },
});
