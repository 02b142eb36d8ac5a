import { NO_ON_TIMER } from "../language/foreign.js";
import { kindOfType, type ValueKind } from "../language/numbers.js";
import type { Vocabulary } from "../language/vocabulary.js";
import { cannotStandAlone } from "../parser/advice.js";
import type { Assignment, Expression, ParsedLine, Reference, Statement, StatementOf } from "../parser/tree.js";
import { SyntaxFault } from "../parser/tree.js";
import { unbracketed, type Visitor, visitDeclarations, visitParts } from "../parser/walk.js";
import { replacing } from "../text/source.js";
import { closest, suggesting } from "../text/spelling.js";
import type { Bindings } from "./bindings.js";
import { type Blocks, checkEach, type Faults } from "./blocks.js";
import { ExpressionTypes } from "./expression-types.js";
import type { Scope } from "./symbols.js";

/** Checks types, arguments and subscripts, and records the first fault of each statement or member of a list. */
export class TypeChecker {
  private readonly types: ExpressionTypes;
  private readonly numbersOnly: Visitor;
  private readonly subjects = new Map<Statement | undefined, ValueKind>();
  private scope: Scope;

  constructor(
    private readonly bindings: Bindings,
    private readonly blocks: Blocks,
    vocabulary: Vocabulary,
    private readonly faults: Faults,
  ) {
    this.scope = bindings.main;
    this.types = new ExpressionTypes(bindings, vocabulary);
    const expectNumber = (expression: Expression): unknown => this.types.expect("number", expression);
    this.numbersOnly = { value: expectNumber, destination: expectNumber };
  }

  check(lines: readonly ParsedLine[]): void {
    const check = (statement: Statement): void => {
      const scope = this.bindings.scopeAt(statement, this.scope);
      this.scope = this.bindings.scopeAfter(statement, scope);
      this.statement(statement, scope);
    };
    for (const { statements } of lines) checkEach(this.faults, statements, check);
  }

  private statement(statement: Statement, { procedure }: Scope): unknown {
    const { faults, types } = this;
    switch (statement.kind) {
      case "let":
        return checkEach(faults, statement.members, (member) => this.assignment(member));
      case "input":
      case "read":
        return checkEach(faults, statement.members, (target) => types.typeOfStorage(target));
      case "questions":
        return checkEach(faults, statement.members, ({ target }) => target && types.typeOfStorage(target));
      case "dim":
        return checkEach(faults, statement.members, (member) => visitDeclarations([member], this.numbersOnly));
      case "erase":
        return checkEach(faults, statement.members, (array) => types.typeOfArray(array));
      case "line-input":
        return this.stored("string", statement.target, "LINE INPUT reads text, so it needs a variable that ends in $");
      case "swap": {
        const [left, right] = statement.sides;
        return this.stored(kindOfType(this.types.typeOfStorage(left)), right, "SWAP needs two numbers or two strings");
      }
      case "select":
        return this.subjects.set(statement, kindOfType(this.types.typeOf(statement.subject)));
      case "case": {
        const type = this.subjects.get(this.blocks.parts.get(statement)?.block.parts[0]);
        return visitParts(statement, { value: (value) => (type ? types.expect(type, value) : types.typeOf(value)) });
      }
      case "return":
      case "define": {
        const result = procedure?.result?.symbol;
        return statement.value && result && types.expect(kindOfType(result.type), statement.value);
      }
      case "next":
        return checkEach(faults, statement.members, (counter) => this.counter(counter));
      case "print":
        return this.print(statement);
      case "command":
        return this.command(statement);
      case "for":
        this.counter(statement.counter);
        return visitParts(statement, this.numbersOnly);
      case "list":
        if (statement.args.length > 2)
          throw new SyntaxFault("arguments", statement, "LIST takes at most two line numbers");
        return visitParts(statement, this.numbersOnly);
      case "on": {
        const { selector } = statement;
        if (selector.kind === "name" && selector.args?.length && this.bindings.builtInNamed("TIMER", selector))
          throw new SyntaxFault("foreign-word", selector, NO_ON_TIMER);
        return visitParts(statement, this.numbersOnly);
      }
      case "const":
        // Folding has checked its values.
        return undefined;
      default:
        return visitParts(statement, this.numbersOnly);
    }
  }

  private assignment({ target, value }: Assignment): void {
    const isFunction = this.bindings.meaningOf(target).kind === "function";
    const type = isFunction ? this.types.typeOf(target) : this.types.typeOfStorage(target);
    const changed = isFunction ? target.args?.[0] : undefined;
    if (changed?.kind === "name") this.types.typeOfStorage(changed);
    else if (changed) throw new SyntaxFault("arguments", changed, `${target.name} can change only a variable`);
    if (kindOfType(this.types.typeOf(value)) === kindOfType(type)) return;
    const message =
      type === "string"
        ? `${target.name} holds a string, but this is a number; put it in quotes or use STR$()`
        : `${target.name} holds a number, but this is a string; a variable for strings ends in $`;
    throw new SyntaxFault("type-mismatch", value, message);
  }

  private print({ items }: StatementOf<"print">): void {
    for (const item of items) {
      const column = this.bindings.tabColumnOf(item);
      if (item.kind === "format") this.types.expect("string", item.value);
      else if (item.kind === "written" || (item.kind === "value" && !column)) {
        if (!("type" in item.value)) this.bindings.itemTypes.set(item, this.types.typeOf(item.value, true));
      } else if ("value" in item) this.types.expect("number", column ?? item.value);
    }
  }

  private command(statement: StatementOf<"command">): void {
    const { name, args } = statement;
    const meaning = this.bindings.meaningOf(name);
    if (meaning.kind === "command") {
      const { word } = meaning;
      if (word.setsVariables && this.scope.procedure)
        throw new SyntaxFault("declaration", name, `${name.name} belongs in the main program`);
      const first = args[0] && unbracketed(args[0]);
      if (word.unlessZero && first && (first.kind !== "number" || first.value !== 0))
        throw new SyntaxFault("foreign-word", statement, word.unlessZero);
      this.types.call(word, args, statement);
    } else if (meaning.kind !== "procedure") {
      const meant = closest(name.name, this.bindings.procedures.keys());
      const more = { mendedBy: "SUB", fix: replacing(name, meant) };
      throw new SyntaxFault("unknown-name", name, `there is no SUB ${name.name}${suggesting(meant)}`, more);
    } else if (meaning.result) throw new SyntaxFault("unknown-statement", name, cannotStandAlone(name.name));
    else this.types.callProcedure(meaning, args, statement);
  }

  private counter(counter: Reference): void {
    const meaning = this.bindings.meaningOf(counter);
    if ("type" in meaning && meaning.type === "string") {
      throw new SyntaxFault("type-mismatch", counter, "a loop counts with a number, not a string");
    }
    if (counter.args && !this.bindings.syntax.loops.onCells) {
      throw new SyntaxFault("type-mismatch", counter, "a loop counts with a plain variable, not with an array's cell");
    }
    this.types.typeOfStorage(counter);
  }

  private stored(wanted: ValueKind, target: Reference, why: string): void {
    if (kindOfType(this.types.typeOfStorage(target)) !== wanted) throw new SyntaxFault("type-mismatch", target, why);
  }
}
