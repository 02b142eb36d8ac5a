import type { Dialect } from "./dialect.js";
import { QBASIC_DIRECTIVE } from "./directives.js";
import type { ForeignWords, Vocabulary } from "./vocabulary.js";

// This file lists what other languages have and this one lacks, with advice on what to write instead. The tables only
// reword a fault that a line already has, so a program may use any of these names for its own things.

/** Syntax of another language that takes a pattern to recognise, because it is more than one word. */
interface ForeignSyntax {
  /** The words for which HELP shows the message. */
  readonly words?: readonly string[];
  /** It must have the `g` flag. A match counts if the line's fault lies in it or just after it. */
  readonly pattern: RegExp;
  readonly message: string;
}

const NO_FILES = "there is no file access, so keep values in DATA lines or ask with INPUT";
export const NO_GRAPHICS = "there are no graphics, so draw with text, using LOCATE, COLOR and PRINT";
const NO_HARDWARE = "that cannot be done here, so keep values in an array";
export const IN_QBASIC: string = `in the qbasic dialect, which the line ${QBASIC_DIRECTIVE} chooses`;
const NO_TRAPS = "errors cannot be trapped, so test values with IF before using them";
const NO_ON_ERROR = `there is no ON ERROR; ${NO_TRAPS}`;
const NO_EVENTS = "events cannot be trapped, so test TIMER or INKEY$ in a loop";
export const NO_ON_TIMER: string = `there is no ON TIMER; ${NO_EVENTS}`;
const NO_PRINTER = "there is no printer, so write PRINT";
const NO_QB64 = "words that start with _ are QB64's; a name here starts with a letter";
const NO_RECORDS = "there are none here, so use a variable or an array for each field";

const statements = (words: string, remark: string): ForeignWords => ({
  kind: "statement",
  words: words.match(/\S+/g) ?? [],
  remark,
});
const functions = (words: string, remark: string): ForeignWords => ({ ...statements(words, remark), kind: "function" });

/** A part of QBasic that no dialect has. */
export interface LeftOut {
  readonly words: readonly [statements: ForeignWords, functions: ForeignWords];
  /** Every message about it ends with this. */
  readonly advice: string;
}

const leftOut = (statementWords: string, functionWords: string, purpose: string, advice: string): LeftOut => ({
  words: [statements(statementWords, `${purpose}; ${advice}`), functions(functionWords, `${purpose}; ${advice}`)],
  advice,
});

export const RECORDS: LeftOut = leftOut("TYPE", "", "declares a record", NO_RECORDS);

const GRAPHICS_STATEMENTS = "SCREEN PSET PRESET CIRCLE PAINT DRAW PALETTE WINDOW PLOT PCOPY";
const FILE_STATEMENTS = "OPEN CLOSE KILL FILES FIELD SEEK MKDIR CHDIR RMDIR BLOAD BSAVE";

export const LEFT_OUT: readonly LeftOut[] = [
  leftOut(GRAPHICS_STATEMENTS, "POINT PMAP", "is for graphics", NO_GRAPHICS),
  leftOut("SOUND PLAY", "", "makes music in other BASICs", "the only sound here is BEEP"),
  leftOut(FILE_STATEMENTS, "EOF LOF LOC FREEFILE DIR$", "works on files", NO_FILES),
  RECORDS,
  leftOut("RESUME ERROR", "", "belongs to ON ERROR", NO_TRAPS),
  leftOut("STRIG", "KEY STRIG", "belongs to ON KEY or ON STRIG", NO_EVENTS),
  leftOut("LPRINT", "LPOS", "works on a printer", NO_PRINTER),
  // QB64's words are known by a pattern.
  leftOut("", "", "", NO_QB64),
  leftOut("POKE OUT", "PEEK INP VARPTR VARSEG", "reaches the hardware in other BASICs", NO_HARDWARE),
  leftOut("CHAIN SHELL", "", "works with another program", "that cannot be done here, so put that part in a SUB"),
];

/** The part of QBasic that a fault refuses, if it refuses one. */
export const leftOutIn = ({ message }: { readonly message: string }): LeftOut | undefined =>
  LEFT_OUT.find(({ advice }) => message.endsWith(advice));

/** Advice for a dialect that lacks what qbasic has. */
export const QBASIC_WORDS: readonly ForeignWords[] = [
  statements("WRITE WIDTH REDIM ERASE CLEAR OPTION STATIC COMMON DEFSNG DEFDBL DEFSTR", `is ${IN_QBASIC}`),
  functions(
    "SIN COS TAN ATN LOG EXP CSNG CDBL FIX CINT CLNG UBOUND LBOUND SPC HEX$ OCT$ INPUT$ POS",
    `is ${IN_QBASIC}`,
  ),
];

