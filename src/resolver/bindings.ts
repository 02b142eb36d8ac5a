import type { Dialect } from "../language/dialect.js";
import { kindOfType, type Numbers, type ValueKind, type ValueType } from "../language/numbers.js";
import type { Signature } from "../language/vocabulary.js";
import type { Bound, Expression, Link, ParsedLine, PrintItem, Reference, Statement } from "../parser/tree.js";
import { unbracketed, visitAll } from "../parser/walk.js";
import { addTo } from "../text/search.js";
import type {
  ArraySymbol,
  BuiltIn,
  Constant,
  Meaning,
  Procedure,
  Site,
  Slots,
  Storage,
  Stored,
  Variable,
} from "./symbols.js";
import { Scope } from "./symbols.js";

/** How every variable and array starts. */
const UNUSED = { definition: undefined, firstRead: undefined, isShared: false };

/** What each name and line number in a program means. Later passes ask this, and never look at spelling. */
export class Bindings {
  readonly main = new Scope();
  /** The main program's scope comes first, and then each procedure's. */
  readonly scopes: Scope[] = [this.main];
  readonly procedures = new Map<string, Procedure>();
  /** The plain variables that a DIM names, and where. */
  readonly declarations = new Map<Variable, Site>();
  /** The symbols whose declarations fix their types, whatever the default. */
  readonly explicitlyTyped = new Set<Stored | Constant>();
  /** The lower bounds of arrays, in a dialect where they are constants. */
  readonly lowerBounds = new Map<Bound, number>();
  /** What OPTION BASE has set. */
  arrayBase = 0;
  /** The built-in and added words that the program uses. */
  readonly words = new Map<Signature, BuiltIn>();
  /** The variables and arrays that each line passes to a procedure which may change them. */
  readonly changedArguments = new Map<ParsedLine, Stored[]>();
  /** The types of PRINT's items that are not literals, up to each statement's first fault. */
  readonly itemTypes = new Map<PrintItem, ValueType>();
  /** Most names are the main program's variables, which are left out of this to save room. */
  private readonly meanings = new Map<Expression, Meaning>();
  /** Only the types that differ from the usual one are kept, for the same reason. */
  private readonly types = new Map<Expression | Link, ValueType>();
  private readonly enclosures = new Map<Statement, { readonly inner: Scope; readonly outer: Scope }>();
  private uses: Map<Meaning, Site[]> | undefined;

  constructor(
    private readonly lines: readonly ParsedLine[],
    readonly slots: Slots,
    readonly numbers: Numbers,
    readonly syntax: Dialect["syntax"],
  ) {}

  /** The type checker calls this for each expression and link, and gets the type back. */
  recordType(node: Expression | Link, type: ValueType): ValueType {
    if (type !== this.numbers.usual) this.types.set(node, type);
    return type;
  }

  /** The type of a call or an operation, or of a chain up to and including a link. */
  typeOf(node: Expression | Link): ValueType {
    return this.types.get(node) ?? this.numbers.usual;
  }

  /** Whether an item of PRINT is a number or a string. A TAB is neither, and nor is an item with a fault. */
  kindOfItem(item: PrintItem | undefined): ValueKind | undefined {
    const type = item?.kind === "value" && ("type" in item.value ? item.value.type : this.itemTypes.get(item));
    return type ? kindOfType(type) : undefined;
  }

  /** Makes a variable. One without a name is a temporary. */
  newVariable(scope: Scope, type: ValueType, name = ""): Variable {
    const slot = this.slotFor(scope, kindOfType(type), type, name);
    const isStatic = scope.isStatic && name !== "";
    return this.kept({ kind: "variable", name, type, scope, slot, isStatic, ...UNUSED });
  }

  newArray(scope: Scope, type: ValueType, name: string, needsDim: boolean): ArraySymbol {
    const slot = this.slotFor(scope, "array", type, name);
    const shape = { needsDim, defaultBounds: undefined, dimensions: new Set<number>(), base: this.arrayBase };
    return this.kept({ kind: "array", name, type, scope, slot, isStatic: scope.isStatic, ...UNUSED, ...shape });
  }

