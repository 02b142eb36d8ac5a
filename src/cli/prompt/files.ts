import * as fs from "node:fs";
import path from "node:path";
import type { Files } from "../../repl/io.js";
import { printable } from "../../text/characters.js";
import { encode } from "../../text/encoding.js";
import { bundledPrograms, readSource, STANDARD_INPUT } from "../opening/programs.js";
import { openTask, worldFileOf } from "../opening/worlds.js";
import { CommandError, unlessItFails } from "../system/exit.js";
import { homeFolder, isSameFile, namesIn, readText, statOf } from "../system/files.js";
import { writeFile } from "../system/write-file.js";
import { HISTORY_SIZE } from "../terminal/terminal-input.js";

/** Expands a leading `~/`, since there is no shell at the prompt to do it. */
export const expandHome = (name: string): string => name.replace(/^~(?=\/)/, homeFolder);

const isFile = (name: string): boolean => statOf(name)?.isDirectory() === false;

/** "mid" means mid.bas, unless a file has the name as it stands. */
const withExtension = (name: string): string => [name, `${name}.bas`, `${name}.BAS`].find(isFile) ?? name;

export const FILES: Files = {
  read(name) {
    if (name === STANDARD_INPUT) throw new CommandError("the REPL reads its commands from standard input; name a file");
    return readSource(withExtension(expandHome(name)));
  },
  write: (name, content) => writeFile(expandHome(name), encode(content)),
  exists: (name) => statOf(expandHome(name)) !== undefined,
  isSame: (name, other) => isSameFile(expandHome(name), expandHome(other)),
  readWorld: (name, seed) => openTask(expandHome(name), seed),
  readWorldOf: (directive, programPath, seed) =>
    openTask(worldFileOf(directive, programPath && expandHome(programPath)), seed),
};

/** Lists the files, folders or bundled programs whose names start with this text. */
export function filesLike(start: string): string[] {
  const folder = start.slice(0, start.lastIndexOf("/") + 1);
  const files = (unlessItFails(() => namesIn(expandHome(folder) || ".")) ?? [])
    .filter((name) => name === printable(name))
    .filter((name) => (folder + name).startsWith(start) && (start !== folder || !name.startsWith(".")))
    .map((name) => folder + name + (statOf(expandHome(folder + name))?.isDirectory() ? "/" : ""));
  return files.length > 0 ? files : bundledPrograms().filter((name) => name.startsWith(start));
}

function stateFolder(): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  if (XDG_STATE_HOME && path.isAbsolute(XDG_STATE_HOME)) return XDG_STATE_HOME;
  if (process.platform === "win32" && LOCALAPPDATA) return LOCALAPPDATA;
  return path.join(homeFolder(), process.platform === "darwin" ? "Library/Application Support" : ".local/state");
}

export const stateFile = (name: string): string => path.join(stateFolder(), "tinybasic", name);

const historyFile = (): string => stateFile("history");

/** Gives the lines typed in earlier sessions, newest first. History is a convenience, so a failure is ignored. */
export function loadHistory(): string[] {
  const lines = unlessItFails(() => readText(historyFile(), "the history").text.split("\n").filter(Boolean)) ?? [];
  const recent = lines.slice(-HISTORY_SIZE).map(printable);
  if (lines.length > 2 * HISTORY_SIZE) unlessItFails(() => writeFile(historyFile(), `${recent.join("\n")}\n`));
  return recent.reverse();
}

/** Appends at once, so that a killed session keeps its history and two sessions do not overwrite each other's. */
export function addToHistory(line: string): void {
  unlessItFails(() => {
    fs.mkdirSync(path.dirname(historyFile()), { recursive: true });
    fs.appendFileSync(historyFile(), `${line}\n`, { mode: 0o600 });
  });
}
