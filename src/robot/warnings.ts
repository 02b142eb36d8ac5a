import type { Program } from "../program/program.js";
import { constantRandoms, unsetVariables } from "../program/warnings.js";
import { type Diagnostic, inFileOrder } from "../syntax/diagnostic.js";
import { usesRobot } from "./words.js";

/** What `run` warns of, since it would otherwise mean a silently wrong result: RND(1), and a misspelt sensor. */
export function warningsBeforeRun(program: Program): Diagnostic[] {
  return [...constantRandoms(program), ...(usesRobot(program) ? unsetVariables(program) : [])].sort(inFileOrder);
}
