// Gives a run its standard input. A terminal is left to `terminal-input.ts`, and a pipe or a file is read here.

import { isUtf8 } from "node:buffer";
import { isLongerThan } from "../../text/characters.js";
import { decodeText, markedEncodingOf } from "../../text/encoding.js";
import { LIMITS } from "../../text/limits.js";
import { bodyOf } from "../../text/source.js";
import { ENTER, INTERRUPT, type Reply, type RunIO } from "../../vm/drive.js";
import { print } from "../system/output.js";
import { drain, isTerminal, STDIN } from "../system/streams.js";
import { restoreScreen } from "./devices.js";
import type { Interrupts } from "./interrupts.js";
import { canEditLines, Keyboard, TerminalInput } from "./terminal-input.js";

/** A line of more bytes is too long whatever they spell, so it is given out at once and its rest is skipped. */
const MOST_BYTES = 4 * LIMITS.stringLength + 4;

/** Gives the length in bytes of the UTF-8 character that starts with this byte. */
const sizeFrom = (lead: number): number => (lead < 0xc2 || lead > 0xf4 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4);

/** Cuts bytes into lines or characters as they arrive, by the rules for a program's file. */
class LineSplitter {
  /** The bytes that have not been taken, one to a character, with "\n" for each line end. */
  private pending = "";
  private afterReturn = false;
  private isSkipping = false;
  private isFirst = true;
  private utf16: InstanceType<typeof TextDecoder> | undefined;

  add(chunk: Buffer): void {
    const marked = this.isFirst && this.pending === "" ? markedEncodingOf(chunk) : undefined;
    if (marked) this.utf16 = new TextDecoder(marked);
    const bytes = (this.utf16 ? Buffer.from(this.utf16.decode(chunk, { stream: true })) : chunk).toString("latin1");
    const lines = (this.afterReturn ? bytes.replace(/^\n/, "") : bytes).replace(/\r\n?/g, "\n");
    if (bytes !== "") this.afterReturn = bytes.endsWith("\r");
    this.pending += this.isSkipping ? lines.replace(/^.*\n?/, "") : lines;
    this.isSkipping &&= !lines.includes("\n");
  }

  /** Gives the next line, if all of it has arrived or no more will. */
  nextLine(hasEnded: boolean): string | undefined {
    const end = this.pending.indexOf("\n");
    if (end >= 0) return this.take(end, 1);
    const isTooLong = this.pending.length > MOST_BYTES;
    if (!isTooLong && !hasEnded) return undefined;
    this.isSkipping = isTooLong;
    const line = this.take(this.pending.length);
    return (isTooLong ? line : line.slice(0, bodyOf(line).end)) || undefined;
  }

  /** Gives the next character, if all of it has arrived or no more will. A line end is Enter. */
  nextKey(hasEnded: boolean): string | undefined {
    const size = sizeFrom(this.pending.charCodeAt(0));
    if (this.pending === "" || (this.pending.length < size && !hasEnded)) return undefined;
    const key = this.take(isUtf8(Buffer.from(this.pending.slice(0, size), "latin1")) ? size : 1);
    return key === "\n" ? ENTER : key || this.nextKey(hasEnded);
  }

  private take(length: number, dropped = 0): string {
    const bytes = Buffer.from(this.pending.slice(0, length), "latin1");
    this.pending = this.pending.slice(length + dropped);
    const text = isUtf8(bytes) ? bytes.toString() : decodeText(bytes).text;
    const { isFirst } = this;
    this.isFirst = false;
    return isFirst ? text.replace(/^\uFEFF/, "") : text;
  }
}

/**
 * Standard input without line editing. It is opened on first use, and read no further than is needed. It acts as a
 * keyboard only for INKEY$, when the input is a terminal though the output is not.
 */
export class PipedInput extends Keyboard {
  private readonly lines = new LineSplitter();
  private stream: NodeJS.ReadStream | undefined;
  private hasEnded = false;

  /** With `echoes`, an answer is printed after its prompt, unless a terminal has shown it already. */
  constructor(
    interrupts: Interrupts,
    private readonly echoes: boolean,
  ) {
    super(interrupts);
  }

  async readAnswer(staysOnLine = false): Promise<Reply> {
    const reply = await this.readLine();
    const isShown = typeof reply === "string" && !isLongerThan(reply, LIMITS.stringLength);
    if (isShown && this.echoes && !isTerminal(STDIN)) print(staysOnLine ? reply : `${reply}\n`);
    return reply;
  }

  async readLine(): Promise<Reply> {
    this.restore();
    for (;;) {
      const reply = this.interrupts.take() ? INTERRUPT : this.lines.nextLine(this.hasEnded);
      if (reply !== undefined || this.hasEnded) return reply;
      await this.readMore();
    }
  }

  /** Waits for a pipe however short `patience` is, so that a run does not depend on how fast it is filled. */
  override async readKey(patience: number): Promise<string | undefined> {
    while (!this.interrupts.isPending) {
      const key = this.lines.nextKey(this.hasEnded);
      if (key !== undefined || this.hasEnded) return key;
      if (isTerminal(STDIN)) return super.readKey(patience);
      await this.readMore();
    }
    return "";
  }

  override sleep(milliseconds: number, endsAtKey = false): Promise<void> {
    return super.sleep(milliseconds, endsAtKey && isTerminal(STDIN));
  }

  /** Goes back to reading lines. Any keys that were not read become the start of the next line. */
  override restore(): void {
    super.restore();
    if (!this.keys.isEmpty) this.lines.add(Buffer.from(this.keys.takeAll()));
  }

  private async readMore(): Promise<void> {
    const { interrupts } = this;
    await drain(() => interrupts.isPending);
    this.stream ??= process.stdin.on("readable", this.wake).on("end", this.end).on("error", this.end);
    const chunk: Buffer | string | null = this.stream.read();
    if (chunk) this.lines.add(Buffer.from(chunk));
    else if (!this.hasEnded) await interrupts.nextEvent();
  }

  protected override capture(): void {
    this.stream?.off("readable", this.wake).off("end", this.end).off("error", this.end);
    this.stream = undefined;
    super.capture();
  }

  private readonly wake = (): void => this.interrupts.notify();

  private readonly end = (): void => {
    this.hasEnded = true;
    this.wake();
  };
}

export type Input = TerminalInput | PipedInput;

/** Unless `input` is given, it is opened on first use, since asking whether there is a terminal takes milliseconds. */
export function inputOfRun(interrupts: Interrupts, echoes: boolean, input?: Input): Omit<RunIO, "complain"> {
  function open(): Input {
    input ??= canEditLines() ? new TerminalInput(interrupts) : new PipedInput(interrupts, echoes);
    return input;
  }
  return {
    readAnswer: (staysOnLine) => open().readAnswer(staysOnLine),
    readKey: (patience) => open().readKey(patience),
    sleep: (time, endsAtKey) => (endsAtKey ? open().sleep(time, true) : (input ?? interrupts).sleep(time)),
    restore(): void {
      restoreScreen();
      input?.restore();
    },
    wasInterrupted: () => input?.wasInterrupted() ?? interrupts.poll(),
  };
}
