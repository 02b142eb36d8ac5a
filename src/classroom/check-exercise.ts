// Tells a teacher whether an exercise's tests are strong enough, by mutation testing. The solution must get full marks
// and the starter must not. Then the solution is marked again with one small slip at a time. A slip that still gets
// full marks is either harmless, or shows what the tests do not look at.

import type { Operator } from "../language/operators.js";
import { loadProgram } from "../loader/load.js";
import type { Expression, ParsedLine, Statement } from "../parser/tree.js";
import { destinationsOf, visitAll } from "../parser/walk.js";
import type { Edit, Span } from "../text/source.js";
import type { Exercise } from "./exercise.js";
import type { MarkingOptions, ProgramFile } from "./mark.js";
import { dialectFor, GRADING_STEPS, mark, markRunByRun, withRobot } from "./mark.js";

/** The result of a check. It can be cloned from one worker to another. */
export interface ExerciseCheck {
  /** What is wrong with the exercise. If anything is, no slips are made. */
  readonly problems: readonly string[];
  /** How many slips were marked. One that leaves the program unable to start is not counted. */
  readonly slips: number;
  /** A sentence for each slip that still gets full marks, in the order of the lines. */
  readonly survivors: readonly string[];
}

export interface CheckProgress {
  readonly done: number;
  readonly total: number;
}

const OTHER_OPERATORS: Readonly<Partial<Record<Operator, readonly Operator[]>>> = {
  "=": ["<>"],
  "<>": ["="],
  "<": ["<=", ">="],
  "<=": ["<", ">"],
  ">": [">=", "<="],
  ">=": [">", "<"],
  "+": ["-"],
  "-": ["+"],
  "*": ["+"],
  "/": ["*"],
  "\\": ["*"],
  "^": ["*"],
  MOD: ["*"],
  AND: ["OR"],
  OR: ["AND"],
  XOR: ["OR"],
};

/** The statements that can be left out without breaking a block. */
const DISPENSABLE: ReadonlySet<Statement["kind"]> = new Set([
  ...(["let", "print", "input", "questions", "line-input", "swap", "read", "restore", "command"] as const),
  ...(["goto", "gosub", "on", "return", "exit", "end", "stop"] as const),
]);

/** The edits that change an expression's own operators or number, and not those of its parts. */
function editsOf(expression: Expression, text: string): Edit[] {
  const { at, end } = expression;
  if (expression.kind === "number") {
    const written = Number(expression.value.toPrecision(expression.type === "single" ? 7 : 15));
    return [1, -1].map((by) => ({ at, end, replacement: String(Number((written + by).toPrecision(15))) }));
  }
  if (expression.kind === "unary" && expression.operator !== "+")
    return [{ at, end, replacement: text.slice(expression.operand.at, end) }];
  if (expression.kind !== "chain") return [];
  return expression.links.flatMap(({ at, operator, operand }) => {
    const end = at + text.slice(at, operand.at).trimEnd().length;
    return (OTHER_OPERATORS[operator] ?? []).map((replacement) => ({ at, end, replacement }));
  });
}

/** Lists every slip that can be made in a line, as the edit and the words for it. */
function slipsIn({ text, statements }: ParsedLine): { edit: Edit; change: string }[] {
  const textOf = ({ at, end }: Span): string => text.slice(at, end).trim();
  return statements.flatMap((statement) => {
    const edits: Edit[] = [];
    const destinations = destinationsOf(statement);
    visitAll(statement, (part) => destinations.includes(part) || edits.push(...editsOf(part, text)));
    const slips = edits.map((edit) => ({
      edit,
      change: `with "${edit.replacement}" for "${textOf(edit)}" in ${textOf(statement)}`,
    }));
    if (!DISPENSABLE.has(statement.kind)) return slips;
    // REM keeps a numbered line in the program, and keeps the IF before it from becoming a block.
    const edit = { at: statement.at, end: statement.end, replacement: statement === statements.at(-1) ? " REM " : "" };
    return [...slips, { edit, change: `without ${textOf(statement)}` }];
  });
}

/** Marks a program only as far as its first failure. */
function verdictOn(program: ProgramFile, exercise: Exercise, options: MarkingOptions): "passes" | "fails" | "invalid" {
  const runs = markRunByRun(program, exercise, options);
  let next = runs.next();
  for (; !next.done; next = runs.next()) if (next.value.reason) return "fails";
  if (next.value.problem) return "invalid";
  return next.value.tests.some(({ reason }) => reason) ? "fails" : "passes";
}

/** Gives a limit on statements that stops an endless loop early, yet allows ten times what the solution needs. */
function stepLimitFor(solution: ProgramFile, exercise: Exercise): number {
  for (let maxSteps = 1000; maxSteps < GRADING_STEPS; maxSteps *= 10)
    if (verdictOn(solution, exercise, { maxSteps }) === "passes") return 10 * maxSteps;
  return GRADING_STEPS;
}

/** Checks an exercise against its solution. It yields before each slip, so that the caller can report progress or stop. */
export function* checkExercise(exercise: Exercise): Generator<CheckProgress, ExerciseCheck> {
  const { solution, starter } = exercise;
  const refused = (problems: string[]): ExerciseCheck => ({ problems, slips: 0, survivors: [] });
  if (!solution) return refused(['the exercise has no solution to check; name your own program with "solution:"']);
  const { tests, problem } = mark(solution, exercise);
  if (problem) return refused([`the solution cannot run: ${problem}`]);
  const problems = tests.flatMap(({ name, reason }, index) =>
    reason && !exercise.tests[index]?.bonus ? `the solution fails "${name}": ${reason}` : [],
  );
  const required = { ...exercise, tests: exercise.tests.filter(({ bonus, marks }) => !bonus && marks > 0) };
  if (starter !== undefined && verdictOn({ name: "starter", text: starter }, required, {}) === "passes")
    problems.push("the starter already gets full marks");
  if (problems.length > 0) return refused(problems);

  // A bonus that the solution does not earn would seem to catch every slip.
  const passed = { ...exercise, tests: exercise.tests.filter((_, index) => !tests[index]?.reason) };
  const { name, text } = solution;
  const { listing, dialect } = loadProgram(text, withRobot(name, dialectFor(text, exercise))).program;
  const options = { maxSteps: stepLimitFor(solution, passed), dialect: dialect.name };
  const candidates = listing.lines.flatMap((line) => slipsIn(line).map((slip) => ({ line, ...slip })));
  const survivors: string[] = [];
  let slips = 0;
  for (const [done, { line, edit, change }] of candidates.entries()) {
    yield { done, total: candidates.length };
    const changed = text.slice(0, line.offset + edit.at) + edit.replacement + text.slice(line.offset + edit.end);
    const verdict = verdictOn({ name, text: changed }, passed, options);
    if (verdict !== "invalid") slips++;
    if (verdict === "passes") survivors.push(`${name}:${line.row}: still full marks ${change}`);
  }
  return { problems, slips, survivors };
}

/** Puts a check's result into lines of plain text, for the terminal and the page alike. */
export function describeCheck({ problems, slips, survivors }: ExerciseCheck): string[] {
  if (problems.length > 0) return [...problems];
  const tally = `The tests caught ${slips - survivors.length} of ${slips} slips.`;
  return ["The solution gets full marks.", ...survivors, tally];
}
