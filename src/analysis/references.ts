import { noSuchLine, type Operand, type Program } from "../lowering/instructions.js";
import type { Bounds } from "../text/bounds.js";
import { type Diagnostic, diagnose } from "../text/diagnostic.js";
import { countWhile, getOrAdd } from "../text/search.js";
import { restrict, sizeOf, type ValueSet, valuesOf } from "./value-sets.js";

/** The lines that a set of values names: those of `series` from `start` up to, but not including, `end`. */
export interface Reach {
  /** Line numbers in rising order. Large sets with the same stride and remainder share one series. */
  readonly series: readonly number[];
  readonly start: number;
  readonly end: number;
}

/** A set of up to this many values gets a series of its own. */
export const FEW_VALUES = 16;
/** All shared series together may span this many numbers, and hold MOST_HELD lines. */
const MOST_SPANNED = 200_000_000;
const MOST_HELD = 4_000_000;

export const countOf = ({ start, end }: Reach): number => end - start;

export function firstOf({ series, start, end }: Reach, most: number): number[] {
  return series.slice(start, Math.min(end, start + most));
}

const countBelow = (rising: readonly number[], value: number): number => countWhile(rising, (each) => each < value);

const seriesKeyOf = ({ min, stride }: ValueSet): string => `${stride},${min % stride}`;

/** Finds the lines that a program refers to, so that `check`, `renumber` and `translate` agree on them. */
export class References {
  private readonly lines: ReadonlyMap<number, number>;
  private readonly lineNumbers: Bounds;
  private readonly shared = new Map<string, readonly number[]>();
  private rising: readonly number[] | undefined;
  private spanned = 0;
  private held = 0;

  constructor({ addresses, dialect }: Program) {
    this.lines = addresses;
    this.lineNumbers = dialect.syntax.lineNumbers;
  }

  /** Gives the values that an operand may have, and the lines that have those numbers. */
  targetsOf(operand: Operand): { readonly values: ValueSet; readonly reach: Reach } {
    const values = this.affordable(valuesOf(operand));
    return { values, reach: this.reachOf(values) };
  }

  /** Gives the set itself or, once a program has used too many strides to tell apart, every number between its ends. */
  private affordable(values: ValueSet): ValueSet {
    if (this.spanned < MOST_SPANNED && this.held < MOST_HELD) return values;
    const set = restrict(values, this.lineNumbers);
    return !set || sizeOf(set) <= FEW_VALUES || this.shared.has(seriesKeyOf(set)) ? values : { ...values, stride: 1 };
  }

  reachOf(values: ValueSet): Reach {
    const set = restrict(values, this.lineNumbers);
    if (!set) return { series: [], start: 0, end: 0 };
    const series =
      sizeOf(set) <= FEW_VALUES
        ? this.tryEach(set)
        : getOrAdd(this.shared, seriesKeyOf(set), () => this.newSeries(set));
    return { series, start: countBelow(series, set.min), end: countBelow(series, set.max + 1) };
  }

  private tryEach({ min, max, stride }: ValueSet): number[] {
    const found: number[] = [];
    for (let number = min; number <= max; number += stride || 1) if (this.lines.has(number)) found.push(number);
    return found;
  }

  private newSeries(set: ValueSet): readonly number[] {
    this.rising ??= [...this.lines.keys()].sort((a, b) => a - b);
    const { stride } = set;
    const [min, max] = [set.min % stride, this.rising.at(-1) ?? 0];
    const series =
      max / stride < this.rising.length
        ? this.tryEach({ min, max, stride })
        : this.rising.filter((number) => number % stride === min);
    this.spanned += this.lineNumbers.max / stride;
    this.held += series.length;
    return series;
  }
}

/** Gives an error for each constant reference to a line that does not exist. */
export function missingLines({ mentions, addresses }: Program): Diagnostic[] {
  return mentions.flatMap(({ line, expression, value }) => {
    const { min, stride } = valuesOf(value);
    const isMissing = stride === 0 && !addresses.has(min);
    return isMissing ? diagnose("error", "missing-line", line, expression, noSuchLine(min)) : [];
  });
}

/** Lists what stops a program from being rewritten: its errors, or else its references to missing lines. */
export const errorsIn = (program: Program): Diagnostic[] =>
  program.errors.length > 0 ? [...program.errors] : missingLines(program);
