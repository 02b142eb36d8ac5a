// Finds conditions, assignments and CASE items that read well in English or in mathematics, but mean something else.

import type { Value } from "../language/numbers.js";
import { bindingOf, isComparison, type Operator } from "../language/operators.js";
import { squeezed } from "../loader/marks.js";
import type { Program } from "../lowering/instructions.js";
import type {
  Assignment,
  CaseItem,
  Chain,
  Expression,
  Link,
  ParsedLine,
  Statement,
  StatementOf,
} from "../parser/tree.js";
import { resultOrFault } from "../parser/tree.js";
import { unbracketed, visitAll, visitExpression } from "../parser/walk.js";
import { ConstantFolder } from "../resolver/constants.js";
import { isStored } from "../resolver/symbols.js";
import { compareByCodePoint } from "../text/characters.js";
import type { Diagnostic } from "../text/diagnostic.js";
import { type Edit, replacing, type Span } from "../text/source.js";
import { conditionIn, inEachStatement, shortened, shown, textOf, warn } from "./queries.js";

/** The values that a comparison can give, as in "1 or 0". */
const truthsOf = ({ dialect }: Program): string => `${dialect.numbers.truth} or 0`;

const isLogical = (operator: Operator): boolean => operator === "AND" || operator === "OR" || operator === "XOR";

/** Gives the part of a chain that stands to the left of the link at this index. */
function leftOf({ first, links, at }: Chain, index: number): Expression {
  const last = links[index - 1];
  return last ? { kind: "chain", at, end: last.end, first, links: links.slice(0, index) } : first;
}

/** Splits an expression whose last operation is a comparison into its two sides. */
function comparisonIn(expression: Expression): { left: Expression; link: Link } | undefined {
  const link = expression.kind === "chain" ? expression.links.at(-1) : undefined;
  if (expression.kind !== "chain" || !link || !isComparison(link.operator)) return undefined;
  return { left: leftOf(expression, expression.links.length - 1), link };
}

/** Whether the expression is a comparison or a NOT, or joins one with AND, OR or XOR. */
function isTest(expression: Expression): boolean {
  const inner = unbracketed(expression);
  if (inner.kind !== "chain") return inner.kind === "unary" && inner.operator === "NOT";
  return (
    (inner.links.every(({ operator }) => isLogical(operator)) && isTest(inner.first)) ||
    inner.links.some(({ operator, operand }) => isComparison(operator) || (isLogical(operator) && isTest(operand)))
  );
}

/** Whether the expression is a literal number or string, with or without a sign or brackets. */
function isLiteral(expression: Expression): boolean {
  const inner = unbracketed(expression);
  if (inner.kind === "unary") return inner.operator !== "NOT" && isLiteral(inner.operand);
  return inner.kind === "number" || inner.kind === "string";
}

/** Evaluates an expression that is made of literals and constants, and gives undefined for any other. */
function constantIn({ bindings, dialect }: Program, expression: Expression): Value | undefined {
  // The folder throws at a variable, which is too slow for a question that is asked of most lines.
  let isConstant = true;
  visitExpression(expression, (part) => {
    const meaning = part.kind === "name" ? bindings.meaningOf(part) : undefined;
    if (meaning && meaning.kind !== "constant")
      isConstant &&= meaning.kind === "function" && meaning.word.constant !== undefined;
  });
  if (!isConstant) return undefined;
  const folded = resultOrFault(() =>
    new ConstantFolder((name) => bindings.meaningOf(name), dialect.numbers).fold(expression),
  );
  return "value" in folded ? folded.value : undefined;
}

/** Finds the last operator in the text of a link, outside any brackets. */
function lastLinkIn(link: Link): Link {
  const inner = link.operand.kind === "chain" ? link.operand.links.at(-1) : undefined;
  return inner ? lastLinkIn(inner) : link;
}

/** Warns of `A=7 \ B=2`, which is two statements in DEC's BASICs. With `ifUnset`, B has to be set nowhere else. */
function backslashIn(program: Program, line: ParsedLine, value: Expression, ifUnset = false): Diagnostic | undefined {
  const links = value.kind === "chain" ? value.links : [];
  for (const [index, link] of links.entries()) {
    if (links[index + 1]?.operator !== "=") continue;
    const { at, operand } = lastLinkIn(link);
    const symbol = operand.kind === "name" ? program.bindings.meaningOf(operand) : undefined;
    if (line.text[at] !== "\\" || !symbol || !isStored(symbol) || (ifUnset && symbol.definition)) continue;
    const span = { at, end: at + 1 };
    const message = `\\ divides and the = after it compares, so ${textOf(line, operand)} is not set; put : between statements`;
    return warn("chained-assignment", line, span, message, replacing(span, ":"));
  }
  return undefined;
}

