// The JavaScript library, which index.ts exports. Each function takes a program's text and options. A fault in the
// program comes back as a diagnostic, and only a caller's mistake throws.
//
// `createMachine`, in this file, loads a program and wraps the VM's `Machine` so that the caller can run it a budget at
// a time. debugger.ts adds access to its variables and position, and calls.ts to its procedures. run.ts runs a program
// to its end from a list of answers. tools.ts has `check`, `renumber` and `translate`. source.ts has what they all
// take: the text, its options and added words.

import type { Value } from "../language/numbers.js";
import type { Diagnostic } from "../text/diagnostic.js";
import { type BreakTest, resumingFrom, SLICE } from "../vm/drive.js";
import { Machine } from "../vm/machine.js";
import { Runtime, type Screen } from "../vm/runtime.js";
import { Calls, type Stop } from "./calls.js";
import { type Debugger, debuggerOf } from "./debugger.js";
import { loadSource, type SourceOptions } from "./source.js";

export interface MachineOptions extends SourceOptions {
  /** Takes the program's output, a piece at a time. */
  readonly write?: ((text: string) => void) | undefined;
  /** Takes the warning that a run gives when whole numbers first drop a fraction, if no dialect was named. */
  readonly warn?: ((warning: Diagnostic) => void) | undefined;
  /** CLS calls this. By default it does nothing. */
  readonly clearScreen?: (() => void) | undefined;
  /** LOCATE, COLOR and BEEP act on this. By default they do nothing. */
  readonly screen?: Screen | undefined;
  /** Whether INKEY$ and a bare SLEEP stop the run for a "key". By default no key is ever pressed. */
  readonly hasKeys?: boolean | undefined;
  /** Gives the time in milliseconds, from any start. With it, a run stops to "sleep". By default time is simulated. */
  readonly now?: (() => number) | undefined;
  /** Whether INPUT writes its prompts. It does by default. */
  readonly prompts?: boolean | undefined;
  /** A whole number that makes RND repeatable. */
  readonly seed?: number | undefined;
  /** The run fails after this many statements, or as much work in slow ones. */
  readonly maxSteps?: number | undefined;
  /** The run fails rather than write more than this many UTF-16 units. */
  readonly maxOutput?: number | undefined;
}

/** One run of a program. It shares nothing with any other. */
export interface BasicMachine extends Debugger {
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
}

function checkLimit(name: string, limit: number): void {
  if (limit !== Infinity && !(Number.isSafeInteger(limit) && limit >= 0)) {
    throw new RangeError(`${name} must be a whole number, 0 or more, or Infinity`);
  }
}

/** Checks the options and loads a program. The machine must not be run if the program has errors. */
export function loadMachine(source: string, options: MachineOptions, mayWait: boolean): Machine {
  const { write = () => undefined, prompts, seed, hasKeys, now, screen } = options;
  const { maxSteps = Infinity, maxOutput = Infinity } = options;
  checkLimit("maxSteps", maxSteps);
  checkLimit("maxOutput", maxOutput);
  if (seed !== undefined && !Number.isSafeInteger(seed)) throw new RangeError("seed must be a whole number");
  const { program } = loadSource(source, options, { mayWait }).loaded;
  const clearScreen = (): boolean => {
    options.clearScreen?.();
    return options.clearScreen !== undefined;
  };
  const host = { write, clearScreen, screen: () => screen, hasKeys, now, seed, maxOutput };
  const stepLimit = { steps: maxSteps, boundsWork: true, setBy: "maxSteps" };
  return new Machine(program, new Runtime(host), { stepLimit, prompts, warn: options.warn });
}

/** Loads a program, to be run by budgets. By default it has no step limit and no output limit. */
export function createMachine(source: string, options: MachineOptions = {}): BasicMachine {
  const machine = loadMachine(source, options, true);
  const { errors } = machine.program;
  const refusal: Stop | undefined = errors[0] && { reason: "failed", diagnostic: errors[0] };
  const calls = new Calls(machine);
  const controls = debuggerOf(machine, calls);
  const isBreakpoint: BreakTest = ({ row }) => controls.breakpoints.has(row);
  /** A run that has paused must be able to leave its breakpoint. */
  const resumed = new Map<Machine, BreakTest>();
  let isRunning = false;
  machine.runtime.printer.writesOnlyAtFlush = true;

  function refuseIf(isBusy: boolean, method: string): void {
    if (isBusy) throw new Error(`a callback or a word cannot call ${method} while its machine is running`);
  }

  /** Runs the open call, or else the main program, for a budget or else for a step. */
  function advance(budget?: number): Stop {
    if (refusal) return refusal;
    const { active } = calls;
    const mayPause = budget !== undefined && controls.breakpoints.size > 0;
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
    ...controls,
    errors,
    goTo(line) {
      refuseIf(calls.active.isInWord, "goTo");
      calls.close();
      controls.goTo(line);
      resumed.clear();
    },
    run(budget) {
      refuseIf(calls.active.isInWord, "run");
      if (!(budget > 0)) throw new RangeError("the budget must be a number above 0");
      return advance(budget);
    },
    step() {
      refuseIf(calls.active.isInWord, "step");
      return advance();
    },
    call(name, ...values) {
      refuseIf(isRunning, "call");
      if (calls.machine) resumed.delete(calls.machine);
      return refusal ?? calls.begin(name, values) ?? advance(SLICE);
    },
    answer: (line) => calls.active.answer(line === undefined ? line : String(line)),
    press: (key) => calls.active.press(key === undefined ? key : String(key)),
  };
}
