import { isWhole, NUMBER_TYPES, type NumberType, type ValueType, widened, widerOf } from "../language/numbers.js";
import { type Comparison, isComparison, operationOf } from "../language/operators.js";
import type { Signature } from "../language/vocabulary.js";
import type { Expression, Link, Reference } from "../parser/tree.js";
import { unbracketed, visitExpression } from "../parser/walk.js";
import type { Bindings } from "../resolver/bindings.js";
import { describeAlias } from "../resolver/calls.js";
import type { Folded } from "../resolver/constants.js";
import { randomRangeIn } from "../resolver/expression-types.js";
import type { ArraySymbol, Parameter, Procedure, Scope, Variable } from "../resolver/symbols.js";
import { isStored } from "../resolver/symbols.js";
import { getOrAdd } from "../text/search.js";
import type { Assembler } from "./assembler.js";
import { type Binary, type Cell, constant, NOWHERE, type Operand, type Target } from "./instructions.js";

function isLiteral(expression: Expression): boolean {
  const inner = unbracketed(expression);
  return inner.kind === "unary" ? isLiteral(inner.operand) : inner.kind === "number";
}

/** Chooses the form of a function that suits its first argument. */
function formOf(word: Signature, { args }: Reference, first: Operand | undefined, bindings: Bindings): Signature {
  if (word.whenLong && args?.[0] && bindings.typeOf(args[0]) === "long") return word.whenLong;
  if (word.forType && first && first.type !== "string") return word.forType(first.type);
  return word.whenComputed && args?.[0] && !isLiteral(args[0]) ? word.whenComputed : word;
}

/** An instruction does about this much work at most, so that a run can be stopped promptly in a long statement. */
const MAX_WEIGHT = 128;
/** A string operation weighs this much, where arithmetic weighs 1, because it may read a whole long string. */
const STRING_WEIGHT = 16;

const literalOf = ({ type, value }: Folded): Operand =>
  type === "string" ? { kind: "string", type, value: String(value) } : constant(Number(value), type);

/** Arithmetic on singles keeps its extra digits until it is converted, and so does a temporary that saves it. */
function hasSpareDigits(operand: Operand): boolean {
  if (operand.type !== "single") return false;
  if (operand.kind === "negative") return hasSpareDigits(operand.operand);
  return operand.kind === "variable" ? operand.name === "" : operand.kind === "binary" || operand.kind === "function";
}

/** The operand as a value of a type, which must be of the same kind. */
export function converted(operand: Operand, type: ValueType, at: number): Operand {
  if (operand.kind === "negative" && operand.operand.kind === "number" && !isWhole(type) && type !== "string") {
    return { ...operand, type, operand: converted(operand.operand, type, at) };
  }
  if (type === "string" || (operand.type === type && !hasSpareDigits(operand))) return operand;
  const value = operand.kind === "number" ? NUMBER_TYPES[type].narrow(operand.value) : undefined;
  return value === undefined ? { kind: "convert", type, operand, at } : constant(value, type);
}

/** The operand as a side of an operation in a type. No digit is lost unless that type is whole. */
function asSide(operand: Operand, type: ValueType, at: number): Operand {
  if (isWhole(type)) return converted(operand, type, at);
  return isWhole(operand.type) ? converted(operand, "double", at) : operand;
}

/** Compares two numbers, each rounded to its own type, or two strings. The result is 1 or 0. */
export function comparison(operator: Comparison, left: Operand, right: Operand, at: number): Binary {
  const common = left.type === "string" || right.type === "string" ? "string" : widerOf(left.type, right.type);
  const side = (operand: Operand): Operand => asSide(converted(operand, operand.type, at), common, at);
  const type = isWhole(common) ? common : "long";
  return { kind: "binary", type, operator, left: side(left), right: side(right), at };
}

/** Whether an argument that is just a variable or a cell gets the parameter's last value. */
export const goesBack = ({ symbol, isByValue, isChanged }: Parameter): boolean =>
  symbol.kind === "variable" && isChanged && !isByValue;

/** A variable or a cell that is given to a parameter, and the value that it had before the call. */
interface Passed {
  readonly parameter: Parameter;
  readonly target: Target;
  before: Operand;
  readonly at: number;
}

