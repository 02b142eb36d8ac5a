import { expect, test } from "vitest";
import { compare, wasHotWith } from "../support/differential.js";
import { generateProgram, seeds } from "../support/generator.js";
import { generateNumberKernel, generateStringKernel } from "../support/kernel-generator.js";
import { generateQbasic } from "../support/qbasic-generator.js";
import { FEATURES, generateStructured } from "../support/structured-generator.js";

const shareOf = (runs, holds) => runs.filter(holds).length / runs.length;
const endingsOf = (runs) => runs.map(({ error }) => error?.words);
const shareHotWith = (runs, sort) => shareOf(runs, (run) => wasHotWith(run, sort));

test("the engine agrees with a plain evaluator, with any region size and any budget", () => {
  const runs = seeds(150).map((seed) => compare(seed, generateProgram(seed)));
  expect(shareOf(runs, ({ error, steps }) => !error || steps > 1000)).toBeGreaterThan(1 / 3);
  expect(shareOf(runs, ({ hotSteps }) => hotSteps > 100)).toBeGreaterThan(1 / 6);
  expect(endingsOf(runs)).toEqual(
    expect.arrayContaining([
      undefined,
      "overflow",
      "division by zero",
      "subscript",
      "NEXT without FOR",
      "stopped at the limit",
    ]),
  );
});

test("the engine and the evaluator agree on labels, blocks and procedures, which mostly run long enough to become hot", () => {
  const runs = seeds(40).map((seed) => compare(seed, generateStructured(seed)));
  expect(shareOf(runs, ({ steps }) => steps > 1000)).toBeGreaterThan(0.6);
  expect(shareOf(runs, ({ steps, hotSteps }) => hotSteps > 500 && hotSteps > steps / 10)).toBeGreaterThan(0.5);
  expect(endingsOf(runs)).toEqual(expect.arrayContaining([undefined, "stopped at the limit"]));
  const kinds = "else-if block-else do loop case exit end-sub end-function define shared swap gosub input line-input";
  expect(runs.flatMap((run) => [...run.kinds])).toEqual(expect.arrayContaining(kinds.split(" ")));
});

test("the engine and the evaluator agree on qbasic programs, whose fractions and strings reach hot code", () => {
  const runs = seeds(30).map((seed) => compare(seed, generateQbasic(seed)));
  expect(shareOf(runs, ({ steps, hotSteps }) => hotSteps > 500 && hotSteps > steps / 4)).toBeGreaterThan(1 / 3);
  expect(endingsOf(runs)).toEqual(
    expect.arrayContaining([undefined, "overflow", "division by zero", "needs a number"]),
  );
});

test("the engine and the evaluator agree on hot loops whose whole numbers grow large or become fractions", () => {
  const runs = seeds(50).map((seed) => compare(seed, generateNumberKernel(seed)));
  expect(shareHotWith(runs, "fraction")).toBeGreaterThan(1 / 4);
  expect(shareHotWith(runs, "large")).toBeGreaterThan(1 / 10);
});

test("the engine and the evaluator agree on hot loops that read, gather and compare strings", () => {
  const runs = seeds(40).map((seed) => compare(seed, generateStringKernel(seed)));
  expect(shareHotWith(runs, "string")).toBeGreaterThan(1 / 3);
});

test.each(Object.keys(FEATURES))("the engine and the evaluator agree on structured programs without %s", (feature) => {
  for (const seed of [1, 2]) compare(seed, generateStructured(seed, { [feature]: false }));
});
