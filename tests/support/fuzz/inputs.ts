// The fuzzer's inputs: the project's own programs, worlds and exercises, each with a few random edits.
import fs from "node:fs";
import { DIALECTS, HISTORIC_DIALECTS } from "../../../src/language/dialects.js";
import { RESERVED_WORDS, SOFT_WORDS } from "../../../src/language/keywords.js";
import { COMMANDS } from "../../../src/repl/commands/commands.js";
import { decode } from "../../../src/text/encoding.js";
import { Dice, generateProgram } from "../generator.js";
import { generateNumberKernel, generateStringKernel } from "../kernel-generator.js";
import { generateQbasic } from "../qbasic-generator.js";
import { generateStructured } from "../structured-generator.js";
import { CLASS_FILES, GRADEBOOKS } from "./class-trials.js";

function samples(folder, extension) {
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(extension));
  return names.sort().map((name) => fs.readFileSync(`${folder}/${name}`, "utf8"));
}

const PROGRAMS = samples("tests/basic", ".bas").map((text) =>
  text.replace(/^REM (prints|answer|error|warning|without).*\n/gm, ""),
);
const AS_QBASIC = PROGRAMS.map((text) => `REM @dialect qbasic\n${text.replace(/^REM @dialect.*\n/, "")}`);
const GENERATORS = [generateStructured, generateQbasic, generateProgram, generateNumberKernel, generateStringKernel];
const WORLDS = samples("programs/worlds", ".wld");
const KAREL_WORLDS = samples("tests/worlds", ".w");
const REEBORG_WORLDS = samples("tests/worlds", ".json");
const EXERCISES = ["programs/exercises", "tests/exercises"].flatMap((folder) => samples(folder, ".yaml"));
const SESSIONS = [
  ...COMMANDS.map(({ example }) => example),
  'LOAD "a.bas"',
  'SAVE "a.bas"',
  "GOSUB 20",
  "MOVE",
  "RUN",
  "CONT",
  "RENUM",
  "STEP",
  "OVER",
  "VARS",
  "UNDO",
];
const ANSWERS = [
  "1",
  "2,3",
  "-4 5;6",
  "Y",
  "A+1",
  "(1+2)*3",
  "RND(5)",
  "@(1)",
  "USR(276,1)",
  "text, more",
  "",
  "99999999999",
  "-.5, 1D308",
  '"a, b", 32767.5, &HFF',
];
const READERS = [
  "10 INPUT A,B\n20 PRINT A,B\n30 GOTO 10",
  "REM @dialect standard\n10 INPUT A$,N,B$: INPUT C$: PRINT A$;N;B$;VAL(C$);LEN(C$): GOTO 10",
  "REM @dialect qbasic\n10 INPUT A$,N%: INPUT X,D#: INPUT C$: PRINT A$;N%;X;D#;VAL(C$): GOTO 10",
];
const QBASIC_WORDS = [
  ..."INT FIX CINT CLNG CSNG CDBL SQR SIN COS TAN ATN EXP LOG HEX$ OCT$ STR$ VAL".split(" "),
  ..."SPC POS CSRLIN INPUT$ LBOUND UBOUND".split(" "),
];
const WORDS = [...RESERVED_WORDS, ...SOFT_WORDS, ...QBASIC_WORDS];
const PIECES = [
  ...WORDS,
  ..."END IF,END SELECT,END SUB,END FUNCTION,EXIT FOR,EXIT DO,EXIT SUB,CASE ELSE,DIM SHARED, AS STRING,1 TO ".split(
    ",",
  ),
  ..."N% N& & &HFF =< => A() FNA( AGAIN: TRUE TIMER INKEY$ SPACE$( STRING$(".split(" "),
  ..."\"'():;,.=+-*/^\\%<>#@$?_[]{} \t\n\n\r\0\x1a\x1b\u00a0“”é😀\ud800\uFEFF",
  ..."0 1 10 20 255 1000 32767 32768 65535 2147483647 -2147483648 9999999 1e9 1.5".split(" "),
  ...".5 1. 1E 1E38 1D308 1E-45 32767.5 1! 1# 1& &O7 &HFFFFFFFF A! A# A.B ^-1 ^.5 STATIC USING ##.## **$ ^^^^".split(
    " ",
  ),
  ...QBASIC_WORDS.map((name) => `${name}(`),
  ..."A A$ I RND( USR( MID$( TAB( CHR$( LEN PR P. N. F. LIST RUN CLEAR // GO SIZE PEEK( POKE __proto__".split(" "),
];
const NUMBERS = PIECES.filter(Number);
const RENUMBERINGS = [
  {},
  { stripComments: true },
  { keep: true },
  { targetsOnly: true },
  { max: 30 },
  { from: 20, start: 25, step: 1 },
];

const NEW_NAMES = ["Z", "TOTAL", "total$", "N%", "A", "I", "FORM", "LETA", "REMAINS", "two words", ""];

/** How many of every hundred inputs are of each kind. */
const SHARES = {
  run: 16,
  check: 7,
  renumber: 7,
  translate: 7,
  editor: 7,
  format: 6,
  session: 7,
  answers: 12,
  world: 11,
  karel: 7,
  reeborg: 7,
  exercise: 2,
  zip: 2,
  gradebook: 2,
};
export const KINDS = Object.keys(SHARES);
const KINDS_BY_SHARE = KINDS.flatMap((kind) => Array(SHARES[kind]).fill(kind));

