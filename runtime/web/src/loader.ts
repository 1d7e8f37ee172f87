// Loading the WebAssembly module, and its second half for the effects that need that: see tools/extras.ts.
import { causeOf, fileError } from "./errors.js";
import type { Address, Exports } from "./exports.js";
import { fetchBytes } from "./fetching.js";
import { fileImports } from "./files.js";
import { heap, isRunning, keepReply, refreshViews, start, wasm } from "./memory.js";
import { glImports, setUniforms } from "./webgl.js";

/** WASI's ENOSYS. */
const kUnsupported = 52;

class NeedsExtras extends Error {
  override readonly message = "Motes: a part of the runtime was called before it had loaded";
}

/** Answers to any name. */
function every(call: () => number): WebAssembly.ModuleImports {
  return new Proxy({}, { get: () => call });
}

/** See native/number_text.cpp. */
function printNumber(to: Address, room: number, value: number, isPlain: number): number {
  // C writes two digits of an exponent or more.
  const text = isPlain ? value.toString() : value.toExponential().replace(/([+-])(\d)$/, "$10$2");
  return new TextEncoder().encodeInto(text, heap.bytes.subarray(to, to + room)).written;
}

function now(_clock: number, _precision: bigint, to: Address): number {
  new DataView(heap.bytes.buffer).setBigUint64(to, BigInt(Math.round(performance.now() * 1e6)), true);
  return 0;
}

function countEnvironment(count: Address, size: Address): number {
  heap.ints[count / 4] = heap.ints[size / 4] = 0;
  return 0;
}

const imports: WebAssembly.Imports = {
  gl: glImports,
  host: { ...fileImports, reply: keepReply, printNumber, setUniforms },
  env: { emscripten_notify_memory_growth: refreshViews },
  // The C library names these, though the runtime opens no file and prints nothing.
  wasi_snapshot_preview1: Object.assign(Object.create(every(() => kUnsupported)) as WebAssembly.ModuleImports, {
    clock_time_get: now,
    environ_sizes_get: countEnvironment,
    environ_get: () => 0,
  }),
  placeholder: every(() => {
    throw new NeedsExtras();
  }),
};

async function instantiate(url: URL, given: WebAssembly.Imports): Promise<WebAssembly.Exports> {
  try {
    // Not by streaming, which insists on a content type that not every server gives.
    return (await WebAssembly.instantiate(await fetchBytes(url), given)).instance.exports;
  } catch (thrown) {
    const hint = "this isn't the runtime's module, or the browser lacks WebAssembly's SIMD or exceptions: ";
    throw fileError(url.href, (thrown instanceof WebAssembly.CompileError ? hint : "") + causeOf(thrown));
  }
}

/** It runs once, unless it fails. */
function once(load: () => Promise<unknown>): () => Promise<unknown> {
  let loading: Promise<unknown> | undefined;
  return () =>
    (loading ??= load().catch((thrown: unknown) => {
      loading = undefined;
      throw thrown;
    }));
}

// Bundlers look for URLs in just this form.
export const loadModule = once(async () =>
  start((await instantiate(new URL("./motes.wasm", import.meta.url), imports)) as unknown as Exports),
);

export const loadExtras = once(() =>
  instantiate(new URL("./motes-extras.wasm", import.meta.url), { first: wasm as unknown as WebAssembly.ModuleImports }),
);

/** For a call that changes nothing, and so can be made again if it turns out to need the second half. */
export async function withExtras<T>(call: () => T): Promise<T> {
  const stack = wasm.__stack_pointer.value as number;
  try {
    return call();
  } catch (thrown) {
    if (!(thrown instanceof NeedsExtras)) throw thrown;
    wasm.__stack_pointer.value = stack;
  }
  await loadExtras();
  return call();
}

/** In bytes: the runtime's memory, which grows to its high-water mark, and the part of it that is in use. */
export function memoryUse(): { heap: number; used: number } {
  return isRunning ? { heap: wasm.memory.buffer.byteLength, used: wasm.bytesInUse() } : { heap: 0, used: 0 };
}
