// The virtual machine. It takes a lowered Program, which is a flat list of instructions, and a Runtime, which holds the
// variables and devices. `run(budget)` runs about that many statements and returns a Stop that says why it returned:
// the program ended or failed, it needs input, a key or time, or the budget is spent. It never blocks, so Ctrl-C, step
// limits, the debugger and animation are all loops around `run`.
//
// There is no interpreter. The engine compiles instructions to JavaScript as they are reached. The machine gives that
// code fuel, which is a number of steps, and acts on the signal that the code leaves in the registers.
//
//   compile/         the engine, the code generator and the optimiser for hot code; start at engine.ts
//   state/           variables, arrays, strings, open loops, saved locals and the registers
//   devices/         the printer, answers to INPUT, keys, the screen and random numbers
//   words/           the built-in statements and functions, which vocabularies.ts gathers for each dialect
//   runtime.ts       the state that outlives a run, and the Host through which it reaches the world
//   stop.ts          the reasons to stop, and waiting for a key, the clock or a promise
//   operations.ts    helpers that compiled code calls; faults.ts has the errors that they throw
//   fraction-watch.ts  the warning for a fraction that whole numbers drop
//   effort.ts        the meter of slow work, which ends a budget early
//   inspection.ts    the debugger's view of a stopped machine
//   drive.ts         ways of running a machine that its callers share

import { QBASIC_DIRECTIVE, withDirectives } from "../language/directives.js";
import { IN_QBASIC } from "../language/foreign.js";
import { kindOfType } from "../language/numbers.js";
import type { Input, Instruction, OperationOf, Program } from "../lowering/instructions.js";
import { instructionAt, targetOf } from "../lowering/instructions.js";
import type { ParsedLine } from "../parser/tree.js";
import type { Variable } from "../resolver/symbols.js";
import { countCharacters, isLongerThan } from "../text/characters.js";
import type { Code } from "../text/codes.js";
import { type Diagnostic, diagnose, type Place, placeOf, type Severity } from "../text/diagnostic.js";
import { LIMITS, MEBI } from "../text/limits.js";
import { counted } from "../text/wording.js";
import { DEFAULT_TUNING, Engine, type Tuning } from "./compile/engine.js";
import { Profile } from "./compile/unit.js";
import { Answers } from "./devices/answers.js";
import { Effort } from "./effort.js";
import { RunFault, tooLong } from "./faults.js";
import { FractionWatch } from "./fraction-watch.js";
import type { Runtime } from "./runtime.js";
import { NO_LOOP } from "./state/loops.js";
import { NO_WORD, Registers, Signal } from "./state/registers.js";
import { PendingWait, type Stop } from "./stop.js";

/** A GOSUB or a call that has yet to return. */
export interface CallState {
  /** The procedure's title, such as "SUB GREET". It is undefined for a GOSUB. */
  readonly procedure: string | undefined;
  readonly from: Place;
}

export interface StepLimit {
  /** The run fails when it is about to start one statement more than this. */
  readonly steps: number;
  /** Whether it also fails after far more work than those statements usually do. Set it if nobody can interrupt. */
  readonly boundsWork?: boolean;
  /** The setting that the error names. */
  readonly setBy: string;
}

export interface MachineSettings {
  readonly stepLimit?: StepLimit | undefined;
  /** Whether INPUT prints its prompts. It does by default. */
  readonly prompts?: boolean | undefined;
  readonly pauseOnStop?: boolean;
  /** Takes the warning for the first fraction that whole numbers drop, after the output so far. */
  readonly warn?: ((warning: Diagnostic) => void) | undefined;
  readonly tuning?: Partial<Tuning>;
}

/** This keeps the fuel a small integer in every JavaScript engine. */
const MOST_FUEL = 2 ** 29;
const CALLS_SHOWN = 5;

/** Measured in a 64-bit V8: what each part of a loaded program takes, and the most that its compiled code does. */
const BYTES = { token: 100, line: 200, instruction: 200, slot: 600, dataItem: 130, code: 200 * MEBI };
/** A program is charged at most this share of the memory limit, so the largest can still have strings and arrays. */
const PROGRAM_SHARE = 11 / 12;

