import { DIALECT_CHOICE, QBASIC_DIRECTIVE, withDirectives } from "../language/directives.js";
import { hasFractions } from "../language/numbers.js";
import { isComparison } from "../language/operators.js";
import type { Signature } from "../language/vocabulary.js";
import { squeezed, wholeRandomsOn } from "../loader/marks.js";
import type { Program } from "../lowering/instructions.js";
import type { Chain, Expression, ParsedLine } from "../parser/tree.js";
import { unbracketed } from "../parser/walk.js";
import type { Diagnostic } from "../text/diagnostic.js";
import { replacing } from "../text/source.js";
import { inEachExpression, shortened, shown, textOf, warn } from "./queries.js";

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
    return value?.kind === "number" && value.value === 1
      ? offeringQbasic(program, warn("constant-random", line, call, message))
      : undefined;
  });
}

/** Gives the A/B of an expression that is INT(A/B). */
function roundedQuotient({ bindings }: Program, expression: Expression): Chain | undefined {
  const call = unbracketed(expression);
  if (call.kind !== "name" || call.name !== "INT" || bindings.meaningOf(call).kind !== "function") return undefined;
  const argument = call.args?.[0] && unbracketed(call.args[0]);
  return argument?.kind === "chain" && argument.links.at(-1)?.operator === "/" ? argument : undefined;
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
