import { type FloatType, isFloat, isWhole, NUMBER_TYPES, type NumberType, ROUNDER } from "../../../language/numbers.js";
import { type Comparison, isComparison } from "../../../language/operators.js";
import type { Signature } from "../../../language/vocabulary.js";
import type { Binary, Operand, Target } from "../../../lowering/instructions.js";
import type { Variable } from "../../../resolver/symbols.js";
import { toCodePage } from "../../../text/encoding.js";
import { divisionByZero, overflow } from "../../faults.js";
import { floatPower, power } from "../../operations.js";
import { badSubscript } from "../../state/arrays.js";
import {
  areEqual,
  codeAt,
  compare,
  join,
  lengthOf,
  NO_CHARACTER,
  type Text,
  textOf,
  textOfCode,
} from "../../state/strings.js";
import { ASC, badStart, CHR, emptyForAsc, INSTR, LEN, MID, sliceEquals } from "../../words/strings.js";
import { typed } from "../unit.js";
import { isCharacter, isDoubleArithmetic, isSquare, logicIn, remainderIn } from "./idioms.js";
import { boundOf, fitsSingle, isIntegral, isNarrow, isSmallFor, widens } from "./wholes.js";
import type { Writer } from "./writer.js";

// Operands are written an operation at a time. A function that takes a `level` may use the temporaries
// from that one up, and gives a literal, a variable or that level's temporary.

type FunctionCall = Operand & { readonly kind: "function" };
type Unary = Operand & { readonly kind: "negative" | "not" | "convert" };

const COMPARE: Readonly<Record<Comparison, string>> = {
  "=": "===",
  "<>": "!==",
  "<": "<",
  "<=": "<=",
  ">": ">",
  ">=": ">=",
};

const BITWISE = { AND: "&", OR: "|", XOR: "^" } as const;

/** A test that an exact result does not overflow its type. */
export function fits(type: NumberType, value: string): string {
  const { min, max } = NUMBER_TYPES[type];
  switch (type) {
    case "long":
      return `(${value}|0)===${value}`;
    case "integer":
    case "wrapping":
      return `${value}>=${min}&&${value}<=${max}`;
    case "single":
    case "double":
      return `${value}-${value}===0`;
  }
}

/** Wraps or checks an exact result. The `|0` tells V8 that it is an integer, and turns -0 into 0. */
function narrow(w: Writer, type: NumberType, level: number, exact: string, at: number): string {
  switch (type) {
    case "wrapping":
      return w.assign(level, `(${exact})<<16>>16`);
    case "integer":
    case "long": {
      const result = w.assign(level, exact);
      w.failIf(`!(${fits(type, result)})`, at, overflow, w.constant(type));
      return w.assign(level, `${result}|0`);
    }
    case "single":
      // It keeps its extra digits, and any overflow, until it is converted.
      return w.assign(level, exact);
    case "double":
      return finite(w, type, w.assign(level, exact), at);
  }
}

/** Works like `narrow` for an operand's own result, but leaves out a check that it is sure to pass. */
function resultOf(w: Writer, operand: Binary | Unary, level: number, exact: string): string {
  const type = operand.type as NumberType;
  return isSmallFor(w, operand, type) ? w.assign(level, `${exact}|0`) : narrow(w, type, level, exact, operand.at);
}

function finite(w: Writer, type: FloatType, value: string, at: number): string {
  w.failIf(`!(${fits(type, value)})`, at, overflow, w.constant(type));
  return value;
}

/** The code for an exact result of the type's own storage, with no more digits than the type has. */
export const rounded = (type: NumberType, exact: string): string =>
  type === "single" ? `Math.fround(${exact})` : exact;

/** Whether an operand is a SINGLE with no spare digits, although lowering has asked for it to be rounded. */
const isRounded = (w: Writer, operand: Operand): boolean =>
  operand.type === "single" && (isNarrow(w, operand) || (operand.kind === "function" && !!operand.word.gives));

/** A sum of a few narrow SINGLEs is seldom large enough to be rounded, so hot code leaves that to plain code. */
const LARGEST_SHORT_SUM = 2 ** 26;

