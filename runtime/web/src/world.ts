import type { Effect } from "./effect.js";
import { type Diagnostic, indexOfName, MotesError } from "./errors.js";
import type { Address, InstanceId } from "./exports.js";
import { Instance, type ParameterValue, type Signal } from "./instance.js";
import { type Transform, transformRow, vec3, type Vec3Like } from "./math.js";
import { isRunning, lend, row, takeJson, takeReply, wasm } from "./memory.js";

export interface WorldOptions {
  /** Effects are made with Y up, and are stood upright along this. "-y" is a screen's: X to the right and Y down. */
  up?: "y" | "z" | "-y";
  /** How many of the game's units, such as pixels, one metre of an effect spans. The default is 1. */
  unitsPerMetre?: number;
  budget?: Budget;
}

/** Limits that trade exactness for a steady frame. */
export interface Budget {
  /** Past this many live particles, instances give way: the lowest `priority` first, then the oldest. */
  particles?: number;
  bytes?: number;
  /**
   * How far one update catches up after a long frame, as when a hidden tab comes back. By default a cheap effect
   * catches up exactly, and a costly one drops the time. With Infinity none is dropped, as on a server.
   */
  stepsPerUpdate?: number;
  quality?: "low" | "medium" | "high";
}

export interface PlayOptions extends Transform {
  /** With none, each play looks different. */
  seed?: number;
  timeScale?: number;
  /** Seconds already played at the start. With none, the file's. */
  prewarm?: number;
  priority?: number;
  /** Keeps the instance after it has finished, until it is killed: to restart it, seek it or spawn into it. */
  keep?: boolean;
  parameters?: Readonly<Record<string, ParameterValue>>;
  onSignal?: (signal: Signal) => void;
}

/** Ground. Its origin is at the first sample. */
export interface HeightField extends Transform {
  /** Row by row. A row runs along x. */
  heights: Float32Array;
  columns: number;
  /** Between columns, and between rows. */
  spacing?: readonly [number, number];
}

type Event = Omit<Signal, "instance"> & { type: string; id: string };

/** Plays effects. It needs no canvas, so it also runs in a worker or in Node.js. */
export class World {
  readonly #up: number;
  readonly #unitsPerMetre: number;
  readonly #budget: number[];
  readonly #instances = new Map<InstanceId, Instance>();
  #address: Address = 0;
  #isDisposed = false;

  constructor({ up = "y", unitsPerMetre = 1, budget = {} }: WorldOptions = {}) {
    const { particles, bytes, stepsPerUpdate, quality = "high" } = budget;
    const limits = [particles, bytes, stepsPerUpdate];
    if (!(unitsPerMetre > 0 && unitsPerMetre < Infinity) || limits.some((limit) => !((limit ?? 0) >= 0))) {
      throw new RangeError("Motes: a world's scale must be a positive number, and its limits can't be negative");
    }
    this.#up = indexOfName(["y", "z", "-y"], up, "up axis");
    this.#unitsPerMetre = unitsPerMetre;
    this.#budget = [...limits.map((limit) => limit ?? NaN), indexOfName(["low", "medium", "high"], quality, "quality")];
  }

