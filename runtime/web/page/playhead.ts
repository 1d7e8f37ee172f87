import { type Effect, type Instance, type ParameterValue, World } from "../src/index.js";

/** The seconds of an endless effect that the slider spans at a time. */
const kWindow = 10;
const kRestBeforeLooping = 0.5;
/** A machine that can't keep up plays slowly, as the editor does, and a hidden tab waits. */
const kLongestFrame = 0.1;
const kSeekMillisecondsPerFrame = 30;
const kShortestStride = 1 / 30;

/** Plays one effect on a clock that can be paused and moved. A long seek is spread over frames. */
export class Playhead {
  readonly world = new World({ budget: { stepsPerUpdate: Infinity } });
  isPlaying = true;
  readonly #instance: Instance;
  readonly #duration: number | undefined;
  readonly #parameters = new Map<string, ParameterValue>();
  /** An endless effect's state where the slider starts, so that going back needn't play it all again. */
  #checkpoint: { time: number; snapshot: Uint8Array } | undefined;
  #goal: number | undefined = 0;
  #mustRewind = false;

  constructor(effect: Effect, duration: number | undefined) {
    this.#instance = this.world.play(effect, { seed: effect.seed, keep: true });
    this.#duration = duration;
  }

  get time(): number {
    return this.#goal ?? this.#instance.time;
  }

  get isSeeking(): boolean {
    return this.#goal !== undefined;
  }

  get range(): [from: number, to: number] {
    const from = this.#checkpoint?.time ?? 0;
    return [from, this.#duration ?? from + kWindow];
  }

  seek(time: number): void {
    this.#goal = time;
  }

  restart(): void {
    this.#checkpoint = undefined;
    this.#mustRewind = true;
    this.seek(0);
  }

  setParameter(name: string, value: ParameterValue): void {
    this.#instance.setParameter(name, value);
    this.#parameters.set(name, value);
    if (this.isPlaying) return;
    // A paused picture shows what the new value would have led to.
    this.#mustRewind = true;
    this.seek(this.time);
  }

  /** Returns whether the picture has changed. */
  advance(seconds: number): boolean {
    if (this.#goal !== undefined) {
      this.#approach(this.#goal);
    } else if (this.isPlaying) {
      this.#play(Math.min(seconds, kLongestFrame));
    } else {
      return false;
    }
    return true;
  }

  #play(seconds: number): void {
    this.world.update(seconds);
    const { time } = this.#instance;
    if (this.#duration !== undefined) {
      if (time > Math.max(this.#duration + kRestBeforeLooping, 1)) this.restart();
    } else if (time > this.range[1]) {
      this.#checkpoint = { time, snapshot: this.#instance.snapshot() };
    }
  }

  #rewind(): void {
    this.#mustRewind = false;
    if (this.#checkpoint) this.#instance.restore(this.#checkpoint.snapshot);
    else this.#instance.restart();
    for (const [name, value] of this.#parameters) this.#instance.setParameter(name, value);
  }

  #approach(goal: number): void {
    const deadline = performance.now() + kSeekMillisecondsPerFrame;
    if (this.#mustRewind || goal < this.#instance.time - 1e-6) this.#rewind();
    for (let stride = kShortestStride; this.#goal !== undefined && performance.now() < deadline; stride *= 2) {
      const time = this.#instance.time + stride;
      this.#instance.seek(Math.min(time, Math.max(goal, this.#instance.time)));
      if (time >= goal) this.#goal = undefined;
    }
  }
}
