import { isWhole } from "../../../language/numbers.js";
import {
  type Binary,
  firstDataItemFrom,
  type Input,
  type Operand,
  type OperationOf,
  type Target,
} from "../../../lowering/instructions.js";
import type { Variable } from "../../../resolver/symbols.js";
import { printField } from "../../devices/print-using.js";
import { checkWidth } from "../../devices/printer.js";
import { addressOfLine, printListing, readNumber, readString, withSignPlace } from "../../operations.js";
import { Signal } from "../../state/registers.js";
import { compact, contentOf, join, textOfCode } from "../../state/strings.js";
import { typed } from "../unit.js";
import { appendIn } from "./idioms.js";
import { convert, isBuffered, writeCharacter, writeTarget, writeValue, writeValues } from "./operands.js";
import { guardStore, isIntegral, isNarrow, isSmallFor, narrowHint } from "./wholes.js";
import type { Writer } from "./writer.js";

// The instructions that change variables or print, and never jump.

/**
 * Strings in this many variables are stored without being compacted. Each can keep about 15 KB alive beyond what it is
 * charged.
 */
const MOST_UNCOMPACTED = 250;

/** `storage` is what `writeTarget` gave at this level. */
export function store(w: Writer, target: Target, storage: string, value: string, level = 0): void {
  if (target.type !== "string") {
    guardStore(w, target, storage, `t${level}`, value);
    w.emit(`${storage}=${value}${narrowHint(w, target)};`);
    return;
  }
  const isOneOfMany = target.kind === "cell" || target.slot >= MOST_UNCOMPACTED;
  const text = isOneOfMany ? w.call(compact, value) : value;
  w.emit(`${w.place()}${storage}=memory.hold(${storage},${text});`);
  if (target.kind === "variable" && w.unit.caches.has(target)) w.emit(`${w.cached(target)}=0;`);
}

/**
 * Writes `V$=V$+c`. The character goes into the buffer, which is first emptied if it is full. A wide character, or one
 * near a limit, is joined as any string is.
 */
function writeAppend(w: Writer, variable: Variable, character: Operand, at: number): void {
  const code = writeCharacter(w, character, 0);
  const { text, buffer, count, room, flush } = w.buffered(variable);
  const adds = `if(${count}<${room}&&${code}>>>16===0){${buffer}[${count}]=${code};${count}=${count}+1|0}else{`;
  w.emit(adds);
  const effort = w.rareEffort();
  w.emit(`${flush}${room}=memory.roomToAppend(${text})|0;`, adds, flush, w.place(at));
  store(w, variable, text, w.assign(1, w.call(join, text, w.call(textOfCode, code, effort), effort)));
  w.emit("}}");
}

/** Writes `V$=""` for a variable with a buffer, without making the string that is thrown away. */
function writeReset(w: Writer, variable: Variable): void {
  const { text, count } = w.buffered(variable);
  w.emit(`${count}=0;if(${text}!=="")${text}=memory.drop(${text});`);
}

/** A whole number needs no rounding to go into a narrow place, since one that rounding would change deoptimises. */
function writeStored(w: Writer, target: Target, value: Operand): string {
  if (value.kind !== "convert" || !isNarrow(w, target) || !isIntegral(w, value.operand)) return writeValue(w, value, 1);
  const exact = writeValue(w, value.operand, 1);
  return w.isRestartable ? exact : convert(w, value, exact, 1);
}

export function writeLet(w: Writer, operation: OperationOf<"let">): void {
  const { target, value } = operation;
  const { characters, buffers } = w.unit;
  const append = appendIn(operation, characters);
  if (append && buffers.has(append.variable)) writeAppend(w, append.variable, append.character, (value as Binary).at);
  else if (isBuffered(w, target) && value.kind === "string" && value.value === "") writeReset(w, target);
  else if (target.kind === "variable" && characters.has(target))
    w.emit(`${w.character(target)}=${writeCharacter(w, value, 0)};`);
  else if (target.type !== "string" && isSmallFor(w, value, target.type))
    w.emit(`${writeTarget(w, target, 0)}=${writeValue(w, value, 1)};`);
  else store(w, target, writeTarget(w, target, 0), writeStored(w, target, value));
}

