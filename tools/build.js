// Builds the command, the library and its declarations into dist/.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";

process.chdir(path.join(import.meta.dirname, ".."));
fs.rmSync("dist", { recursive: true, force: true });

const shared = { bundle: true, target: "node20", metafile: true, legalComments: "none", logLevel: "warning" };

const command = await build({
  ...shared,
  entryPoints: ["src/cli/main.ts"],
  outfile: "dist/tinybasic.cjs",
  platform: "node",
  format: "cjs",
  minify: true,
  external: ["pdfkit"],
  define: { "import.meta.dirname": "__dirname" },
  banner: { js: "#!/usr/bin/env node" },
});

const library = await build({
  ...shared,
  entryPoints: ["src/index.ts"],
  outfile: "dist/index.js",
  platform: "browser",
  format: "esm",
});
