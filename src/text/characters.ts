// Measures, compares and escapes text. A character is a code point, which may take two UTF-16 units of a string.

const SURROGATE = /[\uD800-\uDFFF]/;

/** The UTF-16 index that lies `count` code points after `from`, or the text's length. */
export function skipCharacters(text: string, from: number, count: number): number {
  let index = from;
  for (let left = count; left > 0 && index < text.length; left--) {
    index += (text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1;
  }
  return index;
}

export function countCharacters(text: string): number {
  if (!SURROGATE.test(text)) return text.length;
  let count = 0;
  for (let index = 0; index < text.length; count++) index = skipCharacters(text, index, 1);
  return count;
}

export function isLongerThan(text: string, characters: number): boolean {
  return text.length > characters && countCharacters(text) > characters;
}

/** Whether the number is a Unicode code point, and no surrogate. */
export const isCharacterCode = (code: number): boolean =>
  (code >= 0 && code < 0xd800) || (code >= 0xe000 && code <= 0x10ffff);

export const notACharacterCode = (word: string, code: number): string =>
  `${word} got ${code}, which is no character's code`;

/** How many UTF-16 units both texts start with. */
export function commonLength(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return index;
}

/** Compares texts for sorting. JavaScript's own order is by UTF-16 units, which misplaces characters that take two. */
export function compareByCodePoint(a: string, b: string, common = commonLength(a, b)): number {
  return (a.codePointAt(common) ?? -1) - (b.codePointAt(common) ?? -1);
}

/** Escapes text for an element or a quoted attribute of HTML or XML. What XML cannot hold at all is replaced. */
export function escapeMarkup(text: string): string {
  return text
    .replace(/[\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Replaces control characters one for one, so that a terminal shows the text and does not obey it. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\t]/gu, "\uFFFD");
}

/** Works like `printable`, but keeps line feeds and form feeds. */
export function printableLines(text: string): string {
  return text.replace(/[^\P{Cc}\t\n\f]/gu, "\uFFFD");
}

/** Turns bytes that are known to be ASCII into text. */
export const ASCII = new TextDecoder();
