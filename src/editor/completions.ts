import { constructsOf, SOFT_OPERATORS, STATEMENT_STARTERS, TAB } from "../language/keywords.js";
import type { Signature } from "../language/vocabulary.js";
import { hasNumber } from "../parser/listing.js";
import type { ParsedLine } from "../parser/tree.js";
import { type BuiltIn, isStored, type Meaning, type Scope } from "../resolver/symbols.js";
import { bodyOf } from "../text/source.js";
import type { Completion, Completions } from "./answers.js";
import { describe, spellingOf } from "./hover.js";
import { type AnyKeyword, isAmong, jumpBefore, rangeOf, SECOND_WORDS, startsStatement, type Word } from "./lines.js";
import { asWritten, hasTab, kindOfMeaning, type Mention, type Mentions, type Named } from "./mentions.js";

const AFTER_VALUE: readonly AnyKeyword[] = [
  ...(["THEN", "ELSE", "TO", "STEP", "AND", "OR", "MOD", "GOTO", "GOSUB", "AS"] as const),
  ...SOFT_OPERATORS,
];
const STARTERS: readonly AnyKeyword[] = [
  ...(["LET", "PRINT", "INPUT", "IF", "ELSE", "GOTO", "GOSUB", "RETURN", "ON", "FOR", "NEXT"] as const),
  ...(["WHILE", "WEND", "DIM", "DATA", "READ", "RESTORE", "REM", "END", "STOP"] as const),
  ...STATEMENT_STARTERS,
];

/** What may be written at each kind of place in one scope. */
class Choices {
  constructor(
    private readonly mentions: Mentions,
    private readonly scope: Scope,
    /** A variable that exists only because the word being typed names it. */
    private readonly unfinished: Meaning | undefined,
  ) {}

  /** Offers those of the wanted keywords that the dialect has. */
  keywords(wanted: readonly string[]): Completion[] {
    const kind = "keyword";
    return constructsOf(this.mentions.lines.program.dialect).flatMap(({ words, syntax, summary }) =>
      words.flatMap((text) => (wanted.includes(text) ? { text, kind, syntax, summary } : [])),
    );
  }

  statements(): Completion[] {
    const { vocabulary } = this.mentions.lines.program;
    const { procedure } = this.scope;
    const own = [...this.variables(), ...this.named(procedure?.result ? [procedure] : []), ...this.subs()];
    return [...own, ...this.builtIns("command", vocabulary.statements), ...this.keywords(STARTERS)];
  }

  values(): Completion[] {
    const { bindings, vocabulary, dialect } = this.mentions.lines.program;
    const constants = this.mentions.scopes.valuesIn(this.scope).filter(({ kind }) => kind === "constant");
    const functions = [...bindings.procedures.values()].filter(({ result }) => result);
    return [
      ...this.variables(),
      ...this.named([...constants, ...functions]),
      ...this.builtIns("function", vocabulary.functions),
      ...(hasTab(dialect) ? [this.choice(TAB.words[0], { kind: "tab" })] : []),
      ...this.keywords(["NOT"]),
    ];
  }

  variables(): Completion[] {
    const seen = this.mentions.scopes.valuesIn(this.scope).filter(isStored);
    return this.named(seen.filter((each) => each !== this.unfinished && asWritten(each) === each));
  }

  subs(): Completion[] {
    return this.named([...this.mentions.lines.program.bindings.procedures.values()].filter(({ result }) => !result));
  }

  /** Offers labels and line numbers. A jump stays within its procedure, but RESTORE need not. */
  destinations(isAnywhere: boolean): Completion[] {
    const { scopes, lines } = this.mentions;
    const { bindings, listing } = lines.program;
    const labels = (isAnywhere ? bindings.scopes : [this.scope]).flatMap((scope) => [...scope.labels.values()]);
    const numbered = listing.lines.filter(hasNumber).filter((line) => isAnywhere || scopes.on(line, 0) === this.scope);
    return [...this.named(labels), ...numbered.map((line) => this.choice(`${line.number}`, { kind: "line", line }))];
  }

  private builtIns(kind: BuiltIn["kind"], words: ReadonlyMap<string, Signature>): Completion[] {
    return [...words].map(([name, word]) => this.choice(name, { kind, word }));
  }

  private named(symbols: readonly Named[]): Completion[] {
    return symbols.map((symbol) => this.choice(spellingOf(this.mentions, symbol), symbol));
  }

  private choice(text: string, meaning: Meaning): Completion {
    const description = describe(this.mentions, meaning);
    return { text, kind: kindOfMeaning(meaning), syntax: description?.syntax, summary: description?.summary };
  }
}

