// Seeded random programs in the shapes that hot code has special ways with.
import { Dice } from "./generator.js";

/** Nests of short loops with calls in them, and jumps that leave a loop open, close it early or enter it sideways. */
export function tangle(seed) {
  const dice = new Dice(seed);
  const lines = [];
  const nearby = () => (lines.length + 1 + dice.between(-1, 4)) * 10;
  const now = () => `IF S MOD ${dice.between(2, 9)}=0 THEN`;
  function block(counters, subroutines) {
    for (let count = dice.between(1, 2); count > 0; count--) {
      const [counter, ...inner] = counters;
      if (counter && dice.chance(75)) {
        const course = dice.pick([
          "1 TO 3",
          "S MOD 3 TO 2",
          "4 TO S MOD 5 STEP -2",
          "0 TO 3 STEP 1+S MOD 2",
          "2147483645 TO 2147483647",
        ]);
        lines.push(`FOR ${counter}=${course}`);
        block(dice.chance(3) ? counters : inner, subroutines);
        if (dice.chance(15)) lines.push(`${now()} EXIT FOR`);
        lines.push(dice.chance(25) ? "NEXT" : `NEXT ${counter}`);
      }
      lines.push(`S=(S*7+I MOD 5+J MOD 7+K MOD 3+1) MOD 1009`);
      if (dice.chance(15))
        lines.push(`${now()} ${dice.pick([`GOTO ${nearby()}`, `GOTO ${nearby()}+S MOD 2*10`, "PRINT S;I;J;K"])}`);
      if (dice.chance(30)) lines.push(`${now()} ${dice.pick(subroutines)}`);
    }
  }
  lines.push("FOR R=1 TO 40");
  block(["I", "J", "K"], ["GOSUB FIRST", "GOSUB SECOND", "WORK S"]);
  lines.push("NEXT R", "PRINT S;I;J;K: END", "FIRST: D=D+1");
  block(["J", "L"], ["IF D<3 THEN GOSUB FIRST", "GOSUB SECOND", "D=D-1: RETURN"]);
  lines.push("D=D-1: RETURN", "SECOND:");
  block(["M"], ["RETURN"]);
  lines.push("RETURN", "END", "END", "END", "END");
  const numbered = lines.map((line, index) => `${(index + 1) * 10} ${line}`);
  return [...numbered, "SUB WORK(S)", "FOR I=1 TO 4: S=S+I", "IF S MOD 3=0 THEN EXIT SUB", "NEXT", "END SUB"].join(
    "\n",
  );
}

/** Procedures that call each other, with locals of every kind, open loops, arguments that come back, and rare faults. */
export function recursion(seed) {
  const dice = new Dice(seed);
  const value = () => dice.pick(["N", "K", "L", "T", "A", "N*3", "G(N MOD 5)", "LEN(W$)", "RND(4)"]);
  const call = () =>
    dice.pick([`F(N-1,${value()})`, `H(N-1,${value()})`, "F(N-2,L)", "H(N-2,K)", `SMALL(${value()})`, "LARGE(L)"]);
  const now = () => `IF (T+N) MOD ${dice.between(2, 7)}=0 THEN`;
  const statement = (name) =>
    dice.one(
      () => `L=(L+${call()}+${value()}) MOD 997`,
      () => `${name}=(${value()}+${call()}-${call()}) MOD 991`,
      () => `T=(T*3+${value()}+1) MOD 1009: A=A+1`,
      () => `FOR K=1 TO N MOD 3: L=(L+${call()}) MOD 983\n${now()} ${dice.pick(["EXIT FUNCTION", "EXIT FOR"])}\nNEXT`,
      () => `FOR K=2 TO 1 STEP -1: FOR J=1 TO 2: G(J)=${call()} MOD 7: NEXT J: NEXT K`,
      () => "W$=W$+CHR$(65+N MOD 26): V(N MOD 3)=L: T=(T+LEN(W$)+V(1)) MOD 1009",
      () => `${now()} PRINT N;L;K;A;W$`,
      () =>
        dice.chance(30)
          ? `IF T=${dice.between(1, 60)} THEN ${dice.pick(["L=1/(N-N)", "G(9)=1", "NEXT Q", "END"])}`
          : "REM",
    );
  const procedure = (name) => [
    `FUNCTION ${name}(BYVAL N,A)`,
    ...(dice.chance(30) ? ["DIM V(3)"] : []),
    `IF N<=0 THEN ${name}=A MOD 13: EXIT FUNCTION`,
    ...dice.several(4, () => statement(name)),
    `${name}=(${name}+L+${call()}) MOD 977`,
    ...(dice.chance(10) ? ["GOSUB AGAIN: EXIT FUNCTION", `AGAIN: L=L+${call()}: RETURN`] : []),
    "END FUNCTION",
  ];
  return [
    "DIM SHARED T, G(5)",
    `FOR R=1 TO 30: X=R: PRINT F(R MOD ${dice.between(3, 7)},X);X;T;: NEXT R`,
    ...procedure("F"),
    ...procedure("H"),
    "FUNCTION SMALL(BYVAL P): SMALL=P MOD 5+1: END FUNCTION",
    "FUNCTION LARGE(BYVAL P)",
    ...dice.several(12, () => "FOR I=1 TO P MOD 2: LARGE=(LARGE+P+T) MOD 89: NEXT"),
    "END FUNCTION",
  ].join("\n");
}

