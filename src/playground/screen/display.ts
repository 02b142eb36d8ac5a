import { div, element, type GoTo } from "../dom.js";
import type { Grid, Line, Span, Style } from "./grid.js";

/** Each of QBasic's colours has its exact value, and a shade that is readable in each theme of the page. */
const COLOURS = [
  { exact: "#000000", onLight: "#000000", onDark: "#808a96" },
  { exact: "#0000aa", onLight: "#0000aa", onDark: "#6b80ff" },
  { exact: "#00aa00", onLight: "#006b00", onDark: "#22b422" },
  { exact: "#00aaaa", onLight: "#00666b", onDark: "#1fb0b0" },
  { exact: "#aa0000", onLight: "#aa0000", onDark: "#e85555" },
  { exact: "#aa00aa", onLight: "#8f008f", onDark: "#d055d0" },
  { exact: "#aa5500", onLight: "#854200", onDark: "#cc7a29" },
  { exact: "#aaaaaa", onLight: "var(--ink)", onDark: "var(--ink)" },
  { exact: "#555555", onLight: "#5f5f5f", onDark: "#949494" },
  { exact: "#5555ff", onLight: "#3b4be0", onDark: "#8fa0ff" },
  { exact: "#55ff55", onLight: "#0a8020", onDark: "#55ff55" },
  { exact: "#55ffff", onLight: "#007c8a", onDark: "#55ffff" },
  { exact: "#ff5555", onLight: "#d61f1f", onDark: "#ff8080" },
  { exact: "#ff55ff", onLight: "#bd17bd", onDark: "#ff7dff" },
  { exact: "#ffff55", onLight: "#856d00", onDark: "#ffff55" },
  { exact: "#ffffff", onLight: "#000000", onDark: "#ffffff" },
];
const [BLACK, WHITE, BRIGHT_WHITE] = [0, 7, 15];
/** White text cannot be read on these backgrounds. */
const PALE_BACKGROUNDS = [2, 3, 7, 10, 11, 12, 13, 14, 15];

/**
 * Text with no background, or on black as in QBasic's default, takes a shade that suits the page's theme. On any other
 * background both colours are exactly QBasic's.
 */
function paintOf({ foreground, background = BLACK }: Style): string {
  if (background === BLACK) {
    const shade = COLOURS[foreground ?? WHITE];
    return `--on-light: ${shade?.onLight}; --on-dark: ${shade?.onDark}`;
  }
  const ink = foreground ?? (PALE_BACKGROUNDS.includes(background) ? BLACK : BRIGHT_WHITE);
  return `color: ${COLOURS[ink]?.exact}; background: ${COLOURS[background]?.exact}`;
}

function drawSpan({ text, style }: Span, follow: GoTo | undefined): Node | string {
  const { link, tone, foreground, background } = style;
  if (link) {
    const title = link.directive ? "Add this line to the program" : "Go to this place in the program";
    const anchor = element("a", { href: "#", title }, text);
    anchor.addEventListener("click", (event) => {
      event.preventDefault();
      follow?.(link.line, link.column, link.directive);
    });
    return anchor;
  }
  if (tone) return element("span", { class: tone }, text);
  if (foreground === undefined && background === undefined) return text;
  return element("span", { class: "screen-coloured", style: paintOf(style) }, text);
}

/** When more than this comes in one frame, only the end of it is drawn until the output lets up. */
const FLOOD = { lines: 120, characters: 12_000 };
const QUIET_MS = 250;
/** A hidden tab has no frames, and its program should still get on. */
const LONGEST_FRAME_MS = 100;
const NEAR_END_PX = 24;
/** The font shrinks to fit at most this many columns, which is the width of QBasic's screen. */
const WIDEST_LAYOUT = 80;

/** Shows a grid as lines of real text, which the browser wraps, selects, finds and reads aloud. */
export class Display {
  readonly cursor = element("span", { class: "screen-cursor" });
  private readonly log = element("div", { class: "screen-log", role: "log", "aria-label": "Output" });
  readonly content = div("screen-content", this.log);
  readonly scroller = div("screen-scroller fill", this.content);
  /** Holds each line's element, with the version and the cursor's column that it shows. */
  private shown = new Map<Line, { row: HTMLElement; version?: object; column?: number | undefined }>();
  private frame: Promise<void> | undefined;
  private quietTimer: number | undefined;
  private followsEnd = true;
  private scrolledTo = 0;

