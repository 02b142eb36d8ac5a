import { readFileSync } from "node:fs";
import type { Robot } from "../../robot/robot.js";
import { formatTrace } from "../../text/diagnostic.js";
import type { SourceLine } from "../../text/source.js";
import { runUntilChange } from "../../vm/drive.js";
import type { Machine } from "../../vm/machine.js";
import type { Stop } from "../../vm/stop.js";
import { unlessItFails } from "../system/exit.js";
import { obeysEscapes, rendered, sizeOf, tell } from "../system/output.js";
import { STDERR, write } from "../system/streams.js";
import type { Interrupts } from "../terminal/interrupts.js";
import { canEditLines, TerminalInput } from "../terminal/terminal-input.js";
import { mapFor } from "./robot-outputs.js";

const HINTS = {
  running: "Space pauses, Enter steps, Ctrl-C stops",
  paused: "Paused: Space resumes, Enter steps, Ctrl-C stops",
  disabled: "The program reads the keys; Ctrl-C stops",
};

/** A background job, such as one under `timeout`, is stopped if it reads keys. Only Linux lets us detect one. */
function isInBackground(): boolean {
  const status = unlessItFails(() => readFileSync("/proc/self/stat", "utf8")) ?? "";
  const [, , group, , , foregroundGroup] = status.slice(status.lastIndexOf(")") + 2).split(" ");
  return Number(foregroundGroup) > 0 && group !== foregroundGroup;
}

export const DEFAULT_DELAY_MS = 200;
/** The longest that a run with no action goes between two checks for Ctrl-C. */
const POLL_MS = 10;
/** How long a terminal goes without a frame or any output before it is shown where the run is. */
const REFRESH_MS = 100;
const [ERASE_RIGHT, ERASE_BELOW] = ["\x1b[K", "\x1b[J"];

/**
 * Shows a frame on standard error for each action of the robot. On a terminal each replaces the last, and the frame
 * follows the run between actions too. Space and Enter control it, and any other key is left for the program.
 */
export class Animation {
  /** The keys are read only where all of the standard streams are a terminal. */
  readonly keyboard: TerminalInput | undefined;
  private readonly isLive = obeysEscapes(STDERR);
  private state: keyof typeof HINTS = "running";
  private stepsDue = 0;
  private rowsShown = 0;
  private actionsShown = -1;
  private stateShown = this.state;
  private writtenAt = 0;
  /** The line of the statement that ran last. */
  private line: SourceLine | undefined;

  constructor(
    private readonly robot: Robot,
    private readonly interrupts: Interrupts,
    private readonly delay: number = obeysEscapes(STDERR) ? DEFAULT_DELAY_MS : 0,
  ) {
    if (canEditLines() && this.isLive && !isInBackground()) this.keyboard = new TerminalInput(interrupts);
  }

  /** Runs up to the robot's next action, and shows it. While paused, it runs a statement for each Enter. */
  async advance(machine: Machine): Promise<Stop> {
    const { keyboard, robot } = this;
    if (keyboard && this.state !== "disabled") keyboard.keys.intercept = (chunk) => this.handleKeys(chunk);
    keyboard?.listen();
    if (this.isPaused) return this.step(machine);
    const stop: Stop = robot.actions === this.actionsShown ? this.run(machine, POLL_MS) : { reason: "budget" };
    if (stop.reason === "budget" && robot.actions !== this.actionsShown) {
      this.show(machine);
      await this.interrupts.sleep(this.delay, () => this.isPaused || keyboard?.keys.hasInterrupt === true);
    } else if (this.isStale && ["budget", "key", "sleep"].includes(stop.reason)) this.show(machine);
    return stop;
  }

  private get isPaused(): boolean {
    return this.state === "paused" && !this.keyboard?.isClosed;
  }

  private handleKeys(chunk: string): boolean {
    const endsTypedAnswer = !this.isPaused && !chunk.includes(" ") && this.keyboard?.keys.hasUnfinishedLine;
    if (endsTypedAnswer || !/^[ \r\n]+$/.test(chunk)) return false;
    for (const key of chunk) {
      this.stepsDue = key === " " ? 0 : this.stepsDue + 1;
      this.state = key === " " && this.isPaused ? "running" : "paused";
    }
    return true;
  }

  private async step(machine: Machine): Promise<Stop> {
    if (this.stepsDue > 0) {
      this.stepsDue--;
      return this.run(machine, 0);
    }
    this.show(machine);
    if (!this.keyboard?.keys.hasInterrupt) await this.interrupts.nextEvent();
    return { reason: "budget" };
  }

  /** Runs one statement, and then more for that long or until the robot acts. */
  private run(machine: Machine, milliseconds: number): Stop {
    const { stop, line } = runUntilChange(machine, () => this.robot.actions, milliseconds);
    this.line = line;
    if (stop.reason === "input") this.erase();
    if (this.keyboard && (stop.reason === "input" || stop.reason === "key")) {
      // INPUT has the keys while it asks. INKEY$ has them from here on, since any key may mean something to it.
      this.keyboard.keys.intercept = undefined;
      this.stepsDue = 0;
      if (stop.reason === "key") this.state = "disabled";
    }
    return stop;
  }

  private get isStale(): boolean {
    return this.isLive && (this.stateShown !== this.state || performance.now() - this.writtenAt >= REFRESH_MS);
  }

  get isShowing(): boolean {
    return this.rowsShown > 0;
  }

  /** Removes the frame, so that something else can be written where it stood. */
  erase(): void {
    this.writtenAt = performance.now();
    if (this.isShowing) write(STDERR, this.rewind() + ERASE_BELOW);
  }

  /** Gives the codes that move the cursor to the top of the frame, which then no longer counts as shown. */
  private rewind(): string {
    const rows = this.rowsShown;
    this.rowsShown = 0;
    return `\r\x1b[${rows}A`;
  }

  private show(machine: Machine): void {
    const hint = this.keyboard && HINTS[this.state];
    const trace = formatTrace(this.line ?? machine.instruction.line).replaceAll("\t", " ");
    const frame = mapFor(STDERR, this.robot, hint ? 2 : 1) + trace + (hint ? `${hint}\n` : "");
    // A row that wrapped would throw the count of rows out.
    const width = sizeOf(STDERR).columns - 1;
    const rows = frame.split("\n").map((row) => (rendered(row).includes("\x1b") ? row : row.slice(0, width)));
    // Writing over the last frame does not flicker, as erasing it first would.
    if (this.isShowing) write(STDERR, this.rewind() + rows.map(rendered).join(`${ERASE_RIGHT}\n`) + ERASE_BELOW);
    else tell(rows.join("\n"));
    this.rowsShown = this.isLive ? rows.length - 1 : 0;
    this.actionsShown = this.robot.actions;
    this.stateShown = this.state;
    this.writtenAt = performance.now();
  }
}
