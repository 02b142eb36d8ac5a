// Small programs whose listings must print what they print, and those that must be refused.

import { describe, expect, test } from "vitest";
import { tableOfNames } from "../../src/cli/commands/translate.js";
import { check, run, translate } from "../../src/index.js";
import { HISTORIC_DIALECTS } from "../../src/language/dialects.js";
import { ANSWERS, runListing } from "../support/translation.js";

const each = (count, write, joiner = "\n") => Array.from({ length: count }, (_, index) => write(index)).join(joiner);
/** In the tables, ` | ` starts a new line. */
const sourceOf = (text) => `${text.replaceAll(" | ", "\n")}\n`;

const EDGES = "-32767,-16385,-16384,-255,-2,-1,0,1,2,3,255,16383,16384,32766,32767";
const WIDE_EDGES = "-2147483648,-2147483647,-1073741825,-65536,-1,0,1,65535,1073741824,2147483640,2147483647";
/** Runs the statement with every two of the values as A and B. */
const forPairs = (values, statement) => {
  const count = values.split(",").length;
  return `DATA ${values} | FOR I=1 TO ${count}: FOR J=1 TO ${count} | RESTORE: FOR K=1 TO I: READ A: NEXT | RESTORE: FOR K=1 TO J: READ B: NEXT | ${statement} | NEXT: NEXT`;
};
const allLive = (count) => `${each(count, (n) => `V${n}=${n}*3`)}\n${each(count, (n) => `PRINT V${n}`)}`;
/** That many calls are open at the statement. */
const nested = (depth, statement) =>
  `S0 | ${each(depth, (n) => `SUB S${n} | ${n + 1 < depth ? `S${n + 1}` : statement} | END SUB`)}`;

