// Cameras made from fixture photos: a clip for Chromium's fake one, shaken and with glare, and one that a scenario aims.

import { readFileSync, writeFileSync } from "node:fs";
import { fixture, launch } from "./hosts.js";

const CLIP = { width: 720, height: 1280, frames: 12, framesPerSecond: 4 };

const dataUrl = (name) => `data:image/jpeg;base64,${readFileSync(fixture(name)).toString("base64")}`;

/** Runs in the browser. Returns the frame as a PNG and as YUV 4:2:0, both in base 64. */
async function drawFrame({ photo, width, height, phase, glare }) {
  const image = Object.assign(new Image(), { src: photo });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.fillStyle = "#6b5a48";
  context.fillRect(0, 0, width, height);
  context.translate(width / 2 + 8 * Math.sin(2 * phase), height / 2 + 10 * Math.cos(3 * phase));
  context.rotate(0.02 * Math.sin(phase));
  context.scale(0.9, 0.9);
  context.drawImage(image, -image.width / 2, -image.height / 2);
  const angle = glare === "moving" ? 2 * phase : 0;
  const [x, y] = [180 * Math.cos(angle), 180 * Math.sin(angle)];
  context.fillStyle = context.createRadialGradient(x, y, 85, x, y, 130);
  context.fillStyle.addColorStop(0, "#fff");
  context.fillStyle.addColorStop(1, "#fff0");
  context.fillRect(x - 130, y - 130, 260, 260);
  const { data } = context.getImageData(0, 0, width, height);
  const area = width * height;
  const yuv = new Uint8ClampedArray(area * 1.5);
  for (let at = 0; at < area; at += 1) {
    const [red, green, blue] = [data[4 * at], data[4 * at + 1], data[4 * at + 2]];
    const chroma = ((at / width) >> 1) * (width / 2) + ((at % width) >> 1);
    yuv[at] = 16 + 0.257 * red + 0.504 * green + 0.098 * blue;
    yuv[area + chroma] = 128 - 0.148 * red - 0.291 * green + 0.439 * blue;
    yuv[1.25 * area + chroma] = 128 + 0.439 * red - 0.368 * green - 0.071 * blue;
  }
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([yuv]));
  await new Promise((resolve) => (reader.onload = resolve));
  return [canvas.toDataURL(), reader.result].map((url) => url.split(",")[1]);
}

/** Writes the clip as Y4M, and returns its frames as PNG files' bytes. `glare` is "moving" or "still". */
export async function writeClip(path, name, glare) {
  const { width, height, frames, framesPerSecond } = CLIP;
  const browser = await launch();
  const page = await browser.newPage();
  const parts = [Buffer.from(`YUV4MPEG2 W${width} H${height} F${framesPerSecond}:1 Ip A1:1 C420jpeg\n`)];
  const stills = [];
  const photo = dataUrl(name);
  for (let frame = 0; frame < frames; frame += 1) {
    const [png, yuv] = await page.evaluate(drawFrame, { photo, width, height, phase: (2 * Math.PI * frame) / frames, glare });
    stills.push(Buffer.from(png, "base64"));
    parts.push(Buffer.from("FRAME\n"), Buffer.from(yuv, "base64"));
  }
  await browser.close();
  writeFileSync(path, Buffer.concat(parts));
  return stills;
}

/**
 * As `prepare`: a camera that shows what `globalThis.show(photos)` was last given, a list of `{name, x, y, scale}` with
 * each photo's middle at that share of the frame. It has a torch and a zoom, and keeps its tracks in `globalThis.tracks`.
 */
export const scriptedCamera = (names, { width = 720, height = 1280 } = {}) => (context) => {
  const sources = Object.fromEntries(names.map((name) => [name, dataUrl(name)]));
  return context.addInitScript(installCamera, { sources, width, height });
};

/** Runs in the browser. */
function installCamera({ sources, width, height }) {
  // The blank page that a tab starts on has no camera.
  if (!navigator.mediaDevices) return;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  globalThis.tracks = [];
  globalThis.show = async (photos) => {
    const images = photos.map(({ name }) => Object.assign(new Image(), { src: sources[name] }));
    await Promise.all(images.map((image) => image.decode()));
    context.fillStyle = "#6b5a48";
    context.fillRect(0, 0, width, height);
    for (const [index, { x = 0.5, y = 0.5, scale = 0.9 }] of photos.entries()) {
      const side = images[index].width * scale;
      context.drawImage(images[index], x * width - side / 2, y * height - side / 2, side, side);
    }
  };
  // A canvas sends a frame only when it is drawn on.
  setInterval(() => context.fillRect(0, 0, 1, 1), 250);
  navigator.mediaDevices.getUserMedia = async () => {
    const stream = canvas.captureStream();
    const [track] = stream.getTracks();
    track.getCapabilities = () => ({ torch: true, zoom: { min: 1, max: 10 } });
    track.applyConstraints = async ({ advanced }) => void ([track.asked] = advanced);
    globalThis.tracks.push(track);
    return stream;
  };
}

export const fakeCamera = (path) => [
  "--use-fake-ui-for-media-stream",
  "--use-fake-device-for-media-stream",
  `--use-file-for-fake-video-capture=${path}`,
];
