// The REPL. A `Session` reads lines from a `ReplIO` and writes every result back to it, so the same code serves a
// terminal, a pipe and a web page. Each line is one of three things: a command such as LIST, which is run; a numbered
// line, which is checked and stored; or a direct line, which is compiled and run at once with the variables that
// earlier runs left.
//
// - io.ts declares the input, output and files that a session needs. cli/prompt supplies them for the command.
// - paste.ts queues pasted lines, and decides whether they are a whole program.
// - runner.ts starts, pauses and resumes runs, and kept-variables.ts keeps the variables between them.
// - commands/ declares each command, with its help.
// - program/ holds the program in memory, checks each line that is stored, and undoes changes.
// - embedded/ is `createSession`, which puts a session on an embedder's terminal.

import type { Dialect } from "../language/dialect.js";
import { dialectNamed, notADialect } from "../language/dialects.js";
import { directiveOn } from "../language/directives.js";
import { NO_FACTS } from "../language/vocabulary.js";
import { hasNumber, isNumberAlone } from "../parser/listing.js";
import { parseLine } from "../parser/parse.js";
import type { ParsedLine } from "../parser/tree.js";
import { Robot } from "../robot/robot.js";
import { robotExtension } from "../robot/words.js";
import { EMPTY_WORLD, type Task } from "../robot/world.js";
import { printable } from "../text/characters.js";
import { diagnose, isError } from "../text/diagnostic.js";
import { loneLine, type SourceLine, skipSpaces } from "../text/source.js";
import { didYouMean } from "../text/spelling.js";
import { listed, quoted } from "../text/wording.js";
import { INTERRUPT } from "../vm/drive.js";
import { vocabulariesWith } from "../vm/vocabularies.js";
import { type AutoNumbering, type CommandContext, runCommand } from "./commands/command.js";
import { COMMANDS, commandIn, helpWords } from "./commands/commands.js";
import { leave, loadPaste } from "./commands/file-commands.js";
import { CommandFault, PROMPT_FILE, type ReplIO } from "./io.js";
import { isUnnumberedProgram, PastedLines } from "./paste.js";
import { eitherOf, NameIndex, parseAmong } from "./program/line-check.js";
import { type Snapshot, Workspace } from "./program/workspace.js";
import { Runner, type RunSettings } from "./runner.js";

interface SessionSettings extends RunSettings {
  readonly dialect?: Dialect | undefined;
  readonly world?: Task | undefined;
}

