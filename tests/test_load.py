"""Load, bad input and faults, against our own server and command."""

import asyncio
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from lsprotocol import types

from editor import PATIENCE, WATCHED
from zici import Checker, IncompleteError, check_file
from zici.chinese.language_model import LanguageModel
from zici.documents.encodings import SIZE_LIMIT

SLIP = "我今天很高心。"
#: `benchmarks/speed.py --parts soak` asks for ten times as many.
EDITS = int(os.environ.get("ZICI_SOAK_EDITS", 10_000))
ODD = ["\ud800", "\udfff", "\0", "\x1b", "\u0301", "龘", "𠮷", "\u2060", "\ufeff", "\ufdd1", "😀"]
linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, or sets a Linux limit")


def megabytes(editor):
    status = Path(f"/proc/{editor._server.pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


@linux
async def test_many_edits_end_as_fresh_checks_with_flat_memory(start):
    chance, editor = random.Random(7), await start()
    pieces = [
        SLIP,
        "我希忘你能来。",
        "The strong rain fell. ",
        "\n",
        "\n\n",
        "*",
        "`",
        "好",
        "",
        "😀",
    ]
    names = [f"{n}.{('md', 'txt', 'tex', 'html', 'rst')[n % 5]}" for n in range(50)]
    syntaxes = dict(zip(names, ("markdown", "text", "latex", "html", "rst") * 10, strict=True))
    uris = {name: editor.open(name, SLIP) for name in names}
    settings, sizes = {}, []
    for step in range(1, EDITS + 1):
        name = chance.choice(names)
        uri, roll = uris[name], chance.random()
        text = editor.texts[uri]
        low = chance.randint(0, len(text))
        high = min(low + chance.randint(0, 4 + len(text) // 8), len(text))
        editor.edit(uri, (low, high, chance.choice(pieces)))
        if roll < 0.01:
            editor.close(uri)
            editor.open(name, editor.texts[uri], version=editor.versions[uri] + 1)
        elif roll < 0.02:
            asking = types.HoverParams(types.TextDocumentIdentifier(uri), types.Position(0, 0))
            editor.protocol.send_request(types.TEXT_DOCUMENT_HOVER, asking, msg_id=step)
            editor.cancel_request(types.CancelParams(step))
        elif roll < 0.023:
            settings = {
                "sensitivity": chance.choice([0.4, 0.5]),
                "words": chance.choice([[], ["高心"]]),
            }
            changed = types.DidChangeConfigurationParams({"zici": settings})
            editor.workspace_did_change_configuration(changed)
        if step % 2000 == 0:
            for name, uri in uris.items():
                fresh = Checker(**settings).check(editor.texts[uri], syntaxes[name])
                wanted = [(editor.range(uri, f.start, f.marked_end), f.message) for f in fresh]
                await editor.until(
                    lambda uri=uri, wanted=wanted: (
                        (found := editor.latest(uri)) is not None
                        and [(d.range, d.message) for d in found] == wanted
                    )
                )
            sizes.append(megabytes(editor))
    assert editor.messages == [] and sizes[-1] - sizes[1] < 15


@linux
async def test_opening_and_closing_files_keeps_memory_flat(start):
    editor, sizes = await start(), []
    for n in range(50):
        uri = editor.open(f"{n}.md", f"{SLIP}\n\n" + f"The heavy rain fell on day {n}.\n\n" * 8000)
        await editor.diagnostics(uri, 1)
        editor.close(uri)
        sizes.append(megabytes(editor))
    assert sizes[-1] - sizes[10] < 10


async def test_an_edit_goes_ahead_of_the_backlog(start, tmp_path):
    editor = await start(WATCHED)
    own = editor.open("own.txt", "你好。")
    await editor.diagnostics(own)
    large = [
        editor.open(f"{d}.txt", SLIP + "".join(f"这是第{d}章里的第{n}句话。" for n in range(6000)))
        for d in range(8)
    ]
    for uri in large:
        await editor.diagnostics(uri, 1)
    for _ in range(50):  # a burst of typing, in a file with a backlog and in one without
        editor.edit(large[0], (0, 0, "好"))
        editor.edit(own, (0, 0, "好"))
    editor.edit(large[0], (0, 50, "我希忘你能来。"))
    editor.edit(own, (0, 53, SLIP))
    await editor.diagnostics(own, 1)
    await editor.diagnostics(large[0], 2)
    assert len((tmp_path / "calls.txt").read_bytes().split()) < 8 * 6000 / 2


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.tex", "a.rst", "a.html", "untitled:1"])
async def test_odd_characters_cause_no_crash_and_no_wrong_edit(start, name):
    editor = await start(encoding="utf-32")
    text = "\n\n".join(f"{odd}。{SLIP}{odd}" for odd in ODD)
    uri = editor.open(name, text)
    await editor.diagnostics(uri, len(ODD))
    edits = [
        fix.edit.changes[uri][0]
        for fix in await editor.fixes(uri, 0, len(text))
        if fix.is_preferred
    ]
    places = [at for at in range(len(text)) if text.startswith("高心", at)]
    assert edits == [types.TextEdit(editor.range(uri, at, at + 2), "高兴") for at in places]


async def test_unknown_documents_and_positions_past_the_end(start):
    editor = await start()
    editor.texts["untitled:never"], editor.versions["untitled:never"] = SLIP, 1
    editor.edit("untitled:never", (0, 1, "你"))
    assert await editor.fixes("untitled:never", 0, 1) == []
    assert await editor.hover("untitled:never", 0) is None
    editor.close("untitled:never")
    uri = editor.open("a.txt", "你好。")
    editor.texts[uri] += "\n\n\n多"
    editor.edit(uri, (7, 7, SLIP))
    (found,) = await editor.diagnostics(uri, 1)
    assert (found.range.start.line, found.range.start.character, editor.messages) == (0, 7, [])


async def test_a_failing_paragraph_is_reported_and_the_rest_is_checked(start, run, tmp_path):
    text = f"{SLIP}\n\n{'{' * 5000}\n\n{SLIP}"
    editor = await start()
    await editor.diagnostics(editor.open("a.tex", text), 2)
    (tmp_path / "a.tex").write_text(text, encoding="utf-8")
    code, out, err = run("check", "a.tex")
    assert code == 2 and "2 findings" in out
    assert "a.tex: the text at line 3 was not checked" in err
    assert [message.message for message in editor.messages] == [err.strip()]
    with pytest.raises(IncompleteError):
        check_file(tmp_path / "a.tex")


def test_garbage_that_would_hold_up_a_parser_is_refused():
    with pytest.raises(IncompleteError, match="is not shell"):
        Checker().check("<<" * 100_000, "shell")


def test_a_sentence_that_the_model_fails_on_does_not_silence_the_rest(monkeypatch):
    real = LanguageModel.read
    monkeypatch.setattr(
        LanguageModel, "read", lambda self, ids: real(self, ids) if len(ids) > 5 else 1 / 0
    )
    with pytest.raises(IncompleteError, match=r"line 2 .*ZeroDivisionError") as raised:
        Checker().check(f"{SLIP}\n你好。\n我希忘你能来。")
    assert [finding.text for finding in raised.value.findings] == ["高心", "希忘"]


@pytest.fixture
def busy(command, tmp_path):
    """The command, once it has printed its first finding and has much left to do."""

    def busy(files):
        for n in range(files):
            text = "".join(f"第{n}天第{m}次，{SLIP}\n" for m in range(20 if n == 0 else 1500))
            (tmp_path / f"{n}.txt").write_text(text, encoding="utf-8")
        process = subprocess.Popen(
            [*command, "check", tmp_path],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        process.stdout.read(1)
        return process

    return busy


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
@pytest.mark.parametrize("files", [2, 6], ids=["one process", "several"])
def test_ctrl_c_and_a_closed_pipe_are_quiet(busy, files):
    process = busy(files)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate(timeout=PATIENCE)[1], process.returncode) == (b"", 130)
    process = busy(2)
    process.stdout.close()
    assert (process.stderr.read(), process.wait(PATIENCE)) == (b"", 2)


@linux
def test_a_huge_file_is_refused_within_a_memory_cap(command, tmp_path):
    import resource

    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(8 << 30)
    done = subprocess.run(
        [*command, "check", tmp_path / "huge.txt"],
        capture_output=True,
        timeout=PATIENCE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (300 << 20, 300 << 20)),
    )
    assert done.returncode == 2 and f"up to {SIZE_LIMIT:,}" in done.stderr.decode()


async def test_the_editor_is_told_of_a_text_past_the_limit(start):
    editor = await start()
    assert await editor.diagnostics(editor.open("a.txt", "a" * (SIZE_LIMIT + 1))) == []
    assert "too large" in editor.messages[0].message


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
def test_a_kill_during_a_write_leaves_the_old_file_whole(tmp_path):
    (path := tmp_path / "zici.toml").write_text('words = ["old"]')
    program = (
        "import os, pathlib, sys; from zici.settings.edits import add_word;"
        "os.fsync = lambda _: os.kill(os.getpid(), 9); add_word(pathlib.Path(sys.argv[1]), 'new')"
    )
    assert subprocess.run([sys.executable, "-c", program, path]).returncode == -9
    assert path.read_text() == 'words = ["old"]'


async def test_the_server_leaves_in_the_middle_of_a_long_check(start):
    editor = await start()
    uri = editor.open("a.txt", SLIP + "".join(f"这是第{n}句话。" for n in range(200_000)))
    await editor.diagnostics(uri, 1)
    editor._server.stdin.close()
    async with asyncio.timeout(PATIENCE):
        assert await editor._server.wait() == 0
