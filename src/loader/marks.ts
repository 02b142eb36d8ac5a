// The marks by which a program shows whether it expects QBasic's numbers or Tiny BASIC's. A mark of QBasic is something
// that does nothing in the standard dialect, or comes out garbled there.

import { hasFractions } from "../language/numbers.js";
import type { DataItem } from "../language/vocabulary.js";
import type { Program } from "../lowering/instructions.js";
import { hasNumber } from "../parser/listing.js";
import type { Chain, Expression, Link, ParsedLine, PrintItem, Reference, Statement } from "../parser/tree.js";
import { destinationsOf, unbracketed, visitAll, visitExpression } from "../parser/walk.js";
import { isStored, type Site } from "../resolver/symbols.js";
import { getOrAdd } from "../text/search.js";
import type { Span } from "../text/source.js";

export const squeezed = ({ text }: ParsedLine, { at, end }: Span): string =>
  text.slice(at, end).replace(/\s/g, "").toUpperCase();

/** Every expression of the line, at any depth. It is empty unless the text matches, which spares most lines a walk. */
export function expressionsOn(line: ParsedLine, pattern: RegExp): Expression[] {
  const found: Expression[] = [];
  if (pattern.test(line.text)) for (const statement of line.statements) visitAll(statement, (part) => found.push(part));
  return found;
}

const chainsOn = (line: ParsedLine, pattern: RegExp): Chain[] =>
  expressionsOn(line, pattern).filter((part) => part.kind === "chain");

type StatementTest = (statement: Statement, line: ParsedLine) => boolean;

export function firstStatement({ listing }: Program, test: StatementTest): (Site & { span: Statement }) | undefined {
  for (const line of listing.lines) for (const span of line.statements) if (test(span, line)) return { line, span };
  return undefined;
}

const anyStatement = (program: Program, test: StatementTest): boolean => firstStatement(program, test) !== undefined;

export const itemsOf = (statement: Statement): readonly PrintItem[] =>
  statement.kind === "print" ? statement.items : [];

const usesWord = ({ bindings }: Program, name: string): boolean =>
  [...bindings.words.keys()].some((word) => word.name === name);

const isCallOf = ({ bindings }: Program, name: string, part: Expression): part is Reference =>
  part.kind === "name" && part.name === name && bindings.meaningOf(part)?.kind === "function";

/** The x of an expression that is INT(x). */
export const roundedBy = (program: Program, part: Expression): Expression | undefined =>
  isCallOf(program, "INT", part) ? part.args?.[0] : undefined;

function usesOperator({ listing }: Program, sign: "/" | "\\"): boolean {
  const hasIt = ({ links }: Chain): boolean => links.some(({ operator }) => operator === sign);
  return listing.lines.some((line) => line.text.includes(sign) && chainsOn(line, /./).some(hasIt));
}

/** The `/` that is the last thing that an expression does. */
export function lastDivisionIn(expression: Expression | undefined): Link | undefined {
  const inner = expression && unbracketed(expression);
  const link = inner?.kind === "chain" ? inner.links.at(-1) : undefined;
  return link?.operator === "/" ? link : undefined;
}

/** The divisions of the whole-number idiom, which is `X/Y*Y`, `(X/Y)*Y` or `Y*(X/Y)`. */
function idiomsOn(line: ParsedLine): Link[] {
  return chainsOn(line, /\//).flatMap(({ first, links }) =>
    links.flatMap(({ operator, operand }, index) => {
      if (operator !== "*") return [];
      const before = links[index - 1];
      const left = before?.operand ?? first;
      const by = (division: Link | undefined, factor: Expression): Link[] =>
        division && squeezed(line, division.operand) === squeezed(line, factor) ? [division] : [];
      return [
        ...by(before?.operator === "/" ? before : lastDivisionIn(left), operand),
        ...by(lastDivisionIn(operand), left),
      ];
    }),
  );
}

const usesIdiom = ({ listing }: Program): boolean => listing.lines.some((line) => idiomsOn(line).length > 0);

/**
 * The line's calls of RND(n) that are used as whole numbers. Microsoft's BASICs ignore n, so their listings pass
 * anything, but then scale the result inside an INT or compare it with a fraction.
 */
