import type { Viewpoint } from "../src/camera.js";
import type { Vec3 } from "../src/math.js";
import type { SharedView } from "./data.js";

const kRadiansPerPixel = 0.006;
const kSteepest = 1.5;
const kHalfView = Math.tan(Math.PI / 8);
/** In pixels of a drag. */
const kArrowKeys: Record<string, [number, number]> = {
  ArrowLeft: [20, 0],
  ArrowRight: [-20, 0],
  ArrowUp: [0, 20],
  ArrowDown: [0, -20],
};

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

/** A camera that one finger or the left button turns, two fingers or the right button move, and a pinch or the wheel zooms. */
export class Orbit {
  readonly #canvas: HTMLCanvasElement;
  readonly #onChange: () => void;
  readonly #pointers = new Map<number, { x: number; y: number }>();
  #home: SharedView = { target: [0, 0, 0], pitch: 0, distances: [1, 1, 1], groundHeight: 0 };
  #target: Vec3 = [0, 0, 0];
  #yaw = 0;
  #pitch = 0;
  #zoom = 1;

  constructor(canvas: HTMLCanvasElement, onChange: () => void) {
    this.#canvas = canvas;
    this.#onChange = onChange;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    });
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of ["pointerup", "pointercancel"] as const) {
      canvas.addEventListener(type, (event) => this.#pointers.delete(event.pointerId));
    }
    canvas.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.#press(event));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("dblclick", () => this.reset());
  }

  reset(home = this.#home): void {
    this.#home = home;
    [this.#target, this.#yaw, this.#pitch, this.#zoom] = [home.target, 0, home.pitch, 1];
    this.#onChange();
  }

  get viewpoint(): Viewpoint {
    const distance = this.#distance;
    const level = Math.cos(this.#pitch) * distance;
    const [x, y, z] = this.#target;
    return {
      eye: [x + Math.sin(this.#yaw) * level, y + Math.sin(this.#pitch) * distance, z + Math.cos(this.#yaw) * level],
      target: this.#target,
      near: Math.min(0.05, distance / 20),
      far: 1e5 + 5000 * distance,
    };
  }

  get #distance(): number {
    const [wide, square, tall] = this.#home.distances;
    const tallness = Math.max(this.#canvas.clientHeight / this.#canvas.clientWidth || 1, 0.5);
    const fitted =
      tallness < 1 ? square + (square - wide) * 2 * (tallness - 1) : square + (tall - square) * (tallness - 1);
    return fitted * this.#zoom;
  }

  #turn(right: number, down: number): void {
    this.#yaw -= right * kRadiansPerPixel;
    this.#pitch = clamp(this.#pitch + down * kRadiansPerPixel, -kSteepest, kSteepest);
    this.#onChange();
  }

  #pan(right: number, down: number): void {
    const metres = (2 * kHalfView * this.#distance) / this.#canvas.clientHeight;
    const [across, up] = [-right * metres, down * metres];
    const [sin, cos, back] = [Math.sin(this.#yaw), Math.cos(this.#yaw), -up * Math.sin(this.#pitch)];
    const [x, y, z] = this.#target;
    this.#target = [x + across * cos + back * sin, y + up * Math.cos(this.#pitch), z - across * sin + back * cos];
    this.#onChange();
  }

  #zoomBy(factor: number): void {
    this.#zoom = clamp(this.#zoom * factor, 0.02, 30);
    this.#onChange();
  }

  #drag({ pointerId, clientX: x, clientY: y, buttons, shiftKey }: PointerEvent): void {
    const last = this.#pointers.get(pointerId);
    if (!last) return;
    const other = [...this.#pointers.values()].find((each) => each !== last);
    if (other) {
      const gap = (from: { x: number; y: number }) => Math.max(Math.hypot(from.x - other.x, from.y - other.y), 1);
      this.#zoomBy(gap(last) / gap({ x, y }));
      this.#pan((x - last.x) / 2, (y - last.y) / 2);
    } else if (shiftKey || buttons > 1) {
      this.#pan(x - last.x, y - last.y);
    } else {
      this.#turn(x - last.x, y - last.y);
    }
    Object.assign(last, { x, y });
  }

  #scroll(event: WheelEvent): void {
    event.preventDefault();
    // A touchpad's pinch comes with the control key, in small steps.
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30) * (event.ctrlKey ? 6 : 1);
    this.#zoomBy(Math.exp(clamp(pixels, -300, 300) * 0.0012));
  }

  #press(event: KeyboardEvent): void {
    const arrow = kArrowKeys[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) this.#turn(...arrow);
    if (event.key === "+" || event.key === "-") this.#zoomBy(event.key === "+" ? 0.9 : 1.1);
  }
}
