import { type Diagnostic, MotesError } from "./errors.js";
import type { Address } from "./exports.js";
import { FileSet, type LoadOptions } from "./files.js";
import { loadExtras, loadModule, withExtras } from "./loader.js";
import type { Color, Vec3 } from "./math.js";
import { lend, takeJson, wasm } from "./memory.js";

export type ParameterInfo = { name: string } & (
  | { type: "float"; default: number; min: number; max: number }
  | { type: "vec3" | "point"; default: Vec3 }
  | { type: "color"; default: Color }
  | { type: "gradient"; default: [x: number, color: Color][] }
  | { type: "texture"; default: string }
);

export interface GridInfo {
  name: string;
  /** In cells. */
  size: Vec3;
  /** The first is "empty". */
  materials: string[];
}

interface Description {
  name: string;
  seed: number;
  emitters: string[];
  parameters: ParameterInfo[];
  grids: GridInfo[];
  hasSolvers: boolean;
}

/** A compiled effect with its textures and meshes. It never changes, and any number of worlds may play it. */
export class Effect {
  readonly name: string;
  /** The file's seed. Play with it to get just what the editor shows. */
  readonly seed: number;
  readonly emitters: readonly string[];
  readonly parameters: readonly ParameterInfo[];
  readonly grids: readonly GridInfo[];
  /** What was doubtful in the file, though it loaded. */
  readonly warnings: readonly Diagnostic[];
  /** @internal */
  readonly files: FileSet;
  #address: Address;

  /** @internal */
  constructor(address: Address, description: Description, files: FileSet, warnings: Diagnostic[]) {
    this.name = description.name;
    this.seed = description.seed;
    this.emitters = description.emitters;
    this.parameters = description.parameters;
    this.grids = description.grids;
    this.warnings = warnings;
    this.files = files;
    this.#address = address;
    files.retain();
  }

  /** @internal */
  get address(): Address {
    if (this.#address === 0) throw new Error(`Motes: the effect ${this.files.path} has been disposed of`);
    return this.#address;
  }

  /** Frees it once its last instance has ended. Those that are playing go on. */
  dispose(): void {
    if (this.#address === 0) return;
    wasm.effectDispose(this.#address);
    this.#address = 0;
    this.files.release();
  }
}

/** A picture for a parameter of the type `texture`. */
export class Texture {
  /** @internal */
  readonly files: FileSet;
  /** @internal */
  isDisposed = false;

  /** @internal */
  constructor(files: FileSet) {
    this.files = files;
    files.retain();
  }

  /** Frees it once no instance has it. */
  dispose(): void {
    if (!this.isDisposed) this.files.release();
    this.isDisposed = true;
  }
}

/** Only compiling tells which links and shapes an effect reads, so it is tried again as they arrive. */
async function compile(files: FileSet): Promise<[Address, Diagnostic[]]> {
  for (;;) {
    const compiled = await withExtras((): [Address, Diagnostic[]] => {
      const address = files.read(() => lend(files.path, (path, size) => wasm.effectLoad(path, size)));
      return [address, takeJson() as Diagnostic[]];
    });
    if (!files.isWanting) return compiled;
    wasm.effectDispose(compiled[0]);
    await files.fetchWanted();
  }
}

/** Fetches the textures and meshes, and returns what is wrong with them. */
async function fetchAssets(effect: Address, files: FileSet): Promise<Diagnostic[]> {
  const ask = (question: () => void) =>
    withExtras(() => {
      files.read(question);
      return takeJson();
    });
  for (;;) {
    files.want((await ask(() => wasm.effectListFiles(effect))) as string[]);
    if (!files.isWanting) return (await ask(() => wasm.effectCheckAssets(effect))) as Diagnostic[];
    await files.fetchWanted();
  }
}

/**
 * Fetches an effect with its links, textures and meshes, whose paths are relative to it. The first call also loads the
 * runtime. It rejects with a MotesError if any of those files is missing or bad.
 */
export async function loadEffect(url: string | URL, options: LoadOptions = {}): Promise<Effect> {
  const files = new FileSet(url, options, "effect");
  await Promise.all([loadModule(), files.fetchWanted()]);
  const [address, diagnostics] = await compile(files);
  try {
    if (address !== 0) diagnostics.push(...(await fetchAssets(address, files)));
    if (diagnostics.some((each) => each.severity === "error")) throw new MotesError(diagnostics);
    wasm.effectDescribe(address);
    const description = takeJson() as Description;
    if (description.hasSolvers || description.grids.length > 0) await loadExtras();
    return new Effect(address, description, files, diagnostics);
  } catch (thrown) {
    wasm.effectDispose(address);
    throw thrown;
  }
}

export async function loadTexture(url: string | URL, options: LoadOptions = {}): Promise<Texture> {
  const files = new FileSet(url, options, "texture");
  await Promise.all([loadModule(), files.fetchWanted()]);
  const problems = await withExtras(() => {
    files.read(() => lend(files.path, (path, size) => wasm.textureCheck(path, size)));
    return takeJson() as Diagnostic[];
  });
  if (problems.length > 0) throw new MotesError(problems);
  return new Texture(files);
}
