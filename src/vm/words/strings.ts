import type { Help } from "../../language/vocabulary.js";
import { countCharacters, isCharacterCode, notACharacterCode, skipCharacters } from "../../text/characters.js";
import type { CodePage } from "../../text/codecs.js";
import { fromCodePage, toCodePage } from "../../text/encoding.js";
import { LIMITS } from "../../text/limits.js";
import { fault, type RunFault, tooLong } from "../faults.js";
import { narrowed } from "../operations.js";
import { builtIn, type Datum, type Runtime, type Word } from "../runtime.js";
import {
  areEqual,
  codeAt,
  contentOf,
  cut,
  join,
  lengthOf,
  NO_CHARACTER,
  type Text,
  textOf,
  textOfCode,
} from "../state/strings.js";

/** V8's own search takes time in proportion to both lengths multiplied, once the part has more than 250 units. */
const LONGEST_FOR_V8 = 200;

/** `indexOf` in linear time, after Knuth, Morris and Pratt. */
export function indexIn(text: string, part: string, from: number): number {
  if (part.length <= LONGEST_FOR_V8) return text.indexOf(part, from);
  if (part.length > text.length - from) return -1;
  /** For each prefix of the part, the length of the longest shorter prefix that it ends with. */
  const borders = new Int32Array(part.length + 1);
  const extend = (matched: number, unit: number): number => {
    let length = matched;
    while (length > 0 && part.charCodeAt(length) !== unit) length = borders[length] ?? 0;
    return part.charCodeAt(length) === unit ? length + 1 : 0;
  };
  for (let index = 1; index < part.length; index++) {
    borders[index + 1] = extend(borders[index] ?? 0, part.charCodeAt(index));
  }
  for (let index = from, matched = 0; index < text.length; index++) {
    matched = extend(matched, text.charCodeAt(index));
    if (matched === part.length) return index + 1 - matched;
  }
  return -1;
}

/** The effort of searching past one character, or of changing its case. */
const SCAN_EFFORT = 8;

const negativeLength = (name: string, count: number): RunFault =>
  fault("bad-value", `${name} needs a length that is not negative, but got ${count}`);
const badPosition = (name: string, start: number): RunFault =>
  fault("bad-value", `${name} counts positions from 1, but got ${start}`);
const emptyString = (name: string): RunFault => fault("bad-value", `${name} needs a string that is not empty`);

function characterOf({ effort }: Runtime, name: string, code: number): Text {
  if (!isCharacterCode(code)) throw fault("bad-value", notACharacterCode(name, code));
  return textOfCode(code, effort);
}

/** `count` characters after the first `skip`. */
function part({ effort }: Runtime, name: string, text: Text, skip: number, count: number): Text {
  if (count < 0) throw negativeLength(name, count);
  return cut(text, skip, count, effort);
}

function positionIn({ effort }: Runtime, start: number, text: Text, wanted: Text): number {
  if (start < 1) throw badPosition("INSTR", start);
  if (start > lengthOf(text) + 1) return 0;
  if (typeof text === "string" && typeof wanted === "string") {
    effort.spent += SCAN_EFFORT * text.length;
    return text.indexOf(wanted, start - 1) + 1;
  }
  const content = contentOf(text, effort);
  const isWide = lengthOf(text) < text.length;
  const from = isWide ? skipCharacters(content, 0, start - 1) : start - 1;
  const index = indexIn(content, contentOf(wanted, effort), from);
  effort.spent += SCAN_EFFORT * ((index < 0 ? content.length : index + wanted.length) - (isWide ? 0 : from));
  return (index > 0 && isWide ? countCharacters(content.slice(0, index)) : index) + 1;
}

/** UCASE$ or LCASE$. Programs often change one letter at a time, for which V8's own method is slow. */
function recasing(name: string, letters: string, sample: string, change: (content: string) => string): Word {
  // A table that is filled on use is slower to read in a hot loop.
  const ascii = [...change(String.fromCharCode(...Array(128).keys()))];
  return builtIn(`${name}(s$)`, {
    isPure: true,
    parameters: ["string"],
    summary: `Gives a string in ${letters} letters.`,
    example: `PRINT ${name}("${sample}")`,
    run({ effort }: Runtime, text: Text): Text {
      if (typeof text === "string" && text.length === 1 && text.charCodeAt(0) < ascii.length)
        return ascii[text.charCodeAt(0)] as string;
      effort.spent += SCAN_EFFORT * text.length;
      return textOf(change(contentOf(text, effort)), effort);
    },
  });
}

