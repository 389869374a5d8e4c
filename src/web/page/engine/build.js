// scripts/build-web replaces this file with one that describes the app. Under `cagescan serve` there is no engine.

/** @typedef {{version: string, engine: string, engineBytes: number}} Build */

export const build = /** @type {Build | null} */ (null);
