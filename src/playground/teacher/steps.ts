// What the steps of the teacher's view share.

import { ExerciseError, type NamedBytes, WorldError, ZIP_LIMITS } from "../../exports/robot.js";
import { type Diagnostic, formatDiagnostic } from "../../index.js";
import { button, type Child, div, element, filePicker, paragraph } from "../dom.js";
import { inPageWords, reasonOf, withCommas } from "../wording.js";

export const step = (title: string, ...children: Child[]): HTMLElement =>
  element("section", { class: "card", "aria-label": title }, element("h2", {}, title), ...children);

export const buttonRow = (...children: Child[]): HTMLElement => div("row wrap", ...children);

export const diagnosticOf = (thrown: unknown): Diagnostic | undefined =>
  thrown instanceof ExerciseError || thrown instanceof WorldError ? thrown.diagnostic : undefined;

/** Does one piece of slow work at a time, with a button that cancels it, and shows how it went. */
export class Activity {
  private readonly message = element("div", { role: "status" });
  private readonly bar = element("progress", { class: "fill", "aria-label": "Progress" });
  private readonly cancelButton = button("Cancel", () => this.cancel());
  private readonly busy = element("div", { class: "row", hidden: true }, this.bar, this.cancelButton);
  readonly element: HTMLElement = element("div", {}, this.busy, this.message);
  private controller: AbortController | undefined;

  say(lines: readonly string[], isError = false): void {
    this.message.classList.toggle("error", isError);
    this.message.replaceChildren(...lines.map((line) => paragraph(inPageWords(line))));
  }

  showProgress(done: number, total: number): void {
    Object.assign(this.bar, { max: total, value: done });
  }

  cancel(): void {
    this.controller?.abort();
  }

  /** Cancels any earlier work. Whatever `work` throws is shown as an error. */
  async run(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.cancel();
    const controller = new AbortController();
    this.controller = controller;
    this.say([]);
    this.bar.removeAttribute("value");
    this.busy.hidden = false;
    try {
      await work(controller.signal);
    } catch (thrown) {
      if (this.controller !== controller) return;
      const diagnostic = diagnosticOf(thrown);
      const reason = diagnostic ? formatDiagnostic(diagnostic) : reasonOf(thrown);
      this.say([controller.signal.aborted ? "Cancelled." : reason], !controller.signal.aborted);
    }
    if (this.controller === controller) this.busy.hidden = true;
  }
}

/** Gives what `read` gives, and puts the name of what was being read before the reason for any failure. */
export async function reading<Result>(name: string, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (cause) {
    throw new Error(`Cannot read ${name}: ${reasonOf(cause)}.`, { cause });
  }
}

type NamedFile = readonly [path: string, file: File];

/** Files that the teacher has picked or dropped. They are read only when this is called. */
export type Chosen = () => Promise<NamedBytes[]>;

/** A folder is listed too, since a student who handed in an empty one must still have a row. */
const asFolder = (path: string): NamedFile => [`${path}/`, new File([], "")];

async function* filesOfEntries(entries: readonly FileSystemEntry[]): AsyncGenerator<NamedFile> {
  for (const entry of entries) {
    const path = entry.fullPath.slice(1);
    if (entry.isFile) {
      yield [path, await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle))];
      continue;
    }
    yield asFolder(path);
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const nextBatch = (): Promise<FileSystemEntry[]> => new Promise((...settle) => reader.readEntries(...settle));
    for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) yield* filesOfEntries(batch);
  }
}

type Handle = FileSystemFileHandle | { readonly kind: "directory"; readonly name: string; values(): Handles };
type Handles = AsyncIterable<Handle> | Iterable<Promise<Handle>>;

async function* filesOfHandles(handles: Handles, folder = ""): AsyncGenerator<NamedFile> {
  for await (const handle of handles) {
    const path = folder + handle.name;
    yield handle.kind === "file" ? [path, await handle.getFile()] : asFolder(path);
    if (handle.kind === "directory") yield* filesOfHandles(handle.values(), `${path}/`);
  }
}

async function bytesOf(files: AsyncIterable<NamedFile> | Iterable<NamedFile>): Promise<NamedBytes[]> {
  const { entries, bytes: mostBytes } = ZIP_LIMITS;
  const read: NamedBytes[] = [];
  let size = 0;
  for await (const [name, file] of files) {
    size += file.size;
    if (size > mostBytes || read.length === entries)
      throw new Error(`That is more than the limit of ${mostBytes / 2 ** 20} MiB or ${withCommas(entries)} files.`);
    read.push({ name, bytes: new Uint8Array(await reading(name, () => file.arrayBuffer())) });
  }
  return read;
}

function picked(files: readonly File[]): Chosen {
  return () => bytesOf(files.map((file) => [file.webkitRelativePath || file.name, file] as const));
}

/** Entries lead into folders in every browser, but Chrome cannot read them on a page from file://, and gives handles. */
export function dropped({ items, files }: DataTransfer): Chosen {
  const fileItems = [...items].filter(({ kind }) => kind === "file");
  const entries = fileItems.flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return picked([...files]);
  const handleOf = (item: DataTransferItem & { getAsFileSystemHandle?(): Promise<Handle> }) =>
    item.getAsFileSystemHandle?.() ?? [];
  const handles = location.protocol === "file:" ? fileItems.flatMap(handleOf) : [];
  return () => bytesOf(handles.length > 0 ? filesOfHandles(handles) : filesOfEntries(entries));
}

export function chooser(label: string, take: (chosen: Chosen) => void, isForFolder = false): HTMLElement {
  const picker = filePicker((files) => files.length > 0 && take(picked(files)), { webkitdirectory: isForFolder });
  const opener = button(label, () => picker.click());
  return element("span", {}, opener, picker);
}