const trimming = (name: string, where: "start" | "end" | "ends", example: string): Word =>
  builtIn(`${name}(s$)`, {
    parameters: ["string"],
    needsSpaces: where !== "ends",
    summary: `Gives a string without the spaces at its ${where}.`,
    example,
    run({ effort }: Runtime, text: Text): Text {
      const content = contentOf(text, effort);
      const rest = where === "end" ? content : content.trimStart();
      // Every kind of space is one UTF-16 unit, so counting units also counts characters.
      const spaces = content.length - (where === "start" ? rest : rest.trimEnd()).length;
      effort.spent += spaces;
      return cut(text, content.length - rest.length, lengthOf(text) - spaces, effort);
    },
  });

/** The first character of `text`, `count` times. */
function repeat({ effort }: Runtime, name: string, count: number, text: Text): Text {
  if (count < 0) throw negativeLength(name, count);
  if (count > LIMITS.stringLength) throw tooLong("the string");
  if (text === "") throw emptyString(name);
  return textOf(contentOf(cut(text, 0, 1, effort), effort).repeat(count), effort);
}

function leadingNumber({ effort }: Runtime, text: Text): number {
  const digits = /^\s*[+-]?\d*/.exec(contentOf(text, effort))?.[0] ?? "";
  effort.spent += SCAN_EFFORT * digits.length;
  return narrowed(Number.parseInt(digits, 10) || 0, "long");
}

// Hot code inlines LEN, LEFT$, RIGHT$, MID$, CHR$ and ASC, with these faults, where their strings are single characters.

export const badStart = (start: number): RunFault => badPosition("MID$", start);
export const emptyForAsc = (): RunFault => emptyString("ASC");

export const LEN: Word = {
  name: "LEN",
  isPure: true,
  parameters: ["string"],
  help: { syntax: "LEN(s$)", summary: "Gives the number of characters in a string.", example: 'PRINT LEN("owl")' },
  run: (_: Runtime, text: Text): number => lengthOf(text),
};

export const LEFT: Word = {
  name: "LEFT$",
  isPure: true,
  result: "string",
  parameters: ["string", "number"],
  help: { syntax: "LEFT$(s$,n)", summary: "Gives the first n characters.", example: 'PRINT LEFT$("basic",2)' },
  run: (runtime: Runtime, text: Text, count: number): Text => part(runtime, "LEFT$", text, 0, count),
};

export const RIGHT: Word = {
  name: "RIGHT$",
  isPure: true,
  result: "string",
  parameters: ["string", "number"],
  help: { syntax: "RIGHT$(s$,n)", summary: "Gives the last n characters.", example: 'PRINT RIGHT$("basic",3)' },
  run: (runtime: Runtime, text: Text, count: number): Text =>
    part(runtime, "RIGHT$", text, Math.max(0, lengthOf(text) - count), count),
};

/** The MID$ statement, which never changes a string's length. */
const OVERWRITE: Word = {
  name: "MID$=",
  result: "string",
  parameters: ["string", "string", "number", "number"],
  run(runtime: Runtime, text: Text, value: Text, start: number, count: number = value.length): Text {
    const { effort } = runtime;
    const length = lengthOf(text);
    if (start < 1) throw badStart(start);
    if (start > length)
      throw fault("bad-value", `MID$ cannot change position ${start} of a string of length ${length}`);
    const middle = part(runtime, "MID$", value, 0, Math.min(count, length + 1 - start));
    const rest = cut(text, start - 1 + lengthOf(middle), length, effort);
    return join(join(cut(text, 0, start - 1, effort), middle, effort), rest, effort);
  },
};

export const MID: Word = {
  whenAssigned: OVERWRITE,
  name: "MID$",
  isPure: true,
  result: "string",
  parameters: ["string", "number", "number"],
  optional: 1,
  help: {
    syntax: "MID$(s$,start[,n])",
    summary: "Gives n characters, or all the rest, from a position counted from 1.",
    example: 'PRINT MID$("basic",2,3)',
  },
  run(runtime: Runtime, text: Text, start: number, count: number = text.length): Text {
    if (start < 1) throw badStart(start);
    return part(runtime, "MID$", text, start - 1, count);
  },
};

/** Tests `MID$(text, start, count) = other`. In a search the first characters mostly differ, and no slice is made. */
export function sliceEquals(runtime: Runtime, text: Text, start: number, count: number, other: Text): boolean {
  const { effort } = runtime;
  if (start > 0 && count > 0 && codeAt(text, start - 1, effort) !== codeAt(other, 0, effort)) return false;
  return areEqual(MID.run(runtime, text, start, count) as Text, other, effort);
}

