import type { Dialect } from "../syntax/dialects.js";
import { TAB } from "../syntax/keywords.js";
import { didYouMean, MOST_SUGGESTIONS } from "../syntax/spelling.js";
import { SyntaxFault } from "../syntax/syntax-fault.js";
import { counted } from "../syntax/text.js";
import { type Chain, type Expression, isComparison, type Reference, type Statement } from "../syntax/tree.js";
import { type Signature, typeOfName, type ValueType } from "../syntax/vocabulary.js";
import { expressionsOf } from "../syntax/walk.js";
import { FREE_ARRAY, type Names } from "./names.js";

/** A fault that another line could mend: one that has the word `mendedBy`. */
export class ContextFault extends SyntaxFault {
  constructor(
    at: number,
    message: string,
    readonly mendedBy: string,
  ) {
    super(at, message);
  }
}

/** Checks types, arguments and subscripts, a statement at a time. */
export class TypeChecker {
  /** How many subscripts each array without a DIM had at its first use. */
  private readonly implicitArrays = new Map<string, number>([[FREE_ARRAY.name, 1]]);
  private suggestionsMade = 0;

  constructor(
    private readonly names: Names,
    private readonly dialect: Dialect,
  ) {}

  /** The statement's first fault, if it has one. */
  faultIn(statement: Statement): SyntaxFault | undefined {
    try {
      this.statement(statement);
      return undefined;
    } catch (thrown) {
      if (thrown instanceof SyntaxFault) return thrown;
      throw thrown;
    }
  }

  private statement(statement: Statement): void {
    if (statement.kind === "let") this.assignment(statement.target, statement.value);
    else if (statement.kind === "input" || statement.kind === "read") this.storage(statement.target);
    else if (statement.kind === "dim") this.dimension(statement.target);
    else if (statement.kind === "command") {
      this.call(this.names.commandNamed(statement.name), statement.args, statement.at);
    } else if (statement.kind === "print") {
      for (const item of statement.items) {
        const column = this.names.tabColumnOf(item);
        if (item.kind === "value" && !column) this.typeOf(item.value);
        else if ("value" in item) this.expect("number", column ?? item.value);
      }
    } else {
      if (statement.kind === "for" || statement.kind === "next") this.loopVariable(statement.target);
      if (statement.kind === "list" && statement.args.length > 2) {
        throw new SyntaxFault(statement.at, "LIST takes at most two line numbers");
      }
      for (const expression of expressionsOf(statement)) this.expect("number", expression);
    }
  }

  private assignment(target: Reference, value: Expression): void {
    this.storage(target);
    const { name } = target;
    if (this.typeOf(value) === typeOfName(name)) return;
    const message = name.endsWith("$")
      ? `${name} holds a string, but this is a number; put it in quotes or use STR$()`
      : `${name} holds a number, but this is a string; a variable for strings ends in $`;
    throw new SyntaxFault(value.at, message);
  }

  private loopVariable(target: Reference | undefined): void {
    if (!target) return;
    if (typeOfName(target.name) === "string")
      throw new SyntaxFault(target.at, "a loop counts with a number, not a string");
    if (target.args && !this.dialect.loops.onCells) {
      throw new SyntaxFault(target.at, "a loop counts with a plain variable, not with an array's cell");
    }
    this.storage(target);
  }

  private dimension({ name, args, at }: Reference): void {
    if (name === FREE_ARRAY.name) throw new SyntaxFault(at, `${name} is always there and takes no DIM`);
    if (!args || args.length < 1 || args.length > 2) {
      throw new SyntaxFault(at, `DIM needs one or two sizes in brackets, as in DIM ${name}(10)`);
    }
    for (const bound of args) this.expect("number", bound);
  }

  /** A variable or an array's cell. */
  private storage(reference: Reference): void {
    const { name, args, at } = reference;
    if (!args) {
      if (name === FREE_ARRAY.name) throw new SyntaxFault(at, `${name} needs a subscript, as in ${name}(1)`);
      return;
    }
    const declared = this.names.dimensioned.get(name);
    if (!declared && !/^.\$?$/.test(name)) throw this.unknownArray(reference);
    if (args.length < 1 || args.length > 2) throw new SyntaxFault(at, `the array ${name} needs one or two subscripts`);
    if (!declared && !this.implicitArrays.has(name)) this.implicitArrays.set(name, args.length);
    const allowed = declared ? [...declared] : [this.implicitArrays.get(name)];
    if (!allowed.includes(args.length)) {
      const message = `the array ${name} takes ${counted(allowed[0] ?? 1, "subscript")}, not ${args.length}`;
      throw name === FREE_ARRAY.name ? new SyntaxFault(at, message) : new ContextFault(at, message, "DIM");
    }
    for (const subscript of args) this.expect("number", subscript);
  }

  private unknownArray(reference: Reference): SyntaxFault {
    const { name, at } = reference;
    const { vocabulary, dimensioned } = this.names;
    const fault = (message: string): SyntaxFault => new ContextFault(at, message, "DIM");
    if (this.names.isTab(reference)) return fault(`${name} works only as an item of its own: ${TAB.syntax}`);
    if (vocabulary.functions.has(name)) return fault(`${name} is a function, so it cannot be given a value`);
    const suggests = this.suggestionsMade++ < MOST_SUGGESTIONS;
    const suggestion = suggests ? didYouMean(name, [...vocabulary.functions.keys(), ...dimensioned.keys()]) : "";
    return fault(`${name} is not a function, and no DIM makes it an array${suggestion}`);
  }

  private call(word: Signature, args: readonly Expression[], at: number): void {
    const { name, parameters = [], optional = 0, help } = word;
    if (args.length > parameters.length || args.length < parameters.length - optional) {
      const count = (optional > 0 ? `${parameters.length - optional} to ` : "") + counted(parameters.length, "value");
      const message = `${name} takes ${count}, not ${args.length}${help ? `; write ${help.syntax}` : ""}`;
      // Without brackets, it would be a variable if some line assigned it.
      throw args.length === 0 ? new ContextFault(at, message, name) : new SyntaxFault(at, message);
    }
    for (const [index, argument] of args.entries()) this.expect(parameters[index] ?? "number", argument);
  }

  private expect(wanted: ValueType, expression: Expression): void {
    const found = this.typeOf(expression);
    if (found !== wanted) throw new SyntaxFault(expression.at, `a ${wanted} is needed here, but this is a ${found}`);
  }

  private typeOf(expression: Expression): ValueType {
    switch (expression.kind) {
      case "number":
      case "string":
        return expression.kind;
      case "unary":
        this.expect("number", expression.operand);
        return "number";
      case "chain":
        return this.typeOfChain(expression);
      case "name": {
        const word = this.names.functionOf(expression);
        if (word) this.call(word, expression.args ?? [], expression.at);
        else this.storage(expression);
        return typeOfName(expression.name);
      }
    }
  }

  private typeOfChain({ first, links }: Chain): ValueType {
    let left = this.typeOf(first);
    for (const { operator, operand, at } of links) {
      const right = this.typeOf(operand);
      const compares = isComparison(operator);
      if (!compares && operator !== "+" && (left === "string" || right === "string")) {
        throw new SyntaxFault(at, `"${operator}" works on numbers, not on a string`);
      }
      if (left !== right) {
        const verb = compares ? "compared with" : "added to";
        throw new SyntaxFault(
          at,
          `a string cannot be ${verb} a number; put text in quotes, or convert with STR$() or VAL()`,
        );
      }
      if (compares) left = "number";
    }
    return left;
  }
}
