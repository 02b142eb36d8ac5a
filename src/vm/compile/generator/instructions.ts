// The code generator. `compileInstruction` turns one instruction into a Fragment: JavaScript text mixed with transfers
// of control, which the enclosing region writes out in its own way. Both tiers use it, so each instruction's meaning is
// written once. Where a guard fails, plain code throws, and hot code deoptimises if the instruction has changed nothing
// yet. The program's own text never enters the code: strings are constants, and names are slots.
//
//   writer.ts      collects one fragment, and provides temporaries, guards and virtual registers
//   operands.ts    expressions, with their checks for overflow and subscripts
//   idioms.ts      recognises patterns that have quicker code, such as remainders and single characters
//   wholes.ts      holds floats as integers for as long as they are whole, and bounds their sizes
//   effects.ts     assignment, PRINT, INPUT, READ and DIM
//   calls.ts       jumps, GOSUB, RETURN and procedures
//   for-next.ts    FOR and NEXT, with held-loops.ts for those that hot code keeps in registers
import type { Operation, OperationOf } from "../../../lowering/instructions.js";
import { unhandled } from "../../../text/exhaustive.js";
import { fault } from "../../faults.js";
import { Wait } from "../../runtime.js";
import { NO_LOOP } from "../../state/loops.js";
import { Signal } from "../../state/registers.js";
import { type Fragment, typed, type Unit } from "../unit.js";
import * as calls from "./calls.js";
import * as effects from "./effects.js";
import { writeClose, writeFor, writeNext } from "./for-next.js";
import type { LoopContext } from "./held-loops.js";
import { writeCall, writeCondition, writeValue } from "./operands.js";
import { SLICE_IS_SPENT, Writer } from "./writer.js";

/** A step with more characters of code than this is charged for each of them. */
const LARGEST_FREE = 1024;
const EFFORT_OF_CODE = 1 / 4;

/**
 * These operations change nothing before their last check, so hot code may deoptimise there. One that does change
 * something clears `isRestartable`.
 */
const RESTARTABLE: ReadonlySet<Operation["kind"]> = new Set([
  "let",
  "print",
  "unless",
  "guard",
  "for",
  "next",
  "gosub",
  "call",
  "return",
  "jump",
]);

function writeCommand(w: Writer, operation: OperationOf<"command">): void {
  const { word, args, target, at } = operation;
  w.effort();
  const call = writeCall(w, word, args, at, 0);
  const result = w.temporary(0);
  // Only a library's machine has added words that may wait.
  const callsEmbedder = word.usesScreen || (word.isAdded && word.mayWait);
  if (callsEmbedder) w.callEmbedder(`${result}=${call}`);
  else w.assign(0, call);
  if (word.mayWait) {
    w.emit(`if(${result} instanceof ${w.constant(Wait)}){registers.wait=${result};`);
    w.signal(Signal.wait, w.address);
    w.emit("}");
  }
  if (target) effects.store(w, target, w.variable(target), w.assign(0, typed(target.type, result)));
  if (word.endsRun) w.signal(Signal.end, w.address);
  else if (callsEmbedder) w.leaveIfInvalid();
}

