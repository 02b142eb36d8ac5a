// The numeric functions: first those of the dialects with whole numbers, and then those of a dialect with fractions.

import { LITERAL, NUMBER_TYPES, type Numbers, type NumberType } from "../../language/numbers.js";
import { fault } from "../faults.js";
import { narrowed, withSignPlace } from "../operations.js";
import { builtIn, type Runtime, type Word } from "../runtime.js";
import { contentOf, type Text } from "../state/strings.js";

const truthValue = (name: string, constant: number, example: string): Word =>
  builtIn(name, {
    summary: `Gives ${constant}, as a comparison that is ${name.toLowerCase()} does.`,
    example,
    constant,
    needsSpaces: true,
    bounds: () => ({ min: constant, max: constant }),
    run: (): number => constant,
  });

export const truthValues = ({ truth }: Numbers): Word[] => [
  truthValue("TRUE", truth, 'FOUND=TRUE: IF FOUND THEN PRINT "Found"'),
  truthValue("FALSE", 0, 'FOUND=FALSE: IF NOT FOUND THEN PRINT "Lost"'),
];

/** A pure function of one whole number, unless `rest` says otherwise. `gives` ends its summary. */
function unary(name: string, gives: string, sample: string, rest: Omit<Word, "name">): Word {
  const help = { summary: `Gives ${gives}.`, example: `PRINT ${name}(${sample})` };
  return builtIn(`${name}(n)`, { ...help, parameters: ["number"], isPure: true, ...rest });
}

const NOT_NEGATIVE = "that is not negative";

function outsideDomain(name: string, needed: string, n: string | number): never {
  throw fault("bad-value", `${name} needs a number ${needed}, but got ${n}`);
}

export const wholeFunctions = ({ whole, randomBase }: Numbers): Word[] => [
  unary("ABS", "n without its sign", "-5", {
    bounds: ({ min, max }) => ({ min: Math.max(0, min, -max), max: Math.max(-min, max) }),
    run: (_: Runtime, n: number): number => (n < 0 ? narrowed(-n, whole) : n),
  }),
  unary("SGN", "-1, 0 or 1, by the sign of n", "-5", {
    bounds: ({ min, max }) => ({ min: Math.sign(min), max: Math.sign(max) }),
    run: (_: Runtime, n: number): number => (n < 0 ? -1 : n > 0 ? 1 : 0),
  }),
  unary("INT", "n, since every number is whole already", "7/2", {
    bounds: (argument) => argument,
    run: (_: Runtime, n: number): number => n,
  }),
  unary("SQR", "the square root of n, rounded down", "50", {
    bounds: ({ max }) => ({ min: 0, max: Math.floor(Math.sqrt(Math.max(0, max))) }),
    run: (_: Runtime, n: number): number => (n < 0 ? outsideDomain("SQR", NOT_NEGATIVE, n) : Math.sqrt(n) | 0),
  }),
  builtIn("RND(n)", {
    summary: `Gives a random whole number from ${randomBase} to ${randomBase === 0 ? "n-1" : "n"}.`,
    example: `PRINT RND(6)${randomBase === 0 ? "+1" : ""}`,
    parameters: ["number"],
    bounds: ({ max }) => ({ min: randomBase, max: randomBase + Math.max(1, max) - 1 }),
    run: ({ random }: Runtime, n: number): number =>
      n < 1 ? outsideDomain("RND", "of 1 or more", n) : random.below(n) + randomBase,
  }),
];

type Maths = (n: number) => number;

const real = (name: string, gives: string, sample: string, result: Word["result"], run: Maths): Word =>
  unary(name, gives, sample, { parameters: ["real"], result, run: (_: Runtime, n: number): number => run(n) });

/** A function that compiled code can take straight from Math. `refuse` throws where that gives no finite number. */
function fromMath(name: string, gives: string, sample: string, math: Maths, refuse?: Maths): Word {
  const run = (n: number): number => {
    const result = math(n);
    return Number.isFinite(result) || !refuse ? result : refuse(n);
  };
  return { ...real(name, gives, sample, (type) => (type === "double" ? type : "single"), run), math };
}

/** Makes the `refuse` of a function that needs such a number. */
function needing(name: string, needed: string): Maths {
  return (n) => outsideDomain(name, needed, NUMBER_TYPES.single.format(n));
}

