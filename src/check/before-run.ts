import type { FaultyLines } from "../analysis/faulty-lines.js";
import type { Program } from "../lowering/instructions.js";
import { type Diagnostic, inFileOrder } from "../text/diagnostic.js";
import { misreadCases, misreadConditions } from "./conditions.js";
import { jumpsToNames, missedLabels } from "./labels.js";
import { emptyBranches, joinedInLoop, misusedRandoms, testsForFractions } from "./other-basics.js";
import type { SymbolTest } from "./variables.js";
import { unsetResults, unsetVariables, unsharedArrays, unsharedLocals, warnOfUnshared } from "./variables.js";

function seedsFromAName({ instructions }: Program): boolean {
  return instructions.some(
    ({ operation }) =>
      operation.kind === "command" && operation.word.name === "RANDOMIZE" && operation.args[0]?.kind === "variable",
  );
}

/** Gives the warnings that `run` and `check` share. `isWanted` picks which of the unset names to report. */
export function likelyMistakes(program: Program, isWanted: SymbolTest, faulty?: FaultyLines): Diagnostic[] {
  const jumps = jumpsToNames(program);
  const unshared = faulty?.mayBreakProcedures ? [] : unsharedLocals(program);
  const locals = new Set(unshared.map(({ symbol }) => symbol));
  const isUnexplained: SymbolTest = (array) => !locals.has(array) && !faulty?.mention(array.name);
  const { structured } = program.dialect.syntax;
  const explained = new Set([...locals, ...jumps.map(({ variable }) => variable)]);
  const otherJumps = jumps.filter(({ variable }) => !locals.has(variable));
  return [
    misusedRandoms(program),
    emptyBranches(program),
    joinedInLoop(program),
    testsForFractions(program),
    structured ? misreadConditions(program) : [],
    program.blocks.parts.size > 0 ? misreadCases(program) : [],
    faulty?.mayBreakProcedures ? [] : [...unsetResults(program), ...unsharedArrays(program, isUnexplained)],
    missedLabels(program, otherJumps, faulty),
    unshared.filter(({ symbol }) => !faulty?.mention(symbol.name)).map(warnOfUnshared),
    unsetVariables(program, (symbol) => !explained.has(symbol) && isWanted(symbol)),
  ].flat();
}

/** Matches one letter, with or without a type suffix. Old programs count on such variables starting as 0. */
const SHORT_NAME = /^.[$%&]?$/;

/** Gives the warnings that `run` prints, each of which would otherwise mean a silently wrong result. */
export function warningsBeforeRun(program: Program): Diagnostic[] {
  const usesAddedWords = [...program.bindings.words.keys()].some(({ isAdded }) => isAdded);
  const wantsAll = usesAddedWords || seedsFromAName(program);
  return likelyMistakes(program, ({ name }) => wantsAll || !SHORT_NAME.test(name)).sort(inFileOrder);
}
