import { wholeNumbersOf } from "../../language/dialect.js";
import {
  instructionAt,
  type LoopStart,
  NOWHERE,
  type Operand,
  type OperationOf,
  type Program,
} from "../../lowering/instructions.js";
import type { Variable } from "../../resolver/symbols.js";
import { listed } from "../../text/wording.js";
import type { Label } from "../ops.js";
import { newTemporary, numberIn, opposite, pair, type Term, termOf, testOf, type VirtualVariable } from "../terms.js";
import { constantOf } from "./arrays.js";
import type { Reachability } from "./reachability.js";
import type { Values } from "./values.js";
import type { OpWriter } from "./writer.js";

interface LoopState {
  readonly counter: VirtualVariable;
  readonly limit: Term;
  readonly step: Term;
}

/** Writes FOR and NEXT as tests and jumps. */
export class Loops {
  private readonly states = new Map<number, LoopState>();

  constructor(
    private readonly w: OpWriter,
    private readonly values: Values,
    private readonly program: Program,
    private readonly reachability: Reachability,
  ) {}

  /** A NEXT may stand above its FOR, so a loop's state is made for whichever comes first. */
  private stateOf(address: number): LoopState {
    const { counter, limit, step } = instructionAt(this.program, address).operation as LoopStart;
    const kept = (operand: Operand): Term => {
      const value = constantOf(operand);
      return value === undefined ? newTemporary(true) : termOf(value);
    };
    const state = this.states.get(address) ?? {
      counter: this.values.virtual(counter as Variable),
      limit: kept(limit),
      step: kept(step),
    };
    this.states.set(address, state);
    return state;
  }

  /** Jumps when the value is past the limit or, if `wanted` is false, when it is not. */
  private compare(value: Term, { limit, step }: LoopState, wanted: boolean, to: Label): void {
    const { w } = this;
    for (const [direction, past] of [
      [">=", ">"],
      ["<", "<"],
    ] as const) {
      const test = testOf(value, past, limit);
      w.when(testOf(step, direction, 0), () => w.branch(wanted ? test : opposite(test), to));
    }
  }

  /** Writes a FOR. `nowhere` is where a run goes when it skips a loop that has no NEXT. */
  start(address: number, operation: LoopStart, nowhere: Label): void {
    const { w, values } = this;
    const state = this.stateOf(address);
    const from = values.term(operation.from);
    w.set(state.counter, from, false);
    for (const part of ["limit", "step"] as const) {
      const [kept, value] = [state[part], values.term(operation[part])];
      if (kept.kind === "virtual") w.set(kept, value);
    }
    const skip = operation.to === NOWHERE ? nowhere : operation.to;
    this.compare(from.kind === "number" ? from : state.counter, state, true, skip);
  }

  next(address: number, { counter: named }: OperationOf<"next">): void {
    const { w } = this;
    const loops = this.reachability.loopsClosedAt(address, named);
    const [loop] = loops ?? [];
    if (loop === undefined || loops?.length !== 1) {
      const rows = loops?.map((each) => instructionAt(this.program, each).line.row);
      const which = rows ? `, in rows ${listed(rows, "and", 5)} of the file` : ", since so many are left by jumps";
      w.refuse(loops?.length === 0 ? "no FOR is open at this NEXT" : `this NEXT may close more than one FOR${which}`);
      return;
    }
    const state = this.stateOf(loop);
    const { counter, limit, step } = state;
    const { original } = w.target;
    const integers = wholeNumbersOf(w.target);
    const [last, size] = [numberIn(limit) ?? 0, numberIn(step) ?? 0];
    // A counter that would leave the range stays as it is.
    if (last + size > integers.max) w.branch(testOf(counter, ">", integers.max - size), address + 1);
    if (last + size < original.leastNumber) w.branch(testOf(counter, "<", original.leastNumber - size), address + 1);
    w.set(counter, pair(counter, "+", step), false);
    this.compare(counter, state, false, loop + 1);
  }
}
