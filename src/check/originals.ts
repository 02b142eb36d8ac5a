import { RealPaths } from "../analysis/flow.js";
import { describeLength, type HistoricDialect, isHistoric, theOriginal, wholeNumbersOf } from "../language/dialect.js";
import { instructionAt, type Program } from "../lowering/instructions.js";
import { hasNumber, textStartOf } from "../parser/listing.js";
import { tokensOf } from "../parser/print.js";
import type { ParsedLine } from "../parser/tree.js";
import { faultOn } from "../parser/walk.js";
import type { Diagnostic } from "../text/diagnostic.js";
import type { Span } from "../text/source.js";
import { quoted, withCommas } from "../text/wording.js";
import { note, warn } from "./queries.js";

/** Warns of the first thing of some kind in a line that the original does not take as it is taken here. */
type Rule = (line: ParsedLine, dialect: HistoricDialect) => Diagnostic | undefined;

const refused = (line: ParsedLine, where: Span | number, message: string): Diagnostic =>
  warn("not-in-original", line, where, message);

const LINE_ENDERS: Readonly<Record<string, string>> = { goto: "GOTO", return: "RETURN", stop: "STOP" };

/** Where the line's comment or its fault starts. The original never reads what is beyond. */
const codeEndOf = (line: ParsedLine): number => line.commentAt ?? faultOn(line)?.at ?? line.text.length;

const tooLong: Rule = (line, dialect) => {
  const message = describeLength(line.text, dialect);
  const where = { at: dialect.original.lineLength, end: line.text.length };
  return message === undefined ? undefined : refused(line, where, `this line has ${message}`);
};

const afterLineEnder: Rule = (line, dialect) => {
  const ender = line.statements.find(({ kind }) => kind in LINE_ENDERS);
  if (!dialect.original.jumpsEndLines || !ender) return undefined;
  const next = tokensOf(line).find(({ at }) => at >= ender.end);
  const what = `anything after ${LINE_ENDERS[ender.kind]} on its line, even REM`;
  return next && refused(line, next, `${theOriginal(dialect)} stops with an error at ${what}`);
};

/** No original takes an empty statement, though a separator may end a line. */
const emptyStatement: Rule = (line, dialect) => {
  if (!dialect.syntax.separator || !line.text.includes(dialect.syntax.separator)) return undefined;
  const ends = new Set(line.statements.flatMap(({ kind, end }) => (kind === "if" ? [] : end)));
  const where = tokensOf(line).find(
    ({ kind, at }, index, tokens) =>
      kind === "separator" && at < codeEndOf(line) && !ends.has(tokens[index - 1]?.end ?? 0),
  );
  const message = `${theOriginal(dialect)} stops with an error at the empty statement before this "${dialect.syntax.separator}"`;
  return where && refused(line, where, message);
};

const tab: Rule = (line, dialect) => {
  if (dialect.original.takesTabs || !line.text.includes("\t")) return undefined;
  const strings = tokensOf(line).filter(({ kind }) => kind === "string");
  const found = [...line.text.slice(0, codeEndOf(line)).matchAll(/\t/g)].find(
    ({ index }) => !strings.some(({ at, end }) => at <= index && index < end),
  );
  const message = `${theOriginal(dialect)} stops with an error at a tab outside a string; use spaces`;
  return found && refused(line, found.index, message);
};

/** Whether the comment's REM is still whole once the eraser characters in it have taken effect. */
function survivesErasing(comment: string, eraser: string): boolean {
  const kept: string[] = [];
  for (const character of comment) {
    if (character !== eraser) kept.push(character);
    else if (kept.pop() === undefined) return false;
  }
  return /^R *E *M/i.test(kept.join(""));
}

