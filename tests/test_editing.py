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
    first, second, _ = (await editor.hover(uri, at)).contents.value.split("\n\n")
    assert first == heading and why in second and why in found.message
    assert (await editor.fixes(uri, at, at))[0].title.startswith(action)
    assert await editor.hover(uri, 0) is None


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
    assert f"## {anchor}\n" in Path(to_fs_path(page)).read_text(encoding="utf-8")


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
