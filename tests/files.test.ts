import { describe, expect, test } from "vitest";
import { Folder, runText } from "./support/command.js";

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");

const WAYS_OF_SAVING = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from(`\uFEFF${text}`),
  "UTF-16, little end first": utf16,
  "UTF-16, big end first": (text) => utf16(text).swap16(),
  "UTF-16 with one byte of padding": (text) => Buffer.concat([utf16(text), Buffer.of(0x1a)]),
  "Windows-1252": (text) => Buffer.from(text.replaceAll("€", "\x80"), "latin1"),
  CRLF: (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  CR: (text) => Buffer.from(text.replaceAll("\n", "\r")),
  "mixed line ends": (text) => Buffer.from(text.replace("\n", "\r").replace("\n", "\r\n")),
  "no last line end": (text) => Buffer.from(text.trimEnd()),
  "CP/M padding": (text) => Buffer.from(`${text}\x1a\x1a\0\0`),
};

describe.each(Object.entries(WAYS_OF_SAVING))("%s", (_, saved) => {
  const program = '1 GOTO 3\n2 END\n3 PRINT "café 5€"\n';

  test("a program runs", () => {
    expect(runText(saved(program))).toEqual({ status: 0, out: "café 5€\n", err: "" });
  });

  test("an error has its place", () => {
    expect(runText(saved('1 REM\n\n3 PRINT "é";1/0\n')).err).toMatch(/^p.bas:3:14: error: division by zero \(line 3\)/);
  });

  test("piped answers are read", () => {
    expect(runText("INPUT A,B$: INPUT C$: PRINT A;B$;C$", "--no-prompt", saved("1\né\n5€\n")).out).toBe("1é5€\n");
  });

  test("renumber changes only the numbers", () => {
    const folder = new Folder({ "p.bas": saved(program) });
    expect(folder.run("renumber -i p.bas").status).toBe(0);
    expect(folder.read("p.bas", null)).toEqual(saved('10 GOTO 30\n20 END\n30 PRINT "café 5€"\n'));
  });

  test("LOAD and SAVE keep the text", () => {
    const folder = new Folder({ "p.bas": saved(program) });
    folder.run("repl p.bas", 'SAVE "copy.bas"\n');
    expect(folder.run("repl copy.bas", "LIST\n").out).toBe(program);
  });

  test("a world is read", () => {
    const folder = new Folder({ "p.bas": "MOVE", "w.wld": saved("# café\navenues = 2\nstreets = 1\n") });
    expect(folder.run("p.bas --world w.wld")).toMatchObject({ status: 0, err: expect.stringContaining("at (2, 1)") });
  });
});

test("an empty file is an empty program", () => {
  expect(runText("")).toEqual({ status: 0, out: "", err: "" });
});

test("a file that is not text is refused", () => {
  const bytes = Buffer.from(Array.from({ length: 2000 }, (_, index) => (index * 37) % 256));
  expect(runText(bytes)).toMatchObject({ status: 2, err: expect.stringContaining("not a text file") });
});

test("a control character in a source line is shown, not obeyed", () => {
  const { err } = runText("PRINT \x1b[2J");
  expect(err).toContain("U+001B");
  expect(err).not.toContain("\x1b");
});
