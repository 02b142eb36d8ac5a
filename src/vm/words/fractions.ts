// The numeric functions of a dialect with fractions. They replace those of numeric.ts, and STR$ and VAL.

import type { NumberType } from "../../language/numbers.js";
import { LITERAL, NUMBER_TYPES } from "../../language/numbers.js";
import type { Signature } from "../../language/vocabulary.js";
import { fault } from "../faults.js";
import { narrowed, withSignPlace } from "../operations.js";
import type { Runtime, Word } from "../runtime.js";
import { contentOf, type Text } from "../state/strings.js";

const sameType = (type: NumberType): NumberType => type;
const withFraction = (type: NumberType): NumberType => (type === "double" ? type : "single");

const LEADING_NUMBER = new RegExp(`^[+-]?(?:${LITERAL})`, "i");

/** A function of one number. Its summary ends a sentence that starts "Gives". */
function unary(
  name: string,
  result: Signature["result"],
  summary: string,
  sample: string,
  run: (n: number) => number,
): Word {
  return {
    name,
    parameters: ["real"],
    result,
    help: { syntax: `${name}(n)`, summary: `Gives ${summary}.`, example: `PRINT ${name}(${sample})` },
    isPure: true,
    run: (_: Runtime, n: number): number => run(n),
  };
}

/** A function that compiled code can take straight from Math. `refuse` throws where that gives no finite number. */
function fromMath(
  name: string,
  summary: string,
  sample: string,
  math: (n: number) => number,
  refuse?: (n: number) => unknown,
): Word {
  const run = (n: number): number => {
    const result = math(n);
    if (!Number.isFinite(result)) refuse?.(n);
    return result;
  };
  return { ...unary(name, withFraction, summary, sample, run), math };
}

const part = (name: string, summary: string, math: (n: number) => number, gives: "whole" | "size"): Word => ({
  ...unary(name, sameType, summary, "-2.5", math),
  math,
  gives,
});

function outsideDomain(name: string, needed: string, n: number): never {
  throw fault("bad-value", `${name} needs a number ${needed}, but got ${NUMBER_TYPES.single.format(n)}`);
}

const conversion = (name: string, type: NumberType, summary: string): Word =>
  unary(name, type, summary, "2.5", (n) => narrowed(n, type));

function inBase(name: string, base: number, title: string, isLong = false): Word {
  return {
    name,
    parameters: ["number"],
    result: "string",
    help: { syntax: `${name}(n)`, summary: `Gives a whole number's ${title} digits.`, example: `PRINT ${name}(255)` },
    ...(isLong ? {} : { whenLong: inBase(name, base, title, true) }),
    // A negative number is written in two's complement, in 16 bits if it fits them and is no LONG.
    run: (_: Runtime, n: number): string =>
      (!isLong && n < 0 && n >= NUMBER_TYPES.integer.min ? n & 0xffff : n >>> 0).toString(base).toUpperCase(),
  };
}

const digitsOf = (type: NumberType): Word => ({
  name: "STR$",
  parameters: ["real"],
  result: "string",
  help: {
    syntax: "STR$(n)",
    summary: "Gives a number's digits, after its minus sign or a space.",
    example: "PRINT STR$(-1.5)",
  },
  forType: digitsOf,
  run: ({ effort }: Runtime, n: number): string => withSignPlace(n, type, effort),
});

const ANY_ABS = part("ABS", "n without its sign", Math.abs, "size");
/** The least LONG has no opposite. */
const LONG_ABS: Word = { ...ANY_ABS, run: (_: Runtime, n: number): number => narrowed(Math.abs(n), "long") };

export const FRACTION_FUNCTIONS: readonly Word[] = [
  {
    ...ANY_ABS,
    forType: (type) => (type === "long" ? LONG_ABS : ANY_ABS),
  },
  unary("SGN", "number", "-1, 0 or 1, by the sign of n", "-2.5", Math.sign),
  part("INT", "n rounded down to a whole number", Math.floor, "whole"),
  part("FIX", "n without its fraction", Math.trunc, "whole"),
  conversion("CINT", "integer", "the nearest INTEGER, or the even one of two"),
  conversion("CLNG", "long", "the nearest LONG, or the even one of two"),
  conversion("CSNG", "single", "n as a SINGLE"),
  conversion("CDBL", "double", "n as a DOUBLE"),
  fromMath("SQR", "the square root of n", "2", Math.sqrt, (n) => outsideDomain("SQR", "that is not negative", n)),
  fromMath("SIN", "the sine of an angle in radians", "1", Math.sin),
  fromMath("COS", "the cosine of an angle in radians", "1", Math.cos),
  fromMath("TAN", "the tangent of an angle in radians", "1", Math.tan),
  fromMath("ATN", "the angle, in radians, whose tangent is n", "1", Math.atan),
  fromMath("EXP", "e to the power n", "1", Math.exp, () => narrowed(Infinity, "double")),
  fromMath("LOG", "the natural logarithm of n", "10", Math.log, (n) => outsideDomain("LOG", "above 0", n)),
  {
    name: "RND",
    parameters: ["real"],
    optional: 1,
    result: "single",
    help: {
      syntax: "RND[(n)]",
      summary:
        "Gives a random fraction from 0 up to 1; RND(0) repeats the last, and a negative n starts its own sequence.",
      example: "PRINT INT(RND*6)+1",
    },
    run({ random }: Runtime, n: number = 1): number {
      if (n < 0) random.reseed(Math.round(n * 2 ** 16) % Number.MAX_SAFE_INTEGER || 0);
      return n === 0 ? random.lastFraction : random.fraction();
    },
  },
  inBase("HEX$", 16, "hexadecimal"),
  inBase("OCT$", 8, "octal"),
  digitsOf("single"),
  {
    name: "VAL",
    parameters: ["string"],
    result: "double",
    help: {
      syntax: "VAL(s$)",
      summary: "Gives the number that a string starts with, or 0.",
      example: 'PRINT VAL("2.5 kg")',
    },
    run({ effort }: Runtime, text: Text): number {
      effort.spent += 8 * text.length;
      const [digits = "0"] = LEADING_NUMBER.exec(contentOf(text, effort).replace(/\s+/g, "")) ?? [];
      return narrowed(NUMBER_TYPES.double.parse(digits) ?? 0, "double");
    },
  },
];
