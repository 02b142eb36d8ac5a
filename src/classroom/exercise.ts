import type { DialectName } from "../language/dialect.js";
import { generateTrails } from "../robot/trails.js";
import type { Task, WorldFile } from "../robot/world.js";
import type { Diagnostic } from "../text/diagnostic.js";
import { baseName } from "../text/source.js";

/** The rules that `--classic` sets. */
export const CLASSIC_RULES = ["no variables", "no recursion", "one turn_off"] as const;

/** A path that starts with this names a bundled world. */
export const BUNDLED_PREFIX = "bundled:";
/** Only `forStudents` writes this key of an exercise's file. */
export const HIDDEN_MARKS = "hidden marks";

/** Texts that must, and must not, be in what was printed since the last answer. */
export interface Expectation {
  readonly kind: "expect";
  /** The expectation applies only if all of these were printed. */
  readonly when: readonly string[];
  readonly expect: readonly string[];
  /** At least one of these must be there, if any are listed. */
  readonly any: readonly string[];
  readonly reject: readonly string[];
}

/** Works out an expression with the student's procedures, or runs a SUB if `returns` is not given. */
export interface CallStep {
  readonly kind: "call";
  readonly source: string;
  /** The type of the value that comes decides whether this is read as a text, or as a number, `true` or `false`. */
  readonly returns: string | undefined;
  readonly within: number;
}

/** A `result` is the last number printed, and `numbers` are all of them. */
export interface NumbersStep {
  readonly kind: "result" | "numbers";
  readonly values: readonly number[];
  readonly within: number;
}

export type TestStep =
  | Expectation
  | CallStep
  | { readonly kind: "type"; readonly answer: string }
  | { readonly kind: "until"; readonly answers: readonly string[]; readonly text: string }
  | NumbersStep
  | { readonly kind: "lines"; readonly lines: readonly string[] }
  | { readonly kind: "ends" };

/** A test earns all its marks or none. */
export interface Test {
  readonly name: string;
  readonly marks: number;
  /** The program is run with `seeds` seeds in a row, from this one. It also fixes the generated worlds. */
  readonly firstSeed: number;
  readonly seeds: number;
  readonly steps: readonly TestStep[];
  readonly worlds: readonly WorldFile[];
  /** How many generated worlds follow `worlds`. */
  readonly trails: number;
  /** Each is in words that `rules.ts` knows. */
  readonly rules: readonly string[];
  /** Each of these texts must be printed in at least one run. */
  readonly sometimes?: readonly string[];
  readonly hint?: string | undefined;
  /** Whether the test stays out of the students' page. */
  readonly hidden?: boolean;
  /** Whether its marks are left out of "out of", so that failing it is no failure. */
  readonly bonus?: boolean;
  /** Whether the test goes on after its first failure, so that every failed world can be listed. */
  readonly triesEveryWorld?: boolean;
}

export interface Exercise {
  readonly title: string;
  /** Which file to take from a student's folder. */
  readonly file?: string | undefined;
  /** The statement of the task, and the program to start from, as texts. */
  readonly task?: string | undefined;
  readonly starter?: string | undefined;
  /** The teacher's own program, with its path. */
  readonly solution?: { readonly name: string; readonly text: string } | undefined;
  /** In the copy that `forStudents` makes, this is what the hidden tests are worth. */
  readonly hiddenMarks?: number | undefined;
  /** The dialect of every program that does not name its own. Without it, each program's text decides. */
  readonly dialect?: DialectName | undefined;
  readonly tests: readonly Test[];
}

/** An exercise's YAML file and every other that it needs, as plain data that a process or a page can be handed. */
export interface PackedExercise {
  readonly path: string;
  readonly files: readonly (readonly [path: string, text: string])[];
  readonly folders: readonly (readonly [path: string, names: string[]])[];
}

export class ExerciseError extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.message);
  }
}

/** Gives the value of a number such as `-8.67` or `1e6`, or undefined if the text is anything else. */
export function decimalIn(text: string): number | undefined {
  return /^\s*[+-]?[\d.]+(?:e[+-]?\d+)?\s*$/i.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** A test that has only rules reads the program, and never runs it. */
export const runsProgram = ({ steps, worlds, trails, sometimes = [] }: Test): boolean =>
  steps.length + worlds.length + trails + sometimes.length > 0;

/** Gives a world's name as students see it, without a folder or `bundled:`. */
export const titleOfTask = ({ name }: Task): string => baseName(name.replaceAll(":", "/"));

/** One run of a program. A test that has no worlds runs it without a task. */
export interface TestRun {
  readonly seed: number;
  readonly task: Task | undefined;
}

/** Lists a test's runs in order. Worlds are made one at a time, since there may be a million. */
export function* runsOf(test: Test): Generator<TestRun> {
  const { firstSeed, seeds, worlds, trails } = test;
  for (let index = 0; index < seeds; index++) {
    const seed = firstSeed + index;
    for (const world of worlds) yield { seed, task: world.draw(seed) };
    for (const task of generateTrails(trails, firstSeed)) yield { seed, task };
    if (worlds.length + trails === 0 && runsProgram(test)) yield { seed, task: undefined };
  }
}
