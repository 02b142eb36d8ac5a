import type { Numbers, NumberType, Value, ValueType } from "../language/numbers.js";
import { describeOverflow, isWhole, NUMBER_TYPES, widened } from "../language/numbers.js";
import { calculate, isComparison, type Operator, operationOf, workingType } from "../language/operators.js";
import { type Expression, type Link, type Reference, SyntaxFault } from "../parser/tree.js";
import { isWithin } from "../text/bounds.js";
import { compareByCodePoint, isCharacterCode, isLongerThan, notACharacterCode } from "../text/characters.js";
import { fromCodePage } from "../text/encoding.js";
import { LIMITS } from "../text/limits.js";
import type { Span } from "../text/source.js";
import { withCommas } from "../text/wording.js";
import type { Meaning } from "./symbols.js";

const NOT_CONSTANT = "a constant is made of literals, earlier constants, operators and CHR$";

export interface Folded {
  readonly type: ValueType;
  readonly value: Value;
}

function rounded({ type, value: exact }: Folded, span: Span): Folded {
  if (type === "string") return { type, value: exact };
  const value = NUMBER_TYPES[type].narrow(Number(exact));
  if (value === undefined) throw new SyntaxFault("overflow", span, describeOverflow(type));
  return { type, value };
}

/** Works out expressions before the run. It throws a SyntaxFault for one that is not constant, or that fails. */
export class ConstantFolder {
  constructor(
    private readonly meaningOf: (reference: Reference) => Meaning,
    private readonly numbers: Numbers,
  ) {}

  fold(expression: Expression): Folded {
    return rounded(this.unrounded(expression), expression);
  }

  /** Arithmetic on singles keeps its extra digits, as it does in a run. */
  private unrounded(expression: Expression): Folded {
    switch (expression.kind) {
      case "number":
      case "string":
        return { type: expression.type, value: expression.value };
      case "brackets":
        return this.unrounded(expression.inner);
      case "name":
        return this.named(expression);
      case "unary": {
        const { type, value } = this.number(expression.operand);
        if (expression.operator !== "NOT") return this.calculated(expression.operator, type, 0, value, expression);
        if (this.numbers.truth > 0) return this.whole(Number(value === 0));
        return this.calculated("XOR", this.numbers.whole, value, -1, expression);
      }
      case "chain":
        return expression.links.reduce((left, link) => this.apply(left, link), this.unrounded(expression.first));
    }
  }

  foldAs(expression: Expression, type: NumberType): Folded & { readonly value: number } {
    return { type, value: Number(rounded({ type, value: this.number(expression).value }, expression).value) };
  }

  private number(expression: Expression): { readonly type: NumberType; readonly value: number } {
    const { type, value } = this.unrounded(expression);
    if (type !== "string") return { type, value: Number(value) };
    throw new SyntaxFault("type-mismatch", expression, "a number is needed here, but this is a string");
  }

  private whole(value: number): Folded {
    return { type: this.numbers.small, value };
  }

  private calculated(operator: Operator, type: NumberType, a: number, b: number, span: Span): Folded {
    const wide = widened(type, this.numbers);
    const value = calculate(operationOf(operator, type), isWhole(wide) ? wide : "double", a, b);
    if (typeof value !== "number") throw new SyntaxFault(value.code, span, value.message);
    if (isComparison(operator)) return this.whole(value && this.numbers.truth);
    return { type: isWithin(value, NUMBER_TYPES[type]) ? type : wide, value };
  }

  private named(reference: Reference): Folded {
    const meaning = this.meaningOf(reference);
    if (meaning.kind === "constant") return { type: meaning.type, value: meaning.value };
    const word = meaning.kind === "function" && !meaning.word.isAdded ? meaning.word : undefined;
    if (word?.constant !== undefined && !reference.args?.length) return this.whole(word.constant);
    const [argument, extra] = reference.args ?? [];
    if (word?.name !== "CHR$" || !argument || extra) {
      const mayBeConstant = meaning.kind === "unknown" && !reference.args;
      throw new SyntaxFault("declaration", reference, NOT_CONSTANT, mayBeConstant ? { mendedBy: "CONST" } : {});
    }
    const code = this.foldAs(argument, this.numbers.whole).value;
    if (isCharacterCode(code))
      return { type: "string", value: String.fromCodePoint(fromCodePage(code, word.codePage)) };
    throw new SyntaxFault("bad-value", reference, notACharacterCode(word.name, code));
  }

  private apply(left: Folded, link: Link): Folded {
    const { operator } = link;
    const right = this.unrounded(link.operand);
    if (left.type !== "string" && right.type !== "string") {
      const type = workingType(operator, left.type, right.type, this.numbers);
      const side = (each: Folded): number => Number((isComparison(operator) ? rounded(each, link) : each).value);
      return this.calculated(operator, type, side(left), side(right), link);
    }
    if (left.type !== right.type || (operator !== "+" && !isComparison(operator))) {
      throw new SyntaxFault("type-mismatch", link, `"${operator}" cannot take these two values`);
    }
    const [a, b] = [String(left.value), String(right.value)];
    if (operator !== "+") return this.calculated(operator, "long", compareByCodePoint(a, b), 0, link);
    if (!isLongerThan(a + b, LIMITS.lineLength)) return { type: "string", value: a + b };
    const message = `a constant is longer than the limit of ${withCommas(LIMITS.lineLength)} characters`;
    throw new SyntaxFault("limit", link, message);
  }
}
