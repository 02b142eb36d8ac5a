import { link } from "../program/link.js";
import { arrangeLines, isNumberAlone, type NumberedLine } from "../program/listing.js";
import { type Loaded, type LoadOptions, loadProgram } from "../program/load.js";
import type { TakenNames } from "../program/names.js";
import type { Program } from "../program/program.js";
import { ContextFault } from "../program/type-check.js";
import type { RenumberOptions } from "../renumber/options.js";
import { type PlannedRenumbering, renumberProgram } from "../renumber/renumber.js";
import { type Diagnostic, diagnose } from "../syntax/diagnostic.js";
import { type Dialect, dialectNamed, STANDARD } from "../syntax/dialects.js";
import type { Fault } from "../syntax/tree.js";
import type { Vocabulary } from "../syntax/vocabulary.js";
import type { Word } from "../vm/runtime.js";
import type { VocabularyOf } from "../vm/vocabularies.js";
import type { OpenedFile } from "./desk.js";
import { StoredProgram } from "./stored-program.js";

/** The file that the program in memory belongs to, as it was when last loaded or saved. */
export interface Origin extends OpenedFile {
  /** What LOAD did that a SAVE over the file would make final. */
  readonly alteration?: string | undefined;
}

const NO_ORIGIN: Origin = { name: "<program>", path: undefined, isBundled: false, text: "", encoding: "utf-8" };

/** The program in memory, with its dialect and its file. */
export class Workspace {
  stored = new StoredProgram();
  origin = NO_ORIGIN;
  private savedText = "";
  private detected: Dialect | undefined;
  private cached: { readonly text: string; readonly origin: Origin; readonly program: Program<Word> } | undefined;
  private readonly vocabularies = new Map<Dialect, Vocabulary<Word>>();

  constructor(
    private readonly vocabularyOf: VocabularyOf,
    /** The dialect that the command line asked for. */
    private readonly chosen: Dialect | undefined,
  ) {}

  get language(): { readonly dialect: Dialect; readonly vocabulary: Vocabulary<Word> } {
    const directed = dialectNamed(this.stored.directive("dialect")?.value ?? "");
    const dialect = this.chosen ?? directed ?? this.detected ?? STANDARD;
    const vocabulary = this.vocabularies.get(dialect) ?? this.vocabularyOf(dialect);
    this.vocabularies.set(dialect, vocabulary);
    return { dialect, vocabulary };
  }

  get hasUnsavedWork(): boolean {
    return !this.stored.isEmpty && this.stored.text !== this.savedText;
  }

  /** How to read a file that is about to be loaded. */
  loadOptionsFor(file: string): LoadOptions<Word> {
    return { file, vocabularyOf: this.vocabularyOf, dialect: this.chosen, acceptLabels: true };
  }

  private get loadOptions(): LoadOptions<Word> {
    return { ...this.loadOptionsFor(this.origin.name), dialect: this.language.dialect };
  }

  get program(): Program<Word> {
    const { origin } = this;
    const { text } = this.stored;
    if (this.cached?.text !== text || this.cached.origin !== origin) {
      this.cached = { text, origin, program: loadProgram(text, this.loadOptions).program };
    }
    return this.cached.program;
  }

  clear(): void {
    this.stored = new StoredProgram();
    this.detected = undefined;
    this.markSaved(NO_ORIGIN);
  }

  /** Replaces the program with a numbered text. */
  take(text: string, { program, chosenBy }: Loaded, origin: Origin): void {
    this.stored = StoredProgram.from(text, program.listing);
    this.detected = chosenBy === "marks" ? program.dialect : undefined;
    this.markSaved(origin);
  }

  markSaved(origin: Origin): void {
    this.origin = origin;
    this.savedText = this.stored.text;
  }

  /** What another line could mend, such as a WHILE that has no WEND yet, waits for RUN. */
  private faultIn(line: NumberedLine, taken?: TakenNames): Fault | undefined {
    const { language } = this;
    return link(arrangeLines([line], language.dialect, false), { ...language, taken })
      .instructions.map(({ statement }) => statement)
      .filter((statement) => statement.kind === "fault")
      .find((found) => !(found instanceof ContextFault));
  }

  /** Stores or deletes a typed line. If the result is an error, nothing has changed. */
  enter(line: NumberedLine): Diagnostic | undefined {
    const { language } = this;
    if (!line.refusal && isNumberAlone(line)) {
      this.stored.delete({ min: line.number, max: line.number });
      return undefined;
    }
    // The program is consulted only after a fault in a line with brackets: a DIM may have taken a function's name.
    const alone = this.faultIn(line);
    const fault = alone && line.text.includes("(") ? this.faultIn(line, this.program.names.taken) : alone;
    const refused = line.refusal ?? (language.dialect.typedIn ? undefined : fault);
    if (refused) return diagnose("error", line, refused.at, refused.message);
    this.stored.set(line.number, line.text);
    return (
      fault && diagnose("warning", line, fault.at, `${fault.message}; the line is stored, and fails if it is reached`)
    );
  }

  /** Gives what there is to tell, and where each line went if the renumbering was not refused. */
  renumber(options: RenumberOptions): PlannedRenumbering {
    const result = renumberProgram(this.stored.text, this.program, this.loadOptions, options);
    const { text, loaded } = result;
    if (text !== undefined && loaded) this.stored = StoredProgram.from(text, loaded.program.listing);
    return result;
  }
}
