import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { programOf, readGradebook, readZip, takeInClass, ZIP_LIMITS } from "../../src/exports/robot.js";

const PROGRAM = "INPUT N\nPRINT 2 * N\n";
const containing = (text) => expect.stringContaining(text);
const zipOf = (files, options = {}) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])), options),
  );
const programsAt = (...names) => Object.fromEntries(names.map((name) => [name, PROGRAM]));

/** Gives each student's name, id, and file or problem. */
async function studentsIn(files) {
  const { students } = await takeInClass([{ name: "c.zip", bytes: zipOf(files) }], "double.bas");
  return students.map(({ name, id, file, problem }) => [name, id, problem?.message ?? file.replace("c.zip/", "")]);
}

/** Changes a 32-bit field of the first entry in the central directory. */
function withField(zip, offset, value) {
  const copy = Buffer.from(zip);
  copy.writeUInt32LE(value, copy.indexOf("PK\x01\x02") + offset);
  return copy;
}

describe("a .zip", () => {
  const GOOD = zipOf({ "a.bas": PROGRAM.repeat(9) });

  test.each([
    ["is empty", Buffer.alloc(0), "damaged"],
    ["is cut short", GOOD.subarray(0, -9), "damaged"],
    ["has a wrong checksum", withField(GOOD, 16, 1), 'damaged at "a.bas"'],
    ["has a password", withField(GOOD, 8, 0x80001), "password"],
    ["has another method", withField(GOOD, 8, 0xc0000), "Deflate"],
    ["declares too much", withField(GOOD, 24, ZIP_LIMITS.bytes + 1), "limit of 256 MiB"],
    ["holds more than it declares", withField(zipOf({ a: Buffer.alloc(1e6) }), 24, 10), "damaged"],
    ["holds less than it declares", withField(GOOD, 24, 999), "damaged"],
    ["has too many entries", Buffer.from(`504b0506${"00".repeat(4)}51c351c3${"00".repeat(10)}`, "hex"), "50,000"],
  ])("that %s is refused", async (_, zip, reason) => {
    await expect(readZip(zip)).rejects.toThrow(reason);
  });

  test.each([0, 6])("gives back its files at level %i", async (level) => {
    const long = Array.from({ length: 50_000 }, (_, index) => index * index).join();
    const files = await readZip(zipOf({ "d/": "", "d\\Zoë": long, empty: "" }, { level }));
    expect(files.map(({ name, bytes }) => [name, Buffer.from(bytes).toString()])).toEqual([
      ["d/Zoë", long],
      ["empty", ""],
    ]);
  });

  test("may keep its sizes in a Zip64 field", async () => {
    const sizes = Buffer.from("03000000000000000300000000000000", "hex");
    const zip = zipOf({ a: "abc" }, { level: 0, extra: { 9: sizes } });
    // fflate will not write the field's own tag.
    zip.writeUInt16LE(1, zip.lastIndexOf(sizes) - 4);
    const [file] = await readZip(withField(withField(zip, 20, 0xffffffff), 24, 0xffffffff));
    expect(Buffer.from(file.bytes).toString()).toBe("abc");
  });

  test("of a class is marked without expanding a file that claims to be too large for a program", async () => {
    const bytes = withField(zipOf(programsAt("ada/a.bas", "bo/a.bas")), 24, 250 * 2 ** 20);
    const { students } = await takeInClass([{ name: "c.zip", bytes }]);
    expect(students.map((student) => programOf(student))).toMatchObject([
      { message: containing("limit of 16 MiB") },
      { text: PROGRAM },
    ]);
  });

  test("that a student handed in costs only that student if it is bad", async () => {
    const bytes = zipOf({
      "ada.zip": GOOD,
      "bo/w.zip": "junk",
      "cy/w.zip": withField(GOOD, 16, 1),
      "di.zip": zipOf({ "a.zip": GOOD }),
      "ed.zip": withField(GOOD, 24, 2 ** 24 + 1),
    });
    const { students } = await takeInClass([{ name: "c.zip", bytes }]);
    expect(students.map((student) => student.problem ?? programOf(student))).toMatchObject([
      { name: "c.zip/ada.zip/a.bas", text: PROGRAM.repeat(9) },
      { message: containing("cannot read w.zip: it is damaged") },
      { message: containing("damaged") },
      { message: containing("there is only di.zip/a.zip") },
      { message: containing("limit of 16 MiB") },
    ]);
  });
});

