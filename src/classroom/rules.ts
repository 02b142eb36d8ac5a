// Checks the rules that a test may set on a program's text, without running the program.

import { Flow } from "../analysis/flow.js";
import { DIALECTS } from "../language/dialects.js";
import { directiveOn } from "../language/directives.js";
import { RESERVED_WORDS, SOFT_WORDS, TAB } from "../language/keywords.js";
import { sharedSymbols } from "../lowering/direct-call.js";
import { instructionAt, type Program } from "../lowering/instructions.js";
import { NO_LINE, textStartOf } from "../parser/listing.js";
import { tokensOf } from "../parser/print.js";
import type { ParsedLine, Statement } from "../parser/tree.js";
import { destinationsOf, visitAll } from "../parser/walk.js";
import { isStored, type Site } from "../resolver/symbols.js";
import { Robot } from "../robot/robot.js";
import { robotExtension, TURN_OFF } from "../robot/words.js";
import { EMPTY_WORLD } from "../robot/world.js";
import { type Diagnostic, diagnose, inFileOrder } from "../text/diagnostic.js";
import { didYouMean } from "../text/spelling.js";
import { counted, listed, quoted } from "../text/wording.js";
import { vocabulariesWith } from "../vm/vocabularies.js";

function breachAt({ line, span }: Site, rule: string): Diagnostic {
  return diagnose("error", "course-rule", line, span, `the course's rules allow ${rule}`);
}

function breach(program: Program, address: number, rule: string): Diagnostic {
  const { line, at } = instructionAt(program, address);
  return breachAt({ line, span: { at, end: line.text.length } }, rule);
}

function lackAt(line: ParsedLine, wanted: string): Diagnostic {
  return diagnose("error", "course-rule", line, textStartOf(line), `the course's rules ask for ${wanted}`);
}

/** A parameter is a variable. A function's own result and a constant are not. */
function firstVariable({ bindings }: Program): Diagnostic | undefined {
  const uses = bindings.scopes.flatMap(({ variables, arrays, procedure }) => {
    const parameters = new Set(procedure?.parameters.map(({ symbol }) => symbol));
    return [...variables.values(), ...arrays.values()].flatMap((symbol) => {
      if (symbol === procedure?.result?.symbol) return [];
      const rule = `no variables, but this uses the ${parameters.has(symbol) ? "parameter" : "variable"} ${symbol.name}`;
      const declaration = symbol.kind === "variable" ? bindings.declarations.get(symbol) : undefined;
      return [declaration, symbol.definition, symbol.firstRead].flatMap((site) => (site ? breachAt(site, rule) : []));
    });
  });
  return uses.sort(inFileOrder)[0];
}

function firstRecursion(program: Program): Diagnostic | undefined {
  const caller = new Flow(program).recursiveCall();
  if (caller === undefined) return undefined;
  const { operation } = instructionAt(program, caller);
  const call =
    operation.kind === "call"
      ? `this can call ${operation.procedure.title} while it is still running`
      : "this GOSUB can call a subroutine that is still running";
  return breach(program, caller, `no recursion, but ${call}`);
}

function misplacedTurnOff(program: Program): Diagnostic | undefined {
  const [first, second] = program.instructions.flatMap(({ operation }, address) =>
    operation.kind === "command" && operation.word.name === TURN_OFF ? address : [],
  );
  if (first === undefined) return breach(program, 0, `exactly one ${TURN_OFF}, but the program has none`);
  if (second !== undefined) return breach(program, second, `only one ${TURN_OFF}, and this is a second`);
  if (new Flow(program).isOnlyInMainRoutine(first)) return undefined;
  return breach(program, first, `${TURN_OFF} only in the main routine`);
}

const isComment = (line: ParsedLine | undefined): line is ParsedLine =>
  line?.commentAt !== undefined && line.statements.length === 0;

/** A bare REM, a row of dashes and a directive do not count as comments. */
const hasWords = (line: ParsedLine): boolean =>
  !directiveOn(line) && /\p{L}/u.test(line.text.slice(line.commentAt).replace(/^REM/i, ""));

/** Whether any comment has words, in the block of comments that starts at this line and goes up or down. */
function explains(lines: readonly ParsedLine[], start: number, direction: 1 | -1): boolean {
  for (let index = start; isComment(lines[index]); index += direction)
    if (hasWords(lines[index] as ParsedLine)) return true;
  return false;
}

/** Maps the first line of each procedure and subroutine to its name in a message. */
function entriesOf({ listing, bindings }: Program): Map<ParsedLine, string> {
  const entries = new Map<ParsedLine, string>();
  for (const procedure of bindings.procedures.values()) {
    if (procedure.word !== "DEF") entries.set(procedure.definition.line, procedure.title);
  }
  for (const statement of listing.lines.flatMap(({ statements }) => statements)) {
    const isCall = statement.kind === "gosub" || (statement.kind === "on" && statement.isCall);
    for (const destination of isCall ? destinationsOf(statement) : []) {
      const meaning = bindings.meaningOf(destination);
      if (meaning?.kind === "line") entries.set(meaning.line, "this subroutine");
      if (meaning?.kind === "label") entries.set(meaning.definition.line, `the subroutine ${meaning.name}`);
    }
  }
  return entries;
}

