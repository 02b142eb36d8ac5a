// Finds statements and arithmetic that mean something else in another BASIC.

import { DIALECT_CHOICE, QBASIC_DIRECTIVE, withDirectives } from "../language/directives.js";
import { WIDTH_IS_NO_FILE } from "../language/foreign.js";
import { hasFractions } from "../language/numbers.js";
import { isComparison } from "../language/operators.js";
import type { Signature } from "../language/vocabulary.js";
import {
  isTinyListing,
  isUnlikeQbasic,
  itemsOf,
  lastDivisionIn,
  roundedBy,
  squeezed,
  wholeRandomsOn,
} from "../loader/marks.js";
import type { Operation, Program } from "../lowering/instructions.js";
import type { Expression, ParsedLine, PrintItem, Reference } from "../parser/tree.js";
import { endsLine, unbracketed } from "../parser/walk.js";
import type { Diagnostic } from "../text/diagnostic.js";
import { replacing } from "../text/source.js";
import { conditionIn, inEachExpression, inEachStatement, note, shortened, shown, textOf, warn } from "./queries.js";

/** Warns of a THEN or ELSE that ends its line as if a block followed, when in fact the lines below it always run. */
export function emptyBranches({ listing, dialect, blocks }: Program): Diagnostic[] {
  return (dialect.syntax.bareIf ? [] : listing.lines).flatMap((line) => {
    const last = line.statements.at(-1);
    if (line.commentAt !== undefined || (last?.kind !== "if" && last?.kind !== "else") || blocks.parts.has(last))
      return [];
    const message = `this ${last.kind.toUpperCase()} governs nothing; a block needs IF ... THEN on a line of its own, and END IF`;
    return warn("empty-branch", line, last, message);
  });
}

/** Warns of `PRINT 'HELLO'`, which prints an empty line. */
export function quotedComments({ listing }: Program): Diagnostic[] {
  return listing.lines.flatMap((line) => {
    const { text, statements, commentAt } = line;
    const last = statements.at(-1);
    if (commentAt === undefined || last?.kind !== "print" || (endsLine(last) && last.items.length > 0)) return [];
    const content = /^'([^']*)'(?=\s*(?:[;,:]|$))/.exec(text.slice(commentAt))?.[1];
    if (content === undefined || /:\s*$/.test(text.slice(0, commentAt))) return [];
    const span = { at: commentAt, end: commentAt + content.length + 2 };
    const fix = replacing(span, `"${content.replaceAll('"', '""')}"`);
    return warn("quoted-comment", line, span, `' starts a comment, not a string; use "double quotes"`, fix);
  });
}

/** Notes `PRINT #1,"text"`, which in other BASICs writes to a file. */
export function printsToFiles(program: Program): Diagnostic[] {
  return inEachStatement(program, (statement, line) => {
    const items = itemsOf(statement);
    const [first] = items;
    const isAllText = items.every((item) => item.kind !== "value" || program.bindings.kindOfItem(item) === "string");
    return first?.kind === "width" && isAllText ? note("foreign-word", line, first, WIDTH_IS_NO_FILE) : undefined;
  });
}

/** Notes `PRINT A,B`, which puts nothing between the digits unless the statement sets a width. */
export function joinedNumbers(program: Program): Diagnostic[] {
  const isNumber = (item: PrintItem | undefined): boolean => program.bindings.kindOfItem(item) === "number";
  const message = `a comma adds no space, so these numbers run together; put " " between them`;
  return inEachStatement(program, (statement, line) => {
    const items = itemsOf(statement);
    const comma = items.find(({ kind }, at) => kind === "comma" && isNumber(items[at - 1]) && isNumber(items[at + 1]));
    return comma && !items.some(({ kind }) => kind === "width")
      ? note("joined-numbers", line, comma, message)
      : undefined;
  });
}

/** The operations that show nothing, and call nothing that might. */
const SILENT: readonly Operation["kind"][] = ["let", "read", "for", "next", "close", "goto", "unless", "nothing"];

/** Warns of the first loop that prints only numbers, as `PRINT N;` does, in what may be a QBasic program. */
export function joinedInLoop(program: Program): Diagnostic[] {
  if (!program.doubtsOn) return [];
  const fors: number[] = [];
  let lastShown = -1;
  let number: { address: number; line: ParsedLine; at: number } | undefined;
  for (const [address, { operation, line }] of program.instructions.entries()) {
    const { kind } = operation;
    const isBare = kind === "print" && operation.width.kind === "number" && !operation.width.value;
    if (isBare && operation.value.type !== "string") number = { address, line, at: operation.at };
    else if (!SILENT.includes(kind)) lastShown = address;
    if (kind === "for") fors.push(address);
    const start = kind === "next" ? fors.pop() : kind === "goto" || kind === "unless" ? operation.to : undefined;
    if (!number || start === undefined || start <= lastShown || start > number.address) continue;
    if (isTinyListing(program) || isUnlikeQbasic(program)) return [];
    const message = `this loop prints its numbers with nothing between them; print " " after each, or add the line ${QBASIC_DIRECTIVE} for QBasic's spaces, or ${DIALECT_CHOICE[1]} if that was meant`;
    return [{ ...warn("joined-numbers", number.line, number.at, message), directives: DIALECT_CHOICE }];
  }
  return [];
}

