import {
  BUNDLED_PATH,
  EMPTY_WORLD,
  type Lesson,
  readTask,
  type Task,
  unpackExercise,
  writeTask,
} from "../../exports/robot.js";
import type { Notify, PageData, SavedWorld } from "../types.js";
import { keysUnder, tryToStore } from "./browser.js";
import { isWorldOrGoal, readWorlds, stemOf, tryReading } from "./files.js";

/** The menu lists the groups in this order. */
export const GROUPS = ["Your worlds", "From marking", "This page", "Exercise", "Bundled"] as const;
type Group = (typeof GROUPS)[number];
const [OWN, REPLAY, PAGE, EXERCISE, BUNDLED] = GROUPS;

/** An entry is one version of a world. A change makes a new entry. */
export interface WorldEntry {
  readonly group: Group;
  readonly task: Task;
  readonly saved: SavedWorld;
  /** Storage held this text for the world. Comparing it reveals a change by another tab. */
  readonly stored?: string;
}

export const EMPTY_TASK: Task = { name: "empty.wld", world: EMPTY_WORLD, goal: {} };

const KEY_PREFIX = "tinybasic-world:";
const LONGEST_NAME = 100;

const entryOf = (group: Group, task: Task): WorldEntry => ({ group, task, saved: writeTask(task) });
const isAlike = (one: SavedWorld, other: SavedWorld): boolean => one.text === other.text && one.goal === other.goal;

export const isOwn = ({ group }: WorldEntry): boolean => group === OWN;
export const replayOf = (task: Task): WorldEntry => entryOf(REPLAY, task);

/** Tells whether the entry is this world. One of the user's may have been given a number, if its name was taken. */
export function holds(entry: WorldEntry, world: SavedWorld): boolean {
  const [held, wanted] = [stemOf(entry.saved.name), stemOf(world.name)];
  return isAlike(entry.saved, world) && (held === wanted || (isOwn(entry) && held.replace(/-\d+$/, "") === wanted));
}

/** Holds every world on offer. Each of the user's is stored under its own key, so that tabs do not clash. */
export class WorldStore {
  /** Each change replaces the array. The page's worlds come first, so that none of the user's can hide one. */
  entries: readonly WorldEntry[];
  readonly empty: WorldEntry = entryOf(BUNDLED, EMPTY_TASK);
  /** A program that names no world runs in this one. */
  usual: WorldEntry = this.empty;
  /** These are on offer whichever lesson is open. */
  private readonly common: readonly WorldEntry[];
  private hasWarned = false;

  constructor(
    data: PageData,
    private readonly storage: Storage | undefined,
    private readonly notify: Notify,
  ) {
    this.entries = [this.empty, ...readWorlds(data.worlds, notify).tasks.map((task) => entryOf(BUNDLED, task))];
    this.addGiven(data.work?.world);
    this.common = this.entries;
    this.reload();
  }

  /** Offers this lesson's worlds in place of any other's. */
  useLesson(lesson: Lesson | undefined): void {
    // Most lessons have no worlds, and open sooner if their YAML is not read.
    const hasWorlds = lesson?.exercise.files.some(([name, text]) => isWorldOrGoal({ name, text }));
    const set = lesson && hasWorlds ? unpackExercise(lesson.exercise).tests.flatMap(({ worlds }) => worlds) : [];
    const files = [...new Map(set.map((file) => [file.name, file])).values()];
    const [exercise, own] = [files.map((file) => entryOf(EXERCISE, file.draw(1))), this.entries.filter(isOwn)];
    this.usual = exercise[0] ?? this.empty;
    this.entries = [...exercise, ...this.common];
    this.addGiven(lesson?.starter.world);
    this.entries = [...this.entries, ...own];
  }

  private addGiven(given: SavedWorld | undefined): void {
    const task = given && !this.holding(given) && tryReading(() => readTask(given), this.notify);
    if (task) this.entries = [...this.entries, entryOf(PAGE, task)];
  }

  /** Reads what other tabs have stored. An entry that has not changed stays the same object. */
  reload(): void {
    const { storage, entries } = this;
    const own = keysUnder(storage, KEY_PREFIX)
      .sort()
      .flatMap((key) => {
        const stored = storage?.getItem(key) ?? "";
        try {
          const known = entries.find((entry) => entry.stored === stored);
          return known ?? { ...entryOf(OWN, readTask(JSON.parse(stored))), stored };
        } catch {
          // A damaged world is left as it is, and its name stays taken.
          return [];
        }
      });
    this.entries = [...entries.filter(({ stored }) => stored === undefined), ...own];
  }

  /** Finds a world by its file's name. */
  named(path: string): WorldEntry | undefined {
    const candidates = this.entries.filter(({ group }) => group !== BUNDLED || BUNDLED_PATH.test(path));
    return candidates.find(({ saved }) => stemOf(saved.name) === stemOf(path));
  }

  holding(world: SavedWorld): WorldEntry | undefined {
    const found = this.entries.filter((entry) => holds(entry, world));
    return found.find(({ saved }) => saved.name === world.name) ?? found[0];
  }

  /** Adds the world to the user's, unless it is here already. */
  adopt(task: Task): WorldEntry {
    return this.holding(writeTask(task)) ?? this.add(task, stemOf(task.name));
  }

  /** Changes the world, or a copy if it is not the user's or another tab has changed it. No change gives undefined. */
  change(entry: WorldEntry, task: Task): WorldEntry | undefined {
    const { name } = entry.saved;
    if (isAlike(writeTask(task), entry.saved)) return undefined;
    if (!isOwn(entry)) return this.add(task, `my-${entry === this.empty ? "world" : stemOf(name)}`);
    if (this.isChangedElsewhere(entry)) return this.add(task, stemOf(name));
    const next = this.write({ ...task, name });
    this.entries = [...this.entries.filter((other) => other !== entry), next];
    return next;
  }

  rename(entry: WorldEntry, name: string): WorldEntry {
    const stem = stemOf(name.replace(/[\p{Cc}\s/\\]+/gu, " ").trim()).slice(0, LONGEST_NAME);
    if (stem === "" || stem === stemOf(entry.saved.name)) return entry;
    this.remove(entry);
    return this.add(entry.task, stem);
  }

  remove(entry: WorldEntry): void {
    this.entries = this.entries.filter((other) => other !== entry);
    if (!this.isChangedElsewhere(entry)) this.storage?.removeItem(KEY_PREFIX + entry.saved.name);
  }

  private storedUnder(name: string): string | undefined {
    return this.storage?.getItem(KEY_PREFIX + name) ?? undefined;
  }

  private isChangedElsewhere({ saved, stored }: WorldEntry): boolean {
    return stored !== undefined && (this.storedUnder(saved.name) ?? stored) !== stored;
  }

  private add(task: Task, stem: string): WorldEntry {
    const isTaken = (name: string): boolean =>
      this.storedUnder(name) !== undefined || this.entries.some((entry) => isOwn(entry) && entry.saved.name === name);
    let name = `${stem}.wld`;
    for (let copy = 2; isTaken(name); copy++) name = `${stem}-${copy}.wld`;
    const entry = this.write({ ...task, name });
    this.entries = [...this.entries, entry];
    return entry;
  }

  private write(task: Task): WorldEntry {
    const entry = entryOf(OWN, task);
    const stored = JSON.stringify(entry.saved);
    if (tryToStore(this.storage, KEY_PREFIX + task.name, stored)) return { ...entry, stored };
    if (!this.hasWarned) this.notify("This browser cannot store your world. Download it to keep it.", "error");
    this.hasWarned = true;
    return entry;
  }
}
