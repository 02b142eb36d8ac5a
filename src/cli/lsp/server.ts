// The language server. It speaks the Language Server Protocol on standard input and output. Every answer comes from
// `editor`, and this folder only converts between that part's offsets and the protocol's messages.
//
// - This file holds the connection and the protocol's lifecycle.
// - `documents.ts` keeps the open texts, and converts positions and edits.
// - `requests.ts` answers questions about a text, such as hover, completion and rename.
// - `problems.ts` publishes diagnostics, and offers quick fixes and renumbering as code actions.

import { finished, PassThrough } from "node:stream";
import * as Lsp from "vscode-languageserver/node";
import manifest from "../../../package.json" with { type: "json" };
import type { DialectName } from "../../language/dialect.js";
import { Robot } from "../../robot/robot.js";
import { robotExtension } from "../../robot/words.js";
import { EMPTY_WORLD } from "../../robot/world.js";
import { type Client, openTexts } from "./documents.js";
import { ACTION_KINDS, publishDiagnostics, resolvesEdits } from "./problems.js";
import { answerRequests, legendFor } from "./requests.js";

/** How long the last messages may take once the input has closed. */
const GRACE_MS = 2000;

type Phase = "starting" | "serving" | "shutDown";

/** Gives the error for a message that the protocol's lifecycle forbids in this phase. */
function refusalOf(message: Lsp.Message, phase: Phase): Lsp.ResponseError | undefined {
  if (Lsp.Message.isNotification(message) && message.method === Lsp.ExitNotification.method) return undefined;
  const { InvalidRequest, ServerNotInitialized } = Lsp.ErrorCodes;
  const isInitialize = Lsp.Message.isRequest(message) && message.method === Lsp.InitializeRequest.method;
  if (phase === "shutDown") return new Lsp.ResponseError(InvalidRequest, "the server has been shut down");
  if (phase === "serving" && isInitialize)
    return new Lsp.ResponseError(InvalidRequest, "initialize may come only once");
  if (phase === "serving" || isInitialize) return undefined;
  return new Lsp.ResponseError(ServerNotInitialized, "initialize must come first");
}

/**
 * Opens a connection on standard input and output. It ends the process, with the protocol's status, when either closes.
 * A request out of turn gets an error and any other such message is dropped, so that no handler sees either.
 */
function connect(currentPhase: () => Phase): Lsp.Connection {
  const end = (): never => process.exit(currentPhase() === "shutDown" ? 0 : 1);
  // Messages may still be unanswered when the input ends. So its end is passed on as an `exit`, which waits its turn.
  // The timer is for an input that stops in the middle of a message.
  const input = new PassThrough();
  process.stdin.pipe(input, { end: false });
  finished(process.stdin, { writable: false }, () => {
    const exit = { jsonrpc: "2.0", method: Lsp.ExitNotification.method };
    void new Lsp.StreamMessageWriter(input).write(exit);
    setTimeout(end, GRACE_MS);
  });
  process.stdout.on("error", end);
  const writer = new Lsp.StreamMessageWriter(process.stdout);
  const messageStrategy: Lsp.MessageStrategy = {
    async handleMessage(message, next) {
      const refusal = refusalOf(message, currentPhase());
      if (!refusal) return next(message);
      if (!Lsp.Message.isRequest(message)) return;
      const response: Lsp.ResponseMessage = { jsonrpc: "2.0", id: message.id, error: refusal.toJson() };
      await writer.write(response);
    },
  };
  return Lsp.createConnection(new Lsp.StreamMessageReader(input), writer, { maxParallelism: 1, messageStrategy });
}

const capabilitiesFor = (client: Client): Lsp.ServerCapabilities => ({
  positionEncoding: Lsp.PositionEncodingKind.UTF16,
  textDocumentSync: { openClose: true, change: Lsp.TextDocumentSyncKind.Incremental },
  hoverProvider: true,
  completionProvider: {},
  definitionProvider: true,
  referencesProvider: true,
  documentHighlightProvider: true,
  renameProvider: client.rename?.prepareSupport ? { prepareProvider: true } : true,
  documentSymbolProvider: true,
  semanticTokensProvider: { legend: legendFor(client), full: true, range: true },
  documentFormattingProvider: true,
  codeActionProvider: !!client.codeAction?.codeActionLiteralSupport && {
    codeActionKinds: ACTION_KINDS,
    resolveProvider: resolvesEdits(client),
  },
});

/** Answers a client on standard input and output, until it says to exit or goes away. */
export function serve(dialect: DialectName | undefined): void {
  let phase: Phase = "starting";
  const connection = connect(() => phase);
  const options = { dialect, extensions: [robotExtension(new Robot(EMPTY_WORLD))] };
  connection.onInitialize(({ capabilities }) => {
    const client = capabilities?.textDocument ?? {};
    const texts = openTexts(options, !!capabilities?.workspace?.workspaceEdit?.documentChanges);
    texts.listen(connection);
    const dropDiagnostics = publishDiagnostics(connection, texts, client);
    answerRequests(connection, texts, client);
    connection.onShutdown(() => {
      phase = "shutDown";
      dropDiagnostics();
    });
    phase = "serving";
    return { capabilities: capabilitiesFor(client), serverInfo: { name: manifest.name, version: manifest.version } };
  });
  connection.listen();
}
