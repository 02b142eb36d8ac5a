import { wholeNumbersOf } from "../../language/dialect.js";
import type { Label, Op } from "../ops.js";
import { newTemporary, pair, remainder, type Term, testOf, type VirtualVariable } from "../terms.js";
import type { OpWriter } from "./writer.js";

/** Where a subroutine finds its values, which it may change, and leaves its result. */
type Registers = Readonly<Record<"a" | "b" | "result", VirtualVariable>>;

type Body = (w: OpWriter, registers: Registers) => void;

const leave = (w: OpWriter): void => w.emit({ kind: "return" });

/**
 * Makes a bitwise operator. It takes the bits from the top, so that no sum leaves the range. `digit` gives a bit of the
 * result from how many of the two bits are set.
 */
const bitwise =
  (digit: (count: Term) => Term): Body =>
  (w, { a, b, result }) => {
    const bit = w.hold((wholeNumbersOf(w.target).max + 1) / 2);
    const count = w.hold(0);
    for (const side of [a, b]) {
      w.when(testOf(side, "<", 0), () => {
        w.set(count, pair(count, "+", 1));
        w.set(side, pair(pair(side, "+", bit), "+", bit));
      });
    }
    w.set(result, pair(0, "-", digit(count)));
    const again = w.mark();
    w.set(count, pair(pair(a, "\\", bit), "+", pair(b, "\\", bit)));
    w.set(result, pair(pair(result, "+", digit(count)), "+", result));
    for (const side of [a, b]) w.set(side, remainder(side, bit));
    w.set(bit, pair(bit, "\\", 2));
    w.branch(testOf(bit, ">", 0), again);
    leave(w);
  };

function printSpaces(w: OpWriter, count: VirtualVariable): void {
  const again = w.mark();
  w.when(testOf(count, "<", 1), () => leave(w));
  w.emit({ kind: "text", text: " " });
  w.set(count, pair(count, "-", 1));
  w.goto(again);
}

const BODIES = {
  AND: bitwise((count) => pair(count, "\\", 2)),
  OR: bitwise((count) => pair(pair(count, "+", 1), "\\", 2)),
  XOR: bitwise((count) => remainder(count, 2)),
  "^": (w, { a, b, result }) => {
    w.set(result, 1);
    const again = w.mark();
    w.when(testOf(remainder(b, 2), "=", 1), () => w.set(result, pair(result, "*", a)));
    w.set(b, pair(b, "\\", 2));
    w.when(testOf(b, "<", 1), () => leave(w));
    w.set(a, pair(a, "*", a));
    w.goto(again);
  },
  /** Uses Newton's method, starting from above the root. */
  SQR: (w, { a, b, result }) => {
    w.set(result, a);
    w.when(testOf(a, "<", 2), () => leave(w));
    w.set(b, pair(a, "\\", 2));
    const again = w.mark();
    w.set(result, b);
    w.set(b, pair(pair(result, "+", pair(a, "\\", result)), "\\", 2));
    w.branch(testOf(b, "<", result), again);
    leave(w);
  },
  /** Prints `a` spaces. */
  spaces: (w, { a }) => printSpaces(w, a),
  /** Prints the spaces that set the number `b` flush right in `a` columns. */
  padding: (w, { a, b }) => {
    w.when(testOf(a, "<", 1), () => leave(w));
    w.when(testOf(b, "<", 0), () => w.set(a, pair(a, "-", 1)));
    const again = w.mark();
    w.set(a, pair(a, "-", 1));
    w.set(b, pair(b, "\\", 10));
    w.branch(testOf(b, "<>", 0), again);
    printSpaces(w, a);
  },
} satisfies Record<string, Body>;

export const hasSubroutine = (name: string): name is keyof typeof BODIES => name in BODIES;

/** The subroutines that stand in for what the target lacks. Each is written once, when it is first called. */
export class Subroutines {
  readonly ops: Op[] = [];
  private readonly written = new Map<string, Registers & { readonly entry: Label }>();

  constructor(private readonly w: OpWriter) {}

  call(name: keyof typeof BODIES, a: Term, b?: Term): VirtualVariable {
    const { w } = this;
    const known = this.written.get(name);
    const routine = known ?? { a: newTemporary(), b: newTemporary(), result: newTemporary(), entry: w.newLabel() };
    if (!known) {
      const body = w.capture(undefined, () => BODIES[name](w, routine));
      this.ops.push({ kind: "label", label: routine.entry, origin: undefined }, ...body);
      this.written.set(name, routine);
    }
    w.set(routine.a, a);
    if (b) w.set(routine.b, b);
    w.emit({ kind: "gosub", to: routine.entry });
    return routine.result;
  }
}
