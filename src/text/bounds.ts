import { withCommas } from "./wording.js";

export interface Bounds {
  readonly min: number;
  readonly max: number;
}

/** "1 to 32,767". */
export function describeBounds({ min, max }: Bounds): string {
  return `${withCommas(min)} to ${withCommas(max)}`;
}

export function isWithin(value: number, { min, max }: Bounds): boolean {
  return value >= min && value <= max;
}
