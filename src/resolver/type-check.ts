import { NO_ON_TIMER } from "../language/foreign.js";
import type { ValueKind } from "../language/numbers.js";
import { kindOfType } from "../language/numbers.js";
import type { Vocabulary } from "../language/vocabulary.js";
import { cannotStandAlone } from "../parser/advice.js";
import type { Assignment, Expression, ParsedLine, Reference, Statement, StatementOf } from "../parser/tree.js";
import { SyntaxFault } from "../parser/tree.js";
import type { Visitor } from "../parser/walk.js";
import { unbracketed, visitDeclarations, visitParts } from "../parser/walk.js";
import type { Span } from "../text/source.js";
import { replacing } from "../text/source.js";
import { closest, suggesting } from "../text/spelling.js";
import type { Bindings } from "./bindings.js";
import { type Blocks, checkPart, type Faults } from "./blocks.js";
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
    for (const { statements } of lines) {
      for (const statement of statements) {
        this.scope = this.bindings.scopeAt(statement, this.scope);
        checkPart(this.faults, statement, () => this.statement(statement));
        this.scope = this.bindings.scopeAfter(statement, this.scope);
      }
    }
  }

  private each<Part extends Span>(parts: readonly Part[], check: (part: Part) => unknown): void {
    for (const part of parts) checkPart(this.faults, part, () => check(part));
  }

  private statement(statement: Statement): unknown {
    switch (statement.kind) {
      case "let":
        return this.each(statement.members, (member) => this.assignment(member));
      case "input":
      case "read":
        return this.each(statement.members, (target) => this.types.typeOfStorage(target));
      case "questions":
        return this.each(statement.members, ({ target }) => target && this.types.typeOfStorage(target));
      case "dim":
        return this.each(statement.members, (member) => visitDeclarations([member], this.numbersOnly));
      case "erase":
        return this.each(statement.members, (array) => this.types.typeOfArray(array));
      case "line-input":
        return this.stored("string", statement.target, "LINE INPUT reads text, so it needs a variable that ends in $");
      case "swap": {
        const [left, right] = statement.sides;
        return this.stored(kindOfType(this.types.typeOfStorage(left)), right, "SWAP needs two numbers or two strings");
      }
      case "select":
        return this.subjects.set(statement, kindOfType(this.types.typeOf(statement.subject)));
      case "case":
        return this.case(statement);
      case "return":
      case "define":
        return this.result(statement.value);
      case "next":
        return this.each(statement.members, (counter) => this.counter(counter));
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
      case "on":
        this.refuseTimerTrap(statement.selector);
        return visitParts(statement, this.numbersOnly);
      case "const":
        // Folding has checked its values.
        return undefined;
      default:
        return visitParts(statement, this.numbersOnly);
    }
  }

  private refuseTimerTrap(selector: Expression): void {
    if (selector.kind === "name" && selector.args?.length && this.bindings.builtInNamed("TIMER", selector))
      throw new SyntaxFault("foreign-word", selector, NO_ON_TIMER);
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
      else if (item.kind === "written" || (item.kind === "value" && !column)) this.types.typeOf(item.value, true);
      else if ("value" in item) this.types.expect("number", column ?? item.value);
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

  private case(statement: StatementOf<"case">): void {
    const type = this.subjects.get(this.blocks.parts.get(statement)?.block.parts[0]);
    visitParts(statement, { value: (value) => (type ? this.types.expect(type, value) : this.types.typeOf(value)) });
  }

  private result(value: Expression | undefined): void {
    const result = this.scope.procedure?.result;
    if (value && result) this.types.expect(kindOfType(result.symbol.type), value);
  }

  private stored(wanted: ValueKind, target: Reference, why: string): void {
    if (kindOfType(this.types.typeOfStorage(target)) !== wanted) throw new SyntaxFault("type-mismatch", target, why);
  }
}
