import { CST, isAlias, isMap, isScalar, Lexer, type ParsedNode, Parser, parseDocument } from "yaml";
import { type Bounds, describeBounds, isWithin } from "../text/bounds.js";
import { diagnose } from "../text/diagnostic.js";
import { LIMITS } from "../text/limits.js";
import { matchAt } from "../text/search.js";
import { bodyOf, loneLine, splitLines } from "../text/source.js";
import { didYouMean } from "../text/spelling.js";
import { listed, quoted, withCommas } from "../text/wording.js";
import { decimalIn, ExerciseError } from "./exercise.js";

/** A part of a YAML file. Every scalar is text. `at` is its offset, and `size` its length with aliases written out. */
export type YamlItem = { readonly at: number; readonly size: number } & (
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "list"; readonly items: readonly YamlItem[] }
  | { readonly kind: "table"; readonly entries: readonly (readonly [key: YamlItem, value: YamlItem])[] }
);

/** Gives an item as strings, arrays and objects, with its keys in small letters. */
export function dataOf(item: YamlItem): unknown {
  if (item.kind === "text") return item.text;
  if (item.kind === "list") return item.items.map(dataOf);
  return Object.fromEntries(item.entries.map(([key, value]) => [String(dataOf(key)).toLowerCase(), dataOf(value)]));
}

/** The indentation, dash and key that start a line. Text copied from a web page has no-break spaces there. */
const LINE_START = /^[ \u00a0-]*(?:\w+:[ \u00a0]+)?/gm;

/** Removes what the library cannot read: an end-of-file mark, a lone CR, and no-break spaces in the layout. */
const yamlIn = (text: string): string =>
  text
    .slice(0, bodyOf(text).end)
    .replace(/\r(?!\n)/g, "\n")
    .replace(LINE_START, (start) => start.replaceAll("\u00a0", " "));

const PARSING = { schema: "failsafe", uniqueKeys: false, prettyErrors: false };
const TOO_LONG = `longer than the limit of ${withCommas(LIMITS.exerciseSize)} characters`;
/** These tags are allowed, since they change nothing in how an item is read. */
const HARMLESS_TAGS = ["!!str", "!!seq", "!!map"];
/** After a value with no quotes, these are more likely text than comments: `#1`, `the # of players`, and a bare `#`. */
const DOUBTFUL_COMMENT = / ?#(?: ?\d+ *$|\d| of\b| *$)/my;

/**
 * Reads one file, within limits on its size, its nesting and what its aliases stand for. YAML takes some marks in an
 * unquoted value for syntax, and drops them. Where they may have been meant as text, the file is refused.
 */
export class YamlFile {
  readonly root: YamlItem;
  private readonly anchors = new Map<string, YamlItem>();
  private readonly body: string;
  /** The anchors of texts that no alias has named yet. */
  private readonly unusedAnchors = new Map<YamlItem, string>();

  /** Throws an ExerciseError. */
  constructor(
    private readonly text: string,
    private readonly file: string,
  ) {
    if (text.length > LIMITS.exerciseSize) this.fail(0, `an exercise is ${TOO_LONG}`);
    this.body = yamlIn(text);
    this.checkLexemes();
    const { errors, contents } = parseDocument(this.body, PARSING);
    const [error] = errors;
    if (error) this.fail(error.pos[0], `this is not valid YAML: ${error.message}; if it is text, put it in quotes`);
    this.root = this.convert(contents, 0);
    for (const [{ at }, name] of this.unusedAnchors)
      this.failUnquoted(this.body.lastIndexOf(`&${name}`, at), `&${name}`, "an anchor");
  }

  fail(at: number, message: string): never {
    const line = splitLines(this.text, this.file).findLast(({ offset }) => offset <= at) ?? loneLine("", this.file);
    const start = Math.min(Math.max(0, at - line.offset), line.text.length);
    throw new ExerciseError(diagnose("error", "exercise", line, start, message));
  }

  private failUnquoted(at: number, mark: string, meaning: string): never {
    this.fail(at, `YAML takes ${quoted(mark)} for ${meaning}, and drops it; the value needs quotes`);
  }

  /** Refuses tags, and measures the depth before the library builds a document by recursion. */
  private checkLexemes(): void {
    const parser = new Parser();
    let isScalarNext = false;
    for (const lexeme of new Lexer().lex(this.body)) {
      if (!isScalarNext && CST.tokenType(lexeme) === "tag" && !HARMLESS_TAGS.includes(lexeme))
        this.failUnquoted(parser.offset, lexeme, "a tag");
      isScalarNext = lexeme === CST.SCALAR;
      Array.from(parser.next(lexeme));
      if (parser.stack.length > LIMITS.nesting)
        this.fail(parser.offset, `this is nested deeper than the limit of ${LIMITS.nesting}`);
    }
  }

