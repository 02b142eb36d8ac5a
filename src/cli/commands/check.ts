import { checkProgram } from "../../check/check.js";
import type { Dialect } from "../../language/dialect.js";
import { dialectNotice } from "../../loader/dialect-hints.js";
import type { OpenedFile } from "../../repl/io.js";
import { type Diagnostic, diagnose } from "../../text/diagnostic.js";
import { loneLine, splitLines } from "../../text/source.js";
import { openProgram } from "../opening/programs.js";
import { dialectOption, type Format, formatOption, type Subcommand } from "../options.js";
import { Status } from "../system/exit.js";
import { asJson, report, say, show, statusOfAll } from "../system/output.js";
import { expandWildcards } from "../system/wildcards.js";

interface Flags {
  readonly dialect?: Dialect;
  readonly strict?: boolean;
  readonly format: Format;
}

const JSON_FIELDS = ["file", "line", "column", "endColumn", "severity", "code", "message", "fix", "replacement"];
const NOT_ASCII = /[\x80-\uFFFF]/;

/** The encoding was a guess, so the note points to the first character that it decided. */
function notesOnEncoding({ name, text, encoding }: OpenedFile): Diagnostic[] {
  if (encoding !== "windows-1252") return [];
  const line = splitLines(text, name).find((line) => NOT_ASCII.test(line.text)) ?? loneLine("", name);
  const message = "the file is not valid UTF-8, so it was read as Windows-1252; if it looks wrong, save it as UTF-8";
  return [diagnose("note", "encoding", line, Math.max(0, line.text.search(NOT_ASCII)), message)];
}

function checkFile(file: string, { dialect, format }: Flags): Diagnostic[] {
  const { source, loaded, options } = openProgram(file, dialect);
  const diagnostics = checkProgram(loaded, options).concat(notesOnEncoding(source));
  if (format === "text") report(diagnostics);
  const notice = dialectNotice(loaded);
  if (notice) say("note", notice, source.name);
  return diagnostics;
}

export const check: Subcommand<string[], Flags> = {
  usage: "check <files...>",
  summary: "report faults without running",
  example: "tinybasic check --strict game.bas",
  addOptions: (command) =>
    command.addOption(dialectOption()).option("--strict", "exit 1 for warnings too").addOption(formatOption()),

  action(files, flags) {
    const found: Diagnostic[][] = [];
    const failing = flags.strict ? ["error", "warning"] : ["error"];
    const status = statusOfAll(expandWildcards(files), (file) => {
      const diagnostics = checkFile(file, flags);
      found.push(diagnostics);
      return diagnostics.some(({ severity }) => failing.includes(severity)) ? Status.programAtFault : Status.success;
    });
    if (flags.format === "json") show(asJson(found.flat(), JSON_FIELDS));
    return status;
  },
};
