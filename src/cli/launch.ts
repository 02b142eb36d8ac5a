import { readFileSync } from "node:fs";
import { Script } from "node:vm";

// The executable. It runs the bundled command from the bytecode that the build saved, which halves the cost of
// starting. Under another version of Node, V8 rejects the bytecode and compiles the source as usual.

const bundle = `${import.meta.dirname}/command.cjs`;

function savedBytecode(): Buffer | undefined {
  try {
    return readFileSync(`${bundle}.cache`);
  } catch {
    return undefined;
  }
}

/** The build saves this script's bytecode after a short run. */
export const script: Script = new Script(readFileSync(bundle, "utf8"), {
  filename: bundle,
  cachedData: savedBytecode(),
});

script.runInThisContext()(require, import.meta.dirname);
