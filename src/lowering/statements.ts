import type { Dialect } from "../language/dialect.js";
import type { NumberType, ValueType } from "../language/numbers.js";
import type { Comparison } from "../language/operators.js";
import type { Signature } from "../language/vocabulary.js";
import { NO_LINE, textStartOf } from "../parser/listing.js";
import type * as Tree from "../parser/tree.js";
import type { Expression, Reference, Statement, StatementOf } from "../parser/tree.js";
import { endsLine, unbracketed, visitDeclarations, visitExpression } from "../parser/walk.js";
import type { Bindings } from "../resolver/bindings.js";
import type { Blocks, Faults, LoopExit } from "../resolver/blocks.js";
import type { BuiltIn, Procedure, Variable } from "../resolver/symbols.js";
import { unhandled } from "../text/exhaustive.js";
import { LIMITS } from "../text/limits.js";
import type { Span } from "../text/source.js";
import { Assembler, type Jump, type Mark } from "./assembler.js";
import type { Input, LineMention, Operand, Operation, ProcedureBody, Program, Target } from "./instructions.js";
import { constant, mayRead, NOTHING, NOWHERE } from "./instructions.js";
import { comparison, converted, goesBack, OperandLowerer } from "./operands.js";

const NEWLINE: Operation = { kind: "newline" };
const ONE: Expression = { kind: "number", at: 0, end: 0, type: "integer", value: 1 };

/** Turns statements into instructions, and gathers the tables that a `Program` holds beside them. */
export class StatementLowerer extends Assembler {
  readonly mentions: LineMention[] = [];
  readonly procedureBodies: ProcedureBody[] = [];
  readonly data: Program["data"][number][] = [];
  readonly counterTypes = new Set<NumberType>();
  private readonly operands: OperandLowerer;
  /** Where each SELECT keeps its value. */
  private readonly subjects = new Map<Statement | undefined, Variable>();
  /** The jumps of this line's IFs whose ELSE has not been seen, and of its ELSEs. */
  private readonly openIfs: Jump[] = [];
  private readonly elses: Jump[] = [];

  constructor(
    private readonly dialect: Dialect,
    private readonly bindings: Bindings,
    private readonly blocks: Blocks,
    private readonly faults: Faults,
  ) {
    super();
    this.operands = new OperandLowerer(bindings, this);
  }

  /** Appends the lines, then a `finish`. A numbered line always gets an instruction, so that it can be traced. */
  lines(lines: readonly Tree.ParsedLine[]): void {
    const { operands, bindings, openIfs, elses } = this;
    for (const line of lines) {
      this.line = line;
      this.begins = "line";
      if (line.number !== undefined) this.addresses.set(line.number, this.address);
      for (const statement of line.statements) {
        operands.scope = bindings.scopeAt(statement, operands.scope);
        this.statement(statement);
        operands.scope = bindings.scopeAfter(statement, operands.scope);
      }
      if (line.number !== undefined && this.begins === "line") {
        this.at = textStartOf(line);
        this.emit(NOTHING);
      }
      while (openIfs.length + elses.length > 0) ((openIfs.pop() ?? elses.pop()) as Jump).to = this.address;
    }
    const line = lines.at(-1) ?? NO_LINE;
    this.instructions.push({ operation: { kind: "finish" }, line, at: line.text.length, begins: "statement" });
  }

  /** Starts a step for a statement, or for one member of its list. Gives false if that has become a fault. */
  private step(statement: Statement, part: Span = statement): boolean {
    this.at = statement.at;
    this.begins ??= "statement";
    this.operands.startStatement();
    const fault = this.faults.get(part) ?? this.faults.get(statement);
    if (fault) this.emit(fault);
    return !fault;
  }

  /** Makes a step of each member of a list. */
  private each<Member extends Span>(
    statement: Statement & { readonly members: readonly Member[] },
    lower: (member: Member, position: number) => Operation,
  ): void {
    statement.members.forEach((member: Member, position) => {
      if (this.step(statement, member)) this.emit(lower(member, position));
    });
  }

