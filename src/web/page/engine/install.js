// Registering the service worker, and telling the page when the app is stored or has a new version.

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
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

export async function install() {
  try {
    const script = new URL("../service-worker.js", import.meta.url);
    watch(await navigator.serviceWorker.register(script));
    announceOffline(await navigator.serviceWorker.ready);
  } catch (error) {
    // Plain HTTP and some private windows have no service workers. All else works, and nothing claims "offline".
    console.info("cagescan will not work offline here:", error);
  }
}