/** Warns of `LET A=B=0`, whose second = compares. Brackets round the comparison show that it is meant. */
function secondEquals(program: Program, line: ParsedLine, { target, value }: Assignment): Diagnostic | undefined {
  if (value.kind !== "chain" || value.first.kind !== "name" || !isStored(program.bindings.meaningOf(value.first)))
    return undefined;
  if (value.links.some(({ operator }) => operator !== "=")) return undefined;
  const message = `the second = compares, so ${target.name} gets ${truthsOf(program)} and ${value.first.name} is not changed; assign each apart, or put the comparison in brackets`;
  return warn("chained-assignment", line, value, message);
}

function misreadAssignment(program: Program, statement: Statement, line: ParsedLine): Diagnostic | undefined {
  if (statement.kind === "for") return backslashIn(program, line, statement.step ?? statement.limit);
  const item = statement.kind === "print" ? statement.items.at(-1) : undefined;
  if (item?.kind === "value") return backslashIn(program, line, item.value, true);
  const assignment = statement.kind === "let" ? statement.members[0] : undefined;
  if (assignment?.value.kind !== "chain") return undefined;
  const symbol = program.bindings.meaningOf(assignment.target);
  // A function that answers yes or no is written just so.
  const isResult = isStored(symbol) && symbol === symbol.scope.procedure?.result?.symbol;
  const backslash = backslashIn(program, line, assignment.value, isResult);
  return isResult ? backslash : (backslash ?? secondEquals(program, line, assignment));
}

/** One of the expressions that AND, OR and XOR join, with the operator before it. */
interface Clause {
  readonly joiner: Operator | undefined;
  readonly expression: Expression;
}

/** Lists the clauses in the order of the text, whatever their precedence. It does not look into brackets. */
function clausesOf(expression: Expression, joiner?: Operator): Clause[] {
  const start = expression.kind === "chain" ? expression.links.findIndex(({ operator }) => isLogical(operator)) : -1;
  if (expression.kind !== "chain" || start < 0) return [{ joiner, expression }];
  const rest = expression.links.slice(start).flatMap(({ operator, operand }) => clausesOf(operand, operator));
  return [{ joiner, expression: leftOf(expression, start) }, ...rest];
}

const withoutNot = (expression: Expression): Expression =>
  expression.kind === "unary" && expression.operator === "NOT" ? withoutNot(expression.operand) : expression;

/** Words the effect of joining this value to a test, as the end of a message. */
function outcomeOf(joiner: Operator | undefined, value: Value, truth: number): string {
  if (typeof value === "string" || !Number.isInteger(value)) return "";
  if (joiner === "OR") return value === 0 ? ", so it changes nothing" : ", so the OR is always true";
  return (value & truth) === 0 ? ", so the AND is never true" : ", so it changes nothing";
}

type Advice = [words: string, fix?: Edit];

/** Advises writing `meant`, unless that would repeat a call, whose value may differ each time. */
function adviceOn(program: Program, line: ParsedLine, span: Span, meant: string, repeated: Expression[]): Advice {
  let call: Expression | undefined;
  for (const expression of repeated) {
    visitExpression(expression, (part) => {
      const meaning = part.kind === "name" ? program.bindings.meaningOf(part) : undefined;
      if (meaning && !isStored(meaning) && meaning.kind !== "constant") call ??= part;
    });
  }
  if (call) return [`put ${shown(line, call)} in a variable, and write each comparison in full`];
  const text = /NOT\s*$/i.test(line.text.slice(0, span.at)) ? `(${meant})` : meant;
  return [`write ${shortened(text)}`, replacing(span, text)];
}

/** The value of a clause that can only be meant for a comparison. A named 0, 1 or -1 may be a switch. */
function loneValue(program: Program, clause: Clause | undefined): Value | undefined {
  if (!clause || clause.joiner === "XOR" || comparisonIn(unbracketed(clause.expression))) return undefined;
  const value = constantIn(program, clause.expression);
  return isLiteral(clause.expression) || typeof value !== "number" || Math.abs(value) > 1 ? value : undefined;
}

