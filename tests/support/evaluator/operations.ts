// The operators and built-in functions of the standard dialect, and the failures that end a run.

export class Failure {
  constructor(words, at) {
    this.words = words;
    this.at = at;
  }
}

export function fail(words, at) {
  throw new Failure(words, at);
}

const checked = (value, at) => (value < -(2 ** 31) || value >= 2 ** 31 ? fail("overflow", at) : value + 0);
const divisor = (value, at) => (value === 0 ? fail("division by zero", at) : value);
const count = (value, at) => (value < 0 ? fail("negative", at) : value);
const start = (value, at) => (value < 1 ? fail("from 1", at) : value - 1);

/** A string's characters. Only one with surrogate pairs has to be split. */
const charactersOf = (text) => (/[\ud800-\udfff]/.test(text) ? [...text] : text);

function slice(text, from, to) {
  const part = charactersOf(text).slice(from, to);
  return typeof part === "string" ? part : part.join("");
}

function positionOf(at, from, text, part) {
  if (start(from, at) > charactersOf(text).length) return 0;
  const index = text.indexOf(part, slice(text, 0, from - 1).length);
  return index < 0 ? 0 : charactersOf(text.slice(0, index)).length + 1;
}

/** Strings are ordered by their code points, as their UTF-8 bytes are. */
const order = (a, b) => (typeof a === "string" ? Buffer.compare(Buffer.from(a), Buffer.from(b)) : a - b);

export const OPERATORS = {
  "+": (a, b, at) =>
    typeof a === "number" ? checked(a + b, at) : (a + b).length > 2 ** 20 ? fail("longer", at) : a + b,
  "-": (a, b, at) => checked(a - b, at),
  "*": (a, b, at) => checked(a * b, at),
  "/": (a, b, at) => checked(Math.trunc(a / divisor(b, at)), at),
  MOD: (a, b, at) => (a % divisor(b, at)) + 0,
  "^": (a, b, at) => checked(Math.round(a ** count(b, at)), at),
  AND: (a, b) => a & b,
  OR: (a, b) => a | b,
  XOR: (a, b) => a ^ b,
  "=": (a, b) => Number(a === b),
  "<>": (a, b) => Number(a !== b),
  "<": (a, b) => Number(order(a, b) < 0),
  "<=": (a, b) => Number(order(a, b) <= 0),
  ">": (a, b) => Number(order(a, b) > 0),
  ">=": (a, b) => Number(order(a, b) >= 0),
};

const PREFIXES = { NOT: (a) => Number(a === 0), "-": (a, at) => checked(-a, at), "+": (a) => a };

const FUNCTIONS = {
  TRUE: () => 1,
  ABS: (at, n) => checked(Math.abs(n), at),
  SGN: (_, n) => Math.sign(n),
  SQR: (at, n) => Math.floor(Math.sqrt(count(n, at))),
  LEN: (_, text) => charactersOf(text).length,
  STR$: (_, n) => String(n),
  LEFT$: (at, text, n) => slice(text, 0, count(n, at)),
  RIGHT$: (at, text, n) => (count(n, at) === 0 ? "" : slice(text, -n)),
  MID$: (at, text, from, n = Infinity) => slice(text, start(from, at), from - 1 + count(n, at)),
  INSTR: (at, ...args) => (args.length === 2 ? positionOf(at, 1, ...args) : positionOf(at, ...args)),
  ASC: (at, text) => text.codePointAt(0) ?? fail("not empty", at),
  CHR$: (_, code) => String.fromCodePoint(code),
  UCASE$: (_, text) => text.toUpperCase(),
  LCASE$: (_, text) => text.toLowerCase(),
};

const typed = (value) => ({ type: typeof value === "string" ? "string" : "long", value });

/** What differs between dialects. An operand is a `value` with its `type`. */
export const STANDARD = {
  convert: (value) => value,
  /** Rounds an operand to its own type. */
  settled: (operand) => operand,
  /** What an operand becomes before an operator is applied to it. */
  side: (_, operand) => operand,
  operate: (operator, left, right, at) => typed(OPERATORS[operator](left.value, right.value, at)),
  prefix: (operator, { value }, at) => typed(PREFIXES[operator](value, at)),
  limitsFirst: false,
  passesByReference: false,
  takesFractions: () => false,
  random: (random, { value }) => typed(random.below(value)),
  printed: ({ value }, width) => String(value).padStart(width),
  comma: () => "",
  tab: (column, to) => " ".repeat(Math.max(0, to - column)),
  functions: Object.fromEntries(
    Object.entries(FUNCTIONS).map(([name, work]) => [
      name,
      (at, ...args) => typed(work(at, ...args.map(({ value }) => value))),
    ]),
  ),
};
