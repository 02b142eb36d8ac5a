import { distance } from "fastest-levenshtein";

/** For one program. Each suggestion looks at all of its names, so one for every name would take quadratic time. */
export const MOST_SUGGESTIONS = 200;

const sortedLetters = (word: string): string => [...word].sort().join("");

/** Typing slips between two words. Two swapped letters count as one. */
function slips(word: string, candidate: string): number {
  const edits = distance(word, candidate);
  return edits === 2 && sortedLetters(word) === sortedLetters(candidate) ? 1 : edits;
}

/** "; did you mean X?" for the candidate that the word most likely misspells, or "". */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  if (word.length < 2 || word.length > 40) return "";
  let fewest = word.length < 5 ? 2 : word.length < 12 ? 3 : 4;
  let best: string | undefined;
  for (const candidate of candidates) {
    if (candidate === word || candidate.length < 2 || Math.abs(candidate.length - word.length) >= fewest) continue;
    const count = slips(word, candidate);
    if (count < fewest) [best, fewest] = [candidate, count];
  }
  return best === undefined ? "" : `; did you mean ${best}?`;
}
