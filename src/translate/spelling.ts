import type { HistoricDialect } from "../language/dialect.js";
import { isComparison } from "../language/operators.js";
import { type Op, termsOf, withTerms } from "./ops.js";
import {
  newTemporary,
  numberIn,
  operatorOf,
  type Pair,
  partsOf,
  type Term,
  type Test,
  type VirtualVariable,
  withParts,
} from "./terms.js";

const [SUM, PRODUCT, ATOM] = [1, 2, 3];

/** Stands in a statement's text for a number that is not yet known. No text of the user's holds a NUL. */
const blankFor = (key: number | "base" | "stride"): string => `\0${key}\0`;
export const BLANKS = /\0(\w+)\0/g;

/** Writes words and terms as the target wants them. */
export class Spelling {
  /** What goes between a keyword and what follows it. */
  readonly gap: string;

  constructor(
    readonly target: HistoricDialect,
    readonly isCrunched: boolean,
    private readonly nameOf: (variable: VirtualVariable) => string,
  ) {
    this.gap = isCrunched ? "" : " ";
  }

  keyword(word: string, among: readonly string[] = this.target.syntax.wordLists.statements): string {
    const { dotted, aliases } = this.target.syntax.wordLists;
    if (!this.isCrunched) return word;
    const prefixes = dotted ? Array.from(word, (_, length) => word.slice(0, length + 1)) : [];
    const prefix = prefixes.find((start) => among.find((other) => other.startsWith(start)) === word);
    const forms = [
      word,
      ...(prefix ? [`${prefix}.`] : []),
      ...Object.keys(aliases).filter((alias) => aliases[alias] === word),
    ];
    return forms.reduce((shortest, form) => (form.length < shortest.length ? form : shortest));
  }

  private number(value: number, binding: number, isFirst: boolean): string {
    const { largestLiteral } = this.target.original;
    const excess = Math.abs(value) - largestLiteral;
    if (excess > 0) return value < 0 ? `(-${largestLiteral}-${excess})` : `(${largestLiteral}+${excess})`;
    return value >= 0 || (isFirst && binding <= SUM) ? String(value) : `(${value})`;
  }

  private pair({ operator, left, right }: Pair, binding: number, isFirst: boolean): string {
    const own = isComparison(operator) ? 0 : operator === "+" || operator === "-" ? SUM : PRODUCT;
    const isBracketed = own < binding;
    const { operators } = this.target.syntax;
    const [symbol] = Object.keys(operators).filter(
      (each) =>
        operators[each] === operatorOf(operator) &&
        !(each === "#" && this.target.syntax.tolerated.includes("# as not-equal")),
    );
    const text = this.term(left, own || SUM, isFirst || isBracketed) + symbol + this.term(right, own + 1, own === 0);
    return isBracketed ? `(${text})` : text;
  }

  /**
   * Spells a term, in brackets if it binds less tightly than `binding`. Only the first term of a sum may have a sign.
   */
  term(term: Term, binding = 0, isFirst = true): string {
    switch (term.kind) {
      case "number":
        return this.number(term.value, binding, isFirst);
      case "virtual":
        return this.nameOf(term);
      case "pair":
        return this.pair(term, binding, isFirst);
      case "negative": {
        const text = `-${this.term(term.inner, PRODUCT, false)}`;
        return isFirst && binding <= SUM ? text : `(${text})`;
      }
      case "cell":
        return `@(${this.term(term.inner)})`;
      case "RND":
      case "ABS":
        return `${this.keyword(term.kind, this.target.syntax.wordLists.values)}(${this.term(term.inner)})`;
      case "SIZE":
        return this.keyword(term.kind, this.target.syntax.wordLists.values);
    }
  }

