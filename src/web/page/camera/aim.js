// Which part of the sensor's picture to read next. A frame is shrunk to a fixed size, so a small part keeps more detail.

/**
 * @import {Mesh} from "./live.js"
 * @import {Area, Size} from "./viewfinder.js"
 */

/** Room for the hand to move, on each side, as a share of the grid's size. */
const MARGIN = 0.25;
/** While the grid is off the middle, one frame in this many is whole: the user may be aiming at another. */
const FRAMES_TO_A_SURVEY = 5;

/** @param {Mesh} mesh */
function bounds(mesh) {
  const [xs, ys] = [0, 1].map((axis) => mesh.flat().map((node) => node[axis]));
  return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
}

export class Aim {
  /** Whether the last area was the sensor's whole picture. */
  isWhole = true;
  #closeUps = 0;

  /**
   * @param {Size} sensor
   * @param {Mesh | null} mesh Where the grid last was.
   * @returns {Area}
   */
  next(sensor, mesh) {
    const area = mesh && this.#round(mesh, sensor);
    this.isWhole = !area || (area.width === sensor.width && area.height === sensor.height);
    this.#closeUps = area ? this.#closeUps + 1 : 0;
    return area ?? { left: 0, top: 0, ...sensor };
  }

  /**
   * @param {Mesh} mesh
   * @param {Size} sensor
   */
  #round(mesh, { width, height }) {
    const grid = bounds(mesh);
    const isInView = grid.left >= 0 && grid.top >= 0 && grid.right <= width && grid.bottom <= height;
    const holdsMiddle = grid.left < width / 2 && grid.right > width / 2 && grid.top < height / 2 && grid.bottom > height / 2;
    if (!isInView || (!holdsMiddle && this.#closeUps >= FRAMES_TO_A_SURVEY - 1)) return null;
    const margin = MARGIN * Math.max(grid.right - grid.left, grid.bottom - grid.top);
    const [left, top] = [grid.left, grid.top].map((edge) => Math.max(0, Math.floor(edge - margin)));
    const right = Math.min(width, Math.ceil(grid.right + margin));
    const bottom = Math.min(height, Math.ceil(grid.bottom + margin));
    return { left, top, width: right - left, height: bottom - top };
  }
}
