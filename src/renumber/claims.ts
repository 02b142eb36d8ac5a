import type { Program } from "../program/program.js";
import type { LineReference, References } from "../program/references.js";
import { keyOf, restrict, sizeOf, type ValueSet, valuesOf } from "../program/value-sets.js";
import { type Diagnostic, diagnose } from "../syntax/diagnostic.js";
import { listed } from "../syntax/text.js";
import type { ParsedLine } from "../syntax/tree.js";
import type { Bounds } from "../syntax/vocabulary.js";

/** How strongly the program depends on a line number. Under any claim, a line that has the number keeps it. */
export const Claim = {
  none: 0,
  /** Another line may be given it: next to nothing is known of the jump, so no number would be free. */
  keep: 1,
  /** Another line is given it only where there is no other room. */
  avoid: 2,
  /** No other line is given it. */
  reserve: 3,
  /** LIST prints the line, so its text stays as well. */
  print: 4,
} as const;
export type Claim = (typeof Claim)[keyof typeof Claim];

const MOST_LINES_NAMED = 12;

/** The line numbers that cannot be changed freely, because of computed jumps and LIST. */
export class Claims {
  /** Which lines keep their numbers, and why. */
  readonly notes: Diagnostic[] = [];
  private readonly byNumber: Uint8Array;
  private readonly made = new Set<string>();

  constructor(
    private readonly program: Program,
    private readonly references: References,
    private readonly pins: readonly Bounds[],
  ) {
    this.byNumber = new Uint8Array(program.dialect.lineNumbers.max + 1);
    const all = references.all();
    for (const reference of all) if (reference.expression.kind !== "number") this.claimComputed(reference);
    for (const { statement, line } of program.instructions) {
      if (statement.kind !== "list") continue;
      const [first, last] = statement.args.map((bound) => valuesOf(bound, program));
      this.claimListed({ min: first?.min ?? 0, max: (last ?? first)?.max ?? this.byNumber.length }, line, statement.at);
    }
    // A printed line is not rewritten, so the lines that it names must stay where they are.
    for (const { line, expression, values } of all) {
      if (expression.kind === "number" && this.on(line.number) === Claim.print) this.make(Claim.reserve, values);
    }
  }

  on(number: number | undefined): Claim {
    return (this.byNumber[number ?? -1] ?? Claim.none) as Claim;
  }

  private make(claim: Claim, values: ValueSet): void {
    const set = restrict(values, this.program.dialect.lineNumbers);
    if (!set || this.made.has(`${claim}:${keyOf(set)}`)) return;
    this.made.add(`${claim}:${keyOf(set)}`);
    for (let number = set.min; number <= set.max; number += set.stride || 1) {
      if (this.on(number) < claim) this.byNumber[number] = claim;
    }
  }

  private claimComputed({ line, expression, values, reaches }: LineReference): void {
    const { pins } = this;
    const possible = restrict(values, this.program.dialect.lineNumbers);
    const isVague = possible?.stride === 1 && sizeOf(possible) > this.byNumber.length / 4;
    const sets = pins.length === 0 ? [values] : pins.flatMap((pin) => restrict(values, pin) ?? []);
    for (const set of sets) this.make(!isVague ? Claim.reserve : pins.length > 0 ? Claim.avoid : Claim.keep, set);
    const kept = pins.length === 0 ? reaches : [...new Set(sets.flatMap((set) => this.references.linesIn(set)))];
    const message =
      isVague && pins.length === 0 && kept.length === this.program.addresses.size
        ? "this computed jump could reach any line, so every line keeps its number; --pin can narrow that"
        : `this computed jump could reach ${describeKept(kept)}`;
    this.notes.push(diagnose("note", line, expression.at, message));
  }

  private claimListed({ min, max }: Bounds, line: ParsedLine, at: number): void {
    const range = { min, max, stride: 1 };
    this.make(Claim.print, range);
    this.notes.push(
      diagnose("note", line, at, `this LIST could print ${describeKept(this.references.linesIn(range))}`),
    );
  }
}

function describeKept(numbers: readonly number[]): string {
  if (numbers.length === 0) return "no line that exists, and no line is given a number that it could reach";
  if (numbers.length === 1) return `line ${numbers[0]}, which keeps its number`;
  return `lines ${listed(numbers, "and", MOST_LINES_NAMED)}, which keep their numbers`;
}
