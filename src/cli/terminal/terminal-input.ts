// Reads keys and edited lines from a terminal. `Keyboard` puts the terminal in raw mode and queues its keys, and
// `TerminalInput` feeds them to Node's readline when a line is wanted.
//
// In the rest of this folder, `standard-input.ts` offers the same methods for a pipe or a file, `interrupts.ts` catches
// Ctrl-C and wakes whichever of them is waiting, and `devices.ts` gives a program its screen and its clock.

import type { Completer, Interface } from "node:readline";
import { printable } from "../../text/characters.js";
import { CURSOR_UP } from "../../vm/devices/ansi.js";
import { KeyQueue } from "../../vm/devices/key-queue.js";
import { INTERRUPT, type Reply } from "../../vm/drive.js";
import { atEnd } from "../system/exit.js";
import { obeysEscapes, print, sizeOf, takeOpenLine } from "../system/output.js";
import { isTerminal, STDIN, STDOUT } from "../system/streams.js";
import { restoreScreen, revealCursor } from "./devices.js";
import type { Interrupts } from "./interrupts.js";

const BRACKETED_PASTE = { on: "\x1b[?2004h", off: "\x1b[?2004l" };
const CTRL_Z = "\x1a";
/** An Escape that nothing follows for this long is the key, and not the start of another key's code. */
const ESCAPE_GAP_MS = 30;

/** Standard input as a terminal's keys. While it is captured they are not echoed, and Ctrl-C is one of them. */
export class Keyboard {
  /** Whether the terminal has gone, as opposed to the user having pressed Ctrl-D. */
  isClosed = false;
  readonly keys = new KeyQueue();
  protected chunksReceived = 0;
  private receivedAt = 0;
  private isRaw = false;
  private isWatched = false;
  private isCaptured = false;
  protected release: NodeJS.Timeout | undefined;

  constructor(readonly interrupts: Interrupts) {}

  async readKey(patience: number): Promise<string | undefined> {
    const { keys, interrupts } = this;
    const end = performance.now() + patience;
    this.capture();
    // Keys that have come are received before an Escape is judged to be alone.
    await new Promise(setImmediate);
    while (!keys.hasInterrupt && !interrupts.isPending) {
      const now = performance.now();
      if (now - this.receivedAt >= ESCAPE_GAP_MS) keys.releaseHeld();
      const key = keys.takeForProgram();
      if (key === CTRL_Z) this.suspend();
      else if (key !== "") return key;
      else if (this.isClosed) return undefined;
      else if (now >= end) break;
      else await interrupts.nextEventWithin(Math.min(end - now, keys.isHolding ? ESCAPE_GAP_MS : Infinity));
    }
    return "";
  }

  sleep(milliseconds: number, endsAtKey = false): Promise<void> {
    const seen = this.chunksReceived;
    if (endsAtKey) this.capture();
    const isCutShort = (): boolean => this.keys.hasInterrupt || (endsAtKey && this.chunksReceived > seen);
    return this.interrupts.sleep(milliseconds, isCutShort);
  }

  async wasInterrupted(): Promise<boolean> {
    return this.keys.takeInterrupt() || this.interrupts.poll();
  }

  /** Releases the terminal after a run, unless a timer is about to, since the rest of a paste may still be coming. */
  restore(): void {
    if (!this.release) this.letGo();
  }

  /** Gives the terminal back its echo. Keys that have been received are kept. */
  protected letGo(): void {
    if (!this.isCaptured) return;
    this.isCaptured = false;
    this.setRaw(false);
    process.stdin.pause().off("data", this.receive);
  }

  protected capture(): void {
    const { stdin } = process;
    clearTimeout(this.release);
    this.release = undefined;
    if (!this.isWatched) {
      const close = (): void => {
        this.isClosed = true;
        this.interrupts.notify();
      };
      stdin.setEncoding("utf8").on("end", close).on("error", close);
      atEnd(() => this.setRaw(false));
      this.isWatched = true;
    }
    this.setRaw(true);
    if (!this.isCaptured) stdin.on("data", this.receive);
    this.isCaptured = true;
    stdin.resume();
  }

  /** Suspends the process, as Ctrl-Z would if the terminal were not raw. */
  protected suspend(onResume?: () => void): void {
    if (process.platform === "win32") return;
    restoreScreen();
    this.setRaw(false);
    process.once("SIGCONT", () => {
      this.setRaw(this.isCaptured);
      onResume?.();
    });
    process.kill(0, "SIGTSTP");
  }

  private setRaw(isRaw: boolean): void {
    if (isRaw === this.isRaw || this.isClosed) return;
    this.isRaw = isRaw;
    process.stdin.setRawMode(isRaw);
    if (!this.isClosed && obeysEscapes(STDOUT)) process.stdout.write(isRaw ? BRACKETED_PASTE.on : BRACKETED_PASTE.off);
  }

  private readonly receive = (chunk: string): void => {
    this.keys.add(chunk);
    this.chunksReceived++;
    this.receivedAt = performance.now();
    this.interrupts.notify();
  };
}

export interface Editing {
  readonly prompt: string;
  /** Text to be edited, with the cursor after it. */
  readonly draft?: string | undefined;
  /** The earlier lines, newest first. The line that is entered is added to them. */
  readonly history?: string[];
  readonly completer?: Completer;
}

