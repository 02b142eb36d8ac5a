import type { Comparison } from "../language/operators.js";
import type { Expression, For, LoopTest, Statement, StatementOf } from "../parser/tree.js";
import { unbracketed } from "../parser/walk.js";
import type { LoopExit } from "../resolver/blocks.js";
import type { Procedure, Variable } from "../resolver/symbols.js";
import type { Span } from "../text/source.js";
import type { Jump } from "./assembler.js";
import type { Operand, ProcedureBody, Target } from "./instructions.js";
import { constant, mayRead, NOTHING, NOWHERE } from "./instructions.js";
import type { Lowering } from "./lowering.js";
import { comparison, goesBack } from "./operands.js";

/** Returns the line or label that a destination names directly, if it does. */
function markOf({ bindings }: Lowering, destination: Expression): object | undefined {
  const meaning = bindings.meaningOf(unbracketed(destination));
  return meaning?.kind === "line" || meaning?.kind === "label" ? meaning : undefined;
}

/** Records a mention of a line number, and returns its value. A label has no value, so it gives 0. */
function mention({ code, operands, mentions, bindings }: Lowering, destination: Expression, isJump: boolean): Operand {
  if (bindings.meaningOf(unbracketed(destination))?.kind === "label") return constant(0);
  const value = operands.valueAs(destination);
  mentions.push({ line: code.line, expression: unbracketed(destination), value, isJump });
  return value;
}

export function lowerJump(lowering: Lowering, destination: Expression, isCall: boolean): void {
  const { code } = lowering;
  const line = mention(lowering, destination, true);
  const mark = markOf(lowering, destination);
  if (mark) code.aim(code.emit({ kind: isCall ? "gosub" : "goto", to: NOWHERE }), mark);
  else code.emit({ kind: "jump", line, isCall, at: unbracketed(destination).at });
}

export function lowerRestore(lowering: Lowering, destination: Expression | undefined): void {
  const { code } = lowering;
  const line = destination && mention(lowering, destination, false);
  const mark = destination && markOf(lowering, destination);
  if (line && !mark) code.emit({ kind: "restore", line, at: unbracketed(destination).at });
  else if (mark) code.aim(code.emit({ kind: "rewind", to: NOWHERE }), mark);
  else code.emit({ kind: "rewind", to: 0 });
}

/** A destination is worked out only if it is chosen, so if any must be, each choice leads to a jump of its own. */
export function lowerOn(lowering: Lowering, statement: StatementOf<"on">): void {
  const { code } = lowering;
  const { destinations, isCall } = statement;
  const marks = destinations.flatMap((destination) => markOf(lowering, destination) ?? []);
  const isDirect = marks.length === destinations.length;
  const selector = lowering.operands.valueAs(statement.selector);
  const choices = destinations.map(() => ({ to: NOWHERE }));
  code.emit({ kind: "choose", selector, isCall: isCall && isDirect, choices });
  if (!isDirect) lowering.goto(statement);
  destinations.forEach((destination, index) => {
    const choice = choices[index] as Jump;
    if (isDirect) {
      mention(lowering, destination, true);
      code.aim(choice, marks[index] as object);
      return;
    }
    choice.to = code.address;
    lowerJump(lowering, destination, isCall);
    if (isCall) lowering.goto(statement);
  });
  code.mark(statement);
}

const ONE: Expression = { kind: "number", at: 0, end: 0, type: "integer", value: 1 };

export function lowerFor({ code, operands, blocks, dialect }: Lowering, statement: For): void {
  const { counter: reference, limit, step = ONE } = statement;
  const { limitsFirst, runOnce } = dialect.syntax.loops;
  let counter: Target;
  let values: Operand[];
  if (limitsFirst) {
    [counter, ...values] = operands.targetAndValues(reference, [statement.from, limit, step]);
    // The instruction sets the counter first, so values that could depend on it are saved beforehand.
    if (values.slice(1).some((value) => mayRead(value, counter))) values = values.map((value) => operands.save(value));
  } else {
    [counter, ...values] = operands.targetAndValues(reference, [statement.from]);
    code.deferred = { kind: "let", target: counter, value: values[0] as Operand };
    values.push(...operands.valuesAs([limit, step], counter.type));
    if (code.deferred === undefined) values[0] = counter;
    code.deferred = undefined;
  }
  const [from, last, size] = values as [Operand, Operand, Operand];
  const start = code.emit({ kind: "for", counter, from, limit: last, step: size, runsOnce: runOnce, to: NOWHERE });
  const end = blocks.loopEnds.get(statement);
  if (end) code.aim(start, end);
}

