// The grammar takes the tokens of a line and gives its statements. One grammar serves every dialect, and a gate
// turns off each rule that a dialect lacks. It is built with chevrotain, and looks one token ahead.
//
// - line.ts has the top rule, labels, IF and ELSE, and decides what the first word of a statement is.
// - statements.ts and declarations.ts have the other statements.
// - expressions.ts parses a flat run of operands and operators, and then groups it by the dialect's precedence.
// - parser.ts wraps chevrotain, and lookahead.ts makes it start sooner.

import { EOF, type IOrAlt } from "chevrotain";
import { type SoftWord, STATEMENT_STARTERS } from "../../language/keywords.js";
import { isComparison } from "../../language/operators.js";
import type { Reading } from "../../lexer/tokens.js";
import * as T from "../../lexer/tokens.js";
import type { Span } from "../../text/source.js";
import { notAStatement } from "../advice.js";
import { type Expression, type LineBody, type Statement, SyntaxFault } from "../tree.js";
import { bareName, expressionRules, numberLiteral, shapeExpression } from "./expressions.js";
import { Parser } from "./parser.js";
import { statementRule } from "./statements.js";

function refuseReservedTarget(p: Parser): void {
  if (!p.sees(T.Equals, 2) || p.sees(T.Keyword.LET) || p.sees(T.Name)) return;
  const token = p.peek();
  if (!T.KEYWORD_TOKENS.has(token.value)) return;
  throw new SyntaxFault("syntax", T.spanOf(token), `${token.value} is a reserved word, so it cannot name a variable`);
}

const STARTERS: ReadonlySet<string> = new Set(STATEMENT_STARTERS);

function isStarter(p: Parser, word: string): word is SoftWord {
  if (word === "KEY" && p.peek(2).value !== "OFF") return false;
  return p.hasSoftWord(word) && STARTERS.has(word) && (word !== "LINE" || p.sees(T.Keyword.INPUT, 2));
}

/** Whether `NAME (a) = b` is a call whose first argument starts with a bracket. The "=" is `distance` ahead. */
function startsArguments(p: Parser, distance: number): boolean {
  const { vocabulary, facts } = p.reading;
  const { value: word, end } = p.peek();
  const isProcedure = p.isStructured && facts.has("procedure", word);
  if (!isProcedure && !vocabulary.statements.has(word)) return false;
  // A name of one letter is also an array that needs no DIM.
  if (isProcedure && word.length > 1 && p.peek(2).startOffset > end) return true;
  for (let ahead = distance; ahead < Infinity && !p.atEndOfStatement(ahead); ahead = p.pastBrackets(ahead + 1)) {
    if (p.sees(T.Comma, ahead)) return true;
  }
  return false;
}

/** Decides what a name at the start of a statement is, and gives its token that type. One that is assigned stays a name. */
function classifyFirstWord(p: Parser, previous: Statement | undefined): void {
  refuseReservedTarget(p);
  if (!p.sees(T.Name) || p.sees(T.Equals, 2)) return;
  const token = p.peek();
  const word = token.value;
  const { vocabulary, facts, mode } = p.reading;
  const after = p.pastBrackets(2);
  // Unlike a cell, `ELSEIF (A)=1 THEN` has no DIM.
  const looksAssigned = after < Infinity && p.sees(T.Equals, after);
  if (looksAssigned && (!(isStarter(p, word) || startsArguments(p, after)) || facts.has("dimensioned", word))) return;
  if (vocabulary.statements.has(word) || (p.isStructured && facts.has("procedure", word))) T.retype(token, T.Command);
  else if (isStarter(p, word)) T.retype(token, T.Soft[word]);
  else if (p.isStructured && mode === "optimistic") T.retype(token, T.Command);
  // An unclosed bracket or a stray character is better reported for what it is.
  else if (after < Infinity && !p.sees(T.Stray, 2)) throw notAStatement(token, p.text, p.reading, previous);
}

const { Keyword } = T;

export interface Grammar {
  parseLine(tokens: T.ScannedToken[], text: string, reading: Reading): LineBody;
  /** Parses the longest expression that the tokens start with. */
  parseLeading(tokens: T.ScannedToken[], text: string, reading: Reading): Expression | SyntaxFault;
}

const emptyBody = (): LineBody => ({ statements: [], commentAt: undefined, fault: undefined, parsedUpTo: 0 });