  /** The one place where each statement becomes instructions. */
  private statement(statement: Statement): unknown {
    const { operands, bindings } = this;
    const begin = (): boolean => this.step(statement);
    switch (statement.kind) {
      case "let":
        return this.each(statement, (member: Tree.Assignment) => this.assignment(member));
      case "dim":
        return this.each(statement, (member: Tree.Declaration) => this.dimension(statement.word, member));
      case "erase":
        return this.each(statement, (name: Reference) => ({ kind: "erase", array: operands.array(name) }));
      case "read":
        return this.each(statement, (member: Reference) => this.read(member));
      case "input":
        return this.input(statement);
      case "questions":
        return this.each(statement, (member: Tree.Question) => this.question(member));
      case "line-input":
        return begin() && this.lineInput(statement);
      case "print":
        return begin() && this.print(statement);
      case "data":
        return begin() && this.dataItems(statement);
      case "restore":
        return begin() && this.restore(statement.destination);
      case "goto":
      case "gosub":
        return begin() && this.jump(statement.destination, statement.kind === "gosub");
      case "on":
        return begin() && this.on(statement);
      case "if":
        return this.blocks.parts.has(statement) ? this.branch(statement) : this.lineIf(statement);
      case "else":
        return begin() && this.lineElse();
      case "for":
        return begin() && this.forLoop(statement);
      case "next":
        return this.next(statement);
      case "while":
      case "do":
        return this.loopHead(statement);
      case "wend":
      case "loop":
        return this.loopEnd(statement);
      case "else-if":
      case "block-else":
        return this.branch(statement);
      case "select":
        return begin() && this.select(statement);
      case "case":
        return this.startBranch(statement) && this.caseTests(statement);
      case "end-if":
      case "end-select":
        this.mark(statement);
        return begin() && this.emit(NOTHING);
      case "exit":
        return begin() && this.exit(statement);
      case "label":
        return this.faults.has(statement) ? begin() : this.mark(bindings.meaningOf(statement.name));
      case "procedure":
        return this.prologue(statement);
      case "define":
        this.prologue(statement);
        if (begin()) this.result(statement.value);
        return this.epilogue();
      case "end-sub":
      case "end-function":
        if (begin()) this.emit(NOTHING);
        return this.epilogue();
      case "return":
        return begin() && this.returnFrom(statement);
      case "const":
      case "shared":
        return this.each<Span>(statement, () => NOTHING);
      case "declare":
      case "default-type":
      case "key-off":
      case "option-base":
        return begin() && this.emit(NOTHING);
      case "swap":
        return begin() && this.swap(statement);
      case "command":
        return begin() && this.command(statement);
      case "list":
        return begin() && this.emit({ kind: "list", args: operands.valuesAs(statement.args) });
      case "end":
      case "stop":
      case "restart":
        return begin() && this.emit({ kind: statement.kind });
      case "fault":
        return begin() && this.emit(statement);
      default:
        return unhandled(statement);
    }
  }

  // Variables, arrays and words.

  private assignment({ target: reference, value, at }: Tree.Assignment): Operation {
    const { operands } = this;
    const meaning = this.bindings.meaningOf(reference);
    if (meaning.kind !== "function") {
      const [target, operand] = operands.targetAndValues(reference, [value]) as [Target, Operand];
      return { kind: "let", target, value: operand };
    }
    // `MID$(a$, …) = value` is an assignment to `a$`.
    const word = meaning.word.whenAssigned as Signature;
    const [changed, ...rest] = reference.args as [Reference, ...Expression[]];
    const target = operands.fixedTarget(changed);
    const args = [target, ...operands.argumentsOf(word, [value, ...rest])] as Operand[];
    return { kind: "let", target, value: { kind: "function", type: target.type, word, args, at } };
  }

  private swap({ sides }: StatementOf<"swap">): void {
    const [left, right] = sides.map((side) => this.operands.fixedTarget(side)) as [Target, Target];
    const first = this.operands.save(left);
    this.emit({ kind: "let", target: left, value: converted(right, left.type, sides[0].at) });
    this.emit({ kind: "let", target: right, value: converted(first, right.type, sides[1].at) });
  }

  private dimension(word: StatementOf<"dim">["word"], { name, bounds, at }: Tree.Declaration): Operation {
    if (!bounds || word === "COMMON" || word === "STATIC") return NOTHING;
    const { operands, bindings } = this;
    const array = operands.array(name);
    const ends = bounds.flatMap((bound) => [bindings.lowerBounds.get(bound) ?? bound.lower ?? array.base, bound.upper]);
    const values = operands.inOrder(ends, (end) => (typeof end === "number" ? constant(end) : operands.valueAs(end)));
    const side = (parity: number): Operand[] => values.filter((_, index) => index % 2 === parity);
    const keepsCells = word === "DIM" && bindings.syntax.arrays.dimKeepsCells;
    return { kind: "dim", array, lowers: side(0), bounds: side(1), keepsCells, at };
  }

