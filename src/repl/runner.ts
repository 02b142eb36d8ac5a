import { warningsBeforeRun } from "../check/before-run.js";
import { findDirective } from "../language/directives.js";
import { withDoubts } from "../loader/marks.js";
import { noSuchLine, type Program } from "../lowering/instructions.js";
import { link } from "../lowering/link.js";
import { arrangeLines } from "../parser/listing.js";
import type { ParsedLine, Statement } from "../parser/tree.js";
import type { Robot } from "../robot/robot.js";
import { EMPTY_WORLD, type Task } from "../robot/world.js";
import { printable } from "../text/characters.js";
import { type Diagnostic, formatTrace } from "../text/diagnostic.js";
import { type BreakTest, drive, type Outcome, resumingFrom } from "../vm/drive.js";
import { outermostCall, outsideNewCalls } from "../vm/inspection.js";
import { Machine, type StepLimit } from "../vm/machine.js";
import { Runtime, type Screen } from "../vm/runtime.js";
import { CommandFault, PROMPT_FILE, type ReplIO } from "./io.js";
import { KeptVariables } from "./kept-variables.js";
import { namesOn } from "./program/line-check.js";
import type { Workspace } from "./program/workspace.js";

/** The colours and the cursor that one run has asked for. A pause takes them off the screen, and CONT puts them back. */
interface ScreenState {
  text?: number | undefined;
  background?: number | undefined;
  isCursorHidden?: boolean;
}

const recording = (screen: Screen, state: ScreenState): Screen => ({
  moveCursor: (row, column) => screen.moveCursor(row, column),
  beep: () => screen.beep(),
  showCursor(isShown) {
    state.isCursorHidden = !isShown;
    screen.showCursor(isShown);
  },
  setColours(text, background) {
    state.text = text ?? state.text;
    state.background = background ?? state.background;
    screen.setColours(text, background);
  },
});

export interface RunSettings {
  readonly seed?: number | undefined;
  readonly stepLimit?: StepLimit | undefined;
}

/**
 * How far a run goes: until something stops it, to the next line, or to the next line outside the calls it makes. An
 * embedder may also ask for one statement, or hold the run before its first.
 */
export type RunMode = "run" | "step" | "over" | "statement" | "hold";

export interface Run {
  readonly machine: Machine;
  readonly screenState: ScreenState;
  /** Frees the frames of the run's open calls from the memory that all machines share. */
  readonly unwind: () => void;
}

const USE_THE_PROGRAM: readonly Statement["kind"][] = ["goto", "gosub", "on", "read", "restore", "list", "restart"];

/** Says whether a line is a direct line: one typed without a number, and so no part of the program. */
export const isDirect = ({ listing }: Program, { file, number }: Pick<ParsedLine, "file" | "number">): boolean =>
  number === undefined && (listing.numbered || file === PROMPT_FILE);

/**
 * Gives a function that finds where a breakpoint on a row of the text takes effect. That is the first line, from that
 * row on, with a statement that runs. Comments and DATA have none, and calls never pass a procedure's head.
 */
export function breakpointPlacer({ instructions, listing }: Program): (row: number) => ParsedLine | undefined {
  const runs = ({ statements }: ParsedLine): boolean =>
    statements[0]?.kind !== "procedure" && statements.some(({ kind }) => kind !== "data");
  const starts = new Set(instructions.flatMap(({ begins, line }) => (begins === "line" ? line.row : [])));
  const { lines } = listing;
  return (row) => {
    const exact = lines.findIndex((line) => line.row === row);
    const from = exact >= 0 ? exact : lines.findIndex((line) => line.row > row);
    return from < 0 ? undefined : lines.find((line, index) => index >= from && starts.has(line.row) && runs(line));
  };
}

/** Runs the program and direct statements over one set of variables, and keeps a paused run for CONT. */
export class Runner {
  breakpoints = new Set<number>();
  /** The world that the user asked for. It overrides the program's own. */
  world: Task | undefined;
  /** The rows of the text on which an embedder has set breakpoints. */
  protected breakRows: ReadonlySet<number> = new Set();
  protected mode: RunMode = "run";
  /** Whether a map is written after each run in which the robot has acted. */
  protected drawsMaps = true;
  private isTracing = false;
  /** Each RUN may warn once of a dropped fraction, and the direct lines after it do not repeat that. */
  private hasWarnedOfFraction = false;
  /** The screen state of the current run. */
  private screenState: ScreenState = {};
  private kept: KeptVariables | undefined;
  /** The paused runs, each with the program's text then. There are several if a direct GOSUB has paused too. */
  private paused: (Run & { readonly text: string })[] = [];

  constructor(
    protected readonly io: ReplIO,
    protected readonly workspace: Workspace,
    readonly robot: Robot,
    readonly settings: RunSettings,
  ) {}

