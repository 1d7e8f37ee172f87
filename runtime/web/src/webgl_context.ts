// What OpenGL keeps for a context and WebGL doesn't: numbers for its objects, and a list of extensions that are on.

/** Those that the renderer uses, or whose state it must put back. */
const kExtensions = [
  "EXT_color_buffer_float",
  "EXT_color_buffer_half_float",
  "OES_texture_float_linear",
  "WEBGL_clip_cull_distance",
  "WEBGL_compressed_texture_s3tc",
  "WEBGL_compressed_texture_s3tc_srgb",
  "WEBGL_compressed_texture_etc",
  "EXT_texture_compression_bptc",
  "EXT_texture_compression_rgtc",
];

export interface Uniforms {
  setUniforms?: (program: WebGLProgram) => void;
}

/** It lasts until the context is lost. */
export class Context {
  /** The one that the module is calling into. */
  static current: Context;

  readonly gl: WebGL2RenderingContext;
  readonly extensions: string[];
  /** State that has been asked for or set during this call. Asking makes a browser wait for its GPU process. */
  readonly known = new Map<number, unknown>();
  /** Likewise for samplers, which only the module can change. */
  readonly samplerSettings = new WeakMap<WebGLSampler, Map<number, number>>();
  readonly locations = new WeakMap<WebGLProgram, WebGLUniformLocation[]>();
  program: WebGLProgram | null = null;
  shading: Uniforms | undefined;

  readonly #objects = new Map<number, object>();
  readonly #names = new Map<object, number>();
  /** The host's objects, which have names only for the length of a call. */
  readonly #borrowed: number[] = [];
  #lastName = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.extensions = kExtensions.filter((name) => gl.getExtension(name) !== null).map((name) => `GL_${name}`);
  }

  add(object: object | null): number {
    if (!object) return 0;
    do this.#lastName = (this.#lastName % 0x7fffffff) + 1;
    while (this.#objects.has(this.#lastName));
    this.#objects.set(this.#lastName, object);
    this.#names.set(object, this.#lastName);
    return this.#lastName;
  }

  object(name: number): object | null {
    return this.#objects.get(name) ?? null;
  }

  nameOf(object: object): number {
    let name = this.#names.get(object);
    if (name === undefined) this.#borrowed.push((name = this.add(object)));
    return name;
  }

  remove(name: number): object | null {
    const object = this.object(name);
    this.#objects.delete(name);
    if (object) this.#names.delete(object);
    return object;
  }

  /** Runs a call that draws. The renderer puts back OpenGL's state, and this the state that only WebGL has. */
  use<T>(call: () => T): T {
    const { gl } = this;
    const unpacking = [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL].filter((name) =>
      gl.getParameter(name),
    );
    for (const name of unpacking) gl.pixelStorei(name, false);
    Context.current = this;
    try {
      return call();
    } finally {
      for (const name of unpacking) gl.pixelStorei(name, true);
      for (const name of this.#borrowed.splice(0)) this.remove(name);
      this.known.clear();
      this.program = null;
    }
  }
}