/** Warns of `N = 1 OR 2`. `(N = 1) OR 2` may be arithmetic on bits, so it counts only as a whole condition. */
function missingComparison(
  program: Program,
  line: ParsedLine,
  chain: Chain,
  isCondition: boolean,
): Diagnostic | undefined {
  const clauses = clausesOf(chain);
  for (const [index, { joiner, expression }] of clauses.entries()) {
    const next = clauses[index + 1];
    const test = withoutNot(expression);
    const comparison = next && comparisonIn(isCondition ? unbracketed(test) : test);
    const value = comparison && loneValue(program, next);
    if (!next || !comparison || value === undefined) continue;
    if (test.kind === "brackets" && next.joiner === "AND" && (value === 1 || value === -1)) continue;

    let end = index + 2;
    while (loneValue(program, clauses[end]) !== undefined) end++;
    const values = clauses.slice(index + 1, end).map((clause) => clause.expression);
    const { left, link } = comparison;
    const isReversed = isLiteral(left) && !isLiteral(link.operand);
    const subject = isReversed ? link.operand : left;
    const name = textOf(line, subject);
    const tests = values.map((each) =>
      (isReversed ? [textOf(line, each), link.operator, name] : [name, link.operator, textOf(line, each)]).join(" "),
    );
    const meantJoiner = link.operator === "=" ? "OR" : link.operator === "<>" ? "AND" : next.joiner;
    const joined = [textOf(line, test), ...tests].join(` ${meantJoiner} `);
    const after = clauses[end]?.joiner;
    const needsBrackets = meantJoiner === "OR" && test === expression && (joiner === "AND" || after === "AND");
    const isTaken = after !== undefined && bindingOf(after) > bindingOf(next.joiner as Operator);
    const outcome = isTaken ? "" : outcomeOf(next.joiner, value, program.dialect.numbers.truth);
    const span = { at: test.at, end: (values.at(-1) as Expression).end };
    const effect = `${shown(line, next.expression)} stands alone and is not compared with ${shortened(name)}${outcome}`;
    const [advice, fix] = adviceOn(program, line, span, needsBrackets ? `(${joined})` : joined, [subject]);
    return warn("missing-comparison", line, span, `${effect}; ${advice}`, fix);
  }
  return undefined;
}

/** `A < B = 0` and `A = B = TRUE` ask about the first comparison's result on purpose. */
function testsResult(program: Program, first: Link, { operator, operand }: Link): boolean {
  const value = operator === "=" || operator === "<>" ? constantIn(program, operand) : undefined;
  return (
    (value === 0 || value === program.dialect.numbers.truth) && (operand.kind === "name" || first.operator !== "=")
  );
}

/** Warns of `1 < N < 5`. */
function chainedComparison(program: Program, line: ParsedLine, chain: Chain): Diagnostic | undefined {
  const links = chain.links.filter(({ operator }) => isComparison(operator));
  const [first, second] = links;
  if (!first || !second || (links.length === 2 && testsResult(program, first, second))) return undefined;
  const start = textOf(line, { at: chain.at, end: first.end });
  const middles = links.slice(0, -1).map(({ operand }) => operand);
  const rest = middles.map((middle, index) => `${textOf(line, middle)} ${textOf(line, links[index + 1] as Link)}`);
  const span = { at: chain.at, end: (links.at(-1) as Link).end };
  const effect = `${shortened(start)} gives ${truthsOf(program)}, and it is that which is compared with ${shown(line, second.operand)}`;
  const [advice, fix] = adviceOn(program, line, span, [start, ...rest].join(" AND "), middles);
  return warn("chained-comparison", line, span, `${effect}; ${advice}`, fix);
}

/** Matches a comparison or a backslash, and later a comparison, an AND or an OR. Other lines need not be searched. */
const MAY_HOLD = /[<=>\\].*(?:[<=>]|AND|OR)/i;

/** Warns of the first misread assignment or condition in each statement. `misreadCases` takes a CASE's items. */
export function misreadConditions(program: Program): Diagnostic[] {
  return inEachStatement(program, (statement, line) => {
    if (!MAY_HOLD.test(line.text) || selectOf(program, statement)) return undefined;
    const condition = conditionIn(statement);
    let found = misreadAssignment(program, statement, line);
    visitAll(statement, (part) => {
      if (found || part.kind !== "chain") return;
      const isCondition = condition !== undefined && unbracketed(withoutNot(condition)) === part;
      found = chainedComparison(program, line, part) ?? missingComparison(program, line, part, isCondition);
    });
    return found;
  });
}

/** Finds the SELECT of a CASE, unless it is like `SELECT CASE TRUE`, whose items are conditions. */
function selectOf(program: Program, statement: Statement): StatementOf<"select"> | undefined {
  const head = statement.kind === "case" ? program.blocks.parts.get(statement)?.block.parts[0] : undefined;
  if (head?.kind !== "select") return undefined;
  return isTest(head.subject) || constantIn(program, head.subject) !== undefined ? undefined : head;
}

