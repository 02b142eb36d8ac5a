import { skipCharacters } from "../text/characters.js";
import type { Diagnostic } from "../text/diagnostic.js";
import { ENTER, SLICE } from "../vm/drive.js";
import type { Stop } from "../vm/stop.js";
import { loadMachine, type MachineOptions } from "./machine.js";

/** Lines of input that can be read whole or a key at a time, as a pipe's can. Each is followed by Enter. */
export class ScriptedInput {
  /** What has yet to be read, with the current line last. */
  private readonly rest: string[];

  constructor(lines: readonly string[]) {
    this.rest = lines.map(String).reverse();
  }

  nextLine(): string | undefined {
    return this.rest.pop();
  }

  nextKey(): string | undefined {
    const line = this.rest.pop();
    if (!line) return line === "" ? ENTER : undefined;
    const end = skipCharacters(line, 0, 1);
    this.rest.push(line.slice(end));
    return line.slice(0, end);
  }
}

export interface RunOptions
  extends Omit<MachineOptions, "write" | "warn" | "clearScreen" | "screen" | "hasKeys" | "now"> {
  /** The lines that INPUT and INKEY$ read. With `prompts`, INPUT echoes each, which does not count toward `maxOutput`. */
  readonly answers?: readonly string[] | undefined;
}

export interface RunResult {
  /** Whether the program ran to its end. */
  readonly ok: boolean;
  readonly output: string;
  /** The errors that stopped it, after any warnings of a refused answer or a dropped fraction. */
  readonly diagnostics: readonly Diagnostic[];
}

const DEFAULT_MAX_STEPS = 10_000_000;
const DEFAULT_MAX_OUTPUT = 1_000_000;

/** Runs a program with the given answers, and yields wherever other work could go on. */
function* play(source: string, options: RunOptions, mayWait: boolean): Generator<Stop, RunResult> {
  const { answers = [], prompts = true, maxSteps = DEFAULT_MAX_STEPS, maxOutput = DEFAULT_MAX_OUTPUT } = options;
  if (!Array.isArray(answers)) throw new TypeError("answers must be an array of lines");
  let output = "";
  const write = (text: string): unknown => (output += text);
  const diagnostics: Diagnostic[] = [];
  const warn = (warning: Diagnostic): void => void diagnostics.push(warning);
  const settings = { ...options, warn, maxSteps, maxOutput, write, hasKeys: true, now: undefined };
  const machine = loadMachine(source, settings, mayWait);
  const { errors } = machine.program;
  if (errors.length > 0) return { ok: false, output, diagnostics: errors };
  const script = new ScriptedInput(answers);
  for (;;) {
    const stop = machine.run(mayWait ? SLICE : Infinity);
    if (stop.reason === "ended") return { ok: true, output, diagnostics };
    if (stop.reason === "failed") return { ok: false, output, diagnostics: [...diagnostics, stop.diagnostic] };
    if (stop.reason === "budget" || stop.reason === "waiting") yield stop;
    if (stop.reason === "key") machine.press(script.nextKey());
    if (stop.reason !== "input") continue;
    const answer = script.nextLine();
    if (prompts && answer !== undefined) write(stop.staysOnLine ? answer : `${answer}\n`);
    const complaint = machine.answer(answer);
    if (complaint) diagnostics.push(complaint);
  }
}

/** Runs a program to its end. By default it may take 10,000,000 steps and write 1,000,000 characters. */
export function run(source: string, options: RunOptions = {}): RunResult {
  const playing = play(source, options, false);
  for (;;) {
    const { done, value } = playing.next();
    if (done) return value;
  }
}

/** The longest that `runAsync` keeps other events waiting, give or take a slice. */
const TURN_MS = 10;

/** Works as `run` does, but waits for extensions' promises and lets other events be handled. An abort rejects it. */
export async function runAsync(
  source: string,
  options: RunOptions & { readonly signal?: AbortSignal | undefined } = {},
): Promise<RunResult> {
  const { signal } = options;
  const playing = play(source, options, true);
  let wake = (): void => undefined;
  const onAbort = (): void => wake();
  signal?.addEventListener("abort", onAbort);
  try {
    for (let turnEnds = performance.now() + TURN_MS; ; ) {
      signal?.throwIfAborted();
      const { done, value } = playing.next();
      if (done) return value;
      if (value.reason === "waiting" && !signal?.aborted) {
        await new Promise<void>((resume) => {
          wake = resume;
          value.ready.then(resume);
        });
      }
      if (performance.now() < turnEnds) continue;
      await new Promise((resume) => setTimeout(resume));
      turnEnds = performance.now() + TURN_MS;
    }
  } finally {
    signal?.removeEventListener("abort", onAbort);
  }
}
