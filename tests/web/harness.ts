// A real Chromium, a plain server with no special headers, and the native programs to compare with.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { promisify } from "node:util";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const root = process.env.MOTES_ROOT ?? "";
const kTypes: Record<string, string> = { ".html": "text/html", ".js": "text/javascript" };

export async function native(program: string, ...words: (string | number)[]): Promise<string> {
  const options = { cwd: root, maxBuffer: 1 << 28 };
  return (await promisify(execFile)(join(root, "build/bin", program), words.map(String), options)).stdout;
}

export function assertNear(got: number[], want: number[], tolerance = 2, what = ""): void {
  const isNear = got.length === want.length && got.every((part, i) => Math.abs(part - want[i]) <= tolerance);
  assert.ok(isNear, `${what} got ${got.join()}, want ${want.join()}`);
}

export class Harness {
  /** It is served as /scratch/. */
  readonly scratch = mkdtempSync(join(tmpdir(), "motes-web-"));
  /** The path of each request so far. */
  readonly requests: string[] = [];
  #browser: Promise<Browser> | undefined;

  readonly #folders: Record<string, string> = {
    scratch: this.scratch,
    effects: join(root, "effects"),
    tests: join(root, "tests"),
    node_modules: "node_modules",
  };

  readonly #server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname);
    const [, first, ...rest] = path.split("/");
    this.requests.push(path);
    try {
      const bytes = readFileSync(first in this.#folders ? join(this.#folders[first], ...rest) : join("app/dist", path));
      response.writeHead(200, { "content-type": kTypes[extname(path)] ?? "application/octet-stream" }).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  }).listen(0, "127.0.0.1");

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Runs a test in a page of its own. An uncaught error there, or a complaint from WebGL or Motes, fails it. */
  async inPage<T>(run: (page: Page) => Promise<T>, options: BrowserContextOptions = {}): Promise<T> {
    this.#browser ??= chromium.launch({
      executablePath:
        process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
      // WebGL through the driver that `motes render` uses, since two rasterisers would disagree on every speck.
      args: [
        "--use-angle=gl-egl",
        "--enable-gpu",
        "--ignore-gpu-blocklist",
        "--disable-gpu-watchdog",
        "--js-flags=--expose-gc",
      ],
      env: { ...process.env, EGL_PLATFORM: "surfaceless" },
    });
    const context = await (await this.#browser).newContext(options);
    context.setDefaultTimeout(180_000);
    const page = await context.newPage();
    const complaints: string[] = [];
    page.on("pageerror", (error) => complaints.push(String(error.stack)));
    page.on("console", (message) => {
      if (/INVALID_|Motes|Content Security/.test(message.text())) complaints.push(message.text());
    });
    try {
      const result = await run(page);
      assert.deepEqual(complaints, []);
      return result;
    } finally {
      await context.close();
    }
  }

  /** The same, with app/main.ts loaded as Vite built it. */
  inApp<T>(run: (page: Page) => Promise<T>): Promise<T> {
    return this.inPage(async (page) => {
      await page.goto(`${this.url}/index.html`);
      await page.waitForFunction(() => "app" in globalThis);
      return run(page);
    });
  }

  async close(): Promise<void> {
    await (await this.#browser)?.close();
    this.#server.close();
    rmSync(this.scratch, { recursive: true });
  }
}
