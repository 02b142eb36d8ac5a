// Writes results to standard output and messages to standard error. Only `print` passes control characters on, and
// only a program's own output uses it. The unfinished last line is remembered, so that a message can start on a new
// one.

import { styleText } from "node:util";
import { ExerciseError } from "../../classroom/exercise.js";
import type { ScreenSize } from "../../robot/drawing/text-map.js";
import { WorldError } from "../../robot/world.js";
import { printable, printableLines } from "../../text/characters.js";
import { type Diagnostic, formatDiagnostic, type Severity } from "../../text/diagnostic.js";
import { lastRowStart } from "../../text/search.js";
import { explainThrown, Status } from "./exit.js";
import { identityAt, isTerminal, STDERR, STDOUT, streamOf, write } from "./streams.js";

type Style = Parameters<typeof styleText>[0];

const COLOURS: Readonly<Record<Severity, Style>> = { error: ["bold", "red"], warning: "yellow", note: "cyan" };
/** The size assumed where there is no terminal to ask. It fits any world of a usual course. */
const PAGE: ScreenSize = { columns: 132, rows: 72 };
const LONGEST_OPEN_LINE = 4096;

/** What standard output has printed since its last line end. */
let openLine = "";

export const obeysEscapes = (descriptor: number): boolean => isTerminal(descriptor) && process.env.TERM !== "dumb";

/** Stands for the escape character of our own colours until they are written. No user's text can guess it. */
const OWN_ESCAPE = `<escape ${Math.random()}>`;

/** Colours text that is bound for `show` or `tell`. */
export function paint(text: string, style: Style, descriptor: number = STDERR): string {
  if (!obeysEscapes(descriptor) || process.env.NO_COLOR) return text;
  return styleText(style, "%", { validateStream: false })
    .replaceAll("\x1b", OWN_ESCAPE)
    .replace("%", () => text);
}

/** Prepares text for writing, so that a terminal obeys nothing in it but the colours that `paint` put there. */
export const rendered = (text: string): string => printableLines(text).replaceAll(OWN_ESCAPE, "\x1b");

/** Writes a command's result. */
export function show(text: string): void {
  print(rendered(text));
}

/** Gives a command's result as JSON, with the control characters that JSON allows escaped too. */
export function asJson(value: unknown, keys?: string[]): string {
  const escaped = (control: string): string => `\\u00${control.charCodeAt(0).toString(16)}`;
  return `${JSON.stringify(value, keys, 2).replace(/[\x7f-\x9f]/g, escaped)}\n`;
}

/** Writes a program's own output, exactly as it is. */
export function print(text: string): void {
  const tail = (openLine + text.slice(-LONGEST_OPEN_LINE)).slice(-LONGEST_OPEN_LINE);
  openLine = tail.slice(lastRowStart(tail));
  write(STDOUT, text);
}

/** Gives the unfinished line of output to a caller who will finish it. */
export function takeOpenLine(): string {
  const line = openLine;
  openLine = "";
  return line;
}

/** Notes that the cursor has been moved to a column, counted from 0. */
export function startOpenLineAt(column: number): void {
  openLine = " ".repeat(column);
}

function sharesOutput(): boolean {
  return (isTerminal(STDOUT) && isTerminal(STDERR)) || identityAt(STDOUT) === (identityAt(STDERR) ?? "");
}

/** On a terminal, moves to the start of a line. */
export function freshLine(): void {
  if (openLine !== "" && isTerminal(STDOUT)) print("\n");
}

/** Writes to standard error, starting a line of its own where the output goes to the same place. */
export function tell(text: string): void {
  write(STDERR, rendered(openLine !== "" && sharesOutput() && takeOpenLine() ? `\n${text}` : text));
}

export function report(diagnostics: readonly Diagnostic[]): void {
  for (const each of diagnostics) tell(formatDiagnostic(each, (text, severity) => paint(text, COLOURS[severity])));
}

/** Reports a message that has no line or column to point to. */
export function say(severity: Severity, message: string, subject = "tinybasic"): void {
  tell(`${printable(subject)}: ${paint(`${severity}:`, COLOURS[severity])} ${printable(message)}\n`);
}

/** Reports whatever was thrown, never as a stack trace, and gives the status that it calls for. */
export function reportThrown(thrown: unknown): Status {
  if (thrown instanceof WorldError || thrown instanceof ExerciseError) report([thrown.diagnostic]);
  else say("error", explainThrown(thrown));
  return Status.unusable;
}

/** Does a job on each file, whatever is thrown for the others, and gives the worst status. */
export function statusOfAll(files: readonly string[], job: (file: string) => Status): Status {
  const statuses = files.map((file) => {
    try {
      return job(file);
    } catch (thrown) {
      return reportThrown(thrown);
    }
  });
  return [Status.unusable, Status.programAtFault].find((worst) => statuses.includes(worst)) ?? Status.success;
}

/** Writes names in one column, and what each is in a second. */
export function showList(rows: readonly (readonly [name: string, about: string | undefined])[]): void {
  const width = Math.max(...rows.map(([name]) => name.length));
  for (const [name, about] of rows) show(`${name.padEnd(width)}  ${about}\n`);
}

export function sizeOf(descriptor: number): ScreenSize {
  if (!isTerminal(descriptor)) return PAGE;
  const { columns, rows } = streamOf(descriptor);
  return columns > 0 && rows > 0 ? { columns, rows } : PAGE;
}
