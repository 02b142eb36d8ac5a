import { type Fact, type Facts, FREE_ARRAY, type Language } from "../../language/vocabulary.js";
import { link } from "../../lowering/link.js";
import { arrangeLines } from "../../parser/listing.js";
import { parseLine, readOptimistically } from "../../parser/parse.js";
import { factKeysOn, factsAmong, proceduresAmong } from "../../parser/parse-file.js";
import type { Declaration, Fault, ParsedLine, Reference, Statement } from "../../parser/tree.js";
import { faultOn, visitAll } from "../../parser/walk.js";
import type { PromptState } from "../../resolver/names.js";
import { loneLine, type SourceLine } from "../../text/source.js";
import { closest } from "../../text/spelling.js";

/** The facts that an index records about a name: the parser's, and those about its type and shape. */
type NameFact = Fact | "typed" | "has DEFSTR" | `of ${number} dimensions`;
type FactKey = `${NameFact} ${string}`;

function declarationsIn(statement: Statement): FactKey[] {
  const typed = (declarations: readonly Pick<Declaration, "name" | "type">[]): FactKey[] =>
    declarations.filter(({ type }) => type === "string").map(({ name }): FactKey => `typed ${name.name}`);
  if (statement.kind === "default-type" && statement.type === "string") return ["has DEFSTR "];
  if (statement.kind === "const") return statement.members.map(({ target }): FactKey => `typed ${target.name}`);
  if (statement.kind === "procedure" || statement.kind === "define") return typed([statement, ...statement.parameters]);
  if (statement.kind !== "dim" && statement.kind !== "shared") return [];
  const { members } = statement;
  const shapes = members.map(({ name, bounds }): FactKey => `of ${bounds?.length ?? 0} dimensions ${name.name}`);
  return [...typed(members), ...shapes];
}

/** The facts that some lines give about their names. Each is counted, so that a line can be taken out again. */
export class NameIndex implements Facts, PromptState {
  private readonly counts = new Map<string, number>();
  private readonly keysByLine = new Map<number, readonly string[]>();
  private readonly soFar = factsAmong(this.counts);

  constructor(
    readonly language: Language,
    lines: readonly ParsedLine[] = [],
  ) {
    for (const line of lines) this.add(line);
  }

  has(topic: NameFact, name: string): boolean {
    return this.counts.has(`${topic} ${name}`);
  }

  hasVariable(name: string): boolean {
    return this.has("assigned", name);
  }

  dimensionsOf(name: string): number[] {
    const counts = Array.from({ length: this.language.dialect.syntax.arrays.mostDimensions }, (_, index) => index + 1);
    return counts.filter((count) => this.has(`of ${count} dimensions`, name));
  }

  /** Says whether a CONST, an AS STRING or a DEFSTR may give the name another type than its spelling does. */
  isTyped(name: string): boolean {
    return this.has("typed", name) || this.has("has DEFSTR", "");
  }

  /** Indexes a line, and gives the keys of its facts. */
  private add(line: ParsedLine): string[] {
    const { language, soFar, counts } = this;
    const { statements } = faultOn(line) && !line.refusal ? readOptimistically(line, language, soFar) : line;
    const keys = [...factKeysOn(line, language, soFar), ...statements.flatMap(declarationsIn)];
    for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
    return keys;
  }

  /** Indexes a line's new text in place of its old one. A deleted line has none. */
  replace(number: number, text = ""): void {
    for (const key of this.keysByLine.get(number) ?? []) {
      const count = (this.counts.get(key) ?? 0) - 1;
      if (count > 0) this.counts.set(key, count);
      else this.counts.delete(key);
    }
    this.keysByLine.set(number, this.add(parseLine(loneLine(text), this.language, this)));
  }

  get procedures(): string[] {
    return proceduresAmong(this.counts.keys());
  }

  procedureLike(word: string): string | undefined {
    return this.has("has procedures", "") ? closest(word, this.procedures) : undefined;
  }
}

interface LineFault {
  readonly fault: Fault;
  /** This describes what another line could supply to make this one valid, such as "a SUB GREET". */
  readonly awaits?: string;
}

