// The resolver works out what a parsed program means. It leaves the tree unchanged, and gives `Blocks` (which
// statements belong together), `Bindings` (each name's symbol, slot and type) and a map of the faults that it found.
//
// `link`, in `lowering`, runs its three passes in this order:
//
// 1. blocks.ts pairs the words of each block, and loop-matcher.ts pairs each FOR with its NEXT.
// 2. resolve.ts binds names: first those that are declared, then those assigned, and then those read. It uses
//    declarations.ts to make symbols, constants.ts to fold constants, and names.ts for the rules of scope.
//    Then calls.ts finds the recursive procedures in the call graph (graph.ts), and the arguments that may change.
// 3. type-check.ts checks each statement, and expression-types.ts finds and records the type of each expression.
//
// symbols.ts defines the symbols, scopes and slots, and bindings.ts is how later stages look them up.

import type { Language } from "../language/vocabulary.js";
import { DEFAULT_BOUND } from "../language/vocabulary.js";
import { NO_LINE } from "../parser/listing.js";
import type { Expression, ParsedLine, Reference, Statement } from "../parser/tree.js";
import type { Visitor } from "../parser/walk.js";
import { unbracketed, visitExpression, visitParts } from "../parser/walk.js";
import { addTo } from "../text/search.js";
import type { Span } from "../text/source.js";
import { Bindings, siteOf } from "./bindings.js";
import { checkPart, type Faults } from "./blocks.js";
import { type Accesses, type Call, findRecursion, followChanges, refuseAliases } from "./calls.js";
import { Declarer } from "./declarations.js";
import type { DefaultTypes, PromptState } from "./names.js";
import { Destinations, Names, NO_PROMPT_STATE, SymbolTable, UNKNOWN } from "./names.js";
import type { Meaning, Scope } from "./symbols.js";
import { isStored, Slots } from "./symbols.js";

/** A statement that declares something, and where it stands. */
interface Placed {
  readonly statement: Statement;
  readonly line: ParsedLine;
  readonly scope: Scope;
  readonly defaultTypes: DefaultTypes;
}

/** Binds every name: first what is declared, then what is assigned, and then what is read. */
class Resolver {
  readonly bindings: Bindings;
  private readonly table: SymbolTable;
  private readonly names: Names;
  private readonly declarer: Declarer;
  private readonly destinations: Destinations;
  private readonly calls: Call[] = [];
  private readonly accesses: Accesses = { read: new Map(), set: new Map() };
  /** The arguments that name whole arrays, as in `UBOUND(A)`. */
  private readonly wholeArrays = new Set<Expression | undefined>();
  private line: ParsedLine = NO_LINE;
  /** The statement being bound. An answer to INPUT has none. */
  private statement: Statement | undefined;
  private scope: Scope;

  constructor(
    private readonly lines: readonly ParsedLine[],
    { dialect, vocabulary }: Language,
    private readonly faults: Faults,
    earlier: PromptState,
    private readonly direct?: ParsedLine,
  ) {
    this.bindings = new Bindings(lines, earlier.slots ?? new Slots(), dialect.numbers, dialect.syntax);
    this.bindings.arrayBase = earlier.arrayBase ?? 0;
    this.scope = this.bindings.main;
    this.table = new SymbolTable(this.bindings, earlier);
    this.names = new Names(this.table, vocabulary);
    this.declarer = new Declarer(this.table, this.names);
    this.destinations = new Destinations(lines, this.bindings);
  }

  resolve(): Bindings {
    const placed = this.findDeclarations();
    // A procedure sees the main program's declarations wherever they stand, and a DIM sees every constant.
    const rank = ({ statement, scope }: Placed): number =>
      (scope.procedure ? 2 : 0) + (statement.kind === "const" ? 0 : 1);
    for (const each of placed.sort((a, b) => rank(a) - rank(b))) this.declare(each);
    const { assigned } = this.destinations;
    const { anyNameImplied } = this.bindings.syntax.arrays;
    const setters: Visitor = {
      target: (target) => {
        if (!target.args) assigned.add(target.name);
        if (!target.args || anyNameImplied) this.define(target);
      },
      declared: ({ name }, role) => role === "assigned" && assigned.add(name),
      command: ({ name }, args) => {
        // A SUB may fill an array that it is given, so that array needs no DIM either.
        for (const [index, { symbol }] of this.bindings.procedures.get(name)?.parameters.entries() ?? []) {
          const given = args[index];
          if (symbol.kind === "array" && given?.kind === "name" && given.args?.length === 0 && anyNameImplied)
            this.names.storage(given, this.scope, true);
        }
      },
    };
    this.walk((statement) => visitParts(statement, setters));
    this.bindUses();
    // An array that needs no DIM, and is only ever passed whole, has one dimension.
    for (const { arrays } of this.bindings.scopes) {
      for (const array of arrays.values()) if (!array.needsDim) array.defaultBounds ??= [DEFAULT_BOUND];
    }
    findRecursion(this.bindings, this.calls);
    followChanges(this.bindings, this.calls, this.accesses);
    if (this.bindings.syntax.passesByReference) refuseAliases(this.bindings, this.calls, this.accesses, this.faults);
    return this.bindings;
  }

  private walk(visit: (statement: Statement) => void): void {
    this.table.defaultTypes = new Map();
    for (const line of this.lines) {
      this.line = line;
      this.table.isAtPrompt = line === this.direct;
      for (const statement of line.statements) {
        this.statement = statement;
        this.scope = this.bindings.scopeAt(statement, this.scope);
        if (statement.kind === "default-type") this.table.setDefaultType(statement);
        visit(statement);
        this.scope = this.bindings.scopeAfter(statement, this.scope);
      }
    }
    this.scope = this.bindings.main;
  }

