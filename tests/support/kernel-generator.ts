// Seeded random programs that are a few tight loops, over whole numbers held in SINGLEs and DOUBLEs, or over strings.
// T counts the rounds. Values change their kind only once it is large, by when the loop has become hot.
import { Dice } from "./generator.js";

const COMPARISONS = ["=", "<>", "<", "<=", ">", ">="];
/** The sizes at which an INTEGER, a SINGLE, a LONG and a DOUBLE run out of whole numbers, and their square roots. */
const EDGES = [2 ** 15, 2 ** 24, 2 ** 24, 2 ** 24, 2 ** 31, 2 ** 31, 2 ** 32, 2 ** 53, 4096, 46_341];

class Kernels extends Dice {
  /** How many of every hundred choices may end the run with an error. */
  risk = this.pick([0, 0, 3, 10]);
  late = () => this.pick([this.between(15, 60), this.between(60, 200), this.between(210, 300)]);
  rarely = () => `IF T MOD ${this.between(3, 70)} = 0 THEN`;
  comparison = (part) => `${part()} ${this.pick(COMPARISONS)} ${part()}`;
  repeated = (count, make) => Array.from({ length: count }, make).flat();
}

/** A small value stays within a thousand, so that any operator takes it. A wide one may be of any size. */
class NumberKernels extends Kernels {
  hasFractions = this.chance(75);
  hasCalls = false;
  smallNames = ["A", "B", "D#", "N%"];
  wideNames = ["X", "Y", "Z#"];

  edge = () => this.pick(["", "", "-"]) + (this.pick(EDGES) + this.between(-120, 3)) + this.pick(["", "!", "#"]);
  /** It is 0 until a late round, with no branch to give the change away. */
  drift = () => (this.hasFractions ? `(T > ${this.late()}) * ${this.pick([".5", "-.25", ".1", "1D-9"])}` : "1");

  subscript = () =>
    this.one(
      () => `ABS(${this.pick(this.smallNames)}) MOD 8`,
      () => "T - INT(T / 8) * 8",
      () => `T MOD 7 ${this.pick(["", "+ .5", "- .5", "/ 2", `- ${this.drift()}`])}`,
      () => (this.chance(this.risk * 4) ? `T / ${this.between(4, 30)}` : "K"),
    );

  cell = (names) => `${this.pick(names)}(${this.subscript()})`;
  smallPlace = () => (this.chance(75) ? this.pick(this.smallNames) : this.cell(["V", "V#"]));
  widePlace = () => (this.chance(75) ? this.pick(this.wideNames) : this.cell(["W", "W#"]));
  smallLeaf = () => this.one(this.smallPlace, this.smallPlace, () => this.pick(["T", "K", this.between(-9, 9)]));
  wideLeaf = () => this.one(this.widePlace, this.widePlace, this.smallLeaf, () => this.pick(["I", "J#", this.edge()]));

  divisor = () =>
    this.chance(this.risk * 4)
      ? this.pick([...this.smallNames, `(T - ${this.late()})`])
      : this.pick([this.between(1, 12), this.between(-12, -1), "M", "M", "(K + 1)", "(-1 - K)"]);

  quotient(dividend) {
    const divisor = this.divisor();
    const whole = `${this.pick(["INT", "INT", "FIX"])}(${dividend} / ${divisor})`;
    return this.pick([
      whole,
      `(${dividend} - ${whole} * ${divisor})`,
      `(${dividend} - ${divisor} * ${whole})`,
      `(${dividend} / ${divisor} = ${whole})`,
      this.hasFractions ? `${dividend} / ${divisor}` : `${dividend} * ${divisor} / ${divisor}`,
    ]);
  }

  small() {
    const leaf = this.chance(this.risk) ? this.wideLeaf : this.smallLeaf;
    return this.one(
      leaf,
      () => `${leaf()} ${this.pick([..."+-*"])} ${leaf()}`,
      () => this.quotient(leaf()),
      () => `(${leaf()} ${this.pick(["MOD", "\\"])} ${this.divisor()})`,
      () => `${this.pick(["-", "ABS", "SGN", "INT", "FIX", "CINT", "CLNG"])}(${leaf()})`,
      () =>
        this.pick([
          `INT(SQR(ABS(${leaf()})))`,
          `SQR((${leaf()}) ^ 2)`,
          "(-1) ^ T",
          `0 * -ABS(${leaf()})`,
          `(${leaf()} AND ${leaf()})`,
          `(${this.comparison(this.wideLeaf)})`,
          `${leaf()} + ${this.drift()}`,
        ]),
      () => (this.hasCalls ? `DEEP(T MOD 4, ${leaf()})` : leaf()),
    );
  }

