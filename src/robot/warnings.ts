import type { Program } from "../program/program.js";
import { constantRandoms, emptyBranches, unsetVariables } from "../program/warnings.js";
import { type Diagnostic, inFileOrder } from "../syntax/diagnostic.js";
import { usesRobot } from "./words.js";

/** What `run` warns of, since it would otherwise mean a silently wrong result: RND(1), a block IF, a misspelt sensor. */
export function warningsBeforeRun(program: Program): Diagnostic[] {
  return [
    ...constantRandoms(program),
    ...emptyBranches(program),
    ...(usesRobot(program) ? unsetVariables(program) : []),
  ].sort(inFileOrder);
}
