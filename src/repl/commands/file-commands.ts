import { oddNumbers } from "../../check/labels.js";
import { noticeBeforeRun } from "../../loader/dialect-hints.js";
import { loadProgram } from "../../loader/load.js";
import { renumberProgram } from "../../renumber/renumber.js";
import { printable } from "../../text/characters.js";
import { DEFAULT_NAME } from "../../text/source.js";
import { counted } from "../../text/wording.js";
import { CommandFault, type Files, type OpenedFile } from "../io.js";
import { NO_ORIGIN, type Workspace } from "../program/workspace.js";
import { type Command, type CommandContext, fileName, required } from "./command.js";

const PASTE = "<paste>";

async function mayDropWork({ io, workspace }: CommandContext, action: string): Promise<boolean> {
  return !workspace.hasUnsavedWork || io.confirm(`The program has unsaved changes. ${action} anyway?`);
}

/**
 * Makes the file the program, numbering its lines if need be, and gives whether that happened. Any problems are
 * reported, and `advice` follows them if the file is refused.
 */
async function replaceProgram(context: CommandContext, file: OpenedFile, advice: string): Promise<boolean> {
  const { io, workspace, runner } = context;
  const options = workspace.loadOptionsFor(file.name);
  const original = loadProgram(file.text, options);
  const { program } = original;
  const { lines, dropped, numbered } = program.listing;
  const diagnostics = [...program.errors, ...(numbered && dropped.length > 0 ? oddNumbers(program) : [])];
  const result = numbered
    ? { text: file.text, loaded: original, diagnostics }
    : renumberProgram(file.text, program, options, {});
  io.report(result.diagnostics);
  const notice = noticeBeforeRun(original, options);
  if (notice) io.tell(`${printable(file.name)}: ${notice}\n`);
  // A faulty file is taken in to be mended, but never in place of a program.
  const canBeMended = workspace.stored.isEmpty && lines.length > 0 && !lines.some((line) => line.refusal);
  if (result.text === undefined || !result.loaded || (program.errors.length > 0 && !canBeMended)) {
    io.tell(advice);
    return false;
  }
  if (!(await mayDropWork(context, "Load"))) return false;

  const repeats = dropped.length > 0 ? "had repeated or deleted lines, which LOAD dropped" : undefined;
  const alteration = numbered ? repeats : "had lines without numbers, so LOAD numbered it";
  const isPaste = file.name === PASTE && file.path === undefined;
  workspace.take(result.text, result.loaded, isPaste ? NO_ORIGIN : { ...file, alteration });
  runner.forgetProgram();
  if (alteration && !isPaste) io.tell(`${printable(file.name)} ${alteration}.\n`);
  const size = counted(workspace.stored.numbers.length, "line");
  if (isPaste) io.tell(`Loaded the paste as a program of ${size}, with new numbers. RUN runs it.\n`);
  else if (io.isInteractive) io.tell(`Loaded ${size}.\n`);
  if (workspace.stored.directive("world") !== undefined) runner.resetRobot();
  return true;
}

export async function load(context: CommandContext, name: string): Promise<void> {
  const file = context.io.files.read(name);
  if (context.io.openInEditor) return context.io.openInEditor(file);
  const advice = `${printable(file.name)} was not loaded. Mend it in an editor, and LOAD it again.\n`;
  await replaceProgram(context, file, advice);
}

/** Loads pasted lines as if they were a file, and gives whether they became the program. */
export function loadPaste(context: CommandContext, lines: readonly string[]): Promise<boolean> {
  const file = { ...NO_ORIGIN, name: PASTE, text: `${lines.join("\n")}\n` };
  return replaceProgram(context, file, "The pasted lines were not stored. Mend them, and paste them again.\n");
}

/** Gives the reason to ask before SAVE writes this file, if there is one. */
function overwriteWarning(name: string, files: Files, { origin, stored }: Workspace): string | undefined {
  if (!files.exists(name)) return undefined;
  if (origin.isBundled || origin.path === undefined || !files.isSame(name, origin.path)) return "already exists";
  if (files.read(name).text !== origin.text) return "has been changed by another program";
  return stored.isEmpty ? "would be left empty" : origin.alteration;
}

async function save(context: CommandContext, operand: string): Promise<void> {
  const { io, workspace } = context;
  if (io.saveInEditor) return io.saveInEditor(fileName(operand));
  const { origin, stored } = workspace;
  const name = fileName(operand) ?? (origin.isBundled ? undefined : origin.path);
  if (name === undefined) throw new CommandFault('SAVE needs a name for this program, as in SAVE "game.bas"');
  const doubt = io.isInteractive && overwriteWarning(name, io.files, workspace);
  if (doubt && !(await io.confirm(`${printable(name)} ${doubt}. Replace it?`))) return;
  workspace.keepDialect();
  const content = { text: stored.text, encoding: origin.encoding };
  io.files.write(name, content);
  workspace.markSaved({ ...content, name, path: name, isBundled: false });
  if (io.isInteractive) io.tell(`Saved ${printable(name)}.\n`);
}

export async function leave(context: CommandContext): Promise<void> {
  context.isOver = await mayDropWork(context, "Leave");
}

export const FILE_COMMANDS: readonly Command[] = [
  {
    words: ["NEW"],
    summary: "Drops the program and its variables.",
    example: "NEW",
    async run(context) {
      if (context.io.openInEditor) return context.io.openInEditor({ name: DEFAULT_NAME, text: "" });
      if (!(await mayDropWork(context, "Drop it"))) return;
      context.workspace.clear();
      context.runner.forgetProgram();
    },
  },
  {
    words: ["LOAD"],
    operand: '"file"',
    summary: "Replaces the program with a file or a bundled program, numbering its lines if need be.",
    example: '10 PRINT "hello"\nSAVE "hello.bas"\nNEW\nLOAD "hello.bas"',
    run: (context, operand) => load(context, required(fileName(operand))),
  },
  {
    words: ["SAVE"],
    operand: '["file"]',
    summary: "Writes the program to a file, by default the one last loaded or saved.",
    example: '10 PRINT "hello"\nSAVE "hello.bas"',
    run: save,
  },
  {
    words: ["BYE", "QUIT", "EXIT"],
    summary: "Leaves, asking first if there is unsaved work.",
    example: "BYE",
    run: leave,
  },
];
