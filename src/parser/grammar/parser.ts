import type { IOrAlt, ParserMethod, TokenType } from "chevrotain";
import { EmbeddedActionsParser, EOF, tokenLabel, tokenMatcher } from "chevrotain";
import type { Dialect } from "../../language/dialect.js";
import { STANDARD } from "../../language/dialects.js";
import type { SoftWord } from "../../language/keywords.js";
import { NO_FACTS, NO_VOCABULARY } from "../../language/vocabulary.js";
import type { Reading } from "../../lexer/tokens.js";
import * as T from "../../lexer/tokens.js";
import { LIMITS } from "../../text/limits.js";
import type { Span } from "../../text/source.js";
import { unexpected } from "../advice.js";
import { resultOrFault, type Statement, SyntaxFault, trimmed } from "../tree.js";
import { OneTokenLookahead } from "./lookahead.js";

export type Rule<Result, Args extends unknown[] = []> = ParserMethod<Args, Result>;
/** A node of the tree without its span. */
export type Fields<Node> = Node extends unknown ? Omit<Node, keyof Span> : never;
type Body<Result> = (() => Result) | { readonly GATE: () => boolean; readonly DEF: () => Result };

const NO_WORDS: Reading = {
  mode: "words",
  facts: NO_FACTS,
  numbered: false,
  dialect: STANDARD,
  vocabulary: NO_VOCABULARY,
};

/** Chevrotain's own dummy has NaN for its offsets, after which V8 would box every offset in the tree. */
const DUMMY = T.tokenOf({ type: T.Stray, end: 0, value: "" }, "", 0);

/**
 * Chevrotain's parser with its methods made public, so that each group of rules can have its own file. Chevrotain first
 * runs every rule on dummy tokens to record the grammar, so code that could fail on those belongs in `act` or a `GATE`.
 * A rule that calls one method twice tells the calls apart by `index`.
 */
export class Parser extends EmbeddedActionsParser {
  reading: Reading = NO_WORDS;
  text = "";
  private makeFast: (() => unknown) | undefined;
  private depth = { brackets: 0, operators: 0, IFs: 0 };

  /** Validating takes longer than a short run, so only a test does it. */
  constructor(validates: boolean) {
    super(T.ALL_TOKENS, {
      maxLookahead: 1,
      lookaheadStrategy: new OneTokenLookahead({ maxLookahead: 1 }),
      skipValidations: !validates,
      // Each of these throws. Otherwise chevrotain would make an Error, whose stack trace costs more than the parse.
      errorMessageProvider: {
        buildMismatchTokenMessage: ({ expected }): never => this.expected(tokenLabel(expected)),
        buildNoViableAltMessage: (why): never => this.expected(why.customUserDescription ?? "something else"),
        buildEarlyExitMessage: (): never => this.expected("something else"),
        buildNotAllInputParsedMessage: (): never => this.expected("a statement"),
      },
    });
  }

  get dialect(): Dialect {
    return this.reading.dialect;
  }

  /** Whether the words that are not reserved may be keywords. */
  get isStructured(): boolean {
    return this.dialect.syntax.structured && this.reading.mode !== "crunched";
  }

  hasSoftWord(word: string): boolean {
    return this.isStructured && this.dialect.syntax.softWords.has(word);
  }

  /** Makes the next token a keyword if it is a name that spells one of these. */
  soften(...words: SoftWord[]): void {
    const token = this.peek();
    const word = token.value as SoftWord;
    if (token.tokenType === T.Name && words.includes(word) && this.hasSoftWord(word)) T.retype(token, T.Soft[word]);
  }

  rule<Result, Args extends unknown[] = []>(name: string, body: (...args: Args) => Result): Rule<Result, Args> {
    // A rule becomes a field of the parser, so its name must be none of chevrotain's own.
    return this.RULE(`${name}_`, body);
  }

  /** Makes a rule for a node of the tree, whose span is that of the tokens which the body takes. */
  node<Node extends Span>(name: string, body: () => Fields<Node>): Rule<Node> {
    return this.rule(name, () => {
      const at = this.peek().startOffset;
      const fields = body();
      return { at, end: this.end, ...fields } as Span as Node;
    });
  }

  /** Makes the rule for a statement that starts with a keyword. The body parses what follows it. */
  statement(keyword: TokenType, body: (token: T.ScannedToken) => Fields<Statement>): Rule<Statement> {
    return this.node<Statement>(keyword.name, () => body(this.take(keyword)));
  }

  /** Call this once all the rules are made. */
  analyse(): void {
    this.performSelfAnalysis();
    this.makeFast?.();
  }

