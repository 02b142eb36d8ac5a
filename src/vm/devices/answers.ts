import { describeRange, NUMBER_TYPES, type NumberType, type Value, type ValueType } from "../../language/numbers.js";
import type { Binary, Input, Operand, Program } from "../../lowering/instructions.js";
import { LIMITS } from "../../text/limits.js";
import { counted, quoted } from "../../text/wording.js";
import { fault, RunFault } from "../faults.js";
import { calculated, narrowed } from "../operations.js";
import type { Datum, Runtime, Word } from "../runtime.js";
import { badSubscript } from "../state/arrays.js";
import { textOf } from "../state/strings.js";

// In the historic dialects an answer is an expression. It is the user's text, so it is walked and never compiled.

/** The effort of parsing one character. */
const PARSE_EFFORT = 100;

const refusal = (why: string): RunFault => fault("bad-answer", why);

function evaluate(operand: Operand, runtime: Runtime): number {
  const all = (operands: readonly Operand[]): number[] => operands.map((each) => evaluate(each, runtime));
  switch (operand.kind) {
    case "number":
    case "string":
      return Number(operand.value);
    case "variable":
      return Number(runtime.memory.read(operand));
    case "array":
      throw badSubscript(runtime.memory.arrayOf(operand));
    case "cell": {
      const subscripts = all(operand.subscripts);
      const array = runtime.memory.arrayOf(operand.array);
      const cell = array.numbers[subscripts[0] ?? -1];
      if (cell === undefined) throw badSubscript(array, ...subscripts);
      return cell;
    }
    case "function":
      return Number((operand.word as Word).run(runtime, ...all(operand.args)));
    case "binary": {
      // A long sum is deep on the left, where recursion could overflow the stack.
      const operations: Binary[] = [];
      let first: Operand = operand;
      for (; first.kind === "binary"; first = first.left) operations.push(first);
      const apply = (left: number, { operator, type, right }: Binary): number =>
        calculated(operator, type as NumberType, left, evaluate(right, runtime));
      return operations.reduceRight(apply, evaluate(first, runtime));
    }
    case "negative":
      return calculated("-", operand.type, 0, evaluate(operand.operand, runtime));
    case "convert":
      return narrowed(evaluate(operand.operand, runtime), operand.type);
    case "not":
      return Number(evaluate(operand.operand, runtime) === 0);
  }
}

/** The value of the expression that the text starts with, and the text after it. Throws a RunFault if there is none. */
function evaluateAnswer(text: string, program: Program, runtime: Runtime): { value: number; rest: string } {
  runtime.effort.spent += PARSE_EFFORT * Math.min(text.length, LIMITS.lineLength);
  const answer = program.lowerAnswer(text);
  if ("value" in answer) return { value: evaluate(answer.value, runtime), rest: text.slice(answer.end) };
  throw refusal(`the answer ${quoted(text)} is not a number or an expression: ${answer.message}`);
}

const wantsString = (type: ValueType): boolean => type === "string";
const isLoneString = (targets: readonly ValueType[]): boolean => targets.length === 1 && targets.every(wantsString);

