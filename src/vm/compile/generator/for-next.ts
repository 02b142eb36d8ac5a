// Writes FOR and NEXT. Plain code keeps each open loop in the machine's list, since a jump may enter or leave a loop
// anywhere. Hot code is given a LoopContext where it can hold the loop in registers instead.
import { describeOverflow, isFloat, type NumberType, type ValueType } from "../../../language/numbers.js";
import {
  instructionAt,
  type LoopStart,
  mayRead,
  NOWHERE,
  type Operand,
  type Program,
  type Target,
} from "../../../lowering/instructions.js";
import type { Variable } from "../../../resolver/symbols.js";
import { Effort } from "../../effort.js";
import { bitOfKey, conflictsWithOpenLoop, findLoop, Loop, nextWithoutFor, withoutLoop } from "../../state/loops.js";
import { homeOf, typed } from "../unit.js";
import { type HeldLoop, heldLoopOn, heldOutside, indexWithin, type LoopContext } from "./held-loops.js";
import { fits, rounded, writeTarget, writeValue, writeValues } from "./operands.js";
import { guardVariable, isNarrow, narrowHint, widens } from "./wholes.js";
import type { Writer } from "./writer.js";

/** The code for a limit or a step, if the FOR gives it as a literal other than 0. Only such code starts with "(". */
function literalIn(operand: Operand): string | undefined {
  const size = operand.kind === "negative" ? operand.operand : operand;
  return size.kind === "number" && size.value > 0 ? `(${size === operand ? "" : "-"}${size.value})` : undefined;
}

const limitOf = ({ start, index }: HeldLoop): string => literalIn(start.limit) ?? `l${index}`;
const stepOf = ({ start, index }: HeldLoop): string => literalIn(start.step) ?? `s${index}`;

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
  if (counter.kind === "variable") guardVariable(w, counter, value, from);
  w.emit(`${storage}=${value}${narrowHint(w, counter)};`);
}

function writeHeldFor(w: Writer, start: LoopStart, counter: Variable, loopContext: LoopContext): void {
  const { slot } = counter;
  const mayBeListed = `(loop.keyBits&${bitOfKey(slot)})!==0`;
  if (!heldLoopOn(counter, loopContext)) {
    // Dropping a listed loop would drop the held ones too, which is left to plain code.
    const orConflicts = loopContext.held ? `||${w.callPure(conflictsWithOpenLoop, "loop", slot, "sp", "effort")}` : "";
    w.deoptimiseIf(`${mayBeListed}&&(effort.spent>${Effort.SLICE}${orConflicts})`);
  }
  const storage = w.variable(counter);
  setCounter(w, start, storage);
  if (mayRead(start.from, counter)) w.isRestartable = false;
  const [last, size] = writeValues(w, [start.limit, start.step], 1) as [string, string];
  if (!loopContext.held)
    w.emit(`if(${mayBeListed}){${w.place()}loop=${w.call(withoutLoop, "loop", slot, "sp", "effort")}}`);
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
  else if (isFloat(type)) w.emit(`if(${widens(type, value)})memory.widen(loop.key);`);
  if (isInteger || (w.unit.isHot && w.isRestartable)) {
    // This leaves nothing for the loop's end alone, where V8 would meet code that it has never seen run.
    if (!isInteger) w.deoptimiseIf(`!(${fits(type, value)})`);
    w.emit(
      `${storage}=${value}=${isInteger ? `${value}|0` : typed(type, value)};if(!(${isPast(value, limit, step)})){`,
    );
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
    const search = w.call(findLoop, "loop", counter.key, "sp", w.constant(name), "effort");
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
    w.emit(isLast ? "{" : `if(${w.callPure(counterTypeOf, "program", "loop")}===${w.constant(type)}){`);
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
