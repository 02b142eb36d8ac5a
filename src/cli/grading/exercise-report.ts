// `grade --exercise` prints a sheet of marks, and writes the pages of feedback.
import path from "node:path";
import { exerciseOf, type StudentResult } from "../../classroom/class.js";
import { pageNames } from "../../classroom/feedback.js";
import { rowAsJson, rowOf, type SheetRow, sheetAsCsv } from "../../classroom/sheet.js";
import { UNREADABLE } from "../../classroom/students.js";
import { causesAsText, hasFullMarks, studentInFull, studentLine, totalsAsText } from "../../classroom/summary.js";
import { openExercise } from "../opening/exercises.js";
import { STANDARD_INPUT } from "../opening/programs.js";
import { CommandError, Status } from "../system/exit.js";
import { lstatOf } from "../system/files.js";
import { report, say } from "../system/output.js";
import { makeFolder, replaceFile } from "../system/write-file.js";
import { findStudents } from "./find-students.js";
import { type GradeFlags, gradeClass } from "./grade-class.js";
import { openGradebook, ReportOutput } from "./report-output.js";
import { FailureFolder, FileBatch } from "./saving.js";

/** These flags are refused with an exercise, whose file has a key in place of each. */
const KEYS_OF_FLAGS = [
  ["world", "world"],
  ["trails", "trails"],
  ["classic", "rules"],
] as const;

/** Whether an operand named nothing, which is the teacher's mistake and not a student's. */
function isMissing({ student, problem }: StudentResult): boolean {
  return problem?.cause === UNREADABLE && student.path !== STANDARD_INPUT && !lstatOf(student.path);
}

/** Marks every student that the paths hold on the exercise of that name. */
export async function gradeOnExercise(paths: readonly string[], name: string, flags: GradeFlags): Promise<Status> {
  for (const [flag, key] of KEYS_OF_FLAGS) {
    if (flags[flag])
      throw new CommandError(`--${flag} cannot go with --exercise; add a test with "${key}:" to its file`);
  }
  if (flags.seed !== undefined) say("warning", "--seed is ignored: an exercise gives every student the same seeds");
  const { dialect, maxSteps, feedback, saveFailures } = flags;
  const scheme = {
    exercise: await openExercise(name),
    dialect: dialect?.name,
    maxSteps,
    wantsPages: feedback !== undefined,
  };
  const exercise = await exerciseOf(scheme);
  const worlds = [...new Set(exercise.tests.flatMap((test) => test.worlds))];
  report(worlds.flatMap(({ remarks }) => remarks));
  const fillGradebook = flags.gradebook === undefined ? undefined : await openGradebook(flags.gradebook, flags.column);
  const students = await findStudents(paths, { wanted: exercise.file, outputs: [feedback, saveFailures] });
  const output = new ReportOutput(flags, students);
  if (feedback !== undefined) makeFolder(feedback);
  const pageFiles = pageNames(students.map((student) => student.name)).map((page) => path.join(feedback ?? "", page));
  const failureFolder = saveFailures === undefined ? undefined : new FailureFolder(saveFailures, worlds);
  const files = new FileBatch("file");
  const rows: SheetRow[] = [];
  let hadMissingFile = false;

  function add(result: StudentResult): void {
    const { student, problem, marks, page } = result;
    if (problem && isMissing(result)) {
      say("error", problem.message);
      hadMissingFile = true;
    }
    const pageFile = pageFiles[rows.length];
    if (pageFile && page) files.attempt(() => replaceFile(pageFile, page));
    for (const { run } of marks.tests) files.attempt(() => run?.task && failureFolder?.save(run.task));
    const row = rowOf(student.name, student.file, marks, student.id);
    rows.push(row);
    if (flags.format !== "text") return;
    const isAlone = students.length === 1;
    if (isAlone) report(marks.diagnostics);
    output.show((isAlone ? studentInFull : studentLine)(row, output.paintVerdict));
  }

  await gradeClass(students, exercise, scheme, add);
  const testNames = exercise.tests.map((test) => test.name);
  if (fillGradebook) output.showSheet(fillGradebook(rows));
  else if (flags.format === "json") output.showJson(rows.map(rowAsJson));
  else if (flags.format === "csv") output.showSheet(Buffer.from(await sheetAsCsv(testNames, rows)));
  else output.show((rows.length > 1 ? causesAsText(rows) : "") + totalsAsText(rows));
  output.finish();
  if (!files.finish() || hadMissingFile) return Status.unusable;
  return rows.every(hasFullMarks) ? Status.success : Status.programAtFault;
}
