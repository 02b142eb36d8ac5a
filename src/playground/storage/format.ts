// Links and stored programs share one format, which every later release must open. docs/playground.md describes it.

import { strFromU8, strToU8 } from "fflate";
import { check } from "../../index.js";
import type { SavedWorld, TextFile, Work } from "../types.js";

export const FORMAT_VERSION = 1;
/** A program that has no name gets this one. */
export const UNNAMED = "program.bas";

const DAMAGED = "it is damaged or incomplete";

type Fields = Readonly<Record<string, unknown>>;

export const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;

const isFile = (value: unknown): value is TextFile & Fields =>
  isObject(value) && typeof value.name === "string" && typeof value.text === "string";

const isWorld = (value: unknown): value is SavedWorld =>
  isFile(value) && (value.goal === undefined || typeof value.goal === "string");

export function parseObject(json: string): Fields {
  try {
    const value: unknown = JSON.parse(json);
    if (isObject(value)) return value;
  } catch {
    // The parser's words would mean nothing to the user.
  }
  throw new Error(DAMAGED);
}

export function checkVersion(version: unknown): void {
  if (version === FORMAT_VERSION) return;
  const isNewer = typeof version === "number" && version > FORMAT_VERSION;
  throw new Error(isNewer ? "it was made by a newer release of Tiny BASIC" : DAMAGED);
}

/** Validates a program and keeps its unknown fields. Throws an error with the reason if it is not valid. */
export function asWork(value: unknown): Work {
  if (!isFile(value) || (value.world !== undefined && !isWorld(value.world))) throw new Error(DAMAGED);
  if (value.dialect !== undefined && typeof value.dialect !== "string") throw new Error(DAMAGED);
  const work: Work = value;
  // The library throws for a dialect that it lacks.
  check("", { dialect: work.dialect });
  return work;
}

/** Applies the change, and keeps the fields that this release does not know. */
export function updated(old: Work, change: Partial<Work>): Work {
  const { world } = change;
  const isSameName = world && old.world?.name === world.name;
  return { ...old, ...change, ...(isSameName && { world: { ...old.world, ...world, goal: world.goal } }) };
}

export const isSameWorld = (a: SavedWorld | undefined, b: SavedWorld | undefined): boolean =>
  a?.name === b?.name && a?.text === b?.text && a?.goal === b?.goal;

/** A link opens its program in the editor, or in the playing view. */
export type LinkKind = "program" | "play";

const MOST_MEBIBYTES = 1;
const MOST_BYTES = MOST_MEBIBYTES * 2 ** 20;
const TOO_LARGE = `it is larger than a link's limit of ${MOST_MEBIBYTES} MiB`;
/** Deflate packs about a thousand bytes into one at best, so a slice of this size cannot inflate far past the limit. */
const SLICE_BYTES = 1024;

export const isLink = (fragment: string, kind: LinkKind = "program"): boolean => fragment.startsWith(`#${kind}=`);

const toBase64Url = (bytes: Uint8Array): string =>
  btoa(strFromU8(bytes, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");

const fromBase64Url = (text: string): Uint8Array<ArrayBuffer> =>
  strToU8(atob(text.replaceAll("-", "+").replaceAll("_", "/")), true).slice();

/** Decompresses the bytes as UTF-8. Returns undefined as soon as the text passes the limit. */
async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<string | undefined> {
  let offset = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset < bytes.length) controller.enqueue(bytes.subarray(offset, offset + SLICE_BYTES));
      else controller.close();
      offset += SLICE_BYTES;
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream("deflate")).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  for (let size = 0; ; ) {
    const { done, value } = await reader.read();
    if (done) return text + decoder.decode();
    size += value.length;
    if (size > MOST_BYTES) return reader.cancel().then(() => undefined);
    text += decoder.decode(value, { stream: true });
  }
}

/** Returns the URL fragment, with its `#`, that carries the work. Rejects if the work is too large. */
export async function writeLink(work: Work, kind: LinkKind = "program"): Promise<string> {
  const json = new Blob([JSON.stringify(work)]);
  if (json.size > MOST_BYTES) throw new Error(TOO_LARGE);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  return `#${kind}=${FORMAT_VERSION}.${toBase64Url(new Uint8Array(packed))}`;
}

/** Reads the work in a URL fragment. Rejects with the reason if this release cannot open it. */
export async function readLink(fragment: string): Promise<Work> {
  // Punctuation after the payload comes from the sentence in which the link was sent.
  const [, version, payload = ""] = /^#\w+=(\d+)\.([\w-]*)/.exec(fragment) ?? [];
  checkVersion(Number(version));
  let json: string | undefined;
  try {
    json = await inflate(fromBase64Url(payload));
  } catch {
    throw new Error(DAMAGED);
  }
  if (json === undefined) throw new Error(TOO_LARGE);
  return asWork(parseObject(json));
}
