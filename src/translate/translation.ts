import type { HistoricDialect } from "../language/dialect.js";
import type { Program } from "../lowering/instructions.js";
import type { RenumberOptions } from "../renumber/options.js";
import type { Code } from "../text/codes.js";
import { type Diagnostic, diagnose, inFileOrder } from "../text/diagnostic.js";
import type { Origin } from "./ops.js";

export interface TranslateOptions extends Pick<RenumberOptions, "start" | "step" | "max"> {
  /** Aim for the fewest bytes: short keywords, no optional word or space, and by default numbers from 1 by 1. */
  readonly crunch?: boolean | undefined;
  readonly keepComments?: boolean | undefined;
  /** The most bytes that the listing may take in the target's memory. */
  readonly memory?: number | undefined;
}

/** What a variable or an array of the source has become. */
export interface Renaming {
  /** The name in the source. An array's name ends in `()`. */
  readonly name: string;
  /** The procedure to which it is local, as in "SUB GREET". */
  readonly owner: string | undefined;
  /** A letter, a cell such as `@(3)`, or for an array `@(0) to @(8)`. */
  readonly becomes: string;
}

export interface Translation {
  /** The listing, or undefined if the translation was refused. */
  readonly text: string | undefined;
  /** Every cause of a refusal, or else notes on how a run may differ. */
  readonly diagnostics: Diagnostic[];
  /** What the listing takes in the target's memory, without its stack and its cells. */
  readonly bytes: number | undefined;
  readonly names: Renaming[];
}

/** What the passes of one translation share. */
export interface Job {
  readonly program: Program;
  readonly target: HistoricDialect;
  readonly options: TranslateOptions;
  readonly reporter: Reporter;
}

/** Collects the refusals and notes of one translation. */
export class Reporter {
  /** The key is the place and the message, so that none is given twice. */
  private readonly refusals = new Map<string, { readonly error: Diagnostic; readonly isLastResort: boolean }>();
  private readonly notes: Diagnostic[] = [];

  /** `top` is the place of any diagnostic that has no origin. */
  constructor(private readonly top: Origin) {}

  get isRefused(): boolean {
    return this.refusals.size > 0;
  }

  /** A refusal that `isLastResort` is shown only if nothing else in its row is refused. */
  refuse(message: string, { line, at }: Origin = this.top, isLastResort = false): void {
    const error = diagnose("error", "cannot-translate", line, at, message);
    this.refusals.set(`${line.row}:${at} ${message}`, { error, isLastResort });
  }

  note(code: Code, message: string, { line, at }: Origin = this.top): void {
    this.notes.push(diagnose("note", code, line, at, message));
  }

  /** The refusals or, if there are none, the notes, in file order. */
  get diagnostics(): Diagnostic[] {
    const all = [...this.refusals.values()];
    const rows = new Set(all.flatMap(({ error, isLastResort }) => (isLastResort ? [] : error.line)));
    const errors = all.flatMap(({ error, isLastResort }) => (isLastResort && rows.has(error.line) ? [] : error));
    return (this.isRefused ? errors : this.notes).toSorted(inFileOrder);
  }
}
