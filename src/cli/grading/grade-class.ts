// `grade` marks programs on an exercise: one that has a file, or one that it makes of `--world` and `--trails`.
//
// `exercise-report.ts` and `worlds-report.ts` each turn their flags into a marking scheme, and print their own report of
// the results. Both call `gradeClass`, which gives the classroom's `markClass` what it needs of Node: programs from the
// disk (`find-students.ts`) and child processes to run them (`marking-process.ts`). `saving.ts` writes the files that
// the teacher asked for, and `report-output.ts` the report.

import { type MarkingScheme, markClass, type StudentResult } from "../../classroom/class.js";
import type { Exercise } from "../../classroom/exercise.js";
import type { Student } from "../../classroom/students.js";
import type { Dialect } from "../../language/dialect.js";
import type { Format } from "../options.js";
import { readProgram } from "./find-students.js";
import { MarkingProcess } from "./marking-process.js";

export interface GradeFlags {
  readonly dialect?: Dialect;
  readonly exercise?: string;
  readonly feedback?: string;
  readonly output?: string;
  readonly gradebook?: string;
  readonly column?: string;
  readonly world?: string[];
  readonly trails?: number;
  readonly seed?: number;
  readonly classic?: boolean;
  readonly saveFailures?: string;
  readonly maxSteps: number;
  readonly format: Format | "csv";
}

/** Each process takes time to start and memory to keep, so a small class gets fewer than there are cores. */
const MOST_PROCESSES = 4;
const STUDENTS_PER_PROCESS = 8;

/** Gives `onResult` the results of a class, in the order of its students. */
export async function gradeClass(
  students: readonly Student[],
  exercise: Exercise,
  scheme: MarkingScheme & { readonly maxSteps: number },
  onResult: (result: StudentResult) => void,
): Promise<void> {
  const cores = process.getBuiltinModule("node:os").availableParallelism();
  const length = Math.min(cores, MOST_PROCESSES, Math.ceil(students.length / STUDENTS_PER_PROCESS));
  // This is far longer than loading any program and running it once should take, so only a stall outlasts it.
  const timeoutSeconds = Math.ceil(120 + scheme.maxSteps / 2_000_000);
  const workers = Array.from({ length }, () => new MarkingProcess(scheme, timeoutSeconds));
  try {
    await markClass(students, exercise, scheme, { workers, read: readProgram, onResult });
  } finally {
    for (const worker of workers) worker.stop();
  }
}