/** Converts `value`, which is the code for the conversion's operand. */
export function convert(w: Writer, { operand, type: to, at }: Unary, value: string, level: number): string {
  const from = operand.type as NumberType;
  if (isSmallFor(w, operand, to)) return value;
  if (!isWhole(to)) {
    if (isRounded(w, operand)) return value;
    if (
      from === "single" &&
      to === from &&
      w.unit.isHot &&
      w.isRestartable &&
      boundOf(w, operand) <= LARGEST_SHORT_SUM
    ) {
      w.deoptimiseIf(widens(to, value));
      return value;
    }
    const result = w.assign(level, rounded(to, value));
    return fitsSingle(w, operand) ? result : finite(w, to, result, at);
  }
  if (!isWhole(from))
    return narrow(w, to, level, isIntegral(w, operand) ? value : `${value}+${ROUNDER}-${ROUNDER}`, at);
  return NUMBER_TYPES[to].max > NUMBER_TYPES[from].max ? value : narrow(w, to, level, value, at);
}

const isTest = (operand: Operand): operand is Binary & { readonly operator: Comparison } =>
  operand.kind === "binary" && isComparison(operand.operator);

/** A variable or cell that can be read and assigned. A cell's index stays in this level's temporary. */
export function writeTarget(w: Writer, target: Target, level: number): string {
  if (target.kind === "variable") return w.variable(target);
  const array = w.array(target.array);
  const known = w.unit.isHot ? w.knownArray(target.array) : undefined;
  const field = (key: "length" | "rows" | "columns" | "firstRow" | "firstColumn" | "numbers" | "strings"): string => {
    if (!known?.isFixed) return `${array}.${key}`;
    return typeof known[key] === "number" ? String(known[key]) : w.constant(known[key]);
  };
  const subscripts = writeValues(w, target.subscripts, level);
  const count = subscripts.length;
  const listed = (key: "lowers" | "extents", index: number): string =>
    known?.isFixed ? String(known[key][index]) : `${array}.${key}[${index}]`;
  // One and two dimensions have fields of their own, which are quicker to read than the lists.
  const dimensions = subscripts.map((subscript, index) => {
    const first = count > 2 ? listed("lowers", index) : field(index === 0 ? "firstRow" : "firstColumn");
    const extent =
      count > 2 ? listed("extents", index) : field(count === 1 ? "length" : index === 0 ? "rows" : "columns");
    return { offset: first === "0" ? subscript : `(${subscript}-(${first})|0)`, extent };
  });
  // V8 checks a typed array's index anyway, and asking whether that check has failed costs nothing more.
  const usesV8 = known?.isFixed && count === 1 && known.length > 0 && target.type !== "string";
  const outside = dimensions.map(({ offset, extent }) =>
    usesV8 ? `${field("numbers")}[${offset}]===undefined` : `${offset}>>>0>=${extent}`,
  );
  if (count > 2) outside.unshift(`${known?.isFixed ? known.extents.length : `${array}.extents.length`}!==${count}`);
  w.failIf(outside.join("||"), target.at, badSubscript, array, ...subscripts);
  const place = dimensions.reduce(
    (outer, { offset, extent }) => (outer ? `Math.imul(${outer},${extent})+${offset}|0` : offset),
    "",
  );
  const index = w.assign(level, place);
  return `${field(target.array.type === "string" ? "strings" : "numbers")}[${index}]`;
}

export function writeValues(w: Writer, operands: readonly Operand[], level: number): string[] {
  return operands.map((operand, index) => writeValue(w, operand, level + index));
}

/** The code of a call. Its arguments have been worked out and its place set. */
export function writeCall(
  w: Writer,
  word: Signature,
  args: readonly (Operand | undefined)[],
  at: number,
  level: number,
): string {
  const values = args.map((argument, index) => (argument ? writeValue(w, argument, level + index) : "undefined"));
  if (word.parameters?.includes("string") || word.result === "string") w.effort();
  w.emit(w.place(at));
  if (!word.isPure) w.isRestartable = false;
  return w.callPure(word.run, "runtime", ...values);
}

const literal = (w: Writer, content: string): Text => textOf(content, w.context.runtime.effort);

/** Whether it is a literal that the machine keeps as a plain JavaScript string. */
const isShortLiteral = (w: Writer, operand: Operand | undefined): operand is Operand & { readonly kind: "string" } =>
  operand?.kind === "string" && typeof literal(w, operand.value) === "string";

