// The `text` part holds what every other part needs for handling a user's text, and knows nothing of BASIC's grammar.
//
// A file's bytes become text in `encoding.ts`, after `file-text.ts` has refused what is not text, and `source.ts`
// splits that into lines. A later stage that finds a problem calls `diagnose`, here, with a line and a span of it. That
// gives a `Diagnostic`: plain data with a stable code from `codes.ts`, which `formatDiagnostic` shows with a caret.
//
// `wording.ts` and `spelling.ts` help to write messages, `characters.ts` measures and escapes text, and `limits.ts`
// declares every fixed limit. The remaining files are small helpers for ranges, lists and switches.

import { countCharacters, printable } from "./characters.js";
import type { Code } from "./codes.js";
import { matchAt } from "./search.js";
import { type Edit, type SourceLine, type Span, whereIs } from "./source.js";
import { counted } from "./wording.js";

export type Severity = "error" | "warning" | "note";

export interface Place {
  readonly file: string;
  /** The position in the file, counted from 1. */
  readonly line: number;
  /** In characters, counted from 1. */
  readonly column: number;
  /** The line's own number, where it has one. */
  readonly basicLine?: number;
  /** The text of the line. */
  readonly source: string;
}

/** Where a GOSUB or a call was made. */
export interface OpenCall extends Place {
  /** What was called, such as "SUB GREET", unless it was a GOSUB. */
  readonly procedure?: string;
}

/** A change to the diagnostic's line that would probably mend it. */
export interface Fix {
  readonly column: number;
  readonly endColumn: number;
  readonly replacement: string;
}

export interface Diagnostic extends Place {
  readonly severity: Severity;
  readonly code: Code;
  readonly message: string;
  /** The first column after the text that the diagnostic is about. */
  readonly endColumn: number;
  readonly fix?: Fix;
  /** Lines, such as `REM @dialect qbasic`, any one of which would settle the matter at the top of the file. */
  readonly directives?: readonly string[];
  /** For a run-time error: the innermost open GOSUBs and calls, innermost first, and how many are open in all. */
  readonly calls?: { readonly innermost: readonly OpenCall[]; readonly open: number };
}

type AnyLine = SourceLine & { readonly number?: number | undefined };

const columnAt = ({ text }: SourceLine, at: number): number => countCharacters(text.slice(0, at)) + 1;

export function placeOf(line: AnyLine, at: number): Place {
  const place = { file: line.file, line: line.row, column: columnAt(line, at), source: line.text };
  return line.number === undefined ? place : { ...place, basicLine: line.number };
}

/** A word, a number, a string or one character. */
const ONE_PIECE = /\w+\$?|"[^"]*"|./suy;

/** Makes a diagnostic. An offset for `where` stands for the word or symbol that starts there. */
export function diagnose(
  severity: Severity,
  code: Code,
  line: AnyLine,
  where: Span | number,
  message: string,
  edit?: Edit,
): Diagnostic {
  const at = typeof where === "number" ? where : where.at;
  const end = typeof where === "number" ? at + (matchAt(ONE_PIECE, line.text, at)?.length ?? 0) : where.end;
  const diagnostic = { severity, code, message, ...placeOf(line, at), endColumn: columnAt(line, end) };
  if (!edit) return diagnostic;
  const fix = { column: columnAt(line, edit.at), endColumn: columnAt(line, edit.end), replacement: edit.replacement };
  return { ...diagnostic, fix };
}

export const isError = (diagnostic: Diagnostic): boolean => diagnostic.severity === "error";

export const inFileOrder = (a: Place, b: Place): number => a.line - b.line || a.column - b.column;

const position = (place: Place): string => `${printable(place.file)}:${place.line}:${place.column}`;
const basicLineOf = (place: Place): string => (place.basicLine === undefined ? "" : ` (line ${place.basicLine})`);

const EXCERPT_WIDTH = 160;
const DOUBLE_WIDTH = /[\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFF00-\uFF60\u{1F300}-\u{1FAFF}]/u;

/** Gives the part of the source line around the column, and the padding that puts a caret under it. */
function excerpt({ source, column }: Place): { text: string; padding: string } {
  const characters = [...printable(source.slice(0, 2 * (column + EXCERPT_WIDTH)))];
  const start = characters.length > EXCERPT_WIDTH ? Math.max(0, column - EXCERPT_WIDTH / 2) : 0;
  const lead = start > 0 ? "..." : "";
  const tail = characters.length > start + EXCERPT_WIDTH ? "..." : "";
  const blanks = [...lead, ...characters.slice(start, column - 1)].map((character) =>
    character === "\t" ? "\t" : DOUBLE_WIDTH.test(character) ? "  " : " ",
  );
  return { text: lead + characters.slice(start, start + EXCERPT_WIDTH).join("") + tail, padding: blanks.join("") };
}

export function formatTrace(line: SourceLine): string {
  return `${printable(`${whereIs(line)}: ${line.text.trim()}`)}\n`;
}

/** Formats a diagnostic as one line, without its severity. */
export function summarise(diagnostic: Diagnostic): string {
  return `${position(diagnostic)}: ${printable(diagnostic.message)}${basicLineOf(diagnostic)}`;
}

/** Formats the place, message, source line, caret and any open calls. `paint` may colour the severity and caret. */
export function formatDiagnostic(
  diagnostic: Omit<Diagnostic, "code" | "endColumn">,
  paint: (text: string, severity: Severity) => string = (text) => text,
): string {
  const { severity, calls } = diagnostic;
  const message = printable(diagnostic.message);
  const { text, padding } = excerpt(diagnostic);
  const lines = [`${position(diagnostic)}: ${paint(`${severity}:`, severity)} ${message}${basicLineOf(diagnostic)}`];
  if (text !== "") lines.push(`  ${text}`, `  ${padding}${paint("^", severity)}`);
  if (calls) {
    for (const call of calls.innermost) {
      const what = call.procedure === undefined ? "the GOSUB" : `${call.procedure}, called`;
      lines.push(`  inside ${what} at ${position(call)}${basicLineOf(call)}`);
    }
    const noun = calls.innermost.some(({ procedure }) => procedure) ? "call" : "GOSUB";
    const further = calls.open - calls.innermost.length;
    if (further > 0) lines.push(`  and ${counted(further, `more open ${noun}`)}`);
  }
  return `${lines.join("\n")}\n`;
}
