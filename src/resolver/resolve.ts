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

import { DEFAULT_BOUND, type Language } from "../language/vocabulary.js";
import { hasNumber, NO_LINE, type NumberedLine } from "../parser/listing.js";
import type { Expression, Fault, ParsedLine, Reference, Statement } from "../parser/tree.js";
import { SyntaxFault } from "../parser/tree.js";
import { unbracketed, type Visitor, visitExpression, visitParts } from "../parser/walk.js";
import { addTo, countWhile, getOrAdd } from "../text/search.js";
import { Bindings, siteOf } from "./bindings.js";
import { checkEach, type Faults } from "./blocks.js";
import { type Accesses, type Call, followCalls } from "./calls.js";
import { Declarer } from "./declarations.js";
import type { DefaultTypes, PromptState } from "./names.js";
import { describeCrossing, NO_PROMPT_STATE, SymbolTable, UNKNOWN } from "./names.js";
import { isStored, type Label, type LineSymbol, type Meaning, type Scope, Slots } from "./symbols.js";

/** Binds the line numbers and labels that jumps and RESTORE name. */
class Destinations {
  /** The procedure that each numbered line starts in, if any. */
  readonly lineScopes = new Map<ParsedLine, Scope>();
  /** The names that are given a value anywhere, which in most dialects can therefore be no labels. */
  readonly assigned = new Set<string>();
  private numbered: NumberedLine[] | undefined;
  private anyLabel: Map<string, Label> | undefined;
  private readonly lineSymbols = new Map<NumberedLine, LineSymbol>();

  constructor(
    private readonly lines: readonly ParsedLine[],
    private readonly bindings: Bindings,
  ) {}

  /** Returns the line or label that the destination names directly, if it does. */
  find(destination: Expression, scope: Scope): LineSymbol | Label | undefined {
    if (destination.kind === "number") return this.lineNumbered(destination.value);
    if (destination.kind !== "name" || destination.args) return undefined;
    if (this.assigned.has(destination.name) && !this.bindings.syntax.labelsApart) return undefined;
    this.anyLabel ??= new Map(this.bindings.scopes.flatMap(({ labels }) => [...labels]).reverse());
    return scope.labels.get(destination.name) ?? this.anyLabel.get(destination.name);
  }

  /** The fault of a jump that would enter or leave a procedure. */
  crossing(destination: Expression, symbol: LineSymbol | Label, from: Scope): Fault | undefined {
    const to = symbol.kind === "label" ? symbol.scope : (this.lineScopes.get(symbol.line) ?? this.bindings.main);
    if (to === from) return undefined;
    const message = describeCrossing(from.procedure, to.procedure);
    return new SyntaxFault("crossing-jump", destination, message, { mendedBy: "END" });
  }

  private lineNumbered(number: number): LineSymbol | undefined {
    this.numbered ??= this.lines.filter(hasNumber).sort((a, b) => a.number - b.number);
    const line = this.numbered[countWhile(this.numbered, (each) => each.number <= number) - 1];
    return line?.number === number ? getOrAdd(this.lineSymbols, line, () => ({ kind: "line", line })) : undefined;
  }
}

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
    this.table = new SymbolTable(this.bindings, earlier, vocabulary);
    this.declarer = new Declarer(this.table);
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
            this.table.storage(given, this.scope, true);
        }
      },
    };
    this.walk((statement) => visitParts(statement, setters));
    this.bindUses();
    // An array that needs no DIM, and is only ever passed whole, has one dimension.
    for (const { arrays } of this.bindings.scopes) {
      for (const array of arrays.values()) if (!array.needsDim) array.defaultBounds ??= [DEFAULT_BOUND];
    }
    followCalls(this.bindings, this.calls, this.accesses, this.faults);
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
          checkEach(this.faults, [statement], (head) => this.declarer.procedure(head, procedure));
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
    const { declarer, faults } = this;
    this.table.defaultTypes = defaultTypes;
    this.table.isAtPrompt = line === this.direct;
    if (statement.kind === "label") checkEach(faults, [statement], ({ name }) => declarer.label(name, scope, line));
    if (statement.kind === "const")
      checkEach(faults, statement.members, (each) => declarer.constant(each, scope, line));
    if (statement.kind === "shared") checkEach(faults, statement.members, (each) => declarer.shared(each, scope));
    if (statement.kind === "dim")
      checkEach(faults, statement.members, (each) => declarer.dimension(each, statement, scope, line));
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
        bindings.bind(counter, this.table.storage(counter, this.scope));
        this.readAll(counter.args);
      },
      declared: (name) => {
        const refused =
          this.statement?.kind === "declare" ? bindings.procedures.get(name.name) : bindings.meaningOf(name);
        bindings.bind(name, refused ?? UNKNOWN);
      },
      destination: (destination) => this.destination(unbracketed(destination)),
      command: (name, args) => this.bindCallee(name, this.table.command(name), args),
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
    const meaning = this.table.storage(target, this.scope, target.args?.length !== 0);
    this.bindings.bind(target, meaning);
    const [changed] = meaning.kind === "function" ? (target.args ?? []) : [];
    if (changed?.kind === "name") this.define(changed);
    if (!isStored(meaning)) return;
    meaning.definition ??= siteOf(this.line, target);
    if (this.scope.procedure) addTo(this.accesses.set, meaning, { scope: this.scope, reference: target });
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
    const meaning = this.table.value(this.wholeArrays.has(node) ? { ...node, args: [] } : node, this.scope);
    if (meaning.kind === "function" && meaning.word.takesArray) this.wholeArrays.add(node.args?.[0]);
    if (isStored(meaning)) meaning.firstRead ??= siteOf(this.line, node);
    if (isStored(meaning) && this.scope.procedure)
      addTo(this.accesses.read, meaning, { scope: this.scope, reference: node });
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
    if (symbol) this.bindings.bind(destination, symbol);
    else this.read(destination);
    const fault = symbol && statement.kind !== "restore" && this.destinations.crossing(destination, symbol, this.scope);
    if (fault && !this.faults.has(statement)) this.faults.set(statement, fault);
  }
}

/** Binds the names in these lines, and adds any faults to `faults`. `direct` is a line typed at a prompt. */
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
