import { storedIn } from "../analysis/variable-uses.js";
import { CALL_FILE, linkCall, parseCall } from "../lowering/direct-call.js";
import { type Input, type Program, visitReads } from "../lowering/instructions.js";
import type { ParsedLine } from "../parser/tree.js";
import type { Scene } from "../robot/drawing/scene.js";
import { whyGoalIsMissed } from "../robot/goal.js";
import type { Robot } from "../robot/robot.js";
import { EMPTY_WORLD, type Task } from "../robot/world.js";
import { type Diagnostic, summarise } from "../text/diagnostic.js";
import { listed, quoted, withCommas } from "../text/wording.js";
import { ENTER } from "../vm/drive.js";
import { Machine, type StepLimit } from "../vm/machine.js";
import { type Host, Runtime } from "../vm/runtime.js";
import type { Stop } from "../vm/stop.js";
import { differenceInLines, differenceInNumbers, differenceInValue, excerptOf } from "./differences.js";
import type { CallStep, Expectation, Test, TestRun, TestStep } from "./exercise.js";
import { PrintedText } from "./printed-text.js";

/** A stretch of a dialogue: what the program printed, or an answer that was typed. */
export interface Turn {
  readonly by: "program" | "test";
  readonly text: string;
}

/** The first run of a test that went wrong. */
export interface FailedRun {
  readonly seed: number;
  /** The last turns of the run, cut to a readable length. */
  readonly dialogue: readonly Turn[];
  /** If the test has worlds, these are the world that was failed and the state in which the robot left it. */
  readonly task: Task | undefined;
  readonly outcome: Scene["outcome"];
}

export interface TestFailure {
  readonly reason: string;
  /** The reason without its particulars, which is the same for students who made the same mistake. */
  readonly cause: string;
  /** The line of the student's file at which it went wrong. */
  readonly line?: number | undefined;
  readonly diagnostic?: Diagnostic;
}

/** The most that a run may print, in UTF-16 units, if its test searches the output. */
const MOST_OUTPUT = 1_000_000;
/** The feedback shows this many of the last turns, and this much of the end of each. */
const KEPT = { turns: 24, length: 2000 };

/** The cause says what was wanted, and the reason adds what came. */
function failure(cause: string, came?: string, line?: number): TestFailure {
  return { reason: came ? `${cause}, but ${came}` : cause, cause, line };
}

const failureIf = (came: string | undefined, wanted: string): TestFailure | undefined =>
  came === undefined ? undefined : failure(wanted, came);

const READS_NO_OUTPUT: readonly TestStep["kind"][] = ["type", "call", "ends"];

/** Leaves out a message's corners, counts and headings. */
const withoutParticulars = (message: string): string =>
  message
    .replace(/: Reeborg is .*|; did you mean .*/, "")
    .replace(/\(\d+, \d+\)/g, "(x, y)")
    .replace(/\b(?:north|south|east|west)(?=, but)|\d[\d,]*(?= beeper|$)/g, "...");

export function failureFrom(diagnostic: Diagnostic): TestFailure {
  const { message, line } = diagnostic;
  return { reason: summarise(diagnostic), cause: withoutParticulars(message), line, diagnostic };
}

/** Runs one program through one test after another. The program must have been loaded with this robot's words. */
export class TestRunner {
  /** The warnings that the runs so far have given. */
  readonly warnings: Diagnostic[] = [];
  private readonly main: Machine;
  /** This is `main`, or else the machine of the latest `call`. */
  private machine: Machine;
  private readonly stepLimit: StepLimit;
  /** The runtime reads the seed afresh at each reset. */
  private readonly host: Host & { seed: number };
  private turns: Turn[] = [];
  /** Whether any step of this run searches the output. */
  private readsOutput = false;
  /** What the program has printed since the last answer. */
  private printed = "";
  /** `printed` as tokens, which are made when a step first searches it. */
  private searchable: PrintedText | undefined;
  /** Where LOCATE last put the cursor, and how long the output was then. */
  private located: { row: number | undefined; column: number | undefined; outputLength: number } | undefined;
  private outputLength = 0;
  private lengthAtBreak = 0;
  /** The latest answer or call, in words such as `"7" was typed`. */
  private lastAction: string | undefined;
  private stop: Stop = { reason: "ended" };