  /** `placed` is called whenever the cursor may have moved on the page. */
  constructor(
    private readonly grid: Grid,
    private readonly follow: GoTo | undefined,
    private readonly placed: () => void,
  ) {
    const { scroller } = this;
    new ResizeObserver(() => this.refresh()).observe(scroller);
    scroller.addEventListener("scroll", () => {
      const { scrollTop, scrollHeight, clientHeight } = scroller;
      if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) this.followsEnd = true;
      else if (scrollTop < this.scrolledTo) this.followsEnd = false;
    });
  }

  /** Draws at the next frame. */
  refresh(): Promise<void> {
    this.frame ??= new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(resolve, LONGEST_FRAME_MS);
    }).then(() => {
      this.frame = undefined;
      this.draw(this.startOfFlood());
    });
    return this.frame;
  }

  /** Goes back to following the output, if the user had scrolled away from it. */
  showEnd(): void {
    this.followsEnd = true;
    this.refresh();
  }

  /** Returns the index of the first line worth drawing, which is 0 unless output is pouring in. */
  private startOfFlood(): number {
    let [lines, characters] = [0, 0];
    const start = this.grid.lines.findLastIndex((line) => {
      if (this.shown.get(line)?.version === line.version) return false;
      characters += line.width;
      return ++lines > FLOOD.lines || characters > FLOOD.characters;
    });
    return Math.max(0, Math.min(start, this.grid.row));
  }

  private draw(start: number): void {
    const { grid, log } = this;
    clearTimeout(this.quietTimer);
    const lengthBefore = grid.lines.length;
    grid.forgetOldest();
    if (start > 0) this.quietTimer = window.setTimeout(() => this.draw(0), QUIET_MS);
    // A screen reader could not keep up with a flood of output or a game's frames.
    log.ariaLive = start > 0 || !grid.isCursorShown ? "off" : "polite";
    this.drawLines(grid.lines.slice(Math.max(0, start - lengthBefore + grid.lines.length)));
    this.cursor.classList.toggle("screen-cursor-hidden", !grid.isCursorShown);
    const isWritten = grid.lines.some(({ width }) => width > 0);
    this.content.classList.toggle("screen-written", isWritten);
    this.fit();
    this.placed();
    if (this.followsEnd) this.scroller.scrollTop = this.scroller.scrollHeight;
    this.scrolledTo = this.scroller.scrollTop;
  }

  private drawLines(lines: readonly Line[]): void {
    const { grid, log, shown } = this;
    this.shown = new Map(lines.map((line) => [line, shown.get(line) ?? { row: element("div") }]));
    for (const [line, { row }] of shown) if (!this.shown.has(line)) row.remove();
    let next = log.firstChild;
    for (const [line, drawn] of this.shown) {
      const column = line === grid.lines[grid.row] ? grid.column : undefined;
      if (drawn.version !== line.version || drawn.column !== column)
        drawn.row.replaceChildren(...this.nodesOf(line, column));
      drawn.version = line.version;
      drawn.column = column;
      if (drawn.row === next) next = next.nextSibling;
      else log.insertBefore(drawn.row, next);
    }
  }

  /** Returns the nodes of a line, with the cursor's element at the column if one is given. */
  private nodesOf(line: Line, column: number | undefined): (Node | string)[] {
    const draw = (spans: readonly Span[]): (Node | string)[] => spans.map((each) => drawSpan(each, this.follow));
    if (column === undefined) return draw(line.spans);
    const gap = " ".repeat(Math.max(0, column - line.width));
    return [...draw(line.between(0, column)), gap, this.cursor, ...draw(line.between(column, line.width))];
  }

  /** Tells the style sheet the size of a screen that LOCATE has laid out, so that it can shrink the font to fit. */
  private fit(): void {
    const { grid, content } = this;
    content.classList.toggle("screen-laid-out", grid.isLaidOut);
    if (!grid.isLaidOut) return;
    const lines = grid.lines.slice(grid.top);
    const widest = Math.max(...lines.map(({ width }) => width));
    content.style.setProperty("--columns", String(Math.min(WIDEST_LAYOUT, widest) + 1));
    content.style.setProperty("--rows", String(lines.length));
  }
}