const FOREIGN_WORDS: readonly ForeignWords[] = [
  ...LEFT_OUT.flatMap(({ words }) => words),
  statements("VIEW", "sets up the screen in other BASICs; the terminal keeps its own size, so leave it out"),
  statements("MERGE", "joins two programs in other BASICs; here, paste the lines at the prompt or into the file"),
  statements("RUN", "is for the prompt; to start a program again, write CLEAR and a GOTO"),
  statements("RENUMBER", "is spelt RENUM at the prompt; for a file, run tinybasic renumber"),
  functions("SCREEN", "reads a character off the screen in QBasic; keep what is shown in an array"),
  statements("KEY", "sets up function keys in other BASICs; leave it out, and read keys with INKEY$"),
  statements("HOME", "clears the screen in other BASICs; write CLS"),
  statements("ECHO SAY DISPLAY PUTS WRITELN", "is another language's way to print; write PRINT"),
  statements("FORWARD BACKWARD FD PENUP PENDOWN", `moves a turtle in Logo; ${NO_GRAPHICS}`),
  statements("REPEAT", "is another language's loop; write DO ... LOOP UNTIL condition, or FOR I=1 TO n ... NEXT"),
  statements("UNTIL", "ends a REPEAT in other languages; write DO ... LOOP UNTIL condition"),
  statements("ENDWHILE", "ends a WHILE in other languages; write WEND"),
  statements("LOCAL", "is not needed: the variables of a SUB or FUNCTION are its own"),
  statements("GLOBAL", "is spelt SHARED here"),
  statements("LSET RSET", "fits a string to a field in QBasic; pad it with SPACE$(n), and cut it with LEFT$ or RIGHT$"),
  statements("PAUSE WAIT", "waits in other BASICs; write SLEEP seconds or DELAY milliseconds"),
  statements("ELIF ELSIF", "is spelt ELSEIF here, as in ELSEIF condition THEN"),
  statements("BREAK", "leaves a loop in other languages; write EXIT FOR, EXIT DO or EXIT WHILE"),
  statements("PASS IMPORT", "is Python's, and is not needed here; leave it out"),
  functions("ROUND", "rounds in other languages; the qbasic dialect has CINT(x), and INT(x + .5)"),
  functions("FRE", "gives the free memory in other BASICs, which a program cannot ask here; leave it out"),
];

const inQbasic = (pattern: RegExp, what: string): ForeignSyntax => ({ pattern, message: `${what} is ${IN_QBASIC}` });