export function writeValue(w: Writer, operand: Operand, level: number): string {
  switch (operand.kind) {
    case "number":
      return `(${operand.value})`;
    case "string":
      return w.constant(literal(w, operand.value));
    case "variable":
      if (w.isNarrow(operand)) return w.assign(level, `${w.variable(operand)}|0`);
      if (!w.unit.characters.has(operand)) return w.variable(operand);
      return w.assign(level, w.callPure(textOfCode, w.character(operand), w.effort()));
    case "array":
      return w.array(operand);
    case "cell":
      return w.assign(level, writeTarget(w, operand, level));
    case "function":
      return writeFunction(w, operand, level);
    case "binary":
      return writeBinary(w, operand, level);
    case "not":
      return w.assign(level, `${writeValue(w, operand.operand, level)}===0?1:0`);
    case "negative":
      if (isTest(operand.operand))
        return w.assign(level, `${comparison(w, operand.operand, operand.operand.operator, level)}?-1:0`);
      return resultOf(w, operand, level, `0-${writeValue(w, operand.operand, level)}`);
    case "convert":
      return convert(w, operand, writeValue(w, operand.operand, level), level);
  }
}

/** Writes the commonest uses of built-in functions in line, and calls the rest. */
function writeFunction(w: Writer, call: FunctionCall, level: number): string {
  const { word, args, type, at } = call;
  const [first, second] = args as [Operand, Operand];
  if (word.name === ASC.name && !word.isAdded && isHotCharacter(w, first)) {
    const code = writeCharacter(w, first, level);
    w.failIf(`${code}===${NO_CHARACTER}`, at, emptyForAsc);
    return word.codePage ? w.assign(level, `${w.callPure(toCodePage, code, w.constant(word.codePage))}|0`) : code;
  }
  if (word === LEN && isBuffered(w, first)) {
    const { text, count } = w.buffered(first);
    return w.assign(level, `${w.callPure(lengthOf, text)}+${count}|0`);
  }
  if (word === INSTR && isShortLiteral(w, first) && isHotCharacter(w, second))
    return writeSearch(w, first.value, second, level);
  if (word.convertsTo) return writeValue(w, { kind: "convert", type: word.convertsTo, operand: first, at }, level);
  if (w.context.fractions.watches(w.instruction, at)) return watchedRoot(w, call, level);
  if (word.math && isFloat(type)) return writeMath(w, call, word.math, level);
  return w.assign(level, typed(type, writeCall(w, word, args, at, level)));
}

/** Calls one of Math's functions directly. Where that gives no number, the word itself reports why. */
function writeMath(w: Writer, { word, args, at }: FunctionCall, math: (n: number) => number, level: number): string {
  const argument = writeValue(w, args[0] as Operand, level + 1);
  const result = w.assign(level, w.callPure(math, argument));
  if (!word.gives) w.failIf(`!(${fits("double", result)})`, at, word.run as () => Error, "runtime", argument);
  return result;
}

/** A JavaScript condition that holds if the operand is not 0. It may use the temporaries from `level` up. */
export function writeCondition(w: Writer, operand: Operand, level = 0): string {
  const test = logicIn(operand);
  if (!test) return `${writeValue(w, operand, level)}!==0`;
  if (isComparison(test.operator)) return comparison(w, test, test.operator, level);
  const left = w.assign(level, writeCondition(w, test.left, level));
  return `${left}${test.operator === "AND" ? "&&" : "||"}(${writeCondition(w, test.right, level + 1)})`;
}

const isHotCharacter = (w: Writer, operand: Operand): boolean =>
  w.unit.isHot && isCharacter(operand, w.unit.characters);

