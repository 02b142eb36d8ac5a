// Programs run in a Web Worker. This file is the page's side: it sends commands to the worker, draws the output on the
// screen, and reports everything else through `SessionEvents`.
//
// - protocol.ts declares the messages in both directions.
// - server.ts is the worker's side, which runs a session of the library or does a job, such as marking.
// - supervision.ts starts workers, and ends those that crash or stop answering.

import type { Scene, Task } from "../../exports/robot.js";
import type { SessionState } from "../../exports/session.js";
import { writeTerminalText } from "../screen/grid.js";
import { Screen } from "../screen/screen.js";
import { UNNAMED } from "../storage/format.js";
import type { GoalReport, Notify, PageData, TextFile, Work } from "../types.js";
import type { FromWorker, OutputChunk, ToWorker } from "./protocol.js";
import { type NewWorker, WatchedWorker, WORKERS_BLOCKED } from "./supervision.js";

/** The playing view has no editor and no prompt, so it leaves out the events that concern those. */
export interface SessionEvents {
  state(state: SessionState): void;
  /** The robot has been used. `line` is that of the statement, while the run goes on. */
  scene(scene: Scene, line: number | undefined): void;
  /** A run that used the robot has ended. */
  verdict(verdict: GoalReport): void;
  /** The place of an error was clicked. */
  goTo?(line: number, column?: number, directive?: string): void;
  /** The user has changed the program at the prompt, and plainly meant to. */
  edited?(text: string): void;
  /** NEW or LOAD asks for another program beside the open one. After NEW, the text is empty. */
  opened?(file: TextFile): void;
  /** SAVE asks for a download, under this name if it gave one. */
  saved?(name: string | undefined): void;
  /** A breakpoint has moved to the statement that will run. These are now the lines of all the breakpoints. */
  breakpointsMoved?(lines: readonly number[]): void;
  /** The program reads keys, as a game does, and needs room. */
  wantsKeys?(): void;
}

/** The latest message of each of these kinds is sent again to a worker that replaces a failed one. */
type Setting = Extract<ToWorker, { kind: "start" | "offer" | "breakpoints" | "pace" }>;

/** The client owns the screen, and passes messages between the page and the worker that runs programs. */
export class SessionClient {
  private readonly screen: Screen;
  private readonly settings = new Map<Setting["kind"], Setting>();
  private worker: WatchedWorker | undefined;
  private state: SessionState["kind"] = "idle";
  /** A new run waits here until the old one has stopped, so that none of the old output lands on the cleared screen. */
  private nextRun: ToWorker | undefined;
  /** Holds the reason why the run is being ended, until it has ended. */
  private reason: string | undefined;
  private isClearDue = false;
  /** This is true while the page is told of a change made at the prompt, which has already ended any run. */
  private isReportingChange = false;

  constructor(
    parent: HTMLElement,
    private readonly newWorker: NewWorker,
    data: PageData,
    private readonly events: SessionEvents,
    private readonly notify: Notify,
  ) {
    this.screen = new Screen(parent, {
      line: (text) => this.worker?.send({ kind: "line", text }),
      key: (data, repeat = false) => this.worker?.send({ kind: "key", data, repeat }),
      listing: (text) => {
        events.opened?.({ name: UNNAMED, text });
        this.screen.remark("The pasted lines were opened as a program of their own.");
      },
      interrupt: () => this.interrupt(),
      isRunning: () => this.state === "running",
      goTo: (...place) => events.goTo?.(...place),
    });
    this.set({ kind: "start", data: { examples: data.examples, worlds: data.worlds } });
    this.startWorker();
  }

  /** Gives up any run, and starts this one. With `paused`, it waits before the first statement. */
  run(work: Work, task: Task | undefined, paused = false, isExample = false): void {
    if (!this.worker) this.startWorker();
    if (!isExample) this.settings.set("offer", { kind: "offer", work, task });
    this.nextRun = { kind: isExample ? "example" : "run", work, task, paused };
    this.screen.claimFocus();
    if (this.state === "running" || this.reason !== undefined) this.worker?.sendWithDeadline({ kind: "stop" });
    else this.startNextRun();
  }

  /**
   * Ends the run, even one that is paused or at an INPUT. With a reason, which is a whole sentence, the screen shows
   * it if there was a run, and no later scene or verdict of that run is delivered.
   */
  stop(reason?: string): void {
    if (this.state === "idle" || this.isReportingChange) return;
    this.reason ??= reason;
    this.interrupt();
  }

  /** Stops the run and clears the prompt, as Ctrl+C does. */
  private interrupt(): void {
    this.nextRun = undefined;
    this.screen.discardTyping();
    this.worker?.sendWithDeadline({ kind: "stop" });
  }

  pause(): void {
    this.worker?.send({ kind: "pause" });
  }

