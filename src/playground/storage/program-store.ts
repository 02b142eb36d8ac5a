// This folder keeps the user's work. Programs and worlds go to localStorage, one to a key, so that tabs do not
// overwrite each other. An entry that cannot be read is never changed. This file stores the programs.
//
// - world-store.ts stores the user's worlds, and lists them with those of the page.
// - browser.ts opens the browser's storage, and bookmarks the program that a visit starts on.
// - progress.ts stores which lessons have been tried and done.
// - format.ts validates stored programs, and reads and writes links.
// - files.ts reads world files, and makes the files to download.

import type { Work } from "../types.js";
import { reasonOf } from "../wording.js";
import { keysUnder, tryToStore } from "./browser.js";
import { asWork, checkVersion, FORMAT_VERSION, isObject, parseObject, UNNAMED } from "./format.js";

const KEY_PREFIX = "tinybasic:work:";
const BY_NAME = new Intl.Collator("en", { numeric: true });
const LONGEST_NAME = 100;
const NAME_PARTS = /^(.*?)(?: \(\d+\))?(\.[a-z]\w*)?$/is;

/** An origin names the bundled program that a stored one began as, and the lesson or else the page that it came with. */
export interface Origin {
  readonly page: string;
  readonly name: string;
}

/** This is one of the user's programs, as this tab last saw it. */
export interface StoredProgram {
  readonly key: string;
  readonly work: Work;
  readonly origin?: Origin | undefined;
  /** Storage held this text under the key. Comparing it reveals a change by another tab. */
  readonly stored: string | null;
}

export type StorageFault = "blocked" | "full";

const newKey = (): string => KEY_PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");

const tidyName = (name: string): string =>
  name
    .replace(/[\p{Cc}\s]+/gu, " ")
    .trim()
    .slice(0, LONGEST_NAME) || UNNAMED;

/** Returns the name of a numbered copy, such as `maze (2).bas`. Copy 1 has no number. */
const numbered = (name: string, number: number): string =>
  tidyName(name).replace(NAME_PARTS, number === 1 ? "$1$2" : `$1 (${number})$2`);

const isCopyName = (one: string, other: string): boolean => numbered(one, 1) === numbered(other, 1);

function readEntry(key: string, stored: string): StoredProgram {
  const { version, work, origin } = parseObject(stored);
  checkVersion(version);
  const { page, name } = isObject(origin) ? origin : { page: undefined, name: undefined };
  const isKnown = typeof page === "string" && typeof name === "string";
  return { key, work: asWork(work), origin: isKnown ? { page, name } : undefined, stored };
}

/** Stores each program under its own key. What storage refuses is held in memory, so no method loses work or throws. */
export class ProgramStore {
  private readonly unstored = new Map<string, StoredProgram>();
  /** Each keystroke in another tab calls `readAll`, so an entry is parsed again only if it has changed. */
  private readonly lastRead = new Map<string, StoredProgram>();

  /** `storage` is undefined if the browser blocks it. */
  constructor(private readonly storage: Storage | undefined) {}

  /** Tells why some work is only in memory, if any is. */
  get fault(): StorageFault | undefined {
    if (this.unstored.size === 0) return undefined;
    return this.storage ? "full" : "blocked";
  }

  /** Returns the programs sorted by name, and a reason for each entry that cannot be read. Those are never changed. */
  readAll(): { entries: StoredProgram[]; unreadable: string[] } {
    const entries = [...this.unstored.values()];
    const unreadable: string[] = [];
    for (const key of keysUnder(this.storage, KEY_PREFIX)) {
      if (this.unstored.has(key)) continue;
      try {
        const [known, stored] = [this.lastRead.get(key), this.storedAt(key) ?? ""];
        const entry = known?.stored === stored ? known : readEntry(key, stored);
        this.lastRead.set(key, entry);
        entries.push(entry);
      } catch (thrown) {
        unreadable.push(reasonOf(thrown));
      }
    }
    const sortName = ({ work }: StoredProgram): string => work.name.replace(/\.\w+$/, "");
    entries.sort((a, b) => BY_NAME.compare(sortName(a), sortName(b)));
    return { entries, unreadable };
  }

  /** Returns the programs that began as a bundled one of this name on any page, or that still have its name. */
  begunAs(name: string): StoredProgram[] {
    return this.readAll().entries.filter(({ work, origin }) => origin?.name === name || isCopyName(work.name, name));
  }

  /** Makes a new entry, under a name that no other has. */
  add(work: Work, origin?: Origin): StoredProgram {
    return this.write({ key: newKey(), work: { ...work, name: this.freeName(work.name) }, origin, stored: null });
  }

  /** Adds the work, unless it is already here. Work with no dialect matches an entry with any. */
  adopt(work: Work, hasItsWorld: (held: Work) => boolean = () => true): StoredProgram {
    const holdsIt = ({ work: held }: StoredProgram): boolean =>
      held.text === work.text &&
      isCopyName(held.name, work.name) &&
      (work.dialect === undefined || held.dialect === work.dialect) &&
      hasItsWorld(held);
    return this.readAll().entries.find(holdsIt) ?? this.add(work);
  }

  /** Stores the change. If another tab has changed the entry, that version stays, and this one is stored as a copy. */
  update(entry: StoredProgram, work: Work): StoredProgram {
    if (this.isChangedElsewhere(entry)) {
      this.unstored.delete(entry.key);
      return this.add(work, entry.origin);
    }
    const name = work.name === entry.work.name ? work.name : this.freeName(work.name, entry.key);
    return this.write({ ...entry, work: { ...work, name } });
  }

  /** Deletes the entry. If another tab has changed it, it stays, and the result is false. */
  remove(entry: StoredProgram): boolean {
    this.unstored.delete(entry.key);
    if (this.isChangedElsewhere(entry)) return false;
    this.storage?.removeItem(entry.key);
    for (const waiting of [...this.unstored.values()]) this.update(waiting, waiting.work);
    return true;
  }

  private isChangedElsewhere({ key, stored }: StoredProgram): boolean {
    const present = this.storedAt(key);
    return present !== null && present !== stored;
  }

  private storedAt(key: string): string | null {
    return this.storage?.getItem(key) ?? null;
  }

  private freeName(wanted: string, ownKey?: string): string {
    const taken = new Set(this.readAll().entries.flatMap(({ key, work }) => (key === ownKey ? [] : [work.name])));
    let name = tidyName(wanted);
    for (let number = 2; taken.has(name); number++) name = numbered(wanted, number);
    return name;
  }

  private write(entry: StoredProgram): StoredProgram {
    const { key, work, origin } = entry;
    const stored = JSON.stringify({ origin, ...parseObject(entry.stored ?? "{}"), version: FORMAT_VERSION, work });
    this.unstored.set(key, entry);
    if (!tryToStore(this.storage, key, stored)) return entry;
    this.unstored.delete(key);
    return { ...entry, stored };
  }
}
