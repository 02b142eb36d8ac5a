import type { Dialect } from "../language/dialect.js";
import { SOFT_WORDS, TAB } from "../language/keywords.js";
import { FREE_ARRAY } from "../language/vocabulary.js";
import { hasNumber } from "../parser/listing.js";
import type { ParsedLine, Statement } from "../parser/tree.js";
import { destinationsOf, visitAll } from "../parser/walk.js";
import { type SymbolTable, tableAfter, UNKNOWN } from "../resolver/names.js";
import { isStored, type Label, type Meaning, type Scope, type Site, type Stored } from "../resolver/symbols.js";
import { addTo } from "../text/search.js";
import { skipSpaces } from "../text/source.js";
import type { Range, TokenKind } from "./answers.js";
import { jumpBefore, type Lines, rangeOf, unparsedFrom, type Word } from "./lines.js";

/** Whether the dialect's PRINT has the item `TAB(n)`. No fixed list of keywords has it. */
export const hasTab = ({ syntax }: Dialect): boolean => !syntax.wordLists;

/** Something that the program itself has named. */
export type Named = Extract<Meaning, { readonly name: string }>;

/** Which scope each place is in, and what a name would mean there. Asking changes no binding. */
class Scopes {
  /** The lines that start in a procedure. */
  private readonly starts = new Map<ParsedLine, Scope>();
  private readonly table: SymbolTable;
  private anyLabel: Map<string, Label> | undefined;

  constructor(private readonly lines: Lines) {
    const { bindings, listing } = lines.program;
    this.table = tableAfter(listing.lines, bindings);
    let scope = bindings.main;
    for (const line of bindings.scopes.length > 1 ? listing.lines : []) {
      if (scope.procedure) this.starts.set(line, scope);
      scope = this.on(line, Infinity);
    }
  }

  on(line: ParsedLine, at: number): Scope {
    const { bindings } = this.lines.program;
    let scope = this.starts.get(line) ?? bindings.main;
    for (const statement of line.statements) {
      if (statement.at >= at) break;
      scope = bindings.scopeAt(statement, scope);
      if (statement.end < at) scope = bindings.scopeAfter(statement, scope);
    }
    return scope;
  }

  at(offset: number): Scope {
    const line = this.lines.all[this.lines.indexAt(offset)];
    return line ? this.on(line, offset - line.offset) : this.lines.program.bindings.main;
  }

  /** Lists the variables, arrays and constants that the scope sees. */
  valuesIn(scope: Scope): Named[] {
    const both = [scope, this.lines.program.bindings.main];
    const plain = both.flatMap(({ variables, constants }) => [...variables.keys(), ...constants.keys()]);
    const arrays = both.flatMap((each) => [...each.arrays.keys()]);
    const values = plain.map((name) => this.table.variableIn(scope, name));
    return [...new Set([...values, ...arrays.map((name) => this.arrayIn(scope, name))])].flatMap((each) => each ?? []);
  }

  label(scope: Scope, name: string): Label | undefined {
    this.anyLabel ??= new Map(this.lines.program.bindings.scopes.flatMap(({ labels }) => [...labels]).reverse());
    return scope.labels.get(name) ?? this.anyLabel.get(name);
  }

  /** Looks up a name that the resolver has not seen. */
  lookUp(scope: Scope, name: string, hasBrackets: boolean): Meaning | undefined {
    const { bindings, dialect, vocabulary } = this.lines.program;
    const key = this.table.canonical(name, scope, hasBrackets);
    const own = hasBrackets ? this.arrayIn(scope, key) : this.table.variableIn(scope, key);
    const word = vocabulary.functions.get(name) ?? vocabulary.statements.get(name);
    const builtIn = word && ({ kind: vocabulary.functions.has(name) ? "function" : "command", word } as const);
    const isTab = hasBrackets && name === TAB.words[0] && hasTab(dialect);
    return own ?? bindings.procedures.get(name) ?? builtIn ?? (isTab ? { kind: "tab" } : undefined);
  }

  private arrayIn(scope: Scope, name: string): Stored | undefined {
    const { main } = this.lines.program.bindings;
    return name === FREE_ARRAY.name ? main.arrays.get(name) : this.table.arrayIn(scope, name);
  }
}

/** A word, and what it stands for. Every name has a meaning, and so has a number that is or names a line's. */
export interface Mention extends Word {
  readonly meaning: Meaning | undefined;
  /** How it is highlighted. Brackets, commas and separators are not. */
  readonly tokenKind: TokenKind | undefined;
}

/** The word under a cursor, with its line and its index among the words of that line. */
export interface WordAtCursor {
  readonly line: ParsedLine;
  readonly words: readonly Mention[];
  readonly index: number;
  readonly word: Mention;
}

/** Within a function, its name is also the variable that holds its result. To a reader they are one. */
export function asWritten(meaning: Meaning): Meaning {
  const procedure = meaning.kind === "variable" ? meaning.scope.procedure : undefined;
  return procedure && procedure.result?.symbol === meaning ? procedure : meaning;
}

/** The letters of a DEFINT and the parameters of a DECLARE are no variables, though they may be spelt like some. */
const NAMES_NOTHING: readonly Statement["kind"][] = ["default-type", "declare"];

/** Gives a key that is the same for all mentions of one thing. */
export const identityOf = (meaning: Meaning): unknown =>
  "word" in meaning && meaning.kind !== "procedure" ? meaning.word : meaning.kind === "tab" ? meaning.kind : meaning;

/** What the words of a text stand for: as the resolver bound them or, where a line did not parse, as it would have. */
export class Mentions {
  private foundScopes: Scopes | undefined;
  private lineSymbols: Map<number | undefined, Meaning> | undefined;
  private places: Map<unknown, Range[]> | undefined;

