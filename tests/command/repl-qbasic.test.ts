import { expect, test } from "vitest";
import { STANDARD } from "../../src/language/dialects.js";
import { typeIn } from "../support/repl.js";

const type = (lines, settings) => typeIn(lines.split("|"), settings);

test.each([
  ["DIALECT", "qbasic\n"],
  ["A=.1|B#=1/3#|C(1)=1E7|VARS", "A = .1\nB# = .3333333333333333\nC(1) = 1E+07\n"],
  ["DEFINT A-Z|K=2.6|PRINT K;K%;K!", " 3  3  0 \n"],
  ["DEFINT A-Z|DIM X AS SINGLE|X=2.5|PRINT X;X!", " 2.5  2.5 \n"],
  ["DIM D AS DOUBLE|D#=.5|PRINT D", " .5 \n"],
  ["DEFINT A-Z|CONST P=2.5|CONST Q#=.5|PRINT P;Q#", " 2.5  .5 \n"],
  ["10 DEFINT A-Z|20 DIM T(3),X AS SINGLE|30 K=7:T(1)=8:X=.5|RUN|PRINT K;T(1);X", " 7  8  .5 \n"],
  ['10 DEFSTR S|20 S="hi"|RUN|PRINT S', "hi\n"],
  ["10 DEFINT A-Z|20 CALL P(4)|30 SUB P(N)|40 DIM X AS SINGLE:X=.5|50 STOP|60 END SUB|RUN|PRINT N;X", " 4  .5 \n"],
  ["10 DIM C(1,1,1)|20 C(1,0,1)=.5|RUN|VARS", "DIM C(1,1,1)\nC(1,0,1) = .5\n"],
  ["10 DIM A AS LONG|20 A=100000|30 PRINT A*.5|RUN|10 DIM A AS INTEGER|GOTO 30", " 50000 \n 0 \n"],
  ["10 DIM A(1) AS LONG|20 A(1)=100000|30 PRINT A(1)|RUN|10 DIM A(1) AS INTEGER|20 A(1)=7|GOTO 10", " 100000 \n 7 \n"],
  ["10 DIM A AS LONG|20 A=100000|30 END|RUN|10 DIM A AS INTEGER|GOTO 30|PRINT A|VARS", " 0 \nA = 0\n"],
  ["10 DIM A(1) AS LONG: A(1)=9|RUN|10 DIM A(2) AS INTEGER: A(2)=7|GOTO 10|VARS", "DIM A(2)\nA(2) = 7\n"],
  [
    "10 C(2)=4: CALL S|20 SUB S STATIC|30 DIM C(1): C(1)=8: STOP|40 END SUB|RUN|VARS|CONT|VARS",
    "C(2) = 4\nLocals of SUB S:\n  DIM C(1)\n  C(1) = 8\nOpen calls:\n  SUB S, called from line 10\nC(2) = 4\n",
  ],
  ["OPTION BASE 1|DIM A(3)|PRINT LBOUND(A)", " 1 \n"],
  ["SCORE(2)=.5|PRINT SCORE(2)", " .5 \n"],
  ["list.size=2|run!=3|PRINT list.size;run!", " 2  3 \n"],
])("after DIALECT qbasic, %s", async (lines, printed) => {
  const { out, err } = await type(`DIALECT qbasic|${lines}`);
  expect(err).not.toMatch(/error/);
  expect(out).toBe(printed);
});

test("DIALECT refuses an unknown name, and a dialect that a flag has ruled out", async () => {
  expect((await type("DIALECT gw")).err).toContain("not a dialect");
  expect((await type("DIALECT qbasic", { dialect: STANDARD })).err).toContain("fixed as standard");
});

test("a change of dialect is seen by the next RUN and direct line, and is saved", async () => {
  const { out, files } = await type('10 A=7/2:PRINT A|RUN|DIALECT qbasic|B=.5|PRINT A;B|RUN|SAVE "a.bas"');
  expect(out).toBe("3\n 0  .5 \n 3.5 \n");
  expect(files["a.bas"]).toBe("REM @dialect qbasic\n10 A=7/2:PRINT A\n");
});

test.each([
  ["PRINT 1.5|PRINT 7/2", " 1.5 \n 3.5 \n"],
  ["10 FOR X=0 TO 1 STEP .5|20 PRINT X;|30 NEXT|RUN", " 0  .5  1 "],
  ["10 PRINT SIN(0)|RUN", " 0 \n"],
  ["PRINT 7/2,1", "31\n"],
  ["A=4|PRINT A*1.5|PRINT A", "4\n"],
  ["10 PRINT 7/2|PRINT 1.5|RUN", "3\n"],
  ['LOAD "half.bas"|PRINT 7/2|RUN', " 3.5 \n .5 \n"],
])("with no dialect named, %s", async (lines, printed) => {
  expect((await type(lines, { files: { "half.bas": "PRINT .5\n" } })).out).toBe(printed);
});

test("SAVE names a detected dialect only if the text no longer shows it", async () => {
  const { files } = await type('10 PRINT .5|SAVE "a.bas"|10 PRINT 1/2|SAVE "b.bas"');
  expect(files).toEqual({ "a.bas": "10 PRINT .5\n", "b.bas": "REM @dialect qbasic\n10 PRINT 1/2\n" });
});

test("a pasted listing is read in the dialect that the whole of it shows", async () => {
  expect((await typeIn(['10 PRINT "is"X\n20 X=.5:PRINT X\n', "RUN"])).out).toBe("is 0 \n .5 \n");
});
