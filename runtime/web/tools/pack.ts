// Makes what ships from the finished modules: the npm tarball, and the player that `motes share` fills in.
//
//   node pack.ts WASM_FOLDER LICENSES_FOLDER PACKAGE_FOLDER OUTPUT_FOLDER
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";

const [modules = "", licenses = "", folder = "", output = ""] = process.argv.slice(2);
const web = join(import.meta.dirname, "..");
const root = join(web, "../..");
const kModules = ["motes.wasm", "motes-extras.wasm"] as const;

const read = (...path: string[]) => readFileSync(join(...path), "utf8");

function bundle(options: BuildOptions): string {
  const { outputFiles } = buildSync({
    absWorkingDir: web,
    bundle: true,
    target: "es2022",
    logLevel: "warning",
    ...options,
  });
  return outputFiles?.[0]?.text ?? "";
}

function version(): string {
  const header = read(root, "runtime/include/motes/version.h");
  return ["MAJOR", "MINOR", "PATCH"]
    .map((part) => new RegExp(`MOTES_VERSION_${part} (\\d+)`).exec(header)?.[1])
    .join(".");
}

function makePackage(): void {
  bundle({
    entryPoints: ["src/index.ts", "src/three.ts", "src/pixi.ts"],
    format: "esm",
    splitting: true,
    chunkNames: "shared-[hash]",
    packages: "external",
    outdir: folder,
  });
  bundle({
    entryPoints: ["src/index.ts"],
    format: "iife",
    globalName: "Motes",
    minify: true,
    // A classic script has no import.meta, and can learn its own address only while it first runs.
    banner: { js: "var motesScriptUrl = globalThis.document?.currentScript?.src || location.href;" },
    define: { "import.meta.url": "motesScriptUrl" },
    outfile: join(folder, "motes.global.js"),
  });
  execFileSync(
    join(web, "node_modules/.bin/tsc"),
    ["-p", join(web, "tsconfig.declarations.json"), "--outDir", join(folder, "types")],
    { stdio: "inherit" },
  );
  for (const name of kModules) cpSync(join(modules, name), join(folder, name));
  cpSync(join(root, "LICENSE"), join(folder, "LICENSE"));
  cpSync(licenses, join(folder, "licenses"), { recursive: true });
  // The package has neither the manual's pictures nor its other pages.
  const manual = read(root, "docs/web.md").replace(/^!\[.*\n\n/gm, "");
  writeFileSync(join(folder, "README.md"), manual.replace(/\[([^\]]+)\]\([\w-]+\.md[^)]*\)/g, "$1"));
  const manifest = { ...(JSON.parse(read(web, "package.template.json")) as object), version: version() };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest, null, 2));
  execFileSync("npm", ["pack", "--loglevel=error", "--pack-destination", output], { cwd: folder, stdio: "inherit" });
}

/** The notices of all that a page holds, as HTML. */
function notices(): string {
  const escape = (text: string) => text.replaceAll("\r", "").replace(/[&<{]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const notice = (name: string, file: string) => `<h3>${escape(name)}</h3><pre>${escape(read(file))}</pre>`;
  return [
    notice("Motes", join(root, "LICENSE")),
    notice("fflate", join(web, "node_modules/fflate/LICENSE")),
    ...readdirSync(licenses).map((file) => notice(parse(file).name, join(licenses, file))),
  ].join("\n");
}

/** It leaves the blanks {{title}}, {{effects}} and {{stamp}}, for editor/share/page.cpp. */
function makePlayer(): void {
  const script = bundle({
    entryPoints: ["page/main.ts"],
    format: "esm",
    minify: true,
    write: false,
    // The page may be at a data: or blob: URL, which has no folder.
    define: { "import.meta.url": '"page:///"' },
  });
  const [module, extras] = kModules.map((name) =>
    gzipSync(readFileSync(join(modules, name)), { level: 9 }).toString("base64"),
  );
  const parts: Record<string, string | undefined> = {
    script,
    scriptHash: `sha256-${createHash("sha256").update(script).digest("base64")}`,
    style: bundle({ entryPoints: ["page/page.css"], minify: true, write: false }),
    icon: readFileSync(join(root, "editor/desktop/motes-editor.svg")).toString("base64"),
    licenses: notices(),
    module,
    extras,
  };
  const page = read(web, "page/page.html").replace(/\{\{(\w+)\}\}/g, (blank, name: string) => parts[name] ?? blank);
  writeFileSync(join(output, "player.html"), page);
}

for (const each of [folder, output]) {
  rmSync(each, { recursive: true, force: true });
  mkdirSync(each, { recursive: true });
}
makePackage();
makePlayer();
