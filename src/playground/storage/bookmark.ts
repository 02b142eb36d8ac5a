import { identityOf } from "../../exports/robot.js";
import type { PageData, Work } from "../types.js";

/** A storage is undefined if the browser blocks it. */
export type Storages = Readonly<Record<"local" | "session", Storage | undefined>>;

function storageNamed(name: "localStorage" | "sessionStorage"): Storage | undefined {
  try {
    window[name].key(0);
    return window[name];
  } catch {
    return undefined;
  }
}

export const openStorages = (): Storages => ({
  local: storageNamed("localStorage"),
  session: storageNamed("sessionStorage"),
});

/** Returns false if storage is blocked or full. That is reported only when the user's own work does not fit. */
export function tryToStore(storage: Storage | undefined, key: string, text: string): boolean {
  try {
    storage?.setItem(key, text);
    return storage !== undefined;
  } catch {
    return false;
  }
}

export const keysUnder = (storage: Storage | undefined, prefix: string): string[] =>
  Array.from({ length: storage?.length ?? 0 }, (_, index) => storage?.key(index) ?? "").filter((key) =>
    key.startsWith(prefix),
  );

/** A bookmark records what a page has open: in this tab for a reload, and in any tab for a new visit. */
export interface Bookmark {
  read(): string[];
  write(choice: string): void;
}

export function createBookmark(page: string, { session, local }: Storages): Bookmark {
  const key = `tinybasic:open:${page}`;
  return {
    read: () => [session, local].flatMap((storage) => storage?.getItem(key) ?? []),
    write(choice) {
      for (const storage of [session, local]) tryToStore(storage, key, choice);
    },
  };
}

export const WELCOME: Work = {
  name: "welcome.bas",
  text: `' Press Run. Then change something, and run it again.
PRINT "Hello! I can count:"
FOR I = 1 TO 5
  PRINT I; " squared is "; I * I
NEXT I

INPUT "What is your favourite number"; N
PRINT "Good choice! Twice that is "; N * 2
`,
};

/** A handout is a page that a teacher has made for students. */
export const isHandout = ({ lessons, exercises }: PageData): boolean => Boolean(lessons && !exercises);

/** Tells a page from others that share its storage. */
export const pageIdOf = (data: PageData): string =>
  isHandout(data) ? (data.lessons ?? []).map(({ id }) => id).join("+") : identityOf(data.work);