const EVERYWHERE = {
  "an empty file": "",
  "only comments": "REM one | ' two",
  "a name that is only read": "PRINT NEVER; X",
  "a variable that is set on one path": "FOR I=1 TO 2 | PRINT SEEN | SEEN=5 | NEXT",
  "a jump to the first line": "10 N=N+1 | 20 PRINT N | 30 IF N<3 THEN 10",
  "26 live variables": allLive(26),
  "40 variables that are never live together": each(40, (n) => `V${n}=${n}: PRINT V${n}`),
  "AND and OR at the edges": forPairs(EDGES, 'IF (A<0)+(B<0)<2 THEN PRINT A AND B;" "; | PRINT A OR B'),
  "XOR at the edges": forPairs(EDGES, "IF A<0 AND B<0 OR A>=0 AND B>=0 OR B=0 THEN PRINT A XOR B"),
  "XOR with one sign": "A=-255: B=77: PRINT A XOR B; B XOR A; A XOR -1; A AND -2",
  "MOD and division at the edges": forPairs(EDGES, 'IF B THEN PRINT A MOD B;" ";A/B'),
  "comparisons at the edges": forPairs(EDGES, "PRINT A<B;A<=B;A=B;A<>B;NOT A;(A>B)+(A>=B);A AND B>0;A<B XOR A>0"),
  "SGN, ABS and SQR at the edges": `DATA ${EDGES} | FOR I=1 TO 15: READ A: PRINT SGN(A);" ";ABS(A);" ";SQR(ABS(A));INT(A): NEXT`,
  "SQR of small numbers": "FOR I=0 TO 50: PRINT SQR(I);: NEXT",
  powers: 'FOR A=-3 TO 3: FOR B=0 TO 9: PRINT A^B;" ";: NEXT: PRINT A^0;A^1;A^2;-A^4;(A+1)^5: NEXT',
  "powers at the edges": "A=2: B=181: C=-1: PRINT A^14;B^A;C^32767;C^32766;A^A^A",
  signs: "A=3: B=-4: PRINT -A*B;A*-B;A--B;-(A+B);-(-A);A/-2;-A/2;-A MOD 2;A-(B-1);A*(B/3);1-A+2;-A<-B;+A",
  constants:
    'CONST K=7, L=K*-3, M=2^10, T$="hi" | PRINT K;L;M;T$;T$+"!";L MOD 4;K AND 3;NOT K;&HFF;TRUE;-7/2;32767-1+1',
  "conditions that are bits":
    "FOR A=-2 TO 3: FOR B=0 TO 2 | IF A AND B THEN PRINT 1; ELSE PRINT 0; | IF A AND B>0 THEN PRINT 1; | IF NOT (A OR B) THEN PRINT 2; | NEXT B,A",
  SWAP: "A=1: B=2: SWAP A,B: PRINT A;B: SWAP A,A: PRINT A",
  RND: "FOR I=1 TO 50 | R=RND(3): IF R<0 OR R>2 THEN PRINT R | NEXT | RANDOMIZE 4: N=1: PRINT RND(1);RND(N);RND(9) MOD 1",
  "a FOR to the ends of the range":
    "FOR I=32765 TO 32767: PRINT I: NEXT | FOR I=-32760 TO -32767 STEP -5: PRINT I: NEXT",
  "a FOR that is skipped": "FOR I=5 TO 1: PRINT I: NEXT: PRINT I | N=0: FOR I=1 TO N: PRINT I: NEXT: PRINT I",
  "variable steps":
    "FOR S=-2 TO 2 | C=0 | FOR I=0 TO S*2 STEP S | PRINT I; | C=C+1: IF C>4 THEN EXIT FOR | NEXT | PRINT I | NEXT",
  "a step of 0": "FOR I=1 TO 3 STEP 0: PRINT I: I=I+1: NEXT",
  "a limit that changes": "N=3: S=1: FOR I=1 TO N STEP S: N=9: S=4: PRINT I: NEXT | FOR I=2 TO I+2: PRINT I: NEXT",
  "a limit that a subroutine changes": "N=3: FOR I=1 TO N: GOSUB MORE: PRINT I: NEXT: END | MORE: N=N+1: RETURN",
  "jumps out of a loop and back": "FOR I=1 TO 3 | GOTO AWAY | BACK: NEXT | END | AWAY: PRINT I: GOTO BACK",
  "a loop that is left open": "FOR I=1 TO 2 | FOR J=1 TO 5 | IF J=2 THEN GOTO OUT | NEXT J | OUT: PRINT I;J | NEXT I",
  "several NEXTs": "FOR I=1 TO 5 | IF I MOD 2 THEN NEXT I: END | PRINT I | NEXT I",
  "a NEXT above its FOR": "10 GOTO 40 | 20 NEXT I | 30 END | 40 FOR I=1 TO 3: PRINT I: GOTO 20",
  "WHILE and DO":
    "WHILE A<3: A=A+1: WEND | DO: A=A+1: LOOP UNTIL A>5 | DO WHILE A: A=A-1 | IF A=2 THEN EXIT DO | LOOP | PRINT A",
  "a jump into a block": "GOTO IN | WHILE A<3 | PRINT 0 | IN: A=A+1: PRINT A | WEND",
  "block IF and SELECT":
    'FOR N=0 TO 9 | IF N=0 THEN | PRINT "z" | ELSEIF N=9 THEN | PRINT "n" | ELSE | SELECT CASE N*2 | CASE 2,4: PRINT "a" | CASE 6 TO 8: N=N+1 | CASE IS<14: PRINT "c" | CASE ELSE: PRINT "d" | END SELECT | END IF | NEXT',
  ON: "10 FOR I=-1 TO 4: ON I GOSUB 50,60: ON I GOTO 20,30,20: PRINT 0 | 20 PRINT 1 | 30 NEXT: END | 50 PRINT 5: I=2: RETURN | 60 PRINT 6: RETURN",
  "a computed GOTO": "10 I=I+1: GOTO 10+I*10 | 20 PRINT 2: GOTO 10 | 30 PRINT 3: GOTO 10 | 40 PRINT 4",
  "a computed GOSUB": "10 FOR I=0 TO 1: GOSUB 100+I*100: NEXT: END | 100 PRINT 1: RETURN | 200 PRINT 2: RETURN",
  "a computed RESTORE":
    "10 FOR I=2 TO 0 STEP -1: RESTORE 100+I*10: READ A: RESTORE 100+I*10: READ B,C: PRINT A;B;C: NEXT | 100 DATA 1 | 110 REM | 120 DATA -2,+3,4",
  "one item of DATA": "READ A: RESTORE: READ B: PRINT A;B: DATA 7",
  "recursion by GOSUB": "N=5: GOSUB DOWN: END | DOWN: IF N=0 THEN RETURN | N=N-1: GOSUB DOWN: T=T+2: PRINT T: RETURN",
  "recursion in a loop whose limit stays":
    "N=2: GOSUB R: END | R: FOR I=1 TO N: D=D+1: PRINT D;I | IF D<3 THEN GOSUB R | NEXT: RETURN",
  "mutual recursion":
    'DIM SHARED N | N=5: PING | SUB PING | PRINT "i";N: IF N THEN N=N-1: PONG | END SUB | SUB PONG | PRINT "o": PING: PRINT "x" | END SUB',
  "parameters that go back":
    "A=1: B=2: TWO A,B: PRINT A;B: TWO A,A: PRINT A: TWO (A),B+0: PRINT A;B | SUB TWO(X,Y) | X=X+10: Y=Y*3 | END SUB",
  "a parameter that is shared too": "DIM SHARED G | G=1: S G: PRINT G | SUB S(X) | G=7: IF X=5 THEN X=0 | END SUB",
  BYVAL: "A=1: S A: PRINT A | SUB S(BYVAL X) | X=5: PRINT X | END SUB",
  "locals that start as 0":
    "S: S: PRINT F(1);F(0) | SUB S | L=L+1: PRINT L | END SUB | FUNCTION F(X) | IF X THEN F=9 | END FUNCTION",
  "calls within calls":
    "A=2: PRINT A+F(A,1)+A;F(F(1,2),F(3,4)) | FUNCTION F(X,Y) | X=X+1: RETURN X*10+Y | END FUNCTION",
  "DEF FN": "DEF FNA(X)=X*K+1 | K=3: X=9: PRINT FNA(2);FNA(FNA(1));X",
  "leaving a SUB from its own GOSUB":
    "S: PRINT 3: S | SUB S | GOSUB IN: PRINT 1: GOSUB OUT: PRINT 2: RETURN | IN: RETURN | OUT: EXIT SUB | END SUB",
  "18 calls deep": nested(18, "PRINT 1"),
  "17 calls deep, and an added one": nested(17, "A=9: PRINT SQR(A)"),
  "a long sum": `A=1: B=2: PRINT ${each(180, (n) => (n % 2 ? "A*3" : "B"), "-")}`,
  "deep brackets": `A=1: PRINT ${"A-(".repeat(60)}A${")".repeat(60)}`,
  "a long condition": `A=1: IF ${each(40, () => "A", "+")}=${each(40, () => "A", "+")} THEN PRINT 1`,
  "a long string": `PRINT "${"word, it's ".repeat(10)}";1;"${"x".repeat(10)}" | PRINT "${"y".repeat(120)}"`,
  "forms of PRINT": 'PRINT: PRINT "": PRINT ,: PRINT 1,2;: PRINT "a;b:c",-3,: PRINT',
  TAB: 'N=7: PRINT "ab";TAB(5);"c";TAB(2);"d";TAB(N+3);N | PRINT #4,N MOD 9;TAB(6);N | PRINT TAB(100);1',
  "TAB after a subroutine": 'GOSUB P: PRINT TAB(6);1: END | P: PRINT "ab";: RETURN',
  widths: "FOR W=0 TO 7: A=-123: PRINT #W,A,0,W;#3,A,5: NEXT: PRINT #70,A: PRINT #90,1",
  INPUT: 'INPUT A,B: INPUT C: PRINT A;B;C: PRINT "x";: INPUT D: PRINT TAB(4);D',
  STOP: "PRINT 1: STOP: PRINT 2",
};

