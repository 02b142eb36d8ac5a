// The statements that may jump, by their kinds. Each gives the address to go on at, unless that is the next.
import { evaluated, valueAs, valueFor } from "./expressions.js";
import { fail, OPERATORS } from "./operations.js";
import { typeOf } from "./suffixes.js";

/** Thrown by END and STOP, which may stand within a call. */
export const HALT = Symbol("halt");
/** The address that ends a call. */
const OUT = Infinity;

export function addressOf(run, destination) {
  const { scope, main } = run.frame;
  const label = scope.labels.get(destination.name) ?? main.scope.labels.get(destination.name);
  return label ?? run.outline.addressOfLine(evaluated(run, destination), destination.at);
}

function gosub(run, destination, entry) {
  const address = addressOf(run, destination);
  const { frame } = run;
  frame.gosubs.push({ address: entry.address + 1, loops: frame.loops });
  frame.loops = [];
  return address;
}

function halt() {
  throw HALT;
}

const goesOn = (run, test) => !test || Boolean(evaluated(run, test.condition)) !== Boolean(test.isUntil);
const isWithin = (value, { limit, step }) => (step >= 0 ? value <= limit : value >= limit);

function matches(run, subject, { operator, value, last }) {
  if (last) return OPERATORS[">="](subject, evaluated(run, value)) && OPERATORS["<="](subject, evaluated(run, last));
  return OPERATORS[operator](subject, evaluated(run, value));
}

/** Tries the branches after a block's head, at a step each. `holds` is not asked about the block's end. */
function chooseBranch(run, { parts }, holds) {
  for (const branch of parts.slice(1, -1)) {
    run.step(branch);
    if (holds(branch.statement)) return branch.address + 1;
  }
  return parts.at(-1).address;
}

const endOfBlock = (_run, _statement, { parts }) => parts.at(-1).address;
const onward = () => undefined;

/** What is no step. A branch is met here only by running into it from above. */
export const PASSAGES = { label: onward, "else-if": endOfBlock, "block-else": endOfBlock, case: endOfBlock };

export const CONTROLS = {
  ...{ "end-if": onward, "end-select": onward, define: onward, end: halt, stop: halt },
  "end-sub": () => OUT,
  "end-function": () => OUT,
  procedure: (_run, _statement, { parts }) => parts.at(-1).address + 1,
  goto: (run, { destination }) => addressOf(run, destination),
  gosub: (run, { destination }, entry) => gosub(run, destination, entry),
  else: (run, _, entry) => run.outline.afterLine(entry),
  while: (run, statement, entry) => (goesOn(run, statement) ? undefined : run.outline.afterLoop(entry)),
  wend: (_run, _statement, { parts }) => parts[0].address,
  do: (run, { test }, entry) => (goesOn(run, test) ? undefined : run.outline.afterLoop(entry)),
  loop: (run, { test }, { parts }) => (goesOn(run, test) ? parts[0].address : undefined),

  if(run, statement, entry) {
    if (goesOn(run, statement)) return undefined;
    if (!entry.parts) return run.outline.afterElse(entry);
    return chooseBranch(run, entry, ({ condition }) => !condition || evaluated(run, condition));
  },

  select(run, statement, entry) {
    const subject = evaluated(run, statement.subject);
    const holds = ({ items }) => items.length === 0 || items.some((item) => matches(run, subject, item));
    return chooseBranch(run, entry, holds);
  },

  on(run, { selector, destinations, isCall }, entry) {
    const chosen = destinations[valueAs(run, selector, "long") - 1];
    return chosen && (isCall ? gosub(run, chosen, entry) : addressOf(run, chosen));
  },

  return(run, { value, at }) {
    const { frame } = run;
    if (value) frame.variable(frame.scope.name).set(valueFor(run, value, frame.scope.name));
    if (value || (frame.scope.head && frame.gosubs.length === 0)) return OUT;
    const { address, loops } = frame.gosubs.pop() ?? fail("RETURN without GOSUB", at);
    frame.loops = loops;
    return address;
  },

  exit(run, { block }, entry) {
    if (block === "SUB" || block === "FUNCTION") return OUT;
    entry.leaves ??= run.outline.loopsLeftBy(entry);
    const outermostFor = entry.leaves.find(({ statement }) => statement.kind === "for");
    if (outermostFor) run.frame.closeLoop(outermostFor.statement.counter.name);
    return run.outline.afterLoop(entry.leaves[0]);
  },

  for(run, { counter: { name }, from, limit, step, at }, entry) {
    const counter = run.frame.variable(name);
    const inType = (node) => valueFor(run, node, name);
    const first = inType(from);
    if (!run.rules.limitsFirst) counter.set(first);
    const loop = { name, limit: inType(limit), step: step ? inType(step) : 1, body: entry.address + 1 };
    if (run.rules.limitsFirst) counter.set(first);
    run.frame.closeLoop(name);
    if (!isWithin(counter.get(), loop)) return run.outline.afterNext(entry) ?? fail("no NEXT", at);
    run.frame.loops.push(loop);
  },

  next({ frame, rules }, { member, at }, entry) {
    const wanted = member?.name ?? entry.ownCounter;
    const index = frame.loops.findLastIndex(({ name }) => !wanted || name === wanted);
    const loop = frame.loops[index] ?? fail("NEXT without FOR", at);
    const counter = frame.variable(loop.name);
    const type = typeOf(loop.name) ?? "long";
    const value = (type === "single" ? Math.fround : Number)(counter.get() + loop.step);
    // Outside QBasic, a loop may end at the last value of its type, which the counter then keeps.
    const size = { integer: 2 ** 15, long: 2 ** 31 }[type] ?? Infinity;
    if (value >= -size && value < size) counter.set(value);
    else if (rules.limitsFirst) fail("overflow", at);
    frame.loops.length = isWithin(value, loop) ? index + 1 : index;
    return isWithin(value, loop) ? loop.body : undefined;
  },
};
