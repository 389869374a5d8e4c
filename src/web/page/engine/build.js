// scripts/build-web replaces this file with one that describes the app. Under `cagescan serve` there is no engine.

/**
 * @typedef {{name: string, size: number}} Piece
 * @typedef {{version: string, engine: Piece[], rest: Piece[]}} Build `rest` is the code that a first photo does not need.
 */

export const build = /** @type {Build | null} */ (null);