export const eitherOf = (...sources: readonly Facts[]): Facts => ({
  has: (fact, name) => sources.some((facts) => facts.has(fact, name)),
  procedureLike: (word) => sources.map((facts) => facts.procedureLike?.(word)).find(Boolean),
});

/** Parses a line with the facts about the rest of the program, and with those that the line itself gives. */
export function parseAmong(source: SourceLine, language: Language, facts: Facts): ParsedLine {
  const line = parseLine(source, language, facts);
  if (!faultOn(line)) return line;
  return parseLine(source, language, eitherOf(facts, factsAmong(new Set(factKeysOn(line, language, facts)))));
}

export function namesOn({ statements }: ParsedLine): Reference[] {
  const names: Reference[] = [];
  for (const statement of statements) visitAll(statement, (node) => node.kind === "name" && names.push(node));
  return names;
}

/** Compiles the line alone, and ignores faults that another line could mend, such as a WHILE with no WEND yet. */
function checkAlone(line: ParsedLine, program: NameIndex, indexes: readonly NameIndex[]): LineFault | undefined {
  const { language } = program;
  const listing = arrangeLines([line], language.dialect, false);
  const { instructions, bindings } = link(listing, { ...language, earlier: program });
  const faults = instructions.flatMap(({ operation }) => (operation.kind === "fault" ? operation : []));
  const fault = faults.find(({ mendedBy }) => mendedBy === undefined);
  if (!fault || fault === faultOn(line) || !language.dialect.syntax.structured) return fault && { fault };
  const names = namesOn(line);
  const isDeclaredElsewhere = ({ name }: Reference): boolean =>
    indexes.some((index) => index.has("procedure", name) || index.isTyped(name));
  if (["type-mismatch", "subscripts", "arguments"].includes(fault.code) && names.some(isDeclaredElsewhere)) {
    return undefined;
  }
  // `F("x")` reads as a cell of an array that needs no DIM, until there is a FUNCTION F.
  const callee = names.find((reference) => {
    const meaning = bindings.meaningOf(reference);
    const isImplied = meaning?.kind === "array" && !meaning.definition && !meaning.needsDim;
    return isImplied && reference.name !== FREE_ARRAY.name && reference.at <= fault.at && fault.at < reference.end;
  });
  return callee ? { fault, awaits: `a FUNCTION ${callee.name}` } : { fault };
}

function awaitedBy(hoped: ParsedLine, fault: Fault, facts: Facts): string {
  const statement = hoped.statements.find(({ at, end }) => at <= fault.at && fault.at <= end);
  const [first] = hoped.statements;
  const suffixed = namesOn(hoped).find(({ name }) => /[%&]$/.test(name) && !facts.has("assigned", name));
  if (first?.kind === "label" && !facts.has("jumped to", first.name.name)) return `a jump to ${first.name.name}`;
  if (statement?.kind === "command" && statement.at === fault.at) {
    const { name } = statement.name;
    const mayBeLabel = statement === first && /^\s*:/.test(hoped.text.slice(statement.name.end));
    return `a SUB ${name}${mayBeLabel ? ` or a jump to ${name}` : ""}`;
  }
  return suffixed ? `a line that sets ${suffixed.name}` : "the procedure that it calls";
}

const isNearMiss = ({ code, fix }: Fault): boolean => code === "unknown-statement" && fix !== undefined;

/** Checks a numbered line as far as can be done before RUN. `pastedNames` indexes lines that are about to be stored. */
export function checkLine(line: ParsedLine, program: NameIndex, pastedNames?: NameIndex): LineFault | undefined {
  const { language } = program;
  const indexes = pastedNames ? [program, pastedNames] : [program];
  const fault = faultOn(line);
  if (!fault || line.refusal || !language.dialect.syntax.structured) return checkAlone(line, program, indexes);
  const facts = eitherOf(...indexes);
  const hopeful = readOptimistically(line, language, facts);
  if (hopeful.fault || isNearMiss(fault)) return { fault };
  const hoped = { ...line, statements: hopeful.statements, commentAt: hopeful.commentAt };
  const remaining = checkAlone(hoped, program, indexes);
  return remaining && !remaining.awaits ? { fault } : { fault, awaits: awaitedBy(hoped, fault, facts) };
}
