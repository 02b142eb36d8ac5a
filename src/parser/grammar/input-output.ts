import type { IOrAlt, TokenType } from "chevrotain";
import * as T from "../../lexer/tokens.js";
import { A_VALUE } from "../advice.js";
import type { Expression, PrintItem, Question, Statement, StringLiteral } from "../tree.js";
import { trimmed } from "../tree.js";
import type { ExpressionRules } from "./expressions.js";
import { stringLiteral } from "./expressions.js";
import type { Fields, Parser, Rule } from "./parser.js";

const { Keyword } = T;

const isJoiner = (item: PrintItem | undefined): boolean => item?.kind === "comma" || item?.kind === "semicolon";

export function printRule(p: Parser, { expression }: ExpressionRules): Rule<Statement> {
  const mark = (type: TokenType, kind: "comma" | "semicolon" | "colon"): PrintItem => {
    const { startOffset: at, end } = p.take(type);
    return { kind, at, end };
  };
  const marked = (type: TokenType, kind: "width" | "character" | "format", index: number): PrintItem => {
    const at = p.take(type).startOffset;
    const value = p.use(expression, index);
    return { kind, at, end: value.end, value };
  };
  const plain = (value: Expression): PrintItem => ({ kind: "value", at: value.at, end: value.end, value });
  /** Whether a string is an item by itself. Nothing can be subtracted from one, so `"$"-DEBT` is two items. */
  const stringStandsAlone = (): boolean =>
    !p.dialect.syntax.strings.areValues ||
    (p.dialect.printing.sideBySide && p.sees(T.Infix, 2) && p.peek(2).value === "-" && p.sees(T.Name, 3));
  const choices: IOrAlt<PrintItem>[] = [
    { ALT: () => mark(T.Comma, "comma") },
    { ALT: () => mark(T.Semicolon, "semicolon") },
    { ALT: () => marked(T.Hash, "width", 1) },
    { ALT: () => marked(T.Dollar, "character", 2) },
    {
      ALT: () => {
        const format = marked(T.Soft.USING, "format", 3);
        p.act(() => (p.sees(T.Semicolon) && !p.atEndOfStatement(2)) || p.expected('";" and the things to print'));
        return format;
      },
    },
    { GATE: stringStandsAlone, IGNORE_AMBIGUITIES: true, ALT: () => plain(stringLiteral(p)) },
    { ALT: () => plain(p.use(expression)) },
  ];

  function checkOrder(itemIsDue: boolean): void {
    const joins = p.sees(T.Comma) || p.sees(T.Semicolon);
    if (joins && itemIsDue && !p.dialect.printing.emptyItems) p.expected(A_VALUE);
    if (joins || itemIsDue || p.dialect.printing.sideBySide) return;
    const quotes = p.sees(T.Name, 0) && p.sees(T.Name) ? "quotes around the text, or " : "";
    p.expected(`${quotes}${p.dialect.printing.semicolons ? '";"' : '","'} between the things to print`);
  }

  return p.rule("print", (): Statement => {
    const at = p.take(Keyword.PRINT).startOffset;
    const items: PrintItem[] = [];
    const itemIsDue = (): boolean => items.length === 0 || isJoiner(items.at(-1));
    p.repeat({
      GATE: () => !p.atEndOfStatement() && !p.sees(T.Colon),
      DEF: () => {
        p.soften("USING");
        p.act(() => checkOrder(itemIsDue()));
        items.push(p.oneOf(choices));
      },
    });
    p.maybe({ GATE: () => !itemIsDue(), DEF: () => items.push(mark(T.Colon, "colon")) });
    return { kind: "print", at, end: p.end, items: trimmed(items) };
  });
}

export function writeRule(p: Parser, { expression }: ExpressionRules): Rule<Statement> {
  const written = (value: Expression): PrintItem => ({ kind: "written", at: value.at, end: value.end, value });
  return p.statement(T.Soft.WRITE, () => {
    const items: PrintItem[] = [];
    p.maybe(() => {
      items.push(written(p.use(expression)));
      p.repeat(() => p.takeAny([T.Comma, T.Semicolon]) && items.push(written(p.use(expression, 1))));
    });
    return { kind: "print", items: trimmed(items) };
  });
}

/** Makes the rules of INPUT and LINE INPUT. */
export function inputRules(p: Parser, { target }: ExpressionRules): Rule<Statement>[] {
  const expectVariable = (): never => p.expected(T.Name.LABEL ?? "");

  /** Parses the `;` of `INPUT;` and the question, either of which may be missing. */
  const opening = p.rule("opening", () => {
    const mayStay = (): boolean => p.dialect.printing.input.answers === "fields";
    const staysOnLine = p.maybe({ GATE: mayStay, DEF: () => p.take(T.Semicolon, 1) }) !== undefined;
    let addsPrompt = true;
    const takeQuestion = (): StringLiteral => {
      const text = stringLiteral(p);
      addsPrompt = p.takeAny([T.Semicolon, T.Comma], '";" and a variable after the question').tokenType === T.Semicolon;
      return text;
    };
    const question = p.maybe({ GATE: () => p.dialect.syntax.strings.areValues, DEF: takeQuestion }, 1);
    return { question, addsPrompt, staysOnLine };
  });

  const question = p.node<Question>("question", () => {
    const text = p.maybe(() => stringLiteral(p));
    const asked = p.maybe(() => p.use(target), 1);
    return text || asked ? { text, target: asked } : expectVariable();
  });

  const targets = p.rule("targets", () => p.commaList(target));
  const asksOnce = (): boolean => "prompt" in p.dialect.printing.input;

  return [
    p.statement(Keyword.INPUT, () => {
      const start = p.use(opening);
      p.act(() => p.sees(T.Name) || (p.sees(T.Text) && !asksOnce()) || expectVariable());
      // Either one line of input may answer every target, or each is asked for separately.
      const once = (): Fields<Statement> => ({ kind: "input", ...start, members: p.use(targets) });
      return p.oneOf<Fields<Statement>>([
        { GATE: asksOnce, IGNORE_AMBIGUITIES: true, ALT: once },
        { ALT: () => ({ kind: "questions", members: p.commaList(question) }) },
      ]);
    }),
    p.statement(T.Soft.LINE, () => {
      p.take(Keyword.INPUT);
      const { question, staysOnLine } = p.use(opening);
      return { kind: "line-input", question, staysOnLine, target: p.use(target) };
    }),
  ];
}
