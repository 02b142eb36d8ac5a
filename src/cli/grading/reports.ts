// `grade` marks programs on an exercise: one that has a file, or one that it makes of `--world` and `--trails`.
//
// Each of the two has its own report here. Both take the students from the disk (`find-students.ts`), have their
// programs run by child processes (`marking-process.ts`), and write through `grade-output.ts`.

import path from "node:path";
import { EMPTY_FILE, exerciseOf, type StudentResult } from "../../classroom/class.js";
import { pageNames } from "../../classroom/feedback.js";
import type { Marks, RunResult } from "../../classroom/mark.js";
import * as sheet from "../../classroom/sheet.js";
import { UNREADABLE } from "../../classroom/students.js";
import { generateTrails } from "../../robot/trails.js";
import type { Task } from "../../robot/world.js";
import { printable } from "../../text/characters.js";
import { isError, summarise } from "../../text/diagnostic.js";
import { counted, withCommas } from "../../text/wording.js";
import { freshSeed } from "../../vm/devices/random.js";
import { openExercise } from "../opening/exercises.js";
import { STANDARD_INPUT } from "../opening/programs.js";
import { openGradedWorlds } from "../opening/worlds.js";
import { stepLimitOf } from "../options.js";
import { Status } from "../system/exit.js";
import { lstatOf } from "../system/files.js";
import { asJson, report, say } from "../system/output.js";
import { replaceFile } from "../system/write-file.js";
import { findStudents } from "./find-students.js";
import { type GradeFlags, GradeOutput, openGradebook } from "./grade-output.js";
import { gradeClass } from "./marking-process.js";

/** Marks every student that the paths hold on the exercise of that name. */
export async function gradeOnExercise(paths: readonly string[], name: string, flags: GradeFlags): Promise<Status> {
  if (flags.seed !== undefined) say("warning", "--seed is ignored: an exercise gives every student the same seeds");
  const { dialect, maxSteps, feedback, saveFailures } = flags;
  const wantsPages = feedback !== undefined;
  const scheme = { exercise: await openExercise(name), dialect: dialect?.name, maxSteps, wantsPages };
  const exercise = await exerciseOf(scheme);
  const worlds = [...new Set(exercise.tests.flatMap((test) => test.worlds))];
  report(worlds.flatMap(({ remarks }) => remarks));
  const fillGradebook = flags.gradebook === undefined ? undefined : await openGradebook(flags.gradebook, flags.column);
  const students = await findStudents(paths, { wanted: exercise.file, outputs: [feedback, saveFailures] });
  const output = new GradeOutput(flags, students, worlds);
  const pageFiles = pageNames(students.map((student) => student.name)).map((page) => path.join(feedback ?? "", page));
  const rows: sheet.SheetRow[] = [];
  let hadMissingFile = false;

  function add({ student, problem, marks, page }: StudentResult): void {
    // An operand that names nothing is the teacher's mistake, and not a student's.
    if (problem?.cause === UNREADABLE && student.path !== STANDARD_INPUT && !lstatOf(student.path)) {
      say("error", problem.message);
      hadMissingFile = true;
    }
    const pageFile = pageFiles[rows.length];
    if (pageFile && page) output.save(() => replaceFile(pageFile, page));
    for (const { run } of marks.tests) if (run?.task) output.saveWorld(run.task);
    const row = sheet.rowOf(student.name, student.file, marks, student.id);
    rows.push(row);
    if (flags.format !== "text") return;
    const isAlone = students.length === 1;
    if (isAlone) report(marks.diagnostics);
    output.show((isAlone ? sheet.studentInFull : sheet.studentLine)(row, output.paintVerdict));
  }

  await gradeClass(students, exercise, scheme, add);
  const testNames = exercise.tests.map((test) => test.name);
  if (fillGradebook) output.showSheet(fillGradebook(rows));
  else if (flags.format === "json") output.show(asJson(rows.map(sheet.rowAsJson)));
  else if (flags.format === "csv") output.showSheet(Buffer.from(await sheet.sheetAsCsv(testNames, rows)));
  else output.show((rows.length > 1 ? sheet.causesAsText(rows) : "") + sheet.totalsAsText(rows));
  if (!output.finish() || hadMissingFile) return Status.unusable;
  return rows.every(sheet.hasFullMarks) ? Status.success : Status.programAtFault;
}

/** One program's result on the worlds, as `--format json` prints it. */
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

function describe({ file, passed, failed, failures }: Result, fault: string | undefined, output: GradeOutput): string {
  const verdict = output.paintVerdict(failed === 0 ? "PASS" : "FAIL");
  const count = `${withCommas(passed)} of ${counted(passed + failed, "world")} passed`;
  const shown = fault && failed > 1 ? [{ world: "every world", reason: fault }] : failures;
  const reasons = shown.map(({ world, reason }) => `  ${printable(`${world}: ${reason}`)}\n`);
  return `${verdict} ${printable(file)}: ${count}\n${reasons.join("")}`;
}

/** Judges programs on the worlds that the flags give. A learner cannot choose the test with `REM @world`. */
export async function gradeOnWorlds(paths: readonly string[], flags: GradeFlags): Promise<Status> {
  const { trails = 0, classic = false, seed = freshSeed() % SEED_RANGE, dialect, maxSteps, saveFailures } = flags;
  const worldFiles = (flags.world ?? []).flatMap(openGradedWorlds);
  const worlds = worldFiles.map((file) => file.draw(seed));
  const exercise = { worlds, trails, seed, classic };
  const scheme = { exercise, dialect: dialect?.name, maxSteps, maxStepsSetBy: stepLimitOf(maxSteps).setBy };
  const students = await findStudents(paths, { outputs: [saveFailures] });
  const output = new GradeOutput(flags, students, worldFiles);
  const results: Result[] = [];
  let hadUnusableFile = false;

  function* tasks(): Generator<Task> {
    yield* worlds;
    yield* generateTrails(trails, seed);
  }

  function add({ student, problem, marks, failedRuns }: StudentResult): void {
    const fault = student.problem ? `cannot judge ${student.file}: ${student.problem.message}` : faultOf(marks);
    if (fault && problem && problem.cause !== EMPTY_FILE) {
      say("error", fault);
      hadUnusableFile = true;
    }
    report(marks.diagnostics.filter((diagnostic) => !isError(diagnostic)));
    if (saveFailures !== undefined && failedRuns.length > 0) {
      const names = new Set(failedRuns.map(({ world }) => world));
      for (const task of tasks()) if (names.has(task.name)) output.saveWorld(task);
    }
    const failures = fault ? Array.from(tasks(), ({ name }) => ({ world: name, reason: fault })) : failedRuns;
    const failed = failures.length;
    const result = { file: student.file, passed: worlds.length + trails - failed, failed, failures };
    results.push(result);
    if (flags.format === "text") output.show(describe(result, fault, output));
  }

  await gradeClass(students, await exerciseOf(scheme), scheme, add);
  if (flags.format === "json") output.show(asJson(results));
  const savedAll = output.finish();
  const anyFailed = results.some(({ failed }) => failed > 0);
  const hasRandomWorld = worldFiles.some(({ isRandom }) => isRandom);
  if (anyFailed && (hasRandomWorld || trails > 0) && flags.seed === undefined)
    say("note", `--seed ${seed} gives these ${hasRandomWorld ? "worlds" : "trails"} again`);
  if (hadUnusableFile || !savedAll) return Status.unusable;
  return anyFailed ? Status.programAtFault : Status.success;
}
