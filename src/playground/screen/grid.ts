export interface Style {
  /** The colours have QBasic's numbers, from 0 to 15. */
  readonly foreground?: number | undefined;
  readonly background?: number | undefined;
  /** Only text that is not a program's output has a tone. */
  readonly tone?: "error" | "warning" | "note" | "typed";
  /** A click on the text goes to this place in the program. */
  readonly link?: { readonly line: number; readonly column: number; readonly directive?: string };
}

export interface Span {
  readonly text: string;
  readonly style: Style;
}

export const PLAIN: Style = {};

const SURROGATE = /[\uD800-\uDFFF]/;

/** A column holds one code point, as it does for TAB and LOCATE. */
const columnsIn = (text: string): number => (SURROGATE.test(text) ? [...text].length : text.length);

const sliceColumns = (text: string, from: number, to?: number): string =>
  SURROGATE.test(text) ? [...text].slice(from, to).join("") : text.slice(from, to);

const isSame = (a: Style, b: Style): boolean =>
  a.foreground === b.foreground && a.background === b.background && a.tone === b.tone && a.link === b.link;

/** A line is a list of styled spans. The display may wrap it over several rows. */
export class Line {
  spans: Span[] = [];
  width = 0;
  /** Each change replaces this, so the display can tell what it has drawn. */
  version = {};

  /** Writes over whatever is at the column, which is counted from 0. */
  write(column: number, text: string, style: Style): void {
    const end = column + columnsIn(text);
    const spans = column < this.width ? this.between(0, column) : this.spans;
    const gap = { text: " ".repeat(Math.max(0, column - this.width)), style: PLAIN };
    for (const span of [gap, { text, style }, ...(end < this.width ? this.between(end, this.width) : [])]) {
      const last = spans.at(-1);
      if (last && isSame(last.style, span.style)) spans.splice(-1, 1, { ...last, text: last.text + span.text });
      else if (span.text !== "") spans.push(span);
    }
    this.spans = spans;
    this.width = Math.max(this.width, end);
    this.version = {};
  }

  unlink(): void {
    if (!this.spans.some(({ style }) => style.link)) return;
    this.spans = this.spans.map(({ text, style }) => ({ text, style: style.link ? PLAIN : style }));
    this.version = {};
  }

  between(from: number, to: number): Span[] {
    let start = 0;
    return this.spans.flatMap(({ text, style }) => {
      const part = sliceColumns(text, Math.max(0, from - start), Math.max(0, to - start));
      start += columnsIn(text);
      return part === "" ? [] : [{ text: part, style }];
    });
  }
}

