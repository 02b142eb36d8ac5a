import type { Dialect } from "../language/dialect.js";
import { type Diagnostic, diagnose } from "../text/diagnostic.js";
import { loneLine, type SourceLine, skipSpaces, whereIs } from "../text/source.js";
import type { ParsedLine } from "./tree.js";

export type NumberedLine = ParsedLine & { readonly number: number };

/** A file's lines in the order in which they run. */
export interface Listing {
  /** Whether every statement has a number. If not, numbers are only labels. */
  readonly numbered: boolean;
  /** Comments and captured commands are here too, with no statements. */
  readonly lines: readonly ParsedLine[];
  /** Lines that a later one replaced or deleted. A line that only deletes is listed as its own replacement. */
  readonly dropped: readonly { readonly line: NumberedLine; readonly by: NumberedLine }[];
  readonly errors: readonly Diagnostic[];
}

/** A placeholder for when a program has no line to point to. */
export const NO_LINE: ParsedLine = {
  ...loneLine(""),
  number: undefined,
  numberEnd: 0,
  statements: [],
  tokens: "",
  commentAt: undefined,
  refusal: undefined,
  features: [],
};

export const hasNumber = (line: ParsedLine): line is NumberedLine => line.number !== undefined;

/** Where the line's text starts, after its number. */
export const textStartOf = (line: ParsedLine): number => skipSpaces(line.text, line.numberEnd);

export const isNumberAlone = (line: ParsedLine): boolean => textStartOf(line) === line.text.length;

/** Whether the line is a command that a terminal capture left in a file. */
export const isCaptured = (line: SourceLine): boolean => /^\s*(?:NEW|CLEAR|LIST|RUN|BYE)\s*$/i.test(line.text);

export const lacksNumber = (line: ParsedLine): boolean =>
  !hasNumber(line) && line.statements.length > 0 && !isCaptured(line);

function inLabelOrder(lines: readonly ParsedLine[]): Listing {
  const firstUse = new Map<number, ParsedLine>();
  const errors: Diagnostic[] = [];
  for (const line of lines.filter(hasNumber)) {
    const first = firstUse.get(line.number);
    const message = first && `the label ${line.number} is already used at ${whereIs(first)}`;
    if (message) errors.push(diagnose("error", "duplicate-label", line, skipSpaces(line.text, 0), message));
    else firstUse.set(line.number, line);
  }
  return { numbered: false, lines, dropped: [], errors };
}

/** Sorts by number. An unnumbered line stays with the line below it, but a captured NEW at the top stays there. */
function sortByNumber(lines: readonly ParsedLine[]): ParsedLine[] {
  const firstNumbered = lines.findIndex(hasNumber);
  const topCommand = lines.findLastIndex((line, index) => index < firstNumbered && isCaptured(line));
  const keys = new Map<ParsedLine, number>();
  let key = Number.MAX_SAFE_INTEGER;
  for (const line of lines.slice(topCommand + 1).reverse()) {
    key = line.number ?? key;
    keys.set(line, key);
  }
  return lines.toSorted((a, b) => (keys.get(a) ?? -1) - (keys.get(b) ?? -1));
}

function asIfTyped(lines: readonly ParsedLine[], dialect: Dialect): Listing {
  // A large program is usually in order already, and then need not be copied and sorted.
  const isInOrder = (line: ParsedLine, index: number): boolean =>
    hasNumber(line) && line.number > (lines[index - 1]?.number ?? -1) && !isNumberAlone(line);
  if (lines.every(isInOrder)) return { numbered: true, lines, dropped: [], errors: [] };
  const last = new Map(lines.filter(hasNumber).map((line) => [line.number, line]));
  const dropped: { line: NumberedLine; by: NumberedLine }[] = [];
  const kept = sortByNumber(lines).flatMap((line) => {
    if (!hasNumber(line)) return isCaptured(line) ? { ...line, statements: [] } : line;
    const by = last.get(line.number) ?? line;
    if (line.refusal || (by === line && !(dialect.syntax.numberAloneDeletes && isNumberAlone(line)))) return line;
    dropped.push({ line, by });
    return [];
  });
  const message = `the ${dialect.name} dialect needs a number on every line; "tinybasic renumber" adds them`;
  const errors = lines
    .filter(lacksNumber)
    .map((line) => diagnose("error", "line-number", line, textStartOf(line), message));
  return { numbered: true, lines: kept, dropped, errors };
}

/** `acceptLabels` lets a file be read as labelled even in a dialect that could not run it so. */
export function arrangeLines(lines: readonly ParsedLine[], dialect: Dialect, acceptLabels: boolean): Listing {
  const labelled = (acceptLabels || !dialect.syntax.needsNumbers) && lines.some(lacksNumber);
  return labelled ? inLabelOrder(lines) : asIfTyped(lines, dialect);
}
