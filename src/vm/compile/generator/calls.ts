// Writes jumps, GOSUBs and calls of procedures. They share one stack of return addresses. A procedure's locals have
// fixed slots, so a recursive one saves them on entry and restores them on leaving.
import type { NumberType } from "../../../language/numbers.js";
import { instructionAt, type OperationOf, type Program } from "../../../lowering/instructions.js";
import type { Procedure, Stored } from "../../../resolver/symbols.js";
import { LIMITS } from "../../../text/limits.js";
import { withCommas } from "../../../text/wording.js";
import { addressOfJump, addressOfLine } from "../../operations.js";
import { storageOf } from "../../state/arrays.js";
import { isNumber, routineFrameOf } from "../../state/frames.js";
import { compact } from "../../state/strings.js";
import type { Unit } from "../unit.js";
import { writeValue } from "./operands.js";
import { guardVariable } from "./wholes.js";
import type { Writer } from "./writer.js";

const GOSUBS_TOO_DEEP = `GOSUBs are nested deeper than the limit of ${withCommas(LIMITS.gosubDepth)}; does a subroutine miss its RETURN?`;

/** Opens a GOSUB or a call, or fails with the message if too many are open. A routine has checked that already. */
function pushReturn(w: Writer, tooDeep: string = GOSUBS_TOO_DEEP, at?: number): void {
  if (w.unit.kind !== "routine") w.faultIf(`sp===${LIMITS.gosubDepth}`, "limit", tooDeep, at);
  w.emit(`returns[sp]=${w.address + 1};sp=sp+1|0;`);
}

/** The code that closes the innermost GOSUB or call, with any loops that it has. */
export const closeCall = (mayHaveLoops: boolean): string =>
  `sp=sp-1|0;${mayHaveLoops ? "while(loop.depth>sp)loop=loop.outer;" : ""}`;

/** The code that closes the innermost GOSUB or call, and puts its return address in `pc`. */
export const popReturn = (unit: Unit): string =>
  `${closeCall(unit.context.program.counterTypes.size > 0)}pc=returns[sp];`;

export function writeTransfer(w: Writer, to: number, isCall: boolean): void {
  if (isCall) {
    w.context.profile.entries.add(to);
    pushReturn(w);
  }
  w.emit({ kind: isCall ? "call" : "goto", to });
}

export function writeJump(w: Writer, { line, isCall, at }: OperationOf<"jump">): void {
  const { program } = w.context;
  const number = writeValue(w, line, 0);
  for (const to of w.profiledTargets()) {
    w.emit(`if(${number}===${instructionAt(program, to).line.number}){`);
    writeTransfer(w, to, isCall);
    w.emit("}");
  }
  const find = program.procedureBodies.length > 0 ? addressOfJump : addressOfLine;
  w.emit(`${w.place(at)}pc=${w.call(find, "program", number, w.address)};`);
  if (isCall) pushReturn(w);
  w.gotoComputed();
}

export function writeChoose(w: Writer, { selector, choices, isCall }: OperationOf<"choose">): void {
  w.emit(`switch(${writeValue(w, selector, 0)}){`);
  choices.forEach(({ to }, index) => {
    w.emit(`case ${index + 1}:{`);
    writeTransfer(w, to, isCall);
    w.emit("}");
  });
  w.emit("}");
}

export function writeReturn(w: Writer): void {
  w.faultIf("sp===0", "stray-return", "RETURN without GOSUB; is an END missing before the subroutine?");
  w.emit({ kind: "return" });
}

const CALLS_TOO_DEEP = `calls are nested deeper than the limit of ${withCommas(LIMITS.gosubDepth)}; does a recursion never end?`;

/** Returns the code for a local, which can be read and assigned. */
const codeFor = (w: Writer, symbol: Stored): string =>
  symbol.kind === "array" ? w.localArray(symbol) : w.variable(symbol);

/** Returns the locals in the routine's frame, if a procedure starts at this address. */
export function frameOf(program: Program, entry: number): readonly Stored[] {
  const { operation } = instructionAt(program, entry);
  return routineFrameOf(operation.kind === "enter" ? operation.procedure : undefined);
}

/** The code that tests whether the innermost open call is a procedure's, and not a GOSUB. */
export const IS_IN_CALL = "registers.endsCall[returns[sp-1]]===1";

export function writeProcedureCall(w: Writer, { to, at }: OperationOf<"call">): void {
  w.context.registers.endsCall[w.address + 1] = 1;
  w.context.profile.entries.add(to);
  pushReturn(w, CALLS_TOO_DEEP, at);
  w.emit({ kind: "call", to });
}

export function writePass(w: Writer, { carrier, array }: OperationOf<"pass">): void {
  const sole = w.context.runtime.memory.soleArrays[carrier.slot];
  const given = w.array(array);
  if (w.unit.isHot && sole !== null) w.deoptimiseIf(`${given}!==${w.constant(sole)}`);
  w.emit(`${w.localArray(carrier)}=${w.unit.isHot ? given : `memory.pass(${carrier.slot},${given})`};`);
}