function bytesOfProgram({ listing, instructions, bindings, data }: Program): number {
  const { number, string, array } = bindings.slots.counts;
  const loaded =
    listing.lines.reduce((sum, { tokens }) => sum + BYTES.line + (tokens.length / 3) * BYTES.token, 0) +
    instructions.length * BYTES.instruction +
    (number + string + array) * BYTES.slot +
    data.length * BYTES.dataItem;
  return Math.min(loaded + Math.min(loaded, BYTES.code), LIMITS.memoryBytes * PROGRAM_SHARE) | 0;
}

/** One run of a program, which can be stopped and resumed between any two statements. */
export class Machine {
  /** Called as each line starts. With this or `pausesBefore` set, the machine goes a statement at a time. */
  trace: ((line: ParsedLine) => void) | undefined;
  pausesBefore: ((line: ParsedLine) => boolean) | undefined;
  /** The statements run so far. */
  steps = 0;
  private work = 0;
  private pc: number;
  private outcome: Stop | undefined;
  /** The INPUT that the run has stopped at. Running it again is no new start of its line. */
  private awaited: Input | undefined;
  private readonly registers: Registers;
  private readonly profile: Profile;
  private readonly answers: Answers;
  private readonly waiting: PendingWait;
  private readonly engine: Engine;

  constructor(
    readonly program: Program,
    readonly runtime: Runtime,
    readonly options: MachineSettings = {},
  ) {
    this.pc = program.start;
    this.registers = new Registers(program.instructions.length);
    runtime.memory.reserve(program.bindings.slots);
    runtime.memory.countProgram(bytesOfProgram(program));
    this.profile = new Profile(program.instructions.length);
    this.answers = new Answers(program, runtime);
    this.waiting = new PendingWait(runtime);
    const { registers, profile, answers } = this;
    const { prompts = true, warn } = options;
    const runRoutine = (entry: number, fuel: number): number => this.engine.runRoutine(entry, fuel);
    const fractions = new FractionWatch(program, runtime.printer, warn);
    const context = { fractions, program, runtime, registers, profile, answers, runRoutine, prompts };
    this.engine = new Engine(context, { ...DEFAULT_TUNING, ...options.tuning });
  }

  /** Runs about `budget` statements, or fewer if they are slow ones. Output is flushed before it returns. */
  run(budget: number): Stop {
    return this.runUntil(this.steps + Math.max(1, Math.ceil(budget)), true);
  }

  /** Runs one statement, or the rest of one that has stopped for something. It then stops as "paused". */
  step(): Stop {
    for (;;) {
      const [from, { line, at }] = [this.pc, this.instruction];
      const stop = this.stepOnce();
      const isNextMember = this.pc > from && this.instruction.line === line && this.instruction.at === at;
      if (stop.reason !== "paused" || !isNextMember) return stop;
    }
  }

  /** Each member of a list such as READ A,B counts as a step of its own. */
  private stepOnce(): Stop {
    const isUnderWay = this.waiting.isOn || (this.awaited !== undefined && this.instruction.begins === undefined);
    const until = this.steps + Number(!isUnderWay);
    for (;;) {
      const stop = this.runUntil(until, false);
      if (stop.reason !== "budget") return stop;
      const { begins, operation } = this.instruction;
      if (this.steps < until || !begins || this.waiting.isOn) continue;
      return operation.kind === "finish" ? this.run(1) : { reason: "paused" };
    }
  }

  private runUntil(until: number, mayOverrun: boolean): Stop {
    if (this.outcome) return this.outcome;
    const { runtime, registers } = this;
    const { stepLimit } = this.options;
    if (stepLimit?.boundsWork && this.work > Effort.allowance(stepLimit.steps))
      return this.failAtLimit(`after more work than the limit set by ${stepLimit.setBy} allows`);
    try {
      const stop = this.finishWait() ?? this.execute(until, mayOverrun);
      if (stop.reason === "ended") this.outcome = stop;
      return stop;
    } catch (thrown) {
      if (!(thrown instanceof RunFault)) throw thrown;
      this.pc = registers.faultPlace?.address ?? this.pc;
      const advice = thrown.code === "overflow" && this.program.doubtsOn ? `; larger ones are ${IN_QBASIC}` : "";
      return this.fail(thrown.code, thrown.message + advice, registers.faultPlace?.at);
    } finally {
      runtime.printer.flush();
      this.work += runtime.effort.takeWork();
    }
  }

