// Answers the client's questions about an open text. `answerRequests`, at the end, lists the handlers.

import * as Lsp from "vscode-languageserver/node";
import type { Definition, Refusal, TokenKind } from "../../editor/answers.js";
import { printableLines } from "../../text/characters.js";
import { type Client, changesBetween, checkedString, type OpenText } from "./documents.js";
import { codeActions, resolveRenumbering } from "./problems.js";

/** Tests whether the client lists a value. `byDefault` is the answer for a client that gives no list. */
function lists<Value>(declared: readonly Value[] | undefined, value: Value, byDefault = true): boolean {
  return Array.isArray(declared) ? declared.includes(value) : byDefault;
}

/** These start a span, a block or a bare link in Markdown. Some editors show backslashes, so nothing else is escaped. */
const MARKUP = /[\\`*_[\]<>&|~@]|^[#+=-]|(?<=^\d+)[.)]|:(?=\/\/)|(?<=www)\.|\$(?=\()/gi;

const paragraph = (text: string): string => text.replace(MARKUP, "\\$&");

/** Fences the code with more backticks than any run of them within it. */
function codeBlock(code: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}tinybasic\n${code}\n${fence}`;
}

function hover(open: OpenText, { position }: Lsp.HoverParams, client: Client): Lsp.Hover | null {
  const found = open.analysis.hover(open.offsetAt(position));
  if (!found) return null;
  const showsMarkdown = client.hover?.contentFormat?.[0] === Lsp.MarkupKind.Markdown;
  const [code, prose] = showsMarkdown ? [codeBlock, paragraph] : [String, String];
  const parts = [code(found.syntax), prose(found.summary), ...(found.example ? ["Example:", code(found.example)] : [])];
  const kind = showsMarkdown ? Lsp.MarkupKind.Markdown : Lsp.MarkupKind.PlainText;
  return { range: open.rangeOf(found), contents: { kind, value: printableLines(parts.join("\n\n")) } };
}

const { SemanticTokenTypes: Type, SemanticTokenModifiers: Modifier, CompletionItemKind: Item, SymbolKind } = Lsp;

/** What the protocol calls a kind of token. A client gets the first of the `items` that it supports. */
interface Style {
  readonly type: Lsp.SemanticTokenTypes;
  readonly modifier?: Lsp.SemanticTokenModifiers;
  readonly items?: readonly Lsp.CompletionItemKind[];
  /** The default is a constant. */
  readonly symbol?: Lsp.SymbolKind;
}

/** Few themes colour the protocol's `label`, so what can be jumped to is a `namespace`. */
const STYLES: Readonly<Record<TokenKind, Style>> = {
  keyword: { type: Type.keyword, items: [Item.Keyword] },
  builtIn: { type: Type.function, modifier: Modifier.defaultLibrary, items: [Item.Function] },
  procedure: { type: Type.function, items: [Item.Function], symbol: SymbolKind.Function },
  variable: { type: Type.variable, items: [Item.Variable], symbol: SymbolKind.Variable },
  parameter: { type: Type.parameter, items: [Item.Variable], symbol: SymbolKind.Variable },
  constant: { type: Type.variable, modifier: Modifier.readonly, items: [Item.Constant, Item.Variable] },
  label: { type: Type.namespace, items: [Item.Reference], symbol: SymbolKind.Key },
  lineNumber: { type: Type.namespace, items: [Item.Reference], symbol: SymbolKind.Key },
  number: { type: Type.number },
  string: { type: Type.string },
  comment: { type: Type.comment },
  operator: { type: Type.operator },
};

function completion(open: OpenText, { position }: Lsp.CompletionParams, client: Client): Lsp.CompletionItem[] {
  const offset = open.offsetAt(position);
  const found = open.analysis.completions(offset);
  if (!found) return [];
  const [replace, insert] = [open.rangeOf(found), open.rangeOf({ from: found.from, to: offset })];
  const place = client.completion?.completionItem?.insertReplaceSupport ? { insert, replace } : { range: replace };
  // Without a list, a client has only the kinds of the protocol's first version.
  const isKnown = (kind: Lsp.CompletionItemKind): boolean =>
    lists(client.completion?.completionItemKind?.valueSet, kind, kind <= Item.Reference);
  return found.choices.map(({ text, kind, syntax, summary }) => ({
    label: text,
    kind: STYLES[kind].items?.find(isKnown),
    detail: syntax,
    documentation: summary,
    textEdit: { ...place, newText: text },
  }));
}

function references(open: OpenText, { position, context }: Lsp.ReferenceParams): Lsp.Location[] {
  const offset = open.offsetAt(position);
  const leftOut = context?.includeDeclaration === false ? open.analysis.definition(offset) : undefined;
  const ranges = open.analysis.references(offset).filter(({ from }) => from !== leftOut?.from);
  return ranges.map((range) => ({ uri: open.uri, range: open.rangeOf(range) }));
}

/** Fails the request if the answer is a refusal, since an editor then shows its message. */
function unlessRefused<Answer extends object>(answer: Answer | Refusal): Answer {
  if ("refusal" in answer) throw new Lsp.ResponseError(Lsp.LSPErrorCodes.RequestFailed, answer.refusal);
  return answer;
}