  wide() {
    const leaf = this.wideLeaf;
    return this.one(
      () => `${leaf()} ${this.pick([..."+-"])} ${this.small()}`,
      () => `${leaf()} ${this.pick([..."+-"])} ${leaf()} ${this.pick([..."+-"])} ${leaf()}`,
      () => `${this.widePlace()} * ${leaf()} + ${this.small()}`,
      () => this.quotient(leaf()),
      () => `${this.pick(["-", "ABS", "SGN", "INT", "FIX", "CSNG", "CDBL"])}(${this.widePlace()} - ${leaf()})`,
      () => this.pick([`2 ^ (T MOD 35)`, `(${this.smallLeaf()}) ^ ${this.between(0, 4)}`, `SQR(ABS(${leaf()}))`]),
    );
  }

  /** Folds a value into H#, so that a wrong one shows in the output. */
  record = (value) => `H# = H# * 3 + (${value}): H# = H# - INT(H# / 65521) * 65521`;

  setSmall(value, name = this.pick(this.smallNames.filter((each) => each !== "N%"))) {
    const reduced = this.pick([`${name} - INT(${name} / 97) * 97`, `${name} - FIX(${name} / 500) * 500`]);
    return `${name} = ${value}: ${name} = ${reduced}`;
  }

  statement() {
    const name = this.pick(this.wideNames);
    const cell = this.cell(["W", "W#"]);
    return this.one(
      () => this.setSmall(this.small()),
      () => `${name} = ${name} ${this.pick([..."+-"])} ${this.pick([1, 3, "T", "A", this.drift()])}`,
      () => `${name} = ${this.wide()}: IF ABS(${name}) > 1E16 THEN ${name} = ${this.smallLeaf()}`,
      () =>
        `${name} = ${name} * ${this.pick([2, 3, -3])} + 1: IF ABS(${name}) > 1E${this.between(7, 17)} THEN ${name} = K`,
      () => this.pick([`${cell} = ${cell} + ${this.small()}`, `${cell} = ${this.wideLeaf()}`]),
      () => `${this.cell(["V", "V#"])} = ${this.smallPlace()} MOD 50 + ${this.drift()}`,
      () => this.record(this.wide()),
      () => this.record(this.small()),
      () => `IF ${this.comparison(() => this.wide())} THEN N% = (N% + ${this.smallLeaf()}) MOD 99`,
      () =>
        this.pick([
          `IF T = ${this.late()} THEN ${name} = ${this.edge()}`,
          `IF T = ${this.late()} THEN ${this.smallPlace()} = ${this.pick(["2.5", "-.5", "-0!", "0 * -1#"])}`,
          `${this.rarely()} A = INT(A): X = FIX(X)`,
          `${this.rarely()} PRINT ${this.small()}; CDBL(${this.wide()})`,
          `SWAP ${this.pick(["A, B", "X, Y", `X, ${this.cell(["W"])}`, `D#, ${this.cell(["V#"])}`])}`,
          this.chance(this.risk * 10) ? `L& = ${name}` : `IF ABS(${name}) < 2E9 THEN L& = ${name}`,
        ]),
      () =>
        this.hasCalls ? `WORK ${this.pick(["A", "B", "(T)", "(V(K))"])}, ${this.pick(["X", "Y", "(I)"])}` : "L& = T",
    );
  }

