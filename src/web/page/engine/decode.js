// Letting the browser decode a picture. Whatever it cannot, or should not, goes to the engine as a file.

/** Beyond this the engine decodes, at three bytes a pixel and not twelve, and refuses what is past its limit. */
const MOST_PIXELS = 52_000_000;
/** A picture is read out in strips, since phones refuse a canvas of over 16 megapixels. */
const STRIP_ROWS = 256;

/** The first bytes of the formats that hold one picture. TIFF, PDF and SVG have pages, or no size of their own. */
const PHOTO = /^(\xff\xd8\xff|....ftyp)/s;
const SCREENSHOT = /^(\x89PNG|GIF8|RIFF....WEBP|BM)/s;

/** @param {Blob} blob */
async function latin1(blob) {
  return String.fromCharCode(...new Uint8Array(await blob.arrayBuffer()));
}

/**
 * For the page's thread, where an image gives its size without being decoded.
 * @param {Blob} file
 */
export async function browserCanDecode(file) {
  const head = await latin1(file.slice(0, 12));
  if (!PHOTO.test(head) && !SCREENSHOT.test(head)) return false;
  // Some browsers fill a JPEG that is cut short with grey, and say nothing.
  if (head.startsWith("\xff\xd8") && (await latin1(file.slice(-2))) !== "\xff\xd9") return false;
  const image = new Image();
  const isKnown = await new Promise((resolve) => {
    image.onload = () => resolve(true);
    image.onerror = () => resolve(false);
    image.src = URL.createObjectURL(file);
  });
  URL.revokeObjectURL(image.src);
  return isKnown && image.naturalWidth * image.naturalHeight <= MOST_PIXELS;
}

/**
 * For the worker: the picture as displayed, in strips of RGBA, and the parameters that describe it.
 * @param {Blob} file
 */
export async function decoded(file) {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" });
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
    const medium = PHOTO.test(await latin1(file.slice(0, 12))) ? "photo" : "screenshot";
    return { strips, parameters: `width=${width}&height=${height}&medium=${medium}` };
  } finally {
    bitmap.close();
  }
}
