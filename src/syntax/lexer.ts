import { type CustomPatternMatcherReturn, createToken, type IToken, Lexer, type TokenType } from "chevrotain";
import { scanNumeral, scanString } from "./scan-literals.js";
import { scanSymbol } from "./scan-symbols.js";
import { scanWord } from "./scan-words.js";
import { skipSpaces } from "./source.js";
import * as T from "./tokens.js";

type Scanner = (text: string, offset: number, scan: T.Scan) => T.Lexeme | undefined;

/** Tried in this order. The last takes any character, so chevrotain's lexer has no errors of its own to report. */
const SCANNERS: Readonly<Record<string, Scanner>> = {
  Word: scanWord,
  Digits: (text, offset, { dialect }) => scanNumeral(text, offset, dialect),
  Quoted: (text, offset, { dialect }) => scanString(text, offset, dialect),
  Symbol: scanSymbol,
};

const { Keyword } = T;
const BEFORE_STATEMENT: ReadonlySet<TokenType> = new Set([T.Separator, Keyword.THEN, Keyword.ELSE]);
const COMPLETE: ReadonlySet<TokenType> = new Set([
  ...[T.Name, T.Numeral, T.Text, T.Close],
  ...[Keyword.RETURN, Keyword.END, Keyword.STOP, Keyword.WEND],
]);

function advance(scan: T.Scan, { type, value }: T.Lexeme): void {
  const isCommand = type === T.Name && scan.position !== "value" && scan.vocabulary.statements.has(value);
  scan.position = BEFORE_STATEMENT.has(type) ? "statement" : COMPLETE.has(type) && !isCommand ? "after value" : "value";
  if (type === Keyword.FOR) scan.loopWord = "TO";
  else if (type === Keyword.TO) scan.loopWord = "STEP";
  else if (type === T.Separator) scan.loopWord = undefined;
  scan.previous = type;
}

/** Splits one line into the grammar's tokens. */
export class LineLexer {
  private scan: T.Scan | undefined;
  private start = 0;
  private readonly lexer: Lexer;

  constructor() {
    const gap = createToken({
      name: "Gap",
      group: Lexer.SKIPPED,
      line_breaks: false,
      pattern: (text: string, offset: number): CustomPatternMatcherReturn | null => {
        const end = offset < this.start ? this.start : skipSpaces(text, offset);
        return end > offset ? [text.slice(offset, end)] : null;
      },
    });
    const shapes = Object.entries(SCANNERS).map(([name, scanner]) =>
      createToken({ name, line_breaks: false, pattern: (text, offset) => this.match(scanner, text, offset) }),
    );
    this.lexer = new Lexer([gap, ...shapes], { positionTracking: "onlyOffset", safeMode: true, skipValidations: true });
  }

  private match(scanner: Scanner, text: string, offset: number): CustomPatternMatcherReturn | null {
    const lexeme = this.scan && scanner(text, offset, this.scan);
    if (!this.scan || !lexeme) return null;
    advance(this.scan, lexeme);
    const match: CustomPatternMatcherReturn = [text.slice(offset, lexeme.end)];
    match.payload = lexeme;
    return match;
  }

  /** The tokens of the text from `start` on. `position` says what is expected there. */
  tokenize(text: string, start: number, reading: T.Reading, position: T.Scan["position"]): IToken[] {
    const { dialect, vocabulary, crunched, numbered } = reading;
    this.scan = { dialect, vocabulary, crunched, numbered, position, previous: undefined, loopWord: undefined };
    this.start = start;
    const { tokens } = this.lexer.tokenize(text);
    for (const token of tokens) {
      token.tokenType = T.lexemeOf(token).type;
      token.tokenTypeIdx = token.tokenType.tokenTypeIdx ?? 0;
    }
    return tokens;
  }
}
