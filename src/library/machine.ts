// The JavaScript library, which index.ts exports. Each function takes a program's text and options. A fault in the
// program comes back as a diagnostic, and only a caller's mistake throws.
//
// `createMachine`, in this file, loads a program and wraps the VM's `Machine` so that the caller can run it a budget at
// a time. variables.ts gives it access to the variables, and calls.ts to its procedures. run.ts runs a program
// to its end from a list of answers. tools.ts has `check`, `renumber` and `translate`. source.ts has what they all
// take: the text, its options and added words.

import type { Value } from "../language/numbers.js";
import { procedureAt } from "../lowering/instructions.js";
import type { Variable } from "../resolver/symbols.js";
import type { Diagnostic } from "../text/diagnostic.js";
import { type BreakTest, resumingFrom, SLICE } from "../vm/drive.js";
import { currentProcedure, type Inspection, inspect } from "../vm/inspection.js";
import { Machine, type MachineSettings } from "../vm/machine.js";
import { type Host, Runtime, type Screen } from "../vm/runtime.js";
import { Calls, type Stop } from "./calls.js";
import { loadSource, type SourceOptions } from "./source.js";
import { datumOf, locate, withinLimits } from "./variables.js";

export interface MachineOptions
  extends SourceOptions,
    Pick<Host, "hasKeys" | "now" | "seed" | "maxOutput">,
    Pick<MachineSettings, "prompts" | "warn"> {
  /** Takes the program's output, a piece at a time. */
  readonly write?: ((text: string) => void) | undefined;
  /** CLS calls this. By default it does nothing. */
  readonly clearScreen?: (() => void) | undefined;
  /** LOCATE, COLOR and BEEP act on this. By default they do nothing. */
  readonly screen?: Screen | undefined;
  /** The run fails after this many statements, or as much work in slow ones. */
  readonly maxSteps?: number | undefined;
}

/** One run of a program, which shares nothing with any other. A line is a row of the file, counted from 1. */
export interface BasicMachine {
  /** There is an error for each faulty line. If there are any, `run` fails with the first and nothing runs. */
  readonly errors: readonly Diagnostic[];
  /** Runs about `budget` statements, or fewer if they are slow ones, and says why it stopped. */
  run(budget: number): Stop;
  /**
   * Gives a line, or undefined for the end of input, to a run that has stopped for input. The result is a warning if
   * the line was refused, in which case the next `run` asks again.
   */
  answer(line: string | undefined): Diagnostic | undefined;
  /** Gives a key to a run that has stopped for one: "" if none was pressed, or undefined for the end of input. */
  press(key: string | undefined): void;
  /** Runs exactly one statement, or the rest of one that has stopped for something, and then gives "paused". */
  step(): Stop;
  /**
   * Runs a SUB or FUNCTION for a budget of a million, and abandons any unfinished call. Until a stop is "returned",
   * "ended" or "failed", the other members act on the call. After that they act on the main program again.
   */
  call(name: string, ...values: Value[]): Stop;
  /** The lines before which `run` pauses. With any here, it is slower. */
  readonly breakpoints: Set<number>;
  /** Gives a copy of the place, the variables and the open calls. */
  inspect(): Inspection;
  /** Reads a variable as the next statement sees it or, with subscripts, an array's cell. */
  get(name: string, subscripts?: readonly number[]): Value;
  set(name: string, value: Value, subscripts?: readonly number[]): void;
  /** Goes on from the start of a line. Going from a procedure to the main program closes every open call. */
  goTo(line: number): void;
}

