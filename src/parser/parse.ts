// The parser turns lines of text into a syntax tree, one line at a time. It records what was written, and leaves
// blocks and the meanings of names to the resolver. A line with a syntax error keeps its good statements, and ends
// with a `Fault`.
//
// Spaces are optional and most keywords are not reserved, so a line can have several readings. `parseLine` tries
// whole words first and falls back on the lexer's other modes. Where the reading depends on the rest of the file, as
// with whether `READY:` is a label, it asks `Facts`.
//
// - parse.ts parses a line, and parse-file.ts a file, for which it gathers the facts.
// - grammar/ has the rules, starting at line.ts, and advice.ts words their errors.
// - tree.ts defines the nodes, walk.ts visits them, and print.ts turns them back into text.
// - listing.ts puts parsed lines in the order in which they run.

import type { Dialect, DialectFeature } from "../language/dialect.js";
import { RESERVED_WORDS } from "../language/keywords.js";
import { type Facts, type Language, NO_FACTS } from "../language/vocabulary.js";
import { FOR_AND_LETTER, GLUED, scanNumeral, tokenize } from "../lexer/lexer.js";
import type { ReadingMode } from "../lexer/tokens.js";
import * as T from "../lexer/tokens.js";
import { describeBounds, isWithin } from "../text/bounds.js";
import { isLongerThan } from "../text/characters.js";
import { LIMITS } from "../text/limits.js";
import { matchAt } from "../text/search.js";
import { type SourceLine, SPACE, skipSpaces } from "../text/source.js";
import { withCommas } from "../text/wording.js";
import { type Attempt, faultOf } from "./advice.js";
import { buildGrammar, type Grammar } from "./grammar/line.js";
import { packTokens } from "./print.js";
import { type Expression, type Fault, type LineBody, type ParsedLine, type Statement, SyntaxFault } from "./tree.js";

const NONE: readonly never[] = [];

let builtGrammar: Grammar | undefined;

/** The grammar is built on first use, because that takes milliseconds. It keeps no state between lines. */
function grammar(): Grammar {
  builtGrammar ??= buildGrammar();
  return builtGrammar;
}

interface LineToRead {
  readonly text: string;
  /** The offset at which the line number ends. */
  readonly start: number;
  readonly language: Language;
  readonly facts: Facts;
  /** The tokens of the line's label and colon, if it is being read as having one. */
  readonly label?: readonly T.ScannedToken[];
}

function read({ text, start, language, facts, label }: LineToRead, mode: ReadingMode): Attempt {
  const reading = { dialect: language.dialect, vocabulary: language.vocabulary, facts, mode, numbered: start > 0 };
  const rest = tokenize(text, label?.at(-1)?.end ?? start, reading, "statement");
  const tokens = label ? [...label, ...rest] : rest;
  return { tokens, body: grammar().parseLine(tokens, text, reading) };
}

/** Whether an unfinished `IF HP=0`, typed with spaces, has been taken for `IF H THEN P=0`, or a long name for letters. */
function splitsAName({ tokens }: Attempt, { text, language }: LineToRead): boolean {
  const isName = (token: T.ScannedToken | undefined): token is T.ScannedToken =>
    !!token && T.kindOf(token.tokenType) === "name";
  let spacedIf = false;
  return tokens.some((token, index) => {
    const { tokenType, end } = token;
    if (tokenType === T.Keyword.IF) spacedIf = skipSpaces(text, end) > end;
    const next = tokens[index + 1];
    const isLetter = language.dialect.syntax.microsoftSpacing && token.value.length === 1;
    return (spacedIf || isLetter) && isName(token) && isName(next) && next.startOffset === end;
  });
}

/** Whether an assignment, such as `FORM=ATOB` or `IFA1=BTHENC=1`, could be a FOR or an IF without its spaces. */
function mayBeCrunched(found: Statement, { syntax }: Dialect): boolean {
  const name = found.kind === "let" ? (found.members[0]?.target.name ?? "") : "";
  return FOR_AND_LETTER.test(name) || (!!syntax.microsoftSpacing && name.startsWith("IF"));
}

