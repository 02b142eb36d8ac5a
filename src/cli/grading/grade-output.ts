// Writes what `grade` gives: its report, the sheet of `--gradebook`, the pages of feedback and the failed worlds.
import path from "node:path";
import { readGradebook } from "../../classroom/gradebook.js";
import type { SheetRow } from "../../classroom/sheet.js";
import type { Student } from "../../classroom/students.js";
import { IntakeError } from "../../classroom/zip.js";
import type { Dialect } from "../../language/dialect.js";
import { writeWorld } from "../../robot/formats/wld-writer.js";
import { goalFileOf, withoutExtension } from "../../robot/formats/world-files.js";
import { asksAnything, type Task, type WorldFile } from "../../robot/world.js";
import { decodeText } from "../../text/encoding.js";
import { counted } from "../../text/wording.js";
import type { Format } from "../options.js";
import { CommandError, explainThrown } from "../system/exit.js";
import { identityOf, isSameFile, readText, statOf } from "../system/files.js";
import { paint, rendered, say, show } from "../system/output.js";
import { isTerminal, STDOUT, write } from "../system/streams.js";
import { makeFolder, writeFile } from "../system/write-file.js";

export interface GradeFlags {
  readonly dialect?: Dialect;
  readonly exercise?: string;
  readonly feedback?: string;
  readonly output?: string;
  readonly gradebook?: string;
  readonly column?: string;
  readonly world?: string[];
  readonly trails?: number;
  readonly seed?: number;
  readonly classic?: boolean;
  readonly saveFailures?: string;
  readonly maxSteps: number;
  readonly format: Format | "csv";
}

/** A full disk would otherwise be reported for every file. */
const MOST_COMPLAINTS = 5;

/** Standard output gets each part of the report as it comes. The file of `-o` gets the whole of it at `finish`. */
export class GradeOutput {
  private readonly parts: Uint8Array[] = [];
  private unsavedFiles = 0;
  private readonly savedWorlds = new Set<string>();
  /** The paths of the saved worlds, and the identities of the worlds in use, which may lie in the same folder. */
  private readonly taken: Set<string>;

  /** It refuses a file or a folder that cannot be written, before any time is spent on marking. */
  constructor(
    private readonly flags: GradeFlags,
    students: readonly Student[],
    worlds: readonly WorldFile[],
  ) {
    const { output, exercise = "", feedback, saveFailures } = flags;
    this.taken = new Set(worlds.flatMap(({ name }) => identityOf(name) ?? []));
    for (const folder of [feedback, saveFailures]) if (folder !== undefined) makeFolder(folder);
    if (output === undefined) return;
    if ([exercise, ...students.map((student) => student.path)].some((input) => isSameFile(output, input)))
      throw new CommandError(`cannot write ${output}: the report would replace a file that is needed for marking`);
    if (!statOf(path.dirname(output))?.isDirectory()) throw new CommandError(`cannot write ${output}: no such folder`);
  }

  readonly paintVerdict = (verdict: "PASS" | "FAIL"): string =>
    this.flags.output === undefined ? paint(verdict, verdict === "PASS" ? "green" : "red", STDOUT) : verdict;

  show(text: string): void {
    if (this.flags.output === undefined) show(text);
    else this.parts.push(Buffer.from(rendered(text)));
  }

  /** A sheet keeps its exact bytes, except on a terminal, which would obey any control characters in it. */
  showSheet(bytes: Uint8Array): void {
    if (this.flags.output !== undefined) this.parts.push(bytes);
    else if (isTerminal(STDOUT)) show(decodeText(bytes).text.replaceAll("\r\n", "\n"));
    else write(STDOUT, bytes);
  }

  /** A file that cannot be written is reported, and does not stop the rest. */
  save(writeIt: () => void): void {
    try {
      writeIt();
    } catch (thrown) {
      if (++this.unsavedFiles <= MOST_COMPLAINTS) say("error", explainThrown(thrown));
    }
  }

  /** Under `--save-failures`, writes a world and its goal once, and under a name of its own. */
  saveWorld({ name, world, goal }: Task): void {
    const { taken, flags } = this;
    if (flags.saveFailures === undefined || this.savedWorlds.has(name)) return;
    const stem = path.join(flags.saveFailures, withoutExtension(path.basename(name)));
    let file = `${stem}.wld`;
    if (isSameFile(file, name)) return;
    for (let copy = 2; taken.has(file) || taken.has(identityOf(file) ?? ""); copy++) file = `${stem}-${copy}.wld`;
    this.savedWorlds.add(name);
    taken.add(file);
    this.save(() => {
      writeFile(file, writeWorld(world));
      // A goal that an earlier grading left here must not pass for this world's.
      if (asksAnything(goal) || statOf(goalFileOf(file))) writeFile(goalFileOf(file), writeWorld(goal));
    });
  }

  /** Gives whether every file was written. */
  finish(): boolean {
    if (this.flags.output !== undefined) writeFile(this.flags.output, Buffer.concat(this.parts));
    if (this.unsavedFiles > MOST_COMPLAINTS) say("note", `${counted(this.unsavedFiles, "file")} could not be saved`);
    return this.unsavedFiles === 0;
  }
}

/** Reads a gradebook, and gives the function that fills it in and warns of each student who was not matched. */
export async function openGradebook(file: string, column?: string): Promise<(rows: SheetRow[]) => Uint8Array> {
  function refuse(thrown: unknown): never {
    throw thrown instanceof IntakeError ? new CommandError(`cannot fill in ${file}: ${thrown.message}`) : thrown;
  }

  const gradebook = await readGradebook(readText(file, file).bytes, column).catch(refuse);
  return (rows) => {
    try {
      const { bytes, unmatched } = gradebook.fill(rows);
      for (const message of unmatched) say("warning", message, file);
      return bytes;
    } catch (thrown) {
      return refuse(thrown);
    }
  };
}
