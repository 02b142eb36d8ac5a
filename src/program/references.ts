import { type Diagnostic, diagnose } from "../syntax/diagnostic.js";
import type { Expression, ParsedLine } from "../syntax/tree.js";
import { lineReferencesOf } from "../syntax/walk.js";
import { instructionAt, type Program } from "./program.js";
import { includes, keyOf, restrict, sizeOf, type ValueSet, valuesOf } from "./value-sets.js";

/** A place that names a line: a target of GOTO, GOSUB, THEN, ELSE, ON or RESTORE. */
export interface LineReference {
  readonly line: ParsedLine;
  /** False for RESTORE. */
  readonly isJump: boolean;
  readonly expression: Expression;
  readonly values: ValueSet;
  /** The numbers of the lines that it could reach. References with equal values share one list. */
  readonly reaches: readonly number[];
}

export const noSuchLine = (number: number): string => `there is no line ${number}`;

/** The one account of which lines a program refers to, for both `check` and `renumber`. */
export class References {
  private readonly reachesByKey = new Map<string, readonly number[]>();
  private everyReference: readonly LineReference[] | undefined;

  constructor(private readonly program: Program) {}

  /** The numbers of the program's lines that are in the set. */
  linesIn(values: ValueSet): readonly number[] {
    const { addresses, dialect } = this.program;
    const set = restrict(values, dialect.lineNumbers);
    if (!set || set.stride === 0) return set && addresses.has(set.min) ? [set.min] : [];
    let numbers = this.reachesByKey.get(keyOf(set));
    if (!numbers) {
      const candidates =
        sizeOf(set) < addresses.size
          ? Array.from({ length: sizeOf(set) }, (_, index) => set.min + index * set.stride)
          : [...addresses.keys()];
      numbers = candidates.filter((number) => addresses.has(number) && includes(set, number));
      this.reachesByKey.set(keyOf(set), numbers);
    }
    return numbers;
  }

  at(address: number): LineReference[] {
    const { statement, line } = instructionAt(this.program, address);
    return lineReferencesOf(statement).map((expression) => {
      const values = valuesOf(expression, this.program);
      return { line, isJump: statement.kind !== "restore", expression, values, reaches: this.linesIn(values) };
    });
  }

  all(): readonly LineReference[] {
    this.everyReference ??= this.program.instructions.flatMap((_, address) => this.at(address));
    return this.everyReference;
  }
}

/** An error for each constant reference to a line that does not exist. */
export function missingLines(references: readonly LineReference[]): Diagnostic[] {
  return references
    .filter(({ values, reaches }) => values.stride === 0 && reaches.length === 0)
    .map(({ line, expression, values }) => diagnose("error", line, expression.at, noSuchLine(values.min)));
}
