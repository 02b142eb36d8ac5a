import { redo, undo } from "@codemirror/commands";
import { Model } from "../../src/playground/model.js";

/** A stand-in for `localStorage`, which holds at most `room` characters. */
export function storageOf(entries = {}, room = Infinity) {
  return {
    entries,
    get length() {
      return Object.keys(entries).length;
    },
    key: (index) => Object.keys(entries)[index],
    getItem: (key) => entries[key] ?? null,
    removeItem: (key) => delete entries[key],
    setItem(key, value) {
      if (Object.values({ ...entries, [key]: value }).join("").length > room) throw new Error("full");
      entries[key] = value;
    },
  };
}

/** The model of one tab, with no page. `calls` has what it asked of the computer, and `notices` what it told the user. */
export function openModel(local = storageOf(), data = {}, session = storageOf()) {
  const [calls, notices] = [[], []];
  const methods = ["run", "stop", "proceed", "unlinkErrors"];
  const model = new Model({
    data: { examples: [], worlds: [], ...data },
    storages: { local, session },
    session: Object.fromEntries(methods.map((name) => [name, (...values) => calls.push([name, ...values])])),
    extensions: [],
    events: { editorChanged() {}, opened() {}, changed() {} },
    notify: (message, _tone, offers = []) => notices.push({ message, offers }),
  });
  model.resume();
  const perform = (command) => () => command({ state: model.editorState, dispatch: (step) => model.dispatch([step]) });
  return { model, calls, notices, undo: perform(undo), redo: perform(redo) };
}
