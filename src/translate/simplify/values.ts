import { valuesOf } from "../../analysis/value-sets.js";
import type { Original } from "../../language/dialect.js";
import { ARITHMETIC, isComparison } from "../../language/operators.js";
import type { Signature } from "../../language/vocabulary.js";
import { type Binary, constant, type Operand, type OperationOf, type Target } from "../../lowering/instructions.js";
import type { Variable } from "../../resolver/symbols.js";
import { isWithin } from "../../text/bounds.js";
import type { Span } from "../../text/source.js";
import { quoted } from "../../text/wording.js";
import type { Label } from "../ops.js";
import { describeResult, rangeOf, tooLarge } from "../overflows.js";
import {
  type Destination,
  folded,
  negated,
  numberIn,
  operatorOf,
  opposite,
  pair,
  remainder,
  type Term,
  type Test,
  termOf,
  testOf,
} from "../terms.js";
import { type Arrays, constantOf } from "./arrays.js";
import { hasSubroutine, type Subroutines } from "./subroutines.js";
import type { OpWriter } from "./writer.js";

/** A higher power is left to a subroutine. */
const MOST_FACTORS = 4;

/** Whether the operand can only be 0 or 1. */
function isTruth(operand: Operand): boolean {
  if (operand.kind === "number") return operand.value === 0 || operand.value === 1;
  if (operand.kind !== "binary") return operand.kind === "not";
  const { operator, left, right } = operand;
  if (operator === "AND") return isTruth(right) || isTruth(left);
  return isComparison(operator) || ((operator === "OR" || operator === "XOR") && isTruth(right) && isTruth(left));
}

/** Makes an operand that is 0 exactly when this one's lowest bit is clear. */
function lowestBit(left: Operand, at: number): Operand {
  return isTruth(left) ? left : { kind: "binary", type: left.type, operator: "MOD", left, right: constant(2), at };
}

/** Turns operands into terms, and emits any ops that must come before them. */
export class Values {
  private readonly virtuals = new Map<Variable, Destination>();

  constructor(
    private readonly w: OpWriter,
    private readonly arrays: Arrays,
    private readonly subroutines: Subroutines,
  ) {}

  /** With `isSet`, a temporary gets a new virtual variable, so that its uses need not share a letter. */
  virtual(variable: Variable, isSet = false): Destination {
    const { w, virtuals } = this;
    const { name, type } = variable;
    const { title: owner, result, isRecursive = false } = variable.scope.procedure ?? {};
    if (type === "string" && name) w.refuse(`${name} is a string variable, and ${w.target.name} has only numbers`);
    if (!virtuals.has(variable) || (isSet && name === "" && variable !== result?.symbol))
      virtuals.set(variable, { kind: "virtual", name, owner, isPerCall: isRecursive });
    return virtuals.get(variable) as Destination;
  }

  destination(target: Target): Destination {
    if (target.kind === "variable") return this.virtual(target, true);
    const subscripts = target.subscripts.map((subscript) => this.term(subscript));
    return this.arrays.cell(target, subscripts);
  }

  literal(value: number, at?: number): Term {
    const { target } = this.w;
    return isWithin(value, rangeOf(target)) ? termOf(value + 0) : this.w.refuse(tooLarge(`${value}`, target), at);
  }

  term(operand: Operand): Term {
    const { w } = this;
    switch (operand.kind) {
      case "number":
        return this.literal(operand.value, (operand as Partial<Span>).at);
      case "string":
        w.reporter.refuse(`${w.target.name} can print a string, but do nothing else with it`, w.origin, true);
        return termOf(1);
      case "variable": {
        const virtual = this.virtual(operand);
        // A string has been refused, and must not use up a letter too.
        return operand.type === "string" ? termOf(1) : virtual;
      }
      case "array":
        return w.refuse("this is no part of a standard program");
      case "cell":
        return this.destination(operand);
      case "negative":
        return operand.operand.kind === "number"
          ? this.literal(-operand.operand.value, operand.at)
          : negated(this.term(operand.operand));
      case "not":
        return this.comparison(testOf(this.term(operand.operand), "=", 0));
      case "convert":
        return this.term(operand.operand);
      case "binary":
        return this.operation(operand);
      case "function":
        return this.builtIn(operand);
    }
  }

  /** Makes a term that is 0 if the ops that `write` emits jump to `failed`, and otherwise 1. */
  private outcome(write: (failed: Label) => void): Term {
    const { w } = this;
    const [result, failed] = [w.hold(0), w.newLabel()];
    write(failed);
    w.set(result, 1);
    w.mark(failed);
    return result;
  }

  private comparison(test: Test): Term {
    const direct = pair(test.left, test.operator, test.right);
    if (direct.kind === "number" || this.w.target.syntax.comparisons > 0) return direct;
    return this.outcome((failed) => this.w.branch(opposite(test), failed));
  }

  private operation(operand: Binary): Term {
    const { w } = this;
    const { operator } = operand;
    if ((operator === "AND" || operator === "OR") && isTruth(operand))
      return this.outcome((failed) => this.branch(operand, false, failed));
    const [left, right] = [this.term(operand.left), this.term(operand.right)];
    const [a, b] = [numberIn(left), numberIn(right)];
    const value = folded(operator, a, b);
    if (value !== undefined) return termOf(value);
    // A division by zero or a negative exponent is left to fail in the run, as it does in the source.
    if (a !== undefined && b !== undefined && (operator === "^" ? b > 0 : b !== 0)) {
      const result = ARITHMETIC[operator](a, b);
      if (!isWithin(result, rangeOf(w.target)))
        return w.refuse(tooLarge(describeResult(`${a} ${operatorOf(operator)} ${b}`, result), w.target), operand.at);
    }
    if (isComparison(operator)) return this.comparison(testOf(left, operator, right));
    if (operator === "+" || operator === "-" || operator === "*" || operator === "\\")
      return pair(left, operator, right);
    if (operator === "MOD") return remainder(w.repeatable(left), w.repeatable(right));
    if (operator === "XOR" && isTruth(operand)) return this.comparison(testOf(left, "<>", right));
    if (operator === "^" && b !== undefined && b >= 0 && b <= MOST_FACTORS) {
      const factors = new Array<Term>(b).fill(w.repeatable(left));
      return factors.reduce((product, factor) => pair(product, "*", factor), termOf(1));
    }
    if (hasSubroutine(operator)) return w.hold(this.subroutines.call(operator, left, right));
    return w.refuse(`${w.target.name} has nothing that does what ${operator} does`);
  }

