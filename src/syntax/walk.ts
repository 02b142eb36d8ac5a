import type { Expression, Reference, Statement } from "./tree.js";

/** The variable or cell that a statement sets. */
export function targetOf(statement: Statement): Reference | undefined {
  switch (statement.kind) {
    case "let":
    case "input":
    case "read":
    case "for":
      return statement.target;
    default:
      return undefined;
  }
}

/** The expressions that name lines to jump to or to read DATA from. */
export function lineReferencesOf(statement: Statement): readonly Expression[] {
  switch (statement.kind) {
    case "goto":
    case "gosub":
    case "restore":
      return statement.line ? [statement.line] : [];
    case "on":
      return statement.lines;
    default:
      return [];
  }
}

/** The outermost expressions that a statement evaluates, its target's subscripts included. */
export function expressionsOf(statement: Statement): readonly Expression[] {
  const subscripts = ("target" in statement ? statement.target?.args : undefined) ?? [];
  switch (statement.kind) {
    case "let":
      return [...subscripts, statement.value];
    case "for":
      return [...subscripts, statement.from, statement.limit, ...(statement.step ? [statement.step] : [])];
    case "print":
      return statement.items.flatMap((item) => ("value" in item ? [item.value] : []));
    case "if":
    case "while":
      return [statement.condition];
    case "on":
      return [statement.selector, ...statement.lines];
    case "command":
    case "list":
      return statement.args;
    default:
      return [...subscripts, ...lineReferencesOf(statement)];
  }
}

function visitReferences(expression: Expression, visit: (reference: Reference) => void): void {
  if (expression.kind === "name") {
    visit(expression);
    for (const argument of expression.args ?? []) visitReferences(argument, visit);
  } else if (expression.kind === "unary") {
    visitReferences(expression.operand, visit);
  } else if (expression.kind === "chain") {
    visitReferences(expression.first, visit);
    for (const link of expression.links) visitReferences(link.operand, visit);
  }
}

/** Every variable, cell and function that a statement reads, in the order of the text. */
export function referencesReadBy(statement: Statement): Reference[] {
  const references: Reference[] = [];
  for (const expression of expressionsOf(statement)) visitReferences(expression, (found) => references.push(found));
  return references;
}
