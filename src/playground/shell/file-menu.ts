import { dataElement } from "../../exports/robot.js";
import { readText } from "../../index.js";
import {
  AS_TYPED,
  acceptDrops,
  acceptKeys,
  button,
  div,
  download,
  element,
  filePicker,
  optionGroups,
  shortcutLetter,
  TEACHER_HASH,
} from "../dom.js";
import type { BundledProgram, Model } from "../model.js";
import { isWorldOrGoal, programFile, worldFile, zipOf } from "../storage/files.js";
import { isLink, type LinkKind, readLink, writeLink } from "../storage/format.js";
import { isOwn } from "../storage/world-store.js";
import type { PageData, TextFile } from "../types.js";
import { reasonOf } from "../wording.js";
import type { Layout } from "./layout.js";
import { confirmDeletion, createMenu, doNothing, type MenuItem, notify, showLink } from "./overlays.js";

const STORAGE_NOTE =
  "Your work is only in this browser, which may clear it. Safari does after seven days without a visit.";

/** Reads files as text with the editor's line ends, so that a file opened again is recognised. */
export async function readFiles(files: readonly File[]): Promise<TextFile[]> {
  const texts: TextFile[] = [];
  const refusals: string[] = [];
  for (const file of files) {
    try {
      texts.push({ name: file.name, text: (await readText(file)).replace(/\r\n?/g, "\n") });
    } catch (thrown) {
      const reason = thrown instanceof DOMException ? "it is a folder, or cannot be reached" : reasonOf(thrown);
      refusals.push(`Cannot read ${file.name}: ${reason}.`);
    }
  }
  if (refusals.length > 0) notify(refusals.join(" "), "error");
  return texts;
}

export const downloadFile = ({ name, text }: TextFile): void => download(name, text);

/** Downloads the program, and offers the world that it names if no other page or computer would have that. */
export function downloadProgram({ work, world, namedWorld }: Model, name: string = work.name): void {
  downloadFile(programFile({ ...work, name }));
  if (namedWorld === "" || world.group === "Bundled") return;
  const offer = { label: "Download its world", act: () => downloadFile(worldFile(world.task)) };
  notify(`To run anywhere else, ${name} needs its world beside it.`, "info", [offer]);
}

/** The build gives the parts of page.html that lie around its style, its data and its script. */
declare const PAGE_FRAME: readonly string[];

/** Writes a page with this page's style and script, and no data but what is given. */
export function pageWith(data: PageData): string {
  const copyOf = (id: string): string => `<${id} id="${id}">${document.getElementById(id)?.textContent}</${id}>`;
  const parts = [copyOf("style"), dataElement(data), copyOf("script"), ""];
  return PAGE_FRAME.map((frame, index) => frame + parts[index]).join("");
}

function downloadGame({ wholeWork: { name, text, dialect, world } }: Model): void {
  const page = pageWith({ examples: [], worlds: [], work: { name, text, dialect, world }, play: true });
  download(`${name.replace(/\.bas$/i, "")}.html`, page, "text/html");
}

function downloadAll({ programs, worlds, work }: Model): void {
  const stored = programs.readAll().entries.map((entry) => entry.work);
  const works = stored.length > 0 ? stored : [work];
  const files = [...works.map(programFile), ...worlds.entries.filter(isOwn).map(({ task }) => worldFile(task))];
  download("tinybasic-work.zip", zipOf(files), "application/zip");
}

/** Opens the program in the page's address, if there is one. */
export async function followLink(model: Model): Promise<void> {
  if (!isLink(location.hash)) return;
  try {
    model.add(await readLink(location.hash));
    // A reload then shows the work as the user has changed it, not as the link has it.
    history.replaceState(null, "", location.href.split("#")[0]);
  } catch (thrown) {
    notify(`Cannot open the link: ${reasonOf(thrown)}.`, "error");
  }
}

async function shareLink(model: Model, kind: LinkKind): Promise<void> {
  try {
    await showLink(new URL(await writeLink(model.wholeWork, kind), location.href));
  } catch (thrown) {
    notify(`Cannot make a link to this program: ${reasonOf(thrown)}. Download it instead.`, "error");
  }
}

const optionsFor = (programs: readonly BundledProgram[]): HTMLOptionElement[] =>
  programs.map(({ key, work }) => new Option(work.name, key));

/** Adds the program's name, and the Programs and File menus. Returns the function that brings them up to date. */
export function createFileMenu(
  { root, fileBar }: Layout,
  model: Model,
  edit: () => void,
  showRobot: () => void,
): () => void {
  const labels = { "aria-label": "Program name", title: "Rename the program" };
  const name = element("input", { type: "text", class: "shell-name", onchange: commitName, ...labels, ...AS_TYPED });
  const programs = element("select", { "aria-label": "Programs", onchange: (): void => model.choose(programs.value) });
  const picker = filePicker(openFiles);
  const teach = (): void => location.assign(TEACHER_HASH);
  let drawn: string | undefined;

  async function openFiles(files: File[]): Promise<void> {
    const texts = await readFiles(files);
    model.openFiles(texts);
    if (texts.some(isWorldOrGoal)) showRobot();
  }

  function commitName(): void {
    model.rename(name.value);
    name.value = name.defaultValue;
  }

  function create(): void {
    model.load({ name: "untitled.bas", text: "" });
    edit();
  }

  function save(): void {
    commitName();
    downloadProgram(model);
  }

  const remove = (): void =>
    confirmDeletion("program", `${model.work.name} will be removed from this browser.`, () => model.remove());
  const items: MenuItem[] = [
    { label: "New", act: create },
    { label: "Open…", act: () => picker.click(), shortcut: "O" },
    { label: "Download", act: save, shortcut: "S" },
    { label: "Download all", act: () => downloadAll(model) },
    { label: "Download as a game", act: () => downloadGame(model) },
    { label: "Share link", act: () => shareLink(model, "program") },
    { label: "Share as a game", act: () => shareLink(model, "play") },
    ...(model.isHandout ? [] : [{ label: "Set or mark an exercise", act: teach }]),
    { label: "Delete…", act: remove, isEnabled: () => model.isUsersProgram, isDangerous: true },
  ];
  const menu = createMenu("File", items, element("p", { class: "note small" }, STORAGE_NOTE));
  const face = element("span", { class: "shell-opener row", "aria-hidden": "true" }, "Programs");
  fileBar.append(name, div("shell-programs", programs, face), menu, picker);
  if (!model.isHandout) fileBar.after(button("For teachers", teach, { class: "shell-teach push" }));
  name.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") name.value = name.defaultValue;
  });
  acceptDrops(root, ({ files }) => openFiles([...files]));
  acceptKeys((event) => {
    const item = items.find(({ shortcut }) => !event.shiftKey && shortcut?.toLowerCase() === shortcutLetter(event));
    return item && (event.repeat ? doNothing : item.act);
  });

  return () => {
    // A name that is being typed stays until the program's own name changes.
    if (name.defaultValue !== model.work.name || programs.value !== model.key) name.value = model.work.name;
    name.defaultValue = model.work.name;
    // Redrawing the options would disturb a user who has the list open while another tab stores its typing.
    const listed = JSON.stringify([model.first, ...model.listed].map(({ key, work }) => [key, work.name]));
    if (drawn !== listed) {
      drawn = listed;
      const groups = optionGroups({
        "Your programs": optionsFor(model.listed),
        [model.isHandout ? "The exercise's starter" : "Start here"]: optionsFor([model.first]),
        Examples: optionsFor(model.examples),
      });
      programs.replaceChildren(...groups);
    }
    programs.value = model.key;
  };
}
