import { indexOfName } from "./errors.js";
import { color, type ColorLike, vec3, type Vec3Like } from "./math.js";

/** Colours are linear. Give `end` for linear fog, `density` for exponential or `squaredDensity` for its square. */
export interface Fog {
  color: ColorLike;
  start?: number;
  end?: number;
  density?: number;
  squaredDensity?: number;
  isRadial?: boolean;
}

/** The game's own shading of every particle. */
export interface Shading {
  /** GLSL ES 3.00 that defines `void motesShade(inout MotesPixel pixel)`. */
  glsl: string;
  /** Sets its uniforms in a program, which is in use. It is called for each program that a draw uses. */
  setUniforms?: (program: WebGLProgram) => void;
}

/** How particles look. */
export interface Appearance {
  /**
   * "full", the default, is the editor's: blended in linear light and antialiased, with bloom and tone mapping of the
   * particles alone. "direct" blends straight into the framebuffer, and "minimal" never copies that either.
   */
  look?: "full" | "direct" | "minimal";
  post?: { bloom?: number; bloomThreshold?: number; exposure?: number; toneMapping?: boolean };
  /** For the full look. 1 is no antialiasing. */
  samples?: number;
  /** What lit particles receive. */
  lighting?: { toSun?: Vec3Like; sun?: ColorLike; ambient?: ColorLike };
}

export interface DrawOptions extends Appearance {
  /** "gamma", the default, for a canvas. "linear" for a floating-point or sRGB framebuffer. */
  target?: "gamma" | "linear";
  fog?: Fog | undefined;
  shading?: Shading | undefined;
}

/** @internal In the order of native/renderer.cpp. NaN leaves the runtime's default. */
export function optionsRow({
  target = "gamma",
  look = "full",
  post = {},
  samples,
  lighting = {},
  fog,
}: DrawOptions): number[] {
  const unset = [NaN, NaN, NaN, NaN];
  const numbers = [post.bloom, post.bloomThreshold, post.exposure, post.toneMapping, samples];
  const fogNumbers = [fog?.start, fog?.end, fog?.density, fog?.squaredDensity, fog?.isRadial];
  return [
    indexOfName(["gamma", "linear"], target, "target"),
    indexOfName(["full", "direct", "minimal"], look, "look"),
    ...vec3(lighting.toSun ?? unset),
    ...[lighting.sun, lighting.ambient, fog?.color].flatMap((each) => color(each ?? unset)),
    ...[...numbers, ...fogNumbers].map(Number),
  ];
}
