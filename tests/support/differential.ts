// Runs generated programs in the plain evaluator and on the engine, which must agree. The last three exports are what
// tools/fuzz.js needs for a long search.
import assert from "node:assert/strict";
import { runOnEngine } from "./engine.js";
import { evaluate } from "./evaluator.js";
import { ANSWERS, Dice, generateProgram } from "./generator.js";
import { generateNumberKernel, generateStringKernel } from "./kernel-generator.js";
import { generateQbasic } from "./qbasic-generator.js";
import { generateStructured } from "./structured-generator.js";

/** Runs a program in the evaluator, and on the engine in three ways. Gives what the evaluator saw, and the hot steps. */
export function compare(seed, source) {
  const dice = new Dice(-seed);
  const settings = { answers: ANSWERS, maxSteps: dice.between(5000, 20_000) };
  const expected = evaluate(source, settings);
  const { output, steps, error } = expected;
  const tuning = {
    plainSize: dice.between(1, 100),
    hotSize: dice.pick([300, 2000, 8000, 40_000]),
    warmUp: dice.between(1, 8),
    stepsPerCharacter: 0,
  };
  let hotSteps = 0;
  // A run that ends must need no more steps than the evaluator took.
  const exact = error ? {} : { maxSteps: steps };
  for (const variation of [exact, { tuning }, { tuning, budget: dice.between(1, 200) }]) {
    const result = runOnEngine(source, { ...settings, ...variation });
    const errors = result.diagnostics.map(({ line, column, message }) => ({
      line,
      column,
      words: error && message.includes(error.words) ? error.words : message,
    }));
    try {
      assert.deepEqual({ errors, output: result.output }, { errors: error ? [error] : [], output });
    } catch (thrown) {
      thrown.message = `seed ${seed} with ${JSON.stringify(variation)}\n${source}\n${thrown.message}`;
      throw thrown;
    }
    if (variation.tuning) hotSteps = Math.max(hotSteps, result.counters.hotSteps);
  }
  return { ...expected, hotSteps };
}

const GENERATORS = {
  numbered: generateProgram,
  structured: generateStructured,
  qbasic: generateQbasic,
  numbers: generateNumberKernel,
  strings: generateStringKernel,
};
export const KINDS = Object.keys(GENERATORS);

/** Each seed in turn, from the first, gives one program of each kind. */
export function makeInput(firstSeed, index) {
  const [kind, seed] = [KINDS[index % KINDS.length], firstSeed + Math.floor(index / KINDS.length)];
  return { kind, seed, source: GENERATORS[kind](seed) };
}

/** Gives whether the program reached hot code. */
export const tryInput = async ({ seed, source }) => compare(seed, source).hotSteps > 100;
