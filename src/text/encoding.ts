// Turns a file's bytes into text and back. A byte-order mark means UTF-16, valid UTF-8 is UTF-8, and anything else is in
// the caller's code page, unless it is a listing with the top bit of every byte set.
import { type Codec, type CodePage, codecFor, type Utf16 } from "./codecs.js";
import { getOrAdd } from "./search.js";

type Encoding = "utf-8" | "top-bit" | Utf16 | CodePage;

/** A file's text, with its byte-order mark, and all else that `encode` needs to give the same bytes back. */
export interface DecodedText {
  readonly text: string;
  readonly encoding: Encoding;
  /** Bytes that pad the end of the file and are not in its encoding. */
  readonly padding?: Uint8Array;
}

const TOP_BIT = 0x80;
const PADDING_BYTES = [0x00, 0x1a];
const LINE_END_BYTES = [0x0a, 0x0d];

const UTF8: Codec = {
  decode: (bytes) => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes),
  encode: (text) => new TextEncoder().encode(text),
};

/** ASCII with the top bit of every byte set, as paper tape and the Apple II kept it. */
const TOP_BIT_ASCII: Codec = {
  decode: (bytes) => UTF8.decode(Uint8Array.from(bytes, (byte) => byte & ~TOP_BIT)),
  encode: (text) => UTF8.encode(text).map((byte) => byte | TOP_BIT),
};

/** The codec for an encoding. It keeps a byte-order mark, and keeps UTF-8's even at the start of a code page's text. */
function codecOf(encoding: Encoding): Codec {
  if (encoding === "utf-8") return UTF8;
  if (encoding === "top-bit") return TOP_BIT_ASCII;
  const codec = codecFor(encoding);
  const read = (bytes: Uint8Array): string => codec.decode(bytes, { stripBOM: false });
  if (encoding.startsWith("utf-16")) return { decode: read, encode: codec.encode };
  const mark = read(UTF8.encode("\uFEFF"));
  return {
    decode: (bytes) => read(bytes).replace(new RegExp(`^${mark}`), "\uFEFF"),
    encode: (text) => codec.encode(text.replace(/^\uFEFF/, mark)),
  };
}

/** Decodes the bytes before `end`, and keeps the rest as padding. */
function decodeAs(encoding: Encoding, bytes: Uint8Array, end = bytes.length): DecodedText {
  return { text: codecOf(encoding).decode(bytes.subarray(0, end)), encoding, padding: bytes.subarray(end) };
}

/** The kind of UTF-16 that a byte-order mark at the start announces. */
export function markedEncodingOf([first, second]: Uint8Array): Utf16 | undefined {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : undefined;
}

/** Reads UTF-16 if a byte-order mark says so, else UTF-8 if the bytes are valid, else the code page. */
export function decodeText(bytes: Uint8Array, codePage: CodePage = "windows-1252"): DecodedText {
  const utf16 = markedEncodingOf(bytes);
  if (utf16)
    return decodeAs(utf16, bytes, bytes.length % 2 && PADDING_BYTES.includes(bytes.at(-1) ?? 0) ? -1 : undefined);
  try {
    return decodeAs("utf-8", bytes);
  } catch {
    return decodeAs(codePage, bytes);
  }
}

function decodeTopBit(bytes: Uint8Array): DecodedText | undefined {
  const end = bytes.findLastIndex((byte) => !PADDING_BYTES.includes(byte) && !LINE_END_BYTES.includes(byte)) + 1;
  if (!bytes.subarray(0, end).every((byte) => byte >= TOP_BIT)) return undefined;
  const decoded = decodeAs("top-bit", bytes, end);
  // A lone word of accented letters has no plain byte either, so a listing must have a space or a line end.
  return /^\s*[!-~]/.test(decoded.text) && /[\r\n ]/.test(decoded.text) ? decoded : undefined;
}

/** Reads a whole file as `decodeText` does, unless it is a top-bit listing. */
export function decode(bytes: Uint8Array, codePage?: CodePage): DecodedText {
  const decoded = decodeText(bytes, codePage);
  const isUnicode = decoded.encoding === "utf-8" || decoded.text.startsWith("\uFEFF");
  return (isUnicode ? undefined : decodeTopBit(bytes)) ?? decoded;
}

/** The reverse of `decode`. Text that its encoding cannot hold is written as UTF-8, so that none of it is lost. */
export function encode({ text, encoding, padding = new Uint8Array() }: DecodedText): Uint8Array {
  const codec = codecOf(encoding);
  const body = codec.encode(text);
  if ((encoding === "top-bit" ? decode(body).text : codec.decode(body)) !== text) return UTF8.encode(text);
  const bytes = new Uint8Array(body.length + padding.length);
  bytes.set(body);
  bytes.set(padding, body.length);
  return bytes;
}

const upperHalves = new Map<CodePage, string>();

/** The characters of a code page that have the codes from 128 to 255. */
const upperHalfOf = (codePage: CodePage): string =>
  getOrAdd(upperHalves, codePage, () =>
    codecFor(codePage).decode(new Uint8Array(TOP_BIT).map((_, low) => TOP_BIT + low)),
  );

/** The code point that a code means, where those from 128 to 255 follow a code page and the rest are Unicode's. */
export function fromCodePage(code: number, codePage: CodePage | undefined): number {
  return codePage && code >= TOP_BIT && code <= 0xff ? upperHalfOf(codePage).charCodeAt(code - TOP_BIT) : code;
}

/** The reverse of `fromCodePage`. A character that the code page lacks keeps its code point. */
export function toCodePage(codePoint: number, codePage: CodePage): number {
  const index = codePoint < TOP_BIT ? -1 : upperHalfOf(codePage).indexOf(String.fromCodePoint(codePoint));
  return index < 0 ? codePoint : TOP_BIT + index;
}
