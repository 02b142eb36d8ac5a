import { IN_QBASIC, remarkOn } from "../language/foreign.js";
import { TAB } from "../language/keywords.js";
import { hasFractions, isWhole, kindOfType, type ValueKind, type ValueType } from "../language/numbers.js";
import { isComparison, workingType } from "../language/operators.js";
import { FREE_ARRAY, type Signature, type Vocabulary } from "../language/vocabulary.js";
import { type Chain, type Expression, type Link, type Reference, SyntaxFault } from "../parser/tree.js";
import { unbracketed } from "../parser/walk.js";
import { type Edit, replacing, type Span, whereIs } from "../text/source.js";
import { closest, MOST_SUGGESTIONS, suggesting } from "../text/spelling.js";
import { counted, oneTo } from "../text/wording.js";
import type { Bindings } from "./bindings.js";
import { MOST_IMPLIED_DIMENSIONS } from "./names.js";
import type { Meaning, Procedure } from "./symbols.js";

const mismatch = (span: Span, message: string): SyntaxFault => new SyntaxFault("type-mismatch", span, message);

/** Finds and records the types of expressions, and throws a SyntaxFault for the first wrong type, argument or subscript. */
export class ExpressionTypes {
  private suggestionsMade = 0;

  constructor(
    private readonly bindings: Bindings,
    private readonly vocabulary: Vocabulary,
  ) {}

  /** Any number can be converted to any other, so only the kind must match. */
  expect(wanted: ValueKind, expression: Expression): ValueType {
    const type = this.typeOf(expression);
    const found = kindOfType(type);
    if (found !== wanted) throw mismatch(expression, `a ${wanted} is needed here, but this is a ${found}`);
    return type;
  }

  /** In an item of PRINT, a "+" between a text and a number is probably meant as ";", and the fault says so. */
  typeOf(expression: Expression, isPrinted = false): ValueType {
    switch (expression.kind) {
      case "number":
      case "string":
        return expression.type;
      case "brackets":
        return this.typeOf(expression.inner);
      case "unary": {
        const type = this.expect("number", expression.operand);
        const needsWhole = expression.operator === "NOT" && !isWhole(type);
        return this.bindings.recordType(expression, needsWhole ? this.bindings.numbers.whole : type);
      }
      case "chain":
        return this.typeOfChain(expression, isPrinted);
      case "name":
        return this.typeOfName(expression);
    }
  }

  private typeOfName(reference: Reference): ValueType {
    const meaning = this.bindings.meaningOf(reference);
    if (meaning.kind === "constant") return meaning.type;
    if (meaning.kind === "label") return this.bindings.numbers.whole;
    if (meaning.kind === "procedure" && meaning.result) {
      this.callProcedure(meaning, reference.args ?? [], reference);
      return meaning.result.symbol.type;
    }
    if (meaning.kind !== "function") return this.typeOfStorage(reference);
    const range = randomRangeIn(reference, this.bindings);
    if (!range) return this.bindings.recordType(reference, this.call(meaning.word, reference.args ?? [], reference));
    for (const part of [range.sides, ...range.rest.map(({ operand }) => operand)]) this.expect("number", part);
    return this.bindings.numbers.whole;
  }

  callProcedure(procedure: Procedure, args: readonly (Expression | undefined)[], span: Span): void {
    const { parameters, definition } = procedure;
    if (args.length !== parameters.length || args.includes(undefined)) {
      const given = args.filter((argument) => argument).length;
      const message = `${procedure.title}, at ${whereIs(definition.line)}, takes ${counted(parameters.length, "value")}, not ${given}`;
      throw new SyntaxFault("arguments", span, message);
    }
    parameters.forEach(({ symbol: { kind, name, type } }, index) => {
      const argument = args[index] as Expression;
      const array =
        argument.kind === "name" && argument.args?.length === 0 ? this.bindings.meaningOf(argument) : undefined;
      if (kind === "variable") this.expect(kindOfType(type), argument);
      else if (array?.kind === "unknown") this.typeOf(argument);
      else if (array?.kind !== "array" || array.type !== type) {
        const isSameKind = array?.kind === "array" && kindOfType(array.type) === kindOfType(type);
        const wanted = isSameKind ? "its own type" : `${kindOfType(type)}s`;
        throw mismatch(argument, `${name}() needs a whole array of ${wanted}, written with empty brackets`);
      }
    });
  }

