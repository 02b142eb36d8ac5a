// Lowers PRINT, WRITE and INPUT.

import type { Dialect } from "../language/dialect.js";
import type { ValueType } from "../language/numbers.js";
import type { Expression, PrintItem, Question, Reference, StatementOf } from "../parser/tree.js";
import { endsLine } from "../parser/walk.js";
import { LIMITS } from "../text/limits.js";
import type { Operand, Operation } from "./instructions.js";
import { constant, NOTHING } from "./instructions.js";
import type { Lowering } from "./lowering.js";

const NEWLINE: Operation = { kind: "newline" };

/** Whether the item is a TAB or an SPC. */
function isSpacing({ bindings }: Lowering, item: PrintItem | undefined): boolean {
  if (item?.kind !== "value") return false;
  const meaning = bindings.meaningOf(item.value);
  return bindings.tabColumnOf(item) !== undefined || (meaning?.kind === "function" && meaning.word.isSpacing === true);
}

function lowerWritten({ code, operands }: Lowering, item: Expression, isFirst: boolean): void {
  const print = (value: Operand): unknown =>
    code.emit({ kind: "print", value, width: constant(0), spacesNumbers: false, at: item.at });
  const printText = (text: string): unknown => text && print({ kind: "string", type: "string", value: text });
  const value = operands.value(item);
  const quote = value.type === "string" ? '"' : "";
  printText(isFirst ? quote : `,${quote}`);
  print(value);
  printText(quote);
}

/** Emits an instruction for each item. */
export function lowerPrint(lowering: Lowering, statement: StatementOf<"print">): void {
  const { code, operands, bindings } = lowering;
  const { numberWidth, spacesNumbers, zoneWidth, zones, tabsToColumn } = lowering.dialect.printing;
  const { items } = statement;
  const first = code.address;
  let width = constant(numberWidth);
  let using: { readonly format: Operand; offset: Operand } | undefined;
  for (const item of items) {
    if (item.kind === "comma" && zoneWidth > 0 && !using) code.emit({ kind: "zone", width: zoneWidth, count: zones });
    if (!("value" in item)) continue;
    const column = bindings.tabColumnOf(item);
    const { at } = item.value;
    if (column) code.emit({ kind: tabsToColumn ? "column" : "tab", value: operands.valueAs(column), at });
    else if (item.kind === "written") lowerWritten(lowering, item.value, item === items[0]);
    else if (item.kind === "format") using = { format: operands.save(operands.value(item.value)), offset: constant(0) };
    else if (item.kind === "character") code.emit({ kind: "character", value: operands.valueAs(item.value), at });
    else if (item.kind === "width") {
      const value = operands.valueAs(item.value);
      if (value.kind === "number" && value.value <= LIMITS.stringLength) width = value;
      else width = code.emit({ kind: "width", target: operands.temporary(value.type), value, at }).target;
    } else if (using && !isSpacing(lowering, item)) {
      const args = [using.format, using.offset, operands.value(item.value)] as const;
      using.offset = code.emit({ kind: "field", target: operands.temporary("long"), args, at }).target;
    } else code.emit({ kind: "print", value: operands.value(item.value), width, spacesNumbers, at });
  }
  if (endsLine(statement) && !(tabsToColumn && isSpacing(lowering, items.at(-1)))) code.emit(NEWLINE);
  if (code.address === first) code.emit(NOTHING);
}

const promptOf = ({ printing: { input } }: Dialect): string => ("prompt" in input ? input.prompt : input.afterName);

export function lowerInput(lowering: Lowering, statement: StatementOf<"input">): void {
  const { question, addsPrompt, staysOnLine, members } = statement;
  const prompt = (question?.value ?? "") + (addsPrompt ? promptOf(lowering.dialect) : "");
  const group = members.map((member): ValueType => {
    const meaning = lowering.bindings.meaningOf(member);
    return "type" in meaning ? meaning.type : "long";
  });
  const rules = lowering.dialect.printing.input;
  lowering.each(statement, (member: Reference, position) => {
    return { kind: "input", target: lowering.operands.target(member), prompt, rules, group, position, staysOnLine };
  });
}

/** Each target is asked for by the text just before it, or else by its own name. */
export function lowerQuestions(lowering: Lowering, statement: StatementOf<"questions">): void {
  const { code, operands, dialect } = lowering;
  const group = [dialect.numbers.usual];
  const rules = dialect.printing.input;
  lowering.each(statement, ({ text, target }: Question) => {
    if (!target) return { kind: "prompt", text: text?.value ?? "" };
    const prompt = (text?.value ?? code.line.text.slice(target.at, target.end)) + promptOf(dialect);
    return { kind: "input", target: operands.target(target), prompt, rules, group, position: 0 };
  });
}

export function lowerLineInput({ code, operands, dialect }: Lowering, statement: StatementOf<"line-input">): void {
  const { question, staysOnLine } = statement;
  const target = operands.target(statement.target);
  const prompt = question?.value ?? "";
  const rules = dialect.printing.input;
  code.emit({ kind: "input", target, prompt, rules, group: ["string"], position: 0, isVerbatim: true, staysOnLine });
}