export function lowerNext(lowering: Lowering, statement: StatementOf<"next">): void {
  const { code, operands, blocks, bindings } = lowering;
  const mustFit = lowering.dialect.syntax.loops.endMustFit;
  if (statement.members.length === 0 && lowering.step(statement)) {
    const own = blocks.ownLoops.get(statement);
    const counter = own && bindings.meaningOf(own.counter);
    code.emit({ kind: "next", counter: counter?.kind === "variable" ? counter : undefined, mustFit });
    code.mark(statement);
  }
  for (const counter of statement.members) {
    if (lowering.step(statement, counter)) code.emit({ kind: "next", counter: operands.target(counter), mustFit });
    code.mark(counter);
  }
}

// A block's head labels its own start, an ELSEIF, ELSE or CASE labels its test, and the block labels what follows it. A
// word whose block is not closed does nothing, since such a program never runs.

function unless({ code }: Lowering, condition: Operand, mark: object | undefined): void {
  const test = code.emit({ kind: "unless", condition, to: NOWHERE });
  if (mark) code.aim(test, mark);
  else test.to = code.address;
}

/** Returns a condition that holds while the loop should go on. */
function conditionOf({ operands }: Lowering, { isUntil, condition, at }: LoopTest): Operand {
  const operand = operands.value(condition);
  return isUntil ? { kind: "not", type: "long", operand, at } : operand;
}

const partAfter = ({ blocks }: Lowering, statement: Statement): Statement | undefined => {
  const part = blocks.parts.get(statement);
  return part?.block.parts[part.index + 1];
};

export function lowerLoopHead(lowering: Lowering, statement: StatementOf<"while" | "do">): void {
  const { code, operands, blocks } = lowering;
  code.mark(statement);
  if (!lowering.step(statement)) return;
  const condition =
    statement.kind === "while"
      ? operands.value(statement.condition)
      : statement.test && conditionOf(lowering, statement.test);
  if (condition) unless(lowering, condition, blocks.parts.get(statement)?.block);
  else code.emit(NOTHING);
}

export function lowerLoopEnd(lowering: Lowering, statement: StatementOf<"wend" | "loop">): void {
  const block = lowering.blocks.parts.get(statement)?.block;
  const head = block?.parts[0];
  if (lowering.step(statement)) {
    const test = statement.kind === "loop" ? statement.test : undefined;
    if (test) unless(lowering, conditionOf(lowering, { ...test, isUntil: !test.isUntil }), head);
    else if (head) lowering.goto(head);
    else lowering.code.emit(NOTHING);
  }
  if (block) lowering.code.mark(block);
}

/** Ends the previous branch with a jump that does not count as a step, and starts this branch's step. */
function startBranch(lowering: Lowering, statement: Statement): boolean {
  const { code } = lowering;
  const part = lowering.blocks.parts.get(statement);
  if (part && part.index > 0) {
    code.aim(code.emitAside({ kind: "goto", to: NOWHERE }, statement.at), part.block.parts.at(-1) as Statement);
  }
  code.mark(statement);
  return lowering.step(statement);
}

export function lowerBranch(lowering: Lowering, statement: StatementOf<"if" | "else-if" | "block-else">): void {
  if (!startBranch(lowering, statement)) return;
  if (statement.kind === "block-else") lowering.code.emit(NOTHING);
  else unless(lowering, lowering.operands.value(statement.condition), partAfter(lowering, statement));
}

export function lowerBlockEnd(lowering: Lowering, statement: Statement): void {
  lowering.code.mark(statement);
  if (lowering.step(statement)) lowering.code.emit(NOTHING);
}

/** SELECT jumps to its first test. Reaching that CASE in any other way skips the block, as it does for a later CASE. */
export function lowerSelect(lowering: Lowering, statement: StatementOf<"select">): void {
  const value = lowering.operands.value(statement.subject);
  const target = lowering.bindings.newVariable(lowering.scope, value.type);
  lowering.subjects.set(statement, target);
  lowering.code.emit({ kind: "let", target, value });
  const first = partAfter(lowering, statement);
  if (first) lowering.goto(first);
}

