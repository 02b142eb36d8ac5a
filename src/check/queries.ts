import { expressionsOn } from "../loader/marks.js";
import type { Program } from "../lowering/instructions.js";
import type { Expression, ParsedLine, Statement } from "../parser/tree.js";
import { isLongerThan, skipCharacters } from "../text/characters.js";
import type { Code } from "../text/codes.js";
import { type Diagnostic, diagnose } from "../text/diagnostic.js";
import type { Edit, Span } from "../text/source.js";

export const warn = (code: Code, line: ParsedLine, where: Span | number, message: string, fix?: Edit): Diagnostic =>
  diagnose("warning", code, line, where, message, fix);

export const note = (code: Code, line: ParsedLine, where: Span | number, message: string): Diagnostic =>
  diagnose("note", code, line, where, message);

export function inEachStatement(
  { listing }: Program,
  find: (statement: Statement, line: ParsedLine) => Diagnostic | Diagnostic[] | undefined,
): Diagnostic[] {
  const found: Diagnostic[] = [];
  for (const line of listing.lines) {
    for (const statement of line.statements) {
      const said = find(statement, line);
      if (said) found.push(...[said].flat());
    }
  }
  return found;
}

/** Collects the diagnostics that `find` gives for each expression, at any depth, on the lines that hold `mark`. */
export function inEachExpression(
  { listing }: Program,
  mark: RegExp,
  find: (expression: Expression, line: ParsedLine) => Diagnostic | undefined,
): Diagnostic[] {
  const lines = listing.lines.filter(({ text }) => mark.test(text));
  return lines.flatMap((line) => expressionsOn(line, mark).flatMap((expression) => find(expression, line) ?? []));
}

export const textOf = ({ text }: ParsedLine, { at, end }: Span): string => text.slice(at, end);

const MOST_SHOWN = 80;

/** Cuts program text to a length that a message can repeat. */
export const shortened = (text: string): string =>
  isLongerThan(text, MOST_SHOWN) ? `${text.slice(0, skipCharacters(text, 0, MOST_SHOWN))}...` : text;

export const shown = (line: ParsedLine, span: Span): string => shortened(textOf(line, span));

export function conditionIn(statement: Statement): Expression | undefined {
  if ("condition" in statement) return statement.condition;
  return "test" in statement ? statement.test?.condition : undefined;
}
