// The outline, and the digits and marks that the engine chose, drawn over the live picture.

/** @import {Annotations, Mesh} from "./live.js" */

/** Marks are set in a cell of this size and then scaled, since browsers round very small fonts. */
const CELL = 100;

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
function shape(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.textContent = text;
  return element;
}

/** @param {Mesh} mesh */
function outline(mesh) {
  const left = mesh.map((row) => row[0]).reverse();
  const points = [...mesh[0], ...mesh.map((row) => row[9]), ...[...mesh[9]].reverse(), ...left];
  return shape("polygon", { class: "camera-outline", points: points.join(" ") });
}

/**
 * The attributes that lay a mark on a cell.
 * @param {string} cell
 * @param {Mesh} mesh
 * @param {Mesh} nodes Where each crossing of the grid, as it was read, is in the mesh.
 */
function onCell(cell, mesh, nodes) {
  const [row, column] = [Number(cell[1]) - 1, Number(cell[3]) - 1];
  const [corner, right, below] = [nodes[row][column], nodes[row][column + 1], nodes[row + 1][column]].map(([x, y]) => mesh[y][x]);
  const axis = (/** @type {number[]} */ end) => end.map((value, index) => (value - corner[index]) / CELL);
  return { "data-cell": cell, transform: `matrix(${[...axis(right), ...axis(below), ...corner].join(" ")})` };
}

/**
 * @param {Mesh} mesh
 * @param {{nodes: Mesh, annotations: Annotations}} marks
 */
function marksOn(mesh, { nodes, annotations: { digits, small, wrong, in_doubt: inDoubt } }) {
  const on = (/** @type {string} */ cell) => onCell(cell, mesh, nodes);
  const large = { class: "camera-digit", x: 55, y: 82 };
  const inCorner = { class: "camera-digit small", x: 80, y: 95 };
  return [
    ...inDoubt.map((cell) => shape("rect", { class: "camera-doubt", x: 6, y: 6, width: 88, height: 88, rx: 10, ...on(cell) })),
    ...wrong.map((cell) => shape("path", { class: "camera-wrong", d: "M6 6H94V94H6ZM22 80L78 22", ...on(cell) })),
    ...digits.map(([cell, digit]) => shape("text", { ...(small.includes(cell) ? inCorner : large), ...on(cell) }, String(digit))),
  ];
}

/**
 * @param {SVGSVGElement} drawing
 * @param {import("./viewfinder.js").Size} sensor
 * @param {Mesh | null} mesh
 * @param {{nodes: Mesh, annotations: Annotations}} [marks]
 */
export function drawGrid(drawing, { width, height }, mesh, marks) {
  drawing.setAttribute("viewBox", `0 0 ${width} ${height}`);
  drawing.replaceChildren(...(mesh ? [outline(mesh), ...(marks ? marksOn(mesh, marks) : [])] : []));
}
