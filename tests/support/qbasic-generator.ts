// Seeded random programs in the qbasic dialect. Values are kept small, so that a run lasts until it becomes hot. Some
// programs also take a risk of an error, which grows as they run.
import { Dice } from "./generator.js";

const TYPES = { "%": "INTEGER", "&": "LONG", "!": "SINGLE", "#": "DOUBLE" };
const SUFFIXES = Object.keys(TYPES);
/** Two spellings in one list may be one variable. The first letters follow `DEFAULTS`. */
const NAMES = {
  "%": ["I", "I%", "J.2", "A%", "WHOLE"],
  "&": ["L", "L&", "A&", "WIDE"],
  "!": ["A", "A!", "B", "I!", "SHARE"],
  "#": ["D", "D#", "A#", "EXACT", "EXACT#"],
};
const DEFAULTS = ["DEFDBL A-D: DEFSNG A-C", "DEFINT I-K, N: DEFLNG L: DEFSTR T"];
const DECLARATIONS = "DIM WHOLE AS INTEGER, WIDE AS LONG, EXACT AS DOUBLE";
const LITERALS = ".5 1.5 2.5 .1 3.7 1E1 25E-3 1D-1 .1# 7! 3& 2% 9# &H1F &O17 &HFFFF 1.2345678 .3333333 TRUE".split(" ");
const EXTREMES = "32767 32768 2147483647 2147483648 16777217 9999999! 1E7 1E-7 1.5E-7 3E38 1D16 1D308 1E-40".split(" ");
const COMPARISONS = ["=", "<>", "<", "<=", ">", ">="];
const RANGES = [
  ...["1 TO 6", "9 TO 1 STEP -2", "5 TO 1", "-2.5 TO 3.5 STEP 1.5"],
  ...["0 TO 1 STEP .1", "1 TO 0 STEP -.25", ".3 TO -.3 STEP -.1#"],
];
/** Each fails once ROUND is large enough. They are grouped by their errors, and the seeds take the groups in turn. */
const HAZARDS = [
  ["SQR(20.5 - ROUND)", "LOG(20 - ROUND)", "SQR(25 - ROUND)", "(20 - ROUND) ^ .5"],
  ["(ROUND - 20) ^ -1", "1 / (ROUND - 20)", "9 \\ (ROUND / 9 - 3)", "9 MOD (ROUND - 20)"],
  [
    ...["SGN(CINT(ROUND * 1638.375))", "SGN(CLNG(ROUND * 1E8))", "SGN(EXP(ROUND * 4))", "SGN(EXP(ROUND * 40#))"],
    ...["SGN(ROUND * 1D307)", "SGN(CINT(ROUND) * 100000000)", "(ROUND * 1E37 > 0)", "SGN(NOT ROUND * 1E8)"],
  ],
  ["V(ROUND / 8)", "U(0, ROUND / 8, 5)", "U#(-1, 0, 7 - ROUND / 8)"],
];

class Generator extends Dice {
  risk = this.pick([0, 0, 3, 12]);
  callees = [];
  /** The parameters of the present procedure, by their suffixes. */
  own = {};

  constructor(seed) {
    super(seed);
    this.hazards = HAZARDS[seed % HAZARDS.length];
  }

  suffix = () => this.pick(SUFFIXES);
  variable = (suffix = this.suffix()) => this.pick([...NAMES[suffix], ...(this.own[suffix] ?? [])]);
  subscript = (first, size) => `ABS(${this.variable()}) MOD ${size} + ${first}${this.pick(["", "", " + .4", " - .4"])}`;
  cell = (suffix = this.suffix()) =>
    this.chance(70)
      ? `V${suffix}(${this.subscript(-2, 6)})`
      : `U${suffix}(${this.subscript(-1, 2)}, ${this.subscript(0, 3)}, ${this.subscript(5, 4)})`;
  place = (suffix) => (this.chance(80) ? this.variable(suffix) : this.cell(suffix));

  leaf = () =>
    this.chance(60)
      ? this.place()
      : this.one(
          () => this.between(0, 20),
          () => this.pick(LITERALS),
          () =>
            this.pick([
              "RND",
              "RND(1)",
              "RND(0)",
              "HALF",
              "MOST",
              `G(${this.subscript(1, 2)}, ${this.subscript(-1, 3)})`,
            ]),
        );

  hazard = () => this.pick(this.hazards);

