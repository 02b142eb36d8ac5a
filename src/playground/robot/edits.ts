// Each edit returns a new task, and leaves the old one unchanged for Undo.

import { type Goal, keyOf, type Point, pointOf, type Task, WORLD_LIMITS, type World } from "../../exports/robot.js";
import { counted } from "../wording.js";
import { type BoardPosition, DIRECTIONS, leftTurnsTo, sideKey } from "./geometry.js";

type Piles = World["beepers"];
type Heading = World["robot"]["heading"];

const withWorld = (task: Task, part: Partial<World>): Task => ({ ...task, world: { ...task.world, ...part } });
export const withGoal = (task: Task, part: Goal): Task => ({ ...task, goal: { ...task.goal, ...part } });
export const withRobot = (task: Task, part: Partial<World["robot"]>): Task =>
  withWorld(task, { robot: { ...task.world.robot, ...part } });

function toggled(keys: ReadonlySet<number> | undefined, key: number, isTakingAway: boolean): Set<number> {
  const changed = new Set(keys);
  if (!changed.delete(key) && !isTakingAway) changed.add(key);
  return changed;
}

function piled(piles: Piles | undefined, corner: Point, more: number): Piles {
  const changed = new Map(piles);
  const count = Math.min((changed.get(keyOf(corner)) ?? 0) + more, WORLD_LIMITS.beepers);
  if (count > 0) changed.set(keyOf(corner), count);
  else changed.delete(keyOf(corner));
  return changed;
}

/** Keeps only what the world and the goal have on the corners whose keys pass the test. */
function keeping({ name, world, goal }: Task, isKept: (key: number) => boolean): Task {
  const piles = (old: Piles): Piles => new Map([...old].filter(([key]) => isKept(key)));
  const [avoid, detectable] = [goal.avoid, goal.detectable].map((keys) => keys && new Set([...keys].filter(isKept)));
  const robot = goal.robot && isKept(keyOf(goal.robot)) ? goal.robot : undefined;
  const beepers = goal.beepers && piles(goal.beepers);
  return { name, world: { ...world, beepers: piles(world.beepers) }, goal: { robot, beepers, avoid, detectable } };
}

const isAt = (robot: Point | undefined, corner: Point): boolean =>
  robot !== undefined && keyOf(robot) === keyOf(corner);
const isBetweenCorners = (key: number, { avenues, streets }: World): boolean => {
  const { x, y } = pointOf(key);
  return x > 0 && y > 0 && x < 2 * avenues && y < 2 * streets;
};

/** Returns the heading after a left turn, or undefined after the last heading. */
const nextHeading = (heading: Heading | undefined): Heading | undefined =>
  DIRECTIONS[heading ? leftTurnsTo(heading) + 1 : 0]?.heading;

function toggleWall(task: Task, { corner, side }: BoardPosition, isTakingAway = false): Task {
  const key = sideKey(corner, side);
  if (!isBetweenCorners(key, task.world)) return task;
  return withWorld(task, { walls: toggled(task.world.walls, key, isTakingAway) });
}

function placeRobot(task: Task, { corner: { x, y } }: BoardPosition): Task {
  const { robot } = task.world;
  return withRobot(task, isAt(robot, { x, y }) ? { heading: nextHeading(robot.heading) ?? "E" } : { x, y });
}

function placeHome(task: Task, { corner: { x, y } }: BoardPosition, isTakingAway: boolean): Task {
  const { robot } = task.goal;
  if (isTakingAway) return withGoal(task, { robot: undefined });
  if (!isAt(robot, { x, y })) return withGoal(task, { robot: { ...robot, x, y } });
  const heading = nextHeading(robot?.heading);
  // Dropping the heading drops the bag too, because a goal's file can name a bag only after a heading.
  return withGoal(task, { robot: heading ? { ...robot, x, y, heading } : { x, y } });
}

