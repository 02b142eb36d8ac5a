import type {
  BareStatement,
  Declaration,
  Expression,
  Fault,
  ParsedLine,
  Reference,
  Statement,
  StatementOf,
} from "./tree.js";

/** Callbacks for the parts of a statement, which are called in the order of the text. */
export interface Visitor {
  /** An outermost expression that is worked out. */
  value?(expression: Expression): void;
  /** A variable or cell that is given a value. */
  target?(reference: Reference): void;
  /** The variable that a NEXT names. */
  counter?(reference: Reference): void;
  /** A name that the statement declares, and what that tells the rest of the file. */
  declared?(name: Reference, role: "assigned" | "dimensioned" | "procedure" | "other"): void;
  /** An expression that names a line, to jump to or to read DATA from. */
  destination?(expression: Expression): void;
  command?(name: Reference, args: readonly (Expression | undefined)[]): void;
}

export function visitDeclarations(declarations: readonly Declaration[], visitor: Visitor): void {
  for (const { name, bounds } of declarations) {
    visitor.declared?.(name, bounds ? "dimensioned" : "assigned");
    for (const { lower, upper } of bounds ?? []) {
      if (lower) visitor.value?.(lower);
      visitor.value?.(upper);
    }
  }
}

export function visitParts(statement: Statement, visitor: Visitor): void {
  switch (statement.kind) {
    case "let":
      for (const { target, value } of statement.members) {
        visitor.target?.(target);
        visitor.value?.(value);
      }
      return;
    case "print":
      for (const item of statement.items) if ("value" in item) visitor.value?.(item.value);
      return;
    case "input":
    case "read":
    case "erase":
      for (const target of statement.members) visitor.target?.(target);
      return;
    case "questions":
      for (const { target } of statement.members) if (target) visitor.target?.(target);
      return;
    case "dim":
    case "shared":
      visitDeclarations(statement.members, visitor);
      return;
    case "const":
      for (const { target, value } of statement.members) {
        visitor.declared?.(target, "assigned");
        visitor.value?.(value);
      }
      return;
    case "procedure":
    case "define":
      visitor.declared?.(statement.name, "procedure");
      visitDeclarations(statement.parameters, visitor);
      if (statement.kind === "define") visitor.value?.(statement.value);
      return;
    case "label":
    case "declare":
      visitor.declared?.(statement.name, "other");
      return;
    case "line-input":
      visitor.target?.(statement.target);
      return;
    case "swap":
      for (const side of statement.sides) visitor.target?.(side);
      return;
    case "do":
    case "loop":
      if (statement.test) visitor.value?.(statement.test.condition);
      return;
    case "select":
      visitor.value?.(statement.subject);
      return;
    case "case":
      for (const { value, last } of statement.items) {
        visitor.value?.(value);
        if (last) visitor.value?.(last);
      }
      return;
    case "return":
      if (statement.value) visitor.value?.(statement.value);
      return;
    case "next":
      for (const counter of statement.members) visitor.counter?.(counter);
      return;
    case "for":
      visitor.target?.(statement.counter);
      visitor.value?.(statement.from);
      visitor.value?.(statement.limit);
      if (statement.step) visitor.value?.(statement.step);
      return;
    case "if":
    case "else-if":
    case "while":
      visitor.value?.(statement.condition);
      return;
    case "goto":
    case "gosub":
    case "restore":
      if (statement.destination) visitor.destination?.(statement.destination);
      return;
    case "on":
      visitor.value?.(statement.selector);
      for (const destination of statement.destinations) visitor.destination?.(destination);
      return;
    case "command":
    case "list":
      if (statement.kind === "command") visitor.command?.(statement.name, statement.args);
      for (const argument of statement.args) if (argument) visitor.value?.(argument);
      return;
    default:
      statement satisfies BareStatement;
  }
}

/** Visits an expression and then each one within it, in the order of the text. */
export function visitExpression(expression: Expression, visit: (part: Expression) => void): void {
  visit(expression);
  if (expression.kind === "brackets") visitExpression(expression.inner, visit);
  else if (expression.kind === "unary") visitExpression(expression.operand, visit);
  else if (expression.kind === "chain") {
    visitExpression(expression.first, visit);
    for (const link of expression.links) visitExpression(link.operand, visit);
  } else if (expression.kind === "name" && expression.args) {
    for (const argument of expression.args) visitExpression(argument, visit);
  }
}

/** Visits every expression and name of a statement, at any depth. */
export function visitAll(statement: Statement, visit: (part: Expression) => void): void {
  const all = (expression: Expression): void => visitExpression(expression, visit);
  visitParts(statement, { value: all, target: all, counter: all, declared: all, destination: all, command: all });
}

export function unbracketed(expression: Expression): Expression {
  return expression.kind === "brackets" ? unbracketed(expression.inner) : expression;
}

/** The expressions that name lines, without any brackets round them. */
export function destinationsOf(statement: Statement): Expression[] {
  const destinations: Expression[] = [];
  visitParts(statement, { destination: (expression) => destinations.push(unbracketed(expression)) });
  return destinations;
}

/** Each member of a list, as in `READ A,B`, counts as a statement. */
export const stepsIn = (statement: Statement): number => ("members" in statement && statement.members.length) || 1;

export function endsLine({ items }: StatementOf<"print">): boolean {
  const last = items.at(-1)?.kind;
  return last !== "comma" && last !== "semicolon";
}

/** The fault that kept the line from being read to its end. */
export function faultOn({ statements }: ParsedLine): Fault | undefined {
  const last = statements.at(-1);
  return last?.kind === "fault" ? last : undefined;
}