  /** @internal A world may be made before the runtime has loaded, so its other half is made when it is first needed. */
  get address(): Address {
    if (this.#isDisposed) throw new Error("Motes: the world has been disposed of");
    if (!isRunning) throw new Error("Motes: the runtime loads with the first effect, so await loadEffect first");
    if (this.#address === 0) {
      this.#address = wasm.worldCreate(this.#up, this.#unitsPerMetre);
      wasm.worldSetBudget(this.#address, row(this.#budget));
    }
    return this.#address;
  }

  /** Those that are alive, the oldest first. */
  get instances(): Instance[] {
    return [...this.#instances.values()];
  }

  get isEmpty(): boolean {
    return this.#instances.size === 0;
  }

  get particleCount(): number {
    return this.isEmpty ? 0 : wasm.worldParticleCount(this.address);
  }

  play(effect: Effect, options: PlayOptions = {}): Instance {
    const { seed, timeScale = 1, prewarm, priority = 0, keep = false, parameters = {} } = options;
    const numbers = [
      ...transformRow(options),
      seed === undefined ? NaN : seed >>> 0,
      timeScale,
      prewarm ?? NaN,
      priority,
      +keep,
    ];
    const id = wasm.worldPlay(this.address, effect.address, row(numbers));
    if (id === 0n)
      throw new RangeError(`Motes: ${effect.files.path} can't play: an option is out of range, or memory is full`);
    const instance = this.#adopt(id, effect);
    instance.onSignal = options.onSignal;
    try {
      for (const [name, value] of Object.entries(parameters)) instance.setParameter(name, value);
    } catch (thrown) {
      instance.kill();
      throw thrown;
    }
    return instance;
  }

  /** Advances every instance. Call it once a frame, with however long that took. */
  update(seconds: number): void {
    if (!(seconds >= 0 && seconds < Infinity)) throw new RangeError(`Motes: a frame can't last ${seconds} seconds`);
    if (this.#address === 0) return;
    const count = wasm.worldUpdate(this.#address, seconds);
    if (count < 0) throw new RangeError(`Motes: a frame can't last ${seconds} seconds`);
    if (count > 0) this.#dispatchEvents();
  }

  /** The positions from which emitters' `lod` distances are measured. With none, everything is at full detail. */
  setViewers(positions: readonly Vec3Like[]): void {
    if (wasm.worldSetViewers(this.address, row(positions.flatMap((each) => vec3(each))), positions.length) === 0) {
      throw new RangeError("Motes: a viewer's position isn't finite");
    }
  }

  /** Gives every instance's `heightField` solids of that name their ground. It is copied. */
  setHeightField(name: string, field: HeightField): void {
    const { heights, columns, spacing = [1, 1] } = field;
    const numbers = [columns, heights.length / columns, ...spacing, ...transformRow(field)];
    const world = this.address;
    const isSet = lend(name, (text, size) =>
      lend(heights, (samples) => wasm.worldSetHeightField(world, text, size, samples, heights.length, row(numbers))),
    );
    if (isSet === 0)
      throw new RangeError(`Motes: the height field "${name}" needs finite heights, in 2 by 2 whole rows or more`);
  }

  /** The state of every instance, which a native game or server can restore too. */
  snapshot(): Uint8Array<ArrayBuffer> {
    wasm.worldSnapshot(this.address);
    return takeReply();
  }

  /**
   * Replaces all instances with the snapshot's, and returns them. `effects` must hold each one that was playing. An
   * Instance that is in the snapshot and still alive goes on standing for it.
   */
  restore(snapshot: Uint8Array, effects: readonly Effect[]): Instance[] {
    const world = this.address;
    const isRestored = lend(
      Uint32Array.from(effects, (effect) => effect.address),
      (list) => lend(snapshot, (bytes, size) => wasm.worldRestore(world, bytes, size, list, effects.length)),
    );
    if (isRestored === 0) throw new MotesError(takeJson() as Diagnostic[]);
    const restored = new Map(
      (takeJson() as [string, number][]).map(([id, effect]) => [BigInt.asIntN(64, BigInt(id)), effects[effect]]),
    );
    for (const [id, instance] of this.#instances) if (restored.get(id) !== instance.effect) instance.end();
    for (const [id, effect] of restored) if (effect && !this.#instances.has(id)) this.#adopt(id, effect);
    return this.instances;
  }

  /** Kills every instance, and frees the world. */
  dispose(): void {
    for (const instance of this.instances) instance.end();
    if (this.#address !== 0) wasm.worldDispose(this.#address);
    this.#address = 0;
    this.#isDisposed = true;
  }

  /** @internal */
  forget(id: InstanceId): void {
    this.#instances.delete(id);
  }

  #adopt(id: InstanceId, effect: Effect): Instance {
    const instance = new Instance(this, id, effect);
    this.#instances.set(id, instance);
    return instance;
  }

  #dispatchEvents(): void {
    wasm.worldEvents(
      this.#address,
      this.instances.some((instance) => instance.onSignal),
    );
    const signals: Signal[] = [];
    for (const { type, id: digits, ...event } of takeJson() as Event[]) {
      const id = BigInt.asIntN(64, BigInt(digits));
      const instance = this.#instances.get(id);
      if (type === "signal" && instance) signals.push({ ...event, instance });
      if (type !== "finished" && type !== "overBudget") continue;
      instance?.finish();
      if (wasm.instanceIsAlive(this.#address, id) === 0) instance?.end();
    }
    // Last, since a listener may throw, or change the world.
    for (const signal of signals) signal.instance.onSignal?.(signal);
  }
}
