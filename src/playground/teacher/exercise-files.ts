// Turns the files that a teacher drops into a draft, and a draft into a .zip.
import { strFromU8, strToU8, zipSync } from "fflate";
import { type NamedBytes, readZip } from "../../exports/robot.js";
import { readText } from "../../index.js";
import { isWorldOrGoal, stemOf } from "../storage/files.js";
import { type Content, type Draft, folderOf, textOf, yamlAmong } from "./drafts.js";
import { reading } from "./steps.js";

const PICTURE = /\.(?:png|jpe?g|gif|webp|avif|bmp|svg)$/i;
const CLUTTER = /(?:^|\/)(?:\.|__MACOSX\/)|\/$/;
const ZIP = /\.zip$/i;

export async function contentOf({ name, bytes }: NamedBytes): Promise<Content> {
  if (PICTURE.test(name)) return { base64: btoa(strFromU8(bytes, true)) };
  const text = await reading(name, () => readText(new Blob([bytes.slice()])));
  return { text: text.replace(/\r\n?/g, "\n") };
}

/** Whether the text has this path as a whole, and not as a part of a longer one. */
function mentions(text: string, path: string): boolean {
  const escaped = path.normalize().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const plain = text.normalize().replaceAll("\\", "/");
  const pattern = `(?<![\\w./-])(?:\\./)?(?:${escaped}|${escaped.replaceAll(" ", "%20")})/?(?![\\w/-]|\\.\\w)`;
  return new RegExp(pattern, "iu").test(plain);
}

/** Whether a file of the exercise names this one. A world is also named by its folder, and a goal by its world. */
function isNamed(file: string, by: string, text: string): boolean {
  const home = folderOf(by);
  const path = file.startsWith(home) ? file.slice(home.length) : home.replace(/[^/]+/g, "..") + file;
  if (!isWorldOrGoal({ name: path, text })) return mentions(text, path);
  const folder = folderOf(path);
  const stem = folder + stemOf(path);
  const names = [path, `${stem}.wld`, `${stem}.w`, ...(folder ? [folder.slice(0, -1)] : [])];
  return names.some((name) => mentions(text, name)) || (folder === "" && /world: *\.\/?\s*$/im.test(text));
}

/**
 * Takes the YAML file, and the files that it or one of those names. The rest are only counted, since a folder may hold
 * students' work too, which must not be stored. The YAML is searched as text, because it may have errors.
 */
export async function draftOf(given: readonly NamedBytes[]): Promise<{ name: string; draft: Draft; leftOut: number }> {
  const zip = given.length === 1 && ZIP.test(given[0]?.name ?? "") ? given[0] : undefined;
  const unpacked = zip ? await reading(zip.name, () => readZip(zip.bytes)) : given;
  const all = unpacked.filter(({ name }) => !CLUTTER.test(name));
  const yaml = await reading("the exercise", async () => yamlAmong(all.map(({ name }) => name)));
  const home = folderOf(yaml);
  const inside = all.filter(({ name }) => name.startsWith(home));
  const files = inside.map(({ name, bytes }) => ({ name: name.slice(home.length), bytes }));
  const draft = new Map<string, Content>();
  const wanted = new Set(files.filter(({ name }) => home + name === yaml));
  for (const file of wanted) {
    const content = await contentOf(file);
    draft.set(file.name, content);
    const text = textOf(content);
    if (text === undefined || isWorldOrGoal({ ...file, text })) continue;
    // The task names pictures and the starter names a world, but only the YAML names programs.
    const mayName = ({ name }: NamedBytes): boolean =>
      home + file.name === yaml || PICTURE.test(name) || isWorldOrGoal({ name, text });
    for (const other of files) if (mayName(other) && isNamed(other.name, file.name, text)) wanted.add(other);
  }
  const name = /([^/]+)\/$/.exec(home)?.[1] ?? (zip?.name ?? yaml).replace(/\.\w+$/, "");
  return { name, draft, leftOut: all.length - draft.size };
}

export function zipOfDraft(draft: Draft): Uint8Array<ArrayBuffer> {
  const bytesOf = (content: Content): Uint8Array =>
    "text" in content ? strToU8(content.text) : strToU8(atob(content.base64), true);
  return new Uint8Array(zipSync(Object.fromEntries([...draft].map(([path, content]) => [path, bytesOf(content)]))));
}
