import { describe, expect, test } from "vitest";
import { DIALECTS, dialectNamed, STANDARD } from "../../src/language/dialects.js";
import { complete, helpTopics, helpWords } from "../../src/repl/commands/commands.js";
import { Robot } from "../../src/robot/robot.js";
import { robotExtension } from "../../src/robot/words.js";
import { EMPTY_WORLD } from "../../src/robot/world.js";
import { vocabulariesWith } from "../../src/vm/vocabularies.js";
import { typeIn } from "../support/repl.js";

const containing = (words) => expect.stringContaining(words);
/** A bar stands for Enter. */
const type = (keys, options) => typeIn(keys.split("|"), options);
const languageOf = (dialect) => ({
  dialect,
  vocabulary: vocabulariesWith([robotExtension(new Robot(EMPTY_WORLD))])(dialect),
});

test.each([
  ["lines are sorted, replaced and deleted", "20 print  2|10 A=1|30 END|10 A=2|30|LIST", "10 A=2|20 print  2"],
  ["LIST takes ranges", "1 END|2 END|3 END|LIST 2|LIST -1|LIST 3-|list 1-2", "2 END|1 END|3 END|1 END|2 END"],
  ["DELETE", "1 END|2 END|3 END|4 END|DELETE 2-3|DELETE 4|LIST", "1 END"],
  ["variables outlive a run", "10 A=A+1|RUN|PRINT A|RUN|PRINT A|GOTO 10|PRINT A", "1|1|2"],
  ["RUN from a line", "10 PRINT 1|20 PRINT 2|RUN 20", "2"],
  ["CLEAR keeps the program, and NEW nothing", "10 END|A=1|CLEAR|PRINT A|LIST|A=2|NEW|LIST|PRINT A", "0|10 END|0"],
  ["a direct GOSUB reaches the program", "10 PRINT A*2: RETURN|FOR A=1 TO 2: GOSUB 10: NEXT", "2|4"],
  ["arrays outlive a line", "DIM ROW(2,3)|ROW(1,1)=5|PRINT ROW(1,1)", "5"],
  ["a command's word can be a variable", 'LIST=1|SAVE1$="x"|RUN = 2|PRINT LIST;SAVE1$;RUN', "1x2"],
  ["a stored DIM takes a function's name", "10 DIM LEN(3)|20 PRINT LEN(1)|RUN", "0"],
  ["a WHILE may wait for its WEND", "10 WHILE A<2|20 A=A+1: PRINT A|30 WEND|RUN", "1|2"],
  ["AUTO", "AUTO 100,5|PRINT 1|PRINT 2||LIST", "100 PRINT 1|105 PRINT 2"],
  ["RENUM", "1 GOTO 2|2 END|RENUM 100,5|LIST", "100 GOTO 105|105 END"],
  ["VARS", 'A=0: B$="say ""hi""": DIM C(2): C(1)=7|VARS', 'A = 0|B$ = "say ""hi"""|DIM C(2)|C(1) = 7'],
  ["UNDO goes back step by step", "1 END|2 END|1 STOP|2|RENUM|NEW|UNDO|UNDO|LIST|UNDO|UNDO|LIST", "1 STOP|1 END|2 END"],
  ["UNDO takes breakpoints back", "1 END|BREAK 1|RENUM|UNDO|BREAK", "Breakpoints: 1"],
  ["UNDO takes a directive back", "REM @dialect pittman|UNDO|PRINT 32767+1", "32768"],
  ["UNDO can be a variable", "UNDO=1|10 UNDO=UNDO+1|GOTO 10|PRINT UNDO", "2"],
  ["BYE", "PRINT 1|BYE|PRINT 2", "1"],
  ["a directive sets the dialect", "REM @dialect pittman|10 PR 32767+1|RUN", "-32768"],
])("%s", async (_, keys, printed) => {
  expect(await type(keys)).toMatchObject({ out: `${printed.replaceAll("|", "\n")}\n`, err: "" });
});

