import { expect, test } from "vitest";
import { check } from "../../src/index.js";

/** A bar stands for the end of a line. */
const findings = (source, dialect) => check(source.replaceAll("|", "\n"), { dialect });
const codes = (source, dialect) =>
  findings(source, dialect)
    .map(({ line, code }) => `${line} ${code}`)
    .join(", ");
const inSub = (body) => `SCORE=1: S: PRINT SCORE|SUB S|${body}|END SUB`;

test.each([
  [inSub("SCORE=SCORE+1"), "3 not-shared"],
  [inSub("PRINT SCORE"), "3 not-shared"],
  [inSub("FOR I=1 TO 2|SCORE=SCORE+I|NEXT"), "4 not-shared"],
  [inSub("IF RND(2) THEN SCORE=0|PRINT SCORE"), "4 not-shared"],
  [inSub("GOSUB SHOW: SCORE=2: EXIT SUB|SHOW: PRINT SCORE: RETURN"), "4 not-shared"],
  ["A(1)=1: S|SUB S|PRINT A(1)|END SUB", "3 not-shared"],
  [inSub("PRINT LIVES"), "3 never-set"],
  ["S: PRINT HP|SUB S|HP=1: PRINT HP|END SUB", "1 never-set"],
  ["GOTO FINSH|END|FINISH:|PRINT", "1 unknown-label, 3 unused-label"],
  ["DONE=1: GOTO DONE|END|DONE:|PRINT", "1 hidden-label"],
  ["INPUT A: IF INT(A/2)=A/2 THEN END|REM @dialect standard", "1 fraction"],
  ["INPUT A: IF a / 2 <> INT(A/2) THEN END|REM @dialect standard", "1 fraction"],
  ["INPUT A: PRINT A/2-INT(A/2)|REM @dialect standard", "1 fraction"],
  ["INPUT X: PRINT 1/2*X|PRINT X+(-2/3)", "1 fraction, 2 fraction"],
  ["PRINT 1,2|REM @dialect standard", "1 joined-numbers"],
  ['PRINT #1,"total"|PRINT #4,"total";7', "1 foreign-word"],
  ["HP=1", "1 never-read"],
  ["END|SUB A|B|END SUB|SUB B|PRINT|END SUB", "2 never-called"],
  ["INPUT A,B: IF A AND B THEN END", "1 bitwise-and"],
  ["B=1: LET A=B=0: PRINT A", "1 chained-assignment"],
  ["10 FOR I=1 TO 3: GOSUB 30: NEXT: END|30 GOSUB 40: RETURN|40 FOR I=1 TO 2: NEXT: RETURN", "1 changed-counter"],
  ["DIM A(1 TO 3)|A(0)=1|SWAP A(4),A(3)", "2 outside-dim, 3 outside-dim"],
  ["10 PRINT|PRINT|30 PRINT", "2 unnumbered-line"],
  ["S|SUB S|EXIT SUB|PRINT|END SUB", "4 unreachable"],
  ["DO|LOOP|PRINT", "3 unreachable"],
  ["1 INPUT K: S: GOTO K|2 SUB S|3 EXIT SUB|4 PRINT|5 END SUB", "4 unreachable"],
  ["DO|END|PRINT", "1 unmatched-block"],
  ["HP=1|SUB S|RETURN|PRINT HP", "2 unmatched-block"],
  ["GOTTO LAST|END|LAST:|PRINT", "1 unknown-statement"],
  ["DO|IF 1==1 THEN EXIT DO|LOOP|PRINT", "2 syntax"],
])("checking %s reports %s", (source, expected) => {
  expect(codes(source)).toBe(expected);
});

test.each([
  inSub("SHARED SCORE|SCORE=SCORE+1"),
  inSub("DIM SCORE|SCORE=SCORE+1"),
  inSub("IF RND(2) THEN SCORE=0 ELSE SCORE=1|PRINT SCORE"),
  inSub("FOR I=1 TO 2: SCORE=I: NEXT|PRINT SCORE"),
  inSub("GOSUB INIT: PRINT SCORE: RETURN|INIT: SCORE=2: RETURN"),
  `${inSub("ASK SCORE: PRINT SCORE")}|SUB ASK(N)|INPUT N|END SUB`,
  "PRINT F(1)|END|FUNCTION F(N)|IF N THEN|RETURN 1|ELSEIF N>1 THEN|RETURN F|ELSE|RETURN 3|END IF|END FUNCTION",
  "S|END|SUB S|SELECT CASE RND(2)|CASE 0: EXIT SUB|CASE ELSE: RETURN|END SELECT|END SUB",
  "DO|EXIT DO|LOOP UNTIL RND(2)|FOR I=1 TO 2|EXIT FOR|NEXT|WHILE 1|EXIT WHILE|WEND",
  "DO|PRINT|LOOP|END",
  "DO|GOSUB W|LOOP WHILE 1|W: RETURN",
  "DO UNTIL 0|GOSUB W|LOOP|W: RETURN",
  "GOSUB W: QUIT|W: RETURN|SUB QUIT|END|END SUB",
  "PRINT FNA(1)|END|DEF FNA(X)=X",
  "INPUT R: PRINT R/10*10; R*1/2; 4/2; 0/2; INT(R/2)*2=R",
  'PRINT 1,"a",TAB(9),2',
  "INPUT N: DIM A(N): A(99)=1",
])("%s has no finding", (source) => {
  expect(codes(source)).toBe("");
});

test("the warning of a local points at the read and offers SHARED", () => {
  expect(findings(inSub("SCORE=SCORE+1"))).toMatchObject([
    { column: 7, message: expect.stringContaining("SHARED SCORE") },
  ]);
});

test("every unset local is found, even when there are many", () => {
  const names = Array.from({ length: 70 }, (_, index) => `V${index}`);
  const lines = names.map((name) => `${name}=${name}+1`).join("|");
  expect(findings(`${lines}|S|SUB S|${lines}|END SUB`).map(({ code }) => code)).toEqual(names.map(() => "not-shared"));
});

test("a historic dialect gets no notes", () => {
  expect(codes("10 A=1/2|20 PRINT 1,2|30 END", "pittman")).toBe("");
});

test.each([
  ["10 ON ERROR GOTO 20|20 END", "no ON ERROR"],
  ["PRINT DATE$", "qbasic"],
  ["PRINT TIME$", "qbasic"],
])("another BASIC's word that is read as a variable is explained: %s", (source, advice) => {
  expect(findings(source)).toMatchObject([{ code: "never-set", message: expect.stringContaining(advice) }]);
});
