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

/** Decompresses a link's payload as UTF-8. Throws a RangeError as soon as the text passes the limit. */
async function inflate(payload: string): Promise<string> {
  const bytes = strToU8(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), true);
  const slices = new ReadableStream<BufferSource>({
    start(controller) {
      for (let at = 0; at < bytes.length; at += SLICE_BYTES) controller.enqueue(bytes.slice(at, at + SLICE_BYTES));
      controller.close();
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream("deflate")).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for (let text = "", size = 0; size <= MOST_BYTES; ) {
    const { done, value } = await reader.read();
    if (done) return text + decoder.decode();
    size += value.length;
    text += decoder.decode(value, { stream: true });
  }
  await reader.cancel();
  throw new RangeError(TOO_LARGE);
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
  const json = await inflate(payload).catch((thrown) => {
    throw thrown instanceof RangeError ? thrown : new Error(DAMAGED);
  });
  return asWork(parseObject(json));
}
