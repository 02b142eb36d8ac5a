import { type Bounds, describeBounds } from "../../text/bounds.js";
import type { Diagnostic } from "../../text/diagnostic.js";
import { listed, quoted } from "../../text/wording.js";
import { Random } from "../../vm/devices/random.js";
import * as W from "../world.js";
import {
  type Cell,
  IDENTIFYING_KEYS,
  isFilled,
  type Json,
  JsonValues,
  type Members,
  readJson,
} from "./reeborg-json.js";
import { WldScanner } from "./wld-scanner.js";

const DEFAULT_SIZE: W.Size = { avenues: 14, streets: 12 };
/** Older worlds have the longer names. */
const SCRIPTS = ["onload", "pre", "post", "pre_code", "post_code"];
const DETECTABLE_TILES = ["water", "bricks", "fire"];
const FATAL_TILES = ["mud", ...DETECTABLE_TILES];
const RANDOM_ORIENTATION = -1;

/** A world that uses one of these keys is refused. Each has the words for what it would need. */
const UNSUPPORTED = {
  obstacles: "obstacles",
  solid_objects: "obstacles",
  top_tiles: "obstacles",
  pushables: "objects to push",
  bridge: "bridges",
};
const UNSUPPORTED_IN_GOAL = { walls: "walls to build", pushables: UNSUPPORTED.pushables };

/** Reads a world and its goal for one seed. Choices are drawn in the order of reading, so that order must not change. */
class WorldReader {
  /** Whether the seed has had a choice to make. */
  isRandom = false;
  private readonly size: W.Size;
  /** The one kind of object that becomes beepers. */
  private kind: string | undefined;

  constructor(
    private readonly values: JsonValues,
    private readonly top: Members,
    private readonly random: Random,
  ) {
    const side = (json: Json | undefined): number | undefined =>
      json && values.integer(json, W.SIDES, W.SIDE_OUT_OF_BOUNDS);
    this.size = {
      avenues: side(top.get("cols")) ?? DEFAULT_SIZE.avenues,
      streets: side(top.get("rows")) ?? DEFAULT_SIZE.streets,
    };
  }

  read(): { world: W.World; goal: W.Goal } {
    const { values, top } = this;
    const wanted = values.members(top.get("goal"));
    this.refuseAny(top, UNSUPPORTED);
    this.refuseAny(wanted, UNSUPPORTED_IN_GOAL);
    const robot = this.robot();
    const walls = this.walls();
    const beepers = this.piles(top.get("objects"), (count) =>
      count.value === "infinite" ? values.refuse(count, "an infinite pile") : this.within(values.count(count)),
    );
    const all = [...beepers.values()].reduce((sum, count) => sum + count, 0);
    const message = `expected "all" or a number from ${describeBounds(W.BEEPER_COUNTS)}`;
    const finalCount = (count: Json): number =>
      count.value === "all" ? Math.min(all, W.BEEPER_COUNTS.max) : values.integer(count, W.BEEPER_COUNTS, message);
    const ends = this.corners(wanted.get("possible_final_positions"), wanted.get("position"));
    const goal = {
      robot: ends.length > 0 ? this.pick(ends) : undefined,
      beepers: wanted.has("objects") ? this.piles(wanted.get("objects"), finalCount) : undefined,
      avoid: this.cornersTiledWith(FATAL_TILES),
      detectable: this.cornersTiledWith(DETECTABLE_TILES),
    };
    return { world: { ...this.size, robot, walls, beepers }, goal };
  }

  private pick<Item>(items: readonly Item[]): Item {
    this.isRandom ||= items.length > 1;
    return items[this.random.below(items.length)] as Item;
  }

  private within({ min, max }: Bounds): number {
    if (min === max) return min;
    this.isRandom = true;
    // `below` takes a count under 2^31, which only the very widest range exceeds, and by one.
    return min + this.random.below(Math.min(max - min + 1, W.BEEPER_COUNTS.max));
  }

  private refuseAny(members: Members, needs: Readonly<Record<string, string>>): void {
    for (const [key, need] of Object.entries(needs)) {
      const json = members.get(key);
      if (isFilled(json)) this.values.refuse(json, need);
    }
  }

  private corners(possible: Json | undefined, fixed: Json | undefined): W.Point[] {
    const choices = this.values.items(possible);
    const given = choices.length === 0 && isFilled(fixed) ? [fixed] : choices;
    return given.map((json) => this.values.corner(json, this.size));
  }

