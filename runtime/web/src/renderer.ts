import type { Camera } from "./camera.js";
import { ContextBound } from "./context_bound.js";
import { DrawList } from "./draw_list.js";
import { type DrawOptions, optionsRow } from "./draw_options.js";
import type { Effect } from "./effect.js";
import type { Diagnostic } from "./errors.js";
import type { Address } from "./exports.js";
import { filesVersion } from "./files.js";
import { lend, row, takeJson, wasm } from "./memory.js";
import type { World } from "./world.js";

/**
 * Draws particles into a context's current framebuffer and viewport, tested against the depth that is there. It puts
 * back all the state that it touches. While the context is lost it draws nothing, and afterwards it loads again.
 */
export class Renderer {
  readonly gl: WebGL2RenderingContext;
  /** Is told once of each shader or asset that can't be drawn. */
  onProblem = (problem: Diagnostic): void => console.warn(`Motes: ${problem.message}`);

  readonly #native: ContextBound;
  readonly #list = new DrawList();
  readonly #reported = new Set<string>();
  #filesVersion = filesVersion();
  #isDisposed = false;

  constructor(gl: WebGL2RenderingContext) {
    if (!(gl instanceof WebGL2RenderingContext)) throw new TypeError("Motes: drawing needs a WebGL 2 context");
    this.gl = gl;
    this.#native = new ContextBound(
      gl,
      () => wasm.rendererCreate(),
      (address) => wasm.rendererDispose(address),
    );
  }

  /** Returns the number of draw calls. */
  draw(world: World, camera: Camera, options: DrawOptions = {}): number {
    if (world.isEmpty || this.#isDisposed) return 0;
    const viewport = "view" in camera ? null : (this.gl.getParameter(this.gl.VIEWPORT) as Int32Array | null);
    this.#list.fill(world, camera, (viewport?.[2] ?? 1) / (viewport?.[3] ?? 1));
    return this.drawList(this.#list, options);
  }

  drawList(list: DrawList, options: DrawOptions = {}): number {
    if (list.address === 0) return 0;
    return this.#call(options, (renderer, ...rest) => wasm.rendererDraw(renderer, list.address, ...rest)) ?? 0;
  }

  /** Loads an effect's textures and compiles its shaders now, which its first draw with those options otherwise does. */
  prepare(effect: Effect, options: DrawOptions = {}): void {
    const { address } = effect;
    this.#call(options, (renderer, ...rest) => wasm.rendererPrepare(renderer, address, ...rest));
  }

  /** Frees all that it has in the context. It draws nothing from then on. */
  dispose(): void {
    this.#isDisposed = true;
    this.#native.dispose();
    this.#list.dispose();
  }

  #call<T>(
    options: DrawOptions,
    call: (renderer: Address, row: Address, glsl: Address, size: number) => T,
  ): T | undefined {
    if (this.#isDisposed) return undefined;
    const numbers = optionsRow(options);
    let problems: Diagnostic[] = [];
    const result = this.#native.use((renderer) => {
      if (this.#filesVersion !== filesVersion()) wasm.rendererReload(renderer);
      this.#filesVersion = filesVersion();
      const answer = lend(options.shading?.glsl ?? "", (glsl, size) => call(renderer, row(numbers), glsl, size));
      if (wasm.rendererDiagnostics(renderer) !== 0 && !this.gl.isContextLost()) problems = takeJson() as Diagnostic[];
      return answer;
    }, options.shading);
    for (const problem of problems) {
      if (this.#reported.has(problem.message)) continue;
      this.#reported.add(problem.message);
      this.onProblem(problem);
    }
    return result;
  }
}

const shared = new WeakMap<WebGL2RenderingContext, { renderer: Renderer; users: number }>();

/** @internal A scene object's share of each context's one renderer, so that shaders and textures are loaded once. */
export class RendererShares {
  readonly #contexts = new Set<WebGL2RenderingContext>();

  of(gl: WebGL2RenderingContext): Renderer {
    const entry = shared.get(gl) ?? { renderer: new Renderer(gl), users: 0 };
    shared.set(gl, entry);
    if (!this.#contexts.has(gl)) ++entry.users;
    this.#contexts.add(gl);
    return entry.renderer;
  }

  dispose(): void {
    for (const gl of this.#contexts) {
      const entry = shared.get(gl);
      if (!entry || --entry.users > 0) continue;
      entry.renderer.dispose();
      shared.delete(gl);
    }
    this.#contexts.clear();
  }
}
