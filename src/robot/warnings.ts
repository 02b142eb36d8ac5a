import type { Program } from "../program/program.js";
import { constantRandoms, emptyBranches, seedsFromAName, unsetVariables } from "../program/warnings.js";
import { type Diagnostic, inFileOrder } from "../syntax/diagnostic.js";
import { usesRobot } from "./words.js";

/** What `run` warns of, since it would otherwise mean a silently wrong result. */
export function warningsBeforeRun(program: Program): Diagnostic[] {
  // An unset variable is then likely to be a misspelt sensor, or another BASIC's TIMER.
  const unset = usesRobot(program) || seedsFromAName(program) ? unsetVariables(program) : [];
  return [...constantRandoms(program), ...emptyBranches(program), ...unset].sort(inFileOrder);
}
