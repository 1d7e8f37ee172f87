import type { Matrices } from "./camera.js";

/** Effects have depth, so the camera sees this many pixels in front of the screen and behind it. */
const kDepth = 32768;

export interface Affine {
  a: number;
  b: number;
  c: number;
  d: number;
  tx: number;
  ty: number;
}

/**
 * The camera for a world with Y down, given the way from its pixels to clip space. A view may only turn and move, so
 * the stretch, the skew and any mirroring go into the projection. PixiJS draws into a texture upside down.
 * Undefined if the container has been scaled to nothing.
 */
export function cameraOf({ a, b, c, d, tx, ty }: Affine, isUpsideDown: boolean): Matrices | undefined {
  const determinant = a * d - b * c;
  if (!Number.isFinite(1 / determinant)) return undefined;
  // The directions in the world that point right and up on the target, and the point in its middle.
  const length = Math.hypot(b, d) * (isUpsideDown ? -1 : 1);
  const [upX, upY] = [b / length, d / length];
  const [rightX, rightY] = [-upY, upX];
  const [x, y] = [(c * ty - d * tx) / determinant, (b * tx - a * ty) / determinant];
  const [scale, skew] = [a * rightX + c * rightY, a * upX + c * upY];
  return {
    view: [rightX, upX, 0, 0, rightY, upY, 0, 0, 0, 0, -1, 0, -x * rightX - y * rightY, -x * upX - y * upY, -kDepth, 1],
    projection: [scale, 0, 0, 0, skew, length, 0, 0, 0, 0, -1 / kDepth, 0, 0, 0, -1, 1],
    culling: Math.abs(skew) < 1e-4 * Math.abs(scale),
  };
}
