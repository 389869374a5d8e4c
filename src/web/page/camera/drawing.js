// The outline and the solution, drawn over the live picture.

/** @typedef {import("./live.js").Mesh} Mesh */

/** Text is set in a cell of this size and then scaled, since browsers round very small fonts. */
const CELL = 100;

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/**
 * The point in the frame at a crossing of the grid's lines.
 * @param {Mesh} mesh
 * @param {number} x
 * @param {number} y
 */
const crossing = (mesh, x, y) => mesh[Math.round(y)][Math.round(x)];

/** @param {Mesh} mesh */
function outline(mesh) {
  const left = mesh.map((row) => row[0]).reverse();
  const points = [...mesh[0], ...mesh.map((row) => row[9]), ...[...mesh[9]].reverse(), ...left];
  return shape("polygon", { class: "camera-outline", points: points.join(" ") });
}

/**
 * @param {Mesh} mesh
 * @param {import("./live.js").Digit} digit
 */
function written(mesh, { digit, x, y, right, down }) {
  const corner = crossing(mesh, x, y);
  /** @param {number[]} step */
  const axis = (step) => crossing(mesh, x + step[0], y + step[1]).map((value, index) => (value - corner[index]) / CELL);
  const transform = `matrix(${[...axis(right), ...axis(down), ...corner].join(" ")})`;
  const text = shape("text", { class: "camera-digit", x: 0.55 * CELL, y: 0.82 * CELL, transform });
  text.textContent = digit;
  return text;
}

/**
 * @param {SVGSVGElement} drawing
 * @param {{width: number, height: number}} frame
 * @param {Mesh | null} mesh
 * @param {import("./live.js").Digit[]} digits
 */
export function drawGrid(drawing, { width, height }, mesh, digits) {
  drawing.setAttribute("viewBox", `0 0 ${width} ${height}`);
  drawing.replaceChildren(...(mesh ? [outline(mesh), ...digits.map((digit) => written(mesh, digit))] : []));
}
