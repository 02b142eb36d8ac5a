import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { type Command, EditorView, hoverTooltip, keymap } from "@codemirror/view";
import type { Completion, Hover } from "../../exports/editor.js";
import { div, element, paragraph } from "../dom.js";
import { queryAt } from "./analysis.js";

/** Many names are one letter long, so a list that opened sooner would mostly be in the way. */
const BEGUN_WORD = /[A-Za-z]\w+$/;
const WORD = /^[\w$%&!#.]*$/;

function narrow(choices: readonly Completion[], from: number, context: CompletionContext): CompletionResult | null {
  const typed = context.state.sliceDoc(from, context.pos).toUpperCase();
  const fitting = choices.filter(({ text }) => text.toUpperCase().startsWith(typed));
  const isWhole = fitting.some(({ text }) => text.length === typed.length);
  if (!WORD.test(typed) || (!context.explicit && (isWhole || typed === ""))) return null;
  return {
    from,
    filter: false,
    options: fitting.map(({ text, kind, syntax, summary }) => ({
      label: text,
      type: kind,
      info: [syntax, summary].filter(Boolean).join("\n") || undefined,
    })),
    getMatch: () => [0, typed.length],
    update: (_result, start, _end, next) => narrow(choices, start, next),
  };
}

function complete(context: CompletionContext): CompletionResult | null {
  if (!context.explicit && !context.matchBefore(BEGUN_WORD)) return null;
  const answer = queryAt(context.state, context.pos, (analysis, offset) => analysis.completions(offset));
  if (!answer || (!context.explicit && answer.to > context.pos)) return null;
  const result = narrow(answer.choices, answer.from, context);
  return result && { ...result, to: Math.max(answer.to, context.pos) };
}

const acceptChosenOrFirst: Command = (view) =>
  (selectedCompletion(view.state) !== null || moveCompletionSelection(true)(view)) && acceptCompletion(view);

/** Nothing is chosen when the list opens, so Enter ends the line unless an arrow key has picked a word. */
export const completion: Extension = [
  autocompletion({
    override: [complete],
    selectOnOpen: false,
    interactionDelay: 0,
    icons: false,
    optionClass: ({ type }) => `code-${type}`,
  }),
  keymap.of([{ key: "Tab", run: acceptChosenOrFirst }]),
];

export const helpAt = (state: EditorState, at: number): Hover | undefined =>
  queryAt(state, at, (analysis, offset) => analysis.hover(offset));

const helpCard = ({ syntax, summary, example }: Hover): HTMLElement =>
  div(
    "code-help",
    element("code", {}, syntax),
    summary !== "" && paragraph(summary),
    example !== undefined && element("pre", {}, example),
  );

const helpOnHover = hoverTooltip(
  ({ state }, at, side) => {
    const help = helpAt(state, side < 0 ? Math.max(0, at - 1) : at);
    return help ? { pos: help.from, end: help.to, create: () => ({ dom: helpCard(help) }) } : null;
  },
  { hideOnChange: true },
);

const goToDefinition: Command = (view) => {
  const place = queryAt(view.state, view.state.selection.main.head, (analysis, offset) => analysis.definition(offset));
  if (!place) return false;
  const effects = EditorView.scrollIntoView(place.from, { y: "center" });
  view.dispatch({ selection: { anchor: place.from, head: place.to }, effects });
  return true;
};

export const hoverAndDefinitions: Extension = [helpOnHover, keymap.of([{ key: "F12", run: goToDefinition }])];
