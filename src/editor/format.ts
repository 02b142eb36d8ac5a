import { differenceFrom, type Fingerprint, fingerprintOf, needsDirective } from "../analysis/fingerprint.js";
import { isHistoric } from "../language/dialect.js";
import { withDialectDirective } from "../language/directives.js";
import type { Program } from "../lowering/instructions.js";
import { hasNumber } from "../parser/listing.js";
import { printTree, treeOf } from "../parser/print.js";
import type { ParsedLine } from "../parser/tree.js";
import { visitAll } from "../parser/walk.js";
import { diagnose } from "../text/diagnostic.js";
import { loneLine, skipSpaces } from "../text/source.js";
import type { Formatted } from "./answers.js";
import { depthsOfClosedBlocks } from "./depths.js";
import { Lines, textOf } from "./lines.js";
import { type Mention, Mentions } from "./mentions.js";

/** Puts the language's own words in capitals. The user's names, numbers and texts stay as they are. */
function spell(line: ParsedLine, word: Mention): string {
  const text = textOf(line, word);
  if (word.kind === "comment") return text.replace(/^rem/i, "REM");
  const isOwn = word.kind === "keyword" || word.kind === "operator" || word.tokenKind === "builtIn";
  return isOwn ? text.toUpperCase().replace(/\s+/g, " ") : text;
}

/** Joins these words of a line with even spacing. */
function joinWords(line: ParsedLine, words: readonly Mention[]): string {
  /** The start of each sign that has no left side. */
  const signs = new Set<number>();
  /** The end of each name that starts a call as a statement, whose first bracket may belong to an argument. */
  const commands = new Set<number>();
  for (const statement of line.statements) {
    if (statement.kind === "command" && statement.name.at === statement.at) commands.add(statement.name.end);
    visitAll(statement, (node) => node.kind === "unary" && node.operator !== "NOT" && signs.add(node.at));
  }

  function wantsSpace(before: Mention | undefined, word: Mention): boolean {
    if (!before || word.kind === "comment") return before !== undefined;
    if (before.value === "(" || signs.has(before.at) || word.kind === "separator" || word.value === ")") return false;
    if (word.value === "," || word.value === ";") return before.kind === "keyword" || commands.has(before.end);
    if (word.value !== "(" || before.kind !== "name") return true;
    return commands.has(before.end) && word.at > before.end;
  }

  return words.map((word, index) => (wantsSpace(words[index - 1], word) ? " " : "") + spell(line, word)).join("");
}

const INDENT = "  ";
/** Deeper lines are not indented further, so that the result is never much larger than the text. */
const MOST_DEPTH = 32;

const numberOf = ({ text, numberEnd }: ParsedLine): string => text.slice(0, numberEnd).trim();

/** Where only some statements have numbers, all leave room for the widest, so that their indents can be compared. */
function marginWidth(lines: readonly ParsedLine[]): number {
  if (lines.every((line) => hasNumber(line) || line.statements.length === 0)) return 0;
  return lines.reduce((widest, line) => Math.max(widest, hasNumber(line) ? numberOf(line).length + 1 : 0), 0);
}

/** Gives the text with each line indented and evenly spaced. */
function layOut(lines: Lines): string {
  const mentions = new Mentions(lines);
  const depthAt = depthsOfClosedBlocks(lines);
  const width = marginWidth(lines.all);

  function write(line: ParsedLine): string {
    const words = mentions.on(line).filter(({ kind }) => kind !== "line number");
    const number = hasNumber(line) ? `${numberOf(line)} ` : "";
    const indent = INDENT.repeat(Math.min(depthAt(line.offset), MOST_DEPTH));
    if (words.length === 0) return number.padStart(width).trimEnd();
    // A comment at the very edge is a heading for what follows, and stays out of the numbers' column too.
    const isHeading = words[0]?.kind === "comment" && words[0].at === 0 && indent === "";
    return (isHeading ? "" : number.padStart(width)) + indent + joinWords(line, words);
  }

  const tree = treeOf(lines.text, lines.all);
  const gaps = tree.gaps.map((gap) => gap.replace(/^[ \t]+$/gm, ""));
  return printTree({ ...tree, gaps }, write);
}

/** Reads a text as a program, in the same way each time. */
type Load = (text: string) => Program;

/** This is a function of its own so that the original's tree is freed before the result's is built. */
function draft(text: string, load: Load): Formatted & { readonly original?: Fingerprint } {
  const program = load(text);
  const { dialect, errors, listing } = program;
  if (isHistoric(dialect)) {
    const line = listing.lines[0] ?? loneLine("");
    const message = `this is read as ${dialect.name}, and a historic dialect cannot be formatted`;
    const error = diagnose("error", "cannot-format", line, skipSpaces(line.text, 0), message);
    return { text: undefined, diagnostics: [error] };
  }
  if (errors.length > 0) return { text: undefined, diagnostics: [...errors] };
  return { text: layOut(new Lines(text, program)), diagnostics: [], original: fingerprintOf(program) };
}

/** Formats a program and reads the result again. It is refused unless that has the same instructions. */
export function format(source: string, load: Load): Formatted {
  const { text, diagnostics, original } = draft(source, load);
  if (text === undefined || text === source || !original) return { text, diagnostics };
  const first = load(text);
  const result = needsDirective(original, first) ? withDialectDirective(text, original.dialect.name) : text;
  const difference = differenceFrom(original, result === text ? first : load(result), "cannot-format", "formatting");
  return difference ? { text: undefined, diagnostics: [difference] } : { text: result, diagnostics };
}
