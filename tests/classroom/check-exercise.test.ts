import { expect, test } from "vitest";
import { checkExercise, describeCheck, packExercise, unpackExercise } from "../../src/exports/robot.js";

/** Checks a solution against these tests, each of which is the inside of a YAML table. */
function check(solution, tests, starter = "") {
  const list = tests.map((each, index) => `{name: t${index + 1}, ${each}}`);
  const yaml = `solution: s.bas\nstarter: start.bas\ntests: [${list}]`;
  const files = { "e.yaml": yaml, "s.bas": solution, "start.bas": starter };
  const checking = checkExercise(unpackExercise(packExercise("e.yaml", { read: (name) => files[name] })));
  const progress = [];
  let next = checking.next();
  for (; !next.done; next = checking.next()) progress.push(next.value);
  return { ...next.value, progress };
}

const BIG = 'INPUT N\r\n\r\nIF N > 3 THEN PRINT "big" ELSE PRINT "small"\r\n';
const says = (answer, text) => `steps: [{type: ${answer}, expect: ${text}}]`;
/** This test passes any program that runs to its end, so that every harmless slip survives. */
const ENDS = ["steps: [{ends: true}]"];

test("a weak test lets slips through, which are listed with their lines", () => {
  expect(describeCheck(check(BIG, [says(5, "big")]))).toEqual([
    "The solution gets full marks.",
    's.bas:3: still full marks with ">=" for ">" in IF N > 3 THEN',
    's.bas:3: still full marks with "4" for "3" in IF N > 3 THEN',
    's.bas:3: still full marks with "2" for "3" in IF N > 3 THEN',
    's.bas:3: still full marks without PRINT "small"',
    "The tests caught 3 of 7 slips.",
  ]);
});

test("tests on both sides of the boundary catch every slip, and progress is reported for each", () => {
  const { slips, survivors, progress } = check(BIG, [says(4, "big"), says(3, "small")]);
  expect([slips, survivors]).toEqual([7, []]);
  expect(progress).toEqual([0, 1, 2, 3, 4, 5, 6].map((done) => ({ done, total: 7 })));
});

test.each([
  ["A = B mod(C + D + TRUE)", ['"*" for "mod"']],
  ["IF NOT (A) THEN A = B", ['"(A)" for "NOT (A)"', "without A = B"]],
  ["10 GOTO 20\n20 PRINT", ["without GOTO 20", "without PRINT"]],
  ["PRINT: BEEP ' Done.", ["without PRINT", "without BEEP"]],
  ["' @dialect qbasic\nPRINT 1.1", ['"2.1" for "1.1"', '"0.1" for "1.1"']],
])("the slips in %j include %j", (solution, changes) => {
  const { survivors } = check(solution, ENDS);
  for (const change of changes) expect(survivors.join("\n")).toContain(change);
});

test("a slip that loops for ever is caught, and one that only takes longer is not", () => {
  const { survivors } = check("WHILE I < 400: I = I + 2: WEND", ENDS);
  const changes = survivors.map((slip) => slip.replace(/^.*still full marks /, ""));
  expect(changes).toContain('with "1" for "2" in I = I + 2');
  expect(changes).not.toContain("without I = I + 2");
});

test("a bonus that the solution misses is no problem, and catches no slip", () => {
  const { problems, survivors } = check(BIG, [says(5, "big"), `bonus: true, ${says(5, "huge")}`]);
  expect([problems, survivors.length]).toEqual([[], 4]);
});

test.each([
  [BIG, 1, "", 'the solution fails "t1": "big" should be printed'],
  ["PRINT (", 5, "", "the solution cannot run: "],
  [BIG, 5, 'INPUT N: PRINT "big"', "the starter already gets full marks"],
])("no slips are made in %j with the answer %i and the starter %j", (solution, answer, starter, problem) => {
  const result = check(solution, [says(answer, "big")], starter);
  expect(result).toMatchObject({ problems: [expect.stringContaining(problem)], slips: 0, progress: [] });
});
