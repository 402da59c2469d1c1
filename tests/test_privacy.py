"""Checking, fixing and serving open no connection, and write only in zici's own folders."""

import os
import re
import shutil
import subprocess
import sys

import pytest

SLIPS = "我希忘你能来。The strong rain fell."
#: A call that makes an Internet socket, as every connection and every lookup of a name does.
CONNECTS = re.compile(r"AF_INET")
WRITES = re.compile(
    r'^\d+ +(?:mkdir|creat|openat(?=.*O_(?:WRONLY|RDWR|CREAT)))[^"]*"([^"]*)"', re.M
)


@pytest.fixture
def home(tmp_path_factory, monkeypatch):
    """A new user's empty home folder, and none of the variables that would hide a leak."""
    folder = tmp_path_factory.mktemp("new-user")
    for name in list(os.environ):
        if name.startswith(("XDG_", "ORT_", "HF_", "ZICI_C")) or name == "CI":
            monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    return folder


@pytest.fixture
def trace(tmp_path_factory):
    """The start of a command line that logs system calls, native libraries' too, and the log."""
    if not shutil.which("strace"):
        assert not (os.environ.get("CI") and sys.platform == "linux"), "CI needs strace"
        pytest.skip("strace is not installed")
    log = tmp_path_factory.mktemp("trace") / "calls"
    return ["strace", "-f", "-qq", "-e", "trace=%network,%file", "-o", str(log)], log


def written_outside(log, *folders):
    allowed = ("/dev/", *map(str, folders))
    paths = WRITES.findall(log.read_text(errors="replace"))
    return [path for path in paths if os.path.isabs(path) and not path.startswith(allowed)]


def test_the_trace_shows_a_socket_and_a_stray_file(trace, tmp_path):
    strace, log = trace
    program = f"import socket; socket.socket(); open({str(tmp_path / 'stray')!r}, 'w')"
    subprocess.run([*strace, sys.executable, "-B", "-c", program], check=True)
    assert CONNECTS.search(log.read_text())
    assert written_outside(log) == [str(tmp_path / "stray")]


@pytest.mark.parametrize("arguments", [["check"], ["fix", "--auto", "."]])
def test_the_command_sends_and_stores_nothing(command, trace, home, tmp_path, arguments):
    (strace, log), arguments = trace, [*arguments, "--no-cache"]
    (tmp_path / "a.md").write_text(SLIPS, encoding="utf-8")
    done = subprocess.run([*strace, *command, *arguments], cwd=tmp_path, capture_output=True)
    assert done.returncode == 1, done.stderr
    assert not CONNECTS.search(log.read_text(errors="replace"))
    assert written_outside(log, tmp_path) == list(home.iterdir()) == []


def test_the_cache_is_all_that_the_command_writes(command, trace, home):
    strace, log = trace
    done = subprocess.run(
        [*strace, *command, "check", "-"], input=SLIPS.encode(), capture_output=True
    )
    assert done.returncode == 1 and not CONNECTS.search(log.read_text(errors="replace"))
    assert written_outside(log, home / ".cache") == []
    assert {path.parent for path in home.rglob("*.*") if path.is_file()} == {
        home / ".cache/zici/results"
    }


def test_the_second_opinion_sends_and_stores_nothing(command, installed, trace, home, monkeypatch):
    strace, log = trace
    monkeypatch.setenv("ZICI_CACHE_DIR", str(installed))
    arguments = [*strace, *command, "check", "--models", "full", "--no-cache", "-"]
    assert subprocess.run(arguments, input=SLIPS.encode(), capture_output=True).returncode == 1
    assert not CONNECTS.search(log.read_text(errors="replace"))
    assert written_outside(log) == list(home.iterdir()) == []


async def test_the_server_sends_and_stores_nothing(start, command, trace, home):
    strace, log = trace
    editor = await start([*strace, *command])
    await editor.diagnostics(editor.open("a.md", SLIPS), 2)
    await editor.finish()
    assert not CONNECTS.search(log.read_text(errors="replace"))
    assert written_outside(log) == list(home.iterdir()) == []


def test_the_library_leaves_a_new_home_empty(home):
    program = f"import zici; assert zici.Checker().check({SLIPS!a})"
    subprocess.run([sys.executable, "-c", program], check=True)
    assert list(home.iterdir()) == []
