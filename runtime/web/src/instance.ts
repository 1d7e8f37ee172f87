import { type Effect, Texture } from "./effect.js";
import { type Diagnostic, indexOfName, MotesError } from "./errors.js";
import type { Address, InstanceId } from "./exports.js";
import type { FileSet } from "./files.js";
import { color, type ColorLike, quat, type QuatLike, type Transform, transformRow } from "./math.js";
import { type Vec3, vec3, type Vec3Like } from "./math.js";
import { lend, row, takeJson, takeReply, wasm } from "./memory.js";

/** As ParameterValue::Type orders them. */
const kParameterTypes = ["float", "vec3", "color", "point", "gradient"];
const kColliderShapes = ["plane", "sphere", "box"];

export type Gradient = readonly (readonly [x: number, color: ColorLike])[];
/** A texture is one from `loadTexture`, or a name such as "builtin:smoke". */
export type ParameterValue = number | Vec3Like | ColorLike | Gradient | Texture | string;

/** An event in the effect that has a `signal` name. Vectors are in the world. */
export interface Signal {
  signal: string;
  instance: Instance;
  /** The name of the emitter or grid that raised it. */
  source: string;
  position: Vec3;
  velocity: Vec3;
  normal: Vec3;
  /** When it happened, on the instance's clock. */
  seconds: number;
}

/** A solid in the world, which `collide` modules with the shape `instance` hit. */
export interface Collider {
  shape: "plane" | "sphere" | "box";
  position?: Vec3Like;
  normal?: Vec3Like;
  radius?: number;
  size?: Vec3Like;
  rotation?: QuatLike;
}

/** The cells of a box between two corners or, with a radius, those near the line between them. */
export interface Brush {
  from: Vec3Like;
  to?: Vec3Like;
  radius?: number;
  /** The chance for each cell. The default is 1. */
  density?: number;
}

export interface SuppliedMesh {
  /** Three numbers for each vertex. */
  positions: Float32Array;
  /** Three for each triangle. With none, this is a new pose of the last mesh. */
  indices?: ArrayLike<number>;
  space?: "world" | "instance";
}

/** @internal */
export interface Owner {
  readonly address: Address;
  forget(id: InstanceId): void;
}

function isGradient(value: ParameterValue): value is Gradient {
  return Array.isArray(value) && value.every((key) => Array.isArray(key));
}

function valueRow(type: string, value: ParameterValue): number[] {
  if (typeof value === "number") return type === "float" ? [value] : [];
  if (typeof value === "string" || value instanceof Texture || type === "float") return [];
  if (isGradient(value))
    return type === "gradient" ? [value.length, ...value.flatMap(([x, key]) => [x, ...color(key)])] : [];
  if (type === "color") return color(value as ColorLike);
  return type === "gradient" ? [] : vec3(value as Vec3Like);
}

/**
 * One play of an effect. It frees itself when it has finished, and its methods then do nothing. While it lives, they
 * throw a RangeError for an unknown name, a number that isn't finite or a value of the wrong type.
 */
export class Instance {
  readonly effect: Effect;
  /** Resolves when nothing is alive and nothing more will be born, or when the instance is killed. */
  readonly finished: Promise<void>;
  /** Called during World.update. */
  onSignal: ((signal: Signal) => void) | undefined;
  /** @internal */
  finish: () => void = () => undefined;

  #world: Owner | undefined;
  readonly #id: InstanceId;
  readonly #textures = new Map<number, FileSet>();

  /** @internal */
  constructor(world: Owner, id: InstanceId, effect: Effect) {
    this.#world = world;
    this.#id = id;
    this.effect = effect;
    this.finished = new Promise((resolve) => (this.finish = resolve));
    effect.files.retain();
  }

  get isAlive(): boolean {
    return this.#world !== undefined;
  }

  /** Seconds played, the prewarm aside. */
  get time(): number {
    return this.#ask((world, id) => wasm.instanceTime(world, id)) ?? 0;
  }