  /** Makes the procedures, and gives the other statements that declare. */
  private findDeclarations(): Placed[] {
    const placed: Placed[] = [];
    let scope = this.bindings.main;
    for (const line of this.lines) {
      if (scope.procedure && line.number !== undefined) this.destinations.lineScopes.set(line, scope);
      for (const statement of line.statements) {
        const { kind } = statement;
        if (kind === "procedure" || kind === "define") {
          const procedure = this.declarer.openProcedure(statement, line);
          this.bindings.enclose(statement, procedure, scope);
          checkPart(this.faults, statement, () => this.declarer.procedure(statement, procedure));
        } else if (kind === "label" || kind === "const" || kind === "dim" || kind === "shared") {
          placed.push({ statement, line, scope, defaultTypes: this.table.defaultTypes });
        } else if (kind === "default-type") this.table.setDefaultType(statement);
        else if (kind === "option-base") this.bindings.arrayBase = statement.base;
        scope = this.bindings.scopeAfter(statement, this.bindings.scopeAt(statement, scope));
      }
    }
    return placed;
  }

  private declare({ statement, line, scope, defaultTypes }: Placed): void {
    const { declarer } = this;
    this.table.defaultTypes = defaultTypes;
    this.table.isAtPrompt = line === this.direct;
    const each = <Part extends Span>(parts: readonly Part[], declare: (part: Part) => void): void => {
      for (const part of parts) checkPart(this.faults, part, () => declare(part));
    };
    if (statement.kind === "label") each([statement], ({ name }) => declarer.label(name, scope, line));
    if (statement.kind === "const") each(statement.members, (member) => declarer.constant(member, scope, line));
    if (statement.kind === "shared") each(statement.members, (member) => declarer.shared(member, scope));
    if (statement.kind === "dim")
      each(statement.members, (member) => declarer.dimension(member, statement, scope, line));
  }

  private bindUses(): void {
    const { bindings } = this;
    const visitor: Required<Visitor> = {
      value: (value) => this.read(value),
      target: (target) => {
        this.define(target);
        this.readAll(target.args);
      },
      counter: (counter) => {
        bindings.bind(counter, this.names.storage(counter, this.scope));
        this.readAll(counter.args);
      },
      declared: (name) => {
        const refused =
          this.statement?.kind === "declare" ? bindings.procedures.get(name.name) : bindings.meaningOf(name);
        bindings.bind(name, refused ?? UNKNOWN);
      },
      destination: (destination) => this.destination(unbracketed(destination)),
      command: (name, args) => this.bindCallee(name, this.names.command(name), args),
    };
    this.walk((statement) => {
      visitParts(statement, visitor);
      if (statement.kind === "swap") statement.sides.forEach(this.readName);
      const { procedure } = this.scope;
      if (procedure && (statement.kind === "gosub" || (statement.kind === "on" && statement.isCall)))
        procedure.hasGosub = true;
    });
  }

  private define(target: Reference): void {
    const meaning = this.names.storage(target, this.scope, target.args?.length !== 0);
    this.bindings.bind(target, meaning);
    const [changed] = meaning.kind === "function" ? (target.args ?? []) : [];
    if (changed?.kind === "name") this.define(changed);
    if (!isStored(meaning)) return;
    meaning.definition ??= siteOf(this.line, target);
    if (this.scope.procedure) addTo(this.accesses.set, meaning, this.scope);
  }

  private bindCallee(name: Reference, callee: Meaning, args: Call["args"] = []): void {
    this.bindings.bind(name, callee);
    const { scope: caller, line, statement } = this;
    if (callee.kind !== "procedure" || !statement) return;
    callee.isCalled ||= callee.scope !== caller;
    this.calls.push({ caller, callee, args, line, statement });
  }

  private readonly readName = (node: Expression): void => {
    if (node.kind !== "name") return;
    const meaning = this.names.value(this.wholeArrays.has(node) ? { ...node, args: [] } : node, this.scope);
    if (meaning.kind === "function" && meaning.word.takesArray) this.wholeArrays.add(node.args?.[0]);
    if (isStored(meaning)) meaning.firstRead ??= siteOf(this.line, node);
    if (isStored(meaning) && this.scope.procedure) addTo(this.accesses.read, meaning, this.scope);
    this.bindCallee(node, meaning, node.args);
  };

  read(expression: Expression): void {
    visitExpression(expression, this.readName);
  }

  private readAll(expressions: readonly Expression[] | undefined): void {
    if (expressions) for (const expression of expressions) this.read(expression);
  }

  private destination(destination: Expression): void {
    const statement = this.statement as Statement;
    const symbol = this.destinations.find(destination, this.scope);
    if (!symbol) {
      this.read(destination);
      return;
    }
    this.bindings.bind(destination, symbol);
    const fault = statement.kind !== "restore" && this.destinations.crossing(destination, symbol, this.scope);
    if (fault && !this.faults.has(statement)) this.faults.set(statement, fault);
  }
}

/**
 * Binds the names in these lines, and adds any faults to `faults`. `direct` is the line, if any, that was typed at a
 * prompt.
 */
export function resolve(
  lines: readonly ParsedLine[],
  language: Language,
  faults: Faults,
  earlier = NO_PROMPT_STATE,
  direct?: ParsedLine,
): Bindings {
  return new Resolver(lines, language, faults, earlier, direct).resolve();
}

/** Binds the names in an answer to INPUT to the variables that have these slots. */
export function resolveAnswer(answer: Expression, language: Language, slots: Slots): Bindings {
  const resolver = new Resolver([], language, new Map(), { ...NO_PROMPT_STATE, slots });
  resolver.read(answer);
  return resolver.bindings;
}
