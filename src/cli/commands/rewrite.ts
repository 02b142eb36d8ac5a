// The commands `fmt` and `renumber`. Both write a file's new text in its old encoding, unless that would damage it.

import { type Command, InvalidArgumentError, Option } from "commander";
import { format } from "../../editor/format.js";
import type { Dialect } from "../../language/dialect.js";
import { dialectNotice } from "../../loader/dialect-hints.js";
import type { LoadOptions } from "../../loader/load.js";
import type { Program } from "../../lowering/instructions.js";
import { conflictWithDialect, contradictionIn, DEFAULT_SPACING, type RenumberOptions } from "../../renumber/options.js";
import { type Draft, draftRenumbering, verifyDraft } from "../../renumber/renumber.js";
import type { OpenedFile } from "../../repl/io.js";
import type { Bounds } from "../../text/bounds.js";
import { decode, encode } from "../../text/encoding.js";
import { loadWithRobot, readSource, STANDARD_INPUT } from "../opening/programs.js";
import { dialectOption, outputOption, repeated, type Subcommand, wholeNumber } from "../options.js";
import { CommandError, Status } from "../system/exit.js";
import { report, say, statusOfAll } from "../system/output.js";
import { STDOUT, write } from "../system/streams.js";
import { expandWildcards } from "../system/wildcards.js";
import { replaceFile, writeFile } from "../system/write-file.js";

interface RewriteFlags {
  readonly dialect?: Dialect;
  readonly inPlace?: boolean;
  readonly output?: string;
  readonly check?: boolean;
}

function addRewriteOptions(command: Command): Command {
  const inPlace = new Option("-i, --in-place", "replace the file").conflicts("output");
  const check = new Option("--check", "write nothing, and exit 1 if the file would change");
  check.conflicts(["inPlace", "output"]);
  return command.addOption(inPlace).addOption(outputOption()).addOption(check);
}

/** Reads a file, and refuses `--in-place` for one that cannot be replaced. */
function readToRewrite(file: string, { inPlace, dialect }: RewriteFlags): OpenedFile {
  if (inPlace && file === STANDARD_INPUT) throw new CommandError("--in-place needs a file, not standard input");
  const source = readSource(file, dialect);
  if (inPlace && source.isBundled) throw new CommandError(`${file} is a bundled program; write a copy with -o`);
  return source;
}

/** Explains how writing these bytes would change more than the text, or gives undefined if it would not. */
function damageIn(bytes: Uint8Array, text: string, source: OpenedFile, doing: string): string | undefined {
  if (source.bytes && Buffer.compare(encode(source), source.bytes) !== 0)
    return `part of the file is not valid ${source.encoding}, and ${doing} would replace it`;
  const reread = decode(bytes, source.encoding === "cp437" ? source.encoding : undefined);
  if (reread.text === text) return undefined;
  return `the result would be read as ${reread.encoding} and not as ${source.encoding}, which would change its text`;
}

/** Checks, prints or saves the new text, as the flags ask. `doing` names the work in messages, as "renumbering" does. */
function rewrite(source: OpenedFile, text: string, flags: RewriteFlags, doing: string): Status {
  const changes = text !== source.text;
  if (flags.check && changes) say("note", `${doing} would change this file`, source.name);
  if (flags.check) return changes ? Status.programAtFault : Status.success;
  const bytes = (changes ? undefined : source.bytes) ?? encode({ ...source, text });
  const damage = changes && damageIn(bytes, text, source, doing);
  if (damage) {
    say("error", `${damage}; save the file as UTF-8 first`, source.name);
    return Status.programAtFault;
  }
  if (flags.inPlace) {
    if (changes) replaceFile(source.name, bytes);
  } else if (flags.output === undefined || flags.output === STANDARD_INPUT) write(STDOUT, bytes);
  else writeFile(flags.output, bytes);
  return Status.success;
}

function formatFile(file: string, flags: RewriteFlags): Status {
  const source = readToRewrite(file, flags);
  const load = (text: string): Program => loadWithRobot({ ...source, text }, undefined).loaded.program;
  const { text, diagnostics } = format(source.text, load);
  report(diagnostics);
  return text === undefined ? Status.programAtFault : rewrite(source, text, flags, "formatting");
}

export const fmt: Subcommand<string[], RewriteFlags> = {
  usage: "fmt <files...>",
  summary: "indent programs and even out their spaces",
  example: "tinybasic fmt -i game.bas",
  addOptions: addRewriteOptions,

  action(operands, flags) {
    const files = expandWildcards(operands);
    if (flags.output !== undefined && files.length > 1)
      throw new CommandError("--output takes one file; use -i for several");
    return statusOfAll(files, (file) => formatFile(file, flags));
  },
};

interface RenumberFlags extends Omit<RenumberOptions, "pins">, RewriteFlags {
  readonly pin?: Bounds[];
}

function lineRange(text: string): Bounds {
  const [, first, last = first] = /^(\d{1,15})(?:-(\d{1,15}))?$/.exec(text) ?? [];
  if (Number(first) <= Number(last)) return { min: Number(first), max: Number(last) };
  throw new InvalidArgumentError("Give a range of lines such as 100-400, the lower first, or one line.");
}

const flagOf = (option: string): string => `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** This is a function of its own, so that the original's tree is freed before the result's is built. */
function draftOf(source: OpenedFile, flags: RenumberFlags): { draft: Draft; options: LoadOptions; notice?: string } {
  const { loaded, options } = loadWithRobot(source, flags.dialect, true);
  const draft = draftRenumbering(source.text, loaded.program, { ...flags, pins: flags.pin });
  return { options, notice: dialectNotice(loaded), draft };
}

export const renumber: Subcommand<string, RenumberFlags> = {
  usage: "renumber <file>",
  summary: "rewrite line numbers and every reference to them",
  example: "tinybasic renumber game.bas --strip-comments --max 255 -o old.bas",
  addOptions: (command) =>
    addRewriteOptions(command)
      .option("--start <n>", `the first number (default: ${DEFAULT_SPACING}, or less if room is short)`, wholeNumber(0))
      .option("--step <n>", "the distance between numbers (default: the same)", wholeNumber(1))
      .option("--from <n>", "renumber only the lines from this one", wholeNumber(0))
      .option("--to <n>", "renumber only the lines up to this one", wholeNumber(0))
      .option("--keep", "keep every existing number, and fill in the missing ones")
      .option("--strip-comments", "drop comments and blank lines, but not directives")
      .option("--max <n>", "the highest number allowed (default: the dialect's)", wholeNumber(0))
      .option("--targets-only", "keep a number only where something refers to it")
      .option("--pin <a-b>", "promise that computed jumps reach only these lines; repeatable", repeated(lineRange))
      .addOption(dialectOption()),

  action(file, flags) {
    const contradiction =
      contradictionIn(flags, flagOf) ?? (flags.dialect && conflictWithDialect(flags, flags.dialect));
    if (contradiction) throw new CommandError(contradiction);
    const source = readToRewrite(file, flags);
    const { options, notice, draft } = draftOf(source, flags);
    const { text, diagnostics } = verifyDraft(source.text, draft, options);
    report(diagnostics);
    if (notice) say("note", notice, source.name);
    return text === undefined ? Status.programAtFault : rewrite(source, text, flags, "renumbering");
  },
};
