// Programs run in a Web Worker. This file is the page's side: it calls the library's session there, draws the output on
// the screen, and reports everything else through `SessionEvents`. It replaces a worker that crashes or stops answering.
//
// - protocol.ts declares the calls in both directions.
// - server.ts is the worker's side, which runs the session or does a job, such as marking.
// - supervision.ts starts workers, and watches over their jobs.

import type { SessionHost, SessionProgram, SessionState } from "../../exports/session.js";
import type { GoTo } from "../dom.js";
import { Screen } from "../screen/screen.js";
import { UNNAMED } from "../storage/format.js";
import type { Notify, PageData } from "../types.js";
import { type Caller, type PageHost, perform, type WorkerSession } from "./protocol.js";
import { newWorker, WORKERS_BLOCKED } from "./supervision.js";

type EditorEvent = "edited" | "opened" | "saved" | "breakpointsMoved";

/** The playing view has no editor and no prompt, so it leaves out the events that concern those. */
export interface SessionEvents extends Pick<SessionHost, "state" | "scene" | "verdict" | EditorEvent> {
  /** The place of an error was clicked. */
  readonly goTo?: GoTo;
  /** The program reads keys, as a game does, and needs room. */
  wantsKeys?(): void;
}

/** A healthy worker reads its messages many times a second, but a slow computer can delay it for seconds. */
const DEADLINE_MS = 8000;

/** The client owns the screen, and passes calls between the page and the worker that runs programs. */
export class SessionClient {
  private readonly screen: Screen;
  private worker: Worker | undefined;
  private hasReplied = false;
  private deadline: number | undefined;
  /** Holds the latest call of each kind that a new worker must be given too. */
  private readonly settings = new Map<string, () => void>();
  private offeredText = "";
  private state: SessionState["kind"] = "idle";
  /** A new run waits here until the old one has stopped, so that none of the old output lands on the cleared screen. */
  private nextRun: (() => void) | undefined;
  /** Holds the reason why the run is being ended, until it has ended. */
  private reason: string | undefined;
  private isClearDue = false;
  /** This is true while the page is told of a change made at the prompt, which has already ended any run. */
  private isReportingChange = false;

  constructor(
    parent: HTMLElement,
    private readonly data: PageData,
    private readonly notify: Notify,
    private readonly events: SessionEvents,
  ) {
    this.screen = new Screen(parent, {
      line: (text) => this.send("enter", text),
      key: (keys, repeat = false) => this.send("press", keys, { repeat }),
      listing: (text) => {
        events.opened?.({ name: UNNAMED, text });
        this.screen.remark("The pasted lines were opened as a program of their own.");
      },
      interrupt: () => this.interrupt(),
      isRunning: () => this.state === "running",
      goTo: events.goTo,
    });
    this.startWorker();
  }

  readonly send: Caller<WorkerSession> = (kind, ...values) => this.worker?.postMessage({ kind, values });

  /** Sends a call that lasts, even if the worker is replaced. */
  readonly set: Caller<Pick<WorkerSession, "offer" | "setBreakpoints" | "setPace">> = (kind, ...values) => {
    this.settings.set(kind, () => this.send(kind, ...values));
    this.send(kind, ...values);
  };

