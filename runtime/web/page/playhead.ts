import { type Effect, type Instance, type ParameterValue, World } from "../src/index.js";
import type { SharedEffect } from "./data.js";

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
  readonly #prewarm: number;
  readonly #duration: number | undefined;
  readonly #parameters = new Map<string, ParameterValue>();
  /** An endless effect's state where the slider starts, so that going back needn't play it all again. */
  #checkpoint: { time: number; snapshot: Uint8Array } | undefined;
  #goal: number | undefined = 0;
  #mustRewind = false;

  constructor(effect: Effect, { prewarm, duration }: SharedEffect) {
    // The prewarm is played as the time before 0, so that a long one is spread over frames too.
    this.#instance = this.world.play(effect, { seed: effect.seed, prewarm: 0, keep: true });
    this.#prewarm = prewarm;
    this.#duration = duration;
  }

  get #reached(): number {
    return this.#instance.time - this.#prewarm;
  }

  get time(): number {
    return this.#goal ?? this.#reached;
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
    const time = this.#reached;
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
    if (this.#mustRewind || goal < this.#reached - 1e-6) this.#rewind();
    let stride = kShortestStride;
    // At least once, or a rewind that takes all the time would get nowhere.
    do {
      const time = this.#reached + stride;
      this.#instance.seek(Math.max(Math.min(time, goal) + this.#prewarm, this.#instance.time));
      if (time >= goal) this.#goal = undefined;
      stride *= 2;
    } while (this.#goal !== undefined && performance.now() < deadline);
  }
}
