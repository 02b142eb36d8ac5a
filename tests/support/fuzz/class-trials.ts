import { zipSync } from "fflate";
import { readGradebook } from "../../../src/classroom/gradebook.js";
import { programOf, takeInClass } from "../../../src/classroom/students.js";
import { IntakeError } from "../../../src/classroom/zip.js";
import { expectSame } from "./expectations.js";

export const CLASS_FILES = [
  "Ada Okafor_4100_assignsubmission_file/a.bas",
  "lindbo_LATE_102_9003_a-1.bas",
  "week 3/cy/a.txt",
  "di/work.zip",
];
export const GRADEBOOKS = [
  'Identifier,"Full name",Grade,"Maximum grade"\n"Participant 4100","Ada Okafor",,100.00\n"Participant 7","Bo Lind","1,5",10\n',
  'Class 9;\r\nName;Note;Grade\r\n"Lind, Bo";"a ""b""\r\nc"\r\n\r\nZoë;;3',
];
const MARKS = [
  { student: "Ada Okafor", id: "4100", marks: 2, outOf: 3 },
  { student: "lindbo", marks: 0, outOf: 0 },
];

function refusal(thrown) {
  if (!(thrown instanceof IntakeError)) throw thrown;
  return false;
}

/** `damage` lists places in the archive, each with the byte to put there. */
export async function tryZip({ names, source, damage }) {
  const zip = (files) => zipSync(Object.fromEntries(files), { mtime: "2020-01-01" });
  const program = Buffer.from(source);
  const bytes = zip(names.map((name) => [name, name.endsWith(".zip") ? zip([["a.bas", program]]) : program]));
  for (const [place, byte] of damage) bytes[place % bytes.length] = byte;
  const intake = await takeInClass([{ name: "class.zip", bytes }], "a.bas").catch(refusal);
  for (const student of intake ? intake.students : []) {
    expectSame("the path of a file in an archive", "", student.path);
    if (!student.problem) programOf(student);
  }
  return intake !== false;
}

/** A sheet with no marks to take comes back as it was, and one that was filled in takes the same marks unchanged. */
export async function tryGradebook({ source }) {
  const hex = (bytes) => Buffer.from(bytes).toString("hex");
  const fill = async (bytes, marks) => (await readGradebook(bytes)).fill(marks).bytes;
  const sheet = Buffer.from(source);
  const filled = await fill(sheet, MARKS).catch(refusal);
  if (!filled) return false;
  expectSame("a sheet with no marks", hex(sheet), hex(await fill(sheet, [])));
  expectSame("a sheet filled in twice", hex(filled), hex(await fill(filled, MARKS)));
  return true;
}
