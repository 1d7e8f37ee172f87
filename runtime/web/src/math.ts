// Plain values, in the forms that three.js, PixiJS and array-based libraries already have.

/** `[x, y, z]`, or anything with `x` and `y`, such as a three.js Vector3 or a PixiJS Point. A missing z is 0. */
export type Vec3Like = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z?: number };
export type QuatLike =
  ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };
/** Linear light: `[r, g, b]`, `[r, g, b, a]`, or anything with `r`, `g` and `b`, such as a three.js Color. */
export type ColorLike =
  ArrayLike<number> | { readonly r: number; readonly g: number; readonly b: number; readonly a?: number };

export type Vec3 = [x: number, y: number, z: number];
export type Color = [r: number, g: number, b: number, a: number];

/** Scales, then rotates, then moves. */
export interface Transform {
  position?: Vec3Like;
  rotation?: QuatLike;
  scale?: Vec3Like | number;
}

// A value of another kind gives NaN, which the runtime refuses.

/** @internal */
export function vec3(value: Vec3Like = [0, 0, 0], missingZ = 0): Vec3 {
  if ("x" in value) return [value.x, value.y, value.z ?? missingZ];
  return [value[0] ?? NaN, value[1] ?? NaN, value[2] ?? missingZ];
}

/** @internal */
export function quat(value: QuatLike = [0, 0, 0, 1]): number[] {
  if ("x" in value) return [value.x, value.y, value.z, value.w];
  return [value[0] ?? NaN, value[1] ?? NaN, value[2] ?? NaN, value[3] ?? NaN];
}

/** @internal */
export function color(value: ColorLike): Color {
  if ("r" in value) return [value.r, value.g, value.b, value.a ?? 1];
  return [value[0] ?? NaN, value[1] ?? NaN, value[2] ?? NaN, value[3] ?? 1];
}

/** @internal */
export function transformRow({ position, rotation, scale = 1 }: Transform): number[] {
  return [
    ...vec3(position),
    ...quat(rotation),
    ...(typeof scale === "number" ? [scale, scale, scale] : vec3(scale, 1)),
  ];
}
