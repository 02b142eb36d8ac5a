import { expect, test } from "vitest";
import { createMachine } from "../../src/index.js";
import { LIMITS } from "../../src/text/limits.js";
import { EAGER, runOnEngine } from "../support/engine.js";
import { Dice, seeds } from "../support/generator.js";
import { forking, recursion, scanning, tangle } from "../support/hot-shapes.js";

const PLAIN = { warmUp: Infinity };

test.each([
  ["loops that it holds in locals", tangle, 200],
  ["recursions that it runs on JavaScript's stack", recursion, 100],
  ["recursions that it inlines, and arrays that it takes for constants", forking, 100],
  ["characters that it treats as numbers", scanning, 150],
])("hot code does just what plain code does, with %s", (_, generate, count) => {
  let hot = 0;
  for (const seed of seeds(count)) {
    const [source, dice] = [generate(seed), new Dice(-seed)];
    const maxSteps = dice.between(2000, 12_000);
    const { output, diagnostics } = runOnEngine(source, { maxSteps, tuning: PLAIN });
    const tuning = { ...EAGER, plainSize: 64, warmUp: dice.between(1, 12), hotSize: dice.pick([1500, 40_000, 40_000]) };
    const result = runOnEngine(source, { maxSteps, tuning, budget: dice.pick([Infinity, dice.between(1, 100)]) });
    expect(result, `seed ${seed}\n${source}`).toMatchObject({ output, diagnostics });
    if (result.counters.hotSteps > 200) hot++;
  }
  expect(hot / seeds(count).length).toBeGreaterThan(0.4);
});

const sumTo = (depth) => `PRINT SUM(${depth});SUM(${depth})
FUNCTION SUM(N)
  IF N>1 THEN SUM=SUM(N-1)
  SUM=(SUM+N) MOD 1000
END FUNCTION`;

const manyLocals = `IF N<0 THEN ${Array.from({ length: 700 }, (_, index) => `V${index}=1`).join(":")}`;

test.each([
  ["a recursion as deep as the limit", sumTo(LIMITS.gosubDepth), []],
  ["one that is deeper", sumTo(LIMITS.gosubDepth + 1), ["limit"]],
  ["a deep one with many locals", sumTo(390).replace("IF", `${manyLocals}\nIF`), []],
  ["a GOSUB that never returns", "10 FOR I=1 TO 2: IF N<0 THEN RETURN\n20 N=N+1: GOSUB 10", ["limit"]],
  ["a string that grows too long", '10 A$=A$+"x": N=N+1: IF N>1040000 THEN PRINT N\n20 GOTO 10', ["limit"]],
])("hot code meets a limit where plain code does: %s", (_, source, codes) => {
  const { output, diagnostics } = runOnEngine(source, { tuning: PLAIN });
  expect(diagnostics.map(({ code }) => code)).toEqual(codes);
  const result = runOnEngine(source);
  expect(result).toMatchObject({ output, diagnostics });
  expect(result.counters.regionsBuilt).toBeGreaterThan(0);
});

const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("\n");

test.each([
  [
    "uses many arrays",
    `${numbered(200, (n) => `DIM SHARED A${n}(1)`)}\nSUB F(N)\nFOR I=1 TO SGN(N): F N-1: NEXT\n${numbered(200, (n) => `A${n}(1)=N`)}`,
  ],
  [
    "calls a far smaller one",
    `DIM SHARED T\nSUB G(M)\nIF M THEN G M-1\nIF M<0 THEN V=1\nEND SUB\nSUB F(N)\nIF N=0 THEN EXIT SUB\nG 2: F N-1\nIF N<0 THEN A=B+C+D+E\n${"T=(T+N*3) MOD 1000\n".repeat(11)}`,
  ],
])("half of JavaScript's stack is enough for a deep recursion that %s", (_, procedures) => {
  const source = `${procedures}\nEND SUB\nFOR R=1 TO 1000: F 3: NEXT: F 5000: PRINT "done"`;
  // Each argument takes a word of the stack.
  const result = Reflect.apply(() => runOnEngine(source), undefined, new Array(62_000));
  expect(result).toMatchObject({ output: "done\n", diagnostics: [] });
  expect(result.counters.hotSteps).toBeGreaterThan(5000);
});

