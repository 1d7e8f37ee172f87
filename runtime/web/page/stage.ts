import type { Viewpoint } from "../src/camera.js";
import { ContextBound } from "../src/context_bound.js";
import { fitCanvas, webGl2Of } from "../src/frames.js";
import { DrawList, type World } from "../src/index.js";
import { wasm } from "../src/memory.js";

/** As stage::Backdrop orders them. */
export const kBackdrops = ["Dark", "Light", "Sky"];
/** Smoke costs by the pixel, and a phone has very many. */
const kMostPixels = 2.5e6;

/** Draws a world on the editor's stage. */
export class Stage {
  backdrop = 0;
  hasGround = true;
  groundHeight = 0;
  readonly #canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext;
  readonly #view: ContextBound;
  readonly #list = new DrawList();

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#gl = webGl2Of(canvas, { alpha: false, antialias: false, depth: false });
    this.#view = new ContextBound(
      this.#gl,
      () => wasm.stageCreate(),
      (address) => wasm.stageDispose(address),
    );
  }

  draw(world: World, viewpoint: Viewpoint): void {
    const { clientWidth, clientHeight } = this.#canvas;
    if (clientWidth * clientHeight === 0) return;
    fitCanvas(
      this.#canvas,
      this.#gl,
      Math.min(devicePixelRatio, Math.sqrt(kMostPixels / (clientWidth * clientHeight))),
    );
    this.#list.fill(world, viewpoint, clientWidth / clientHeight);
    this.#view.use((view) =>
      wasm.stageDraw(view, this.#list.address, this.backdrop, this.hasGround, this.groundHeight),
    );
  }
}
