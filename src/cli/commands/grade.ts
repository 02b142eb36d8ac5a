import { type Exercise, Grader } from "../../robot/grade.js";
import { generateTrails } from "../../robot/trails.js";
import { warningsBeforeRun } from "../../robot/warnings.js";
import type { Dialect } from "../../syntax/dialects.js";
import { counted, printable, withCommas } from "../../syntax/text.js";
import { freshSeed } from "../../vm/random.js";
import { CommandError, explainThrown, Status } from "../exit.js";
import { FailureFolder } from "../failure-folder.js";
import * as options from "../options.js";
import { Progress } from "../progress.js";
import { paint, print, report, say } from "../screen.js";
import { openProgram } from "../sources.js";
import { STDOUT } from "../streams.js";
import { openExercises } from "../worlds.js";

interface Flags {
  readonly dialect?: Dialect;
  readonly world?: string[];
  readonly trails?: number;
  readonly seed?: number;
  readonly classic?: boolean;
  readonly saveFailures?: string;
  readonly maxSteps: number;
  readonly format: options.Format;
}

interface Result {
  readonly file: string;
  readonly passed: number;
  readonly failed: number;
  readonly failures: readonly { readonly world: string; readonly reason: string }[];
}

/** What is wrong with a program whatever the world, and how to judge it on one. */
type Judge = Pick<Grader, "fault" | "judge">;

const DEFAULT_MAX_STEPS = 1_000_000;
const MOST_TRAILS = 1_000_000;
/** Keeps a seed that was chosen at random short enough to type. */
const SEED_RANGE = 1_000_000;

function describe({ file, passed, failed, failures }: Result, fault: string | undefined): string {
  const verdict = failed === 0 ? paint("PASS", "green", STDOUT) : paint("FAIL", "red", STDOUT);
  const count = `${withCommas(passed)} of ${counted(passed + failed, "world")} passed`;
  const shown = fault && failed > 1 ? [{ world: "every world", reason: fault }] : failures;
  const reasons = shown.map(({ world, reason }) => `  ${printable(`${world}: ${reason}`)}\n`);
  return `${verdict} ${printable(file)}: ${count}\n${reasons.join("")}`;
}

/** One class's programs, all judged on the same worlds. */
class Examination {
  hadUnusableFile = false;
  readonly seed: number;
  private readonly worlds: readonly Exercise[];
  private readonly failures: FailureFolder | undefined;

  constructor(private readonly flags: Flags) {
    this.seed = flags.seed ?? freshSeed() % SEED_RANGE;
    this.worlds = (flags.world ?? []).flatMap(openExercises);
    this.failures = flags.saveFailures === undefined ? undefined : new FailureFolder(flags.saveFailures, this.worlds);
  }

  private *exercises(): Generator<Exercise> {
    yield* this.worlds;
    yield* generateTrails(this.flags.trails ?? 0, this.seed);
  }

  private judgeOf(file: string): Judge {
    const { dialect, classic = false, maxSteps } = this.flags;
    try {
      const { loaded, robot } = openProgram(file, dialect);
      if (loaded.program.errors.length === 0) report(warningsBeforeRun(loaded.program));
      return new Grader(loaded.program, robot, { classic, stepLimit: options.stepLimitOf(maxSteps), seed: this.seed });
    } catch (thrown) {
      return this.giveUp(thrown);
    }
  }

  /** Whatever goes wrong with one program, the others are still judged. */
  private giveUp(thrown: unknown): Judge {
    const fault = explainThrown(thrown);
    say("error", fault);
    this.hadUnusableFile = true;
    return { fault, judge: () => fault };
  }

  grade(file: string): Result {
    let grader = this.judgeOf(file);
    const total = this.worlds.length + (this.flags.trails ?? 0);
    const progress = new Progress();
    const failures: Result["failures"][number][] = [];
    let done = 0;
    for (const exercise of this.exercises()) {
      progress.update(() => `${file}: world ${withCommas(done + 1)} of ${withCommas(total)}`);
      let reason: string | undefined;
      try {
        reason = grader.judge(exercise);
      } catch (thrown) {
        grader = this.giveUp(thrown);
        reason = grader.fault;
      }
      done++;
      if (reason === undefined) continue;
      failures.push({ world: exercise.name, reason });
      if (!grader.fault) this.failures?.save(exercise);
    }
    progress.erase();
    const result = { file, passed: total - failures.length, failed: failures.length, failures };
    if (this.flags.format === "text") print(describe(result, grader.fault));
    return result;
  }
}

export const grade: options.Subcommand<string[], Flags> = {
  usage: "grade <files...>",
  summary: "judge robot programs against worlds",
  example: "tinybasic grade class/*.bas --classic --trails 100 --save-failures failed",
  addOptions: (command) =>
    command
      .option("--world <path>", "a world, a bundled name or a folder of worlds; repeatable", options.repeated(String))
      .option(
        "--trails <n>",
        "judge on this many generated follow-the-trail worlds",
        options.wholeNumber(1, MOST_TRAILS),
      )
      .addOption(options.seedOption("the same trails and random numbers on every run"))
      .option("--classic", "also require no variables, no recursion, and one TURN_OFF, in the main routine")
      .option("--save-failures <dir>", "write the worlds that failed, to replay with run --watch")
      .addOption(options.maxStepsOption("the most statements for each world").default(DEFAULT_MAX_STEPS))
      .addOption(options.formatOption())
      .addOption(options.dialectOption()),

  action(files, flags) {
    // A program's own REM @world is never used: a learner does not get to choose the test.
    if (!flags.world && !flags.trails) throw new CommandError("grade needs worlds: give --world or --trails");
    const examination = new Examination(flags);
    const results = files.map((file) => examination.grade(file));
    if (flags.format === "json") print(`${JSON.stringify(results, undefined, 2)}\n`);
    const anyFailed = results.some(({ failed }) => failed > 0);
    if (anyFailed && flags.trails && flags.seed === undefined) {
      say("note", `--seed ${examination.seed} gives these trails again`);
    }
    if (examination.hadUnusableFile) return Status.unusable;
    return anyFailed ? Status.programAtFault : Status.success;
  },
};