test.each([
  ["10 PRINT 1|10 PRINT (|RUN", "1\n", "expected a value"],
  ["10 A=5: A=A/0|RUN|PRINT A", "5\n", "division by zero (line 10)"],
  ["10 WEND|RUN|PRINT 1", "1\n", "no WHILE"],
  ["2 END|2+2|LIST", "2 END\n", "put PRINT before it"],
  ["LSIT", "", "did you mean LIST?"],
  ["TURN LEFT", "", "did you mean TURN_LEFT?"],
  ["TURN_RIGHT", "", "TURN_LEFT three times"],
  ["DELETE", "", "DELETE first[-last]"],
  ["EDIT 5", "", "there is no line 5"],
  ["10 END|UNDO|UNDO|LIST", "", "nothing to undo"],
  ["10 DIM LEN(3)|20 PRINT LEN(1)|10|30 PRINT LEN(2)|LIST", "20 PRINT LEN(1)\n", "LEN"],
  ["CONT", "", "cannot continue"],
  ["1 GOTO 7|RENUM|LIST", "1 GOTO 7\n", "there is no line 7"],
  ["INPUT A(99),B$|1,hello|INPUT N|5|PRINT N", "? ? 5\n", "subscript"],
])("%s is an error that loses nothing", async (keys, out, words) => {
  expect(await type(keys)).toMatchObject({ out, err: containing(words) });
});

test("a historic dialect stores a line that does not parse, with a warning", async () => {
  const { out, err } = await type("10 BY TOM|LIST", { dialect: dialectNamed("pittman") });
  expect({ out, err }).toEqual({ out: "10 BY TOM\n", err: containing("warning") });
});

describe("the debugger", () => {
  const program = "10 A=1|20 A=A+1|30 PRINT A|40 END|100 PRINT 100|110 RETURN";

  test("a pause shows the next line, and variables can be changed there", async () => {
    expect(await type(`${program}|BREAK 20|RUN|A=10|STEP|PRINT -A|CONT`)).toMatchObject({
      out: "-11\n11\n",
      err: "Paused. Next: 20 A=A+1\nPaused. Next: 30 PRINT A\n",
    });
  });

  test("UNBREAK removes one breakpoint, or all of them", async () => {
    expect(await type(`${program}|BREAK 20|BREAK 30|UNBREAK 20|BREAK|UNBREAK|RUN`)).toMatchObject({
      out: "Breakpoints: 30\n2\n",
      err: "",
    });
  });

  test("a breakpoint follows its line through RENUM", async () => {
    expect((await type(`${program}|BREAK 30|RENUM 1,1|RUN`)).err).toBe("Paused. Next: 3 PRINT A\n");
  });

  test("CONT goes on after STOP, within a loop and a subroutine", async () => {
    expect((await type("1 FOR I=1 TO 2: GOSUB 2: NEXT: END|2 STOP: PRINT I: RETURN|RUN|CONT|CONT")).out).toBe("1\n2\n");
  });

  test("CONT is refused after an edit", async () => {
    expect(await type(`${program}|STEP|30 PRINT 0|CONT`)).toMatchObject({ out: "", err: containing("has changed") });
  });

  test("a pause outlasts a direct GOSUB that pauses too", async () => {
    expect((await type(`${program}|STEP|BREAK 110|GOSUB 100|CONT|CONT`)).out).toBe("100\n2\n");
  });

  test("CONT goes on after an interrupt", async () => {
    const { out, err } = await type("10 IF A=0 THEN 10|20 PRINT A|RUN|A=5|CONT", { interruptAfter: 1 });
    expect({ out, err }).toEqual({ out: "5\n", err: containing("interrupted; CONT goes on (line 10)") });
  });

  test("TRON starts tracing, and TROFF stops it", async () => {
    expect((await type("10 A=1|TRON|RUN|TROFF|RUN")).err).toMatch(/^[^\n]*10 A=1\n$/);
  });
});

