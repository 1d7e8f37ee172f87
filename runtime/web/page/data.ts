// What `motes share` writes into the page: see editor/share/page.cpp.
import type { Vec3 } from "../src/math.js";

export interface SharedParameter {
  name: string;
  help: string;
  /** A number's limits, if its file gives them. */
  min?: number;
  max?: number;
}

export interface SharedView {
  target: Vec3;
  /** Radians above the horizon. */
  pitch: number;
  /** From how far the effect fills a view whose width over height is 2, 1 and a half. */
  distances: [wide: number, square: number, tall: number];
  groundHeight: number;
}

export interface SharedEffect {
  title: string;
  /** Its own file's path among `files`. */
  path: string;
  /** Each file's path and its bytes in base64. */
  files: [path: string, base64: string][];
  parameters: SharedParameter[];
  view: SharedView;
  /** In seconds, as are the next two. */
  prewarm: number;
  /** When it has finished. An endless effect has none. */
  duration?: number;
  /** When a still picture shows the most. */
  bestMoment: number;
  /** A WebP picture in base64, for a gallery. */
  thumbnail?: string;
}

export interface SharedPage {
  title: string;
  effects: SharedEffect[];
}

export function fetchBase64(base64: string): Promise<Response> {
  return fetch(`data:;base64,${base64}`);
}
