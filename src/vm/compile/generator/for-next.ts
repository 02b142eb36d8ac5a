// Writes FOR and NEXT. Plain code keeps each open loop as a Loop in the machine's list (state/loops.ts), since a jump
// may enter or leave a loop anywhere. Hot code holds a loop's limit and step in registers, and spills them to that list
// when it must. `canHold` and `heldAfter` tell the layout how each instruction affects the held loops.

import { describeOverflow, type NumberType, type ValueType } from "../../../language/numbers.js";
import {
  instructionAt,
  type LoopStart,
  mayRead,
  NOWHERE,
  type Operand,
  type Operation,
  type Program,
  type Target,
} from "../../../lowering/instructions.js";
import type { Variable } from "../../../resolver/symbols.js";
import { Effort } from "../../effort.js";
import {
  bitOfKey,
  conflictsWithOpenLoop,
  findLoop,
  type Held,
  type HeldLoop,
  heldLoopOn,
  heldOutside,
  indexWithin,
  Loop,
  type LoopContext,
  MOST_HELD,
  nextWithoutFor,
  withoutLoop,
} from "../../state/loops.js";
import { homeOf, type Transfer, typed, type Unit } from "../unit.js";
import { fits, rounded, writeTarget, writeValue, writeValues } from "./operands.js";
import { guardVariable, isFloat, isNarrow, widens } from "./wholes.js";
import type { Writer } from "./writer.js";

/** The code for a limit or a step, if the FOR gives it as a literal. */
function literalIn(operand: Operand): string | undefined {
  const size = operand.kind === "negative" ? operand.operand : operand;
  return size.kind === "number" && size.value > 0 ? `(${size === operand ? "" : "-"}${size.value})` : undefined;
}

const limitOf = ({ start, index }: HeldLoop): string => literalIn(start.limit) ?? `l${index}`;
const stepOf = ({ start, index }: HeldLoop): string => literalIn(start.step) ?? `s${index}`;