/** Writes a string for which `isCharacter` holds as a number: its character's code. */
export function writeCharacter(w: Writer, operand: Operand, level: number): string {
  if (operand.kind === "string") return `(${operand.value.codePointAt(0) ?? NO_CHARACTER})`;
  if (operand.kind === "variable") return w.character(operand);
  if (operand.kind === "function" && operand.word.name === CHR.name) {
    const code = writeValue(w, operand.args[0] as Operand, level + 1);
    const text = w.callPure(operand.word.run, "runtime", code);
    w.emit(w.place(operand.at));
    return w.assign(level, `${code}>>>7===0?${code}:${w.callPure(codeAt, text, 0, w.effort())}|0`);
  }
  if (operand.kind !== "function" || operand.word !== MID)
    return w.assign(level, `${w.callPure(codeAt, writeValue(w, operand, level), 0, w.effort())}|0`);
  const [text, start] = writeValues(w, operand.args.slice(0, 2), level) as [string, string];
  const source = operand.args[0] as Variable;
  const cache = w.unit.caches.get(source);
  const [code, skip] = [w.temporary(level), `(${start}-1|0)`];
  if (cache) w.emit(`if(${skip}>>>0<${w.cached(source)}>>>0)${code}=${w.constant(cache.units)}[${skip}];else{`);
  w.failIf(`${start}<1`, operand.at, badStart, start);
  if (!cache) return w.assign(level, `${w.callPure(codeAt, text, skip, w.effort())}|0`);
  const name = w.constant(cache);
  w.emit(`${code}=${name}.codeAt(${text},${skip},${w.rareEffort()})|0;${w.cached(source)}=${name}.length|0}`);
  return code;
}

/** Writes INSTR for one character in a short literal. A table answers for ASCII and for the empty string. */
function writeSearch(w: Writer, content: string, wanted: Operand, level: number): string {
  const code = writeCharacter(w, wanted, level);
  const find = (sought: number): number => (sought < 0 ? 1 : content.indexOf(String.fromCodePoint(sought)) + 1);
  const table = w.constant(Int32Array.from({ length: 129 }, (_, index) => find(index - 1)));
  return w.assign(level, `${code}<128?${table}[${code}+1]:${w.callPure(find, code)}|0`);
}

export const isBuffered = (w: Writer, operand: Operand | undefined): operand is Variable =>
  w.unit.buffers.has(operand as Variable);

/** The longest literal that a buffer is compared with in place. */
const LONGEST_MATCHED = 16;

/** A test that a variable with a buffer equals a literal. It makes no string while all of the value is in the buffer. */
function matchesBuffer(w: Writer, variable: Variable, content: string): string {
  const { text, buffer, count, flush } = w.buffered(variable);
  const units = Array.from(content, (unit, index) => `&&${buffer}[${index}]===${unit.charCodeAt(0)}`);
  w.emit(`if(${text}!==""&&${text}.length+${count}===${content.length}){${flush}}`);
  return `(${count}===0?${text}===${w.constant(content)}:${count}===${content.length}&&${text}===""${units.join("")})`;
}

const isSlice = (operand: Operand): operand is FunctionCall =>
  operand.kind === "function" && operand.word === MID && operand.args.length === 3;

function comparison(w: Writer, { left, right }: Binary, operator: Comparison, level: number): string {
  if (isHotCharacter(w, left) && isHotCharacter(w, right))
    return `${writeCharacter(w, left, level)}${COMPARE[operator]}${writeCharacter(w, right, level + 1)}`;
  const isEquality = operator === "=" || operator === "<>";
  const isShort = isEquality && isShortLiteral(w, right);
  if (isShort && right.value.length <= LONGEST_MATCHED && isBuffered(w, left))
    return `${matchesBuffer(w, left, right.value)}${COMPARE[operator]}true`;
  if (isEquality && isSlice(left) && (right.kind === "string" || right.kind === "variable")) {
    const args = writeValues(w, [...left.args, right], level);
    w.effort();
    w.emit(w.place(left.at));
    return `${w.callPure(sliceEquals, "runtime", ...args)}${COMPARE[operator]}true`;
  }
  const [a, b] = writeValues(w, [left, right], level) as [string, string];
  const test = `${a}${COMPARE[operator]}${b}`;
  if (right.type !== "string") return test;
  if (!isEquality) return `${w.callPure(compare, a, b, w.effort())}${COMPARE[operator]}0`;
  return isShort ? test : `${w.callPure(areEqual, a, b, w.effort())}${COMPARE[operator]}true`;
}

/**
 * Writes arithmetic on DOUBLEs with no checks. An overflow or a division by zero then leaves no finite number, unless it
 * is in a divisor, so one check of the result covers the rest.
 */
