import type { Dialect, WordLists } from "./dialect.js";
import { hasFractions } from "./numbers.js";
import type { Help, Signature } from "./vocabulary.js";

/** A construct of the standard grammar. */
export interface Construct extends Help {
  readonly words: readonly string[];
  /** The symbols for which HELP shows this construct. */
  readonly symbols?: readonly string[];
  /** The help that replaces this in every dialect with word lists. */
  readonly historic?: Partial<Help>;
  /** The help that replaces this in a dialect with fractions. */
  readonly qbasic?: Partial<Help & Pick<Construct, "symbols">>;
}

/** The reserved words, by the construct that they belong to. This list never grows. */
export const CONSTRUCTS = [
  {
    words: ["LET"],
    syntax: "[LET] variable = value",
    summary: "Gives a variable a value; a name that ends in $ holds a string.",
    example: 'LET AGE=7: NAME$="Ada": PRINT NAME$;" is ";AGE',
    historic: { summary: "Gives one of the variables A to Z a value.", example: "LET A=7\nPRINT A" },
  },
  {
    words: ["PRINT"],
    symbols: ["?", "#", ";"],
    syntax: "PRINT [item [; item]...] [;]",
    summary: "Prints its items joined together, then starts a new line unless a ; or , ends the list.",
    example: 'PRINT "Six sevens are ";6*7;#5,1,2',
    qbasic: {
      symbols: ["?", ";"],
      summary: "Prints its items, with spaces round each number; a , moves to the next zone of 14 columns.",
      example: 'PRINT "A third is";1/3,"roughly"',
    },
    historic: {
      syntax: "PRINT [item [, item]...] [,]",
      summary: "Prints texts and numbers, then starts a new line unless a , ends the list.",
      example: 'PRINT "SIX SEVENS",6*7',
    },
  },
  {
    words: ["INPUT"],
    syntax: 'INPUT ["question";] variable [, variable]...',
    summary: "Asks for whole numbers or text, and waits for the answer.",
    example: 'INPUT "Your age";AGE: PRINT "Next year you will be ";AGE+1',
    qbasic: { summary: "Asks for numbers or text, with commas between the answers, and waits for them." },
    historic: {
      syntax: "INPUT variable [, variable]...",
      summary: "Asks for values, each a number or an expression, and waits for the answer.",
      example: "INPUT A\nPRINT 2*A",
    },
  },
  {
    words: ["IF", "THEN", "ELSE"],
    syntax: "IF condition [THEN] statements [ELSE statements]",
    summary: "Runs the rest of the line if the condition is not 0, and otherwise what follows ELSE.",
    example: 'IF 2>1 THEN PRINT "yes" ELSE PRINT "no"',
    historic: {
      syntax: "IF condition statement",
      summary: "Runs the rest of the line if the condition holds.",
      example: 'IF 2>1 PRINT "YES"',
    },
  },
  {
    words: ["GOTO"],
    syntax: "GOTO line",
    summary: "Goes on at another line, whose number may be worked out.",
    example: '10 GOTO 30\n20 PRINT "skipped"\n30 PRINT "here"',
  },
  {
    words: ["GOSUB", "RETURN"],
    syntax: "GOSUB line ... RETURN",
    summary: "Runs the subroutine at that line, up to a RETURN, and then comes back.",
    example: '10 GOSUB 30\n20 END\n30 PRINT "hello"\n40 RETURN',
  },
  {
    words: ["ON"],
    syntax: "ON n GOTO line, line...  or  ON n GOSUB line, line...",
    summary: "Jumps to the nth line of the list, or carries on if there is no nth.",
    example: '10 ON 2 GOTO 20,30\n20 PRINT "one": END\n30 PRINT "two"',
  },
  {
    words: ["FOR", "TO", "STEP", "NEXT"],
    syntax: "FOR variable = first TO last [STEP size] ... NEXT [variable]",
    summary: "Repeats everything up to NEXT, counting from first to last.",
    example: "FOR I=10 TO 0 STEP -5: PRINT I: NEXT I",
    historic: {
      syntax: "FOR variable = first TO last [STEP size] ... NEXT variable",
      example: "10 FOR I=1 TO 3\n20 PRINT I\n30 NEXT I",
    },
  },
  {
    words: ["WHILE", "WEND"],
    syntax: "WHILE condition ... WEND",
    summary: "Repeats everything up to WEND for as long as the condition is not 0.",
    example: "N=1: WHILE N<100: N=N*2: WEND: PRINT N",
  },
  {
    words: ["DIM"],
    symbols: ["@"],
    syntax: "DIM name(last [, last]) [, name(...)]...",
    summary: "Makes an array with one or two dimensions, each counted from 0; @(i) is an array that needs no DIM.",
    example: "DIM GRID(9,9): GRID(2,3)=1: PRINT GRID(2,3)",
    qbasic: {
      symbols: [],
      syntax: "DIM name([first TO] last, ...) [, name(...)]...",
      summary: "Makes an array with up to eight dimensions, each counted from 0 unless it says otherwise.",
    },
  },
  {
    words: ["DATA", "READ", "RESTORE"],
    syntax: "DATA item, item... READ variable, variable... RESTORE [line]",
    summary: "READ takes the next items that DATA lists, and RESTORE goes back to the first, or to a line's.",
    example: '10 DATA owls, 3\n20 READ BIRD$,N: PRINT N;" ";BIRD$',
  },
  {
    words: ["REM"],
    symbols: ["'", "//"],
    syntax: "REM text  or  ' text  or  // text",
    summary: "Makes the rest of the line a comment.",
    example: "PRINT 7*24 REM hours in a week",
    historic: { syntax: "REM text", example: "REM HOURS IN A WEEK\nPRINT 7*24" },
  },
  { words: ["END"], syntax: "END", summary: "Ends the run.", example: '10 PRINT "shown"\n20 END\n30 PRINT "skipped"' },
  {
    words: ["STOP"],
    syntax: "STOP",
    summary: "Ends the run, or at the prompt pauses it until CONT.",
    example: '10 PRINT "before"\n20 STOP\n30 PRINT "after"',
  },
  {
    words: ["AND", "OR", "NOT"],
    syntax: "a AND b  or  a OR b  or  NOT a",
    summary: "AND and OR combine conditions bit by bit, and NOT gives 1 for 0 and 0 for anything else.",
    example: 'AGE=14: IF AGE>12 AND NOT AGE>19 THEN PRINT "A teenager"',
    qbasic: { summary: "Combine conditions or whole numbers bit by bit; true is -1 and false is 0." },
  },
  {
    words: ["MOD"],
    symbols: ["%"],
    syntax: "a MOD b  or  a % b",
    summary: "Gives the remainder of a divided by b, with the sign of a.",
    example: "PRINT 17 MOD 5",
    qbasic: { symbols: [], syntax: "a MOD b", summary: "Rounds a and b, and gives the remainder, with the sign of a." },
  },
] as const satisfies readonly Construct[];

