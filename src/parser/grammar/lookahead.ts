import type { BaseParser, ILookaheadStrategy, IProduction, IToken, Rule } from "chevrotain";
import { Alternation, LLkLookaheadStrategy, NonTerminal, Option, Repetition, Terminal } from "chevrotain";
import { getOrAdd } from "../../text/search.js";

type Choosing = ILookaheadStrategy["buildLookaheadForAlternation"];
type Testing = ILookaheadStrategy["buildLookaheadForOptional"];
type Peeking = BaseParser & { LA(distance: number): IToken };

/** The kinds of decision that `Parser` lets a rule make. */
const DECISIONS = { Alternation, Option, Repetition };
type Decision = keyof typeof DECISIONS;

/** Stands in a FIRST set, which lists the indexes of the token types that can start a production, for no token. */
const EMPTY = -1;

const partsOf = (production?: IProduction): readonly IProduction[] => (production as Partial<Rule>).definition ?? [];

function decisionIn(parts: readonly IProduction[], kind: Decision, index: number): IProduction | undefined {
  for (const part of parts) {
    if (part instanceof DECISIONS[kind] && part.idx === index) return part;
    const inner = part instanceof NonTerminal ? undefined : decisionIn(partsOf(part), kind, index);
    if (inner) return inner;
  }
  return undefined;
}

const firstOfRules = new Map<Rule, readonly number[]>();

function firstOf(production: IProduction): readonly number[] {
  if (production instanceof Terminal) {
    const { tokenTypeIdx = 0, categoryMatches = [] } = production.terminalType;
    return [tokenTypeIdx, ...categoryMatches];
  }
  if (production instanceof NonTerminal)
    return getOrAdd(firstOfRules, production.referencedRule, () => firstOfAll(partsOf(production)));
  if (production instanceof Alternation) return production.definition.flatMap(firstOf);
  const first = firstOfAll(partsOf(production));
  return production instanceof Option || production instanceof Repetition ? [...first, EMPTY] : first;
}

function firstOfAll(sequence: readonly IProduction[]): readonly number[] {
  if (!sequence[0]) return [EMPTY];
  const first = firstOf(sequence[0]);
  return first.includes(EMPTY) ? first.filter((type) => type !== EMPTY).concat(firstOfAll(sequence.slice(1))) : first;
}

/** Makes the test of whether a sequence can start with a type of token. */
function testOf(sequence: readonly IProduction[]): (type: number) => boolean {
  const first = new Set(firstOfAll(sequence));
  return first.has(EMPTY) ? () => true : (type) => first.has(type);
}

/**
 * Chooses by one token, as chevrotain's own strategy does with a lookahead of 1, and inherits its validation. It exists
 * because chevrotain's general search takes longer than a short run.
 */
export class OneTokenLookahead extends LLkLookaheadStrategy {
  override buildLookaheadForAlternation(...[{ rule, prodOccurrence }]: Parameters<Choosing>): ReturnType<Choosing> {
    let tests: ReturnType<typeof testOf>[] | undefined;
    return function (this: BaseParser, alternatives) {
      tests ??= partsOf(decisionIn(rule.definition, "Alternation", prodOccurrence)).map((each) => testOf([each]));
      const type = (this as Peeking).LA(1).tokenTypeIdx;
      for (let index = 0; index < tests.length; index++) {
        if (tests[index]?.(type) && alternatives?.[index]?.GATE?.call(this) !== false) return index;
      }
      return undefined;
    };
  }

  override buildLookaheadForOptional(...[decision]: Parameters<Testing>): ReturnType<Testing> {
    const { rule, prodType, prodOccurrence } = decision;
    let test: ReturnType<typeof testOf> | undefined;
    return function (this: BaseParser) {
      test ??= testOf(partsOf(decisionIn(rule.definition, prodType as Decision, prodOccurrence)));
      return test((this as Peeking).LA(1).tokenTypeIdx);
    };
  }
}
