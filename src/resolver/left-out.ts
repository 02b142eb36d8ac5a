// Graphics, files and the other parts of QBasic that stay out take many lines of a program. Each part is refused once,
// where it is first used, and the errors that only follow from it are dropped.

import { LEFT_OUT, type LeftOut, leftOutIn, RECORDS, remarkOnUnset } from "../language/foreign.js";
import type { Language } from "../language/vocabulary.js";
import type { ParsedLine } from "../parser/tree.js";
import { type Diagnostic, diagnose } from "../text/diagnostic.js";
import type { Bindings } from "./bindings.js";

/** Refuses `PEEK(n)`, `ON ERROR` and their like, where they have been read as names that nothing sets. */
export function unsetWords({ scopes }: Bindings, { dialect }: Language): Diagnostic[] {
  if (!dialect.vocabulary.refusesLeftOut) return [];
  return scopes
    .flatMap(({ variables, arrays }) => [...variables.values(), ...arrays.values()])
    .flatMap(({ kind, name, definition, firstRead }) => {
      const remark = definition ? undefined : remarkOnUnset(name.replace(/[%&#]$/, ""), kind === "array");
      return remark && firstRead ? diagnose("error", "foreign-word", firstRead.line, firstRead.span, remark) : [];
    });
}

const codeIn = (text: string): string => text.replace(/"[^"]*"?|'.*/g, "").toUpperCase();

const wordsIn = (code: string): string[] => code.match(/[A-Z]\w*\$?/g) ?? [];

/** The rows that define a TYPE, or that name one or a variable of one. */
function rowsWithRecords(lines: readonly ParsedLine[]): Set<number> {
  const rows = new Set<number>();
  const names = new Set<string>();
  let isInType = false;
  for (const { text, row, numberEnd } of lines) {
    const code = codeIn(text.slice(numberEnd));
    const type = /^\s*TYPE\s+(\w+)/.exec(code)?.[1];
    if (type) names.add(type);
    isInType = type !== undefined || (isInType && /^\s*$|\bAS\b/.test(code));
    for (const [, name = "", of = ""] of code.matchAll(/\b(\w+) *(?:\([^()]*\) *)?\bAS +(\w+)/g)) {
      if (names.has(of) && !isInType) names.add(name);
    }
    if (isInType) rows.add(row);
  }
  for (const { text, row } of lines) if (wordsIn(codeIn(text)).some((word) => names.has(word))) rows.add(row);
  return rows;
}

/** Keeps the first refusal of each part that is left out, and the faults of the lines that use none of them. */
export function refusingOnce(faults: Diagnostic[], lines: readonly ParsedLine[]): Diagnostic[] {
  const firsts = new Map<LeftOut | undefined, Diagnostic>(
    faults.toReversed().map((fault) => [leftOutIn(fault), fault]),
  );
  const used = LEFT_OUT.filter((part) => firsts.has(part));
  if (used.length === 0) return faults;
  const words = new Set(used.flatMap((part) => part.words.flatMap((kind) => kind.words)));
  const records = firsts.has(RECORDS) ? rowsWithRecords(lines) : undefined;
  return faults.filter((fault) => {
    const part = leftOutIn(fault);
    if (part) return firsts.get(part) === fault;
    return !records?.has(fault.line) && !wordsIn(codeIn(fault.source)).some((word) => words.has(word));
  });
}
