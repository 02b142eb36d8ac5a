import { type EditorState, StateField, type Text } from "@codemirror/state";
import { type Analysis, analyse, type Range } from "../../exports/editor.js";
import { EMPTY_WORLD, Robot, robotExtension } from "../../exports/robot.js";
import type { SourceOptions } from "../../index.js";
import type { Work } from "../types.js";
import { settings } from "./history.js";

const extension = robotExtension(new Robot(EMPTY_WORLD));
const NAMES = [...(extension.statements ?? []), ...(extension.functions ?? [])].map(({ name }) => name);
const ANY_NAME = new RegExp(NAMES.join("|"), "i");

/** Returns the options with which the page reads a program: its name, its dialect and the robot's words. */
export function sourceOptionsOf({ name, dialect }: Omit<Work, "text">): SourceOptions {
  return { file: name, dialect, extensions: [extension] };
}

/** Past either of these, reading the whole text between two keys would hold up the typing. */
const WHOLE = { lines: 6000, characters: 300_000 };
/** An excerpt of a long text extends this far on each side of the place of interest. */
const REACH = { lines: 150, characters: 8000 };

export const isTooLong = (doc: Text): boolean => doc.lines > WHOLE.lines || doc.length > WHOLE.characters;

/** An excerpt is the analysis of the text from `start` on, and its offsets count from there. */
interface Excerpt {
  readonly start: number;
  readonly analysis: Analysis;
}

/** Analyses one version of the text on demand, so that colouring, checking and help share the result. */
export class AnalysisCache {
  private whole: Analysis | undefined;

  constructor(
    private readonly doc: Text,
    readonly options: SourceOptions,
  ) {}

  /** The analysis is undefined if the text is too long to analyse between two keys. */
  get analysis(): Analysis | undefined {
    return isTooLong(this.doc) ? undefined : this.analyseAll();
  }

  /** Tells whether the program uses a robot word outside strings and comments. It analyses only if it must. */
  get usesRobot(): boolean {
    const text = this.doc.toString();
    const tokens = ANY_NAME.test(text) ? this.analyseAll().tokens() : [];
    return tokens.some(
      ({ kind, from, to }) => kind === "builtIn" && NAMES.includes(text.slice(from, to).toUpperCase()),
    );
  }

  private analyseAll(): Analysis {
    this.whole ??= this.excerpt(0, this.doc.length).analysis;
    return this.whole;
  }

  /** Analyses the whole text or, if that is too long, the lines around the range. */
  around(from: number, to = from): Excerpt {
    const { analysis, doc } = this;
    if (analysis) return { start: 0, analysis };
    const last = doc.line(Math.min(doc.lines, doc.lineAt(to).number + REACH.lines));
    return this.leadingTo(from, Math.min(last.to, to + REACH.characters));
  }

  /** Analyses the range and the lines just above it, which costs no more in a long text than in a short one. */
  leadingTo(from: number, to = from): Excerpt {
    const first = this.doc.line(Math.max(1, this.doc.lineAt(from).number - REACH.lines));
    const limit = Math.max(first.from, from - REACH.characters);
    const lineStart = this.doc.lineAt(limit).from;
    return this.excerpt(limit - lineStart < REACH.characters ? lineStart : limit, to);
  }

  private excerpt(start: number, end: number): Excerpt {
    return { start, analysis: analyse(this.doc.sliceString(start, end), this.options) };
  }
}

const analysisCacheFor = (state: EditorState): AnalysisCache =>
  new AnalysisCache(state.doc, sourceOptionsOf(state.field(settings)));

export const analysisCache = StateField.define<AnalysisCache>({
  create: analysisCacheFor,
  update: (old, { docChanged, startState, state }) =>
    docChanged || startState.field(settings) !== state.field(settings) ? analysisCacheFor(state) : old,
});

/** Queries the analysis at one offset, and converts the answer's offsets to those of the whole text. */
export function queryAt<Answer extends Range>(
  state: EditorState,
  at: number,
  question: (analysis: Analysis, offset: number) => Answer | undefined,
): Answer | undefined {
  const { start, analysis } = state.field(analysisCache).around(at);
  const answer = question(analysis, at - start);
  return answer && { ...answer, from: answer.from + start, to: answer.to + start };
}
