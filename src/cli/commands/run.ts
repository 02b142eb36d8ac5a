// The commands `run`, which loads a program and runs it with the terminal or a pipe as its input, and `programs`,
// which lists the bundled ones. Like every command in this folder, each is a `Subcommand` that `main.ts` lists.

import { warningsBeforeRun } from "../../check/before-run.js";
import { letterHinter, noticeBeforeRun } from "../../loader/dialect-hints.js";
import { type Diagnostic, formatTrace } from "../../text/diagnostic.js";
import { drive, type Outcome } from "../../vm/drive.js";
import { Machine } from "../../vm/machine.js";
import { Runtime } from "../../vm/runtime.js";
import { bundledPrograms, type OpenProgram, openProgram, readBundled } from "../opening/programs.js";
import { openTask, ownWorldFileOf } from "../opening/worlds.js";
import type { RunFlags, Subcommand } from "../options.js";
import { dialectOption, maxStepsOption, seedOption, stepLimitOf, wholeNumber, worldOption } from "../options.js";
import { mapFor, PICTURE_FORMATS, pictureFile, type RobotOutputs, writeRobotOutputs } from "../robot/robot-outputs.js";
import { Animation, DEFAULT_DELAY_MS } from "../robot/watch.js";
import { CommandError, Status } from "../system/exit.js";
import { isSameFile } from "../system/files.js";
import { freshLine, print, report, say, showList, tell } from "../system/output.js";
import { exitWhenClosed, STDERR, STDOUT } from "../system/streams.js";
import { DEVICES } from "../terminal/devices.js";
import { Interrupts } from "../terminal/interrupts.js";
import { inputOfRun } from "../terminal/standard-input.js";

interface Flags extends RunFlags, RobotOutputs {
  readonly prompt: boolean;
  readonly trace?: boolean;
  readonly watch?: boolean;
  readonly delay?: number;
}

const delayInMs = wholeNumber(0, 60_000);
const READ_AS_437 =
  "this file is not Unicode, so it was read in code page 437, as QBasic would; if letters look wrong, save it as UTF-8";

async function execute({ source, loaded, options, robot }: OpenProgram, flags: Flags): Promise<Outcome> {
  const interrupts = new Interrupts();
  const isWatched = flags.watch || flags.delay !== undefined;
  const animation = isWatched ? new Animation(robot, interrupts, flags.delay) : undefined;
  exitWhenClosed(STDOUT);
  if (animation || flags.trace) exitWhenClosed(STDERR);

  /** Makes a way of writing that first takes any frame of the animation away. */
  function underFrame<Content>(write: (content: Content) => void): (content: Content) => void {
    return (content) => {
      animation?.erase();
      write(content);
    };
  }

  const runtime = new Runtime({ ...DEVICES, write: underFrame(print), seed: flags.seed });
  const stepLimit = stepLimitOf(flags.maxSteps);
  const warn = underFrame((warning: Diagnostic) => report([warning]));
  const machine = new Machine(loaded.program, runtime, { stepLimit, prompts: flags.prompt, warn });
  if (flags.trace) machine.trace = underFrame((line) => tell(formatTrace(line)));
  const hintFor = letterHinter(loaded, options);
  function complain(diagnostic: Diagnostic, answer: string): void {
    report([diagnostic]);
    const hint = hintFor(answer);
    if (hint) say("note", hint, source.name);
  }
  const io = { ...inputOfRun(interrupts, flags.prompt, animation?.keyboard), complain };
  const outcome = await drive(machine, io, animation && (() => animation.advance(machine)));
  if (outcome.reason !== "interrupted") animation?.erase();
  freshLine();
  if (robot.wasUsed && !animation?.isShowing) tell(mapFor(STDERR, robot));
  if (outcome.reason === "failed") report([outcome.diagnostic]);
  if (outcome.reason === "interrupted") report([machine.diagnose("note", "interrupted", "interrupted")]);
  return outcome;
}

export const run: Subcommand<string, Flags> = {
  usage: "run <file>",
  summary: "run a program: a file, a bundled name, or - for standard input",
  example: "tinybasic run mugwump --seed 7",
  addOptions: (command) =>
    command
      .addOption(dialectOption())
      .addOption(seedOption())
      .option("--no-prompt", "INPUT writes no prompt and no echo")
      .addOption(maxStepsOption("stop with an error after this many statements"))
      .option("--trace", "write each line to standard error as it runs")
      .addOption(worldOption())
      .option("--watch", "animate the robot")
      .option("--delay <ms>", `the pause after each action under --watch (default: ${DEFAULT_DELAY_MS})`, delayInMs)
      .option("--picture <file>", `draw the robot's outcome as ${PICTURE_FORMATS}`, pictureFile)
      .option("--save-world <file>", "write the final world as a .wld file"),

  async action(file, flags) {
    const opened = openProgram(file, flags.dialect);
    const { source, robot } = opened;
    const { program } = opened.loaded;
    if (flags.saveWorld !== undefined && isSameFile(flags.saveWorld, source.path ?? ""))
      throw new CommandError(`--save-world would overwrite the program ${source.name}`);
    report(program.errors);
    const notice = noticeBeforeRun(opened.loaded, opened.options);
    if (notice) say("note", notice, source.name);
    if (source.encoding === "cp437") say("note", READ_AS_437, source.name);
    if (program.errors.length > 0) return Status.programAtFault;
    const worldFile = flags.world ?? ownWorldFileOf(program, source.path);
    if (worldFile !== undefined) {
      const { world, goal } = openTask(worldFile, flags.seed);
      robot.enter(world, goal);
    }
    report(warningsBeforeRun(program));

    const outcome = await execute(opened, flags);
    await writeRobotOutputs(flags, robot, outcome, [source.name, worldFile]);
    if (outcome.reason === "interrupted") return Status.interrupted;
    return outcome.reason === "failed" ? Status.programAtFault : Status.success;
  },
};

/** A bundled program's first line reads "REM Title: what it is." */
const HEADLINE = /^REM [^:]*: (.*?)\.?$/m;

export const programs: Subcommand<unknown, unknown> = {
  usage: "programs",
  summary: "list the bundled programs",
  example: "tinybasic programs",
  action() {
    showList(bundledPrograms().map((name) => [name, HEADLINE.exec(readBundled(name).text)?.[1]]));
    return Status.success;
  },
};
