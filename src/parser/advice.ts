// The wording of syntax errors: an unexpected token, an unknown statement, or another language's syntax.

import { EOF } from "chevrotain";
import { foreignSyntaxOf, remarkOn } from "../language/foreign.js";
import { RESERVED_WORDS, type ReservedWord, type SoftWord, STATEMENT_STARTERS } from "../language/keywords.js";
import type { Facts, Language } from "../language/vocabulary.js";
import type { Reading } from "../lexer/tokens.js";
import * as T from "../lexer/tokens.js";
import { APOSTROPHES, type Edit, replacing, type Span, skipSpaces } from "../text/source.js";
import { closest, slips, suggesting } from "../text/spelling.js";
import { listed, quoted } from "../text/wording.js";
import { type LineBody, type Statement, SyntaxFault } from "./tree.js";

export const A_VALUE = "a value";

/** The soft keywords that a misspelt name inside a statement may stand for. */
const SUGGESTED_WORDS: readonly SoftWord[] = ["UNTIL", "CASE", "SELECT", "FUNCTION", "INTEGER", "STRING"];

function describe(found: T.ScannedToken): string {
  if (found.tokenType === T.Keyword.REM) return "a comment";
  if (found.tokenType === T.Text) return "a string";
  return quoted(found.image);
}

/** The fault for finding this token, or the end of the line, in place of what was expected. */
export function unexpected(found: T.ScannedToken, expected: string, text: string): SyntaxFault {
  const { tokenType: type, value, startOffset: at } = found;
  if (type === EOF) {
    const end = text.trimEnd().length;
    return new SyntaxFault("syntax", { at: end, end }, `expected ${expected}, but the line ends`);
  }
  const span = T.spanOf(found);
  const fault = (message: string, fix?: Edit): SyntaxFault => new SyntaxFault("syntax", span, message, { fix });
  if (type === T.Stray) return fault(value);
  const message = `expected ${expected}, but found ${describe(found)}`;
  if (type === T.Name) {
    const meant = closest(value, [...RESERVED_WORDS, ...SUGGESTED_WORDS]);
    return fault(message + suggesting(meant), replacing(span, meant));
  }
  if (APOSTROPHES.includes(found.image.charAt(0)) && expected === A_VALUE) {
    return fault(`${message}; a string needs "double quotes"`);
  }
  if (type === T.Close && !text.slice(0, at).includes("(")) return fault(`this ")" has no ${T.Open.LABEL}`);
  if (T.KEYWORD_TOKENS.has(value) && type !== T.Keyword.REM && (expected === T.Name.LABEL || expected === A_VALUE)) {
    return fault(`expected ${expected}, but ${value} is a reserved word`);
  }
  if (expected !== A_VALUE || text.slice(at - 1, at + 1) !== "==") return fault(message);
  return fault(`${message}; write "=" in place of "=="`, replacing({ at: at - 1, end: at + 1 }, "="));
}

const NEVER_FIRST: readonly ReservedWord[] = ["THEN", "TO", "STEP", "AND", "OR", "NOT", "MOD"];
const AFTER_A_CONDITION = ["THEN", "AND", "MOD"];

/** The end of an error message, and a fix: `meant` replaces the first `length` characters of the statement. */
interface Advice {
  readonly words: string;
  readonly meant?: string;
  readonly length?: number;
}

const misspelling = (meant: string): Advice => ({ words: suggesting(meant), meant });

