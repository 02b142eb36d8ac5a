import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { Folder, ROOT } from "./support/command.js";
import { blocksIn, textOf } from "./support/pages.js";

test("the packed package installs elsewhere, plays, and runs the examples of embedding with their types checked", () => {
  const examples = blocksIn("docs/embedding.md", "ts");
  const compilerOptions = { strict: true, module: "NodeNext", target: "ES2022", types: [] };
  const folder = new Folder({
    "package.json": '{"type": "module"}',
    "tsconfig.json": JSON.stringify({ compilerOptions, include: ["*.ts"] }),
    "mistake.ts": 'import { run } from "tinybasic";\n// @ts-expect-error\nrun("", { dialect: "cobol" });',
    ...Object.fromEntries(examples.map((text, index) => [`example${index}.ts`, text])),
  });
  const outputOf = (program, ...args) => {
    const { status, out, err } = folder.exec(program, args, { input: "0,0\n".repeat(11) });
    expect(status, out + err).toBe(0);
    return out.trimEnd();
  };

  // Packing the checkout itself would build it again, under the tests that are using it.
  const manifest = { ...JSON.parse(textOf("package.json")), scripts: {} };
  folder.write("packed/package.json", JSON.stringify(manifest));
  for (const name of manifest.files) fs.cpSync(path.join(ROOT, name), folder.at(`packed/${name}`), { recursive: true });
  const tarball = outputOf("npm", "pack", "./packed", "--silent");
  outputOf("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", `./${tarball}`);

  const command = folder.at("node_modules/.bin/tinybasic");
  expect(outputOf(command, "run", "mugwump", "--seed", "1")).toContain("You lose");
  outputOf(command, "run", "reeborg", "--picture", "home.pdf");
  expect(folder.read("home.pdf")).toMatch(/^%PDF/);

  outputOf(path.join(ROOT, "node_modules/.bin/tsc"));
  const printed = examples.map((_, index) => `${outputOf(process.execPath, `example${index}.js`)}\n`);
  expect(printed).toEqual(blocksIn("docs/embedding.md", "text"));
}, 600_000);