const WITH_CELLS = {
  "27 live variables": allLive(27),
  "300 live variables": allLive(300),
  "300 that are only read": each(300, (n) => `PRINT V${n};`),
  arrays:
    "DIM A(3), GRID(2,3) | FOR I=0 TO 2: FOR J=0 TO 3: GRID(I,J)=GRID(I,J)+I*10+J: A(J)=A(J)+1: NEXT J,I | PRINT GRID(2,3);GRID(1,0);A(3);Z(10)",
  "lower bounds":
    "DIM A(5 TO 7), B(1990 TO 1991, 3 TO 4) | I=1991: A(5)=1: A(7)=2: B(I,4)=3: B(I-1,3)=4: PRINT A(5);A(6);A(7);B(1991,4);B(1990,3);B(I,3)",
  "a second DIM": "DIM A(2), B(1) | A(1)=5: B(0)=6 | DIM A(1 TO 9) | PRINT A(1): A(9)=1: PRINT B(0);A(9)",
  "array parameters":
    "DIM A(1 TO 3), B(5), G(1,1), H(1 TO 2,2) | S A(): S B(): T G(): T H(): PRINT A(2);B(2);G(1,1);H(1,1) | SUB S(V()) | U V() | END SUB | SUB U(W()) | W(2)=W(2)+7 | END SUB | SUB T(M()) | M(1,1)=4 | END SUB",
  "local arrays": "S: S | SUB S | DIM L(5) | L(1)=L(1)+1: Q(2)=Q(2)+1: PRINT L(1);Q(2) | END SUB",
  "cells that go back":
    "I=1: A(1)=5: S A(I),I: PRINT A(1);A(2);I: SWAP I,A(I): PRINT I;A(2) | SUB S(X,Y) | X=X+1: Y=2 | END SUB",
  "reading into cells": "READ I,A(I): INPUT B(I): PRINT A(2);B(2): DATA 2,8",
  "@() beside arrays and spilled variables": `DIM A(3) | A(3)=1: @(0)=2: @(4)=3\n${allLive(30)}\nPRINT A(3);A(0);@(0);@(1);@(4)`,
  "@() only in a SUB": "S: S | SUB S | @(3)=@(3)+1: PRINT @(3) | END SUB",
  "quotation marks": `PRINT "say ""it's"" or ""'"""`,
};

