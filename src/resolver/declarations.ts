import { typeOfName } from "../language/dialect.js";
import { kindOfType, type ValueType } from "../language/numbers.js";
import { FREE_ARRAY } from "../language/vocabulary.js";
import type { Assignment, Declaration, ParsedLine, Reference, StatementOf } from "../parser/tree.js";
import { SyntaxFault } from "../parser/tree.js";
import { type Span, whereIs } from "../text/source.js";
import { oneTo } from "../text/wording.js";
import { type Bindings, siteOf } from "./bindings.js";
import { ConstantFolder, type Folded } from "./constants.js";
import type { SymbolTable } from "./names.js";
import { type Constant, type Label, type Procedure, Scope, type Stored } from "./symbols.js";

type Head = StatementOf<"procedure" | "define">;

const refusal = (span: Span, message: string): SyntaxFault => new SyntaxFault("declaration", span, message);

/** Makes the symbols that statements declare. Each method throws a SyntaxFault for what cannot be declared. */
export class Declarer {
  private readonly bindings: Bindings;

  constructor(private readonly table: SymbolTable) {
    this.bindings = table.bindings;
  }

  private folder(scope: Scope): ConstantFolder {
    return new ConstantFolder((name) => this.table.value(name, scope, true), this.bindings.numbers);
  }

