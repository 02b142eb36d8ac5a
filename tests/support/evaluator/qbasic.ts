// The numbers of the qbasic dialect: their types, rounding, operators, functions and printed form.
import { fail, OPERATORS, STANDARD } from "./operations.js";

const WIDENING = ["integer", "long", "single", "double"];
const wider = (...types) => WIDENING.findLast((type) => types.includes(type));

function nearestWhole(value) {
  const below = Math.floor(value);
  return Math.abs(value % 1) === 0.5 ? below + Math.abs(below % 2) : Math.round(value);
}

function convert(value, type, at) {
  if (type === "string") return value;
  if (type === "single" || type === "double") {
    const rounded = type === "single" ? Math.fround(value) : value;
    return Number.isFinite(rounded) ? rounded : fail("overflow", at);
  }
  const [whole, size] = [nearestWhole(value) + 0, type === "integer" ? 32_768 : 2_147_483_648];
  return whole >= -size && whole < size ? whole : fail("overflow", at);
}

/** An INTEGER expression may pass 16 bits. */
const settled = ({ type, value }, at) => ({ type, value: convert(value, type === "integer" ? "long" : type, at) });

/** A SINGLE keeps the digits and the range of a DOUBLE until it is stored, passed, compared or printed. */
const resultOf = (type, value, at) => (type === "single" ? { type, value } : settled({ type, value }, at));

const wholeOf = ({ type, value }, at) => ({
  type: type === "integer" ? type : "long",
  value: convert(value, "long", at),
});

const ON_WHOLES = {
  ...{ "\\": OPERATORS["/"], MOD: OPERATORS.MOD, AND: OPERATORS.AND, OR: OPERATORS.OR, XOR: OPERATORS.XOR },
  EQV: (a, b) => (a & b) | (~a & ~b),
  IMP: (a, b) => ~(a & ~b),
};

const ON_FRACTIONS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b, at) => (b === 0 ? fail("division by zero", at) : a / b),
  "^"(a, b, at) {
    if (a === 0 && b < 0) fail("division by zero", at);
    if (a < 0 && !Number.isInteger(b)) fail("fractional power", at);
    return convert(a ** b, "double", at);
  },
};

function side(operator, operand, at) {
  if (ON_WHOLES[operator]) return wholeOf(operand, at);
  return ON_FRACTIONS[operator] ? operand : settled(operand, at);
}

function operate(operator, left, right, at) {
  const work = ON_WHOLES[operator] ?? ON_FRACTIONS[operator];
  if (!work) return { type: "integer", value: 0 - OPERATORS[operator](left.value, right.value) };
  if (left.type === "string") return STANDARD.operate(operator, left, right, at);
  const common = wider(left.type, right.type);
  const least = { "/": common === "long" ? "double" : "single", "^": "single" }[operator];
  return resultOf(wider(common, least), work(left.value, right.value, at), at);
}

function prefix(operator, operand, at) {
  if (operator !== "NOT") return resultOf(operand.type, operator === "-" ? -operand.value : operand.value, at);
  const { type, value } = wholeOf(operand, at);
  return { type, value: -1 - value };
}

/** A number's sign or a space, and then its digits. An exponent is used only if plain digits would be too many. */
function spell({ type, value }) {
  const sign = value < 0 ? "-" : " ";
  if (value === 0 || type === "integer" || type === "long") return sign + Math.abs(value);
  const most = type === "single" ? 7 : 16;
  const [, first, rest, power] = /(\d)\.(\d*?)0*e(.*)/.exec(value.toExponential(most - 1));
  const [digits, places] = [first + rest, Number(power) + 1];
  const plain = "0".repeat(Math.max(0, -places)) + digits.padEnd(places, "0");
  const pointAfter = (count, text) => `${text.slice(0, count)}.${text.slice(count)}`.replace(/\.$/, "");
  if (plain.length <= most) return sign + pointAfter(Math.max(0, places), plain);
  return sign + pointAfter(1, digits) + (type === "single" ? "E" : "D") + power[0] + power.slice(1).padStart(2, "0");
}

const keepingType = (work) => (at, n) => resultOf(n.type, work(n.value), at);
const conversion = (type) => (at, n) => ({ type, value: convert(n.value, type, at) });

const withFraction =
  (work, isInDomain = () => true) =>
  (at, { type, value }) => ({
    type: wider(type, "single"),
    value: isInDomain(value) ? convert(work(value), "double", at) : fail("needs a number", at),
  });

const inBase =
  (base) =>
  (_, { value, given }) => {
    const size = given === "long" || value < -32_768 ? 2 ** 32 : 2 ** 16;
    return { type: "string", value: (value < 0 ? value + size : value).toString(base).toUpperCase() };
  };

const counting =
  (name) =>
  (at, ...args) => ({ ...STANDARD.functions[name](at, ...args), type: "integer" });

/** These take a number in its own type. Any other function rounds it to a whole one. */
const OF_FRACTIONS = {
  ...{ ABS: keepingType(Math.abs), INT: keepingType(Math.floor), FIX: keepingType(Math.trunc), SGN: counting("SGN") },
  ...{ CINT: conversion("integer"), CLNG: conversion("long"), CSNG: conversion("single"), CDBL: conversion("double") },
  ...{ SIN: withFraction(Math.sin), COS: withFraction(Math.cos), TAN: withFraction(Math.tan) },
  ...{ ATN: withFraction(Math.atan), EXP: withFraction(Math.exp) },
  SQR: withFraction(Math.sqrt, (n) => n >= 0),
  LOG: withFraction(Math.log, (n) => n > 0),
  STR$: (_, n) => ({ type: "string", value: spell(n) }),
};

export const QBASIC = {
  ...{ convert, settled, side, operate, prefix },
  limitsFirst: true,
  passesByReference: true,
  takesFractions: (name) => name === "RND" || name in OF_FRACTIONS,
  random: (random, n) => ({ type: "single", value: n?.value === 0 ? random.lastFraction : random.fraction() }),
  printed: (number) => `${spell(number)} `,
  comma: (column) => (column >= 4 * 14 ? "\n" : " ".repeat(14 - (column % 14))),
  tab: (column, to) => (column < to ? " ".repeat(to - 1 - column) : `\n${" ".repeat(to - 1)}`),
  functions: {
    ...STANDARD.functions,
    ...OF_FRACTIONS,
    ...{ LEN: counting("LEN"), ASC: counting("ASC"), HEX$: inBase(16), OCT$: inBase(8) },
    /** Not even an empty part is found past the last character. */
    INSTR(at, ...args) {
      const { value } = STANDARD.functions.INSTR(at, ...args);
      return { type: "integer", value: value > STANDARD.functions.LEN(at, args.at(-2)).value ? 0 : value };
    },
    TRUE: () => ({ type: "integer", value: -1 }),
    VAL: (_, { value }) => ({
      type: "double",
      value: Number.parseFloat(value.replaceAll(" ", "").replace("D", "E")) || 0,
    }),
  },
};
