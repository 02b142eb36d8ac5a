import { INTERRUPT, type Reply } from "../vm/drive.js";
import { takeOpenLine } from "./screen.js";
import { discardQueued, drain, isTerminal, STDERR, write } from "./streams.js";

/** Where lines and Ctrl-C come from. Once one exists, Ctrl-C no longer ends the process. */
export abstract class Keyboard {
  private interrupted = false;
  private wake: (() => void) | undefined;

  constructor() {
    process.on("SIGINT", () => {
      this.interrupt();
      if (!isTerminal(STDERR)) return;
      // The terminal has shown "^C".
      takeOpenLine();
      write(STDERR, "\n");
    });
  }

  /** A line for INPUT, whose prompt has been printed. */
  abstract readAnswer(): Promise<Reply>;

  /** Waits for the output to be taken, and gives whether Ctrl-C has come since this was last asked. */
  async wasInterrupted(): Promise<boolean> {
    await drain(() => this.interrupted);
    return this.takeInterrupt() !== undefined;
  }

  /** Waits that long, or until Ctrl-C. */
  async sleep(milliseconds: number): Promise<void> {
    const end = performance.now() + milliseconds;
    while (!this.interrupted && performance.now() < end) {
      const timer = setTimeout(() => this.notify(), end - performance.now());
      await this.nextEvent();
      clearTimeout(timer);
    }
  }

  protected interrupt(): void {
    this.interrupted = true;
    discardQueued();
    this.notify();
  }

  protected takeInterrupt(): typeof INTERRUPT | undefined {
    const { interrupted } = this;
    this.interrupted = false;
    return interrupted ? INTERRUPT : undefined;
  }

  /** Settles at the next `notify`. */
  protected nextEvent(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
    });
  }

  protected notify(): void {
    this.wake?.();
  }
}
