import type { IOrAlt, TokenType } from "chevrotain";
import type { Rule } from "./expression-grammar.js";
import { IoGrammar } from "./io-grammar.js";
import { notAStatement, SyntaxFault } from "./syntax-fault.js";
import * as T from "./tokens.js";
import type { Expression, Statement } from "./tree.js";

const { Keyword } = T;

/** The rules for every statement but IF and ELSE, which belong to the line. */
export abstract class StatementGrammar extends IoGrammar {
  /** How far ahead the token lies that follows the brackets which open at this distance, if any do. */
  private pastBrackets(distance: number): number {
    let ahead = distance;
    for (let open = 0; open > 0 || (ahead === distance && this.sees(T.Open, ahead)); ahead++) {
      if (this.atEndOfStatement(ahead)) return Infinity;
      open += this.sees(T.Open, ahead) ? 1 : this.sees(T.Close, ahead) ? -1 : 0;
    }
    return ahead;
  }

  /** Whether the name that starts this statement is a command. One that is being assigned never is. */
  private atCommand(): boolean {
    if (!this.sees(T.Name)) return false;
    const after = this.pastBrackets(2);
    if (this.sees(T.Equals, after)) return false;
    if (this.language.vocabulary.statements.has(T.lexemeOf(this.LA(1)).value)) return true;
    // An unclosed bracket or a stray character is better reported for what it is.
    if (after === Infinity || this.sees(T.Stray, 2)) return false;
    throw notAStatement(this.LA(1), this.text, this.language);
  }

  private bare(type: TokenType, kind: "return" | "wend" | "end" | "stop" | "restart"): IOrAlt<Statement[]> {
    return { ALT: () => [{ kind, at: this.CONSUME(type).startOffset }] };
  }

  private readonly statements: IOrAlt<Statement[]>[] = [
    { GATE: () => this.atCommand(), ALT: () => this.SUBRULE(this.command) },
    { ALT: () => this.SUBRULE(this.assignments) },
    { ALT: () => this.SUBRULE(this.print) },
    { ALT: () => this.SUBRULE(this.inputStatement) },
    { ALT: () => this.SUBRULE(this.jump) },
    { ALT: () => this.SUBRULE(this.on) },
    { ALT: () => this.SUBRULE(this.for) },
    { ALT: () => this.SUBRULE(this.next) },
    { ALT: () => this.SUBRULE(this.while) },
    { ALT: () => this.SUBRULE(this.dimOrRead) },
    { ALT: () => this.SUBRULE(this.data) },
    { ALT: () => this.SUBRULE(this.restore) },
    { ALT: () => this.SUBRULE(this.list) },
    this.bare(Keyword.RETURN, "return"),
    this.bare(Keyword.WEND, "wend"),
    this.bare(Keyword.END, "end"),
    this.bare(Keyword.STOP, "stop"),
    this.bare(Keyword.RUN, "restart"),
  ];

  protected readonly statement: Rule<Statement[]> = this.rule("statement", () => this.OR(this.statements));

  /** `NAME`, `NAME a, b` or `NAME(a, b)`. */
  private readonly command: Rule<Statement[]> = this.rule("command", () => {
    const token = this.CONSUME(T.Name);
    const args = this.OPTION(() =>
      this.OR([
        { GATE: () => this.atEndOfStatement(this.pastBrackets(1)), ALT: () => this.SUBRULE(this.bracketedList) },
        { ALT: () => this.SUBRULE(this.expressionList) },
      ]),
    );
    return this.ACTION(() => [
      { kind: "command", at: token.startOffset, name: T.lexemeOf(token).value, args: args ?? [] },
    ]);
  });

  private readonly assignments: Rule<Statement[]> = this.rule("assignments", () => {
    const keyword = this.OPTION(() => this.CONSUME(Keyword.LET));
    const list = [this.SUBRULE(this.assignment, { ARGS: [keyword?.startOffset] })];
    this.MANY({
      GATE: () => this.language.dialect.letLists,
      DEF: () => {
        this.CONSUME(T.Comma);
        list.push(this.SUBRULE2(this.assignment));
      },
    });
    return list;
  });

