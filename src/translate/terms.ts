// Terms are the expressions of the translator's ops. They have only what a target can work out, and their variables are
// virtual until letters are given out.

import { ARITHMETIC, type Comparison, type Operator } from "../language/operators.js";

/** A variable that has yet to be given a letter. */
export interface VirtualVariable {
  readonly kind: "virtual";
  /** The name in the source, which is empty for a temporary. */
  readonly name: string;
  /** The procedure to which it is local, as in "SUB GREET". */
  readonly owner?: string | undefined;
  /** Whether the source keeps one for each open call, as it does a FOR's limit. */
  readonly isPerCall: boolean;
}

export interface Pair {
  readonly kind: "pair";
  readonly operator: Comparison | "+" | "-" | "*" | "\\";
  readonly left: Term;
  readonly right: Term;
}

export type Test = Pair & { readonly operator: Comparison };

/** A cell of `@()`. */
type Cell = { readonly kind: "cell"; readonly inner: Term };

export type Destination = VirtualVariable | Cell;

export type Term =
  | Destination
  | Pair
  | { readonly kind: "number"; readonly value: number }
  | { readonly kind: "negative" | "RND" | "ABS"; readonly inner: Term }
  | { readonly kind: "SIZE" };

/** A number stands for itself. */
export type Termlike = Term | number;

export const termOf = (term: Termlike): Term => (typeof term === "number" ? { kind: "number", value: term } : term);

export const numberIn = (term: Term): number | undefined => (term.kind === "number" ? term.value : undefined);

export const newTemporary = (isPerCall = false): VirtualVariable => ({ kind: "virtual", name: "", isPerCall });

/** Whether every target can write the value as one literal, with or without a sign. */
const isSmall = (value: number): boolean => Math.abs(value) < 2 ** 15;

/** Applies an operator to constants. It gives undefined if that would fail or give a large number. */
export function folded(operator: Operator, left: number | undefined, right: number | undefined): number | undefined {
  if (left === undefined || right === undefined || (operator === "^" && right < 0)) return undefined;
  const value = ARITHMETIC[operator](left, right) + 0;
  return isSmall(value) ? value : undefined;
}

function offset(term: Term, by: number): Term {
  if (by === 0) return term;
  if (term.kind === "pair" && (term.operator === "+" || term.operator === "-")) {
    const sum = folded(term.operator, by, numberIn(term.right));
    if (sum !== undefined) return offset(term.left, sum);
  }
  const isTaken = by < 0 && isSmall(by);
  return { kind: "pair", operator: isTaken ? "-" : "+", left: term, right: termOf(isTaken ? -by : by) };
}

/** Joins two terms with an operator, as simply as that can be written. */
export function pair(first: Termlike, operator: Pair["operator"], second: Termlike): Term {
  const [left, right] = [termOf(first), termOf(second)];
  const [a, b] = [numberIn(left), numberIn(right)];
  const value = folded(operator, a, b);
  if (value !== undefined) return termOf(value);
  if (b !== undefined && isSmall(b) && (operator === "+" || operator === "-"))
    return offset(left, operator === "+" ? b : -b);
  if (b === 1 && (operator === "*" || operator === "\\")) return left;
  if ((a === 0 && operator === "+") || (a === 1 && operator === "*")) return right;
  return { kind: "pair", operator, left, right };
}

export function testOf(left: Termlike, operator: Comparison, right: Termlike): Test {
  return { kind: "pair", operator, left: termOf(left), right: termOf(right) };
}

const OPPOSITES = { "=": "<>", "<>": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">" } as const;

export const opposite = (test: Test): Test => ({ ...test, operator: OPPOSITES[test.operator] });

export const negated = (term: Term): Term =>
  term.kind === "number" && isSmall(term.value) ? termOf(0 - term.value) : { kind: "negative", inner: term };

/** Makes the term for MOD. Each side appears in it twice, so neither may hold a RND. */
export const remainder = (left: Termlike, right: Termlike): Term =>
  pair(left, "-", pair(pair(left, "\\", right), "*", right));

export const partsOf = (term: Term): Term[] =>
  term.kind === "pair" ? [term.left, term.right] : "inner" in term ? [term.inner] : [];

export function withParts<Whole extends Term>(term: Whole, change: (part: Term) => Term): Whole {
  const whole: Term = term;
  if (whole.kind === "pair") return { ...term, left: change(whole.left), right: change(whole.right) };
  return "inner" in whole ? { ...term, inner: change(whole.inner) } : term;
}

export const variablesIn = (term: Term): VirtualVariable[] =>
  term.kind === "virtual" ? [term] : partsOf(term).flatMap(variablesIn);

/** The targets write their whole division as "/". */
export const operatorOf = (operation: Operator): Operator => (operation === "\\" ? "/" : operation);
