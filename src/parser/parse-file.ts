import type { Fact, Facts, Language } from "../language/vocabulary.js";
import { type Diagnostic, diagnose } from "../text/diagnostic.js";
import { LIMITS } from "../text/limits.js";
import { addTo, getOrAdd } from "../text/search.js";
import type { SourceLine } from "../text/source.js";
import { closest } from "../text/spelling.js";
import { withCommas } from "../text/wording.js";
import { parseLine, readOptimistically } from "./parse.js";
import { countTokens } from "./print.js";
import type { Expression, ParsedLine } from "./tree.js";
import { faultOn, stepsIn, type Visitor, visitExpression, visitParts } from "./walk.js";

type FactKey = `${Fact} ${string}`;

const PROCEDURE_HEAD = /^\s*(SUB|FUNCTION)\s+([A-Z]\w*[$%&]?)/;

const SUFFIXED_TARGET = /^\s*(?:LET\s+|FOR\s+)?([A-Z]\w*%)\s*=/;

/** Returns the facts that a line gives its file. A line that does not parse is read optimistically for them. */
export function factKeysOn(line: ParsedLine, language: Language, facts: Facts): FactKey[] {
  const keys: FactKey[] = [];
  const read = (expression: Expression): void =>
    visitExpression(expression, (node) => node.kind === "name" && keys.push(`read ${node.name}`));
  const visitor: Visitor = {
    value: read,
    target({ name, args }) {
      if (args) args.forEach(read);
      else keys.push(`assigned ${name}`);
    },
    declared: ({ name }, role) => role !== "other" && keys.push(`${role} ${name}`),
    destination(destination) {
      if (destination.kind === "name" && !destination.args) keys.push(`jumped to ${destination.name}`);
      read(destination);
    },
  };
  const isFaulty = faultOn(line) !== undefined && !line.refusal;
  for (const statement of isFaulty ? readOptimistically(line, language, facts).statements : line.statements) {
    visitParts(statement, visitor);
    if (statement.kind === "procedure" && statement.isFunction) keys.push("has functions ");
    if (statement.kind === "procedure") keys.push("has procedures ");
  }
  if (!isFaulty) return keys;
  // Its start counts whatever follows, so that one fault does not make others on the lines that use the name.
  const text = line.text.slice(line.numberEnd).toUpperCase();
  const head = PROCEDURE_HEAD.exec(text);
  if (head) keys.push(`procedure ${head[2]}`);
  const target = SUFFIXED_TARGET.exec(text);
  if (target) keys.push(`assigned ${target[1]}`);
  return keys;
}

export const factsAmong = (keys: { has(key: FactKey): boolean }): Facts => ({
  has: (fact, name) => keys.has(`${fact} ${name}`),
});

export const proceduresAmong = (keys: Iterable<string>): string[] =>
  [...keys].flatMap((key) => /^procedure (.+)/.exec(key)?.[1] ?? []);

const COUNTED = [
  ["statements", "statements"],
  ["lines", "lines"],
  ["tokens", "words, numbers and symbols"],
] as const;

/** Parsing a line again can reveal new facts, but that hardly ever happens more than once. */
const MAX_SURVEYS = 3;

class SizeCounter {
  private readonly counts = { statements: 0, lines: 0, tokens: 0 };

  /** Gives an error if the line takes the program past a limit. */
  add(line: ParsedLine, sign = 1): Diagnostic | undefined {
    const { counts } = this;
    counts.lines += sign;
    counts.tokens += sign * (countTokens(line) - (line.number === undefined ? 0 : 1));
    for (const statement of line.statements) {
      counts.statements += sign * stepsIn(statement);
      if (statement.kind === "data") counts.tokens += sign * (statement.items.length - 1);
    }
    const passed = COUNTED.find(([what]) => counts[what] > LIMITS[what]);
    if (!passed) return undefined;
    const message = `the program is longer than the limit of ${withCommas(LIMITS[passed[0]])} ${passed[1]}`;
    return diagnose("error", "limit", line, 0, message);
  }
}

/** Answers questions from the facts known so far, and remembers which lines asked each one. */
class FactTable implements Facts {
  keys = new Set<FactKey>();
  asker = 0;
  readonly askers = new Map<FactKey, number[]>();
  private procedures: string[] = [];
  private readonly likenesses = new Map<string, string | undefined>();

  procedureLike(word: string): string | undefined {
    if (!this.has("has procedures", "")) return undefined;
    return getOrAdd(this.likenesses, word, () => closest(word, this.procedures));
  }

  has(fact: Fact, name: string): boolean {
    const question: FactKey = `${fact} ${name}`;
    if (this.askers.get(question)?.at(-1) !== this.asker) addTo(this.askers, question, this.asker);
    return this.keys.has(question);
  }

  /** Replaces the known facts, and returns the indexes of the lines that would now get a different answer. */
  revise(keys: Set<FactKey>): Set<number> {
    const changed = [...this.askers].filter(([question]) => keys.has(question) !== this.keys.has(question));
    this.keys = keys;
    this.procedures = proceduresAmong(keys);
    this.likenesses.clear();
    return new Set(changed.flatMap(([, askers]) => askers));
  }
}

/**
 * Parses a file's lines, or returns the error at the line that takes the program past a limit. Each line is first
 * parsed as if it stood alone, and again only if the other lines change a fact that it asked about.
 */
export function parseLines(sources: readonly SourceLine[], language: Language): ParsedLine[] | Diagnostic {
  const lines: ParsedLine[] = [];
  const size = new SizeCounter();
  const facts = new FactTable();
  let due = [...sources.keys()];
  for (let surveys = 0; ; surveys++) {
    for (const index of due) {
      const old = lines[index];
      if (old) size.add(old, -1);
      facts.asker = index;
      lines[index] = parseLine(sources[index] as SourceLine, language, facts);
      const excess = size.add(lines[index]);
      if (excess) return excess;
    }
    if (due.length === 0 || facts.askers.size === 0 || surveys === MAX_SURVEYS) return lines;
    const keys = new Set<FactKey>();
    const known = factsAmong(facts.keys);
    for (const line of lines) for (const key of factKeysOn(line, language, known)) keys.add(key);
    due = [...facts.revise(keys)];
  }
}
