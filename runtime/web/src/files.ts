// The files that have been fetched, which the module reads by path and without waiting.
import { causeOf, fileError } from "./errors.js";
import type { Address } from "./exports.js";
import { type Configuration, fetchBytes } from "./fetching.js";
import { decodeImage, isWebp } from "./images.js";
import { heap, readText } from "./memory.js";

export interface LoadOptions extends Configuration {
  signal?: AbortSignal;
}

interface FetchedFile {
  bytes: Uint8Array;
  digest: number;
  /** As the browser decoded it. */
  pixels?: Uint8Array | undefined;
  /** How many loaded effects and textures need it. */
  users: number;
}

/** A file, or why it couldn't be fetched. */
type Outcome = FetchedFile | string;

/** Those of everything that is loaded, for the renderers. */
const published = new Map<string, FetchedFile>();
/** The digests of files that have been disposed of. A renderer that hasn't drawn since still has their pixels. */
const retired = new Map<string, number>();
const kMostRetired = 4096;
let replacements = 0;
let dataUrls = 0;
let reading: FileSet | undefined;
let opened: Uint8Array = new Uint8Array();

/** It rises when a file that a renderer may have is fetched again and has changed. */
export function filesVersion(): number {
  return replacements;
}

function baseUrl(): string | undefined {
  if ("document" in globalThis) return document.baseURI;
  return "location" in globalThis ? location.href : undefined;
}

function resolve(url: string | URL): URL {
  try {
    return new URL(url, baseUrl());
  } catch {
    throw fileError(String(url), "this isn't a whole URL; in Node.js, make one with pathToFileURL");
  }
}

function decodedPath({ pathname }: URL): string {
  try {
    return decodeURIComponent(pathname).replace(/\/+/g, "/");
  } catch {
    return pathname;
  }
}

/** FNV-1a. */
function digestOf(bytes: Uint8Array): number {
  let digest = 0x811c9dc5;
  for (let i = 0; i < bytes.length; ++i) digest = Math.imul(digest ^ (bytes[i] ?? 0), 0x01000193);
  return digest;
}

/**
 * One effect or texture, with all that it needs. A path is its URL with no escapes. Only a texture's keeps the query,
 * which may be all that tells two pictures apart.
 */
export class FileSet {
  readonly path: string;
  readonly #url: URL;
  readonly #root: string;
  readonly #options: LoadOptions;
  readonly #files = new Map<string, Outcome>();
  readonly #wanted = new Set<string>();
  #users = 0;

  constructor(url: string | URL, options: LoadOptions, kind: "effect" | "texture") {
    this.#url = resolve(url);
    this.#options = options;
    const { protocol, host, pathname, search } = this.#url;
    // A data: or blob: URL has no folder.
    const isOpaque = !pathname.startsWith("/");
    this.#root = isOpaque ? `${protocol}${++dataUrls}` : `${protocol}//${host}`;
    const query = kind === "texture" ? search.replace(/[/\\]/g, encodeURIComponent) : "";
    this.path = isOpaque ? this.#root : this.#root + decodedPath(this.#url) + query;
    this.want([this.path]);
  }

  want(paths: Iterable<string>): void {
    for (const path of paths) if (!this.#files.has(path)) this.#wanted.add(path);
  }

  /** Runs a call that reads files, and notes those that it asks for in vain. */
  read<T>(call: () => T): T {
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- The module's imports have no other way to it.
    reading = this;
    try {
      return call();
    } finally {
      reading = undefined;
    }
  }

  find(path: string): Outcome {
    this.want([path]);
    return this.#files.get(path) ?? "it has not been fetched yet";
  }

  get isWanting(): boolean {
    return this.#wanted.size > 0;
  }

  /** Fetches all that are wanted, side by side. */
  async fetchWanted(): Promise<void> {
    const paths = [...this.#wanted];
    this.#wanted.clear();
    await Promise.all(paths.map(async (path) => this.#files.set(path, await this.#fetch(path))));
    this.#options.signal?.throwIfAborted();
  }

  /** The first call shows the files to the renderers, until as many calls of `release`. */
  retain(): void {
    if (this.#users++ > 0) return;
    for (const [path, file] of this.#files) {
      if (typeof file === "string") continue;
      const earlier = published.get(path);
      if ((earlier?.digest ?? retired.get(path) ?? file.digest) !== file.digest) ++replacements;
      retired.delete(path);
      file.users = (earlier?.users ?? 0) + 1;
      published.set(path, file);
    }
  }

  release(): void {
    if (--this.#users > 0) return;
    for (const [path, outcome] of this.#files) {
      const file = typeof outcome === "string" ? undefined : published.get(path);
      if (!file || --file.users > 0) continue;
      published.delete(path);
      retired.set(path, file.digest);
    }
    this.#files.clear();
    if (retired.size > kMostRetired) {
      retired.clear();
      ++replacements;
    }
  }

  /** An effect may name any path, but only on its own server, since a custom `fetch` may add credentials. */
  #urlOf(path: string): URL | undefined {
    if (path === this.path) return this.#url;
    const within = path.startsWith(`${this.#root}/`) ? path.slice(this.#root.length) : path;
    if (!/^\/(?!\/)/.test(within) || !this.#url.pathname.startsWith("/")) return undefined;
    return new URL(within.split("/").map(encodeURIComponent).join("/"), this.#url);
  }

  async #fetch(path: string): Promise<Outcome> {
    const url = this.#urlOf(path);
    if (!url) {
      return this.#url.pathname.startsWith("/")
        ? "the path leads away from the effect's server"
        : `an effect at a ${this.#url.protocol} URL has no folder to find it in`;
    }
    try {
      const bytes = await fetchBytes(url, this.#options);
      return { bytes, digest: digestOf(bytes), pixels: await decodeImage(bytes), users: 0 };
    } catch (thrown) {
      return causeOf(thrown);
    }
  }
}

function contentsOf(path: string, isForDrawing: boolean, limit: number): Uint8Array | string {
  const file = reading?.find(path) ?? published.get(path) ?? "no loaded effect or texture has this file";
  if (typeof file === "string") return file;
  const { bytes, pixels } = file;
  if (bytes.length > limit) return `the file is too large: it has ${bytes.length} bytes, and the limit is ${limit}`;
  if (!isWebp(bytes)) return isForDrawing && pixels && pixels.length <= limit ? pixels : bytes;
  return pixels ?? "can't decode the image: the WebP is damaged or too large, or there is no browser to decode it";
}

/** See native/bridge.cpp. */
export const fileImports = {
  openFile(path: Address, size: number, isForDrawing: number, limit: number): number {
    const contents = contentsOf(readText(path, size), isForDrawing !== 0, limit >>> 0);
    opened = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
    return typeof contents === "string" ? -opened.length : opened.length;
  },
  copyFile(to: Address): void {
    heap.bytes.set(opened, to);
    opened = new Uint8Array();
  },
};
