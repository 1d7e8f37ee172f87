import { byId, fillSlider } from "./dom.js";
import type { Playhead } from "./playhead.js";

/** The bar with play, restart and the time slider. */
export class Transport {
  playhead: Playhead | undefined;
  readonly #play = byId("play", HTMLButtonElement);
  readonly #slider = byId("scrub", HTMLInputElement);
  readonly #clock = byId("clock", HTMLElement);
  /** Playing waits while the slider is held. */
  isHeld = false;

  constructor() {
    this.#play.addEventListener("click", () => this.#toggle());
    byId("restart", HTMLButtonElement).addEventListener("click", () => this.playhead?.restart());
    this.#slider.addEventListener("input", () => this.playhead?.seek(this.#slider.valueAsNumber));
    this.#slider.addEventListener("pointerdown", () => (this.isHeld = true));
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (this.isHeld = false));
    addEventListener("keydown", (event) => {
      const isFree =
        [document.body, this.#slider].includes(event.target as HTMLElement) ||
        event.target instanceof HTMLCanvasElement;
      if (event.key !== " " || !isFree) return;
      event.preventDefault();
      this.#toggle();
    });
  }

  refresh(): void {
    if (!this.playhead) return;
    const {
      time,
      isPlaying,
      range: [from, to],
    } = this.playhead;
    const label = isPlaying ? "Pause" : "Play";
    if (this.#play.ariaLabel !== label) Object.assign(this.#play, { ariaLabel: label, title: `${label} (Space)` });
    Object.assign(this.#slider, { min: from, max: to });
    if (!this.isHeld) this.#slider.valueAsNumber = time;
    fillSlider(this.#slider);
    this.#clock.textContent = `${Math.min(time, to).toFixed(2)} s`;
  }

  #toggle(): void {
    if (this.playhead) this.playhead.isPlaying = !this.playhead.isPlaying;
  }
}
