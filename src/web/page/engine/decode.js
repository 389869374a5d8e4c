// Letting the browser decode a picture. Whatever it cannot, or should not, goes to the engine as a file.

import { givesTruePixels } from "./canvas.js";

/** @typedef {{picture: Blob, medium: "photo" | "screenshot" | "document"}} Decodable */

/** Beyond this the engine decodes, at three bytes a pixel and not twelve, and refuses what is past its limit. */
const MOST_PIXELS = 52_000_000;
/** From this size on the engine decodes a JPEG at half its size, which is quicker than taking all the browser's pixels. */
const LARGE_JPEG_PIXELS = 7_500_000;
/** A picture is read out in strips, since phones refuse a canvas of over 16 megapixels. */
const STRIP_ROWS = 256;
/** At this size, the sums on a page of six puzzles can be read. */
const SVG_SIDE = 2400;
/** The engine's own limit, past which it refuses the file. */
const LARGEST_SVG_BYTES = 16 << 20;

/** The first bytes of the formats that hold one picture. TIFF and PDF have pages. */
const PHOTO = /^(\xff\xd8\xff|....ftyp)/s;
const SCREENSHOT = /^(\x89PNG|GIF8|RIFF....WEBP|BM)/s;

/** @param {Blob} blob */
async function latin1(blob) {
  return String.fromCharCode(...new Uint8Array(await blob.arrayBuffer()));
}

/**
 * An image gives its size without being decoded.
 * @param {Blob} file
 * @returns {Promise<HTMLImageElement>}
 */
function loaded(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  return new Promise((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = reject;
  }).finally(() => URL.revokeObjectURL(image.src));
}

/** @param {Blob} svg */
async function rasterised(svg) {
  if (!givesTruePixels()) throw new Error("the canvas cannot be read");
  const image = await loaded(new Blob([svg], { type: "image/svg+xml" }));
  const scale = SVG_SIDE / Math.max(image.naturalWidth, image.naturalHeight);
  const canvas = new OffscreenCanvas(Math.ceil(image.naturalWidth * scale), Math.ceil(image.naturalHeight * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/**
 * For the page's thread: what the worker should have the browser decode in place of this file, if anything.
 * @param {Blob} file
 * @returns {Promise<Decodable | undefined>}
 */
export async function decodable(file) {
  const head = await latin1(file.slice(0, 1024));
  const medium = PHOTO.test(head) ? "photo" : SCREENSHOT.test(head) ? "screenshot" : undefined;
  if (!medium) {
    const isSvg = head.includes("<svg") && !head.includes("<html") && file.size <= LARGEST_SVG_BYTES;
    // The engine has no fonts, and no decoders for pictures within an SVG.
    const needsBrowser = isSvg && /<(\w+:)?(text|image)\b/.test(await file.text());
    return needsBrowser ? { picture: await rasterised(file), medium: "document" } : undefined;
  }
  const isJpeg = head.startsWith("\xff\xd8");
  // Some browsers fill a JPEG that is cut short with grey, and say nothing.
  if (isJpeg && (await latin1(file.slice(-2))) !== "\xff\xd9") return undefined;
  const { naturalWidth, naturalHeight } = await loaded(file);
  return naturalWidth * naturalHeight < (isJpeg ? LARGE_JPEG_PIXELS : MOST_PIXELS) ? { picture: file, medium } : undefined;
}

/**
 * For the worker: the picture as displayed, in strips of RGBA, and the parameters that describe it.
 * @param {Decodable} decodable
 */
export async function decoded({ picture, medium }) {
  if (!givesTruePixels()) throw new Error("the canvas cannot be read");
  const bitmap = await createImageBitmap(picture, { colorSpaceConversion: "none" });
  try {
    const { width, height } = bitmap;
    const context = new OffscreenCanvas(width, STRIP_ROWS).getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("there is no canvas");
    context.globalCompositeOperation = "copy";
    const strips = [];
    for (let top = 0; top < height; top += STRIP_ROWS) {
      context.drawImage(bitmap, 0, -top);
      strips.push(context.getImageData(0, 0, width, Math.min(STRIP_ROWS, height - top)).data);
    }
    return { strips, parameters: `width=${width}&height=${height}&medium=${medium}` };
  } finally {
    bitmap.close();
  }
}
