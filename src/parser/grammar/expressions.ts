import type { IOrAlt } from "chevrotain";
import type { Dialect } from "../../language/dialect.js";
import { SOFT_OPERATORS, type SoftWord } from "../../language/keywords.js";
import { describeOverflow, hasFractions, NUMBER_TYPES, readLiteral } from "../../language/numbers.js";
import { bindingOf, isComparison, type Operator, type PrefixOperator } from "../../language/operators.js";
import * as T from "../../lexer/tokens.js";
import { A_VALUE } from "../advice.js";
import type { Expression, Link, NumberLiteral, Reference, StringLiteral } from "../tree.js";
import { SyntaxFault, trimmed } from "../tree.js";
import type { Parser, Rule } from "./parser.js";

/** An operand as it is written, with the operator and the signs that come before it. */
interface Term {
  readonly infix: { readonly operator: Operator; readonly at: number } | undefined;
  readonly prefixes: { readonly operator: PrefixOperator; readonly at: number }[];
  readonly operand: Expression;
}

/** A literal's type and value. One that is too large is left for `shapeExpression` to refuse. */
function readNumeral(text: string, { numbers }: Dialect): Pick<NumberLiteral, "type" | "value"> {
  const { type, value } = hasFractions(numbers) ? readLiteral(text) : { type: numbers.whole, value: Number(text) };
  const { wraps, narrow } = NUMBER_TYPES[type];
  if (!wraps) return { type, value: narrow(value) ?? value };
  return { type, value: [...text].reduce((sum, digit) => narrow(sum * 10 + Number(digit)) ?? 0, 0) };
}

/** Arranges a flat run of terms by the operators' precedence, and refuses literals that are out of range. */
export function shapeExpression(terms: readonly Term[], { syntax: { signs, precedence } }: Dialect): Expression {
  let index = 0;
  const next = (): Term | undefined => terms[index];

  function operand(term: Term, prefixCount: number, floor: number): Expression {
    const prefix = term.prefixes[prefixCount];
    const value = term.operand;
    if (!prefix) {
      index++;
      if (value.kind !== "number" || value.value <= NUMBER_TYPES[value.type].max) return value;
      throw new SyntaxFault("overflow", value, describeOverflow(value.type));
    }
    const { operator, at } = prefix;
    const adjoins = prefixCount === term.prefixes.length - 1 && terms[index + 1]?.infix?.operator !== "^";
    const isLeast = value.kind === "number" && -value.value === NUMBER_TYPES[value.type].min;
    if (operator === "-" && adjoins && signs === "anywhere" && isLeast) {
      index++;
      return { ...value, at, value: -value.value };
    }
    const binding = operator === "NOT" ? precedence.NOT : signs === "leading" ? precedence["-"] : precedence.sign;
    const inner = chain(term, prefixCount + 1, Math.max(binding, floor));
    return { kind: "unary", at, end: inner.end, operator, operand: inner };
  }

  /** Joins the term to those after it whose operators bind tighter than `floor`. */
  function chain(term: Term, prefixCount: number, floor: number): Expression {
    const first = operand(term, prefixCount, floor);
    const links: Link[] = [];
    for (let right = next(); right?.infix && bindingOf(right.infix.operator, precedence) > floor; right = next()) {
      const { operator, at } = right.infix;
      const inner = chain(right, 0, bindingOf(operator, precedence));
      links.push({ at, end: inner.end, operator, operand: inner });
    }
    const last = links.at(-1);
    return last ? { kind: "chain", at: first.at, end: last.end, first, links: trimmed(links) } : first;
  }

  return chain(terms[0] as Term, 0, 0);
}

export interface ExpressionRules {
  /** `comparisons` overrides how many the dialect allows outside brackets. */
  readonly expression: Rule<Expression, [comparisons?: number]>;
  /** A reference that is given a value. */
  readonly target: Rule<Reference>;
}

