import type { IOrAlt, TokenType } from "chevrotain";
import { type Comparison, isComparison } from "../../language/operators.js";
import * as T from "../../lexer/tokens.js";
import { A_VALUE } from "../advice.js";
import type {
  Assignment,
  CaseItem,
  Expression,
  LoopTest,
  PrintItem,
  Question,
  Statement,
  StatementOf,
  StringLiteral,
} from "../tree.js";
import { SyntaxFault, trimmed } from "../tree.js";
import { declarationRules } from "./declarations.js";
import { bareName, type ExpressionRules, stringLiteral } from "./expressions.js";
import type { Fields, Parser, Rule } from "./parser.js";

const { Keyword, Soft } = T;

const isJoiner = (item: PrintItem | undefined): boolean => item?.kind === "comma" || item?.kind === "semicolon";

type ValuedKind = Extract<PrintItem, { value: Expression }>["kind"];

const itemOf = (kind: ValuedKind, value: Expression, at = value.at): PrintItem => ({ kind, at, end: value.end, value });

function printRule(p: Parser, { expression }: ExpressionRules): Rule<Statement> {
  const mark = (type: TokenType, kind: "comma" | "semicolon" | "colon"): PrintItem => {
    const { startOffset: at, end } = p.take(type);
    return { kind, at, end };
  };
  const marked = (type: TokenType, kind: ValuedKind, index: number): PrintItem => {
    const at = p.take(type).startOffset;
    return itemOf(kind, p.use(expression, index), at);
  };
  /** Whether a string is an item by itself. Nothing can be subtracted from one, so `"$"-DEBT` is two items. */
  const stringStandsAlone = (): boolean =>
    !p.dialect.syntax.strings.areValues ||
    (!!p.dialect.printing.sideBySide && p.sees(T.Infix, 2) && p.peek(2).value === "-" && p.sees(T.Name, 3));
  const choices: IOrAlt<PrintItem>[] = [
    { ALT: () => mark(T.Comma, "comma") },
    { ALT: () => mark(T.Semicolon, "semicolon") },
    { ALT: () => marked(T.Hash, "width", 1) },
    { ALT: () => marked(T.Dollar, "character", 2) },
    {
      ALT: () => {
        const format = marked(Soft.USING, "format", 3);
        p.act(() => (p.sees(T.Semicolon) && !p.atEndOfStatement(2)) || p.expected('";" and the things to print'));
        return format;
      },
    },
    { GATE: stringStandsAlone, IGNORE_AMBIGUITIES: true, ALT: () => itemOf("value", stringLiteral(p)) },
    { ALT: () => itemOf("value", p.use(expression)) },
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

function inputRules(p: Parser, { target }: ExpressionRules): Rule<Statement>[] {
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
    p.statement(Soft.LINE, () => {
      p.take(Keyword.INPUT);
      return { kind: "line-input", ...p.use(opening), target: p.use(target) };
    }),
  ];
}

const END_KINDS: Readonly<Record<string, "end-if" | "end-select" | "end-sub" | "end-function">> = {
  IF: "end-if",
  SELECT: "end-select",
  SUB: "end-sub",
  FUNCTION: "end-function",
  DEF: "end-function",
};

function blockRules(p: Parser, { expression }: ExpressionRules): Rule<Statement>[] {
  const caseItem = p.node<CaseItem>("caseItem", () => {
    if (p.sees(T.Infix, 2) && isComparison(p.peek(2).value)) p.soften("IS");
    const operator = p.maybe(() => p.take(Soft.IS) && (p.take(T.Infix).value as Comparison));
    const value = p.use(expression);
    const last = p.maybe({ GATE: () => !operator, DEF: () => p.take(Keyword.TO) && p.use(expression, 1) }, 1);
    return { operator: operator ?? "=", value, last };
  });
  const caseLists = [{ ALT: () => p.take(Keyword.ELSE) && [] }, { ALT: () => p.commaList(caseItem) }];
  const closers = [Keyword.IF, Soft.SELECT, Soft.SUB, Soft.FUNCTION, Soft.DEF];
  const exits = [Keyword.FOR, Soft.DO, Keyword.WHILE, Soft.SUB, Soft.FUNCTION, Soft.DEF];
  return [
    p.statement(Soft.SELECT, () => {
      p.soften("CASE");
      p.take(Soft.CASE);
      return { kind: "select", subject: p.use(expression) };
    }),
    p.statement(Soft.CASE, () => ({ kind: "case", items: p.oneOf<CaseItem[]>(caseLists, "a value, or ELSE") })),
    p.statement(Soft.ENDIF, () => ({ kind: "end-if" })),
    p.statement(Keyword.END, () => {
      p.soften("SELECT", "SUB", "FUNCTION");
      if (p.dialect.syntax.longDefs) p.soften("DEF");
      const closed = p.maybe({ GATE: () => p.isStructured, DEF: () => p.takeAny(closers) });
      return { kind: END_KINDS[closed?.value ?? ""] ?? "end" };
    }),
    p.statement(Soft.EXIT, () => {
      p.soften("DO", "SUB", "FUNCTION");
      if (p.dialect.syntax.longDefs) p.soften("DEF");
      const { value } = p.takeAny(exits, "FOR, DO, WHILE, SUB or FUNCTION after EXIT");
      return { kind: "exit", block: (value === "DEF" ? "FUNCTION" : value) as StatementOf<"exit">["block"] };
    }),
  ];
}

function assignmentRule(p: Parser, { target, expression }: ExpressionRules): Rule<Statement> {
  const assignment = p.rule("assignment", (): Assignment => {
    const assigned = p.use(target);
    p.take(T.Equals);
    const value = p.use(expression);
    return { at: assigned.at, end: value.end, target: assigned, value };
  });
  return p.rule("let", (): Statement => {
    const at = p.peek().startOffset;
    p.maybe(() => p.take(Keyword.LET));
    const members = [p.use(assignment)];
    const another = (): unknown => p.take(T.Comma) && members.push(p.use(assignment, 1));
    p.repeat({ GATE: () => !!p.dialect.syntax.letLists, DEF: another });
    return { kind: "let", at, end: p.end, members };
  });
}

/** Parses `NAME`, `NAME a, b` or `NAME(a, b)`, with or without CALL. */
function commandRule(p: Parser, { expression }: ExpressionRules): Rule<Statement> {
  const bracketedList = p.rule("bracketedList", () => p.bracketedList(expression));
  const withGaps = (): (Expression | undefined)[] => {
    const args: (Expression | undefined)[] = [];
    p.repeat({ GATE: () => p.isStructured, DEF: () => p.take(T.Comma) && args.push(undefined) });
    args.push(p.use(expression));
    p.repeat(() => {
      p.take(T.Comma, 1);
      p.repeat({ GATE: () => p.isStructured, DEF: () => p.take(T.Comma, 2) && args.push(undefined) }, 2);
      args.push(p.use(expression, 1));
    }, 1);
    return args;
  };
  /** Without CALL, the brackets round a lone name may be the argument's own. */
  const bracketsAreArgument = (): boolean =>
    !!p.dialect.syntax.passesByReference &&
    !p.sees(Soft.CALL, -1) &&
    p.sees(T.Name, 2) &&
    !(p.sees(T.Open, 3) && p.sees(T.Close, 4)) &&
    p.sees(T.Close, p.pastBrackets(3));
  const isList = (): boolean => p.atEndOfStatement(p.pastBrackets(1)) && !bracketsAreArgument();
  const forms = [{ GATE: isList, IGNORE_AMBIGUITIES: true, ALT: () => p.use(bracketedList) }, { ALT: withGaps }];
  return p.node<Statement>("command", () => {
    p.maybe(() => p.take(Soft.CALL) && p.sees(T.Name) && T.retype(p.peek(), T.Command), 1);
    const name = bareName(p.take(T.Command));
    return { kind: "command", name, args: p.maybe(() => p.oneOf(forms, A_VALUE)) ?? [] };
  });
}

function jumpRules(p: Parser, { expression }: ExpressionRules): Rule<Statement>[] {
  const destination = (): Expression => {
    const wanted = p.dialect.syntax.structured ? "a line number or a label" : "a line number";
    p.act(() => p.atEndOfStatement() && p.expected(wanted));
    return p.use(expression);
  };
  /** In `10 RETURN REMARK`, the second word is a comment unless the file has functions, which can return a value. */
  const mayReturnValue = (): boolean =>
    p.isStructured && (!/^(REM|ELSE)/.test(p.peek().value) || p.reading.facts.has("has functions", ""));
  const returned = { GATE: mayReturnValue, DEF: (): Expression => p.use(expression) };
  return [
    p.statement(Keyword.GOTO, () => ({ kind: "goto", destination: destination() })),
    p.statement(Keyword.GOSUB, () => ({ kind: "gosub", destination: destination() })),
    p.statement(Keyword.RETURN, () => ({ kind: "return", value: p.maybe(returned) })),
    p.statement(Keyword.ON, () => {
      const selector = p.use(expression);
      const isCall = p.takeAny([Keyword.GOTO, Keyword.GOSUB], "GOTO or GOSUB").tokenType === Keyword.GOSUB;
      return { kind: "on", selector, isCall, destinations: p.commaList(expression) };
    }),
  ];
}

function loopRules(p: Parser, { expression, target }: ExpressionRules): Rule<Statement>[] {
  const loopTest = p.node<LoopTest>("loopTest", () => {
    const isUntil = p.takeAny([Keyword.WHILE, Soft.UNTIL]).tokenType === Soft.UNTIL;
    return { isUntil, condition: p.use(expression) };
  });
  const optionalTest = (): LoopTest | undefined => {
    p.soften("UNTIL");
    return p.maybe(() => p.use(loopTest));
  };
  return [
    p.statement(Keyword.FOR, () => {
      const counter = p.use(target);
      p.take(T.Equals);
      const from = p.use(expression);
      p.take(Keyword.TO);
      const limit = p.use(expression, 1);
      const step = p.maybe(() => p.take(Keyword.STEP) && p.use(expression, 2));
      return { kind: "for", counter, from, limit, step };
    }),
    p.statement(Keyword.NEXT, (keyword) => {
      const members = p.maybe(() => p.commaList(target)) ?? [];
      if (p.dialect.syntax.loops.nextLists || members.length === 1) return { kind: "next", members };
      const message = `in the ${p.dialect.name} dialect, NEXT names exactly one variable`;
      throw new SyntaxFault("syntax", T.spanOf(keyword), message);
    }),
    p.statement(Keyword.WHILE, () => ({ kind: "while", condition: p.use(expression) })),
    p.statement(Keyword.WEND, () => ({ kind: "wend" })),
    p.statement(Soft.DO, () => ({ kind: "do", test: optionalTest() })),
    p.statement(Soft.LOOP, () => ({ kind: "loop", test: optionalTest() })),
  ];
}

/** Parses any statement except IF and ELSE, whose rules are in line.ts. */
export function statementRule(p: Parser, expressions: ExpressionRules): Rule<Statement> {
  const { expression, target } = expressions;
  const rules = [
    assignmentRule(p, expressions),
    commandRule(p, expressions),
    printRule(p, expressions),
    p.statement(Soft.WRITE, () => {
      const items: PrintItem[] = [];
      p.maybe(() => {
        items.push(itemOf("written", p.use(expression)));
        p.repeat(() => p.takeAny([T.Comma, T.Semicolon]) && items.push(itemOf("written", p.use(expression, 1))));
      });
      return { kind: "print", items: trimmed(items) };
    }),
    ...inputRules(p, expressions),
    ...jumpRules(p, expressions),
    ...loopRules(p, expressions),
    ...blockRules(p, expressions),
    ...declarationRules(p, expressions),
    p.statement(Soft.SWAP, () => ({ kind: "swap", sides: [p.use(target), p.take(T.Comma) && p.use(target, 1)] })),
    p.statement(Keyword.READ, () => ({ kind: "read", members: p.commaList(target) })),
    p.statement(Keyword.DATA, ({ items = [] }) => ({ kind: "data", items })),
    p.statement(Keyword.RESTORE, () => ({ kind: "restore", destination: p.maybe(() => p.use(expression)) })),
    p.statement(Keyword.LIST, () => ({ kind: "list", args: p.maybe(() => p.commaList(expression)) ?? [] })),
    p.statement(Keyword.STOP, () => ({ kind: "stop" })),
    p.statement(Keyword.RUN, () => ({ kind: "restart" })),
    p.statement(Soft.KEY, () => {
      p.soften("OFF");
      p.take(Soft.OFF);
      return { kind: "key-off" };
    }),
  ];
  const choices = rules.map((rule) => ({ ALT: () => p.use(rule) }));
  return p.rule("statement", () => p.oneOf(choices));
}
