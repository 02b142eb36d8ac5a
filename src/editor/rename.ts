import { type DialectName, typeOfName } from "../language/dialect.js";
import { RESERVED_WORDS, TAB } from "../language/keywords.js";
import { hasFractions, kindOfType, type Numbers, type ValueType } from "../language/numbers.js";
import { FREE_ARRAY } from "../language/vocabulary.js";
import type { Program } from "../lowering/instructions.js";
import type { ParsedLine } from "../parser/tree.js";
import type { Meaning } from "../resolver/symbols.js";
import type { Diagnostic } from "../text/diagnostic.js";
import { LIMITS } from "../text/limits.js";
import { quoted } from "../text/wording.js";
import type { Range, Refusal, Replacement } from "./answers.js";
import { rangeOf } from "./lines.js";
import { identityOf, type Mention, type Mentions, type Named } from "./mentions.js";

const NAME = /^[A-Z]\w*[$%&]?$/i;
const DOTTED_NAME = /^[A-Z][\w.]*[$%&!#]?$/i;
const LETTER = /^[A-Z]$/i;
const SUFFIX = /[$%&!#]$/;

const suffixOf = (name: string): string => SUFFIX.exec(name)?.[0] ?? "";

function typeOf(symbol: Named): ValueType | undefined {
  if (symbol.kind === "label") return undefined;
  return symbol.kind === "procedure" ? symbol.result?.symbol.type : symbol.type;
}

const hasOtherType = (old: Meaning | undefined, fresh: Meaning | undefined): boolean =>
  !!old && !!fresh && "name" in old && "name" in fresh && typeOf(old) !== typeOf(fresh);

function wrongSuffix(symbol: Named, name: string, numbers: Numbers): string | undefined {
  const type = typeOf(symbol);
  const suffix = SUFFIX.exec(name)?.[0];
  if (!type) return suffix && `${symbol.name} has no value, so its name cannot end in ${suffix}`;
  if (suffix && typeOfName(name, numbers) !== type)
    return `${symbol.name} is ${numbers.suffixesAreOptional ? `of type ${type.toUpperCase()}` : `a ${kindOfType(type)}`}, so its name cannot end in ${suffix}`;
  const losesDollar = !suffix && !numbers.suffixesAreOptional && typeOfName(symbol.name, numbers) === "string";
  return losesDollar ? `${symbol.name} is a string, so its name must end in $` : undefined;
}

/** Explains why the symbol cannot have this name, whatever the rest of the program says. */
function faultInName(name: string, symbol: Named, { dialect, vocabulary, instructions }: Program): string | undefined {
  if (!dialect.syntax.longNames) {
    if (!LETTER.test(name)) return `in the ${dialect.name} dialect, a name is one letter`;
    const readsNames =
      dialect.printing.input.answers.includes("expression") &&
      instructions.some(({ operation }) => operation.kind === "input");
    if (!readsNames || name.toUpperCase() === symbol.name) return undefined;
    return `in the ${dialect.name} dialect, the answer ${symbol.name} to an INPUT means this variable, so what the user types would change its meaning`;
  }
  if (!(dialect.syntax.dottedNames ? DOTTED_NAME : NAME).test(name)) {
    return `${quoted(name)} is not a name; a name starts with a letter, and goes on with letters, digits and _`;
  }
  const word = name.toUpperCase();
  // A program may have taken such a word already, and a change of case is no worse.
  if (word === symbol.name) return undefined;
  if (RESERVED_WORDS.some((each) => each === word) || dialect.syntax.softWords.has(word)) return `${word} is a keyword`;
  const isBuiltIn = vocabulary.functions.has(word) || vocabulary.statements.has(word) || word === TAB.words[0];
  return isBuiltIn ? `${word} is a built-in word` : wrongSuffix(symbol, word, dialect.numbers);
}

const placeOf = ({ number, row }: { readonly number?: number | undefined; readonly row: number }): string =>
  number === undefined ? `line ${row} of the file` : `line ${number}`;

/** Gives a key that is the same for two lines that are divided into the same statements and words. */
const shapeOf = ({ statements }: ParsedLine, words: readonly Mention[]): string =>
  [...statements, ...words].map(({ kind }) => kind).join();

/** Makes a function that numbers things in the order in which it first meets them. */
function numberer(): (meaning: Meaning | undefined) => string | undefined {
  const numbers = new Map<unknown, number>();
  return (meaning) => {
    const identity = meaning && identityOf(meaning);
    if (!numbers.has(identity)) numbers.set(identity, numbers.size);
    return meaning && `${meaning.kind} ${numbers.get(identity)}`;
  };
}

function changedWords(before: Mentions, after: Mentions, name: string): string | undefined {
  const [oldThing, newThing] = [numberer(), numberer()];
  for (const [index, old] of before.lines.all.entries()) {
    const fresh = after.lines.all[index];
    if (!fresh) return "the program would be too long";
    const [oldWords, newWords] = [before.on(old), after.on(fresh)];
    const isAlike = oldWords.every(({ value }, at) =>
      [value, name, name.replace(SUFFIX, "") + suffixOf(value)].includes(newWords[at]?.value ?? ""),
    );
    if (!isAlike || shapeOf(old, oldWords) !== shapeOf(fresh, newWords)) {
      return `${placeOf(old)} would be read differently, as ${quoted(fresh.text.trim())}`;
    }
    const retyped = newWords.find(({ meaning }, at) => hasOtherType(oldWords[at]?.meaning, meaning));
    const changed = newWords.find(({ meaning }, at) => oldThing(oldWords[at]?.meaning) !== newThing(meaning));
    if (changed?.meaning?.kind === "unknown") {
      return addedFault(before, after) ?? `${changed.value} would have no meaning at ${placeOf(old)}`;
    }
    if (retyped && retyped.at <= (changed?.at ?? Infinity) && before.lines.program.dialect.numbers.suffixesAreOptional)
      return `${retyped.value} would have another type at ${placeOf(old)}`;
    if (changed) return `${name} is already in use, and the two would be confused at ${placeOf(old)}`;
  }
  return undefined;
}

function addedFault(before: Mentions, after: Mentions): string | undefined {
  const keyOf = ({ line, code }: Diagnostic): string => `${line} ${code}`;
  const known = new Set(before.lines.program.faults.map(keyOf));
  const added = after.lines.program.faults.find((fault) => !known.has(keyOf(fault)));
  return added && `${placeOf({ number: added.basicLine, row: added.line })} would have an error: ${added.message}`;
}

/** Describes the first way in which a renaming has changed the program's meaning. `name` is in capitals. */
function changeOfMeaning(before: Mentions, after: Mentions, name: string): string | undefined {
  const { dialect } = after.lines.program;
  const other = dialect === before.lines.program.dialect ? undefined : `the program would be read as ${dialect.name}`;
  return other ?? changedWords(before, after, name) ?? addedFault(before, after);
}

function subjectAt(mentions: Mentions, offset: number): { symbol: Named; range: Range } | Refusal {
  const cursor = mentions.wordAt(offset);
  const kind = cursor?.word.tokenKind;
  if (kind === "lineNumber") return { refusal: "A line number cannot be renamed; renumber the lines instead." };
  if (kind === "keyword") return { refusal: "A keyword cannot be renamed." };
  if (!cursor?.word.meaning) return { refusal: "There is no name here to rename." };
  const { meaning, value } = cursor.word;
  if (kind === "builtIn" || value === FREE_ARRAY.name)
    return { refusal: `${value} is built in, and cannot be renamed.` };
  if (!("name" in meaning)) return { refusal: `${value} is not defined, so it cannot be renamed.` };
  return { symbol: meaning, range: rangeOf(cursor.line, cursor.word) };
}

export function renamableAt(mentions: Mentions, offset: number): Range | Refusal {
  const subject = subjectAt(mentions, offset);
  return "refusal" in subject ? subject : subject.range;
}

/** Renames what is at the offset. `reread` must read another text in the way that this one was read. */
export function renameAt(
  mentions: Mentions,
  offset: number,
  name: string,
  reread: (text: string, dialect?: DialectName) => Mentions,
): Replacement[] | Refusal {
  const subject = subjectAt(mentions, offset);
  if ("refusal" in subject) return subject;
  const { text, program } = mentions.lines;
  const suffixAt = ({ from, to }: Range): string => suffixOf(text.slice(from, to));
  // Each use keeps its own suffix, or lack of one, unless the new name adds one to the use at the cursor.
  const keepsSuffixes =
    program.dialect.numbers.suffixesAreOptional && (suffixOf(name) === "" || suffixAt(subject.range) !== "");
  const places = mentions.placesOf(subject.symbol).map((place) => ({
    ...place,
    replacement: keepsSuffixes ? name.replace(SUFFIX, "") + suffixAt(place) : name,
  }));

  function faultInResult(): string | undefined {
    if (name.length * places.length > LIMITS.fileBytes) return "the program would be too long";
    const pieces = [...places, undefined].map(
      (place, index) => text.slice(places[index - 1]?.to, place?.from) + (place?.replacement ?? ""),
    );
    const [renamed, word] = [pieces.join(""), name.toUpperCase()];
    const after = reread(renamed);
    // An error that the new name causes can make the text pass for qbasic, and that error is the better reason.
    const { dialect } = after.lines.program;
    const gainsFractions = dialect !== program.dialect && hasFractions(dialect.numbers);
    const cause = gainsFractions ? changeOfMeaning(mentions, reread(renamed, program.dialect.name), word) : undefined;
    return cause ?? changeOfMeaning(mentions, after, word);
  }

  const fault = faultInName(name, subject.symbol, program) ?? faultInResult();
  if (fault) return { refusal: `Cannot rename ${text.slice(subject.range.from, subject.range.to)}: ${fault}.` };
  return places;
}
