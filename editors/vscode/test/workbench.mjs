// Real code-server, with the packaged extension installed, in real Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "playwright-core";

export const PATIENCE = Number(process.env.ZICI_PATIENCE_MS ?? 240_000);
const QUIET = {
  "editor.fontFamily": "'DejaVu Sans Mono', 'WenQuanYi Micro Hei'",
  "editor.fontSize": 17,
  "editor.hover.above": false,
  "editor.minimap.enabled": false,
  "editor.unicodeHighlight.ambiguousCharacters": false,
  "chat.disableAIFeatures": true,
  "security.workspace.trust.startupPrompt": "never",
  "workbench.editor.useModal": "off",
  "workbench.reduceMotion": "on",
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
};

/** Waits until the check stops throwing. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await pause(50);
  }
}

/** A new folder, which is removed when the test ends. */
export function scratch(test) {
  const folder = mkdtempSync(join(tmpdir(), "zici-"));
  test.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export function write(path, text, mode) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode });
}

/**
 * Opens the first of `files` in a new workspace, which has several `folders` if they are named.
 * All is removed when the test ends.
 */
export async function open(
  test,
  { files, settings = {}, trusted = true, variables = {}, folders },
) {
  const home = mkdtempSync(join(tmpdir(), "zici-"));
  const folder = join(home, "essays");
  for (const [name, text] of Object.entries(files)) write(join(folder, name), text, 0o755);
  write(join(home, "data/User/settings.json"), JSON.stringify(QUIET));
  write(join(home, "data/Machine/settings.json"), JSON.stringify(settings));
  const env = {
    ...process.env,
    ...variables,
    EXTENSIONS_GALLERY: "{}",
    ZICI_CACHE_DIR: join(home, "cache"),
    ZICI_CONFIG_DIR: join(home, "config"),
  };
  const own = ["--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")];
  own.push("--config", join(home, "code-server.yaml"));
  execFileSync("code-server", [...own, "--install-extension", "zici.vsix"], { env });
  own.push(
    "--auth",
    "none",
    "--bind-addr",
    "127.0.0.1:0",
    "--disable-telemetry",
    "--disable-update-check",
  );
  if (trusted) own.push("--disable-workspace-trust");
  const server = spawn("code-server", own, { env, detached: true });
  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  });
  test.after(async () => {
    await browser.close();
    process.kill(-server.pid, "SIGKILL");
    await once(server, "exit");
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  const address = await new Promise((resolve) =>
    server.stdout.on("data", (text) => {
      const found = /http:\/\/127\.0\.0\.1:\d+/.exec(text);
      if (found) resolve(found[0]);
    }),
  );
  const page = await browser.newPage({ viewport: { width: 1000, height: 520 } });
  page.setDefaultTimeout(PATIENCE);
  const file = `vscode-remote://${new URL(address).host}${join(folder, Object.keys(files)[0])}`;
  const workspace = join(folder, "essays.code-workspace");
  if (folders) write(workspace, JSON.stringify({ folders: folders.map((path) => ({ path })) }));
  const opened = folders ? { workspace } : { folder };
  const query = new URLSearchParams({ ...opened, payload: JSON.stringify([["openFile", file]]) });
  await page.goto(`${address}/?${query}`);
  await page.locator(".view-line").first().waitFor();
  return { page, folder, home };
}
