import type { Value } from "../language/numbers.js";
import { isComparison, type Operator } from "../language/operators.js";
import type { Program } from "../lowering/instructions.js";
import { type Chain, type Expression, faultFrom, type Link, type ParsedLine, type Statement } from "../parser/tree.js";
import { unbracketed, visitAll, visitExpression } from "../parser/walk.js";
import { ConstantFolder } from "../resolver/constants.js";
import { isLongerThan, skipCharacters } from "../text/characters.js";
import type { Code } from "../text/codes.js";
import { type Diagnostic, diagnose } from "../text/diagnostic.js";
import type { Edit, Span } from "../text/source.js";

export const warn = (code: Code, line: ParsedLine, where: Span | number, message: string, fix?: Edit): Diagnostic =>
  diagnose("warning", code, line, where, message, fix);

export const note = (code: Code, line: ParsedLine, where: Span | number, message: string): Diagnostic =>
  diagnose("note", code, line, where, message);

/** Collects the diagnostics that `find` gives for each statement. */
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
  const found: Diagnostic[] = [];
  for (const line of listing.lines.filter(({ text }) => mark.test(text))) {
    for (const statement of line.statements) {
      visitAll(statement, (expression) => {
        const diagnostic = find(expression, line);
        if (diagnostic) found.push(diagnostic);
      });
    }
  }
  return found;
}

export const textOf = ({ text }: ParsedLine, { at, end }: Span): string => text.slice(at, end);

const MOST_SHOWN = 80;

/** Cuts program text to a length that a message can repeat. */
export const shortened = (text: string): string =>
  isLongerThan(text, MOST_SHOWN) ? `${text.slice(0, skipCharacters(text, 0, MOST_SHOWN))}...` : text;

export const shown = (line: ParsedLine, span: Span): string => shortened(textOf(line, span));

/** The values that a comparison can give, as in "1 or 0". */
export const truthsOf = ({ dialect }: Program): string => `${dialect.numbers.truth} or 0`;

export const isLogical = (operator: Operator): boolean => operator === "AND" || operator === "OR" || operator === "XOR";

export function conditionIn(statement: Statement): Expression | undefined {
  if ("condition" in statement) return statement.condition;
  return "test" in statement ? statement.test?.condition : undefined;
}

/** Gives the part of a chain that stands to the left of the link at this index. */
export function leftOf({ first, links, at }: Chain, index: number): Expression {
  const last = links[index - 1];
  return last ? { kind: "chain", at, end: last.end, first, links: links.slice(0, index) } : first;
}

/** Splits an expression whose last operation is a comparison into its two sides. */
export function comparisonIn(expression: Expression): { left: Expression; link: Link } | undefined {
  const link = expression.kind === "chain" ? expression.links.at(-1) : undefined;
  if (expression.kind !== "chain" || !link || !isComparison(link.operator)) return undefined;
  return { left: leftOf(expression, expression.links.length - 1), link };
}

/** Whether the expression is a comparison or a NOT, or joins one with AND, OR or XOR. */
export function isTest(expression: Expression): boolean {
  const inner = unbracketed(expression);
  if (inner.kind !== "chain") return inner.kind === "unary" && inner.operator === "NOT";
  return (
    (inner.links.every(({ operator }) => isLogical(operator)) && isTest(inner.first)) ||
    inner.links.some(({ operator, operand }) => isComparison(operator) || (isLogical(operator) && isTest(operand)))
  );
}

/** Whether the expression is a literal number or string, with or without a sign or brackets. */
export function isLiteral(expression: Expression): boolean {
  const inner = unbracketed(expression);
  if (inner.kind === "unary") return inner.operator !== "NOT" && isLiteral(inner.operand);
  return inner.kind === "number" || inner.kind === "string";
}

/** Evaluates an expression that is made of literals and constants, and gives undefined for any other. */
export function constantIn({ bindings, dialect }: Program, expression: Expression): Value | undefined {
  // The folder throws at a variable, which is too slow for a question that is asked of most lines.
  let isConstant = true;
  visitExpression(expression, (part) => {
    const meaning = part.kind === "name" ? bindings.meaningOf(part) : undefined;
    if (meaning && meaning.kind !== "constant")
      isConstant &&= meaning.kind === "function" && meaning.word.constant !== undefined;
  });
  if (!isConstant) return undefined;
  let value: Value | undefined;
  faultFrom(() => {
    value = new ConstantFolder((name) => bindings.meaningOf(name), dialect.numbers).fold(expression).value;
  });
  return value;
}
