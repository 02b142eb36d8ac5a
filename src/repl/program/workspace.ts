// The program in memory. A `Workspace` takes typed lines and loaded files, and gives the program's text for SAVE and
// its compiled form for RUN. The text is the only record: it is compiled when it is next needed after a change.
//
// stored-program.ts keeps the lines in order. line-check.ts checks a typed line without compiling the rest, with the
// help of an index of the names on the other lines. undo.ts records how to take each change back.

import type { Dialect } from "../../language/dialect.js";
import { dialectNamed, STANDARD } from "../../language/dialects.js";
import { type Directive, directiveOn } from "../../language/directives.js";
import { hasFractions } from "../../language/numbers.js";
import type { Language } from "../../language/vocabulary.js";
import { type Loaded, type LoadOptions, loadProgram } from "../../loader/load.js";
import type { Program } from "../../lowering/instructions.js";
import { isNumberAlone, type NumberedLine } from "../../parser/listing.js";
import { diagnoseFault } from "../../parser/tree.js";
import { type PlannedRenumbering, type PlanOptions, renumberProgram } from "../../renumber/renumber.js";
import type { Bounds } from "../../text/bounds.js";
import type { Diagnostic } from "../../text/diagnostic.js";
import { loneLine } from "../../text/source.js";
import type { VocabularyOf } from "../../vm/vocabularies.js";
import { CommandFault, type OpenedFile } from "../io.js";
import { checkLine, NameIndex } from "./line-check.js";
import { StoredProgram } from "./stored-program.js";
import { UndoHistory } from "./undo.js";

/** The file that the program in memory belongs to, as it was when last loaded or saved. */
interface Origin extends OpenedFile {
  /** This says how LOAD changed the text, since a SAVE over the file would make that final. */
  readonly alteration?: string | undefined;
}

/** The plain data from which another session can restore the work. */
export interface Snapshot {
  readonly text: string;
  readonly dialect: string;
  readonly origin: Origin;
}

export const NO_ORIGIN: Origin = { name: "<program>", path: undefined, isBundled: false, text: "", encoding: "utf-8" };

/** The program in memory, with its dialect and its file. */
export class Workspace {
  stored = new StoredProgram();
  origin = NO_ORIGIN;
  /** When this is set, a numbered line is stored only if it is plainly meant for the program. See `SessionOptions`. */
  isGuarded = false;
  history = new UndoHistory();
  private index: { readonly of: StoredProgram; readonly names: NameIndex } | undefined;
  private savedText = "";
  private detected: Dialect | undefined;
  private cachedLanguage: Language | undefined;
  private cached: { readonly text: string; readonly options: LoadOptions; readonly loaded: Loaded } | undefined;

  constructor(
    private readonly vocabularyOf: VocabularyOf,
    /** The dialect that the command line asked for. */
    protected chosen: Dialect | undefined,
  ) {}

  protected get dialect(): Dialect {
    return this.chosen ?? dialectNamed(this.stored.directive("dialect") ?? "") ?? this.detected ?? STANDARD;
  }

  /** Whether the dialect is the standard one only because nothing has chosen any. */
  get isStandardByDefault(): boolean {
    return this.dialect === STANDARD && !this.chosen && !this.stored.directive("dialect");
  }

  /** The text from which `program` is made. */
  get text(): string {
    return this.stored.text;
  }

  get language(): Language {
    const { dialect } = this;
    if (this.cachedLanguage?.dialect !== dialect)
      this.cachedLanguage = { dialect, vocabulary: this.vocabularyOf(dialect) };
    return this.cachedLanguage;
  }

  get hasUnsavedWork(): boolean {
    return !this.stored.isEmpty && this.stored.text !== this.savedText;
  }

  loadOptionsFor(file: string): LoadOptions {
    return { file, vocabularyOf: this.vocabularyOf, dialect: this.chosen, acceptLabels: true };
  }

  private get loadOptions(): LoadOptions {
    return { ...this.loadOptionsFor(this.origin.name), dialect: this.language.dialect };
  }

  /** Loads a text, unless it is the one that was loaded last, with the same name and dialect. */
  protected load(text: string, options: LoadOptions): Loaded {
    const { cached } = this;
    if (cached?.text === text && cached.options.file === options.file && cached.options.dialect === options.dialect)
      return cached.loaded;
    this.cached = { text, options, loaded: loadProgram(text, options) };
    return this.cached.loaded;
  }

  get program(): Program {
    return this.load(this.text, this.loadOptions).program;
  }

  get snapshot(): Snapshot {
    return { text: this.stored.text, dialect: this.language.dialect.name, origin: this.origin };
  }

  clear(): void {
    this.replace(new StoredProgram(), undefined, NO_ORIGIN);
  }

  /** Replaces the program with a numbered text. One that came from no file counts as unsaved. */
  take(text: string, { program, chosenBy }: Loaded, origin: Origin): void {
    const detected = chosenBy === "detection" ? program.dialect : undefined;
    this.replace(StoredProgram.from(text, program.listing), detected, origin);
    if (origin !== NO_ORIGIN) this.markSaved(origin);
  }