/**
 * Turns expressions into operands. Where part of one needs an instruction of its own, the operands
 * to its left are first saved in temporaries, so that the order stays from left to right.
 */
export class OperandLowerer {
  /** The operands that are waiting to be used. The first `saved` of them no longer depend on any variable. */
  private readonly pending: Operand[] = [];
  private saved = 0;
  /** The temporaries that hold saved values. */
  private readonly copies = new Set<Operand>();
  private weight = 0;
  /** Each scope's temporaries, by type and number, and how many of each type the current statement has used. */
  private readonly temporaries = new Map<Scope, Map<string, Variable>>();
  private readonly used = new Map<ValueType, number>();
  /** The scope that owns new temporaries. */
  scope: Scope;

  /** Without `code` to emit instructions into, an expression is never split. */
  constructor(
    private readonly bindings: Bindings,
    private readonly code?: Assembler,
  ) {
    this.scope = bindings.main;
  }

  /** Frees the previous statement's temporaries for reuse. */
  startStatement(): void {
    if (this.used.size > 0) this.used.clear();
    this.weight = 0;
  }

  temporary(type: ValueType): Variable {
    const index = this.used.get(type) ?? 0;
    this.used.set(type, index + 1);
    const own = getOrAdd(this.temporaries, this.scope, () => new Map<string, Variable>());
    return getOrAdd(own, type + index, () => this.bindings.newVariable(this.scope, type));
  }

  /** Copies the operand to a temporary, so that it keeps its value whatever happens later in the statement. */
  save(value: Operand): Operand {
    if (value.kind === "number" || value.kind === "string" || value.kind === "array" || this.copies.has(value))
      return value;
    const target = this.temporary(value.type);
    this.code?.emit({ kind: "let", target, value });
    this.copies.add(target);
    return target;
  }

  private savePending(): void {
    for (const { pending } = this; this.saved < pending.length; this.saved++) {
      pending[this.saved] = this.save(pending[this.saved] as Operand);
    }
    this.weight = 0;
  }

  private takePending(count: number): Operand[] {
    const taken = this.pending.splice(this.pending.length - count);
    this.saved = Math.min(this.saved, this.pending.length);
    return taken;
  }

  /** Lowers the items from left to right. Each keeps its value even if a call in a later one changes a variable. */
  inOrder<Item>(items: readonly Item[], lower: (item: Item, index: number) => Operand): Operand[] {
    for (const [index, item] of items.entries()) this.pending.push(lower(item, index));
    return this.takePending(items.length);
  }

  /** The expression's value in a type, which by default is that of subscripts and counts. */
  valueAs(expression: Expression, type: ValueType = this.bindings.numbers.whole): Operand {
    return converted(this.unrounded(expression), type, expression.at);
  }

  valuesAs(expressions: readonly Expression[], type?: ValueType): Operand[] {
    return this.inOrder(expressions, (expression) => this.valueAs(expression, type));
  }

  /** The arguments of a built-in or added word, in the types that it takes. One that is left out is undefined. */
  argumentsOf(word: Signature, args: readonly (Expression | undefined)[]): (Operand | undefined)[] {
    const values = this.inOrder(args, (argument, index) => {
      if (word.takesArray && index === 0) return this.array(argument);
      const value = argument ? this.unrounded(argument) : constant(0);
      const keepsType = value.type === "string" || word.parameters?.[index] === "real";
      return converted(value, keepsType ? value.type : this.bindings.numbers.whole, argument?.at ?? 0);
    });
    return values.map((value, index) => args[index] && value);
  }

  /** Lowers a target and saves its subscripts, so that it stays the same cell even if their variables change. */
  fixedTarget(reference: Reference): Target {
    const target = this.target(reference);
    if (target.kind === "variable") return target;
    return { ...target, subscripts: target.subscripts.map((subscript) => this.save(subscript)) };
  }

