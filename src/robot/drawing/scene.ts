import { counted, listed, wrapped } from "../../text/wording.js";
import type { Goal, Point, RobotGoal, Size, World } from "../world.js";
import { COMPASS, describeBag, describePoint, isInside, pointOf } from "../world.js";

/** What a drawing shows. A `Robot` can be drawn as it is, since it implements this. */
export interface Scene {
  readonly start: World;
  readonly goal: Goal;
  /** What a run left of the world, and the keys of the edges that the robot crossed. */
  readonly outcome?: { readonly world: World; readonly track: ReadonlySet<number> } | undefined;
}

const MOST_LISTED = 6;

function listSome(keys: Iterable<number>, noun: string, joiner: "and" | "or", describe = describeKey): string {
  const all = [...keys];
  const rest = all.length > MOST_LISTED ? [counted(all.length - MOST_LISTED, `other ${noun}`)] : [];
  return listed([...all.slice(0, MOST_LISTED).map(describe), ...rest], joiner);
}

const describeKey = (key: number): string => describePoint(pointOf(key));

function describeEnd({ heading, bag, ...corner }: RobotGoal): string {
  const facing = heading ? `, facing ${COMPASS[heading].name}` : "";
  const carrying = bag === undefined ? "" : `, with ${describeBag(bag)} in the bag`;
  return `End at ${describePoint(corner)}${facing}${carrying}.`;
}

function describePiles(beepers: ReadonlyMap<number, number>): string {
  if (beepers.size === 0) return "Leave no beepers.";
  const pile = (key: number): string => `${beepers.get(key)} at ${describeKey(key)}`;
  return `Leave just these beepers: ${listSome(beepers.keys(), "pile", "and", pile)}.`;
}

/** Breaks a drawing's text into lines, but never inside a corner such as (2, 7). */
export const wrapNote = (text: string, width: number): string[] =>
  wrapped(text.replace(/(?<=\(\d+,) /g, "\0"), width).map((line) => line.replaceAll("\0", " "));

/** Gives a sentence for each part that the goal has. */
export function describeGoal({ robot, beepers, avoid, detectable }: Goal): string {
  const sentences = [
    robot && describeEnd(robot),
    beepers && describePiles(beepers),
    avoid?.size && `Never enter ${listSome(avoid, "corner", "or")}.`,
    detectable?.size && `The sensors detect ${listSome(detectable, "corner", "and")}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** The corners that a drawing shows: so many avenues and streets, after skipping some from the west and the south. */
export interface View extends Size {
  readonly skipped: Point;
}

/** A world with more walls, piles and steps of track than this is drawn in part. */
const MOST_MARKS = 50_000;
const SIDE = { least: 20, most: 60, margin: 2 };

function viewAround(centre: Point, side: number, world: Size): View {
  const [avenues, streets] = [Math.min(side, world.avenues), Math.min(side, world.streets)];
  const skip = (middle: number, shown: number, all: number): number =>
    Math.max(0, Math.min(Math.floor(middle - shown / 2), all - shown));
  const skipped = { x: skip(centre.x, avenues, world.avenues), y: skip(centre.y, streets, world.streets) };
  return { avenues, streets, skipped };
}

/** Gives the view of the end, moved if need be to show the goal's corner. */
export function goalViewOf({ start, goal: { robot } }: Scene, end: View): View {
  if (!robot || isInside({ x: robot.x - end.skipped.x, y: robot.y - end.skipped.y }, end)) return end;
  return viewAround(robot, Math.max(end.avenues, end.streets), start);
}

/** Chooses what to draw of the start and of the end: everything, or else the whole track, or else its two ends. */
export function viewsOf({ start, goal, outcome }: Scene): readonly [View, View] {
  const { world, track } = outcome ?? { world: start, track: new Set<number>() };
  const piles = Math.max(start.beepers.size, world.beepers.size, goal.beepers?.size ?? 0);
  if (world.walls.size + piles + track.size + (goal.avoid?.size ?? 0) <= MOST_MARKS) {
    const whole = { avenues: world.avenues, streets: world.streets, skipped: { x: 0, y: 0 } };
    return [whole, whole];
  }
  let [west, east, south, north] = [start.robot.x, start.robot.x, start.robot.y, start.robot.y];
  for (const key of track) {
    const edge = pointOf(key);
    const [x, y] = [(edge.x + 1) / 2, (edge.y + 1) / 2];
    [west, east, south, north] = [Math.min(west, x), Math.max(east, x), Math.min(south, y), Math.max(north, y)];
  }
  const side = Math.max(SIDE.least, Math.ceil(Math.max(east - west, north - south)) + 1 + 2 * SIDE.margin);
  if (side > SIDE.most) return [viewAround(start.robot, SIDE.most, world), viewAround(world.robot, SIDE.most, world)];
  const view = viewAround({ x: (west + east) / 2, y: (south + north) / 2 }, side, world);
  return [view, view];
}