function writeUnchecked(w: Writer, operand: Operand, level: number): string {
  if (!isDoubleArithmetic(operand)) return writeValue(w, operand, level);
  const left = writeUnchecked(w, operand.left, level);
  const right = (operand.operator === "/" ? writeValue : writeUnchecked)(w, operand.right, level + 1);
  return w.assign(level, `${left}${operand.operator}${right}`);
}

function writeBinary(w: Writer, binary: Binary, level: number): string {
  const { operator, type, at } = binary;
  if (w.unit.isHot && w.isRestartable) {
    if (isDoubleArithmetic(binary) && !isSmallFor(w, binary, "double") && w.onlyDeoptimises)
      return finite(w, "double", writeUnchecked(w, binary, level), at);
    if (isSquare(binary)) {
      const base = writeValue(w, binary.left, level);
      return finite(w, "double", w.assign(level, `${base}*${base}`), at);
    }
  }
  if (isComparison(operator)) return w.assign(level, `${comparison(w, binary, operator, level)}?1:0`);
  const quotient = remainderIn(binary);
  if (quotient) return division(w, quotient, level, "%");
  if (operator === "\\" || operator === "MOD") return division(w, binary, level, operator === "MOD" ? "%" : "/");
  const [left, right] = writeValues(w, [binary.left, binary.right], level) as [string, string];
  if (type === "string") {
    w.emit(w.place(at));
    return w.assign(level, w.callPure(join, left, right, w.effort()));
  }
  switch (operator) {
    case "+":
    case "-":
    case "*":
      return resultOf(w, binary, level, `${left}${operator}${right}`);
    case "/":
      if (binary.right.kind !== "number" || binary.right.value === 0) w.failIf(`${right}===0`, at, divisionByZero);
      return narrow(w, type, level, `${left}/${right}`, at);
    case "EQV":
      return w.assign(level, `~(${left}^${right})`);
    case "IMP":
      return w.assign(level, `~${left}|${right}`);
    case "AND":
    case "OR":
    case "XOR":
      return w.assign(level, `${left}${BITWISE[operator]}${right}`);
    case "^":
      w.emit(w.place(at));
      return w.assign(
        level,
        typed(type, w.callPure(isWhole(type) ? power : floatPower, left, right, w.constant(type))),
      );
  }
}

/**
 * The quotient or the remainder, with the faults of the operand's own operator. With `|0` on both
 * sides and on the result, V8 uses the processor's integer division.
 */
function division(w: Writer, binary: Binary, level: number, sign: "/" | "%"): string {
  const type = binary.type as NumberType;
  const { wraps, min } = NUMBER_TYPES[type];
  const [left, right] = writeValues(w, [binary.left, binary.right], level) as [string, string];
  const result = `(${left}|0)${sign}(${right}|0)|0`;
  const isPositive = binary.right.kind === "number" && binary.right.value > 0;
  if (!isPositive) w.failIf(`${right}===0`, binary.at, divisionByZero);
  if (w.context.fractions.watches(w.instruction, binary.at)) {
    warnIf(w, `Math.imul(${result},${right})!==${left}`, binary.at, result, left, right);
  }
  if (isPositive) return w.assign(level, result);
  if (wraps) return narrow(w, type, level, result, binary.at);
  if (binary.operator === "\\") {
    w.failIf(`${right}===-1&&${left}===${min}`, binary.at, overflow, w.constant(type));
  }
  return w.assign(level, result);
}

function watchedRoot(w: Writer, { word, args, type, at }: FunctionCall, level: number): string {
  const square = writeValue(w, args[0] as Operand, level + 1);
  w.emit(w.place(at));
  const root = w.assign(level, typed(type, w.callPure(word.run, "runtime", square)));
  warnIf(w, `${root}*${root}!==${square}`, at, root, square);
  return root;
}

/** Reports a dropped fraction. Hot code leaves that to plain code where it can, for the reason that `failIf` gives. */
function warnIf(w: Writer, isInexact: string, at: number, ...values: string[]): void {
  const condition = `${isInexact}&&fractions.isOn`;
  if (w.unit.isHot && w.isRestartable) w.deoptimiseIf(condition);
  else {
    w.emit(`if(${condition}){`);
    w.callEmbedder(`fractions.dropped(${w.constant(w.instruction)},${at},${values})`);
    w.emit("}");
  }
}