describe("files", () => {
  const numbered = "#!/bin/tb\r\nREM top\r\n\r\n10 PRINT 1 ' why\r\n// between\r\n20 END\r\nREM last\r\n";
  const files = { "n.bas": numbered, "l.bas": "REM top\nPRINT 2\n", "bad.bas": "10 PRINT (" };

  test("LOAD then SAVE loses nothing", async () => {
    expect((await type('LOAD "n.bas"|SAVE "copy.bas"', { files })).files["copy.bas"]).toBe(numbered);
  });

  test("deleting a line keeps the comments above it", async () => {
    expect((await type("LOAD n.bas|20|SAVE", { files })).files["n.bas"]).toBe(numbered.replace("20 END\r\n", ""));
  });

  test("LOAD numbers a labelled file, saying so", async () => {
    expect(await type('LOAD "l.bas"|LIST', { files })).toMatchObject({
      out: "10 REM top\n20 PRINT 2\n",
      err: containing("numbered it"),
    });
  });

  test.each(["missing.bas", "bad.bas"])("a failed LOAD of %s keeps the program", async (name) => {
    expect(await type(`5 END|LOAD "${name}"|LIST`, { files })).toMatchObject({
      out: "5 END\n",
      err: containing("error"),
    });
  });

  test("a faulty file can be loaded to be mended", async () => {
    expect((await type('LOAD "bad.bas"|10 PRINT (1)|RUN', { files })).out).toBe("1\n");
  });

  test("a bundled program needs a name to be saved", async () => {
    expect((await type('LOAD "hurkle"|SAVE')).err).toContain("SAVE needs a name");
  });

  test.each([
    ["5 END|NEW", "unsaved changes"],
    ['5 END|LOAD "n.bas"', "unsaved changes"],
    ["5 END|BYE", "unsaved changes"],
    ['5 END|SAVE "locked.bas"|QUIT', "unsaved changes"],
    ['5 END|SAVE "n.bas"', "already exists"],
    ['LOAD "l.bas"|5 END|SAVE', "LOAD numbered it"],
  ])("%s asks first, and does nothing if the answer is no", async (keys, words) => {
    const seen = await type(`${keys}|LIST 5`, { files, replies: [false] });
    expect(seen).toMatchObject({ out: "5 END\n", files });
    expect(seen.questions[0]).toContain(words);
  });

  test("the end of input asks before unsaved work is dropped, but not if the work is saved", async () => {
    expect((await type("5 END", { replies: [] })).questions).toHaveLength(1);
    expect((await type('5 END|SAVE "a.bas"|6 END|SAVE|NEW|BYE', { replies: [] })).questions).toEqual([]);
  });

  test("each RUN starts the robot afresh in the WORLD", async () => {
    const { out } = await type('WORLD "path1"|10 MOVE|RUN|RUN|WORLD');
    expect(out).toContain("Reeborg is at (3, 2)");
  });
});

test("EDIT and AUTO put text at the prompt, and AUTO shows a line that exists", async () => {
  const { drafts } = await type("20 END|EDIT 20|20 STOP|AUTO 10|10 PRINT|", { replies: [] });
  expect(drafts).toEqual(["20 END", "10 ", "20 STOP"]);
});

test("AUTO offers a mistyped line back", async () => {
  const { drafts } = await type("AUTO|10 PRINT (1|10 PRINT (1)|20 ", { replies: [] });
  expect(drafts).toEqual(["10 ", "10 PRINT (1", "20 "]);
});

test("UNDO puts back comments, and the file that the program belongs to", async () => {
  const files = { a: "' one\n10 END\n' two\n20 END\n", b: "10 STOP\n" };
  const result = await type('LOAD "a"|DELETE 10|DELETE 20|LOAD "b"|UNDO|UNDO|UNDO|30 END|SAVE', { files });
  expect(result.files).toEqual({ ...files, a: `${files.a}30 END\n` });
});

