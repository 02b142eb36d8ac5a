import type { Lesson } from "../../exports/robot.js";
import { tryToStore } from "./browser.js";
import { FORMAT_VERSION, parseObject } from "./format.js";

export interface Progress {
  /** The learner has changed the starter and had it marked. */
  readonly tried?: boolean;
  readonly done?: boolean;
  /** This is the key of the program that was last open as the lesson's work. */
  readonly work?: string;
}

const KEY_PREFIX = "tinybasic:lesson:";

/** Stores each lesson's progress under its own key. What storage refuses lasts as long as the tab. */
export class ProgressStore {
  private readonly unstored = new Map<string, Progress>();

  constructor(private readonly storage: Storage | undefined) {}

  of({ id }: Lesson): Progress {
    return { ...this.stored(id), ...this.unstored.get(id) };
  }

  /** Adds to what any tab has stored. An entry that cannot be read, such as a newer release's, is left as it is. */
  record({ id }: Lesson, change: Progress): void {
    const [stored, changes] = [this.stored(id), { ...this.unstored.get(id), ...change }];
    this.unstored.set(id, changes);
    const text = JSON.stringify({ version: FORMAT_VERSION, ...stored, ...changes });
    if (stored && tryToStore(this.storage, KEY_PREFIX + id, text)) this.unstored.delete(id);
  }

  private stored(id: string): Progress | undefined {
    const text = this.storage?.getItem(KEY_PREFIX + id);
    try {
      const entry = text ? parseObject(text) : { version: FORMAT_VERSION };
      return entry.version === FORMAT_VERSION ? (entry as Progress) : undefined;
    } catch {
      return undefined;
    }
  }
}
