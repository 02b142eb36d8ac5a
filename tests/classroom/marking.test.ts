import { describe, expect, test } from "vitest";
import { ExerciseError } from "../../src/classroom/exercise.js";
import { forStudents } from "../../src/classroom/handout.js";
import { mark } from "../../src/classroom/mark.js";
import { packExercise, unpackExercise } from "../../src/classroom/read-exercise.js";
import { causesAsText, rowOf, studentInFull, studentLine } from "../../src/classroom/sheet.js";

const ROOM = "avenues = 3\nstreets = 1\nrobot = (1, 1, 'E', 0)\nwalls = []\nbeepers = {}\n";
const FILES = { "course/room.wld": ROOM, "course/room.goal.wld": "robot = (3, 1)\n" };

function exerciseOf(yaml) {
  const files = { ...FILES, "course/task.yaml": yaml };
  const packed = packExercise("course/task.yaml", { read: (path) => files[path], list: () => undefined });
  return unpackExercise(JSON.parse(JSON.stringify(packed)));
}

function refusal(yaml) {
  try {
    exerciseOf(yaml);
  } catch (error) {
    if (error instanceof ExerciseError) return `${error.diagnostic.line}: ${error.message}`;
    throw error;
  }
  return "accepted";
}

const oneTest = (body) => `tests:\n  - name: it\n    ${body.replaceAll("\n", "\n    ")}\n`;
const verdict = (body, text) => mark({ name: "a.bas", text }, exerciseOf(oneTest(body))).tests[0].reason ?? "passes";

