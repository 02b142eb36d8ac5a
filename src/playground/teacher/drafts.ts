// Keeps the exercises that a teacher is writing in the browser's storage, and lets the classroom read them as files.

import { type OpenPicture, type PackedExercise, packExercise, type Shelf } from "../../exports/robot.js";
import { tryToStore } from "../storage/browser.js";
import type { TextFile } from "../types.js";

/** A picture is kept in base64. */
export type Content = { readonly text: string } | { readonly base64: string };

/** A draft holds an exercise's files, each under its path from the YAML's folder. */
export type Draft = ReadonlyMap<string, Content>;

const PREFIX = "tinybasic-exercise:";

/** Each file has a key of its own, so that a keystroke writes little, and two tabs can work on one exercise. */
export class DraftStore {
  /** These entries did not fit in the storage, and last only as long as the tab. */
  readonly unsaved = new Map<string, string>();

  constructor(private readonly storage: Storage | undefined) {}

  names(): string[] {
    return [...new Set(this.keysUnder(PREFIX).map((key) => key.slice(PREFIX.length, key.indexOf("/"))))];
  }

  read(name: string): Draft {
    const prefix = `${PREFIX}${name}/`;
    const contentAt = (key: string): Content => JSON.parse(this.unsaved.get(key) ?? this.storage?.getItem(key) ?? "");
    return new Map(this.keysUnder(prefix).map((key) => [key.slice(prefix.length), contentAt(key)]));
  }

  write(name: string, path: string, content: Content): void {
    const [key, value] = [`${PREFIX}${name}/${path}`, JSON.stringify(content)];
    if (tryToStore(this.storage, key, value)) this.unsaved.delete(key);
    else this.unsaved.set(key, value);
  }

  remove(name: string, path: string): void {
    this.unsaved.delete(`${PREFIX}${name}/${path}`);
    this.storage?.removeItem(`${PREFIX}${name}/${path}`);
  }

  /** Stores the draft beside the others, unless it is one of them already, and returns its name. */
  add(wanted: string, draft: Draft): string {
    for (let copy = 1; ; copy++) {
      const name = copy === 1 ? wanted : `${wanted} (${copy})`;
      const held = this.read(name);
      const isHeld = ([path, content]: [string, Content]): boolean =>
        JSON.stringify(held.get(path)) === JSON.stringify(content);
      if (held.size === draft.size && [...draft].every(isHeld)) return name;
      if (held.size > 0) continue;
      for (const [path, content] of draft) this.write(name, path, content);
      return name;
    }
  }

  private keysUnder(prefix: string): string[] {
    const keys = new Set([...Object.keys(this.storage ?? {}), ...this.unsaved.keys()]);
    return [...keys].filter((key) => key.startsWith(prefix)).sort(new Intl.Collator("en", { numeric: true }).compare);
  }
}

export const textOf = (content: Content | undefined): string | undefined =>
  content && "text" in content ? content.text : undefined;

export const folderOf = (path: string): string => path.replace(/[^/]*$/, "");

/** Resolves `.` and `..`, and ignores letter case, as Windows and macOS do. */
function keyOf(path: string): string {
  const plain = path.replace(/\p{Cs}/gu, "").normalize();
  const encoded = plain.toLowerCase().split(/[/\\]/).map(encodeURIComponent).join("/");
  return new URL(`file:///exercise/${encoded}`).pathname.replace(/\/$/, "");
}

function contentAt(draft: Draft, path: string): Content | undefined {
  const key = keyOf(path);
  return draft.get(path) ?? [...draft].find(([each]) => keyOf(each) === key)?.[1];
}

/** Reads the draft as a disk is read. `bundled:NAME` is one of the page's `worlds`. */
export function shelfOf(draft: Draft, worlds: readonly TextFile[]): Shelf {
  return {
    read: (path) => textOf(contentAt(draft, path)) ?? worlds.find(({ name }) => path === `bundled:${name}`)?.text,
    list(folder) {
      const key = keyOf(folder);
      const inside = [...draft.keys()].filter((path) => keyOf(`${path}/..`) === key);
      return inside.length > 0 ? inside.map((path) => path.replace(/^.*\//s, "")) : undefined;
    },
  };
}

export const picturesIn =
  (draft: Draft): OpenPicture =>
  (folder, name) => {
    const content = contentAt(draft, folder + name);
    if (!content || "text" in content) throw new Error("it is not among the exercise's files");
    return { size: atob(content.base64).length, base64: () => content.base64 };
  };

/** Picks the exercise's own file among these paths. Throws if there is none, or if the choice is not clear. */
export function yamlAmong(paths: readonly string[]): string {
  const all = paths.filter((path) => /\.ya?ml$/i.test(path));
  const usual = all.filter((path) => /(?:^|\/)exercise\.yaml$/i.test(path));
  const [path, other] = usual.length > 0 ? usual : all;
  if (path === undefined) throw new Error("an exercise needs a .yaml file, and there is none");
  if (other !== undefined) throw new Error(`${path} and ${other} are both exercises; open one at a time`);
  return path;
}

/** Throws an ExerciseError or a WorldError if the exercise has a fault. */
export const packDraft = (draft: Draft, worlds: readonly TextFile[]): PackedExercise =>
  packExercise(yamlAmong([...draft.keys()]), shelfOf(draft, worlds));
