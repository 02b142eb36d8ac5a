import type { Dialect } from "../../language/dialect.js";
import type { Loaded, LoadOptions } from "../../loader/load.js";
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
  readonly obstacle: string | false;
}

/** Matches valid lines that may be answers: one word, as in `5 END`, or a comment by chance, as in `5 REMAIN`. */
const LIKE_AN_ANSWER = /^\s*\d+\s*(?:[^\s"=]*\s*|(?:REM\w|').*)$/i;

/** A workspace whose program is an editor's text. That is read as `run` reads a file, and its rows stay as they are. */
export class EditorWorkspace extends Workspace {
  /** This is true if the user was answering a program, and has typed nothing but numbered lines since. */
  followsAnswers = false;
  private name = DEFAULT_NAME;
  private readonly originals = new WeakMap<StoredProgram, Original>();
  /** The names in a text that has lines without numbers, and so no stored lines. */
  private readonly labelledNames = new WeakMap<Program, NameIndex>();

  open(name: string, text: string, dialect: Dialect | undefined): void {
    this.name = name;
    this.chosen = dialect;
    this.origin = { ...NO_ORIGIN, name, path: name };
    if (text === this.text) return;
    const { listing } = this.load(text, this.runOptions).program;
    this.stored = StoredProgram.from(text, listing.numbered ? listing : { ...listing, lines: [], dropped: [] });
    const storedText = this.stored.text;
    const disorder = storedText.trimEnd() !== text.trimEnd() && "has lines that are repeated or out of order";
    const obstacle = listing.numbered ? disorder : "has lines without numbers";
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

  get loaded(): Loaded {
    return this.load(this.text, this.runOptions);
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
    const { program, labelledNames } = this;
    if (program.listing.numbered) return super.names;
    if (!labelledNames.has(program)) labelledNames.set(program, new NameIndex(this.language, program.listing.lines));
    return labelledNames.get(program) as NameIndex;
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
