import { DEFAULT_SPACING, type RenumberOptions } from "./options.js";

/** A stretch of lines to be numbered, strictly between two numbers. */
export interface Gap {
  readonly above: number;
  readonly below: number;
  /** Whether it begins the renumbered lines, so that `start` applies. */
  readonly isFirst: boolean;
}

/** What a step or a start left to its default may shrink to. */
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

/** `total` numbers from `first` on. From one that is taken, it moves on by `dodge`. */
function countOff(
  total: number,
  first: number,
  step: number,
  dodge: number,
  gap: Gap,
  isTaken: (n: number) => boolean,
): number[] | undefined {
  const numbers: number[] = [];
  for (let number = first; number > gap.above && number < gap.below && numbers.length < total; ) {
    const taken = isTaken(number);
    if (!taken) numbers.push(number);
    number += taken ? dodge : step;
  }
  return numbers.length === total ? numbers : undefined;
}

/** The roundest rising numbers that fit the gap, if any do. A start or step that the user gave never shrinks. */
export function spaceOut(
  total: number,
  gap: Gap,
  options: RenumberOptions,
  isTaken: (n: number) => boolean,
): number[] | undefined {
  for (const step of options.step === undefined ? ROUND_NUMBERS : [options.step]) {
    for (const first of firstNumbers(gap, step, options)) {
      const onGrid = countOff(total, first, step, step, gap, isTaken);
      const numbers =
        onGrid ?? (options.step === undefined ? undefined : countOff(total, first, step, 1, gap, isTaken));
      if (numbers) return numbers;
    }
  }
  return undefined;
}
