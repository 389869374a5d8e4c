// Sees the app through a start on a bad connection, or says why it cannot start. scripts/build-web puts this in the
// page itself. It keeps to old syntax, since it must also speak in a browser that cannot read the rest.

(function () {
  const STALL_MS = 20000;
  const LONGEST_PAUSE_MS = 30000;
  const PROBE_MS = 1500;
  const RELOADS = "cagescan reloads";
  const RELOADS_IF_UNKNOWN = 5;
  let hasFailed = false;
  let arrived = -1;

  /** @param {string} words */
  function say(words) {
    const line = document.querySelector(".starting");
    if (line) line.textContent = words;
  }

  /** @param {(count: number) => number} change */
  function countReloads(change) {
    try {
      const count = change(Number(sessionStorage.getItem(RELOADS)));
      sessionStorage.setItem(RELOADS, String(count));
      return count;
    } catch (error) {
      console.info("cagescan cannot count its reloads:", error);
      return RELOADS_IF_UNKNOWN;
    }
  }

  /** A file that never loads must not make the page reload as fast as it can. */
  const nextPause = () => Math.min(LONGEST_PAUSE_MS, 125 * Math.pow(2, countReloads((count) => count + 1)));

  /** A reload with no connection would end on the browser's own error page. */
  function reloadOnceConnected() {
    say("Waiting for the connection…");
    const probe = new AbortController();
    setTimeout(() => probe.abort(), STALL_MS);
    fetch(location.pathname, { cache: "no-store", signal: probe.signal })
      .then((response) => (response.ok ? location.reload() : Promise.reject()))
      .catch(() => setTimeout(reloadOnceConnected, PROBE_MS));
  }

  /** A browser never asks again for a module that failed, so only a reload can mend it. */
  function recover() {
    if (!hasFailed) setTimeout(reloadOnceConnected, nextPause());
    hasFailed = true;
  }

  const watchdog = setInterval(() => {
    const count = performance.getEntriesByType("resource").length;
    if (count === arrived) recover();
    arrived = count;
  }, STALL_MS);

  /** @param {Event} event */
  function onError(event) {
    if (event.target instanceof Element && event.target.matches("script, link[rel=stylesheet]")) recover();
    else if (event instanceof ErrorEvent) say("This browser cannot start cagescan. It needs iOS 16.4, Chrome 111 or Firefox 121, or newer.");
  }

  addEventListener("error", onError, true);
  // This comes once the modules have run, or failed.
  addEventListener("DOMContentLoaded", () => {
    clearInterval(watchdog);
    removeEventListener("error", onError, true);
    if (!hasFailed) countReloads(() => 0);
  });
})();