/** Warns of `CASE X > 5`. `subject` is the text of the SELECT's expression, in capitals and without spaces. */
function conditionAsItem(program: Program, line: ParsedLine, item: CaseItem, subject: string): Diagnostic | undefined {
  const test = [item.value, item.last].find((part) => part && isTest(part));
  if (!test) return undefined;
  const comparison = test.at === item.at && !item.last ? comparisonIn(unbracketed(test)) : undefined;
  const meant =
    comparison && squeezed(line, comparison.left) === subject ? `IS ${textOf(line, comparison.link)}` : undefined;
  const advice = meant ? `write CASE ${meant}` : "write the values alone, as in CASE IS > 5 or CASE 1 TO 5";
  const message = `${textOf(line, test)} gives ${truthsOf(program)}, and CASE compares ${subject} with that; ${advice}`;
  return warn("case-value", line, item, message, replacing(item, meant));
}

/** Whether the expression is a named constant with one bit set. */
function isFlag(program: Program, part: Expression): boolean {
  const value = part.kind === "name" ? constantIn(program, part) : undefined;
  return typeof value === "number" && value > 0 && (value & (value - 1)) === 0;
}

/** Warns of `CASE 1 OR 2`, unless brackets, named flags or a masked subject show that bits are meant. */
function joinedValues(program: Program, line: ParsedLine, chain: Chain, subject: Expression): Diagnostic | undefined {
  const start = chain.links.findIndex(({ operator }) => isLogical(operator));
  const joiner = chain.links[start]?.operator;
  const masked = unbracketed(subject);
  if (!joiner || joiner === "XOR") return undefined;
  if (masked.kind === "chain" && masked.links.some(({ operator }) => isLogical(operator))) return undefined;
  const parts = [leftOf(chain, start), ...chain.links.slice(start).map(({ operand }) => operand)];
  if (parts.every((part) => isFlag(program, part))) return undefined;
  const meant = parts.map((part) => textOf(line, part)).join(", ");
  const value = constantIn(program, chain) ?? "one number";
  const message = `${joiner} works on bits, so ${textOf(line, chain)} is just ${value}; to match any of them, write ${meant}`;
  return warn("case-value", line, chain, message, replacing(chain, meant));
}

/** Warns of `CASE 1-5` and `CASE 100-90`. With a name, as in `CASE LAST-1`, only a rising pair looks like a range. */
function dashedRange(program: Program, line: ParsedLine, chain: Chain): Diagnostic | undefined {
  const { first, links } = chain;
  const second = links.length === 1 && links[0]?.operator === "-" ? links[0].operand : undefined;
  const [from, to] = [constantIn(program, first), second && constantIn(program, second)];
  if (!second || typeof from !== "number" || typeof to !== "number") return undefined;
  if (!(isLiteral(first) && isLiteral(second)) && (from >= to || isLiteral(second))) return undefined;
  const meant = (from <= to ? [first, second] : [second, first]).map((end) => textOf(line, end)).join(" TO ");
  const message = `${textOf(line, chain)} is a subtraction, so it matches only ${from - to}; for a range, write ${meant}`;
  return warn("case-value", line, chain, message, replacing(chain, meant));
}

/** Warns of `CASE 5 TO 1`. */
function backwardRange(program: Program, line: ParsedLine, item: CaseItem): Diagnostic | undefined {
  const { value, last } = item;
  const [from, to] = [constantIn(program, value), last && constantIn(program, last)];
  if (!last || from === undefined || to === undefined) return undefined;
  const isBackward = typeof from === "string" && typeof to === "string" ? compareByCodePoint(from, to) > 0 : from > to;
  if (!isBackward) return undefined;
  const meant = `${textOf(line, last)} TO ${textOf(line, value)}`;
  const message = `${textOf(line, item)} matches nothing, since the smaller value must come first; write ${meant}`;
  return warn("case-value", line, item, message, replacing(item, meant));
}

/** Warns of each item of a CASE that does not match what it seems to. */
export function misreadCases(program: Program): Diagnostic[] {
  const subjects = new Map<Statement, string>();
  return inEachStatement(program, (statement, line) => {
    if (statement.kind === "select") subjects.set(statement, squeezed(line, statement.subject));
    if (statement.kind !== "case") return undefined;
    const select = selectOf(program, statement);
    return statement.items.flatMap((item) => {
      const { value, last, operator } = item;
      const condition = select && conditionAsItem(program, line, item, subjects.get(select) ?? "");
      if (condition || last) return condition ?? backwardRange(program, line, item) ?? [];
      if (!select || value.kind !== "chain") return [];
      const range = operator === "=" ? dashedRange(program, line, value) : undefined;
      return range ?? joinedValues(program, line, value, select.subject) ?? [];
    });
  });
}
