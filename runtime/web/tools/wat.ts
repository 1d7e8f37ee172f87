// A WebAssembly module as the text that Binaryen's wasm-dis prints, cut into its functions.

export interface WatFunction {
  /** With no dollar sign. */
  id: string;
  /** The C++ name. */
  name: string;
  text: string;
}

export interface Wat {
  /** The types, imports, data, table and exports. */
  head: string;
  functions: WatFunction[];
}

const kId = String.raw`\$("[^"]*"|[^\s()]+)`;

/** Such as the `f` of each `call $f`. */
export function idsAfter(keyword: string, text: string): string[] {
  return Array.from(text.matchAll(new RegExp(`${keyword} ${kId}`, "g")), (match) => match[1] ?? "");
}

function unescaped(id: string): string {
  return id.replace(/\\([0-9a-f]{2})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** Functions get short ids, since C++ names make up most of the text and slow every tool down. */
export function parseWat(text: string): Wat {
  const defined = idsAfter("\n \\(func", text);
  const numbers = new Map(defined.map((id, index) => [id, index]));
  const shortened = text
    .slice(0, text.lastIndexOf("\n)"))
    .replace(new RegExp(`^ \\(data .*|${kId}`, "gm"), (whole, id: string) =>
      numbers.has(id) ? `$f${numbers.get(id)}` : whole,
    );
  const [head = "", ...bodies] = shortened.split(/\n(?= \(func )/);
  return { head, functions: bodies.map((body, i) => ({ id: `f${i}`, name: unescaped(defined[i] ?? ""), text: body })) };
}

/** Gzip looks back only 32 KB, so small functions of one shape, such as a template's, compress best side by side. */
export function groupLikeFunctions({ head, functions }: Wat): Wat {
  const kLongestSmall = 5000;
  const shaped = functions.map((each) => ({
    each,
    shape: each.text.length > kLongestSmall ? "" : each.text.replace(/\$\S+|\d+/g, ""),
  }));
  shaped.sort((a, b) => Number(a.shape > b.shape) - Number(a.shape < b.shape));
  return { head, functions: shaped.map(({ each }) => each) };
}

export function printWat({ head, functions }: Wat): string {
  return [head, ...functions.map((each) => each.text), ")\n"].join("\n");
}