export function numberLiteral(p: Parser): NumberLiteral {
  const { startOffset: at, end, value: text } = p.take(T.Numeral);
  const { type, value } = readNumeral(text, p.dialect);
  return { kind: "number", at, end, type, value };
}

export function stringLiteral(p: Parser): StringLiteral {
  const { startOffset: at, end, value } = p.take(T.Text);
  return { kind: "string", at, end, type: "string", value };
}

export function bareName({ startOffset: at, end, value: name }: T.ScannedToken): Reference {
  return { kind: "name", at, end, name, args: undefined };
}

export function expressionRules(p: Parser): ExpressionRules {
  const expression: ExpressionRules["expression"] = p.rule("expression", (comparisons?: number) => {
    let allowed = comparisons ?? p.dialect.syntax.comparisons;
    const terms = [p.use(term)];
    p.repeat({
      GATE: () => allowed > 0 || !p.sees(T.Infix) || !isComparison(p.peek().value),
      DEF: () => {
        const { value, startOffset } = p.take(T.Infix);
        terms.push(p.use(term, 1, [{ operator: value as Operator, at: startOffset }]));
        if (isComparison(value)) allowed--;
      },
    });
    return p.act(() => shapeExpression(terms, p.dialect));
  });

  const term: Rule<Term, [infix?: Term["infix"]]> = p.rule("term", (infix?: Term["infix"]): Term => {
    const prefixes: Term["prefixes"] = [];
    p.repeat(() => {
      const token = p.take(T.Prefix);
      const startsSum = prefixes.length === 0 && (!infix || isComparison(infix.operator));
      if (p.dialect.syntax.signs === "leading" && !startsSum) {
        const message = `in the ${p.dialect.name} dialect, a sign after an operator needs brackets`;
        throw new SyntaxFault("syntax", T.spanOf(token), message);
      }
      prefixes.push({ operator: token.value as PrefixOperator, at: token.startOffset });
      p.nest("operators", 1);
    });
    const operand = p.oneOf(operands, A_VALUE);
    if (prefixes.length > 0) p.nest("operators", -prefixes.length);
    classifyOperator(p);
    return { infix, prefixes, operand };
  });

  const operands: IOrAlt<Expression>[] = [
    { ALT: reference },
    { ALT: () => numberLiteral(p) },
    { GATE: () => p.dialect.syntax.strings.areValues, ALT: () => stringLiteral(p) },
    { ALT: brackets },
  ];

  function brackets(): Expression {
    const at = p.take(T.Open).startOffset;
    p.nest("brackets", 1);
    const inner = p.use(expression);
    const { end } = p.take(T.Close);
    p.nest("brackets", -1);
    return { kind: "brackets", at, end, inner };
  }

  // This is part of the rules that call it, since every rule between two brackets takes room on the stack.
  function reference(): Reference {
    const { startOffset: at, value: name } = p.take(T.Name);
    const args = p.maybe({ GATE: () => p.dialect.syntax.longNames || !/^[A-Z]$/.test(name), DEF: inBrackets });
    return { kind: "name", at, end: p.end, name, args };
  }

  const inBrackets = (): Expression[] => p.bracketedList(expression);

  const target: Rule<Reference> = p.rule("target", () => {
    if (!p.dialect.syntax.longNames && p.sees(T.Name) && p.peek().value.length > 1)
      p.expected("a variable from A to Z");
    return reference();
  });

  return { expression, target };
}

/** XOR, EQV or IMP after a value is the operator, unless it starts what an IF without THEN governs. */
function classifyOperator(p: Parser): void {
  const word = p.peek().value as SoftWord;
  if (!SOFT_OPERATORS.includes(word) || !p.sees(T.Name) || p.sees(T.Equals, 2)) return;
  const { vocabulary, facts } = p.reading;
  const after = p.pastBrackets(2);
  const isCell = after < Infinity && p.sees(T.Equals, after) && facts.has("dimensioned", word);
  if (!isCell && !vocabulary.statements.has(word)) p.soften(word);
}
