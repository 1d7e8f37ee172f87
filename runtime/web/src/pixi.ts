// Effects in a PixiJS 8 scene, with its WebGL renderer.
import { Matrix, RenderContainer, type Renderer } from "pixi.js";
import type { Appearance, Shading } from "./draw_options.js";
import type { Effect } from "./effect.js";
import type { Instance } from "./instance.js";
import { cameraOf } from "./pixi_camera.js";
import { RendererShares } from "./renderer.js";
import { type Budget, type PlayOptions, World } from "./world.js";

export interface ParticlesOptions extends Appearance {
  /** How many pixels one metre of an effect spans. The default is 100. */
  pixelsPerMetre?: number;
  budget?: Budget;
}

export interface PixiPlayOptions extends PlayOptions {
  /** In degrees, clockwise, in place of `rotation`. */
  angle?: number;
}

const kTintGlsl = `
uniform vec4 pixiTint;
void motesShade(inout MotesPixel pixel) { pixel.color *= vec4(fromSrgb(pixiTint.rgb), pixiTint.a); }`;

const toClip = new Matrix();

/** PixiJS packs a tint and an alpha into a word, with red lowest. */
function tintShading(gl: WebGL2RenderingContext, words: number[]): Shading | undefined {
  const tint = [0, 8, 16, 24].map((shift) => words.reduce((part, word) => (part * ((word >>> shift) & 255)) / 255, 1));
  if (tint.every((part) => part === 1)) return undefined;
  return { glsl: kTintGlsl, setUniforms: (program) => gl.uniform4fv(gl.getUniformLocation(program, "pixiTint"), tint) };
}

/**
 * Plays effects in its own pixels, with Y down, and draws them in its turn among its siblings. Its transform, alpha,
 * tint, mask and filters apply to all of its particles. To move an emitter and leave its particles behind, move the
 * instance.
 */
export class Particles extends RenderContainer {
  readonly world: World;
  /** All but the world's may be changed at any time. */
  readonly options: ParticlesOptions;
  readonly #renderers = new RendererShares();

  constructor(options: ParticlesOptions = {}) {
    super({ label: "Particles" });
    this.options = { ...options };
    this.world = new World({ ...options, up: "-y", unitsPerMetre: options.pixelsPerMetre ?? 100 });
  }

  play(effect: Effect, { angle, ...options }: PixiPlayOptions = {}): Instance {
    if (angle === undefined) return this.world.play(effect, options);
    const half = (angle * Math.PI) / 360;
    return this.world.play(effect, { ...options, rotation: [0, 0, Math.sin(half), Math.cos(half)] });
  }

  /** Call it once a frame, with `ticker.elapsedMS / 1000`. */
  update(seconds: number): void {
    this.world.update(seconds);
    this.onViewUpdate();
  }

  protected override updateBounds(): void {
    this._bounds.clear();
    for (const instance of this.world.instances) {
      const box = instance.bounds();
      if (box) this._bounds.addFrame(box.min[0], box.min[1], box.max[0], box.max[1]);
    }
  }

  override render(renderer: Renderer): void {
    if (!("gl" in renderer)) throw new TypeError('Motes: drawing needs WebGL, so give PixiJS `preference: "webgl"`');
    if (this.world.isEmpty) return;
    const { projectionMatrix, worldTransformMatrix, worldColor, offset } = renderer.globalUniforms.globalUniformData;
    toClip
      .copyFrom(worldTransformMatrix)
      .append(this.groupTransform)
      .translate(-offset.x, -offset.y)
      .prepend(projectionMatrix);
    const camera = cameraOf(toClip, projectionMatrix.d > 0);
    const shading = tintShading(renderer.gl, [worldColor, this.groupColorAlpha]);
    if (camera) this.#renderers.of(renderer.gl).draw(this.world, camera, { ...this.options, shading });
  }

  /** Also kills every instance, and frees all that was drawn with. */
  override destroy(...options: Parameters<RenderContainer["destroy"]>): void {
    this.world.dispose();
    this.#renderers.dispose();
    super.destroy(...options);
  }
}
