// Writes files so that a failure or a signal loses nothing: each is written under a temporary name, and then renamed.

import * as fs from "node:fs";
import path from "node:path";
import { attempt, codeOf, deferEndings, unlessItFails } from "./exit.js";
import { identityOf, statOf, withFile } from "./files.js";
import { identityAt, STDERR, STDOUT, write } from "./streams.js";

const DESCRIPTOR_PATH = /^\/(?:dev|proc\/(\d+)(?:\/task\/\d+)?)\/fd\/(\d+)$/;

/** Finds the file that a path leads to through any symbolic links, whether or not it exists yet. */
function destinationOf(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch (thrown) {
    if (codeOf(thrown) !== "ENOENT") throw thrown;
    if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
    return destinationOf(path.resolve(fs.realpathSync.native(path.dirname(file)), fs.readlinkSync(file)));
  }
}

function replace(file: string, content: string | Uint8Array, old: fs.Stats | undefined): void {
  if (old) fs.accessSync(file, fs.constants.W_OK);
  deferEndings();
  const draft = path.join(path.dirname(file), `.tinybasic-${Math.random().toString(36).slice(2)}.tmp`);
  try {
    withFile(draft, "wx", (descriptor) => {
      // Only a privileged user may give a file away. Anyone else comes to own it, as with any editor.
      if (old) unlessItFails(() => fs.fchownSync(descriptor, old.uid, old.gid));
      if (old) fs.fchmodSync(descriptor, old.mode);
      fs.writeFileSync(descriptor, content);
      fs.fsyncSync(descriptor);
    });
    fs.renameSync(draft, file);
  } catch (thrown) {
    if (statOf(draft)) fs.rmSync(draft);
    throw thrown;
  }
}

/** Finds the open descriptor that an existing path names, through any symbolic links, as /dev/stdout and /dev/fd/3 do. */
function descriptorNamedBy(file: string): { readonly number: number; readonly isOurs: boolean } | undefined {
  const folder = fs.realpathSync.native(path.dirname(file));
  const [, owner, number] = DESCRIPTOR_PATH.exec(path.join(folder, path.basename(file))) ?? [];
  if (number) return { number: Number(number), isOurs: owner === undefined || Number(owner) === process.pid };
  if (!fs.lstatSync(file).isSymbolicLink()) return undefined;
  return descriptorNamedBy(path.resolve(folder, fs.readlinkSync(file)));
}

/** Replaces a file whole or not at all, keeping its mode and any symbolic link to it. */
export function replaceFile(file: string, content: string | Uint8Array): void {
  attempt(`write ${file}`, () => {
    const old = statOf(file);
    // A device or a pipe is written to, never replaced.
    if (old && !old.isFile()) fs.writeFileSync(file, content);
    else replace(destinationOf(file), content, old);
  });
}

/** Works like `replaceFile`, but appends to a file that is open for output, since replacing it would lose its content. */
export function writeFile(file: string, content: string | Uint8Array): void {
  const identity = identityOf(file);
  const stream = ([STDOUT, STDERR] as const).find((descriptor) => identity && identity === identityAt(descriptor));
  const named = !stream && statOf(file)?.isFile() ? descriptorNamedBy(file) : undefined;
  if (stream) write(stream, content);
  else if (named) attempt(`write ${file}`, () => fs.appendFileSync(named.isOurs ? named.number : file, content));
  else replaceFile(file, content);
}

/** Makes a folder and its parents, and gives the outermost one that it had to make, if any. */
export function makeFolder(folder: string): string | undefined {
  return attempt(`make the folder ${folder}`, () => fs.mkdirSync(folder, { recursive: true }));
}