const QBASIC_SYNTAX: readonly ForeignSyntax[] = [
  { ...inQbasic(/\bUSING\b/gi, "PRINT USING"), words: ["USING", "PRINTUSING"] },
  { ...inQbasic(/\bAS +(?:SINGLE|DOUBLE)\b/gi, "a type for fractions"), words: ["SINGLE", "DOUBLE"] },
  inQbasic(/(?<=[\w)$%&] +)(?:(?:EQV|IMP)(?= +[\w(])|STATIC\b)/gi, "this word"),
  // Inside a statement, != and # may be comparisons.
  inQbasic(
    /(?<=^[\d ]*|: *|\b(?:THEN|ELSE) +)[A-Z]\w*[!#] *=|(?<=\w)(?:!(?!=)|#(?! *[\w(]))/gi,
    "put text in quotes; an ending of ! or #, for fractions,",
  ),
  inQbasic(/\b[A-Z]\w*\.[A-Z]\w*/gi, "a name with a dot"),
  { pattern: /< +[>=]|> +=/g, message: "a comparison has no space inside it; write <>, <= or >=" },
];

const ON_A_FILE = `this works on a file; ${NO_FILES}`;
const FOR_GRAPHICS = `this is for graphics; ${NO_GRAPHICS}`;

const FOREIGN_SYNTAX: readonly ForeignSyntax[] = [
  {
    pattern: /^ *\w+ +AS +(?:INTEGER|LONG|STRING|SINGLE|DOUBLE)\b/gi,
    message: "a declaration starts with DIM, as in DIM name AS INTEGER",
  },
  { pattern: /\b(?:INPUT|WRITE|GET|PUT) *#|\bNAME +"/gi, message: ON_A_FILE },
  { pattern: /\b(?:LINE *(?:[-(]|STEP\b)|VIEW *\(|(?:GET|PUT) *\((?!\)))/gi, message: FOR_GRAPHICS },
  { pattern: /\bON +ERROR\b/gi, message: NO_ON_ERROR },
  { pattern: /\bTIMER +(?:ON|OFF|STOP)\b/gi, message: NO_ON_TIMER },
  { pattern: /\bKEY *\([^()]*\) *(?:ON|OFF|STOP)\b/gi, message: `there is no ON KEY; ${NO_EVENTS}` },
  { pattern: /\bEND +TYPE\b/gi, message: `END TYPE ends a record; ${NO_RECORDS}` },
  { pattern: /(?<=(?:[=;(]|PRINT) *(?:\w+ +|\d+))X(?= *\d| +\w)|×/gi, message: "to multiply, write *" },
  { pattern: /\bEND +WHILE\b/gi, message: "END WHILE is spelt WEND here" },
  { pattern: /\bEND +FOR\b/gi, message: "END FOR is spelt NEXT here" },
  { pattern: /\bAS +STRING *\*/gi, message: "a string has no fixed length here; write AS STRING, without the *" },
  { pattern: /\bAS +ANY\b/gi, message: "there is no AS ANY; write AS INTEGER or AS STRING, or leave it out" },
  { pattern: /\bDEF +SEG\b/gi, message: `DEF SEG reaches the hardware; ${NO_HARDWARE}` },
  { pattern: /\bDEF +FN +[A-Z]\w*/gi, message: "FN is part of the name here, with no space, as in DEF FNA(X) = X*X" },
  { pattern: /\bFN +[A-Z]\w*\$? *\(/gi, message: "FN is part of the name here, with no space, as in FNA(2)" },
  {
    pattern: /\bDEF +FN\w+\$? *(?:\([^()]*\) *)?$|\b(?:END|EXIT) +DEF\b/gi,
    message: "a DEF has one line, as in DEF FNA(X) = X*X; for more, write FUNCTION ... END FUNCTION",
  },
  {
    pattern: /\bDEF +(?!FN)\w+ *\([^()]*\) *:/gi,
    message: "def is Python's way to define a procedure; write SUB name, its lines, and END SUB",
  },
  {
    words: ["RANGE"],
    pattern: /\bFOR +\w+ +IN\b/gi,
    message: "for ... in range(n) is Python's loop; write FOR I=0 TO n-1, its lines, and NEXT",
  },
  { pattern: /\b\w+\$? *[-+*/]=/g, message: "there is no += or its like; write the whole sum, as in X=X+1" },
  { pattern: /^ *(?:#|\/\*)/g, message: "this starts a comment in other languages; write ' or REM" },
  { pattern: /[–—−]/g, message: "this dash is a word processor's; type a plain minus sign, -" },
  { pattern: /\b_[A-Z]\w+/gi, message: NO_QB64 },
  {
    pattern: /(?<![\w$])(?:\$|0X)[\dA-F]+\b/gi,
    message: "a hexadecimal number starts with &H here, as in &HFF, and not with $ or 0x",
  },
  {
    pattern: /\b\d+[Ool][\dOol]*\b|^ *[Ol]\d+(?= +[A-Za-z])/g,
    message: "this number has a letter in it; write the digit 0 for O, and 1 for l",
  },
];

export function foreignSyntaxOf({ vocabulary, printing }: Dialect): ForeignSyntax[] {
  const filePrint = printing.widthItems ? [] : [{ pattern: /\bPRINT *#/gi, message: ON_A_FILE }];
  return [...FOREIGN_SYNTAX, ...filePrint, ...(vocabulary.pointsToQbasic ? QBASIC_SYNTAX : [])];
}

/** Words of other BASICs that are read as variables here, for when a program never sets one. */
export const FOREIGN_VARIABLES: ReadonlyMap<string, string> = new Map([
  ["ERROR", NO_ON_ERROR],
  ...["DATE$", "TIME$", "CSRLIN"].map((word) => [word, `the function is ${IN_QBASIC}`] as const),
]);

/** The warning for `PRINT #1,"text"`, which is valid here but writes to no file. */
export const WIDTH_IS_NO_FILE: string = `# sets the width of numbers, so it does nothing here; ${NO_FILES}`;

/** Returns the advice about another language's word, unless this vocabulary has the word too. */
export function remarkOn(word: string, vocabulary: Vocabulary, kind?: ForeignWords["kind"]): string | undefined {
  if ((kind !== "function" && vocabulary.statements.has(word)) || vocabulary.functions.has(word)) return undefined;
  const fits = (entry: ForeignWords): boolean => entry.words.includes(word) && (kind ?? entry.kind) === entry.kind;
  const found = vocabulary.foreign?.find(fits) ?? FOREIGN_WORDS.find(fits);
  return found && `${word} ${found.remark}`;
}

/** The refusal of a name that is read and never set, if it is a word of something that is left out. */
export function remarkOnUnset(name: string, hasBrackets: boolean): string | undefined {
  if (name === "ERROR") return NO_ON_ERROR;
  if (!hasBrackets && name !== "FREEFILE") return undefined;
  const found = LEFT_OUT.map(({ words: [, functions] }) => functions).find(({ words }) => words.includes(name));
  return found && `${name} ${found.remark}`;
}
