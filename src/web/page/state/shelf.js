// The puzzles that this browser keeps. Every change is stored as it is made.

import { unlike } from "../model/names.js";
import { migrate, openCollection, openItem } from "../model/saved.js";
import { readAll } from "./database.js";
import { dropIfUnused, dropOldFiles } from "./originals.js";
import { askToPersist, otherTabs, readLatest, reportStorage, save, saveTheRest } from "./saving.js";
import { messageOf, state, update } from "./store.js";

/**
 * @import {Item} from "../model/item.js"
 * @import {Table} from "./database.js"
 */

const OLD_GAME_KEY = "cagescan.game";
/** @type {Table[]} */
const SHELF_TABLES = ["puzzles", "collections", "clocks", "pictures"];

/** The most recently changed first. */
export const shelved = () => [...state.items.values()].sort((a, b) => b.updated - a.updated);

/** @param {string} name */
export const unusedName = (name) => unlike(name, shelved().map((item) => item.name));

/** @param {Item} item */
export function shelve(item) {
  state.items.set(item.id, item);
  update();
  void askToPersist();
  return save("puzzles", item.id, item);
}

/** @type {(item: Item, edit: (item: Item) => void) => void} */
export function change(item, edit) {
  edit(item);
  item.updated = Date.now();
  void shelve(item);
}

/** @param {Item} item */
export const secondsOf = (item) => state.clocks.get(item.id) ?? 0;

/**
 * The time is stored apart from the game, so that a tick in one tab cannot overwrite a move in another.
 * @type {(item: Item, seconds: number) => Promise<boolean>}
 */
export function setSeconds(item, seconds) {
  state.clocks.set(item.id, seconds);
  update();
  return save("clocks", item.id, seconds);
}

/** @type {(item: Item, picture: string) => void} */
export function setPicture(item, picture) {
  state.pictures.set(item.id, picture);
  void save("pictures", item.id, picture);
}

/** @param {Item} item */
export async function discard(item) {
  for (const table of [state.items, state.clocks, state.pictures]) table.delete(item.id);
  update();
  await Promise.all([save("puzzles", item.id, undefined), save("clocks", item.id, undefined), save("pictures", item.id, undefined)]);
  if (item.source) await dropIfUnused(item.source.file);
  await saveTheRest();
}

/** @type {<T>(kept: Map<string, T>, open: (stored: T) => T, id: string, stored: T | undefined) => void} */
function admit(kept, open, id, stored) {
  kept.delete(id);
  try {
    if (stored !== undefined) kept.set(id, open(stored));
  } catch (error) {
    state.unopened.push(messageOf(error));
  }
}

/** @type {(table: Table, id: string, value: any) => void} */
function takeIn(table, id, value) {
  if (table === "puzzles") admit(state.items, openItem, id, value);
  if (table === "collections") admit(state.collections, openCollection, id, value);
  if (table === "pages" && value) state.pages.set(id, value);
  if (table === "clocks") state.clocks.set(id, value);
  if (table === "pictures") state.pictures.set(id, value);
}

/**
 * It is taken in as soon as it is read. Waiting for a slower table would put it over another tab's later change.
 * @param {Table} table
 */
async function loadTable(table) {
  for (const [id, value] of await readAll(table)) takeIn(table, id, value);
}

/** Moves version 1's game to the shelf. Its old place is cleared only once the new one holds it. */
async function adoptOldGame() {
  const text = localStorage.getItem(OLD_GAME_KEY);
  if (text === null) return undefined;
  try {
    const { item, seconds } = migrate(text);
    const results = await Promise.all([shelve(item), setSeconds(item, seconds)]);
    if (results.every(Boolean)) localStorage.removeItem(OLD_GAME_KEY);
    return item;
  } catch (error) {
    state.unopened.push(messageOf(error));
    return undefined;
  }
}

/** Opens the shelf, and returns the game that it took over from version 1, if any. */
export async function loadShelf() {
  try {
    await Promise.all(SHELF_TABLES.map(loadTable));
    if (state.items.size + state.collections.size > 0) void askToPersist();
    dropOldFiles().catch(reportStorage);
  } catch (error) {
    reportStorage(error);
  }
  return adoptOldGame().catch(reportStorage);
}

// Another tab's changes replace ours, so that neither overwrites the other with an older game.
otherTabs.onmessage = async ({ data: { table, id } }) => {
  if (table === "files") return;
  const value = await readLatest(table, id).catch(() => null);
  if (value === null) return;
  takeIn(table, id, value);
  update();
};
