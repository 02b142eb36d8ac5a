// Runs generated programs in the plain evaluator and on the engine, which must agree. KINDS, makeInput and tryInput
// are for a long search with tools/fuzz.js.
import assert from "node:assert/strict";
import { Machine } from "../../src/vm/machine.js";
import { Runtime } from "../../src/vm/runtime.js";
import { load } from "./engine.js";
import { evaluate } from "./evaluator.js";
import { ANSWERS, Dice, generateProgram } from "./generator.js";
import { generateNumberKernel, generateStringKernel } from "./kernel-generator.js";
import { generateQbasic } from "./qbasic-generator.js";
import { generateStructured } from "./structured-generator.js";

/** Takes a loaded program, since loading it for each run would cost a fifth of the time. */
function runLoaded(program, { maxSteps, tuning, budget = Infinity }) {
  let output = "";
  const write = (text) => {
    output += text;
  };
  const stepLimit = { steps: maxSteps, setBy: "maxSteps" };
  const machine = new Machine(program, new Runtime({ write, seed: 1 }), { tuning, stepLimit });
  for (const answers = [...ANSWERS]; ; ) {
    const { reason, diagnostic } = machine.run(budget);
    if (reason === "budget") continue;
    if (reason !== "input") return { output, diagnostics: diagnostic ? [diagnostic] : [], counters: machine.counters };
    if (answers.length > 0) write(`${answers[0]}\n`);
    assert.equal(machine.answer(answers.shift()), undefined);
  }
}

/** Runs a program in the evaluator, and on the engine in three ways. Gives what the evaluator saw, and the hot steps. */
export function compare(seed, source) {
  const dice = new Dice(-seed);
  const settings = { answers: ANSWERS, maxSteps: dice.between(5000, 20_000) };
  const program = load(source);
  assert.deepEqual(program.errors, [], `seed ${seed} does not load: ${program.errors[0]?.message}\n${source}`);
  const expected = evaluate(program, settings);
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
    const result = runLoaded(program, { ...settings, ...variation });
    const errors = result.diagnostics.map(({ line, column, message }) => ({
      line,
      column,
      words: error && message.includes(error.words) ? error.words : message,
    }));
    try {
      assert.deepEqual({ errors, output: result.output }, { errors: error ? [error] : [], output });
    } catch (thrown) {
      throw new Error(`seed ${seed} with ${JSON.stringify(variation)}\n${source}\n${thrown.message}`);
    }
    if (variation.tuning) hotSteps = Math.max(hotSteps, result.counters.hotSteps);
  }
  return { ...expected, hotSteps };
}

/** Whether a run had more steps with a sort of value than its plain code could have taken. */
export const wasHotWith = ({ steps, hotSteps, stepsWith }, sort) => stepsWith[sort].size > steps - hotSteps + 20;

/** Each kind of program has its share of every ten seeds, and may have a sort of value that should reach hot code. */
const PROGRAMS = {
  numbered: { generate: generateProgram, share: 1 },
  structured: { generate: generateStructured, share: 1 },
  qbasic: { generate: generateQbasic, share: 2, sort: "fraction" },
  numbers: { generate: generateNumberKernel, share: 4, sort: "fraction" },
  strings: { generate: generateStringKernel, share: 2, sort: "string" },
};
export const KINDS = Object.keys(PROGRAMS);
const KINDS_BY_SHARE = KINDS.flatMap((kind) => Array(PROGRAMS[kind].share).fill(kind));

export function makeInput(firstSeed, index) {
  const seed = firstSeed + index;
  const kind = KINDS_BY_SHARE[seed % KINDS_BY_SHARE.length];
  return { kind, seed, source: PROGRAMS[kind].generate(seed) };
}

/** Gives whether the program reached hot code, with its kind's sort of value if that has one. */
export async function tryInput({ kind, seed, source }) {
  const [run, { sort }] = [compare(seed, source), PROGRAMS[kind]];
  return sort ? wasHotWith(run, sort) : run.hotSteps > 100;
}
