import { takeOpenLine } from "./screen.js";
import { discardQueued, drain, isTerminal, STDERR, write } from "./streams.js";

/** Catches Ctrl-C, so that it no longer ends the process, and cuts short whatever is being waited for. */
export class Interrupts {
  isPending = false;
  private wake: (() => void) | undefined;

  constructor() {
    process.on("SIGINT", () => {
      this.isPending = true;
      discardQueued();
      this.notify();
      if (!isTerminal(STDERR)) return;
      // The terminal has shown "^C".
      takeOpenLine();
      write(STDERR, "\n");
    });
  }

  /** Whether Ctrl-C has come since this was last asked. */
  take(): boolean {
    const { isPending } = this;
    this.isPending = false;
    return isPending;
  }

  /** The same, once events have been handled and the output has been taken. */
  async poll(): Promise<boolean> {
    await drain(() => this.isPending);
    return this.take();
  }

  /** Settles at the next `notify`, or at Ctrl-C. */
  nextEvent(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
      if (this.isPending) resolve();
    });
  }

  notify(): void {
    this.wake?.();
  }

  /** Waits that long, or until Ctrl-C. */
  async sleep(milliseconds: number): Promise<void> {
    const end = performance.now() + milliseconds;
    while (!this.isPending && performance.now() < end) {
      const timer = setTimeout(() => this.notify(), end - performance.now());
      await this.nextEvent();
      clearTimeout(timer);
    }
  }
}
