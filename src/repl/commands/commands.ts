// The REPL's commands. `commandIn` takes a typed line and gives the command that it names, if any. Each command is one
// record of its words, operand, help and action, from which HELP and Tab completion, both in this file, are derived.
//
// command.ts defines that record and parses operands. The records are in run-commands.ts (running and debugging),
// edit-commands.ts (changing lines) and file-commands.ts (loading, saving and leaving).

import { foreignSyntaxOf, remarkOn } from "../../language/foreign.js";
import { type Construct, constructsOf, entriesOf } from "../../language/keywords.js";
import type { Language } from "../../language/vocabulary.js";
import { didYouMean } from "../../text/spelling.js";
import { quoted, wrapped } from "../../text/wording.js";
import { CommandFault } from "../io.js";
import { type Command, syntaxOf } from "./command.js";
import { EDIT_COMMANDS } from "./edit-commands.js";
import { FILE_COMMANDS } from "./file-commands.js";
import { RUN_COMMANDS } from "./run-commands.js";

const WIDTH = 79;
const INDENT = "  ";

/** At the prompt, numbered lines do nothing until RUN. */
const asTyped = (entry: Construct): Construct =>
  /^\d/m.test(entry.example) ? { ...entry, example: `${entry.example}\nRUN` } : entry;

/** Gathers HELP's topics by heading. They come from the declarations, so they cannot drift from them. */
const topicsByHeading = ({ dialect, vocabulary }: Language): Record<string, Construct[]> => ({
  Commands: COMMANDS.map((command) => ({ ...command, syntax: syntaxOf(command) })),
  Keywords: [...constructsOf(dialect), ...entriesOf(vocabulary.statements.values())].map(asTyped),
  Functions: entriesOf(vocabulary.functions.values()).map(asTyped),
});

export const helpTopics = (language: Language): Construct[] => Object.values(topicsByHeading(language)).flat();

export const helpWords = (language: Language): string[] => helpTopics(language).flatMap(({ words }) => words);

function wrap(text: string): string {
  return wrapped(text, WIDTH - INDENT.length)
    .map((row) => `${INDENT}${row}\n`)
    .join("");
}

function overview(language: Language, isGuarded: boolean): string {
  const lists = Object.entries(topicsByHeading(language)).map(
    ([heading, entries]) => `${heading}:\n${wrap(entries.flatMap(({ words }) => words).join(" "))}`,
  );
  const deleter = isGuarded ? "DELETE and its number" : "a number alone";
  const opening = `A line with a number is stored, and ${deleter} deletes that line.\nAny other line runs at once.`;
  return `${opening}\n\n${lists.join("")}\nHELP and a word, such as HELP PRINT, explains it with an example.\n`;
}

/** Gives advice on what to write in place of a word from another language. */
function remarkFor(word: string, { dialect, vocabulary }: Language): string | undefined {
  if (!dialect.syntax.structured) return undefined;
  return remarkOn(word, vocabulary) ?? foreignSyntaxOf(dialect).find(({ words }) => words?.includes(word))?.message;
}

/** Prints every entry for the word. There may be several: STEP is both a command and a part of FOR. */
function explain(word: string, language: Language): string {
  const wanted = word.toUpperCase().replace(/[()\s]/g, "");
  const entries = helpTopics(language).filter(
    ({ words, symbols }) => words.includes(wanted) || words.includes(`${wanted}$`) || symbols?.includes(wanted),
  );
  if (entries.length === 0) {
    const remark = remarkFor(wanted, language);
    if (remark) return wrap(`${remark.charAt(0).toUpperCase()}${remark.slice(1)}.`);
    const advice = didYouMean(wanted, helpWords(language)) || "; HELP lists the words";
    throw new CommandFault(`there is no help on ${quoted(word)}${advice}`);
  }
  return entries
    .map(({ syntax, summary, example }) => `${syntax}\n${wrap(summary)}  Example:\n${example.replace(/^/gm, "    ")}\n`)
    .join("\n");
}

const HELP: Command = {
  words: ["HELP"],
  operand: "[word]",
  summary: "Lists the commands, keywords and functions, or explains one.",
  example: "HELP PRINT",
  run: ({ io, workspace: { language, isGuarded } }, word) =>
    io.print(word === "" ? overview(language, isGuarded) : explain(word, language)),
};

export const COMMANDS: readonly Command[] = [...RUN_COMMANDS, ...EDIT_COMMANDS, ...FILE_COMMANDS, HELP];

const WORD_AND_REST = /^\s*([A-Za-z]+)(?![A-Za-z_$])(.*)$/s;
const ASSIGNMENT = /^\s*[\w.]+[$%&!#]?\s*(?:\(.*\)\s*)?=/s;
const EXIT_STATEMENT = /^\s*EXIT\s+(?:FOR|DO|WHILE|SUB|FUNCTION)\b/i;

/** Finds the command on a line, and its operand. A command's word that is being assigned is a variable. */
export function commandIn(text: string): { command: Command; operand: string } | undefined {
  const [, word = "", rest = ""] = WORD_AND_REST.exec(text) ?? [];
  const command = COMMANDS.find(({ words }) => words.includes(word.toUpperCase()));
  if (!command || ASSIGNMENT.test(text) || EXIT_STATEMENT.test(text)) return undefined;
  return { command, operand: rest.trim() };
}

/** Completes a file's name after a command that takes one, and a word anywhere else outside a string. */
export function complete(
  line: string,
  words: readonly string[],
  filesLike: (start: string) => string[],
): [candidates: string[], replaced: string] {
  const given = commandIn(line);
  if (given?.command.operand?.includes('"file"') && /^\s*\w+[\s"]/.test(line)) {
    const typed = given.operand.replace(/^"/, "");
    const closing = typed === given.operand ? "" : '"';
    return [filesLike(typed).map((name) => (name.endsWith("/") ? name : name + closing)), typed];
  }
  const typed = /[A-Za-z]\w*\$?$/.exec(line)?.[0] ?? "";
  if (typed === "" || line.split('"').length % 2 === 0) return [[], typed];
  const inTypedCase = (word: string): string => {
    const rest = word.slice(typed.length);
    return typed + (/[a-z]$/.test(typed) ? rest.toLowerCase() : rest);
  };
  const candidates = [...new Set(words)].filter((word) => word.startsWith(typed.toUpperCase()));
  return [candidates.sort().map(inTypedCase), typed];
}
