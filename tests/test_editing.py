"""What the server gives a writer beyond squiggles and fixes."""

import asyncio
import json
import tomllib
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.uris import to_fs_path

from editor import WATCHED
from zici.settings.files import personal_file

SLIP = "我今天很高心。"


def saved(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("locale", "text", "heading", "why", "action"),
    [
        ("de", SLIP, "高心 gāo xīn → **高兴 gāo xìng**", "sounds similar", "Change to"),
        ("zh-cn", "我们去银航取钱。", "银航 yín háng → **银行 yín háng**", "读音相同", "改为"),
        ("zh-Hant", "我們今天很高心。", "高心 gāo xīn → **高興 gāo xìng**", "讀音相近", "改為"),
        ("zh_CN.UTF-8", "The strong rain fell.", "strong rain → **heavy rain**", "搭配", "改为"),
    ],
)
async def test_hover_teaches_in_the_client_s_language(start, locale, text, heading, why, action):
    editor = await start(locale=locale)
    uri = editor.open("a.txt", text)
    (found,) = await editor.diagnostics(uri, 1)
    at = found.range.start.character
    first, _ = (await editor.hover(uri, at)).contents.value.split("\n\n")
    assert first == heading and why in found.message
    assert (await editor.fixes(uri, at, at))[0].title.startswith(action)
    assert await editor.hover(uri, 0) is None


async def test_a_hover_shows_where_a_word_goes_and_does_not_repeat_the_message(start):
    editor = await start(options={"profile": "thorough"})
    uri = editor.open("a.txt", "这是一很重要的问题。")
    (found,) = await editor.diagnostics(uri, 1)
    shown = (await editor.hover(uri, 3)).contents.value
    assert shown.startswith("这是一＿很重要的 → 这是一**个**很重要的\n")
    assert found.message not in shown


async def test_the_user_s_text_stays_text_in_a_hover(start):
    editor = await start(options={"replacements": {"旧": "![a](b) <i>"}})
    uri = editor.open("a.txt", "旧")
    await editor.diagnostics(uri, 1)
    assert r"!\[a\](b) \<i\>" in (await editor.hover(uri, 0)).contents.value


async def test_severity_and_the_link_to_the_rule(start):
    editor = await start(options={"severity": "hint", "rules": []})
    (found,) = await editor.diagnostics(editor.open("a.txt", SLIP), 1)
    page, _, anchor = found.code_description.href.partition("#")
    assert found.severity == types.DiagnosticSeverity.Hint
    assert f'<h2 id="{anchor}">' in Path(to_fs_path(page)).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("title", "left", "expected"),
    [
        ("project's words", 1, {"words": ["高心"]}),
        ("my words", 1, {"words": ["高心"]}),
        ("Ignore", 2, {"ignore": [{"before": "我今天很", "text": "高心", "after": "。"}]}),
        ("Switch off", 0, {"rules": {"zh-selection": False}}),
    ],
)
async def test_dismissing_lasts_until_it_is_undone(start, run, tmp_path, title, left, expected):
    text = f"{SLIP}她非常高心。我希忘你能来。"
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/a.txt").write_text(f"前言。\n\n{text}", encoding="utf-8")
    editor = await start()
    uri = editor.open("docs/a.txt", text)
    await editor.diagnostics(uri, 3)
    await editor.choose(uri, 4, title)
    await editor.diagnostics(uri, left)
    file = personal_file() if title == "my words" else tmp_path / "zici.toml"
    assert saved(file) == expected
    assert len(json.loads(run("check", "--format", "json")[1])) == left
    file.unlink()
    await editor.diagnostics(uri, 3)


async def test_two_editors_adding_words_at_once_lose_none(start, tmp_path):
    editors, uri = [await start(), await start()], (tmp_path / "a.txt").as_uri()
    words = [f"词{n}" for n in range(40)]
    await asyncio.gather(
        *(
            editors[n % 2].workspace_execute_command_async(
                types.ExecuteCommandParams("zici.addWord", [uri, word, "project"])
            )
            for n, word in enumerate(words)
        )
    )
    assert sorted(saved(tmp_path / "zici.toml")["words"]) == sorted(words)


async def test_a_long_check_shows_progress_and_answers_meanwhile(start, tmp_path):
    editor = await start(WATCHED)
    uri = editor.open("a.txt", SLIP)
    await editor.diagnostics(uri, 1)
    (tmp_path / "hold").touch()
    editor.edit(uri, (7, 7, "\n\n" + "".join(f"这是第{n}句话。" for n in range(300))))
    for _ in range(12):  # long enough to count as a long check
        assert await editor.hover(uri, 4) and await editor.fixes(uri, 4, 4)
        await asyncio.sleep(0.05)
    (tmp_path / "hold").unlink()
    await editor.until(lambda: editor.reports and editor.reports[-1].value["kind"] == "end")
    assert "Checking a.txt" in [report.value.get("title") for report in editor.reports]