  constructor(
    program: Program,
    private readonly robot: Robot,
    stepLimit: StepLimit,
  ) {
    const ignore = (): void => undefined;
    const screen = { moveCursor: this.moveCursor.bind(this), showCursor: ignore, setColours: ignore, beep: ignore };
    const clearScreen = (): boolean => {
      this.breakLine();
      return true;
    };
    this.host = { seed: 1, hasKeys: true, write: (text) => this.write(text), screen: () => screen, clearScreen };
    this.stepLimit = { ...stepLimit, boundsWork: true };
    const warn = (warning: Diagnostic): number => this.warnings.push(warning);
    this.main = new Machine(program, new Runtime(this.host), { stepLimit: this.stepLimit, warn });
    this.machine = this.main;
  }

  /** Runs the program once, and gives the first thing that goes wrong, if anything does. */
  run({ steps, sometimes = [] }: Test, { seed, task }: TestRun): TestFailure | undefined {
    this.machine = this.main;
    this.host.seed = seed;
    this.readsOutput = sometimes.length > 0 || steps.some(({ kind }) => !READS_NO_OUTPUT.includes(kind));
    this.turns = [];
    this.printed = "";
    this.outputLength = 0;
    this.lengthAtBreak = 0;
    this.located = undefined;
    this.lastAction = undefined;
    this.robot.enter(task?.world ?? EMPTY_WORLD, task?.goal);
    this.main.runtime.reset();
    this.main.restart();
    let found = steps[0]?.kind === "call" ? undefined : this.proceed([]);
    for (const step of steps) found ??= this.take(step);
    if (!task) return found;
    const why = whyGoalIsMissed(this.robot, found ?? this.unansweredQuestion());
    return typeof why === "string" ? { reason: why, cause: withoutParticulars(why) } : why;
  }

  /** Gives all that the last run printed. */
  transcript(): PrintedText {
    const earlier = this.turns.flatMap(({ by, text }) => (by === "program" ? text : []));
    return new PrintedText([...earlier, this.printed].join("\n"));
  }

  /** Describes the last run, as far as it went, for the student's feedback. */
  record(task: Task | undefined): FailedRun {
    const endOf = (text: string): string => (text.length > KEPT.length ? `...${text.slice(-KEPT.length)}` : text);
    const all: Turn[] = [...this.turns, { by: "program", text: this.printed }];
    const turns = all.filter(({ by, text }) => by === "test" || text !== "");
    const dialogue = turns.slice(-KEPT.turns).map(({ by, text }) => ({ by, text: endOf(text) }));
    const { world, track } = this.robot;
    return { seed: this.host.seed, dialogue, task, outcome: task && { world, track: new Set(track) } };
  }

  /** Output that no step reads may be of any length, since only its end is kept, for the feedback. */
  private write(text: string): void {
    this.outputLength += text.length;
    if (this.readsOutput && this.outputLength > MOST_OUTPUT) return;
    this.printed += text;
    if (!this.readsOutput && this.printed.length > 2 * KEPT.length) this.printed = this.printed.slice(-KEPT.length - 1);
  }

  /** Keeps words that are apart on a screen from running together. */
  private breakLine(): void {
    if (this.outputLength > this.lengthAtBreak && this.printed !== "") this.printed += "\n";
    this.lengthAtBreak = this.outputLength;
  }

  /** A move to where the cursor already is breaks no line, so that a word may be placed letter by letter. */
  private moveCursor(row: number | undefined, column: number | undefined): void {
    if (row === undefined && column === undefined) return;
    const { located, outputLength } = this;
    const reached = located?.column && located.column + outputLength - located.outputLength;
    if (row !== located?.row || column !== reached) this.breakLine();
    this.located = { row, column, outputLength };
  }

