// Explains words: the one at the cursor, or all of a dialect's by topic.

import type { Dialect } from "../language/dialect.js";
import { type Construct, constructsOf, entriesOf, TAB } from "../language/keywords.js";
import { hasFractions, kindOfType, NUMBER_TYPES, type ValueType } from "../language/numbers.js";
import type { Language } from "../language/vocabulary.js";
import type { ParsedLine } from "../parser/tree.js";
import { endsWithThen } from "../resolver/blocks.js";
import type { BuiltIn, Constant, Meaning, Procedure, Scope, Stored } from "../resolver/symbols.js";
import type { Hover, Topic } from "./answers.js";
import { type AnyKeyword, isAmong, type Lines, rangeOf, SECOND_WORDS, textOf } from "./lines.js";
import { isParameter, type Mentions, type Named, type WordAtCursor } from "./mentions.js";

type Description = Pick<Construct, "syntax" | "summary"> & { readonly example?: string };

const ownerOf = ({ procedure }: Scope): string => (procedure ? procedure.title : "the main program");

const literal = ({ type, value }: Constant): string =>
  type === "string" ? `"${String(value).replaceAll('"', '""')}"` : NUMBER_TYPES[type].format(Number(value));

/** Names a type after its article, as in "n INTEGER" after "a". A dialect with one type of number says "number". */
function afterArticle({ program }: Lines, type: ValueType): string {
  const name = type !== "string" && hasFractions(program.dialect.numbers) ? type.toUpperCase() : kindOfType(type);
  return `${name.startsWith("I") ? "n" : ""} ${name}`;
}

/** Spells a name as the user wrote it in its definition. */
export function spellingOf(mentions: Mentions, symbol: Named): string {
  const site = mentions.siteOf(symbol);
  return site ? textOf(site.line, site.span) : symbol.name;
}

/** Gives a line's comment without its mark. A directive counts as no comment, since it says nothing to a reader. */
function commentOn({ text, commentAt }: ParsedLine): string {
  const comment = commentAt === undefined ? "" : text.slice(commentAt).replace(/^(?:REM|\/\/|\W)\s*/i, "");
  return comment.startsWith("@") ? "" : comment.trim();
}

/** Gives the comments straight above the line, or else the one at its end. */
function commentFor(lines: Lines, line: ParsedLine): string {
  const comments: string[] = [];
  for (let index = lines.indexAt(line.offset) - 1, row = line.row - 1; ; index--, row--) {
    const above = lines.all[index];
    if (above?.row !== row || above.statements.length > 0 || above.commentAt === undefined) break;
    comments.push(commentOn(above));
  }
  return comments.reverse().filter(Boolean).join(" ") || commentOn(line);
}

function describeProcedure(lines: Lines, { definition: { line, span }, result }: Procedure): Description {
  const plain = result
    ? `A function of this program, which gives a${afterArticle(lines, result.symbol.type)}.`
    : "A procedure of this program.";
  const heading = line.statements.findLast(({ at }) => at <= span.at) ?? span;
  return { syntax: textOf(line, heading), summary: commentFor(lines, line) || plain };
}

function describeStored(mentions: Mentions, symbol: Stored): Description {
  const { kind, type, scope, isShared } = symbol;
  const what = isParameter(symbol) ? (kind === "array" ? "array parameter" : "parameter") : kind;
  const where = scope.procedure && !isParameter(symbol) ? "local to" : "of";
  return {
    syntax: spellingOf(mentions, symbol) + (kind === "array" ? "()" : ""),
    summary: `A${afterArticle(mentions.lines, type)} ${what} ${where} ${ownerOf(scope)}${isShared ? ", shared with every procedure" : ""}.`,
  };
}

/** An added word may come without help. */
function describeBuiltIn({ kind, word: { name, help, parameters = [] } }: BuiltIn): Description {
  if (help) return help;
  const list = parameters.join(", ");
  if (kind === "command") return { syntax: `${name} ${list}`.trimEnd(), summary: "An added statement." };
  return { syntax: list ? `${name}(${list})` : name, summary: "An added function." };
}

export function describe(mentions: Mentions, meaning: Meaning): Description | undefined {
  const { lines, scopes } = mentions;
  switch (meaning.kind) {
    case "variable":
    case "array":
      return describeStored(mentions, meaning);
    case "constant": {
      const syntax = `CONST ${spellingOf(mentions, meaning)} = ${literal(meaning)}`;
      return { syntax, summary: `A${afterArticle(lines, meaning.type)} constant.` };
    }
    case "procedure":
      return describeProcedure(lines, meaning);
    case "label":
      return { syntax: meaning.definition.line.text.trim(), summary: `A label in ${ownerOf(meaning.scope)}.` };
    case "line":
      return { syntax: meaning.line.text.trim(), summary: `A line of ${ownerOf(scopes.on(meaning.line, 0))}.` };
    case "function":
    case "command":
      return describeBuiltIn(meaning);
    default:
      return meaning.kind === "tab" ? TAB : undefined;
  }
}

