import { Flow } from "../program/flow.js";
import { instructionAt, type Program } from "../program/program.js";
import { type Diagnostic, diagnose } from "../syntax/diagnostic.js";
import { referencesReadBy, targetOf } from "../syntax/walk.js";
import { TURN_OFF } from "./words.js";

/** For each subroutine, or set of them that a computed GOSUB chooses from: its entries and the addresses that call it. */
type Calls = readonly { readonly entries: readonly number[]; readonly callers: number[] }[];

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

function callsIn({ instructions }: Program, flow: Flow): Calls {
  const calls = new Map<number | readonly number[] | undefined, Calls[number]>();
  for (const address of instructions.keys()) {
    for (const jump of flow.jumpsAt(address).filter(({ isCall }) => isCall)) {
      const key = jump.isConstant ? jump.reaches[0] : jump.reaches;
      const call = calls.get(key) ?? { entries: flow.addressesOf(jump), callers: [] };
      call.callers.push(address);
      calls.set(key, call);
    }
  }
  return [...calls.values()];
}

/** A GOSUB recurses if it can be reached from where it goes. */
function firstRecursion(program: Program, flow: Flow, calls: Calls): Diagnostic | undefined {
  for (const { entries, callers } of calls) {
    const reached = flow.reachableFrom(entries, true);
    const caller = callers.find((address) => reached.has(address));
    if (caller === undefined) continue;
    return breach(program, caller, "no recursion, but this GOSUB can call a subroutine that is still running");
  }
  return undefined;
}

function misplacedTurnOff(program: Program, flow: Flow, calls: Calls): Diagnostic | undefined {
  const [first, second] = program.instructions.flatMap(({ statement }, address) =>
    statement.kind === "command" && statement.name === TURN_OFF ? address : [],
  );
  if (first === undefined) return breach(program, 0, `exactly one ${TURN_OFF}, but the program has none`);
  if (second !== undefined) return breach(program, second, `only one ${TURN_OFF}, and this is a second`);
  const subroutines = calls.flatMap(({ entries }) => entries);
  const isInMain = flow.reachableFrom([0], false).has(first) && !flow.reachableFrom(subroutines, false).has(first);
  return isInMain ? undefined : breach(program, first, `${TURN_OFF} only in the main routine`);
}

/** The first breach of each of the course's rules: no variables, no recursion, and one TURN_OFF, in the main routine. */
export function breachesOfClassicRules(program: Program): Diagnostic[] {
  const flow = new Flow(program);
  const calls = callsIn(program, flow);
  return [firstVariable(program), firstRecursion(program, flow, calls), misplacedTurnOff(program, flow, calls)].flatMap(
    (found) => found ?? [],
  );
}
