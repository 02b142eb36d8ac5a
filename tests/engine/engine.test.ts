// What the engine spends is counted, never timed.
import { describe, expect, test } from "vitest";
import { createMachine, run } from "../../src/index.js";
import { Effort } from "../../src/vm/effort.js";
import { areEqual, compare, contentOf, cut, join, lengthOf, textOf } from "../../src/vm/state/strings.js";
import { indexIn } from "../../src/vm/words/strings.js";
import { AWKWARD } from "../../tools/bench/listings.js";
import { runOnEngine } from "../support/engine.js";
import { Dice, seeds } from "../support/generator.js";

test.each([
  ["a FOR", "FOR I=1 TO 100000: S=I-S: NEXT"],
  ["a WHILE", "WHILE I<100000: I=I+1: WEND"],
  ["a GOSUB", "1 GOSUB 2: IF I<100000 THEN 1 ELSE END\n2 I=I+1: RETURN"],
  ["computed jumps", "1 I=I+1: IF I<100000 THEN GOTO 2+RND(2) ELSE END\n2 GOTO 1\n3 GOTO 1"],
])("a loop of %s runs as hot code", (_, source) => {
  const { counters, diagnostics } = runOnEngine(source);
  expect(diagnostics).toEqual([]);
  expect(counters.hotSteps).toBeGreaterThan(190_000);
  expect(counters.tries).toBeLessThan(10);
});

test.each(Object.entries(AWKWARD))("%s make few tries at hot regions", (_, source) => {
  const { counters, diagnostics } = runOnEngine(source, { maxSteps: 2_000_000 });
  expect(diagnostics[0].message).toContain("2,000,000");
  expect(counters.tries).toBeLessThan(40);
});

const LONG = 'A$="a": FOR I=1 TO 19: A$=A$+A$: NEXT\n';

describe.each([
  ["INSTR that nearly matches", `${LONG}H$=LEFT$(A$,99999)\n1 X=INSTR(A$,H$+"b"+H$): GOTO 1`],
  ["a line of powers", `1 A=2^30${"=2^30".repeat(1900)}: GOTO 1`],
  [
    "a FOR among many",
    "1 REM @dialect 68000\n2 FOR @(I)=1 TO 2\n3 I=I+1: IF I<9000 GOTO 2\n4 FOR J=1 TO 1: GOTO 5\n5 NEXT J: GOTO 4",
  ],
  ["a change of case", `${LONG}1 B$=UCASE$(A$): GOTO 1`],
  ["a join that is then read", `${LONG}1 X=ASC(A$+A$): GOTO 1`],
  ["a comparison", `${LONG}B$=LCASE$(A$)\n1 X=A$<B$: GOTO 1`],
  ["VAL of spaces", `${LONG.replace('"a"', '" "')}1 X=VAL(A$): GOTO 1`],
  ["a long item of DATA", `1 RESTORE: READ A: GOTO 1\nDATA ${"0".repeat(9000)}`],
  ["a DIM", "1 DIM A(999999): GOTO 1"],
])("%s", (_, source) => {
  test("hands control back long before its budget is spent", () => {
    expect(createMachine(source, { maxSteps: 100_000 }).run(Infinity)).toEqual({ reason: "budget" });
  });

  test("counts toward the limit on work", () => {
    expect(run(source, { maxSteps: 300_000 }).diagnostics[0].message).toContain("more work");
  });
});

// Were any of these quadratic, it would pass the limit on work many times over.
describe.each(["x", "ж", "😀"])("with 200,000 of %s", (letter) => {
  const built = `E$="😀": FOR I=1 TO 200000: A$=A$+"${letter}": NEXT\n`;
  test.each([
    ["adding to a cell", `FOR I=1 TO 200000: A$(1)=A$(1)+"${letter}": NEXT: N=LEN(A$(1))`],
    ["adding in front", `FOR I=1 TO 200000: A$(1)="${letter}"+A$(1): N=LEN(A$(1)): NEXT`],
    ["adding and reading back", `FOR I=1 TO 200000: A$=A$+"${letter}": N=N+(RIGHT$(A$,1)="${letter}"): NEXT`],
    ["eating the front", `${built}WHILE A$>"": A$=TRIM$(MID$(A$,2)): N=N+1: WEND`],
    ["eating the back", `${built}WHILE LEN(A$): A$=LEFT$(A$,LEN(A$)-1): N=N+1: WEND`],
    ["eating what INSTR finds", `${built}WHILE A$<>"": A$=MID$(A$,INSTR(A$,"${letter}")+1): N=N+1: WEND`],
    ["reading from both ends", `${built}FOR I=1 TO LEN(A$): N=N+(MID$(A$,I,1)=MID$(A$,LEN(A$)+1-I,1)): NEXT`],
  ])("%s takes little work", (_, source) => {
    expect(run(`${source}\nPRINT N`, { maxSteps: 2_000_000 })).toEqual({
      ok: true,
      output: "200000\n",
      diagnostics: [],
    });
  });
});

test("VAL soon finds where a million digits end", () => {
  expect(run('REM @dialect qbasic\nPRINT VAL(STRING$(1000000,"0")+"7x")').output).toBe(" 7 \n");
});

test("a statement that does a great deal can be stopped in its middle", () => {
  let output = "";
  const source = `${LONG}PRINT 0${"+LEN(UCASE$(A$))".repeat(100)}`;
  const machine = createMachine(source, { write: (text) => (output += text) });
  let stops = 0;
  while (machine.run(Infinity).reason === "budget") stops++;
  expect(stops).toBeGreaterThan(10);
  expect(output).toBe(`${100 * 2 ** 19}\n`);
});

test("strings behave as lists of characters, however they were made", () => {
  const effort = new Effort();
  for (const seed of seeds(100)) {
    const { between, pick, chance } = new Dice(seed);
    const alphabet = pick([["a", "b"], ["a", "\uFFFD", "😀"], [..."aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab😀"]]);
    const fresh = () => {
      const model = Array.from({ length: between(0, pick([2, 30, 300, 600])) }, () => pick(alphabet));
      return { model, text: textOf(model.join(""), effort) };
    };
    const pool = [fresh(), fresh(), fresh()];
    for (let round = 0; round < 150; round++) {
      const [a, b] = [pick(pool), chance(50) ? pick(pool) : fresh()];
      const [skip, count] = [between(0, pick([2, a.model.length + 2])), between(0, a.model.length + 2)];
      const { model, text } =
        chance(50) && a.model.length < 2000
          ? { model: [...a.model, ...b.model], text: join(a.text, b.text, effort) }
          : { model: a.model.slice(skip, skip + count), text: cut(a.text, skip, count, effort) };
      pool[between(0, 2)] = { model, text };
      expect(lengthOf(text)).toBe(model.length);
      if (chance(80)) continue;
      expect(contentOf(text, effort)).toBe(model.join(""));
      expect(areEqual(text, textOf(model.join(""), effort), effort)).toBe(true);
      const order = Buffer.compare(Buffer.from(model.join("")), Buffer.from(b.model.join("")));
      expect(Math.sign(compare(text, b.text, effort))).toBe(order);
    }
  }
});

test("the search for a long part agrees with indexOf", () => {
  for (const seed of seeds(200)) {
    const { between, chance } = new Dice(seed);
    const make = (length) => Array.from({ length }, () => (chance(99) ? "a" : "b")).join("");
    const text = make(2000);
    const start = between(0, 1800);
    const [part, from] = [chance(50) ? make(220) : text.slice(start, start + between(201, 400)), between(0, 300)];
    expect(indexIn(text, part, from)).toBe(text.indexOf(part, from));
  }
});