  private convert(node: ParsedNode | null, near: number): YamlItem {
    const at = node?.range[0] ?? near;
    if (isAlias(node)) {
      const named = this.anchors.get(node.source);
      if (!named) this.fail(at, `no &${node.source} stands before this; if it is text, put it in quotes`);
      this.unusedAnchors.delete(named);
      return named;
    }
    const item = this.itemOf(node, at);
    if (item.size > LIMITS.exerciseSize) this.fail(at, `with its aliases written out, this is ${TOO_LONG}`);
    if (node?.anchor) this.anchors.set(node.anchor, item);
    if (node?.anchor && item.kind === "text") this.unusedAnchors.set(item, node.anchor);
    return item;
  }

  private itemOf(node: Exclude<ParsedNode, { source: string; resolve: unknown }> | null, at: number): YamlItem {
    const sizeOf = (items: readonly YamlItem[]): number => items.reduce((sum, { size }) => sum + size, 1);
    if (!node || isScalar(node)) {
      const text = String(node?.value ?? "");
      if (node?.type?.startsWith("BLOCK") && text === "")
        this.failUnquoted(at, this.body.slice(at, node.range[1]).trim(), "the start of a block of lines");
      if (node?.type === "PLAIN") this.checkComment(node.range[1]);
      return { kind: "text", at, size: text.length + 1, text };
    }
    if (isMap(node)) {
      const entries = node.items.map(
        ({ key, value }) => [this.convert(key, at), this.convert(value, key?.range[0] ?? at)] as const,
      );
      return { kind: "table", at, size: sizeOf(entries.flat()), entries };
    }
    const items = node.items.map((item) => this.convert(item as ParsedNode, at));
    return { kind: "list", at, size: sizeOf(items), items };
  }

  /** An empty value is placed after the spaces that follow its key, so those are counted too. */
  private checkComment(end: number): void {
    let start = end;
    while (this.body[start - 1] === " ") start--;
    if (matchAt(DOUBTFUL_COMMENT, this.body, start) !== undefined)
      this.failUnquoted(this.body.indexOf("#", start), "#", "the start of a comment");
  }

  textOf(item: YamlItem, what: string): string {
    if (item.kind === "text") return item.text;
    return this.fail(item.at, `${what} must be one text; put it in quotes if it holds ": " or starts with a bracket`);
  }

  /** A lone item counts as a list of one. */
  listOf(item: YamlItem | undefined): readonly YamlItem[] {
    return item?.kind === "list" ? item.items : item ? [item] : [];
  }

  numberOf(item: YamlItem, what: string, bounds: Bounds): number {
    const text = this.textOf(item, what);
    if (/^\d+$/.test(text) && isWithin(Number(text), bounds)) return Number(text);
    return this.fail(item.at, `${what} must be a whole number from ${describeBounds(bounds)}`);
  }

  decimalOf(item: YamlItem, what: string): number {
    const value = item.kind === "text" ? decimalIn(item.text) : undefined;
    return value ?? this.fail(item.at, `${what} must be one number, such as 12 or -8.5`);
  }

  /** A key that is left out is false. */
  isTrue(item: YamlItem | undefined, what: string): boolean {
    const word = item && this.choiceOf(item, `a value of ${what}`, ["true", "false", "yes", "no"]);
    return word === "true" || word === "yes";
  }

  /** Reads one of these words, in any letter case. */
  choiceOf<Word extends string>(item: YamlItem, what: string, words: readonly Word[]): Word {
    const text = this.textOf(item, what).toLowerCase();
    const word = words.find((known) => known === text);
    if (word) return word;
    const advice = didYouMean(text, words) || `; those are ${listed(words)}`;
    return this.fail(item.at, `${quoted(text)} is not ${what}${advice}`);
  }

  tableOf<Key extends string>(item: YamlItem, what: string, keys: readonly Key[]): Partial<Record<Key, YamlItem>> {
    if (item.kind !== "table") this.fail(item.at, `${what} is made of lines such as "${keys[0]}: ..."`);
    const table: Partial<Record<Key, YamlItem>> = {};
    for (const [name, value] of item.entries) {
      const key = this.choiceOf(name, `a key of ${what}`, keys);
      if (table[key]) this.fail(name.at, `${key} is given twice; is a "-" missing before it?`);
      table[key] = value;
    }
    return table;
  }
}
