// The machine's linked list of open FOR loops. compile/generator/for-next.ts writes the code that uses it.
import { LIMITS } from "../../text/limits.js";
import { withCommas } from "../../text/wording.js";
import type { Effort } from "../effort.js";
import { fault, type RunFault } from "../faults.js";

/** The most loops that hot code holds in virtual registers at once. */
export const MOST_HELD = 8;

export const bitOfKey = (key: number): number => 1 << ((key >>> 0) % 30);

const isNearLimit = ({ count }: Loop): boolean => count + MOST_HELD >= LIMITS.openLoops;

/** An open FOR loop in the machine's list. `outer` links to the loop that was opened before it. */
export class Loop {
  readonly outer: Loop;
  readonly count: number;
  /**
   * A Bloom filter of the keys of the loops at this depth, which lets most FORs skip the search. Near the limit on
   * loops, every bit is set.
   */
  readonly keyBits: number;

  constructor(
    outer: Loop | undefined,
    /** The slot of its variable, or for a cell of the free array, the subscript's complement. */
    readonly key: number,
    /** How many GOSUBs were open at its FOR. A subroutine sees only its own loops. */
    readonly depth: number,
    readonly limit: number,
    readonly step: number,
    /** The address after its FOR. */
    readonly body: number,
  ) {
    this.outer = outer ?? this;
    this.count = outer ? outer.count + 1 : 0;
    this.keyBits = isNearLimit(this) ? -1 : outer ? bitOfKey(key) | (outer.depth === depth ? outer.keyBits : 0) : 0;
  }
}

/** Ends every list of loops, and matches no NEXT. */
export const NO_LOOP: Loop = new Loop(undefined, 0, -1, 0, 0, 0);

/** The effort of passing one loop in a search. */
const SEARCH_EFFORT = 4;

function search(innermost: Loop, key: number, depth: number, effort: Effort): Loop | undefined {
  let loop = innermost;
  for (; loop.depth === depth && loop.key !== key; loop = loop.outer) effort.spent += SEARCH_EFFORT;
  return loop.depth === depth ? loop : undefined;
}

/**
 * Returns the list without any loop on this key or the loops inside that one, as a FOR needs. It throws if there is no
 * room for another loop.
 */
export function withoutLoop(innermost: Loop, key: number, depth: number, effort: Effort): Loop {
  const rest = search(innermost, key, depth, effort)?.outer ?? innermost;
  if (rest.count < LIMITS.openLoops) return rest;
  throw fault("limit", `more FOR loops are open than the limit of ${withCommas(LIMITS.openLoops)}`);
}

/** Whether a FOR would drop a loop of this list, or might pass the limit. */
export const conflictsWithOpenLoop = (innermost: Loop, key: number, depth: number, effort: Effort): boolean =>
  isNearLimit(innermost) || search(innermost, key, depth, effort) !== undefined;

export function nextWithoutFor(innermost: Loop, depth: number, name?: string): RunFault {
  const why =
    depth > 0 && innermost.depth < depth && innermost !== NO_LOOP
      ? "; a subroutine cannot continue its caller's loop"
      : "";
  return fault(
    "next-without-for",
    name ? `NEXT without FOR: no loop is counting with ${name}${why}` : `NEXT without FOR${why}`,
  );
}

/** Finds the loop that a NEXT names, or throws. The result heads a list without the loops inside it. */
export function findLoop(innermost: Loop, key: number, depth: number, name: string, effort: Effort): Loop {
  const loop = search(innermost, key, depth, effort);
  if (!loop) throw nextWithoutFor(innermost, depth, name);
  return loop;
}