/** The keys that readline obeys on a dumb terminal are Enter, Ctrl-C and Ctrl-D. It takes any other for text. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are keys
const UNKNOWN_WHEN_DUMB = /^[^\P{Cc}\t\r\n\x03\x04]/u;
/** The end of the line that each key erases: Backspace in both its codes, Ctrl-W and Ctrl-U. */
const ERASED_BY: Readonly<Record<string, RegExp>> = {
  "\x7f": /.$/su,
  "\b": /.$/su,
  "\x17": /\S*\s*$/u,
  "\x15": /.*/su,
};
/** How long to wait for more after a line that came alone, and for the closing bracket of a paste. */
const LONE_LINE_GAP_MS = 20;
const BRACKET_GAP_MS = 2000;
/** The terminal stays raw this long after a line, so that the rest of a paste is neither echoed nor cut short. */
const PASTE_GAP_MS = 100;
export const HISTORY_SIZE = 1000;

export const canEditLines = (): boolean => isTerminal(STDIN) && isTerminal(STDOUT);

/** A draft is shown with a mark for each control character. If the marks are all still there, they turn back. */
function withControlsOf(draft: string, edited: string): string {
  const mark = printable("\0");
  const originals = [...draft].filter((character) => printable(character) === mark);
  const parts = edited.split(mark);
  return parts.length === originals.length + 1
    ? parts.map((part, at) => part + (originals[at] ?? "")).join("")
    : edited;
}

function eraseOnDumbTerminal(editor: Interface, key: string): void {
  const erased = ERASED_BY[key]?.exec(editor.line)?.[0] ?? "";
  const line = editor.line.slice(0, editor.line.length - erased.length);
  Object.assign(editor, { line, cursor: line.length });
  process.stdout.write("\b \b".repeat([...erased].length));
}

/** The part of a line that is on its last row, once the terminal has wrapped it. */
function lastRowOf(line: string): string {
  const characters = [...line];
  return characters.slice(characters.length - (characters.length % sizeOf(STDOUT).columns)).join("");
}

/** A terminal with line editing. Keys wait here and go to readline a line at a time, so typing ahead loses nothing. */
export class TerminalInput extends Keyboard {
  private readonly answers: string[] = [];

  /** Receives keys while nothing is being asked, and obeys a Ctrl-Z among them. */
  listen(): void {
    this.capture();
    if (this.keys.remove(CTRL_Z)) this.suspend();
  }

  async readAnswer(staysOnLine = false): Promise<Reply> {
    revealCursor();
    // readline redraws its prompt, so it is given the last row of what the program has printed.
    const prompt = lastRowOf(takeOpenLine());
    const reply = await this.readLine({ prompt, history: this.answers }, true);
    // readline has ended the line, so the cursor goes back up and along it.
    if (staysOnLine && typeof reply === "string" && obeysEscapes(STDOUT))
      print(`${CURSOR_UP}\r${lastRowOf(prompt + reply)}`);
    return reply;
  }

  async readLine({ prompt, draft, history = [], completer }: Editing, isPromptShown = false): Promise<Reply> {
    this.capture();
    const input = new (process.getBuiltinModule("node:stream").PassThrough)();
    const editor = process.getBuiltinModule("node:readline").createInterface({
      ...{ input, output: process.stdout, terminal: true },
      ...{ prompt, history, historySize: HISTORY_SIZE, ...(completer && { completer }) },
    });
    if (!isPromptShown) editor.prompt();
    if (draft) editor.write(printable(draft));
    const reply = await this.feed(editor, input);
    if (typeof reply !== "string") print(reply === INTERRUPT ? "^C\n" : "\n");
    editor.close();
    this.letGoSoon();
    return draft && typeof reply === "string" ? withControlsOf(draft, reply) : reply;
  }

  /** Waits until the rest of a paste has come, if the line just read was the start of one. */
  async awaitPaste(): Promise<void> {
    const { keys } = this;
    clearTimeout(this.release);
    for (let seen = -1; seen !== this.chunksReceived && !this.isClosed; ) {
      seen = this.chunksReceived;
      const gap = keys.isInPaste ? BRACKET_GAP_MS : keys.isEmpty ? LONE_LINE_GAP_MS : PASTE_GAP_MS;
      await this.interrupts.nextEventWithin(gap);
      // On a busy machine the timer can come before keys that are already there.
      await new Promise(setImmediate);
    }
    keys.isInPaste = false;
    this.letGoSoon();
  }

  /** Keys that are there when the time is up are received first, or a Ctrl-C among them would be lost. */
  private letGoSoon(): void {
    const release = setTimeout(() => setImmediate(() => this.release === release && this.letGo()), PASTE_GAP_MS);
    this.release = release;
  }

  private async feed(editor: Interface, input: NodeJS.EventEmitter): Promise<Reply> {
    const replies: Reply[] = [];
    editor.on("line", (line) => replies.push(line));
    editor.on("close", () => replies.push(undefined));
    editor.on("SIGINT", () => {
      editor.write(null, { ctrl: true, name: "e" });
      replies.push(INTERRUPT);
    });
    editor.on("SIGTSTP", () => this.suspend(() => editor.prompt(true)));
    while (replies.length === 0) {
      const keys = this.keys.take(editor.cursor === editor.line.length);
      if (this.interrupts.take()) return INTERRUPT;
      if (!obeysEscapes(STDOUT) && UNKNOWN_WHEN_DUMB.test(keys)) eraseOnDumbTerminal(editor, keys);
      else if (keys !== "") input.emit("data", keys);
      else if (this.isClosed) return undefined;
      else await this.interrupts.nextEvent();
    }
    return replies[0];
  }
}
