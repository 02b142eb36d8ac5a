import { Random } from "../vm/devices/random.js";
import type { Heading, Point, Size, Task } from "./world.js";
import { edgeKey, HEADINGS, isInside, keyOf, neighbour, turned } from "./world.js";

const LARGEST_SIDE = 12;
const LONGEST_TRAIL = 30;

interface Trail {
  readonly heading: Heading;
  /** The corners run from the start to home. */
  readonly corners: Point[];
  /** The keys of the edges between those corners. */
  readonly edges: Set<number>;
}

/** Makes worlds of the follow-the-trail task. A seed always gives the same ones, and a smaller count the first of them. */
export function* generateTrails(count: number, seed: number): Generator<Task> {
  const random = new Random(seed);
  const between = (least: number, most: number): number => least + random.below(most - least + 1);
  const pick = <Item>(items: readonly Item[]): Item => items[random.below(items.length)] as Item;
  const chance = (percent: number): boolean => random.below(100) < percent;
  const anyCorner = ({ avenues, streets }: Size): Point => ({ x: between(1, avenues), y: between(1, streets) });

  /** Makes a walk that avoids itself and the corner behind its start. It has no edges if it is boxed in at once. */
  function walk(size: Size): Trail {
    let corner = anyCorner(size);
    const trail: Trail = { heading: pick(HEADINGS), corners: [corner], edges: new Set() };
    const used = new Set([keyOf(corner), keyOf(neighbour(corner, turned(trail.heading, 2)))]);
    const isFree = (next: Point): boolean => isInside(next, size) && !used.has(keyOf(next));
    for (let left = chance(8) ? 1 : between(2, LONGEST_TRAIL); left > 0; left--) {
      const open = HEADINGS.filter((way) => isFree(neighbour(corner, way)));
      if (open.length === 0) break;
      const way = pick(open);
      trail.edges.add(edgeKey(corner, way));
      corner = neighbour(corner, way);
      trail.corners.push(corner);
      used.add(keyOf(corner));
    }
    return trail;
  }

  function make(name: string): Task {
    const size = { avenues: between(2, LARGEST_SIDE), streets: between(2, LARGEST_SIDE) };
    let trail = walk(size);
    while (trail.edges.size === 0) trail = walk(size);
    const { corners, heading } = trail;
    const [start, home] = [corners[0] as Point, corners.at(-1) as Point];
    const behind = neighbour(start, turned(heading, 2));
    const rearDecoy = isInside(behind, size) && chance(60) ? behind : undefined;

    const decoys = new Map<number, number>(rearDecoy ? [[keyOf(rearDecoy), 1]] : []);
    const taken = new Set([...corners, behind].map(keyOf));
    for (let left = between(0, 6); left > 0; left--) {
      const corner = chance(70) ? neighbour(pick(corners), pick(HEADINGS)) : anyCorner(size);
      if (isInside(corner, size) && !taken.has(keyOf(corner))) decoys.set(keyOf(corner), 1);
    }
    const beepers = new Map([...decoys, ...corners.slice(1).map((corner): [number, number] => [keyOf(corner), 1])]);
    beepers.set(keyOf(home), 2);

    const bag = chance(50) ? 0 : between(1, 5);
    const walls = buildWalls(trail, size, new Set([keyOf(start), ...beepers.keys()]), rearDecoy !== undefined);
    return {
      name,
      world: { ...size, robot: { ...start, heading, bag }, walls, beepers },
      goal: {
        robot: { ...home, heading: "N", bag: 0 },
        beepers: new Map(decoys).set(keyOf(home), corners.length + bag),
        avoid: rearDecoy && new Set([keyOf(rearDecoy)]),
      },
    };
  }

  /** Walls off whatever could mislead beside the trail, except the decoy behind the start, and adds random walls. */
  function buildWalls(trail: Trail, size: Size, misleading: ReadonlySet<number>, hasRearDecoy: boolean): Set<number> {
    const { corners, edges, heading } = trail;
    const open = new Set(edges);
    if (hasRearDecoy) open.add(edgeKey(corners[0] as Point, turned(heading, 2)));
    const density = pick([0, 15, 50, 100]);
    const walls = new Set<number>();
    for (const corner of corners) {
      for (const way of HEADINGS) {
        const beside = neighbour(corner, way);
        if (!isInside(beside, size) || open.has(edgeKey(corner, way))) continue;
        if (misleading.has(keyOf(beside)) || chance(density)) walls.add(edgeKey(corner, way));
      }
    }
    return walls;
  }

  for (let index = 1; index <= count; index++) yield make(`trail-${index}`);
}