  /** Completes a word whose wait is over. If it is still waiting, returns the reason to stop. */
  private finishWait(): Stop | undefined {
    const { waiting, runtime } = this;
    const { stop } = waiting;
    if (stop || !waiting.isOn) return stop;
    const { word, target, at } = this.instruction.operation as OperationOf<"command">;
    this.registers.faultPlace = { address: this.pc, at };
    const result = waiting.finish();
    if (target && result !== undefined) runtime.memory.write(target, result);
    this.registers.faultPlace = undefined;
    if (word.endsRun) return { reason: "ended" };
    this.pc++;
    return undefined;
  }

  private execute(until: number, mayOverrun: boolean): Stop {
    const { registers, runtime, options } = this;
    const limit = options.stepLimit?.steps ?? Infinity;
    while (runtime.effort.spent <= Effort.SLICE) {
      // The rest of a statement that has been counted needs no fuel.
      const isStep = this.instruction.begins !== undefined;
      if (isStep && this.steps >= until) break;
      if (isStep && this.steps >= limit) {
        if (this.instruction.operation.kind === "finish") return { reason: "ended" };
        const statements = counted(this.steps, "statement");
        return this.failAtLimit(`at the limit of ${statements} set by ${options.stepLimit?.setBy}`);
      }
      if (this.trace || this.pausesBefore) {
        const { line, begins } = this.instruction;
        const startsLine = begins === "line" && !this.awaited;
        if (startsLine && this.pausesBefore?.(line)) return { reason: "paused" };
        if (startsLine && this.trace) {
          runtime.printer.flush();
          runtime.effort.wait(Effort.REDRAW);
          this.trace(line);
        }
        this.runPlain(Number(isStep));
      } else {
        const fuel = Math.max(0, Math.min(until - this.steps, MOST_FUEL));
        if (!(mayOverrun && this.runHot(fuel, limit - this.steps))) this.runPlain(Math.min(fuel, limit - this.steps));
      }
      this.awaited = undefined;
      if (registers.signal !== Signal.none) return this.takeSignal();
    }
    return { reason: "budget" };
  }

  private runPlain(fuel: number): void {
    this.pc = this.engine.runPlain(this.pc, fuel);
    this.steps += this.engine.stepsRun;
  }

  /** Returns whether hot code made any progress. */
  private runHot(wanted: number, stepsLeft: number): boolean {
    const { engine, registers } = this;
    const [head, depth] = [this.pc, registers.depth];
    this.pc = engine.runHot(head, wanted, stepsLeft);
    this.steps += engine.stepsRun;
    return engine.stepsRun !== 0 || this.pc !== head || registers.depth !== depth;
  }

  private takeSignal(): Stop {
    const { signal, wait } = this.registers;
    this.registers.signal = Signal.none;
    if (signal === Signal.thrown) throw this.registers.thrown;
    if (signal === Signal.wait && wait) {
      this.waiting.begin(wait, this.steps, this.work);
      return this.waiting.stop ?? { reason: "budget" };
    }
    if (signal === Signal.input) return this.ask(this.instruction.operation as Input);
    return { reason: signal === Signal.stop && this.options.pauseOnStop ? "paused" : "ended" };
  }

  private ask(input: Input): Stop {
    this.awaited = input;
    const prompt = this.answers.promptFor(input);
    if (this.options.prompts !== false) this.runtime.printer.text(prompt);
    const wants = input.group.slice(input.position).map(kindOfType);
    return { reason: "input", prompt, wants, ...(input.staysOnLine && { staysOnLine: true }) };
  }

  private failAtLimit(when: string): Stop {
    return this.fail("step-limit", `stopped ${when}; is this an endless loop?`);
  }

  private fail(code: Code, message: string, at?: number): Stop {
    this.outcome = { reason: "failed", diagnostic: this.diagnose("error", code, message, at) };
    return this.outcome;
  }