export type ReservedWord = (typeof CONSTRUCTS)[number]["words"][number];

export const RESERVED_WORDS: readonly ReservedWord[] = CONSTRUCTS.flatMap(({ words }) => words);

/** A PRINT item that looks like a function. It is not reserved: `DIM TAB(n)` takes it. */
export const TAB = {
  words: ["TAB"],
  syntax: "PRINT TAB(n)",
  summary: "Pads the line with spaces to n characters, or in qbasic up to column n.",
  example: 'PRINT "name";TAB(12);"score"',
} as const satisfies Construct;

/** The soft keywords. Each is a keyword only where a name would not fit, so programs may use it as a name. */
export const SOFT_CONSTRUCTS = [
  {
    words: ["ELSEIF", "ENDIF"],
    syntax: "IF condition THEN ... ELSEIF condition THEN ... ELSE ... END IF",
    summary: "With THEN at the end of its line, an IF runs the lines of the first branch whose condition holds.",
    example: '10 IF 1>2 THEN\n20 PRINT "less"\n30 ELSEIF 2>1 THEN\n40 PRINT "more"\n50 END IF',
  },
  {
    words: ["DO", "LOOP", "UNTIL"],
    syntax: "DO [WHILE|UNTIL condition] ... LOOP [WHILE|UNTIL condition]",
    summary: "Repeats everything up to LOOP, with a test at its start, at its end, or at neither.",
    example: "N=1: DO: N=N*2: LOOP UNTIL N>100: PRINT N",
  },
  {
    words: ["SELECT", "CASE", "IS"],
    syntax: "SELECT CASE value ... CASE a, b TO c, IS > d ... CASE ELSE ... END SELECT",
    summary: "Runs the first CASE that the value matches.",
    example: '10 SELECT CASE 7\n20 CASE 1 TO 5: PRINT "few"\n30 CASE ELSE: PRINT "many"\n40 END SELECT',
  },
  {
    words: ["EXIT"],
    syntax: "EXIT FOR, EXIT DO, EXIT WHILE, EXIT SUB  or  EXIT FUNCTION",
    summary: "Leaves the innermost loop or procedure of that kind.",
    example: "10 FOR I=1 TO 99\n20 IF I*I>50 THEN EXIT FOR\n30 NEXT\n40 PRINT I",
  },
  {
    words: ["SUB", "CALL"],
    syntax: "SUB name[(parameter, ...)] ... END SUB",
    summary: "Defines a procedure with variables of its own, which is run by its name, with or without CALL.",
    example: '10 SUB GREET(WHO$)\n20 PRINT "Hello, ";WHO$\n30 END SUB\n40 CALL GREET("Ada")',
  },
  {
    words: ["FUNCTION"],
    syntax: "FUNCTION name[(parameter, ...)] ... END FUNCTION",
    summary: "Defines a procedure that gives a value: the last that was assigned to its name, or that RETURN names.",
    example: "10 FUNCTION TWICE(N)\n20 RETURN 2*N\n30 END FUNCTION\n40 PRINT TWICE(21)",
  },
  {
    words: ["BYVAL", "BYREF"],
    syntax: "SUB name(BYVAL parameter)",
    summary: "A change to a parameter goes back to the caller's variable, unless the parameter is marked BYVAL.",
    example: "10 SUB BUMP(BYVAL N): N=N+1: END SUB\n20 A=1: CALL BUMP(A): PRINT A",
  },
  {
    words: ["SHARED"],
    syntax: "DIM SHARED name, ...  or  SHARED name, array(), ...",
    summary: "DIM SHARED shows a variable of the main program to every procedure, and SHARED to the one that it is in.",
    example: "10 DIM SHARED SCORE\n20 SUB WIN: SCORE=SCORE+1: END SUB\n30 CALL WIN: PRINT SCORE",
  },
  {
    words: ["DEF"],
    syntax: "DEF FNname[(parameter, ...)] = value",
    summary: "Defines a function in one line, which sees the main program's variables.",
    example: "DEF FNHALF(N)=N/2: PRINT FNHALF(10)",
  },
  {
    words: ["CONST"],
    syntax: "CONST name = value [, name = value]...",
    summary: "Names a value that never changes, and that every procedure sees.",
    example: "CONST WEEK=7*24: PRINT WEEK",
  },
  {
    words: ["AS", "INTEGER", "LONG", "STRING"],
    syntax: "DIM name AS INTEGER, AS LONG  or  AS STRING",
    summary: "Says what a variable, an array, a parameter or a function holds; with AS STRING its name needs no $.",
    example: 'DIM WHO AS STRING: WHO="Ada": PRINT WHO',
  },
  {
    words: ["DECLARE", "DEFINT", "DEFLNG"],
    syntax: "DECLARE SUB name(...)  or  DEFINT A-Z",
    summary: "Does nothing, and is accepted for the sake of programs written for QBasic.",
    example: "DEFINT A-Z: PRINT 6*7",
    qbasic: {
      syntax: "DECLARE SUB name(...)  or  DECLARE FUNCTION name(...)",
      summary: "Announces a procedure, which may be called without this too.",
      example: '10 DECLARE SUB HI()\n20 SUB HI: PRINT "hi": END SUB\n30 HI',
    },
  },
  {
    words: ["SWAP"],
    syntax: "SWAP variable, variable",
    summary: "Exchanges the values of two variables or cells.",
    example: 'A$="left": B$="right": SWAP A$,B$: PRINT A$;" ";B$',
  },
  {
    words: ["LINE"],
    syntax: 'LINE INPUT ["question";] variable$',
    summary: "Reads a whole line, and adds no question mark.",
    example: 'LINE INPUT "Name: ";WHO$: PRINT "Hello, ";WHO$',
  },
  {
    words: ["XOR"],
    syntax: "a XOR b",
    summary: "Combines two numbers bit by bit, giving the bits in which they differ.",
    example: "PRINT 5 XOR 3",
  },
] as const satisfies readonly Construct[];

