// The files that a collection gives: its errata report, a ZIP of its puzzles, and a booklet.

import { request, requestJson } from "../backend.js";
import { bytesOf } from "../model/bytes.js";
import { counted } from "../model/lists.js";
import { asStem } from "../model/names.js";
import { entriesOf, unreadPages } from "./collecting.js";
import { deliver } from "./files.js";
import { straightened } from "./opening.js";
import { fileOf } from "./originals.js";
import { recordsOf } from "./reviewing.js";
import { runTask } from "./task.js";

/**
 * @import {Collection} from "../model/collection.js"
 * @import {Entry, Review} from "../model/listing.js"
 * @typedef {{paper: string, per_page: number, has_answers: boolean, is_by_grade: boolean, keeps_repeats: boolean}} BookletPlan
 * @typedef {{blob: Blob, remarks: string[]}} Made
 */

/** With the records, this stays within the limit on one request. */
const MOST_PICTURE_BYTES = 40 << 20;
const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "long" });

/** @type {(collection: Collection, ending: string, make: (signal: AbortSignal, say: (words: string) => void) => Promise<Made>) => Promise<void>} */
function publish(collection, ending, make) {
  const name = `${asStem(collection.title, "collection")}-${ending}`;
  const unread = unreadPages(collection).length;
  const caveats = unread > 0 ? [`It lacks the ${counted(unread, "page")} that had not been read.`] : [];
  return runTask({ name, words: "Preparing…" }, make, ({ blob, remarks }) => deliver(new File([blob], name, { type: blob.type }), [...caveats, ...remarks]));
}

/**
 * The grids that the report shows, cut from their pages a page at a time, by their places among the records.
 * @type {(entries: Entry[], wanted: number[], signal: AbortSignal, say: (words: string) => void) => Promise<Record<number, string>>}
 */
async function cutOut(entries, wanted, signal, say) {
  /** @type {Record<number, string>} */
  const pictures = {};
  const keys = [...new Set(wanted.map((at) => entries[at].key))];
  let bytes = 0;
  for (const [done, key] of keys.entries()) {
    say(`Cutting out the grids, page ${done + 1} of ${keys.length}…`);
    const places = wanted.filter((at) => entries[at].key === key);
    const { file, page } = entries[places[0]];
    const original = await fileOf(file.id).catch(() => undefined);
    const urls = original ? await straightened(original, page, places.map((at) => entries[at].grid.record), signal) : [];
    for (const [at, url] of urls.entries()) {
      bytes += url?.length ?? 0;
      if (bytes > MOST_PICTURE_BYTES) return pictures;
      if (url) pictures[places[at]] = url;
    }
  }
  return pictures;
}

/** @type {(collection: Collection, review: Review) => Promise<void>} */
export const saveReport = (collection, { records, illustrated }) =>
  publish(collection, "errata.html", async (signal, say) => {
    const entries = entriesOf(collection);
    const wanted = illustrated.filter((at) => entries[at].grid.thumbnail);
    const pictures = await cutOut(entries, wanted, signal, say);
    const blob = await request("report", { json: { records, pictures, title: collection.title, date: DATE.format(Date.now()) }, signal });
    const redrawn = wanted.length - Object.keys(pictures).length;
    return { blob, remarks: redrawn > 0 ? [`It shows our reading, and not the page, for ${counted(redrawn, "grid")}.`] : [] };
  });

/** @type {(collection: Collection, route: string, more: object, signal: AbortSignal) => Promise<Made>} */
async function written(collection, route, more, signal) {
  const records = await recordsOf(entriesOf(collection), signal);
  const { media_type, base64, remarks } = await requestJson(route, { json: { records, ...more }, signal });
  return { blob: new Blob([bytesOf(base64)], { type: media_type }), remarks };
}

/** @param {Collection} collection */
export const saveArchive = (collection) => publish(collection, "puzzles.zip", (signal) => written(collection, "archive", {}, signal));

/** @type {(collection: Collection, plan: BookletPlan) => Promise<void>} */
export const saveBooklet = (collection, plan) =>
  publish(collection, "booklet.pdf", (signal) => written(collection, "booklet", { ...plan, title: collection.title }, signal));