function toggleAvoided(task: Task, { corner }: BoardPosition, isTakingAway: boolean): Task {
  const { avoid, detectable } = task.goal;
  const key = keyOf(corner);
  // Only a corner that is to be avoided can be detectable.
  return withGoal(task, {
    avoid: toggled(avoid, key, isTakingAway),
    detectable: detectable && toggled(detectable, key, true),
  });
}

/** Lists what the first task has and the second lacks, such as "2 walls" and "1 pile of beepers". */
export function lossesBetween(before: Task, after: Task): string[] {
  const lost = (sizeOf: (task: Task) => number | undefined, noun: string, rest = ""): string[] => {
    const count = (sizeOf(before) ?? 0) - (sizeOf(after) ?? 0);
    return count > 0 ? [counted(count, noun) + rest] : [];
  };
  return [
    ...lost(({ world }) => world.walls.size, "wall"),
    ...lost(({ world }) => world.beepers.size, "pile", " of beepers"),
    ...lost(({ goal }) => goal.beepers?.size, "pile", " to leave"),
    ...lost(({ goal }) => goal.avoid?.size, "corner", " to avoid"),
    ...(before.goal.robot && !after.goal.robot ? ["the corner to end at"] : []),
  ];
}

/** Removes the wall that was clicked, or else what is on the corner, or else the walls around it. */
function erase(task: Task, position: BoardPosition): Task {
  const { corner, side, isOnSide } = position;
  if (isOnSide && task.world.walls.has(sideKey(corner, side))) return toggleWall(task, position, true);
  const cleared = keeping(task, (key) => key !== keyOf(corner));
  if (isOnSide || lossesBetween(task, cleared).length > 0) return cleared;
  return DIRECTIONS.reduce((rest, direction) => toggleWall(rest, { corner, side: direction }, true), task);
}

/** Drops what no longer fits, and brings the robot inside. */
export function resize(task: Task, size: Partial<World>): Task {
  const world = { ...task.world, ...size };
  const { avenues, streets, robot } = world;
  const walls = new Set([...world.walls].filter((key) => isBetweenCorners(key, world)));
  const inside = { ...robot, x: Math.min(robot.x, avenues), y: Math.min(robot.y, streets) };
  const fits = (key: number): boolean => pointOf(key).x <= avenues && pointOf(key).y <= streets;
  return keeping(withWorld(task, { avenues, streets, walls, robot: inside }), fits);
}

export interface Tool {
  readonly name: string;
  readonly hint: string;
  use(task: Task, position: BoardPosition, isTakingAway: boolean): Task;
}

export const WALL_TOOL: Tool = {
  name: "Wall",
  hint: "Click between corners. Or move with the arrows, and add Shift for a wall.",
  use: toggleWall,
};

export const WORLD_TOOLS: readonly Tool[] = [
  WALL_TOOL,
  {
    name: "Beeper",
    hint: "Click or Enter adds one; with Shift it takes one.",
    use: (task, { corner }, isTakingAway) =>
      withWorld(task, { beepers: piled(task.world.beepers, corner, isTakingAway ? -1 : 1) }),
  },
  { name: "Robot", hint: "Click or Enter puts Reeborg there, and then turns it.", use: placeRobot },
  { name: "Erase", hint: "Click a wall to erase it. Click or Enter clears a corner, and then its walls.", use: erase },
];

export const GOAL_TOOLS: readonly Tool[] = [
  { name: "End at", hint: "Click or Enter sets where to end, and then the heading.", use: placeHome },
  {
    name: "Leave",
    hint: "Click or Enter adds a beeper to leave; Shift takes one.",
    use: (task, { corner }, isTakingAway) =>
      withGoal(task, { beepers: piled(task.goal.beepers, corner, isTakingAway ? -1 : 1) }),
  },
  { name: "Avoid", hint: "Click or Enter marks a corner never to enter.", use: toggleAvoided },
];