  constructor(readonly lines: Lines) {}

  get scopes(): Scopes {
    this.foundScopes ??= new Scopes(this.lines);
    return this.foundScopes;
  }

  on(line: ParsedLine): Mention[] {
    const bound = this.boundOn(line);
    const unparsed = unparsedFrom(line);
    return this.lines.wordsOn(line).map((word, index, words) => {
      const { kind, at, end, value } = word;
      let meaning = bound.get(at);
      if (kind === "line number") meaning = this.lineNumbered(line.number);
      else if (kind === "name") meaning = asWritten(meaning ?? this.guess(line, words, index));
      else if (kind === "number" && at >= unparsed && jumpBefore(words, index))
        meaning = this.lineNumbered(Number(value));
      return { kind, at, end, value, meaning, tokenKind: tokenKindOf(line, word, meaning) };
    });
  }

  /** A cursor between two words is on the second, unless only the first is a name, a number or a keyword. */
  wordAt(offset: number): WordAtCursor | undefined {
    const line = this.lines.at(offset);
    if (!line) return undefined;
    const at = offset - line.offset;
    const words = this.on(line);
    const touching = words.filter((word) => word.at <= at && at <= word.end);
    const word = touching.findLast(({ meaning, kind }) => meaning || kind === "keyword") ?? touching.at(-1);
    return word && { line, words, index: words.indexOf(word), word };
  }

  definitionOf(meaning: Meaning): Range | undefined {
    const site = this.siteOf(meaning);
    if (site) return rangeOf(site.line, site.span);
    return isStored(meaning) ? this.placesOf(meaning)[0] : undefined;
  }

  /** Finds where a thing is declared, or else first set, or else first read. */
  siteOf(meaning: Meaning): Site | undefined {
    if (meaning.kind === "line") {
      const { line } = meaning;
      return { line, span: { at: skipSpaces(line.text, 0), end: line.numberEnd } };
    }
    if (!isStored(meaning)) return "definition" in meaning ? meaning.definition : undefined;
    const declaration = meaning.kind === "variable" ? this.lines.program.bindings.declarations.get(meaning) : undefined;
    return declaration ?? meaning.definition ?? meaning.firstRead;
  }

  /** Lists every mention of a thing, in order. */
  placesOf(meaning: Meaning): readonly Range[] {
    if (meaning.kind === "unknown") return [];
    if (!this.places) {
      this.places = new Map();
      for (const line of this.lines.all)
        for (const word of this.on(line))
          if (word.meaning) addTo(this.places, identityOf(word.meaning), rangeOf(line, word));
    }
    return this.places.get(identityOf(meaning)) ?? [];
  }

  /** Maps the start of each name and line number on the line to the meaning that the resolver gave it. */
  private boundOn(line: ParsedLine): Map<number, Meaning | undefined> {
    const { bindings } = this.lines.program;
    const bound = new Map<number, Meaning | undefined>();
    for (const statement of this.lines.replaced.has(line) ? [] : line.statements) {
      visitAll(statement, (node) => node.kind === "name" && bound.set(node.at, bindings.meaningOf(node)));
    }
    for (const destination of line.statements.flatMap(destinationsOf)) {
      if (destination.kind === "number") bound.set(destination.at, this.lineNumbered(destination.value));
    }
    return bound;
  }

  private guess(line: ParsedLine, words: readonly Word[], index: number): Meaning {
    const { scopes } = this;
    const { at, value } = words[index] as Word;
    if (line.statements.some((each) => each.at <= at && at < each.end && NAMES_NOTHING.includes(each.kind)))
      return UNKNOWN;
    const scope = scopes.on(line, at);
    const label = jumpBefore(words, index) && scopes.label(scope, value);
    return label ?? scopes.lookUp(scope, value, words[index + 1]?.value === "(") ?? UNKNOWN;
  }

  /** A line that is refused for its number or its length has no words, so nothing can lead to it. */
  private lineNumbered(number: number | undefined): Meaning {
    const { lines } = this.lines.program.listing;
    this.lineSymbols ??= new Map(
      lines.flatMap((line) => (hasNumber(line) && !line.refusal ? [[line.number, { kind: "line", line }]] : [])),
    );
    return this.lineSymbols.get(number) ?? UNKNOWN;
  }
}

export const isParameter = (stored: Stored): boolean =>
  stored.scope.procedure?.parameters.some(({ symbol }) => symbol === stored) ?? false;

const KINDS: Readonly<Record<Meaning["kind"], TokenKind>> = {
  variable: "variable",
  array: "variable",
  unknown: "variable",
  constant: "constant",
  label: "label",
  procedure: "procedure",
  function: "builtIn",
  command: "builtIn",
  tab: "builtIn",
  line: "lineNumber",
};

export const kindOfMeaning = (meaning: Meaning): TokenKind =>
  isStored(meaning) && isParameter(meaning) ? "parameter" : KINDS[meaning.kind];

function tokenKindOf(line: ParsedLine, { kind, at, value }: Word, meaning?: Meaning): TokenKind | undefined {
  if (meaning && meaning.kind !== "unknown") return kindOfMeaning(meaning);
  // The parser may not have got far enough to say that a name is a keyword.
  if (kind === "name")
    return at >= unparsedFrom(line) && SOFT_WORDS.some((soft) => soft === value) ? "keyword" : "variable";
  if (kind === "line number" || (kind === "number" && meaning)) return "lineNumber";
  // The lexer takes a string that is not closed for stray text.
  if (kind === "stray") return "\"'“”".includes(line.text.charAt(at)) ? "string" : undefined;
  if (kind === "data") return "string";
  return kind === "punctuation" || kind === "separator" ? undefined : kind;
}