/** The soft keywords that only QBasic has. One that is also listed above replaces that entry's help. */
export const QBASIC_CONSTRUCTS = [
  {
    words: ["AS", "INTEGER", "LONG", "SINGLE", "DOUBLE", "STRING"],
    syntax: "DIM name AS INTEGER, LONG, SINGLE, DOUBLE  or  STRING",
    summary: "Gives a variable, an array, a parameter or a function the type that %, &, !, # or $ would.",
    example: "DIM THIRD AS DOUBLE: THIRD=1/3#: PRINT THIRD",
  },
  {
    words: ["DEFINT", "DEFLNG", "DEFSNG", "DEFDBL", "DEFSTR"],
    syntax: "DEFINT letter[-letter] [, letter[-letter]]...",
    summary: "Sets the type of the names below it that start with those letters and have no suffix.",
    example: "DEFINT A-Z: N=2.6: PRINT N",
  },
  {
    words: ["REDIM", "ERASE"],
    syntax: "REDIM [SHARED] name([first TO] last, ...)  or  ERASE name, ...",
    summary: "REDIM makes an array afresh, with up to eight dimensions, and ERASE empties an array's cells.",
    example: "REDIM A(3): A(3)=1: ERASE A: PRINT A(3)",
  },
  {
    words: ["OPTION", "BASE"],
    syntax: "OPTION BASE 0  or  OPTION BASE 1",
    summary: "Sets the first subscript of every array whose DIM gives none.",
    example: "OPTION BASE 1: DIM A(3): PRINT LBOUND(A)",
  },
  {
    words: ["STATIC"],
    syntax: "STATIC name, array(), ...  or  SUB name(...) STATIC",
    summary: "Makes these variables of a procedure, or all of them, keep their values between calls.",
    example: "10 SUB TICK: STATIC N: N=N+1: PRINT N: END SUB\n20 CALL TICK: CALL TICK",
  },
  {
    words: ["COMMON"],
    syntax: "COMMON SHARED name, array(), ...",
    summary: "Shows variables of the main program to every procedure, as DIM SHARED does.",
    example: "10 COMMON SHARED SCORE\n20 SUB WIN: SCORE=SCORE+1: END SUB\n30 CALL WIN: PRINT SCORE",
  },
  {
    words: ["ANY"],
    syntax: "DECLARE SUB name(parameter AS ANY)",
    summary: "Leaves a parameter's type for the procedure's own heading to give.",
    example: "10 DECLARE SUB SHOW(N AS ANY)\n20 SUB SHOW(N): PRINT N: END SUB\n30 SHOW 7",
  },
  {
    words: ["EQV", "IMP"],
    syntax: "a EQV b  or  a IMP b",
    summary: "Combine two numbers bit by bit: EQV is NOT (a XOR b), and IMP is (NOT a) OR b.",
    example: "PRINT 5 EQV 1; 5 IMP 1",
  },
  {
    words: ["USING"],
    syntax: "PRINT USING format$; item [; item]... [;]",
    summary: "Prints each item in the format's next field, such as ###.## for a number or & for a string.",
    example: 'PRINT USING "& costs $$#.##"; "Tea"; 2.5',
  },
  {
    words: ["WRITE"],
    syntax: "WRITE [item [, item]...]",
    summary: "Prints a line of items with commas between them, and quotes round each string.",
    example: 'WRITE "Ada", 36',
  },
  {
    words: ["KEY", "OFF"],
    syntax: "KEY OFF",
    summary: "Does nothing, since there is no row of function keys to hide.",
    example: 'KEY OFF: PRINT "Nothing changes"',
  },
] as const satisfies readonly Construct[];