  /** Runs to the next question or to the end. `keys` are pressed as they are asked for. */
  private proceed(keys: string[]): TestFailure | undefined {
    const { machine } = this;
    this.searchable = undefined;
    for (;;) {
      this.stop = machine.run(Infinity);
      if (this.stop.reason === "failed") return failureFrom(this.stop.diagnostic);
      if (this.readsOutput && this.outputLength > MOST_OUTPUT) {
        const message = `the output is longer than the limit of ${withCommas(MOST_OUTPUT)} characters; is this an endless loop?`;
        return failureFrom(machine.diagnose("error", "output-limit", message));
      }
      if (this.stop.reason === "key" && keys.length > 0) machine.press(keys.shift());
      else if (this.stop.reason !== "budget") return undefined;
    }
  }

  private get isAsking(): boolean {
    return this.stop.reason !== "ended";
  }

  /** Says which stretch of output a step looks at, with a space first. A program that never asks has only one. */
  private get when(): string {
    if (this.lastAction !== undefined) return ` after ${this.lastAction}`;
    return this.isAsking ? " before any answer" : "";
  }

  private take(step: TestStep): TestFailure | undefined {
    const { when } = this;
    switch (step.kind) {
      case "type":
        return this.type(step.answer);
      case "until":
        return this.typeUntil(step.answers, step.text);
      case "call":
        return this.call(step);
      case "ends": {
        const { row } = this.machine.instruction.line;
        const hasEnded = !this.isAsking || this.passClosingPause();
        return hasEnded ? undefined : failure(`the program should have ended${when}`, "it asks for more", row);
      }
      case "expect":
        return this.compare(step);
      case "result":
      case "numbers": {
        const values = step.values.join(", ") || "none";
        const wanted = `${step.kind === "result" ? "the last number" : "the numbers"} printed should be ${values}`;
        const margin = step.within > 0 ? ` (within ${step.within})` : "";
        return failureIf(differenceInNumbers(this.withoutPrompt(), step), wanted + margin + when);
      }
      case "lines": {
        const wanted = `${step.lines.length > 1 ? "the lines" : "the line"} ${listed(step.lines.map(quoted), "and", 5)}`;
        return failureIf(differenceInLines(this.printed, step.lines), `${wanted} should be printed${when}`);
      }
    }
  }

  /**
   * Gives what was printed before the question that is being asked. Unless INPUT has words of its own, the question
   * starts with the unfinished line, as in `PRINT "Number"; I;`, if that does not look like a row of results.
   */
  private withoutPrompt(): string {
    const { printed, stop } = this;
    if (!this.isAsking) return printed;
    const prompt = stop.reason === "input" ? stop.prompt : "";
    const before = printed.slice(0, Math.max(0, printed.length - prompt.length));
    const lineStart = before.lastIndexOf("\n") + 1;
    const line = before.slice(lineStart).trimEnd();
    const isResults = /\d$/.test(line) && (stop.reason === "key" || !/\p{L}/u.test(line));
    return isResults || /\p{L}/u.test(prompt) ? before : before.slice(0, lineStart);
  }

  /** Answers the open question, and says whether the program then ends without reading an INPUT's answer. */
  private passClosingPause(): boolean {
    const { machine, stop, printed } = this;
    const { instructions } = machine.program;
    const { target } = machine.instruction.operation as Partial<Input>;
    const answer = stop.reason === "input" ? storedIn(target) : undefined;
    // These addresses are in lines that are under way, and the set gathers each line that starts later.
    const resumed = [machine.address, ...machine.returnAddresses];
    const started = new Set<ParsedLine>();
    machine.pausesBefore = (line) => !started.add(line);
    if (stop.reason === "input") machine.answer(stop.wants.map(() => "0").join(","));
    // A program may empty the keyboard's buffer before it waits, so the first poll finds no key.
    const failed = this.proceed(stop.reason === "key" ? ["", ENTER] : []);
    machine.pausesBefore = undefined;
    this.printed = printed;
    const resumedAt = new Map(resumed.map((address) => [instructions[address]?.line, address]));
    let isRead = false;
    for (const [address, { operation, line }] of instructions.entries()) {
      if (answer && (started.has(line) || address >= (resumedAt.get(line) ?? Infinity)))
        visitReads(operation, (operand) => (isRead ||= storedIn(operand) === answer));
    }
    return !failed && !this.isAsking && !isRead;
  }

