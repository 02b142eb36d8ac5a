import { EOF, type IOrAlt, type IToken } from "chevrotain";
import type { Rule } from "./expression-grammar.js";
import { shapeExpression } from "./precedence.js";
import { StatementGrammar } from "./statement-grammar.js";
import { SyntaxFault } from "./syntax-fault.js";
import * as T from "./tokens.js";
import { type Expression, isComparison, type Statement } from "./tree.js";

const { Keyword } = T;

export interface LineBody {
  readonly statements: Statement[];
  readonly commentAt: number | undefined;
  readonly fault: SyntaxFault | undefined;
  /** Where the first statement that does not parse starts. */
  readonly parsedUpTo: number;
}

/** The whole grammar. It takes a statement, or the head of an IF, at a time, so a fault keeps those before it. */
export class LineGrammar extends StatementGrammar {
  private parsed: Statement[] = [];
  private parsedUpTo = 0;
  private commentAt: number | undefined;
  /** IFs whose ELSE has not been seen. */
  private openIfs = 0;

  constructor() {
    super();
    this.performSelfAnalysis();
  }

  parseLine(tokens: IToken[], text: string, language: T.Language): LineBody {
    this.parsed = [];
    this.parsedUpTo = 0;
    this.commentAt = undefined;
    this.openIfs = 0;
    const fault = this.attempt(tokens, text, language, () => this.line());
    return { statements: this.parsed, commentAt: this.commentAt, fault, parsedUpTo: this.parsedUpTo };
  }

  /** The longest expression that the tokens start with, and where it ends. */
  parseLeadingExpression(
    tokens: IToken[],
    text: string,
    language: T.Language,
  ): { value: Expression; end: number } | SyntaxFault {
    let found = { value: { kind: "number", at: 0, end: 0, value: 0 } as Expression, end: 0 };
    const fault = this.attempt(tokens, text, language, () => {
      found = this.leadingExpression();
    });
    return fault ?? found;
  }

  private readonly leadingExpression: Rule<{ value: Expression; end: number }> = this.rule("leadingExpression", () => {
    const value = this.SUBRULE(this.expression);
    return this.ACTION(() => {
      const { end } = T.lexemeOf(this.LA(0));
      while (!this.sees(EOF)) this.SKIP_TOKEN();
      return { value, end };
    });
  });

  private keep(statements: readonly Statement[]): void {
    for (const statement of statements) this.parsed.push(statement);
    this.parsedUpTo = T.lexemeOf(this.LA(0)).end;
  }

  private keepIfEnded(statements: readonly Statement[]): void {
    const { separator } = this.language.dialect;
    if (!this.atEndOfStatement()) this.expected(`${separator ? `"${separator}" or ` : ""}the end of the line`);
    this.keep(statements);
  }

  private readonly parts: IOrAlt<unknown>[] = [
    { ALT: () => this.CONSUME(T.Separator) },
    {
      ALT: () => {
        this.commentAt = this.CONSUME(Keyword.REM).startOffset;
        this.ACTION(() => this.keep([]));
      },
    },
    { ALT: () => this.SUBRULE(this.if) },
    { ALT: () => this.SUBRULE(this.else) },
    {
      ALT: () => {
        this.ACTION(() => this.refuseReservedTarget());
        const statements = this.SUBRULE(this.statement);
        this.ACTION(() => this.keepIfEnded(statements));
      },
    },
  ];

  private readonly line: Rule<void> = this.rule("line", () => {
    this.MANY(() => this.OR(this.parts));
    this.ACTION(() => {
      this.refuseReservedTarget();
      if (!this.sees(EOF)) this.expected("a statement");
    });
  });

  private refuseReservedTarget(): void {
    if (!this.sees(T.Equals, 2) || this.sees(Keyword.LET)) return;
    const { value } = T.lexemeOf(this.LA(1));
    if (!this.sees(T.Name) && T.KEYWORD_TOKENS.has(value)) {
      throw new SyntaxFault(this.LA(1).startOffset, `${value} is a reserved word, so it cannot name a variable`);
    }
  }

  private readonly if: Rule<void> = this.rule("if", () => {
    const at = this.CONSUME(Keyword.IF).startOffset;
    const { comparisons, bareIf } = this.language.dialect;
    const condition = this.SUBRULE(this.expression, { ARGS: [Math.max(1, comparisons)] });
    const then = this.OPTION(() => this.CONSUME(Keyword.THEN));
    this.ACTION(() => {
      const compares = condition.kind === "chain" && condition.links.some((link) => isComparison(link.operator));
      if (comparisons === 0 && !compares) this.expected('a comparison such as "=" or "<"');
      const governsNothing = this.atEndOfStatement() && !this.sees(Keyword.REM);
      if (!then && ((governsNothing && !bareIf) || this.sees(T.Numeral))) this.expected("THEN and what to do");
      this.checkNesting("IFs", ++this.openIfs, at);
      this.keep([{ kind: "if", at, condition }]);
    });
    this.OPTION2(() => this.SUBRULE(this.impliedJump));
  });

  private readonly else: Rule<void> = this.rule("else", () => {
    const at = this.CONSUME(Keyword.ELSE).startOffset;
    this.ACTION(() => {
      if (this.openIfs-- === 0) throw new SyntaxFault(at, "this ELSE has no IF; both must be on the same line");
      this.keep([{ kind: "else", at }]);
    });
    this.OPTION(() => this.SUBRULE(this.impliedJump));
  });

  /** The line number in `THEN 100` or `ELSE 200`. */
  private readonly impliedJump: Rule<void> = this.rule("impliedJump", () => {
    const operand = this.numberLiteral();
    this.ACTION(() => {
      const line = shapeExpression([{ infix: undefined, prefixes: [], operand }], this.language.dialect);
      this.keepIfEnded([{ kind: "goto", at: line.at, line }]);
    });
  });
}
