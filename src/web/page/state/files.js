// Handing a file to the user. Every file that the page makes leaves through here.

import { messageOf, notify } from "./store.js";

/** Long enough for the browser to have taken the file. */
const DOWNLOAD_MS = 60_000;

/** Only iOS has this property. Downloads are unreliable in an app installed there, and its share sheet has "Save to Files". */
const isInstalledOnIos = () => Reflect.get(navigator, "standalone") === true;

/** @param {File} file */
function download(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

/**
 * Whether the device's share sheet takes this file.
 * @param {File} file
 */
export const canSend = (file) => Boolean(navigator.canShare?.({ files: [file] }));

/**
 * Opens the device's share sheet.
 * @param {File} file
 */
export async function sendFile(file) {
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    const name = error instanceof DOMException ? error.name : "";
    // The user closed the sheet, or tapped again while it was opening.
    if (name === "AbortError" || name === "InvalidStateError") return;
    notify({ text: `${file.name} could not be shared: ${messageOf(error)}`, isError: true, action: { label: "Download", run: () => download(file) } });
  }
}

/**
 * Saves a file in the way that suits the device. Call it straight from a tap, which a share sheet needs.
 * @param {File} file
 */
export function saveFile(file) {
  if (isInstalledOnIos() && canSend(file)) void sendFile(file);
  else download(file);
}

/**
 * Saves a file that took a while to make. The tap that asked for it has lapsed by then, so a share sheet waits for another.
 * @type {(file: File, remarks?: string[]) => void}
 */
export function deliver(file, remarks = []) {
  const send = canSend(file) ? () => sendFile(file) : undefined;
  const needsTap = send && isInstalledOnIos();
  if (!needsTap) saveFile(file);
  const text = [needsTap ? `${file.name} is ready.` : `Saved ${file.name}.`, ...remarks].join("\n");
  notify({ text, isPassing: !send && remarks.length === 0, action: send && { label: needsTap ? "Save" : "Send…", run: send } });
}
