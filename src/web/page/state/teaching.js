// A puzzle's grade, and its lesson.

import { keyOf } from "../model/puzzle.js";
import { need } from "./answers.js";
import * as api from "./api.js";

/**
 * @import {Item} from "../model/item.js"
 * @import {Standing} from "../model/standing.js"
 */

export const LESSON = "lesson";
const GRADE = "grade";

/** @param {import("./api.js").Grade} graded */
export const gradeInWords = ({ grade, difficulty }) => `Grade ${grade.toFixed(1)}, ${difficulty}`;

/**
 * The grade in words once it is known. Only a sure reading with one solution has one.
 * @type {(item: Item, standing: Standing) => string | undefined}
 */
export function gradeOf({ reading: { puzzle } }, standing) {
  if (standing.state !== "unique") return undefined;
  const { value } = need(GRADE, keyOf(puzzle), (signal) => api.grade(puzzle, signal));
  return value && gradeInWords(value);
}

/** @param {Item} item */
export const lessonOf = ({ reading: { puzzle } }) => need(LESSON, keyOf(puzzle), (signal) => api.lesson(puzzle, signal));