/** Builds the grammar. Each statement is kept as soon as it is parsed, so a fault does not lose those before it. */
export function buildGrammar(validates = false): Grammar {
  const p = new Parser(validates);
  const expressions = expressionRules(p);
  const statement = statementRule(p, expressions);
  let body = emptyBody();

  function keep(parsed: Statement): void {
    body.statements.push(parsed);
    body.parsedUpTo = p.end;
  }

  const isAtLineStart = (): boolean => body.statements.every(({ kind }) => kind === "label");

  function requireLineStart(span: Span, word: string): void {
    if (!isAtLineStart()) throw new SyntaxFault("syntax", span, `${word} must start its line`);
  }

  function keepIfEnded(parsed: Statement): void {
    const { separator } = p.dialect.syntax;
    if (parsed.kind === "end-if") requireLineStart(parsed, "END IF");
    // `AS STRING * n` is refused, but the name still holds a string, so that its uses cause no more errors.
    if (parsed.kind === "dim" && p.peek().value === "*") body.statements.push(parsed);
    if (!p.atEndOfStatement()) p.expected(`${separator ? `"${separator}" or ` : ""}the end of the line`);
    keep(parsed);
  }

  /** Parses the line number in `THEN 100` or `ELSE 200`. */
  const impliedJump = p.rule("impliedJump", (): void => {
    const operand = numberLiteral(p);
    p.act(() => {
      const destination = shapeExpression([{ infix: undefined, prefixes: [], operand }], p.dialect);
      keepIfEnded({ kind: "goto", at: operand.at, end: operand.end, destination });
    });
  });

  const ifHead = p.rule("if", (): void => {
    const keyword = p.take(Keyword.IF);
    const { comparisons, bareIf } = p.dialect.syntax;
    const condition = p.use(expressions.expression, 0, [Math.max(1, comparisons)]);
    const then = p.maybe(() => p.take(Keyword.THEN));
    p.act(() => {
      const compares = condition.kind === "chain" && condition.links.some((link) => isComparison(link.operator));
      if (comparisons === 0 && !compares) p.expected('a comparison such as "=" or "<"');
      const governsNothing = p.atEndOfStatement() && !p.sees(Keyword.REM);
      if (!then && ((governsNothing && !bareIf) || p.sees(T.Numeral))) p.expected("THEN and what to do");
      p.nest("IFs", 1, keyword);
      keep({ kind: "if", at: keyword.startOffset, end: p.end, condition, hasThen: then !== undefined });
    });
    p.maybe(() => p.use(impliedJump), 1);
  });

  const elseHead = p.rule("else", (): void => {
    const { startOffset: at, end } = p.take(Keyword.ELSE);
    p.act(() => {
      if (p.dialect.syntax.structured && isAtLineStart())
        keep({ kind: "block-else", at, end, opensIf: p.sees(Keyword.IF) });
      else if (p.nest("IFs", -1) >= 0) keep({ kind: "else", at, end });
      else
        throw new SyntaxFault("syntax", { at, end }, "this ELSE has no IF on its line; a block's ELSE starts its own");
    });
    p.maybe(() => p.use(impliedJump));
  });

  const elseIfHead = p.rule("elseIf", (): void => {
    const keyword = p.take(T.Soft.ELSEIF);
    p.act(() => requireLineStart(T.spanOf(keyword), "ELSEIF"));
    const condition = p.use(expressions.expression);
    p.take(Keyword.THEN);
    p.act(() => keep({ kind: "else-if", at: keyword.startOffset, end: p.end, condition }));
    p.maybe(() => p.use(impliedJump));
  });

  function wholeStatement(): void {
    const parsed = p.use(statement);
    p.act(() => keepIfEnded(parsed));
  }

  function comment(): void {
    body.commentAt = p.take(Keyword.REM).startOffset;
    body.parsedUpTo = p.end;
  }

  const label = p.statement(T.Label, (token) => ({ kind: "label", name: bareName(token) }));
  const startedByWord: IOrAlt<unknown>[] = [{ ALT: () => p.use(elseIfHead) }, { ALT: wholeStatement }];

  const parts: IOrAlt<unknown>[] = [
    { ALT: () => p.take(T.Separator) },
    { ALT: comment },
    { ALT: () => keep(p.use(label)) },
    { ALT: () => p.use(ifHead) },
    { ALT: () => p.use(elseHead) },
    {
      ALT: () => {
        p.act(() => classifyFirstWord(p, body.statements.at(-1)));
        p.oneOf(startedByWord, undefined, 1);
      },
    },
  ];

  const line = p.rule("line", (): undefined => {
    p.repeat(() => p.oneOf(parts));
    p.act(() => {
      refuseReservedTarget(p);
      if (!p.sees(EOF)) p.expected("a statement");
    });
  });

  p.analyse();
  return {
    parseLine(tokens, text, reading) {
      body = emptyBody();
      body.fault = p.attempt(tokens, text, reading, line);
      return body;
    },
    parseLeading: (tokens, text, reading) => p.attempt(tokens, text, reading, expressions.expression),
  };
}
