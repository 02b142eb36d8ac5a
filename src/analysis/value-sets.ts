import { isWhole, NUMBER_TYPES, type WholeType } from "../language/numbers.js";
import { type BinaryOperation, isComparison } from "../language/operators.js";
import type { Operand } from "../lowering/instructions.js";
import type { Bounds } from "../text/bounds.js";

/** The numbers from `min` to `max` in steps of `stride`, which is 0 for a single number. */
export interface ValueSet extends Bounds {
  readonly stride: number;
}

/** A value set in bigints, because products of 32-bit numbers are too large to be exact as doubles. */
type BigSet = Readonly<Record<keyof ValueSet, bigint>>;

const abs = (n: bigint): bigint => (n < 0n ? -n : n);
const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? abs(a) : gcd(b, a % b));
// biome-ignore-start lint/complexity/useMathMinMax: Math takes no bigints
const least = (...values: bigint[]): bigint => values.reduce((a, b) => (a < b ? a : b));
const greatest = (...values: bigint[]): bigint => values.reduce((a, b) => (a > b ? a : b));
// biome-ignore-end lint/complexity/useMathMinMax: Math takes no bigints
const modulo = (n: bigint, divisor: bigint): bigint => ((n % divisor) + divisor) % divisor;
const magnitude = ({ min, max }: BigSet): bigint => greatest(abs(min), abs(max));

/** Makes the set that runs from the least to the greatest of the values, all of which must be members. */
function spanning(values: bigint[], stride = 1n): BigSet {
  const [min, max] = [least(...values), greatest(...values)];
  return { min, max, stride: min === max ? 0n : stride };
}

const between = ({ min, max }: Bounds): BigSet => spanning([BigInt(min), BigInt(max)]);
const negate = ({ min, max, stride }: BigSet): BigSet => ({ min: -max, max: -min, stride });
const TRUTH = spanning([0n, 1n]);

/** Narrows exact results to a type: they wrap round, or those that overflow are dropped, since they end the run. */
function fit(range: BigSet, type: WholeType): BigSet {
  const integers = NUMBER_TYPES[type];
  const all = between(integers);
  if (range.min >= all.min && range.max <= all.max) return range;
  const stride = integers.wraps ? gcd(range.stride, all.max - all.min + 1n) : range.stride || 1n;
  const low = integers.wraps ? all.min : greatest(all.min, range.min);
  const high = integers.wraps ? all.max : least(all.max, range.max);
  const [min, max] = [low + modulo(range.min - low, stride), high - modulo(high - range.min, stride)];
  // With no member left the expression always fails, so any set is sound.
  return min > max ? spanning([all.min]) : spanning([min, max], stride);
}

function divide(a: BigSet, b: BigSet): BigSet {
  if (b.stride === 0n && b.min !== 0n) {
    const exact = a.min % b.min === 0n && a.stride % b.min === 0n;
    return spanning([a.min / b.min, a.max / b.min], exact ? abs(a.stride / b.min) : 1n);
  }
  return spanning([a.min >= 0n && b.min >= 0n ? 0n : -magnitude(a), magnitude(a)]);
}

/** Gives the exact results of an operator, or undefined if nothing is known of them. */
function apply(operator: BinaryOperation, a: BigSet, b: BigSet): BigSet | undefined {
  if (isComparison(operator)) return TRUTH;
  switch (operator) {
    case "+":
      return spanning([a.min + b.min, a.max + b.max], gcd(a.stride, b.stride));
    case "-":
      return apply("+", a, negate(b));
    case "*": {
      const stride = gcd(gcd(a.min * b.stride, b.min * a.stride), a.stride * b.stride);
      return spanning([a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max], stride);
    }
    case "\\":
      return divide(a, b);
    case "MOD": {
      const most = greatest(0n, magnitude(b) - 1n);
      return spanning([greatest(-most, least(0n, a.min)), least(most, greatest(0n, a.max))]);
    }
    case "AND": {
      const masks = [a, b].filter(({ min }) => min >= 0n).map(({ max }) => max);
      return masks.length > 0 ? spanning([0n, least(...masks)]) : undefined;
    }
    case "OR":
      return a.min >= 0n && b.min >= 0n ? spanning([greatest(a.min, b.min), a.max + b.max]) : undefined;
    case "XOR":
      return a.min >= 0n && b.min >= 0n ? spanning([0n, a.max + b.max]) : undefined;
    default:
      return undefined;
  }
}

/** The sets hold only whole numbers. Of any other value, they know only a literal that is whole. */
function rangeOf(operand: Operand): BigSet {
  const type = isWhole(operand.type) ? operand.type : "long";
  const anything = between(NUMBER_TYPES[type]);
  const isKnown = isWhole(operand.type) || (operand.kind === "number" && Number.isInteger(operand.value));
  if (!isKnown) return anything;
  switch (operand.kind) {
    case "number":
      return spanning([BigInt(operand.value)]);
    case "string":
    case "variable":
    case "array":
    case "cell":
      return anything;
    case "function": {
      const [argument] = operand.args;
      const bounds = operand.word.bounds?.(argument ? valuesOf(argument) : NUMBER_TYPES[type]);
      return bounds ? fit(between(bounds), type) : anything;
    }
    case "not":
      return TRUTH;
    case "negative":
      return fit(negate(rangeOf(operand.operand)), type);
    case "convert":
      return fit(rangeOf(operand.operand), type);
    case "binary": {
      const exact = apply(operand.operator, rangeOf(operand.left), rangeOf(operand.right));
      return fit(exact ?? anything, type);
    }
  }
}

/** Gives a set that holds every value the operand can have, whatever the variables hold. */
export function valuesOf(operand: Operand): ValueSet {
  if (operand.kind === "number") return { min: operand.value, max: operand.value, stride: 0 };
  const { min, max, stride } = rangeOf(operand);
  return { min: Number(min), max: Number(max), stride: Number(stride) };
}

export function includes({ min, max, stride }: ValueSet, value: number): boolean {
  return value >= min && value <= max && (stride === 0 || (value - min) % stride === 0);
}

/** Gives the members that lie within the bounds, or undefined if there are none. */
export function restrict(set: ValueSet, bounds: Bounds): ValueSet | undefined {
  const stride = set.stride || 1;
  const min = set.min + Math.max(0, Math.ceil((bounds.min - set.min) / stride)) * stride;
  const max = set.max - Math.max(0, Math.ceil((set.max - bounds.max) / stride)) * stride;
  return min > max ? undefined : { min, max, stride: min === max ? 0 : stride };
}

export const sizeOf = ({ min, max, stride }: ValueSet): number => (max - min) / (stride || 1) + 1;

/** Equal sets have equal keys. */
export const keyOf = ({ min, max, stride }: ValueSet): string => `${min},${max},${stride}`;
