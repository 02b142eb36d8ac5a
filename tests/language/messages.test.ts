import { describe, expect, test } from "vitest";
import { DIALECTS } from "../../src/language/dialects.js";
import { robotExtension } from "../../src/robot/words.js";
import { vocabulariesWith } from "../../src/vm/vocabularies.js";
import { load } from "../support/engine.js";
import { typeIn } from "../support/repl.js";

const vocabularyOf = vocabulariesWith([robotExtension(undefined)]);
const errorsIn = (source) =>
  load(source, { vocabularyOf, dialect: DIALECTS.find(({ syntax }) => syntax.structured) }).errors;

describe("the words and habits of other languages", () => {
  test.each([
    ['OPEN "a" FOR INPUT AS #1', "no file access"],
    ["PRINT 12 x 85", "to multiply, write *"],
    ["DAYS = AGE x 365", "to multiply, write *"],
    ["CLOSE #1", "CLOSE works on files"],
    ["INPUT #1, A", "no file access"],
    ["PUT #1, 1, A", "no file access"],
    ['PRINT DIR$("a")', "no file access"],
    ["WHILE NOT EOF(1): WEND", "EOF works on files"],
    ['PRINT USING "##"; A', "in the qbasic dialect"],
    ["10 A=1: IF A THEN SCREEN 12", "SCREEN is for graphics"],
    ["PSET (1, 2), 3", "PSET is for graphics"],
    ["LINE (1, 2)-(3, 4)", "no graphics"],
    ["SOUND 440, 2", "BEEP"],
    ["TYPE CARD", "record"],
    ["REPEAT", "LOOP UNTIL"],
    ["repeat 3:", "FOR I=1 TO n"],
    ['MERGE "a"', "paste"],
    ["RENUMBER", "RENUM at the prompt"],
    ["X! = 1", "fractions"],
    ["X!=1", "fractions"],
    ["X# = 1", "fractions"],
    ["PRINT X#", "fractions"],
    ["INPUT X#", "fractions"],
    ["DIM X AS SINGLE", "in the qbasic dialect"],
    ["DIM X AS STRING * 10", "fixed length"],
    ["PRINT $FF", "&HFF"],
    ["A = 0xFF", "&HFF"],
    ["PRINT SIN(X)", "in the qbasic dialect"],
    ["DIM A(3): PRINT UBOUND(A)", "in the qbasic dialect"],
    ["COMMON SHARED SCORE, WHO$", "in the qbasic dialect"],
    ["COMMON SCORE", "in the qbasic dialect"],
    ["CODE = SCREEN(2, 3)", "off the screen"],
    ["SCREEN (12)", "SCREEN is for graphics"],
    ['LSET A$ = "x"', "SPACE$"],
    ["PRINT FRE(0)", "free memory"],
    ["PRINT A > 1 EQV B > 1", "in the qbasic dialect"],
    ["IF A IMP B THEN END", "in the qbasic dialect"],
    ["STATIC N", "in the qbasic dialect"],
    ["SUB A(N) STATIC\nEND SUB", "in the qbasic dialect"],
    ['MID$(A$, 1, 1) = "x"', "in the qbasic dialect"],
    ["ON ERROR RESUME NEXT", "no ON ERROR"],
    ["REDIM A(5)", "in the qbasic dialect"],
    ["PRINT RND * 6", "fraction"],
    ["DEF FN A(X) = X", "no space"],
    ["DEF FNA(X)", "FUNCTION"],
    ["WIDTH 80", "in the qbasic dialect"],
    ["VIEW PRINT 1 TO 5", "leave it out"],
    ["WAGE AS INTEGER", "DIM name AS"],
    ["N% = INT(R!)\nIF N% = 1 THEN END", "fractions"],
    ["WHILE N < > 0: WEND", "no space"],
    ["A = 2 – 1", "minus"],
    ["_DELAY 5", "QB64"],
    ["/* note */", "REM"],
    ["MY.NAME = 1", "dot"],
    ["def f():", "SUB name"],
    ["for i in range(3):", "FOR I=0 TO n-1"],
    ["elif a:", "ELSEIF"],
    ["N += 1", "X=X+1"],
    ["# note", "REM"],
    ["TURN_RIGHT", "TURN_LEFT three times"],
    ["take()", "PICK_BEEPER"],
    ["put()", "PUT_BEEPER"],
    ["done()", "TURN_OFF"],
    ["IF beepers_present() THEN MOVE", "NEXT_TO_A_BEEPER"],
    ["if beepers_present():", "NEXT_TO_A_BEEPER"],
    ["GOTO 1O0", "digit 0"],
    ["A = 2l", "1 for l"],
    ["1O PRINT 1", "digit 0"],
    ["l0 PRINT 1", "1 for l"],
  ])("get advice in %s", (source, advice) => {
    expect(errorsIn(source)).toMatchObject([{ code: "foreign-word", message: expect.stringContaining(advice) }]);
  });

  test.each([
    "OPEN=1: TYPE=2: USING=3: PRINT USING; OPEN!=TYPE",
    "DIM SIN(3): SIN(1)=2: PRINT SIN(1)",
    "TURN_RIGHT\nSUB TURN_RIGHT\nEND SUB",
    "PRINT UBOUND(1)\nFUNCTION UBOUND(N)\nEND FUNCTION",
    "REPEAT:\nIF A=1OR A!=0 THEN GOTO REPEAT",
  ])("leave a program its own names: %s", (source) => {
    expect(errorsIn(source)).toEqual([]);
  });

  test.each(["OPEN = (1", "DIM SIN(3)\nPRINT SIN(1) +", 'PRINT "0xFF" +', "IF A != THEN END", "PRINT Hello world!"])(
    "are not blamed for another fault: %s",
    (source) => {
      expect(errorsIn(source)).toMatchObject([{ code: "syntax" }]);
    },
  );

  test.each([
    ["open", "no file access"],
    ["print using", "in the qbasic dialect"],
    ["take()", "PICK_BEEPER"],
  ])("are explained by HELP %s", async (word, advice) => {
    const { out, err } = await typeIn(`HELP ${word}`);
    expect([out.replace(/\s+/g, " "), err]).toEqual([expect.stringContaining(advice), ""]);
  });
});

