// The model of the page knows which lesson and program are open, and the program's text, world, history and run.
//
// Every change is a method here, and is stored at once, so nothing waits for the tab to close. The panes keep none of
// these facts. They call a method, hear through `ModelEvents` that something has changed, and show what they then read.
// The model does not touch the DOM, so it can be tested without a browser.

import type { EditorState, Extension, Transaction } from "@codemirror/state";
import { DIALECT_MENU } from "../exports/editor.js";
import { identityOf, type Lesson, readTask, type Task, worldNamedIn } from "../exports/robot.js";
import type { SessionProgram } from "../exports/session.js";
import { changeTo, contentOf, createEditorState, dialectOnEdit, hasOtherContent, renameTo } from "./editor/history.js";
import { Run, type RunControls } from "./run.js";
import { readBookmark, type Storages, tryToStore, writeBookmark } from "./storage/browser.js";
import { dialectAfterEdit, inDialect, isWorldOrGoal, readWorlds, stemOf, tryReading } from "./storage/files.js";
import { isSameWorld, updated } from "./storage/format.js";
import { type Origin, ProgramStore, type StorageFault, type StoredProgram } from "./storage/program-store.js";
import { ProgressStore } from "./storage/progress.js";
import { holds, isOwn, replayOf, type WorldEntry, WorldStore } from "./storage/world-store.js";
import type { Notify, PageData, TextFile, Work } from "./types.js";
import { missingWorldMessage } from "./wording.js";

interface ModelEvents {
  /** These transactions have changed `editorState`. If there are none, it is now another program's state. */
  editorChanged(transactions: readonly Transaction[]): void;
  /** A program has been opened. */
  opened(): void;
  /** Anything else has changed. */
  changed(): void;
}

interface ModelOptions {
  readonly data: PageData;
  readonly storages: Storages;
  readonly session: RunControls;
  /** Each program's editor state gets these extensions, besides its text and history. */
  readonly extensions: Extension;
  readonly events: ModelEvents;
  readonly notify: Notify;
}

/** A bundled program comes with the page. It is stored as one of the user's at its first change. */
export interface BundledProgram {
  readonly key: string;
  readonly work: Work;
}

type Program = StoredProgram | BundledProgram;

const isStored = (program: Program): program is StoredProgram => "stored" in program;

const starterOf = ({ id, starter, dialect }: Lesson): BundledProgram => ({
  key: `lesson:${id}`,
  work: inDialect(starter, dialect),
});

/** Tells whether the program is the lesson's starter, or began as that. */
const belongsTo = (lesson: Lesson, program: Program): boolean =>
  isStored(program)
    ? program.origin?.page === lesson.id && program.origin.name === lesson.starter.name
    : program.key === starterOf(lesson).key;

const WELCOME: Work = {
  name: "welcome.bas",
  text: `' Press Run. Then change something, and run it again.
PRINT "Hello! I can count:"
FOR I = 1 TO 5
  PRINT I; " squared is "; I * I
NEXT I

INPUT "What is your favourite number"; N
PRINT "Good choice! Twice that is "; N * 2
`,
};

const FAULT_MESSAGES: Readonly<Record<StorageFault, string>> = {
  blocked: "This browser blocks storage, so your work will not be kept. Download it before you leave.",
  full: "This browser's storage is full, so your latest work is not kept. Download it, or delete other programs.",
};
const DIALECT_KEY = "tinybasic:dialect";
const MOST_OFFERED = 3;
/** No stored program's name starts with a space, so an example's errors never link to one. */
const EXAMPLE_NAME = " example";

/** Returns the path in a program's `REM @world`, or "" if it has none. */
const worldPathIn = (text: string): string => (/@world/i.test(text) && worldNamedIn(text)) || "";