  number(depth = 2) {
    if (depth === 0) return this.chance(this.risk) ? `(${this.hazard()})` : this.leaf();
    const part = () => this.number(depth - 1);
    const positive = () => `(ABS(${part()}) + ${this.pick([1, 1, 0.75, "2#"])})`;
    return this.one(
      part,
      () => `${part()} ${this.pick([..."+-*"])} ${part()}`,
      () => `${part()} ${this.pick([..."+-"])} ${part()}`,
      () => `${part()} / ${positive()}`,
      () => `(${part()} ${this.pick(["\\", "MOD"])} ${positive()})`,
      () => `(${part()} ${this.pick(["AND", "OR", "XOR", "EQV", "IMP", ...COMPARISONS])} ${part()})`,
      () => `${this.pick(["-", "ABS", "SGN", "INT", "FIX", "CLNG", "CSNG", "CDBL", "SIN", "COS", "ATN"])}(${part()})`,
      () =>
        this.one(
          () => `${this.pick(["SQR", "LOG"])}${positive()}`,
          () => `${this.pick(["EXP", "TAN", "CINT"])}(SIN(${part()}) * 1.5)`,
          () => `${positive()} ^ ${this.pick([".5", "-1", "0", ".3#"])}`,
          () => `(${this.leaf()} / 9) ^ 2`,
          () => `(NOT ${part()})`,
          () => `VAL(STR$(${part()}))`,
          () => `LEN(${this.string()})`,
        ),
    );
  }

  string = () =>
    this.one(
      () => this.pick(["S$", "T", "T$", '"x"']),
      () => `STR$(${this.number(1)})`,
      () => `${this.pick(["HEX$", "OCT$"])}(${this.leaf()} * 999)`,
      () => `LEFT$(S$ + T, ABS(${this.leaf()}) / 4)`,
      () => `MID$(T + "abc", ${this.subscript(1, 4)}, 9.5)`,
    );

  condition = () =>
    this.one(
      () => `${this.number(1)} ${this.pick(COMPARISONS)} ${this.number(1)}`,
      () => `${this.string()} ${this.pick(COMPARISONS)} ${this.string()}`,
      () => this.number(1),
    );

  /** A value that any type holds. */
  small = () => `${this.pick(["SIN", "ATN"])}(${this.number(1)}) * ${this.between(2, 40)}`;

  assignment() {
    const suffix = this.suffix();
    const name = this.variable(suffix);
    if (this.chance(30)) return `${this.chance(70) ? this.place(suffix) : "G(2, 0)"} = ${this.small()}`;
    if (suffix === "%") return `${name} = (${this.number()}) MOD 99 + ${this.pick(["0", ".5"])}`;
    return `${name} = ${this.number()}: ${name} = ${name} - FIX(${name} / 99) * 99`;
  }

  /** A variable that a call has no other name for. A call that would have two is refused. */
  unaliased = (suffix) =>
    Object.keys(this.own).length > 0
      ? this.pick(this.own[suffix] ?? ["1"])
      : this.pick(NAMES[suffix].filter((name) => name !== "SHARE"));

  /** A place goes by reference, unless it is in brackets. */
  argumentsOf = ({ parameters }, depth) =>
    [
      depth,
      ...parameters.map((suffix, index) =>
        this.one(
          () => (parameters.indexOf(suffix) === index ? this.unaliased(suffix) : this.small()),
          () => `(${this.place()})`,
          this.small,
        ),
      ),
    ].join(", ");

  call(callee, depth) {
    const [{ name, result }, list] = [callee, this.argumentsOf(callee, depth)];
    if (!result) return this.pick([`${name} ${list}`, `CALL ${name}(${list})`]);
    return `${this.place()} = ${this.leaf()} / 9 + ${name}(${list}) / 2`;
  }

  print() {
    const extreme = () => `${this.pick(EXTREMES)} ${this.pick(["/ 7", "* -1", "+ 0", "- 1", "* .5"])}`;
    const item = () =>
      this.one(
        () => this.number(),
        () => this.variable(),
        () => `CDBL(${this.number(1)})`,
        this.string,
        extreme,
        () => `TAB(${this.subscript(1, 30)})`,
      );
    return `PRINT ${this.several(3, () => item() + this.pick([";", ","])).join(" ")} ${this.pick(["", "A#"])}`;
  }

  simple = () =>
    this.one(
      () => this.assignment(),
      () => this.assignment(),
      () => this.print(),
      () => (this.callees.length > 0 ? this.call(this.pick(this.callees), this.between(0, 3)) : this.assignment()),
      () => `${this.pick(["S$", "T", "T$"])} = ${this.string()}`,
      () => {
        const suffix = this.suffix();
        return this.pick([
          `SWAP ${this.place(suffix)}, ${this.place(suffix)}`,
          `RESTORE: READ ${this.place()}, ${this.place()}`,
          `${this.place()} = FNMEAN(${this.small()}, ${this.leaf()})`,
        ]);
      },
    );

