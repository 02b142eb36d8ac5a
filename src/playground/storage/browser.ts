// The browser may block its storage, or have no room in it. These functions reach it without throwing.

/** A storage is undefined if the browser blocks it. */
export type Storages = Readonly<Record<"local" | "session", Storage | undefined>>;

const BOOKMARK_PREFIX = "tinybasic:open:";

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

/** Returns what a page has bookmarked under this name: in this tab for a reload, and then in any tab for a new visit. */
export const readBookmark = ({ session, local }: Storages, name: string): string[] =>
  [session, local].flatMap((storage) => storage?.getItem(BOOKMARK_PREFIX + name) ?? []);

export function writeBookmark({ session, local }: Storages, name: string, choice: string): void {
  for (const storage of [session, local]) tryToStore(storage, BOOKMARK_PREFIX + name, choice);
}
