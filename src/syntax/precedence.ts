import { describeOverflow, wrapInto } from "./bounds.js";
import type { Dialect } from "./dialects.js";
import { SyntaxFault } from "./syntax-fault.js";
import { type Expression, isComparison, type Link, type Operator, type PrefixOperator } from "./tree.js";

/** An operand as the text has it: the operator before it, if it is not the first, then its signs. */
export interface Term {
  readonly infix: { readonly operator: Operator; readonly at: number } | undefined;
  readonly prefixes: { readonly operator: PrefixOperator; readonly at: number }[];
  readonly operand: Expression;
}

/** How tightly each kind of operator binds. */
const BINDING = { OR: 1, AND: 2, NOT: 3, comparison: 4, "+": 5, "-": 5, "*": 6, "/": 6, MOD: 6, sign: 7, "^": 8 };

const bindingOf = (operator: Operator): number => BINDING[isComparison(operator) ? "comparison" : operator];

/** The value of a literal's digits. One that is too large is left for `shapeExpression` to refuse. */
export function valueOfDigits(digits: string, { integers }: Dialect): number {
  if (!integers.wrap) return Number(digits);
  return [...digits].reduce((value, digit) => wrapInto(value * 10 + Number(digit), integers), 0);
}

/** Arranges a flat run of terms by the operators' precedence, and refuses literals that are out of range. */
export function shapeExpression(terms: readonly Term[], { integers, signs }: Dialect): Expression {
  let index = 0;
  const next = (): Term | undefined => terms[index];

  function operand(term: Term, prefixCount: number, floor: number): Expression {
    const prefix = term.prefixes[prefixCount];
    const value = term.operand;
    if (!prefix) {
      index++;
      if (value.kind !== "number" || value.value <= integers.max) return value;
      throw new SyntaxFault(value.at, describeOverflow(integers));
    }
    const { operator, at } = prefix;
    const adjoins = prefixCount === term.prefixes.length - 1 && terms[index + 1]?.infix?.operator !== "^";
    if (
      operator === "-" &&
      adjoins &&
      signs === "anywhere" &&
      value.kind === "number" &&
      -value.value === integers.min
    ) {
      index++;
      return { kind: "number", at, end: value.end, value: integers.min };
    }
    const binding = operator === "NOT" ? BINDING.NOT : signs === "leading" ? BINDING["-"] : BINDING.sign;
    return { kind: "unary", at, operator, operand: chain(term, prefixCount + 1, Math.max(binding, floor)) };
  }

  /** The term, joined to those after it by operators that bind tighter than `floor`. */
  function chain(term: Term, prefixCount: number, floor: number): Expression {
    const first = operand(term, prefixCount, floor);
    const links: Link[] = [];
    for (let right = next(); right?.infix && bindingOf(right.infix.operator) > floor; right = next()) {
      const { operator, at } = right.infix;
      links.push({ operator, at, operand: chain(right, 0, bindingOf(operator)) });
    }
    // The copy has no spare capacity, which adds up in a large program.
    return links.length === 0 ? first : { kind: "chain", at: first.at, first, links: links.slice() };
  }

  return chain(terms[0] as Term, 0, 0);
}
