// Publishes a text's diagnostics as it changes, and offers code actions: a fix for a diagnostic, and renumbering.

import * as Lsp from "vscode-languageserver/node";
import manifest from "../../../package.json" with { type: "json" };
import type { Problem, Range, Replacement } from "../../editor/answers.js";
import { printable } from "../../text/characters.js";
import { type Diagnostic, isError, type Severity, summarise } from "../../text/diagnostic.js";
import { counted } from "../../text/wording.js";
import { explainThrown } from "../system/exit.js";
import { type Client, changesBetween, type OpenText } from "./documents.js";

/** Checking waits this long, so that a burst of edits is checked once. */
const PAUSE_MS = 30;
/** A file that is not BASIC has an error on every line, and more than this only slows the editor. */
const MOST_SHOWN = 1000;

const SEVERITIES: Readonly<Record<Severity, Lsp.DiagnosticSeverity>> = {
  error: Lsp.DiagnosticSeverity.Error,
  warning: Lsp.DiagnosticSeverity.Warning,
  note: Lsp.DiagnosticSeverity.Information,
};

function diagnosticOf(open: OpenText, problem: Problem): Lsp.Diagnostic {
  const { severity, code, message } = problem.diagnostic;
  const range = open.rangeOf(problem);
  return { range, severity: SEVERITIES[severity], code, source: manifest.name, message: printable(message) };
}

/** Where there are too many, errors are shown first, and a note counts the rest. */
function problemsToShow(all: readonly Problem[]): readonly Problem[] {
  if (all.length <= MOST_SHOWN) return all;
  const ranked = all.toSorted((a, b) => Number(isError(b.diagnostic)) - Number(isError(a.diagnostic)));
  const next = ranked[MOST_SHOWN] as Problem;
  const message = `${counted(all.length - MOST_SHOWN, "more problem")} not shown; tinybasic check lists them all`;
  const diagnostic = { ...next.diagnostic, severity: "note", code: "limit", message } as const;
  return [...ranked.slice(0, MOST_SHOWN), { ...next, diagnostic }];
}

/** Keeps the client's diagnostics in step with its texts. Gives a function that drops those not yet sent. */
export function publishDiagnostics(
  connection: Lsp.Connection,
  texts: Lsp.TextDocuments<OpenText>,
  client: Client,
): () => void {
  const timers = new Map<string, NodeJS.Timeout>();

  function publish(open: OpenText): void {
    let diagnostics: Lsp.Diagnostic[] = [];
    try {
      diagnostics = problemsToShow(open.analysis.problems()).map((problem) => diagnosticOf(open, problem));
    } catch (thrown) {
      connection.console.error(explainThrown(thrown));
    }
    const version = client.publishDiagnostics?.versionSupport ? open.version : undefined;
    void connection.sendDiagnostics({ uri: open.uri, version, diagnostics });
  }

  texts.onDidChangeContent(({ document: open }) => {
    clearTimeout(timers.get(open.uri));
    timers.set(open.uri, setTimeout(publish, PAUSE_MS, open));
  });
  texts.onDidClose(({ document: { uri } }) => {
    clearTimeout(timers.get(uri));
    timers.delete(uri);
    void connection.sendDiagnostics({ uri, diagnostics: [] });
  });
  return () => timers.forEach(clearTimeout);
}

const RENUMBER_KIND: Lsp.CodeActionKind = `${Lsp.CodeActionKind.Source}.renumber`;
const RENUMBER_ACTION: Lsp.CodeAction = { title: "Renumber the lines", kind: RENUMBER_KIND };
export const ACTION_KINDS: Lsp.CodeActionKind[] = [Lsp.CodeActionKind.QuickFix, RENUMBER_KIND];

/** Whether the client can ask for an action's edit later, when the user has chosen it. */
export const resolvesEdits = ({ codeAction }: Client): boolean =>
  !!codeAction?.dataSupport && !!codeAction.resolveSupport?.properties?.includes("edit");