  /** Gives up any run, and starts this one. With `paused`, it waits before the first statement. */
  run(program: SessionProgram, paused = false, isExample = false): void {
    if (!this.worker) this.startWorker();
    if (!isExample) this.offer(program);
    this.nextRun = () => (isExample ? this.send("runExample", program) : this.send("run", program, { paused }));
    this.screen.claimFocus();
    if (this.state === "running" || this.reason !== undefined) this.sendStop();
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

  proceed(how: "resume" | "step"): void {
    this.screen.claimFocus();
    this.send(how);
  }

  /** Sets the program that LIST and RUN at the prompt act on. It is cheap, and may be called at every change. */
  offer(program: SessionProgram): void {
    // A line that EDIT or AUTO has offered belongs to the text as it was.
    if (this.screen.hasDraft && program.text !== this.offeredText) this.interrupt();
    this.offeredText = program.text;
    this.set("offer", program);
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

  endWorker(): void {
    this.clearDeadline();
    if (this.worker) Object.assign(this.worker, { onmessage: null, onerror: null }).terminate();
    this.worker = undefined;
  }

  /** Stops the run and clears the prompt, as Ctrl+C does. */
  private interrupt(): void {
    this.nextRun = undefined;
    this.screen.discardTyping();
    this.sendStop();
  }

  private sendStop(): void {
    this.send("stop");
    // A worker that has not replied yet may only be slow to start.
    if (this.hasReplied)
      this.deadline ??= window.setTimeout(() => this.fail("The program did not answer"), DEADLINE_MS);
  }

  private clearDeadline(): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
  }

  private startNextRun(): void {
    const { nextRun } = this;
    this.nextRun = undefined;
    if (!nextRun || !this.worker) return;
    this.screen.reset();
    this.state = "running";
    nextRun();
  }

  private startWorker(): void {
    this.hasReplied = false;
    try {
      this.worker = newWorker();
    } catch {
      this.fail(WORKERS_BLOCKED);
      return;
    }
    const host = this.hostFor(this.worker);
    this.worker.onmessage = ({ data }) => {
      this.hasReplied = true;
      perform(host, data);
    };
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.fail(`The computer broke down${event.message ? ` (${event.message})` : ""}`);
    };
    this.worker.postMessage({ examples: this.data.examples, worlds: this.data.worlds });
    for (const sendAgain of this.settings.values()) sendAgain();
  }

  /** Replaces a failed worker. If it never replied, the next would probably fail too, so that waits for Run. */
  private fail(reason: string): void {
    const message = this.hasReplied
      ? `${reason}. It was restarted, with your program but no variables.`
      : WORKERS_BLOCKED;
    this.endWorker();
    this.screen.withdraw();
    this.screen.discardTyping();
    this.screen.report(message, "error");
    this.notify(message, "error");
    if (this.hasReplied) this.startWorker();
    this.changeState({ kind: "idle" });
  }

  private changeState(state: SessionState): void {
    this.state = state.kind;
    if (state.kind !== "running") this.clearDeadline();
    if (this.reason !== undefined) {
      if (state.kind !== "idle") return;
      this.screen.report(this.reason, "note");
      this.reason = undefined;
    }
    if (this.isClearDue) this.clearScreen();
    if (!this.nextRun) this.events.state?.(state);
    else if (state.kind !== "running") this.startNextRun();
  }

  private hostFor(worker: Worker): PageHost {
    const { screen, events } = this;
    const isWanted = (): boolean => !this.nextRun && this.reason === undefined;
    return {
      write: (text) => screen.write(text).then(() => worker === this.worker && this.send("drawn")),
      report: (...message) => screen.report(...message),
      ask: ({ what, draft, staysOnLine }) => screen.ask(what, draft, staysOnLine),
      withdraw: () => screen.withdraw(),
      aside: (isOn) => screen.aside(isOn),
      askForKeys() {
        if (!screen.isUserTypingElsewhere) events.wantsKeys?.();
        screen.askForKeys();
      },
      state: (state) => this.changeState(state),
      scene: (scene, line) => isWanted() && events.scene?.(scene, line),
      verdict: (verdict) => isWanted() && events.verdict?.(verdict),
      breakpointsMoved: (lines) => isWanted() && events.breakpointsMoved?.(lines),
      edited: (text) => this.reportChange(() => events.edited?.(text)),
      opened: (file) => this.reportChange(() => events.opened?.(file)),
      saved: (name) => events.saved?.(name),
    };
  }

  private reportChange(tell: () => void): void {
    this.isReportingChange = true;
    try {
      tell();
    } finally {
      this.isReportingChange = false;
    }
  }
}