  /** The variables that runs and direct lines share. A change of dialect starts them afresh. */
  get variables(): KeptVariables {
    const { io, workspace } = this;
    const { dialect } = workspace.language;
    if (this.kept?.dialect === dialect) return this.kept;
    const screen = (): Screen | undefined => {
      const real = io.devices?.screen?.();
      return real && recording(real, this.screenState);
    };
    const runtime = new Runtime({ ...io.devices, screen, write: io.output, seed: this.settings.seed });
    this.kept = new KeptVariables(workspace, runtime, dialect);
    return this.kept;
  }

  setTracing(isOn: boolean): void {
    this.isTracing = isOn;
  }

  /** Forgets the variables and any paused run. */
  clear(): void {
    this.kept = undefined;
    this.paused = [];
  }

  /** The run that was paused last, while its variables still exist. */
  get pausedMachine(): Machine | undefined {
    const machine = this.paused.at(-1)?.machine;
    return machine?.runtime === this.variables.runtime ? machine : undefined;
  }

  /** Prepares for a new program: forgets the variables, the breakpoints and what the robot has done. */
  forgetProgram(): void {
    this.clear();
    this.moveBreakpoints([]);
    this.enter(this.world);
  }

  /** Replaces the breakpoints, as part of a change that UNDO can take back. */
  moveBreakpoints(numbers: readonly number[]): void {
    const old = this.breakpoints;
    if (old.size === 0) return;
    this.breakpoints = new Set(numbers);
    this.workspace.history.record({ size: old.size, revert: () => (this.breakpoints = old) });
  }

  /** Puts the robot at the start of its world. If that cannot be read, it is left in the empty one. */
  resetRobot(): void {
    const { workspace } = this;
    const isNamed = !this.world && workspace.stored.directive("world") !== undefined;
    const directive = isNamed && findDirective(workspace.program.listing.lines, "world");
    this.enter(this.world);
    if (directive) this.enter(this.io.files.readWorldOf(directive, workspace.origin.path, this.settings.seed));
  }

  private enter(task: Task | undefined): void {
    this.robot.enter(task?.world ?? EMPTY_WORLD, task?.goal);
  }

  /** Lets a text choose the dialect if nothing has yet, and tells the user of a change. */
  detectDialect(text: string): boolean {
    const { workspace, io } = this;
    const isChanged = workspace.detectIn(text);
    if (isChanged) io.tell(`The dialect is now ${workspace.language.dialect.name}. DIALECT chooses another.\n`);
    return isChanged;
  }

  /** Clears the variables, resets the robot and runs the program, as RUN does. */
  async start(lineNumber?: number, mode: RunMode = "run"): Promise<void> {
    this.detectDialect(this.workspace.text);
    const { program } = this.workspace;
    this.io.report(program.errors);
    if (program.errors.length > 0) return;
    const address = lineNumber === undefined ? 0 : program.addresses.get(lineNumber);
    if (address === undefined) throw new CommandFault(noSuchLine(lineNumber ?? 0));
    this.resetRobot();
    this.clear();
    this.io.report(warningsBeforeRun(program));
    this.hasWarnedOfFraction = false;
    const run = this.runOf(program);
    this.variables.adoptSlotsOf(program);
    run.machine.restart(address);
    await this.proceed(run, mode, mode !== "run");
  }

  /** Resumes the paused run, for CONT, STEP and OVER. The last two start a run if none is paused. */
  async resume(mode: RunMode): Promise<void> {
    const paused = this.paused.at(-1);
    if (!paused && mode !== "run") return this.start(undefined, mode);
    if (!paused) throw new CommandFault("cannot continue: no run is paused; RUN starts one");
    const advice = "RUN starts again, and GOTO keeps the variables";
    if (!this.canContinue) throw new CommandFault(`cannot continue after the program has changed; ${advice}`);
    this.paused.pop();
    await this.proceed(paused, mode, true);
  }

  /** Runs a line that has no number. The program is linked in only if it is needed, so its faults are not in the way. */
  async direct(line: ParsedLine): Promise<void> {
    const { language } = this.workspace;
    const isRefused = !language.dialect.syntax.faultsWait && line.statements.some(({ kind }) => kind === "fault");
    const names = namesOn(line).map(({ name }) => name);
    const needsProgram =
      !isRefused &&
      (line.statements.some(({ kind }) => USE_THE_PROGRAM.includes(kind)) ||
        names.some((name) => this.workspace.names.has("procedure", name)));
    const listing = needsProgram ? this.workspace.program.listing : arrangeLines([], language.dialect, false);
    const earlier = this.variables.earlier(names, needsProgram, this.pausedMachine);
    const program = link(listing, { ...language, direct: line, earlier });
    this.io.report(program.errors);
    if (program.errors.length > 0) return;
    this.variables.noteDeclarations(line, program);
    await this.proceed(this.runOf(program), "run", false);
  }

