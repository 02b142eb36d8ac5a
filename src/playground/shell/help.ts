// The Help panel: the words of the dialect in force, to browse by topic or to search, and the page's keys.

import { type Analysis, analyse, type Topic } from "../../exports/editor.js";
import { readTask, type Task } from "../../exports/robot.js";
import { AS_TYPED, button, definitions, details, div, element, icon, MODIFIER, paragraph } from "../dom.js";
import { sourceOptionsOf } from "../editor/analysis.js";
import { EMPTY_TASK } from "../storage/world-store.js";
import { addPopover } from "./overlays.js";

type Entry = Topic["entries"][number];
type Dialect = Analysis["dialect"];
type RunExample = (text: string, dialect: Dialect, task: Task) => void;

const ROBOT_TOPIC = "The robot";
/** The robot's examples run in this world, which has a beeper ahead, one in the bag, and no goal to miss. */
const WORLD = { name: "example.wld", text: "avenues=4\nstreets=3\nrobot=(1,1,'E',1)\nbeepers={(2,1):1}" };

const KEYS: readonly (readonly [keys: string, effect: string])[] = [
  [`${MODIFIER}+Enter`, "Run"],
  ["F8", "Pause or continue"],
  ["Shift+F8", "Stop"],
  ["F10", "Run one statement"],
  ["F9", "Set or clear a breakpoint"],
  ["F2", "Go to the next problem"],
  [`${MODIFIER}+.`, "Fix the problem"],
  ["F12", "Go to a definition"],
  ["Ctrl+Space", "Complete a word"],
  [`${MODIFIER}+F`, "Find and replace"],
  [`${MODIFIER}+Z`, "Undo"],
  [`${MODIFIER}+O`, "Open a file"],
  [`${MODIFIER}+S`, "Download the program"],
  ["Esc, Tab", "Leave the editor"],
];

/** Finds the entries that have the query as a name, then those whose names start with it, then any that mention it. */
function search(topics: readonly Topic[], query: string): Entry[] {
  const terms = query.toUpperCase().match(/[^\s(),]+/g) ?? [];
  const tests: ((term: string, entry: Entry, title: string) => boolean)[] = [
    (term, { words, symbols = [] }) => [...words, ...symbols].some((name) => [term, `${term}$`].includes(name)),
    (term, { words }) => words.some((name) => name.startsWith(term)),
    (term, { words, syntax, summary }) => `${words} ${syntax} ${summary}`.toUpperCase().includes(term),
    (term, _, title) => title.toUpperCase().includes(term),
  ];
  const found = tests.flatMap((test) =>
    topics.flatMap(({ title, entries }) => entries.filter((entry) => terms.every((term) => test(term, entry, title)))),
  );
  return [...new Set(found)];
}

const section = (title: string, hint: string, ...content: Node[]): HTMLElement =>
  details([element("b", {}, title), " ", element("code", { class: "note" }, hint)], ...content);

export function addHelp(parent: HTMLElement, dialectInForce: () => Dialect | undefined, runExample: RunExample): void {
  const field = element("input", { type: "text", oninput: show, ...AS_TYPED });
  const status = element("p", { class: "note small", role: "status" });
  const list = element("div");
  const keys = definitions(KEYS.map(([name, effect]) => [element("kbd", { class: "typed" }, name), effect]));
  const head = div("help-search", element("label", {}, "Find a word", field), status);
  const panel = addPopover(parent, "help", "Help", head, list, section("Keyboard shortcuts", "", keys));
  let shown: { readonly dialect: Dialect; readonly topics: readonly Topic[] } | undefined;

  function explain(entry: Entry): HTMLElement {
    const { words, syntax, summary, example } = entry;
    function run(): void {
      panel.hidePopover();
      const usesRobot = shown?.topics.some(({ title, entries }) => title === ROBOT_TOPIC && entries.includes(entry));
      if (shown) runExample(`${example}\n`, shown.dialect, usesRobot ? readTask(WORLD) : EMPTY_TASK);
    }
    const usage = syntax !== words[0] && element("code", { class: "note" }, syntax);
    const runner = button([icon("run"), "Run example"], run, { "aria-label": `Run example of ${words[0]}` });
    const heading = element("h2", {}, words.join(", "));
    return element("div", {}, heading, paragraph(summary), usage, element("pre", {}, example), runner);
  }

  function show(): void {
    if (!shown) return;
    const { dialect, topics } = shown;
    const query = field.value.trim();
    const found = query === "" ? undefined : search(topics, query);
    const browse = ({ title, entries }: Topic): HTMLElement =>
      section(title, entries.map(({ words }) => words[0]).join(" "), ...entries.map(explain));
    list.replaceChildren(...(found?.map(explain) ?? topics.map(browse)));
    if (!found) status.textContent = `These are the words of the ${dialect} dialect.`;
    else if (found.length > 0) status.textContent = `${found.length} found in the ${dialect} dialect.`;
    else status.textContent = `Nothing in the ${dialect} dialect matches. Try a shorter word.`;
    panel.scrollTop = 0;
  }

  panel.addEventListener("beforetoggle", () => {
    const analysis = analyse("", sourceOptionsOf({ name: "", dialect: dialectInForce() }));
    if (analysis.dialect === shown?.dialect) return;
    shown = { dialect: analysis.dialect, topics: analysis.topics(ROBOT_TOPIC) };
    show();
  });
  panel.addEventListener("toggle", () => {
    // On a touch screen, the keyboard would hide the topics.
    if (!panel.matches(":popover-open") || matchMedia("(pointer: coarse)").matches) return;
    field.focus({ preventScroll: true });
    field.select();
  });
}