export function wholeRandomsOn(program: Program, line: ParsedLine): Reference[] {
  const parts = expressionsOn(line, /RND\s*\(/i);
  if (parts.some((part) => part.kind === "number" && !Number.isInteger(part.value))) return [];
  const scaled = new Set<Expression>();
  for (const part of parts) {
    const rounded = roundedBy(program, part);
    if (rounded && squeezed(line, rounded).includes("*")) visitExpression(rounded, (inner) => scaled.add(inner));
  }
  return parts
    .filter((part) => isCallOf(program, "RND", part))
    .filter((call) => {
      const sides = call.args?.[0];
      if (!sides || scaled.has(call) || sides.kind === "unary") return false;
      if (sides.kind === "number") return sides.value > 1;
      const meaning = program.bindings.meaningOf(sides);
      if (meaning?.kind === "variable" && !meaning.definition) return false;
      // Where there are fractions, RND(X) with nothing added is likely to be meant as one.
      return !hasFractions(program.dialect.numbers) || /^\s*\+\s*1\b/.test(line.text.slice(call.end));
    });
}

const rollsWholeNumbers = (program: Program): boolean =>
  usesWord(program, "RND") && program.listing.lines.some((line) => wholeRandomsOn(program, line).length > 0);

const hasOnlyLetters = ({ bindings: { main, procedures } }: Program): boolean =>
  procedures.size === 0 && [...main.variables.keys()].every((name) => name.length === 1);

/** Whether the program has numbered lines, and no variables but A to Z. */
export const isTinyListing = (program: Program): boolean => program.listing.numbered && hasOnlyLetters(program);

const OUR_OWN_WORDS = ["DELAY", "MILLIS", "TRIM$", "TRUE", "FALSE"];

/** Whether the program uses something that the real QBasic lacks, or RND(n) as a whole number. */
export function isUnlikeQbasic(program: Program): boolean {
  const { bindings } = program;
  const isComputed = (target: Expression): boolean =>
    target.kind !== "number" && (target.kind !== "name" || bindings.meaningOf(target)?.kind === "variable");
  return (
    [...bindings.words.keys()].some(({ name, isAdded }) => isAdded || OUR_OWN_WORDS.includes(name)) ||
    bindings.main.arrays.has("@") ||
    rollsWholeNumbers(program) ||
    anyStatement(program, (statement, line) => {
      if (line.commentAt !== undefined && line.text.startsWith("//", line.commentAt)) return true;
      if (statement.kind === "return") return statement.value !== undefined && bindings.procedures.size > 0;
      if (statement.kind !== "if") return destinationsOf(statement).some(isComputed);
      const next = line.statements[line.statements.indexOf(statement) + 1]?.kind;
      return !statement.hasThen && next !== "goto" && next !== "fault";
    })
  );
}

/** A shorter listing with TAB is as likely to have been written for the standard dialect. */
const LONG_LISTING = 20;

/** Whether a long numbered listing in capitals places a text with TAB, which no Tiny BASIC has, and which counts from 1. */
function isMicrosoftListing(program: Program): boolean {
  const { listing, bindings } = program;
  if (!listing.numbered || listing.lines.length < LONG_LISTING) return false;
  const placesText = (statement: Statement): boolean => {
    const [first, ...rest] = itemsOf(statement);
    return first !== undefined && rest.some(textOf) && bindings.tabColumnOf(first)?.kind === "number";
  };
  return anyStatement(program, placesText) && !listing.lines.some(({ text }) => /[a-z]/.test(text));
}

/** Whether the statement does nothing in the standard dialect. There, ON ERROR tests a variable that is never set. */
function isIdle(statement: Statement, { bindings }: Program): boolean {
  if (statement.kind !== "on") return statement.kind === "declare" || statement.kind === "default-type";
  const selector = bindings.meaningOf(statement.selector);
  return selector?.kind === "variable" && selector.name === "ERROR" && !selector.definition;
}

const FRACTION = /^[-+]?(?:\d*\.\d+(?:E[-+]?\d+)?|\d+E[-+]\d+)$/i;

/** Whether the program reads numbers, and has a fraction in its DATA. */
function readsFractions(program: Program): boolean {
  const isFraction = ({ text, quoted }: DataItem): boolean => !quoted && FRACTION.test(text);
  const isNumber = (member: Reference): boolean => {
    const meaning = program.bindings.meaningOf(member);
    return meaning !== undefined && isStored(meaning) && meaning.type !== "string";
  };
  return (
    anyStatement(program, (statement) => statement.kind === "data" && statement.items.some(isFraction)) &&
    anyStatement(program, (statement) => statement.kind === "read" && statement.members.some(isNumber))
  );
}

function hasPlainMark(program: Program): boolean {
  const isRandomOfOne = (part: Expression): boolean =>
    isCallOf(program, "RND", part) && part.args?.[0]?.kind === "number" && part.args[0].value === 1;
  return (
    usesWord(program, "INT") ||
    anyStatement(program, (statement) => isIdle(statement, program)) ||
    isMicrosoftListing(program) ||
    readsFractions(program) ||
    (usesWord(program, "RND") &&
      program.listing.lines.some((line) => expressionsOn(line, /RND/i).some(isRandomOfOne))) ||
    (usesOperator(program, "\\") && usesOperator(program, "/"))
  );
}

const textOf = (item: PrintItem | undefined): string =>
  item?.kind === "value" && item.value.kind === "string" ? item.value.value : "";

/** The statements that may come before an opening CLS. */
const PREAMBLE: readonly Statement["kind"][] = ["dim", "const", "label"];

/** Whether the program's output looks as if it counts on QBasic's spaces round numbers, or on its fractions. */
function hasMarkOfStyle(program: Program): boolean {
  const isNumber = (item: PrintItem | undefined): boolean => program.bindings.kindOfItem(item) === "number";
  const anyPrint = (test: (items: readonly PrintItem[]) => boolean): boolean =>
    anyStatement(program, (statement) => statement.kind === "print" && test(statement.items));
  const isGarbled = ({ kind }: PrintItem, index: number, items: readonly PrintItem[]): boolean => {
    if (kind !== "comma" && kind !== "semicolon") return false;
    const [left, right] = [items[index - 1], items[index + 1]];
    if (/[a-z]{2}$/i.test(textOf(left).slice(-2))) return isNumber(right);
    return (/^[a-z]{3}/i.test(textOf(right)) || (kind === "comma" && isNumber(right))) && isNumber(left);
  };
  if (anyPrint((items) => items.some(isGarbled))) return true;
  const opening = firstStatement(program, ({ kind }) => !PREAMBLE.includes(kind))?.span;
  if (opening?.kind !== "command" || opening.name.name !== "CLS") return false;
  return (
    usesOperator(program, "/") || anyPrint((items) => items.at(-1)?.kind === "semicolon" && isNumber(items.at(-2)))
  );
}

/** Whether the program has a mark of QBasic that nothing outweighs. */
export function isMarkedAsQbasic(program: Program): boolean {
  const isMarked = hasPlainMark(program) || (!isTinyListing(program) && hasMarkOfStyle(program) && !usesIdiom(program));
  return isMarked && !isUnlikeQbasic(program);
}

/** The offsets of the line's `/` and SQR, leaving out those of the idiom, and those whose result goes straight to INT. */
function doubtsOn(program: Program, line: ParsedLine): Set<number> {
  const parts = expressionsOn(line, /\/|SQR/i);
  const doubts = new Set<number>();
  for (const part of parts) {
    if (isCallOf(program, "SQR", part)) doubts.add(part.at);
    if (part.kind === "chain") for (const { operator, at } of part.links) if (operator === "/") doubts.add(at);
  }
  for (const rounded of parts.flatMap((part) => roundedBy(program, part) ?? []))
    doubts.delete((lastDivisionIn(rounded) ?? rounded).at);
  for (const { at } of idiomsOn(line)) doubts.delete(at);
  return doubts;
}

/**
 * Marks the places where a program that is standard only by default may drop a fraction unawares. A Tiny listing that
 * shows that it expects whole numbers has none, even if it numbers only some lines. Nothing is searched until it is
 * asked for.
 */
export function withDoubts(program: Program): Program {
  const found = new Map<ParsedLine, ReadonlySet<number>>();
  let expectsWhole: boolean | undefined;
  function doubtsOnLine(line: ParsedLine): ReadonlySet<number> {
    expectsWhole ??=
      program.listing.lines.some(hasNumber) &&
      hasOnlyLetters(program) &&
      (rollsWholeNumbers(program) || usesIdiom(program));
    return expectsWhole ? new Set() : doubtsOn(program, line);
  }
  return { ...program, doubtsOn: (line) => getOrAdd(found, line, () => doubtsOnLine(line)) };
}
