import type { Stored } from "../resolver/symbols.js";
import type { Operand, Operation } from "./instructions.js";

/** Names a variable or an array. A local has its procedure's name before its own. */
function nameOf({ name, slot, type, scope: { procedure } }: Stored): string {
  if (name === "") return `t${slot}${type === "string" ? "$" : ""}`;
  return procedure ? `${procedure.name}.${name}` : name;
}

const showAll = (operands: readonly Operand[]): string => operands.map(show).join(", ");

function show(operand: Operand): string {
  switch (operand.kind) {
    case "number":
    case "string":
      return JSON.stringify(operand.value);
    case "variable":
    case "array":
      return nameOf(operand);
    case "cell":
      return `${nameOf(operand.array)}[${showAll(operand.subscripts)}]`;
    case "function":
      return `${operand.word.name}(${showAll(operand.args)})`;
    case "binary":
      return `(${show(operand.left)} ${operand.operator} ${show(operand.right)})`;
    case "negative":
    case "not":
    case "convert":
      return `${operand.kind}(${show(operand.operand)})`;
  }
}

type Place = (address: number) => string;

/** Describes the value of any field of an operation. */
function showField(field: string, value: unknown, place: Place): string {
  if (field === "to") return place(value as number);
  if (field === "word" || field === "procedure") return (value as { name: string }).name;
  if (Array.isArray(value)) return `[${value.map((each) => showField(field, each, place)).join(", ")}]`;
  if (field === "choices") return place((value as { to: number }).to);
  return value instanceof Object && "kind" in value ? show(value as Operand) : JSON.stringify(value);
}

/**
 * Describes an operation by all its fields but its place in the text, so that two which do the same have equal texts.
 * `place` names an address.
 */
export function describeOperation(operation: Operation, place: Place = String): string {
  const words: string[] = [operation.kind];
  for (const [field, value] of operation.kind === "fault" ? [] : Object.entries(operation)) {
    if (field === "kind" || field === "at" || value === false || value === undefined) continue;
    words.push(value === true ? field : showField(field, value, place));
  }
  // `join` makes one flat string, where a template would keep every piece, in several times the memory.
  return words.join(" ");
}
