// Keeps unsaved work when the process is ended, and offers it at the next start.
// Each session that is cut short leaves a file of its own. A later one claims it by putting its process id in the
// name, which only one can do, and removes it only when the user has declined it or it is safe elsewhere.

import * as fs from "node:fs";
import path from "node:path";
import type { Snapshot } from "../../repl/program/workspace.js";
import type { Session } from "../../repl/session.js";
import { printable } from "../../text/characters.js";
import { counted } from "../../text/wording.js";
import { atEnd, codeOf, unlessItFails } from "../system/exit.js";
import { namesIn, statOf } from "../system/files.js";
import { writeFile } from "../system/write-file.js";
import { expandHome, stateFile } from "./files.js";
import type { TerminalIO } from "./io.js";

/** A kept file's name holds the time, the process that kept it, and the process that has claimed it, if any. */
const KEPT_NAME = /^((\d+)-\d+)(?:\.(\d+))?\.json$/;

const folder = (): string => stateFile("unsaved");

function isRunning(processId: number): boolean {
  try {
    return processId !== process.pid && process.kill(processId, 0);
  } catch (thrown) {
    return codeOf(thrown) === "EPERM";
  }
}

function keep({ origin: { bytes: _, ...origin }, ...rest }: Snapshot): void {
  // The next session may start in another folder.
  const snapshot = { ...rest, origin: { ...origin, path: origin.path && path.resolve(expandHome(origin.path)) } };
  fs.mkdirSync(folder(), { recursive: true, mode: 0o700 });
  writeFile(path.join(folder(), `${Date.now()}-${process.pid}.json`), JSON.stringify(snapshot));
}

/** Reads a kept file. If it is damaged, this throws or gives undefined. */
function readSnapshot(file: string): Snapshot | undefined {
  const snapshot: Snapshot = JSON.parse(fs.readFileSync(file, "utf8"));
  const { text, dialect, origin } = snapshot;
  const texts = [text, dialect, origin.name, origin.text, origin.encoding, origin.path ?? "", origin.alteration ?? ""];
  return texts.every((value) => typeof value === "string") ? snapshot : undefined;
}

/** Claims the kept files one by one, newest first. */
function* claims(): Generator<{ readonly file: string; readonly unclaimed: string; readonly time: Date }> {
  for (const name of statOf(folder())?.isDirectory() ? namesIn(folder()).reverse() : []) {
    const [, stem, time, owner] = KEPT_NAME.exec(name) ?? [];
    if (!stem || (owner && isRunning(Number(owner)))) continue;
    const file = path.join(folder(), `${stem}.${process.pid}.json`);
    try {
      fs.renameSync(path.join(folder(), name), file);
    } catch {
      // Another session was quicker.
      continue;
    }
    yield { file, unclaimed: path.join(folder(), `${stem}.json`), time: new Date(Number(time)) };
  }
}

function describe({ text, origin }: Snapshot, time: Date): string {
  const size = counted(text.trimEnd().split("\n").length, "line");
  const name = origin.path === undefined ? "" : ` of ${printable(origin.name)}`;
  return `There is unsaved work from ${time.toLocaleString()}: ${size}${name}.\n`;
}

/** Offers the work that earlier sessions left unsaved, and arranges to keep this one's if the process is ended. */
export async function guardWork(session: Session, io: TerminalIO): Promise<void> {
  const { workspace } = session;
  let restored: string | undefined;
  let withdrawOffer: (() => void) | undefined;
  atEnd(() => {
    try {
      if (!session.isOver && workspace.hasUnsavedWork) keep(workspace.snapshot);
      withdrawOffer?.();
      if (restored) fs.rmSync(restored, { force: true });
    } catch (thrown) {
      io.reportThrown(thrown);
    }
  });
  for (const { file, unclaimed, time } of claims()) {
    const snapshot = unlessItFails(() => readSnapshot(file));
    if (!snapshot) {
      const damaged = `${unclaimed}.damaged`;
      fs.renameSync(file, damaged);
      io.tell(`Some unsaved work cannot be read. What is left of it is in ${printable(damaged)}.\n`);
      continue;
    }
    withdrawOffer = () => fs.renameSync(file, unclaimed);
    io.tell(describe(snapshot, time));
    const answer = await io.ask("Restore it? (y, n to discard it, or Enter to decide later)");
    withdrawOffer = undefined;
    if (answer === undefined) fs.renameSync(file, unclaimed);
    else if (!answer) fs.rmSync(file, { force: true });
    else {
      session.restore(snapshot);
      // A text past the limits gives no program, and then the file is all that there is.
      if (workspace.hasUnsavedWork) restored = file;
    }
    if (answer !== false) return;
  }
}
