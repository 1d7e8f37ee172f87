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

/** Vite and the hosts of single-page sites answer a missing file with their index page, and call that success. */
function isWebPage({ headers }: Response, bytes: Uint8Array): boolean {
  const start = new TextDecoder().decode(bytes.subarray(0, 256)).trimStart();
  return start.startsWith("<") && (headers.get("content-type") ?? "").includes("text/html");
}

/** @internal The message of what it throws is a diagnostic's cause. */
export async function fetchBytes(url: URL, options: Configuration & { signal?: AbortSignal } = {}) {
  try {
    const response = await (options.fetch ?? configured.fetch ?? fetch)(url, { signal: options.signal ?? null });
    if (!response.ok) throw new Error(`HTTP ${response.status} ${response.statusText}`.trim());
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (isWebPage(response, bytes)) throw new Error("the server sent a web page instead, so it is probably missing");
    return bytes;
  } catch (thrown) {
    throw new Error(`can't fetch the file: ${causeOf(thrown)}`, { cause: thrown });
  }
}