  /** Lowers a target and then the values that follow it, which are converted to its type. */
  targetAndValues(reference: Reference, following: readonly Expression[]): [Target, ...Operand[]] {
    const meaning = this.bindings.meaningOf(reference);
    if (meaning.kind === "variable") return [meaning, ...this.valuesAs(following, meaning.type)];
    const subscripts = reference.args ?? [];
    const all = this.inOrder([...subscripts, ...following], (expression, index) =>
      this.valueAs(expression, index < subscripts.length ? undefined : (meaning as ArraySymbol).type),
    );
    return [this.cell(reference, all.splice(0, subscripts.length)), ...all];
  }

  target(reference: Reference): Target {
    return this.targetAndValues(reference, [])[0];
  }

  /** The array that a name has been checked to mean. */
  array(name: Expression | undefined): ArraySymbol {
    return this.bindings.meaningOf(name as Reference) as ArraySymbol;
  }

  private cell(reference: Reference, subscripts: Operand[]): Cell {
    const array = this.array(reference);
    return { kind: "cell", type: array.type, array, subscripts, at: reference.at };
  }

  private weighed(operation: Operand, readsStrings = false): Operand {
    this.weight += readsStrings ? STRING_WEIGHT : 1;
    if (this.weight <= MAX_WEIGHT || !this.code) return operation;
    this.savePending();
    return this.save(operation);
  }

  /** The expression's value in its own type. */
  value(expression: Expression): Operand {
    const operand = this.unrounded(expression);
    return converted(operand, operand.type, expression.at);
  }

  private typeOf(node: Expression | Link): ValueType {
    return widened(this.bindings.typeOf(node), this.bindings.numbers);
  }

  private unrounded(expression: Expression): Operand {
    switch (expression.kind) {
      case "number":
      case "string":
        return expression;
      case "brackets":
        return this.unrounded(expression.inner);
      case "name":
        return this.reference(expression);
      case "chain":
        return expression.links.reduce((left, link) => this.operation(left, link), this.unrounded(expression.first));
      case "unary":
        return this.prefixed(expression);
    }
  }

  private prefixed(expression: Expression & { readonly kind: "unary" }): Operand {
    const { operator, at } = expression;
    const value = this.unrounded(expression.operand);
    if (operator === "+") return value;
    const type = this.typeOf(expression) as NumberType;
    const operand = asSide(value, type, at);
    if (operator === "-") return this.weighed({ kind: "negative", type, operand, at });
    if (this.bindings.numbers.truth > 0) return this.weighed({ kind: "not", type, operand, at });
    return this.weighed({ kind: "binary", type, operator: "XOR", left: operand, right: constant(-1), at });
  }

  private operation(first: Operand, link: Link): Operand {
    const { operator, operand, at } = link;
    this.pending.push(first);
    const right = this.unrounded(operand);
    const left = this.takePending(1)[0] as Operand;
    if (isComparison(operator)) {
      const test = comparison(operator, left, right, at);
      const truth: Operand =
        this.bindings.numbers.truth > 0 ? test : { kind: "negative", type: "long", operand: test, at };
      return this.weighed(truth, right.type === "string");
    }
    const type = this.typeOf(link);
    const sides = { left: asSide(left, type, at), right: asSide(right, type, at) };
    return this.weighed({ kind: "binary", type, operator: operationOf(operator, type), ...sides, at });
  }

  private hasCall(expression: Expression): boolean {
    let isFound = false;
    visitExpression(expression, (part) => {
      isFound ||= part.kind === "name" && this.bindings.meaningOf(part).kind === "procedure";
    });
    return isFound;
  }