  get paused(): boolean {
    return this.#ask((world, id) => wasm.instanceIsPaused(world, id)) === 1;
  }

  set paused(paused: boolean) {
    this.#ask((world, id) => wasm.instanceSetPaused(world, id, paused));
  }

  get timeScale(): number {
    return this.#ask((world, id) => wasm.instanceTimeScale(world, id)) ?? 0;
  }

  set timeScale(scale: number) {
    this.#change(`the time scale ${scale}`, (world, id) => wasm.instanceSetTimeScale(world, id, scale));
  }

  /** The instance travels there during the next update, and emits along the way. What is left out is reset. */
  move(transform: Transform): void {
    this.#change("that transform", (world, id) => wasm.instanceMove(world, id, row(transformRow(transform)), false));
  }

  /** The instance is there at once. */
  teleport(transform: Transform): void {
    this.#change("that transform", (world, id) => wasm.instanceMove(world, id, row(transformRow(transform)), true));
  }

  /** A number beyond the parameter's limits is clamped. A point is a place in the world. */
  setParameter(name: string, value: ParameterValue): void {
    const index = this.#parameterIndex(name);
    const type = this.effect.parameters[index]?.type ?? "float";
    this.#change(`that value for the ${type} parameter "${name}"`, (world, id) => {
      if (type === "texture") return this.#setTexture(world, index, value);
      const numbers = valueRow(type, value);
      return numbers.length && wasm.instanceSetParameter(world, id, index, kParameterTypes.indexOf(type), row(numbers));
    });
  }

  /** As clamped, in the form of ParameterInfo.default. */
  getParameter(name: string): ParameterValue | undefined {
    const index = this.#parameterIndex(name);
    return this.#ask((world, id) => {
      wasm.instanceParameter(world, id, index);
      return takeJson() as ParameterValue;
    });
  }

  /** Stops the spawners. The living particles finish, and then the instance does. */
  stop(): void {
    this.#ask((world, id) => wasm.instanceStop(world, id));
  }

  /** Starts stopped spawners again. */
  resume(): void {
    this.#ask((world, id) => wasm.instanceResume(world, id));
  }

  /** Removes every particle and starts from the beginning. */
  restart(seed?: number): void {
    this.#ask((world, id) => wasm.instanceRestart(world, id, seed !== undefined, seed ?? 0));
  }

  /** Removes the instance and its particles at once. */
  kill(): void {
    this.#ask((world, id) => wasm.instanceKill(world, id));
    this.end();
  }

  /** Goes to a time, forward or back, as if the instance had played to it where it now is. */
  seek(seconds: number): void {
    this.#change(`the time ${seconds}`, (world, id) => wasm.instanceSeek(world, id, seconds));
  }

  /** Gives birth to particles now: at `position`, or else where the emitter is. */
  spawn(
    emitter: string,
    count: number,
    { position, velocity }: { position?: Vec3Like; velocity?: Vec3Like } = {},
  ): void {
    const index = indexOfName(this.effect.emitters, emitter, "emitter");
    const numbers = [...vec3(velocity), position ? 1 : 0, ...vec3(position)];
    const isCount = count >= 0 && count < 2 ** 32;
    this.#change("that spawn", (world, id) =>
      isCount ? wasm.instanceSpawn(world, id, index, count, row(numbers)) : 0,
    );
  }

  setColliders(colliders: readonly Collider[]): void {
    const numbers = colliders.flatMap(
      ({ shape, position, normal = [0, 1, 0], radius = 1, size = [1, 1, 1], rotation }) => [
        indexOfName(kColliderShapes, shape, "shape"),
        ...vec3(position),
        ...vec3(normal),
        radius,
        ...vec3(size, 1),
        ...quat(rotation),
      ],
    );
    this.#change("those colliders", (world, id) =>
      wasm.instanceSetColliders(world, id, row(numbers), colliders.length),
    );
  }

  /** Gives the effect's `supplied` shapes of that name a mesh to emit from. It is copied. */
  setMesh(name: string, { positions, indices = [], space }: SuppliedMesh): void {
    this.#change(`that mesh for "${name}"`, (world, id) =>
      lend(name, (text, size) =>
        lend(positions, (vertices) =>
          lend(Uint32Array.from(indices), (triangles) =>
            wasm.instanceSetMesh(
              world,
              id,
              text,
              size,
              vertices,
              positions.length / 3,
              triangles,
              indices.length,
              space === "instance" ? 1 : 0,
            ),
          ),
        ),
      ),
    );
  }

  /** Sets cells of a grid. The material "empty" erases them. */
  paint(grid: string, material: string, { from, to = from, radius, density = 1 }: Brush): void {
    const index = indexOfName(
      this.effect.grids.map((each) => each.name),
      grid,
      "grid",
    );
    const cell = indexOfName(this.effect.grids[index]?.materials ?? [], material, "material");
    const numbers = [...vec3(from), ...vec3(to), radius === undefined ? 0 : 1, radius ?? 0, density];
    this.#change("that brush", (world, id) => wasm.instancePaint(world, id, index, cell, row(numbers)));
  }

  /** A box round all that it draws now; undefined if it draws nothing. */
  bounds(): { min: Vec3; max: Vec3 } | undefined {
    return this.#ask((world, id) => {
      wasm.instanceBounds(world, id);
      const corners = takeJson() as [Vec3, Vec3] | null;
      return corners ? { min: corners[0], max: corners[1] } : undefined;
    });
  }

  /** A digest of its state, in the 16 digits that `motes simulate` prints. It is the same on every machine. */
  hash(): string {
    const digest = this.#ask((world, id) => wasm.instanceHash(world, id)) ?? 0n;
    return BigInt.asUintN(64, digest).toString(16).padStart(16, "0");
  }

  /** Its whole state, which a native game or server can restore too. Empty if it has ended. */
  snapshot(): Uint8Array<ArrayBuffer> {
    return this.#ask((world, id) => (wasm.instanceSnapshot(world, id), takeReply())) ?? new Uint8Array();
  }

  /** A damaged snapshot, or one of another effect, throws a MotesError and changes nothing. */
  restore(snapshot: Uint8Array): void {
    const isRestored = this.#ask((world, id) =>
      lend(snapshot, (bytes, size) => wasm.instanceRestore(world, id, bytes, size)),
    );
    if (isRestored === undefined)
      throw new Error("Motes: the instance has ended; play it with `keep` to restore it later");
    const diagnostics = takeJson() as Diagnostic[];
    if (isRestored === 0) throw new MotesError(diagnostics);
  }

  /** @internal The runtime no longer has it. */
  end(): void {
    if (!this.#world) return;
    this.#world.forget(this.#id);
    this.#world = undefined;
    for (const files of [this.effect.files, ...this.#textures.values()]) files.release();
    this.#textures.clear();
    this.finish();
  }

  #ask<T>(call: (world: Address, id: InstanceId) => T): T | undefined {
    return this.#world && call(this.#world.address, this.#id);
  }

  #change(what: string, call: (world: Address, id: InstanceId) => number): void {
    if (this.#ask(call) === 0) throw new RangeError(`Motes: ${this.effect.files.path} can't take ${what}`);
  }

  #parameterIndex(name: string): number {
    return indexOfName(
      this.effect.parameters.map((each) => each.name),
      name,
      "parameter",
    );
  }

  #setTexture(world: Address, index: number, value: ParameterValue): number {
    const files = value instanceof Texture && !value.isDisposed ? value.files : undefined;
    const path = files?.path ?? value;
    if (typeof path !== "string") return 0;
    if (lend(path, (text, size) => wasm.instanceSetTexture(world, this.#id, index, text, size)) === 0) return 0;
    files?.retain();
    this.#textures.get(index)?.release();
    this.#textures.delete(index);
    if (files) this.#textures.set(index, files);
    return 1;
  }
}