test("the limit on open loops counts those that are held", () => {
  const opened = Array.from({ length: 20 }, (_, index) => `FOR V${index}=1 TO 2`).join(": ");
  const source = `10 ${opened}: FOR I=1 TO 2: FOR J=1 TO 2: NEXT: NEXT: N=N+1: IF N>${LIMITS.openLoops / 20 - 3} THEN PRINT N\n20 GOSUB 10`;
  const { output, diagnostics } = runOnEngine(source, { tuning: { warmUp: Infinity } });
  expect(diagnostics[0].message).toMatch(/more FOR loops are open/);
  expect(runOnEngine(source)).toMatchObject({ output, diagnostics });
});

/** A bar stands for the end of a line. */
test.each([
  [
    "a local array is made again",
    "FOR R=1 TO 30: S 4,R: NEXT|SUB S(N,R)|FOR I=1 TO 2|IF N>0 THEN S N-1,R|DIM A(40-R*2+I)|NEXT|END SUB",
  ],
  [
    "an array that changes its shape is passed down",
    "FOR R=1 TO 30: DIM G(R): S 3,G(),R: PRINT G(R): NEXT|SUB S(N,A(),R)|FOR I=1 TO 2|IF N>0 THEN S N-1,A(),R|A(R)=A(R)+I|NEXT|END SUB",
  ],
  [
    "an INPUT stops it",
    "FOR R=1 TO 60: S 3,R: NEXT|SUB S(N,R)|FOR I=1 TO 2: IF N>0 THEN S N-1,R|IF R MOD 20=0 AND N=2 THEN INPUT V: PRINT V+I+N|NEXT|END SUB",
  ],
  [
    "it passes through a procedure with a GOSUB",
    "FOR R=1 TO 60: PRINT E(6): NEXT|FUNCTION E(N)|FOR I=1 TO 2: IF N>0 THEN E=E+O(N-1)+I|NEXT|END FUNCTION|FUNCTION O(N)|GOSUB X: EXIT FUNCTION|X: O=E(N/2): IF N=3 THEN EXIT FUNCTION|RETURN|END FUNCTION",
  ],
])("a hot recursion does what a plain one does when %s", (_, lines) => {
  const [source, answers] = [lines.replaceAll("|", "\n"), ["7", "8", "9", "10", "11"]];
  const { output, diagnostics } = runOnEngine(source, { answers, tuning: PLAIN });
  const result = runOnEngine(source, { answers, tuning: { ...EAGER, plainSize: 64, warmUp: 3 } });
  expect(result).toMatchObject({ output, diagnostics });
  expect(result.counters.hotSteps).toBeGreaterThan(500);
});

test.each([
  ["RND has been called", "FOR R=1 TO 300: X=INT(RND*6)-(R>200)/4: A(R MOD 9)=INT(RND*6)-(R>250)/8: T=T+X+A(3): NEXT"],
  ["it is read from DATA", "FOR R=1 TO 300: RESTORE: READ X, A(1): IF R>200 THEN READ X, A(1)|T=T+X+A(1): NEXT"],
  ["a FOR starts at random", "FOR R=1 TO 300: FOR I=INT(RND*3)-(R>200)/2 TO 4: T=T+I: NEXT I, R"],
  ["a FOR's step changes", "FOR R=1 TO 300: S=1-(R>200)/2: FOR I=1 TO 4 STEP S: T=T+I: NEXT: NEXT"],
  ["a sum passes 2^24", "T=16777000: FOR R=1 TO 300: T=T+3: NEXT: T=T-16777000"],
  [
    "an array is set through a parameter",
    "FOR R=1 TO 300: S A(), R: T=T+A(2): NEXT|SUB S(B(), R): B(2)=INT(RND*6)-(R>200)/2: END SUB",
  ],
  [
    "a recursion sets a shared variable",
    "DIM SHARED X|FOR R=1 TO 300: S 2, R: T=T+X: NEXT|SUB S(N, R)|FOR I=1 TO 2|IF N>0 THEN S N-1+(R>250)/2, R|X=INT(RND*6)-(R>200)/2|NEXT|END SUB",
  ],
])("a whole SINGLE in hot code can stop being one when %s", (_, lines) => {
  const source = `REM @dialect qbasic\n${lines.replaceAll("|", "\n")}\nPRINT T\nDATA 1, 2, 1.5, 2.25`;
  const { output } = runOnEngine(source, { tuning: PLAIN });
  const result = runOnEngine(source, { tuning: { ...EAGER, plainSize: 64, warmUp: 20 } });
  expect(result).toMatchObject({ output, diagnostics: [] });
  expect(result.counters.hotSteps).toBeGreaterThan(300);
});

