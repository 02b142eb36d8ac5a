import type { DataItem, Signature } from "../language/vocabulary.js";
import { NO_LINE, textStartOf } from "../parser/listing.js";
import type {
  Assignment,
  Declaration,
  Expression,
  ParsedLine,
  Reference,
  Statement,
  StatementOf,
} from "../parser/tree.js";
import { unbracketed, visitDeclarations, visitExpression } from "../parser/walk.js";
import type { ArraySymbol, BuiltIn, Procedure } from "../resolver/symbols.js";
import { unhandled } from "../text/exhaustive.js";
import type { Span } from "../text/source.js";
import type { Jump } from "./assembler.js";
import * as flow from "./control-flow.js";
import { lowerInput, lowerLineInput, lowerPrint, lowerQuestions } from "./input-output.js";
import type { Operand, Operation, Target } from "./instructions.js";
import { constant, NOTHING, NOWHERE } from "./instructions.js";
import type { Lowering } from "./lowering.js";
import { converted } from "./operands.js";

/** The jumps of one line's IFs and ELSEs. */
interface Branches {
  /** The IFs whose ELSE has not been seen. */
  readonly open: Jump[];
  readonly toLineEnd: Jump[];
}

function lowerElse({ code }: Lowering, { open, toLineEnd }: Branches): void {
  toLineEnd.push(code.emit({ kind: "goto", to: NOWHERE }));
  (open.pop() as Jump).to = code.address;
}

function lowerAssignment({ operands, bindings }: Lowering, { target: reference, value, at }: Assignment): Operation {
  const meaning = bindings.meaningOf(reference);
  if (meaning.kind !== "function") {
    const [target, operand] = operands.targetAndValues(reference, [value]) as [Target, Operand];
    return { kind: "let", target, value: operand };
  }
  // `MID$(a$, …) = value` is an assignment to `a$`.
  const word = meaning.word.whenAssigned as Signature;
  const [changed, ...rest] = reference.args as [Reference, ...Expression[]];
  const target = operands.fixedTarget(changed);
  const args = operands.inOrder([value, ...rest], (each) =>
    operands.valueAs(each, each === value ? target.type : undefined),
  );
  return { kind: "let", target, value: { kind: "function", type: target.type, word, args: [target, ...args], at } };
}

