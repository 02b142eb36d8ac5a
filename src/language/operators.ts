import type { Code } from "../text/codes.js";
import type { Numbers, NumberType, ValueType } from "./numbers.js";
import { describeOverflow, hasFractions, isWhole, NUMBER_TYPES, widerOf } from "./numbers.js";

const COMPARISONS = ["=", "<>", "<", "<=", ">", ">="] as const;
export type Comparison = (typeof COMPARISONS)[number];
export type Operator = Comparison | "^" | "*" | "/" | "\\" | "MOD" | "+" | "-" | "AND" | "OR" | "XOR" | "EQV" | "IMP";
export type PrefixOperator = "+" | "-" | "NOT";

export function isComparison(operator: string): operator is Comparison {
  return (COMPARISONS as readonly string[]).includes(operator);
}

/** What the engine does with two values. As an operation, "/" always keeps the fraction. */
export type BinaryOperation = Operator;

/** How tightly each kind of operator binds. */
export type Precedence = Readonly<Record<Exclude<Operator, Comparison> | "NOT" | "comparison" | "sign", number>>;

export const TINY_PRECEDENCE: Precedence = {
  ...{ IMP: 1, EQV: 2, XOR: 3, OR: 4, AND: 5, NOT: 6, comparison: 7, "+": 8, "-": 8 },
  ...{ MOD: 11, "\\": 11, "*": 11, "/": 11, sign: 12, "^": 13 },
};

export const MICROSOFT_PRECEDENCE: Precedence = { ...TINY_PRECEDENCE, MOD: 9, "\\": 10 };

export const bindingOf = (operator: Operator, precedence: Precedence = TINY_PRECEDENCE): number =>
  precedence[isComparison(operator) ? "comparison" : operator];

/** The type that an operator works in, given numbers of these types. */
export function workingType(operator: Operator, left: NumberType, right: NumberType, numbers: Numbers): NumberType {
  const wider = widerOf(left, right);
  if (!hasFractions(numbers)) return wider;
  // A quotient of LONGs may need more digits than a SINGLE has.
  if (operator === "/") return wider === "long" ? "double" : widerOf(wider, "single");
  if (operator === "^") return widerOf(wider, "single");
  const keepsFractions = operator === "+" || operator === "-" || operator === "*" || isComparison(operator);
  return keepsFractions || isWhole(wider) ? wider : numbers.whole;
}

/** The operation that an operator stands for, given the type that it works in. */
export function operationOf(operator: Operator, type: ValueType): BinaryOperation {
  return operator === "/" && isWhole(type) ? "\\" : operator;
}

/** Each operation's exact result, for values that are worked out without being compiled. */
export const ARITHMETIC: Readonly<Record<BinaryOperation, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "\\": (a, b) => Math.trunc(a / b),
  MOD: (a, b) => a % b,
  "^": (a, b) => a ** b,
  AND: (a, b) => a & b,
  OR: (a, b) => a | b,
  XOR: (a, b) => a ^ b,
  EQV: (a, b) => ~(a ^ b),
  IMP: (a, b) => ~a | b,
  "=": (a, b) => Number(a === b),
  "<>": (a, b) => Number(a !== b),
  "<": (a, b) => Number(a < b),
  "<=": (a, b) => Number(a <= b),
  ">": (a, b) => Number(a > b),
  ">=": (a, b) => Number(a >= b),
};

export const DIVISION_BY_ZERO = "division by zero";
export const NEGATIVE_EXPONENT = "a negative exponent would give a fraction, and only whole numbers exist here";

interface ArithmeticError {
  readonly code: Code;
  readonly message: string;
}

/** An operation's result in a type, as compiled code would give it. */
export function calculate(operation: Operator, type: NumberType, a: number, b: number): number | ArithmeticError {
  const [left, right] = isWhole(type) ? [a, b].map(NUMBER_TYPES[type].narrow) : [a, b];
  const overflow = (): ArithmeticError => ({ code: "overflow", message: describeOverflow(type) });
  if (left === undefined || right === undefined) return overflow();
  if (operation === "^" && right < 0 && isWhole(type)) return { code: "bad-value", message: NEGATIVE_EXPONENT };
  const divides = operation === "/" || operation === "\\" || operation === "MOD";
  if (divides ? right === 0 : operation === "^" && left === 0 && right < 0) {
    return { code: "division-by-zero", message: DIVISION_BY_ZERO };
  }
  const exact = ARITHMETIC[operation](left, right);
  if (Number.isNaN(exact)) return { code: "bad-value", message: "a negative number has no fractional power" };
  return NUMBER_TYPES[type].narrow(exact) ?? overflow();
}