/** Names the registers of the held loops from one index up to another: the limit, the step and the depth of each. */
export function heldLoopLocals(from: number = 0, to: number = MOST_HELD): string[] {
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

/** Returns the code for a loop's counter and for its key. For an array's cell, both use the first temporary. */
function counterOf(w: Writer, counter: Target): { storage: string; key: string } {
  const storage = writeTarget(w, counter, 0);
  return { storage, key: counter.kind === "cell" ? `~${w.temporary(0)}` : String(counter.slot) };
}

/**
 * Returns a test that the counter has passed its limit. A literal step needs only one comparison, which leaves V8 no
 * branch that it has never seen run.
 */
function isPast(value: string, limit: string, step: string): string {
  const [rising, falling] = [`${value}>${limit}`, `${value}<${limit}`];
  if (!step.startsWith("(")) return `(${step}>=0?${rising}:${falling})`;
  return step.startsWith("(-") ? falling : rising;
}

/** Skips a loop that starts past its limit. */
function skipIfPast(w: Writer, { to, runsOnce }: LoopStart, storage: string, last: string, size: string): void {
  if (runsOnce) return;
  w.emit(`if(${isPast(storage, last, size)}){`);
  if (to !== NOWHERE) w.goto(to);
  else w.faultIf("true", "unfinished-loop", "this FOR starts past its limit, and has no NEXT to go on after");
  w.emit("}");
}

/** Gives the counter its first value. */
function setCounter(w: Writer, { counter, from }: LoopStart, storage: string): void {
  const value = writeValue(w, from, 1);
  // Hot code could neither deoptimise nor leave half way, so the counter is widened when plain code is compiled.
  if (counter.kind === "variable" && !w.isRestartable) w.context.runtime.memory.widen(counter.slot);
  if (counter.kind === "variable") guardVariable(w, counter, value);
  w.emit(`${storage}=${value}${isNarrow(w, counter) ? "|0" : ""};`);
}

function writeHeldFor(w: Writer, start: LoopStart, counter: Variable, loopContext: LoopContext): void {
  const { slot } = counter;
  const effort = w.constant(w.context.runtime.effort);
  const mayBeListed = `(loop.keyBits&${bitOfKey(slot)})!==0`;
  if (!heldLoopOn(counter, loopContext)) {
    // Dropping a listed loop would drop the held ones too, which is left to plain code.
    const orConflicts = loopContext.held ? `||${w.callPure(conflictsWithOpenLoop, "loop", slot, "sp", effort)}` : "";
    w.deoptimiseIf(`${mayBeListed}&&(${effort}.spent>${Effort.SLICE}${orConflicts})`);
  }
  const storage = w.variable(counter);
  setCounter(w, start, storage);
  if (mayRead(start.from, counter)) w.isRestartable = false;
  const [last, size] = writeValues(w, [start.limit, start.step], 1) as [string, string];
  if (!loopContext.held)
    w.emit(`if(${mayBeListed}){${w.place()}loop=${w.call(withoutLoop, "loop", slot, "sp", effort)}}`);
  skipIfPast(w, start, storage, last, literalIn(start.step) ?? size);
  const index = indexWithin(heldOutside(counter, loopContext));
  w.emit(`l${index}=${last};s${index}=${size};d${index}=sp;`);
}

export function writeFor(w: Writer, start: LoopStart): void {
  if (w.loopContext && start.counter.kind === "variable") {
    writeHeldFor(w, start, start.counter, w.loopContext);
    return;
  }
  const { storage, key } = counterOf(w, start.counter);
  setCounter(w, start, storage);
  w.isRestartable = false;
  const [last, size] = writeValues(w, [start.limit, start.step], 1) as [string, string];
  w.emit(`${w.place()}loop=${w.call(withoutLoop, "loop", key, "sp", w.effort())};`);
  skipIfPast(w, start, storage, last, size);
  w.emit(`loop=new ${w.constant(Loop)}(loop,${key},sp,${last},${size},${w.address + 1});`);
}

export function writeClose(w: Writer, { slot }: Variable): void {
  if (!w.loopContext) w.emit(`${w.place()}loop=${w.call(withoutLoop, "loop", slot, "sp", w.effort())};`);
}

/** A loop's counter. Without a target, it is the variable in the slot `loop.key`. */
interface Counter {
  readonly type: NumberType;
  readonly storage: string;
  readonly target?: Target | undefined;
}

const counterIn = (w: Writer, target: Target, storage: string = w.variable(target as Variable)): Counter => ({
  type: target.type as NumberType,
  storage,
  target,
});

/** Steps a loop's variable, and goes round again unless it has passed the limit. */
function advance(
  w: Writer,
  { type, storage, target }: Counter,
  limit: string,
  step: string,
  goRound: () => void,
): void {
  const isInteger = target !== undefined && isNarrow(w, target);
  const value = w.assign(1, isInteger ? `(${storage}|0)+${step}` : rounded(type, `${storage}+${step}`));
  // A NEXT that has closed inner loops can still be started afresh, since it then finds them closed.
  if (target?.kind === "variable") guardVariable(w, target, value);
  else if (isFloat(type)) w.emit(`if(${widens(type, value)})${w.constant(w.context.runtime.memory)}.widen(loop.key);`);
  if (isInteger || (w.unit.isHot && w.isRestartable)) {
    // This leaves nothing for the loop's end alone, where V8 would meet code that it has never seen run.
    if (!isInteger) w.deoptimiseIf(`!(${fits(type, value)})`);
    w.emit(`${storage}=${isInteger ? `${value}|0` : typed(type, value)};if(!(${isPast(storage, limit, step)})){`);
    goRound();
    w.emit("}");
    return;
  }
  const { operation } = w.instruction;
  if (operation.kind === "next" && operation.mustFit)
    w.faultIf(`!(${fits(type, value)})`, "overflow", describeOverflow(type));
  w.emit(`if(!(${isPast(value, limit, step)})){${storage}=${typed(type, value)};`);
  goRound();
  w.emit(`}if(${fits(type, value)})${storage}=${typed(type, value)};`);
}

export function writeNext(w: Writer, target: Target | undefined): void {
  const held = w.loopContext && heldLoopOn(target, w.loopContext);
  if (held) advance(w, counterIn(w, held.start.counter), limitOf(held), stepOf(held), () => w.goto(held.address + 1));
  else writeListedNext(w, target);
}

function writeListedNext(w: Writer, target: Target | undefined): void {
  const counter = target && counterOf(w, target);
  if (target && counter) {
    const { name } = target.kind === "cell" ? target.array : target;
    // This search closes every loop that it passes, so its cost is bounded and the effort need not be checked.
    const search = w.call(findLoop, "loop", counter.key, "sp", w.constant(name), w.constant(w.context.runtime.effort));
    const isNotInnermost = `loop.key!==${counter.key}||loop.depth!==sp`;
    // A routine cannot see its callers' loops, which the error message depends on.
    if (w.unit.kind === "routine") w.deoptimiseIf(isNotInnermost);
    else w.emit(`if(${isNotInnermost}){${w.place()}loop=${search}}`);
  } else w.failIf("loop.depth!==sp", w.instruction.at, nextWithoutFor, "loop", "sp");

  for (const body of w.profiledTargets()) {
    const start = instructionAt(w.context.program, body - 1).operation as LoopStart;
    w.emit(`if(loop.body===${body}){`);
    advance(
      w,
      counterIn(w, target ?? start.counter, counter?.storage),
      "loop.limit",
      literalIn(start.step) ?? "loop.step",
      () => w.goto(body),
    );
    w.emit("loop=loop.outer}else ");
  }
  // A local cannot be chosen by its slot, so in hot code a bare NEXT handles only the loops that have been seen.
  if (!counter && w.unit.isHot) {
    w.emit("{", { kind: "bailout" }, "}");
    return;
  }
  const { program } = w.context;
  const types = target ? [target.type as NumberType] : [...program.counterTypes];
  for (const type of types) {
    const isLast = type === types.at(-1);
    w.emit(isLast ? "{" : `if(${w.callPure(counterTypeOf, w.constant(program), "loop")}===${w.constant(type)}){`);
    advance(
      w,
      { type, storage: counter?.storage ?? homeOf(type, "loop.key"), target },
      "loop.limit",
      "loop.step",
      () => {
        w.emit("pc=loop.body;");
        w.gotoComputed();
      },
    );
    w.emit(`loop=loop.outer}${isLast ? "" : "else "}`);
  }
}

const counterTypeOf = (program: Program, { body }: Loop): ValueType =>
  (instructionAt(program, body - 1).operation as LoopStart).counter.type;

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