  private runOf(program: Program): Run {
    const { runtime } = this.variables;
    const unwind = runtime.memory.checkpoint(program.bindings.scopes);
    const warn = (warning: Diagnostic): void => {
      this.hasWarnedOfFraction = true;
      this.io.report([warning]);
    };
    // END is only tolerated where the original's programs end with STOP.
    const pauseOnStop = !(this.workspace.isGuarded && program.dialect.syntax.tolerated.includes("END"));
    const isDoubted = this.workspace.isStandardByDefault && !this.hasWarnedOfFraction;
    const settings = { pauseOnStop, stepLimit: this.settings.stepLimit, warn };
    const machine = new Machine(isDoubted ? withDoubts(program) : program, runtime, settings);
    return { machine, screenState: {}, unwind };
  }

  private async proceed(run: Run, mode: RunMode, resuming: boolean): Promise<void> {
    const { machine } = run;
    const { io, robot } = this;
    const isStepDone = mode === "over" ? outsideNewCalls(machine) : () => mode === "step";
    let isAtBreak = false;
    const shouldPause: BreakTest = (line) => {
      const hasBreakpoint = this.breakpoints.has(line.number ?? -1) || this.breakRows.has(line.row);
      isAtBreak = !isDirect(machine.program, line) && (hasBreakpoint || isStepDone());
      return isAtBreak;
    };
    const pausesBefore = resuming ? resumingFrom(machine, shouldPause) : shouldPause;
    const trace = (line: ParsedLine): void => {
      if (!isDirect(machine.program, line)) io.tell(formatTrace(line));
    };
    machine.trace = this.isTracing ? trace : undefined;
    if (io.isInteractive) machine.runtime.printer.atMargin();
    this.mode = mode;
    this.screenState = run.screenState;
    const { text, background, isCursorHidden } = run.screenState;
    if ((text ?? background) !== undefined) io.devices?.screen?.()?.setColours(text, background);
    if (isCursorHidden) io.devices?.screen?.()?.showCursor(false);
    const actions = robot.actions;
    const mayPause = (): boolean => mode !== "run" || this.breakpoints.size + this.breakRows.size > 0;
    const outcome = await this.execute(machine, () => (mayPause() ? pausesBefore : undefined));
    this.variables.noteAssignments(machine);
    if (robot.actions !== actions && this.drawsMaps) io.tell(io.drawMap(robot));
    this.conclude(run, outcome, isAtBreak);
  }

  /** Runs the machine until it stops. `currentBreakTest` is a function, as a host may set breakpoints meanwhile. */
  protected execute(machine: Machine, currentBreakTest: () => BreakTest | undefined): Promise<Outcome> {
    const { io } = this;
    machine.pausesBefore = currentBreakTest();
    return drive(machine, { ...io, complain: (diagnostic) => io.report([diagnostic]) });
  }

  /** Gives up the paused runs, and keeps the variables. */
  protected dropPaused(): void {
    for (const run of this.paused.toReversed()) run.unwind();
    this.paused = [];
  }

  /** CONT can go on if a run is paused and the program has not changed since. */
  get canContinue(): boolean {
    return this.pausedMachine !== undefined && this.paused.at(-1)?.text === this.workspace.text;
  }

  protected conclude(run: Run, outcome: Outcome, isAtBreak: boolean): void {
    const { machine, unwind } = run;
    const { instruction, program } = machine;
    const isInDirectLine = isDirect(program, instruction.line);
    if (outcome.reason === "failed") this.io.report([outcome.diagnostic]);
    const call = outermostCall(machine);
    const isInDirectCall =
      call?.procedure !== undefined && isDirect(program, { file: call.from.file, number: call.from.basicLine });
    if (outcome.reason === "failed" || outcome.reason === "ended") {
      unwind();
      // A direct line that ends within itself, or in a procedure that it called, leaves a paused program as it was.
      if (!isInDirectLine && !isInDirectCall) this.dropPaused();
      return;
    }
    const isAside = isInDirectLine || (isInDirectCall && outcome.reason === "interrupted");
    const canContinue = !isAside || this.paused.length === 0;
    if (canContinue) this.paused.push({ ...run, text: this.workspace.text });
    else unwind();
    this.tellOfPause(machine, outcome, isAtBreak, canContinue);
  }

  protected tellOfPause(machine: Machine, outcome: Outcome, isAtBreak: boolean, canContinue: boolean): void {
    const { io } = this;
    const { instruction } = machine;
    const { text } = instruction.line;
    if (outcome.reason === "interrupted") {
      io.report([machine.diagnose("note", "interrupted", canContinue ? "interrupted; CONT goes on" : "interrupted")]);
      return;
    }
    const { instructions } = machine.program;
    const stopLine = isAtBreak ? undefined : instructions[instructions.indexOf(instruction) - 1]?.line.number;
    const why = isAtBreak ? "Paused" : stopLine === undefined ? "Stopped" : `Stopped in line ${stopLine}`;
    if (instruction.operation.kind === "finish") io.tell(`${why}, at the end.\n`);
    else io.tell(`${why}. Next${instruction.begins === "line" ? "" : ", the rest of"}: ${printable(text.trim())}\n`);
  }
}