/** Matches an answer and the comma before it. Quotes round the whole answer protect its commas and spaces. */
const FIELD = /,(?:\s*"([^"]*)(?:"\s*(?=,|$)|$)|([^,]*))/g;

/** Matches what could be one number or several: a decimal comma, or groups of three digits between commas or spaces. */
const SPLIT_NUMBER = /(?<![\d,])(?:\d{1,3}(?:,\d{2,3})*,\d{3}|\d{1,3}(?:\s\d{3})+(?:,\d+)?|\d+,\d+)(?!,?\d)/g;
const THOUSANDS = /,\d{3}|\s0/;
const ANSWER = /[^\s,;]+/g;

/** Turns lines of input into the values that INPUT takes, by the dialect's rules. */
export class Answers {
  /** Whether the INPUT statement under way has had a line accepted. */
  private answered = false;
  /** The values from that line for the statement's remaining targets, last first. */
  private values: Value[] = [];

  constructor(
    private readonly program: Program,
    private readonly runtime: Runtime,
  ) {}

  /** Forgets an INPUT that was under way. */
  reset(): void {
    this.answered = false;
    this.values = [];
  }

  /** The value for this target, or undefined if a line must be read first. */
  take(input: Input): Datum | undefined {
    const { runtime } = this;
    runtime.effort.spent += input.group.length;
    if (!this.answered && input.group.some(wantsString)) runtime.waitingNumbers = [];
    const value = this.values.pop() ?? runtime.waitingNumbers.pop() ?? this.takeExpression();
    if (value !== undefined && input.position === input.group.length - 1) this.answered = false;
    return typeof value === "string" ? textOf(value, runtime.effort) : value;
  }

  private takeExpression(): number | undefined {
    const { runtime } = this;
    const text = runtime.waitingText.trim();
    runtime.waitingText = "";
    if (text === "") return undefined;
    const { value, rest } = evaluateAnswer(text.replace(/^,/, ""), this.program, runtime);
    runtime.waitingText = rest.trim() === "," ? "" : rest;
    return value;
  }

  promptFor({ rules, prompt }: Input): string {
    return this.answered && "prompt" in rules ? rules.prompt : prompt;
  }

  /** Takes a line for this target and those after it. If the line is dropped, it may say why. */
  accept(line: string, input: Input): string | undefined {
    const { program, runtime } = this;
    const targets = input.group.slice(input.position);
    const { answers } = input.rules;
    if (line.trim() === "" && answers !== "fields" && !isLoneString(targets)) return undefined;
    try {
      if (answers === "expressions") runtime.waitingText = line;
      else if (answers === "one expression a line") this.values = [evaluateAnswer(line, program, runtime).value];
      else if (input.isVerbatim) this.values = [line];
      else if (answers === "fields") this.values = this.fieldsIn(line, targets).reverse();
      else {
        const values = this.literalsIn(line, targets, input.group).reverse();
        this.values = values.slice(-targets.length);
        runtime.waitingNumbers = values.slice(0, -targets.length).map(Number);
      }
    } catch (thrown) {
      if (thrown instanceof RunFault) return `${thrown.message}; please try again`;
      throw thrown;
    }
    this.answered = true;
    return undefined;
  }

  /** One line answers every target. An empty answer is 0, and a fraction is rounded for a whole variable. */
  private fieldsIn(line: string, targets: readonly ValueType[]): Value[] {
    const fields = Array.from(`,${line}`.matchAll(FIELD), ([, inQuotes, bare = ""]) => inQuotes ?? bare.trim());
    if (fields.length !== targets.length) {
      if (isLoneString(targets)) return [line.trim()];
      const wanted =
        targets.length > 1 ? `${targets.length} answers with commas between them` : "one number, with no comma in it";
      throw refusal(`this INPUT takes ${wanted}, but got ${counted(fields.length, "answer")}`);
    }
    return targets.map((type, index) => {
      const field = fields[index] ?? "";
      return type === "string" ? field : this.numberIn(field || "0", type, "double");
    });
  }

  private literalsIn(line: string, targets: readonly ValueType[], group: readonly ValueType[]): Value[] {
    if (!group.some(wantsString)) return this.numbersIn(line, targets.length, targets[0] as NumberType);
    const fields = line.split(",");
    return targets.slice(0, fields.length).flatMap((target, index): Value[] => {
      const isLast = index === targets.length - 1;
      const field = (isLast ? fields.slice(index).join(",") : (fields[index] ?? "")).trim();
      if (target === "string") return [field];
      return isLast ? this.numbersIn(field, 1, target) : [this.numberIn(field, target)];
    });
  }

  /** Numbers past those that are `wanted` wait for the next INPUT, unless they could be the rest of a number. */
  private numbersIn(text: string, wanted: number, type: NumberType): number[] {
    const words = [...text.matchAll(ANSWER)];
    const numbers = words.length > 0 ? words.map(([word]) => this.numberIn(word, type)) : [this.numberIn(text, type)];
    const spare = words[wanted]?.index;
    if (spare === undefined) return numbers;
    for (const { 0: split, index } of text.matchAll(SPLIT_NUMBER)) {
      if (index >= spare && !THOUSANDS.test(split)) continue;
      const advice = 'write a whole number with only its digits, and put ", " between two numbers';
      throw refusal(`${quoted(split)} could be one number or several; ${advice}`);
    }
    return numbers;
  }

  private numberIn(word: string, type: NumberType, spelling: NumberType = type): number {
    const { plural, narrow } = NUMBER_TYPES[type];
    const exact = NUMBER_TYPES[spelling].parse(word);
    const advice = /^\p{L}/u.test(word) ? " (text needs a variable that ends in $)" : "";
    if (exact === undefined) throw refusal(`this INPUT takes ${plural}, and ${quoted(word)} is not one${advice}`);
    const value = narrow(exact);
    if (value !== undefined) return value;
    throw refusal(`overflow: ${quoted(word)} is outside the range of ${plural}, ${describeRange(type)}`);
  }
}
