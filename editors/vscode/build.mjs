// Builds zici.vsix, with a wheel of the checkout inside. PYTHON names the Python that builds it.

import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const python = process.env.PYTHON ?? (process.platform === "win32" ? "py" : "python3");

for (const stale of ["wheel", "../../build"]) rmSync(stale, { recursive: true, force: true });
// The wheel is the same whichever Python builds it.
const options = ["--quiet", "--no-deps", "--ignore-requires-python", "--wheel-dir", "wheel"];
execFileSync(python, ["-m", "pip", "wheel", ...options, "../.."], { stdio: "inherit" });
copyFileSync("../../LICENSE", "LICENSE");
await build({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node22", // VS Code's own
  external: ["vscode"],
});
await createVSIX({ packagePath: "zici.vsix", dependencies: false, allowMissingRepository: true });
