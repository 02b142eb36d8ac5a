import { WorldError } from "../../robot/world.js";
import { countCharacters, printableLines } from "../../text/characters.js";
import { type Diagnostic, formatDiagnostic } from "../../text/diagnostic.js";
import { LONGEST_TIMER_MS } from "../../text/limits.js";
import { AnsiScreen, CLEAR_SCREEN } from "../../vm/devices/ansi.js";
import { KeyQueue } from "../../vm/devices/key-queue.js";
import { INTERRUPT, type Reply } from "../../vm/drive.js";
import type { LineRequest, SessionHost } from "./host.js";

/** The control characters that a program may not send, since with them it could command the terminal. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the bell and the backspace are let through
const FORBIDDEN = /[^\P{Cc}\x07\x08\t\n\f\r]/gu;

/** The host's terminal, to which a program's output and the session's messages both go. */
export class Display {
  /** The cursor's column, counted from 0. */
  column = 0;
  /** If the next output starts with this text, that part is skipped, because it is on the screen already. */
  alreadyShown = "";
  readonly screen: AnsiScreen;

  constructor(private readonly host: SessionHost) {
    this.screen = new AnsiScreen({
      hasColours: true,
      write: (codes) => host.write(codes),
      size: () => ({ rows: Infinity, columns: Infinity }),
      movedTo: (column) => {
        this.column = column;
      },
    });
  }

  output(whole: string): void {
    const text = whole.startsWith(this.alreadyShown) ? whole.slice(this.alreadyShown.length) : whole;
    if (whole !== "") this.alreadyShown = "";
    if (text === "") return;
    const lineStart = text.lastIndexOf("\n") + 1;
    this.column = (lineStart > 0 ? 0 : this.column) + countCharacters(text.slice(lineStart));
    this.host.write(text.replace(FORBIDDEN, "\uFFFD"));
  }

  clear(): boolean {
    this.host.write(CLEAR_SCREEN);
    this.column = 0;
    return true;
  }

  freshLine(): void {
    if (this.column > 0) this.output("\n");
  }

  print(text: string): void {
    this.freshLine();
    this.output(printableLines(text));
  }

  tell(message: string): void {
    this.print(this.host.reword?.(message) ?? message);
  }

  report(diagnostics: readonly Diagnostic[]): void {
    for (const original of diagnostics) {
      const diagnostic = { ...original, message: this.host.reword?.(original.message) ?? original.message };
      this.freshLine();
      if (this.host.report) this.host.report(diagnostic);
      else this.print(formatDiagnostic(diagnostic));
    }
  }

  reportThrown(thrown: unknown): void {
    if (thrown instanceof WorldError) this.report([thrown.diagnostic]);
    else this.tell(`error: ${thrown instanceof Error ? thrown.message : String(thrown)}\n`);
  }
}

/** How long a run may keep the host's events waiting. */
const YIELD_MS = 10;

/** Lets waiting events be handled. A timer would do so too, but browsers hold each back for 4 ms. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.addEventListener("message", () => {
      port1.close();
      resolve();
    });
    port1.start();
    port2.postMessage(undefined);
  });
}

/** Queues the lines, keys and interrupts that the host sends, and lets a session wait for them. */
export class InputQueue {
  readonly keys = new KeyQueue();
  isInterrupted = false;
  private readonly lines: string[] = [];
  private wake: (() => void) | undefined;
  private idleWaiters: (() => void)[] = [];
  private isReadingKeys = false;
  private presses = 0;
  private yieldedAt = 0;

  constructor(private readonly host: SessionHost) {}

  addLine(line: string): void {
    this.lines.push(line);
    this.wake?.();
  }

  addKeys(keys: string): void {
    this.presses++;
    this.keys.add(keys);
    this.keys.releaseHeld();
    this.wake?.();
  }

  interrupt(): void {
    this.isReadingKeys = false;
    this.isInterrupted = true;
    this.wake?.();
  }

  /** Gives a promise that is fulfilled when the session next waits for a line. */
  whenIdle(): Promise<void> {
    const rested = new Promise<void>((resolve) => this.idleWaiters.push(resolve));
    this.wake?.();
    return rested;
  }

  /** Waits for an interrupt, or until `isOver` is true. It is tested after each event. */
  private async until(isOver: () => boolean): Promise<void> {
    while (!this.isInterrupted && !isOver()) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
  }

  async readLine(request: LineRequest): Promise<Reply> {
    const { host, lines } = this;
    this.isReadingKeys = false;
    if (lines.length === 0 && !this.isInterrupted) {
      void host.flush?.();
      host.ask?.(request);
      await this.until(() => {
        if (lines.length === 0) for (const resolve of this.idleWaiters.splice(0)) resolve();
        return lines.length > 0;
      });
      if (this.isInterrupted) host.withdraw?.();
    }
    return this.isInterrupted ? INTERRUPT : lines.shift();
  }

  /** Waits that long or, with `endsAtKey`, until a key is newly pressed. The key stays in the queue. */
  async sleep(milliseconds: number, endsAtKey = false): Promise<void> {
    const seen = this.presses;
    let isDue = false;
    const ring = (): void => {
      isDue = true;
      this.wake?.();
    };
    if (endsAtKey) this.askForKeys();
    void this.host.flush?.();
    const timer = setTimeout(ring, Math.min(milliseconds, LONGEST_TIMER_MS));
    await this.until(() => isDue || (endsAtKey && this.presses > seen));
    clearTimeout(timer);
  }

  private askForKeys(): void {
    if (!this.isReadingKeys) this.host.askForKeys?.();
    this.isReadingKeys = true;
  }

  async readKey(patience: number): Promise<string> {
    const { keys } = this;
    this.askForKeys();
    if (keys.isEmpty && patience > 0) await this.sleep(patience, true);
    return keys.takeForProgram();
  }

  /** Gives whether there is an interrupt. Every few milliseconds, it first lets the host draw and handle its events. */
  async wasInterrupted(): Promise<boolean> {
    if (performance.now() - this.yieldedAt < YIELD_MS) return this.isInterrupted;
    let isFlushed = false;
    const goOn = (): void => {
      isFlushed = true;
      this.wake?.();
    };
    Promise.resolve(this.host.flush?.()).then(goOn, goOn);
    await nextTurn();
    await this.until(() => isFlushed);
    this.yieldedAt = performance.now();
    return this.isInterrupted;
  }
}