  /** A SINGLE counter that is past 2^24 may stand still, so the loop also ends by its count of rounds. */
  loop() {
    const counter = this.pick(["I", "I", "J#"]);
    const rounds = this.between(20, 70);
    const edge = this.pick([2 ** 24, 2 ** 31]);
    const range = this.pick([
      ...[`1 TO ${rounds}`, `1 TO ${rounds}`, `${rounds} TO -9 STEP -1`, `M TO ${rounds} * R STEP R`],
      ...[`${edge - 20} TO ${edge + 20}`, `${20 - edge} TO ${-20 - edge} STEP -2`, `${edge - 30} TO ${edge - 1}`],
      ...[`${edge - 5000} TO ${edge + 5000} STEP 256`, `0 TO ${rounds} * SGN(M) STEP M`, "X TO X + 40"],
      ...(this.hasFractions
        ? [`1 TO ${rounds}.5`, "9 TO -9.5 STEP -1", "0 TO 4 STEP .1", `1 TO 30 STEP 1 + ${this.drift()}`, "R / 2 TO 30"]
        : []),
    ]);
    const body = this.repeated(this.between(2, 5), () => this.statement());
    if (this.chance(15)) body.push(`${counter} = ${counter} + ${this.drift()}`);
    if (this.chance(25)) body.push(`FOR Q = K TO ${this.pick(["7", "A MOD 8", "6.5"])}: W(Q) = W(Q) + Q: NEXT`);
    return [
      `C = 0: FOR ${counter} = ${range}`,
      "T = T + 1: K = T MOD 8: C = C + 1: IF C > 70 THEN EXIT FOR",
      ...body,
      "NEXT",
      "PRINT CDBL(I); J#; CDBL(A); CDBL(B); D#; N%; L&; CDBL(X); CDBL(Y); Z#; H#; CDBL(V(K)); CDBL(W(K)); W#(K)",
      this.pick([
        ...["M = -M", "M = M + SGN(M)", `X = ${this.edge()}`, `ERASE ${this.pick(["U", "U#"])}`],
        ...[`REDIM ${this.pick(["V", "V#", "W", "W#"])}(${this.pick(["8", "8 + R", "-R TO 9"])})`],
      ]),
      `U(R) = U(R - 1) + X: U#(R) = U#(R - 1) + A: ${this.record("U(R) + U#(R)")}`,
    ];
  }

  program() {
    const procedures = [
      "SUB WORK (A, X)",
      ...this.repeated(2, () => this.statement()),
      "END SUB",
      "FUNCTION DEEP (LEVEL, P)",
      `A = P: IF LEVEL < 1 THEN DEEP = A + ${this.drift()}: EXIT FUNCTION`,
      this.setSmall(`DEEP(LEVEL - ${this.pick([1, 1, 0.75])}, ${this.small()}) + A`, "B"),
      `X = P * ${this.edge()}: DEEP = ${this.pick(["B", "B + LEVEL", "B + (X + 1 > X)", "INT(B / 2)"])}`,
      "END FUNCTION",
    ];
    this.hasCalls = this.chance(40);
    return [
      "REM @dialect qbasic",
      "DIM SHARED T, K, M, H#, U(9), U#(9)",
      "REDIM SHARED V(8), V#(8), W(8), W#(8)",
      `A = 3: B = -7: D# = 5: M = ${this.pick([1, 2, -3, 7])}`,
      `X = ${this.edge()}: Y = ${this.pick([1, this.edge()])}: Z# = ${this.edge()}: W(3) = ${this.edge()}`,
      "FOR R = 1 TO 5",
      ...this.repeated(this.between(1, 2), () => this.loop()),
      "NEXT R",
      "FOR K = 0 TO 8: PRINT CDBL(V(K)); V#(K); CDBL(W(K)); W#(K): NEXT",
      ...(this.hasCalls ? procedures : []),
    ].join("\n");
  }
}

/** No text has a code from 128 to 255, where the dialects differ. */
const TEXTS = ["the cat sat on a Mat ", "aab ab  b", "ab ж\uffee Жā ", "a😀b \uffee😀 𐐨", "a b"];

class StringKernels extends Kernels {
  isQbasic = this.chance(60);
  text = this.pick(TEXTS);

  name = () => this.pick(["S$", "S$", "S$", "W$", "U$", "C$"]);
  place = () => (this.chance(this.risk) ? `${this.late()} - T` : this.pick(["I", "I", "I + 1", "1", "T MOD 7 + 1"]));
  count = () => this.pick([0, 1, 2, 3, "T MOD 4", this.isQbasic ? "T MOD 4 / 2" : 2, "LEN(W$)"]);
  literal = () => `"${this.pick([...this.text, ...this.text.split(" "), "😀", "\uffee", ""])}"`;

  character = () =>
    this.one(
      () => "C$",
      () => `MID$(${this.name()}, ${this.place()}, 1)`,
      () => `MID$(S$, ${this.place()}, 1)`,
      () => `${this.pick(["LEFT$", "RIGHT$"])}(${this.name()}, 1)`,
      () => `CHR$(${this.pick([97, 97, 1078, 65_518, 128_512, `97 + ABS(T > ${this.late()}) * 128415`])} + T MOD 3)`,
      () => `${this.pick(["UCASE$", "LCASE$"])}(C$)`,
    );

  string = () =>
    this.one(
      this.character,
      this.literal,
      () => this.pick(["W$", "W$", "U$", "L$(T MOD 4)", "UCASE$(W$)", "W$ + C$"]),
      () => `MID$(${this.name()}, ${this.place()}, ${this.count()})`,
      () => this.pick([`LEFT$(W$, ${this.count()})`, `RIGHT$(W$, ${this.count()})`, "MID$(W$, 2)"]),
    );