export class Model {
  readonly programs: ProgramStore;
  readonly worlds: WorldStore;
  readonly run: Run;
  readonly progress: ProgressStore;
  readonly lessons: readonly Lesson[];
  /** A handout is a teacher's page for students. A lesson is always open there, and any program is marked on it. */
  readonly isHandout: boolean;
  lesson: Lesson | undefined;
  readonly examples: readonly BundledProgram[];
  /** The menu lists these programs. Their keys and names are up to date, but their texts may not be. */
  listed: readonly StoredProgram[] = [];
  /** Holds the open program's text, selection, breakpoints and undo history. */
  editorState: EditorState;
  /** The next run starts in this world. */
  world: WorldEntry;
  /** This is the path that `REM @world` names, or "" if there is none. */
  namedWorld = "";
  private program: Program;
  /** Keeps the editor state of each other program that has been open, under its key. */
  private readonly histories = new Map<string, EditorState>();
  /** This tells the page from others that share its storage. */
  private readonly page: string;
  private readonly storages: Storages;
  private readonly notify: Notify;
  private readonly events: ModelEvents;
  private reportedFault: StorageFault | undefined;

  constructor(private readonly options: ModelOptions) {
    const { data, storages, notify, events } = options;
    this.notify = notify;
    this.events = events;
    this.storages = storages;
    this.lessons = data.lessons ?? [];
    this.isHandout = Boolean(data.lessons && !data.exercises);
    this.page = this.isHandout ? this.lessons.map(({ id }) => id).join("+") : identityOf(data.work);
    this.progress = new ProgressStore(storages.local);
    this.programs = new ProgramStore(storages.local);
    this.worlds = new WorldStore(data, storages.local, notify);
    this.run = new Run(options.session, () => events.changed());
    this.examples = data.examples.map((work) => ({ key: `example:${work.name}`, work }));
    this.program = this.first;
    this.editorState = this.stateFor(this.work);
    this.world = this.worlds.usual;
  }

  /** The Programs menu offers this to start from. */
  get first(): BundledProgram {
    if (this.isHandout && this.lesson) return starterOf(this.lesson);
    return { key: "first", work: this.options.data.work ?? WELCOME };
  }

  private get exerciseDialect(): Work["dialect"] {
    return this.isHandout ? this.lesson?.dialect : undefined;
  }

  get key(): string {
    return this.program.key;
  }

  get work(): Work {
    return this.program.work;
  }

  get isUsersProgram(): boolean {
    return isStored(this.program);
  }

  /** A program that names a world which is not here runs in no other, unless the user chooses one. */
  get lacksWorld(): boolean {
    return (
      this.namedWorld !== "" &&
      this.world === this.worlds.empty &&
      !this.work.world &&
      !this.worlds.named(this.namedWorld)
    );
  }

  get sessionProgram(): SessionProgram {
    return { ...this.work, task: this.lacksWorld ? undefined : this.world.task };
  }

  /** Returns the work as a link carries it, with the world that it runs in, however that was chosen. */
  get wholeWork(): Work {
    return updated(this.work, { world: this.world === this.worlds.empty ? this.work.world : this.world.saved });
  }

  /** Opens what the page last had open. A newcomer gets the first lesson, unless the page was made with a program. */
  resume(): void {
    const { entries, unreadable } = this.programs.readAll();
    const last = this.find(readBookmark(this.storages, this.page));
    const hasOwn = this.options.data.work || entries.some((entry) => !this.lessonOf(entry));
    if (this.isHandout) this.enterLesson(this.latestLesson);
    if (last) this.open(last);
    else this.openLesson(this.isHandout || !hasOwn ? this.latestLesson : undefined);
    if (!this.storages.local) this.notify(FAULT_MESSAGES.blocked, "error");
    const which = unreadable.length === 1 ? "A stored program" : `Each of ${unreadable.length} stored programs`;
    const reasons = [...new Set(unreadable)].join(", or ");
    if (reasons) this.notify(`${which} cannot be opened, and is left as it is: ${reasons}.`, "error");
    if (last) this.offerEarlierWork();
  }

