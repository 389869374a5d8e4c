// Controls that several screens use.

import { capitalised } from "../model/lists.js";
import { retry } from "../state/answers.js";
import { closeSheet, go, leave, wayBack } from "../state/route.js";
import { announce } from "../state/store.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @import {Answer} from "../state/answers.js"
 * @import {Content, Props, Shape} from "./dom.js"
 * @import {Icon} from "./icons.js"
 * @typedef {(event: MouseEvent) => unknown} Action
 */

/** @type {(label: Content, onclick: Action, props?: Props) => Shape} */
export const button = (label, onclick, props) => h("button", { type: "button", onclick, ...props }, label);

/** @type {(label: Content, onclick: Action, props?: Props) => Shape} */
export const primary = (label, onclick, props) => button(label, onclick, { class: ["primary"], ...props });

/** @type {(name: Icon, label: string, onclick: Action, props?: Props) => Shape} */
export const iconButton = (name, label, onclick, props) =>
  button(icon(name), onclick, { class: ["plain"], "aria-label": label, title: label, ...props });

/** @type {(name: Icon, label: string, onclick: Action, props?: Props) => Shape} */
export const labelled = (name, label, onclick, props) => button([icon(name), h("span", {}, label)], onclick, props);

/** @type {(label: string, isOn: boolean, set: (isOn: boolean) => unknown, props?: Props) => Shape} */
export const toggle = (label, isOn, set, props) =>
  h("label.toggle", {}, label, h("input", { type: "checkbox", role: "switch", checked: isOn, onchange: () => set(!isOn), ...props }));

/** @type {<T extends string>(label: string, options: [T, string][], chosen: T, choose: (value: T) => unknown) => Shape} */
export const segments = (label, options, chosen, choose) =>
  h("div.segments", { role: "group", "aria-label": label },
    options.map(([value, text]) => button(text, () => choose(value), { "aria-pressed": value === chosen })));

/**
 * Text that a screen reader also says, whenever it appears or changes.
 * @type {(selector: string, text: string, props?: Props) => Shape}
 */
export const said = (selector, text, props) => h(selector, { key: text, mount: () => announce(text), ...props }, text);

/**
 * The part of a puzzle's screen that scrolls. It goes back to its top when the topic changes.
 * @type {(topic: string, content: Content) => Shape}
 */
export function panel(topic, content) {
  const top = h("span", { key: topic, hidden: true, mount: (/** @type {Element} */ marker) => marker.parentElement?.scrollTo(0, 0) });
  return h("div.panel", { role: "group", "aria-label": "Details", tabindex: 0 }, top, content);
}

export function homeButton() {
  const list = wayBack();
  if (list) return iconButton("back", "Back to the list", () => leave(list), { id: "to-list" });
  return iconButton("home", "Your puzzles", () => go("home"), { id: "home" });
}

/** @type {(title: string, ...rest: Content[]) => Shape} */
export const titleBar = (title, ...rest) => h("header.bar", {}, homeButton(), h("div.heading", {}, h("h1", {}, title)), ...rest);

/** @type {(text: string) => Shape} */
export const waiting = (text) => h("p.waiting", { role: "status" }, h("span.spinner"), text);

/** @type {(answer: Answer<unknown>, topic: string) => Shape} */
export const failure = ({ error = "", isRefused }, topic) =>
  h("div.note.bad", { role: "alert" }, h("p", {}, capitalised(error)), !isRefused && button("Try again", () => retry(topic)));

/**
 * What stands in for an answer that has not come.
 * @type {(answer: Answer<unknown> | undefined, topic: string, text: string) => Content}
 */
export function awaited(answer, topic, text) {
  if (!answer || answer.value) return undefined;
  return answer.error ? failure(answer, topic) : waiting(text);
}

/**
 * Opens a sheet, and returns what hands the focus back if the keyboard opened it.
 * @param {HTMLDialogElement} dialog
 */
function showSheet(dialog) {
  const opener = /** @type {HTMLElement | null} */ (document.querySelector(":focus-visible"));
  dialog.showModal();
  return () => opener?.focus({ preventScroll: true });
}

/** @type {(title: string, content: Content[], close?: () => unknown) => Shape} */
export function sheet(title, content, close = closeSheet) {
  const props = {
    key: title,
    "aria-label": title,
    mount: showSheet,
    onclose: (/** @type {Event} */ event) => /** @type {Node} */ (event.target).isConnected && close(),
    onclick: (/** @type {MouseEvent} */ event) => event.target === event.currentTarget && close(),
  };
  const head = h("div.row", {}, h("h2.grow", {}, title), iconButton("close", "Close", close));
  return h("dialog", props, h("div.sheet", {}, head, ...content));
}

/** @type {(keys: Shape[], kind?: string) => Shape} */
export const keypad = (keys, kind) => h("div#keypad.keypad", { class: [kind], role: "group", "aria-label": "Keypad" }, keys);

/** @type {(x: number, y: number) => Record<string, string>} */
export const placedAt = (x, y) => ({ left: `${x * 100}%`, top: `${y * 100}%` });
