import { CONSTRUCTS, type Construct, TAB } from "../syntax/keywords.js";
import { didYouMean } from "../syntax/spelling.js";
import { quoted } from "../syntax/text.js";
import type { Language } from "../syntax/tokens.js";
import type { Signature } from "../syntax/vocabulary.js";
import { CommandFault } from "./desk.js";

const WIDTH = 79;

export type Topics = ReadonlyMap<string, readonly Construct[]>;

const topicsOf = (words: ReadonlyMap<string, Signature>): Construct[] =>
  [...words.values()].flatMap(({ name, help }) => (help ? { words: [name], ...help } : []));

/** Everything that HELP knows, by heading. It is gathered from the declarations, so it cannot drift from them. */
export function helpTopics(commands: readonly Construct[], { dialect, vocabulary }: Language): Topics {
  const ownWords = dialect.wordLists?.statements;
  const constructs = [...CONSTRUCTS, TAB].filter(({ words }) => !ownWords || ownWords.includes(words[0]));
  return new Map([
    ["Commands", commands],
    ["Keywords", [...constructs, ...topicsOf(vocabulary.statements)]],
    ["Functions", topicsOf(vocabulary.functions)],
  ]);
}

export const wordsOf = (topics: Topics): string[] => [...topics.values()].flat().flatMap(({ words }) => words);

function wrap(text: string, indent: string): string {
  const rows = text.match(new RegExp(`\\S.{0,${WIDTH - indent.length - 1}}(?= |$)`, "g")) ?? [];
  return rows.map((row) => `${indent}${row}\n`).join("");
}

export function overview(topics: Topics): string {
  const lists = [...topics].map(
    ([heading, entries]) => `${heading}:\n${wrap(entries.flatMap(({ words }) => words).join(" "), "  ")}`,
  );
  const opening = "A line with a number is stored, and a number alone deletes that line.\nAny other line runs at once.";
  return `${opening}\n\n${lists.join("")}\nHELP and a word, such as HELP FOR, explains it with an example.\n`;
}

/** Every entry for the word: STEP, for one, is both a command and a part of FOR. */
export function explain(word: string, topics: Topics): string {
  const wanted = word.toUpperCase().replace(/[()\s]/g, "");
  const entries = [...topics.values()]
    .flat()
    .filter(({ words }) => words.includes(wanted) || words.includes(`${wanted}$`));
  if (entries.length === 0) {
    throw new CommandFault(
      `there is no help on ${quoted(word)}${didYouMean(wanted, wordsOf(topics)) || "; HELP lists the words"}`,
    );
  }
  return entries
    .map(
      ({ syntax, summary, example }) =>
        `${syntax}\n${wrap(summary, "  ")}  Example:\n${example.replace(/^/gm, "    ")}\n`,
    )
    .join("\n");
}
