import type { Dialect } from "../../language/dialect.js";
import { type Loaded, type LoadOptions, loadProgram } from "../../loader/load.js";
import type { Program } from "../../lowering/instructions.js";
import { isNumberAlone, type NumberedLine } from "../../parser/listing.js";
import { diagnoseFault } from "../../parser/tree.js";
import type { Diagnostic } from "../../text/diagnostic.js";
import { DEFAULT_NAME } from "../../text/source.js";
import { CommandFault } from "../io.js";
import { checkLine, NameIndex } from "../program/line-check.js";
import { StoredProgram } from "../program/stored-program.js";
import { UndoHistory } from "../program/undo.js";
import { NO_ORIGIN, Workspace } from "../program/workspace.js";

/** The text from which a stored program was made, and what that program's own text was then. */
interface Original {
  readonly text: string;
  readonly storedText: string;
  /** This says why a change at the prompt would spoil the text, if it would. */
  readonly obstacle: string | undefined;
}

/** Matches valid lines that may be answers: one word, as in `5 END`, or a comment by chance, as in `5 REMAIN`. */
const LIKE_AN_ANSWER = /^\s*\d+\s*(?:[^\s"=]*\s*|(?:REM\w|').*)$/i;

/** A workspace whose program is an editor's text. That is read as `run` reads a file, and its rows stay as they are. */
export class EditorWorkspace extends Workspace {
  /** This is true if the user was answering a program, and has typed nothing but numbered lines since. */
  followsAnswers = false;
  private name = DEFAULT_NAME;
  private readonly originals = new WeakMap<StoredProgram, Original>();
  private reading: { readonly text: string; readonly loaded: Loaded; index?: NameIndex } | undefined;

  open(name: string, text: string, dialect: Dialect | undefined): void {
    const isSameText = text === this.text;
    if (name !== this.name || dialect !== this.chosen) this.reading = undefined;
    this.name = name;
    this.chosen = dialect;
    this.origin = { ...NO_ORIGIN, name, path: name };
    if (isSameText) return;
    const { listing } = this.read(text).loaded.program;
    this.stored = StoredProgram.from(text, listing.numbered ? listing : { ...listing, lines: [], dropped: [] });
    const storedText = this.stored.text;
    const obstacle = !listing.numbered
      ? "has lines without numbers"
      : storedText.trimEnd() !== text.trimEnd()
        ? "has lines that are repeated or out of order"
        : undefined;
    this.originals.set(this.stored, { text, storedText, obstacle });
    this.history = new UndoHistory();
  }

  override get text(): string {
    const { stored } = this;
    const original = this.originals.get(stored);
    return original?.storedText === stored.text ? original.text : stored.text;
  }

  get runOptions(): LoadOptions {
    return { ...this.loadOptionsFor(this.name), acceptLabels: false };
  }

  private read(text: string): NonNullable<typeof this.reading> {
    if (this.reading?.text !== text) this.reading = { text, loaded: loadProgram(text, this.runOptions) };
    return this.reading;
  }

  get loaded(): Loaded {
    return this.read(this.text).loaded;
  }

  override get isStandardByDefault(): boolean {
    return this.loaded.chosenBy === "default";
  }

  override get program(): Program {
    return this.loaded.program;
  }

  protected override get dialect(): Dialect {
    return this.program.dialect;
  }

  /** The editor's text alone decides the dialect. */
  protected override get isUndecided(): boolean {
    return false;
  }

  override get names(): NameIndex {
    const reading = this.read(this.text);
    const { numbered, lines } = reading.loaded.program.listing;
    if (numbered) return super.names;
    if (!reading.index) {
      reading.index = new NameIndex(this.language);
      for (const line of lines) reading.index.add(line);
    }
    return reading.index;
  }

  override enter(line: NumberedLine, pastedNames?: NameIndex): Diagnostic | undefined {
    if (!this.isGuarded) return super.enter(line, pastedNames);
    const fault = line.refusal ?? checkLine(line, this.names, pastedNames)?.fault;
    if (this.followsAnswers && (fault || isNumberAlone(line) || LIKE_AN_ANSWER.test(line.text))) {
      throw new CommandFault("the program is no longer asking for an answer, so this was ignored; RUN starts it again");
    }
    if (isNumberAlone(line)) {
      const advice = this.stored.lineAt(line.number) === undefined ? "" : `; DELETE ${line.number} removes that line`;
      throw new CommandFault(`a number alone does nothing here${advice}`);
    }
    return fault ? diagnoseFault(line, fault) : super.enter(line, pastedNames);
  }

  protected override beforeEdit(): void {
    const obstacle = this.originals.get(this.stored)?.obstacle;
    if (obstacle) throw new CommandFault(`the program ${obstacle}, so change it in the editor`);
  }
}
