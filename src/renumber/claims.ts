import { countOf, firstOf, type Reach, References } from "../analysis/references.js";
import { restrict, sizeOf, type ValueSet, valuesOf } from "../analysis/value-sets.js";
import type { LineMention, Program } from "../lowering/instructions.js";
import type { Bounds } from "../text/bounds.js";
import { type Diagnostic, diagnose } from "../text/diagnostic.js";
import { listed, withCommas } from "../text/wording.js";

/** How strongly the program depends on a line number. Under any claim, a line that has the number keeps it. */
export const Claim = {
  none: 0,
  /** Another line may be given the number. So little is known of the jump that otherwise no number would be free. */
  keep: 1,
  /** Another line is given the number only where there is no other room. */
  avoid: 2,
  /** No other line is given the number. */
  reserve: 3,
  /** LIST prints the line, so its text stays as well. */
  print: 4,
} as const;
export type Claim = (typeof Claim)[keyof typeof Claim];

const MOST_LINES_NAMED = 12;

interface ClaimedSet extends ValueSet {
  readonly claim: Claim;
}

/** Tabulates the strongest claim on each number. A set may have millions of members, so overlaps are filled once. */
function tabulate(sets: readonly ClaimedSet[]): Uint8Array {
  const table = new Uint8Array(sets.reduce((size, { max }) => Math.max(size, max + 1), 0));
  const resumeAt = new Map<string, number>();
  for (const { claim, min, max, stride } of sets.toSorted((a, b) => a.claim - b.claim || a.min - b.min)) {
    const step = stride || 1;
    const series = `${claim},${step},${min % step}`;
    const first = Math.max(min, resumeAt.get(series) ?? 0);
    if (step === 1) table.fill(claim, first, max + 1);
    else for (let number = first; number <= max; number += step) table[number] = claim;
    resumeAt.set(series, Math.max(first, max + step));
  }
  return table;
}

/** Turns ranges into rising ones that cover the same numbers and do not overlap. */
function merged(ranges: readonly Bounds[]): Bounds[] {
  const result: { min: number; max: number }[] = [];
  for (const { min, max } of ranges.toSorted((a, b) => a.min - b.min)) {
    const last = result.at(-1);
    if (last && min <= last.max) last.max = Math.max(last.max, max);
    else result.push({ min, max });
  }
  return result;
}

/** The line numbers that cannot be changed freely, because of computed jumps and LIST. */
export class Claims {
  /** These tell the user which lines keep their numbers, and why. */
  readonly notes: Diagnostic[] = [];
  private readonly sets: ClaimedSet[] = [];
  private readonly byNumber: Uint8Array;
  private readonly pins: readonly Bounds[];
  private readonly references: References;

  constructor(
    private readonly program: Program,
    pins: readonly Bounds[],
  ) {
    this.pins = merged(pins);
    this.references = new References(program);
    for (const { operation, line, at } of program.instructions) {
      if (operation.kind !== "list") continue;
      const [first, last] = operation.args.map((bound) => valuesOf(bound));
      const max = (last ?? first)?.max ?? program.dialect.syntax.lineNumbers.max;
      const range = { min: first?.min ?? 0, max, stride: 1 };
      this.make(Claim.print, range);
      const message = `this LIST could print ${describeKept([this.references.reachOf(range)])}`;
      this.notes.push(diagnose("note", "kept-number", line, at, message));
    }
    const printed = tabulate(this.sets);
    for (const mention of program.mentions) {
      const { expression } = mention;
      // A literal with a fraction is rounded to a line's number, so it counts as computed.
      if (expression.kind !== "number" || !Number.isInteger(expression.value)) this.claimComputed(mention);
      // A printed line is not rewritten, so the lines that it names must stay where they are.
      else if (printed[mention.line.number ?? -1]) this.make(Claim.reserve, valuesOf(mention.value));
    }
    this.byNumber = tabulate(this.sets);
  }

  on(number: number | undefined): Claim {
    return (this.byNumber[number ?? -1] ?? Claim.none) as Claim;
  }

  private make(claim: Claim, values: ValueSet): void {
    const set = restrict(values, this.program.dialect.syntax.lineNumbers);
    if (set) this.sets.push({ ...set, claim });
  }

  private claimComputed({ line, isJump, expression, value }: LineMention): void {
    const { values, reach } = this.references.targetsOf(value);
    // A pin speaks only of jumps, and adds nothing where the one target is certain.
    const pins = isJump && values.stride !== 0 ? this.pins : [];
    const { lineNumbers } = this.program.dialect.syntax;
    const possible = restrict(values, lineNumbers);
    const isVague = possible?.stride === 1 && sizeOf(possible) > lineNumbers.max / 4;
    const sets = pins.length === 0 ? [values] : pins.flatMap((pin) => restrict(values, pin) ?? []);
    for (const set of sets) this.make(!isVague ? Claim.reserve : pins.length > 0 ? Claim.avoid : Claim.keep, set);
    const kept = pins.length === 0 ? [reach] : sets.map((set) => this.references.reachOf(set));
    const reached =
      isVague && pins.length === 0 && countOf(reach) === this.program.addresses.size
        ? `any line, so every line keeps its number${isJump ? "; --pin can narrow that" : ""}`
        : describeKept(kept);
    const message = `this computed ${isJump ? "jump" : "RESTORE"} could reach ${reached}`;
    this.notes.push(diagnose("note", "kept-number", line, expression, message));
  }
}

function describeKept(reaches: readonly Reach[]): string {
  const numbers = reaches.flatMap((reach) => firstOf(reach, MOST_LINES_NAMED)).slice(0, MOST_LINES_NAMED);
  const others = reaches.reduce((total, reach) => total + countOf(reach), 0) - numbers.length;
  if (numbers.length === 0) return "no line that exists, and no line is given a number that it could reach";
  if (numbers.length === 1) return `line ${numbers[0]}, which keeps its number`;
  return `lines ${listed(others > 0 ? [...numbers, `${withCommas(others)} more`] : numbers)}, which keep their numbers`;
}
