import manifest from "../../../package.json" with { type: "json" };
import { complete } from "../../repl/commands/commands.js";
import { load } from "../../repl/commands/file-commands.js";
import { Session } from "../../repl/session.js";
import { openTask } from "../opening/worlds.js";
import * as options from "../options.js";
import { filesLike } from "../prompt/files.js";
import { pipedIO, terminalIO } from "../prompt/io.js";
import { guardWork } from "../prompt/unsaved-work.js";
import { Status } from "../system/exit.js";
import { exitWhenClosed, STDOUT } from "../system/streams.js";
import { canEditLines } from "../terminal/terminal-input.js";

export const repl: options.Subcommand<string | undefined, options.RunFlags> = {
  usage: "repl [file]",
  summary: "type, edit, run and debug programs at a prompt",
  example: "tinybasic repl game.bas",
  addOptions: (command) =>
    command
      .addOption(options.dialectOption())
      .addOption(options.seedOption())
      .addOption(options.maxStepsOption("stop each run with an error after this many statements"))
      .addOption(options.worldOption()),

  async action(file, { dialect, seed, maxSteps, world }) {
    exitWhenClosed(STDOUT);
    let status: Status = Status.success;
    const terminal = canEditLines()
      ? terminalIO((line: string) => complete(line, session.words, filesLike))
      : undefined;
    const io =
      terminal ??
      pipedIO(() => {
        status = Status.interrupted;
        session.isOver = true;
      });
    const task = world === undefined ? undefined : openTask(world, seed);
    const session: Session = new Session(io, { dialect, seed, stepLimit: options.stepLimitOf(maxSteps), world: task });
    if (io.isInteractive) io.tell(`Tiny BASIC ${manifest.version}. HELP lists what you can type, and BYE leaves.\n`);
    if (file !== undefined) await load(session, file);
    if (terminal) await guardWork(session, terminal).catch(io.reportThrown);
    await session.run();
    return status;
  },
};