  refuseWord({ name, parameters, result, isAdded }: Signature, at?: number): Term {
    const { w } = this;
    if (!isAdded && (result === "string" || parameters?.includes("string")))
      return w.refuse(`${name} is a string function, and ${w.target.name} has only numbers`, at);
    return w.refuse(`${w.target.name} has nothing that does what ${name} does`, at);
  }

  private builtIn({ word, args: [argument], at }: Operand & { kind: "function" }): Term {
    const { w } = this;
    const name = word.isAdded ? "" : word.name;
    if (!argument || !["INT", "RND", "SQR", "ABS", "SGN"].includes(name)) return this.refuseWord(word, at);
    const inner = this.term(argument);
    if (name === "INT") return inner;
    if (name === "RND")
      return numberIn(inner) === 1 ? termOf(0) : pair({ kind: name, inner }, "-", w.target.numbers.randomBase);
    if (name === "SQR") return w.hold(this.subroutines.call(name, inner));
    if (name === "ABS" && w.target.syntax.wordLists.values.includes(name)) return { kind: name, inner };
    const result = w.hold(inner);
    w.when(testOf(result, "<", 0), () => w.set(result, name === "ABS" ? negated(result) : -1));
    if (name === "SGN") w.when(testOf(result, ">", 0), () => w.set(result, 1));
    return result;
  }

  /** Jumps when the condition's truth equals `wanted`. No operand has a side effect, so AND and OR may skip one. */
  branch(condition: Operand, wanted: boolean, to: Label): void {
    const { w } = this;
    const binary = condition.kind === "binary" ? condition : undefined;
    if (condition.kind === "not") this.branch(condition.operand, !wanted, to);
    else if (binary?.operator === "OR" || (binary?.operator === "AND" && isTruth(binary))) {
      const isOr = binary.operator === "OR";
      const testFor = (side: Operand): Operand => (isOr ? side : lowestBit(side, binary.at));
      const after = w.newLabel();
      this.branch(testFor(binary.left), isOr, isOr === wanted ? to : after);
      this.branch(testFor(binary.right), wanted, to);
      w.mark(after);
    } else {
      const test =
        binary && isComparison(binary.operator)
          ? testOf(this.term(binary.left), binary.operator, this.term(binary.right))
          : testOf(this.term(condition), "<>", 0);
      w.branch(wanted ? test : opposite(test), to);
    }
  }
}

/** A prompt that leaves less room than this for the rest of its INPUT gets a PRINT of its own. */
const ROOM_FOR_INPUT = 36;

/** Whether the character reaches the original's memory as it is typed. */
export const isTypable = (character: string, { editingKeys }: Original): boolean =>
  /[ -~]/.test(character) && !(character in editingKeys);

function checkText(w: OpWriter, text: string, at?: number): void {
  const { name, original, syntax } = w.target;
  for (const character of new Set(text)) {
    if (isTypable(character, original) && (character !== '"' || syntax.strings.apostrophes)) continue;
    const why = original.editingKeys[character];
    const shown = character === '"' ? "a quotation mark" : `the character ${quoted(character)}`;
    w.refuse(`${name} cannot take ${shown} in a string${why ? `, since it ${why}` : ""}`, at);
  }
}

export function writePrint(w: OpWriter, values: Values, operation: OperationOf<"print">): void {
  const { value, width, at } = operation;
  if (value.kind === "string") {
    checkText(w, value.value, at);
    w.emit({ kind: "text", text: value.value });
  } else if (value.kind === "binary" && value.type === "string") {
    for (const side of [value.left, value.right]) writePrint(w, values, { ...operation, value: side });
  } else if (value.type === "string") {
    // It is refused, and prints nothing, so that a TAB after it is not refused as well.
    values.term(value);
  } else {
    const { min, max } = valuesOf(value);
    const padded = (digits: number): number => Math.max(digits, constantOf(width) ?? Number.NaN);
    const lengths = [min, max, Math.min(Math.max(0, min), max)].map((number) => padded(String(number).length));
    const isSteady = new Set(lengths).size === 1 && (min >= 0 || max < 0 || padded(1) === lengths[0]);
    const columns = isSteady ? lengths[0] || undefined : undefined;
    w.emit({ kind: "number", value: values.term(value), width: values.term(width), columns });
  }
}

export function writeInput(w: OpWriter, values: Values, { target, prompt, position }: OperationOf<"input">): void {
  const { printing, original } = w.target;
  const { input } = printing;
  // The target adds a mark of its own.
  const text = position > 0 ? "" : prompt.replace("prompt" in input ? /\? ?$/ : /[?:] *$/, "");
  const isApart = "prompt" in input || text.includes('"') || text.length > original.lineLength - ROOM_FOR_INPUT;
  const destination = values.destination(target);
  checkText(w, text);
  if (isApart) w.emit({ kind: "text", text });
  w.emit({ kind: "input", target: destination, prompt: isApart ? "" : text });
}
