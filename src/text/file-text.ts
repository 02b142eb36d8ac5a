// Tells a text file from a document, a picture or other binary data, so that a refusal can say what the file is.
import type { CodePage } from "./codecs.js";
import { type DecodedText, decode } from "./encoding.js";
import { FILE_TOO_LARGE, LIMITS } from "./limits.js";
import { looksBinary } from "./source.js";

const WORD_97_MARK = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";
const ZIP_MARK = "PK\x03\x04";
const QUICKBASIC_MARKS = ["\xfc\x00\x01\x00", "\xfc\x02\x01\x00"];
const RTF_START = /^(?:\xef\xbb\xbf)?\s*\{\\rtf/;
const WORD_PART = /word\/|\[Content_Types\]\.xml/;

/** Names the word processor's or editor's format that the bytes are in, if any, whatever the file is called. */
function documentKindOf(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 128));
  if (RTF_START.test(start)) return "an RTF document";
  if (start.startsWith(WORD_97_MARK)) return "a Word or other Office document";
  if (QUICKBASIC_MARKS.some((mark) => start.startsWith(mark))) return "a program in QuickBASIC's binary format";
  if (!start.startsWith(ZIP_MARK)) return undefined;
  if (WORD_PART.test(new TextDecoder().decode(bytes))) return "a Word or other Office document";
  return start.includes("opendocument") ? "an OpenDocument file" : undefined;
}

/** These patterns match the starts of other files. Some are text, and others may have too few control characters to look binary. */
const OTHER_KINDS: readonly (readonly [kind: string, start: RegExp])[] = [
  ["a BMP picture", /^BM.{4}\0{4}/s],
  ["a PNG picture", /^.PNG\r\n/],
  ["a JPEG picture", /^\xff\xd8\xff/],
  ["a GIF picture", /^GIF8[79]a/],
  ["a WebP picture", /^RIFF.{1,4}WEBP/s],
  ["a TIFF picture", /^(?:II\*\0|MM\0\*)/],
  ["a Netpbm picture", /^P[1-6]\s+(?:#.*[\r\n]\s*)*\d+\s+\d+\s+(?:\d|[^ -~])|^P7\nWIDTH /],
  ["an X11 picture", /^(?:\/\* XPM \*\/|#define \S*width \d)/],
  ["an SVG picture", /^\s*(?:<\?[^>]*>\s*|<!-{2}(?:(?!-->).)*-->\s*)*<(?:!DOCTYPE )?svg\b/is],
  ["a web page", /^\s*<(?:!DOCTYPE )?html\b/i],
  ["an XML document", /^\s*<\?xml\b/],
  ["a PDF document", /^%PDF-\d/],
  ["a PostScript document", /^%!PS/],
];

/** Gives a file's text, or the reason why it is not a text file. */
export function decodeFile(bytes: Uint8Array, codePage?: CodePage): DecodedText | { readonly refusal: string } {
  const kind = documentKindOf(bytes);
  if (kind) return { refusal: `it is ${kind}; save it as plain text` };
  if (bytes.length > LIMITS.fileBytes) return { refusal: FILE_TOO_LARGE };
  const decoded = decode(bytes, codePage);
  const start = decoded.text.slice(0, 4096);
  const other = OTHER_KINDS.find(([, pattern]) => pattern.test(start));
  if (other) return { refusal: `it is ${other[0]}, not plain text` };
  // The header of a binary file holds NULs, even where the rest looks like text, as the pixels of a pale picture do.
  const header = start.slice(0, 128);
  const isBinary = looksBinary(decoded.text) || (header.includes("\0") && looksBinary(header));
  return isBinary ? { refusal: "it is not a text file (it holds binary data)" } : decoded;
}
