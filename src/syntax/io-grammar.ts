import { EOF } from "chevrotain";
import { ExpressionGrammar, type Rule } from "./expression-grammar.js";
import { A_VALUE } from "./syntax-fault.js";
import * as T from "./tokens.js";
import type { PrintItem, Statement } from "./tree.js";

const { Keyword } = T;

const isJoiner = (item: PrintItem | undefined): boolean => item?.kind === "comma" || item?.kind === "semicolon";

/** The rules for PRINT and INPUT, where the dialects differ most. */
export abstract class IoGrammar extends ExpressionGrammar {
  protected atEndOfStatement(distance = 1): boolean {
    const { tokenType } = this.LA(distance);
    if (tokenType === EOF || tokenType === T.Separator) return true;
    return this.language.dialect.looseEndings && (tokenType === Keyword.ELSE || tokenType === Keyword.REM);
  }

  protected readonly print: Rule<Statement[]> = this.rule("print", () => {
    const at = this.CONSUME(Keyword.PRINT).startOffset;
    const items: PrintItem[] = [];
    const itemIsDue = (): boolean => items.length === 0 || isJoiner(items.at(-1));
    this.MANY({
      GATE: () => !this.atEndOfStatement() && !this.sees(T.Colon),
      DEF: () => {
        this.ACTION(() => {
          const joins = this.sees(T.Comma) || this.sees(T.Semicolon);
          if (joins && itemIsDue() && !this.language.dialect.print.emptyItems) this.expected(A_VALUE);
          if (joins || itemIsDue()) return;
          const joiner = this.language.dialect.symbols.includes(";") ? '";"' : '","';
          const quotes = this.sees(T.Name, 0) && this.sees(T.Name) ? "quotes around the text, or " : "";
          this.expected(`${quotes}${joiner} between the things to print`);
        });
        items.push(this.SUBRULE(this.printItem));
      },
    });
    this.OPTION({ GATE: () => !itemIsDue(), DEF: () => this.CONSUME(T.Colon) });
    return [{ kind: "print", at, items: items.slice(), newline: !isJoiner(items.at(-1)) }];
  });

  private readonly printItem: Rule<PrintItem> = this.rule("printItem", () =>
    this.OR<PrintItem>([
      { ALT: () => this.CONSUME(T.Comma) && { kind: "comma" } },
      { ALT: () => this.CONSUME(T.Semicolon) && { kind: "semicolon" } },
      { ALT: () => this.CONSUME(T.Hash) && { kind: "width", value: this.SUBRULE(this.expression) } },
      { ALT: () => this.CONSUME(T.Dollar) && { kind: "character", value: this.SUBRULE2(this.expression) } },
      {
        GATE: () => !this.language.dialect.strings.areValues,
        ALT: () => ({ kind: "value", value: this.stringLiteral() }),
      },
      { ALT: () => ({ kind: "value", value: this.SUBRULE3(this.expression) }) },
    ]),
  );

  protected readonly inputStatement: Rule<Statement[]> = this.rule("inputStatement", () => {
    const at = this.CONSUME(Keyword.INPUT).startOffset;
    const { input } = this.language.dialect;
    const ending = "prompt" in input ? input.prompt : input.afterName;
    this.ACTION(() => {
      if (!this.sees(T.Name) && !this.sees(T.Text)) this.expected(T.Name.LABEL ?? "");
    });
    return this.OR([
      { GATE: () => "prompt" in input, ALT: () => this.SUBRULE(this.oneQuestion, { ARGS: [at, ending] }) },
      { ALT: () => this.SUBRULE(this.questionEach, { ARGS: [at, ending] }) },
    ]);
  });

  /** `["text";] targets`, which one line may answer. */
  private readonly oneQuestion: Rule<Statement[], [at: number, mark: string]> = this.rule("oneQuestion", (at, mark) => {
    const question = this.OPTION({
      GATE: () => this.language.dialect.strings.areValues,
      DEF: () => {
        const text = this.CONSUME(T.Text);
        const ending = this.OR({
          DEF: [{ ALT: () => this.CONSUME(T.Semicolon) && mark }, { ALT: () => this.CONSUME(T.Comma) && "" }],
          ERR_MSG: '";" and a variable after the question',
        });
        return this.ACTION(() => T.lexemeOf(text).value + ending);
      },
    });
    const group = this.SUBRULE(this.targetList);
    const prompt = question ?? mark;
    return this.ACTION(() => group.map((target, position) => ({ kind: "input", at, target, prompt, group, position })));
  });

  /** A list of texts and targets. Each target is asked for by the text just before it, or else by its own name. */
  private readonly questionEach: Rule<Statement[], [at: number, mark: string]> = this.rule(
    "questionEach",
    (at, mark) => {
      const statements: Statement[] = [];
      this.AT_LEAST_ONE_SEP({
        SEP: T.Comma,
        DEF: () => {
          const text = this.OPTION(() => this.CONSUME(T.Text));
          const target = this.OPTION2(() => this.SUBRULE(this.target));
          this.ACTION(() => {
            const label = text && T.lexemeOf(text).value;
            if (target) {
              const prompt = (label ?? this.text.slice(target.at, T.lexemeOf(this.LA(0)).end)) + mark;
              statements.push({ kind: "input", at, target, prompt, group: [target], position: 0 });
            } else {
              statements.push({ kind: "prompt", at, text: label ?? this.expected(T.Name.LABEL ?? "") });
            }
          });
        },
      });
      return statements;
    },
  );
}
