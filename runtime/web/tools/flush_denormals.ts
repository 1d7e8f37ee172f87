// A server's processor flushes denormals to zero while it simulates, and WebAssembly has no such mode. So each
// operation that can give a denormal is replaced by one that flushes it, in the finished module. No kernel has to
// remember to, and the native runtime pays nothing.
//
// It does just what x86 does. A sum is exact when it is that small. A product or quotient is flushed if it is below
// the least normal number when rounded to 24 bits, which a denormal doesn't have: so twice the result is what is tested.
// Doubles are left alone, since nothing takes them below 1e-308 that survives as a float.
import type { Wat, WatFunction } from "./wat.ts";

/** Nothing that these work out goes back into the simulation. */
const kOnlyDraws = /^(?:[^(]* )?motes::(?:draw|render|gl|stage)::/;

const vector = (word: string) => `(v128.const i32x4 ${word} ${word} ${word} ${word})`;
const [a, b] = ["(local.get $a)", "(local.get $b)"];

/** `value`, or a zero of its sign where `probe` has none of the bits of `exponent`. */
const flushed = {
  f32: (value: string, probe: string, exponent: string) =>
    `(if (result f32) (i32.and (i32.reinterpret_f32 ${probe}) (i32.const ${exponent}))
       (then ${value}) (else (f32.copysign (f32.const 0) ${value})))`,
  f32x4: (value: string, probe: string, exponent: string) =>
    `(v128.andnot ${value}
       (i32x4.shr_u (i32x4.eq (v128.and ${probe} ${vector(exponent)}) ${vector("0")}) (i32.const 1)))`,
};

const kExponent = "0x7f800000";
const kExponentAboveOne = "0x7f000000";

/** The vector operations are to be inlined. The scalar ones are many and mostly cold, so that is left to the browser. */
function idOf(operation: string): string {
  return `${operation.startsWith("f32x4") ? "vector" : "flushed"}.${operation}`;
}

function replacementFor(operation: string): WatFunction {
  const [shape, verb] = operation.split(".") as ["f32" | "f32x4", string];
  const type = shape === "f32" ? "f32" : "v128";
  const isDemotion = verb.startsWith("demote");
  const from = isDemotion && shape === "f32" ? "f64" : type;
  const parameters = isDemotion ? `(param $a ${from})` : `(param $a ${from}) (param $b ${from})`;
  const apply = (first: string) => `(${operation} ${first} ${isDemotion ? "" : b})`;
  const doubled = `(${isDemotion ? (shape === "f32" ? "f64" : "f64x2") : shape}.add ${a} ${a})`;
  const result = "(local.get $result)";
  const isExact = verb === "add" || verb === "sub";
  const body = isExact
    ? flushed[shape](result, result, kExponent)
    : flushed[shape](result, apply(doubled), kExponentAboveOne);
  const id = idOf(operation);
  const text = ` (func $${id} ${parameters} (result ${type}) (local $result ${type}) (local.set $result ${apply(a)}) ${body})`;
  return { id, name: id, text };
}

export function flushDenormals({ head, functions }: Wat): Wat {
  const used = new Set<string>();
  const replace = (_: string, operation: string) => {
    used.add(operation);
    return `(call $${idOf(operation)}`;
  };
  const rewritten = functions.map((each) =>
    kOnlyDraws.test(each.name)
      ? each
      : { ...each, text: each.text.replace(/\((f32(?:x4)?\.(?:add|sub|mul|div|demote_\w+))\b/g, replace) },
  );
  return { head, functions: [...rewritten, ...[...used].sort().map(replacementFor)] };
}