const isWordLike = (word: Word | undefined): boolean => !!word && word.kind !== "stray" && /^\w/.test(word.value);

/** Whether a cursor at `at` is inside this word, and the word is a string, a comment or data. */
function isInText(line: ParsedLine, word: Mention, at: number): boolean {
  if (at <= word.at) return false;
  if (word.kind === "comment" || (word.kind === "stray" && word.tokenKind === "string")) return true;
  if (word.kind !== "string") return word.kind === "data" && at <= word.end;
  const isClosed = word.end - word.at > 1 && line.text[word.end - 1] === line.text[word.at];
  return at < word.end || (!isClosed && word.end === line.text.length);
}

function afterKeyword(choices: Choices, keyword: Word): Completion[] {
  const seconds = SECOND_WORDS.get(keyword.value);
  if (seconds) return [...(isAmong(keyword, "CASE") ? choices.values() : []), ...choices.keywords(seconds)];
  if (isAmong(keyword, "CALL")) return choices.subs();
  if (isAmong(keyword, "DIM")) return choices.keywords(["SHARED"]);
  if (isAmong(keyword, "LET", "FOR", "NEXT", "INPUT", "READ", "SWAP")) return choices.variables();
  // A new name follows, or nothing does.
  return isAmong(keyword, "SUB", "FUNCTION", "DEF", "CONST", "DATA", "WEND", "STOP") ? [] : choices.values();
}

/** Lists what could stand at this index among the line's words. */
function choicesAt(choices: Choices, words: readonly Mention[], index: number): Completion[] {
  const jump = jumpBefore(words, index);
  if (jump && !isAmong(jump, "THEN", "ELSE")) return choices.destinations(isAmong(jump, "RESTORE"));
  const previous = words[index - 1];
  if (!previous || startsStatement(words, index))
    return [...choices.statements(), ...(jump ? choices.destinations(false) : [])];
  if (previous.kind === "data") return [];
  if (previous.tokenKind === "keyword") return afterKeyword(choices, previous);
  const { kind, meaning, value } = previous;
  const isCall = meaning?.kind === "command" || (meaning?.kind === "procedure" && !meaning.result);
  const endsValue = kind === "name" ? !isCall : kind === "number" || kind === "string" || value === ")";
  return endsValue ? choices.keywords(AFTER_VALUE) : choices.values();
}

function completionsOn(mentions: Mentions, line: ParsedLine, at: number): Completions | undefined {
  const words = mentions.on(line);
  if (line.refusal || (line.numberEnd > 0 && at <= line.numberEnd) || words.some((word) => isInText(line, word, at)))
    return undefined;
  const typed =
    words.find((word) => word.at < at && at <= word.end && isWordLike(word)) ??
    words.find((word) => word.at === at && isWordLike(word));
  const index = typed ? words.indexOf(typed) : words.filter(({ end }) => end <= at).length;
  const meaning = typed?.meaning;
  const uses = meaning && isStored(meaning) ? mentions.lines.program.bindings.usesOf(meaning) : [];
  const isNew = uses.length === 1 && uses[0]?.line === line && uses[0].span.at === typed?.at;
  const offered = new Choices(mentions, mentions.scopes.on(line, at), isNew ? meaning : undefined);

  // Half of NEXTLEVEL reads as NEXT and L, so the whole run of letters has the first claim.
  const joinsNext = (word: Word | undefined, next: Word | undefined): boolean =>
    isWordLike(word) && word?.kind !== "line number" && word?.end === next?.at;
  let first = index;
  while (joinsNext(words[first - 1], words[first])) first--;
  if (typed && first < index) {
    const run = { at: (words[first] as Word).at, end: typed.end };
    const start = line.text.slice(run.at, at).toUpperCase();
    const choices = choicesAt(offered, words, first);
    if (choices.some(({ text }) => text.toUpperCase().startsWith(start))) return { ...rangeOf(line, run), choices };
  }
  const all = choicesAt(offered, words, index);
  const choices = typed?.kind === "number" ? all.filter(({ kind }) => kind === "lineNumber") : all;
  return choices.length > 0 ? { ...rangeOf(line, typed ?? { at, end: at }), choices } : undefined;
}

export function completionsAt(mentions: Mentions, offset: number): Completions | undefined {
  const { lines, scopes } = mentions;
  if (!Number.isInteger(offset) || offset < bodyOf(lines.text).start || offset > lines.text.length) return undefined;
  const line = lines.at(offset);
  if (line) return completionsOn(mentions, line, offset - line.offset);
  return { from: offset, to: offset, choices: new Choices(mentions, scopes.at(offset), undefined).statements() };
}