/** Declares `fp`, the number of places in the frames that are taken. */
function useFramePointer(w: Writer): void {
  w.fragment.locals.set("fp", { load: "memory.frames.used|0", store: "memory.frames.used=fp;" });
}

/** The code for a place in the frame at `fp`. Hot code builds the storage in, and leaves its growing to plain code. */
function savedAt(w: Writer, type: NumberType, index: number): string {
  const storage = storageOf(type);
  const bank = w.unit.isHot
    ? w.constant(w.context.runtime.memory.frames.numbers[storage])
    : `memory.frames.numbers.${storage}`;
  return `${bank}[fp+${index}|0]`;
}

function saveLocals(w: Writer, locals: readonly Stored[]): void {
  const { frames } = w.context.runtime.memory;
  const others = locals.filter((each) => !isNumber(each));
  const needed = `${w.constant(frames.others)}.length+${others.length}`;
  if (others.length > 0) w.emit(`if(${needed}>memory.mostOthers){${w.place()}memory.growOthers(${needed})}`);
  if (w.unit.kind !== "routine") {
    const end = `fp+${locals.length}`;
    useFramePointer(w);
    if (w.unit.isHot) w.deoptimiseIf(`fp>${frames.capacity - locals.length}`);
    else w.emit(`if(${end}>memory.frames.capacity){${w.place()}memory.growFrames(${end})}`);
    for (const [index, local] of locals.entries()) {
      if (isNumber(local)) w.emit(`${savedAt(w, local.type, index)}=${codeFor(w, local)};`);
    }
    w.emit(`fp=${end}|0;`);
  }
  for (const local of others) {
    const [push, home] = [`${w.constant(frames.others)}.push`, codeFor(w, local)];
    w.emit(local.kind === "array" ? `${push}(${home});` : `${push}(${w.call(compact, home)});${home}="";`);
  }
}

function restoreLocals(w: Writer, locals: readonly Stored[]): void {
  if (w.unit.kind !== "routine") {
    useFramePointer(w);
    w.emit(`fp=fp-${locals.length}|0;`);
    for (const [index, local] of locals.entries()) {
      if (isNumber(local)) w.emit(`${codeFor(w, local)}=${savedAt(w, local.type, index)}${w.hintFor(local)};`);
    }
  }
  for (const local of locals.filter((each) => !isNumber(each)).reverse())
    w.emit(`${codeFor(w, local)}=${w.constant(w.context.runtime.memory.frames.others)}.pop();`);
}

/** Gives the call its locals. Leaving has emptied all of its strings, apart from the result. */
export function writeEnter(w: Writer, { scope: { locals }, parameters, result, isRecursive }: Procedure): void {
  const carriers = new Map(parameters.map(({ symbol, carrier }) => [symbol, carrier]));
  for (const [local, carrier] of carriers) {
    if (carrier !== local && isNumber(local)) guardVariable(w, local, writeValue(w, carrier, 0), carrier);
  }
  if (isRecursive) saveLocals(w, locals);
  for (const local of locals) {
    const carrier = carriers.get(local);
    if (carrier === local || local.name === "") continue;
    const home = codeFor(w, local);
    if (carrier) {
      // A string is moved, so that it is counted once.
      const source = codeFor(w, carrier);
      if (isNumber(local)) w.emit(`${home}=${source}${w.hintFor(local)};`);
      else w.emit(`${home}=${source};${local.kind === "variable" ? `${source}="";` : ""}`);
    } else if (local.kind === "array") {
      w.effort();
      w.emit(`${w.place()}${home}=memory.makeLocal(${w.constant(local)});`);
    } else if (isNumber(local)) w.emit(`${home}=0;`);
    else if (local === result?.symbol) w.emit(`${home}=memory.drop(${home});`);
  }
}

export function writeLeave(
  w: Writer,
  { scope: { locals }, parameters, result, isRecursive, hasGosub }: Procedure,
): void {
  const given = new Set(parameters.map(({ symbol }) => symbol));
  for (const local of locals) {
    const isCarrier = !isRecursive && (given.has(local) || local === result?.symbol);
    if (isNumber(local) || isCarrier) continue;
    const home = codeFor(w, local);
    if (local.kind === "variable") w.emit(`${home}=memory.drop(${home});`);
    else if (!given.has(local)) w.emit(`memory.release(${home});`);
  }
  if (isRecursive) restoreLocals(w, locals);
  if (hasGosub) {
    w.emit(`if(!(${IS_IN_CALL})){do sp=sp-1|0;while(!(${IS_IN_CALL}));`);
    w.emit(popReturn(w.unit), { kind: "leave" }, "}");
  }
  w.emit({ kind: "return" });
}
