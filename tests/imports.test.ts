import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/command.js";

/** Each part of src, and the parts that it may import. The linter forbids cycles within a part. */
const MAY_IMPORT = {
  syntax: [],
  program: ["syntax"],
  vm: ["syntax", "program"],
  renumber: ["syntax", "program"],
  robot: ["syntax", "program", "vm"],
  library: ["syntax", "program", "vm", "renumber"],
  repl: ["syntax", "program", "vm", "renumber", "robot"],
  cli: ["syntax", "program", "vm", "renumber", "robot", "repl"],
  "index.ts": ["syntax", "vm", "renumber", "library"],
};

const SOURCE = path.join(ROOT, "src");
const partOf = (file) => file.split(path.sep)[0];
const files = fs
  .readdirSync(SOURCE, { recursive: true })
  .filter((name) => name.endsWith(".ts"))
  .map((name) => ({ name, part: partOf(name), text: fs.readFileSync(path.join(SOURCE, name), "utf8") }));

const filesWith = (pattern, among) =>
  files.filter((file) => among(file) && pattern.test(file.text)).map(({ name }) => name);

test("imports run one way", () => {
  const imports = files.flatMap(({ name, part, text }) =>
    [...text.matchAll(/"(\.[^"]*\.js)"/g)].map(([, target]) => ({
      name,
      part,
      target: partOf(path.join(name, "..", target)),
    })),
  );
  expect(new Set(imports.map(({ part }) => part))).toEqual(new Set(Object.keys(MAY_IMPORT)));
  expect(imports.filter(({ part, target }) => target !== part && !MAY_IMPORT[part].includes(target))).toEqual([]);
});

test("only the command line touches Node", () => {
  expect(filesWith(/"node:|\bprocess\.\w|\bBuffer\b/, ({ part }) => part !== "cli")).toEqual([]);
});

test("the parser and the VM know nothing of the robot", () => {
  expect(
    filesWith(/reeborg|beeper|TURN_(LEFT|OFF)/i, ({ part }) => ["syntax", "program", "vm"].includes(part)),
  ).toEqual([]);
});

test("only the dialects' records name one", () => {
  expect(filesWith(/"(standard|pittman|palo-alto|68000)"/, () => true)).toEqual([path.join("syntax", "dialects.ts")]);
});
