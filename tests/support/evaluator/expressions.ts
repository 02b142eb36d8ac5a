// The values of expressions, and the calls within them.
import { keyOf } from "./scopes.js";
import { Frame, Variable } from "./storage.js";
import { typeOf } from "./suffixes.js";

/** Within a function, its name without brackets is the result so far. */
const calleeOf = (run, { name, args }) =>
  args || name !== run.frame.scope.name ? run.procedures.get(name) : undefined;

const isStored = (run, node) =>
  node.kind === "name" &&
  !(calleeOf(run, node) || run.constants.has(node.name) || run.rules.functions[node.name] || node.name === "RND");

export function holdsCall(run, node) {
  const parts = [node.inner, node.operand, node.first, ...(node.links ?? []), ...(node.args ?? [])];
  return Boolean(calleeOf(run, node)) || parts.some((part) => part && holdsCall(run, part));
}

/** A variable, or a cell whose subscripts are worked out at once. */
export function locate(run, { name, args, at }) {
  if (!args) return run.frame.variable(name);
  const subscripts = args.map((argument) => valueAs(run, argument, "long"));
  return run.frame.array(name, args.length).cell(subscripts, at);
}

/** Gives a function's result. */
export function call(run, scope, args = []) {
  const frame = new Frame(scope, run.frame.main);
  const loans = [];
  scope.parameters.forEach(({ name: { name }, bounds, isByValue }, index) => {
    const argument = args[index];
    if (bounds) {
      frame.stored.set(keyOf(name, true), run.frame.array(argument.name));
      return;
    }
    const origin = !isByValue && !scope.isOneLine && isStored(run, argument) ? locate(run, argument) : undefined;
    const before = origin ? origin.get() : valueFor(run, argument, name);
    const parameter = new Variable(before);
    frame.stored.set(name, parameter);
    if (origin) loans.push({ origin, before, parameter });
  });
  // QBasic passes the place itself, so the parameter shows what a later argument has done to it.
  if (run.rules.passesByReference) {
    for (const loan of loans) {
      loan.before = loan.origin.get();
      loan.parameter.set(loan.before);
    }
  }
  const result = new Variable(scope.blank(scope.name));
  frame.stored.set(scope.name, result);
  run.within(frame, () => {
    if (!scope.isOneLine) return run.continueFrom(scope.head.address + 1);
    run.step(scope.head);
    result.set(valueFor(run, scope.head.statement.value, scope.name));
  });
  for (const { origin, before, parameter } of loans) if (parameter.get() !== before) origin.set(parameter.get());
  return result.get();
}

function builtIn(run, { name, args = [], at }) {
  const { rules } = run;
  const operands = args.map((argument) => {
    const operand = run.noted(unrounded(run, argument));
    if (operand.type === "string" || rules.takesFractions(name)) return rules.settled(operand, argument.at);
    return { type: "long", value: rules.convert(operand.value, "long", argument.at), given: operand.type };
  });
  return name === "RND" ? rules.random(run.random, ...operands) : rules.functions[name](at, ...operands);
}

function unrounded(run, node) {
  const { rules } = run;
  const { kind, name, args, at } = node;
  if (kind === "number" || kind === "string") return node;
  if (kind === "brackets") return unrounded(run, node.inner);
  if (kind === "unary") return rules.prefix(node.operator, unrounded(run, node.operand), at);
  if (kind === "chain") {
    const apply = (left, { operator, operand, at }) =>
      rules.operate(operator, rules.side(operator, left, at), rules.side(operator, unrounded(run, operand), at), at);
    return node.links.reduce(apply, unrounded(run, node.first));
  }
  const named = (value) => ({ type: typeof value === "string" ? "string" : (typeOf(name) ?? "long"), value });
  if (isStored(run, node)) return named(locate(run, node).get());
  if (run.constants.has(name)) return operandOf(run, run.constants.get(name));
  return run.procedures.has(name) ? named(call(run, run.procedures.get(name), args)) : builtIn(run, node);
}

/** An expression's `type`, and its `value` in that type. */
export const operandOf = (run, node) => run.rules.settled(run.noted(unrounded(run, node)), node.at);
export const evaluated = (run, node) => operandOf(run, node).value;
export const valueAs = (run, node, type) => run.rules.convert(run.noted(unrounded(run, node)).value, type, node.at);
/** The value that a name gets from an expression. */
export const valueFor = (run, node, name) => valueAs(run, node, typeOf(name));