/** Strings read and built a character at a time: short ones, long ones and ones with wide characters. */
export function scanning(seed) {
  const dice = new Dice(seed);
  const alphabet = dice.pick(['"ab c"', '"aé c\uffee"', '"a😀b\uffee"']);
  const place = () => (dice.chance(97) ? dice.pick(["I", "I+1", "1", "I MOD 7+1"]) : "I-1");
  const character = () =>
    dice.one(
      () => `MID$(${dice.pick(["S$", "S$", "T$", "C$"])},${place()},1)`,
      () => dice.pick(["C$", "C$", "P$", '"a"', '""', '"😀"', '"\uffee"']),
      () => dice.pick(["CHR$(97+I MOD 3)", "CHR$(128511+I MOD 3)", "LEFT$(T$,1)", "RIGHT$(T$,1)", "RIGHT$(U$,1)"]),
    );
  const statement = () =>
    dice.one(
      () => `${dice.pick(["C$", "P$"])}=${character()}`,
      () => `T$=T$+${character()}`,
      () => `T$=T$+${character()}`,
      () => `U$=U$+${character()}`,
      () => `IF ${character()}${dice.pick(["=", "<>", "<", ">="])}${character()} THEN N=N+I`,
      () => `N=(N+INSTR(${dice.pick(['"b a"', '""', '"é\uffee"', '"😀b"'])},${character()})) MOD 9973`,
      () => `U$=U$+${dice.pick(["UCASE$", "LCASE$"])}(${character()})`,
      () => `IF ${dice.chance(90) ? 'C$<>""' : "I=40"} THEN N=(N+ASC(C$)) MOD 9973`,
      () =>
        `IF I MOD ${dice.between(5, 300)}=0 THEN ${dice.pick(["N=N+LEN(T$)", 'U$=""', "P$=U$", "PRINT C$;P$;", "W$(1)=T$", "KEEP C$"])}`,
    );
  return [
    `FOR I=1 TO ${dice.pick([3, 20, 80])}: S$=S$+${alphabet}: NEXT`,
    "FOR R=1 TO 4",
    `${dice.pick(['T$=""', 'C$="many"', "REM"])}`,
    "FOR I=1 TO LEN(S$)",
    "C$=MID$(S$,I,1)",
    ...dice.several(6, statement),
    "NEXT I",
    "PRINT N;C$;P$;T$;U$;W$(1)",
    "NEXT R",
    'SUB KEEP(X$): Y$=Y$+X$: X$=LEFT$(Y$+"z",1): END SUB',
  ].join("\n");
}

/** Recursions with no loop, which are small enough to be written out inside themselves, and that pass arrays down. */
export function forking(seed) {
  const dice = new Dice(seed);
  const array = () => (dice.chance(90) ? "A()" : "H()");
  const call = () =>
    `${dice.pick(["F", "F", "E"])}(N-${dice.between(1, 2)},${dice.pick(["X", "X*.5", "T+0", "N+0"])},${array()})`;
  const rarely = (statement) => (dice.chance(30) ? [`IF T=${dice.between(1, 300)} THEN ${statement}`] : []);
  const procedure = (name) => [
    `FUNCTION ${name}(N,X,A())`,
    `IF N<=0 THEN ${name}=X+A(T MOD 4): T=T+1: EXIT FUNCTION`,
    ...rarely(dice.pick(["X=1/(N-N)", "PRINT N;X", "A(1)=.25", 'PRINT LEFT$("a",-1)', "END"])),
    `${name}=${call()}-${call()}+N*N`,
    "END FUNCTION",
  ];
  return [
    "REM @dialect qbasic",
    "DIM SHARED T, G(3), H(3)",
    `FOR R=1 TO 40: G(R MOD 4)=R: IF R<${dice.between(10, 50)} THEN PRINT F(R MOD 6,R+0,G()); ELSE PRINT F(4,1,H());`,
    "NEXT",
    ...procedure("F"),
    ...procedure("E"),
  ].join("\n");
}
