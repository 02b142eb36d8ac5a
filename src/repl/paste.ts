import { CONSTRUCTS } from "../language/keywords.js";
import { hasNumber, isNumberAlone } from "../parser/listing.js";
import type { ParsedLine, Statement } from "../parser/tree.js";
import { stepsIn } from "../parser/walk.js";
import type { Reply } from "../vm/drive.js";
import { commandIn } from "./commands/commands.js";
import { type ReplIO, yesOrNo } from "./io.js";

const MOST_DIRECT_LINES = 4;
const ONLY_IN_PROGRAMS: readonly Statement["kind"][] = [
  ...(["end", "stop", "return", "data", "label", "shared", "declare", "define"] as const),
  ...(["procedure", "end-sub", "end-function", "else-if", "block-else", "end-if"] as const),
];
const LOOPS_AND_BLOCKS = [
  ["while", "wend"],
  ["do", "loop"],
  ["select", "end-select"],
] as const;
const SUB_HEAD = /^\s*SUB\s+([A-Z]\w*)/i;
const FIRST_WORD = /^\s*(\w*)(\s*:)?/;

const countOf = ({ statements }: ParsedLine, ...kinds: Statement["kind"][]): number =>
  statements.reduce((count, statement) => count + (kinds.includes(statement.kind) ? stepsIn(statement) : 0), 0);

const isUnnumberedStatement = (line: ParsedLine): boolean =>
  !hasNumber(line) && line.statements.length > 0 && countOf(line, "fault") === 0;

/** A number alone or before faulty text makes no program line, since it may be an answer to INPUT. */
const isProgramLine = (line: ParsedLine): boolean =>
  hasNumber(line) && !isNumberAlone(line) && countOf(line, "fault") === 0;

function mayBeAnswer(line: ParsedLine | undefined): boolean {
  if (!line || hasNumber(line)) return line !== undefined;
  const firstWord = /^\s*([A-Za-z]+)[\s"]/.exec(line.text)?.[1]?.toUpperCase();
  const isStatement = isUnnumberedStatement(line) || CONSTRUCTS.some(({ words }) => words[0] === firstWord);
  return line.statements.length > 0 && !isStatement;
}

function needsOtherLines(line: ParsedLine): boolean {
  return (
    countOf(line, ...ONLY_IN_PROGRAMS) > 0 ||
    countOf(line, "for") > countOf(line, "next") ||
    LOOPS_AND_BLOCKS.some(([head, end]) => countOf(line, head) !== countOf(line, end))
  );
}

/** Tells a program with unnumbered statements from lines to be taken one by one. docs/repl.md lists the rules. */
export function isUnnumberedProgram(pasted: readonly ParsedLine[], isMeantToRun: boolean): boolean {
  const lines = pasted.filter(({ text }) => text.trim() !== "");
  const direct = lines.filter(isUnnumberedStatement);
  if (direct.length === 0) return false;
  const lastNumbered = lines.findLastIndex(isProgramLine);
  if (isMeantToRun && lastNumbered < 0) return true;
  if (lines.length < 2) return false;
  const takesLineForAnswer = (line: ParsedLine, next: ParsedLine | undefined): boolean =>
    countOf(line, "input", "questions") > 0 && !mayBeAnswer(next);
  return (
    direct.length > MOST_DIRECT_LINES ||
    (lastNumbered >= 0 && direct.length > 1 && direct.some((line) => countOf(line, "goto") > 0)) ||
    lines.some(
      (line, index) =>
        isUnnumberedStatement(line) &&
        (index < lastNumbered || needsOtherLines(line) || takesLineForAnswer(line, lines[index + 1])),
    )
  );
}

/** The lines of a paste that have not been taken yet. The prompt, INPUT and questions all draw on them. */
export class PastedLines {
  /** These are in reverse order, so that taking the next line is cheap. */
  private waiting: string[] = [];
  private unfinished = "";
  /** The SUBs that the paste defines on lines without numbers. */
  private subs = new Set<string>();

  constructor(private readonly io: ReplIO) {}

  get next(): string | undefined {
    return this.waiting.at(-1);
  }

  /** Queues the lines that arrived with the one just read, and gives whether there were any. */
  collect(first: string): boolean {
    const lines = this.io.paste?.takeRest() ?? [""];
    this.subs = new Set([first, ...lines].flatMap((line) => SUB_HEAD.exec(line)?.[1]?.toUpperCase() ?? []));
    this.unfinished = lines.pop() ?? "";
    this.waiting = lines.reverse();
    return this.waiting.length > 0 || this.unfinished !== "";
  }

  /** Finds the command on a pasted line. A pasted program may use a command's word for a label or a SUB. */
  commandIn(line: string): ReturnType<typeof commandIn> {
    const [, word = "", colon] = FIRST_WORD.exec(line) ?? [];
    return colon || this.subs.has(word.toUpperCase()) ? undefined : commandIn(line);
  }

  /** Gives the lines before the next command, including an unfinished one, and that command's word. */
  upToCommand(): { readonly lines: string[]; readonly command: string | undefined } {
    const lines: string[] = [];
    for (let index = this.waiting.length - 1; index >= -1; index--) {
      const line = this.waiting[index] ?? this.unfinished;
      const given = this.commandIn(line);
      if (given) return { lines, command: given.command.words[0] };
      if (index >= 0 || line !== "") lines.push(line);
    }
    return { lines, command: undefined };
  }

  take(): string | undefined {
    return this.waiting.pop();
  }

  skip(count: number): void {
    if (count > this.waiting.length) this.unfinished = "";
    this.waiting.length = Math.max(0, this.waiting.length - count);
  }

  /** Leaves a last line that had no line end for the user to finish. */
  handBack(): void {
    if (this.unfinished !== "") this.io.paste?.retype(this.unfinished);
    this.unfinished = "";
  }

  /** Gives the same I/O, except that it reads the pasted lines before the user's own. Ctrl-C drops them. */
  get wrappedIO(): ReplIO {
    const { io } = this;
    return {
      ...io,
      readAnswer: async (staysOnLine): Promise<Reply> => {
        const line = this.take();
        if (line !== undefined) {
          io.paste?.showAnswer(line);
          return line;
        }
        this.handBack();
        return io.readAnswer(staysOnLine);
      },
      // Whole lines are kept for INPUT and the prompt.
      readKey: (patience) => {
        if (this.next === undefined) this.handBack();
        return io.readKey(patience);
      },
      // A pasted line is used up only if it is a yes or a no.
      confirm: async (question) => {
        const answer = yesOrNo(this.next ?? "");
        if (answer !== undefined) {
          io.tell(`${question} ${this.take()?.trim()}\n`);
          return answer;
        }
        const isAgreed = await io.confirm(question);
        if (!isAgreed) this.abandon();
        return isAgreed;
      },
      wasInterrupted: async () => {
        const wasInterrupted = await io.wasInterrupted();
        if (wasInterrupted) this.abandon();
        return wasInterrupted;
      },
    };
  }

  /** Drops what is left, and says so. */
  abandon(): void {
    if (this.next !== undefined || this.unfinished !== "") this.io.tell("The rest of the paste was dropped.\n");
    this.skip(Infinity);
  }
}