  /** Ends the stretch of output that steps look at. */
  private startTurn(text: string, action: string): void {
    this.turns.push({ by: "program", text: this.printed }, { by: "test", text });
    this.printed = "";
    this.lastAction = action;
  }

  /** A call sees the variables as the call before it left them, if that one returned. Otherwise they start empty. */
  private call({ source, returns, within }: CallStep): TestFailure | undefined {
    const { program, runtime } = this.main;
    const call = linkCall(program, parseCall(program, source, returns !== undefined));
    if ("message" in call) return failure(`${source} cannot be called: ${call.message}`);
    const isFirst = this.machine === this.main || this.machine.returnAddresses.length > 0;
    if (isFirst) runtime.reset();
    const machine = new Machine(call.program, runtime, { stepLimit: this.stepLimit });
    this.machine = machine;
    machine.restart(isFirst ? call.firstStart : call.program.start);
    runtime.printer.atMargin();
    this.startTurn(source, `${source} was called`);
    const failed = this.proceed([]);
    // An error in the call's own text has no line in the student's file.
    if (failed?.diagnostic?.file === CALL_FILE)
      return failure(`${source} cannot be called: ${failed.diagnostic.message}`);
    if (failed) return { ...failed, reason: `when ${source} was called, ${failed.reason}` };
    if (returns === undefined || !call.result) return undefined;
    const wanted = `${source} should return ${call.result.type === "string" ? quoted(returns) : returns}`;
    const instead = this.isAsking ? "it asks for an answer" : "it ends the program";
    if (machine.returnAddresses.length > 0) return failure(wanted, instead, machine.instruction.line.row);
    return failureIf(differenceInValue(runtime.memory.read(call.result), call.result.type, returns, within), wanted);
  }

  private typeUntil(answers: readonly string[], text: string): TestFailure | undefined {
    for (const answer of answers) {
      const failed = this.type(answer);
      if (failed || this.isPrinted(text)) return failed;
      if (!this.isAsking) break;
    }
    const wanted = `"${text}" should be printed after one of the answers ${listed(answers.map(quoted), "or", 5)}`;
    return failure(wanted, `${this.when.trim()} ${excerptOf(this.printed)}${this.isAsking ? "" : " and ended"}`);
  }

  private type(answer: string): TestFailure | undefined {
    if (!this.isAsking) return failure(`the program ended${this.when}, but should have asked for ${quoted(answer)}`);
    this.startTurn(answer, `${quoted(answer)} was typed`);
    if (this.stop.reason === "key") {
      const [first = ENTER, ...rest] = answer;
      this.machine.press(first);
      return this.proceed(rest);
    }
    const complaint = this.machine.answer(answer);
    if (complaint) this.turns.push({ by: "program", text: `${complaint.message}\n` });
    return this.proceed([]);
  }

  private readonly isPrinted = (text: string): boolean => {
    this.searchable ??= new PrintedText(this.printed);
    return this.searchable.includes(text);
  };

  private compare({ when, expect, any, reject }: Expectation): TestFailure | undefined {
    const { isPrinted } = this;
    if (!when.every(isPrinted)) return undefined;
    const inQuotes = (texts: readonly string[]): string[] => texts.map((text) => `"${text}"`);
    const context = this.when + (when.length > 0 ? ` and ${listed(inQuotes(when))} was printed` : "");
    const fail = (wanted: string): TestFailure => failure(wanted + context, excerptOf(this.printed));
    const missing = expect.find((text) => !isPrinted(text));
    if (missing !== undefined) return fail(`"${missing}" should be printed`);
    if (any.length > 0 && !any.some(isPrinted)) return fail(`${listed(inQuotes(any), "or")} should be printed`);
    const unwanted = reject.find(isPrinted);
    return unwanted === undefined ? undefined : fail(`"${unwanted}" should not be printed`);
  }

  private unansweredQuestion(): TestFailure | undefined {
    if (!this.isAsking) return undefined;
    const message =
      this.lastAction === undefined
        ? `a graded program cannot ask for ${this.stop.reason === "key" ? "a key" : "INPUT"}`
        : "the program asks for an answer, but the test has none left";
    return failureFrom(this.machine.diagnose("error", "end-of-input", message));
  }
}
