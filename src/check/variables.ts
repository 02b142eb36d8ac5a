import { valuesOf } from "../analysis/value-sets.js";
import { type EarlyRead, earlyReads } from "../analysis/variable-uses.js";
import { FOREIGN_VARIABLES } from "../language/foreign.js";
import { FREE_ARRAY } from "../language/vocabulary.js";
import { type Operand, type Program, type Target, targetOf, visitReads } from "../lowering/instructions.js";
import type { ArraySymbol, Scope, Site, Stored } from "../resolver/symbols.js";
import type { Bounds } from "../text/bounds.js";
import type { Diagnostic } from "../text/diagnostic.js";
import { replacing } from "../text/source.js";
import { closest, MOST_SUGGESTIONS, suggesting } from "../text/spelling.js";
import { note, warn } from "./queries.js";

export type SymbolTest = (symbol: Stored) => boolean;

/** Lists the named variables and arrays that belong to the scope itself, apart from a function's result. */
function ownSymbols(scope: Scope): Stored[] {
  const result = scope.procedure?.result?.symbol;
  return [...scope.variables.values(), ...scope.arrays.values()].filter(
    (symbol) => symbol.scope === scope && symbol !== result && symbol.name !== FREE_ARRAY.name,
  );
}

/** Spells a name as SHARED would, with `()` after an array's. */
const spellingOf = ({ kind, name }: Stored): string => (kind === "array" ? `${name}()` : name);
const firstValueOf = ({ type }: Stored): string => (type === "string" ? "empty" : "0");

function namesakeIn({ variables, arrays }: Scope, { kind, name }: Stored): Stored | undefined {
  return (kind === "array" ? arrays : variables).get(name);
}

/** Finds the undeclared locals that may be read before they are set, and whose names the main program sets. */
export function unsharedLocals(program: Program): EarlyRead[] {
  const { bindings, procedureBodies } = program;
  return procedureBodies.flatMap((body) => {
    const { scope, parameters } = body.procedure;
    const given = new Set(parameters.map(({ symbol }) => symbol));
    const suspects = ownSymbols(scope).filter((symbol) => {
      const isDeclared = symbol.kind === "array" ? symbol.needsDim : bindings.declarations.has(symbol);
      if (isDeclared || symbol.isStatic || given.has(symbol)) return false;
      return symbol.firstRead && namesakeIn(bindings.main, symbol)?.definition;
    });
    return earlyReads(program, body, suspects);
  });
}

export function warnOfUnshared({ symbol, line, span }: EarlyRead): Diagnostic {
  const name = spellingOf(symbol);
  const owner = symbol.scope.procedure?.title;
  const message = `${name} is local to ${owner} and starts as ${firstValueOf(symbol)} at each call; to use the main program's, add SHARED ${name}`;
  return warn("not-shared", line, span, message);
}

/** Warns of arrays that a procedure sets with no DIM or SHARED, but that seem meant for the rest of the program. */
export function unsharedArrays({ bindings }: Program, isWanted: SymbolTest): Diagnostic[] {
  const arrays = bindings.scopes.flatMap((scope) => (scope.arrays.size > 0 ? ownSymbols(scope) : []));
  const read = new Set(arrays.filter(({ firstRead }) => firstRead).map(spellingOf));
  return arrays.flatMap((symbol) => {
    const { definition, firstRead, scope } = symbol;
    if (symbol.kind !== "array" || symbol.needsDim || symbol.isStatic || !definition || !scope.procedure) return [];
    const name = spellingOf(symbol);
    const isInMain = namesakeIn(bindings.main, symbol) !== undefined;
    if (!(isInMain || (!firstRead && read.has(name))) || !isWanted(symbol)) return [];
    const advice = isInMain
      ? `to set the main program's, add SHARED ${name}`
      : `add SHARED ${name} to each procedure that uses it`;
    const message = `${name} is local to ${scope.procedure.title}, so what is set here is lost when the call ends; ${advice}`;
    return warn("not-shared", definition.line, definition.span, message);
  });
}

/** Warns of a FUNCTION that neither assigns to its name nor returns a value, unless it has a faulty line. */
export function unsetResults({ procedureBodies, instructions }: Program): Diagnostic[] {
  return procedureBodies.flatMap(({ procedure, start, end }) => {
    const { name, result, definition } = procedure;
    if (!result || result.symbol.definition) return [];
    const maySet = instructions
      .slice(start, end)
      .some(({ operation }) => operation.kind === "fault" || targetOf(operation) === result.symbol);
    if (maySet) return [];
    const message = `${procedure.title} never sets its result, so that is always ${firstValueOf(result.symbol)}; add ${name} = value, or RETURN value`;
    return warn("no-result", definition.line, definition.span, message);
  });
}