const mayBeGlued = ({ tokenType, value }: T.ScannedToken): boolean =>
  value.length > "THEN".length && T.kindOf(tokenType) === "name" && GLUED.test(value);

/**
 * Reads the line as whole words. If that fails, or an assignment is in doubt, it tries the crunched mode. Last, it
 * tries splitting keywords from the names that they are joined to.
 */
function readStatements(subject: LineToRead): Attempt {
  const { dialect } = subject.language;
  const words = read(subject, "words");
  // A misspelt call stays an error, where another reading could take it for a comment, DATA or READ.
  if (dialect.syntax.wordLists || words.body.fault?.code === "unknown-name") return words;
  const doubtful = words.body.statements.find((found) => mayBeCrunched(found, dialect));
  if (words.body.fault || doubtful) {
    const crunched = read(subject, "crunched");
    const meant = crunched.body.statements.find(({ at }) => at === doubtful?.at);
    const isSettled = meant?.kind === "for" || (meant?.kind === "if" && meant.hasThen);
    if (!crunched.body.fault && !splitsAName(crunched, subject) && (words.body.fault || isSettled)) return crunched;
  }
  const split = words.tokens.some(mayBeGlued) ? read(subject, "split") : undefined;
  return split && !split.body.fault ? split : words;
}

const LABEL = new RegExp(`[A-Za-z][\\w.]*${SPACE}*:`, "y");

/** Returns the tokens of a name and a colon at the start of the line, if they are there. */
function possibleLabel({ text, start, language }: LineToRead): T.ScannedToken[] | undefined {
  const at = skipSpaces(text, start);
  const found = language.dialect.syntax.structured ? matchAt(LABEL, text, at) : undefined;
  const value = found?.slice(0, -1).trimEnd().toUpperCase() ?? "";
  if (value.includes(".") && !language.dialect.syntax.dottedNames) return undefined;
  if (!found || (RESERVED_WORDS as readonly string[]).includes(value)) return undefined;
  const end = at + found.length;
  return [
    T.tokenOf({ type: T.Label, end: at + value.length, value }, text, at),
    T.tokenOf({ type: T.Separator, end, value: ":" }, text, end - 1),
  ];
}

/** A name is a label if the program jumps to it and not to its value, or if it can be nothing else and stands alone. */
function readLine(text: string, start: number, language: Language, facts: Facts): Attempt {
  const subject = { text, start, language, facts };
  const label = possibleLabel(subject);
  const name = label?.[0]?.value;
  if (name === undefined) return readStatements(subject);
  const isLabel = facts.has("jumped to", name) && (language.dialect.syntax.labelsApart || !facts.has("assigned", name));
  if (isLabel) return readStatements({ ...subject, label });
  const plain = readStatements(subject);
  const unused = plain.body.fault && read({ ...subject, label }, "words");
  return unused && !unused.body.fault && unused.body.statements.length === 1 ? unused : plain;
}

/** Reads a line as if every procedure, label and `N%` that it seems to need existed. */
export function readOptimistically({ text, numberEnd }: ParsedLine, language: Language, facts: Facts): LineBody {
  const subject = { text, start: numberEnd, language, facts };
  const optimistic = read(subject, "optimistic").body;
  const label = optimistic.fault && possibleLabel(subject);
  return label ? readStatements({ ...subject, label }).body : optimistic;
}

type Test = (token: T.ScannedToken, previous?: T.ScannedToken, next?: T.ScannedToken) => boolean;

const spells = ({ tokenType, value }: T.ScannedToken, word: string): boolean => tokenType !== T.Text && value === word;

