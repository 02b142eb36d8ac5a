// Reads a .zip in memory. fflate expands each file, but the archive's directory is read here, because fflate's own
// reader notices no password, wrong checksum or false size. The offsets are those of PKWARE's APPNOTE.TXT, section 4.3.
import { decodeText } from "../text/encoding.js";
import { FILE_TOO_LARGE, LIMITS, MEBI } from "../text/limits.js";
import { quoted, withCommas } from "../text/wording.js";

/** The limit on bytes holds for the archive itself, and for all its files together once they are expanded. */
export const ZIP_LIMITS: { readonly entries: number; readonly bytes: number } = { entries: 50_000, bytes: 256 * MEBI };

/** A .zip or a gradebook cannot be used. The message gives the reason, and leaves the caller to name the file. */
export class IntakeError extends Error {}

/** A file, by its path with `/` between the folders. */
export interface NamedBytes {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** A file that is read only when it is needed, or a folder if its name ends in `/`. */
export interface ListedFile {
  readonly name: string;
  /** Whether `read` refuses it for its size. */
  readonly isTooLarge?: boolean;
  read(): Uint8Array;
}

export const isZip = (name: string): boolean => /\.zip$/i.test(name);

interface Header {
  readonly name: string;
  readonly method: number;
  readonly checksum: number;
  readonly size: number;
  readonly start: number;
  readonly end: number;
}

const SIGNATURES = { local: 0x04034b50, central: 0x02014b50, end: 0x06054b50, zip64Locator: 0x07064b50 };
const LONGEST_END_RECORD = 22 + 0xffff;
const IN_ZIP64_FIELD = 0xffffffff;
const STORED = 0;
const DEFLATED = 8;
/** Deflate expands data 1,032 times at most, so a false size is found within 17 MB. */
const CHUNK_BYTES = 16_384;
const DAMAGED = "it is damaged, or is not a .zip";
const BYTE_LIMIT = `the limit of ${ZIP_LIMITS.bytes / MEBI} MiB`;

/** Yields the files of the central directory. It throws a `RangeError` if an offset leads outside the archive. */
function* headersOf(zip: Uint8Array): Generator<Header> {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const u64 = (at: number): number => Number(view.getBigUint64(at, true));
  let last = zip.length - 22;
  while (u32(last) !== SIGNATURES.end) if (zip.length - --last > LONGEST_END_RECORD) throw new IntakeError(DAMAGED);
  const zip64 = last >= 20 && u32(last - 20) === SIGNATURES.zip64Locator ? u64(last - 12) : undefined;
  const count = zip64 === undefined ? u16(last + 10) : u64(zip64 + 32);
  if (count > ZIP_LIMITS.entries)
    throw new IntakeError(`it holds more than the limit of ${withCommas(ZIP_LIMITS.entries)} files and folders`);
  let at = zip64 === undefined ? u32(last + 16) : u64(zip64 + 48);
  for (let index = 0; index < count; index++) {
    if (u32(at) !== SIGNATURES.central) throw new IntakeError(DAMAGED);
    if (u16(at + 8) & 1) throw new IntakeError("it has a password; make the .zip again without one");
    const nameEnd = at + 46 + u16(at + 28);
    const extrasEnd = nameEnd + u16(at + 30);
    // The Zip64 field, whose tag is 1, holds in turn each number that the header leaves out.
    let field = nameEnd;
    while (field < extrasEnd && u16(field) !== 1) field += 4 + u16(field + 2);
    let taken = 0;
    const wide = (place: number): number => (u32(place) === IN_ZIP64_FIELD ? u64(field + 4 + 8 * taken++) : u32(place));
    const [size, packedSize, local] = [wide(at + 24), wide(at + 20), wide(at + 42)];
    if (u32(local) !== SIGNATURES.local) throw new IntakeError(DAMAGED);
    const start = local + 30 + u16(local + 26) + u16(local + 28);
    const name = decodeText(zip.subarray(at + 46, nameEnd), "cp437").text.replaceAll("\\", "/");
    yield { name, method: u16(at + 10), checksum: u32(at + 16), size, start, end: start + packedSize };
    at = extrasEnd + u16(at + 32);
  }
  if (u32(at) === SIGNATURES.central) throw new IntakeError(DAMAGED);
}

function checkedHeadersOf(zip: Uint8Array): Header[] {
  if (zip.length > ZIP_LIMITS.bytes) throw new IntakeError(`it is larger than ${BYTE_LIMIT}`);
  let headers: Header[];
  try {
    headers = [...headersOf(zip)];
  } catch (thrown) {
    throw thrown instanceof RangeError ? new IntakeError(DAMAGED) : thrown;
  }
  if (headers.reduce((sum, { size }) => sum + size, 0) > ZIP_LIMITS.bytes)
    throw new IntakeError(`once expanded, it is larger than ${BYTE_LIMIT}`);
  // Files that shared their data could take any time to expand.
  if (headers.reduce((sum, { start, end }) => sum + end - start, 0) > zip.length) throw new IntakeError(DAMAGED);
  if (headers.some(({ method }) => method !== STORED && method !== DEFLATED))
    throw new IntakeError("it is compressed in an unusual way; make the .zip again with the Deflate method");
  return headers;
}

/**
 * Lists an archive without keeping its bytes, so each file's `read` calls `readArchive` again. Of students' work,
 * only a program or a .zip is ever read, so any other file that is too large for a program is never expanded.
 */
export async function listZip(readArchive: () => Uint8Array, isWork = false): Promise<ListedFile[]> {
  const { Inflate, ZipPassThrough } = await import("fflate/browser");

  function inflate(packed: Uint8Array, size: number): Uint8Array | undefined {
    const bytes = new Uint8Array(size);
    let length = 0;
    const stream = new Inflate((chunk) => {
      // This throws as soon as there are more bytes than were declared.
      bytes.set(chunk, length);
      length += chunk.length;
    });
    // fflate keeps whatever follows the end of the data, and copies it at each push. Real data never grows this much.
    if (packed.length > 2 * size + CHUNK_BYTES) return undefined;
    try {
      for (let at = 0; at < packed.length; at += CHUNK_BYTES) {
        stream.push(packed.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= packed.length);
        if (length === size) break;
      }
    } catch {
      return undefined;
    }
    return bytes.subarray(0, length);
  }

  function checksumOf(bytes: Uint8Array): number {
    const stream = new ZipPassThrough("");
    stream.ondata = () => undefined;
    stream.push(bytes, true);
    return stream.crc >>> 0;
  }

  return checkedHeadersOf(readArchive()).map(({ name, method, checksum, size, start, end }) => {
    const isTooLarge = isWork && size > LIMITS.fileBytes && !isZip(name);
    function read(): Uint8Array {
      if (isTooLarge) throw new IntakeError(FILE_TOO_LARGE);
      const packed = readArchive().subarray(start, end);
      const bytes = method === STORED ? packed : inflate(packed, size);
      if (bytes?.length === size && checksumOf(bytes) === checksum) return bytes;
      throw new IntakeError(`the .zip is damaged at ${quoted(name)}`);
    }
    return { name, isTooLarge, read };
  });
}

/** Gives every file of an archive, or throws an `IntakeError`. The names are not safe to use as paths on a disk. */
export async function readZip(zip: Uint8Array): Promise<NamedBytes[]> {
  const files = await listZip(() => zip);
  return files.filter(({ name }) => !name.endsWith("/")).map(({ name, read }) => ({ name, bytes: read() }));
}
