// The Scan view, and moving between the views.

import * as api from "./api.js";
import { offerCorners, offerGrids } from "./corners.js";
import * as correct from "./correct.js";
import { attempt, button, find, input, part, warn } from "./dom.js";
import * as play from "./play.js";

/** @type {{file: File, scan: api.Scan} | undefined} */
let loaded;
/** The corners being placed, or those of the grid last opened. @type {number[][] | undefined} */
let corners;
let uploads = 0;

/** @param {string} shown */
function show(shown) {
  button(`tab-${shown}`).disabled = false;
  for (const view of ["scan", "correct", "play"]) {
    part(`view-${view}`).hidden = view !== shown;
    part(`tab-${view}`).ariaCurrent = view === shown ? "step" : null;
  }
  if (shown === "play") play.focus();
  else part(`tab-${shown}`).focus();
}

/** @param {api.Grid} grid */
function openGrid(grid) {
  if (!loaded) return;
  corners = structuredClone(grid.record.corners);
  if (!grid.record.puzzle) return warn(grid.record.problems.map((problem) => problem.message).join(" "));
  correct.open({ file: loaded.file, page: loaded.scan.page, grid }, grid.record.puzzle);
  show("correct");
}

function showPage() {
  if (!loaded) return;
  const { picture, grids, page, pages } = loaded.scan;
  const found = grids.filter((grid) => grid.record.corners);
  part("page").hidden = false;
  part("file-name").textContent = loaded.file.name;
  part("pager").hidden = pages === 1;
  part("page-count").textContent = String(pages);
  Object.assign(input("page-number"), { value: page, max: pages });
  part("photo-frame").hidden = part("place-corners").hidden = !picture;
  part("read-corners").hidden = true;
  const problems = grids[0].record.problems.map((problem) => problem.message).join(" ");
  part("page-note").textContent = found.length > 1 ? `There are ${found.length} grids. Pick one.` : found.length || !picture ? "" : problems;
  if (!picture) return;
  find("photo", HTMLImageElement).src = picture.url;
  offerGrids(picture, found.map((grid) => grid.record.corners ?? []), (index) => openGrid(found[index]));
}

/**
 * Nothing on the page changes unless the file can be read.
 * @param {File} file
 * @param {number} page
 * @param {number[][]} [within]
 */
async function read(file, page = 1, within = undefined) {
  const mine = ++uploads;
  part("busy").hidden = false;
  try {
    const scan = await api.scan(file, page, within);
    if (mine !== uploads) return;
    warn("");
    [loaded, corners] = [{ file, scan }, undefined];
    showPage();
    if (scan.grids.length === 1 && scan.grids[0].record.puzzle) openGrid(scan.grids[0]);
    else show("scan");
  } catch (error) {
    warn(`${file.name}: ${error instanceof Error ? error.message : error}`);
  } finally {
    part("busy").hidden = mine === uploads || part("busy").hidden;
  }
}

function placeCorners() {
  const picture = loaded?.scan.picture;
  if (!picture) return;
  corners ??= [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]].map(([x, y]) => [x * picture.width, y * picture.height]);
  show("scan");
  part("page-note").textContent = "Drag the four handles to the corners of the grid.";
  [part("place-corners").hidden, part("read-corners").hidden] = [true, false];
  offerCorners(picture, corners);
}

/** @param {DataTransfer | null} transfer */
function readTransfer(transfer) {
  const text = transfer?.getData("text/plain");
  const file = transfer?.files[0] ?? (text ? new File([text], "pasted") : undefined);
  if (file) void read(file);
}

for (const [opener, field] of [["choose", "file"], ["shoot", "camera"]]) {
  part(opener).onclick = () => input(field).click();
  part(field).onchange = () => {
    const file = input(field).files?.[0];
    input(field).value = "";
    if (file) void read(file);
  };
}
part("sample").onclick = () => attempt(async () => read(new File([await (await fetch("/sample.jpg")).blob()], "sample.jpg")));
part("page-number").onchange = () => loaded && read(loaded.file, Number(input("page-number").value));
part("place-corners").onclick = part("adjust").onclick = placeCorners;
part("read-corners").onclick = () => loaded && read(loaded.file, loaded.scan.page, corners);
part("start").onclick = () => play.start(correct.current()) && show("play");
part("alert-close").onclick = () => warn("");
part("tab-correct").onclick = () => show("correct");
part("tab-play").onclick = () => show("play");
part("tab-scan").onclick = () => {
  showPage();
  show("scan");
};
document.onpaste = (event) => {
  if (!(event.target instanceof HTMLInputElement)) readTransfer(event.clipboardData);
};
document.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
};
document.ondragleave = () => document.body.classList.remove("dragging");
document.ondrop = (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  readTransfer(event.dataTransfer);
};

play.resume();
show(play.hasGame() ? "play" : "scan");
