import { hasNumber, isNumberAlone } from "../program/listing.js";
import { Robot } from "../robot/robot.js";
import { robotExtension } from "../robot/words.js";
import { EMPTY_WORLD, type World } from "../robot/world.js";
import { ONE_LINE_IF } from "../syntax/advice.js";
import { diagnose, isError } from "../syntax/diagnostic.js";
import { type Dialect, dialectNamed, notADialect } from "../syntax/dialects.js";
import { directiveOn } from "../syntax/directives.js";
import { parseLine } from "../syntax/parse.js";
import { type SourceLine, skipSpaces } from "../syntax/source.js";
import { didYouMean } from "../syntax/spelling.js";
import { quoted } from "../syntax/text.js";
import type { ParsedLine } from "../syntax/tree.js";
import { INTERRUPT } from "../vm/drive.js";
import { vocabulariesWith } from "../vm/vocabularies.js";
import { COMMANDS, commandIn } from "./commands.js";
import type { Context, Numbering } from "./context.js";
import { CommandFault, type Desk } from "./desk.js";
import { leave } from "./file-commands.js";
import { helpTopics, type Topics, wordsOf } from "./help.js";
import { BadOperand } from "./operands.js";
import { Runner, type RunSettings } from "./runner.js";
import { Workspace } from "./workspace.js";

export interface SessionSettings extends RunSettings {
  readonly dialect?: Dialect | undefined;
  readonly world?: World | undefined;
}

const CALCULATION = /^\s*\d+\s*[-+*/^]/;

/** Reads lines from a desk and stores or obeys them. No error ends it. */
export class Session implements Context {
  readonly workspace: Workspace;
  readonly runner: Runner;
  draft: string | undefined;
  numbering: Numbering | undefined;
  isOver = false;
  private linesRead = 0;

  constructor(
    readonly desk: Desk,
    settings: SessionSettings = {},
  ) {
    const robot = new Robot(settings.world ?? EMPTY_WORLD);
    this.workspace = new Workspace(vocabulariesWith([robotExtension(robot)]), settings.dialect);
    this.runner = new Runner(desk, this.workspace, robot, settings);
    this.runner.world = settings.world;
  }

  get topics(): Topics {
    return helpTopics(COMMANDS, this.workspace.language);
  }

  /** Goes on until the user leaves or the input ends. */
  async run(): Promise<void> {
    while (!this.isOver) {
      const { numbering, draft } = this;
      this.draft = undefined;
      this.numbering = undefined;
      const reply = await this.desk.readCommand(numbering ? this.offerFor(numbering) : draft);
      if (reply === undefined) await leave(this);
      else if (reply !== INTERRUPT) await this.take(reply, numbering);
    }
  }

  /** A line that exists is offered whole, so that AUTO never overwrites one unseen. */
  private offerFor({ next }: Numbering): string {
    return this.workspace.stored.lineAt(next) ?? `${next} `;
  }

  private async take(typed: string, numbering: Numbering | undefined): Promise<void> {
    const { desk } = this;
    const text = numbering && !desk.isInteractive ? `${numbering.next} ${typed}` : typed;
    const source = { file: "<input>", row: ++this.linesRead, text, offset: 0 };
    try {
      await this.obey(source, numbering);
    } catch (thrown) {
      if (thrown instanceof CommandFault) desk.report([diagnose("error", source, skipSpaces(text, 0), thrown.message)]);
      else desk.reportThrown(thrown);
    }
  }

  private async obey(source: SourceLine, numbering: Numbering | undefined): Promise<void> {
    const given = commandIn(source.text);
    if (given) {
      try {
        return await given.command.run(this, given.operand);
      } catch (thrown) {
        throw thrown instanceof BadOperand
          ? new CommandFault(`this command is written ${given.command.syntax}`)
          : thrown;
      }
    }
    const directive = directiveOn(source);
    if (directive?.name === "dialect" && !dialectNamed(directive.value))
      throw new CommandFault(notADialect(directive.value));
    const line = parseLine(source, this.workspace.language);
    if (hasNumber(line)) {
      if (numbering && isNumberAlone(line)) return;
      const complaint = this.workspace.enter(line);
      if (complaint && isError(complaint) && !numbering && CALCULATION.test(source.text)) {
        throw new CommandFault("a number at the start makes a program line; to work out a value, put PRINT before it");
      }
      if (complaint) this.desk.report([complaint]);
      const next = complaint && isError(complaint) ? line.number : line.number + (numbering?.step ?? 0);
      if (numbering && !line.refusal) this.numbering = { ...numbering, next };
    } else if (directive) this.workspace.stored.setDirective(directive);
    else if (line.statements.length > 0 && !source.text.startsWith("#!")) {
      this.refuseMisspeltCommand(line);
      await this.runner.direct(line);
    }
  }

  private refuseMisspeltCommand({ text, statements: [first] }: ParsedLine): void {
    const start = skipSpaces(text, 0);
    if (first?.kind !== "fault" || first.at !== start || first.message.endsWith(ONE_LINE_IF)) return;
    const word = /^[A-Za-z]*/.exec(text.slice(start))?.[0].toUpperCase() ?? "";
    const commandWords = COMMANDS.flatMap(({ words }) => words);
    const suggestion = didYouMean(word, commandWords);
    if (suggestion && suggestion === didYouMean(word, wordsOf(this.topics))) {
      throw new CommandFault(`${quoted(word)} is not a command or a statement${suggestion}`);
    }
  }
}
