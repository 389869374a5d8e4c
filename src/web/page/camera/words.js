// What the camera screen says.

import { counted } from "../model/lists.js";

/** @import {LiveScan, Reading} from "./live.js" */

/** @type {Record<string, string>} */
const ADVICE = {
  no_grid: "Point the camera at the puzzle.",
  cut_off: "Get the whole grid in view.",
  closer: "Move closer.",
  steadier: "Hold steadier.",
  glare: "There is glare. Tilt the page a little.",
};

/** @type {Record<string, string>} */
const LOCKED = {
  unique: "Locked on. It has one solution.",
  multiple: "Locked on. It has more than one solution.",
  invalid: "Locked on. As printed, it has no solution.",
};

const UNCONFIRMED = "It does not read the same each time. Move closer or find more light, or use this view.";

/** @param {Reading} reading */
function verdictOnDigits({ checked: { wrong, in_doubt: unchecked } }) {
  let verdict = unchecked.length > 0 ? "No wrong digit was found." : "All is right so far.";
  if (wrong.length > 0) verdict = `${counted(wrong.length, "digit")} ${wrong.length === 1 ? "is" : "are"} wrong: ${wrong.join(", ")}.`;
  return unchecked.length > 0 ? `${verdict} Not checked: ${unchecked.join(", ")}. Open the puzzle to settle that.` : verdict;
}

/**
 * @param {LiveScan} live
 * @param {boolean} isChecking
 */
export function wordsFor({ advice, reading, showsReadGrid, hasSeenEnough }, isChecking) {
  if (reading?.isSure && isChecking) return verdictOnDigits(reading);
  if (reading?.isSure) return showsReadGrid ? LOCKED[reading.record.status] : "Locked on. The puzzle is out of view.";
  if (advice in ADVICE) return ADVICE[advice];
  const doubt = reading && !(reading.record.status in LOCKED) && reading.record.problems[0]?.message;
  return doubt || (hasSeenEnough ? UNCONFIRMED : "Reading…");
}
