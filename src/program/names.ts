import { TAB } from "../syntax/keywords.js";
import type { Expression, ParsedLine, PrintItem, Reference } from "../syntax/tree.js";
import { type Signature, typeOfName, type ValueType, type Vocabulary } from "../syntax/vocabulary.js";
import { targetOf } from "../syntax/walk.js";

/** The array that needs no DIM, and its last subscript. */
export const FREE_ARRAY = { name: "@", bound: 65_535 } as const;

/** The bound of an array with a one-letter name that no DIM names. */
export const DEFAULT_BOUND = 10;

/** Names that were taken before this program ran, as happens at a prompt. */
export interface TakenNames {
  readonly variables: Iterable<string>;
  readonly arrays: Iterable<readonly [name: string, dimensions: number]>;
}

/** What each name means in one program. A program takes a built-in's name by assigning it or by DIM. */
export class Names<Word extends Signature = Signature> {
  readonly assigned: Set<string>;
  /** For each array that a DIM names, how many dimensions its DIMs give it. */
  readonly dimensioned = new Map<string, Set<number>>();

  constructor(
    lines: readonly ParsedLine[],
    readonly vocabulary: Vocabulary<Word>,
    taken?: TakenNames,
  ) {
    this.assigned = new Set(taken?.variables);
    for (const [name, dimensions] of taken?.arrays ?? []) this.addArray(name, dimensions);
    for (const { statements } of lines) {
      for (const statement of statements) {
        const target = targetOf(statement);
        if (target && !target.args) this.assigned.add(target.name);
        if (statement.kind === "dim") this.addArray(statement.target.name, statement.target.args?.length ?? 1);
      }
    }
  }

  private addArray(name: string, dimensions: number): void {
    this.dimensioned.set(name, (this.dimensioned.get(name) ?? new Set<number>()).add(dimensions));
  }

  get taken(): TakenNames {
    const arrays = [...this.dimensioned].flatMap(([name, counts]) =>
      [...counts].map((count) => [name, count] as const),
    );
    return { variables: this.assigned, arrays };
  }

  /** The function that a reference calls, or undefined if it is a variable or a cell. */
  functionOf({ name, args }: Reference): Word | undefined {
    const word = this.vocabulary.functions.get(name);
    return word && !(args ? this.dimensioned : this.assigned).has(name) ? word : undefined;
  }

  /** The parser makes a command only of a word that the vocabulary has. */
  commandNamed(name: string): Word {
    const word = this.vocabulary.statements.get(name);
    if (!word) throw new RangeError(`${name} was parsed with another vocabulary`);
    return word;
  }

  isTab({ name, args }: Reference): boolean {
    return name === TAB.words[0] && args !== undefined && !this.dimensioned.has(name);
  }

  /** The n of a PRINT item that is `TAB(n)`. */
  tabColumnOf(item: PrintItem): Expression | undefined {
    if (item.kind !== "value" || item.value.kind !== "name" || !this.isTab(item.value)) return undefined;
    return item.value.args?.length === 1 ? item.value.args[0] : undefined;
  }
}

/** The type of an expression that has passed the type check. */
export function typeOf(expression: Expression): ValueType {
  if (expression.kind === "name") return typeOfName(expression.name);
  if (expression.kind !== "chain") return expression.kind === "string" ? "string" : "number";
  return expression.links.at(-1)?.operator === "+" ? typeOf(expression.first) : "number";
}
