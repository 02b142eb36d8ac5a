import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { DIALECTS, STANDARD } from "../../src/language/dialects.js";
import { describeOperation } from "../../src/lowering/disassemble.js";
import { buildGrammar } from "../../src/parser/grammar/line.js";
import { parseLines } from "../../src/parser/parse-file.js";
import { printTree, tokensOf, treeOf } from "../../src/parser/print.js";
import { SPACE, splitLines } from "../../src/text/source.js";
import { vocabulariesWith } from "../../src/vm/vocabularies.js";
import { load, runOnEngine } from "../support/engine.js";

const parse = (text, dialect = STANDARD) =>
  treeOf(text, parseLines(splitLines(text, "p.bas"), { dialect, vocabulary: vocabulariesWith([])(dialect) }));

const childrenOf = (node) =>
  Object.entries(node)
    .flatMap(([key, value]) => (key === "fix" ? [] : value))
    .filter((value) => typeof value?.at === "number");

test("chevrotain finds no fault in the grammar", () => {
  expect(buildGrammar(true)).toHaveProperty("parseLine");
});

describe("the tree", () => {
  /** Each node as its kind and its text, with its children under it. */
  const draw = (node, text, indent = "") => [
    `${indent}${node.kind ?? "part"} ${text.slice(node.at, node.end)}`,
    ...childrenOf(node).flatMap((child) => draw(child, text, `${indent}  `)),
  ];

  test("keeps brackets and lists", () => {
    const text = "10 let A = -(1+B)*2: READ X, Y(3)";
    expect(parse(text).lines[0].statements.flatMap((statement) => draw(statement, text))).toEqual([
      "let let A = -(1+B)*2",
      "  part A = -(1+B)*2",
      "    name A",
      "    chain -(1+B)*2",
      "      unary -(1+B)",
      "        brackets (1+B)",
      "          chain 1+B",
      "            number 1",
      "            part +B",
      "              name B",
      "      part *2",
      "        number 2",
      "read READ X, Y(3)",
      "  name X",
      "  name Y(3)",
      "    number 3",
    ]);
  });

  test("keeps tokens and comments", () => {
    const [line] = parse(` 5 FORI=1TO2:DATA a, b:?"x" ' why`).lines;
    expect(tokensOf(line).map(({ kind, at, end }) => `${kind} ${line.text.slice(at, end)}`)).toEqual([
      ...["line number 5", "keyword FOR", "name I", "operator =", "number 1", "keyword TO", "number 2", "separator :"],
      ...["keyword DATA", "data a, b", "separator :", "keyword ?", 'string "x"', "comment ' why"],
    ]);
  });

  const programs = ["tests/basic", "programs"].flatMap((folder) =>
    fs.readdirSync(folder, { recursive: true }).flatMap((name) => (name.endsWith(".bas") ? `${folder}/${name}` : [])),
  );

  test.each(DIALECTS)("gives every test program back, read as $name", (dialect) => {
    const onlySpaces = new RegExp(`^${SPACE}*$`);
    for (const file of programs) {
      const plain = fs.readFileSync(file, "utf8");
      for (const text of [plain, `\uFEFF#!basic\r\n${plain.replaceAll("\n", " \r\n\r")}\x1a`]) {
        expect(printTree(parse(text, dialect)), file).toBe(text);
      }
      for (const line of parse(plain, dialect).lines.filter(({ refusal }) => !refusal)) {
        const tokens = tokensOf(line);
        const gaps = [...tokens, {}].map(({ at }, index) => line.text.slice(tokens[index - 1]?.end, at));
        expect(gaps.join(""), line.text).toMatch(onlySpaces);
        const misfits = (node, outer) => [
          ...(node.at >= outer.at && node.end <= outer.end && tokens.some(({ at }) => at === node.at) ? [] : [node]),
          ...childrenOf(node).flatMap((child) => misfits(child, node)),
        ];
        const good = line.statements.filter(({ kind }) => kind !== "fault");
        expect(good.flatMap((statement) => misfits(statement, { at: 0, end: line.text.length }))).toEqual([]);
      }
    }
  });
});

test("the resolver gives each name its kind, slot, definition and uses", () => {
  const { bindings, listing } = load('10 PRINT LEN;LEN("x"): GOTO 20\n20 LEN=1: DIM A(2): A=A(LEN): GOTO 20');
  const places = (sites) => sites.map(({ line, span }) => `${line.row}:${span.at}-${span.end}`);
  const length = bindings.main.variables.get("LEN");
  expect(length).toMatchObject({ kind: "variable", type: "long", slot: 0 });
  expect(places([length.definition, length.firstRead])).toEqual(["2:3-6", "1:9-12"]);
  expect(places(bindings.usesOf(length))).toEqual(["1:9-12", "2:3-6", "2:24-27"]);
  expect(places(bindings.usesOf(bindings.main.arrays.get("A")))).toEqual(["2:14-15", "2:22-23"]);
  const [print, jump] = listing.lines[0].statements;
  expect(bindings.meaningOf(print.items[2].value)).toMatchObject({ kind: "function", word: { name: "LEN" } });
  expect(places(bindings.usesOf(bindings.meaningOf(jump.destination)))).toEqual(["1:28-30", "2:35-37"]);
});

// A "+" marks an instruction that carries its statement on, and so is no step.
test.each([
  [
    'IF 1<2 THEN PRINT "a";(3) ELSE END',
    ["unless (1 < 2) 5", 'print "a" 0', "+ print 3 0", "+ newline", "goto 6", "end"],
    "a3\n",
  ],
  [
    "FOR I=1 TO 2: READ A,B(I): NEXT: DATA 1,2,3,4\nWHILE A: A=A-1: WEND: PRINT B(2);",
    [
      ...["for I 1 2 1 4", 'read "long" A', 'read "long" B[I]', "next I", "nothing"],
      ...["unless A 8", "let A (A - 1)", "goto 5", "print B[2] 0"],
    ],
    "4",
  ],
  [
    'ON 2 GOSUB 5,4+1: END\n5 PRINT #LEN("abc"),7;: RETURN',
    [
      ...["choose 2 [2, 4]", "+ goto 6", "+ gosub 7", "+ goto 6", "+ jump (4 + 1) isCall", "+ goto 6", "end"],
      ...['width t0 LEN("abc")', "+ print 7 t0", "return"],
    ],
    "  7",
  ],
])("%j is lowered to the expected instructions", (source, expected, output) => {
  const shown = load(source).instructions.map(
    ({ operation, begins }) => (begins ? "" : "+ ") + describeOperation(operation),
  );
  expect(shown).toEqual([...expected, "finish"]);
  expect(runOnEngine(source)).toMatchObject({ output, diagnostics: [] });
});
