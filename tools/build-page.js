// Builds the playground into one HTML file, with its script and style sheets inside.
import fs from "node:fs";
import { build } from "esbuild";
import { inAscii, lighterLodash, onlyUsedCodecs } from "./plugins.js";

export const MOST_PAGE_BYTES = 1_800_000;

const FOLDER = "src/playground";
const browserBundle = {
  bundle: true,
  minify: true,
  write: false,
  metafile: true,
  legalComments: "none",
  logLevel: "warning",
};

/** A first run needs none of these libraries. Each is listed with the functions, classes and objects that we import. */
const RARELY_USED = {
  "markdown-it": ["default"],
  "csv-parse/browser/esm/sync": ["parse"],
  "csv-stringify/browser/esm/sync": ["stringify"],
  yaml: ["CST", "isAlias", "isMap", "isScalar", "Lexer", "Parser", "parseDocument"],
};

/** Writes a module whose exports stand in for those of `script`, which is parsed when one of them is first used. */
const standInsFor = (names, script) => `
  let library;
  const load = () => (library ??= new Function(${JSON.stringify(`${script}return library`)})());
  const standIn = (name) => new Proxy(function () {}, {
    get: (_, key) => load()[name][key],
    apply: (_, self, args) => load()[name](...args),
    construct: (_, args) => new (load()[name])(...args),
  });
  ${names.map((name) => `const $${name} = standIn("${name}"); export { $${name} as ${name} };`).join("")}`;

/** Keeps each of those libraries as a string, so that no start parses it. Adds their builds to `builds`. */
const parsedOnUse = (builds) => ({
  name: "parsed-on-use",
  setup(plugin) {
    plugin.onResolve({ filter: /^[^.]/ }, ({ path }) => RARELY_USED[path] && { path, namespace: "text" });
    plugin.onLoad({ filter: /./, namespace: "text" }, async ({ path }) => {
      const stdin = { contents: `export { ${RARELY_USED[path]} } from "${path}";`, resolveDir: "." };
      const library = await build({ ...browserBundle, stdin, target: "es2022", globalName: "library" });
      builds.push(library);
      return { contents: standInsFor(RARELY_USED[path], library.outputFiles[0].text) };
    });
  },
});

/** Gives the playground's page, with a mark where its data goes, and the builds that went into it. */
export async function buildPage() {
  const sheets = fs
    .readdirSync(FOLDER, { recursive: true })
    .filter((name) => name.endsWith(".css") && name !== "theme.css");
  const contents = ["theme.css", ...sheets.sort()].map((name) => `@import "./${name.replaceAll("\\", "/")}";`).join("");
  const frame = fs.readFileSync(`${FOLDER}/page.html`, "utf8");
  const libraries = [];
  const builds = await Promise.all([
    build({
      ...browserBundle,
      entryPoints: [`${FOLDER}/main.ts`],
      format: "iife",
      target: "es2022",
      // The teacher's view writes a students' page from the parts that lie between the marks for style, data and script.
      define: { PAGE_FRAME: JSON.stringify(frame.split(/<!-- \w+ -->/)) },
      plugins: [lighterLodash, onlyUsedCodecs, parsedOnUse(libraries)],
    }),
    build({ ...browserBundle, stdin: { contents, resolveDir: FOLDER, loader: "css" } }),
  ]);
  const [script, style] = builds.map(({ outputFiles }) => outputFiles[0].text);
  if (/<\/script/i.test(script)) throw new Error("the script holds text that would end its element");
  // A comment's opening mark could keep the element from ending. esbuild writes it only in strings and patterns.
  const inline = inAscii(script).replaceAll("<!--", "<!\\x2d-");
  const html = frame
    .replace("<!-- style -->", () => `<style id="style">${style}</style>`)
    .replace("<!-- script -->", () => `<script id="script">${inline}</script>`);
  return { html, builds: [...builds, ...libraries] };
}