const ONLY = {
  pittman: {
    "-32768":
      "A=-32768: PRINT A;A+1;A/2;A AND -1;A OR 1;A MOD 7;SGN(A);#8,A: B=-2: PRINT B^15: READ C: PRINT C: DATA -32768",
  },
  "palo-alto": {},
  68000: {
    "bits at the edges": forPairs(WIDE_EDGES, 'PRINT A AND B;" ";A OR B;" ";A XOR B'),
    "MOD at the edges": forPairs(WIDE_EDGES, "IF B<>0 AND B<>-1 THEN PRINT A MOD B"),
    "large literals": "A=2147483647: PRINT A;-2147483647-1;A-2147483640;SQR(A);100000*3;2^30;#12,-A",
    "a FOR to the ends of the range": "FOR I=2147483646 TO 2147483647: NEXT: PRINT I",
  },
};

describe.each(HISTORIC_DIALECTS)("a listing for $name", (target) => {
  const programs = { ...EVERYWHERE, ...(target.syntax.freeArray && WITH_CELLS), ...ONLY[target.name] };
  test.each(Object.entries(programs))("prints the same with %s", (_, program) => {
    const source = sourceOf(program);
    const expected = run(source, { answers: ANSWERS, prompts: false, dialect: "standard" });
    expect(expected.diagnostics).toEqual([]);
    for (const options of [{}, { crunch: true }]) {
      const { text, diagnostics } = translate(source, { to: target.name, dialect: "standard", start: 100, ...options });
      expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
      const { output, ok } = runListing(text, target);
      expect({ output, ok }, text).toEqual({ output: expected.output, ok: true });
    }
  });
});