function symbols(open: OpenText, _: unknown, client: Client): Lsp.DocumentSymbol[] | Lsp.SymbolInformation[] {
  const isKnown = (kind: Lsp.SymbolKind): boolean =>
    lists(client.documentSymbol?.symbolKind?.valueSet, kind, kind <= SymbolKind.Array);
  const nested = (definition: Definition): Lsp.DocumentSymbol => ({
    name: definition.name,
    kind: [STYLES[definition.kind].symbol ?? [], SymbolKind.Constant].flat().find(isKnown) ?? SymbolKind.Variable,
    detail: definition.detail,
    range: open.rangeOf(definition.extent),
    selectionRange: open.rangeOf(definition),
    children: definition.members.map(nested),
  });
  const flat = (symbols: Lsp.DocumentSymbol[], containerName?: string): Lsp.SymbolInformation[] =>
    symbols.flatMap(({ name, kind, range, children = [] }) => [
      { name, kind, location: { uri: open.uri, range }, containerName },
      ...flat(children, name),
    ]);
  const outline = open.analysis.outline().map(nested);
  return client.documentSymbol?.hierarchicalDocumentSymbolSupport ? outline : flat(outline);
}

export function legendFor({ semanticTokens }: Client): Lsp.SemanticTokensLegend {
  const types = new Set(Object.values(STYLES).map(({ type }) => type));
  const modifiers = new Set(Object.values(STYLES).flatMap(({ modifier }) => modifier ?? []));
  return {
    tokenTypes: [...types].filter((type) => lists(semanticTokens?.tokenTypes, type)),
    tokenModifiers: [...modifiers].filter((modifier) => lists(semanticTokens?.tokenModifiers, modifier)),
  };
}

/** Gives the tokens of the lines in the range, or of all lines. A token of a type that the client lacks is left out. */
function tokens(open: OpenText, range: Lsp.Range | undefined, client: Client): Lsp.SemanticTokens {
  const { tokenTypes, tokenModifiers } = legendFor(client);
  const builder = new Lsp.SemanticTokensBuilder();
  for (const { from, to, kind } of open.analysis.tokens(range && open.offsetsOf(range))) {
    const { line, character } = open.positionAt(from);
    const { type, modifier } = STYLES[kind];
    const [index, bit] = [tokenTypes.indexOf(type), modifier ? tokenModifiers.indexOf(modifier) : -1];
    if (index >= 0) builder.push(line, character, to - from, index, bit >= 0 ? 1 << bit : 0);
  }
  return { data: builder.build().data };
}

/** A text that cannot be formatted is left alone with no message, since an editor may ask at every save. */
function formatting(open: OpenText): Lsp.TextEdit[] {
  const { text } = open.analysis.formatted();
  return text === undefined ? [] : open.textEdits(changesBetween(open.text, text));
}

export function answerRequests(connection: Lsp.Connection, texts: Lsp.TextDocuments<OpenText>, client: Client): void {
  /** Registers a handler. A request about a text that is not open is answered with null. */
  function answer<Params extends { textDocument: Lsp.TextDocumentIdentifier }, Result>(
    { method }: Lsp.RequestType<Params, Result, unknown>,
    reply: (open: OpenText, params: Params, client: Client) => NoInfer<Result>,
  ): void {
    connection.onRequest<unknown, unknown>(method, (params: Params) => {
      const open = texts.get(checkedString(params?.textDocument?.uri, "textDocument.uri"));
      return open ? reply(open, params, client) : null;
    });
  }

  answer(Lsp.HoverRequest.type, hover);
  answer(Lsp.CompletionRequest.type, completion);
  answer(Lsp.DefinitionRequest.type, (open, { position }) => {
    const found = open.analysis.definition(open.offsetAt(position));
    return found ? { uri: open.uri, range: open.rangeOf(found) } : null;
  });
  answer(Lsp.ReferencesRequest.type, references);
  answer(Lsp.DocumentHighlightRequest.type, (open, { position }) =>
    open.analysis.references(open.offsetAt(position)).map((range) => ({ range: open.rangeOf(range) })),
  );
  answer(Lsp.PrepareRenameRequest.type, (open, { position }) => {
    const found = unlessRefused(open.analysis.renamable(open.offsetAt(position)));
    return { range: open.rangeOf(found), placeholder: open.text.slice(found.from, found.to) };
  });
  answer(Lsp.RenameRequest.type, (open, { position, newName }) =>
    open.workspaceEdit(unlessRefused(open.analysis.rename(open.offsetAt(position), checkedString(newName, "newName")))),
  );
  answer(Lsp.DocumentSymbolRequest.type, symbols);
  answer(Lsp.SemanticTokensRequest.type, (open) => tokens(open, undefined, client));
  answer(Lsp.SemanticTokensRangeRequest.type, (open, { range }) => tokens(open, range, client));
  answer(Lsp.DocumentFormattingRequest.type, formatting);
  answer(Lsp.CodeActionRequest.type, codeActions);

  connection.onRequest(Lsp.CodeActionResolveRequest.type, (offered) => {
    checkedString(offered?.title, "title");
    if (!offered.data) return offered;
    const open = texts.get(offered.data.uri);
    const isUnchanged = open?.revision === offered.data.revision;
    const [action, message] = resolveRenumbering(offered, isUnchanged ? open : undefined, client);
    const type = action.edit ? Lsp.MessageType.Info : Lsp.MessageType.Warning;
    if (message) void connection.sendNotification(Lsp.ShowMessageNotification.type, { type, message });
    return action;
  });
}