  private robot(): W.RobotState {
    const { values } = this;
    const [first, second] = values.items(this.top.get("robots"));
    if (second) values.refuse(second, "several robots");
    const robot = values.members(first);
    const position = robot.has("x") || robot.has("y") ? first : undefined;
    const starts = this.corners(robot.get("possible_initial_positions"), position);
    const orientation = robot.get("_orientation") ?? robot.get("orientation");
    const bounds = { min: RANDOM_ORIENTATION, max: W.HEADINGS.length - 1 };
    const turns = orientation
      ? values.integer(orientation, bounds, "an orientation is 0 for east, 1 for north, 2 for west or 3 for south")
      : 0;
    const count = this.countIn(robot.get("objects"));
    const { x, y } = this.pick(starts.length > 0 ? starts : [W.DEFAULT_ROBOT]);
    const heading = this.pick(turns === RANDOM_ORIENTATION ? W.HEADINGS : [W.turned("E", turns)]);
    const bag = !count ? 0 : count.value === "infinite" ? Infinity : this.within(values.count(count));
    return { x, y, heading, bag };
  }

  /** Gives the count in a table such as `{"carrot": 2}`, or undefined if the table holds no objects. */
  private countIn(objects: Json | undefined): Json | undefined {
    const counts = [...this.values.members(objects)].filter(([, { value }]) => value !== 0 && value !== "0");
    for (const [kind, count] of counts) {
      this.kind ??= kind;
      if (kind !== this.kind)
        this.values.refuse(count, `several kinds of object (${quoted(this.kind)} and ${quoted(kind)})`);
    }
    return counts[0]?.[1];
  }

  private piles(table: Json | undefined, read: (count: Json) => number): Map<number, number> {
    const piles = new Map<number, number>();
    for (const { corner, content } of this.values.cells(table)) {
      const count = this.countIn(content);
      if (count) piles.set(W.keyOf(this.values.inside(content, corner, this.size)), read(count));
    }
    return new Map([...piles].filter(([, count]) => count > 0));
  }

  /** Lists each wall or tile. A world that was made smaller in the editor keeps some beyond its border. */
  private scenery(key: string): (Cell & { readonly name: string })[] {
    const cells = this.values.cells(this.top.get(key)).filter(({ corner }) => W.isInside(corner, this.size));
    return cells.flatMap((cell) => this.values.names(cell.content).map((name) => ({ ...cell, name })));
  }

  private walls(): Set<number> {
    const keys = this.scenery("walls").map(({ corner, content, name }) => {
      const heading = W.HEADINGS.find((known) => W.COMPASS[known].name === name);
      return heading
        ? W.edgeKey(corner, heading)
        : this.values.fail(content, `expected "east" or "north", but found ${quoted(name)}`);
    });
    return new Set(keys);
  }

  /** Gives undefined if no corner has such a tile. */
  private cornersTiledWith(kinds: readonly string[]): Set<number> | undefined {
    const keys = this.scenery("tiles").flatMap(({ corner, content, name }) => {
      if (name === "ice") this.values.refuse(content, "ice to slide on");
      return kinds.includes(name) ? W.keyOf(corner) : [];
    });
    return keys.length > 0 ? new Set(keys) : undefined;
  }
}

/** Reads a world of Reeborg's World, which holds its own goal. Throws a WorldError. */
export function readReeborgsWorld(
  name: string,
  text: string,
): { isRandom: boolean; remarks: Diagnostic[]; draw(seed: number): W.Task } {
  const scanner = new WldScanner(text, name);
  const values = new JsonValues(scanner);
  const json = readJson(scanner);
  const top = values.members(json);
  if (json.value === null || (top.size > 0 && !IDENTIFYING_KEYS.some((key) => top.has(key))))
    values.fail(json, `this is not from Reeborg's World: it has none of ${listed(IDENTIFYING_KEYS)}`);
  const readerFor = (seed: number): WorldReader => new WorldReader(values, top, new Random(seed));
  const reader = readerFor(0);
  const sample = reader.read();
  const { isRandom } = reader;

  const remarks: Diagnostic[] = [];
  const scripts = SCRIPTS.filter((key) => isFilled(top.get(key)));
  const script = scripts[0] && top.get(scripts[0]);
  if (script) {
    const message = `the world's script (${listed(scripts)}) was not run, so whatever it adds or checks is missing`;
    remarks.push(scanner.diagnose("warning", script.at, message));
  }
  if (values.items(top.get("robots")).length === 0) {
    const message = `the world has no robot, so Reeborg starts ${W.describePose(W.DEFAULT_ROBOT)}`;
    remarks.push(scanner.diagnose("warning", json.at, message));
  }
  const draw = (seed: number): W.Task => ({ name, ...(isRandom ? readerFor(seed).read() : sample) });
  return { isRandom, remarks, draw };
}
