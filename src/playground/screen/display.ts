import type { GoTo } from "../dom.js";
import { element } from "../dom.js";
import type { Grid, Line, Span, Style } from "./grid.js";

const [BLACK, WHITE] = [0, 7];
/** White text cannot be read on these backgrounds. */
const PALE_BACKGROUNDS = [2, 3, 7, 10, 11, 12, 13, 14, 15];

/**
 * Text with no background, or on black as in QBasic's default, takes a shade that suits the page's theme. On any other
 * background both colours are exactly QBasic's.
 */
function paint(style: CSSStyleDeclaration, { foreground, background = BLACK }: Style): void {
  if (background !== BLACK) {
    style.background = `var(--vga-${background})`;
    style.color = `var(--vga-${foreground ?? (PALE_BACKGROUNDS.includes(background) ? BLACK : 15)})`;
  } else if (foreground !== undefined && foreground !== WHITE) style.color = `var(--screen-${foreground})`;
}

function drawSpan({ text, style }: Span, follow: GoTo): Node | string {
  const { link, tone, foreground, background } = style;
  if (link) {
    const title = link.directive ? "Add this line to the program" : "Go to this place in the program";
    const anchor = element("a", { href: "#", title }, text);
    anchor.addEventListener("click", (event) => {
      event.preventDefault();
      follow(link.line, link.column, link.directive);
    });
    return anchor;
  }
  if (tone) return element("span", { class: `screen-${tone}` }, text);
  if (foreground === undefined && background === undefined) return text;
  const span = element("span", {}, text);
  paint(span.style, style);
  return span;
}

/** Returns the nodes of a line, with the cursor's element at its column if it is on that line. */
function drawLine(line: Line, follow: GoTo, cursor?: { mark: Node; column: number }): (Node | string)[] {
  const draw = (spans: readonly Span[]): (Node | string)[] => spans.map((each) => drawSpan(each, follow));
  if (!cursor) return draw(line.spans);
  const { mark, column } = cursor;
  const gap = " ".repeat(Math.max(0, column - line.width));
  return [...draw(line.between(0, column)), gap, mark, ...draw(line.between(column, line.width))];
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
  readonly content = element("div", { class: "screen-content" }, this.log);
  readonly scroller = element("div", { class: "screen-scroller" }, this.content);
  private shown = new Map<Line, HTMLElement>();
  private cursorWasAt: { readonly line: Line | undefined; readonly column: number } | undefined;
  private waiting: (() => void)[] = [];
  private frame: { readonly request: number; readonly timer: number } | undefined;
  private quietTimer: number | undefined;
  private followsEnd = true;
  private scrolledTo = 0;

  /** `placed` is called whenever the cursor may have moved on the page. */
  constructor(
    private readonly grid: Grid,
    private readonly follow: GoTo,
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

  /** Draws at the next frame, and then calls `drawn`. */
  refresh(drawn?: () => void): void {
    if (drawn) this.waiting.push(drawn);
    const draw = (): void => this.draw(this.startOfFlood());
    this.frame ??= { request: requestAnimationFrame(draw), timer: window.setTimeout(draw, LONGEST_FRAME_MS) };
  }

  /** Goes back to following the output, if the user had scrolled away from it. */
  showEnd(): void {
    this.followsEnd = true;
    this.refresh();
  }

  /** Returns the index of the first line worth drawing, which is 0 unless output is pouring in. */
  private startOfFlood(): number {
    let [lines, characters] = [0, 0];
    const start = this.grid.lines.findLastIndex(({ isChanged, width }) => {
      if (!isChanged) return false;
      characters += width;
      return ++lines > FLOOD.lines || characters > FLOOD.characters;
    });
    return Math.max(0, Math.min(start, this.grid.row));
  }

  private draw(start: number): void {
    const { grid, log, frame } = this;
    if (frame) cancelAnimationFrame(frame.request);
    clearTimeout(frame?.timer);
    clearTimeout(this.quietTimer);
    this.frame = undefined;
    const lengthBefore = grid.lines.length;
    grid.forgetOldest();
    if (start > 0) this.quietTimer = window.setTimeout(() => this.draw(0), QUIET_MS);
    // A screen reader could not keep up with a flood of output or a game's frames.
    log.ariaLive = start > 0 || !grid.isCursorShown ? "off" : "polite";
    this.drawLines(grid.lines.slice(Math.max(0, start - lengthBefore + grid.lines.length)));
    this.cursor.classList.toggle("screen-cursor-hidden", !grid.isCursorShown);
    this.content.classList.toggle(
      "screen-written",
      grid.lines.some(({ width }) => width > 0),
    );
    this.fit();
    this.placed();
    if (this.followsEnd) this.scroller.scrollTop = this.scroller.scrollHeight;
    this.scrolledTo = this.scroller.scrollTop;
    for (const drawn of this.waiting.splice(0)) drawn();
  }

  private drawLines(lines: readonly Line[]): void {
    const { grid, log, shown, cursorWasAt } = this;
    const at = { line: grid.lines[grid.row], column: grid.column };
    const hasMoved = at.line !== cursorWasAt?.line || at.column !== cursorWasAt?.column;
    this.cursorWasAt = at;
    this.shown = new Map(lines.map((line) => [line, shown.get(line) ?? element("div")]));
    for (const [line, row] of shown) if (!this.shown.has(line)) row.remove();
    let next = log.firstChild;
    for (const [line, row] of this.shown) {
      if (line.isChanged || row !== next || (hasMoved && (line === at.line || line === cursorWasAt?.line))) {
        const cursor = line === at.line ? { mark: this.cursor, column: at.column } : undefined;
        row.replaceChildren(...drawLine(line, this.follow, cursor));
        line.isChanged = false;
      }
      if (row === next) next = row.nextSibling;
      else log.insertBefore(row, next);
    }
  }

  /** Tells the style sheet the size of a screen that LOCATE has laid out, so that it can shrink the font to fit. */
  private fit(): void {
    const { grid, content } = this;
    content.classList.toggle("screen-laid-out", grid.isLaidOut);
    if (!grid.isLaidOut) return;
    const lines = grid.lines.slice(grid.top);
    content.style.setProperty(
      "--columns",
      String(Math.min(WIDEST_LAYOUT, Math.max(...lines.map(({ width }) => width))) + 1),
    );
    content.style.setProperty("--rows", String(lines.length));
  }
}
