// Builds zici.vsix, with a wheel of the checkout inside. PYTHON names the Python that builds it.

import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const python = process.env.PYTHON ?? (process.platform === "win32" ? "py" : "python3");

for (const stale of ["wheel", "../../build"]) rmSync(stale, { recursive: true, force: true });
execFileSync(
  python,
  ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "wheel", "../.."],
  { stdio: "inherit" },
);
copyFileSync("../../LICENSE", "LICENSE");
await build({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
});
await createVSIX({ packagePath: "zici.vsix", dependencies: false, allowMissingRepository: true });
