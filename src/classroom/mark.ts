// The classroom marks students' programs on an exercise. An exercise and a program's text go in, and marks with their
// reasons come out. None of it needs Node, so the command and the playground give the same marks.
//
// `read-exercise.ts` reads a YAML file, through `yaml.ts`, into the tests that `exercise.ts` describes. This file loads
// one program and takes it through each test. `rules.ts` checks its text, and `test-runner.ts` runs it once for each
// seed and world, typing the answers and judging the output with `printed-text.ts` and `differences.ts`.
//
// For a whole class, `students.ts` finds the students and their programs, and `class.ts` shares those among workers.
// `sheet.ts` gives the class's marks as text, CSV or JSON, and `feedback.ts` makes a student's page.

import { warningsBeforeRun } from "../check/before-run.js";
import type { DialectName } from "../language/dialect.js";
import { dialectNamed } from "../language/dialects.js";
import { findDirective } from "../language/directives.js";
import { type LoadOptions, loadProgram } from "../loader/load.js";
import { Robot } from "../robot/robot.js";
import { robotExtension } from "../robot/words.js";
import { EMPTY_WORLD } from "../robot/world.js";
import { type Diagnostic, inFileOrder, summarise } from "../text/diagnostic.js";
import { LIMITS } from "../text/limits.js";
import { splitLines } from "../text/source.js";
import { counted, listed, quoted } from "../text/wording.js";
import { vocabulariesWith } from "../vm/vocabularies.js";
import { type Exercise, runsOf, type Test, titleOfTask } from "./exercise.js";
import { breachesOf } from "./rules.js";
import { type FailedRun, failureFrom, type TestFailure, TestRunner } from "./test-runner.js";

/** The parts of a failure, and the teacher's hint, are there only if the test was failed. */
export interface TestMarks extends Pick<Test, "name" | "bonus" | "hint">, Omit<Partial<RecordedFailure>, "diagnostic"> {
  readonly marks: number;
  readonly outOf: number;
}

type RecordedFailure = TestFailure & { readonly run?: FailedRun | undefined };

/** One program's marks. It can be cloned from one process or worker to another. */
export interface Marks {
  readonly marks: number;
  readonly outOf: number;
  readonly tests: readonly TestMarks[];
  /** Why no test could be run, if none could. */
  readonly problem: string | undefined;
  /** Every error and warning in the program's text, and the errors and breaches of rules that tests met, in file order. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface MarkingOptions {
  /** The most statements in each run. */
  readonly maxSteps?: number | undefined;
  /** What the error at that limit says has set it. */
  readonly maxStepsSetBy?: string | undefined;
  readonly dialect?: DialectName | undefined;
}

export interface ProgramFile {
  readonly name: string;
  readonly text: string;
}

/** The result of one run. It has a reason only if it failed. */
export interface RunResult {
  readonly world: string | undefined;
  readonly reason: string | undefined;
}

/** The most statements in one run, unless the teacher says otherwise. */
export const GRADING_STEPS = 1_000_000;

/** Yields the result of each of a test's runs, and returns the first failure. */
function* runTest(test: Test, runner: TestRunner): Generator<RunResult, RecordedFailure | undefined> {
  let first: RecordedFailure | undefined;
  let unseen = test.sometimes ?? [];
  for (const run of runsOf(test)) {
    const { seed, task } = run;
    const failure = runner.run(test, run);
    if (unseen.length > 0) {
      const printed = runner.transcript();
      unseen = unseen.filter((text) => !printed.includes(text));
    }
    yield { world: task?.name, reason: failure?.reason };
    if (!failure || first) continue;
    const place =
      (test.seeds > 1 ? `in run ${seed} of ${test.seeds}, ` : "") + (task ? `in ${titleOfTask(task)}, ` : "");
    first = { ...failure, reason: place + failure.reason, run: runner.record(task) };
    if (!test.triesEveryWorld) break;
  }
  if (first || unseen.length === 0) return first;
  const cause = `${listed(unseen.map(quoted))} should sometimes be printed`;
  return { cause, reason: `${cause}, but that never happened in ${counted(test.seeds, "run")}` };
}