class Mutator extends Dice {
  mutate(original, donors) {
    let text = original;
    for (let left = this.between(1, 3); left > 0; left--) {
      const at = this.between(0, text.length);
      const [before, span, after] = [
        text.slice(0, at),
        text.slice(at, at + this.between(0, 6)),
        text.slice(at + this.between(0, 3)),
      ];
      text = this.one(
        () => before + after,
        () => before + this.pick(PIECES) + after,
        () => before + span.repeat(this.chance(95) ? 2 : 300) + after,
        () => before + text.slice(at).replace(/\d+/, () => this.pick(NUMBERS)),
        () => before + text.slice(at).replace(/[A-Z]+/, () => this.pick(WORDS)),
        () => before + text.slice(at).replace("\n", () => `\n${this.pick(this.pick(donors).split("\n"))}\n`),
        () =>
          this.chance(80) ? before + text.slice(at).replaceAll(" ", "") : decode(Buffer.from(text, "latin1")).text,
      );
    }
    return text;
  }

  /** Edits that mostly leave a program valid, so that the tools get further than its errors. */
  disarrange(original) {
    let text = original;
    for (let left = this.between(1, 6); left > 0; left--) {
      const at = this.between(0, text.length);
      const [pattern, replacement] = this.one(
        () => [/ /, this.pick(["", "", "  ", "\t", "\u00a0"])],
        () => [/[-+*/=<>(),;:]/, this.pick([" $&", "$& ", " $& "])],
        () => [/.+/, (rest) => (this.chance(50) ? rest.toLowerCase() : rest.replaceAll(" ", ""))],
        () => [/\n/, this.pick(["\n\n", " \n  ", "\r\n", " ' note\n", ":\n", ": REM\n"])],
        () => [/\n\d*/, ":"],
        () => [/\d+/, this.pick(NUMBERS)],
      );
      text = text.slice(0, at) + text.slice(at).replace(pattern, replacement);
    }
    return text;
  }

  /** A generated program is up to thirty times as long as the others, and as slow to try, so it is rare. */
  sample() {
    if (this.chance(20)) return this.pick(AS_QBASIC);
    if (this.chance(98)) return this.pick(PROGRAMS);
    return this.pick(GENERATORS)(this.between(1, 1_000_000));
  }

  dialect = () => (this.chance(50) ? undefined : this.pick(DIALECTS).name);
  answers = () => this.several(5, () => this.from(ANSWERS));
  from = (texts) => this.mutate(this.pick(texts), texts);
  source = () => (this.chance(75) ? this.mutate(this.sample(), PROGRAMS) : this.disarrange(this.sample()));

  program = (source = this.source()) =>
    this.chance(50) ? { source, answers: ANSWERS } : { source, dialect: this.dialect(), answers: this.answers() };

  typed = () =>
    this.one(
      this.source,
      () => this.pick(SESSIONS),
      () => this.from(SESSIONS),
    );

  makers = {
    run: this.program,
    check: this.program,
    renumber: () => ({ ...this.program(), options: this.pick(RENUMBERINGS) }),
    translate: () => ({
      ...this.program(),
      options: {
        to: this.pick(HISTORIC_DIALECTS).name,
        crunch: this.chance(50),
        keepComments: this.chance(80),
        max: this.chance(15) ? 30 : undefined,
      },
    }),
    editor: () => {
      const program = this.program();
      const offsets = this.several(8, () => this.between(0, program.source.length));
      return { ...program, offsets, newName: this.pick(this.chance(70) ? NEW_NAMES : PIECES) };
    },
    format: () => this.program(this.disarrange(this.chance(50) ? this.sample() : this.source())),
    session: () => ({ source: this.several(6, this.typed).join("\n"), dialect: this.dialect(), file: this.source() }),
    answers: () => ({ source: this.pick(READERS), dialect: this.dialect(), answers: this.answers() }),
    world: () => ({ source: this.from(WORLDS) }),
    karel: () =>
      this.chance(50)
        ? { source: this.from(KAREL_WORLDS) }
        : { source: this.pick(KAREL_WORLDS), end: this.from(KAREL_WORLDS) },
    reeborg: () => ({ source: this.from(REEBORG_WORLDS) }),
    exercise: () => ({ source: this.from(EXERCISES), file: this.source() }),
    zip: () => ({
      names: this.several(5, () => (this.chance(70) ? this.pick(CLASS_FILES) : this.from(CLASS_FILES))),
      source: this.source(),
      damage: this.chance(30) ? [] : this.several(3, () => [this.between(0, 99_999), this.pick([0, 1, 8, 80, 255])]),
    }),
    gradebook: () => ({ source: this.from(GRADEBOOKS) }),
  };

  input() {
    const kind = this.pick(KINDS_BY_SHARE);
    return { kind, ...this.makers[kind]() };
  }
}

/** The same two numbers always give the same input. */
export const makeInput = (seed, index) => new Mutator(seed * 2 ** 32 + index).input();
