// Reads files and folders. Every failure becomes a `CommandError` that names the file.
//
// The rest of this folder is the command's other contact with the system. `write-file.ts` replaces a file whole or
// not at all, `wildcards.ts` expands patterns, `streams.ts` queues bytes for standard output and error, `output.ts`
// writes results and messages through that queue, and `exit.ts` ends the process.

import { isUtf8 } from "node:buffer";
import * as fs from "node:fs";
import path from "node:path";
import { type DecodedText, decodeText } from "../../text/encoding.js";
import { decodeFile } from "../../text/file-text.js";
import { LIMITS } from "../../text/limits.js";
import { attempt, CommandError, codeOf, unlessItFails } from "./exit.js";
import { identityIn, nap, STDIN } from "./streams.js";

const CHUNK_SIZE = 65_536;

// A name on the disk need not be UTF-8, as when a Windows archive is unpacked on Linux. In such a name, each byte from
// 0x80 up is held as the lone surrogate U+DC00 plus the byte, so that a path stays a string and still leads to its file.
const BYTE_BASE = 0xdc00;
const HELD_BYTES = /([\udc80-\udcff]+)/gu;

const bytesHeldIn = (run: string): Buffer => Buffer.from([...run].map((held) => held.charCodeAt(0) - BYTE_BASE));

/** Turns a name from the disk into a string that `bytesOfPath` can turn back. */
export function nameFrom(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return String.fromCharCode(...Array.from(bytes, (byte) => (byte < 0x80 ? byte : BYTE_BASE + byte)));
}

export const bytesOfPath = (file: string): Buffer =>
  Buffer.concat(file.split(HELD_BYTES).map((part, index) => (index % 2 ? bytesHeldIn(part) : Buffer.from(part))));

/** Makes a path, or a message with one in it, readable. Bytes that are not UTF-8 are decoded as a file's would be. */
export const legible = (text: string): string => text.replace(HELD_BYTES, (run) => decodeText(bytesHeldIn(run)).text);

/** Describes a file, following symbolic links. It gives undefined if there is nothing there, or no way to tell. */
export const statOf = (file: string): fs.Stats | undefined =>
  unlessItFails(() => fs.statSync(bytesOfPath(file), { throwIfNoEntry: false }));

export const lstatOf = (file: string): fs.Stats | undefined => unlessItFails(() => fs.lstatSync(bytesOfPath(file)));

export const homeFolder = (): string => process.getBuiltinModule("node:os").homedir();

/** Gives a string that is the same for every path to one file. */
export const identityOf = (file: string): string | undefined =>
  unlessItFails(() => identityIn(fs.statSync(bytesOfPath(file), { bigint: true })));

export function isSameFile(a: string, b: string): boolean {
  const identity = identityOf(a);
  return identity !== undefined && identity === identityOf(b);
}

/** Reads to the end or to just past the size limit, since a pipe or device may have no end. */
function readBounded(descriptor: number): Buffer {
  const chunks: Buffer[] = [];
  const chunk = Buffer.allocUnsafe(CHUNK_SIZE);
  for (let total = 0; total <= LIMITS.fileBytes; ) {
    try {
      const count = fs.readSync(descriptor, chunk);
      if (count === 0) break;
      chunks.push(Buffer.from(chunk.subarray(0, count)));
      total += count;
    } catch (thrown) {
      if (codeOf(thrown) === "EOF") break;
      if (codeOf(thrown) !== "EAGAIN") throw thrown;
      nap(5);
    }
  }
  return Buffer.concat(chunks);
}

export function withFile<Result>(file: string, flags: string, use: (descriptor: number) => Result): Result {
  const descriptor = fs.openSync(bytesOfPath(file), flags);
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Reads a text file, or standard input. `name` is what an error calls it. */
export function readText(file: string | typeof STDIN, name: string): DecodedText & { readonly bytes: Uint8Array } {
  const action = `read ${legible(name)}`;
  const bytes = attempt(action, () => (file === STDIN ? readBounded(STDIN) : withFile(file, "r", readBounded)));
  const decoded = decodeFile(bytes);
  if ("refusal" in decoded) throw new CommandError(`cannot ${action}: ${decoded.refusal}`);
  return { ...decoded, bytes };
}

/** Lists the names in a folder, with runs of digits in the order of their values. */
export function namesIn(folder: string): string[] {
  const padded = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  const names = attempt(`read ${legible(folder)}`, () => fs.readdirSync(bytesOfPath(folder), "buffer"));
  return names.map(nameFrom).sort((a, b) => (padded(a) < padded(b) ? -1 : 1));
}

export const pathsIn = (folder: string): string[] => namesIn(folder).map((name) => path.join(folder, name));
