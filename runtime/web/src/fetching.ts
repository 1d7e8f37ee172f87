import { causeOf } from "./errors.js";

export interface Configuration {
  /** Stands in for `fetch`: to add credentials, to read from an archive or a disk, or to map one URL to another. */
  fetch?: (url: URL, init: RequestInit) => Promise<Response>;
}

let configured: Configuration = {};

/** Sets how all files are fetched from now on, the runtime's own `.wasm` files included. */
export function configure(configuration: Configuration): void {
  configured = { ...configuration };
}

/** @internal The message of what it throws is a diagnostic's cause. */
export async function fetchBytes(url: URL, options: Configuration & { signal?: AbortSignal } = {}) {
  try {
    const response = await (options.fetch ?? configured.fetch ?? fetch)(url, { signal: options.signal ?? null });
    if (!response.ok) throw new Error(`HTTP ${response.status} ${response.statusText}`.trim());
    return new Uint8Array(await response.arrayBuffer());
  } catch (thrown) {
    throw new Error(`can't fetch the file: ${causeOf(thrown)}`, { cause: thrown });
  }
}
