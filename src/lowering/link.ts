import type { Language } from "../language/vocabulary.js";
import type { Listing } from "../parser/listing.js";
import { parseAnswer } from "../parser/parse.js";
import { diagnoseFault, type Fault, faultFrom, type ParsedLine } from "../parser/tree.js";
import { faultOn } from "../parser/walk.js";
import { BlockMatcher, Blocks, type Faults } from "../resolver/blocks.js";
import { ExpressionTypes } from "../resolver/expression-types.js";
import { refusingOnce, unsetWords } from "../resolver/left-out.js";
import type { PromptState } from "../resolver/names.js";
import { resolve, resolveAnswer } from "../resolver/resolve.js";
import type { Slots } from "../resolver/symbols.js";
import { TypeChecker } from "../resolver/type-check.js";
import { type Diagnostic, inFileOrder } from "../text/diagnostic.js";
import type { Instruction, Program } from "./instructions.js";
import { OperandLowerer } from "./operands.js";
import { StatementLowerer } from "./statements.js";

interface LinkOptions extends Language {
  /** A line typed at a prompt. It is where the run starts, and the listing never runs on into it. */
  readonly direct?: ParsedLine;
  readonly earlier?: PromptState | undefined;
}

/** Returns the first fault of each line, leaving out those that only follow from a line that does not parse. */
function firstFaults(instructions: readonly Instruction[]): Map<ParsedLine, Fault> {
  const all = instructions.filter(({ operation }) => operation.kind === "fault");
  const unparsed = all.filter(({ operation, line }) => operation === faultOn(line));
  const unparsedWords = new Set(unparsed.flatMap(({ line }) => line.text.toUpperCase().match(/[A-Z]+/g) ?? []));
  const faults = new Map<ParsedLine, Fault>();
  for (const { operation, line } of all) {
    const fault = operation as Fault;
    if (!unparsedWords.has(fault.mendedBy ?? "") && !faults.has(line)) faults.set(line, fault);
  }
  return faults;
}

function onePerLine(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const sorted = diagnostics.toSorted(inFileOrder);
  return sorted.filter(({ file, line }, index) => file !== sorted[index - 1]?.file || line !== sorted[index - 1]?.line);
}

/** Takes a listing through every stage: matching blocks, resolving names, checking types, and lowering. */
export function link(listing: Listing, options: LinkOptions): Program {
  const { dialect, vocabulary, direct, earlier } = options;
  const lines = direct ? [...listing.lines, direct] : listing.lines;
  const found: Faults = new Map();
  const blocks = new Blocks();
  const { suffixesAreOptional } = dialect.numbers;
  new BlockMatcher(blocks, found, suffixesAreOptional).match(listing.lines);
  if (direct) new BlockMatcher(blocks, found, suffixesAreOptional).match([direct]);
  const bindings = resolve(lines, options, found, earlier, direct);
  new TypeChecker(bindings, blocks, vocabulary, found).check(lines);

  const code = new StatementLowerer(dialect, bindings, blocks, found);
  if (dialect.syntax.arrays.dimKeepsCells) code.staticArrays(listing.lines);
  code.lines(listing.lines);
  const start = direct ? code.address : 0;
  if (direct) code.lines([direct]);
  code.resolveJumps();

  const { instructions, addresses, procedureBodies, mentions, data, counterTypes } = code;
  const faults = [...listing.errors, ...unsetWords(bindings, options)];
  const errors = [...faults];
  for (const [line, fault] of firstFaults(instructions)) {
    const diagnostic = diagnoseFault(line, fault);
    faults.push(diagnostic);
    if (!dialect.syntax.faultsWait || line.refusal) errors.push(diagnostic);
  }
  return {
    dialect,
    vocabulary,
    listing,
    bindings,
    blocks,
    procedureBodies,
    instructions,
    addresses,
    mentions,
    data,
    counterTypes,
    lowerAnswer: (text) => lowerAnswer(text, { dialect, vocabulary }, bindings.slots),
    start,
    faults: refusingOnce(onePerLine(faults), lines),
    errors: refusingOnce(onePerLine(errors), lines),
  };
}

function lowerAnswer(text: string, language: Language, slots: Slots): ReturnType<Program["lowerAnswer"]> {
  const answer = parseAnswer(text, language);
  if (answer.kind === "fault") return answer;
  const bindings = resolveAnswer(answer, language, slots);
  const fault = faultFrom(() => new ExpressionTypes(bindings, language.vocabulary).expect("number", answer));
  return fault ?? { value: new OperandLowerer(bindings).value(answer), end: answer.end };
}