  typeOfStorage(reference: Reference): ValueType {
    const meaning = this.bindings.meaningOf(reference);
    if (meaning.kind === "variable") return meaning.type;
    if (meaning.kind === "constant" || meaning.kind === "procedure") {
      const what = meaning.kind === "constant" ? "constant" : meaning.word;
      const message = `${meaning.name} is the ${what} at ${whereIs(meaning.definition.line)}, so it cannot be given a value here`;
      throw new SyntaxFault("declaration", reference, message);
    }
    const { name, args } = reference;
    if (!args) throw new SyntaxFault("subscripts", reference, `${name} needs a subscript, as in ${name}(1)`);
    if (meaning.kind !== "array") throw this.unknownArray(reference, meaning);
    const { mostDimensions } = this.bindings.syntax.arrays;
    if (args.length < 1 || args.length > mostDimensions) {
      throw new SyntaxFault("subscripts", reference, `the array ${name} needs ${oneTo(mostDimensions)} subscripts`);
    }
    if (meaning.dimensions.size === 0 && args.length > MOST_IMPLIED_DIMENSIONS) {
      const message = `the array ${name} needs a DIM, since it has ${args.length} dimensions`;
      throw new SyntaxFault("subscripts", reference, message, { mendedBy: "DIM" });
    }
    if (!meaning.dimensions.has(args.length)) {
      const [allowed = 1] = meaning.dimensions;
      const message = `the array ${name} takes ${counted(allowed, "subscript")}, not ${args.length}`;
      throw new SyntaxFault("subscripts", reference, message, name === FREE_ARRAY.name ? {} : { mendedBy: "DIM" });
    }
    for (const subscript of args) this.expect("number", subscript);
    return meaning.type;
  }

  /** Checks an argument that must be the name of a whole array. */
  typeOfArray(argument: Expression): ValueType {
    if (argument.kind !== "name" || argument.args?.length)
      throw mismatch(argument, "the name of an array is needed here");
    const meaning = this.bindings.meaningOf(argument);
    if (meaning.kind !== "array") throw this.unknownArray(argument, meaning);
    return meaning.type;
  }

  /** Checks the arguments of a built-in or added word, and returns the type of its result. */
  call(word: Signature, args: readonly (Expression | undefined)[], span: Span): ValueType {
    const { name, parameters = [], optional = 0, help } = word;
    if (!word.allowsGaps && args.includes(undefined))
      throw new SyntaxFault("arguments", span, `${name} needs a value before each comma`);
    if (args.length > parameters.length || args.length < parameters.length - optional) {
      const count = (optional > 0 ? `${parameters.length - optional} to ` : "") + counted(parameters.length, "value");
      const message = `${name} takes ${count}, not ${args.length}${help ? `; write ${help.syntax}` : ""}`;
      if (name === "RND" && args.length === 0 && !word.isAdded) {
        const advice = `${message}, since alone it is a fraction, and is ${IN_QBASIC}`;
        throw new SyntaxFault("foreign-word", span, advice, { mendedBy: name });
      }
      // Without brackets, it would be a variable if some line assigned it.
      throw new SyntaxFault("arguments", span, message, args.length === 0 ? { mendedBy: name } : {});
    }
    const skipped = word.optionalFirst ? parameters.length - args.length : 0;
    const [first = "string"] = args.map((argument, index) => {
      if (!argument) return undefined;
      if (index === 0 && word.takesArray) return this.typeOfArray(argument);
      const wanted = parameters[skipped + index] === "string" ? "string" : "number";
      return wanted === "string" && word.takesCodes ? this.typeOf(argument) : this.expect(wanted, argument);
    });
    if (word.whenLong && args[0]) this.bindings.recordType(args[0], first);
    const { result = "number" } = word;
    const { small, usual } = this.bindings.numbers;
    if (typeof result === "function") return result(first === "string" ? usual : first);
    return result === "number" ? small : result;
  }