  /** Spells an IF, up to the statement that it governs. */
  guard(test: Test): string {
    const isBare =
      this.isCrunched && this.target.syntax.comparisons > 0 && test.operator === "<>" && numberIn(test.right) === 0;
    const then = this.isCrunched || this.target.syntax.tolerated.includes("THEN") ? "" : "THEN ";
    return `IF${this.gap}${this.term(isBare ? test.left : test)}${this.gap}${then}`;
  }

  /** Spells a keyword, with the rest of its statement if there is any. */
  statement(word: string, rest = ""): string {
    return this.keyword(word) + (rest && this.gap + rest);
  }

  /**
   * Spells an op as a statement. A number becomes a PRINT of its own, and the other items of PRINT are left to the
   * caller.
   */
  op(op: Op): string {
    switch (op.kind) {
      case "let": {
        const assignment = `${this.term(op.target)}=${this.term(op.value)}`;
        return this.isCrunched ? assignment : this.statement("LET", assignment);
      }
      case "input":
        return this.statement("INPUT", (op.prompt && `"${op.prompt}"`) + this.term(op.target));
      case "number":
        return this.statement(
          "PRINT",
          `${this.target.printing.widthItems ? `#${this.term(op.width)},` : ""}${this.term(op.value)},`,
        );
      case "branch": {
        const value = this.term(op.test.left, ATOM);
        return this.guard(op.test) + this.statement("GOTO", (op.isGuess ? `${value}-${value}+` : "") + blankFor(op.to));
      }
      case "goto":
      case "gosub":
        return this.statement(op.kind.toUpperCase(), blankFor(op.to));
      case "table":
        return this.statement("GOTO", `${blankFor("base")}+${this.term(op.index, ATOM)}*${blankFor("stride")}`);
      case "return":
        return this.statement("RETURN");
      case "end":
        return this.statement(this.target.syntax.tolerated.includes("END") ? "STOP" : "END");
      case "label":
      case "start":
      case "text":
      case "tab":
      case "newline":
        return "";
    }
  }
}

/** Measures lines, on the assumption that no line number has more than `digits` digits. */
export class Ruler {
  /** The characters that fit after the line's own number. */
  readonly room: number;
  private readonly widest: string;

  constructor({ target, gap }: Spelling, digits: number) {
    this.room = target.original.lineLength - digits - gap.length;
    this.widest = "9".repeat(digits);
  }

  fits(text: string): boolean {
    return text.replace(BLANKS, this.widest).length <= this.room;
  }
}

/**
 * Moves parts of an op's terms into assignments before it, until each fits a line however long the line numbers are.
 */
export function fitLines(ops: readonly Op[], spelling: Spelling): Op[] {
  const ruler = new Ruler(spelling, String(spelling.target.syntax.lineNumbers.max).length);
  const widest = (terms: readonly Term[]): Term =>
    terms.reduce((a, b) => (spelling.term(b).length > spelling.term(a).length ? b : a));
  return ops.flatMap((whole) => {
    const fits = (op: Op): boolean => ruler.fits(spelling.op(op));
    if (fits(whole)) return whole;
    const before: Op[] = [];
    const assignmentOf = (value: Term, target = newTemporary()): Op => ({
      kind: "let",
      target,
      value,
      isAdded: true,
      origin: whole.origin,
    });
    /** Assigns the widest of the terms, and gives the change that puts its variable in its place. */
    const moveWidest = (terms: readonly Term[]): ((term: Term) => Term) => {
      const [moved, target] = [widest(terms), newTemporary()];
      before.push(assignmentOf(moved, target));
      return (term) => (term === moved ? target : term);
    };
    /** Works from the inside out, so that no long term is ever spelled twice. */
    const shortened = (long: Term): Term => {
      let term = withParts(long, shortened);
      while (!fits(assignmentOf(term))) term = withParts(term, moveWidest(partsOf(term)));
      return term;
    };
    let op = withTerms(whole, shortened);
    while (!fits(op)) op = withTerms(op, moveWidest(termsOf(op)));
    return [...before, op];
  });
}
