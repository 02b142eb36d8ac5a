import { Random } from "../vm/devices/random.js";
import {
  edgeKey,
  HEADINGS,
  type Heading,
  isInside,
  keyOf,
  neighbour,
  type Point,
  type Size,
  type Task,
  turned,
} from "./world.js";

const LARGEST_SIDE = 12;
const LONGEST_TRAIL = 30;

interface Trail {
  readonly heading: Heading;
  /** The corners run from the start to home. */
  readonly corners: Point[];
  /** The keys of the edges between those corners. */
  readonly edges: Set<number>;
}

/** Makes worlds of the follow-the-trail task. */
class TrailGenerator {
  constructor(private readonly random: Random) {}

  private between(least: number, most: number): number {
    return least + this.random.below(most - least + 1);
  }

  private pick<Item>(items: readonly Item[]): Item {
    return items[this.random.below(items.length)] as Item;
  }

  private chance(percent: number): boolean {
    return this.random.below(100) < percent;
  }

  private anyCorner({ avenues, streets }: Size): Point {
    return { x: this.between(1, avenues), y: this.between(1, streets) };
  }

  /** Makes a walk that avoids itself and the corner behind its start. It has no edges if it is boxed in at once. */
  private walk(size: Size): Trail {
    let corner = this.anyCorner(size);
    const trail: Trail = { heading: this.pick(HEADINGS), corners: [corner], edges: new Set() };
    const used = new Set([keyOf(corner), keyOf(neighbour(corner, turned(trail.heading, 2)))]);
    for (let left = this.chance(8) ? 1 : this.between(2, LONGEST_TRAIL); left > 0; left--) {
      const open = HEADINGS.filter(
        (way) => isInside(neighbour(corner, way), size) && !used.has(keyOf(neighbour(corner, way))),
      );
      if (open.length === 0) break;
      const way = this.pick(open);
      trail.edges.add(edgeKey(corner, way));
      corner = neighbour(corner, way);
      trail.corners.push(corner);
      used.add(keyOf(corner));
    }
    return trail;
  }

  make(name: string): Task {
    const size = { avenues: this.between(2, LARGEST_SIDE), streets: this.between(2, LARGEST_SIDE) };
    let trail = this.walk(size);
    while (trail.edges.size === 0) trail = this.walk(size);
    const { corners, heading } = trail;
    const [start, home] = [corners[0] as Point, corners.at(-1) as Point];
    const behind = neighbour(start, turned(heading, 2));
    const rearDecoy = isInside(behind, size) && this.chance(60) ? behind : undefined;

    const decoys = new Map<number, number>(rearDecoy ? [[keyOf(rearDecoy), 1]] : []);
    const taken = new Set([...corners, behind].map(keyOf));
    for (let left = this.between(0, 6); left > 0; left--) {
      const corner = this.chance(70) ? neighbour(this.pick(corners), this.pick(HEADINGS)) : this.anyCorner(size);
      if (isInside(corner, size) && !taken.has(keyOf(corner))) decoys.set(keyOf(corner), 1);
    }
    const beepers = new Map([...decoys, ...corners.slice(1).map((corner): [number, number] => [keyOf(corner), 1])]);
    beepers.set(keyOf(home), 2);

    const bag = this.chance(50) ? 0 : this.between(1, 5);
    const walls = this.buildWalls(trail, size, new Set([keyOf(start), ...beepers.keys()]), rearDecoy !== undefined);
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
  private buildWalls(
    { corners, edges, heading }: Trail,
    size: Size,
    misleading: ReadonlySet<number>,
    hasRearDecoy: boolean,
  ): Set<number> {
    const open = new Set(edges);
    if (hasRearDecoy) open.add(edgeKey(corners[0] as Point, turned(heading, 2)));
    const density = this.pick([0, 15, 50, 100]);
    const walls = new Set<number>();
    for (const corner of corners) {
      for (const way of HEADINGS) {
        const beside = neighbour(corner, way);
        if (!isInside(beside, size) || open.has(edgeKey(corner, way))) continue;
        if (misleading.has(keyOf(beside)) || this.chance(density)) walls.add(edgeKey(corner, way));
      }
    }
    return walls;
  }
}

/** The same seed always gives the same worlds, and a smaller count gives the first of them. */
export function* generateTrails(count: number, seed: number): Generator<Task> {
  const generator = new TrailGenerator(new Random(seed));
  for (let index = 1; index <= count; index++) yield generator.make(`trail-${index}`);
}
