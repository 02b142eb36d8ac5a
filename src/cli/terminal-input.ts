import type { Completer, Interface } from "node:readline";
import { matchAt } from "../syntax/text.js";
import { INTERRUPT, type Reply } from "../vm/drive.js";
import type { Interrupts } from "./interrupts.js";
import { print, sizeOf, takeOpenLine } from "./screen.js";
import { isTerminal, STDIN, STDOUT } from "./streams.js";

export interface Editing {
  readonly prompt: string;
  /** Text to be edited, with the cursor after it. */
  readonly draft?: string | undefined;
  /** Newest first. The line that is entered is added. */
  readonly history?: string[];
  readonly completer?: Completer;
}

const CTRL_C = "\x03";
// biome-ignore lint/suspicious/noControlCharactersInRegex: Escape starts the codes of the arrow keys and their like
const ONE_KEY = /\x1b(?:\[[\d;]*|O)?\P{Cc}|\r\n|./suy;
/** Given several keys at once, readline takes a Tab for text, but on Node 20 it puts them all at the end of the line. */
const PASTED_LINE = /[\P{Cc}\t]+(?:\r\n?|\n)?/uy;
/** The terminal stays raw this long after a line, so that the rest of a paste is neither echoed nor cut short. */
const PASTE_GAP_MS = 100;
export const HISTORY_SIZE = 1000;

export const canEditLines = (): boolean => isTerminal(STDIN) && isTerminal(STDOUT);

/** A terminal with line editing. Keys wait here and go to readline a line at a time, so typing ahead loses nothing. */
export class TerminalInput {
  /** Whether the terminal has gone, as opposed to the user having pressed Ctrl-D. */
  isClosed = false;
  private keys = "";
  private isListening = false;
  private release: NodeJS.Timeout | undefined;
  private readonly answers: string[] = [];

  constructor(private readonly interrupts: Interrupts) {}

  readAnswer(): Promise<Reply> {
    // readline redraws its prompt, so it is given the last row of what the program has printed.
    const printed = [...takeOpenLine()];
    const prompt = printed.slice(printed.length - (printed.length % sizeOf(STDOUT).columns)).join("");
    return this.readLine({ prompt, history: this.answers }, true);
  }

  async readLine({ prompt, draft, history = [], completer }: Editing, isPromptShown = false): Promise<Reply> {
    this.capture();
    const input = new (process.getBuiltinModule("node:stream").PassThrough)();
    const editor = process.getBuiltinModule("node:readline").createInterface({
      ...{ input, output: process.stdout, terminal: true },
      ...{ prompt, history, historySize: HISTORY_SIZE, ...(completer && { completer }) },
    });
    if (!isPromptShown) editor.prompt();
    if (draft) editor.write(draft);
    const reply = await this.feed(editor, input);
    if (typeof reply !== "string") print(reply === INTERRUPT ? "^C\n" : "\n");
    editor.close();
    this.release = setTimeout(() => process.stdin.setRawMode(false).pause(), PASTE_GAP_MS);
    return reply;
  }

  private async feed(editor: Interface, input: NodeJS.EventEmitter): Promise<Reply> {
    const replies: Reply[] = [];
    editor.on("line", (line) => replies.push(line));
    editor.on("close", () => replies.push(undefined));
    editor.on("SIGINT", () => {
      editor.write(null, { ctrl: true, name: "e" });
      replies.push(INTERRUPT);
    });
    editor.on("SIGTSTP", () => this.suspend(editor));
    while (replies.length === 0) {
      const pasted = editor.cursor === editor.line.length ? matchAt(PASTED_LINE, this.keys, 0) : undefined;
      const keys = pasted ?? matchAt(ONE_KEY, this.keys, 0) ?? "";
      this.keys = this.keys.slice(keys.length);
      if (this.interrupts.take()) return INTERRUPT;
      if (keys !== "") input.emit("data", keys);
      else if (this.isClosed) return undefined;
      else await this.interrupts.nextEvent();
    }
    return replies[0];
  }

  private suspend(editor: Interface): void {
    process.stdin.setRawMode(false);
    process.once("SIGCONT", () => {
      process.stdin.setRawMode(true);
      editor.prompt(true);
    });
    process.kill(0, "SIGTSTP");
  }

  private capture(): void {
    const { stdin } = process;
    clearTimeout(this.release);
    if (!this.isListening) {
      const close = (): void => {
        this.isClosed = true;
        this.interrupts.notify();
      };
      stdin.setEncoding("utf8").on("data", (keys: string) => this.receive(keys));
      stdin.on("end", close).on("error", close);
      this.isListening = true;
    }
    stdin.setRawMode(true).resume();
  }

  private receive(keys: string): void {
    this.keys += keys;
    this.interrupts.notify();
  }

  /** In raw mode Ctrl-C is a key and no signal. Like the signal, it drops what was typed before it. */
  async wasInterrupted(): Promise<boolean> {
    const position = this.keys.lastIndexOf(CTRL_C);
    this.keys = this.keys.slice(position + 1);
    return position >= 0 || this.interrupts.poll();
  }
}