  /**
   * Chevrotain runs each phase of its analysis through this. It would make the parser a fast object first, and V8 would
   * then rebuild it for each of the 90 methods that recording adds and deletes, which takes 8% of a short run.
   */
  protected TRACE_INIT(phase: string, work: () => unknown): unknown {
    if (phase !== "toFastProps") return work();
    this.makeFast = work;
    return undefined;
  }

  take(type: TokenType, index = 0): T.ScannedToken {
    const token = this.consume(index, type) as T.ScannedToken;
    return this.RECORDING_PHASE ? DUMMY : token;
  }

  takeAny(types: readonly TokenType[], expected?: string, index = 0): T.ScannedToken {
    const choices = types.map((type) => ({ ALT: () => this.take(type) }));
    return this.oneOf(choices, expected, index);
  }

  use<Result, Args extends unknown[]>(rule: Rule<Result, Args>, index = 0, args?: Args): Result {
    return this.subrule(index, rule, args && { ARGS: args });
  }

  maybe<Result>(body: Body<Result>, index = 0): Result | undefined {
    return this.option(index, body);
  }

  repeat(body: Body<unknown>, index = 0): void {
    this.many(index, body);
  }

  oneOf<Result>(choices: IOrAlt<Result>[], expected?: string, index = 0): Result {
    return this.or(index, expected === undefined ? choices : { DEF: choices, ERR_MSG: expected });
  }

  act<Result>(action: () => Result): Result {
    return this.ACTION(action);
  }

  /** Parses one item or more, with commas between them, as part of the calling rule. */
  commaList<Item>(item: Rule<Item>): Item[] {
    const list = [this.use(item, 8)];
    this.repeat(() => {
      this.take(T.Comma, 9);
      list.push(this.use(item, 9));
    }, 9);
    return trimmed(list);
  }

  /** Parses brackets, which may be empty, round a list. It is part of the calling rule. */
  bracketedList<Item>(item: Rule<Item>): Item[] {
    this.take(T.Open, 1);
    this.nest("brackets", 1);
    const list = this.maybe(() => this.commaList(item), 1) ?? [];
    this.take(T.Close, 1);
    this.nest("brackets", -1);
    return list;
  }

  /** The token at that distance, where 1 is the next and 0 the last taken. */
  peek(distance = 1): T.ScannedToken {
    return this.RECORDING_PHASE ? DUMMY : (this.LA(distance) as T.ScannedToken);
  }

  sees(type: TokenType, distance = 1): boolean {
    return tokenMatcher(this.LA(distance), type);
  }

  /** Where the last token taken ends. */
  get end(): number {
    return this.peek(0).end;
  }

  atEndOfStatement(distance = 1): boolean {
    const { tokenType } = this.LA(distance);
    if (tokenType === EOF || tokenType === T.Separator) return true;
    return !!this.dialect.syntax.looseEndings && (tokenType === T.Keyword.ELSE || tokenType === T.Keyword.REM);
  }

  /** The distance of the token after any brackets that open at this distance, or Infinity if they never close. */
  pastBrackets(distance: number): number {
    let ahead = distance;
    for (let open = 0; open > 0 || (ahead === distance && this.sees(T.Open, ahead)); ahead++) {
      if (this.atEndOfStatement(ahead)) return Infinity;
      open += this.sees(T.Open, ahead) ? 1 : this.sees(T.Close, ahead) ? -1 : 0;
    }
    return ahead;
  }

  /** Abandons the line at the next token. */
  expected(description: string): never {
    throw unexpected(this.peek(), description, this.text);
  }

  /** Changes the nesting depth and returns it. Past the limit, it throws a fault at `token`. */
  nest(what: keyof Parser["depth"], change: number, token: T.ScannedToken = this.peek(0)): number {
    if (this.RECORDING_PHASE) return 0;
    this.depth[what] += change;
    if (this.depth[what] <= LIMITS.nesting) return this.depth[what];
    throw new SyntaxFault("limit", T.spanOf(token), `${what} are nested deeper than the limit of ${LIMITS.nesting}`);
  }

  /** Runs a rule on a line's tokens, and gives its result or the fault that stopped it. */
  attempt<Result>(tokens: T.ScannedToken[], text: string, reading: Reading, rule: Rule<Result>): Result | SyntaxFault {
    this.input = tokens;
    this.text = text;
    this.reading = reading;
    this.depth = { brackets: 0, operators: 0, IFs: 0 };
    return resultOrFault(() => rule.call(this));
  }

  /** Stops chevrotain from reporting leftover tokens. A line reports its own, and an answer may have them. */
  protected isAtEndOfInput(): boolean {
    return true;
  }
}