describe("an exercise's file", () => {
  test("keeps every scalar as it was typed", () => {
    const { steps } = exerciseOf(oneTest("steps: [{type: no}, {type: 0583714}, {type: 1e3}, {type: null}]")).tests[0];
    expect(steps.map(({ answer }) => answer)).toEqual(["no", "0583714", "1e3", "null"]);
  });

  test.each(["\r\n", "\r"])("may end its lines with %j, and end with Ctrl-Z", (end) => {
    const yaml = oneTest("marks: 2\nsteps:\n  - type: a");
    expect(exerciseOf(`${yaml.replaceAll("\n", end)}\x1a`)).toEqual(exerciseOf(yaml));
  });

  test("may be laid out with no-break spaces", () => {
    const yaml = oneTest("marks: 2\nsteps:\n  - type: a");
    expect(exerciseOf(yaml.replaceAll(" ", "\u00a0"))).toEqual(exerciseOf(yaml));
  });

  test("may share steps by an alias", () => {
    const { tests } = exerciseOf("tests:\n  - {name: a, steps: &both [{type: x}]}\n  - {name: b, steps: *both}\n");
    expect(tests[1].steps).toEqual([{ kind: "type", answer: "x" }]);
  });

  test.each([
    "expect: !Bravo you win",
    "expect: ! you win",
    "expect: !!! you win",
    "expect: !Bravo [a]",
    "any: [a, !b c]",
    "type: !",
    "expect: &H10 is sixteen",
    "type: &HFF",
    "reject: [&a b]",
    "expect: *** You win ***",
    "expect: *bold*",
    "expect: You are #1",
    "expect: Enter the # of players",
    "expect: row #",
    "expect: 7 #1",
    "type: #5",
    "type: # 5",
    "type: >",
    "type: >5",
    "type: |",
    "expect: [ ]",
  ])("is refused for %j, which needs quotes", (step) => {
    expect(refusal(oneTest(`steps:\n  - ${step}\n  - ends: true`))).toMatch(/^4: .*quotes/);
  });

  test.each(["title: Week #3\ntests: [{name: a, trails: 1}]", "tests:\n  - name: Test #1\n    trails: 1"])(
    "is refused where a # cuts a name short, in %j",
    (yaml) => expect(refusal(yaml)).toMatch(/comment.*needs quotes/),
  );

  test.each([
    ['"!Bravo &H10 #1" # a comment', "!Bravo &H10 #1"],
    ["Bravo! C# & *more* !now", "Bravo! C# & *more* !now"],
    ["yes # a comment", "yes"],
    ["21 # a comment", "21"],
    [" # just Enter", ""],
    ["!!str 7", "7"],
    ["|\n      !Bravo #1", "!Bravo #1"],
    ["&word yes\n  - type: *word", "yes"],
  ])("reads type: %j whole", (value, answer) => {
    expect(exerciseOf(oneTest(`steps:\n  - type: ${value}`)).tests[0].steps.at(-1).answer).toBe(answer);
  });

  const laughs = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n");
  test.each([
    ["a misspelt key", oneTest("steps:\n  - expcet: x"), /^4: .*did you mean "?expect/],
    ["a key given twice", oneTest("steps:\n  - type: a\n    type: b"), /^5: type is given twice/],
    ["marks in words", oneTest("marks: two\ntrails: 1"), /^3: marks must be a whole number/],
    ["an unknown rule", oneTest("rules: [no variable]"), /^3: .*no variables/],
    ["a missing world", oneTest("world: hall.wld"), /^3: there is no world course\/hall.wld/],
    ["a lone when", oneTest("steps: [{when: x}]"), /^3: when needs an expect/],
    ["a test of nothing", oneTest("marks: 1"), /^2: a test needs steps/],
    ["nothing", "", /^1: an exercise is made of lines/],
    ["bad YAML", "tests: [", /^1: this is not valid YAML/],
    ["deep brackets", "[".repeat(100_000), /nested deeper than the limit/],
    ["deep dashes", "- ".repeat(100_000), /nested deeper than the limit/],
    ["aliases that multiply", `k0: &a0 ha\n${laughs}`, /with its aliases written out/],
    ["an alias within itself", "tests: &a [*a]", /no &a stands before this/],
    ["too much", "#".repeat(2_000_000), /longer than the limit/],
  ])("is refused for %s", (_, yaml, message) => expect(refusal(yaml)).toMatch(message));
});

describe("a dialogue", () => {
  const ECHO = 'INPUT "Your   NAME"; N$\nPRINT "Hello"\nINPUT "More"; N$\nPRINT N$';
  test.each([
    ["steps: [{expect: your name}, {type: Zed}, {expect: [hello, more]}, {reject: Zed}]", /^passes$/],
    ["steps: [{type: Zed}, {expect: your name}]", /"your name" should be printed after "Zed" was typed/],
    ["steps: [{type: Zed}, {when: goodbye, reject: hello}]", /^passes$/],
    ["steps: [{type: Zed}, {when: more, reject: hello}]", /"hello" should not be printed/],
    ["steps: [{reject: you}, {when: our, expect: x}]", /^passes$/],
    ["steps: [{expect: nam}]", /"nam" should be printed/],
    ["steps: [{any: [our, am]}]", /"our" or "am" should be printed/],
    ["steps: [{any: [age, name]}]", /^passes$/],
    ["steps: [{any: [age, height]}]", /"age" or "height" should be printed/],
    ["steps: [{type: Zed}, {ends: true}]", /should have ended/],
    ["steps: [{type: a}, {type: b}, {type: c}]", /ended after "b" was typed, but should have asked for "c"/],
  ])("written as %s is judged with the right reason", (body, reason) => expect(verdict(body, ECHO)).toMatch(reason));

  test.each([
    ['PRINT "hi"\nPRINT 1 / 0', /zero/],
    ['PRINT "hi"\nDO\nLOOP', /limit/],
    ['DO\nPRINT "hi there"\nLOOP', /limit/],
  ])("is failed by an error or a limit in %j", (text, reason) =>
    expect(verdict("steps: [{expect: hi}]", text)).toMatch(reason),
  );

  test.each([
    'LOCATE 1,1: PRINT "Score";: LOCATE 5,1: PRINT "You win";: CLS: PRINT "Bye"',
    'PRINT "Score ";: FOR I = 1 TO 7: LOCATE 2,I: COLOR I: PRINT MID$("You win",I,1);: NEXT: LOCATE 2,20: PRINT "Bye"',
  ])("sees the words that a screen would show for %j", (text) =>
    expect(verdict("steps: [{expect: [score, you win, bye]}]", text)).toBe("passes"),
  );

  test("names the run that fails", () => {
    expect(verdict("seeds: 40\nsteps: [{reject: 3}]", "PRINT RND(4)")).toMatch(/^in run \d+ of 40, "3" should not/);
  });

  test("may go with a world", () => {
    const walk = "INPUT N\nFOR I = 1 TO N\nMOVE\nNEXT\nTURN_OFF";
    expect(verdict("world: room.wld\nsteps: [{type: 2}]", walk)).toBe("passes");
    expect(verdict("world: room.wld\nsteps: [{type: 1}]", walk)).toMatch(
      /ended at \(2, 1\), but should be at \(3, 1\)/,
    );
  });
});

test.each([
  ["REM Greets.\nHi\n' Says it.\nSUB Hi\nPRINT 1\nEND SUB", /^passes$/],
  ["10 REM Greets.\n20 GOSUB 50\n30 END\n40 REM Says it.\n50 RETURN", /^passes$/],
  ["10 REM Greets.\n20 GOSUB 40\n30 END\n40 REM Says it.\n50 RETURN", /^passes$/],
  ["REM ----\nPRINT 1", /at the top of the file/],
  ["REM Greets.\nHi\nSUB Hi\nPRINT 1\nEND SUB", /before SUB Hi/i],
  ["10 REM Greets.\n20 GOSUB 50\n30 END\n50 RETURN", /before this subroutine/],
])("the rule on comments judges %j correctly", (text, reason) =>
  expect(verdict("rules: [comments]", text)).toMatch(reason),
);

test("a program is marked in its own dialect, unless the exercise names one", () => {
  const body = "steps: [{expect: is 8.5}]";
  const text = 'PRINT "It is"; 17 / 2';
  expect(verdict(body, text)).toBe("passes");
  expect(verdict(body, `REM @dialect standard\n${text}`)).not.toBe("passes");
  expect(
    mark({ name: "a.bas", text: 'PRINT "is "; 17 / 2' }, exerciseOf(`dialect: qbasic\n${oneTest(body)}`)).marks,
  ).toBe(1);
  expect(refusal(`dialect: gw\n${oneTest(body)}`)).toMatch(/^1: .*qbasic/);
});

const PASSES = /^passes$/;
const qbasic = (text) => `REM @dialect qbasic\n${text}`;

test.each([
  ["result: 8.67, within: 0.01", qbasic('PRINT "The mean of 3 is"; 26 / 3'), PASSES],
  ["result: 8.67", qbasic("PRINT 26 / 3"), /last number printed should be 8.67, but it was 8.666667/],
  ["result: 8.6666666667", qbasic("PRINT 26 / 3"), PASSES],
  ["result: 479001600", qbasic("x! = 479001600: PRINT x!"), PASSES],
  ["result: 479001600", "PRINT 479001601", /but it was 479001601/],
  ["result: 1234", 'PRINT "That is $1,234."', PASSES],
  ["result: 16", "FOR I = 1 TO 100: PRINT I: NEXT", /but it was 100/],
  ["result: -7", "PRINT 7", /but it was 7/],
  ["result: 7", 'PRINT 7: INPUT "Number 2"; N', PASSES],
  ["result: 7", 'PRINT 7: PRINT "Number "; 2;: INPUT N', PASSES],
  ["result: 7", 'PRINT "It is "; 7;: INPUT " Again (1 or 0)"; N', PASSES],
  ["result: 2", 'INPUT "Number 2"; N', /no number was printed/],
  ["numbers: [5, 8, 3]", 'PRINT "It says 5, 8, 3."', PASSES],
  ["numbers: [100, 200]", 'PRINT "100,200"', PASSES],
  ["numbers: [5, 8]", 'PRINT "5 8 3"', /should be 5, 8, but it printed 5, 8 and 3/],
  ["numbers: []", 'PRINT "none"', PASSES],
  ['lines: ["*", "**"]', 'PRINT "Stars": PRINT "*  ": PRINT "**"', PASSES],
  ['lines: ["*", "**"]', 'PRINT "* **"', /but it printed "\* \*\*"/],
  ['lines: ["*", "**"]', 'PRINT "*": PRINT: PRINT "**"', /but "" came in place of "\*\*"/],
  ['lines: [" *", "**"]', 'PRINT "*": PRINT "**"', /should be printed/],
  ["lines: [1, 2]", qbasic("PRINT 1: PRINT 2"), PASSES],
  ["expect: 4", "PRINT 3", /"4" should be printed, but it printed "3"/],
  ["type: [1, 2], result: 3", "INPUT A: INPUT B: PRINT A + B", PASSES],
  ["type: [1, 2, 3], until: correct, ends: true", 'DO: INPUT G: LOOP UNTIL G = 2: PRINT "Correct"', PASSES],
  ["type: [1, 2], until: correct", 'DO: INPUT G: PRINT "No": LOOP', /after "2" was typed it printed "No/],
  ["ends: true", 'INPUT "Press Enter"; K$', PASSES],
  ["ends: true", 'K = 1: PRINT K: INPUT K: PRINT "Bye"', PASSES],
  ["ends: true", qbasic("SLEEP"), PASSES],
  ["ends: true", qbasic('WHILE INKEY$ <> "": WEND\nDO: LOOP UNTIL INKEY$ <> ""'), PASSES],
  ["ends: true", 'DO: INPUT "Again"; A$: LOOP WHILE A$ = "y"', /should have ended/],
  ["ends: true", 'IF Ask$() = "y" THEN PRINT 1\nFUNCTION Ask$\nINPUT A$\nAsk$ = A$\nEND FUNCTION', /should have ended/],
  ["ends: true", "DO: INPUT K$: LOOP", /should have ended/],
  ["ends: true", qbasic("DO: K$ = INPUT$(1): LOOP"), /should have ended/],
])("the step {%s} judges %j", (step, text, reason) => expect(verdict(`steps: [{${step}}]`, text)).toMatch(reason));

describe.each(["standard", "qbasic"])("a call in the %s dialect", (dialect) => {
  const LIBRARY = `REM @dialect ${dialect}
CONST SIZE = 20
DIM SHARED Stack(SIZE), Top
INPUT "Never asked"; N
DIM SHARED Later(1 TO N)
SUB Push (V)
  Top = Top + 1: Stack(Top + 11) = V
END SUB
SUB Greet (N$, Times)
  FOR I = 1 TO Times: PRINT "Hello, "; N$: NEXT
END SUB
SUB Ask
  INPUT A: PRINT A * SIZE
END SUB
FUNCTION Peak
  Peak = Stack(Top + 11)
END FUNCTION
FUNCTION Fib (N)
  IF N < 2 THEN Fib = N ELSE Fib = Fib(N - 1) + Fib(N - 2)
END FUNCTION
FUNCTION Twice$ (A$)
  Twice$ = A$ + A$
END FUNCTION
FUNCTION Stuck (N)
  IF N THEN END
  DO: LOOP
END FUNCTION`;
  test.each([
    ["{call: fib(20), returns: 6765}, {reject: never}", PASSES],
    ["{call: Fib(3) + ABS(-SIZE), returns: 22}", PASSES],
    ["{call: Fib(5), returns: true}, {call: Fib(0), returns: false}", PASSES],
    ["{call: Fib(5), returns: 8}", /^Fib\(5\) should return 8, but it returned 5$/],
    ["{call: 'Twice$(\"ab\")', returns: abab}", PASSES],
    ["{call: 'Twice$(\"ab\")', returns: ABAB}", /should return "ABAB", but it returned "abab"/],
    ["{call: Push 4}, {call: Push(9)}, {call: Peak, returns: 9}, {call: Top, returns: 2}", PASSES],
    ["{call: 'Greet \"Al\", 2', lines: ['Hello, Al', 'Hello, Al']}, {ends: true}", PASSES],
    ["{call: 'Greet(\"Al\", 1)', expect: Al}, {call: 'CALL Greet(\"Bo\", 1)', reject: Al}", PASSES],
    ["{call: Ask}, {type: 2}, {result: 40}", PASSES],
    ["{expect: never}, {call: Fib(2), returns: 1}", PASSES],
    ["{call: F(7), returns: false}", /has no FUNCTION F/],
    ["{call: ABS(7), returns: 7}", /has no FUNCTION ABS/],
    ["{call: Pop 1}", /has no SUB POP/],
    ["{call: Ask, returns: 0}", /ASK is a SUB/],
    ["{call: 'Fib(1, 2)', returns: 1}", /cannot be called/],
    ["{call: 'Fib(1): END', returns: 1}", /not one expression/],
    ["{call: Fib(1 / 0), returns: 1}", /cannot be called: .*zero/],
    ["{call: Stuck(1), returns: 0}", /it ends the program/],
    ["{call: Stuck(0), returns: 0}", /when Stuck\(0\) was called, .*limit/],
  ])("judges %s", (steps, reason) =>
    expect(verdict(`seeds: 2\nsteps: [${steps}]`, LIBRARY).replace("in run 1 of 2, ", "")).toMatch(reason),
  );

  test("leaves the main program to run in the next test", () => {
    const yaml = "tests: [{name: a, steps: [{call: Push 1}]}, {name: b, steps: [{expect: never asked}, {type: 3}]}]";
    expect(mark({ name: "a.bas", text: LIBRARY }, exerciseOf(yaml)).marks).toBe(2);
  });
});

test.each([
  ['IF RND(2) THEN PRINT "heads" ELSE PRINT "tails"\nINPUT A', PASSES],
  ['PRINT "heads"\nINPUT A', /^"tails" should sometimes be printed, but that never happened in 30 runs/],
])("sometimes judges %j over all the seeds", (text, reason) =>
  expect(verdict("seeds: 30\nsometimes: [heads, tails]\nsteps: [{type: 1}]", text)).toMatch(reason),
);

test.each([
  ["uses for", "FOR I = 1 TO 2: NEXT", PASSES],
  ["uses FOR", 'REM FOR\nPRINT "FOR"\nDATA FOR', /ask for FOR, but/],
  ["uses SWAP", "SWAP = 1", /ask for SWAP/],
  ["uses MID$", 'PRINT mid$("ab", 1, 1)', PASSES],
  ["no GOTO", "10 IF 0 THEN 10", /allow no GOTO/],
  ["no GOTO", "10 ON 0 GOTO 10", /allow no GOTO/],
  ["no GOTO", 'PRINT "GOTO"', PASSES],
  ["no MOD", "PRINT 7 MOD 2", /allow no MOD/],
  ["at least 1 procedure", "SUB A\nEND SUB", PASSES],
  ["at least 2 procedures", "SUB A\nEND SUB", /at least 2 procedures, but the program has 1/],
  ["at most 1 shared variable", "DIM SHARED A\nB = 1", PASSES],
  ["at most 1 shared variable", "DIM SHARED A(3)\nSUB S\nSHARED B\nEND SUB", /shares A and B/],
  ["comments", "REM Greets.\nSUB Hi\n' Says it.\nEND SUB", PASSES],
  ["comments", "REM Greets.\nHi\nSUB Hi\n' ---\nEND SUB", /before SUB HI/],
])("the rule %j judges %j", (rule, text, reason) => expect(verdict(`rules: [${rule}]`, text)).toMatch(reason));

test.each([
  ["rules: [no loops]", /"no loops" is not a rule/],
  ["steps: [{result: many}]", /result must be one number/],
  ["steps: [{result: '8,67'}]", /result must be one number/],
  ["steps: [{within: 1}]", /within needs a result/],
  ["steps: [{until: a}]", /until needs a type/],
  ["steps: [{returns: 1}]", /returns needs a call/],
  ["trails: 1\nbonus: maybe", /not a value of bonus/],
])("the test %j is refused", (body, message) => expect(refusal(oneTest(body))).toMatch(message));

test("a bonus adds marks but not to the most, and a hint comes only with a failure", () => {
  const test = (name, more) => `{name: ${name}, hint: Try., steps: [{expect: ${name}}], ${more}}`;
  const yaml = `tests: [${test("a", "marks: 2")}, ${test("b", "bonus: true")}, ${test("c", "bonus: true")}]`;
  const { marks, outOf, tests } = mark({ name: "a.bas", text: 'PRINT "a b"' }, exerciseOf(yaml));
  expect([marks, outOf, tests.map(({ hint }) => hint)]).toEqual([3, 2, [undefined, undefined, "Try."]]);
});

test("a program that names its dialect keeps it, whatever the exercise's is", () => {
  const exercise = exerciseOf(`dialect: qbasic\n${oneTest("steps: [{result: 8}]")}`);
  expect(mark({ name: "a.bas", text: "REM @dialect standard\nPRINT 17 / 2" }, exercise).marks).toBe(1);
});

test("the students' copy has no solution, no hidden test and none of their files", () => {
  const files = {
    ...FILES,
    "course/secret.bas": "PRINT 1",
    "course/task.yaml": `Solution: secret.bas # secret
tests:
  - {name: secret, hidden: true, marks: 3, world: room.wld, steps: &same [{type: "a: b"}]}
  - {name: open, steps: *same}`,
  };
  const copy = forStudents(packExercise("course/task.yaml", { read: (path) => files[path], list: () => undefined }));
  expect(JSON.stringify(copy)).not.toMatch(/secret|room/);
  expect(unpackExercise(copy)).toMatchObject({
    hiddenMarks: 3,
    tests: [{ name: "open", steps: [{ answer: "a: b" }] }],
  });
});

describe("the text of a report", () => {
  const exercise = exerciseOf(`tests:
  - {name: one, hint: Count., steps: [{expect: a}]}
  - {name: two, bonus: true, steps: [{expect: b}]}`);
  const row = (name, text) => rowOf(name, "a.bas", mark({ name: "a.bas", text }, exercise));
  const rows = [row("al", 'PRINT "a"'), row("bo", 'PRINT "b"'), row("cy", 'PRINT "a b"'), row("di", "REM")];

  test("passes a student on the tests that are no bonus", () => {
    expect(rows.slice(0, 3).map((each) => studentLine(each, String))).toEqual([
      "PASS al: 1 of 1 mark\n",
      'FAIL bo: 1 of 1 mark (failed "one")\n',
      "PASS cy: 2 of 1 mark\n",
    ]);
  });

  test("gives a lone student the hint", () => {
    expect(studentInFull(rows[1], String)).toMatch(/one: "a" should .* printed "b"\n {4}hint: Count.\n$/);
  });

  test("groups the causes by test", () => {
    expect(causesAsText(rows).replace(/ {4}such as (\w+).*/g, "$1")).toBe(`
Failed "one":
  1 student: "a" should be printed
bo

Failed "two" (bonus):
  1 student: "b" should be printed
al

Not marked:
  1 student: a.bas holds no program
di
`);
  });
});
