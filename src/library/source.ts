import type { DialectName } from "../language/dialect.js";
import { dialectNamed, notADialect } from "../language/dialects.js";
import type { ParameterType } from "../language/vocabulary.js";
import { inOwnCodePage, type Loaded, type LoadOptions, loadProgram } from "../loader/load.js";
import { decodeFile } from "../text/file-text.js";
import { LIMITS } from "../text/limits.js";
import { bodyOf, DEFAULT_NAME } from "../text/source.js";
import { type Extension, type ExtensionContext, type ExtensionWord, vocabulariesWith } from "../vm/vocabularies.js";

/** How a program's text is read. */
export interface SourceOptions {
  /** The name that diagnostics show. The default is "program.bas". */
  readonly file?: string | undefined;
  /** By default the dialect is that of a `REM @dialect`, or is detected from the text. */
  readonly dialect?: DialectName | undefined;
  /** Added statements and functions. */
  readonly extensions?: readonly Extension[] | undefined;
}

export function loadSource(
  source: string,
  { file = DEFAULT_NAME, dialect: name, extensions = [] }: SourceOptions,
  { acceptLabels = false, mayWait = false, hasOwnClock = false, skipsSuggestion = false } = {},
): { loaded: Loaded; loadOptions: LoadOptions } {
  if (typeof source !== "string") throw new TypeError("the source must be a string");
  const dialect = name === undefined ? undefined : dialectNamed(String(name));
  if (name !== undefined && !dialect) throw new RangeError(notADialect(String(name)));
  const vocabularyOf = vocabulariesWith(extensions, mayWait, hasOwnClock);
  const loadOptions = { file, dialect, acceptLabels, skipsSuggestion, vocabularyOf };
  return { loaded: loadProgram(source, loadOptions), loadOptions };
}

/**
 * Reads a file as the command does, in any of its encodings, and drops the byte-order mark and any padding at the end.
 * It is rejected, with the reason as the error's message, if the file is too large or is not text.
 */
export async function readText(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.slice(0, LIMITS.fileBytes + 1).arrayBuffer());
  const decoded = decodeFile(bytes);
  if ("refusal" in decoded) throw new Error(decoded.refusal);
  const { text } = inOwnCodePage(bytes, decoded, { file: DEFAULT_NAME, vocabularyOf: vocabulariesWith([]) });
  return text.slice(0, bodyOf(text).end).replace(/^\uFEFF/, "");
}

type ValuesOf<Types extends readonly ParameterType[]> = {
  -readonly [Index in keyof Types]: Types[Index] extends "string" ? string : number;
};

type OrUndefined<Values extends unknown[]> = { [Index in keyof Values]: Values[Index] | undefined };

/** Allows undefined for the last `Count` values. Optional elements would not accept a plain `(_, a, b) =>`. */
type Loosened<Values, Count extends number, Loose extends unknown[] = []> = Loose["length"] extends Count
  ? Values extends unknown[]
    ? [...Values, ...OrUndefined<Loose>]
    : never
  : Values extends [...infer Rest, infer Last]
    ? Loosened<Rest, Count, [Last, ...Loose]>
    : OrUndefined<Loose>;

/** Gives the word back as it is. It lets TypeScript take the types of `run`'s values from `parameters` and `optional`. */
export function defineWord<const Types extends readonly ParameterType[] = [], const Optional extends number = 0>(
  word: Omit<ExtensionWord, "parameters" | "optional" | "run"> & {
    readonly parameters?: Types;
    readonly optional?: Optional;
    readonly run: (context: ExtensionContext, ...values: NoInfer<Loosened<ValuesOf<Types>, Optional>>) => unknown;
  },
): ExtensionWord {
  return word as unknown as ExtensionWord;
}