  /**
   * Makes the main program's arrays that have constant bounds, so that they are there even if their DIM is passed over.
   * The DIM then leaves them as they are.
   */
  staticArrays(lines: readonly Tree.ParsedLine[]): void {
    const { bindings, faults } = this;
    const isStatic = (member: Tree.Declaration): boolean => {
      const array = bindings.meaningOf(member.name);
      let isConstant = array?.kind === "array" && !array.scope.procedure && !faults.has(member);
      const check = (part: Expression): void => {
        isConstant &&= part.kind !== "name" || bindings.meaningOf(part)?.kind === "constant";
      };
      visitDeclarations([member], { value: (bound) => visitExpression(bound, check) });
      return isConstant;
    };
    const dims = (each: Statement): readonly Tree.Declaration[] =>
      each.kind === "dim" && each.word === "DIM" && !faults.has(each) ? each.members : [];
    // Until its first step, a run is shown as being at the first statement.
    this.line = lines.find(({ statements }) => statements.length > 0) ?? NO_LINE;
    for (const line of lines) {
      for (const member of line.statements.flatMap(dims).filter(isStatic)) {
        if (this.address === 0) this.emitAside(NOTHING, textStartOf(this.line));
        this.line = line;
        this.emitAside(this.dimension("DIM", member), member.at);
      }
    }
  }

  private command({ name, args, at }: StatementOf<"command">): unknown {
    const callee = this.bindings.meaningOf(name) as Procedure | BuiltIn;
    if (callee.kind === "procedure") return this.operands.call(callee, args as readonly Expression[], at);
    const { word } = callee;
    // Every run starts differently already, so `RANDOMIZE TIMER` is a bare RANDOMIZE.
    const seed = word.name === "RANDOMIZE" && !word.isAdded ? args[0] : undefined;
    const given = seed && this.bindings.builtInNamed("TIMER", unbracketed(seed)) ? [] : args;
    return this.emit({ kind: "command", word, args: this.operands.argumentsOf(word, given), target: undefined, at });
  }

  // Output and input.

  /** Emits an instruction for each item. */
  private print(statement: StatementOf<"print">): void {
    const { operands, address: first } = this;
    const { numberWidth, spacesNumbers, zoneWidth, zones, tabsToColumn } = this.dialect.printing;
    const { items } = statement;
    let width = constant(numberWidth);
    let using: { readonly format: Operand; offset: Operand } | undefined;
    for (const item of items) {
      if (item.kind === "comma" && zoneWidth > 0 && !using) this.emit({ kind: "zone", width: zoneWidth, count: zones });
      if (!("value" in item)) continue;
      const column = this.bindings.tabColumnOf(item);
      const { kind, value: shown } = item;
      const { at } = shown;
      if (column) this.emit({ kind: tabsToColumn ? "column" : "tab", value: operands.valueAs(column), at });
      else if (kind === "written") this.written(shown, item === items[0]);
      else if (kind === "format") using = { format: operands.save(operands.value(shown)), offset: constant(0) };
      else if (kind === "character") this.emit({ kind, value: operands.valueAs(shown), at });
      else if (kind === "width") {
        const value = operands.valueAs(shown);
        if (value.kind === "number" && value.value <= LIMITS.stringLength) width = value;
        else width = this.emit({ kind, target: operands.temporary(value.type), value, at }).target;
      } else if (using && !this.isSpacing(item)) {
        const args = [using.format, using.offset, operands.value(shown)] as const;
        using.offset = this.emit({ kind: "field", target: operands.temporary("long"), args, at }).target;
      } else this.emit({ kind: "print", value: operands.value(shown), width, spacesNumbers, at });
    }
    if (endsLine(statement) && !(tabsToColumn && this.isSpacing(items.at(-1)))) this.emit(NEWLINE);
    if (this.address === first) this.emit(NOTHING);
  }

  /** Whether the item is a TAB or an SPC. */
  private isSpacing(item: Tree.PrintItem | undefined): boolean {
    if (item?.kind !== "value") return false;
    const meaning = this.bindings.meaningOf(item.value);
    return meaning?.kind === "function" ? meaning.word.isSpacing === true : !!this.bindings.tabColumnOf(item);
  }

