// What a game imports, left where the tests' functions can reach it from within the page.
import * as motes from "motes";
import { Particles as PixiParticles } from "motes/pixi";
import { Particles as ThreeParticles } from "motes/three";
import * as PIXI from "pixi.js";
import * as THREE from "three";
import * as quarks from "three.quarks";

/** Loads an effect that the test spells out. */
function inline(emitters: object[], rest: object = {}): Promise<motes.Effect> {
  return motes.loadEffect(URL.createObjectURL(new Blob([JSON.stringify({ motes: 1, emitters, ...rest })])));
}

/** One still, square particle. */
function square(color: string, size: number, renderer: object = {}): Promise<motes.Effect> {
  const renderers = [{ type: "sprite", texture: "builtin:square", ...renderer }];
  return inline([
    { name: "square", spawners: [{ type: "burst", count: 1 }], initial: { lifetime: 1e4, size, color }, renderers },
  ]);
}

function newCanvas(side: number): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { width: side, height: side });
}

/** What a canvas shows now, top row first. */
function pixelsOf(canvas: HTMLCanvasElement, x = 0, y = 0, side = canvas.width): number[] {
  const copy = newCanvas(canvas.width).getContext("2d", { willReadFrequently: true });
  copy?.drawImage(canvas, 0, 0);
  return [...(copy?.getImageData(x, y, side, side).data ?? [])];
}

const colorAt = (canvas: HTMLCanvasElement, x: number, y: number) => pixelsOf(canvas, x, y, 1).slice(0, 3);
/** Colours come out as the effect gives them. */
const plain = { post: { bloom: 0, toneMapping: false } };

const tools = {
  motes,
  THREE,
  PIXI,
  quarks,
  ThreeParticles,
  PixiParticles,
  inline,
  square,
  newCanvas,
  pixelsOf,
  colorAt,
  plain,
};

declare global {
  var app: typeof tools;
}
globalThis.app = tools;
