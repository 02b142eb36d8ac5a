import type { IOrAlt } from "chevrotain";
import type { Comparison } from "../../language/operators.js";
import { isComparison } from "../../language/operators.js";
import * as T from "../../lexer/tokens.js";
import { A_VALUE } from "../advice.js";
import type { Assignment, CaseItem, Expression, LoopTest, Statement, StatementOf } from "../tree.js";
import { SyntaxFault } from "../tree.js";
import { declarationRules } from "./declarations.js";
import type { ExpressionRules } from "./expressions.js";
import { bareName } from "./expressions.js";
import { inputRules, printRule, writeRule } from "./input-output.js";
import type { Parser, Rule } from "./parser.js";

const { Keyword, Soft } = T;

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
    p.repeat({
      GATE: () => p.dialect.syntax.letLists,
      DEF: () => p.take(T.Comma) && members.push(p.use(assignment, 1)),
    });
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
    p.dialect.syntax.passesByReference &&
    !p.sees(Soft.CALL, -1) &&
    p.sees(T.Name, 2) &&
    !(p.sees(T.Open, 3) && p.sees(T.Close, 4)) &&
    p.sees(T.Close, p.pastBrackets(3));
  const forms: IOrAlt<(Expression | undefined)[]>[] = [
    {
      GATE: () => p.atEndOfStatement(p.pastBrackets(1)) && !bracketsAreArgument(),
      IGNORE_AMBIGUITIES: true,
      ALT: () => p.use(bracketedList),
    },
    { ALT: withGaps },
  ];
  return p.node<Statement>("command", () => {
    p.maybe(() => p.take(T.Soft.CALL) && p.sees(T.Name) && T.retype(p.peek(), T.Command), 1);
    const name = bareName(p.take(T.Command));
    return { kind: "command", name, args: p.maybe(() => p.oneOf(forms, A_VALUE)) ?? [] };
  });
}

/** In `10 RETURN REMARK`, the second word is a comment unless the file has functions, which can return a value. */
function mayReturnValue(p: Parser): boolean {
  return p.isStructured && (!/^(REM|ELSE)/.test(p.peek().value) || p.reading.facts.has("has functions", ""));
}

function jumpRules(p: Parser, { expression }: ExpressionRules): Rule<Statement>[] {
  const destination = (): Expression => {
    const wanted = p.dialect.syntax.structured ? "a line number or a label" : "a line number";
    p.act(() => p.atEndOfStatement() && p.expected(wanted));
    return p.use(expression);
  };
  return [
    p.statement(Keyword.GOTO, () => ({ kind: "goto", destination: destination() })),
    p.statement(Keyword.GOSUB, () => ({ kind: "gosub", destination: destination() })),
    p.statement(Keyword.RETURN, () => {
      return { kind: "return", value: p.maybe({ GATE: () => mayReturnValue(p), DEF: () => p.use(expression) }) };
    }),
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
    writeRule(p, expressions),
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
