import { RESERVED_WORDS, type ReservedWord } from "./keywords.js";
import { didYouMean } from "./spelling.js";
import { listed } from "./text.js";
import type { Language } from "./tokens.js";

export const ONE_LINE_IF = "an IF and all that it governs must stand on one line";

const NEVER_FIRST: readonly ReservedWord[] = ["THEN", "ELSE", "TO", "STEP", "AND", "OR", "NOT", "MOD"];

/** What was probably meant by a statement that starts with this unknown word, as the end of a message. */
export function adviseOnStatement(word: string, rest: string, { dialect, vocabulary }: Language): string {
  if (/^(END|ELSE)_?IF$/.test(word)) return `; ${ONE_LINE_IF}`;
  if (rest.startsWith("%")) return "; a name cannot end in %, and every number is whole without it";
  const keywords = RESERVED_WORDS.filter((keyword) => !NEVER_FIRST.includes(keyword));
  const known = dialect.wordLists?.statements ?? [...keywords, ...vocabulary.statements.keys()];
  const joined = `${word}_${/^\s+([A-Z]*)/i.exec(rest)?.[1]?.toUpperCase()}`;
  if (known.includes(joined)) return `; did you mean ${joined}?`;
  const misspelt = didYouMean(word, known);
  if (misspelt) return misspelt;
  const stem = `${word.split("_")[0]}_`;
  const family = known.filter((name) => name.startsWith(stem));
  if (family.length > 0) return `; only ${listed(family)} can start with ${stem}`;
  const whole = word.length > 1 && known.find((name) => name.startsWith(word));
  if (whole) return `; did you mean ${whole}?`;
  if (!dialect.longNames && word.length > 1) return "";
  const glued = known.find((name) => name.length > 3 && word.startsWith(name));
  if (glued) return `; is a space missing after ${glued}?`;
  return word.length === 1 || rest.trim() !== "" ? `; if it is a variable, write ${word.slice(0, 40)}=value` : "";
}

/** The same for a value that is missing at this offset, where the symbols there are another language's operator. */
export function adviseOnOperator(text: string, at: number): string {
  const written = text.slice(at - 1, at + 1);
  const meant = { "==": "=", "=>": ">=", "=<": "<=" }[written];
  return meant ? `; write "${meant}" in place of "${written}"` : "";
}