function marksFor({ name, marks: outOf, bonus, hint }: Test, failure: RecordedFailure | undefined): TestMarks {
  const { reason, cause, line, run } = failure ?? {};
  return { name, marks: failure ? 0 : outOf, outOf, bonus, hint: failure && hint, reason, cause, line, run };
}

function total(tests: readonly TestMarks[], problem: string | undefined, diagnostics: readonly Diagnostic[]): Marks {
  const marks = tests.reduce((sum, test) => sum + test.marks, 0);
  const outOf = tests.reduce((sum, test) => sum + (test.bonus ? 0 : test.outOf), 0);
  return { marks, outOf, tests, problem, diagnostics };
}

/** Gives the marks of work that could not be read or run, which fails every test for the same reason. */
export function noMarks({ tests }: Exercise, failure: TestFailure, errors: readonly Diagnostic[] = []): Marks {
  const failed = tests.map((test) => marksFor(test, failure));
  return total(failed, failure.reason, errors);
}

/** Gives the exercise's dialect, unless the program names its own. */
export function dialectFor(text: string, { dialect }: Exercise): DialectName | undefined {
  return dialect && findDirective(splitLines(text, "", LIMITS.lines), "dialect") ? undefined : dialect;
}

/** Gives the options that load a program with the robot's words, as every student's program is loaded. */
export function withRobot(file: string, dialect?: DialectName, robot: Robot = new Robot(EMPTY_WORLD)): LoadOptions {
  return { file, dialect: dialect && dialectNamed(dialect), vocabularyOf: vocabulariesWith([robotExtension(robot)]) };
}

/** Marks a program as `mark` does, but yields after each run, so that the caller can report progress or stop. */
export function* markRunByRun(
  { name, text }: ProgramFile,
  exercise: Exercise,
  { maxSteps = GRADING_STEPS, maxStepsSetBy = "the grader", dialect = dialectFor(text, exercise) }: MarkingOptions,
): Generator<RunResult, Marks> {
  const robot = new Robot(EMPTY_WORLD);
  const { program } = loadProgram(text, withRobot(name, dialect, robot));
  const { errors, listing } = program;
  if (errors[0]) {
    const more = errors.length > 1 ? `, and ${counted(errors.length - 1, "more error")}` : "";
    const cause = "the program has errors, and cannot run";
    return noMarks(exercise, { reason: summarise(errors[0]) + more, cause, line: errors[0].line }, errors);
  }
  if (listing.lines.every(({ statements }) => statements.length === 0)) {
    const reason = `${name} holds no program`;
    return noMarks(exercise, { reason, cause: reason });
  }

  const runner = new TestRunner(program, robot, { steps: maxSteps, setBy: maxStepsSetBy });
  const tests: TestMarks[] = [];
  // Several tests may meet the same error, which is listed once.
  const met = new Map<string, Diagnostic>();
  for (const test of exercise.tests) {
    const breaches = breachesOf(program, test.rules);
    const failure = breaches[0]
      ? { ...failureFrom(breaches[0]), reason: breaches.map(summarise).join("; ") }
      : yield* runTest(test, runner);
    for (const diagnostic of [...breaches, failure?.diagnostic]) {
      if (diagnostic) met.set(`${diagnostic.line}:${diagnostic.column} ${diagnostic.code}`, diagnostic);
    }
    tests.push(marksFor(test, failure));
  }
  const diagnostics = [...warningsBeforeRun(program), ...runner.warnings, ...met.values()];
  return total(tests, undefined, diagnostics.sort(inFileOrder));
}

/** Marks one program on every test of an exercise. */
export function mark(program: ProgramFile, exercise: Exercise, options: MarkingOptions = {}): Marks {
  const runs = markRunByRun(program, exercise, options);
  for (;;) {
    const next = runs.next();
    if (next.done) return next.value;
  }
}
