// Builds the command, the library and its declarations into dist/.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { buildPage, MOST_PAGE_BYTES } from "./build-page.js";
import { NOTICES_FILE, noticesFor } from "./notices.js";
import { inAscii, LAZY_BUNDLES, lighterLodash, loadedOnUse, onlyUsedCodecs, withoutChildProcess } from "./plugins.js";

process.chdir(path.join(import.meta.dirname, ".."));
fs.rmSync("dist", { recursive: true, force: true });

const EXECUTABLE = "dist/tinybasic.cjs";
const WARM_UP = "dist/warm-up.cjs";

const anyBundle = { bundle: true, target: "node20", metafile: true, legalComments: "none", logLevel: "warning" };
const nodeBundle = { ...anyBundle, platform: "node", format: "cjs", define: { "import.meta.dirname": "__dirname" } };

/** Runs a short program with these arguments, and saves the bytecode of every function that this compiled. */
function saveBytecode(args) {
  const warmUp = `
    process.argv = ${JSON.stringify(["node", "tinybasic", ...args])};
    process.on("exit", require("../${EXECUTABLE}").saveBytecode);`;
  const program = `10 DIM A(9): T$="x": FOR I=1 TO 999: GOSUB 50: NEXT I
    20 FOR I=1 TO 30: U$="": FOR J=1 TO 30: C$=MID$(T$,J,1): IF C$<>"y" OR J=2 THEN U$=U$+C$
    30 NEXT J: NEXT I
    40 IF I>0 THEN PRINT LEN(T$);T$: GOTO 60
    50 LET A(1)=(I*6-3)/3+RND(6): RETURN
    60 END`;
  fs.writeFileSync(WARM_UP, warmUp);
  execFileSync(process.execPath, [WARM_UP], { input: program });
  fs.rmSync(WARM_UP);
}

/** Makes a bundle and its bytecode. `args` make the launcher choose it, and run standard input. */
async function buildForLauncher(entry, outfile, args) {
  const result = await build({
    ...nodeBundle,
    entryPoints: [entry],
    outfile,
    minify: true,
    external: ["pdfkit", "yaml"],
    plugins: [withoutChildProcess, lighterLodash, loadedOnUse],
    supported: { "dynamic-import": false },
    banner: { js: "(function(require,__dirname){" },
    footer: { js: "})" },
  });
  fs.writeFileSync(outfile, inAscii(fs.readFileSync(outfile, "utf8")));
  saveBytecode(args);
  return result;
}

/** Makes a bundle of one export, which the command loads only when it needs it. */
function buildLazyBundle({ name, source, exported }) {
  return build({
    ...nodeBundle,
    stdin: { contents: `export { ${exported} } from "${source}";`, resolveDir: "." },
    outfile: `dist/${name}.cjs`,
    minify: true,
    plugins: [lighterLodash, onlyUsedCodecs],
  });
}

/** Measures the page as the command writes it, with the bundled programs. */
function checkPageSize() {
  const sample = "dist/sample.html";
  execFileSync(process.execPath, [EXECUTABLE, "playground", "-o", sample]);
  const { size } = fs.statSync(sample);
  fs.rmSync(sample);
  if (size > MOST_PAGE_BYTES) throw new Error(`the playground has ${size} bytes, and may have ${MOST_PAGE_BYTES}`);
}

await build({
  ...nodeBundle,
  entryPoints: ["src/cli/launch.ts"],
  outfile: EXECUTABLE,
  banner: { js: "#!/usr/bin/env node" },
});
fs.chmodSync(EXECUTABLE, 0o755);
const command = await buildForLauncher("src/cli/main.ts", "dist/command.cjs", ["-"]);
await buildForLauncher("src/cli/main-run.ts", "dist/run.cjs", ["run", "-"]);
const lazy = await Promise.all(LAZY_BUNDLES.map(buildLazyBundle));

// The entries share their code through chunks, which they import by relative paths, so a page needs no bundler.
const library = await build({
  ...anyBundle,
  entryPoints: ["src/index.ts", "src/exports/*.ts"],
  entryNames: "[name]",
  chunkNames: "chunks/[name]-[hash]",
  outdir: "dist",
  format: "esm",
  splitting: true,
  // Names are kept, so that an embedder's stack traces stay readable.
  minifyWhitespace: true,
  minifySyntax: true,
  plugins: [onlyUsedCodecs],
});
const page = await buildPage();
fs.writeFileSync("dist/playground-template.html", page.html);
checkPageSize();
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tools/tsconfig.types.json"], {
  stdio: "inherit",
});
fs.writeFileSync(`dist/${NOTICES_FILE}`, noticesFor(command, ...lazy, library, ...page.builds));