  loop(depth) {
    const suffix = this.suffix();
    const counter = `C${depth}${suffix}`;
    const ranges = [
      ...RANGES.slice(0, "%&".includes(suffix) ? 4 : undefined),
      `1 TO ${counter} MOD 3 + 2.5 STEP 1 + RND`,
      `4 TO ${this.leaf()} MOD 4 STEP -.6 - RND`,
      "32765 TO 32767",
    ];
    const body = [`A# = ${counter} / 999`, ...this.block(depth - 1)];
    return [
      `FOR ${counter} = ${this.pick(ranges)}`,
      ...body,
      this.pick(["NEXT", `NEXT ${counter}`]),
      `PRINT ${counter}`,
    ];
  }

  block(depth) {
    const inner = () => this.block(depth - 1);
    const line = () => (this.chance(25) ? `IF ${this.condition()} THEN ${this.simple()}` : this.simple());
    const compound = () =>
      this.one(
        () => this.loop(depth),
        () => this.loop(depth),
        () => [`IF ${this.condition()} THEN`, ...inner(), "ELSE", ...inner(), "END IF"],
        () => [
          `SELECT CASE ${this.number(1)}`,
          ...[`CASE .1, -2.5 TO ${this.leaf()}`, line(), `CASE IS > ${this.number(1)}`, ...inner(), "END SELECT"],
        ],
      );
    return this.several(4, () => (depth > 0 && this.chance(50) ? compound() : line())).flat();
  }

  /** A procedure calls itself, to the depth of its first parameter, and the procedures that were made before it. */
  procedure(index) {
    const result = this.pick(["", "", ...SUFFIXES]);
    const word = result ? "FUNCTION" : "SUB";
    const callee = { name: `WORK${index}${result}`, result, parameters: this.several(3, this.suffix) };
    this.own = {};
    const declare = (suffix, place) => {
      const name = `P${place}${this.pick(["", suffix])}`;
      this.own[suffix] = [...(this.own[suffix] ?? []), name, name, name];
      return name.endsWith(suffix) ? name : `${name} AS ${TYPES[suffix]}`;
    };
    const lines = [
      `${word} ${callee.name} (N, ${callee.parameters.map(declare).join(", ")})${this.pick(["", "", " STATIC"])}`,
      DECLARATIONS,
      ...(this.chance(50) ? ["STATIC L, A#, T", "L = L + 1"] : []),
      this.assignment(),
      ...this.block(index === 0 ? 1 : 0),
      `IF N > 0 THEN ${this.call(callee, "N - 1")}`,
      result ? `${callee.name} = ${this.small()}` : this.print(),
      `END ${word}`,
    ];
    this.callees = [...this.callees, callee];
    return lines;
  }

  program() {
    const procedures = [0, 1, 2].flatMap((index) => this.procedure(index));
    this.own = {};
    return [
      "REM @dialect qbasic",
      ...DEFAULTS,
      "CONST HALF = 1 / 2, MOST = 40",
      `DIM SHARED SHARE, ROUND, G(1 TO 2, -1 TO 1), ${SUFFIXES.map((suffix) => `V${suffix}(-2 TO 3)`).join(", ")}`,
      `DIM SHARED ${SUFFIXES.map((suffix) => `U${suffix}(-1 TO 0, 2, 5 TO 8)`).join(", ")}`,
      DECLARATIONS,
      "DEF FNMEAN(X?, Y#) = (X? + Y#) / 3".replaceAll("?", this.suffix()),
      "10 A = 1.1: B = -7.25: D = 1# / 3: I = 5: L = -9",
      "20 ROUND = ROUND + 1",
      ...this.block(2),
      `30 ON ${this.subscript(0, 3)} GOSUB 1000, 1100`,
      `40 IF ROUND < ${this.between(25, 60)} THEN 20`,
      "50 PRINT A; B; D; I; L; A%; A&; A#; S$; T",
      `${this.chance(70) ? `FOR ROUND = 1 TO 40: PRINT ${this.hazard()}: NEXT: ` : ""}END`,
      ...[1000, 1100].flatMap((number) => [`${number} ${this.simple()}`, ...this.block(1), "RETURN"]),
      "9000 DATA 2.5, -1.25E1",
      ...procedures,
      "",
    ].join("\n");
  }
}

export const generateQbasic = (seed) => new Generator(seed).program();
