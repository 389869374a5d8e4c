// The one state from which every screen is drawn.

/**
 * @import {Collection, ListedPage} from "../model/collection.js"
 * @import {Item} from "../model/item.js"
 *
 * @typedef {{screen: string, parts: string[], sheet: string}} Route
 * @typedef {{text: string, isError?: boolean, isPassing?: boolean, action?: {label: string, run: () => void}}} Notice
 * @typedef {{id: number, colour: string, cells: string[], text: string}} Flash
 */

/** What is chosen on a screen and is not worth keeping. It starts afresh with each screen. */
export const freshUi = () => ({
  /** @type {string[]} */
  selection: [],
  /** The cell under the mouse, if the mouse moved since the selection did. */
  pointed: "",
  /** Whether a tap adds to the selection. */
  isAdding: false,

  /** @type {"digit" | "pencil" | "colour"} */
  tool: "digit",
  /** The small pad that a mouse opens at a cell. @type {{isPencil: boolean} | null} */
  popup: null,
  /** The houses chosen for the rule of 45, while it is open. @type {string[] | null} */
  houses: null,
  /** Which of their equations is drawn. */
  equation: 0,
  isAskingHint: false,
  /** @type {Flash | null} */
  flash: null,
  isCelebrating: false,

  /** What the keypad changes on Correct, once the user has chosen. @type {"sum" | "given" | "entry" | "walls" | null} */
  field: null,
  /** The selection that last took a digit there, and as what. @type {{selection: string[], field: "given" | "entry"} | null} */
  typedInto: null,
  /** The digits of a sum so far, and whether they made a step to undo. @type {{digits: string, isStep: boolean} | null} */
  typed: null,
  /** Whose the doubted digit is, once the user has said. @type {"given" | "entry" | null} */
  role: null,
  /** The doubt in view; null once the user has put them off, and undefined until they choose. @type {number | null | undefined} */
  doubt: undefined,
  isRevealed: false,
  showsPhoto: false,
  /** Whether "Check my digits" is open, and whether it takes in the pencil marks. */
  isChecking: false,
  checksMarks: false,

  /** How many parts of the lesson's passage have been asked for. */
  partsShown: 0,
  /** The wish is `difficulty:` or `technique:`, and a code. */
  recipe: { wish: "difficulty:moderate", diagonals: false },
  /** Stops the making of a new puzzle. @type {AbortController | null} */
  making: null,
  makingFault: "",

  /** @type {number[][] | null} */
  corners: null,
  /** @type {import("./publishing.js").BookletPlan} */
  booklet: { paper: "a4", per_page: 2, has_answers: true, is_by_grade: false, keeps_repeats: false },
  /** The kinds of difference to take from an offer, once the user has chosen. @type {import("../model/offer.js").Kind[] | null} */
  accepted: null,
  format: "sudokupad",
  sharesSolution: true,
  sharesProgress: false,
  /** The text that was last copied. */
  copied: "",
});

export const state = {
  /** @type {Route} */
  route: { screen: "home", parts: [], sheet: "" },
  /** @type {Map<string, Item>} */
  items: new Map(),
  /** Seconds played, by item. @type {Map<string, number>} */
  clocks: new Map(),
  /** Straightened pictures as data URLs, by item. @type {Map<string, string>} */
  pictures: new Map(),
  /** @type {Map<string, Collection>} */
  collections: new Map(),
  /** The pages of the collections that have been opened, by `pageKey`. @type {Map<string, ListedPage>} */
  pages: new Map(),
  /** Why each save that is left alone cannot be opened. @type {string[]} */
  unopened: [],
  /** @type {"full" | "blocked" | null} */
  storageFault: null,
  /** Whether the browser has refused to promise that it will keep the shelf. */
  mayBeErased: false,
  /** @type {{state: string, share?: number, isStalled?: boolean, message?: string}} */
  engine: { state: "ready" },
  isStoredOffline: false,
  /** Starts a newer version of the app. @type {(() => void) | null} */
  upgrade: null,
  /** The long task in hand, such as reading a file. @type {{words: string, stopper: AbortController} | null} */
  task: null,
  /** @type {Notice | null} */
  notice: null,
  /** What a screen reader was last told. */
  spoken: { id: 0, text: "" },
  ui: freshUi(),
};

let draw = () => {};
let isQueued = false;
/** The id of the last announcement that reached the page. */
let drawnSpeech = 0;

/** @param {() => void} drawPage */
export function onChange(drawPage) {
  draw = drawPage;
}

/**
 * Draws the page again, once, after the code that is running.
 * @param {Partial<typeof state>} [changes]
 */
export function update(changes) {
  Object.assign(state, changes);
  if (isQueued) return;
  isQueued = true;
  queueMicrotask(() => {
    isQueued = false;
    draw();
    drawnSpeech = state.spoken.id;
  });
}

/** @param {Partial<typeof state.ui>} changes */
export function setUi(changes) {
  Object.assign(state.ui, changes);
  update();
}

/**
 * Has a screen reader say this, even if it said the same last. What is announced before one drawing is said together.
 * @param {string} text
 */
export function announce(text) {
  const earlier = state.spoken.id > drawnSpeech ? `${state.spoken.text} ` : "";
  update({ spoken: { id: state.spoken.id + 1, text: earlier + text } });
}

const NOTICE_MS = 6000;

/**
 * A notice that is not passing stays until it is dismissed or the screen changes.
 * @param {Notice} notice
 */
export function notify(notice) {
  update({ notice });
  if (notice.isPassing) setTimeout(() => state.notice === notice && update({ notice: null }), NOTICE_MS);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
