import { LIMITS } from "../syntax/limits.js";
import { isLongerThan } from "../syntax/text.js";
import type { Reply } from "../vm/drive.js";
import { Keyboard } from "./keyboard.js";
import { LineSplitter } from "./line-splitter.js";
import { print } from "./screen.js";
import { isTerminal, STDIN } from "./streams.js";

/** Standard input without line editing. It is opened on first use, and read no further than is needed. */
export class PipedKeyboard extends Keyboard {
  private readonly lines = new LineSplitter();
  private stream: NodeJS.ReadStream | undefined;
  private hasEnded = false;

  /** With `echoes`, an answer is printed after its prompt, unless a terminal has shown it already. */
  constructor(private readonly echoes: boolean) {
    super();
  }

  async readAnswer(): Promise<Reply> {
    const reply = await this.readLine();
    const isShown = typeof reply === "string" && !isLongerThan(reply, LIMITS.stringLength);
    if (isShown && this.echoes && !isTerminal(STDIN)) print(`${reply}\n`);
    return reply;
  }

  async readLine(): Promise<Reply> {
    for (;;) {
      const reply = this.takeInterrupt() ?? this.lines.next();
      if (reply !== undefined) return reply;
      if (this.hasEnded) return this.lines.last();
      if (await this.wasInterrupted()) this.interrupt();
      else await this.receive();
    }
  }

  private async receive(): Promise<void> {
    this.stream ??= this.open();
    const chunk: Buffer | null = this.stream.read();
    if (chunk) this.lines.add(chunk);
    else if (!this.hasEnded) await this.nextEvent();
  }

  private open(): NodeJS.ReadStream {
    const end = (): void => {
      this.hasEnded = true;
      this.notify();
    };
    return process.stdin
      .on("readable", () => this.notify())
      .on("end", end)
      .on("error", end);
  }
}
