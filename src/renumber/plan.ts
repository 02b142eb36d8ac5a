import type { ParsedLine } from "../parser/tree.js";
import type { Bounds } from "../text/bounds.js";
import { type Diagnostic, diagnose } from "../text/diagnostic.js";
import { skipSpaces } from "../text/source.js";
import { counted } from "../text/wording.js";
import { Claim, type Claims } from "./claims.js";
import { DEFAULT_SPACING, type RenumberOptions } from "./options.js";
import type { Row } from "./rows.js";

/** Thrown to abandon a renumbering, with the diagnostic that says why. */
export class RenumberError extends Error {
  readonly diagnostic: Diagnostic;

  constructor(line: ParsedLine, message: string) {
    super(message);
    this.diagnostic = diagnose("error", "cannot-renumber", line, skipSpaces(line.text, 0), message);
  }
}

/** A stretch of lines to be numbered, strictly between two numbers. */
interface Gap {
  readonly above: number;
  readonly below: number;
  /** Whether the gap begins the renumbered lines, so that `start` applies. */
  readonly isFirst: boolean;
}

type IsTaken = (number: number) => boolean;

/** A step or a start that was left to its default may shrink to each of these in turn. */
const ROUND_NUMBERS = [DEFAULT_SPACING, 5, 2, 1];

const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

function firstNumbers({ above, isFirst }: Gap, step: number, options: RenumberOptions): number[] {
  const { start, from } = options;
  if (!isFirst) return [options.step === undefined ? roundUp(above + 1, step) : above + step];
  if (start !== undefined) return [start];
  if (from !== undefined && from > DEFAULT_SPACING) return [roundUp(from, step), from];
  // A start shrinks along with a default step, so that the numbers stay on its grid.
  const starts = options.step === undefined ? [DEFAULT_SPACING, step] : ROUND_NUMBERS;
  return step === 1 ? [...starts, 0] : starts;
}

/** Chooses the roundest rising numbers that fit the gap, if any do. A start or step that is given never shrinks. */
export function spaceOut(total: number, gap: Gap, options: RenumberOptions, isTaken: IsTaken): number[] | undefined {
  for (const step of options.step === undefined ? ROUND_NUMBERS : [options.step]) {
    for (const first of firstNumbers(gap, step, options)) {
      // A number that is taken is dodged by a whole step or, failing that, by 1 where the step cannot shrink.
      for (const dodge of options.step === undefined ? [step] : [step, 1]) {
        const numbers: number[] = [];
        for (let number = first; number > gap.above && number < gap.below && numbers.length < total; ) {
          if (!isTaken(number)) numbers.push(number);
          number += isTaken(number) ? dodge : step;
        }
        if (numbers.length === total) return numbers;
      }
    }
  }
  return undefined;
}

/** Marks the rows within `from` and `to`. A row with no number goes with the line below it. */
function chosenAmong(rows: readonly Row[], { from = -Infinity, to = Infinity }: RenumberOptions): boolean[] {
  let below = Infinity;
  const isChosen = ({ number, kind }: Row): boolean => {
    below = number ?? below;
    return kind !== "captured" && below >= from && below <= to;
  };
  return rows.toReversed().map(isChosen).reverse();
}

function explainNoRoom(total: number, gap: Gap, { min, max }: Bounds, { start, step }: RenumberOptions): string {
  const { above, below, isFirst } = gap;
  if (isFirst && start !== undefined && start <= above && above >= min)
    return `no room to start at ${start}: line ${above} is outside the range, so the order of lines would change`;
  const after = above >= min ? `after line ${above} and ` : "";
  const before = below > max ? `up to ${max}` : `before line ${below}`;
  const starting = isFirst && start !== undefined ? `, starting at ${start}` : "";
  const steps = step === undefined ? "" : `, in steps of ${step}`;
  return `no room to number ${counted(total, "line")} from here on ${after}${before}${starting}${steps}, without changing the order of lines`;
}

/** Finds rising numbers for the rows, around those that must keep theirs. Gives only those that differ. */
function planOnce(rows: readonly Row[], claims: Claims, allowed: Bounds, options: RenumberOptions): Map<Row, number> {
  const changes = new Map<Row, number>();
  function fill(waiting: readonly Row[], gap: Gap): void {
    const needed = waiting.filter(({ kind, number }) => kind === "statement" || number !== undefined);
    for (const takenFrom of [Claim.avoid, Claim.reserve]) {
      for (const numbered of [waiting, needed]) {
        const numbers = spaceOut(numbered.length, gap, options, (number) => claims.on(number) >= takenFrom);
        if (!numbers) continue;
        for (const [index, row] of numbered.entries())
          if (numbers[index] !== row.number) changes.set(row, numbers[index] as number);
        return;
      }
    }
    throw new RenumberError((needed[0] as Row).line, explainNoRoom(needed.length, gap, allowed, options));
  }

  const chosen = chosenAmong(rows, options);
  const waiting: Row[] = [];
  let above = allowed.min - 1;
  let isFirst = true;
  for (const [index, row] of rows.entries()) {
    const { number, line } = row;
    if (number === undefined || (chosen[index] && !options.keep && claims.on(number) === Claim.none)) {
      if (chosen[index]) waiting.push(row);
      continue;
    }
    const fixed = `line ${number} must keep its number, but`;
    if (number > allowed.max) throw new RenumberError(line, `no room: ${fixed} the highest allowed is ${allowed.max}`);
    if (number <= above) throw new RenumberError(line, `${fixed} it stands after line ${above}, which must too`);
    const gap = { above, below: number, isFirst };
    isFirst &&= waiting.length === 0 && !chosen[index];
    fill(waiting.splice(0), gap);
    above = number;
  }
  fill(waiting, { above, below: allowed.max + 1, isFirst });
  return changes;
}

const MOST_PASSES = 8;

/**
 * Gives the rows their new numbers. These can change which lines must be kept, or which lines a range holds, so passes
 * are repeated until a further one would change nothing, or be refused.
 */
export function planNumbers(rows: readonly Row[], claims: Claims, lineNumbers: Bounds, options: RenumberOptions): void {
  const allowed = { min: lineNumbers.min, max: Math.min(options.max ?? Infinity, lineNumbers.max) };
  for (let passes = 0; passes < MOST_PASSES; passes++) {
    try {
      const changes = planOnce(rows, claims, allowed, options);
      if (changes.size === 0) return;
      for (const [row, number] of changes) row.number = number;
    } catch (thrown) {
      if (passes > 0 && thrown instanceof RenumberError) return;
      throw thrown;
    }
  }
  const message = "each pass with these options would move the lines again; try another start";
  throw new RenumberError((rows[0] as Row).line, message);
}

/** Leaves a number only on the rows that something refers to, and on comments such as `10 REMARK` that need one. */
export function planTargetsOnly(rows: readonly Row[], claims: Claims, targets: ReadonlySet<Row | undefined>): void {
  for (const row of rows) {
    const { line, end, number } = row;
    const hasGluedComment = /^REM[A-Z_]/i.test(line.text.slice(line.commentAt ?? end, end));
    if (!targets.has(row) && claims.on(number) === Claim.none && !hasGluedComment) row.number = undefined;
  }
}
