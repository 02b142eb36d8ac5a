import { type Bounds, describeOverflow } from "../syntax/bounds.js";
import { LIMITS } from "../syntax/limits.js";
import { withCommas } from "../syntax/text.js";

/** A run-time error of the BASIC program. The machine adds its place. */
export class RunFault extends Error {}

export function fault(message: string): RunFault {
  return new RunFault(message);
}

export function overflow(integers: Bounds): RunFault {
  return fault(describeOverflow(integers));
}

export const DIVISION_BY_ZERO = "division by zero";

/** `what` is a string, a line of input or a width. */
export function tooLong(what: string): RunFault {
  return fault(`${what} is longer than the limit of ${withCommas(LIMITS.stringLength)} characters`);
}