/** Each refusal is its row and a part of its message. */
const REFUSALS = [
  [
    "pittman",
    'A$="x" | PRINT A$;TAB(9);1 | IF A$="y" THEN END | INPUT B$',
    "1 A$ is a string",
    "2 A$ is a string",
    "3 A$ is a string",
    "4 B$ is a string",
  ],
  [
    "68000",
    'PRINT LEN("a") | PRINT CHR$(N) | IF "a"<"b" THEN END',
    "1 LEN is a string function",
    "2 CHR$ is a string function",
    "3 can print a string",
  ],
  ["68000", 'DIM N$(3) | N$(1)="a"', "1 array of strings", "2 array of strings"],
  ["68000", "READ A | DATA 1,two", "2 is a string"],
  ["68000", "READ A", "1 no DATA"],
  ["pittman", "DIM A(3) | PRINT @(1)", "1 is an array", "2 is an array"],
  ["palo-alto", "N=3 | DIM A(N) | A(1)=2", "2 not constant"],
  ["palo-alto", "DIM A(20000), B(1) | A(1)=2: B(1)=3", "1 more cells"],
  ["palo-alto", "INPUT N | PRINT N;TAB(9);1", "2 TAB"],
  ["palo-alto", "PRINT RND(10)+9;TAB(5);1", "1 TAB"],
  ["pittman", "PRINT 32768 | A=-32769 | FOR I=1 TO 40000: NEXT", "1 too large", "2 too large", "3 too large"],
  ["palo-alto", "PRINT -32768", "1 too large"],
  ["pittman", "PRINT 200*200/100", "1 200 * 200 gives 40,000, which is too large"],
  ["palo-alto", "PRINT -32767-1", "1 gives -32,768"],
  [
    "pittman",
    "CONST K=200 | INPUT A | IF A THEN PRINT A+K*K | IF A>2^15 THEN A=9^999",
    "3 gives 40,000",
    "4 gives 32,768",
    "4 9 ^ 999 is too",
  ],
  ["pittman", "A=200 | PRINT A*A/100", "2 gives 40,000"],
  ["pittman", "A=-32768 | PRINT ABS(A)", "2 changing the sign"],
  ["pittman", "A=200 | DO | INPUT N | IF N THEN PRINT A*A | LOOP", "4 gives 40,000"],
  ["pittman", "INPUT N | IF N THEN S 300 | SUB S(X) | PRINT X*X | END SUB", "4 gives 90,000"],
  ["pittman", "INPUT N | F=1 | FOR I=1 TO 8 | F=F*I | NEXT | PRINT F+N", "4 5040 * 8"],
  ["pittman", "N=20 | PRINT 2^N", "2 too large"],
  ["palo-alto", "DIM A(2) | READ A(1) | PRINT A(1)+A(1) | DATA 20000", "3 gives 40,000"],
  ["pittman", "INPUT A | IF A THEN FOR I=1 TO 2 ELSE FOR I=5 TO 9 | NEXT I", "3 more than one FOR"],
  ["pittman", "PRINT 1 | RETURN", "2 RETURN"],
  ["pittman", "NEXT", "1 no FOR"],
  ["pittman", allLive(27), "27 no letter is left for V26"],
  ["68000", "PRINT F(3) | FUNCTION F(N) | IF N THEN F=N*F(N-1) | END FUNCTION", "2 is recursive"],
  ["68000", "S | SUB S | DIM L(2) | IF RND(2) THEN S | END SUB", "2 is recursive"],
  [
    "68000",
    "N=4: GOSUB R: END | R: N=N-1 | FOR I=1 TO N: D=D+1: PRINT D | IF D<2 THEN GOSUB R: I=1 | NEXT: RETURN",
    "3 outlast a recursive call",
  ],
  ["palo-alto", nested(19, "PRINT 1"), "54 nested 19 deep"],
  ["palo-alto", nested(18, "A=9: PRINT SQR(A)"), "54 nested 19 deep"],
  [
    "pittman",
    'PRINT "a_b" | PRINT "é" | PRINT """" | INPUT "a_";A',
    "1 erases",
    "2 cannot take",
    "3 quotation mark",
    "4 erases",
  ],
  ["palo-alto", 'PRINT "}" | PRINT "a\tb"', "1 cancels", "2 cannot take"],
  ["68000", "PRINT | CLS | PRINT TIMER | SLEEP 1 | PRINT INKEY$", "2 CLS", "3 TIMER", "4 SLEEP", "5 INKEY$"],
  ["pittman", "10 GOTO 99", "1 99"],
  ["pittman", "PRINT (", "1 expected"],
  ["68000", "REM @dialect pittman | 10 PR 1 | 20 END", "2 only a standard program"],
];

const refusalsOf = ({ text, diagnostics }) => {
  expect(text).toBeUndefined();
  return diagnostics.map(({ line, message }) => [line, message]);
};

test.each(REFUSALS)("%s refuses %j", (to, program, ...causes) => {
  expect(refusalsOf(translate(sourceOf(program), { to }))).toEqual(
    causes.map((cause) => [Number.parseInt(cause, 10), expect.stringContaining(cause.replace(/^\d+ /, ""))]),
  );
});

describe("options", () => {
  const source = sourceOf(each(5, (n) => `PRINT ${n}`));
  const numbersOf = (options) =>
    translate(source, { to: "pittman", ...options })
      .text.match(/^\d+/gm)
      .map(Number);

  test("number the lines", () => {
    expect(numbersOf({ start: 5, step: 2 })).toEqual([5, 7, 9, 11, 13, 15]);
    expect(numbersOf({ max: 6 })).toEqual([1, 2, 3, 4, 5, 6]);
  });

  test.each([{ max: 5 }, { start: 32765 }, { start: 40000 }, { start: 10, step: 10000 }])("refuse %j", (options) => {
    expect(refusalsOf(translate(source, { to: "pittman", ...options }))).toEqual([
      [1, expect.stringContaining("too few line numbers")],
    ]);
  });

  test("keep the listing within a size of memory", () => {
    const { bytes } = translate(source, { to: "pittman" });
    expect(translate(source, { to: "pittman", memory: bytes }).bytes).toBe(bytes);
    expect(refusalsOf(translate(source, { to: "pittman", memory: bytes - 1 }))).toEqual([
      [1, expect.stringContaining("memory")],
    ]);
  });
});

