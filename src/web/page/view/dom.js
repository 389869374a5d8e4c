// Describing elements, and bringing the document into line with a description. Text is only ever set as text.

/**
 * @typedef {{tag: string, props: Props, children: Shape[]} | string} Shape
 * @typedef {Shape | number | false | null | undefined} Leaf
 * @typedef {Leaf | Leaf[] | Leaf[][]} Content
 *
 * @typedef {Record<string, any>} Props Attributes and `on…` listeners, and:
 *   `class`, a list in which false values are skipped; `style`, a table; `key`, which makes a new element when it changes;
 *   and `mount(element)`, which runs once the element is in the document, and may return what to run when it leaves.
 */

const SVG = "http://www.w3.org/2000/svg";
/** What the user can change is not reflected in an attribute. */
const LIVE = ["value", "checked"];

/** @type {WeakMap<Node, Shape>} */
const shapes = new WeakMap();
/** @type {Map<Element, unknown>} */
const mounted = new Map();

/**
 * An absent child keeps its place as empty text, so that those after it keep their elements.
 * @param {string} selector As in `button#play.primary`.
 * @param {Props} [props]
 * @param {...Content} content
 * @returns {Shape}
 */
export function h(selector, props = {}, ...content) {
  const [name, ...classes] = selector.split(".");
  const [tag, id = props.id] = name.split("#");
  const names = [...classes, ...(props.class ?? [])].filter(Boolean).join(" ");
  const children = content.flat(2).map((child) => (typeof child === "number" ? String(child) : child || ""));
  return { tag, props: { ...props, id, class: names || undefined }, children };
}

/** @type {(element: HTMLElement, name: string, value: any, before: any) => void} */
function setProp(element, name, value, before) {
  if (LIVE.includes(name)) {
    if (name === "checked" || value !== before) Reflect.set(element, name, value);
  } else if (value === before || name === "key" || name === "mount") {
    return;
  } else if (name.startsWith("on")) {
    // A listener that returned false would cancel the event.
    Reflect.set(element, name, value ? (/** @type {Event} */ event) => void value(event) : null);
  } else if (name === "style") {
    for (const key in { ...before, ...value }) element.style.setProperty(key, value?.[key] ?? "");
  } else if (value === undefined || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value);
  }
}

/** @type {(a: Shape | undefined, b: Shape) => boolean} */
function isSameKind(a, b) {
  if (typeof a !== "object" || typeof b !== "object") return typeof a === typeof b;
  return a.tag === b.tag && a.props.key === b.props.key && a.props.id === b.props.id;
}

/** @type {(parent: Element, shape: Shape) => ChildNode} */
function create(parent, shape) {
  if (typeof shape === "string") return document.createTextNode(shape);
  const isDrawing = shape.tag === "svg" || parent.namespaceURI === SVG;
  return isDrawing ? document.createElementNS(SVG, shape.tag) : document.createElement(shape.tag);
}

/** @type {(node: ChildNode, shape: Shape, arrivals: Map<Element, Function>) => void} */
function patch(node, shape, arrivals) {
  const before = shapes.get(node);
  shapes.set(node, shape);
  if (typeof shape === "string") {
    if (shape !== before) node.textContent = shape;
    return;
  }
  const element = /** @type {HTMLElement} */ (node);
  const old = typeof before === "object" ? before : undefined;
  // An element that never had children described may have been filled by `mount`.
  if (shape.children.length > 0 || old?.children.length) patchChildren(element, shape.children, arrivals);
  for (const name in { ...old?.props, ...shape.props }) setProp(element, name, shape.props[name], old?.props[name]);
  if (!old && shape.props.mount) arrivals.set(element, shape.props.mount);
}

/** @type {(parent: Element, children: Shape[], arrivals: Map<Element, Function>) => void} */
function patchChildren(parent, children, arrivals) {
  children.forEach((shape, index) => {
    const present = parent.childNodes[index];
    const node = present && isSameKind(shapes.get(present), shape) ? present : create(parent, shape);
    if (!present) parent.append(node);
    else if (node !== present) present.replaceWith(node);
    patch(node, shape, arrivals);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/**
 * Passes the focus of a control that is gone or disabled to the button in its place.
 * Failing that, it goes to the open dialog, or to the element marked `data-home`.
 * @type {(root: Element, parent: Element | null | undefined, index: number) => void}
 */
function keepFocus(root, parent, index) {
  const { activeElement } = document;
  if (activeElement !== document.body && !activeElement?.matches(":disabled")) return;
  const heir = parent?.isConnected ? parent.childNodes[index] : undefined;
  const home = root.querySelector("dialog[open] button") ?? root.querySelector("[data-home]");
  const target = heir instanceof HTMLButtonElement && !heir.disabled ? heir : home;
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/** @type {(root: Element, content: Content[]) => void} */
export function render(root, content) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const parent = focused?.parentElement;
  const index = Array.prototype.indexOf.call(parent?.childNodes ?? [], focused);
  /** @type {Map<Element, Function>} */
  const arrivals = new Map();
  patch(root, h(root.localName, { id: root.id }, ...content), arrivals);
  for (const [element, leave] of mounted) {
    if (element.isConnected) continue;
    mounted.delete(element);
    if (typeof leave === "function") leave();
  }
  for (const [element, mount] of arrivals) mounted.set(element, mount(element));
  if (focused) keepFocus(root, parent, index);
}
