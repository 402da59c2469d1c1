import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { hasEncoders, startHub } from "./hub.mjs";
import { eventually, open, scratch, write } from "./workbench.mjs";

const LETTER = "# 给朋友的信\n\nThe strong rain kept us at home.\n\n";
const MANIFEST = JSON.parse(readFileSync(join(import.meta.dirname, "../package.json"), "utf8"));
const RULES = Object.keys(MANIFEST.contributes.configuration.properties["zici.rules"].properties);
const ZICI = process.env.ZICI_COMMAND ?? join(import.meta.dirname, "../../../.venv/bin/zici");
const PYTHON_VERSION = readFileSync(
  join(import.meta.dirname, "../../../.python-version"),
  "utf8",
).trim();
const TOO_NEW = "3.15";
const FAILING = "#!/bin/sh\nexit 1\n";
/** A Python that makes an environment, but has no wheel for a library. */
const pythonWithoutWheels = (version) => `#!/bin/sh
case "$2 $3" in
  "-m venv") mkdir -p "$5/bin" && cp "$0" "$5/bin/python" && touch "$0.tried" ;;
  "-m pip") echo "ERROR: No matching distribution found for onnxruntime" >&2; exit 1 ;;
  *) echo "${version} $0" ;;
esac
`;

const squiggles = (page, count) =>
  page.waitForFunction((n) => document.querySelectorAll(".squiggly-warning").length === n, count);
const notice = (page, text) => page.locator(".notification-list-item", { hasText: text });
const statusItem = (page) => page.locator(".statusbar-item[id='zici.zici.zici']");
const menuRow = (page, text) =>
  page.locator(".quick-input-list .monaco-list-row", { hasText: text });

async function menu(page, text) {
  await statusItem(page).click();
  await menuRow(page, text).first().click();
}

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

/** Hides this computer's Pythons behind one that is too new, and adds the `others`. */
function tooNewPython(test, others = {}) {
  const programs = scratch(test);
  const scripts = {
    python3: pythonWithoutWheels(TOO_NEW),
    python: FAILING,
    [`python${PYTHON_VERSION}`]: FAILING,
    pyenv: FAILING,
    uv: FAILING,
    ...others,
  };
  for (const [name, text] of Object.entries(scripts)) write(join(programs, name), text, 0o755);
  return {
    tried: (name) => existsSync(join(programs, `${name}.tried`)),
    // VSCODE_CLI keeps it from taking the PATH of a login shell.
    variables: { PATH: programs + delimiter + process.env.PATH, VSCODE_CLI: "1" },
  };
}

test("says which Python to install when there is only a later one", async (t) => {
  const { variables, tried } = tooNewPython(t);
  const { page } = await open(t, { files: { "letter.md": LETTER }, variables });
  await notice(page, `Install ${PYTHON_VERSION} from python.org`).waitFor();
  await page.screenshot({ path: "screenshots/too-new.png" });
  assert.ok(!tried("python3"));
});

test("sets itself up with pyenv's Python; then type, hover, fix, add a word and restart", async (t) => {
  const locate = ["-c", "import sys; print(sys.base_prefix)"];
  const real = execFileSync(`python${PYTHON_VERSION}`, locate, { encoding: "utf8" }).trim();
  const { variables, tried } = tooNewPython(t, {
    python: pythonWithoutWheels(PYTHON_VERSION),
    pyenv: `#!/bin/sh\n[ "$*" = "prefix ${PYTHON_VERSION}" ] && echo "${real}"\n`,
  });
  const { page, folder } = await open(t, { files: { "letter.md": LETTER }, variables });
  await notice(page, "zici: setting up").waitFor();
  await squiggles(page, 1);
  assert.deepEqual([tried("python3"), tried("python")], [false, true]);
  await notice(page, "1010 MB").getByRole("button", { name: "No, thanks" }).click();

  await page.locator(".view-line").last().click();
  await page.keyboard.insertText("收到你的信，我今天很高心");
  await squiggles(page, 2);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Control+K");
  await page.keyboard.press("Control+I");
  await page.locator(".monaco-hover", { hasText: "高兴 gāo xìng" }).waitFor();
  await page.locator(".monaco-hover", { hasText: "Quick Fix" }).waitFor();
  await page.screenshot({ path: "screenshots/hover.png" });
  const hover = await page.locator(".monaco-hover", { hasText: "高兴 gāo xìng" }).innerText();
  assert.equal(hover.match(/may be a slip/g).length, 1);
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
  assert.equal(await notice(page, "1010 MB").count(), 0);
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
  await notice(page, "zici.python names no-such-python").waitFor();
  await page.locator(".statusbar-item[id*='zici'] .codicon-error").waitFor();
  await page.screenshot({ path: "screenshots/no-python.png" });
  assert.ok(!existsSync(join(folder, "own.sh.ran")));
});