const editingKey: Rule = (line, dialect) => {
  const { text, commentAt } = line;
  const { editingKeys, eraser } = dialect.original;
  for (const [key, effect] of Object.entries(editingKeys)) {
    const at = text.indexOf(key);
    const isInComment = commentAt !== undefined && at > commentAt;
    if (at < 0 || (key === eraser && isInComment && survivesErasing(text.slice(commentAt), key))) continue;
    return refused(line, at, `typed into ${theOriginal(dialect)}, ${quoted(key)} ${effect}`);
  }
  return undefined;
};

const outsideAscii: Rule = (line, dialect) => {
  const found = /\P{ASCII}/u.exec(line.text);
  if (!found) return undefined;
  const message = `${quoted(found[0])} is not ASCII, so ${theOriginal(dialect)} loses or garbles it`;
  return refused(line, { at: found.index, end: found.index + found[0].length }, message);
};

/** Where numbers wrap round, a literal does too, so none is too large. */
const largeLiteral: Rule = (line, dialect) => {
  const { largestLiteral } = dialect.original;
  if (wholeNumbersOf(dialect).wraps || !/\d{5}/.test(line.text)) return undefined;
  const where = tokensOf(line).find(
    ({ kind, at, end }) =>
      kind === "number" && at < codeEndOf(line) && Number(line.text.slice(at, end)) > largestLiteral,
  );
  const message = `${theOriginal(dialect)} refuses digits above ${withCommas(largestLiteral)}, even after a minus sign`;
  return where && refused(line, where, message);
};

const RULES: readonly Rule[] = [tooLong, afterLineEnder, emptyStatement, tab, editingKey, outsideAscii, largeLiteral];

function missingEnd({ listing }: Program, dialect: HistoricDialect, paths: RealPaths): Diagnostic[] {
  const last = listing.lines.findLast(hasNumber);
  if (!dialect.original.needsEnd || !last || !paths.passesLastLine()) return [];
  const message = `a run can pass this last line, and ${theOriginal(dialect)} then stops with an error; add an END`;
  return [refused(last, { at: textStartOf(last), end: last.text.trimEnd().length }, message)];
}

export function describeRecursion({ name, original: { gosubDepth } }: HistoricDialect): string {
  const limit = gosubDepth === Infinity ? "as many open GOSUBs as its memory holds" : `only ${gosubDepth} open GOSUBs`;
  return `this call can be made again before it has returned, and the original ${name} takes ${limit}`;
}

/** How deep a recursion goes is known only in a run, so it gets no more than a note. */
function deepCalls(program: Program, dialect: HistoricDialect, paths: RealPaths): Diagnostic[] {
  const { gosubDepth } = dialect.original;
  const calls = paths.nestedCalls();
  const recursive = calls.find(({ isRecursive }) => isRecursive);
  const tooDeep = `GOSUBs are nested ${gosubDepth + 1} deep here, and ${theOriginal(dialect)} takes only ${gosubDepth}`;
  return calls.flatMap((call) => {
    const { line, at } = instructionAt(program, call.address);
    if (call.depth === gosubDepth + 1) return refused(line, at, tooDeep);
    return call === recursive ? note("recursion", line, at, describeRecursion(dialect)) : [];
  });
}

/** Warns of what runs here, but that the dialect's original interpreter would refuse or change. */
export function refusedByOriginal(program: Program): Diagnostic[] {
  const { dialect, listing, errors } = program;
  if (!isHistoric(dialect)) return [];
  const tolerated = listing.lines.flatMap((line) =>
    line.features
      .filter(({ feature }) => dialect.syntax.tolerated.includes(feature))
      .map(({ feature, at }) => refused(line, at, `${theOriginal(dialect)} does not take ${feature}`)),
  );
  const numbered = listing.lines.filter((line) => hasNumber(line) && !line.refusal);
  const typed = tolerated.concat(numbered.flatMap((line) => RULES.flatMap((rule) => rule(line, dialect) ?? [])));
  if (errors.length > 0) return typed;
  const paths = new RealPaths(program);
  return [...typed, ...missingEnd(program, dialect, paths), ...deepCalls(program, dialect, paths)];
}