  /** The type that a name's suffix and its AS give it. */
  private declaredType({ name }: Reference, type: ValueType | undefined, span: Span): ValueType {
    const implied = this.table.spelledType(name);
    if (!type || !/[$%&!#]$/.test(name) || type === implied) return type ?? implied;
    const what = kindOfType(type) === kindOfType(implied) ? "another type of number" : `a ${kindOfType(type)}`;
    throw refusal(span, `${name} ends in ${name.at(-1)}, so it cannot hold ${what}`);
  }

  /** The name under which a declaration's symbol is kept. */
  private nameOf({ name: { name }, type, bounds }: Declaration, scope: Scope): string {
    return type ? this.table.stemOf(name) : this.table.canonical(name, scope, bounds !== undefined);
  }

  /** A symbol that hides an explicitly typed one takes over its stem, so it too must count as explicitly typed. */
  private noteType({ type }: Declaration, symbol: Stored): void {
    if (type || symbol.type !== typeOfName(symbol.name, this.bindings.numbers))
      this.bindings.explicitlyTyped.add(symbol);
  }

  /** Even a procedure that is refused gets a scope, for its body. */
  openProcedure(head: Head, line: ParsedLine): Procedure {
    const scope = new Scope();
    const word = head.kind === "define" || head.isDef ? "DEF" : head.isFunction ? "FUNCTION" : "SUB";
    const { name } = head.name;
    const procedure: Procedure = {
      ...{ kind: "procedure", word, name, title: `${word} ${name}`, scope, definition: siteOf(line, head.name) },
      ...{ parameters: [], result: undefined, isRecursive: false, hasGosub: false, isCalled: false },
    };
    scope.procedure = procedure;
    this.bindings.scopes.push(scope);
    this.bindings.bind(head.name, procedure);
    return procedure;
  }

  procedure(head: Head, procedure: Procedure): void {
    const { name, scope, definition } = procedure;
    if (procedure.word !== "SUB") {
      const symbol = this.table.addVariable(scope, this.table.stemOf(name), head.type ?? this.table.spelledType(name));
      this.bindings.explicitlyTyped.add(symbol);
      procedure.result = { symbol, carrier: symbol };
    }
    const earlier = this.bindings.procedures.get(name);
    if (earlier) throw refusal(head.name, `${name} is already defined at ${whereIs(earlier.definition.line)}`);
    this.bindings.procedures.set(name, procedure);
    for (const parameter of head.parameters) this.parameter(parameter, procedure, definition.line);
    scope.isStatic = head.kind === "procedure" && head.isStatic === true;
    if (name === FREE_ARRAY.name) throw refusal(head.name, `${name} cannot name a procedure`);
    if (head.type && !procedure.result) throw refusal(head, "a SUB gives no value, so it takes no AS; use FUNCTION");
    this.declaredType(head.name, head.type, head);
  }

  private parameter(declaration: Declaration, { scope, parameters, word }: Procedure, line: ParsedLine): void {
    const { name, bounds, isByValue } = declaration;
    const key = this.nameOf(declaration, scope);
    if ((bounds ? scope.arrays : scope.variables).has(key) || name.name === FREE_ARRAY.name) {
      throw refusal(name, `this procedure already has something called ${name.name}`);
    }
    const type = this.declaredType(name, declaration.type, declaration);
    const symbol = bounds ? this.table.addArray(scope, key, type, true) : this.table.addVariable(scope, key, type);
    this.noteType(declaration, symbol);
    symbol.definition = siteOf(line, name);
    for (let count = 1; symbol.kind === "array" && count <= this.bindings.syntax.arrays.mostDimensions; count++)
      symbol.dimensions.add(count);
    this.bindings.bind(name, symbol);
    parameters.push({ symbol, carrier: symbol, isByValue: isByValue || word === "DEF", isChanged: false });
    if (bounds?.length) throw refusal(declaration, `an array parameter has empty brackets, as in ${name.name}()`);
    if (bounds && isByValue) throw refusal(declaration, "an array is always passed by reference, so it takes no BYVAL");
  }

  label(name: Reference, scope: Scope, line: ParsedLine): void {
    const earlier = scope.labels.get(name.name);
    const label: Label = earlier ?? { kind: "label", name: name.name, scope, definition: siteOf(line, name) };
    scope.labels.set(name.name, label);
    this.bindings.bind(name, label);
    if (!earlier) return;
    const message = `the label ${name.name} is already used at ${whereIs(earlier.definition.line)}`;
    throw new SyntaxFault("duplicate-label", name, message);
  }

  constant({ target, value: expression }: Assignment, scope: Scope, line: ParsedLine): void {
    const name = this.table.stemOf(target.name);
    const earlier = scope.constants.get(name) ?? scope.variables.get(name) ?? this.bindings.procedures.get(name);
    const where = earlier?.definition ? ` at ${whereIs(earlier.definition.line)}` : "";
    if (earlier) throw refusal(target, `${name} is already declared${where}`);
    const implied = typeOfName(target.name, this.bindings.numbers);
    let folded: Folded = { type: implied, value: implied === "string" ? "" : 0 };
    // A constant whose value is refused is still declared, so that its uses cause no more errors.
    try {
      const folder = this.folder(scope);
      folded =
        name === target.name || implied === "string" ? folder.fold(expression) : folder.foldAs(expression, implied);
    } finally {
      const constant: Constant = { kind: "constant", name, ...folded, definition: siteOf(line, target) };
      scope.constants.set(name, constant);
      this.bindings.explicitlyTyped.add(constant);
      this.bindings.bind(target, constant);
    }
    this.declaredType(target, folded.type, expression);
  }

  /** Finds or makes the symbol in a scope. */
  private stored(declaration: Declaration, scope: Scope, needsDim: boolean, known: Stored | undefined): Stored {
    const { name, bounds } = declaration;
    const type = this.declaredType(name, declaration.type, declaration);
    const key = this.nameOf(declaration, scope);
    const rival = this.bindings.procedures.get(name.name);
    if (!bounds && scope.constants.has(key)) throw refusal(name, `${name.name} is a constant`);
    if (rival?.result && (!scope.procedure || scope === rival.scope)) {
      throw refusal(name, `${name.name} is already the ${rival.word} at ${whereIs(rival.definition.line)}`);
    }
    if (known && declaration.type && known.type !== type)
      throw refusal(declaration, `${name.name} already holds a ${kindOfType(known.type)}`);
    const symbol =
      known ?? (bounds ? this.table.addArray(scope, key, type, needsDim) : this.table.addVariable(scope, key, type));
    this.noteType(declaration, symbol);
    this.bindings.bind(name, symbol);
    return symbol;
  }

  dimension(declaration: Declaration, { word, isShared }: StatementOf<"dim">, scope: Scope, line: ParsedLine): void {
    const { name, bounds } = declaration;
    if (name.name === FREE_ARRAY.name) throw refusal(declaration, `${name.name} is always there and takes no DIM`);
    const kind = bounds ? "arrays" : "variables";
    const key = this.nameOf(declaration, scope);
    const own = this.table.pausedScope?.[kind].get(key) ?? scope[kind].get(key);
    const known = word === "REDIM" && bounds ? this.table.arrayIn(scope, key) : own;
    const allocates = word === "DIM" || word === "REDIM";
    const symbol = this.stored(declaration, scope, allocates, known);
    if (word === "STATIC") {
      if (!scope.procedure || isShared)
        throw refusal(declaration, "STATIC belongs in a procedure, and takes no SHARED");
      if (known) throw refusal(name, `this procedure already has something called ${name.name}`);
      // The symbol has just been made, so it is the last local.
      if (!symbol.isStatic) scope.locals.pop();
      symbol.isStatic = true;
    }
    if (isShared && scope.procedure)
      throw refusal(declaration, `${word} SHARED belongs in the main program; here, write SHARED`);
    symbol.isShared ||= isShared;
    if (symbol.kind === "variable") {
      this.bindings.declarations.set(symbol, siteOf(line, name));
      return;
    }
    if (!allocates) return;
    const { mostDimensions, anyLowerBound, anyNameImplied } = this.bindings.syntax.arrays;
    // A COMMON, STATIC or SHARED may have named it first.
    symbol.needsDim ||= anyNameImplied;
    symbol.definition ??= siteOf(line, name);
    symbol.dimensions.add(bounds?.length ?? 1);
    if (!bounds?.length || bounds.length > mostDimensions) {
      const message = `${word} needs ${oneTo(mostDimensions)} sizes in brackets, as in ${word} ${name.name}(10)`;
      throw refusal(declaration, message);
    }
    for (const bound of anyLowerBound ? [] : bounds) {
      const lower = bound.lower && this.folder(scope).foldAs(bound.lower, this.bindings.numbers.whole).value;
      if (lower !== undefined && lower < 0) throw refusal(bound, "an array's lower bound cannot be negative");
      if (lower !== undefined) this.bindings.lowerBounds.set(bound, lower);
    }
  }

  /** SHARED makes one of the main program's names visible in a procedure. */
  shared(declaration: Declaration, scope: Scope): void {
    const { name, bounds } = declaration;
    const { main } = this.bindings;
    if (!scope.procedure) {
      const message = "SHARED belongs in a procedure; in the main program, write DIM SHARED";
      throw new SyntaxFault("declaration", declaration, message, { mendedBy: "SUB" });
    }
    if (bounds?.length) throw refusal(declaration, `SHARED takes an array with empty brackets, as in ${name.name}()`);
    const key = this.nameOf(declaration, main);
    const known = bounds ? this.table.arrayIn(main, key) : main.variables.get(key);
    if (bounds && !known && !this.table.needsNoDim(name.name, true)) {
      throw new SyntaxFault("unknown-name", name, `the main program has no DIM for ${name.name}`, { mendedBy: "DIM" });
    }
    const symbol = this.stored(declaration, main, false, known);
    const own = (bounds ? scope.arrays : scope.variables).get(key);
    if (own && own !== symbol) throw refusal(name, `${name.name} is already local to this procedure`);
    if (symbol.kind === "array") scope.arrays.set(key, symbol);
    else scope.variables.set(key, symbol);
  }
}