describe("a paste", () => {
  /** A bar stands for a line end within the paste. */
  const paste = (text, ...after) => typeIn([`${text.replaceAll("|", "\n")}\n`, ...after], { replies: [] });

  test.each([
    ["INPUT A|PRINT A", "10 INPUT A|20 PRINT A"],
    ["FOR I=1 TO 2|PRINT I|NEXT", "10 FOR I=1 TO 2|20 PRINT I|30 NEXT"],
    ["A=1|5 PRINT A|GOTO 5", "10 A=1|20 PRINT A|30 GOTO 20"],
    ["NEW|PRINT 1|END", "10 PRINT 1|20 END"],
    ["A=1|B=2|C=3|D=4|E=5", "10 A=1|20 B=2|30 C=3|40 D=4|50 E=5"],
  ])("of the program %s is loaded", async (text, listing) => {
    const { out, questions } = await paste(text, "LIST");
    expect(out).toBe(`${listing.replaceAll("|", "\n")}\n`);
    expect(questions).toEqual([containing("unsaved changes")]);
  });

  test.each([
    ["A=6|B=7|PRINT A*B", "42\n"],
    ["10 INPUT A,B$|20 PRINT A;B$|RUN|4,Bob|PRINT 2", "? 4Bob\n2\n"],
    ["INPUT A|5|PRINT A", "? 5\n"],
    ["10 PRINT 1|20 PRINT 2|GOTO 20", "2\n"],
    ["AUTO|PRINT 1|END||LIST", "10 PRINT 1\n20 END\n"],
    ["10 END|NEW|y|LIST|PRINT 1", "1\n"],
  ])("of %s is taken line by line", async (text, out) => {
    expect((await paste(text)).out).toBe(out);
  });

  test.each([
    ["IF 1 THEN|PRINT 1|END IF", "1"],
    ["DO|PRINT 1: LOOP UNTIL 1", "1"],
    ["GOTO OVER|OVER: PRINT 1", "1"],
    ["SAVE|SUB SAVE|PRINT 1|EXIT SUB|END SUB", "1"],
    ["10 PRNT 1|20 SUB PRNT(N)|30 PRINT N|40 END SUB", "1"],
  ])("%s is a program", async (text, printed) => {
    const { out, err } = await paste(text, "PRINT 0", "RUN");
    expect(out).toBe(`0\n${printed}\n`);
    expect(err).not.toMatch(/warning|error/);
  });

  test("names the lines that were not stored, and is one step for UNDO", async () => {
    const { out, err } = await paste("10 END|20 PRINT (|30 END|40 GOTO", "LIST", "UNDO", "LIST");
    expect(err).toContain("lines 20 and 40 were not stored");
    expect(out).toBe("10 END\n30 END\n");
  });

  test("of a faulty program neither runs nor replaces anything", async () => {
    const { out, err } = await paste("10 PRINT 1|LIST|INPUT A|PRINT (|PRINT A|RUN", "LIST");
    expect(err).toMatch(/<paste>:2.*not stored/s);
    expect(out).toBe("10 PRINT 1\n10 PRINT 1\n");
  });
});

describe.each(DIALECTS)("HELP in $name", (dialect) => {
  const language = languageOf(dialect);

  test("lists every word", async () => {
    expect((await type("HELP", { dialect })).out.split(/\s+/)).toEqual(expect.arrayContaining(helpWords(language)));
  });

  test.each(helpTopics(language))(
    "explains $words.0, with an example that works",
    async ({ words, syntax, example }) => {
      for (const word of words) expect((await type(`HELP ${word.toLowerCase()}`, { dialect })).out).toContain(syntax);
      // This session has no keyboard.
      if (["INPUT$", "INKEY$"].includes(words[0])) return;
      expect((await typeIn(`${example}\n${/^(INPUT|LINE)$/.test(words[0]) ? 7 : ""}`, { dialect })).err).not.toMatch(
        /error|warning/,
      );
    },
  );
});

test.each([
  ["10 PRI", ["PRINT"]],
  ["go", ["gosub", "goto"]],
  ["IF FRONT", ["FRONT_IS_CLEAR"]],
  ['PRINT "PRI', []],
  ['LOAD "ga', ['game.bas"', "games/"]],
  ["SAVE ga", ["game.bas", "games/"]],
])("Tab after %s offers the words or files that fit", (line, candidates) => {
  const filesLike = (start) => ["game.bas", "games/", "other.bas"].filter((name) => name.startsWith(start));
  expect(complete(line, helpWords(languageOf(STANDARD)), filesLike)[0]).toEqual(candidates);
});

