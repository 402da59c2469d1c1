import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open } from "./workbench.mjs";

const LETTER = "# 给朋友的信\n\nThe strong rain kept us at home.\n\n";

const squiggles = (page, count) =>
  page.waitForFunction((n) => document.querySelectorAll(".squiggly-warning").length === n, count);
const notice = (page, text) => page.locator(".notification-list-item", { hasText: text });

async function command(page, name) {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(`>${name}`);
  await page.locator(".quick-input-list .monaco-list-row", { hasText: name }).first().click();
}

async function quickFix(page, title, screenshot) {
  await page.locator(".monaco-editor [class*='codicon-'][class*='bulb']").first().waitFor();
  await page.keyboard.press("Control+Period");
  await page.locator(".action-widget .monaco-list-row", { hasText: title }).waitFor();
  await page.screenshot({ path: `screenshots/${screenshot}.png` });
  while (!(await page.locator(".action-widget .focused").innerText()).includes(title)) {
    await page.keyboard.press("ArrowDown");
  }
  await page.keyboard.press("Enter");
}

test("sets itself up; then type, hover, fix, add a word and restart", async (t) => {
  const { page, folder } = await open(t, { files: { "letter.md": LETTER } });
  await notice(page, "zici: setting up").waitFor();
  await squiggles(page, 1);
  await notice(page, "680 MB").getByRole("button", { name: "No, thanks" }).click();

  await page.locator(".view-line").last().click();
  await page.keyboard.insertText("收到你的信，我今天很高心");
  await squiggles(page, 2);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Control+K");
  await page.keyboard.press("Control+I");
  await page.locator(".monaco-hover", { hasText: "高兴 gāo xìng" }).waitFor();
  await page.screenshot({ path: "screenshots/hover.png" });
  await page.keyboard.press("Escape");
  await quickFix(page, "Change to “高兴”", "fixes");
  await page.locator(".view-line", { hasText: "我今天很高兴" }).waitFor();
  await squiggles(page, 1);

  await page.keyboard.press("End");
  await page.keyboard.insertText("。我希忘你能来。");
  await squiggles(page, 2);
  for (let left = 0; left < 5; left++) await page.keyboard.press("ArrowLeft");
  await quickFix(page, "project's words", "words");
  await squiggles(page, 1);
  assert.match(readFileSync(join(folder, "zici.toml"), "utf8"), /希忘/);

  await command(page, "zici: Restart");
  await page.locator(".statusbar-item[id*='zici'] .codicon-check").waitFor();
  await page.locator(".view-line").last().click();
  await page.keyboard.press("End");
  await page.keyboard.insertText("我们应该互相帮组。");
  await squiggles(page, 2);
  assert.equal(await notice(page, "680 MB").count(), 0);
});

test("an untrusted workspace cannot choose the program, and a missing Python is named", async (t) => {
  const { page, folder } = await open(t, {
    trusted: false,
    settings: { "zici.python": "no-such-python" },
    files: {
      "letter.md": LETTER,
      "own.sh": '#!/bin/sh\ntouch "$0.ran"\n',
      ".vscode/settings.json": JSON.stringify({
        "zici.path": "./own.sh",
        "zici.python": "./own.sh",
      }),
    },
  });
  await notice(page, "zici needs Python 3.11").waitFor();
  await page.locator(".statusbar-item[id*='zici'] .codicon-error").waitFor();
  await page.screenshot({ path: "screenshots/no-python.png" });
  assert.ok(!existsSync(join(folder, "own.sh.ran")));
});

test("a configured program gets the editor's settings", async (t) => {
  const { page } = await open(t, {
    settings: {
      "zici.path": process.env.ZICI_COMMAND ?? join(import.meta.dirname, "../../../.venv/bin/zici"),
      "zici.severity": "error",
      "zici.replacements": { "node.js": "Node.js" },
      "zici.rules": { "en-adjective-noun": false },
    },
    files: { "a.py": '# The strong rain hit node.js.\nx = "我今天很高心"\n' },
  });
  await page.locator(".squiggly-error").waitFor();
  await squiggles(page, 0);
});