function summaryOf([first, ...others]: readonly Diagnostic[]): string | undefined {
  return first && summarise(first) + (others.length > 0 ? `, and ${others.length} more` : "");
}

/**
 * Adds the edit to an action that renumbers, and says what it drops or why there is none. `open` is undefined if the
 * text for which the action was offered has gone.
 */
export function resolveRenumbering(
  action: Lsp.CodeAction,
  open: OpenText | undefined,
  { codeAction }: Client,
): [action: Lsp.CodeAction, message: string | undefined] {
  const refuse = (why: string | undefined): [Lsp.CodeAction, string] => {
    const reason = `Cannot renumber: ${why}`;
    return [{ ...action, edit: undefined, disabled: codeAction?.disabledSupport ? { reason } : undefined }, reason];
  };
  if (!open) return refuse("the text has changed since this was offered; ask again");
  const { text, diagnostics } = open.renumbering;
  if (text === undefined) return refuse(summaryOf(diagnostics.filter(isError)));
  return [{ ...action, edit: open.workspaceEdit(changesBetween(open.text, text)) }, summaryOf(diagnostics)];
}

/** The protocol allows no action that does nothing, so one that is refused and cannot be disabled is left out. */
function offerRenumbering(open: OpenText, client: Client): Lsp.CodeAction[] {
  if (resolvesEdits(client)) return [{ ...RENUMBER_ACTION, data: { uri: open.uri, revision: open.revision } }];
  const [action] = resolveRenumbering(RENUMBER_ACTION, open, client);
  return action.edit || action.disabled ? [action] : [];
}

function titleOf({ from, to, replacement }: Replacement, text: string): string {
  const [old, wanted] = [printable(text.slice(from, to).trim()), printable(replacement.trim())];
  if (old === "") return `Insert ${wanted || "a space"}`;
  return wanted === "" ? `Remove ${old}` : `Change ${old} to ${wanted}`;
}

/** Offers the fixes for every line that the range touches, so that the cursor need not be on the word itself. */
function quickFixes(open: OpenText, range: Range, client: Client): Lsp.CodeAction[] {
  const actionOf = (fix: Replacement, mended: readonly Problem[]): Lsp.CodeAction => ({
    title: titleOf(fix, open.text),
    kind: Lsp.CodeActionKind.QuickFix,
    diagnostics: mended.map((problem) => diagnosticOf(open, problem)),
    edit: open.workspaceEdit([fix]),
  });
  const lineOf = ({ from }: Range): number => open.positionAt(from).line;
  const { start, end } = open.rangeOf(range);
  const problems = open.analysis.problems().filter((each) => lineOf(each) >= start.line && lineOf(each) <= end.line);
  const isPreferred = client.codeAction?.isPreferredSupport || undefined;
  const fixes = problems.flatMap((each) => (each.fix ? { ...actionOf(each.fix, [each]), isPreferred } : []));
  const ofDialect = problems.filter((each) => each.diagnostic.directives && lineOf(each) === start.line);
  return [...fixes, ...open.analysis.dialectFixes(range.from).map((fix) => actionOf(fix, ofDialect))];
}

/** Every action is an edit, so a client that takes only commands gets none. */
export function codeActions(open: OpenText, params: Lsp.CodeActionParams, client: Client): Lsp.CodeAction[] {
  if (!client.codeAction?.codeActionLiteralSupport) return [];
  const only = params.context?.only;
  const isWanted = (kind: Lsp.CodeActionKind): boolean =>
    !Array.isArray(only) ||
    only.some((wanted) => wanted === Lsp.CodeActionKind.Empty || `${kind}.`.startsWith(`${wanted}.`));
  return [
    ...(isWanted(Lsp.CodeActionKind.QuickFix) ? quickFixes(open, open.offsetsOf(params.range), client) : []),
    ...(isWanted(RENUMBER_KIND) ? offerRenumbering(open, client) : []),
  ];
}
