// Parses the arguments, runs the command that they ask for, and exits with its status.

import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { didYouMean } from "../text/spelling.js";
import type { Subcommand } from "./options.js";
import { CommandError, Status } from "./system/exit.js";
import { statOf } from "./system/files.js";
import { reportThrown, show, tell } from "./system/output.js";
import { settle } from "./system/streams.js";

/** The commands, keyed by the heading that `--help` lists them under. */
export type CommandGroups = Readonly<Record<string, readonly Subcommand<never, never>[]>>;

const OWN_FLAGS = ["-h", "--help", "-V", "--version"];
const SHORT_FORMS = "With a file and no command it runs the file, and with neither it opens the REPL.";

const examplesOf = (subcommands: readonly Subcommand<never, never>[]): string =>
  subcommands.map(({ example }) => `\n  ${example}`).join("");

function buildCommandLine(groups: CommandGroups, finish: (status: Status) => void): Command {
  const root = new Command(manifest.name)
    .description(`${manifest.description}.\n${SHORT_FORMS}`)
    .version(manifest.version)
    .configureOutput({ writeOut: show, writeErr: tell, outputError: (text, write) => write(`tinybasic: ${text}`) })
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .exitOverride()
    .addHelpText("after", `\nExamples:${examplesOf(Object.values(groups).flat())}`);
  for (const [heading, subcommands] of Object.entries(groups)) {
    root.commandsGroup(heading);
    for (const subcommand of subcommands) {
      const { usage, summary, addOptions, action } = subcommand;
      const command = root
        .command(usage)
        .description(summary)
        .addHelpText("after", `\nExample:${examplesOf([subcommand])}`);
      addOptions?.(command);
      command.action(async (operand, flags) => finish(await action(operand as never, flags as never)));
    }
  }
  return root.commandsGroup("Help:").helpCommand("help [command]", "show a command's flags");
}

/** Puts a command first: the one that the arguments name, `run` if they name a file, or `repl` if they name nothing. */
function withCommand(args: readonly string[], { commands }: Command): string[] {
  const names = ["help", ...commands.map((command) => command.name())];
  const takesValue = new Set(
    commands.flatMap(({ options }) => options.flatMap((o) => (o.required ? [o.long, o.short] : []))),
  );
  const position = args.findIndex((arg, index) => !/^-./.test(arg) && !takesValue.has(args[index - 1] ?? ""));
  const operand = args[position];
  if (operand === undefined) return args.some((arg) => OWN_FLAGS.includes(arg)) ? [...args] : ["repl", ...args];
  if (names.includes(operand)) return [operand, ...args.toSpliced(position, 1)];
  const suggestion = statOf(operand) ? "" : didYouMean(operand, names);
  if (suggestion) throw new CommandError(`${operand} is neither a command nor a file${suggestion}`);
  return ["run", ...args];
}

export async function runCommandLine(groups: CommandGroups): Promise<never> {
  let status: Status = Status.success;
  try {
    const commandLine = buildCommandLine(groups, (result) => {
      status = result;
    });
    await commandLine.parseAsync(withCommand(process.argv.slice(2), commandLine), { from: "user" });
    // From here on, Ctrl-C ends the process even if a stalled pipe has not taken the last of the output.
    process.removeAllListeners("SIGINT");
    await settle();
  } catch (thrown) {
    if (thrown instanceof CommanderError) status = thrown.exitCode === 0 ? Status.success : Status.unusable;
    else status = reportThrown(thrown);
    await settle();
  }
  process.exit(status);
}

process.on("uncaughtException", (thrown) => process.exit(reportThrown(thrown)));