  /** An item of WRITE follows a comma, and is in quotes if it is a string. */
  private written(item: Expression, isFirst: boolean): void {
    const print = (value: Operand): unknown =>
      this.emit({ kind: "print", value, width: constant(0), spacesNumbers: false, at: item.at });
    const printText = (text: string): unknown => text && print({ kind: "string", type: "string", value: text });
    const value = this.operands.value(item);
    const quote = value.type === "string" ? '"' : "";
    printText(isFirst ? quote : `,${quote}`);
    print(value);
    printText(quote);
  }

  /** The `input` for one of the `group` of targets that a line may answer. */
  private ask(target: Reference, prompt: string, group: readonly ValueType[], position = 0): Input {
    const rules = this.dialect.printing.input;
    return { kind: "input", target: this.operands.target(target), prompt, rules, group, position };
  }

  private get prompt(): string {
    const { input } = this.dialect.printing;
    return "prompt" in input ? input.prompt : input.afterName;
  }

  private input(statement: StatementOf<"input">): void {
    const { question, addsPrompt, staysOnLine, members } = statement;
    const prompt = (question?.value ?? "") + (addsPrompt ? this.prompt : "");
    const meanings = members.map((member) => this.bindings.meaningOf(member));
    const group = meanings.map((meaning) => ("type" in meaning ? meaning.type : "long"));
    this.each(statement, (member: Reference, index) => ({ ...this.ask(member, prompt, group, index), staysOnLine }));
  }

  /** A target is asked for by the text just before it, or else by its own name. */
  private question({ text, target }: Tree.Question): Operation {
    if (!target) return { kind: "prompt", text: text?.value ?? "" };
    const prompt = (text?.value ?? this.line.text.slice(target.at, target.end)) + this.prompt;
    return this.ask(target, prompt, [this.dialect.numbers.usual]);
  }

  private lineInput({ question, target, staysOnLine }: StatementOf<"line-input">): void {
    this.emit({ ...this.ask(target, question?.value ?? "", ["string"]), isVerbatim: true, staysOnLine });
  }

  private read(member: Reference): Operation {
    return { kind: "read", spelling: this.dialect.numbers.usual, target: this.operands.target(member), at: member.at };
  }

  private dataItems({ items }: StatementOf<"data">): void {
    for (const { text, quoted } of items) this.data.push({ text, quoted, address: this.address });
    this.emit(NOTHING);
  }

  // Jumps to lines and labels.

  /** Returns the line or label that a destination names directly, if it does. */
  private markOf(destination: Expression): Mark | undefined {
    const meaning = this.bindings.meaningOf(unbracketed(destination));
    return meaning?.kind === "line" ? meaning.line.number : meaning?.kind === "label" ? meaning : undefined;
  }

  /** Records a mention of a line number, and returns its value. A label has no value, so it gives 0. */
  private mention(destination: Expression, isJump: boolean): Operand {
    const expression = unbracketed(destination);
    if (this.bindings.meaningOf(expression)?.kind === "label") return constant(0);
    const value = this.operands.valueAs(destination);
    this.mentions.push({ line: this.line, expression, value, isJump });
    return value;
  }

  private jump(destination: Expression, isCall: boolean): void {
    const [line, mark] = [this.mention(destination, true), this.markOf(destination)];
    if (mark === undefined) this.emit({ kind: "jump", line, isCall, at: unbracketed(destination).at });
    else this.aim(this.emit({ kind: isCall ? "gosub" : "goto", to: NOWHERE }), mark);
  }

  private restore(destination: Expression | undefined): unknown {
    if (!destination) return this.emit({ kind: "rewind", to: 0 });
    const [line, mark] = [this.mention(destination, false), this.markOf(destination)];
    if (mark === undefined) return this.emit({ kind: "restore", line, at: unbracketed(destination).at });
    return this.aim(this.emit({ kind: "rewind", to: NOWHERE }), mark);
  }

  /** A destination is worked out only if it is chosen, so if any must be, each choice leads to a jump of its own. */
  private on(statement: StatementOf<"on">): void {
    const { destinations, isCall } = statement;
    const isDirect = destinations.every((destination) => this.markOf(destination) !== undefined);
    const selector = this.operands.valueAs(statement.selector);
    const choices = destinations.map(() => ({ to: NOWHERE }));
    this.emit({ kind: "choose", selector, isCall: isCall && isDirect, choices });
    if (!isDirect) this.goto(statement);
    for (const [index, destination] of destinations.entries()) {
      this.aim(choices[index] as Jump, isDirect ? (this.markOf(destination) as Mark) : destination);
      if (isDirect) this.mention(destination, true);
      else {
        this.mark(destination);
        this.jump(destination, isCall);
        if (isCall) this.goto(statement);
      }
    }
    this.mark(statement);
  }

