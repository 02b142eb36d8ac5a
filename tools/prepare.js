// npm runs this on installing or packing a checkout. For a global install it has not fetched the build's tools.
import { execSync } from "node:child_process";
import fs from "node:fs";

if (!fs.existsSync("node_modules/esbuild")) {
  execSync("npm ci --ignore-scripts --include=dev --no-global --prefix . --no-audit --no-fund", {
    stdio: ["ignore", 2, 2],
  });
}
await import("./build.js");
