import { check, formatDiagnostic, renumber, run, translate } from "../../../src/index.js";
import { DIALECTS } from "../../../src/language/dialects.js";
import { typeIn } from "../repl.js";

import { expectSame, expectTextOrError } from "./expectations.js";

const isError = ({ severity }) => severity === "error";

export function runBriefly(source, { dialect, answers }) {
  const result = run(source, { dialect, answers, seed: 1, maxSteps: 2000 });
  for (const diagnostic of result.diagnostics) formatDiagnostic(diagnostic);
  return result;
}

export function tryChecking({ source, dialect }) {
  const diagnostics = check(source, { dialect });
  for (const diagnostic of diagnostics) formatDiagnostic(diagnostic);
  return !diagnostics.some(isError);
}

export function tryTranslating({ source, dialect, options }) {
  const translation = translate(source, { ...options, dialect });
  expectTextOrError(translation);
  return translation.text !== undefined;
}

export function tryRenumbering(input) {
  const { source, dialect, options } = input;
  const { text, diagnostics } = renumber(source, { ...options, dialect });
  expectTextOrError({ text, diagnostics });
  if (text === undefined) return false;
  const [before, after] = [runBriefly(source, input), runBriefly(text, input)];
  const ranOutOfSteps = after.diagnostics.at(-1)?.message.includes("maxSteps");
  if (before.ok && !ranOutOfSteps) expectSame("the output after renumbering", before.output, after.output);
  const again = options.from === undefined ? renumber(text, { ...options, dialect }).text : text;
  // Numbers can make a faulty listing valid as standard, and it is then refused as being in the wrong dialect.
  const mayBeRefused = again === undefined && dialect && check(text, { dialect }).some(isError);
  if (!mayBeRefused) expectSame("a second renumbering", text, again);
  return true;
}

export async function trySession({ source, dialect, file }) {
  const settings = {
    dialect: DIALECTS.find(({ name }) => name === dialect),
    stepLimit: { steps: 2000, setBy: "the fuzzer" },
  };
  const { err } = await typeIn(source.split(/\r\n?|\n/), { ...settings, files: { "a.bas": file }, interruptAfter: 3 });
  return !err.includes("error");
}
