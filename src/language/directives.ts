// A directive is a comment that tells the tools how to treat a file: `REM @dialect NAME` or `REM @world FILE`.
// It is found without parsing, because the dialect must be known first.

import type { Diagnostic } from "../text/diagnostic.js";
import { bodyOf, type SourceLine, SPACE, usualLineEnd } from "../text/source.js";

export interface Directive {
  readonly name: "dialect" | "world";
  readonly value: string;
  readonly line: SourceLine;
  /** Where the value starts. */
  readonly at: number;
}

const DIRECTIVE = new RegExp(`^(?:\\d|${SPACE})*REM${SPACE}+@(dialect|world)(?:${SPACE}+|$)`, "i");

export function directiveOn(line: SourceLine): Directive | undefined {
  const match = line.text.includes("@") ? DIRECTIVE.exec(line.text) : null;
  if (!match) return undefined;
  const at = match[0].length;
  const name = match[1]?.toLowerCase() === "world" ? "world" : "dialect";
  const value = line.text.slice(at).trim();
  return { name, value: value.replace(/^"(.*)"$/, "$1"), line, at };
}

export function findDirective(lines: readonly SourceLine[], name: Directive["name"]): Directive | undefined {
  const first = lines.find((line) => directiveOn(line)?.name === name);
  return first && directiveOn(first);
}

/** Puts a `REM @dialect` line at the top of a text, below any byte-order mark and `#!` line. */
export function withDialectDirective(text: string, name: string): string {
  const { start } = bodyOf(text);
  return `${text.slice(0, start)}REM @dialect ${name}${usualLineEnd(text)}${text.slice(start)}`;
}

export const QBASIC_DIRECTIVE = "REM @dialect qbasic";

/** The directives for fractions, and for whole numbers. */
export const DIALECT_CHOICE: readonly string[] = [QBASIC_DIRECTIVE, "REM @dialect standard"];

/** Offers the directive for fractions, or both of `DIALECT_CHOICE`, in a warning's message and as its fixes. */
export function withDirectives(warning: Diagnostic, directives: readonly string[]): Diagnostic {
  const [forFractions, forWhole] = directives;
  const other = forWhole ? `, or ${forWhole} if that was meant` : "";
  return { ...warning, message: `${warning.message}; add the line ${forFractions} for fractions${other}`, directives };
}
