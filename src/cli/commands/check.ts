import { checkProgram } from "../../program/check.js";
import type { Diagnostic } from "../../syntax/diagnostic.js";
import type { Dialect } from "../../syntax/dialects.js";
import { Status } from "../exit.js";
import { dialectOption, type Format, formatOption, type Subcommand } from "../options.js";
import { print, report, reportThrown } from "../screen.js";
import { openProgram, tellOfDialect } from "../sources.js";

interface Flags {
  readonly dialect?: Dialect;
  readonly strict?: boolean;
  readonly format: Format;
}

function checkFile(file: string, { dialect, format }: Flags): Diagnostic[] {
  const opened = openProgram(file, dialect);
  const diagnostics = checkProgram(opened.loaded, opened.options);
  if (format === "text") report(diagnostics);
  tellOfDialect(opened);
  return diagnostics;
}

export const check: Subcommand<string[], Flags> = {
  usage: "check <files...>",
  summary: "report faults without running",
  example: "tinybasic check --strict game.bas",
  addOptions: (command) =>
    command.addOption(dialectOption()).option("--strict", "exit 1 for warnings too").addOption(formatOption()),

  action(files, flags) {
    let unreadable: Status | undefined;
    const diagnostics = files.flatMap((file) => {
      try {
        return checkFile(file, flags);
      } catch (thrown) {
        unreadable = reportThrown(thrown);
        return [];
      }
    });
    if (flags.format === "json") {
      print(`${JSON.stringify(diagnostics, ["file", "line", "column", "severity", "message"], 2)}\n`);
    }
    const fails = diagnostics.some(({ severity }) => severity === "error" || (flags.strict && severity === "warning"));
    return unreadable ?? (fails ? Status.programAtFault : Status.success);
  },
};