/** Checks the options and loads a program. The machine must not be run if the program has errors. */
export function loadMachine(source: string, options: MachineOptions, mayWait: boolean): Machine {
  const { write = () => undefined, prompts, warn, seed, hasKeys, now, screen } = options;
  const { maxSteps = Infinity, maxOutput = Infinity } = options;
  for (const [name, limit] of Object.entries({ maxSteps, maxOutput })) {
    if (limit !== Infinity && !(Number.isSafeInteger(limit) && limit >= 0))
      throw new RangeError(`${name} must be a whole number, 0 or more, or Infinity`);
  }
  if (seed !== undefined && !Number.isSafeInteger(seed)) throw new RangeError("seed must be a whole number");
  const { program } = loadSource(source, options, { mayWait, hasOwnClock: now !== undefined }).loaded;
  const clearScreen = (): boolean => {
    options.clearScreen?.();
    return options.clearScreen !== undefined;
  };
  const host = { write, clearScreen, screen: () => screen, hasKeys, now, seed, maxOutput };
  const stepLimit = { steps: maxSteps, boundsWork: true, setBy: "maxSteps" };
  return new Machine(program, new Runtime(host), { stepLimit, prompts, warn });
}

/** Loads a program, to be run by budgets. By default it has no step limit and no output limit. */
export function createMachine(source: string, options: MachineOptions = {}): BasicMachine {
  const machine = loadMachine(source, options, true);
  const { program, runtime } = machine;
  const { errors } = program;
  const refusal: Stop | undefined = errors[0] && { reason: "failed", diagnostic: errors[0] };
  const calls = new Calls(machine);
  const dropFrames = runtime.memory.checkpoint(program.bindings.scopes, 0);
  const setByHand = new Set<Variable>();
  const breakpoints = new Set<number>();
  const isBreakpoint: BreakTest = ({ row }) => breakpoints.has(row);
  /** A run that has paused must be able to leave its breakpoint. */
  const resumed = new Map<Machine, BreakTest>();
  let isRunning = false;

  function refuseIfRunning(method: string): void {
    if (isRunning) throw new Error(`a callback or a word cannot call ${method} while its machine is running`);
  }

  /** Runs the open call, or else the main program, for a budget or else for a step. */
  function advance(budget?: number): Stop {
    if (refusal) return refusal;
    const { active } = calls;
    const mayPause = budget !== undefined && breakpoints.size > 0;
    active.pausesBefore = mayPause ? (resumed.get(active) ?? isBreakpoint) : undefined;
    isRunning = true;
    try {
      const stop = budget === undefined ? active.step() : active.run(budget);
      if (stop.reason === "paused") resumed.set(active, resumingFrom(active, isBreakpoint));
      return calls.settle(stop);
    } finally {
      isRunning = false;
    }
  }

  return {
    errors,
    breakpoints,
    inspect() {
      const assigned = [machine, calls.machine].flatMap((each) => each?.assignedVariables() ?? []);
      return inspect(calls.active, { variables: new Set([...assigned, ...setByHand]) });
    },
    get: (name, subscripts = []) => locate(calls.active, name, subscripts).read(),
    set(name, value, subscripts = []) {
      const { type, variable, write } = locate(calls.active, name, subscripts);
      withinLimits(() => write(datumOf(machine, type, name, value)));
      if (variable && !variable.scope.procedure) setByHand.add(variable);
    },
    goTo(row) {
      refuseIfRunning("goTo");
      calls.close();
      const address = program.instructions.findIndex(({ line, begins }) => line.row === row && begins === "line");
      if (address < 0) throw new RangeError(`line ${row} of the file holds no statement`);
      const procedure = procedureAt(program, address);
      if (procedure !== currentProcedure(machine)) {
        if (procedure) throw new RangeError(`${procedure.title} can be entered only by a call`);
        dropFrames();
        machine.closeCalls();
      }
      machine.jump(address);
      resumed.clear();
    },
    run(budget) {
      refuseIfRunning("run");
      if (!(budget > 0)) throw new RangeError("the budget must be a number above 0");
      return advance(budget);
    },
    step() {
      refuseIfRunning("step");
      return advance();
    },
    call(name, ...values) {
      refuseIfRunning("call");
      if (calls.machine) resumed.delete(calls.machine);
      return refusal ?? calls.begin(name, values) ?? advance(SLICE);
    },
    answer: (line) => calls.active.answer(line === undefined ? line : String(line)),
    press: (key) => calls.active.press(key === undefined ? key : String(key)),
  };
}
