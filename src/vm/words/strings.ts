import { countCharacters, hasWideCharacters, skipCharacters } from "../../syntax/text.js";
import { fault } from "../faults.js";
import { checkRange } from "../operations.js";
import type { Runtime, Word } from "../runtime.js";

const LAST_CODE_POINT = 0x10ffff;

function lengthOf({ hasWideText }: Runtime, text: string): number {
  return hasWideText ? countCharacters(text) : text.length;
}

/** `count` characters after the first `skip`. */
function cut({ hasWideText }: Runtime, name: string, text: string, skip: number, count: number): string {
  if (count < 0) throw fault(`${name} needs a length that is not negative, but got ${count}`);
  if (!hasWideText || !hasWideCharacters(text)) return count === 1 ? text.charAt(skip) : text.slice(skip, skip + count);
  const start = skipCharacters(text, 0, skip);
  return text.slice(start, skipCharacters(text, start, count));
}

export const STRING_FUNCTIONS: readonly Word[] = [
  {
    name: "LEN",
    parameters: ["string"],
    help: { syntax: "LEN(s$)", summary: "Gives the number of characters in a string.", example: 'PRINT LEN("owl")' },
    run: lengthOf,
  },
  {
    name: "LEFT$",
    parameters: ["string", "number"],
    help: { syntax: "LEFT$(s$,n)", summary: "Gives the first n characters.", example: 'PRINT LEFT$("basic",2)' },
    run: (runtime: Runtime, text: string, count: number): string => cut(runtime, "LEFT$", text, 0, count),
  },
  {
    name: "RIGHT$",
    parameters: ["string", "number"],
    help: { syntax: "RIGHT$(s$,n)", summary: "Gives the last n characters.", example: 'PRINT RIGHT$("basic",3)' },
    run: (runtime: Runtime, text: string, count: number): string =>
      cut(runtime, "RIGHT$", text, Math.max(0, lengthOf(runtime, text) - count), count),
  },
  {
    name: "MID$",
    parameters: ["string", "number", "number"],
    optional: 1,
    help: {
      syntax: "MID$(s$,start[,n])",
      summary: "Gives n characters, or all the rest, from a position counted from 1.",
      example: 'PRINT MID$("basic",2,3)',
    },
    run(runtime: Runtime, text: string, start: number, count: number = text.length): string {
      if (start < 1) throw fault(`MID$ counts positions from 1, but got ${start}`);
      return cut(runtime, "MID$", text, start - 1, count);
    },
  },
  {
    name: "INSTR",
    parameters: ["string", "string"],
    help: {
      syntax: "INSTR(s$,part$)",
      summary: "Gives the position at which a part first stands in a string, or 0.",
      example: 'PRINT INSTR("basic","s")',
    },
    run(runtime: Runtime, text: string, part: string): number {
      const index = text.indexOf(part);
      return (index > 0 && runtime.hasWideText ? countCharacters(text.slice(0, index)) : index) + 1;
    },
  },
  {
    name: "UCASE$",
    parameters: ["string"],
    help: { syntax: "UCASE$(s$)", summary: "Gives a string in capital letters.", example: 'PRINT UCASE$("yes")' },
    run: (_: Runtime, text: string): string => text.toUpperCase(),
  },
  {
    name: "LCASE$",
    parameters: ["string"],
    help: { syntax: "LCASE$(s$)", summary: "Gives a string in small letters.", example: 'PRINT LCASE$("YES")' },
    run: (_: Runtime, text: string): string => text.toLowerCase(),
  },
  {
    name: "TRIM$",
    parameters: ["string"],
    help: {
      syntax: "TRIM$(s$)",
      summary: "Gives a string without the spaces at its ends.",
      example: 'PRINT TRIM$("  hi ");"!"',
    },
    run: (_: Runtime, text: string): string => text.trim(),
  },
  {
    name: "CHR$",
    parameters: ["number"],
    help: { syntax: "CHR$(n)", summary: "Gives the character with Unicode code n.", example: "PRINT CHR$(65)" },
    run(runtime: Runtime, code: number): string {
      if (code >= 0 && code < 0xd800) return String.fromCharCode(code);
      if (code < 0xe000 || code > LAST_CODE_POINT) throw fault(`CHR$ got ${code}, which is no character's code`);
      return runtime.admit(String.fromCodePoint(code));
    },
  },
  {
    name: "ASC",
    parameters: ["string"],
    help: {
      syntax: "ASC(s$)",
      summary: "Gives the Unicode code of a string's first character.",
      example: 'PRINT ASC("A")',
    },
    run(_: Runtime, text: string): number {
      const code = text.codePointAt(0);
      if (code === undefined) throw fault("ASC needs a string that is not empty");
      return code;
    },
  },
  {
    name: "STR$",
    parameters: ["number"],
    help: { syntax: "STR$(n)", summary: "Gives a number's digits as a string.", example: 'PRINT STR$(4)+"2"' },
    run: (_: Runtime, n: number): string => String(n),
  },
  {
    name: "VAL",
    parameters: ["string"],
    help: {
      syntax: "VAL(s$)",
      summary: "Gives the whole number that a string starts with, or 0.",
      example: 'PRINT VAL("12 eggs")',
    },
    run: ({ dialect }: Runtime, text: string): number => checkRange(Number.parseInt(text, 10) || 0, dialect.integers),
  },
];