  /** Emits a call, and gives a function's result. */
  call(procedure: Procedure, args: readonly Expression[], at: number): Operand {
    const code = this.code as Assembler;
    const { parameters, result } = procedure;
    const { passesByReference = false } = this.bindings.syntax;
    const passed = new Map<number, Passed>();
    const checksCells = passesByReference && parameters.some(goesBack);
    // What is passed by reference must show any change that a call in a later argument makes, so it is read again.
    const lastCall = passesByReference ? args.findLastIndex((each, index) => index > 0 && this.hasCall(each)) : -1;
    this.savePending();
    const values = this.inOrder(args, (argument, index) => {
      const parameter = parameters[index] as Parameter;
      const { kind, type, firstRead } = parameter.symbol;
      if (kind === "array") return this.array(argument);
      const isPlace = argument.kind === "name" && !parameter.isByValue && isStored(this.bindings.meaningOf(argument));
      if (!isPlace || !(goesBack(parameter) || index < lastCall || (checksCells && argument.args && firstRead)))
        return this.valueAs(argument, type);
      this.savePending();
      const target = this.fixedTarget(argument);
      const before = this.save(target);
      passed.set(index, { parameter, target, before, at: argument.at });
      return converted(before, type, argument.at);
    });
    for (const [index, each] of passed) {
      if (index >= lastCall) break;
      each.before = this.save(each.target);
      values[index] = converted(each.before, each.parameter.symbol.type, each.at);
    }
    parameters.forEach(({ carrier }, index) => {
      if (carrier.kind === "variable") code.emit({ kind: "let", target: carrier, value: values[index] as Operand });
      else code.emit({ kind: "pass", carrier, array: values[index] as ArraySymbol });
    });
    code.aim(code.emit({ kind: "call", procedure, to: NOWHERE, at }), procedure);
    this.copyBack(procedure, [...passed.values()], checksCells);
    return result ? this.save(result.carrier) : constant(0);
  }

  /**
   * Copies the changed parameters back. If two were given one cell, each has missed the other's change. With
   * `checksCells` that is an error, and it shows as a cell that does not hold what its own parameter left there.
   */
  private copyBack({ title }: Procedure, passed: readonly Passed[], checksCells: boolean): void {
    const code = this.code as Assembler;
    const used = passed.filter(
      ({ parameter, target }) => target.kind === "cell" && (goesBack(parameter) || parameter.symbol.firstRead),
    );
    const cells = new Set(checksCells && used.length > 1 ? used : []);
    const check = (each: Passed): void => {
      const { parameter, target, before, at } = each;
      if (target.kind !== "cell" || !cells.has(each)) return;
      const twin = used.length === 2 ? used.find((other) => other !== each)?.parameter.symbol.name : undefined;
      const cell = `one cell of ${target.array.name}()`;
      const message = describeAlias(title, cell, parameter.symbol.name, twin ?? "another parameter");
      code.emit({
        kind: "guard",
        condition: comparison("<>", target, before, at),
        code: "aliased-argument",
        message,
        at,
      });
    };
    for (const each of passed.filter(({ parameter }) => goesBack(parameter))) {
      const { parameter, target, before, at } = each;
      const carrier = parameter.carrier as Variable;
      const isChanged: Operand = comparison("<>", carrier, converted(before, carrier.type, at), at);
      const skip = code.emit({ kind: "unless", condition: isChanged, to: NOWHERE as number });
      check(each);
      code.emit({ kind: "let", target, value: converted(carrier, target.type, at) });
      if (cells.has(each)) code.emit({ kind: "let", target: before as Variable, value: target });
      skip.to = code.address;
    }
    cells.forEach(check);
  }

  private reference(reference: Reference): Operand {
    const meaning = this.bindings.meaningOf(reference);
    if (meaning.kind === "variable") return meaning;
    if (meaning.kind === "constant") return literalOf(meaning);
    if (meaning.kind === "procedure") return this.call(meaning, reference.args ?? [], reference.at);
    const { at } = reference;
    const type = this.typeOf(reference);
    const range = randomRangeIn(reference, this.bindings);
    if (range) {
      const args = [this.value(range.sides)];
      const roll = this.weighed({ kind: "function", type, word: range.random, args, at: range.at });
      return range.rest.reduce((left, link) => this.operation(left, link), roll);
    }
    if (meaning.kind !== "function") return this.weighed(this.cell(reference, this.valuesAs(reference.args ?? [])));
    const args = this.argumentsOf(meaning.word, reference.args ?? []) as Operand[];
    const word = formOf(meaning.word, reference, args[0], this.bindings);
    if (word.constant !== undefined) return constant(word.constant);
    if (word.mayWait && this.code) {
      this.savePending();
      return this.code.emit({ kind: "command", word, args, target: this.temporary(type), at }).target;
    }
    return this.weighed({ kind: "function", type, word, args, at }, word.parameters?.includes("string"));
  }
}
