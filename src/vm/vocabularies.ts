import type { Dialect } from "../syntax/dialects.js";
import type { Vocabulary } from "../syntax/vocabulary.js";
import { adopt, type Extension } from "./extension.js";
import type { Word } from "./runtime.js";
import { HISTORIC_FUNCTIONS, HISTORIC_STATEMENTS } from "./words/historic.js";
import { numericFunctions } from "./words/numeric.js";
import { STANDARD_STATEMENTS } from "./words/statements.js";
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
        statements: byName([...STANDARD_STATEMENTS, ...statements]),
        functions: byName([...numeric, ...STRING_FUNCTIONS, ...functions]),
      };
    }
    return {
      statements: byName(HISTORIC_STATEMENTS.filter(({ name }) => wordLists.statements.includes(name))),
      functions: byName([...numeric, ...HISTORIC_FUNCTIONS].filter(({ name }) => wordLists.values.includes(name))),
    };
  };
}
