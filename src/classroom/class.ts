// Marks a whole class. Programs are run by workers, which the caller supplies, because a program that fills the heap
// or stalls must cost only its own marks. `markClass` is the caller's side of that, and `markSubmission` the worker's.

import { fixedWorldFile, type Task } from "../robot/world.js";
import { bodyOf } from "../text/source.js";
import { CLASSIC_RULES, type Exercise, type PackedExercise } from "./exercise.js";
import { feedbackPage } from "./feedback.js";
import type { MarkingOptions, Marks, ProgramFile, RunResult } from "./mark.js";
import { dialectFor, markRunByRun, noMarks } from "./mark.js";
import type { DialectOf, Problem, Student } from "./students.js";

/** The exercise that `grade` makes of its flags `--world`, `--trails`, `--seed` and `--classic`. */
interface WorldsExercise {
  readonly worlds: readonly Task[];
  readonly trails: number;
  readonly seed: number;
  readonly classic: boolean;
}

/** How every program of a class is marked. It is plain data, so that it can be sent to a worker. */
export interface MarkingScheme extends MarkingOptions {
  readonly exercise: PackedExercise | WorldsExercise;
  readonly wantsPages?: boolean;
}

export interface Submission extends ProgramFile {
  readonly student: string;
}

export interface MarkedSubmission {
  readonly marks: Marks;
  readonly failedRuns: readonly RunResult[];
  /** The page of feedback, if the scheme wants one. */
  readonly page: string | undefined;
}

export interface StudentResult extends MarkedSubmission {
  readonly student: Student;
  /** Why the student's work was not marked, if it was not. */
  readonly problem?: Problem;
}

/** A process or a thread that calls `markSubmission`, for one submission at a time. */
export interface MarkingWorker {
  /** If the worker crashes or stalls, this gives the reason, and the worker can still be used again. */
  mark(submission: Submission): Promise<MarkedSubmission | { crash: string }>;
}

/** What `markClass` needs of the command or the page. */
export interface ClassHost {
  readonly workers: readonly MarkingWorker[];
  read(student: Student, dialectOf: DialectOf): ProgramFile | Problem;
  /** This is called once for each student, in the order of the class. */
  onResult(result: StudentResult): void;
}

export const EMPTY_FILE = "the file is empty";
const PROGRESS_INTERVAL_MS = 50;

/** The YAML library is slow to load, so it is loaded only for an exercise that has a file. */
export async function exerciseOf({ exercise }: MarkingScheme): Promise<Exercise> {
  if ("files" in exercise) return (await import("./read-exercise.js")).unpackExercise(exercise);
  const { trails, seed, classic } = exercise;
  const runs = { worlds: exercise.worlds.map((task) => fixedWorldFile(task)), trails, firstSeed: seed, seeds: 1 };
  const rules = classic ? CLASSIC_RULES : [];
  return { title: "Worlds", tests: [{ name: "worlds", marks: 1, ...runs, steps: [], rules, triesEveryWorld: true }] };
}

function pageFor(submission: Submission, marks: Marks, exercise: Exercise, scheme: MarkingScheme): string | undefined {
  const { student, name: file, text: source } = submission;
  return scheme.wantsPages ? feedbackPage({ student, file, source, exercise, marks }) : undefined;
}

/** Runs a student's program, so only a worker should call it. Now and then it reports how many runs it has made. */
export async function markSubmission(
  submission: Submission,
  exercise: Exercise,
  scheme: MarkingScheme,
  onProgress: (runs: number) => Promise<void>,
): Promise<MarkedSubmission> {
  const runs = markRunByRun(submission, exercise, scheme);
  const failedRuns: RunResult[] = [];
  let due = 0;
  for (let count = 1; ; count++) {
    const { done, value } = runs.next();
    if (done) return { marks: value, failedRuns, page: pageFor(submission, value, exercise, scheme) };
    if (value.reason !== undefined) failedRuns.push(value);
    if (performance.now() < due) continue;
    await onProgress(count);
    due = performance.now() + PROGRESS_INTERVAL_MS;
  }
}

/** Gives every student a result. Whatever goes wrong with one student's work, the others are still marked. */
export async function markClass(
  students: readonly Student[],
  exercise: Exercise,
  scheme: MarkingScheme,
  host: ClassHost,
): Promise<void> {
  function unmarked(student: Student, problem: Problem): StudentResult {
    const marks = noMarks(exercise, { reason: problem.message, cause: problem.cause });
    const page = pageFor({ student: student.name, name: student.file, text: "" }, marks, exercise, scheme);
    return { student, problem, marks, failedRuns: [], page };
  }

  async function markStudent(student: Student, worker: MarkingWorker): Promise<StudentResult> {
    const program = student.problem ?? host.read(student, (text) => scheme.dialect ?? dialectFor(text, exercise));
    if ("cause" in program) return unmarked(student, program);
    const { name, text } = program;
    const { start, end } = bodyOf(text);
    if (!/\S/.test(text.slice(start, end)))
      return unmarked(student, { cause: EMPTY_FILE, message: `${name}: ${EMPTY_FILE}` });
    const reply = await worker.mark({ student: student.name, name, text });
    if ("marks" in reply) return { student, ...reply };
    const cause = `the program cannot be judged: ${reply.crash}`;
    return unmarked(student, { cause, message: `cannot judge ${name}: ${reply.crash}` });
  }

  // The workers share one queue. A result that is ready before its turn waits in `ready`.
  const queue = students.entries();
  const ready = new Map<number, StudentResult>();
  let next = 0;
  async function work(worker: MarkingWorker): Promise<void> {
    for (const [index, student] of queue) {
      ready.set(index, await markStudent(student, worker));
      for (let result = ready.get(next); result; result = ready.get(++next)) {
        ready.delete(next);
        host.onResult(result);
      }
    }
  }
  await Promise.all(host.workers.map(work));
}
