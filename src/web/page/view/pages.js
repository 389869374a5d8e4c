// Choosing among the pages and grids of a file.

import { counted } from "../model/lists.js";
import { tidied } from "../model/puzzle.js";
import { causeOf } from "../model/record.js";
import { PAGE, listFile, openTaken, pageOf, takeGrid } from "../state/intake.js";
import { go } from "../state/route.js";
import { board } from "./board.js";
import { h } from "./dom.js";
import { awaited, button, iconButton, placedAt, primary, titleBar } from "./parts.js";

/**
 * @import {Screen} from "./app.js"
 * @import {Content, Shape} from "./dom.js"
 * @import {Picture} from "../model/record.js"
 * @import {Page} from "../state/intake.js"
 */

/** Each file's name and length, so that the pager stays while a page is read. @type {Map<string, {name: string, pages: number, hasSeveral: boolean}>} */
const known = new Map();

/** @type {(picture: Picture, quads: number[][][], over: Content) => Shape} */
export const framed = ({ url, width, height }, quads, over) =>
  h("div.canvas", {},
    h("div#frame.frame", { style: { "--ratio": width / height } },
      h("img", { src: url, alt: "The page", draggable: "false" }),
      h("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, quads.map((quad) => h("polygon", { points: quad.join(" ") }))),
      over));

/** @type {(id: string, number: number, pages: number) => Shape} */
function pager(id, number, pages) {
  const turnTo = (/** @type {number} */ page) => go(`pages/${id}/${Math.min(Math.max(Math.round(page) || 1, 1), pages)}`, { replaces: true });
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => turnTo(Number(target.value));
  return h("nav.row.pager", { "aria-label": "Pages" },
    iconButton("back", "Previous page", () => turnTo(number - 1), { disabled: number <= 1, class: [] }),
    h("input#page-number", { type: "number", min: 1, max: pages, value: number, "aria-label": "Page", onchange }),
    `of ${pages}`,
    iconButton("next", "Next page", () => turnTo(number + 1), { disabled: number >= pages, class: [] }));
}

/** @type {(page: Page) => Content} */
function contents(page) {
  const { picture, grids } = page.scan;
  const found = grids.filter((grid) => grid.record.puzzle);
  const refusals = grids.filter((grid) => !grid.record.puzzle).map((grid) => h("div.note.warn", {}, h("p", {}, causeOf(grid.record))));
  const open = (/** @type {typeof grids[0]} */ grid) => () => openTaken(takeGrid(page, grid));
  if (!picture) {
    const previews = found.flatMap((grid) => [
      h("div.canvas", {}, h("div.frame", {}, board({ puzzle: tidied(grid.record.puzzle ?? {}) }))),
      primary(`Open ${grid.record.puzzle?.title ?? "this puzzle"}`, open(grid), { id: "open-grid" }),
    ]);
    return [...refusals, ...previews];
  }
  const choices = found.map((grid) => {
    const [first, , third] = grid.record.corners ?? [];
    const style = placedAt((first[0] + third[0]) / 2 / picture.width, (first[1] + third[1]) / 2 / picture.height);
    return primary(`Grid ${grids.indexOf(grid) + 1}`, open(grid), { style });
  });
  return [
    found.length > 0 && h("p#page-note.centred", {}, `${counted(found.length, "grid")} on this page. Tap ${found.length > 1 ? "one" : "it"} to open it.`),
    ...refusals,
    framed(picture, found.map((grid) => grid.record.corners ?? []), choices),
    button("Place the corners myself", () => go(`corners/${page.id}/${page.scan.page}`), { class: ["link"] }),
  ];
}

/** @type {(id: string, number: number, show: (page: Page) => Content) => Content} */
export function whenRead(id, number, show) {
  const answer = pageOf(id, number);
  const { value } = answer;
  if (value) known.set(id, { name: value.name, pages: value.scan.pages, hasSeveral: value.scan.pages > 1 || value.scan.grids.length > 1 });
  return value ? show(value) : h("div.canvas", {}, awaited(answer, PAGE, "Reading the page…"));
}

/** @param {string} id */
const listButton = (id) => button("List them all", () => listFile(id), { id: "list-all", class: ["link"] });

/** @type {(parts: string[]) => Screen} */
export function pagesScreen([id, page]) {
  const number = Number(page) || 1;
  const body = whenRead(id, number, contents);
  const { name = "File", pages = 1, hasSeveral } = known.get(id) ?? {};
  return { title: name, view: h("main.whole", { key: `pages ${id}` }, titleBar(name, hasSeveral && listButton(id)), h("div.body", {}, body), pages > 1 && pager(id, number, pages)) };
}
