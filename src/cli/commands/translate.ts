// The command `translate`, which writes the listing and then a table of the letter that each name became.

import { InvalidArgumentError, Option } from "commander";
import type { Dialect, HistoricDialect } from "../../language/dialect.js";
import { HISTORIC_DIALECTS } from "../../language/dialects.js";
import { contradictionIn, DEFAULT_SPACING } from "../../renumber/options.js";
import type { OpenedFile } from "../../repl/io.js";
import { addTo } from "../../text/search.js";
import { counted, listed } from "../../text/wording.js";
import type { Renaming, TranslateOptions } from "../../translate/translation.js";
import { loadWithRobot, readSource, STANDARD_INPUT } from "../opening/programs.js";
import { dialectOption, outputOption, type Subcommand, wholeNumber } from "../options.js";
import { CommandError, Status } from "../system/exit.js";
import { identityOf, statOf } from "../system/files.js";
import { report, say, tell } from "../system/output.js";
import { identityAt, STDIN, STDOUT, write } from "../system/streams.js";
import { writeFile } from "../system/write-file.js";

const PAGE_WIDTH = 80;
const GAP = "  ";
/** A longer entry has a row to itself, and does not widen the columns. */
const WIDEST_COLUMN = 24;

function inColumns(entries: readonly string[], indent: string): string[] {
  const short = entries.filter(({ length }) => length <= WIDEST_COLUMN);
  const width = short.reduce((widest, { length }) => Math.max(widest, length), 0) + GAP.length;
  const columns = Math.floor((PAGE_WIDTH - indent.length) / width);
  const rows = Array.from({ length: Math.ceil(short.length / columns) }, (_, row) =>
    short
      .slice(row * columns, (row + 1) * columns)
      .map((entry) => entry.padEnd(width))
      .join(""),
  );
  return [...rows, ...entries.filter(({ length }) => length > WIDEST_COLUMN)].map((row) => indent + row.trimEnd());
}

/** Tabulates what each name has become, with locals under their procedure. An unchanged name is left out. */
export function tableOfNames(names: readonly Renaming[]): string {
  const entriesOf = new Map<string | undefined, string[]>();
  for (const { name, owner, becomes } of names) {
    if (name !== becomes) addTo(entriesOf, owner, `${name} -> ${becomes}`);
  }
  return [...entriesOf]
    .flatMap(([owner, entries]) =>
      owner === undefined ? inColumns(entries, GAP) : [`${GAP}in ${owner}:`, ...inColumns(entries, GAP + GAP)],
    )
    .map((row) => `${row}\n`)
    .join("");
}

interface Flags extends TranslateOptions {
  readonly to: HistoricDialect;
  readonly dialect?: Dialect;
  readonly output?: string;
}

const TARGET_NAMES = HISTORIC_DIALECTS.map(({ name }) => name);
const TARGET_CHOICES = listed(TARGET_NAMES, "or");

function targetNamed(text: string): HistoricDialect {
  const target = HISTORIC_DIALECTS.find(({ name }) => name === text.toLowerCase());
  if (!target) throw new InvalidArgumentError(`Choose ${TARGET_CHOICES}.`);
  return target;
}

/** Tests whether a file is the source, by any path or as standard input. A terminal may be both read and written. */
function isSource(file: string, { path }: OpenedFile): boolean {
  if (!statOf(file)?.isFile()) return false;
  return identityOf(file) === (path === undefined ? identityAt(STDIN) : identityOf(path));
}

export const translate: Subcommand<string, Flags> = {
  usage: "translate <file>",
  summary: "write a program as a listing for an original interpreter",
  example: "tinybasic translate mugwump --to pittman --crunch -o old.bas",
  addOptions: (command) =>
    command
      .addOption(new Option("--to <dialect>", TARGET_CHOICES).argParser(targetNamed).makeOptionMandatory())
      .addOption(outputOption())
      .option("--start <n>", `the first number (default: ${DEFAULT_SPACING}, or 1 with --crunch)`, wholeNumber(0))
      .option("--step <n>", "the distance between numbers (default: the same)", wholeNumber(1))
      .option("--max <n>", "the highest number allowed (default: the target's)", wholeNumber(0))
      .option("--crunch", "the fewest bytes: short keywords, and no optional word or space")
      .option("--keep-comments", "keep comments, folded to the line length")
      .option("--memory <bytes>", "refuse a listing that takes more", wholeNumber(0))
      .addOption(dialectOption()),

  async action(file, { to: target, dialect, output, ...options }) {
    const contradiction = contradictionIn(options, (option) => `--${option}`);
    if (contradiction) throw new CommandError(contradiction);
    const source = readSource(file);
    const destination = output === STANDARD_INPUT ? undefined : output;
    if (destination !== undefined && isSource(destination, source))
      throw new CommandError(`${destination} is the program itself; give the listing another name`);

    const { translateProgram } = await import("../../translate/translate.js");
    const { program } = loadWithRobot(source, dialect).loaded;
    const { text, diagnostics, bytes, names } = translateProgram(program, target, options);
    if (text === undefined || bytes === undefined) {
      report(diagnostics);
      return Status.programAtFault;
    }
    if (destination === undefined) write(STDOUT, text);
    else writeFile(destination, text);

    for (const diagnostic of diagnostics) {
      // This note is about the whole program, so its place would mislead.
      if (diagnostic.code === "narrow-numbers") say("note", diagnostic.message, source.name);
      else report([diagnostic]);
    }
    say("note", `the listing takes ${counted(bytes, "byte")} on ${target.name}`, source.name);
    tell(tableOfNames(names));
    return Status.success;
  },
};
