import type { Dialect } from "../syntax/dialects.js";
import type { Vocabulary } from "../syntax/vocabulary.js";
import { adopt, type Extension } from "./extension.js";
import type { Word } from "./runtime.js";
import { COMMANDS } from "./words/commands.js";
import { HISTORIC_COMMANDS, HISTORIC_FUNCTIONS } from "./words/historic.js";
import { numericFunctions } from "./words/numeric.js";
import { STRING_FUNCTIONS } from "./words/strings.js";

export type VocabularyOf = (dialect: Dialect) => Vocabulary<Word>;

const byName = (words: readonly Word[]): Map<string, Word> => new Map(words.map((word) => [word.name, word]));

/** For each dialect, its own statements and functions. One with no fixed word lists also gets the extensions'. */
export function vocabulariesWith(extensions: readonly Extension[]): VocabularyOf {
  const statements = extensions.flatMap((extension) => extension.statements ?? []).map((word) => adopt(word, false));
  const functions = extensions.flatMap((extension) => extension.functions ?? []).map((word) => adopt(word, true));
  return (dialect) => {
    const { wordLists } = dialect;
    const numeric = numericFunctions(dialect);
    if (!wordLists) {
      return {
        statements: byName([...COMMANDS, ...statements]),
        functions: byName([...numeric, ...STRING_FUNCTIONS, ...functions]),
      };
    }
    return {
      statements: byName(HISTORIC_COMMANDS.filter(({ name }) => wordLists.statements.includes(name))),
      functions: byName([...numeric, ...HISTORIC_FUNCTIONS].filter(({ name }) => wordLists.values.includes(name))),
    };
  };
}
