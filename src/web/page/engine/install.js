// Registering the service worker, and telling the page when the app is stored or has a new version.

import { fetchPatiently, pauseAfter } from "./download.js";

const SCRIPT = new URL("../service-worker.js", import.meta.url);
/** Time without a connection counts as one, so this many mean another cause, such as a full disk. */
const MOST_FAILURES = 30;

/** @type {(apply: () => void) => void} */
let announceUpdate;
/** @type {Promise<() => void>} */
const update = new Promise((resolve) => (announceUpdate = resolve));
/** @type {(value?: unknown) => void} */
let announceOffline;
const offline = new Promise((resolve) => (announceOffline = resolve));

/**
 * Calls the listener once a new version is stored. `apply` switches to it and reloads the page.
 * @param {(apply: () => void) => void} listener
 */
export function onUpdate(listener) {
  void update.then(listener);
}

/**
 * Calls the listener once the app can start with no network.
 * @param {() => void} listener
 */
export function onOffline(listener) {
  void offline.then(listener);
}

/** @param {ServiceWorkerRegistration} registration */
function applyUpdate({ waiting }) {
  // Another tab may have applied it already.
  if (!waiting) return location.reload();
  waiting.addEventListener("statechange", () => waiting.state === "activated" && location.reload());
  waiting.postMessage("take over");
}

/** @param {ServiceWorkerRegistration} registration */
function watch(registration) {
  const offerUpdate = () => {
    if (registration.waiting && registration.active) announceUpdate(() => applyUpdate(registration));
  };
  const followInstalling = () => registration.installing?.addEventListener("statechange", offerUpdate);
  registration.addEventListener("updatefound", followInstalling);
  followInstalling();
  offerUpdate();
  // An installed app is resumed far more often than it is loaded. With no network there is nothing to find.
  const lookForUpdate = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", lookForUpdate);
  addEventListener("online", lookForUpdate);
}

/**
 * Whether the app is stored, once the attempt in hand has ended.
 * @param {ServiceWorkerRegistration} registration
 * @returns {Promise<boolean>}
 */
function isStored({ active, waiting, installing }) {
  if (active || waiting || !installing) return Promise.resolve(Boolean(active || waiting));
  return new Promise((resolve) => installing.addEventListener("statechange", () => resolve(installing.state !== "redundant")));
}

/** Undefined if the connection failed. What had been stored by then is kept for the next attempt. */
async function register() {
  try {
    const registration = await navigator.serviceWorker.register(SCRIPT);
    return (await isStored(registration)) ? registration : undefined;
  } catch (error) {
    if (error instanceof TypeError && navigator.serviceWorker) return undefined;
    throw error;
  }
}

export async function install() {
  try {
    for (let failures = 1; failures <= MOST_FAILURES; failures += 1) {
      const registration = await register();
      if (registration) {
        watch(registration);
        return announceOffline(await navigator.serviceWorker.ready);
      }
      await pauseAfter(failures);
      await fetchPatiently(`${SCRIPT}?${Date.now()}`);
    }
  } catch (error) {
    // Plain HTTP and some private windows have no service workers. All else works, and nothing claims "offline".
    console.info("cagescan will not work offline here:", error);
  }
}