/** Yields the names that a misspelt name in the scope may stand for. */
function* namesSeenIn(scope: Scope, { bindings, vocabulary }: Program): Generator<string> {
  for (const each of new Set([scope, bindings.main])) {
    for (const { name, definition, isShared } of each.variables.values()) {
      if (definition && (each === scope || isShared)) yield name;
    }
    yield* each.constants.keys();
  }
  for (const { name, result } of bindings.procedures.values()) if (result) yield name;
  yield* vocabulary.functions.keys();
}

/** Warns at the first use of each variable, or array without a DIM, that is read but never set. */
export function unsetVariables(program: Program, isWanted: SymbolTest): Diagnostic[] {
  const { bindings, dialect } = program;
  const all = bindings.scopes.flatMap(ownSymbols);
  const unset = all.filter((symbol) => !symbol.definition && symbol.firstRead && isWanted(symbol));
  if (unset.length === 0) return [];
  const setters = new Map(
    all.filter(({ definition }) => definition).map((set) => [spellingOf(set), set.scope.procedure]),
  );
  return unset.map((symbol, index) => {
    const { line, span } = symbol.firstRead as Site;
    const name = spellingOf(symbol);
    const message = `${name} is read but never set, so it is always ${firstValueOf(symbol)}`;
    const setter = setters.get(name);
    if (setter)
      return warn("never-set", line, span, `${message}; ${setter.title} has its own ${name}, which is not SHARED`);
    const remark = FOREIGN_VARIABLES.get(name);
    if (remark) return warn("never-set", line, span, `${message}; ${remark}`);
    const maySuggest = dialect.syntax.longNames && symbol.kind === "variable" && index < MOST_SUGGESTIONS;
    const meant = maySuggest ? closest(name, namesSeenIn(symbol.scope, program)) : undefined;
    return warn("never-set", line, span, message + suggesting(meant), replacing(span, meant));
  });
}

/** Notes variables that are set and never read. A FOR reads its counter, and a caller may read a parameter. */
export function unreadVariables({ bindings, instructions }: Program, isWanted: SymbolTest): Diagnostic[] {
  const used = new Set<Stored | Target>();
  for (const { operation } of instructions) if (operation.kind === "for") used.add(operation.counter);
  for (const { procedure } of bindings.scopes) for (const { symbol } of procedure?.parameters ?? []) used.add(symbol);
  return bindings.scopes.flatMap(ownSymbols).flatMap((symbol) => {
    const { kind, name, definition, firstRead } = symbol;
    if (kind === "array" || !definition || firstRead || used.has(symbol) || !isWanted(symbol)) return [];
    return note("never-read", definition.line, definition.span, `${name} is set but never read`);
  });
}

/** Finds the widest bounds of each subscript, for each array whose DIMs all have constant sizes. */
function constantBounds({ instructions }: Program): Map<ArraySymbol, Bounds[]> {
  const known = new Map<ArraySymbol, Bounds[]>();
  const varying = new Set<ArraySymbol>();
  for (const { operation } of instructions) {
    if (operation.kind !== "dim") continue;
    const { array, lowers, bounds } = operation;
    const uppers = bounds.map((bound) => valuesOf(bound));
    const firsts = lowers.map((lower) => valuesOf(lower));
    if ([...firsts, ...uppers].some(({ stride }) => stride !== 0)) varying.add(array);
    const widest = uppers.map(({ max }, index) => {
      const min = firsts[index]?.min ?? 0;
      const earlier = known.get(array)?.[index] ?? { min, max };
      return { min: Math.min(min, earlier.min), max: Math.max(max, earlier.max) };
    });
    known.set(array, widest);
  }
  for (const array of varying) known.delete(array);
  return known;
}

export function subscriptsOutsideDim(program: Program): Diagnostic[] {
  const known = constantBounds(program);
  const notes: Diagnostic[] = [];
  for (const { operation, line } of known.size > 0 ? program.instructions : []) {
    const inspect = (cell: Operand | undefined): void => {
      if (cell?.kind !== "cell") return;
      cell.subscripts.forEach((subscript, index) => {
        const bounds = known.get(cell.array)?.[index];
        const { min: value, stride } = valuesOf(subscript);
        if (!bounds || stride !== 0 || (value >= bounds.min && value <= bounds.max)) return;
        const message = `the subscript ${value} is outside the DIM of ${cell.array.name}, which allows ${bounds.min} to ${bounds.max}`;
        notes.push(note("outside-dim", line, cell.at, message));
      });
    };
    inspect(targetOf(operation));
    visitReads(operation, inspect);
  }
  // SWAP, and an argument that gets a value back, both read and set their cell.
  return [...new Map(notes.map((each) => [`${each.line}:${each.column} ${each.message}`, each])).values()];
}