test("a configured program gets the editor's settings", async (t) => {
  const { page } = await open(t, {
    settings: {
      "zici.path": ZICI,
      "zici.severity": "error",
      "zici.replacements": { "node.js": "Node.js" },
      "zici.rules": { "en-adjective-noun": false },
    },
    files: { "a.py": '# The strong rain hit node.js.\nx = "我今天很高心"\n' },
  });
  // Only the replacement is left.
  await page.waitForFunction(() => document.querySelectorAll(".squiggly-error").length === 1);
  await squiggles(page, 0);
});

test("a notebook's cells and a file of subtitles are checked and fixed", async (t) => {
  const slip = "我今天很高心。";
  const cell = (cell_type, source) => ({ cell_type, source: [source], metadata: {}, outputs: [] });
  const notebook = {
    nbformat: 4,
    nbformat_minor: 4,
    metadata: { language_info: { name: "python" } },
    cells: [
      cell("code", `x = "${slip}"  # 我希忘你能来。${slip}`),
      cell("raw", slip),
      cell("markdown", `${slip}\`${slip}\``),
    ],
  };
  const { page, folder } = await open(t, {
    settings: { "zici.path": ZICI, "zici.models": "bundled" },
    files: {
      "film.vtt": `WEBVTT\n\nNOTE ${slip}\n\n00:01.000 --> 00:02.000\n${slip}\n`,
      "notes/a.ipynb": JSON.stringify(notebook),
      "notes/zici.toml": 'words = ["希忘"]\n',
    },
  });
  const problems = (count) => page.locator(`[id='status.problems'] [aria-label*='${count}']`);
  await squiggles(page, 1);
  await problems("Warnings: 1").waitFor();

  // A notebook that the window starts with would open as JSON.
  await page.locator(".explorer-item", { hasText: "notes" }).click();
  await page.locator(".explorer-item", { hasText: "a.ipynb" }).click();
  await problems("Warnings: 3").waitFor(); // also the comment, and the rendered Markdown cell
  await squiggles(page, 1);
  await page.locator(".view-line", { hasText: "x =" }).click();
  await page.keyboard.press("End");
  for (let left = 0; left < 2; left++) await page.keyboard.press("ArrowLeft");
  await quickFix(page, "Change to “高兴”", "notebook");
  await problems("Warnings: 2").waitFor();
  await page.keyboard.press("Control+S");
  await eventually(() => {
    const { cells } = JSON.parse(readFileSync(join(folder, "notes/a.ipynb"), "utf8"));
    assert.deepEqual(cells[0].source, [`x = "${slip}"  # 我希忘你能来。我今天很高兴。`]);
  });
});

