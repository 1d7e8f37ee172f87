/** One problem, and where in which file it is. */
export interface Diagnostic {
  severity: "warning" | "error";
  file: string;
  /** A JSON pointer, such as "/emitters/0/shape/radius". Empty for the whole file. */
  pointer: string;
  /** From 1, for a syntax error; otherwise 0. */
  line: number;
  column: number;
  cause: string;
  /** One line with all of the above. */
  message: string;
}

/** A file or a snapshot that can't be used. Its message has a line for each diagnostic. */
export class MotesError extends Error {
  override readonly name = "MotesError";
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map((each) => each.message).join("\n"));
    this.diagnostics = diagnostics;
  }
}

/** @internal */
export function fileError(file: string, cause: string): MotesError {
  const message = `${file}: error: ${cause}`;
  return new MotesError([{ severity: "error", file, pointer: "", line: 0, column: 0, cause, message }]);
}

/** @internal */
export function causeOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** @internal The index of a name, or an error that lists those that there are. */
export function indexOfName(names: readonly string[], name: string, what: string): number {
  const index = names.indexOf(name);
  if (index >= 0) return index;
  const known = names.length > 0 ? `the choices are ${names.map((each) => `"${each}"`).join(", ")}` : "there are none";
  throw new RangeError(`Motes: unknown ${what} "${name}"; ${known}`);
}