  number = () =>
    this.one(
      () => `LEN(${this.pick(["W$", "S$", this.string()])})`,
      () => (this.chance(this.risk * 5) ? `ASC(${this.string()})` : `ASC(${this.string()} + "!")`),
      () => "ASC(MID$(S$, 1 + T MOD LEN(S$), 1))",
      () => `INSTR(${this.pick(["", `${this.place()}, `])}${this.pick([this.name(), '"aeiou😀"'])}, ${this.string()})`,
      () => `(${this.comparison(this.string)})`,
    );

  record = (value) => `H = (H * 3 + ${value}) MOD 9973`;
  /** What a loop does with the word that it has gathered in W$. */
  use = () =>
    this.pick([
      `IF W$ ${this.pick(COMPARISONS)} ${this.string()} THEN N = N + 1`,
      `IF ${this.literal()} = W$ THEN N = N + 2`,
      "IF LEN(W$) > LEN(U$) THEN U$ = W$",
      this.record("LEN(W$)"),
      ...["L$(T MOD 4) = W$", "U$ = W$", "PRINT W$", "KEEP W$", "SWAP W$, U$"],
    ]);

  /** S$ changes, but never becomes empty. */
  change = () =>
    this.pick([
      `S$ = MID$(S$, 2) + LEFT$(${this.character()} + "x", 1)`,
      `S$ = S$ + ${this.literal()}`,
      ...["S$ = UCASE$(S$)", 'S$ = LEFT$(S$, LEN(S$) - 2 + ABS(LEN(S$) < 3)) + "."', "KEEP S$"],
      ...(this.isQbasic ? [`MID$(S$, 1 + T MOD LEN(S$)) = ${this.character()}`] : []),
    ]);

  statement = () =>
    this.one(
      () => [`W$ = W$ + ${this.character()}`],
      () => [this.pick([`W$ = ${this.character()} + W$`, `W$ = W$ + LEFT$(${this.string()}, 3)`, this.use()])],
      () => [`IF C$ ${this.pick(["<>", ">"])} " " THEN`, "W$ = W$ + C$", "ELSE", this.use(), 'W$ = ""', "END IF"],
      () => [`${this.rarely()} ${this.pick([this.use(), 'W$ = ""', "W$ = C$", `C$ = ${this.string()}`])}`],
      () => [this.record(this.number())],
      () => [this.record(this.number())],
      () => [`IF ${this.comparison(this.string)} THEN N = N + I`],
      () => [`SELECT CASE ${this.string()}`, `CASE "a" TO "m", ${this.literal()}`, "N = N + 3", "END SELECT"],
      () => [`${this.pick([this.rarely(), `IF T = ${this.late()} THEN`, "IF I < 9 THEN"])} ${this.change()}`],
    );

  loop = () => [
    `FOR I = ${this.pick(["1 TO LAST", "1 TO LAST", "LAST + 1 TO 1 STEP -1"])}`,
    `T = T + 1: C$ = ${this.pick(["MID$(S$, I, 1)", "MID$(S$, I, 1)", "UCASE$(MID$(S$, I, 1))"])}`,
    ...this.repeated(this.between(2, 5), this.statement),
    "NEXT",
    'PRINT N; "|"; H; "|"; C$; "|"; W$; "|"; U$; "|"; L$(R MOD 4); "|"; LEN(S$)',
    this.pick(['W$ = ""', 'W$ = ""', "W$ = LEFT$(W$, 5)", this.change(), `S$ = "${this.pick(TEXTS)}" + S$`]),
  ];

  program = () =>
    [
      `REM @dialect ${this.isQbasic ? "qbasic" : "standard"}`,
      ...(this.isQbasic && this.chance(40) ? ["DEFLNG A-Z"] : []),
      "DIM L$(3)",
      `FOR I = 1 TO ${this.pick([2, 4, 4, 30])}: S$ = S$ + "${this.text}": NEXT`,
      "FOR R = 1 TO 5",
      "LAST = LEN(S$): IF LAST > 70 THEN LAST = 70",
      ...this.repeated(this.between(1, 2), this.loop),
      "NEXT R",
      "PRINT S$",
      'SUB KEEP (X$): X$ = MID$(X$, 2) + "z": END SUB',
    ].join("\n");
}

export const generateNumberKernel = (seed) => new NumberKernels(seed).program();
export const generateStringKernel = (seed) => new StringKernels(seed).program();
