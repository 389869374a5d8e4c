// Finding and making elements. Text is only ever set as text, never as markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);
/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * Centres an element at shares of its parent's width and height.
 * @param {HTMLElement} element
 * @param {number} x
 * @param {number} y
 */
export function position(element, x, y) {
  element.style.left = `${x * 100}%`;
  element.style.top = `${y * 100}%`;
}

/** @param {string} text An empty text takes the message away. */
export function warn(text) {
  part("alert-text").textContent = text;
  part("alert").hidden = !text;
}

/**
 * Runs an action, and shows why if it fails.
 * @param {() => Promise<unknown>} action
 */
export function attempt(action) {
  action().catch((error) => warn(error instanceof Error ? error.message : String(error)));
}
