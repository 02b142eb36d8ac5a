import { LIMITS } from "../../text/limits.js";
import type { Goal, RobotGoal, Task, World } from "../world.js";
import { asksAnything, describePoint, INFINITE, pointOf } from "../world.js";
import { GOAL_HEADING } from "./wld-reader.js";

/** Writes each place on a line of its own, in order, between a pair of brackets. */
function block(brackets: "[]" | "{}", keys: Iterable<number>, suffixOf = (_key: number): string => ""): string {
  const items = [...keys].sort((a, b) => a - b).map((key) => `    ${describePoint(pointOf(key))}${suffixOf(key)}`);
  return items.length === 0 ? brackets : `${brackets[0]}\n${items.join(",\n")}\n${brackets[1]}`;
}

function robotTuple({ x, y, heading, bag }: RobotGoal): string {
  const members = heading ? [x, y, `'${heading}'`, bag === Infinity ? INFINITE : bag] : [x, y];
  return `(${members.filter((member) => member !== undefined).join(", ")})`;
}

/** Drops the layout of a text that would otherwise be too long to be read again. */
const fitted = (text: string): string => (text.length > LIMITS.fileBytes ? text.replace(/\n? +/g, "") : text);

/** Writes a world, or the parts of one that make a goal, as a RUR-PLE `.wld` file. */
export function writeWorld(parts: Goal & Partial<Omit<World, keyof Goal>>): string {
  const { avenues, streets, robot, walls, beepers, avoid, detectable } = parts;
  const settings = {
    avenues,
    streets,
    robot: robot && robotTuple(robot),
    walls: walls && block("[]", walls),
    beepers: beepers && block("{}", beepers.keys(), (key) => `: ${beepers.get(key)}`),
    avoid: avoid && block("[]", avoid),
    detectable: detectable?.size ? block("[]", detectable) : undefined,
  };
  const lines = Object.entries(settings).flatMap(([key, value]) => (value === undefined ? [] : `${key} = ${value}\n`));
  return fitted(lines.join(""));
}

/** Writes a world and its goal as one `.wld` file. Without a goal, the file is one that RUR-PLE can read. */
export function writeTaskFile({ world, goal }: Pick<Task, "world" | "goal">): string {
  if (!asksAnything(goal)) return writeWorld(world);
  const { robot, beepers, avoid, detectable } = goal;
  return fitted(`${writeWorld(world)}\n${GOAL_HEADING}\n${writeWorld({ robot, beepers, avoid, detectable })}`);
}