  /** Opens the program with this key, or else the page's first work. */
  choose(key: string): void {
    this.open(this.find([key]) ?? this.first);
  }

  /** This is the lesson that was last open, or else the first that is not done. */
  get latestLesson(): Lesson | undefined {
    const { lessons, progress } = this;
    const [lastId] = readBookmark(this.storages, `${this.page}:lesson`);
    return lessons.find(({ id }) => id === lastId) ?? lessons.find((each) => !progress.of(each).done) ?? lessons[0];
  }

  /** Opens the learner's work on the lesson, or else its starter. With no lesson, it goes back to free programming. */
  openLesson(lesson: Lesson | undefined): void {
    if (lesson) {
      const own = this.programs.readAll().entries.filter((entry) => belongsTo(lesson, entry));
      const { work } = this.progress.of(lesson);
      this.open(own.find(({ key }) => key === work) ?? own[0] ?? starterOf(lesson));
    } else this.open(this.find(readBookmark(this.storages, `${this.page}:free`)) ?? this.first);
    this.offerEarlierWork();
  }

  /** Puts the starter back, as a step that Undo takes back. Undo ends with a reload, so the work is also copied. */
  restartLesson(): void {
    const { lesson } = this;
    if (!lesson) return;
    if (!belongsTo(lesson, this.program)) this.openLesson(lesson);
    const { text, dialect, world } = starterOf(lesson).work;
    if (text === this.work.text) {
      this.notify("This lesson is already at its start.");
      return;
    }
    const copy = this.programs.add(this.work);
    this.listed = this.programs.readAll().entries;
    this.replaceWithOffer({ text, dialect }, `You have a fresh start. What you wrote is kept as ${copy.work.name}.`);
    this.chooseWorld(world && this.worlds.holding(world));
  }

  recordMarking(lesson: Lesson, text: string, isDone: boolean): void {
    const bare = (program: string): string => program.replace(/\s+/g, "");
    if (isDone) this.progress.record(lesson, { tried: true, done: true });
    else if (bare(text) !== bare(lesson.starter.text)) this.progress.record(lesson, { tried: true });
    this.events.changed();
  }

  /** Opens the work beside the user's other programs, unless it is one of them already. */
  add(work: Work): void {
    this.open(this.adopt(work));
  }

  /** Opens a new or loaded program. An empty one gets the exercise's dialect, or else the one last chosen. */
  load(file: TextFile): void {
    const example = this.examples.find(({ work }) => work.name === file.name && work.text === file.text);
    const chosen = file.text === "" && !this.exerciseDialect && this.storages.local?.getItem(DIALECT_KEY);
    const dialect = DIALECT_MENU.find(({ name }) => name === chosen)?.name;
    this.open(example ?? this.adopt({ name: file.name, text: file.text, ...(dialect && { dialect }) }));
  }

  /** Opens files. Each program gets the world that it names, or else the first. Worlds alone go to the open program. */
  openFiles(files: readonly TextFile[]): void {
    const { tasks, loneGoals } = readWorlds(files.filter(isWorldOrGoal), this.notify);
    const given = [...tasks, ...loneGoals.flatMap((goal) => this.withItsWorld(goal) ?? [])];
    const worlds = given.map((task) => this.worlds.adopt(task));
    const [entry] = files
      .filter((file) => !isWorldOrGoal(file))
      .map((file) => {
        const stem = stemOf(worldPathIn(file.text));
        const world = worlds[given.findIndex(({ name }) => stemOf(name) === stem)] ?? worlds[0];
        return this.adopt({ ...file, world: world?.saved });
      });
    if (entry) this.open(entry);
    else if (worlds[0]) this.chooseWorld(worlds[0]);
  }

  rename(name: string): void {
    if (name.trim() === "" || name === this.work.name) return;
    this.store({ ...this.work, name });
    this.events.changed();
  }

  remove(): void {
    const { program } = this;
    if (!isStored(program)) return;
    const { name } = program.work;
    this.notify(this.programs.remove(program) ? `Deleted ${name}.` : `Another tab has changed ${name}, so it is kept.`);
    this.openLesson(this.lesson);
  }