const isVariable = ({ bindings }: Program, expression: Expression): expression is Reference =>
  expression.kind === "name" && bindings.meaningOf(expression).kind === "variable";

/** Notes `IF A AND B`, which is false for 1 and 2. */
export function bitwiseConditions(program: Program): Diagnostic[] {
  return inEachStatement(program, (statement, line) => {
    const condition = conditionIn(statement);
    const chain = condition && unbracketed(condition);
    const link = chain?.kind === "chain" ? chain.links[0] : undefined;
    if (chain?.kind !== "chain" || link?.operator !== "AND") return undefined;
    const [left, right] = [unbracketed(chain.first), unbracketed(link.operand)];
    if (!isVariable(program, left) || !isVariable(program, right)) return undefined;
    const message = `AND works on bits, so 1 AND 2 is 0; to test that neither is 0, write ${left.name}<>0 AND ${right.name}<>0`;
    return note("bitwise-and", line, chain, message);
  });
}

/** Offers the qbasic dialect for a mistake that is none there, unless the user has named the dialect. */
const offeringQbasic = ({ doubtsOn }: Program, warning: Diagnostic): Diagnostic =>
  doubtsOn ? withDirectives(warning, [QBASIC_DIRECTIVE]) : warning;

/** Warns of `RND(6)` used as a whole number, in a dialect where it is a fraction. */
function wholeRandoms(program: Program): Diagnostic[] {
  return program.listing.lines.flatMap((line) =>
    wholeRandomsOn(program, line).map((call) => {
      const sides = call.args?.[0] as Expression;
      const meant = `INT(RND * ${sides.kind === "chain" ? `(${textOf(line, sides)})` : textOf(line, sides)})`;
      const message = `${shown(line, call)} is a fraction below 1 here; for a whole number, write ${shortened(meant)}`;
      return warn("fraction", line, call, message, replacing(call, meant));
    }),
  );
}

/** Warns of RND used as it would be in the other kind of BASIC. */
export function misusedRandoms(program: Program): Diagnostic[] {
  const { bindings, vocabulary, dialect } = program;
  const random = bindings.words.get(vocabulary.functions.get("RND") as Signature);
  if (!random) return [];
  if (hasFractions(dialect.numbers)) return wholeRandoms(program);
  const { randomBase } = dialect.numbers;
  const message = `RND(1) is always ${randomBase}; RND(6) gives a whole number from ${randomBase} to ${randomBase + 5}`;
  return inEachExpression(program, /R/i, (call, line) => {
    const argument = call.kind === "name" && bindings.meaningOf(call) === random ? call.args?.[0] : undefined;
    const value = argument && unbracketed(argument);
    if (value?.kind !== "number" || value.value !== 1) return undefined;
    return offeringQbasic(program, warn("constant-random", line, call, message));
  });
}

/** Gives the A/B of an expression that is INT(A/B). */
function roundedQuotient(program: Program, expression: Expression): Expression | undefined {
  const argument = roundedBy(program, unbracketed(expression));
  return argument && lastDivisionIn(argument) && unbracketed(argument);
}

/** Warns where INT(A/B) is compared with A/B, or subtracted from it. */
function testForFraction(program: Program, line: ParsedLine, chain: Expression): Diagnostic | undefined {
  if (chain.kind !== "chain") return undefined;
  const { first, links, at } = chain;
  for (const [index, link] of links.entries()) {
    if (!isComparison(link.operator) && link.operator !== "-") continue;
    const left = index === 0 ? unbracketed(first) : { at, end: link.at };
    const onLeft = index === 0 ? roundedQuotient(program, first) : undefined;
    const quotient = onLeft ?? roundedQuotient(program, link.operand);
    if (!quotient || squeezed(line, quotient) !== squeezed(line, onLeft ? unbracketed(link.operand) : left)) continue;
    const message =
      "division drops the fraction, so INT(A/B) always equals A/B; to see if B divides A, test A MOD B = 0";
    return offeringQbasic(program, warn("fraction", line, { at, end: link.operand.end }, message));
  }
  return undefined;
}

function literalSize(expression: Expression): number | undefined {
  const inner = unbracketed(expression);
  if (inner.kind === "unary" && inner.operator !== "NOT") return literalSize(inner.operand);
  return inner.kind === "number" ? Math.abs(inner.value) : undefined;
}

/** Warns of `1/2` where no dialect was named. A run needs no such check, since it gives the warning when it gets there. */
export function vanishingQuotients(program: Program): Diagnostic[] {
  return inEachExpression(program, /\//, (chain, line) => {
    const link = chain.kind === "chain" ? chain.links[0] : undefined;
    if (chain.kind !== "chain" || link?.operator !== "/") return undefined;
    const [dividend, divisor] = [literalSize(chain.first), literalSize(link.operand)];
    if (!dividend || !divisor || dividend >= divisor || !program.doubtsOn?.(line).has(link.at)) return undefined;
    const span = { at: chain.at, end: link.operand.end };
    return withDirectives(warn("fraction", line, span, `${shown(line, span)} is 0 in whole numbers`), DIALECT_CHOICE);
  });
}

/** Warns of a test that would work only if division kept its fraction. */
export function testsForFractions(program: Program): Diagnostic[] {
  const { syntax, numbers } = program.dialect;
  if (!syntax.structured || hasFractions(numbers)) return [];
  return inEachExpression(program, /\//, (expression, line) => testForFraction(program, line, expression));
}