/** The token's text, without a string's content or a comment's words. */
function lettersOf({ tokenType, image }: T.ScannedToken): string {
  return tokenType === T.Text ? "" : tokenType === T.Keyword.REM ? image.slice(0, "REM".length) : image;
}

const TESTS: Readonly<Record<DialectFeature, Test>> = {
  "lower case": (token) => /[a-z]/.test(lettersOf(token)),
  "a line number after THEN": (token, previous) =>
    token.tokenType === T.Numeral && previous?.tokenType === T.Keyword.THEN,
  "# as not-equal": (token) => token.tokenType === T.Infix && token.image === "#",
  // In `PRINT "THE SUM IS ",S.` the dot ends a sentence.
  "a dotted keyword": (token, _, next) => lettersOf(token).endsWith(".") && (token.tokenType !== T.Name || !!next),
  END: (token) => spells(token, "END"),
  THEN: (token) => spells(token, "THEN"),
  // PRI, PRN and PRT are slips for PRINT.
  PR: (token, _, next) => spells(token, "PR") && !(next?.startOffset === token.end && /^[INT]$/i.test(next.image)),
  USR: (token) => spells(token, "USR"),
  LIST: (token) => spells(token, "LIST"),
};

/** Finds the first use of each feature that the dialect tolerates or is identified by, in the tokens before `end`. */
function findFeatures(tokens: readonly T.ScannedToken[], end: number, dialect: Dialect): ParsedLine["features"] {
  if (dialect.syntax.tolerated.length + dialect.syntax.marks.length === 0) return NONE;
  return [...new Set([...dialect.syntax.tolerated, ...dialect.syntax.marks])].flatMap((feature) => {
    const found = tokens.find(
      (token, index) => token.startOffset < end && TESTS[feature](token, tokens[index - 1], tokens[index + 1]),
    );
    return found ? [{ feature, at: found.startOffset }] : [];
  });
}

const TOO_LONG = `the line is longer than the limit of ${withCommas(LIMITS.lineLength)} characters`;

/** Parses one line, given what the rest of the file does with each name. A syntax error is its last statement. */
export function parseLine(source: SourceLine, language: Language, facts: Facts = NO_FACTS): ParsedLine {
  const { file, row, text, offset } = source;
  const { dialect } = language;
  const at = skipSpaces(text, 0);
  const tooLong = isLongerThan(text, LIMITS.lineLength);
  const numeral = scanNumeral(tooLong ? text.slice(0, LIMITS.lineLength) : text, at, dialect);
  const numberEnd = numeral?.end ?? 0;
  const number = numeral && Number(numeral.value);
  let refusal: Fault | undefined;
  if (tooLong) refusal = new SyntaxFault("limit", { at, end: text.length }, TOO_LONG);
  else if (number !== undefined && !isWithin(number, dialect.syntax.lineNumbers)) {
    const message = `line numbers run from ${describeBounds(dialect.syntax.lineNumbers)}`;
    refusal = new SyntaxFault("line-number", { at, end: numberEnd }, message);
  }
  const attempt = refusal ? undefined : readLine(text, numberEnd, language, facts);
  const fault = attempt ? faultOf(attempt, text, language, facts) : refusal;
  const statements = (attempt?.body.statements ?? []).concat(fault ?? NONE);
  const features = attempt ? findFeatures(attempt.tokens, attempt.body.parsedUpTo, dialect) : NONE;
  const tokens = attempt ? packTokens(attempt.tokens, text, numberEnd) : "";
  const commentAt = attempt?.body.commentAt;
  return { file, row, text, offset, number, numberEnd, statements, tokens, commentAt, refusal, features };
}

export function parseAnswer(answer: string, language: Language): Expression | Fault {
  const text = answer.slice(0, LIMITS.lineLength);
  const reading = { ...language, mode: "words", facts: NO_FACTS, numbered: false } as const;
  return grammar().parseLeading(tokenize(text, 0, reading, "value"), text, reading);
}
