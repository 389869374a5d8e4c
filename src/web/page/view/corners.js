// Placing a grid's corners by hand.

import { collectionOf } from "../state/collecting.js";
import { readWithin } from "../state/intake.js";
import { listWithin } from "../state/opening.js";
import { setUi, state } from "../state/store.js";
import { h } from "./dom.js";
import { framed, whenRead } from "./pages.js";
import { placedAt, primary, titleBar } from "./parts.js";

/**
 * @import {Screen} from "./app.js"
 * @import {Shape} from "./dom.js"
 * @import {Picture} from "../model/record.js"
 */

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const FIRST_GUESS = [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]];
/** @type {Record<string, number[]>} */
const NUDGES = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

/** From the finger to the corner that it holds, so that the corner does not jump under it. */
let grip = [0, 0];

/** @type {(picture: Picture, corners: number[][], index: number) => Shape} */
function handle({ width, height }, corners, index) {
  const [x, y] = corners[index];
  const moveTo = (/** @type {number} */ toX, /** @type {number} */ toY) => {
    const moved = [Math.min(Math.max(toX, 0), width), Math.min(Math.max(toY, 0), height)];
    setUi({ corners: corners.map((corner, at) => (at === index ? moved : corner)) });
  };
  const scale = () => width / (document.getElementById("frame")?.clientWidth ?? width);
  return h("button.corner", {
    type: "button",
    "aria-label": `${NAMES[index]} corner; drag it or use the arrow keys`,
    style: placedAt(x / width, y / height),
    onpointerdown(/** @type {PointerEvent & {target: Element}} */ event) {
      event.target.setPointerCapture(event.pointerId);
      grip = [x - event.clientX * scale(), y - event.clientY * scale()];
    },
    onpointermove(/** @type {PointerEvent & {target: Element}} */ event) {
      if (event.target.hasPointerCapture(event.pointerId)) moveTo(event.clientX * scale() + grip[0], event.clientY * scale() + grip[1]);
    },
    onkeydown(/** @type {KeyboardEvent} */ event) {
      if (!(event.key in NUDGES)) return;
      event.preventDefault();
      const step = width / (event.shiftKey ? 25 : 250);
      moveTo(x + NUDGES[event.key][0] * step, y + NUDGES[event.key][1] * step);
    },
  });
}

/** @type {(parts: string[]) => Screen} */
export function cornersScreen([id, number, itemId]) {
  const body = whenRead(id, Number(number) || 1, (page) => {
    const { picture } = page.scan;
    if (!picture) return h("p.centred", {}, "This file is not a picture.");
    const guess = FIRST_GUESS.map(([x, y]) => [x * picture.width, y * picture.height]);
    const corners = state.ui.corners ?? state.items.get(itemId)?.source?.corners ?? guess;
    return [
      h("p.centred", {}, "Drag the four rings to the corners of the grid."),
      framed(picture, [corners], corners.map((_, index) => handle(picture, corners, index))),
      primary("Read this grid", () => (collectionOf(id) ? listWithin : readWithin)(page, corners, itemId), { id: "read-corners" }),
    ];
  });
  return { title: "Corners", view: h("main.whole", { key: "corners" }, titleBar("Place the corners"), h("div.body", {}, body)) };
}
