import type { Instruction, Operand, Operation, ProcedureBody, Program } from "../lowering/instructions.js";
import { instructionAt, NOWHERE, procedureAt, targetOf, visitReads } from "../lowering/instructions.js";
import { NO_LINE } from "../parser/listing.js";
import type { Expression } from "../parser/tree.js";
import { visitAll, visitParts } from "../parser/walk.js";
import { siteOf } from "../resolver/bindings.js";
import type { Site, Stored, Variable } from "../resolver/symbols.js";
import { getOrAdd, reachedFrom } from "../text/search.js";
import { exitsOf, plainPathsFrom } from "./exits.js";

/** Gives the variable that an operand is, or the array of which it is a cell. */
export function storedIn(operand: Operand | undefined): Stored | undefined {
  return operand?.kind === "cell" ? operand.array : operand?.kind === "variable" ? operand : undefined;
}

function subroutinesOf(operation: Operation, address: number): readonly number[] {
  return operation.kind === "call" ? [] : (exitsOf(operation, address).calls ?? []);
}

/** A GOSUB at `address` that leads to `setAt`, which sets the variable of a FOR around the GOSUB. */
interface ChangedCounter {
  readonly address: number;
  readonly counter: Variable;
  readonly setAt: number;
}

/** Subroutines may share their code, so the search gives up after this many steps for each instruction. */
const STEPS_EACH = 32;

export function countersChangedByGosubs(program: Program): ChangedCounter[] {
  let stepsLeft = STEPS_EACH * program.instructions.length;
  const known = new Map<number, Map<Variable, number>>();

  /** Maps each variable that a subroutine sets, or that anything it calls sets, to an address at which it does so. */
  function settersFrom(entry: number): Map<Variable, number> {
    const setters = new Map<Variable, number>();
    const home = procedureAt(program, entry);
    const reached = new Set([entry]);
    for (const address of reached) {
      if (stepsLeft-- < 0) break;
      const { operation } = instructionAt(program, address);
      const target = targetOf(operation);
      if (target?.kind === "variable" && !setters.has(target)) setters.set(target, address);
      const { next, calls = [] } = exitsOf(operation, address);
      // A call has locals of its own, so from a procedure it could change only what is shared.
      for (const to of home && operation.kind === "call" ? next : [...next, ...calls])
        if (to !== NOWHERE) reached.add(to);
    }
    return setters;
  }

  const open: { readonly counter: Variable; readonly end: number }[] = [];
  return program.instructions.flatMap(({ operation }, address) => {
    while ((open.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= address) open.pop();
    if (operation.kind === "for" && operation.counter.kind === "variable")
      open.push({ counter: operation.counter, end: operation.to });
    for (const entry of open.length > 0 ? subroutinesOf(operation, address) : []) {
      stepsLeft -= open.length;
      if (stepsLeft < 0 || entry === NOWHERE) break;
      const setters = getOrAdd(known, entry, () => settersFrom(entry));
      const counter = open.findLast((loop) => setters.has(loop.counter))?.counter;
      if (counter) return { address, counter, setAt: setters.get(counter) as number };
    }
    return [];
  });
}

/** A place where a local may be read before its call has set it. */
export interface EarlyRead extends Site {
  readonly symbol: Stored;
}

/** Each local takes a search, so in a huge program only the first few of each procedure are followed. */
const MOST_STEPS = 8_000_000;

/** The addresses at which a procedure reads a local, and at which it sets it. */
interface Accesses {
  readonly reads: number[];
  readonly sets: Set<number>;
}

function accessesIn(program: Program, { start, end }: ProcedureBody, locals: readonly Stored[]): Map<Stored, Accesses> {
  const accesses = new Map<Stored, Accesses>(locals.map((local) => [local, { reads: [], sets: new Set() }]));
  let [lastLine, passed] = [NO_LINE, new Set<Stored>()];
  for (let address = start; address < end; address++) {
    const { operation, line } = instructionAt(program, address);
    // Passing a local to a procedure that may change it counts as setting it.
    if (line !== lastLine) [lastLine, passed] = [line, new Set(program.bindings.changedArguments.get(line))];
    const record = (symbol: Stored | undefined, isSet = false): void => {
      if (symbol && (isSet || passed.has(symbol))) accesses.get(symbol)?.sets.add(address);
      else if (symbol) accesses.get(symbol)?.reads.push(address);
    };
    if (operation.kind === "pass") record(operation.array);
    visitReads(operation, (operand) => record(storedIn(operand)));
    record(storedIn(targetOf(operation)), true);
  }
  return accesses;
}

function siteOfRead({ bindings }: Program, { line, at }: Instruction, symbol: Stored): Site {
  const uses: Expression[] = [];
  const targets = new Set<Expression>();
  for (const statement of line.statements) {
    visitParts(statement, { target: (target) => targets.add(target) });
    visitAll(statement, (node) => {
      if (node.at >= at && bindings.meaningOf(node) === symbol) uses.push(node);
    });
  }
  const use = uses.find((node) => !targets.has(node)) ?? uses[0];
  return use ? siteOf(line, use) : (symbol.firstRead as Site);
}

/** Finds, for each of these locals, the first read that some path reaches while it is unset. In doubt, it is set. */
export function earlyReads(program: Program, body: ProcedureBody, locals: readonly Stored[]): EarlyRead[] {
  if (locals.length === 0) return [];
  const entries = program.instructions
    .slice(body.start, body.end)
    .flatMap(({ operation }, index) => subroutinesOf(operation, body.start + index));
  const isWithin = (address: number): boolean => address >= body.start && address < body.end;
  const reachedWithin = (origins: number[], nextOf: (address: number) => readonly number[]): Set<number> =>
    reachedFrom(origins.filter(isWithin), (address) => nextOf(address).filter(isWithin));
  const inSubroutines = reachedWithin(entries, (address) => plainPathsFrom(program, address));
  const followed = locals.slice(0, MOST_STEPS / program.instructions.length);
  return [...accessesIn(program, body, followed)].flatMap(([symbol, { reads, sets }]) => {
    const isSetBySubroutine = [...sets].some((address) => inSubroutines.has(address));
    const unset = reachedWithin([body.start], (address) => {
      const { operation } = instructionAt(program, address);
      if (sets.has(address) || operation.kind === "jump") return [];
      const subroutines = subroutinesOf(operation, address);
      if (subroutines.length > 0) return isSetBySubroutine ? subroutines : [...subroutines, address + 1];
      // A FOR is taken to run at least once.
      return operation.kind === "for" ? [address + 1] : plainPathsFrom(program, address);
    });
    const read = reads.find((address) => unset.has(address));
    return read === undefined ? [] : { symbol, ...siteOfRead(program, instructionAt(program, read), symbol) };
  });
}