export function writeRead(w: Writer, { target, spelling, at }: OperationOf<"read">): void {
  const storage = writeTarget(w, target, 0);
  const { type } = target;
  w.effort();
  w.emit(w.place(at));
  const item = w.call(
    type === "string" ? readString : readNumber,
    "runtime",
    "program",
    w.constant(spelling),
    w.constant(type),
  );
  store(w, target, storage, w.assign(1, typed(type, item)));
}

export function writeRestore(w: Writer, operation: OperationOf<"restore" | "rewind">): void {
  let item: string | number;
  if (operation.kind === "rewind") item = firstDataItemFrom(w.context.program, operation.to);
  else {
    const address = w.call(addressOfLine, "program", writeValue(w, operation.line, 0));
    w.emit(w.place(operation.at));
    item = w.call(firstDataItemFrom, "program", address);
  }
  w.emit(`runtime.nextDataItem=${item};`);
}

/** An answer may read variables from memory, so hot code leaves INPUT to plain code. */
export function writeInput(w: Writer, input: Input): void {
  if (w.unit.isHot) {
    w.emit({ kind: "bailout" });
    return;
  }
  w.effort();
  w.emit(w.place());
  const value = w.assign(0, `answers.take(${w.constant(input)})`);
  w.emit(`if(${value}===undefined){${w.fragment.isStep ? "fuel++;" : ""}`);
  w.signal(Signal.input, w.address);
  w.emit("}");
  store(w, input.target, writeTarget(w, input.target, 1), value, 1);
}

export function writeDim(w: Writer, { array, lowers, bounds, keepsCells, at }: OperationOf<"dim">): void {
  const [firsts, lasts] = [writeValues(w, lowers, 0), writeValues(w, bounds, lowers.length)];
  w.effort();
  w.emit(`${w.place(at)}memory.dimension(${w.array(array)},[${firsts}],[${lasts}],${keepsCells});`);
  w.leaveIfInvalid();
}

export function writeErase(w: Writer, { array }: OperationOf<"erase">): void {
  w.effort();
  w.emit(`memory.erase(${w.array(array)});`);
}

/** `call` is the code that calls one of the Printer's methods. */
export function writeOutput(w: Writer, call: string, at?: number): void {
  w.effort();
  w.emit(`${w.place(at)}printer.${call};`);
}

export function writePrint(w: Writer, { value, width, spacesNumbers, at }: OperationOf<"print">): void {
  const item = writeValue(w, value, 0);
  const { type } = value;
  if (type === "string") writeOutput(w, `text(${w.call(contentOf, item, w.effort())})`, at);
  else if (isWhole(type) && !spacesNumbers) writeOutput(w, `number(${item},${writeValue(w, width, 1)})`, at);
  else {
    const digits = w.call(withSignPlace, item, w.constant(type), w.effort());
    writeOutput(w, `text(${digits}${spacesNumbers ? '+" "' : ".trimStart()"})`, at);
  }
}

export function writeField(w: Writer, { target, args, at }: OperationOf<"field">): void {
  const values = writeValues(w, args, 0);
  w.effort();
  const call = w.call(printField, "runtime", ...values, w.constant(args[2].type));
  w.emit(`${w.place(at)}${w.variable(target)}=${call}|0;`);
}

export function writeWidth(w: Writer, { target, value, at }: OperationOf<"width">): void {
  const width = writeValue(w, value, 0);
  w.emit(`${w.place(at)}${w.variable(target)}=${w.call(checkWidth, width)}|0;`);
}

export function writeList(w: Writer, args: readonly Operand[]): void {
  const values = writeValues(w, args, 0);
  w.effort();
  w.emit(`${w.place()}${w.call(printListing, "runtime", "program", ...values)};`);
}
