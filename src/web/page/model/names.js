// The names of files, and of what comes from them.

const BY_NUMBER = new Intl.Collator("en", { numeric: true });
const LONGEST_STEM = 60;

/** @param {string} name */
export const stemOf = (name) => name.replace(/\.\w+$/, "");

/**
 * As in ["page 3", "grid 2"]. An only page, or an only grid, goes unsaid.
 * @type {(place: {file: {pages: number, isText?: boolean}, page: number, index: number, siblings: number}) => string[]}
 */
export function placeInFile({ file, page, index, siblings }) {
  const parts = [];
  if (file.pages > 1) parts.push(`${file.isText ? "puzzle" : "page"} ${page}`);
  if (siblings > 0) parts.push(`grid ${index + 1}`);
  return parts;
}

/**
 * The name, with a number after it if it is taken.
 * @type {(name: string, taken: string[]) => string}
 */
export function unlike(name, taken) {
  let candidate = name;
  for (let number = 2; taken.includes(candidate); number += 1) candidate = `${name} ${number}`;
  return candidate;
}

/**
 * A title's letters and digits, fit to begin a file's name.
 * @type {(title: string, otherwise: string) => string}
 */
export const asStem = (title, otherwise) => [...(title.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? otherwise)].slice(0, LONGEST_STEM).join("");

/**
 * As a book's scans run: `p9.png` comes before `p10.png`.
 * @type {(files: File[]) => File[]}
 */
export const inReadingOrder = (files) => [...files].sort((a, b) => BY_NUMBER.compare(a.name, b.name));