  /** Takes every transaction of the editor, whether or not it changes the text. */
  dispatch(transactions: readonly Transaction[]): void {
    const old = this.editorState;
    this.advance(transactions);
    if (!hasOtherContent(old, this.editorState)) return;
    const content = contentOf(this.editorState);
    const named = worldPathIn(content.text);
    // Naming another world in the text overrides an earlier choice from the menu.
    const namesAnother = named !== this.namedWorld && named !== "";
    this.store(updated(this.work, namesAnother ? { ...content, world: undefined } : content));
    this.contentChanged(old, named !== this.namedWorld);
  }

  /** Changes the text or the dialect as one step that can be undone. */
  replace(change: Partial<Pick<Work, "text" | "dialect">>): void {
    this.dispatch([changeTo(this.editorState, { ...this.work, ...change })]);
  }

  /** Sets the program's dialect, and remembers it for new programs. */
  chooseDialect(dialect: Work["dialect"]): void {
    this.replace({ dialect });
    tryToStore(this.storages.local, DIALECT_KEY, dialect ?? "");
  }

  /** Applies a change that was made at the prompt, and offers to undo it. */
  editFromPrompt(text: string): void {
    if (text === this.work.text) return;
    const change = { text, dialect: this.dialectFor(text) };
    this.replaceWithOffer(change, `What you typed on the screen has changed ${this.work.name}.`);
  }

  start(isPaused: boolean): void {
    if (this.lacksWorld) this.notify(missingWorldMessage(this.namedWorld), "error");
    else this.run.start(this.sessionProgram, isPaused);
  }

  /** Runs a text that is not the user's, in the lesson's world unless it is given one. Nothing is stored. */
  runExample(text: string, dialect: Work["dialect"], task?: Task): void {
    const { lesson, worlds } = this;
    const own = lesson && this.worldOf({ ...lesson.starter, ...(worldPathIn(text) && { text, world: undefined }) });
    this.run.start({ name: EXAMPLE_NAME, text, dialect, task: task ?? (own ?? worlds.usual).task }, false, true);
  }

  /** Sets the program's world. With no entry, the program goes back to the world that its text names. */
  chooseWorld(entry: WorldEntry | undefined): void {
    const work = updated(this.work, { world: entry?.saved });
    if (!isSameWorld(work.world, this.work.world)) this.store(work);
    this.enter(entry ?? this.worldOf(work));
  }

  /** Runs in a world from marking, which is not stored with the program. */
  replay(task: Task): void {
    this.enter(replayOf(task));
    this.start(false);
  }

  /** Changes the world, or a copy if it is not the user's. Returns false if the task is the same as before. */
  editWorld(task: Task): boolean {
    const entry = this.worlds.change(this.world, task);
    if (entry) this.replaceWorld(entry);
    return entry !== undefined;
  }

  renameWorld(name: string): void {
    if (isOwn(this.world)) this.replaceWorld(this.worlds.rename(this.world, name));
  }

  removeWorld(): void {
    if (!isOwn(this.world)) return;
    this.worlds.remove(this.world);
    this.replaceWorld(undefined);
  }

  /** Loads what another tab has stored. A change to the open program is a step that Undo takes back. */
  sync(): void {
    const { program, editorState: old, namedWorld } = this;
    const known = new Set(this.listed.map(({ key }) => key));
    const { page, name } = this.originOf(program);
    this.worlds.reload();
    this.listed = this.programs.readAll().entries;
    const latest = this.listed.find(({ key, origin }) =>
      isStored(program) ? key === program.key : !known.has(key) && origin?.page === page && origin.name === name,
    );
    if (latest && !(isStored(program) && latest.stored === program.stored)) {
      this.program = latest;
      if (latest.key !== program.key) this.remember();
      this.advance([changeTo(old, latest.work)]);
    } else if (!latest && known.has(program.key)) {
      this.notify(`Another tab has deleted ${program.work.name}. A change here stores it again.`, "lasting");
    }
    // The other tab stores a changed world under its old name, so none is adopted here.
    const { world } = this.work;
    if (this.world.group !== "From marking" || namedWorld !== worldPathIn(this.work.text)) {
      this.namedWorld = worldPathIn(this.work.text);
      this.enter((world ? this.worlds.holding(world) : this.worldOf(this.work)) ?? this.world);
    }
    if (hasOtherContent(old, this.editorState)) this.contentChanged(old, false);
    else this.events.changed();
  }

