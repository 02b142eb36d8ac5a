import { DIALECTS } from "../language/dialects.js";
import { type FileSource, readWorldFile, worldsIn } from "../robot/formats/world-files.js";
import type { WorldFile } from "../robot/world.js";
import type { Bounds } from "../text/bounds.js";
import { diagnose } from "../text/diagnostic.js";
import { baseName, loneLine } from "../text/source.js";
import { quoted } from "../text/wording.js";
import type { Exercise, PackedExercise, Test, TestStep } from "./exercise.js";
import { BUNDLED_PREFIX, ExerciseError, HIDDEN_MARKS, runsProgram } from "./exercise.js";
import { faultInRule } from "./rules.js";
import { YamlFile, type YamlItem } from "./yaml.js";

const MARKS: Bounds = { min: 0, max: 1_000_000 };
const SEEDS: Bounds = { min: 1, max: 10_000 };
const TRAILS: Bounds = { min: 1, max: 100_000 };
const EXERCISE_KEYS = ["tests", "title", "file", "task", "starter", "solution", "dialect", HIDDEN_MARKS] as const;
const RUN_KEYS = ["seeds", "steps", "world", "trails", "rules", "sometimes"] as const;
const TEST_KEYS = ["name", "marks", ...RUN_KEYS, "hint", "hidden", "bonus"] as const;
const OUTPUT_KEYS = ["expect", "any", "reject", "when", "result", "numbers", "within", "lines"] as const;
const STEP_KEYS = ["type", "until", "call", "returns", ...OUTPUT_KEYS, "ends"] as const;
const DIALECT_NAMES = DIALECTS.map(({ name }) => name);
export const ABSOLUTE = /^(?:[/\\]|[A-Za-z]:)/;

export const folderOf = (path: string): string => path.replace(/[^/\\]*$/, "");
export const withSlashes = (path: string): string => path.replaceAll("\\", "/").replace(/(?<=.)\/$/, "");

class ExerciseReader {
  private readonly yaml: YamlFile;
  private readonly testNames = new Set<string>();
  /** Tests often share their worlds. */
  private readonly worlds = new Map<string, WorldFile>();

  constructor(
    private readonly path: string,
    private readonly source: FileSource,
  ) {
    const text = source.read(path);
    if (text === undefined)
      throw new ExerciseError(diagnose("error", "exercise", loneLine("", path), 0, "there is no such file"));
    this.yaml = new YamlFile(text, path);
  }

  read(): Exercise {
    const { yaml } = this;
    const table = yaml.tableOf(yaml.root, "an exercise", EXERCISE_KEYS);
    const { title, file, task, starter, solution, dialect, tests, [HIDDEN_MARKS]: hiddenMarks } = table;
    if (tests?.kind !== "list" || (tests.items.length === 0 && !hiddenMarks))
      return yaml.fail(tests?.at ?? 0, 'an exercise needs "tests:" and a list of them, each starting "- name:"');
    return {
      title: title ? yaml.textOf(title, "title") : baseName(this.path).replace(/\.ya?ml$/i, ""),
      file: file && yaml.textOf(file, "file"),
      task: task && this.fileAt(task, "task").text,
      starter: starter && this.fileAt(starter, "starter").text,
      solution: solution && this.fileAt(solution, "solution"),
      hiddenMarks: hiddenMarks && yaml.decimalOf(hiddenMarks, HIDDEN_MARKS),
      dialect: dialect && yaml.choiceOf(dialect, "a dialect", DIALECT_NAMES),
      tests: tests.items.map((item) => this.test(item)),
    };
  }

  /** A path starts at the exercise's own file. */
  private locate(name: string): string {
    return (ABSOLUTE.test(name) ? "" : folderOf(this.path)) + withSlashes(name);
  }

  private fileAt(item: YamlItem, what: string): { name: string; text: string } {
    const name = this.locate(this.yaml.textOf(item, what));
    return { name, text: this.source.read(name) ?? this.yaml.fail(item.at, `there is no file ${name}`) };
  }

  private test(item: YamlItem): Test {
    const { yaml } = this;
    const table = yaml.tableOf(item, "a test", TEST_KEYS);
    const test = {
      name: table.name ? yaml.textOf(table.name, "name") : "",
      marks: table.marks ? yaml.numberOf(table.marks, "marks", MARKS) : 1,
      firstSeed: 1,
      seeds: table.seeds ? yaml.numberOf(table.seeds, "seeds", SEEDS) : 1,
      steps: yaml.listOf(table.steps).flatMap((step) => this.steps(step)),
      worlds: yaml.listOf(table.world).flatMap((world) => this.worldsAt(world)),
      trails: table.trails ? yaml.numberOf(table.trails, "trails", TRAILS) : 0,
      rules: yaml.listOf(table.rules).map((rule) => this.rule(rule)),
      sometimes: this.texts(table.sometimes, "sometimes"),
      hint: table.hint && yaml.textOf(table.hint, "hint").trim(),
      hidden: yaml.isTrue(table.hidden, "hidden"),
      bonus: yaml.isTrue(table.bonus, "bonus"),
    };
    if (test.name === "") yaml.fail(item.at, "a test needs a name");
    if (this.testNames.has(test.name)) yaml.fail(item.at, `another test is already called ${quoted(test.name)}`);
    this.testNames.add(test.name);
    if (!runsProgram(test) && test.rules.length === 0)
      yaml.fail(item.at, "a test needs steps, a world, trails or rules");
    return test;
  }