test("each folder's settings, the rule's page, undo, the settings files and the rules' boxes", async (t) => {
  const own = "[rules]\nen-adjective-noun = false\n";
  const { page, folder, home } = await open(t, {
    settings: { "zici.path": ZICI, "zici.models": "bundled" },
    folders: ["first", "second"],
    files: {
      "second/letter.md": `我今天很高心。我希忘你能来。这是重要的的问题。\n\n${LETTER}`,
      "second/zici.toml": own,
      "second/.vscode/settings.json": JSON.stringify({ "zici.words": ["希忘"] }),
      "first/.vscode/settings.json": JSON.stringify({ "zici.words": ["高心"] }),
    },
  });
  const saved = () => readFileSync(join(folder, "second/zici.toml"), "utf8");
  const storedRules = (rules) =>
    eventually(() => {
      const stored = JSON.parse(readFileSync(join(home, "data/User/settings.json"), "utf8"));
      assert.deepEqual(stored["zici.rules"], rules);
    });
  await squiggles(page, 2);

  await t.test("a dismissal is undone from its notice", async () => {
    await page.locator(".view-line").first().click();
    await page.keyboard.press("Control+Home");
    for (let right = 0; right < 5; right++) await page.keyboard.press("ArrowRight");
    await quickFix(page, "project's words", "words");
    await squiggles(page, 1);
    const added = notice(page, "Added “高心” to zici.toml");
    await added.getByRole("button", { name: "Open" }).waitFor();
    await page.screenshot({ path: "screenshots/undo.png" });
    await added.getByRole("button", { name: "Undo" }).click();
    await squiggles(page, 2);
    assert.equal(saved(), own);
  });

  await t.test("a rule's code opens its page", async () => {
    await page.locator(".view-line").first().click();
    await page.keyboard.press("Control+Home");
    for (let right = 0; right < 19; right++) await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Control+K");
    await page.keyboard.press("Control+I");
    await page.locator(".monaco-hover a", { hasText: "zh-redundant" }).click();
    const panel = page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await panel.locator("h2#zh-redundant").waitFor();
    await panel.locator("h2#zh-redundant").evaluate(async (heading) => {
      while (heading.getBoundingClientRect().top > 50) await new Promise(requestAnimationFrame);
    });
    await page.screenshot({ path: "screenshots/rule.png" });
    await page.locator(".tab", { hasText: "zici's rules" }).click({ button: "middle" });
  });

  await t.test("the boxes show the rules as on, and one click changes one", async () => {
    await menu(page, /^Settings/);
    await page.locator(".settings-editor .setting-item").first().waitFor();
    await page.keyboard.press("End");
    await page.keyboard.insertText(" zici.rules");
    const boxes = page.locator(".setting-item-list [role=checkbox]");
    const ticks = () => boxes.evaluateAll((all) => all.map((box) => box.ariaChecked === "true"));
    await boxes.nth(RULES.length - 1).waitFor({ state: "attached" });
    assert.deepEqual(await ticks(), Array(RULES.length).fill(true));
    await boxes.nth(3).click();
    await storedRules({ "zh-redundant": false });
    await page.screenshot({ path: "screenshots/rules.png" });
    assert.deepEqual(
      await ticks(),
      RULES.map((rule) => rule !== "zh-redundant"),
    );
    await boxes.nth(1).click();
    await storedRules({ "zh-de": false, "zh-redundant": false });
    await boxes.nth(1).click();
    await storedRules({ "zh-redundant": false });
    await page.locator(".tab", { hasText: "letter.md" }).click();
    await squiggles(page, 1); // the English rule stays off, as zici.toml says
  });

  await t.test("the menu opens both settings files", async () => {
    await menu(page, "Project's Settings File");
    await page.locator(".view-line", { hasText: "en-adjective-noun" }).waitFor();
    await menu(page, "My Settings File");
    await page.locator(".monaco-editor[data-uri$='config/zici.toml']").waitFor();
    assert.ok(existsSync(join(home, "config/zici.toml")));
  });
});

const skip = !hasEncoders() && "the encoders are not in the Hugging Face cache";
test("the download shows its progress and state, and runs once", { skip }, async (t) => {
  const hub = await startHub(t);
  const { page } = await open(t, {
    settings: { "zici.path": ZICI },
    files: { "letter.md": LETTER },
    variables: { HF_ENDPOINT: hub.address, HF_HOME: scratch(t), NO_PROXY: "127.0.0.1" },
  });
  await notice(page, "1010 MB").getByRole("button", { name: "Download" }).click();
  await notice(page, /downloading, [1-9]\d%/).waitFor();
  await statusItem(page)
    .getByText(/zici [1-9]\d%/)
    .waitFor();
  await statusItem(page).click();
  await menuRow(page, "downloading").waitFor();
  await page.screenshot({ path: "screenshots/download.png" });
  await menuRow(page, "downloading").click();
  await notice(page, "already installing").waitFor();

  hub.resume();
  await notice(page, "the second opinion is installed").waitFor();
  await statusItem(page).locator(".codicon-check").waitFor();
  await statusItem(page).click();
  await menuRow(page, /Second Opinion\s*installed/).waitFor();
  assert.equal(hub.downloads.length, 2); // the weights of each encoder
  assert.equal(new Set(hub.downloads).size, 2);
});
