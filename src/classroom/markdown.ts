// Turns a task's Markdown into plain data for elements, with its pictures packed in, so that the students' page makes
// nothing from markup and asks no server for a picture.
import type { Token } from "markdown-it";
import { listed } from "../text/wording.js";

/** Prose is a text or an element. */
export type Prose = string | Readonly<{ tag: string; attributes: Attributes; children: readonly Prose[] }>;
type Attributes = Readonly<Record<string, string | number>>;

/** Finds the picture that a task in `folder` names, or throws the reason why the page may not have it. */
export type OpenPicture = (folder: string, name: string) => { readonly size: number; readonly base64: () => string };

const MOST_PICTURE_MIB = 2;
const PICTURE_TYPES: ReadonlyMap<string, string> = new Map([
  ...["png", "jpeg", "gif", "webp", "avif", "bmp"].map((type) => [`.${type}`, `image/${type}`] as const),
  [".jpg", "image/jpeg"],
  [".svg", "image/svg+xml"],
]);
/** An address on the web, a mail address, or a path that starts at the page. */
const SAFE_LINK = /^(?:https?:\/\/|mailto:|(?:[\w.]|%[89A-F])[^:]*$)/i;

const node = (tag: string, children: Prose[], attributes = {}): Prose => ({ tag, attributes, children });

/** A link opens in another tab, so that a run goes on. */
const linked = (href: string, words: Prose[]): Prose[] =>
  SAFE_LINK.test(href) ? [node("a", words, { href, target: "_blank", rel: "noopener noreferrer" })] : words;

/** The library is slow to load, so it is loaded only here. There is a warning for each picture that is left out. */
export async function describeTask(
  text: string,
  folder: string,
  openPicture: OpenPicture,
): Promise<{ readonly prose: readonly Prose[]; readonly warnings: readonly string[] }> {
  const { default: MarkdownIt } = await import("markdown-it");
  const markdown = new MarkdownIt({ html: false, linkify: true });
  // Otherwise a file's name, such as task.md, is taken for a host's.
  markdown.linkify.set({ fuzzyLink: false });
  // SAFE_LINK decides, so that the words of any other link are shown without its brackets.
  markdown.validateLink = () => true;
  const warnings: string[] = [];
  let pictureBytes = 0;

  /** Takes tokens up to the one that closes the element which they are in. */
  function read(tokens: Iterator<Token>, isInLink: boolean): Prose[] {
    const parts: Prose[][] = [];
    for (let next = tokens.next(); !next.done && next.value.nesting >= 0; next = tokens.next()) {
      const token = next.value;
      parts.push(token.nesting > 0 ? branch(token, tokens, isInLink) : leaf(token, isInLink));
    }
    return parts.flat();
  }

  function branch(token: Token, rest: Iterator<Token>, isInLink: boolean): Prose[] {
    const { tag } = token;
    const children = read(rest, isInLink || tag === "a");
    if (token.hidden) return children;
    if (tag === "a") return linked(String(token.attrGet("href")), children);
    // Headings rank below the exercise's title.
    if (token.type === "heading_open") return [node(tag <= "h2" ? "h3" : "h4", children)];
    // A wide table scrolls, so the keyboard must be able to reach it.
    return [node(tag, children, tag === "table" ? { tabindex: 0 } : Object.fromEntries(token.attrs ?? []))];
  }

  function leaf(token: Token, isInLink: boolean): Prose[] {
    switch (token.type) {
      case "inline":
        return read((token.children ?? []).values(), isInLink);
      case "image":
        return picture(token, isInLink);
      case "fence":
      case "code_block": {
        const isExample = /^\s*basic\b/i.test(token.info);
        return [node("pre", [node("code", [token.content.trimEnd()])], isExample ? { class: "basic" } : {})];
      }
      case "code_inline":
        return [node("code", [token.content])];
      case "hr":
      case "hardbreak":
        return [node(token.tag, [])];
      case "softbreak":
        return [" "];
      default:
        return [token.content];
    }
  }

  function picture(token: Token, isInLink: boolean): Prose[] {
    const address = String(token.attrGet("src"));
    const alt = markdown.renderer.renderInlineAsText(token.children ?? [], markdown.options, {});
    try {
      return [node("img", [], { src: /^data:image\//i.test(address) ? address : pack(address), alt })];
    } catch (thrown) {
      const name = markdown.normalizeLinkText(address);
      warnings.push(`the page leaves out the picture ${name}: ${(thrown as Error).message}`);
      return isInLink ? [alt || name] : linked(address, [alt || name]);
    }
  }

  /** Gives a picture as a data URL, or throws the reason why it cannot be one. */
  function pack(address: string): string {
    if (/^(?:https?:)?\/\//i.test(address)) throw new Error("it is on a server; save it beside the task");
    const name = decodeURIComponent(address.replace(/[?#].*/, "")).replaceAll("\\", "/");
    const type = PICTURE_TYPES.get(name.slice(name.lastIndexOf(".")).toLowerCase());
    if (!type) throw new Error(`its name does not end in ${listed([...PICTURE_TYPES.keys()], "or")}`);
    const { size, base64 } = openPicture(folder, name);
    if (pictureBytes + size > MOST_PICTURE_MIB * 2 ** 20)
      throw new Error(`a task's pictures may take ${MOST_PICTURE_MIB} MiB in all`);
    pictureBytes += size;
    return `data:${type};base64,${base64()}`;
  }

  return { prose: read(markdown.parse(text.replace(/^\uFEFF/, ""), {}).values(), false), warnings };
}