function part(name: string, summary: string, math: Maths, gives: Word["gives"]): Word {
  return { ...real(name, summary, "-2.5", (type) => type, math), math, gives };
}

const conversion = (name: string, type: NumberType, gives: string): Word => ({
  ...real(name, gives, "2.5", type, (n) => narrowed(n, type)),
  convertsTo: type,
});

const inBase = (name: string, base: number, title: string, isLong = false): Word =>
  unary(name, `a whole number's ${title} digits`, "255", {
    whenLong: isLong ? undefined : inBase(name, base, title, true),
    // A negative number is written in two's complement, in 16 bits if it fits them and is no LONG.
    run: (_: Runtime, n: number): string =>
      (!isLong && n < 0 && n >= NUMBER_TYPES.integer.min ? n & 0xffff : n >>> 0).toString(base).toUpperCase(),
  });

const digitsOf = (type: NumberType): Word =>
  unary("STR$", "a number's digits, after its minus sign or a space", "-1.5", {
    parameters: ["real"],
    forType: digitsOf,
    run: ({ effort }: Runtime, n: number): string => withSignPlace(n, type, effort),
  });

const ANY_ABS = part("ABS", "n without its sign", Math.abs, "size");
/** The least LONG has no opposite. */
const LONG_ABS: Word = { ...ANY_ABS, run: (_: Runtime, n: number): number => narrowed(Math.abs(n), "long") };

const LEADING_NUMBER = new RegExp(`^[+-]?(?:${LITERAL})`, "i");

export const FRACTION_FUNCTIONS: readonly Word[] = [
  { ...ANY_ABS, forType: (type) => (type === "long" ? LONG_ABS : ANY_ABS) },
  real("SGN", "-1, 0 or 1, by the sign of n", "-2.5", "number", Math.sign),
  part("INT", "n rounded down to a whole number", Math.floor, "whole"),
  part("FIX", "n without its fraction", Math.trunc, "whole"),
  conversion("CINT", "integer", "the nearest INTEGER, or the even one of two"),
  conversion("CLNG", "long", "the nearest LONG, or the even one of two"),
  conversion("CSNG", "single", "n as a SINGLE"),
  conversion("CDBL", "double", "n as a DOUBLE"),
  fromMath("SQR", "the square root of n", "2", Math.sqrt, needing("SQR", NOT_NEGATIVE)),
  fromMath("SIN", "the sine of an angle in radians", "1", Math.sin),
  fromMath("COS", "the cosine of an angle in radians", "1", Math.cos),
  fromMath("TAN", "the tangent of an angle in radians", "1", Math.tan),
  fromMath("ATN", "the angle, in radians, whose tangent is n", "1", Math.atan),
  fromMath("EXP", "e to the power n", "1", Math.exp, () => narrowed(Infinity, "double")),
  fromMath("LOG", "the natural logarithm of n", "10", Math.log, needing("LOG", "above 0")),
  builtIn("RND[(n)]", {
    summary:
      "Gives a random fraction from 0 up to 1; RND(0) repeats the last, and a negative n starts its own sequence.",
    example: "PRINT INT(RND*6)+1",
    parameters: ["real"],
    optional: 1,
    result: "single",
    run({ random }: Runtime, n: number = 1): number {
      if (n < 0) random.reseed(Math.round(n * 2 ** 16) % Number.MAX_SAFE_INTEGER || 0);
      return n === 0 ? random.lastFraction : random.fraction();
    },
  }),
  inBase("HEX$", 16, "hexadecimal"),
  inBase("OCT$", 8, "octal"),
  digitsOf("single"),
  builtIn("VAL(s$)", {
    summary: "Gives the number that a string starts with, or 0.",
    example: 'PRINT VAL("2.5 kg")',
    parameters: ["string"],
    result: "double",
    run({ effort }: Runtime, text: Text): number {
      effort.spent += 8 * text.length;
      const content = contentOf(text, effort).trimStart();
      const { parse } = NUMBER_TYPES.double;
      const value = parse(content) ?? parse(LEADING_NUMBER.exec(content.replace(/\s+/g, ""))?.[0] ?? "0") ?? 0;
      return Number.isFinite(value) ? value : narrowed(value, "double");
    },
  }),
];
