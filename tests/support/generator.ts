// Seeded random programs in the standard dialect: mostly well-formed loops and subroutines, with some wild jumps.
import { Random } from "../../src/vm/devices/random.js";

export class Dice {
  constructor(seed) {
    this.random = new Random(seed);
  }

  between = (least, most) => least + this.random.below(most - least + 1);
  chance = (percent) => this.random.below(100) < percent;
  pick = (items) => items[this.random.below(items.length)];
  /** Calls one of the functions. */
  one = (...makers) => this.pick(makers)();
  several = (most, make) => Array.from({ length: this.between(1, most) }, make);
}

const SUBROUTINES = [1000, 1100, 1200, 1300];
/** Stands for the number of a line of the same routine, which is chosen once all are numbered. */
const NEARBY = "§";
/** Each fails once R is large enough, by when its loop is hot. */
const HAZARDS = [
  ...["V(R/4)=R", "PRINT M(1,R/9)", "A=Z(10-R/3)"],
  ...["PRINT R*R*R*99999", "A=2147483620+R", "A=-2147483620-R"],
  ...["PRINT 99/(R-30)", "A=R MOD (30-R)", "IF R>30 THEN NEXT Q", "IF R=25 THEN NEXT Q"],
];

class Generator extends Dice {
  variable = () => this.pick([..."ABCDIJK"]);
  small = (limit) => `ABS(${this.number(1)}) MOD ${limit}`;

  cell = () =>
    this.one(
      () => `V(${this.small(this.chance(97) ? 8 : 12)})`,
      () => `M(${this.small(3)},${this.small(4)})`,
      () => `@(${this.small(50)})`,
      () => `Z(${this.small(11)})`,
    );

  number(depth = 2) {
    if (depth === 0)
      return this.chance(60)
        ? this.variable()
        : this.chance(99)
          ? this.between(0, 20)
          : this.pick([46_341, 2 ** 31 - 1]);
    const part = () => this.number(depth - 1);
    const [x, y] = [this.variable(), this.chance(90) ? this.between(1, 9) : this.variable()];
    return this.one(
      part,
      () => `${part()}${this.pick([..."+-+*"])}${part()}`,
      () => `${part()}${this.pick([..."+-"])}${part()}`,
      () => `(${part()})${this.pick(["/", " MOD "])}${y}`,
      () => `(${x}-${x}/${y}*${y})`,
      () => `(${part()} ${this.pick(["AND", "OR", "=", "<>", "<", ">="])} ${part()})`,
      () => `${this.pick(["-", "ABS", "SGN"])}(${part()})`,
      () =>
        this.one(
          () => `RND(${this.between(2, 9)})`,
          () => `(NOT ${part()})`,
          () => `SQR(ABS(${part()}))`,
          () => `(${x} MOD 9)^2`,
        ),
      () =>
        depth > 1
          ? this.one(
              this.cell,
              () => `LEN(${this.string()})`,
              () => `INSTR(S$,${this.string()})`,
            )
          : part(),
    );
  }

  string = () =>
    this.one(
      () => this.pick(["S$", "T$", '"GOTO 10"', '"x"', `N$(${this.small(4)})`]),
      () => `STR$(${this.number(1)})`,
      () => `LEFT$(S$+T$,${this.small(30)})`,
      () => `MID$(T$+"abc",${this.small(4)}+1,20)`,
    );

  condition = () =>
    this.chance(85)
      ? `${this.number(1)}${this.pick(["<", ">", "=", "<>", "<="])}${this.number(1)}`
      : `${this.string()}<${this.string()}`;

  /** A call that goes further down the list of subroutines, or now and then anywhere in it. */
  call(level) {
    const reachable = SUBROUTINES.slice(this.chance(97) ? level : 0);
    if (reachable.length === 0) return "A=A+1";
    return this.one(
      () => `GOSUB ${this.pick(reachable)}`,
      () => `GO SUB ${this.pick(reachable)}`,
      () => `GOSUB ${reachable[0]}+100*RND(${reachable.length})`,
      () => `GOSUB 100*(${reachable[0] / 100}+${this.small(reachable.length)})`,
      () => `ON ${this.small(4)} GOSUB ${this.several(3, () => this.pick(reachable)).join(", ")}`,
      () => (this.chance(10) ? `L=${this.pick(reachable)}: GOSUB L` : `GOSUB 1300-${this.small(reachable.length)}*100`),
    );
  }

