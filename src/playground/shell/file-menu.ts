import { dataElement } from "../../exports/robot.js";
import { readText } from "../../index.js";
import { button, captureInPlayground, download, element, filePicker, optionGroups, shortcutLetter } from "../dom.js";
import type { BundledProgram, Model } from "../model.js";
import { programFile, worldFile, zipOf } from "../storage/files.js";
import { isLink, type LinkKind, readLink, writeLink } from "../storage/format.js";
import { isOwn } from "../storage/world-store.js";
import type { Notify, PageData, TextFile } from "../types.js";
import { reasonOf } from "../wording.js";
import { confirmDeletion, createMenu, showLink } from "./overlays.js";

const STORAGE_NOTE =
  "Your work is only in this browser, which may clear it. Safari does after seven days without a visit.";

function createNameField(commit: () => void): HTMLInputElement {
  const field = element("input", {
    type: "text",
    class: "shell-name",
    "aria-label": "Program name",
    title: "Rename the program",
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
  });
  field.addEventListener("change", commit);
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") field.value = field.defaultValue;
  });
  return field;
}

/** Listens ahead of the editor, which would paste a dropped file into the program. */
function acceptDrops(openFiles: (files: File[]) => void): void {
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("shell-dropping", type === "dragover");
      if (type === "drop") openFiles([...event.dataTransfer.files]);
    };
    captureInPlayground(type, listener);
  }
}

/** Listens ahead of the screen, which would take the keys for the program. */
function acceptShortcuts(shortcuts: ReadonlyMap<string, () => void>): void {
  const listener = (event: KeyboardEvent): void => {
    const action = !event.shiftKey && shortcuts.get(shortcutLetter(event));
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) action();
  };
  captureInPlayground("keydown", listener);
}

/** Reads files as text with the editor's line ends, so that a file opened again is recognised. */
export async function readFiles(files: readonly File[], notify: Notify): Promise<TextFile[]> {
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

export function downloadProgram({ work }: Model, name: string = work.name): void {
  const file = programFile({ ...work, name });
  download(file.name, file.text, "application/octet-stream");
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
export async function followLink(model: Model, notify: Notify): Promise<void> {
  if (!isLink(location.hash)) return;
  try {
    model.add(await readLink(location.hash));
    // A reload then shows the work as the user has changed it, not as the link has it.
    history.replaceState(null, "", location.href.split("#")[0]);
  } catch (thrown) {
    notify(`Cannot open the link: ${reasonOf(thrown)}.`, "error");
  }
}

interface FileMenuHost {
  readonly notify: Notify;
  /** The Programs menu lists the page's first work under this label. */
  readonly firstLabel: string;
  /** File > New has opened an empty program. */
  created(): void;
  openFiles(files: readonly TextFile[]): void;
  /** Opens the teacher's view. A students' page has none. */
  readonly teach: (() => void) | undefined;
}

async function shareLink(model: Model, kind: LinkKind, notify: Notify): Promise<void> {
  try {
    await showLink(new URL(await writeLink(model.wholeWork, kind), location.href));
  } catch (thrown) {
    notify(`Cannot make a link to this program: ${reasonOf(thrown)}. Download it instead.`, "error");
  }
}

const optionsFor = (programs: readonly BundledProgram[]): HTMLOptionElement[] =>
  programs.map(({ key, work }) => new Option(work.name, key));

/** Adds the program's name, and the Programs and File menus. Returns the function that brings them up to date. */
export function createFileMenu(parent: HTMLElement, model: Model, host: FileMenuHost): () => void {
  const name = createNameField(commitName);
  const programs = element("select", { "aria-label": "Programs" });
  const openFiles = async (files: File[]): Promise<void> => host.openFiles(await readFiles(files, host.notify));
  const picker = filePicker(openFiles);
  const pick = (): void => picker.click();
  let drawn: string | undefined;

  function commitName(): void {
    model.rename(name.value);
    name.value = name.defaultValue;
  }

  function create(): void {
    model.load({ name: "untitled.bas", text: "" });
    host.created();
  }

  function save(): void {
    commitName();
    downloadProgram(model);
  }

  const remove = (): void =>
    confirmDeletion("program", `${model.work.name} will be removed from this browser.`, () => model.remove());
  const items = [
    { label: "New", act: create },
    { label: "Open…", act: pick, shortcut: "O" },
    { label: "Download", act: save, shortcut: "S" },
    { label: "Download all", act: () => downloadAll(model) },
    { label: "Download as a game", act: () => downloadGame(model) },
    { label: "Share link", act: () => shareLink(model, "program", host.notify) },
    { label: "Share as a game", act: () => shareLink(model, "play", host.notify) },
    ...(host.teach ? [{ label: "Set or mark an exercise", act: host.teach }] : []),
    { label: "Delete…", act: remove, isEnabled: () => model.isUsersProgram, isDangerous: true },
  ];
  const menu = createMenu("File", items, element("p", { class: "shell-note" }, STORAGE_NOTE));
  const face = element("span", { class: "shell-opener", "aria-hidden": "true" }, "Programs");
  parent.append(name, element("div", { class: "shell-programs" }, programs, face), menu, picker);
  if (host.teach) parent.after(button("For teachers", host.teach, { class: "shell-teach" }));
  programs.addEventListener("change", () => model.choose(programs.value));
  acceptDrops(openFiles);
  acceptShortcuts(new Map(Object.entries({ o: pick, s: save })));

  return () => {
    // A name that is being typed stays until the program's own name changes.
    if (name.defaultValue !== model.work.name || programs.value !== model.key) name.value = model.work.name;
    name.defaultValue = model.work.name;
    // Redrawing the options would disturb a user who has the list open while another tab stores its typing.
    const listed = JSON.stringify([model.first, ...model.listed].map(({ key, work }) => [key, work.name]));
    if (drawn !== listed) {
      drawn = listed;
      const groups = optionGroups([
        ["Your programs", optionsFor(model.listed)],
        [host.firstLabel, optionsFor([model.first])],
        ["Examples", optionsFor(model.examples)],
      ]);
      programs.replaceChildren(...groups);
    }
    programs.value = model.key;
  };
}
