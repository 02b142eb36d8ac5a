import type { Dialect } from "../language/dialect.js";
import { HISTORIC_DIALECTS } from "../language/dialects.js";
import type { Program } from "../lowering/instructions.js";
import type { PrintItem } from "../parser/tree.js";
import type { Site } from "../resolver/symbols.js";
import { type Diagnostic, diagnose } from "../text/diagnostic.js";
import { buildProgram, type Loaded, type LoadOptions } from "./load.js";
import { firstStatement, itemsOf } from "./marks.js";

/** A large program is tried in parts, so that no second tree of it is held and an error stops the trial early. */
const LINES_AT_A_TIME = 200;

/** The playground and the library have no flags, so the directive is named too. */
const waysToChoose = (name: string): string => `--dialect ${name} or the line REM @dialect ${name}`;

type Trait = (dialect: Dialect) => boolean;

/** If the file is standard only by default, finds a dialect with this trait in which the file is just as valid. */
function equallyValidDialect(loaded: Loaded, options: LoadOptions, hasTrait: Trait): Dialect | undefined {
  const { program, chosenBy } = loaded;
  if (chosenBy !== "default" || !program.listing.numbered) return undefined;
  const { lines } = program.listing;
  return HISTORIC_DIALECTS.filter(hasTrait).find((dialect) => {
    for (let start = 0; start < lines.length; start += LINES_AT_A_TIME) {
      if (buildProgram(lines.slice(start, start + LINES_AT_A_TIME), dialect, options).faults.length > 0) return false;
    }
    return true;
  });
}

/** Makes a function for the answers that INPUT refuses. At the first with a letter, it names a dialect to try. */
export function letterHinter(loaded: Loaded, options: LoadOptions): (answer: string) => string | undefined {
  let hasLooked = false;
  return (answer) => {
    if (hasLooked || !/[a-z]/i.test(answer)) return undefined;
    hasLooked = true;
    const dialect = equallyValidDialect(loaded, options, ({ printing }) => printing.input.answers === "expressions");
    return dialect && `if this is an old listing that takes letters as answers, try ${waysToChoose(dialect.name)}`;
  };
}

/** The first PRINT with a comma, if the file's PRINTs use semicolons too, or one ends in a comma. */
function suspectComma(program: Program): Site | undefined {
  const isSuspect = (items: readonly PrintItem[]): boolean =>
    items.at(-1)?.kind === "comma" || items.some(({ kind }) => kind === "semicolon");
  const comma = firstStatement(program, (each) => itemsOf(each).some(({ kind }) => kind === "comma"));
  return comma && firstStatement(program, (each) => isSuspect(itemsOf(each))) && comma;
}

/** A note for a file whose PRINTs suggest that it was written for a dialect in which a comma makes columns. */
export function columnsNote(loaded: Loaded, options: LoadOptions): Diagnostic[] {
  const comma = loaded.program.errors.length === 0 && suspectComma(loaded.program);
  const dialect = comma && equallyValidDialect(loaded, options, ({ printing }) => printing.zoneWidth > 0);
  if (!dialect) return [];
  const message = `here "," just joins; if it should make columns, use ${waysToChoose(dialect.name)}`;
  return [diagnose("note", "other-dialect", comma.line, comma.span, message)];
}

/** What to tell the user of the choice of dialect, if anything. */
export function dialectNotice({ program, chosenBy, suggestion }: Loaded): string | undefined {
  if (chosenBy === "detection") {
    return `read as the ${program.dialect.name} dialect; ${waysToChoose("NAME")} chooses another`;
  }
  return suggestion && `if this is an old listing, try ${waysToChoose(suggestion.name)}`;
}

/** Like `dialectNotice`, but it also mentions PRINT's commas, since no check will point them out before a run. */
export function noticeBeforeRun(loaded: Loaded, options: LoadOptions): string | undefined {
  return dialectNotice(loaded) ?? columnsNote(loaded, options)[0]?.message;
}