  proceed(kind: "resume" | "step"): void {
    this.screen.claimFocus();
    this.worker?.send({ kind });
  }

  setBreakpoints(lines: readonly number[]): void {
    this.set({ kind: "breakpoints", lines });
  }

  /** Sets the milliseconds that each action of the robot takes. With 0, only occasional frames are shown. */
  setPace(milliseconds: number): void {
    this.set({ kind: "pace", milliseconds });
  }

  /** Sets the program that LIST and RUN at the prompt act on. It is cheap, and may be called at every change. */
  offer(work: Work, task: Task | undefined): void {
    const before = this.settings.get("offer");
    // A line that EDIT or AUTO has offered belongs to the text as it was.
    if (this.screen.hasDraft && before?.kind === "offer" && before.work.text !== work.text) this.interrupt();
    this.set({ kind: "offer", work, task });
  }

  /** Turns the errors on the screen into plain text, because their places no longer match the editor's text. */
  unlinkErrors(): void {
    this.screen.unlinkErrors();
  }

  /** Clears the screen. If a run is being ended, it waits for that, so that none of its last output stays. */
  clearScreen(): void {
    this.isClearDue = this.state !== "idle";
    if (!this.isClearDue) this.screen.clear();
  }

  private set(setting: Setting): void {
    this.settings.set(setting.kind, setting);
    this.worker?.send(setting);
  }

  private startNextRun(): void {
    const { nextRun, worker } = this;
    this.nextRun = undefined;
    if (!nextRun || !worker) return;
    this.screen.reset();
    this.state = "running";
    worker.send(nextRun);
  }

  private startWorker(): void {
    try {
      this.worker = new WatchedWorker(
        this.newWorker(),
        (message) => this.receive(message),
        (reason) => this.replaceWorker(reason),
      );
    } catch {
      this.replaceWorker(undefined);
    }
    for (const setting of this.settings.values()) this.worker?.send(setting);
  }

  /**
   * Replaces a failed worker. If it never replied, the next would probably fail too, so that waits until Run is
   * pressed.
   */
  private replaceWorker(reason: string | undefined): void {
    const hadStarted = this.worker?.hasReplied;
    const message = hadStarted ? `${reason}. It was restarted, with your program but no variables.` : WORKERS_BLOCKED;
    this.worker = undefined;
    this.screen.withdraw();
    this.screen.discardTyping();
    this.screen.report(message, "error");
    this.notify(message, "error");
    if (hadStarted) this.startWorker();
    this.changeState({ kind: "idle" });
  }

  private changeState(state: SessionState): void {
    this.state = state.kind;
    if (this.reason !== undefined) {
      if (state.kind !== "idle") return;
      this.screen.report(this.reason, "note");
      this.reason = undefined;
    }
    if (this.isClearDue) this.clearScreen();
    if (!this.nextRun) this.events.state(state);
    else if (state.kind !== "running") this.startNextRun();
  }

  private receive(message: FromWorker): void {
    const { screen, events, worker } = this;
    const isOfThisRun = !this.nextRun && this.reason === undefined;
    switch (message.kind) {
      case "output":
        for (const chunk of message.chunks) this.show(chunk);
        screen.refresh(() => worker?.send({ kind: "drawn" }));
        break;
      case "ask":
        screen.ask(message.what, message.draft, message.staysOnLine);
        break;
      case "withdraw":
        screen.withdraw();
        break;
      case "keys":
        if (!screen.isUserTypingElsewhere) events.wantsKeys?.();
        screen.askForKeys();
        break;
      case "state":
        this.changeState(message.state);
        break;
      case "scene":
        if (isOfThisRun) events.scene(message.scene, message.line);
        break;
      case "verdict":
        if (isOfThisRun) events.verdict(message.verdict);
        break;
      case "edited":
        this.reportChange(() => events.edited?.(message.text));
        break;
      case "opened":
        this.reportChange(() => events.opened?.(message.file));
        break;
      case "saved":
        events.saved?.(message.name);
        break;
      case "breakpoints":
        if (isOfThisRun) events.breakpointsMoved?.(message.lines);
        break;
    }
  }

  private reportChange(tell: () => void): void {
    this.isReportingChange = true;
    try {
      tell();
    } finally {
      this.isReportingChange = false;
    }
  }

  private show(chunk: OutputChunk): void {
    const { screen } = this;
    if (chunk.kind === "text") writeTerminalText(screen.grid, chunk.text);
    else if (chunk.kind === "diagnostic") screen.report(chunk.text, chunk.severity, chunk.place, chunk.directives);
    else if (chunk.kind === "beep") screen.beep();
    else if (chunk.isOn) screen.grid.takeSnapshot();
    else screen.grid.restoreSnapshot();
  }
}
