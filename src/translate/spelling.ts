import type { HistoricDialect } from "../language/dialect.js";
import { isComparison } from "../language/operators.js";
import type { Op } from "./ops.js";
import { numberIn, operatorOf, type Pair, type Term, type Test, type VirtualVariable } from "./terms.js";

const [SUM, PRODUCT, ATOM] = [1, 2, 3];

/** Stands in a statement's text for a number that is not yet known. No text of the user's holds a NUL. */
const blankFor = (key: number | "base" | "stride"): string => `\0${key}\0`;
export const BLANKS = /\0(\w+)\0/g;

/** Writes words and terms as the target wants them, and measures the lines that they make. */
export class Spelling {
  /** What goes between a keyword and what follows it. */
  readonly gap: string;
  /** The characters that fit after the line's own number. */
  readonly room: number;

  /** No line number may have more than `digits` digits. */
  constructor(
    readonly target: HistoricDialect,
    readonly isCrunched: boolean,
    private readonly nameOf: (variable: VirtualVariable) => string,
    private readonly digits = String(target.syntax.lineNumbers.max).length,
  ) {
    this.gap = isCrunched ? "" : " ";
    this.room = target.original.lineLength - digits - this.gap.length;
  }

  fits(text: string): boolean {
    return text.replace(BLANKS, "9".repeat(this.digits)).length <= this.room;
  }

  private keyword(word: string, among: readonly string[] = this.target.syntax.wordLists.statements): string {
    const { dotted, aliases } = this.target.syntax.wordLists;
    if (!this.isCrunched) return word;
    const prefixes = dotted ? Array.from(word, (_, length) => word.slice(0, length + 1)) : [];
    const prefix = prefixes.find((start) => among.find((other) => other.startsWith(start)) === word);
    const others = Object.keys(aliases).filter((alias) => aliases[alias] === word);
    const forms = [word, ...(prefix ? [`${prefix}.`] : []), ...others];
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
    const { operators, tolerated } = this.target.syntax;
    const isOriginal = (symbol: string): boolean => symbol !== "#" || !tolerated.includes("# as not-equal");
    const symbol = Object.keys(operators).find((each) => operators[each] === operatorOf(operator) && isOriginal(each));
    const text = this.term(left, own || SUM, isFirst || isBracketed) + symbol + this.term(right, own + 1, own === 0);
    return isBracketed ? `(${text})` : text;
  }

  /** Spells a term, in brackets if it binds less tightly than `binding`. Only a sum's first term may have a sign. */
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
    const { comparisons, tolerated } = this.target.syntax;
    const isBare = this.isCrunched && comparisons > 0 && test.operator === "<>" && numberIn(test.right) === 0;
    const then = this.isCrunched || tolerated.includes("THEN") ? "" : "THEN ";
    return `IF${this.gap}${this.term(isBare ? test.left : test)}${this.gap}${then}`;
  }

  /** Spells a keyword, with the rest of its statement if there is any. */
  statement(word: string, rest = ""): string {
    return this.keyword(word) + (rest && this.gap + rest);
  }

  /** Spells an op as a statement. A number becomes a PRINT of its own, and other items of PRINT are left out. */
  op(op: Op): string {
    switch (op.kind) {
      case "let": {
        const assignment = `${this.term(op.target)}=${this.term(op.value)}`;
        return this.isCrunched ? assignment : this.statement("LET", assignment);
      }
      case "input":
        return this.statement("INPUT", (op.prompt && `"${op.prompt}"`) + this.term(op.target));
      case "number": {
        const width = this.target.printing.widthItems ? `#${this.term(op.width)},` : "";
        return this.statement("PRINT", `${width}${this.term(op.value)},`);
      }
      case "branch": {
        const value = this.term(op.test.left, ATOM);
        return this.guard(op.test) + this.statement("GOTO", (op.isGuess ? `${value}-${value}+` : "") + blankFor(op.to));
      }
      case "goto":
      case "gosub":
        return this.statement(op.kind.toUpperCase(), blankFor(op.to));
      case "table":
        return this.statement("GOTO", `${blankFor("base")}+${this.term(op.value, ATOM)}*${blankFor("stride")}`);
      case "return":
        return this.statement("RETURN");
      case "end":
        return this.statement(this.target.syntax.tolerated.includes("END") ? "STOP" : "END");
      default:
        return "";
    }
  }
}
