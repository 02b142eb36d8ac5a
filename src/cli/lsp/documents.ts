// What every request needs: the client's open texts, and conversions of positions and edits.

import querystring from "node:querystring";
import * as Lsp from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { analyse } from "../../editor/analyse.js";
import type { Analysis, Range, Replacement } from "../../editor/answers.js";
import type { SourceOptions } from "../../library/source.js";
import { renumber } from "../../library/tools.js";
import type { Renumbering } from "../../renumber/renumber.js";
import { commonLength } from "../../text/characters.js";

/** What the client has declared that it can do. It is sent nothing else. */
export type Client = Lsp.TextDocumentClientCapabilities;

// The library checks nothing that a client sends, whatever its types say.

const invalid = (what: string): Lsp.ResponseError => new Lsp.ResponseError(Lsp.ErrorCodes.InvalidParams, what);

export function checkedString(value: unknown, name: string): string {
  if (typeof value !== "string") throw invalid(`${name} must be a string`);
  return value;
}

const isCount = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= 0;

function checkedPosition(position: Lsp.Position | undefined): Lsp.Position {
  if (position && isCount(position.line) && isCount(position.character)) return position;
  throw invalid("a position needs a line and a character, each a whole number, 0 or more");
}

let revisions = 0;

/** A text that the client has open, until its next edit. It turns the protocol's positions into offsets, and back. */
export class OpenText {
  /** Unlike the client's version number, a revision is not used again after a file is closed and reopened. */
  readonly revision: number = ++revisions;
  private analysed: Analysis | undefined;
  private renumbered: Renumbering | undefined;

  constructor(
    private readonly content: TextDocument,
    private readonly options: SourceOptions,
    private readonly clientChecksVersions: boolean,
    readonly uri = content.uri,
    readonly version = content.version,
    readonly text = content.getText(),
  ) {}

  /** This is kept, because a client that cannot resolve an action later asks at every move of the cursor. */
  get renumbering(): Renumbering {
    this.renumbered ??= renumber(this.text, this.options);
    return this.renumbered;
  }

  get analysis(): Analysis {
    this.analysed ??= analyse(this.text, this.options);
    return this.analysed;
  }

  /** A position past the end of a line, or of the text, stands for that end. */
  offsetAt(position: Lsp.Position): number {
    return this.content.offsetAt(checkedPosition(position));
  }

  offsetsOf(range: Lsp.Range): Range {
    const [start, end] = [this.offsetAt(range?.start), this.offsetAt(range?.end)];
    return { from: Math.min(start, end), to: Math.max(start, end) };
  }

  positionAt(offset: number): Lsp.Position {
    return this.content.positionAt(offset);
  }

  rangeOf({ from, to }: Range): Lsp.Range {
    return { start: this.positionAt(from), end: this.positionAt(to) };
  }

  textEdits(changes: readonly Replacement[]): Lsp.TextEdit[] {
    return changes.map((change) => ({ range: this.rangeOf(change), newText: change.replacement }));
  }

  /** Makes an edit that names the text's version if the client checks it, so that it is not applied to a later one. */
  workspaceEdit(changes: readonly Replacement[]): Lsp.WorkspaceEdit {
    const { uri, version } = this;
    const edits = this.textEdits(changes);
    if (this.clientChecksVersions) return { documentChanges: [{ textDocument: { uri, version }, edits }] };
    return { changes: { [uri]: edits } };
  }

  /** Applies the changes, and gives the next revision. If any of the changes is malformed, none is made. */
  edited(changes: readonly Lsp.TextDocumentContentChangeEvent[], version: number): OpenText {
    const checked = changes.map((change) => {
      const range = "range" in change ? change.range : undefined;
      if (range) [range.start, range.end].forEach(checkedPosition);
      return { range, text: checkedString(change.text, "text") };
    });
    for (const { range, text } of checked) {
      // The library loses count of the lines if a range goes past the last.
      const change = range ? { range: this.rangeOf(this.offsetsOf(range)), text } : { text };
      TextDocument.update(this.content, [change], version);
    }
    return new OpenText(this.content, this.options, this.clientChecksVersions);
  }
}

export function openTexts(options: SourceOptions, clientChecksVersions: boolean): Lsp.TextDocuments<OpenText> {
  return new Lsp.TextDocuments({
    create(uri, language, version, text) {
      const content = TextDocument.create(checkedString(uri, "uri"), language, version, checkedString(text, "text"));
      const file = querystring.unescape(uri.slice(uri.lastIndexOf("/") + 1));
      return new OpenText(content, { ...options, file }, clientChecksVersions);
    },
    update: (open, changes, version) => open.edited(changes, version),
  });
}

const AFTER_LINE_END = /(?<=\n|\r(?!\n))/;
const INSEPARABLE = /^(?:\r\n|[\uD800-\uDBFF][\uDC00-\uDFFF])$/;

const splitsPair = (text: string, at: number): boolean => at > 0 && INSEPARABLE.test(text.slice(at - 1, at + 1));

/** Finds the smallest replacement that turns `old`, which starts at `offset`, into `wanted`. */
function difference(old: string, wanted: string, offset: number): Replacement {
  let head = commonLength(old, wanted);
  if (splitsPair(old, head) || splitsPair(wanted, head)) head--;
  let tail = 0;
  while (head + tail < Math.min(old.length, wanted.length) && old.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
  if (tail > 0 && (splitsPair(old, old.length - tail) || splitsPair(wanted, wanted.length - tail))) tail--;
  return { from: offset + head, to: offset + old.length - tail, replacement: wanted.slice(head, wanted.length - tail) };
}

/** Lists the changes that turn one text into another, a line at a time, so that cursors and marks stay where they are. */
export function changesBetween(old: string, wanted: string): Replacement[] {
  const [oldLines, newLines] = [old.split(AFTER_LINE_END), wanted.split(AFTER_LINE_END)];
  const last = Math.min(oldLines.length, newLines.length) - 1;
  const changes: Replacement[] = [];
  for (let index = 0, offset = 0; index <= last; index++) {
    const end = index < last ? index + 1 : undefined;
    const [before, after] = [oldLines.slice(index, end).join(""), newLines.slice(index, end).join("")];
    if (before !== after) changes.push(difference(before, after, offset));
    offset += before.length;
  }
  return changes;
}
