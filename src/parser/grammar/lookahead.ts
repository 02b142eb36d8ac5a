import {
  Alternation,
  type BaseParser,
  type ILookaheadStrategy,
  type IProduction,
  type IToken,
  LLkLookaheadStrategy,
  NonTerminal,
  Option,
  Repetition,
  type Rule,
  Terminal,
} from "chevrotain";

type Choosing = ILookaheadStrategy["buildLookaheadForAlternation"];
type Testing = ILookaheadStrategy["buildLookaheadForOptional"];
type Peeking = BaseParser & { LA(distance: number): IToken };

/** The kinds of decision that `Parser` lets a rule make. */
const DECISIONS = { Alternation, Option, Repetition };
type Decision = keyof typeof DECISIONS;

/** The FIRST set of a production: the indexes of the token types that can start it. */
interface FirstSet {
  readonly types: Set<number | undefined>;
  mayBeEmpty: boolean;
}

const partsOf = (production?: IProduction): readonly IProduction[] => (production as Partial<Rule>).definition ?? [];

function decisionIn(parts: readonly IProduction[], kind: Decision, index: number): IProduction | undefined {
  for (const part of parts) {
    if (part instanceof DECISIONS[kind] && part.idx === index) return part;
    const inner = part instanceof NonTerminal ? undefined : decisionIn(partsOf(part), kind, index);
    if (inner) return inner;
  }
  return undefined;
}

/**
 * Chooses by one token, as chevrotain's own strategy does with a lookahead of 1, and inherits its validation. It exists
 * because chevrotain's general search takes longer than a short run.
 */
export class OneTokenLookahead extends LLkLookaheadStrategy {
  private readonly ofRules = new Map<Rule, FirstSet>();

  constructor() {
    super({ maxLookahead: 1 });
  }

  private firstSetOf(production: IProduction): FirstSet {
    if (production instanceof Terminal) {
      const { tokenTypeIdx, categoryMatches = [] } = production.terminalType;
      return { types: new Set([tokenTypeIdx, ...categoryMatches]), mayBeEmpty: false };
    }
    if (production instanceof NonTerminal) {
      const rule = production.referencedRule;
      const first = this.ofRules.get(rule) ?? this.firstSetOfAll(rule.definition);
      this.ofRules.set(rule, first);
      return first;
    }
    if (production instanceof Alternation) {
      const each = production.definition.map((alternative) => this.firstSetOf(alternative));
      return {
        types: new Set(each.flatMap(({ types }) => [...types])),
        mayBeEmpty: each.some(({ mayBeEmpty }) => mayBeEmpty),
      };
    }
    const first = this.firstSetOfAll(partsOf(production));
    first.mayBeEmpty ||= production instanceof Option || production instanceof Repetition;
    return first;
  }

  private firstSetOfAll(sequence: readonly IProduction[]): FirstSet {
    const types: FirstSet["types"] = new Set();
    for (const part of sequence) {
      const first = this.firstSetOf(part);
      for (const type of first.types) types.add(type);
      if (!first.mayBeEmpty) return { types, mayBeEmpty: false };
    }
    return { types, mayBeEmpty: true };
  }

  override buildLookaheadForAlternation(...[{ rule, prodOccurrence }]: Parameters<Choosing>): ReturnType<Choosing> {
    const find = (): FirstSet[] =>
      partsOf(decisionIn(rule.definition, "Alternation", prodOccurrence)).map((each) => this.firstSetOf(each));
    let firstSets: FirstSet[] | undefined;
    return function (this: BaseParser, alternatives) {
      firstSets ??= find();
      const type = (this as Peeking).LA(1).tokenTypeIdx;
      for (let index = 0; index < firstSets.length; index++) {
        const { types, mayBeEmpty } = firstSets[index] as FirstSet;
        if ((mayBeEmpty || types.has(type)) && alternatives?.[index]?.GATE?.call(this) !== false) return index;
      }
      return undefined;
    };
  }

  override buildLookaheadForOptional(
    ...[{ rule, prodType, prodOccurrence }]: Parameters<Testing>
  ): ReturnType<Testing> {
    const find = (): FirstSet =>
      this.firstSetOfAll(partsOf(decisionIn(rule.definition, prodType as Decision, prodOccurrence)));
    let first: FirstSet | undefined;
    return function (this: BaseParser) {
      first ??= find();
      return first.mayBeEmpty || first.types.has((this as Peeking).LA(1).tokenTypeIdx);
    };
  }
}
