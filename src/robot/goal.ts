import { summarise } from "../text/diagnostic.js";
import { baseName } from "../text/source.js";
import { counted } from "../text/wording.js";
import type { Outcome } from "../vm/drive.js";
import type { Robot } from "./robot.js";
import { TURN_OFF } from "./words.js";
import type { Goal, World } from "./world.js";
import { asksAnything, COMPASS, describeBag, describePoint, keyOf, neighbour, pointOf, turned } from "./world.js";

/** Names the first forbidden corner that the robot moved onto. Starting on one is allowed. */
function whyTrespassed({ start, entered, goal: { avoid } }: Robot): string | undefined {
  const key = avoid && [...entered].find((corner) => avoid.has(corner));
  if (key === undefined) return undefined;
  const trespass = pointOf(key);
  const behind = neighbour(start.robot, turned(start.robot.heading, 2));
  return key === keyOf(behind) && start.beepers.has(key)
    ? `Reeborg stepped onto the decoy at ${describePoint(trespass)}, behind its start`
    : `Reeborg stepped onto ${describePoint(trespass)}, a corner that it must avoid`;
}

function whyEndIsWrong({ robot, beepers }: World, goal: Goal): string | undefined {
  const wanted = goal.robot ?? robot;
  const { heading = robot.heading, bag = robot.bag } = wanted;
  if (keyOf(robot) !== keyOf(wanted))
    return `Reeborg ended at ${describePoint(robot)}, but should be at ${describePoint(wanted)}`;
  if (robot.bag !== bag)
    return `Reeborg ended with ${describeBag(robot.bag)} in its bag, but should have ${bag === Infinity ? describeBag(bag) : bag}`;
  for (const key of goal.beepers ? [...beepers.keys(), ...goal.beepers.keys()] : []) {
    const [found, due] = [beepers.get(key) ?? 0, goal.beepers?.get(key) ?? 0];
    if (found !== due)
      return `the corner ${describePoint(pointOf(key))} has ${counted(found, "beeper")}, but should have ${due}`;
  }
  if (robot.heading === heading) return undefined;
  return `Reeborg ended facing ${COMPASS[robot.heading].name}, but should face ${COMPASS[heading].name}`;
}

/**
 * Says why a run has not met the robot's goal, or gives undefined if it has. `failure` is whatever else went wrong
 * with the run. Entering a forbidden corner is reported ahead of that, since later failures usually follow from it.
 */
export function whyGoalIsMissed<Failure>(robot: Robot, failure: Failure | undefined): string | Failure | undefined {
  const early = whyTrespassed(robot) ?? failure;
  if (early !== undefined) return early;
  if (!robot.isOff) return `the program ended, but never turned the robot off with ${TURN_OFF}`;
  return whyEndIsWrong(robot.world, robot.goal);
}

const EARLY_ENDINGS: Partial<Record<Outcome["reason"], string>> = {
  failed: "the run ended with an error",
  interrupted: "the run was interrupted",
};

/** Tells the user whether a run that stopped for this reason met the goal. Gives undefined if there is no goal. */
export function verdictOn(
  robot: Robot,
  reason: Outcome["reason"] = "ended",
): { readonly isMet: boolean; readonly text: string } | undefined {
  if (!asksAnything(robot.goal)) return undefined;
  const why = whyGoalIsMissed(robot, robot.isOff ? undefined : EARLY_ENDINGS[reason]);
  return { isMet: !why, text: why ? `The goal is not met: ${why}.` : "The goal is met." };
}

/** Says in a sentence how a run ended. */
export function describeEnding(outcome: Outcome, { isOff, actions }: Robot): string {
  const after = `after ${counted(actions, "action")}`;
  if (outcome.reason === "failed")
    return `Error at ${summarise({ ...outcome.diagnostic, file: baseName(outcome.diagnostic.file) })}`;
  if (outcome.reason === "interrupted") return `The run was interrupted ${after}.`;
  return isOff ? `Reeborg turned itself off ${after}.` : `The program ended ${after}, without ${TURN_OFF}.`;
}
