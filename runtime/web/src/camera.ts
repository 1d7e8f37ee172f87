import type { Vec3Like } from "./math.js";

/** The game's own matrices, column by column, as WebGL takes them. */
export interface Matrices {
  view: ArrayLike<number>;
  projection: ArrayLike<number>;
  /** Whether depth runs from 1 at the near plane to 0 at the far one, with EXT_clip_control. */
  reversedDepth?: boolean;
  /** False draws what is out of view too. */
  culling?: boolean;
}

/** A camera that stands at `eye` and looks at `target`. */
export interface Viewpoint {
  eye: Vec3Like;
  target?: Vec3Like;
  up?: Vec3Like;
  /** The vertical field of view, in degrees. The default is 45. */
  fieldOfView?: number;
  /** Makes it orthographic, with this many metres from bottom to top. */
  height?: number;
  near?: number;
  far?: number;
}

export type Camera = Matrices | Viewpoint;
