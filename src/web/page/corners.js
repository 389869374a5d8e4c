// What is drawn over the photo: the grids to pick from, or four corners to drag.

import { find, make, part, position, shape } from "./dom.js";

/** @typedef {import("./api.js").Picture} Picture */

const CORNER_NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
/** @type {Record<string, number[]>} */
const NUDGES = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

/**
 * @param {Picture} picture
 * @param {number[][][]} quads
 */
function outline(picture, quads) {
  const shapes = find("photo-shapes", SVGSVGElement);
  shapes.setAttribute("viewBox", `0 0 ${picture.width} ${picture.height}`);
  shapes.replaceChildren(...quads.map((quad) => shape("polygon", { points: quad.join(" ") })));
}

/**
 * @param {Picture} picture
 * @param {number[][][]} quads
 * @param {(index: number) => void} onPick
 */
export function offerGrids(picture, quads, onPick) {
  outline(picture, quads);
  const choices = quads.map(([first, , third], index) => {
    const choice = make("button", "primary", `Grid ${index + 1}`);
    position(choice, (first[0] + third[0]) / 2 / picture.width, (first[1] + third[1]) / 2 / picture.height);
    choice.onclick = () => onPick(index);
    return choice;
  });
  part("photo-buttons").replaceChildren(...choices);
}

/**
 * Lets the user move `corners`, which are changed in place.
 * @param {Picture} picture
 * @param {number[][]} corners
 */
export function offerCorners(picture, corners) {
  const handles = corners.map((corner, index) => {
    const handle = make("button", "corner", "+");
    handle.ariaLabel = `${CORNER_NAMES[index]} corner; drag it or use the arrow keys`;
    const moveTo = (/** @type {number} */ x, /** @type {number} */ y) => {
      corner[0] = Math.min(Math.max(x, 0), picture.width);
      corner[1] = Math.min(Math.max(y, 0), picture.height);
      position(handle, corner[0] / picture.width, corner[1] / picture.height);
      outline(picture, [corners]);
    };
    handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
    handle.onpointermove = (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const { left, top, width } = part("photo").getBoundingClientRect();
      moveTo(((event.clientX - left) * picture.width) / width, ((event.clientY - top) * picture.width) / width);
    };
    handle.onkeydown = (event) => {
      if (!(event.key in NUDGES)) return;
      event.preventDefault();
      const step = picture.width / (event.shiftKey ? 25 : 250);
      moveTo(corner[0] + NUDGES[event.key][0] * step, corner[1] + NUDGES[event.key][1] * step);
    };
    moveTo(corner[0], corner[1]);
    return handle;
  });
  part("photo-buttons").replaceChildren(...handles);
  handles[0].focus();
}
