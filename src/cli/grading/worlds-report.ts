// `grade --world` and `grade --trails` make an exercise of one test, and report on each of its worlds.

import { EMPTY_FILE, exerciseOf, type StudentResult, testOfWorlds } from "../../classroom/class.js";
import { runsOf } from "../../classroom/exercise.js";
import type { Marks, RunResult } from "../../classroom/mark.js";
import { printable } from "../../text/characters.js";
import { isError, summarise } from "../../text/diagnostic.js";
import { counted, withCommas } from "../../text/wording.js";
import { freshSeed } from "../../vm/devices/random.js";
import { openGradedWorlds } from "../opening/worlds.js";
import * as options from "../options.js";
import { CommandError, Status } from "../system/exit.js";
import { report, say } from "../system/output.js";
import { findStudents } from "./find-students.js";
import { type GradeFlags, gradeClass } from "./grade-class.js";
import { ReportOutput } from "./report-output.js";
import { FailureFolder, FileBatch } from "./saving.js";

/** One program's result, as `--format json` prints it. */
interface Result {
  readonly file: string;
  readonly passed: number;
  readonly failed: number;
  readonly failures: readonly RunResult[];
}

/** This keeps a seed that was chosen at random short enough to type. */
const SEED_RANGE = 1_000_000;
/** JSON repeats a program's errors for every world, so their number is bounded. */
const MOST_ERRORS = 100;

/** Says what is wrong with a program whatever the world: its errors, a broken rule, or why it could not be marked. */
function faultOf({ problem, diagnostics, tests: [test] }: Marks): string | undefined {
  if (problem === undefined || diagnostics.length === 0) return test?.run ? undefined : test?.reason;
  const further = diagnostics.length - MOST_ERRORS;
  const rest = further > 0 ? [`and ${counted(further, "more error")}, which check lists`] : [];
  return [...diagnostics.slice(0, MOST_ERRORS).map(summarise), ...rest].join("; ");
}

function describe({ file, passed, failed, failures }: Result, fault: string | undefined, output: ReportOutput): string {
  const verdict = output.paintVerdict(failed === 0 ? "PASS" : "FAIL");
  const count = `${withCommas(passed)} of ${counted(passed + failed, "world")} passed`;
  const shown = fault && failed > 1 ? [{ world: "every world", reason: fault }] : failures;
  const reasons = shown.map(({ world, reason }) => `  ${printable(`${world}: ${reason}`)}\n`);
  return `${verdict} ${printable(file)}: ${count}\n${reasons.join("")}`;
}

/** Judges programs on the worlds that the flags give. */
export async function gradeOnWorlds(paths: readonly string[], flags: GradeFlags): Promise<Status> {
  // A program's own REM @world is never used: a learner does not get to choose the test.
  if (!flags.world && !flags.trails)
    throw new CommandError("grade needs worlds: give --world or --trails, or an --exercise");
  const { trails = 0, classic = false, seed = freshSeed() % SEED_RANGE, dialect, maxSteps, saveFailures } = flags;
  const worldFiles = (flags.world ?? []).flatMap(openGradedWorlds);
  const worlds = worldFiles.map((file) => file.draw(seed));
  const exercise = { worlds, trails, seed, classic };
  const scheme = { exercise, dialect: dialect?.name, maxSteps, maxStepsSetBy: options.stepLimitOf(maxSteps).setBy };
  const test = testOfWorlds(exercise);
  const total = worlds.length + trails;
  const failureFolder = saveFailures === undefined ? undefined : new FailureFolder(saveFailures, worlds);
  const files = new FileBatch("world");
  const students = await findStudents(paths, { outputs: [saveFailures] });
  const output = new ReportOutput(flags, students);
  const results: Result[] = [];
  let hadUnusableFile = false;

  function saveWorlds(failedRuns: StudentResult["failedRuns"]): void {
    if (!failureFolder || failedRuns.size === 0) return;
    let index = 0;
    for (const { task } of runsOf(test)) {
      if (failedRuns.has(index++) && task) files.attempt(() => failureFolder.save(task));
    }
  }

  function add({ student, problem, marks, failedRuns }: StudentResult): void {
    const fault = student.problem ? `cannot judge ${student.file}: ${student.problem.message}` : faultOf(marks);
    if (fault && problem && problem.cause !== EMPTY_FILE) {
      say("error", fault);
      hadUnusableFile = true;
    }
    report(marks.diagnostics.filter((diagnostic) => !isError(diagnostic)));
    saveWorlds(failedRuns);
    const failures = fault
      ? Array.from(runsOf(test), ({ task }) => ({ world: task?.name, reason: fault }))
      : [...failedRuns.values()];
    const result = { file: student.file, passed: total - failures.length, failed: failures.length, failures };
    results.push(result);
    if (flags.format === "text") output.show(describe(result, fault, output));
  }

  await gradeClass(students, await exerciseOf(scheme), scheme, add);
  if (flags.format === "json") output.showJson(results);
  output.finish();
  const savedAll = files.finish();
  const anyFailed = results.some(({ failed }) => failed > 0);
  const hasRandomWorld = worldFiles.some(({ isRandom }) => isRandom);
  if (anyFailed && (hasRandomWorld || trails > 0) && flags.seed === undefined)
    say("note", `--seed ${seed} gives these ${hasRandomWorld ? "worlds" : "trails"} again`);
  if (hadUnusableFile || !savedAll) return Status.unusable;
  return anyFailed ? Status.programAtFault : Status.success;
}