  restore({ text, dialect: dialectName, origin }: Snapshot): void {
    const dialect = dialectNamed(dialectName);
    const { program } = loadProgram(text, { ...this.loadOptionsFor(origin.name), dialect });
    this.replace(StoredProgram.from(text, program.listing), dialect, origin);
  }

  /** Replaces the program with one that counts as unsaved. */
  private replace(program: StoredProgram, dialect: Dialect | undefined, file: Origin): void {
    const { stored, detected, origin, savedText } = this;
    this.history.record({
      size: stored.size + origin.text.length + savedText.length,
      revert: () => {
        [this.stored, this.detected, this.origin, this.savedText] = [stored, detected, origin, savedText];
      },
    });
    [this.stored, this.detected, this.origin, this.savedText] = [program, dialect, file, ""];
  }

  /** This runs before a line is stored or deleted. A subclass may refuse the edit by throwing. */
  protected beforeEdit(): void {}

  setDirective(directive: Directive): void {
    this.beforeEdit();
    this.history.record(this.stored.setDirective(directive));
  }

  /** Gives the program a directive that names the dialect. */
  nameDialect({ name }: Dialect): void {
    const { chosen } = this;
    if (chosen && chosen.name !== name)
      throw new CommandFault(`the dialect was fixed as ${chosen.name} outside the program`);
    this.setDirective(directiveOn(loneLine(`REM @dialect ${name}`)) as Directive);
  }

  /** Whether the program is standard only because nothing has said otherwise. */
  protected get isUndecided(): boolean {
    return !this.chosen && !this.detected && this.stored.directive("dialect") === undefined;
  }

  /** Whether a text has errors as a program of its own, in the present dialect. */
  failsAlone(text: string): boolean {
    return loadProgram(text, this.loadOptions).program.errors.length > 0;
  }

  /** Changes an undecided dialect to one with fractions, if a file with this text would get it. Gives whether it did. */
  detectIn(text: string): boolean {
    if (!this.isUndecided) return false;
    const { dialect } = loadProgram(text, { ...this.loadOptionsFor(this.origin.name), skipsSuggestion: true }).program;
    if (!hasFractions(dialect.numbers)) return false;
    this.detected = dialect;
    return true;
  }

  /** Adds a directive if the text alone would not be read in the dialect that was detected. */
  keepDialect(): void {
    const { detected, dialect, text, origin } = this;
    if (this.chosen || detected !== dialect || this.stored.isEmpty) return;
    if (loadProgram(text, this.loadOptionsFor(origin.name)).program.dialect !== dialect) this.nameDialect(dialect);
  }

  /** Deletes lines, and gives whether there were any. */
  delete(range: Bounds): boolean {
    this.beforeEdit();
    const reversal = this.stored.delete(range);
    if (reversal) this.history.record(reversal);
    return reversal !== undefined;
  }

  markSaved(origin: Origin): void {
    this.origin = origin;
    this.savedText = this.stored.text;
  }

  /** The index of the names on the stored lines. Only those that have changed are read again. */
  get names(): NameIndex {
    const { stored, language, index } = this;
    const isKept = index?.of === stored && index.names.language.dialect === language.dialect;
    const names = isKept ? index.names : new NameIndex(language);
    for (const number of isKept ? stored.changedNumbers : stored.numbers) names.replace(number, stored.lineAt(number));
    stored.changedNumbers.clear();
    this.index = { of: stored, names };
    return names;
  }

  /** Stores or deletes a typed line. If the result is an error, nothing has changed. */
  enter(line: NumberedLine, pastedNames?: NameIndex): Diagnostic | undefined {
    if (line.refusal) return diagnoseFault(line, line.refusal);
    if (isNumberAlone(line)) {
      this.delete({ min: line.number, max: line.number });
      return undefined;
    }
    const { fault, awaits } = checkLine(line, this.names, pastedNames) ?? {};
    if (fault && !awaits && !this.language.dialect.syntax.faultsWait) return diagnoseFault(line, fault);
    this.beforeEdit();
    if (this.stored.lineAt(line.number) !== line.text) this.history.record(this.stored.set(line.number, line.text));
    if (!fault) return undefined;
    const message = !awaits
      ? `${fault.message}; the line is stored, and fails if it is reached`
      : `${fault.code === "foreign-word" ? `${fault.message}; ` : ""}the line is stored, but needs ${awaits} before RUN`;
    return diagnoseFault(line, { ...fault, message }, "warning");
  }

  renumber(options: PlanOptions): PlannedRenumbering {
    const result = renumberProgram(this.text, this.program, this.loadOptions, options);
    const { text, loaded } = result;
    const { stored } = this;
    if (text === undefined || !loaded || text === this.text) return result;
    this.stored = StoredProgram.from(text, loaded.program.listing);
    this.history.record({ size: stored.size, revert: () => (this.stored = stored) });
    return result;
  }
}
