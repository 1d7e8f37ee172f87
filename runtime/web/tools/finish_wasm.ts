// From the module that Emscripten linked to the two that ship.
//
//   node finish_wasm.ts BINARYEN_BIN linked.wasm OUTPUT_FOLDER
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { listExtras } from "./extras.ts";
import { flushDenormals } from "./flush_denormals.ts";
import { groupLikeFunctions, parseWat, printWat } from "./wat.ts";

const [binaryen = "", linked = "", folder = ""] = process.argv.slice(2);
const features = [
  "simd",
  "exception-handling",
  "bulk-memory",
  "sign-ext",
  "nontrapping-float-to-int",
  "mutable-globals",
  "reference-types",
  "multivalue",
].map((name) => `--enable-${name}`);

function run(tool: string, ...words: string[]): void {
  execFileSync(join(binaryen, tool), [...features, ...words], { cwd: folder, stdio: "inherit" });
}

run("wasm-opt", linked, "--strip-dwarf", "--debuginfo", "-o", "stripped.wasm");
run("wasm-dis", "stripped.wasm", "-o", "whole.wat");
const wat = groupLikeFunctions(flushDenormals(parseWat(readFileSync(join(folder, "whole.wat"), "utf8"))));
writeFileSync(join(folder, "whole.wat"), printWat(wat));
writeFileSync(
  join(folder, "extras.txt"),
  listExtras(wat)
    .filter((id) => !id.startsWith("vector"))
    .join("\n"),
);
// To read a stack trace by.
writeFileSync(join(folder, "names.txt"), wat.functions.map(({ id, name }) => `${id} ${name}\n`).join(""));

// All ids but those of the flushed vector operations start with f.
run(
  "wasm-opt",
  "whole.wat",
  "--no-inline=f*",
  "--always-inline-max-function-size=100",
  "--inlining",
  "--debuginfo",
  "-o",
  "whole.wasm",
);
run(
  "wasm-split",
  "whole.wasm",
  "--split-funcs=@extras.txt",
  "--import-namespace=first",
  "--export-prefix=_",
  "--debuginfo",
  "-o1",
  "first.wasm",
  "-o2",
  "second.wasm",
);
for (const [from, to] of [
  ["first.wasm", "motes.wasm"],
  ["second.wasm", "motes-extras.wasm"],
] as const) {
  run("wasm-opt", from, "-Oz", "--low-memory-unused", "--zero-filled-memory", "--strip-producers", "-o", to);
}