  private lineIf(statement: StatementOf<"if">): void {
    const condition = this.step(statement) && this.operands.value(statement.condition);
    this.openIfs.push(condition ? this.emit({ kind: "unless", condition, to: NOWHERE }) : { to: NOWHERE });
  }

  private lineElse(): void {
    this.elses.push(this.emit({ kind: "goto", to: NOWHERE }));
    (this.openIfs.pop() as Jump).to = this.address;
  }

  // FOR and NEXT. A NEXT, or each member of one, marks what follows it.

  private forLoop(statement: Tree.For): void {
    const { operands } = this;
    const { limitsFirst, runOnce: runsOnce } = this.dialect.syntax.loops;
    const rest = [statement.limit, statement.step ?? ONE];
    let [counter, ...values] = operands.targetAndValues(statement.counter, [
      statement.from,
      ...(limitsFirst ? rest : []),
    ]);
    if (!limitsFirst) {
      // If the limit or the step needs instructions of its own, the counter is set before them.
      this.deferred = { kind: "let", target: counter, value: values[0] as Operand };
      values.push(...operands.valuesAs(rest, counter.type));
      if (this.deferred === undefined) values[0] = counter;
      this.deferred = undefined;
    } else if (values.slice(1).some((value) => mayRead(value, counter))) {
      // The instruction sets the counter first, so values that could depend on it are saved beforehand.
      values = values.map((value) => operands.save(value));
    }
    const [from, limit, step] = values as [Operand, Operand, Operand];
    const start = this.emit({ kind: "for", counter, from, limit, step, runsOnce, to: NOWHERE });
    const end = this.blocks.loopEnds.get(statement);
    if (end) this.aim(start, end);
    this.counterTypes.add(counter.type as NumberType);
  }

  private next(statement: StatementOf<"next">): void {
    const mustFit = this.dialect.syntax.loops.endMustFit;
    if (statement.members.length === 0 && this.step(statement)) {
      this.emit({ kind: "next", counter: this.variableOf(this.blocks.ownLoops.get(statement)), mustFit });
      this.mark(statement);
    }
    for (const counter of statement.members) {
      if (this.step(statement, counter)) this.emit({ kind: "next", counter: this.operands.target(counter), mustFit });
      this.mark(counter);
    }
  }

  private variableOf(loop: Tree.For | undefined): Variable | undefined {
    const counter = loop && this.bindings.meaningOf(loop.counter);
    return counter?.kind === "variable" ? counter : undefined;
  }

  // Blocks. A block's head marks its own start, an ELSEIF, ELSE or CASE marks its test, and the block marks what
  // follows it. A word whose block is not closed does nothing, since such a program never runs.

  private unless(condition: Operand, mark: Mark | undefined): void {
    const test = this.emit({ kind: "unless", condition, to: this.address + 1 });
    if (mark) this.aim(test, mark);
  }

  /** Emits a test that goes on if the loop should go round, and otherwise to the mark. */
  private loopTest({ isUntil, condition, at }: Tree.LoopTest, mark: Mark | undefined): void {
    const operand = this.operands.value(condition);
    this.unless(isUntil ? { kind: "not", type: "long", operand, at } : operand, mark);
  }

  private loopHead(statement: StatementOf<"while" | "do">): void {
    const block = this.blocks.parts.get(statement)?.block;
    this.mark(statement);
    if (!this.step(statement)) return;
    if (statement.kind === "while") this.unless(this.operands.value(statement.condition), block);
    else if (statement.test) this.loopTest(statement.test, block);
    else this.emit(NOTHING);
  }

  private loopEnd(statement: StatementOf<"wend" | "loop">): void {
    const block = this.blocks.parts.get(statement)?.block;
    const head = block?.parts[0];
    const test = statement.kind === "loop" ? statement.test : undefined;
    if (this.step(statement)) {
      if (test) this.loopTest({ ...test, isUntil: !test.isUntil }, head);
      else if (head) this.goto(head);
      else this.emit(NOTHING);
    }
    if (block) this.mark(block);
  }