test("a label that is also a variable gets an error that says so", () => {
  expect(errorsIn("N=1: GOTO N\nN: PRINT 1")).toMatchObject([
    { line: 2, message: expect.stringContaining("cannot be a label") },
  ]);
});

test("only a near miss is taken for a word that is not reserved", () => {
  expect(errorsIn("COUNT 5\nPRINT COUNT")[0].message).toContain("write COUNT=value");
  expect(errorsIn("CONTS A=5")[0].message).toContain("did you mean CONST?");
});

test.each([
  ['IF G = 1 THNE PRINT "x"', "did you mean THEN?", "THEN"],
  ["IF G = 1 ADN H = 2 THEN END", "did you mean AND?", "AND"],
  ["DO\nLOOP UNTILL G > 3", "did you mean UNTIL?", "UNTIL"],
  ["DO UNTILL G > 3\nLOOP", "did you mean UNTIL?", "UNTIL"],
  ["IF G THEN\nELES\nEND IF", "did you mean ELSE?", "ELSE"],
  ["DOG YEARS = AGE * 7", "cannot hold a space", undefined],
  ['say "hi"', "write PRINT", undefined],
  ['tell "hi"', "write PRINT", "PRINT"],
  ["FORWARD 100", "turtle", undefined],
  ["SQUARE 100", "no SUB has that name", undefined],
  ['IF A$ = "y" OR "Y" THEN END', 'A$ = "y" OR A$ = "Y"', undefined],
  ['PRINT "Score: " + N', 'write ";" in place of "+"', ";"],
  ["10 REMOVE_AL\n20 SUB REMOVE_ALL\n30 END SUB", "did you mean REMOVE_ALL?", "REMOVE_ALL"],
  ["DATASHOW 5\nSUB DATA_SHOW(N)\nEND SUB", "did you mean DATA_SHOW?", "DATA_SHOW"],
  ["IF G THEN READY\nSUB READY2\nEND SUB", "did you mean READY2?", "READY2"],
  ['GRET "Al"\nSUB GREET(N$)\nEND SUB', "did you mean GREET?", "GREET"],
])("the slip in %j gets fitting advice", (source, advice, replacement) => {
  const errors = errorsIn(source);
  expect(errors).toMatchObject([{ message: expect.stringContaining(advice) }]);
  expect(errors[0].fix?.replacement).toBe(replacement);
});
