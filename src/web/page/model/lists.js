// Small helpers for lists, tables and words. None changes its argument.

/** @param {number[]} numbers */
export const sumOf = (numbers) => numbers.reduce((sum, each) => sum + each, 0);

/** @type {<T>(list: T[]) => T[]} */
export const distinct = (list) => [...new Set(list)];

/** @type {<T>(list: T[], member: T) => T[]} */
export const toggled = (list, member) => (list.includes(member) ? list.filter((other) => other !== member) : [...list, member]);

/** @type {<T>(a: T[], b: T[]) => boolean} */
export const overlap = (a, b) => a.some((member) => b.includes(member));

/**
 * The table with some values replaced. An absent value, a zero or an empty list takes its key out.
 * @type {<T>(table: Record<string, T>, changes: Record<string, T | undefined>) => Record<string, T>}
 */
export function amended(table, changes) {
  const copy = { ...table };
  for (const [key, value] of Object.entries(changes)) {
    if (!value || (Array.isArray(value) && value.length === 0)) delete copy[key];
    else copy[key] = value;
  }
  return copy;
}

/** @type {<T>(keys: string[], valueOf: (key: string) => T) => Record<string, T>} */
export const tableOf = (keys, valueOf) => Object.fromEntries(keys.map((key) => [key, valueOf(key)]));

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} words */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} seconds */
export const asClock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
