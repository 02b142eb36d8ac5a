import { letterHinter, noticeBeforeRun } from "../../loader/dialect-hints.js";
import { describeEnding, verdictOn } from "../../robot/goal.js";
import type { Robot } from "../../robot/robot.js";
import { robotExtension } from "../../robot/words.js";
import type { Diagnostic } from "../../text/diagnostic.js";
import { type BreakTest, drive, INTERRUPT, type Outcome, type Reply, runUntilChange, SLICE } from "../../vm/drive.js";
import { inspect } from "../../vm/inspection.js";
import type { Machine } from "../../vm/machine.js";
import type { Stop } from "../../vm/stop.js";
import type { ReplIO } from "../io.js";
import { breakpointPlacer, isDirect, type Run, type RunMode, Runner, type RunSettings } from "../runner.js";
import type { EditorWorkspace } from "./editor-workspace.js";
import type { SessionHost, SessionState } from "./host.js";
import type { Display, InputQueue } from "./terminal.js";

/** While the robot does not act, a scene is sent this often. */
const FRAME_MS = 50;
/** A machine that may pause runs more slowly, so it checks for an interrupt after this many steps. */
const SLOW_SLICE = 10_000;

/** Gives a line's row in the program's text, or undefined for a direct line. */
const rowOf = (machine: Machine, line = machine.instruction.line): number | undefined =>
  isDirect(machine.program, line) ? undefined : line.row;

/** Where a paused run left off on the screen. */
interface PausePosition {
  readonly machine: Machine;
  readonly column: number;
  /** The prompt of the INPUT at which it was paused, which the run will print again. */
  readonly prompt: string;
}

/** A runner that a host can stop, step and watch, with breakpoints on the rows of the text and a pace for the robot. */
export class HostedRunner extends Runner {
  isExecuting = false;
  /** This is true if the pending interrupt is meant to end the run, not to pause it. */
  isStopping = false;
  /** The milliseconds that an action of the robot takes. */
  pace = 0;
  private shownAt = 0;
  private wantedRows: readonly number[] = [];
  private pausePosition: PausePosition | undefined;

  constructor(
    io: ReplIO,
    protected override readonly workspace: EditorWorkspace,
    robot: Robot,
    settings: RunSettings,
    private readonly host: SessionHost,
    private readonly input: InputQueue,
    private readonly display: Display,
  ) {
    super(io, workspace, robot, settings);
    this.drawsMaps = !host.scene;
  }

  /** The state between two runs. */
  get state(): SessionState {
    const machine = this.canContinue ? this.pausedMachine : undefined;
    if (!machine || rowOf(machine) === undefined) return { kind: "idle" };
    return { kind: "paused", inspection: inspect(machine, { variables: this.variables.all() }) };
  }

  override async start(lineNumber?: number, mode?: RunMode): Promise<void> {
    const { loaded } = this.workspace;
    const { errors } = loaded.program;
    this.io.report(errors);
    this.note(noticeBeforeRun(loaded, this.workspace.runOptions));
    if (errors.length === 0) await super.start(lineNumber, mode);
  }

  /** Ends the paused run, if there is one. */
  abandonRun(): void {
    const machine = this.pausedMachine;
    this.dropPaused();
    if (machine && rowOf(machine) !== undefined) this.judge({ reason: "interrupted" });
  }

  /** Sets the breakpoints. Between runs the text may still change, so they are placed when the next one starts. */
  setRows(rows: readonly number[]): void {
    this.wantedRows = [...rows];
    this.breakRows = new Set(rows);
    if (this.isExecuting || this.canContinue) this.placeRows();
  }

  private placeRows(): void {
    const { wantedRows, breakRows, workspace } = this;
    if (wantedRows.length === 0 || workspace.program.errors.length > 0) return;
    const place = breakpointPlacer(workspace.program);
    const rows = new Set(wantedRows.flatMap((row) => place(row)?.row ?? []));
    this.breakRows = rows;
    const hasMoved = rows.size !== breakRows.size || [...rows].some((row) => !breakRows.has(row));
    if (hasMoved) this.host.breakpointsMoved?.([...rows].sort((a, b) => a - b));
  }

  private note(text: string | undefined): void {
    if (text) this.io.tell(`${this.workspace.runOptions.file}: note: ${text}\n`);
  }

  /** If this is the run that was paused last, has the host put its screen back, and goes on from the same column. */
  private restorePausePosition(machine: Machine): void {
    const { pausePosition, display } = this;
    if (pausePosition?.machine !== machine) return;
    this.pausePosition = undefined;
    this.host.aside?.(false);
    machine.runtime.printer.atColumn(pausePosition.column);
    display.column = pausePosition.column;
    display.alreadyShown = pausePosition.prompt;
  }

