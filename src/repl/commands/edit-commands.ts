import { dialectNamed, notADialect } from "../../language/dialects.js";
import { noSuchLine } from "../../lowering/instructions.js";
import { contradictionIn, DEFAULT_SPACING } from "../../renumber/options.js";
import { CommandFault } from "../io.js";
import { BadOperand, type Command, lineNumber, lineRange, numbers, required } from "./command.js";

export const EDIT_COMMANDS: readonly Command[] = [
  {
    words: ["LIST"],
    operand: "[first][-[last]]",
    summary: "Prints the program, or some of its lines, as they were typed.",
    example: '10 PRINT "one"\n20 PRINT "two"\nLIST 20-',
    run: ({ io, workspace }, operand) => io.print(workspace.stored.list(lineRange(operand))),
  },
  {
    words: ["DELETE"],
    operand: "first[-last]",
    summary: "Removes one line, or all the lines from first to last.",
    example: '10 PRINT "one"\n20 PRINT "two"\nDELETE 1-10\nLIST',
    run({ workspace }, operand) {
      const range = required(lineRange(operand));
      const missing = range.min === range.max ? noSuchLine(range.min) : "there are no lines in that range";
      if (!workspace.delete(range)) throw new CommandFault(missing);
    },
  },
  {
    words: ["EDIT"],
    operand: "line",
    summary: "Puts a line at the prompt, to be changed and entered again.",
    example: '10 PRINT "helo"\nEDIT 10',
    run(context, operand) {
      const number = required(lineNumber(operand));
      const text = context.workspace.stored.lineAt(number);
      if (text === undefined) throw new CommandFault(noSuchLine(number));
      if (context.io.isInteractive) context.draft = text;
      else context.io.print(`${text}\n`);
    },
  },
  {
    words: ["AUTO"],
    operand: "[start[,step]]",
    summary: "Types the line numbers for you, from after the last line, until you enter an empty line.",
    example: 'AUTO 100,5\nPRINT "hello"',
    run(context, operand) {
      const [start, step = DEFAULT_SPACING] = numbers(operand, 2);
      if (step === 0) throw new BadOperand();
      context.numbering = { next: start ?? (context.workspace.stored.numbers.at(-1) ?? 0) + step, step };
      if (context.io.isInteractive) context.io.tell("An empty line or Ctrl-C ends AUTO.\n");
    },
  },
  {
    words: ["RENUM"],
    operand: "[start[,step[,from[,to]]]]",
    summary: "Gives the lines new numbers, and changes every jump to match.",
    example: "1 GOTO 2\n2 END\nRENUM 100,5\nLIST",
    run({ io, workspace, runner }, operand) {
      const [start, step, from, to] = numbers(operand, 4);
      const contradiction = contradictionIn({ start, step, from, to }, (option) => `RENUM's "${option}"`);
      if (contradiction) throw new CommandFault(contradiction);
      const { diagnostics, moved } = workspace.renumber({ start, step, from, to, followed: [...runner.breakpoints] });
      io.report(diagnostics);
      if (moved) runner.moveBreakpoints(moved);
    },
  },
  {
    words: ["DIALECT"],
    operand: "[name]",
    summary: "Shows the program's dialect, or sets it with a REM @dialect line. A change clears the variables.",
    example: "DIALECT",
    run({ io, workspace }, name) {
      if (name === "") return io.print(`${workspace.language.dialect.name}\n`);
      const dialect = dialectNamed(name);
      if (!dialect) throw new CommandFault(notADialect(name));
      workspace.nameDialect(dialect);
    },
  },
  {
    words: ["UNDO"],
    summary: "Takes back the last change to the program. Each further UNDO takes back the one before.",
    example: '10 PRINT "one"\nDELETE 10\nUNDO\nLIST',
    run({ io, workspace }) {
      const name = workspace.history.undo();
      if (name === undefined) throw new CommandFault("there is nothing to undo");
      if (io.isInteractive) io.tell(`Undid ${name}.\n`);
    },
  },
];
