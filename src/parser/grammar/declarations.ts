import type { IOrAlt } from "chevrotain";
import { typeOfName } from "../../language/dialect.js";
import type { SoftWord } from "../../language/keywords.js";
import type { ValueType } from "../../language/numbers.js";
import * as T from "../../lexer/tokens.js";
import type { Assignment, Bound, Declaration, Heading, Reference, Statement, StatementOf } from "../tree.js";
import { bareName, type ExpressionRules } from "./expressions.js";
import type { Parser, Rule } from "./parser.js";

const { Keyword, Soft } = T;

function typeRule(p: Parser): Rule<ValueType | undefined> {
  const types: IOrAlt<ValueType>[] = [
    { ALT: () => p.take(Soft.INTEGER) && typeOfName("%", p.dialect.numbers) },
    { ALT: () => p.take(Soft.LONG) && typeOfName("&", p.dialect.numbers) },
    { ALT: () => p.take(Soft.SINGLE) && "single" },
    { ALT: () => p.take(Soft.DOUBLE) && "double" },
    { ALT: () => p.take(Soft.STRING) && "string" },
    { ALT: () => p.take(Soft.ANY) && p.dialect.numbers.usual },
  ];
  return p.rule("type", () => {
    p.soften("AS");
    return p.maybe(() => {
      p.take(Soft.AS);
      p.soften("INTEGER", "LONG", "SINGLE", "DOUBLE", "STRING");
      return p.oneOf(types, "a type, such as INTEGER or STRING");
    });
  });
}

/** The rules that the declarations of variables and of procedures share. */
type Parts = ExpressionRules & { declaration: Rule<Declaration>; type: Rule<ValueType | undefined> };

function procedureRules(p: Parser, { expression, declaration, type }: Parts): Rule<Statement>[] {
  const parameter = p.rule("parameter", (): Declaration => {
    const at = p.peek().startOffset;
    if (p.sees(T.Name, 2) && p.peek(2).value !== "AS") p.soften("BYVAL", "BYREF");
    const isByValue = p.maybe(() => p.takeAny([Soft.BYVAL, Soft.BYREF]))?.tokenType === Soft.BYVAL;
    return { ...p.use(declaration), at, isByValue };
  });
  const signature = p.rule("signature", (): Heading => {
    p.act(() => p.sees(T.Name) || p.expected("a name"));
    const name = bareName(p.take(T.Name));
    const parameters = p.maybe(() => p.bracketedList(parameter)) ?? [];
    return { name, parameters, type: p.use(type) };
  });
  const head = p.node<StatementOf<"procedure">>("procedure", () => {
    const isFunction = p.takeAny([Soft.SUB, Soft.FUNCTION], "SUB or FUNCTION").tokenType === Soft.FUNCTION;
    const heading = p.use(signature);
    p.soften("STATIC");
    const isStatic = p.maybe(() => p.take(Soft.STATIC)) !== undefined;
    return { kind: "procedure", isFunction, isStatic, ...heading };
  });
  return [
    head,
    p.statement(Soft.DECLARE, () => {
      p.soften("SUB", "FUNCTION");
      p.act(() => {
        for (let ahead = 1; p.hasSoftWord("ANY") && !p.atEndOfStatement(ahead); ahead++)
          if (p.peek(ahead).value === "ANY" && p.peek(ahead - 1).value === "AS") T.retype(p.peek(ahead), Soft.ANY);
      });
      return { kind: "declare", name: p.use(head).name };
    }),
    p.statement(Soft.DEF, () => {
      const wanted = "a name that starts with FN, as in DEF FNHALF(N) = N/2";
      p.act(() => /^FN\w/.test(p.peek().value ?? "") || p.expected(wanted));
      const heading = p.use(signature);
      if (p.act(() => p.dialect.syntax.longDefs && p.atEndOfStatement()) === true)
        return { kind: "procedure", isFunction: true, isDef: true, ...heading };
      p.take(T.Equals);
      return { kind: "define", ...heading, value: p.use(expression) };
    }),
  ];
}

const DEFAULT_TYPES = {
  DEFINT: "integer",
  DEFLNG: "long",
  DEFSNG: "single",
  DEFDBL: "double",
  DEFSTR: "string",
} as const;

export function declarationRules(p: Parser, expressions: ExpressionRules): Rule<Statement>[] {
  const { expression } = expressions;
  const type = typeRule(p);
  const bound = p.node<Bound>("bound", () => {
    const first = p.use(expression);
    const last = p.maybe(() => p.take(Keyword.TO) && p.use(expression, 1));
    return { lower: last && first, upper: last ?? first };
  });
  const declaration = p.node<Declaration>("declaration", () => {
    const name = bareName(p.take(T.Name));
    if (p.reading.mode === "crunched" && !p.sees(T.Open)) p.expected(T.Open.LABEL ?? "");
    const bounds = p.maybe(() => p.bracketedList(bound));
    return { name, bounds, type: p.use(type), isByValue: false };
  });
  const constant = p.node<Assignment>("constant", () => {
    const target = bareName(p.take(T.Name));
    p.take(T.Equals);
    return { target, value: p.use(expression) };
  });
  const letters = p.rule("letters", () => {
    const first = p.take(T.Name).value.charAt(0);
    const last = p.maybe(() => p.take(T.Sign) && p.take(T.Name, 1).value.charAt(0));
    return [first, last ?? first] as const;
  });
  const wholeArray = p.node<Reference>("wholeArray", () => {
    const name = p.take(T.Name).value;
    p.maybe(() => p.take(T.Open) && p.take(T.Close));
    return { kind: "name", name, args: [] };
  });
  return [
    ...procedureRules(p, { ...expressions, declaration, type }),
    p.node<Statement>("dim", () => {
      const word = p.takeAny([Keyword.DIM, Soft.REDIM, Soft.COMMON, Soft.STATIC]).value as StatementOf<"dim">["word"];
      if (p.sees(T.Name, 2) && p.peek(2).value !== "AS") p.soften("SHARED");
      const isShared = p.maybe(() => p.take(Soft.SHARED)) !== undefined;
      return { kind: "dim", word, isShared, members: p.commaList(declaration) };
    }),
    p.statement(Soft.ERASE, () => ({ kind: "erase", members: p.commaList(wholeArray) })),
    p.statement(Soft.OPTION, () => {
      p.soften("BASE");
      p.take(Soft.BASE);
      p.act(() => /^[01]$/.test(p.peek().image) || p.expected("0 or 1"));
      return { kind: "option-base", base: Number(p.take(T.Numeral).value) };
    }),
    p.statement(Soft.SHARED, () => ({ kind: "shared", members: p.commaList(declaration) })),
    p.statement(Soft.CONST, () => ({ kind: "const", members: p.commaList(constant) })),
    ...Object.entries(DEFAULT_TYPES).map(([word, type]) =>
      p.statement(Soft[word as SoftWord], () => ({ kind: "default-type", type, ranges: p.commaList(letters) })),
    ),
  ];
}
