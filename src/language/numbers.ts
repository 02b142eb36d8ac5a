// The types of values. Everything that depends on a number's type reads its row of `NUMBER_TYPES`, or is a record or a
// switch over these unions, so the type checker names each place that a new type must reach.
import type { Bounds } from "../text/bounds.js";
import { describeBounds, isWithin } from "../text/bounds.js";

/** `integer` has 16 bits and `long` 32. `wrapping` has 16, and wraps round where the others overflow. */
export type WholeType = "integer" | "wrapping" | "long";
/** These are IEEE 754 numbers of 32 and 64 bits, less the infinities and NaN. */
export type FloatType = "single" | "double";
export type NumberType = WholeType | FloatType;
export type ValueType = NumberType | "string";

/** All that a message, or an embedder, needs to know of a type. */
export type ValueKind = "number" | "string";
export type Value = number | string;

/** The kinds of typed array that the machine keeps numbers in. */
export type NumberStorage = "int32" | "float64";

export interface NumberRules extends Bounds {
  readonly storage: NumberStorage;
  /** Whether a result outside the range wraps round, and so is no error. */
  readonly wraps: boolean;
  /** An operation on two types works in the one with the higher rank. */
  readonly rank: number;
  /** What a message calls values of this type. */
  readonly plural: string;
  /** The value of this type that an exact result becomes, or undefined if it overflows. */
  narrow(exact: number): number | undefined;
  /** The exact value that an answer or an item of DATA spells, if it spells one. */
  parse(text: string): number | undefined;
  format(value: number): string;
}

/** Adding this and taking it away again rounds a number below 2^51 to a whole one, with halves going to the even one. */
export const ROUNDER = 1.5 * 2 ** 52;

function wholeNumbers(bits: number, wraps: boolean): NumberRules {
  const range = { min: -(2 ** (bits - 1)), max: 2 ** (bits - 1) - 1 };
  const spare = 32 - bits;
  return {
    ...range,
    storage: "int32",
    wraps,
    rank: bits,
    plural: "whole numbers",
    narrow(exact) {
      const whole = exact + ROUNDER - ROUNDER;
      return wraps || isWithin(whole, range) ? (whole << spare) >> spare : undefined;
    },
    parse: (text) => (/^[+-]?\d+$/.test(text) ? Number(text) : undefined),
    format: String,
  };
}