/** Guesses what was meant by a statement that starts with this unknown word. */
function adviseOn(word: string, rest: string, { dialect, vocabulary, facts }: Reading): Advice {
  const keywords = RESERVED_WORDS.filter((keyword) => !NEVER_FIRST.includes(keyword));
  const known = dialect.syntax.wordLists?.statements ?? [
    ...keywords,
    ...STATEMENT_STARTERS.filter((each) => dialect.syntax.softWords.has(each)),
    ...vocabulary.statements.keys(),
  ];
  const [following = "", second] = /^\s+([A-Z]*)/i.exec(rest) ?? [];
  const joined = `${word}_${second?.toUpperCase()}`;
  if (known.includes(joined)) return { ...misspelling(joined), length: word.length + following.length };
  // Two slips from a word that is not reserved, as COUNT is from CONST, is more likely a name of the program's own.
  const isSoft = (name: string): boolean =>
    (STATEMENT_STARTERS as readonly string[]).includes(name) || !!vocabulary.statements.get(name)?.needsSpaces;
  const misspelt = closest(
    word,
    known.filter((name) => !isSoft(name) || (word.length <= name.length + 1 && slips(word, name) === 1)),
  );
  const isSpacedName = second && /^\w*\$? *=/.test(rest.slice(following.length)) && dialect.syntax.longNames;
  if (isSpacedName && (misspelt ?? "DO") === "DO")
    return { words: "; a variable's name cannot hold a space, so join its words with _" };
  if (misspelt) return misspelling(misspelt);
  const stem = `${word.split("_")[0]}_`;
  const family = known.filter((name) => name.startsWith(stem));
  if (family.length > 0) return { words: `; only ${listed(family)} can start with ${stem}` };
  const whole = word.length > 1 && known.find((name) => name !== word && name.startsWith(word));
  if (whole) return misspelling(whole);
  if (!dialect.syntax.longNames && word.length > 1) return { words: "" };
  const glued = known.find((name) => name.length > 3 && word.startsWith(name));
  if (glued) return { words: `; is a space missing after ${glued}?`, meant: `${glued} `, length: glued.length };
  const isUsed = facts.has("read", word) || facts.has("assigned", word);
  const mayBeVariable = /^.$|\$$/.test(word) || (isUsed && rest.trim() !== "");
  if (mayBeVariable) return { words: `; if it is a variable, write ${word.slice(0, 40)}=value` };
  if (/^\s*\(?\s*["“]/.test(rest)) return { words: "; to show text, write PRINT", meant: "PRINT" };
  return { words: ", and no SUB has that name" };
}

export const cannotStandAlone = (name: string): string =>
  `${name} gives a value, so it cannot stand alone; use it after PRINT, IF or "="`;

/** The fault for a statement whose first word is neither a command nor assigned, which follows `previous`. */
export function notAStatement(
  found: T.ScannedToken,
  text: string,
  reading: Reading,
  previous?: Statement,
): SyntaxFault {
  const { dialect, vocabulary, facts } = reading;
  const at = found.startOffset;
  const word = (/^[A-Za-z]\w*\$?/.exec(text.slice(at))?.[0] ?? found.image).toUpperCase();
  const span = { at, end: at + word.length };
  if (vocabulary.functions.has(word)) return new SyntaxFault("unknown-statement", span, cannotStandAlone(word));
  const procedure = dialect.syntax.structured ? facts.procedureLike?.(word) : undefined;
  const mend = { fix: replacing(span, procedure) };
  if (procedure) return new SyntaxFault("unknown-name", span, `there is no SUB ${word}${suggesting(procedure)}`, mend);
  const followsCondition = previous?.kind === "if" && !previous.hasThen;
  const keyword = followsCondition && dialect.syntax.structured ? closest(word, AFTER_A_CONDITION) : undefined;
  const refusal = `${quoted(word)} is not a statement${dialect.syntax.wordLists ? ` of the ${dialect.name} dialect` : ""}`;
  const advice = keyword ? misspelling(keyword) : adviseOn(word, text.slice(span.end), reading);
  const fix = replacing({ at, end: at + (advice.length ?? word.length) }, advice.meant);
  return new SyntaxFault("unknown-statement", span, refusal + advice.words, { fix });
}

/** The tokens of a line, and how far the grammar got with them. */
export interface Attempt {
  readonly tokens: readonly T.ScannedToken[];
  readonly body: LineBody;
}

/** How far to each side of a fault to look for foreign syntax, so that a long line costs no more than a short one. */
const REACH = 120;

function syntaxAt(fault: SyntaxFault, text: string, { dialect }: Language): SyntaxFault | undefined {
  const start = Math.max(0, fault.at - REACH);
  const near = text.slice(start, fault.at + REACH);
  for (const { pattern, message } of foreignSyntaxOf(dialect)) {
    for (const { index, 0: found } of near.matchAll(pattern)) {
      const at = start + index;
      const end = at + found.length;
      if (at <= fault.at && fault.at <= skipSpaces(text, end))
        return new SyntaxFault("foreign-word", { at: skipSpaces(text, at), end }, message);
    }
  }
  return undefined;
}

/** Looks for a foreign word at the start of the faulty statement, or among the functions called before the fault. */
function wordIn({ tokens, body }: Attempt, { at }: Span, language: Language, facts: Facts): SyntaxFault | undefined {
  const rest = tokens.filter(
    ({ startOffset, tokenType }) => startOffset >= body.parsedUpTo && tokenType !== T.Separator,
  );
  for (const [index, token] of rest.entries()) {
    const { value, tokenType, startOffset } = token;
    if (startOffset > at) break;
    const next = rest[index + 1]?.tokenType;
    if (tokenType !== T.Name || next === T.Equals || (index > 0 && next !== T.Open)) continue;
    const isDeclared = rest[index - 1]?.tokenType === T.Soft.FUNCTION || rest[0]?.tokenType === T.Keyword.DIM;
    const remark = remarkOn(value, language.vocabulary, index > 0 ? "function" : undefined);
    if (remark && !isDeclared && !facts.has("dimensioned", value) && !facts.has("procedure", value))
      return new SyntaxFault("foreign-word", T.spanOf(token), remark);
  }
  return undefined;
}

/** Explains a label that is also a variable, which other BASICs allow. */
function labelIn({ tokens: [name, next] }: Attempt, fault: SyntaxFault, facts: Facts): SyntaxFault | undefined {
  if (name?.startOffset !== fault.at || next?.tokenType !== T.Separator || !facts.has("jumped to", name.value))
    return undefined;
  const message = `${name.value} is a variable of this program, so it cannot be a label too; rename one of them`;
  return facts.has("assigned", name.value) ? new SyntaxFault("foreign-word", fault, message) : undefined;
}

/** Returns the fault of a line that does not parse, reworded if the line is written in another language. */
export function faultOf(attempt: Attempt, text: string, language: Language, facts: Facts): SyntaxFault | undefined {
  const { fault } = attempt.body;
  if (!fault || !language.dialect.vocabulary.explainsForeignWords || fault.code === "limit") return fault;
  const foreign = labelIn(attempt, fault, facts) ?? syntaxAt(fault, text, language);
  return foreign ?? wordIn(attempt, fault, language, facts) ?? fault;
}
