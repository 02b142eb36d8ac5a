// Recognises patterns in operands that the generator has quicker code for.

import { isWhole } from "../../../language/numbers.js";
import { isComparison } from "../../../language/operators.js";
import { type Binary, type Operand, type Operation, targetOf, visitReads } from "../../../lowering/instructions.js";
import type { Procedure, Stored, Variable } from "../../../resolver/symbols.js";
import { countCharacters } from "../../../text/characters.js";
import type { Memory } from "../../state/memory.js";
import { lengthOf } from "../../state/strings.js";
import { CHR, LEFT, MID, RIGHT } from "../../words/strings.js";

/** Whether both are the same literal or the same variable, which can be read once in place of twice. */
function isSameValue(a: Operand, b: Operand): boolean {
  return a.kind === "number" ? b.kind === "number" && a.value === b.value : a.kind === "variable" && a === b;
}

/** Recognises `x-x/y*y`, which is how a BASIC without MOD spells the remainder, and returns its division. */
export function remainderIn({ operator, left, right: product }: Binary): Binary | undefined {
  if (operator !== "-" || product.kind !== "binary" || product.operator !== "*") return undefined;
  const quotient = product.left;
  if (quotient.kind !== "binary" || quotient.operator !== "\\") return undefined;
  return isSameValue(left, quotient.left) && isSameValue(quotient.right, product.right) ? quotient : undefined;
}

/** Recognises a comparison, or ANDs and ORs of comparisons, beneath any change of sign or type. */
export function logicIn(operand: Operand): Binary | undefined {
  if (operand.kind === "negative" || operand.kind === "convert") return logicIn(operand.operand);
  if (operand.kind !== "binary") return undefined;
  const joinsTests =
    (operand.operator === "AND" || operand.operator === "OR") && logicIn(operand.right) && logicIn(operand.left);
  return joinsTests || isComparison(operand.operator) ? operand : undefined;
}

export const isDoubleArithmetic = (operand: Operand): operand is Binary =>
  operand.kind === "binary" && operand.type === "double" && "+-*/".includes(operand.operator);

export const isSquare = ({ operator, type, right }: Binary): boolean =>
  operator === "^" && !isWhole(type) && right.kind === "number" && right.value === 2;

/** Whether hot code for an operation's operands calls nothing that throws, so that every fault in them deoptimises. */
export function onlyDeoptimises(operation: Operation): boolean {
  let mayThrow = false;
  visitReads(operation, (operand) => {
    if (operand.kind === "function")
      mayThrow ||= !operand.word.convertsTo && (!operand.word.math || isWhole(operand.type));
    if (operand.kind === "binary")
      mayThrow ||= operand.type === "string" || (operand.operator === "^" && !isSquare(operand));
  });
  return !mayThrow;
}

// Hot code treats a string of at most one character as a number: its code, or NO_CHARACTER.

const isOne = (operand: Operand | undefined): boolean => operand?.kind === "number" && operand.value === 1;

/** Whether the operand can have no more than one character, given variables that have no more. */
export function isCharacter(operand: Operand, characters: ReadonlySet<Stored>): boolean {
  if (operand.kind === "string") return operand.value.length <= 2 && countCharacters(operand.value) <= 1;
  if (operand.kind === "variable") return characters.has(operand);
  if (operand.kind !== "function") return false;
  const { word, args } = operand;
  if (word.name === CHR.name && !word.isAdded) return true;
  return word === MID ? isOne(args[2]) : (word === LEFT || word === RIGHT) && isOne(args[1]);
}

/**
 * Finds the string variables that hold at most one character now, and that these operations set only to such strings.
 */
export function charactersAmong(operations: readonly Operation[], memory: Memory): Set<Variable> {
  const characters = new Set<Variable>();
  for (const target of operations.map(targetOf)) {
    if (target?.kind === "variable" && target.type === "string" && lengthOf(memory.strings[target.slot] ?? "") <= 1)
      characters.add(target);
  }
  for (let before = Infinity; characters.size < before; ) {
    before = characters.size;
    for (const operation of operations) {
      if (operation.kind === "let" && isCharacter(operation.value, characters)) continue;
      const isFrame = operation.kind === "enter" || operation.kind === "leave";
      for (const set of isFrame ? localsAndCarriers(operation.procedure) : [targetOf(operation)])
        characters.delete(set as Variable);
    }
  }
  return characters;
}

const localsAndCarriers = ({ scope, parameters }: Procedure): Stored[] => [
  ...scope.locals,
  ...parameters.map(({ carrier }) => carrier),
];

/** Finds the string variables that these operations read a character at a time, and set only by assignment. */
export function scannedAmong(operations: readonly Operation[]): Set<Variable> {
  const scanned = new Set<Variable>();
  for (const operation of operations) {
    visitReads(operation, (operand) => {
      const [text, , count] = operand.kind === "function" && operand.word === MID ? operand.args : [];
      if (text?.kind === "variable" && isOne(count)) scanned.add(text);
    });
  }
  for (const operation of operations) {
    if (operation.kind === "enter" || operation.kind === "leave")
      for (const local of localsAndCarriers(operation.procedure)) scanned.delete(local as Variable);
  }
  return scanned;
}

/** Recognises `V$=V$+c`, where c is one character, and returns the variable and the character. */
export function appendIn(
  operation: Operation,
  characters: ReadonlySet<Stored>,
): { variable: Variable; character: Operand } | undefined {
  if (operation.kind !== "let" || operation.value.kind !== "binary") return undefined;
  const { target } = operation;
  const { operator, left, right } = operation.value;
  const isAppend = target.kind === "variable" && left === target && operator === "+" && isCharacter(right, characters);
  return isAppend ? { variable: target, character: right } : undefined;
}
