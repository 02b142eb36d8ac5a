// The language service behind the playground and the language server. `analyse` takes a text, however faulty, and gives
// an `Analysis` that answers an editor's questions by offset. The text is loaded once, and each answer is worked out
// when it is first wanted. Where a line does not parse, its meaning is guessed from its words.
//
// - answers.ts declares the questions and the types of their answers.
// - lines.ts finds lines and their words by offset, and mentions.ts gives each word its meaning and its kind of token.
// - completions.ts, hover.ts, definitions.ts and rename.ts each answer the question that they are named for.
// - depths.ts finds how far each line is indented, and format.ts is the formatter behind `fmt`.

import { checkProgram } from "../check/check.js";
import { STANDARD } from "../language/dialects.js";
import { DIALECT_CHOICE } from "../language/directives.js";
import { loadSource, type SourceOptions } from "../library/source.js";
import { loadProgram } from "../loader/load.js";
import type { Program } from "../lowering/instructions.js";
import type { ParsedLine } from "../parser/tree.js";
import { UNKNOWN } from "../resolver/names.js";
import type { Meaning } from "../resolver/symbols.js";
import { skipCharacters } from "../text/characters.js";
import type { Diagnostic, Fix } from "../text/diagnostic.js";
import { countWhile } from "../text/search.js";
import { bodyOf, splitLines, usualLineEnd } from "../text/source.js";
import type { Analysis, Problem, Range, Replacement, Token } from "./answers.js";
import { completionsAt } from "./completions.js";
import { definitionsIn } from "./definitions.js";
import { type Depths, depthsWhileWriting } from "./depths.js";
import { format } from "./format.js";
import { hoverAt, topicsOf } from "./hover.js";
import { Lines, rangeOf } from "./lines.js";
import { Mentions } from "./mentions.js";
import { renamableAt, renameAt } from "./rename.js";

/** Turns the rows and columns of diagnostics, which are in file order, into offsets. */
function problemsAmong(diagnostics: readonly Diagnostic[], text: string): Problem[] {
  const lines = splitLines(text, "", diagnostics.at(-1)?.line ?? 0);
  return diagnostics.map((diagnostic) => {
    const { line: row, source, fix } = diagnostic;
    const line = lines[countWhile(lines, (each) => each.row < row)];
    const start = line?.row === row ? line.offset : 0;
    const offsetOf = (column: number): number => start + Math.min(source.length, skipCharacters(source, 0, column - 1));
    const between = ({ column, endColumn }: Omit<Fix, "replacement">): Range => ({
      from: offsetOf(column),
      to: offsetOf(Math.max(column, endColumn)),
    });
    return { ...between(diagnostic), diagnostic, fix: fix && { ...between(fix), replacement: fix.replacement } };
  });
}

function dialectFixesAt(program: Program, problems: readonly Problem[], text: string, offset: number): Replacement[] {
  const line = program.listing.lines.find((each) => each.offset <= offset && offset <= each.offset + each.text.length);
  if (!line) return [];
  const offered = problems.find(({ diagnostic }) => diagnostic.directives && diagnostic.line === line.row)?.diagnostic;
  const directives = offered?.directives ?? (program.doubtsOn?.(line).size ? DIALECT_CHOICE : []);
  const from = bodyOf(text).start;
  return directives.map((directive) => ({ from, to: from, replacement: directive + usualLineEnd(text) }));
}

function read(text: string, options: SourceOptions): ReturnType<typeof loadSource> & { mentions: Mentions } {
  const { loaded, loadOptions } = loadSource(text, options, { skipsSuggestion: true });
  // The loader reads no further than a directive that names no dialect, as one that is half typed does.
  const isUnread = loaded.program.errors[0]?.code === "unknown-dialect";
  const { program } = isUnread ? loadSource(text, { ...options, dialect: STANDARD.name }).loaded : loaded;
  return { loaded, loadOptions, mentions: new Mentions(new Lines(text, program)) };
}

/** Reads a text, however faulty, so that an editor can ask about it. Only wrong options make it throw. */
export function analyse(text: string, options: SourceOptions = {}): Analysis {
  const { loaded, loadOptions, mentions } = read(text, options);
  const { lines } = mentions;
  let problems: Problem[] | undefined;
  const allProblems = (): Problem[] => {
    problems ??= problemsAmong(checkProgram(loaded, loadOptions), text);
    return problems;
  };
  const reread = (other: string, dialect = options.dialect): Mentions => read(other, { ...options, dialect }).mentions;
  const tokensOn = (line: ParsedLine): Token[] =>
    mentions.on(line).flatMap((word) => (word.tokenKind ? { ...rangeOf(line, word), kind: word.tokenKind } : []));
  const meaningAt = (offset: number): Meaning => mentions.wordAt(offset)?.word.meaning ?? UNKNOWN;
  let depths: Depths | undefined;
  return {
    dialect: lines.program.dialect.name,
    tokens: (within = { from: 0, to: text.length }) => lines.touching(within).flatMap(tokensOn),
    problems: () => [...allProblems()],
    dialectFixes: (offset) => dialectFixesAt(loaded.program, allProblems(), text, offset),
    completions: (offset) => completionsAt(mentions, offset),
    hover: (offset) => hoverAt(mentions, offset),
    topics: (addedTitle = "Added words") => topicsOf(lines.program, addedTitle),
    definition: (offset) => mentions.definitionOf(meaningAt(offset)),
    references: (offset) => [...mentions.placesOf(meaningAt(offset))],
    outline: () => definitionsIn(mentions),
    renamable: (offset) => renamableAt(mentions, offset),
    rename: (offset, name) => renameAt(mentions, offset, name, reread),
    depth(offset) {
      depths ??= depthsWhileWriting(lines);
      return depths(offset);
    },
    formatted: () => format(text, (each) => (each === text ? loaded : loadProgram(each, loadOptions)).program),
  };
}
