import { analyse, DIALECT_MENU } from "../../exports/editor.js";
import { type Diagnostic, renumber, type Translation, translate } from "../../index.js";
import { button, definitions, div, element, type GoTo, lineLink, onEnter, paragraph } from "../dom.js";
import { sourceOptionsOf } from "../editor/analysis.js";
import type { Model } from "../model.js";
import type { Work } from "../types.js";
import { inPageWords, withCommas } from "../wording.js";
import { addPopover, notify } from "./overlays.js";

type Target = Parameters<typeof translate>[1]["to"];

const MOST_CAUSES = 100;

const optionFor = ({ name, title }: (typeof DIALECT_MENU)[number]): HTMLOptionElement => new Option(title, name);

function tableOfNames(names: Translation["names"]): HTMLElement | false {
  const changed = names.filter(({ name, becomes }) => name !== becomes);
  const terms = changed.map(
    ({ name, owner, becomes }) => [owner ? `${name} in ${owner}` : name, `→ ${becomes}`] as const,
  );
  return terms.length > 0 && definitions(terms);
}

/** An empty field leaves the choice to the library, which takes less than 10 where room is short. */
const numberField = (min: number): HTMLInputElement => element("input", { type: "number", min, placeholder: "10" });

const numberIn = ({ value, validity }: HTMLInputElement): number | undefined =>
  validity.badInput ? Number.NaN : value === "" ? undefined : Number(value);

const fieldRow = (...fields: HTMLElement[]): HTMLElement => div("shell-fields", ...fields);

/** The Tools panel acts on the whole program: it sets the dialect, formats, renumbers and translates. */
export class Tools {
  private readonly panel: HTMLElement;
  private readonly dialect = element("select", { "aria-label": "Dialect" }, new Option("As the program says", ""));
  private readonly start = numberField(0);
  private readonly step = numberField(1);
  private readonly target = element("select", {}, ...DIALECT_MENU.filter((each) => each.isHistoric).map(optionFor));
  private readonly crunch = element("input", { type: "checkbox" });
  private readonly formatError = element("p", { class: "shell-outcome error", role: "alert" });
  private readonly renumberError = element("p", { class: "shell-outcome error", role: "alert" });
  private readonly translation = element("div", { class: "shell-outcome", role: "status" });
  /** The result of a translation stays in the panel only while the program has this text. */
  private translatedText: string | undefined;

  constructor(
    parent: HTMLElement,
    private readonly model: Model,
    private readonly goTo: GoTo,
  ) {
    const { dialect, start, step } = this;
    const renumberButton = button("Renumber", () => this.renumber());
    dialect.append(...DIALECT_MENU.map(optionFor));
    dialect.addEventListener("change", () => model.chooseDialect((dialect.value || undefined) as Work["dialect"]));
    for (const field of [start, step]) onEnter(field, () => this.renumber());
    this.panel = addPopover(
      parent,
      "tools",
      "Tools",
      element("h2", {}, "Dialect"),
      dialect,
      element("h2", {}, "Indents and spaces"),
      button("Format", () => this.format()),
      this.formatError,
      element("h2", {}, "Line numbers"),
      fieldRow(element("label", {}, "Start at", start), element("label", {}, "In steps of", step), renumberButton),
      this.renumberError,
      element("h2", {}, "For an original interpreter"),
      fieldRow(
        element("label", {}, "Target", this.target),
        element("label", { class: "row" }, this.crunch, "Crunch"),
        button("Translate", () => this.translate()),
      ),
      this.translation,
    );
    this.panel.addEventListener("beforetoggle", () => this.clearOldResults());
  }

  show(): void {
    this.dialect.value = this.model.work.dialect ?? "";
  }

  private clearOldResults(): void {
    this.formatError.replaceChildren();
    this.renumberError.replaceChildren();
    if (this.model.work.text !== this.translatedText) this.translation.replaceChildren();
  }

  private finish(message: string, text?: string): void {
    if (text !== undefined) this.model.replace({ text });
    this.panel.hidePopover();
    notify(message);
  }

  /** Returns a link to the diagnostic's line, which closes the panel, and its message. */
  private explain(diagnostic: Diagnostic): (Node | string)[] {
    const leave: GoTo = (line, column) => {
      this.panel.hidePopover();
      this.goTo(line, column);
    };
    return [lineLink(leave, diagnostic), `: ${inPageWords(diagnostic.message)}`];
  }

  private format(): void {
    const { work } = this.model;
    const { text, diagnostics } = analyse(work.text, sourceOptionsOf(work)).formatted();
    const [why] = diagnostics;
    if (why) this.formatError.replaceChildren("Not formatted: ", ...this.explain(why));
    else if (text === undefined || text === work.text) this.finish("The program is already formatted.");
    else this.finish("Formatted. Undo brings the old layout back.", text);
  }

  private renumber(): void {
    const { work } = this.model;
    const options = { ...sourceOptionsOf(work), start: numberIn(this.start), step: numberIn(this.step) };
    try {
      const { text, diagnostics } = renumber(work.text, options);
      const why = diagnostics.find(({ severity }) => severity === "error") ?? diagnostics[0];
      const remark = why ? ` Note: ${inPageWords(why.message)}.` : "";
      if (text && text !== work.text) this.finish(`Renumbered. Undo brings the old numbers back.${remark}`, text);
      else if (why) this.renumberError.replaceChildren("Not renumbered: ", ...this.explain(why));
      else this.finish("The lines already have those numbers.");
    } catch (thrown) {
      if (!(thrown instanceof RangeError)) throw thrown;
      this.renumberError.replaceChildren(`Not renumbered: ${thrown.message}`);
    }
  }

  private translate(): void {
    const { work } = this.model;
    const to = this.target.value as Target;
    const options = { ...sourceOptionsOf(work), to, crunch: this.crunch.checked };
    const { text, diagnostics, bytes, names } = translate(work.text, options);
    this.translatedText = text ?? work.text;
    if (text === undefined || bytes === undefined) {
      const causes = diagnostics.slice(0, MOST_CAUSES).map((cause) => element("li", {}, ...this.explain(cause)));
      const rest = diagnostics.length - causes.length;
      const list = element("ul", {}, ...causes, rest > 0 && element("li", {}, `and ${withCommas(rest)} more`));
      this.translation.replaceChildren(div("error", "Not translated:", list));
      return;
    }
    this.model.add({ name: `${work.name.replace(/\.[a-z]\w*$/i, "")}-${to}.bas`, text, dialect: to });
    this.clearOldResults();
    const size = paragraph(`${this.model.work.name} takes ${withCommas(bytes)} bytes. ${work.name} is unchanged.`);
    const notes = diagnostics.map(({ message }) => paragraph(`Note: ${inPageWords(message)}.`));
    this.translation.replaceChildren(element("div", {}, size, ...notes, tableOfNames(names)));
  }
}