const MOST_LINES_NAMED = 20;
const LEADING_NUMBER = /^\s*(\d+)/;
const UNNUMBERED_COMMENT = /^\s*(?:REM\b|')/i;
const CALCULATION = /^\s*\d+\s*[-+*/^]/;

/** Reads lines, and stores or runs each. No error ends it. */
export class Session implements CommandContext {
  readonly io: ReplIO;
  readonly workspace: Workspace;
  readonly runner: Runner;
  draft: string | undefined;
  numbering: AutoNumbering | undefined;
  isOver = false;
  private linesRead = 0;
  /** The names in the section of a paste that is being stored, so that its lines may come in any order. */
  private pastedNames: NameIndex | undefined;
  private readonly pasted: PastedLines;

  /** An embedder gives its own workspace and runner as `parts`. That runner does not read pasted answers. */
  constructor(io: ReplIO, settings: SessionSettings = {}, parts?: Pick<CommandContext, "workspace" | "runner">) {
    this.pasted = new PastedLines(io);
    this.io = this.pasted.wrappedIO;
    const robot = new Robot(settings.world?.world ?? EMPTY_WORLD, settings.world?.goal);
    this.workspace = parts?.workspace ?? new Workspace(vocabulariesWith([robotExtension(robot)]), settings.dialect);
    this.runner = parts?.runner ?? new Runner(this.io, this.workspace, robot, settings);
    this.runner.world = settings.world;
  }

  /** The words that Tab can complete. */
  get words(): string[] {
    return [...helpWords(this.workspace.language), ...this.workspace.names.procedures];
  }

  /** Restores the unsaved work of a session that was cut short. */
  restore(snapshot: Snapshot): void {
    this.workspace.history.commit("LOAD");
    this.workspace.restore(snapshot);
    this.runner.forgetProgram();
    this.workspace.history.commit("the restoring of unsaved work");
    this.io.tell("Restored. LIST shows it, and SAVE keeps it.\n");
  }

  /** Reads lines until the user leaves or the input ends. */
  async run(): Promise<void> {
    const { io, pasted } = this;
    this.workspace.history.commit("LOAD");
    while (!this.isOver) {
      const { numbering, draft } = this;
      this.draft = undefined;
      pasted.handBack();
      const reply = await io.readCommand(draft ?? (numbering && this.draftFor(numbering)));
      if (typeof reply !== "string") this.numbering = undefined;
      if (reply === undefined) await leave(this);
      else if (reply === INTERRUPT) continue;
      else if (pasted.collect(reply)) await this.takePaste(reply);
      else await this.takeTyped(reply);
    }
  }

  /** Gives AUTO's next number, or the whole line if it exists, so that AUTO never overwrites one unseen. */
  private draftFor({ next }: AutoNumbering): string {
    return this.workspace.stored.lineAt(next) ?? `${next} `;
  }

  private async takeTyped(typed: string): Promise<void> {
    const { io, numbering } = this;
    const text = numbering && !io.isInteractive ? `${numbering.next} ${typed}` : typed;
    const isTaken = await this.take(text);
    if (!isTaken && this.numbering && io.isInteractive) this.draft = text;
    const number = LEADING_NUMBER.exec(text)?.[1];
    this.workspace.history.commit(number ? `the change to line ${number}` : printable(text.trim()));
  }

  /** Takes a paste as commands and the sections between them. Its first line is on the screen already. */
  private async takePaste(first: string): Promise<void> {
    for (let line: string | undefined = first; line !== undefined && !this.isOver; line = this.nextPasted()) {
      if (this.pasted.commandIn(line)) await this.takeTyped(line);
      else await this.takeSection(line);
      this.pastedNames = undefined;
      this.workspace.history.commit("the paste");
    }
  }

  private async takeSection(first: string): Promise<void> {
    const { pasted, workspace } = this;
    const { lines: rest, command } = pasted.upToCommand();
    const lines = [first, ...rest];
    // A listing's first lines may be valid only in the dialect that its later ones show.
    const numbered = lines.filter((text) => LEADING_NUMBER.test(text));
    if (numbered.length === lines.filter((text) => text.trim() !== "").length)
      this.runner.detectDialect(workspace.text + numbered.join("\n"));
    const { language } = workspace;
    const unaided = lines.map((text) => parseLine(loneLine(text), language));
    const pastedNames = new NameIndex(language, unaided);
    const facts = eitherOf(workspace.names, pastedNames);
    const parsed = lines.map((text) => parseLine(loneLine(text), language, facts));
    if (!this.numbering && isUnnumberedProgram(parsed, command === "RUN" && workspace.stored.isEmpty)) {
      for (const line of rest) this.io.paste?.showCommand(line);
      pasted.skip(rest.length);
      const isLoaded = await loadPaste(this, lines).catch((thrown) => this.io.reportThrown(thrown));
      if (!isLoaded) pasted.abandon();
      return;
    }
    this.pastedNames = pastedNames;
    const hasNumbers = this.numbering !== undefined || parsed.some(hasNumber);
    const refused: string[] = [];
    for (let line: string | undefined = first; line !== undefined; ) {
      const isLost = !(await this.take(line)) || (UNNUMBERED_COMMENT.test(line) && !directiveOn(loneLine(line)));
      if (isLost) refused.push(LEADING_NUMBER.exec(line)?.[1] ?? quoted(line.trim()));
      line = commandIn(pasted.next ?? "") ? undefined : this.nextPasted();
    }
    if (hasNumbers && refused.length > 0) {
      const which = listed(refused, "and", MOST_LINES_NAMED);
      this.io.tell(`Pasted ${refused.length > 1 ? `lines ${which} were` : `line ${which} was`} not stored.\n`);
    }
  }

  /** Shows and gives the next line of a paste, with AUTO's number if it needs one. */
  private nextPasted(): string | undefined {
    const { io, numbering } = this;
    let line = this.pasted.take();
    if (line === undefined) return undefined;
    if (numbering && !LEADING_NUMBER.test(line)) {
      const old = this.workspace.stored.lineAt(numbering.next);
      if (old !== undefined && line.trim() !== "") io.tell(`Replacing ${printable(old)}\n`);
      line = `${numbering.next} ${line}`;
    }
    io.paste?.showCommand(line);
    return line;
  }

  /** Interprets one line and reports any error. Gives false if the line was refused. */
  private async take(text: string): Promise<boolean> {
    const { io, numbering } = this;
    const source = { file: PROMPT_FILE, row: ++this.linesRead, text, offset: 0 };
    this.numbering = undefined;
    try {
      return await this.interpret(source, numbering);
    } catch (thrown) {
      if (thrown instanceof CommandFault)
        io.report([diagnose("error", "command", source, skipSpaces(text, 0), thrown.message)]);
      else io.reportThrown(thrown);
      return false;
    }
  }

  private async interpret(source: SourceLine, numbering: AutoNumbering | undefined): Promise<boolean> {
    const given = commandIn(source.text);
    if (given) {
      await runCommand(given.command, this, given.operand);
      return true;
    }
    const directive = directiveOn(source);
    if (directive?.name === "dialect" && !dialectNamed(directive.value))
      throw new CommandFault(notADialect(directive.value));
    const { workspace, pastedNames, runner } = this;
    const isNumbered = LEADING_NUMBER.test(source.text);
    // A change of dialect drops the variables, and a direct line must not change what the program means.
    const mayDecide = !isNumbered && workspace.stored.isEmpty && runner.variables.isEmpty;
    if (mayDecide && workspace.failsAlone(source.text)) runner.detectDialect(source.text);
    const others = isNumbered ? pastedNames : runner.variables.facts;
    const line = parseAmong(source, workspace.language, eitherOf(workspace.names, others ?? NO_FACTS));
    if (hasNumber(line)) {
      if (numbering && isNumberAlone(line)) return true;
      const complaint = this.workspace.enter(line, pastedNames);
      const isRefused = complaint !== undefined && isError(complaint);
      const isCalculation = !numbering && CALCULATION.test(source.text);
      if (isRefused && !isCalculation && runner.detectDialect(source.text)) return this.interpret(source, numbering);
      if (isRefused && isCalculation) {
        throw new CommandFault("a number at the start makes a program line; to work out a value, put PRINT before it");
      }
      if (complaint) this.io.report([complaint]);
      const next = isRefused ? line.number : line.number + (numbering?.step ?? 0);
      if (numbering && !line.refusal) this.numbering = { ...numbering, next };
      return !isRefused;
    }
    if (directive) workspace.setDirective(directive);
    else if (line.statements.length > 0 && !source.text.startsWith("#!")) {
      this.refuseMisspeltCommand(line);
      await this.runner.direct(line);
    }
    return !line.statements.some(({ kind }) => kind === "fault");
  }

  private refuseMisspeltCommand({ text, statements: [first] }: ParsedLine): void {
    const start = skipSpaces(text, 0);
    if (first?.kind !== "fault" || first.at !== start || first.code === "foreign-word") return;
    const word = /^[A-Za-z]*/.exec(text.slice(start))?.[0].toUpperCase() ?? "";
    const commandWords = COMMANDS.flatMap(({ words }) => words);
    const suggestion = didYouMean(word, commandWords);
    if (suggestion && suggestion === didYouMean(word, helpWords(this.workspace.language))) {
      throw new CommandFault(`${quoted(word)} is not a command or a statement${suggestion}`);
    }
  }
}