  simple = (level) =>
    this.one(
      () => `${this.pick([..."ABCD"])}=(${this.number()}) MOD 1000`,
      () => `LET ${this.pick([..."ABCD"])} = ${this.number()}`,
      () => `${this.cell()}=${this.number(1)}`,
      () => `${this.pick(["S$", "T$", "N$(1)", "N$(2)"])}=${this.string()}`,
      () =>
        `PRINT ${this.several(3, () =>
          this.one(
            () => this.number(),
            this.string,
            () => this.pick(["#4", "TAB(9)"]),
          ),
        ).join(";")}${this.pick(["", ";"])}`,
      () => this.call(level),
      () =>
        this.one(
          () => `RESTORE ${this.pick([9000, 9010, NEARBY, ""])}: READ ${this.variable()}`,
          () => `DIM V(${this.pick([7, 7, "7+RND(2)"])})`,
          () => (this.chance(20) ? "INPUT D" : "B=B+1"),
        ),
    );

  jump = () =>
    this.one(
      () => `IF ${this.condition()} THEN ${NEARBY}`,
      () => `IF ${this.condition()} GOTO ${NEARBY}`,
      () => `IF ${this.condition()} THEN A=A+1 ELSE ${NEARBY}`,
      () => `ON RND(6) GOTO ${NEARBY},${NEARBY}`,
      () => `IF RND(3)=0 THEN GOTO ${this.chance(70) ? NEARBY : `${NEARBY}+0`}`,
    );

  loop(level, depth) {
    const name = "KJI"[depth - 1];
    const range = this.pick(
      [
        `1 TO ${this.between(1, 12)}`,
        "9 TO 1 STEP -2",
        `2 TO ${this.small(7)}`,
        "0 TO 20 STEP 1+RND(5)",
        "2147483645 TO 2147483647",
      ].slice(0, this.chance(95) ? 4 : 5),
    );
    const early = this.chance(15) ? [`IF ${this.condition()} THEN NEXT ${this.pick([name, "I"])}`] : [];
    return [
      `FOR ${name}=${range}`,
      ...this.block(level, depth - 1),
      ...early,
      this.chance(50) ? "NEXT" : `NEXT ${name}`,
    ];
  }

  block(level, depth) {
    const statements = () => this.several(3, () => this.simple(level)).join(": ");
    const counter = `W${level}${depth}`;
    return this.several(4, () =>
      this.one(
        statements,
        () => `IF ${this.condition()} THEN ${statements()}${this.chance(40) ? ` ELSE ${statements()}` : ""}`,
        () =>
          this.chance(50) ? this.jump() : this.pick(["REM GOTO 10", "' a remark", `${statements()} ' GOSUB 1000`]),
        () => (depth > 0 ? this.loop(level, depth) : statements()),
        () =>
          depth > 0
            ? [`${counter}=0`, `WHILE ${counter}<5`, `${counter}=${counter}+1`, ...this.block(level, depth - 1), "WEND"]
            : statements(),
        () => (level > 0 && this.chance(30) ? `IF ${this.condition()} THEN RETURN` : statements()),
      ),
    ).flat();
  }

  /** Numbers a routine's lines. With `labelled`, those that nothing could need lose their numbers at random. */
  routine(first, step, lines, labelled) {
    const wanted = new Set([first]);
    const nearby = () => {
      const number = first + step * this.between(0, lines.length - 1);
      wanted.add(number);
      return number;
    };
    return lines
      .map((text) => text.replaceAll(NEARBY, nearby))
      .map((text, index) => {
        const number = first + step * index;
        return `${labelled && !wanted.has(number) && this.chance(80) ? "" : number} ${text}`;
      });
  }

  program() {
    const labelled = this.chance(40);
    const rounds = [
      `R=R+1: IF R<${this.between(1, 30)} THEN 2`,
      'PRINT "done";A;B;C;D',
      ...(this.chance(70) ? [`FOR R=1 TO 40: ${this.pick(HAZARDS)}`, "NEXT R"] : []),
      this.pick(["END", "STOP"]),
    ];
    return [
      "1 DIM V(7),M(2,3),N$(3): A=3: B=5: C=7: D=2: I=1: J=1: K=1",
      ...this.routine(2, this.between(1, 3), [...this.block(0, 3), ...rounds], labelled),
      ...SUBROUTINES.flatMap((first, index) =>
        this.routine(first, this.between(1, 2), [...this.block(index + 1, 1), "RETURN"], labelled),
      ),
      "9000 DATA 4,-2",
      "9010 DATA 11\n",
    ].join("\n");
  }
}

export const generateProgram = (seed) => new Generator(seed).program();

/** The seeds that a property test goes through. In the environment, SEEDS says how many, and FIRST_SEED where they start. */
export const seeds = (usual) =>
  Array.from({ length: Number(process.env.SEEDS ?? usual) }, (_, index) => index + Number(process.env.FIRST_SEED ?? 1));

export const ANSWERS = ["4", "-9", "17", "0", "3", "8"];
