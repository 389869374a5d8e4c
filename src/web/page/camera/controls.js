// The torch and the zoom, for a camera that has them.

/** @import {Viewfinder} from "./viewfinder.js" */

/** Beyond this, zoom only enlarges pixels and the shake of a hand. */
const MOST_ZOOM = 5;

export class Controls {
  element = Object.assign(document.createElement("div"), { className: "camera-controls" });
  #torch = Object.assign(document.createElement("button"), { type: "button", textContent: "Torch" });
  #zoom = Object.assign(document.createElement("input"), { type: "range", step: "0.1" });
  #zoomLabel = Object.assign(document.createElement("label"), { textContent: "Zoom" });
  #viewfinder;

  /** @param {Viewfinder} viewfinder */
  constructor(viewfinder) {
    this.#viewfinder = viewfinder;
    this.#torch.onclick = () => viewfinder.adjust({ torch: !viewfinder.settings.torch }).then(() => this.show());
    this.#zoom.oninput = () => viewfinder.adjust({ zoom: this.#zoom.valueAsNumber }).then(() => this.show());
    this.#zoomLabel.append(this.#zoom);
    this.element.append(this.#zoomLabel, this.#torch);
  }

  show() {
    const { abilities, settings } = this.#viewfinder;
    const { min = 1, max = 1 } = abilities.zoom ?? {};
    this.#torch.hidden = !abilities.torch;
    this.#torch.setAttribute("aria-pressed", String(Boolean(settings.torch)));
    this.#zoomLabel.hidden = max <= min;
    // Webcams count zoom from 100, and phones from 1 or from their widest lens.
    const normal = Math.max(1, min);
    Object.assign(this.#zoom, { min: String(min), max: String(Math.min(max, MOST_ZOOM * normal)), value: String(settings.zoom ?? normal) });
  }
}