function lowerDimension(
  { operands, bindings }: Lowering,
  word: StatementOf<"dim">["word"],
  { name, bounds, at }: Declaration,
): Operation {
  if (!bounds || word === "COMMON" || word === "STATIC") return NOTHING;
  const array = bindings.meaningOf(name) as ArraySymbol;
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
export function lowerStaticArrays(lowering: Lowering, lines: readonly ParsedLine[]): void {
  const { code, bindings } = lowering;
  const isStatic = (member: Declaration): boolean => {
    const array = bindings.meaningOf(member.name);
    let isConstant = array?.kind === "array" && !array.scope.procedure && !lowering.hasFault(member);
    const check = (part: Expression): void => {
      isConstant &&= part.kind !== "name" || bindings.meaningOf(part)?.kind === "constant";
    };
    visitDeclarations([member], { value: (bound) => visitExpression(bound, check) });
    return isConstant;
  };
  const made = (bindings.syntax.arrays.dimKeepsCells ? lines : []).flatMap((line) =>
    line.statements
      .flatMap((each) => (each.kind === "dim" && each.word === "DIM" && !lowering.hasFault(each) ? each.members : []))
      .filter(isStatic)
      .map((member) => ({ line, member })),
  );
  if (made.length === 0) return;
  // Until its first step, a run is shown as being at the first statement.
  code.line = lines.find(({ statements }) => statements.length > 0) as ParsedLine;
  code.emitAside(NOTHING, textStartOf(code.line));
  for (const { line, member } of made) {
    code.line = line;
    code.emitAside(lowerDimension(lowering, "DIM", member), member.at);
  }
}

function lowerSwap({ code, operands }: Lowering, { sides }: StatementOf<"swap">): void {
  const [left, right] = sides.map((side) => operands.fixedTarget(side)) as [Target, Target];
  const first = operands.save(left);
  code.emit({ kind: "let", target: left, value: converted(right, left.type, sides[0].at) });
  code.emit({ kind: "let", target: right, value: converted(first, right.type, sides[1].at) });
}

function lowerCommand({ code, operands, bindings }: Lowering, { name, args, at }: StatementOf<"command">): unknown {
  const callee = bindings.meaningOf(name) as Procedure | BuiltIn;
  if (callee.kind === "procedure") return operands.call(callee, args as readonly Expression[], at);
  const { word } = callee;
  // Every run starts differently already, so `RANDOMIZE TIMER` is a bare RANDOMIZE.
  const seed = word.name === "RANDOMIZE" && !word.isAdded ? args[0] : undefined;
  const given = seed && bindings.builtInNamed("TIMER", unbracketed(seed)) ? [] : args;
  return code.emit({ kind: "command", word, args: operands.argumentsOf(word, given), target: undefined, at });
}

function lowerData({ code, data }: Lowering, items: readonly DataItem[]): void {
  for (const { text, quoted } of items) data.push({ text, quoted, address: code.address });
  code.emit(NOTHING);
}

/** The one place where each statement becomes instructions. */
function lowerStatement(lowering: Lowering, statement: Statement, branches: Branches): unknown {
  const { code, operands, blocks, bindings } = lowering;
  const begin = (): boolean => lowering.step(statement);
  switch (statement.kind) {
    case "let":
      return lowering.each(statement, (member: Assignment) => lowerAssignment(lowering, member));
    case "dim":
      return lowering.each(statement, (member: Declaration) => lowerDimension(lowering, statement.word, member));
    case "erase":
      return lowering.each(statement, (member: Reference) => ({
        kind: "erase",
        array: bindings.meaningOf(member) as ArraySymbol,
      }));
    case "read":
      return lowering.each(statement, (member: Reference) => ({
        kind: "read",
        spelling: lowering.dialect.numbers.usual,
        target: operands.target(member),
        at: member.at,
      }));
    case "input":
      return lowerInput(lowering, statement);
    case "questions":
      return lowerQuestions(lowering, statement);
    case "print":
      return begin() && lowerPrint(lowering, statement);
    case "data":
      return begin() && lowerData(lowering, statement.items);
    case "restore":
      return begin() && flow.lowerRestore(lowering, statement.destination);
    case "goto":
    case "gosub":
      return begin() && flow.lowerJump(lowering, statement.destination, statement.kind === "gosub");
    case "on":
      return begin() && flow.lowerOn(lowering, statement);
    case "if":
      if (blocks.parts.has(statement)) return flow.lowerBranch(lowering, statement);
      return branches.open.push(
        begin()
          ? code.emit({ kind: "unless", condition: operands.value(statement.condition), to: NOWHERE })
          : { to: NOWHERE },
      );
    case "else":
      return begin() && lowerElse(lowering, branches);
    case "for":
      return begin() && flow.lowerFor(lowering, statement);
    case "next":
      return flow.lowerNext(lowering, statement);
    case "while":
    case "do":
      return flow.lowerLoopHead(lowering, statement);
    case "wend":
    case "loop":
      return flow.lowerLoopEnd(lowering, statement);
    case "else-if":
    case "block-else":
      return flow.lowerBranch(lowering, statement);
    case "select":
      return begin() && flow.lowerSelect(lowering, statement);
    case "case":
      return flow.lowerCase(lowering, statement);
    case "end-if":
    case "end-select":
      return flow.lowerBlockEnd(lowering, statement);
    case "exit":
      return begin() && flow.lowerExit(lowering, statement);
    case "label":
      return lowering.hasFault(statement) ? begin() : code.mark(bindings.meaningOf(statement.name));
    case "procedure":
      return flow.lowerHead(lowering, statement, lowering.scope.procedure as Procedure);
    case "define":
      return flow.lowerDefine(lowering, statement, lowering.scope.procedure as Procedure);
    case "end-sub":
    case "end-function":
      return flow.lowerProcedureEnd(lowering, statement);
    case "return":
      return begin() && flow.lowerReturn(lowering, statement);
    case "const":
    case "shared":
      return lowering.each<Span>(statement, () => NOTHING);
    case "declare":
    case "default-type":
    case "key-off":
    case "option-base":
      return begin() && code.emit(NOTHING);
    case "swap":
      return begin() && lowerSwap(lowering, statement);
    case "line-input":
      return begin() && lowerLineInput(lowering, statement);
    case "command":
      return begin() && lowerCommand(lowering, statement);
    case "list":
      return begin() && code.emit({ kind: "list", args: operands.valuesAs(statement.args) });
    case "end":
    case "stop":
    case "restart":
      return begin() && code.emit({ kind: statement.kind });
    case "fault":
      return begin() && code.emit(statement);
    default:
      return unhandled(statement);
  }
}

/** Appends the lines, then a `finish`. A numbered line always gets an instruction, so that it can be traced. */
export function lowerLines(lowering: Lowering, lines: readonly ParsedLine[]): void {
  const { code, operands, bindings } = lowering;
  const branches: Branches = { open: [], toLineEnd: [] };
  const land = (jumps: Jump[]): void => {
    for (let jump = jumps.pop(); jump; jump = jumps.pop()) jump.to = code.address;
  };
  for (const line of lines) {
    code.startLine(line);
    for (const statement of line.statements) {
      operands.scope = bindings.scopeAt(statement, operands.scope);
      lowerStatement(lowering, statement, branches);
      operands.scope = bindings.scopeAfter(statement, operands.scope);
    }
    if (line.number !== undefined && code.isAtLineStart) {
      code.startStatement(textStartOf(line));
      code.emit(NOTHING);
    }
    land(branches.open);
    land(branches.toLineEnd);
  }
  code.finish(lines.at(-1) ?? NO_LINE);
}
