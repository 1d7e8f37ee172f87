import type { Camera } from "./camera.js";
import type { DrawOptions } from "./draw_options.js";
import type { Effect } from "./effect.js";
import { animate, fitCanvas, webGl2Of } from "./frames.js";
import type { Instance } from "./instance.js";
import { Renderer } from "./renderer.js";
import { type PlayOptions, World, type WorldOptions } from "./world.js";

export interface CanvasOptions extends WorldOptions, DrawOptions {
  camera?: Camera;
  /** Red, green and blue as the screen shows them, from 0 to 1. With none, the page shows through. */
  background?: readonly [number, number, number];
  /** The default is the screen's, up to 2. */
  pixelRatio?: number;
  /** False leaves the calls of `update` and `draw` to you. */
  autoStart?: boolean;
}

/** Plays effects on a canvas of their own, which it keeps at the size that the page gives it. */
export class CanvasPlayer {
  readonly canvas: HTMLCanvasElement;
  readonly world: World;
  readonly renderer: Renderer;
  /** All but the world's may be changed at any time. */
  readonly options: Omit<CanvasOptions, "camera" | "autoStart">;
  camera: Camera;
  readonly #stop: (() => void) | undefined;

  constructor(canvas: HTMLCanvasElement, options: CanvasOptions = {}) {
    this.canvas = canvas;
    this.options = { ...options };
    this.camera = options.camera ?? { eye: [0, 2.5, 6], target: [0, 1, 0] };
    this.world = new World(options);
    // The full look antialiases in a buffer of its own.
    this.renderer = new Renderer(webGl2Of(canvas, { antialias: (options.look ?? "full") !== "full" }));
    if (options.autoStart === false) return;
    this.#stop = animate((seconds) => {
      this.update(seconds);
      this.draw();
    });
  }

  play(effect: Effect, options?: PlayOptions): Instance {
    return this.world.play(effect, options);
  }

  update(seconds: number): void {
    this.world.update(seconds);
  }

  draw(): void {
    const { gl } = this.renderer;
    const { background, pixelRatio = Math.min(devicePixelRatio, 2) } = this.options;
    fitCanvas(this.canvas, gl, pixelRatio);
    gl.clearColor(...(background ?? [0, 0, 0]), background ? 1 : 0);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    this.renderer.draw(this.world, this.camera, this.options);
  }

  /** Kills every instance, frees all that was drawn with, and leaves only the background on the canvas. */
  dispose(): void {
    this.#stop?.();
    this.renderer.dispose();
    this.world.dispose();
    this.draw();
  }
}
