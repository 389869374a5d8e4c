// The camera itself, and its frames as pixels.

/** A grid that fills the view then has cells of about 70 pixels, which is as much as the reader uses. */
const LONGEST_SIDE = 1280;
/** Ten frames a second follow a hand well enough, and spare the battery. */
const FRAME_INTERVAL_MS = 100;

const NO_CAMERA = "No camera was found. You can still choose a photo.";
/** @type {Record<string, string>} */
const FAILURES = {
  NotAllowedError: "The camera is not allowed here. Allow it in the browser's settings, or choose a photo.",
  NotReadableError: "The camera cannot start; another app may be using it. You can still choose a photo.",
};

async function rearCamera() {
  try {
    const video = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } };
    return await navigator.mediaDevices.getUserMedia({ video });
  } catch (error) {
    throw new Error(FAILURES[error instanceof Error ? error.name : ""] ?? NO_CAMERA, { cause: error });
  }
}

/** @param {MediaStream | undefined} stream */
function release(stream) {
  for (const track of stream?.getTracks() ?? []) track.stop();
}

export class Viewfinder {
  video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, ariaLabel: "Camera" });
  #canvas = document.createElement("canvas");
  /** @type {MediaStream | undefined} */
  #stream;
  #lastFrame = 0;

  /** @param {AbortSignal} signal */
  async open(signal) {
    if (this.#stream) return;
    const stream = await rearCamera();
    // The screen may have been left while the browser asked for permission.
    if (signal.aborted) release(stream);
    signal.throwIfAborted();
    this.video.srcObject = this.#stream = stream;
    await this.video.play();
  }

  close() {
    release(this.#stream);
    this.#stream = undefined;
    this.video.srcObject = null;
  }

  /** The size of the last frame. */
  size() {
    return { width: this.#canvas.width, height: this.#canvas.height };
  }

  /** Waits for the next frame. While the page is hidden there is none. */
  async nextFrame() {
    await new Promise((resolve) => setTimeout(resolve, this.#lastFrame + FRAME_INTERVAL_MS - performance.now()));
    await new Promise(requestAnimationFrame);
    this.#lastFrame = performance.now();
    const { videoWidth, videoHeight } = this.video;
    const context = this.#canvas.getContext("2d", { willReadFrequently: true });
    if (!this.#stream?.active || !videoWidth || !context) {
      throw new Error("The camera has stopped. Try again, or choose a photo.");
    }
    const scale = Math.min(1, LONGEST_SIDE / Math.max(videoWidth, videoHeight));
    const width = (this.#canvas.width = Math.round(videoWidth * scale));
    const height = (this.#canvas.height = Math.round(videoHeight * scale));
    context.drawImage(this.video, 0, 0, width, height);
    return context.getImageData(0, 0, width, height);
  }
}