export const CHR: Word = {
  name: "CHR$",
  isPure: true,
  result: "string",
  parameters: ["number"],
  help: { syntax: "CHR$(n)", summary: "Gives the character with Unicode code n.", example: "PRINT CHR$(65)" },
  run: (runtime: Runtime, code: number): Text => characterOf(runtime, "CHR$", code),
};

export const ASC: Word = {
  name: "ASC",
  isPure: true,
  parameters: ["string"],
  help: {
    syntax: "ASC(s$)",
    summary: "Gives the Unicode code of a string's first character.",
    example: 'PRINT ASC("A")',
  },
  run({ effort }: Runtime, text: Text): number {
    const code = codeAt(text, 0, effort);
    if (code === NO_CHARACTER) throw emptyForAsc();
    return code;
  },
};

export const INSTR: Word = {
  name: "INSTR",
  isPure: true,
  parameters: ["number", "string", "string"],
  optional: 1,
  optionalFirst: true,
  help: {
    syntax: "INSTR([start,]s$,part$)",
    summary: "Gives the position at which a part first stands in a string, from any start on, or 0.",
    example: 'PRINT INSTR("basic","s")',
  },
  run: (runtime: Runtime, first: Datum, second: Text, third: Text = ""): number =>
    typeof first === "number" ? positionIn(runtime, first, second, third) : positionIn(runtime, 1, first, second),
};

const STRING: Word = {
  name: "STRING$",
  result: "string",
  parameters: ["number", "string"],
  takesCodes: true,
  needsSpaces: true,
  help: {
    syntax: "STRING$(n,s$)",
    summary: "Gives a string's first character, or the character with a given code, n times.",
    example: 'PRINT STRING$(20,"-")',
  },
  run: (runtime: Runtime, count: number, filler: Datum): Text =>
    repeat(runtime, "STRING$", count, typeof filler === "number" ? characterOf(runtime, "STRING$", filler) : filler),
};

/** CHR$, ASC and STRING$, with the codes from 128 to 255 in a code page. */
export function characterFunctions(codePage: CodePage | undefined): Word[] {
  if (!codePage) return [];
  const inCodePage = (word: Word, summary: string, run: Word["run"]): Word => ({
    ...word,
    codePage,
    help: { ...(word.help as Help), summary: `${summary}; codes from 128 to 255 follow ${codePage}.` },
    run,
  });
  const decoded = (code: Datum | undefined): Datum | undefined =>
    typeof code === "number" ? fromCodePage(code, codePage) : code;
  return [
    inCodePage(CHR, "Gives the character with code n", (runtime, code) => CHR.run(runtime, decoded(code))),
    inCodePage(ASC, "Gives the code of a string's first character", (runtime, text) =>
      toCodePage(ASC.run(runtime, text) as number, codePage),
    ),
    inCodePage(
      STRING,
      "Gives a string's first character, or the one with a given code, n times",
      (runtime, count, filler) => STRING.run(runtime, count, decoded(filler)),
    ),
  ];
}

export const STRING_FUNCTIONS: readonly Word[] = [
  LEN,
  LEFT,
  RIGHT,
  MID,
  INSTR,
  recasing("UCASE$", "capital", "yes", (content) => content.toUpperCase()),
  recasing("LCASE$", "small", "YES", (content) => content.toLowerCase()),
  trimming("TRIM$", "ends", 'PRINT TRIM$("  hi ");"!"'),
  trimming("LTRIM$", "start", 'PRINT "!";LTRIM$("  hi")'),
  trimming("RTRIM$", "end", 'PRINT RTRIM$("hi  ");"!"'),
  {
    name: "SPACE$",
    result: "string",
    parameters: ["number"],
    needsSpaces: true,
    help: { syntax: "SPACE$(n)", summary: "Gives n spaces.", example: 'PRINT "a";SPACE$(3);"b"' },
    run: (runtime: Runtime, count: number): Text => repeat(runtime, "SPACE$", count, " "),
  },
  STRING,
  CHR,
  ASC,
  {
    name: "STR$",
    result: "string",
    parameters: ["number"],
    help: { syntax: "STR$(n)", summary: "Gives a number's digits as a string.", example: 'PRINT STR$(4)+"2"' },
    run: (_: Runtime, n: number): string => `${n}`,
  },
  {
    name: "VAL",
    parameters: ["string"],
    help: {
      syntax: "VAL(s$)",
      summary: "Gives the whole number that a string starts with, or 0.",
      example: 'PRINT VAL("12 eggs")',
    },
    run: leadingNumber,
  },
];