  /** Returns the first of these keys' programs that exists. */
  private find(keys: readonly string[]): Program | undefined {
    const first = this.isHandout ? [] : [this.first];
    const all = [...this.programs.readAll().entries, ...first, ...this.examples, ...this.lessons.map(starterOf)];
    return keys.flatMap((wanted) => all.filter(({ key }) => key === wanted))[0];
  }

  private lessonOf(program: Program): Lesson | undefined {
    return this.lessons.find((lesson) => belongsTo(lesson, program));
  }

  private originOf(program: Program): Origin {
    return { page: this.lessonOf(program)?.id ?? this.page, name: program.work.name };
  }

  private enterLesson(lesson: Lesson | undefined): void {
    if (lesson === this.lesson) return;
    this.lesson = lesson;
    this.worlds.useLesson(lesson);
    if (lesson) writeBookmark(this.storages, `${this.page}:lesson`, lesson.id);
  }

  /** Records which program is open, for the next visit and for the way back to it. */
  private remember(): void {
    const { key, program } = this;
    const lesson = this.lessonOf(program);
    writeBookmark(this.storages, this.page, key);
    if (!lesson) writeBookmark(this.storages, `${this.page}:free`, key);
    else if (isStored(program) && this.progress.of(lesson).work !== key) this.progress.record(lesson, { work: key });
  }

  /** A page that has been corrected opens on its new program, so the work on the old one must be easy to find. */
  private offerEarlierWork(): void {
    const { name } = this.work;
    const offers = (this.key === this.first.key ? this.programs.begunAs(name) : [])
      .filter((entry) => (this.lessonOf(entry) ?? this.lesson) === this.lesson)
      .slice(-MOST_OFFERED)
      .map(({ key, work }) => ({ label: `Open ${work.name}`, act: () => this.choose(key) }));
    if (offers.length > 0) this.notify(`Your earlier work on ${name} is kept under Programs.`, "lasting", offers);
  }

  private replaceWithOffer(change: Partial<Pick<Work, "text" | "dialect">>, message: string): void {
    const { text, dialect } = this.work;
    this.replace(change);
    const { doc } = this.editorState;
    const act = (): void => {
      if (this.editorState.doc === doc) this.replace({ text, dialect });
      else this.notify("The editor has changed since then. Use the Undo under that program's text.");
    };
    this.notify(message, "info", [{ label: "Undo", act }]);
  }

  private open(program: Program): void {
    this.enterLesson(this.lessonOf(program) ?? (this.isHandout ? this.lesson : undefined));
    this.histories.set(this.key, this.editorState);
    const earlier = this.histories.get(program.key);
    this.program = program;
    // The stored text differs from the earlier state's if another tab has changed it meanwhile.
    this.editorState = earlier ? changeTo(earlier, program.work).state : this.stateFor(program.work);
    this.namedWorld = worldPathIn(program.work.text);
    this.world = this.worldOf(program.work);
    this.listed = this.programs.readAll().entries;
    this.remember();
    this.events.editorChanged([]);
    this.run.abandon("The run has ended, because another program was opened.");
    this.options.session.unlinkErrors();
    this.events.opened();
    this.reportStorageFault();
  }

  private stateFor(work: Work): EditorState {
    return createEditorState(work, [dialectOnEdit((text) => this.dialectFor(text)), this.options.extensions]);
  }