  /** Makes a carrier for a parameter or a result. Its slot is outside the call's frame, so it survives the return. */
  newCarrier<Carried extends Stored>(symbol: Carried): Carried {
    const slot = this.slots.fresh(symbol.kind === "array" ? "array" : kindOfType(symbol.type));
    return { ...symbol, name: "", definition: undefined, slot };
  }

  private slotFor(scope: Scope, storage: Storage, type: ValueType, name: string): number {
    return scope.procedure || name === "" ? this.slots.fresh(storage) : this.slots.global(storage, type, name);
  }

  private kept<Kept extends Stored>(symbol: Kept): Kept {
    if (symbol.scope.procedure && !symbol.isStatic) symbol.scope.locals.push(symbol);
    return symbol;
  }

  /** Notes that a statement, which stands in `outer`, opens a procedure. */
  enclose(head: Statement, { scope }: Procedure, outer: Scope): void {
    this.enclosures.set(head, { inner: scope, outer });
  }

  /** Returns a statement's scope during a walk through the lines, given the scope after the previous statement. */
  scopeAt(statement: Statement, before: Scope): Scope {
    const isHead = statement.kind === "procedure" || statement.kind === "define";
    return (isHead && this.enclosures.get(statement)?.inner) || before;
  }

  scopeAfter(statement: Statement, scope: Scope): Scope {
    if (statement.kind === "define") return this.enclosures.get(statement)?.outer ?? this.main;
    return statement.kind === "end-sub" || statement.kind === "end-function" ? this.main : scope;
  }

  bind(node: Expression, meaning: Meaning): void {
    if (node.kind !== "name" || this.main.variables.get(node.name) !== meaning) this.meanings.set(node, meaning);
  }

  /** Every name has a meaning. A number has one if it names a line that exists. */
  meaningOf(node: Reference): Meaning;
  meaningOf(node: Expression): Meaning | undefined;
  meaningOf(node: Expression): Meaning | undefined {
    return this.meanings.get(node) ?? (node.kind === "name" ? this.main.variables.get(node.name) : undefined);
  }

  /** Every place that names the symbol, in the order in which the lines run. A line's own number is not among them. */
  usesOf(meaning: Meaning): readonly Site[] {
    this.uses ??= this.findUses();
    return this.uses.get(meaning) ?? [];
  }

  private findUses(): Map<Meaning, Site[]> {
    const uses = new Map<Meaning, Site[]>();
    for (const line of this.lines) {
      for (const statement of line.statements) {
        visitAll(statement, (node) => {
          const meaning = this.meaningOf(node);
          if (meaning) addTo(uses, meaning, siteOf(line, node));
        });
      }
    }
    return uses;
  }

  /** The built-in function that the expression calls, if it has this name and no extension has replaced it. */
  builtInNamed(name: string, expression: Expression): Signature | undefined {
    const meaning = expression.kind === "name" && expression.name === name ? this.meaningOf(expression) : undefined;
    return meaning?.kind === "function" && !meaning.word.isAdded ? meaning.word : undefined;
  }

  /** Returns n if the PRINT item is `TAB(n)`. */
  tabColumnOf(item: PrintItem): Expression | undefined {
    const value = item.kind === "value" ? unbracketed(item.value) : undefined;
    const isTab = value?.kind === "name" && value.args?.length === 1 && this.meaningOf(value).kind === "tab";
    return isTab ? value.args[0] : undefined;
  }
}

/** The place of a name without its brackets, or of a number. */
export function siteOf(line: ParsedLine, node: Expression): Site {
  const hasBrackets = node.kind === "name" && node.args !== undefined;
  return { line, span: hasBrackets ? { at: node.at, end: Math.min(node.end, node.at + node.name.length) } : node };
}
