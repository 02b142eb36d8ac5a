import { fstatSync } from "node:fs";
import { styleText } from "node:util";
import type { Robot } from "../robot/robot.js";
import { drawMap, type ScreenSize } from "../robot/text-map.js";
import { WorldError } from "../robot/wld-scanner.js";
import { type Diagnostic, formatDiagnostic, type Severity } from "../syntax/diagnostic.js";
import { lastRowStart, printable } from "../syntax/text.js";
import { explainThrown, Status } from "./exit.js";
import { isTerminal, STDERR, STDOUT, write } from "./streams.js";

type Style = Parameters<typeof styleText>[0];

const COLOURS: Readonly<Record<Severity, Style>> = { error: ["bold", "red"], warning: "yellow", note: "cyan" };
/** The size assumed where there is no terminal to ask. It fits any world of a usual course. */
const PAGE: ScreenSize = { columns: 132, rows: 72 };
const LONGEST_OPEN_LINE = 4096;

/** What standard output has printed since its last line end. */
let openLine = "";

export const obeysEscapes = (descriptor: number): boolean => isTerminal(descriptor) && process.env.TERM !== "dumb";

export function paint(text: string, style: Style, descriptor: number = STDERR): string {
  return obeysEscapes(descriptor) && !process.env.NO_COLOR ? styleText(style, text, { validateStream: false }) : text;
}

/** Writes a program's output or a command's result. */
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

function sharesOutput(): boolean {
  const [out, error] = [fstatSync(STDOUT), fstatSync(STDERR)];
  return out.dev === error.dev && out.ino === error.ino;
}

/** On a terminal, moves to the start of a line. */
export function freshLine(): void {
  if (openLine !== "" && isTerminal(STDOUT)) print("\n");
}

/** Writes to standard error, starting a line of its own where the output goes to the same place. */
export function tell(text: string): void {
  write(STDERR, openLine !== "" && sharesOutput() && takeOpenLine() ? `\n${text}` : text);
}

export function report(diagnostics: readonly Diagnostic[]): void {
  for (const diagnostic of diagnostics) {
    tell(formatDiagnostic(diagnostic, (text, severity) => paint(text, COLOURS[severity])));
  }
}

/** A message that has no place in a file. */
export function say(severity: Severity, message: string, subject = "tinybasic"): void {
  tell(`${printable(subject)}: ${paint(`${severity}:`, COLOURS[severity])} ${printable(message)}\n`);
}

/** Reports whatever was thrown, never as a stack trace, and gives the status that it calls for. */
export function reportThrown(thrown: unknown): Status {
  if (thrown instanceof WorldError) report([thrown.diagnostic]);
  else say("error", explainThrown(thrown));
  return Status.unusable;
}

/** Gives whether there was a screen to clear. */
export function clearScreen(): boolean {
  if (obeysEscapes(STDOUT)) print("\x1b[H\x1b[2J\r");
  return obeysEscapes(STDOUT);
}

export function sizeOf(descriptor: number): ScreenSize {
  if (!isTerminal(descriptor)) return PAGE;
  const { columns, rows } = descriptor === STDOUT ? process.stdout : process.stderr;
  return columns > 0 && rows > 0 ? { columns, rows } : PAGE;
}

/** The robot's world as text that fits where it will be written, less `spareRows`. */
export function mapFor(descriptor: number, robot: Robot, spareRows = 0): string {
  const { columns, rows } = sizeOf(descriptor);
  return drawMap(robot, { columns, rows: rows - spareRows }, (text) => paint(text, ["bold", "green"], descriptor));
}