async def test_the_editor_and_the_command_agree_on_each_format(start, run, tmp_path):
    english = "The strong rain fell."
    files = {
        "a.txt": f"{SLIP}\r\n{english}",
        "b.md": f"# 😀\n\n*{SLIP}* `{SLIP}` {english}",
        "c.tex": f"\\section{{{SLIP}}}\n% {SLIP}\n$x$ {english}",
        "d.rst": f".. note:: {SLIP}\n\n::\n\n  {SLIP}\n\n{english}",
        "e.html": f"<p title='{SLIP}'>{SLIP}<p>{english}",
        "COMMIT_EDITMSG": f"{SLIP}\n\n{english}\n# {SLIP}",
        "f.py": f'"""{SLIP}"""\nx = "{SLIP}"  # {english}',
        "g.ts": f"// {SLIP}\n//\n// {english}\nlet x = `{SLIP}`",
        "skipped.md": SLIP,
    }
    (tmp_path / "zici.toml").write_text('exclude = ["skip*"]')
    editor = await start(encoding="utf-32")
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
    found = json.loads(run("check", "--format", "json")[1])
    for name, text in files.items():
        uri, own = editor.open(name, text), [f for f in found if f["path"] == name]
        assert len(own) == (0 if name == "skipped.md" else 2), name
        assert [(d.range, d.message) for d in await editor.diagnostics(uri, len(own))] == [
            (editor.range(uri, f["start"], f["end"]), f["message"]) for f in own
        ]


async def test_the_syntaxes_setting_applies_to_an_open_file(start, tmp_path):
    editor = await start()
    uri = editor.open("a.txt", f"{SLIP}\n\n<!-- -->\n\n    {SLIP}\n\n<pre>{SLIP}</pre>")
    await editor.diagnostics(uri, 3)
    (tmp_path / ".zici.toml").write_text('[syntaxes]\n"a.*" = "html"')
    await editor.diagnostics(uri, 2)
    (tmp_path / ".zici.toml").unlink()
    await editor.diagnostics(uri, 3)


async def test_each_folder_has_its_own_settings_from_when_it_is_added(start, tmp_path):
    def change_folders(added, removed):
        event = types.WorkspaceFoldersChangeEvent(added, removed)
        editor.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))

    (tmp_path / "inner/docs").mkdir(parents=True)
    inner = types.WorkspaceFolder((tmp_path / "inner").as_uri(), "inner")
    editor = await start(workspace=types.WorkspaceClientCapabilities(configuration=True))
    text = f"{SLIP}我希忘你能来。"
    inside, outside = editor.open("inner/docs/a.txt", text), editor.open("b.txt", text)
    await editor.diagnostics(inside, 2)

    editor.folder_settings[inner.uri] = {"words": ["希忘"]}
    change_folders([inner], [])
    await editor.diagnostics(inside, 1)
    editor.folder_settings[inner.uri] = {"exclude": ["/docs"]}
    editor.workspace_did_change_configuration(types.DidChangeConfigurationParams(None))
    await editor.diagnostics(inside, 0)
    assert len(await editor.diagnostics(outside)) == 2

    change_folders([], [inner])
    await editor.diagnostics(inside, 2)
    editor.folder_settings.clear()
    change_folders([inner], [])
    await editor.choose(inside, 4, "project's words")
    assert saved(tmp_path / "inner/zici.toml") == {"words": ["高心"]}


@pytest.mark.parametrize("options", [{"locale": "zh-CN"}, {"options": {"language": "zh-CN"}}])
async def test_complaints_are_in_the_user_s_language(start, tmp_path, options):
    (tmp_path / "zici.toml").write_text('profile = "fast"')
    editor = await start(**options)
    await editor.diagnostics(editor.open("a.tex", f"{SLIP}\n\n{'{' * 5000}"), 1)
    settings, check = (shown.message for shown in editor.messages)
    assert "profile 必须是" in settings and "第 3 行的文字没有检查" in check


async def test_a_mistyped_directive_is_shown_once_and_not_while_it_is_typed(start):
    editor = await start()
    uri = editor.open("a.md", f"<!-- zici: of -->\n\n{SLIP}")
    (warning,) = await editor.until(lambda: editor.messages)
    assert warning.type == types.MessageType.Warning and "a.md: line 1" in warning.message
    editor.edit(uri, (0, 0, "\n"))
    await editor.diagnostics(uri)
    verb = editor.texts[uri].index("of")
    editor.edit(uri, (verb, verb + 2, ""))
    for at, letter in enumerate("ignore", verb):
        await editor.diagnostics(uri, 1)
        editor.edit(uri, (at, at, letter))
    await editor.diagnostics(uri, 0)
    assert editor.messages == [warning]
    editor.edit(uri, (verb, verb + 1, ""))
    await editor.until(lambda: "a.md: line 2" in editor.messages[-1].message)