describe("the layout of a class", () => {
  test.each([
    [
      ["w/x/ada/a.bas", "w/x/bo/double.bas", "__MACOSX/w/a.bas"],
      ["ada", "bo"],
    ],
    [
      ["w/ada.bas", "w/bo.bas"],
      ["ada.bas", "bo.bas"],
    ],
    [["w/Ada_1_assignsubmission_file/a.bas"], ["Ada"]],
    [["ada/src/a.bas", "ada/photos/a.png"], ["ada"]],
    [["ada/double.bas", "ada/old.bas"], ["ada"]],
    [
      ["../ada/a.bas", "/bo/a.bas", "s10.bas", "s9.bas"],
      ["ada", "bo", "s9.bas", "s10.bas"],
    ],
    [
      ["hw_1_2_ada.bas", "hw_1_2_bo.bas"],
      ["hw_1_2_ada.bas", "hw_1_2_bo.bas"],
    ],
  ])("%j holds %j", async (files, names) => {
    expect((await studentsIn(programsAt(...files))).map(([name]) => name)).toEqual(names);
  });

  test("from Moodle has one row for each id, in folders or flat", async () => {
    const files = [
      "Ada O_1_assignsubmission_file/a.bas",
      "Ada O_1_assignsubmission_onlinetext/onlinetext.html",
      "Ada O_2_assignsubmission_file_double.bas",
      "Ada O_2_assignsubmission_file_old.bas",
      "Bo_3_assignsubmission_onlinetext_onlinetext.html",
    ];
    expect(await studentsIn(programsAt(...files))).toEqual([
      ["Ada O (1)", "1", files[0]],
      ["Ada O (2)", "2", files[2]],
      ["Bo", "3", containing("there is only onlinetext.html")],
    ]);
  });

  test("from Canvas has one row for each student", async () => {
    const files = [
      "LATE_anon_aB3x9_9000_a.bas",
      "lindbo_LATE_102_text.html",
      "okaforada_101_9001_double-1.bas",
      "okaforada_101_9002_2_3_old.bas",
    ];
    expect(await studentsIn(programsAt(...files))).toEqual([
      ["anon_aB3x9", undefined, files[0]],
      ["lindbo", "102", containing("there is only text.html")],
      ["okaforada", "101", files[2]],
    ]);
  });

  test("counts a .txt only if it is a program and there is no .bas", async () => {
    const prose = "Sorry, this is late.\nMy computer broke.\n";
    const files = { "a/p.txt": `${PROGRAM}PRINT )\n`, "a/r.txt": prose, "b/r.txt": prose, "notes.txt": prose };
    expect(await studentsIn({ ...files, ...programsAt("c.txt", "d/p.txt", "d/q.bas") })).toEqual([
      ["a", undefined, "a/p.txt"],
      ["b", undefined, containing("there is only r.txt")],
      ["c.txt", undefined, "c.txt"],
      ["d", undefined, "d/q.bas"],
    ]);
  });
});

describe("a gradebook", () => {
  const ADA = { student: "Ada Okafor", id: "4100", marks: 2, outOf: 3 };
  const MOODLE = 'Identifier,"Full name",Grade,"Maximum Grade"\n';

  async function fill(sheet, students, column = undefined, encoding = "utf8") {
    const { bytes, unmatched } = (await readGradebook(Buffer.from(sheet, encoding), column)).fill(students);
    return [Buffer.from(bytes).toString(encoding), ...unmatched];
  }

  // The # stands for the cell of the mark.
  test.each([
    [`${MOODLE}"Participant 4100","A. O.",#,100.00\n"Participant 100",=Bo,"7",100.00\n`, "66.67"],
    [`${MOODLE}Participant 4100,,#,"10,00"`, '"6,67"'],
    ['Identificador,Nombre,Nota,Nota máxima\nParticipante 4100,A,#,"9,00"\n', "6", "Nota"],
    ['Student,ID,Week 3 (17)\n  Points Possible,,3.00\n"Okafor, A.",4100,#\n', "2", "week 3 (17)"],
    ['Class 9\r\n\r\nSurname;First name;Note;Grade\r\nOKAFOR;Adá;"a;""b""\nc";"#"\r\n', "2", undefined, "latin1"],
    ["\uFEFFGrade\tName\r\n#\tOkafor, Ada\r\n", "2", undefined, "utf16le"],
  ])("%j gets %s, and no other change", async (sheet, mark, column = undefined, encoding = undefined) => {
    expect(await fill(sheet.replace("#", ""), [ADA], column, encoding)).toEqual([sheet.replace("#", mark)]);
  });

  test("gets no more than Moodle's maximum, and a team's mark for each member", async () => {
    const sheet =
      "Identifier,Group,Grade,Maximum grade\nParticipant 1,Red,#,10\nParticipant 2,Red,#,10\nParticipant 3,Blue,,10\n";
    const team = { student: "Red", id: "3", marks: 4, outOf: 3 };
    expect(await fill(sheet.replaceAll("#", ""), [team])).toEqual([sheet.replaceAll("#", "10")]);
  });

  test("names each student who has no row that is surely theirs", async () => {
    const sheet = "ID,Name,Grade\n4100,Bo\n2,Ada Okafor\n3,Cy\n4,Cy\n5,Di\n6,Lind Ed";
    const others = ["cy", "di", "di.bas", "flo", "edlind.bas"].map((student) => ({ student, marks: 1, outOf: 3 }));
    expect(await fill(sheet, [ADA, ...others])).toEqual([
      `${sheet},1`,
      "Ada Okafor (2 of 3) was not filled in: the id and the name are in different rows",
      containing("rows 4 and 5 all match"),
      containing("another student"),
      containing("another student"),
      containing("no row matches"),
    ]);
  });

  test.each([
    ["Name,Mark\nAda,\n", 'no column "Grade"; name the column for the marks, from "Name" and "Mark"'],
    ["Name,Grade,Grade\n", "two columns"],
    ["Name,Grade\nOkafor, Ada,3\n", "row 2 has more cells"],
    ['Name,Grade\n"Ada,\n', "never closed"],
    ["Identifier,Grade,Scale\n", "scale"],
    [`${MOODLE}Participant 4100,,,ten\n`, "row 2"],
  ])("%j is refused", async (sheet, reason) => {
    await expect(fill(sheet, [ADA])).rejects.toThrow(reason);
  });
});