  private readonly assignment: Rule<Statement, [at?: number]> = this.rule("assignment", (at) => {
    const target = this.SUBRULE(this.target);
    this.CONSUME(T.Equals);
    return { kind: "let", at: at ?? target.at, target, value: this.SUBRULE(this.expression) };
  });

  private readonly jumpWord: Rule<"goto" | "gosub"> = this.rule("jumpWord", () =>
    this.OR<"goto" | "gosub">({
      DEF: [{ ALT: () => this.CONSUME(Keyword.GOTO) && "goto" }, { ALT: () => this.CONSUME(Keyword.GOSUB) && "gosub" }],
      ERR_MSG: "GOTO or GOSUB",
    }),
  );

  private readonly jump: Rule<Statement[]> = this.rule("jump", () => {
    const at = this.ACTION(() => this.LA(1).startOffset);
    const kind = this.SUBRULE(this.jumpWord);
    this.ACTION(() => this.atEndOfStatement() && this.expected("a line number"));
    return [{ kind, at, line: this.SUBRULE(this.expression) }];
  });

  private readonly on: Rule<Statement[]> = this.rule("on", () => {
    const at = this.CONSUME(Keyword.ON).startOffset;
    const selector = this.SUBRULE(this.expression);
    const jump = this.SUBRULE(this.jumpWord);
    return [{ kind: "on", at, selector, jump, lines: this.SUBRULE(this.expressionList) }];
  });

  private readonly for: Rule<Statement[]> = this.rule("for", () => {
    const at = this.CONSUME(Keyword.FOR).startOffset;
    const target = this.SUBRULE(this.target);
    this.CONSUME(T.Equals);
    const from = this.SUBRULE(this.expression);
    this.CONSUME(Keyword.TO);
    const limit = this.SUBRULE2(this.expression);
    const step = this.OPTION(() => this.CONSUME(Keyword.STEP) && this.SUBRULE3(this.expression));
    return [{ kind: "for", at, target, from, limit, step }];
  });

  private readonly next: Rule<Statement[]> = this.rule("next", () => {
    const at = this.CONSUME(Keyword.NEXT).startOffset;
    const targets = this.OPTION(() => this.SUBRULE(this.targetList));
    return this.ACTION(() => {
      const { loops, name } = this.language.dialect;
      if (!loops.nextLists && targets?.length !== 1) {
        throw new SyntaxFault(at, `in the ${name} dialect, NEXT names exactly one variable`);
      }
      return (targets ?? [undefined]).map((target) => ({ kind: "next", at, target }));
    });
  });

  private readonly while: Rule<Statement[]> = this.rule("while", () => {
    const at = this.CONSUME(Keyword.WHILE).startOffset;
    return [{ kind: "while", at, condition: this.SUBRULE(this.expression) }];
  });

  private readonly dimOrRead: Rule<Statement[]> = this.rule("dimOrRead", () => {
    const keyword = this.OR([{ ALT: () => this.CONSUME(Keyword.DIM) }, { ALT: () => this.CONSUME(Keyword.READ) }]);
    const kind = keyword.tokenType === Keyword.DIM ? "dim" : "read";
    const targets = this.SUBRULE(this.targetList);
    return this.ACTION(() => targets.map((target) => ({ kind, at: keyword.startOffset, target })));
  });

  private readonly data: Rule<Statement[]> = this.rule("data", () => {
    const token = this.CONSUME(Keyword.DATA);
    return this.ACTION(() => [{ kind: "data", at: token.startOffset, items: T.lexemeOf(token).items ?? [] }]);
  });

  private readonly restore: Rule<Statement[]> = this.rule("restore", () => {
    const at = this.CONSUME(Keyword.RESTORE).startOffset;
    return [{ kind: "restore", at, line: this.OPTION(() => this.SUBRULE(this.expression)) }];
  });

  private readonly list: Rule<Statement[]> = this.rule("list", () => {
    const at = this.CONSUME(Keyword.LIST).startOffset;
    const args: Expression[] = this.OPTION(() => this.SUBRULE(this.expressionList)) ?? [];
    return [{ kind: "list", at, args }];
  });
}