describe.each(HISTORIC_DIALECTS)("on $name", (target) => {
  const to = target.name;

  test.each([false, true])("long prompts and comments are kept, with crunch %s", (crunch) => {
    const words = each(30, (n) => `w${n}`, " ");
    const source = sourceOf(`' ${words} é_} | INPUT "${words}";A ' after | READ B: PRINT A+B | DATA 1 ' one | DATA 2`);
    const { text } = translate(source, { to, crunch, keepComments: true });
    expect(text.match(/w\d+/g).length).toBeGreaterThanOrEqual(58);
    expect(check(text, { dialect: to }).filter(({ severity }) => severity !== "note")).toEqual([]);
    expect(runListing(text, target, ["41"]).output).toMatch(/42\n$/);
  });

  test("the main program needs no jumps to pass its procedures", () => {
    expect(translate(sourceOf(nested(5, "PRINT 1")), { to }).text).not.toContain("GOTO");
  });

  test("a FOR with a negative step tests only its limit", () => {
    expect(translate("FOR I=3 TO 1 STEP -1: PRINT I: NEXT\n", { to }).text.match(/IF/g)).toHaveLength(1);
  });
});

test.each(HISTORIC_DIALECTS)("a computed GOTO whose reach takes in a subroutine is kept for $name", (target) => {
  const source = "10 INPUT X: GOSUB 200\n20 GOTO 100+X*10\n100 PRINT 1\n110 END\n200 PRINT 2: RETURN\n";
  const { text } = translate(source, { to: target.name });
  expect(["0", "1"].map((answer) => runListing(text, target, [answer]).output)).toEqual(["2\n1\n", "2\n"]);
});

test.each([
  "A=200 | INPUT A | PRINT A*A",
  "A=200 | INPUT N | IF N THEN A=2 | IF N THEN PRINT A*A",
  "A=200 | INPUT N | IF N THEN PRINT N | IF A<100 THEN PRINT A*A",
  "DO | INPUT A | N=N+1000 | PRINT N | LOOP",
  "N=1 | WHILE RND(2) | N=N*200 | WEND | PRINT N",
  "DIM A(1) | A(1)=200 | INPUT N | A(N)=1 | PRINT A(1)*A(1)",
  "A=200 | INPUT N | IF N THEN PRINT N | GOSUB S | PRINT A*A | END | S: A=1: RETURN",
  "DO | N=1-N | LOOP",
])("arithmetic that is not known to overflow is translated: %s", (text) => {
  expect(translate(sourceOf(text), { to: "palo-alto" }).text).toBeDefined();
});

test("the table of names leaves out a name that keeps its letter, and puts locals under their procedure", () => {
  const names = [
    { name: "A", becomes: "A" },
    { name: "SCORE", becomes: "S" },
    { name: "N", owner: "SUB GREET", becomes: "B" },
  ];
  expect(tableOfNames(names)).toBe("  SCORE -> S\n  in SUB GREET:\n    N -> B\n");
});

test("thousands of names fill columns that fit a terminal", () => {
  const names = Array.from({ length: 3000 }, (_, n) => ({ name: `V${n}`, becomes: `@(${n})` }));
  const rows = tableOfNames(names).trimEnd().split("\n");
  expect(rows).toHaveLength(750);
  expect(rows.filter(({ length }) => length > 80)).toEqual([]);
});

test.each([
  [17, []],
  [18, [[21, expect.stringContaining("nested 19 deep")]]],
])("a chain of %i GOSUBs behind a wide computed one is counted", (length, refusals) => {
  const chain = each(length, (n) => `${101 + n} GOSUB ${102 + n}: RETURN`);
  const source = `1 INPUT K: GOSUB 100*K\n2 END\n100 GOTO 101\n${chain}\n${101 + length} PRINT 1: RETURN\n`;
  const { diagnostics } = translate(source, { to: "palo-alto" });
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  expect(errors.map(({ line, message }) => [line, message])).toEqual(refusals);
});