  private rule(item: YamlItem): string {
    const rule = this.yaml.textOf(item, "a rule").trim().replace(/\s+/g, " ").toLowerCase();
    const fault = faultInRule(rule);
    return fault ? this.yaml.fail(item.at, fault) : rule;
  }

  /** Gives the items of a list that may be left out, but not left empty. */
  private items(list: YamlItem | undefined, what: string): readonly YamlItem[] {
    const items = this.yaml.listOf(list);
    if (list && items.length === 0) this.yaml.fail(list.at, `${what} needs a text; put brackets in quotes`);
    return items;
  }

  private text(item: YamlItem, what: string): string {
    return this.yaml.textOf(item, what).trim() || this.yaml.fail(item.at, `${what} needs a text`);
  }

  private texts(list: YamlItem | undefined, what: string): string[] {
    return this.items(list, what).map((item) => this.text(item, what));
  }

  private answer(item: YamlItem): string {
    const text = this.yaml.textOf(item, "type");
    if (/\n./s.test(text)) this.yaml.fail(item.at, "an answer is one line; give each its own step");
    return text.replace(/\n$/, "");
  }

  /** Of the keys that share an item, `type` or `call` is taken first, and `ends` last. */
  private steps(item: YamlItem): TestStep[] {
    const { yaml } = this;
    const table = yaml.tableOf(item, "a step", STEP_KEYS);
    const { type, until, call, returns, expect, any, reject, result, numbers, lines, ends } = table;
    for (const [key, partner, names] of [
      ["when", expect ?? any ?? reject, "an expect or a reject"],
      ["until", type, "a type"],
      ["returns", call, "a call"],
      ["within", result ?? numbers ?? returns, "a result, numbers or returns"],
    ] as const) {
      if (table[key] && !partner) yaml.fail(table[key].at, `${key} needs ${names} beside it, with no - before that`);
    }
    const within = table.within ? Math.abs(yaml.decimalOf(table.within, "within")) : 0;
    const steps: TestStep[] = [];
    if (call) {
      const source = this.text(call, "call");
      if (/[\r\n]/.test(source)) yaml.fail(call.at, "a call is one line; give each its own step");
      steps.push({ kind: "call", source, returns: returns && yaml.textOf(returns, "returns"), within });
    }
    const answers = this.items(type, "type").map((each) => this.answer(each));
    if (until) steps.push({ kind: "until", answers, text: this.text(until, "until") });
    else for (const answer of answers) steps.push({ kind: "type", answer });
    if (expect || any || reject) {
      const texts = (key: (typeof OUTPUT_KEYS)[number]): string[] => this.texts(table[key], key);
      const wanted = { expect: texts("expect"), any: texts("any"), reject: texts("reject") };
      steps.push({ kind: "expect", when: texts("when"), ...wanted });
    }
    if (result) steps.push({ kind: "result", values: [yaml.decimalOf(result, "result")], within });
    if (numbers) {
      const values = yaml.listOf(numbers).map((each) => yaml.decimalOf(each, "each of numbers"));
      steps.push({ kind: "numbers", values, within });
    }
    if (lines) {
      const texts = this.items(lines, "lines").map((each) => yaml.textOf(each, "a line").replace(/\n$/, ""));
      steps.push({ kind: "lines", lines: texts.flatMap((text) => text.split("\n")) });
    }
    if (ends && yaml.choiceOf(ends, "a value of ends", ["true", "yes"])) steps.push({ kind: "ends" });
    return steps;
  }

  private worldAt(path: string): WorldFile | undefined {
    const text = this.worlds.has(path) ? undefined : this.source.read(path);
    if (text !== undefined) this.worlds.set(path, readWorldFile(path, text, this.source));
    return this.worlds.get(path);
  }

  /** The item names a file, a folder of them or a bundled world. */
  private worldsAt(item: YamlItem): WorldFile[] {
    const name = this.yaml.textOf(item, "world");
    const path = this.locate(name);
    const names = worldsIn(path, this.source);
    if (names) {
      const worlds = names.flatMap((each) => this.worldAt(`${path}/${each}`) ?? []);
      return worlds.length > 0 ? worlds : this.yaml.fail(item.at, `the folder ${path} holds no worlds`);
    }
    const world = this.worldAt(path) ?? (/^\w+$/.test(name) ? this.worldAt(`${BUNDLED_PREFIX}${name}.wld`) : undefined);
    return world ? [world] : this.yaml.fail(item.at, `there is no world ${path}`);
  }
}

/**
 * Checks an exercise, and keeps the files that it uses. Other files in a folder of worlds leave no trace. Throws an
 * ExerciseError or a WorldError.
 */
export function packExercise(path: string, source: FileSource): PackedExercise {
  const files = new Map<string, string>();
  const folders = new Map<string, string[]>();
  function keep<Content>(kept: Map<string, Content>, name: string, content: Content | undefined): Content | undefined {
    if (content !== undefined) kept.set(name, content);
    return content;
  }
  new ExerciseReader(path, {
    read: (name) => keep(files, name, source.read(name)),
    list: (name) => keep(folders, name, worldsIn(name, source)),
  }).read();
  return { path, files: [...files], folders: [...folders] };
}

export function sourceOf(packed: PackedExercise): FileSource {
  const [files, folders] = [new Map(packed.files), new Map(packed.folders)];
  return { read: (name) => files.get(name), list: (name) => folders.get(name) };
}

export const unpackExercise = (packed: PackedExercise): Exercise =>
  new ExerciseReader(packed.path, sourceOf(packed)).read();
