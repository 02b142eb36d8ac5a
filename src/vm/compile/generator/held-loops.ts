// Hot code holds a FOR loop's limit and step in virtual registers, and spills them to the machine's list when it must.
// `canHold` and `heldAfter` tell the layout how each instruction affects the held loops.
import { isFloat } from "../../../language/numbers.js";
import type { LoopStart, Operation, Target } from "../../../lowering/instructions.js";
import type { Variable } from "../../../resolver/symbols.js";
import { Loop, MOST_HELD } from "../../state/loops.js";
import { type Transfer, typed, type Unit } from "../unit.js";

/**
 * An open FOR loop that hot code keeps in virtual registers. `outer` links to the other held loops. They all lie inside
 * the loops of the machine's list, and are spilled to it only when control goes to code that does not hold them.
 */
export interface HeldLoop {
  readonly outer: Held;
  /** The address of its FOR. */
  readonly address: number;
  readonly start: LoopStart;
  /** How many inlined calls were open at its FOR. */
  readonly level: number;
  /** How many loops are held outside it. This is also the number in its registers' names. */
  readonly index: number;
}

export type Held = HeldLoop | undefined;

/** The loops that are held as an instruction starts, and how many inlined calls the instruction is in. */
export interface LoopContext {
  readonly held: Held;
  readonly level: number;
}

/** Finds the current call's innermost held loop on this counter. With no counter, any loop matches. */
export function heldLoopOn(counter: Target | undefined, { held, level }: LoopContext): Held {
  let loop = held;
  while (loop?.level === level && counter && loop.start.counter !== counter) loop = loop.outer;
  return loop?.level === level ? loop : undefined;
}

/** Returns the loops that stay held once a FOR has closed any loop on its counter. */
export function heldOutside(counter: Target, loopContext: LoopContext): Held {
  const old = heldLoopOn(counter, loopContext);
  return old ? old.outer : loopContext.held;
}

export const indexWithin = (outer: Held): number => (outer ? outer.index + 1 : 0);

/** Names the registers of the held loops from one index up to another: the limit, the step and the depth of each. */
export function heldLoopLocals(from: number, to: number): string[] {
  return Array.from({ length: to - from }, (_, offset) => ["l", "s", "d"].map((part) => part + (from + offset))).flat();
}

/** Returns the list with the held loops added. `locals` are the values of the registers that `heldLoopLocals` names. */
function withHeld(listed: Loop, loop: Held, locals: readonly number[]): Loop {
  if (!loop) return listed;
  const first = 3 * loop.index;
  const { slot } = loop.start.counter as Variable;
  return new Loop(
    withHeld(listed, loop.outer, locals),
    slot,
    locals[first + 2] as number,
    locals[first] as number,
    locals[first + 1] as number,
    loop.address + 1,
  );
}

/**
 * The code that spills held loops to the machine's list. `loops` is the code for a chain of at most `most` held loops.
 */
export function spillLoops(unit: Unit, loops: string, most: number): string {
  return most > 0 ? `loop=${unit.constant(withHeld)}(loop,${loops},[${heldLoopLocals(0, most)}]);` : "";
}

/**
 * The code that moves the innermost loop from the list into registers. It leaves the region if that is not the expected
 * loop.
 */
export function holdInnermostLoop({ address, start }: HeldLoop, open: Loop): string {
  const guards = [`loop.body!==${address + 1}`, "loop.depth!==sp"];
  // A limit or a step that is an integer in the loop that is open now is expected to be one again.
  const hinted = (part: "limit" | "step"): string => {
    if ((open[part] | 0) !== open[part] || !isFloat(start.counter.type))
      return typed(start.counter.type, `loop.${part}`);
    guards.push(`(loop.${part}|0)!==loop.${part}`);
    return `loop.${part}|0`;
  };
  const loads = `l0=${hinted("limit")};s0=${hinted("step")};`;
  return `if(${guards.join("||")})break out;${loads}d0=sp;loop=loop.outer;`;
}

/** Whether the operation can run with these loops held. If not, they are spilled before it. */
export function canHold(operation: Operation, loopContext: LoopContext): boolean {
  if (operation.kind === "for")
    return operation.counter.kind === "variable" && indexWithin(loopContext.held) < MOST_HELD;
  if (operation.kind === "next" || operation.kind === "close")
    return heldLoopOn(operation.counter, loopContext) !== undefined;
  return operation.kind === "leave" ? !operation.procedure.hasGosub : operation.kind !== "restart";
}

export const areSameLoops = (a: Held, b: Held): boolean =>
  a === b || (a?.address === b?.address && a?.level === b?.level && areSameLoops(a?.outer, b?.outer));

/** Returns the loops that are held once this transfer has left the instruction. */
export function heldAfter(operation: Operation, address: number, loopContext: LoopContext, transfer: Transfer): Held {
  const { held, level } = loopContext;
  if (transfer.kind === "return") {
    let rest = held;
    while (rest?.level === level) rest = rest.outer;
    return rest;
  }
  if (transfer.kind !== "goto") return held;
  if (operation.kind === "close") return heldOutside(operation.counter, loopContext);
  if (operation.kind === "next") {
    const loop = heldLoopOn(operation.counter, loopContext);
    return transfer.to === address + 1 ? loop?.outer : loop;
  }
  if (operation.kind !== "for" || operation.counter.kind === "cell") return held;
  const outer = heldOutside(operation.counter, loopContext);
  return transfer.to === address + 1 ? { outer, address, start: operation, level, index: indexWithin(outer) } : outer;
}
