// The running WebAssembly module, and the ways in and out of its memory. One module serves the whole page.
import type { Address, Exports } from "./exports.js";

const kRowRoom = 256;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export let wasm: Exports;
/** False until the first effect has loaded the module. */
export let isRunning = false;
let rowAddress: Address = 0;
let rowRoom = 0;
let replied = new Uint8Array();

function viewsOf(buffer: ArrayBuffer) {
  const bytes = new Uint8Array(buffer);
  return { bytes, ints: new Int32Array(buffer), floats: new Float32Array(buffer), doubles: new Float64Array(buffer) };
}

/** Growing the memory replaces these, so keep none across a call into the module. */
export let heap = viewsOf(new ArrayBuffer(0));

export function refreshViews(): void {
  heap = viewsOf(wasm.memory.buffer);
}

export function start(exports: Exports): void {
  wasm = exports;
  refreshViews();
  wasm._initialize();
  isRunning = true;
}

export function allocate(size: number): Address {
  const address = size < 2 ** 31 ? wasm.allocate(size) : 0;
  if (address === 0) throw new RangeError(`Motes: there isn't enough memory for ${size} bytes`);
  return address;
}

/** The numbers as doubles, valid until the next row. */
export function row(numbers: readonly number[]): Address {
  if (numbers.length > rowRoom) {
    const room = Math.max(numbers.length, kRowRoom);
    const larger = allocate(8 * room);
    wasm.release(rowAddress);
    [rowAddress, rowRoom] = [larger, room];
  }
  heap.doubles.set(numbers, rowAddress / 8);
  return rowAddress;
}

/** Lends the module a copy of some bytes, or of text as UTF-8, which ends with a zero that `size` doesn't count. */
export function lend<T>(data: ArrayBufferView | string, use: (address: Address, size: number) => T): T {
  const bytes =
    typeof data === "string" ? encoder.encode(data) : new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  const address = allocate(bytes.length + 1);
  try {
    heap.bytes.set(bytes, address);
    heap.bytes[address + bytes.length] = 0;
    return use(address, bytes.length);
  } finally {
    wasm.release(address);
  }
}

export function readText(address: Address, size = heap.bytes.indexOf(0, address) - address): string {
  return decoder.decode(heap.bytes.subarray(address, address + size));
}

export function keepReply(address: Address, size: number): void {
  replied = heap.bytes.slice(address, address + size);
}

/** What the last call replied with. */
export function takeReply(): Uint8Array<ArrayBuffer> {
  const bytes = replied;
  replied = new Uint8Array();
  return bytes;
}

export function takeJson(): unknown {
  return JSON.parse(decoder.decode(takeReply()));
}
