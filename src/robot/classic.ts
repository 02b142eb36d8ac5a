import { Flow } from "../program/flow.js";
import { instructionAt, type Program } from "../program/program.js";
import { type Diagnostic, diagnose } from "../syntax/diagnostic.js";
import { referencesReadBy, targetOf } from "../syntax/walk.js";
import { TURN_OFF } from "./words.js";

interface Call {
  readonly from: number;
  readonly entry: number;
}

/** The main routine, or a subroutine. */
interface Routine {
  readonly body: ReadonlySet<number>;
  readonly calls: readonly Call[];
}

function breach(program: Program, address: number, rule: string, at?: number): Diagnostic {
  const { line, statement } = instructionAt(program, address);
  return diagnose("error", line, at ?? statement.at, `the course's rules allow ${rule}`);
}

function firstVariable(program: Program): Diagnostic | undefined {
  const { instructions, names } = program;
  for (const [address, { statement }] of instructions.entries()) {
    const set = statement.kind === "dim" ? statement.target : targetOf(statement);
    const used = set ?? referencesReadBy(statement).find((read) => !names.functionOf(read) && !names.isTab(read));
    if (used) return breach(program, address, `no variables, but this uses the variable ${used.name}`, used.at);
  }
  return undefined;
}

function routineAt(entry: number, flow: Flow): Routine {
  const body = flow.reachableFrom(entry, false);
  const calls = [...body].flatMap((from) =>
    flow
      .jumpsAt(from)
      .flatMap((jump) => (jump.isCall ? flow.addressesOf(jump).map((to) => ({ from, entry: to })) : [])),
  );
  return { body, calls };
}

/** Every routine that a GOSUB anywhere in the program names, by its entry. */
function subroutinesOf({ instructions }: Program, flow: Flow): Map<number, Routine> {
  const calls = instructions.flatMap((_, address) => flow.jumpsAt(address).filter(({ isCall }) => isCall));
  return new Map(
    [...new Set(calls.flatMap((jump) => flow.addressesOf(jump)))].map((entry) => [entry, routineAt(entry, flow)]),
  );
}

function firstRecursion(program: Program, subroutines: ReadonlyMap<number, Routine>): Diagnostic | undefined {
  for (const [entry, { calls }] of subroutines) {
    const reached = new Set(calls);
    for (const call of reached) {
      if (call.entry === entry)
        return breach(program, call.from, "no recursion, but this GOSUB can call a subroutine that is still running");
      for (const further of subroutines.get(call.entry)?.calls ?? []) reached.add(further);
    }
  }
  return undefined;
}

function misplacedTurnOff(
  program: Program,
  flow: Flow,
  subroutines: ReadonlyMap<number, Routine>,
): Diagnostic | undefined {
  const [first, second] = program.instructions.flatMap(({ statement }, address) =>
    statement.kind === "command" && statement.name === TURN_OFF ? address : [],
  );
  if (first === undefined) return breach(program, 0, `exactly one ${TURN_OFF}, but the program has none`);
  if (second !== undefined) return breach(program, second, `only one ${TURN_OFF}, and this is a second`);
  const isInMain =
    flow.reachableFrom(0, false).has(first) && ![...subroutines.values()].some(({ body }) => body.has(first));
  return isInMain ? undefined : breach(program, first, `${TURN_OFF} only in the main routine`);
}

/** The first breach of each of the course's rules: no variables, no recursion, and one TURN_OFF, in the main routine. */
export function breachesOfClassicRules(program: Program): Diagnostic[] {
  const flow = new Flow(program);
  const subroutines = subroutinesOf(program, flow);
  return [
    firstVariable(program),
    firstRecursion(program, subroutines),
    misplacedTurnOff(program, flow, subroutines),
  ].flatMap((found) => found ?? []);
}