/** The word under which the block form of IF has its help. */
const BLOCK_IF: AnyKeyword = "ELSEIF";

/** Finds the word whose help explains a keyword: DO for the WHILE of `DO WHILE`, and SUB for the END of `END SUB`. */
function topicAt({ line, words, index, word }: WordAtCursor, { syntax: { structured } }: Dialect): string {
  if (!structured) return word.value;
  const statement = line.statements.findLast(({ at }) => at <= word.at);
  const isOfBlock =
    statement && (["end-if", "else-if", "block-else"].includes(statement.kind) || endsWithThen(statement, line));
  if (isOfBlock && isAmong(word, "IF", "THEN", "ELSE", "END")) return BLOCK_IF;
  const [previous = "", next = ""] = [words[index - 1]?.value, words[index + 1]?.value];
  if (isAmong(word, "END") && SECOND_WORDS.get(word.value)?.includes(next)) return next;
  return previous !== "END" && SECOND_WORDS.get(previous)?.includes(word.value) ? previous : word.value;
}

function describeAt(mentions: Mentions, cursor: WordAtCursor): Description | undefined {
  const { kind, tokenKind, meaning } = cursor.word;
  const { dialect } = mentions.lines.program;
  if (tokenKind !== "keyword" && tokenKind !== "operator")
    return meaning && kind !== "line number" ? describe(mentions, meaning) : undefined;
  const topic = topicAt(cursor, dialect);
  // As an operator, # is not the # of PRINT.
  const isSymbol = tokenKind === "keyword" || topic !== "#";
  return constructsOf(dialect).find(
    ({ words, symbols }) => words.includes(topic) || (isSymbol && symbols?.includes(topic)),
  );
}

export function hoverAt(mentions: Mentions, offset: number): Hover | undefined {
  const cursor = mentions.wordAt(offset);
  const description = cursor && describeAt(mentions, cursor);
  if (!description) return undefined;
  const { syntax, summary, example } = description;
  return { ...rangeOf(cursor.line, cursor.word), syntax, summary, example };
}

/** Each topic's title, and the first word of each of its entries, in the order in which a learner meets them. */
const TOPICS: Readonly<Record<string, string>> = {
  "Printing and asking": "PRINT INPUT LINE TAB SPC USING WRITE",
  Variables: "LET CONST SWAP AS DEFINT CLEAR",
  Deciding: "IF ELSEIF SELECT AND TRUE FALSE",
  "Loops and jumps": "FOR DO WHILE EXIT GOTO GOSUB ON",
  Numbers: "RND RANDOMIZE MOD ABS SGN INT FIX SQR SIN COS TAN ATN EXP LOG CINT CLNG CSNG CDBL XOR EQV",
  Strings: "LEN LEFT$ RIGHT$ MID$ INSTR UCASE$ LCASE$ TRIM$ LTRIM$ RTRIM$ SPACE$ STRING$ CHR$ ASC STR$ VAL HEX$ OCT$",
  "Arrays and data": "DIM DATA REDIM LBOUND UBOUND OPTION",
  "Words of your own": "SUB FUNCTION SHARED BYVAL DEF STATIC COMMON DECLARE ANY",
  "The screen": "CLS LOCATE COLOR BEEP POS CSRLIN SCREEN WIDTH KEY",
  "Keys and time": "INKEY$ INPUT$ SLEEP DELAY TIMER MILLIS TIME$ DATE$",
  "Comments and endings": "REM END STOP SYSTEM",
  Memory: "PEEK POKE USR CALL SIZE",
};

/** A historic dialect needs a number on every line of a program. */
function withLineNumbers(entry: Construct): Construct {
  const lines = entry.example.split("\n").map((line, index) => line.replace(/^(?!\d)/, `${10 * index + 10} `));
  return { ...entry, example: lines.join("\n") };
}

/** Lists the topics that have any word in the language. Added words with help come last, under `addedTitle`. */
export function topicsOf({ dialect, vocabulary: { statements, functions } }: Language, addedTitle: string): Topic[] {
  const words = [...statements.values(), ...functions.values()];
  const own = [...constructsOf(dialect), ...entriesOf(words.filter(({ isAdded }) => !isAdded))];
  const builtIn = dialect.syntax.wordLists ? own.map(withLineNumbers) : own;
  const topics = Object.entries(TOPICS).map(([title, names]) => ({
    title,
    entries: names.split(" ").flatMap((name) => builtIn.filter((entry) => entry.words[0] === name)),
  }));
  const added = { title: addedTitle, entries: entriesOf(words.filter(({ isAdded }) => isAdded)) };
  return [...topics, added].filter(({ entries }) => entries.length > 0);
}
