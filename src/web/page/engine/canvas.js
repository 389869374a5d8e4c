// Against fingerprinting, some browsers answer a page that reads a canvas with made-up pixels.

const SIDE = 16;
const COLOUR = [40, 120, 200, 255];
/** Others only add a little noise, which does a picture no harm. */
const HARMLESS_NOISE = 8;

/** False under Firefox's `privacy.resistFingerprinting`, unless the user lets this site read canvases. */
export function givesTruePixels() {
  const context = new OffscreenCanvas(SIDE, SIDE).getContext("2d", { willReadFrequently: true });
  if (!context) return false;
  context.fillStyle = `rgb(${COLOUR.slice(0, 3)})`;
  context.fillRect(0, 0, SIDE, SIDE);
  return context.getImageData(0, 0, SIDE, SIDE).data.every((level, at) => Math.abs(level - COLOUR[at % 4]) <= HARMLESS_NOISE);
}