/** This is the one place where each instruction's meaning is set down, for plain and hot code alike. */
function write(w: Writer, operation: Operation): unknown {
  switch (operation.kind) {
    case "let":
      return effects.writeLet(w, operation);
    case "print":
      return effects.writePrint(w, operation);
    case "tab":
      return effects.writeOutput(w, `padTo(${writeValue(w, operation.value, 0)})`, operation.at);
    case "column":
      return effects.writeOutput(w, `moveToColumn(${writeValue(w, operation.value, 0)})`, operation.at);
    case "field":
      return effects.writeField(w, operation);
    case "character":
      return effects.writeOutput(
        w,
        `text(${w.call(String.fromCharCode, `${writeValue(w, operation.value, 0)}&255`)})`,
        operation.at,
      );
    case "width":
      return effects.writeWidth(w, operation);
    case "zone":
      return effects.writeOutput(w, `padToZone(${operation.width},${operation.count})`);
    case "newline":
      return effects.writeOutput(w, "newline()");
    case "prompt":
      return w.context.prompts && effects.writeOutput(w, `text(${w.constant(operation.text)})`);
    case "input":
      return effects.writeInput(w, operation);
    case "dim":
      return effects.writeDim(w, operation);
    case "erase":
      return effects.writeErase(w, operation);
    case "read":
      return effects.writeRead(w, operation);
    case "restore":
    case "rewind":
      return effects.writeRestore(w, operation);
    case "list":
      return effects.writeList(w, operation.args);
    case "nothing":
      return undefined;
    case "command":
      return w.unit.isHot && operation.word.setsVariables ? w.emit({ kind: "bailout" }) : writeCommand(w, operation);
    case "unless":
      return w.emit(`if(!(${writeCondition(w, operation.condition)})){`, { kind: "goto", to: operation.to }, "}");
    case "goto":
    case "gosub":
      return calls.writeTransfer(w, operation.to, operation.kind === "gosub");
    case "jump":
      return calls.writeJump(w, operation);
    case "choose":
      return calls.writeChoose(w, operation);
    case "return":
      return calls.writeReturn(w);
    case "for":
      return writeFor(w, operation);
    case "next":
      return writeNext(w, operation.counter);
    case "close":
      return writeClose(w, operation.counter);
    case "guard":
      return w.faultIf(writeCondition(w, operation.condition), operation.code, operation.message, operation.at);
    case "pass":
      return calls.writePass(w, operation);
    case "call":
      return calls.writeProcedureCall(w, operation);
    case "enter":
      return calls.writeEnter(w, operation.procedure);
    case "leave":
      return calls.writeLeave(w, operation.procedure);
    case "unless-gosub":
      return w.emit(`if(${calls.IS_IN_CALL}){`, { kind: "goto", to: operation.to }, "}");
    case "restart":
      return w.emit(`sp=0;loop=${w.constant(NO_LOOP)};pc=0;`, { kind: "leave" });
    case "end":
    case "finish":
      return w.signal(Signal.end, w.address);
    case "stop":
      return w.signal(Signal.stop, w.address + 1);
    case "fault":
      return w.emit(
        `${w.place(operation.at)}throw ${w.call(fault, w.constant(operation.code), w.constant(operation.message))};`,
      );
    default:
      return unhandled(operation);
  }
}

const mayCall = (operation: Operation): boolean =>
  operation.kind === "call" || operation.kind === "gosub" || ("isCall" in operation && operation.isCall);

/** A routine cannot run an operation that needs the machine's own frames, or that could open any number of loops. */
function suitsRoutine(operation: Operation): boolean {
  if (operation.kind === "enter" || operation.kind === "leave") return !operation.procedure.hasGosub;
  return operation.kind === "for" ? operation.counter.kind === "variable" : operation.kind !== "restart";
}

export function compileInstruction(unit: Unit, address: number, loopContext?: LoopContext): Fragment {
  const w = new Writer(unit, address, loopContext);
  const { fragment, instruction } = w;
  w.isRestartable = RESTARTABLE.has(instruction.operation.kind);
  if (unit.kind === "routine" && mayCall(instruction.operation)) w.deoptimiseIf("sp>=deepest");
  if (unit.kind === "routine" && !suitsRoutine(instruction.operation)) w.emit({ kind: "bailout" });
  else write(w, instruction.operation);
  // Code that ends in a transfer never comes to the next instruction.
  if (instruction.operation.kind !== "fault" && typeof fragment.parts.at(-1) !== "object") w.goto(address + 1);
  const { size } = fragment;
  if (size > LARGEST_FREE) fragment.parts.unshift(`${w.effort()}.spent+=${Math.round(size * EFFORT_OF_CODE)};`);
  if (fragment.spendsEffort) {
    const isNotFirst = unit.isHot ? "" : `&&entry!==${address}`;
    fragment.parts.unshift(`if(${SLICE_IS_SPENT}${isNotFirst}){`, { kind: "bailout" }, "}");
  }
  unit.cost += fragment.size;
  return fragment;
}