  private unknownArray({ name, at }: Reference, meaning: Meaning): SyntaxFault {
    const { functions } = this.vocabulary;
    const span = { at, end: at + name.length };
    const fault = (message: string, fix?: Edit): SyntaxFault =>
      new SyntaxFault("unknown-name", span, message, { mendedBy: "DIM", fix });
    if (meaning.kind === "tab") return fault(`${name} works only as an item of its own: ${TAB.syntax}`);
    const foreign = (message: string): SyntaxFault =>
      new SyntaxFault("foreign-word", span, message, { mendedBy: "DIM" });
    if (functions.has(name)) {
      const message = `${name} is a function, so it cannot be given a value`;
      return name === "MID$" ? foreign(`${message}; that statement is ${IN_QBASIC}`) : fault(message);
    }
    const { procedures, main } = this.bindings;
    if (procedures.has(name)) return fault(`${name} is a SUB, so it gives no value; make it a FUNCTION`);
    if (main.arrays.has(name))
      return fault(`${name} is an array of the main program; to use it here, write SHARED ${name}()`);
    const remark = remarkOn(name, this.vocabulary, "function");
    if (remark) return foreign(remark);
    const suggests = this.suggestionsMade++ < MOST_SUGGESTIONS;
    const names = suggests ? [...functions.keys(), ...procedures.keys(), ...main.arrays.keys()] : [];
    const meant = closest(name, names);
    return fault(`${name} is not a function, and no DIM makes it an array${suggesting(meant)}`, replacing(span, meant));
  }

  private typeOfChain({ first, links }: Chain, isPrinted: boolean): ValueType {
    let left = this.typeOf(first);
    for (const link of links) {
      const { operator } = link;
      const right = this.typeOf(link.operand);
      const compares = isComparison(operator);
      if (!compares && operator !== "+" && (left === "string" || right === "string")) {
        const advice = '; compare each side, as in A$ = "y" OR A$ = "Y", or in a CASE list them with commas';
        const joinsConditions = operator === "OR" || operator === "AND";
        throw mismatch(link, `"${operator}" works on numbers, not on a string${joinsConditions ? advice : ""}`);
      }
      const isMixed = kindOfType(left) !== kindOfType(right);
      if (isMixed && isPrinted && !compares) {
        const message = 'a string cannot be added to a number; to print both, write ";" in place of "+"';
        const fix = replacing({ at: link.at, end: link.at + 1 }, ";");
        throw new SyntaxFault("type-mismatch", link, message, { fix });
      }
      if (isMixed) {
        const verb = compares ? "compared with" : "added to";
        const message = `a string cannot be ${verb} a number; put text in quotes, or convert with STR$() or VAL()`;
        throw mismatch(link, message);
      }
      if (compares) left = this.bindings.numbers.small;
      else if (left !== "string" && right !== "string")
        left = workingType(operator, left, right, this.bindings.numbers);
      this.bindings.recordType(link, left);
    }
    return left;
  }
}

/** The idiom `INT(RND * sides + k)`, which is how other BASICs spell `RND(sides) + k`. */
interface RandomRange {
  readonly random: Signature;
  readonly at: number;
  readonly sides: Expression;
  /** The terms that are added to the product or subtracted from it. */
  readonly rest: readonly Link[];
}

function productIn(expression: Expression, bindings: Bindings): RandomRange | undefined {
  const chain = unbracketed(expression);
  if (chain.kind !== "chain") return undefined;
  const [link, ...rest] = chain.links as [Link, ...Link[]];
  if (!rest.every(isSum)) return undefined;
  if (isSum(link)) {
    const inner = productIn(chain.first, bindings);
    return inner && { ...inner, rest: [...inner.rest, ...chain.links] };
  }
  if (link.operator !== "*") return undefined;
  const product = (bare: Expression, sides: Expression): RandomRange | undefined => {
    const random = bare.kind === "name" && !bare.args ? bindings.builtInNamed("RND", bare) : undefined;
    return random && { random, at: bare.at, sides, rest };
  };
  return product(chain.first, link.operand) ?? product(link.operand, chain.first);
}

const isSum = ({ operator }: Link): boolean => operator === "+" || operator === "-";

export function randomRangeIn(call: Reference, bindings: Bindings): RandomRange | undefined {
  if (hasFractions(bindings.numbers)) return undefined;
  const [argument] = call.args?.length === 1 && bindings.builtInNamed("INT", call) ? call.args : [];
  return argument && productIn(argument, bindings);
}