  private exit(statement: StatementOf<"exit">): unknown {
    if (statement.block === "SUB" || statement.block === "FUNCTION") return this.goto(this.operands.scope);
    const { closes, leaves } = this.blocks.exits.get(statement) as LoopExit;
    const counter = this.variableOf(closes);
    if (counter) this.emit({ kind: "close", counter });
    return this.goto("kind" in leaves ? (this.blocks.loopEnds.get(leaves) as Span) : leaves);
  }

  private partAfter(statement: Statement): Statement | undefined {
    const part = this.blocks.parts.get(statement);
    return part?.block.parts[part.index + 1];
  }

  /** Ends the previous branch with a jump that does not count as a step, and starts this branch's step. */
  private startBranch(statement: Statement): boolean {
    const part = this.blocks.parts.get(statement);
    const end = part && part.index > 0 && part.block.parts.at(-1);
    if (end) this.aim(this.emitAside({ kind: "goto", to: NOWHERE }, statement.at), end);
    this.mark(statement);
    return this.step(statement);
  }

  private branch(statement: StatementOf<"if" | "else-if" | "block-else">): void {
    if (!this.startBranch(statement)) return;
    if (statement.kind === "block-else") this.emit(NOTHING);
    else this.unless(this.operands.value(statement.condition), this.partAfter(statement));
  }

  /** SELECT jumps to its first test. Reaching that CASE in any other way skips the block, as it does for a later CASE. */
  private select(statement: StatementOf<"select">): void {
    const value = this.operands.value(statement.subject);
    const target = this.bindings.newVariable(this.operands.scope, value.type);
    this.subjects.set(statement, target);
    this.emit({ kind: "let", target, value });
    const first = this.partAfter(statement);
    if (first) this.goto(first);
  }

  /** Items are tried in turn, and none is worked out once one has matched. */
  private caseTests(statement: StatementOf<"case">): unknown {
    const left = this.subjects.get(this.blocks.parts.get(statement)?.block.parts[0]);
    if (!left || statement.items.length === 0) return this.emit(NOTHING);
    for (const item of statement.items) {
      const isLast = item === statement.items.at(-1);
      const otherwise = isLast ? this.partAfter(statement) : item;
      const test = (operator: Comparison, expression: Expression): void =>
        this.unless(comparison(operator, left, this.operands.value(expression), item.at), otherwise);
      test(item.last ? ">=" : item.operator, item.value);
      if (item.last) test("<=", item.last);
      if (!isLast) this.goto(statement.items);
      this.mark(item);
    }
    return this.mark(statement.items);
  }

  // Procedures. A procedure marks its entry, its scope marks its epilogue, and its definition marks what follows it.

  /** Emits a jump over the procedure, for a run that reaches its head, and then its entry. */
  private prologue(head: Statement): void {
    const procedure = this.operands.scope.procedure as Procedure;
    if (this.step(head)) this.goto(procedure.definition);
    this.mark(procedure);
    this.procedureBodies.push({ procedure, start: this.address, end: this.address });
    this.emit({ kind: "enter", procedure });
  }

  private epilogue(): void {
    const { procedure } = this.operands.scope;
    if (!procedure) return;
    const { parameters, result } = procedure;
    this.mark(procedure.scope);
    for (const { symbol, carrier } of [...parameters.filter(goesBack), ...(result ? [result] : [])]) {
      if (carrier !== symbol) this.emit({ kind: "let", target: carrier as Variable, value: symbol as Variable });
    }
    this.emit({ kind: "leave", procedure });
    (this.procedureBodies.at(-1) as ProcedureBody).end = this.address;
    this.mark(procedure.definition);
  }

  private result(value: Expression): void {
    // There is none after an END SUB inside a FUNCTION, which is an error already.
    const target = this.operands.scope.procedure?.result?.symbol;
    if (target) this.emit({ kind: "let", target, value: this.operands.valueAs(value, target.type) });
  }

  /** In a procedure, a bare RETURN leaves it unless the call has a GOSUB of its own open. */
  private returnFrom({ value }: StatementOf<"return">): unknown {
    const { scope } = this.operands;
    if (value) this.result(value);
    if (scope.procedure && (value || !scope.procedure.hasGosub)) return this.goto(scope);
    if (scope.procedure) this.aim(this.emit({ kind: "unless-gosub", to: NOWHERE }), scope);
    return this.emit({ kind: "return" });
  }
}