/** At most this much is kept for scrolling back. */
const KEPT = { lines: 3000, characters: 200_000, spans: 20_000 };
/** A longer line continues on the next, so that the start of one endless line can be discarded too. */
const LONGEST_LINE = 2000;
/** The screen has QBasic's rows, and more if LOCATE asks for them. */
const USUAL_ROWS = 25;
const LARGEST = { rows: 60, columns: 200 };
const TAB_WIDTH = 8;
const CONTROL_OR_TEXT = /\p{Cc}|\P{Cc}+/gu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: Escape starts a code
const CODE_OR_TEXT = /\x1b\[(\??\d*)([A-Za-z])|[\s\S][^\x1b]*/g;
/** Maps each of a terminal's first eight colours to QBasic's number for it. */
const HUES = [0, 4, 2, 6, 1, 5, 3, 7];
const [TEXT, BACKGROUND, BRIGHT] = [30, 40, 60];

/** The grid holds what is on the screen and what has scrolled off it. It does not touch the DOM. */
export class Grid {
  lines = [new Line()];
  /** The cursor's row is an index into `lines`, and its column is counted from 0. */
  row = 0;
  column = 0;
  isCursorShown = true;
  /** This is true once LOCATE has laid out the screen, which wrapping would spoil. */
  isLaidOut = false;
  private colours = PLAIN;
  private rows = USUAL_ROWS;
  /** Puts back the text and the cursor as `takeSnapshot` last saw them. */
  restoreSnapshot = (): void => undefined;

  /** Returns the index of the line that LOCATE calls row 1. */
  get top(): number {
    return Math.max(0, this.lines.length - this.rows);
  }

  /** Writes at the cursor. Only a teletype's control characters act. Any other, even Escape, is shown as a mark. */
  write(text: string, style = this.colours): void {
    for (const [piece] of text.matchAll(CONTROL_OR_TEXT)) {
      if (piece === "\n" || piece === "\f") this.newLine();
      else if (piece === "\r") this.column = 0;
      else if (piece === "\b") this.column = Math.max(0, this.column - 1);
      else if (piece === "\t")
        this.column = Math.min(LONGEST_LINE, this.column + TAB_WIDTH - (this.column % TAB_WIDTH));
      else this.put(piece.replace(/^\p{Cc}/u, "\uFFFD"), style);
    }
    if (this.lines.length > 2 * KEPT.lines) this.forgetOldest();
  }

  /** Writes output, and obeys the escape codes that CLS, LOCATE and COLOR send. The session removes a program's own. */
  writeWithCodes(text: string): void {
    for (const [whole, operand, letter] of text.matchAll(CODE_OR_TEXT)) {
      if (letter === undefined) this.write(whole);
      else if (letter === "J") this.clear();
      else if (letter === "d") this.moveToRow(Math.min(Number(operand), LARGEST.rows));
      else if (letter === "G") this.column = Math.min(Number(operand), LARGEST.columns) - 1;
      else if (letter === "m") this.setColour(Number(operand));
      else if (operand === "?25") this.isCursorShown = letter === "h";
    }
  }

  /** Moves to the start of a line, below everything that is written. */
  freshLine(): void {
    const lastWritten = this.lines.findLastIndex(({ width }) => width > 0);
    this.row = Math.max(this.row, lastWritten);
    this.column = 0;
    if (this.lines[this.row]?.width) this.newLine();
  }

  takeSnapshot(): void {
    const { row, column, rows, isLaidOut } = this;
    const saved = this.lines.map((line) => [line, { ...line, spans: [...line.spans] }] as const);
    this.restoreSnapshot = () => {
      const lines = saved.map(([line, content]) => Object.assign(line, content, { spans: [...content.spans] }));
      Object.assign(this, { lines, row, column, rows, isLaidOut });
    };
  }

  eraseLine(): void {
    this.lines[this.row] = new Line();
    this.column = 0;
  }

  clear(): void {
    this.lines = [new Line()];
    this.row = 0;
    this.column = 0;
    this.rows = USUAL_ROWS;
    this.isLaidOut = false;
  }

  /** Moves the cursor to a row of the screen, counted from 1. */
  private moveToRow(row: number): void {
    this.row = this.top + row - 1;
    this.rows = Math.max(this.rows, row);
    this.isLaidOut = true;
    while (this.lines.length <= this.row) this.lines.push(new Line());
  }

  /** Obeys a terminal's code for a colour of the text or the background. */
  private setColour(code: number): void {
    const isBright = code >= TEXT + BRIGHT;
    const plain = isBright ? code - BRIGHT : code;
    const colour = (HUES[plain % 10] ?? 0) + (isBright ? HUES.length : 0);
    if (plain >= TEXT) this.colours = { ...this.colours, [plain >= BACKGROUND ? "background" : "foreground"]: colour };
    else this.resetStyle();
  }

  /** Undoes what a program has done to the colours and the cursor. */
  resetStyle(): void {
    this.colours = PLAIN;
    this.isCursorShown = true;
  }

  forgetOldest(): void {
    let [characters, spans] = [0, 0];
    const lastForgotten = this.lines.findLastIndex((line, index) => {
      characters += line.width;
      spans += line.spans.length;
      return characters > KEPT.characters || spans > KEPT.spans || this.lines.length - index > KEPT.lines;
    });
    this.row -= this.lines.splice(0, Math.min(lastForgotten + 1, this.top, this.row)).length;
  }

  private put(text: string, style: Style): void {
    for (let rest = text; rest !== ""; ) {
      if (this.column >= LONGEST_LINE) this.newLine();
      const room = LONGEST_LINE - this.column;
      const part = rest.length <= room ? rest : sliceColumns(rest.slice(0, 2 * room), 0, room);
      this.lines[this.row]?.write(this.column, part, style);
      this.column += columnsIn(part);
      rest = rest.slice(part.length);
    }
  }

  private newLine(): void {
    this.column = 0;
    if (++this.row === this.lines.length) this.lines.push(new Line());
  }
}
