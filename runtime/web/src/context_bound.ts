import type { Address } from "./exports.js";
import { Context, type Uniforms } from "./webgl_context.js";

/** One of the module's objects that holds things in a WebGL context. It is made on first use, and again after a loss. */
export class ContextBound {
  readonly #gl: WebGL2RenderingContext;
  readonly #create: () => Address;
  readonly #destroy: (address: Address) => void;
  #made: { context: Context; address: Address } | undefined;

  constructor(gl: WebGL2RenderingContext, create: () => Address, destroy: (address: Address) => void) {
    this.#gl = gl;
    this.#create = create;
    this.#destroy = destroy;
    gl.canvas.addEventListener("webglcontextlost", this.#onLost);
  }

  /** Undefined while the context is lost. */
  use<T>(call: (address: Address) => T, shading?: Uniforms): T | undefined {
    if (this.#gl.isContextLost()) return undefined;
    if (!this.#made) {
      const context = new Context(this.#gl);
      this.#made = { context, address: context.use(this.#create) };
    }
    const { context, address } = this.#made;
    context.shading = shading;
    return context.use(() => call(address));
  }

  dispose(): void {
    this.#gl.canvas.removeEventListener("webglcontextlost", this.#onLost);
    this.#free();
  }

  #free(): void {
    const made = this.#made;
    this.#made = undefined;
    made?.context.use(() => this.#destroy(made.address));
  }

  readonly #onLost = (event: Event): void => {
    // Or the browser would never restore it.
    event.preventDefault();
    this.#free();
  };
}