  /**
   * Gives a line to the INPUT that is waiting, or undefined for the end of input. The next `run` goes
   * on, asks again or fails. If the line is dropped, the result may say why.
   */
  answer(line: string | undefined): Diagnostic | undefined {
    const input = this.awaited;
    if (!input || this.outcome) throw new Error("the machine is not waiting for input");
    const { printer } = this.runtime;
    printer.atColumn(input.staysOnLine ? printer.column + countCharacters(line ?? "") : 0);
    if (!input.staysOnLine) printer.row++;
    this.waiting.end();
    if (line === undefined)
      this.fail("end-of-input", "end of input: this INPUT needs an answer, but there are no more");
    else if (isLongerThan(line, LIMITS.stringLength)) this.fail("limit", tooLong("the line of input").message);
    else {
      const complaint = this.answers.accept(line, input);
      if (!complaint) return undefined;
      if (input.staysOnLine && this.options.prompts !== false) printer.newline();
      const warning = diagnose("warning", "bad-answer", this.instruction.line, this.instruction.at, complaint);
      return this.program.doubtsOn && /\.\d/.test(line) ? withDirectives(warning, [QBASIC_DIRECTIVE]) : warning;
    }
    return undefined;
  }

  /** Gives a key to the word that is waiting: "" if none was pressed, or undefined for the end of input. */
  press(key: string | undefined): void {
    if (!this.waiting.isForKey || this.outcome) throw new Error("the machine is not waiting for a key");
    if (key === undefined) this.fail("end-of-input", "end of input: this needs a key, but there are no more");
    this.waiting.press(key ?? "");
  }

  get counters(): Engine["counters"] {
    return this.engine.counters;
  }

  /** Whether compiled code is running, and has called the embedder. */
  private get isInWord(): boolean {
    return this.registers.wordAddress !== NO_WORD;
  }

  /** The address of `instruction`. */
  get address(): number {
    return this.isInWord ? this.registers.wordAddress : this.pc;
  }

  /** The address after each open GOSUB or call, from the outermost. It is good only until the machine runs again. */
  get returnAddresses(): Int32Array {
    const { returns, depth, wordDepth } = this.registers;
    return returns.subarray(0, this.isInWord ? wordDepth : depth);
  }

  /** The statement that comes next, that has called a word, or that ended the run. */
  get instruction(): Instruction {
    return instructionAt(this.program, this.address);
  }

  /** Describes the calls that go back to some of the `returnAddresses`, from the inside out. */
  callsAt(returnAddresses: Int32Array): CallState[] {
    return Array.from(returnAddresses.toReversed(), (address) => {
      const { operation, line, at } = instructionAt(this.program, address - 1);
      const call = operation.kind === "call" ? operation : undefined;
      return { procedure: call?.procedure.title, from: placeOf(line, call?.at ?? at) };
    });
  }

  /** Makes a diagnostic at the current statement, which lists the open GOSUBs and calls. */
  diagnose(severity: Severity, code: Code, message: string, at: number = this.instruction.at): Diagnostic {
    const diagnostic = diagnose(severity, code, this.instruction.line, at, message);
    const { depth } = this.registers;
    const calls = this.callsAt(this.returnAddresses.subarray(-CALLS_SHOWN));
    const innermost = calls.map(({ from, procedure }) => (procedure === undefined ? from : { ...from, procedure }));
    return depth === 0 ? diagnostic : { ...diagnostic, calls: { innermost, open: depth } };
  }

  /** Lists the main program's named variables that the statements run so far have assigned. */
  assignedVariables(): Variable[] {
    return this.program.instructions.flatMap(({ operation }, address) => {
      const target = this.profile.hits[address] ? targetOf(operation) : undefined;
      return target?.kind === "variable" && target.definition && !target.scope.procedure ? target : [];
    });
  }

  /** Goes on from an address as a GOTO would, and gives up whatever the run was waiting for. */
  jump(address: number): void {
    this.pc = address;
    this.outcome = undefined;
    this.awaited = undefined;
    this.waiting.end();
    this.answers.reset();
    this.registers.faultPlace = undefined;
  }

  /** Forgets every open GOSUB, call and loop. */
  closeCalls(): void {
    this.registers.depth = 0;
    this.registers.loop = NO_LOOP;
  }

  /** Starts over at an address, with no GOSUB or loop open. Variables and compiled code are kept. */
  restart(address: number = this.program.start): void {
    this.jump(address);
    this.closeCalls();
    this.steps = 0;
    this.work = 0;
  }
}