test("an embedder's word can give a fraction to a variable and an array that hot code holds as integers", () => {
  const source = "REM @dialect qbasic\nFOR R=1 TO 3000: NUDGE R: T=T+X+A(1): NEXT: PRINT T";
  function run(_, round) {
    if (round === 2001) machine.set("X", 0.5);
    if (round === 2501) machine.set("A", 0.25, [1]);
  }
  const machine = createMachine(source, {
    extensions: [{ statements: [{ name: "NUDGE", parameters: ["number"], run }] }],
  });
  expect(machine.run(Infinity).reason).toBe("ended");
  expect(machine.get("T")).toBe(625);
});

test.each([
  ["the opposite of the least whole SINGLE", "X=-16777216", "Y=-X", " 16777216 "],
  ["a sum that a SINGLE rounds", "X=16777215", "Y=X+2", " 16777216 "],
  ["a comparison that a SINGLE rounds", "X=16777215", "Y=(X+2=X+1)", "-1 "],
  ["a product that a SINGLE rounds", "X=4097", "Y=X*X", " 16785408 "],
  ["a LONG that a SINGLE rounds", "X&=16777217", "Y=X&", " 16777216 "],
  ["a product of INTEGERs", "X%=-32768", "Y=X%*X%", " 1073741824 "],
  ["the opposite of the least INTEGER", "X%=-32768", "Y%=-X%", "overflow"],
  ["a product of three INTEGERs", "X%=32767", "Y&=X%*X%*X%", "overflow"],
  ["a length that no INTEGER holds", "X$=SPACE$(40000)", "Y%=LEN(X$)", "overflow"],
  ["a remainder that no INTEGER holds", "X&=39999", "Y%=X& MOD 40000", "overflow"],
  ["a whole DOUBLE past 32 bits", "X#=-2147483648#", "Y&=X#-1", "overflow"],
  ["a quotient past a SINGLE's range", "X=100: E=1E-37", "Y=X/(E-(E=0))", "overflow"],
])("a check is left out only where it is sure to pass: %s", (_, setUp, statement, outcome) => {
  const source = `REM @dialect qbasic\nFOR R=1 TO 900\nIF R=900 THEN ${setUp}\n${statement}\nNEXT\nPRINT CDBL(Y)`;
  const { output, diagnostics, counters } = runOnEngine(source);
  expect(diagnostics[0]?.code ?? output.replace("\n", "")).toBe(outcome);
  expect(counters.hotSteps).toBeGreaterThan(500);
});

test("a quotient is checked if its whole divisor may have overflowed", () => {
  const { diagnostics } = runOnEngine(`REM @dialect qbasic\nX=1E38: Y=1/(${"INT(X)*".repeat(9)}INT(Z))`);
  expect(diagnostics).toMatchObject([{ code: "overflow" }]);
});

test("a loop that was hot when an error was thrown in it is still open for the debugger", () => {
  const machine = createMachine('FOR I=1 TO 5005\nA$=LEFT$("abc",1-2*(I=5000))\nT=T+1\nNEXT I');
  expect(machine.run(Infinity).reason).toBe("failed");
  machine.goTo(3);
  expect(machine.run(Infinity).reason).toBe("ended");
  expect(machine.get("T")).toBe(5005);
});

test.each(["a", "é", "\uffee"])("a long string that hot code gathers keeps each %s in it", (last) => {
  const source = `FOR I=1 TO 9000: C$="x": IF I MOD 300=0 THEN C$="${last}"\nT$=T$+C$: NEXT: PRINT T$`;
  expect(runOnEngine(source).output).toBe(`${`${"x".repeat(299)}${last}`.repeat(30)}\n`);
});