export type SoftWord = (typeof SOFT_CONSTRUCTS | typeof QBASIC_CONSTRUCTS)[number]["words"][number];

export const SOFT_WORDS: readonly SoftWord[] = [
  ...new Set([...SOFT_CONSTRUCTS, ...QBASIC_CONSTRUCTS].flatMap(({ words }) => words)),
];

export const SOFT_OPERATORS: readonly SoftWord[] = ["XOR", "EQV", "IMP"];

/** The soft keywords that stand only inside a statement, besides the operators. */
const INNER_WORDS = "UNTIL IS BYVAL BYREF AS INTEGER LONG SINGLE DOUBLE STRING BASE ANY USING OFF".split(" ");

/** The soft keywords that start a statement, unless the program uses them as names. */
export const STATEMENT_STARTERS: readonly SoftWord[] = SOFT_WORDS.filter(
  (word) => !INNER_WORDS.includes(word) && !SOFT_OPERATORS.includes(word),
);

/** Adapts a construct to a historic dialect. The list is empty if the dialect lacks it. */
function inLists(construct: Construct, { statements, aliases }: WordLists): Construct[] {
  const [head = "", ...rest] = construct.words;
  if (!statements.includes(head)) return [];
  const synonyms = Object.keys(aliases).filter((alias) => aliases[alias] === head);
  const help = { ...construct, ...construct.historic };
  return [{ ...help, words: [head, ...synonyms, ...rest.filter((word) => help.syntax.includes(word))] }];
}

export function constructsOf({ syntax: { wordLists, softWords }, numbers }: Dialect): Construct[] {
  if (wordLists) return CONSTRUCTS.flatMap((construct) => inLists(construct, wordLists));
  const own: Construct[] = QBASIC_CONSTRUCTS.filter(({ words }) => words.every((word) => softWords.has(word)));
  const replaced = new Set(own.flatMap(({ words }) => words));
  const shared = SOFT_CONSTRUCTS.map((each) => ({ ...each, words: each.words.filter((word) => !replaced.has(word)) }));
  const all: Construct[] = [...CONSTRUCTS, ...shared.filter(({ words }) => words.length > 0), ...own, TAB];
  return hasFractions(numbers) ? all.map((each) => ({ ...each, ...each.qbasic })) : all;
}

/** The help of a vocabulary's statements or functions. */
export const entriesOf = (words: Iterable<Signature>): Construct[] =>
  [...words].flatMap(({ name, help }) => (help ? { words: [name], ...help } : []));