/** Items are tried in turn, and none is worked out once one has matched. */
export function lowerCase(lowering: Lowering, statement: StatementOf<"case">): void {
  const { code, operands } = lowering;
  const left = lowering.subjects.get(lowering.blocks.parts.get(statement)?.block.parts[0]);
  if (!startBranch(lowering, statement)) return;
  if (!left || statement.items.length === 0) {
    code.emit(NOTHING);
    return;
  }
  for (const item of statement.items) {
    const isLast = item === statement.items.at(-1);
    const test = (operator: Comparison, expression: Expression): void => {
      const condition = comparison(operator, left, operands.value(expression), item.at);
      unless(lowering, condition, isLast ? partAfter(lowering, statement) : item);
    };
    test(item.last ? ">=" : item.operator, item.value);
    if (item.last) test("<=", item.last);
    if (!isLast) lowering.goto(statement.items);
    code.mark(item);
  }
  code.mark(statement.items);
}

export function lowerExit(lowering: Lowering, statement: StatementOf<"exit">): void {
  const { code, blocks, bindings, scope } = lowering;
  const exit = blocks.exits.get(statement) as LoopExit;
  if (statement.block === "SUB" || statement.block === "FUNCTION") {
    lowering.goto(scope);
    return;
  }
  const counter = exit.closes && bindings.meaningOf(exit.closes.counter);
  if (counter?.kind === "variable") code.emit({ kind: "close", counter });
  lowering.goto("kind" in exit.leaves ? (blocks.loopEnds.get(exit.leaves) as Span) : exit.leaves);
}

// A procedure labels its entry, its scope labels its epilogue, and its definition labels what follows it.

/** Emits a jump over the procedure, for a run that reaches its head, and then its entry. */
export function lowerHead(lowering: Lowering, head: StatementOf<"procedure" | "define">, procedure: Procedure): void {
  const { code } = lowering;
  if (lowering.step(head)) lowering.goto(procedure.definition);
  code.mark(procedure);
  lowering.procedureBodies.push({ procedure, start: code.address, end: code.address });
  code.emit({ kind: "enter", procedure });
}

function lowerEpilogue(lowering: Lowering, procedure: Procedure): void {
  const { code, procedureBodies } = lowering;
  const { parameters, result } = procedure;
  code.mark(procedure.scope);
  for (const { symbol, carrier } of [...parameters.filter(goesBack), ...(result ? [result] : [])]) {
    if (carrier !== symbol) code.emit({ kind: "let", target: carrier as Variable, value: symbol as Variable });
  }
  code.emit({ kind: "leave", procedure });
  (procedureBodies.at(-1) as ProcedureBody).end = code.address;
  code.mark(procedure.definition);
}

export function lowerProcedureEnd(lowering: Lowering, statement: Statement): void {
  const { procedure } = lowering.scope;
  if (lowering.step(statement)) lowering.code.emit(NOTHING);
  if (procedure) lowerEpilogue(lowering, procedure);
}

function lowerResult({ code, operands, scope }: Lowering, value: Expression): void {
  // There is none after an END SUB inside a FUNCTION, which is an error already.
  const target = scope.procedure?.result?.symbol as Variable | undefined;
  if (target) code.emit({ kind: "let", target, value: operands.valueAs(value, target.type) });
}

export function lowerDefine(lowering: Lowering, statement: StatementOf<"define">, procedure: Procedure): void {
  lowerHead(lowering, statement, procedure);
  if (lowering.step(statement)) lowerResult(lowering, statement.value);
  lowerEpilogue(lowering, procedure);
}

/** In a procedure, a bare RETURN leaves it unless the call has a GOSUB of its own open. */
export function lowerReturn(lowering: Lowering, { value }: StatementOf<"return">): void {
  const { code, scope } = lowering;
  if (value) lowerResult(lowering, value);
  if (scope.procedure && (value || !scope.procedure.hasGosub)) {
    lowering.goto(scope);
    return;
  }
  if (scope.procedure) code.aim(code.emit({ kind: "unless-gosub", to: NOWHERE }), scope);
  code.emit({ kind: "return" });
}
