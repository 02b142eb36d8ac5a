// This theme styles all of the editor in the page's colours. The classes that start with `cm-` are CodeMirror's own.
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

const BOX = { border: "1px solid var(--rule)", borderRadius: "var(--radius)", background: "var(--panel)" };
const STRIP = { borderColor: "var(--rule)", background: "var(--raised)" };
const CONTROL = { ...BOX, minHeight: "1.75rem", color: "inherit", fontSize: "inherit" };
const DOT = { width: "11px", height: "11px", borderRadius: "50%", background: "var(--bad)" };
const TAB_HINT = { content: '"Tab"', float: "right", color: "var(--faint)", fontWeight: "normal" };
const SEVERITY = "var(--severity, var(--faint))";

export const theme: Extension = EditorView.theme({
  // The text
  "&": { height: "100%" },
  "&.cm-focused, .cm-content:focus-visible": { outline: "none" },
  ".cm-scroller": { overflow: "auto", font: "14px / 1.55 var(--mono)", fontVariantLigatures: "none" },
  ".cm-content": { padding: "6px 0", caretColor: "var(--ink)" },
  ".cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine:not(.code-lit)": { background: "var(--raised)" },
  ".cm-line.code-lit": { background: "var(--lit)", boxShadow: "inset 3px 0 var(--warn)" },
  ".cm-specialChar": { color: "var(--bad)" },

  // Kinds of token
  ".code-keyword": { color: "var(--accent)", fontWeight: 600 },
  ".code-builtIn": { color: "var(--built-in)" },
  ".code-procedure": { color: "var(--procedure)" },
  ".code-parameter": { fontStyle: "italic" },
  ".code-number, .code-constant": { color: "var(--literal)" },
  ".code-string": { color: "var(--good)" },
  ".code-label, .code-lineNumber": { color: "var(--label)" },
  ".code-comment": { color: "var(--faint)", fontStyle: "italic" },

  // The margin
  ".cm-gutters": { ...STRIP, color: "var(--faint)", cursor: "pointer", userSelect: "none" },
  "&.cm-focused .cm-gutters": { borderColor: "var(--accent)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 6px 0 0", fontSize: "11px", lineHeight: "2em" },
  "&.code-numbered .cm-lineNumbers .cm-gutterElement": { opacity: 0 },
  ".code-breakpoints .cm-gutterElement": { display: "grid", width: "20px", placeItems: "center" },
  ".code-breakpoint": DOT,
  "@media (hover: hover)": {
    ".code-breakpoints .cm-gutterElement:empty:hover::before": { ...DOT, content: '""', opacity: 0.35 },
  },

  // Problems
  ".cm-lintRange-error, .cm-lintPoint-error, .cm-diagnostic-error": { "--severity": "var(--bad)" },
  ".cm-lintRange-warning, .cm-lintPoint-warning, .cm-diagnostic-warning": { "--severity": "var(--warn)" },
  ".cm-lintRange": {
    padding: 0,
    backgroundImage: "none",
    textDecoration: `underline wavy ${SEVERITY} 1px`,
    textDecorationSkipInk: "none",
    textUnderlineOffset: "3px",
  },
  ".cm-lintPoint::after": { borderBottomColor: SEVERITY },
  ".cm-diagnostic": { padding: "6px 10px", borderLeft: `3px solid ${SEVERITY}` },
  ".cm-diagnosticAction": CONTROL,

  // The bar of advice
  ".code-advice": { gap: "2px 6px", minHeight: "2.25rem", maxHeight: "25dvh", padding: "3px 8px", overflow: "auto" },
  ".code-advice code, .code-help code": { marginRight: "0.5em", color: "var(--ink)", fontWeight: 600 },
  ".code-advice button": { maxWidth: "100%", minHeight: "1.75rem", background: "var(--panel)" },
  ".code-advice .code-problem": { flex: "1 1 18rem", padding: 0, border: 0, background: "none", textAlign: "left" },

  // Search
  ".cm-panels": { ...STRIP, zIndex: 1, color: "var(--ink)", fontSize: "13px" },
  ".cm-textfield, .cm-button, .cm-button:active": CONTROL,
  ".cm-panel.cm-search": { padding: "4px 32px 4px 8px" },
  ".cm-panel.cm-search label": { display: "inline-flex", verticalAlign: "middle", fontSize: "inherit" },
  ".cm-panel.cm-search [name=close]": { top: "4px", width: "1.75rem", fontSize: "18px" },
  // There is only ever one selection.
  ".cm-search [name=select]": { display: "none" },
  ".cm-searchMatch": { background: "var(--chosen)" },
  ".cm-searchMatch-selected": { outline: "1px solid var(--accent)" },

  // Help and completion
  ".cm-tooltip": { ...BOX, boxShadow: "0 4px 14px rgb(0 0 0 / 18%)", fontSize: "13px" },
  ".cm-tooltip-hover": { maxWidth: "min(32rem, 92vw)", overflow: "auto" },
  ".cm-tooltip-section:not(:first-child)": { borderColor: "var(--rule)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 8px", fontFamily: "var(--mono)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--chosen)", color: "var(--ink)" },
  ".cm-tooltip-autocomplete ul:not(:has([aria-selected])) > li:first-child::after": TAB_HINT,
  ".code-help": { display: "grid", gap: "6px", padding: "8px 10px" },

  // A phone zooms in on any smaller text that takes the focus.
  "@media (pointer: coarse)": {
    ".cm-scroller, .cm-textfield": { fontSize: "16px" },
    ".cm-lineNumbers .cm-gutterElement": { lineHeight: "2.25em" },
  },
});