/** Finds the first place that lacks a comment: the top of the file, or the start of a procedure or a subroutine. */
function missingComment(program: Program): Diagnostic | undefined {
  const { lines } = program.listing;
  if (lines[0] && !explains(lines, 0, 1)) return lackAt(lines[0], "a comment at the top of the file");
  const entries = entriesOf(program);
  const bare = lines.find((line, index) => {
    if (!entries.has(line)) return false;
    const isOnlyHead = line.statements.every(({ kind }) => kind === "label" || kind === "procedure");
    const isExplainedInside = (line.commentAt !== undefined && hasWords(line)) || explains(lines, index + 1, 1);
    return !explains(lines, index - 1, -1) && !(isOnlyHead && isExplainedInside);
  });
  return bare && lackAt(bare, `a comment before ${entries.get(bare)}`);
}

const withoutSuffix = (word: string): string => word.toUpperCase().replace(/[$%&!#]$/, "");

/** Whether a word is a keyword or a built-in of any dialect, or one of the robot's. */
export function isWordOfBasic(word: string): boolean {
  const vocabularies = DIALECTS.map(vocabulariesWith([robotExtension(new Robot(EMPTY_WORLD))]));
  const builtIns = vocabularies.flatMap(({ statements, functions }) => [...statements.keys(), ...functions.keys()]);
  return [...RESERVED_WORDS, ...SOFT_WORDS, ...TAB.words, ...builtIns].map(withoutSuffix).includes(withoutSuffix(word));
}

/** Names the statements that can be written without their word, as `THEN 100`, `GO TO` and `?` are. */
function impliedWord(statement: Statement): string | undefined {
  if (statement.kind === "on") return statement.isCall ? "GOSUB" : "GOTO";
  return ["goto", "gosub", "print"].includes(statement.kind) ? statement.kind.toUpperCase() : undefined;
}

/** Finds a keyword, a built-in or a procedure's name. A string, a comment or a variable that spells it is no use of it. */
function firstUse({ listing, bindings }: Program, word: string): Site | undefined {
  const wanted = withoutSuffix(word);
  for (const line of listing.lines) {
    const variables = new Set<number>();
    for (const statement of line.statements) {
      if (impliedWord(statement) === wanted) return { line, span: statement };
      visitAll(statement, (node) => {
        if (node.kind === "name" && isStored(bindings.meaningOf(node))) variables.add(node.at);
      });
    }
    const span = tokensOf(line).find(({ kind, at, end }) => {
      if (kind === "comment") return wanted === "REM";
      return kind !== "data" && !variables.has(at) && withoutSuffix(line.text.slice(at, end)) === wanted;
    });
    if (span) return { line, span };
  }
  return undefined;
}

const topOf = ({ listing }: Program): ParsedLine => listing.lines[0] ?? NO_LINE;

function missingWord(program: Program, word: string): Diagnostic | undefined {
  return firstUse(program, word) ? undefined : lackAt(topOf(program), `${word}, but the program does not use it`);
}

function forbiddenWord(program: Program, word: string): Diagnostic | undefined {
  const use = firstUse(program, word);
  return use && breachAt(use, `no ${word}`);
}

function tooFewProcedures(program: Program, fewest: string): Diagnostic | undefined {
  const { size } = program.bindings.procedures;
  const wanted = `at least ${counted(Number(fewest), "procedure")}, but the program has ${size}`;
  return size < Number(fewest) ? lackAt(topOf(program), wanted) : undefined;
}

function tooManyShared(program: Program, most: string): Diagnostic | undefined {
  const shared = [...sharedSymbols(program.bindings)];
  const extra = shared[Number(most)];
  if (!extra) return undefined;
  const names = shared.map(({ name }) => name);
  const site = program.bindings.usesOf(extra)[0] ?? { line: topOf(program), span: { at: 0, end: 0 } };
  const allowed = `at most ${counted(Number(most), "shared variable")}`;
  return breachAt(site, `${allowed}, but the program shares ${listed(names, "and", 10)}`);
}

/** Each rule has a form, in which WORD or N stands for the argument of its check. */
const CHECKS: ReadonlyMap<string, (program: Program, argument: string) => Diagnostic | undefined> = new Map([
  ["no variables", firstVariable],
  ["no recursion", firstRecursion],
  ["one turn_off", misplacedTurnOff],
  ["comments", missingComment],
  ["uses WORD", missingWord],
  ["no WORD", forbiddenWord],
  ["at least N procedures", tooFewProcedures],
  ["at most N shared variables", tooManyShared],
]);

/** Takes a rule in small letters apart, into its form and any argument. */
function formOf(rule: string): [form: string, argument: string] {
  if (CHECKS.has(rule)) return [rule, ""];
  const [, verb, word] = /^(uses|no) ([a-z][\w.]*[$%&!#]?)$/.exec(rule) ?? [];
  if (word) return [`${verb} WORD`, word.toUpperCase()];
  return [rule.replace(/ \d+ (.*?)s?$/, " N $1s"), /\d+/.exec(rule)?.[0] ?? ""];
}

/** Says why a text in small letters is not a rule, or gives undefined if it is one. */
export function faultInRule(rule: string): string | undefined {
  const [form, argument] = formOf(rule);
  // A misspelt word after "no" would let every program pass, but "uses" may name a procedure of the student's.
  if (form === "no WORD" ? isWordOfBasic(argument) : CHECKS.has(form)) return undefined;
  const forms = [...CHECKS.keys()];
  const advice = didYouMean(rule, forms) || `; those are ${listed(forms)}, where WORD is a word of BASIC`;
  return `${quoted(rule)} is not a rule${advice}`;
}

/** Finds the first breach of each of these rules. */
export function breachesOf(program: Program, rules: readonly string[]): Diagnostic[] {
  return rules.map(formOf).flatMap(([form, argument]) => CHECKS.get(form)?.(program, argument) ?? []);
}
