import { type BigIntStats, fstatSync, writeSync } from "node:fs";
import { CommandError, codeOf, reasonOf, Status } from "./exit.js";

// Standard output and error share one queue, so they keep their order. Writing straight to the descriptors
// starts faster than Node's streams, and holds a run back when a pipe is slow.

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;
type Descriptor = typeof STDOUT | typeof STDERR;

/** Any pipe takes this many bytes without making its writer wait. */
const PIPE_CAPACITY = 16_384;
/** How long a stalled pipe is waited on before signals get their turn, and how much may queue up meanwhile. */
const PATIENCE_MS = 50;
const MOST_QUEUED = 4 * 1024 * 1024;

const queue: { readonly descriptor: Descriptor; bytes: Uint8Array }[] = [];
const written = { [STDOUT]: 0, [STDERR]: 0 };
const terminals: boolean[] = [];
let queued = 0;
const needReaders = new Set<Descriptor>();

/** Makes the process exit when nobody reads this stream any more, for a command that may never end by itself. */
export function exitWhenClosed(descriptor: Descriptor): void {
  needReaders.add(descriptor);
}

export function isTerminal(descriptor: number): boolean {
  terminals[descriptor] ??=
    fstatSync(descriptor).isCharacterDevice() && process.getBuiltinModule("node:tty").isatty(descriptor);
  return terminals[descriptor];
}

/** Identifies a file by device and inode. These are bigints because Windows's pass 2^53, and its pipes have none. */
export const identityIn = ({ dev, ino }: BigIntStats): string | undefined => (ino === 0n ? undefined : `${dev}:${ino}`);

export const identityAt = (descriptor: number): string | undefined =>
  identityIn(fstatSync(descriptor, { bigint: true }));

export const streamOf = (descriptor: number): NodeJS.WriteStream =>
  descriptor === STDOUT ? process.stdout : process.stderr;

/** Sleeps without letting any event be handled. */
export function nap(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Writes what the descriptor will take now, and gives how many bytes were written or dropped. */
function writeSome(descriptor: Descriptor, bytes: Uint8Array): number {
  // A Windows console needs Node's stream, which converts from UTF-8 and turns escape sequences on.
  if (process.platform === "win32" && isTerminal(descriptor)) {
    streamOf(descriptor).write(bytes);
    return bytes.length;
  }
  try {
    return writeSync(descriptor, bytes);
  } catch (thrown) {
    if (codeOf(thrown) === "EAGAIN") return 0;
    // Nobody is reading any more, which is no fault.
    const isClosed = ["EPIPE", "ECONNRESET", "EOF"].includes(codeOf(thrown) ?? "");
    if (isClosed && needReaders.has(descriptor)) process.exit(Status.success);
    if (isClosed || descriptor === STDERR) return bytes.length;
    discardQueued();
    throw new CommandError(`cannot write the output: ${reasonOf(thrown)}`);
  }
}

function pump(): void {
  let waited = 0;
  for (let next = queue[0]; next && (waited < PATIENCE_MS || queued > MOST_QUEUED); next = queue[0]) {
    const count = writeSome(next.descriptor, next.bytes);
    queued -= count;
    if (count === next.bytes.length) queue.shift();
    else next.bytes = next.bytes.subarray(count);
    if (count > 0) continue;
    const pause = Math.min(0.02 + waited / 4, PATIENCE_MS);
    nap(pause);
    waited += pause;
  }
}

export function write(descriptor: Descriptor, content: string | Uint8Array): void {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  written[descriptor] += bytes.length;
  // Opening Node's stream makes a pipe non-blocking, so that a full one cannot keep Ctrl-C waiting.
  if (written[descriptor] > PIPE_CAPACITY) streamOf(descriptor);
  queue.push({ descriptor, bytes });
  queued += bytes.length;
  if (queue.length === 1 || queued > MOST_QUEUED) pump();
}

/** Lets events be handled, and waits until everything is written or `giveUp` says so. */
export async function drain(giveUp: () => boolean = () => false): Promise<void> {
  do {
    pump();
    await new Promise(setImmediate);
  } while (queue.length > 0 && !giveUp());
}

/** Drains before an exit, if output or a deferred signal may be waiting. An idle turn would go to collecting garbage. */
export async function settle(): Promise<void> {
  if (queue.length > 0 || process.listenerCount("SIGTERM") > 0) await drain();
}

export function discardQueued(): void {
  queue.length = 0;
  queued = 0;
}