  private savePausePosition(machine: Machine, prompt: string): void {
    const isAside = this.pausedMachine !== undefined && rowOf(machine) === undefined;
    if (!this.host.aside || this.isStopping || isAside) return;
    this.pausePosition = { machine, column: this.display.column, prompt };
    this.host.aside(true);
  }

  protected override async execute(machine: Machine, currentBreakTest: () => BreakTest | undefined): Promise<Outcome> {
    const { io, input, mode, workspace } = this;
    const hintFor = letterHinter(workspace.loaded, workspace.runOptions);
    const complain = (diagnostic: Diagnostic, answer: string): void => {
      io.report([diagnostic]);
      this.note(hintFor(answer));
    };
    let stop: Stop | undefined;
    let unanswered = "";
    const readAnswer = async (staysOnLine?: boolean): Promise<Reply> => {
      const reply = await io.readAnswer(staysOnLine);
      if (reply === INTERRUPT && stop?.reason === "input") unanswered = stop.prompt;
      return reply;
    };
    this.restorePausePosition(machine);
    this.placeRows();
    this.isExecuting = true;
    this.isStopping = false;
    this.host.state?.({ kind: "running" });
    const words = robotExtension(this.robot).statements?.map(({ name }) => name);
    const movesRobot = machine.program.instructions.some(
      ({ operation }) => operation.kind === "command" && words?.includes(operation.word.name),
    );
    try {
      const outcome = await drive(machine, { ...io, complain, readAnswer }, async () => {
        if (mode === "hold") return { reason: "paused" };
        machine.pausesBefore = mode === "statement" ? undefined : currentBreakTest();
        stop = mode === "statement" ? machine.step() : await this.advance(machine, movesRobot && this.pace > 0);
        return stop;
      });
      if (outcome.reason === "paused" || outcome.reason === "interrupted") this.savePausePosition(machine, unanswered);
      return outcome;
    } finally {
      this.display.alreadyShown = "";
      this.isExecuting = false;
      input.isInterrupted = false;
      input.keys.takeAll();
    }
  }

  private async advance(machine: Machine, isPaced: boolean): Promise<Stop> {
    const stop = isPaced ? await this.runToAction(machine) : machine.run(machine.pausesBefore ? SLOW_SLICE : SLICE);
    const isWaiting =
      stop.reason === "input" || stop.reason === "sleep" || (stop.reason === "key" && stop.patience > 0);
    const isDue = performance.now() - this.shownAt >= Math.max(FRAME_MS, this.pace * 2);
    if (isWaiting || isDue) this.showScene(rowOf(machine));
    return stop;
  }

  private async runToAction(machine: Machine): Promise<Stop> {
    const { actions } = this.robot;
    const { stop, line } = runUntilChange(machine, () => this.robot.actions, FRAME_MS);
    if (stop.reason === "budget" && this.robot.actions !== actions) {
      this.showScene(rowOf(machine, line));
      await this.input.sleep(this.pace);
    }
    return stop;
  }

  /** Shows a copy of the scene, if the robot has been used. */
  private showScene(row: number | undefined): void {
    const { start, goal, world, track, wasUsed } = this.robot;
    this.shownAt = performance.now();
    if (!wasUsed) return;
    const outcome = { world: { ...world, beepers: new Map(world.beepers) }, track: new Set(track) };
    this.host.scene?.({ start, goal, outcome }, row);
  }

  protected override conclude(run: Run, outcome: Outcome, isAtBreak: boolean): void {
    super.conclude(run, outcome, isAtBreak);
    const isOver = outcome.reason === "ended" || outcome.reason === "failed";
    const row = rowOf(run.machine);
    if (isOver && row !== undefined && !this.pausedMachine) this.judge(outcome);
    else this.showScene(isOver ? undefined : row);
  }

  protected override tellOfPause(machine: Machine, outcome: Outcome, isAtBreak: boolean, canContinue: boolean): void {
    const isShownByHost = this.host.aside && this.state.kind === "paused" && canContinue;
    const isAtStop = outcome.reason === "paused" && !isAtBreak;
    const isAskedFor = this.mode === "statement" || this.mode === "hold";
    if (this.isStopping) super.tellOfPause(machine, outcome, isAtBreak, false);
    else if (!isAskedFor && (isAtStop || !isShownByHost)) super.tellOfPause(machine, outcome, isAtBreak, canContinue);
  }

  private judge(outcome: Outcome): void {
    const { robot, host } = this;
    if (!robot.wasUsed) return;
    this.showScene(undefined);
    const { isMet = outcome.reason === "ended", text = describeEnding(outcome, robot) } =
      verdictOn(robot, outcome.reason) ?? {};
    if (host.verdict) host.verdict({ isGood: isMet, text });
    else this.io.tell(`${text}\n`);
  }
}