  /** Gives the dialect that the open program has once the user has edited it into this text. */
  private dialectFor(text: string): Work["dialect"] {
    return dialectAfterEdit(this.work, text, this.lesson?.dialect);
  }

  private adopt(work: Work): StoredProgram {
    const runsInIt = (held: Work): boolean => !work.world || this.worldOf(held) === this.worldOf(work);
    return this.programs.adopt(inDialect(work, this.exerciseDialect), runsInIt);
  }

  private advance(transactions: readonly Transaction[]): void {
    this.editorState = transactions.at(-1)?.state ?? this.editorState;
    this.events.editorChanged(transactions);
  }

  private contentChanged(old: EditorState, mayChangeWorld: boolean): void {
    this.run.programChanged();
    if (old.doc.lines !== this.editorState.doc.lines) this.options.session.unlinkErrors();
    this.namedWorld = worldPathIn(this.work.text);
    if (mayChangeWorld) this.enter(this.worldOf(this.work));
    this.events.changed();
  }

  private store(work: Work): void {
    const old = this.program;
    const entry = isStored(old) ? this.programs.update(old, work) : this.programs.add(work, this.originOf(old));
    if (isStored(old) && entry.key !== old.key) {
      this.notify(`Another tab has changed ${old.work.name}, so your version is kept as ${entry.work.name}.`);
    }
    this.program = entry;
    if (entry.key !== old.key) this.histories.delete(old.key);
    if (entry.work.name !== old.work.name) this.advance([renameTo(this.editorState, entry.work.name)]);
    if (!this.listed.some(({ key, work }) => key === entry.key && work.name === entry.work.name)) {
      this.listed = this.programs.readAll().entries;
    }
    this.remember();
    this.reportStorageFault();
  }

  private reportStorageFault(): void {
    const { fault } = this.programs;
    if (fault && fault !== this.reportedFault) this.notify(FAULT_MESSAGES[fault], "error");
    this.reportedFault = fault;
  }

  /** Returns the world that was chosen for the work, or else the one that its text names, or else the default. */
  private worldOf({ world, text }: Work): WorldEntry {
    const task = world && !this.worlds.holding(world) && tryReading(() => readTask(world), this.notify);
    const chosen = task ? this.worlds.adopt(task) : world && this.worlds.holding(world);
    const path = worldPathIn(text);
    return chosen ?? (path === "" ? this.worlds.usual : (this.worlds.named(path) ?? this.worlds.empty));
  }

  private enter(world: WorldEntry): void {
    const isOther = world !== this.world;
    this.world = world;
    if (isOther) this.run.abandon("The run has ended, because the world has changed.");
    else this.events.changed();
  }

  /** Puts `next` in the open world's place. If that world is gone, `next` replaces it in every program that used it. */
  private replaceWorld(next: WorldEntry | undefined): void {
    const old = this.world;
    if (isOwn(old) && !this.worlds.entries.includes(old)) {
      const stem = stemOf(old.saved.name);
      const isRenamed = next && next.saved.name !== old.saved.name && !this.worlds.named(stem);
      for (const entry of this.programs.readAll().entries) {
        const { world, text } = entry.work;
        const usesIt = world
          ? holds(old, world) && !this.worlds.holding(world)
          : isRenamed && stemOf(worldPathIn(text)) === stem;
        if (usesIt && entry.key !== this.key) this.programs.update(entry, updated(entry.work, { world: next?.saved }));
      }
    }
    this.chooseWorld(next);
  }

  private withItsWorld({ name, text }: TextFile): Task | undefined {
    const stem = stemOf(name);
    const entry = stemOf(this.world.saved.name) === stem ? this.world : this.worlds.named(stem);
    if (entry && /\.wld$/i.test(name)) return tryReading(() => readTask({ ...entry.saved, goal: text }), this.notify);
    this.notify(`${name} is a goal. Open it together with its world.`, "error");
    return undefined;
  }
}