/** The pattern of a literal in a dialect with fractions, without its sign. It is matched in any letter case. */
export const LITERAL = /(?:\d+(?:\.\d*)?|\.\d+)(?:[ED][+-]?\d+)?[%&!#]?|&(?:H[\dA-F]+|O?[0-7]+)[%&]?/.source;

const SIGNED_LITERAL = new RegExp(`^([+-]?)(${LITERAL})$`, "i");

/** The commonest form of those, which JavaScript reads alike and far more quickly. */
const PLAIN_NUMBER = /^-?(?:\d+(?:\.\d*)?|\.\d+)$/;

/** The suffix that marks each type in a dialect with fractions. */
export const SUFFIXES = { "%": "integer", "&": "long", "!": "single", "#": "double", $: "string" } as const;

/** The type and exact value of a text that matches `LITERAL`. The value may be too large for the type. */
export function readLiteral(literal: string): { type: NumberType; value: number } {
  const [, body = "", suffix = ""] = /^(.*?)([%&!#]?)$/.exec(literal.toUpperCase()) ?? [];
  const marked: NumberType | undefined = SUFFIXES[suffix as "%" | "&" | "!" | "#"];
  if (body.startsWith("&")) {
    const bits = Number.parseInt(body.replace(/^&[HO]?/, ""), body[1] === "H" ? 16 : 8);
    const type = marked ?? (bits < 2 ** 16 ? "integer" : "long");
    // The highest bit is the sign, so &HFFFF is -1.
    const size = 2 * (NUMBER_TYPES[type].max + 1);
    return { type, value: bits >= size / 2 && bits < size ? bits - size : bits };
  }
  const value = Number(body.replace("D", "E"));
  if (marked) return { type: marked, value };
  if (/^\d+$/.test(body)) {
    return { type: (["integer", "long"] as const).find((type) => value <= NUMBER_TYPES[type].max) ?? "double", value };
  }
  const digits = body.replace(/[ED].*|\./g, "").replace(/^0+/, "").length;
  return { type: body.includes("D") || digits > 7 ? "double" : "single", value };
}

/** Writes a number as QBasic does: with no 0 before the point, and with an exponent only where the digits run out. */
function formatFloat(value: number, mostDigits: number, letter: string): string {
  if (value === 0) return "0";
  const [mantissa = "", power] = Math.abs(value)
    .toExponential(mostDigits - 1)
    .split("e");
  const digits = mantissa.replace(".", "").replace(/0+$/, "");
  const exponent = Number(power);
  const sign = value < 0 ? "-" : "";
  const pointed = (whole: number): string =>
    sign + digits.slice(0, whole).padEnd(whole, "0") + (digits.length > whole ? `.${digits.slice(whole)}` : "");
  if (exponent >= 0 && exponent < mostDigits) return pointed(exponent + 1);
  if (exponent < 0 && digits.length - exponent - 1 <= mostDigits)
    return `${sign}.${"0".repeat(-exponent - 1)}${digits}`;
  return `${pointed(1)}${letter}${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}

function floats(max: number, round: (exact: number) => number, digits: number, letter: string): NumberRules {
  return {
    min: -max,
    max,
    storage: "float64",
    wraps: false,
    rank: 32 + digits,
    plural: "numbers",
    narrow: (exact) => (Number.isFinite(round(exact)) ? round(exact) : undefined),
    parse(text) {
      if (PLAIN_NUMBER.test(text)) return Number(text);
      const [, sign, literal] = SIGNED_LITERAL.exec(text) ?? [];
      return literal === undefined ? undefined : (sign === "-" ? -1 : 1) * readLiteral(literal).value;
    },
    format: (value) => formatFloat(value, digits, letter),
  };
}

export const NUMBER_TYPES: Readonly<Record<NumberType, NumberRules>> = {
  integer: wholeNumbers(16, false),
  wrapping: wholeNumbers(16, true),
  long: wholeNumbers(32, false),
  single: floats(3.4028234663852886e38, Math.fround, 7, "E"),
  double: floats(Number.MAX_VALUE, Number, 16, "D"),
};

export const isWhole = (type: ValueType): type is WholeType =>
  type !== "string" && NUMBER_TYPES[type].storage === "int32";

export const isFloat = (type: ValueType): type is FloatType => type !== "string" && !isWhole(type);

export const kindOfType = (type: ValueType): ValueKind => (type === "string" ? "string" : "number");

export const widerOf = (a: NumberType, b: NumberType): NumberType =>
  NUMBER_TYPES[b].rank > NUMBER_TYPES[a].rank ? b : a;

/** A type's range, as in "-32,768 to 32,767". */
export function describeRange(type: NumberType): string {
  const { min, max, format } = NUMBER_TYPES[type];
  return isWhole(type) ? describeBounds({ min, max }) : `${format(min)} to ${format(max)}`;
}

export function describeOverflow(type: NumberType): string {
  const numbers = isWhole(type) ? "whole numbers" : `${type.toUpperCase()} numbers`;
  return `overflow: ${numbers} run from ${describeRange(type)}`;
}

/** What a dialect's numbers are. */
export interface Numbers {
  /** The type of a name that has no suffix. */
  readonly usual: NumberType;
  /** The type of subscripts, counts and line numbers. */
  readonly whole: WholeType;
  /** The type of a comparison, and of a function that gives a count. Arithmetic on it is done in `whole`. */
  readonly small: WholeType;
  /** What a comparison that holds gives. Where that is -1, NOT works bit by bit. */
  readonly truth: 1 | -1;
  /** The type that each suffix gives a name. */
  readonly suffixes: Readonly<Record<string, ValueType>>;
  /** Whether a name with the suffix of its own type is the same name, and DEFINT and its like take effect. */
  readonly suffixesAreOptional: boolean;
  /** The least value of RND. */
  readonly randomBase: 0 | 1;
}

export const hasFractions = ({ usual }: Numbers): boolean => !isWhole(usual);

/** The type in which an operation of this type is carried out. */
export const widened = <Type extends ValueType>(type: Type, { small, whole }: Numbers): Type | WholeType =>
  type === small ? whole : type;
