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
  /** Every change sets this, and the display clears it when it draws the line. */
  isChanged = true;

  /** Writes over whatever is at the column, which is counted from 0. */
  write(column: number, text: string, style: Style): void {
    const end = column + columnsIn(text);
    const after = end < this.width ? this.between(end, this.width) : [];
    if (column < this.width) this.spans = this.between(0, column);
    else if (column > this.width) this.append({ text: " ".repeat(column - this.width), style: PLAIN });
    for (const span of [{ text, style }, ...after]) this.append(span);
    this.width = Math.max(this.width, end);
    this.isChanged = true;
  }

  /** Returns a function that puts the line back as it is now. */
  takeSnapshot(): () => void {
    const { spans, width } = this;
    this.spans = [...spans];
    return () => {
      this.isChanged ||= this.spans.length !== spans.length || this.spans.some((each, at) => each !== spans[at]);
      Object.assign(this, { spans, width });
    };
  }

  unlink(): void {
    if (!this.spans.some(({ style }) => style.link)) return;
    this.spans = this.spans.map(({ text, style }) => ({ text, style: style.link ? PLAIN : style }));
    this.isChanged = true;
  }

  between(from: number, to: number): Span[] {
    let start = 0;
    return this.spans.flatMap(({ text, style }) => {
      const part = sliceColumns(text, Math.max(0, from - start), Math.max(0, to - start));
      start += columnsIn(text);
      return part === "" ? [] : [{ text: part, style }];
    });
  }

  private append({ text, style }: Span): void {
    const last = this.spans.at(-1);
    if (last && isSame(last.style, style)) this.spans.splice(-1, 1, { text: last.text + text, style });
    else if (text !== "") this.spans.push({ text, style });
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

  /** Moves to the start of a line, below everything that is written. */
  freshLine(): void {
    const lastWritten = this.lines.findLastIndex(({ width }) => width > 0);
    this.row = Math.max(this.row, lastWritten);
    this.column = 0;
    if (this.lines[this.row]?.width) this.newLine();
  }

  takeSnapshot(): void {
    const { row, column, rows, isLaidOut } = this;
    const lines = [...this.lines];
    // Only the last lines can change, because the cursor cannot reach those that have scrolled off.
    const reversals = lines.slice(-LARGEST.rows).map((line) => line.takeSnapshot());
    this.restoreSnapshot = () => {
      for (const reverse of reversals) reverse();
      Object.assign(this, { lines: [...lines], row, column, rows, isLaidOut });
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

  /** Moves the cursor to a row and a column that are counted from 1. */
  moveCursor(row: number | undefined, column: number | undefined): void {
    if (column !== undefined) this.column = Math.min(column, LARGEST.columns) - 1;
    if (row === undefined) return;
    const { top } = this;
    const reached = Math.min(row, LARGEST.rows);
    this.isLaidOut = true;
    this.rows = Math.max(this.rows, reached);
    this.row = top + reached - 1;
    while (this.lines.length <= this.row) this.lines.push(new Line());
  }

  setColours(foreground = this.colours.foreground, background = this.colours.background): void {
    this.colours = { foreground, background };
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

// biome-ignore lint/suspicious/noControlCharactersInRegex: Escape starts a code
const CODE_OR_TEXT = /\x1b\[(\??\d*)([A-Za-z])|[\s\S][^\x1b]*/g;
/** Maps each of a terminal's first eight colours to QBasic's number for it. */
const HUES = [0, 4, 2, 6, 1, 5, 3, 7];
const [TEXT, BACKGROUND, BRIGHT] = [30, 40, 60];

function setColour(grid: Grid, code: number): void {
  const isBright = code >= TEXT + BRIGHT;
  const plain = isBright ? code - BRIGHT : code;
  const colour = (HUES[plain % 10] ?? 0) + (isBright ? HUES.length : 0);
  if (plain >= BACKGROUND) grid.setColours(undefined, colour);
  else if (plain >= TEXT) grid.setColours(colour, undefined);
  else grid.resetStyle();
}

/** Writes the text, and obeys the escape codes that CLS, LOCATE and COLOR send. The session removes a program's own. */
export function writeTerminalText(grid: Grid, text: string): void {
  for (const [whole, operand, letter] of text.matchAll(CODE_OR_TEXT)) {
    if (letter === undefined) grid.write(whole);
    else if (letter === "J") grid.clear();
    else if (letter === "d") grid.moveCursor(Number(operand), undefined);
    else if (letter === "G") grid.moveCursor(undefined, Number(operand));
    else if (letter === "m") setColour(grid, Number(operand));
    else if (operand === "?25") grid.isCursorShown = letter === "h";
  }
}
