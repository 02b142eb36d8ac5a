// What can be told from a program's text: its steps, and which of them belong together.
import { fail } from "./operations.js";

const OPENERS = ["while", "do", "select", "procedure"];
const BRANCHES = ["else-if", "block-else", "case"];
const CLOSERS = ["wend", "loop", "end-if", "end-select", "end-sub", "end-function"];

/** Each member of a list stands as a statement of its own. */
function membersOf(statement) {
  const { members, ...common } = statement;
  return members?.length ? members.map((member) => ({ ...common, member })) : statement;
}

function entriesOf(line) {
  const statements = line.statements.flatMap(membersOf);
  if (line.number !== undefined && statements.every(({ kind }) => kind === "label"))
    statements.push({ kind: "nothing", at: line.text.search(/[^\d ]|$/) });
  return statements.map((statement) => ({ statement, line }));
}

/** Gives each bare NEXT its `ownCounter`, where the loops nest properly. A NEXT under an IF closes nothing. */
function pairBareNexts(entries) {
  const open = [];
  const pairs = [];
  let nest = {};
  let lineOfIf = null;
  for (const entry of entries) {
    const { kind, counter, member } = entry.statement;
    if (kind === "if") lineOfIf = entry.line;
    if (kind === "for" && open.length === 0) nest = { isProper: true };
    if (kind === "for") open.push(counter.name);
    if (kind !== "next") continue;
    const index = open.findLastIndex((name) => !member || name === member.name);
    if (index < 0 || index < open.length - 1) nest.isProper = false;
    if (!member) pairs.push({ entry, nest, name: open.at(-1) });
    if (index >= 0 && entry.line !== lineOfIf) open.length = index;
  }
  if (open.length === 0) for (const { entry, nest, name } of pairs) if (nest.isProper) entry.ownCounter = name;
}

export class Outline {
  /** Each entry has its `statement`, `line` and `address`. One that is part of a block has all the `parts` of that. */
  constructor(lines) {
    this.code = lines.flatMap(entriesOf).map((entry, address) => ({ ...entry, address }));
    this.dataEntries = this.code.filter(({ statement }) => statement.kind === "data");
    const open = [];
    for (const entry of this.code) {
      const { statement, line } = entry;
      const { kind } = statement;
      if (OPENERS.includes(kind) || (kind === "if" && statement === line.statements.at(-1))) open.push([]);
      else if (!BRANCHES.includes(kind) && !CLOSERS.includes(kind)) continue;
      entry.parts = CLOSERS.includes(kind) ? open.pop() : open.at(-1);
      entry.parts.push(entry);
    }
    const heads = this.code.filter(({ statement }) => statement.kind === "procedure");
    const bodies = heads.map(({ address, parts }) => this.code.slice(address, parts.at(-1).address));
    const inProcedures = new Set(bodies.flat());
    for (const body of [...bodies, this.code.filter((entry) => !inProcedures.has(entry))]) pairBareNexts(body);
  }

  addressOfLine(number, at) {
    return this.code.find(({ line }) => line.number === number)?.address ?? fail(`no line ${number}`, at);
  }

  /** The DATA items before an address, or all of them. */
  data(end = Infinity) {
    return this.dataEntries.flatMap(({ statement, address }) => (address < end ? statement.items : []));
  }

  afterLine({ line, address }) {
    let after = address + 1;
    while (this.code[after]?.line === line) after++;
    return after;
  }

  /** Where an IF of one line goes on if its condition fails. */
  afterElse(entry) {
    let depth = 0;
    const end = this.afterLine(entry);
    for (const { statement, address } of this.code.slice(entry.address + 1, end)) {
      if (statement.kind === "if") depth++;
      if (statement.kind === "else" && depth-- === 0) return address + 1;
    }
    return end;
  }

  /** The address after a FOR's NEXT, if it has one. Generated programs put no bare NEXT under an IF. */
  afterNext(head) {
    const inner = [];
    let lineOfIf = null;
    for (const { statement, line, address } of this.code.slice(head.address + 1)) {
      if (statement.kind === "if") lineOfIf = line;
      if (statement.kind === "for") inner.push(statement.counter.name);
      if (statement.kind !== "next" || line === lineOfIf) continue;
      const name = statement.member?.name;
      if (name === head.statement.counter.name || (!name && inner.length === 0)) return address + 1;
      if (!name || inner.includes(name)) inner.length = name ? inner.lastIndexOf(name) : inner.length - 1;
    }
  }

  afterLoop(head) {
    return head.parts ? head.parts.at(-1).address + 1 : this.afterNext(head);
  }

  /** The heads of the loops that an EXIT leaves, from the outermost in. */
  loopsLeftBy({ statement, address }) {
    const around = this.code
      .slice(0, address)
      .filter((head) => ["for", "do", "while"].includes(head.statement.kind) && this.afterLoop(head) > address);
    return around.slice(around.findLastIndex((head) => head.statement.kind === statement.block.toLowerCase()));
  }
}