describe("structured programs", () => {
  const FACT =
    "10 PRINT F(3)|20 FUNCTION F(N)|30 IF N=1 THEN RETURN 1|40 T$=STR$(N): RETURN F(N-1)*VAL(T$)*N/N|50 END FUNCTION";
  const SHOW = "100 SUB SHOW(N)|110 PRINT N|120 PRINT N+1|130 END SUB";

  test("the arrays of calls that failed stop counting toward the limit", async () => {
    const { err } = await type("1 SUB S(N)|2 DIM B(5000000)|3 IF N THEN S N-1|4 PRINT 1/0|5 END SUB|S 1|S 1|S 1|S 1");
    expect(err.match(/division by zero/g)).toHaveLength(4);
  });

  test("a direct call that is interrupted leaves the paused run whole", async () => {
    const endless = "25 IF N=7 THEN 25|BREAK 30|RUN|CONT|CONT|UNBREAK|PRINT F(9)|CONT";
    const [out, err] = ["6\n", containing("interrupted")];
    expect(await type(`${FACT}|${endless}`, { interruptAfter: 8 })).toMatchObject({ out, err });
  });

  test.each([
    ["a block IF", "1 IF 0 THEN|2 ELSEIF 0 THEN|3 ELSE|4 PRINT 1|5 END IF|RUN", "1"],
    ["SELECT, from its end", '4 END SELECT|3 CASE ELSE|2 CASE "a": PRINT 1|1 SELECT CASE "a"|RUN', "1"],
    ["a SUB", "3 SHARED A|4 A=2: EXIT SUB|2 SUB S|5 END SUB|1 S: PRINT A|RUN", "2"],
    ["constants", '1 CONST A=2, S="x"|2 CONST B=A*2|3 PRINT S+"y";B|RUN|PRINT S;B', "xy4|x4"],
    ["AS STRING", '1 DIM S AS STRING, T(2) AS STRING|2 S="a": T(1)=S|RUN|S=S+T(1)|PRINT S', "aa"],
    ["a string parameter", '2 FUNCTION F(S AS STRING)|3 F=LEN(S)|4 END FUNCTION|1 PRINT F("ab")|RUN', "2"],
    ["N%", "1 FOR N%=1 TO 2|2 PRINT N%|3 NEXT N%|RUN|PRINT N%", "1|2|3"],
    ["direct declarations", 'CONST A=2|DIM S AS STRING|N%=3|S="x"|PRINT A;S;N%', "2x3"],
    ["a label", "1 GOTO DONE|2 DONE: PRINT 1|RUN", "1"],
    ["direct calls", `${FACT}|${SHOW}|SHOW F(3)`, "6|7"],
    ["CALL passes a command", "1 SUB VARS|2 PRINT 1|3 END SUB|CALL VARS", "1"],
    ["EXIT", "FOR I=1 TO 3: EXIT FOR: NEXT: PRINT I|EXIT|PRINT 2", "1"],
    ["lower bounds in VARS", "DIM A(1 TO 2,3 TO 4)|A(2,3)=5|VARS", "DIM A(1 TO 2,3 TO 4)|A(2,3) = 5"],
  ])("%s", async (_, keys, printed) => {
    expect(await type(keys)).toMatchObject({ out: `${printed.replaceAll("|", "\n")}\n`, err: "" });
  });

  test.each([
    ["10 GREET 1|LIST", "10 GREET 1", "needs a SUB GREET"],
    ["10 TURN_RIGHT|LIST", "10 TURN_RIGHT", "needs a SUB TURN_RIGHT"],
    ['10 PRINT F("x")|LIST', '10 PRINT F("x")', "needs a FUNCTION F"],
    ["10 AGAIN: PRINT|LIST", "10 AGAIN: PRINT", "a jump to AGAIN"],
    ["10 PRINT N%|LIST", "10 PRINT N%", "a line that sets N%"],
    ["5 END|10 PRNT 2|LIST", "5 END", "did you mean PRINT?"],
    ["10 DO|RUN|PRINT 1", "1", "no LOOP"],
    ["EXIT FOR|PRINT 1", "1", "not inside a FOR"],
    [`${SHOW}|10 SHOW 1|STEP|PRINT N|STEP`, "1|1", "Next: 110"],
    [`${SHOW}|10 SHOW 1|20 END|OVER`, "1|2", "Next: 20"],
    [`${SHOW}|10 SHOW 1|20 END|BREAK 120|OVER`, "1", "Next: 120"],
    ["10 GOSUB 30|20 END|30 PRINT 1|40 RETURN|OVER", "1", "Next: 20"],
    [`${SHOW}|10 N=9: SHOW 1: PRINT N|BREAK 120|RUN|N=5|UNBREAK|SHOW N*2|CONT`, "1|10|11|6|9", "Next: 120"],
    ["1 SUB S|2 DIM B(2): B(1)=4|3 STOP|4 END SUB|S|PRINT B(1)", "4", "Stopped"],
    [
      `${FACT}|5 A=7|BREAK 30|RUN|CONT|VARS`,
      'A = 7|Locals of FUNCTION F:|  F = 0|  N = 2|  T$ = ""|Open calls:|  FUNCTION F, called from line 40|  FUNCTION F, called from line 10',
      "Next: 30",
    ],
    [`${FACT}|BREAK 30|RUN|CONT|CONT|UNBREAK|PRINT F(0)|CONT`, "6", "nested deeper"],
  ])("typing %s gives the expected output and message", async (keys, printed, told) => {
    expect(await type(keys)).toMatchObject({ out: `${printed.replaceAll("|", "\n")}\n`, err: containing(told) });
  });
});
