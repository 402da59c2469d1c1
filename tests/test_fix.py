"""`zici fix`, as a real process."""

import errno
import os
import random
import stat
import subprocess
import sys

import pytest

from editor import PATIENCE
from zici.documents.saving import save
from zici.reports.diff import unified_diff

TEXT = "我今天很高心。\r\nThe strong rain fell.\n\r我希忘你能来。"
MENDED = TEXT.replace("高心", "高兴")


def test_each_finding_is_asked_about(run, tmp_path):
    (path := tmp_path / "信.txt").write_bytes(TEXT.encode())
    code, out, err = run("fix", path.name, given="what\n１\n\n1\n".encode())
    assert path.read_bytes().decode() == MENDED.replace("希忘", "希望")
    assert (code, out.count("[1] 高兴"), err) == (1, 2, "zici: 2 findings fixed, 1 left.\n")


@pytest.mark.parametrize("answers", [b"1\nq\n1\n", b"1\n"])
def test_quitting_keeps_what_was_chosen(run, tmp_path, answers):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_bytes(TEXT.encode())
    run("fix", ".", given=answers)
    assert [(tmp_path / name).read_bytes().decode() for name in ("a.txt", "b.txt")] == [
        MENDED,
        TEXT,
    ]


@pytest.mark.parametrize(
    ("named", "exact", "mark"),
    [
        ("utf-8", "utf-8", "\ufeff"),
        ("utf-8-sig", "utf-8", ""),
        ("utf-16", "utf-16-be", "\ufeff"),
        ("utf-16", "utf-16-le", "\ufeff"),
        ("gb18030", "gb18030", ""),
    ],
)
def test_every_other_byte_is_kept(run, tmp_path, named, exact, mark):
    (path := tmp_path / "a.txt").write_bytes((mark + TEXT).encode(exact))
    assert run("fix", "--auto", "--min-confidence", "0", "--encoding", named, path)[0] == 0
    mended = MENDED.replace("strong", "heavy").replace("希忘", "希望")
    assert path.read_bytes() == (mark + mended).encode(exact)
    assert os.listdir(tmp_path) == ["a.txt"]


def test_a_file_that_would_not_survive_its_encoding_is_refused(run, tmp_path):
    data = "我們今天很高心。\n\n".encode("big5") + b"\xa2\xcc"  # a second code for 十
    (path := tmp_path / "a.txt").write_bytes(data)
    code, _, err = run("fix", "--encoding", "big5", path, given=b"1\n")
    assert (code, path.read_bytes()) == (2, data) and "would change bytes" in err


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_auto_makes_only_sure_fixes_and_its_diff_applies(run, tmp_path, mark):
    text = f"{mark}我希忘你能来。\r\nThe strong rain fell."
    (path := tmp_path / "a.txt").write_bytes(text.encode())
    code, diff, _ = run("fix", "--diff", "a.txt")
    assert (code, path.read_bytes().decode()) == (1, text)
    subprocess.run(["git", "apply", "-p0"], input=diff.encode(), cwd=tmp_path, check=True)
    patched = path.read_bytes()
    path.write_bytes(text.encode())
    assert run("fix", "--auto", path)[0] == 1
    assert path.read_bytes() == patched == text.replace("希忘", "希望").encode()


@pytest.mark.skipif(os.name == "nt", reason="POSIX links and modes")
def test_a_link_and_the_permissions_are_kept(run, tmp_path):
    (path := tmp_path / "a.txt").write_bytes(TEXT.encode())
    path.chmod(0o750)
    (link := tmp_path / "link.txt").symlink_to(path)
    run("fix", link, given=b"1\n")
    assert link.is_symlink() and stat.S_IMODE(path.stat().st_mode) == 0o750
    assert path.read_bytes().decode() == MENDED


def test_a_diff_of_any_lines_applies(tmp_path):
    chance = random.Random(5)
    for _ in range(40):
        lines = chance.choices(
            ["甲\n", "甲乙\r\n", "\n", "1\n", "2\n", "3\n"], k=chance.randint(0, 40)
        )
        old = "".join(lines) + chance.choice(["甲", "甲\n"])
        new = old.replace("甲", chance.choice(["", "丙丁"]))
        (path := tmp_path / "a b.txt").write_bytes(old.encode())
        diff = unified_diff(path.name, old, new).encode()
        subprocess.run(["git", "apply", "-p0"], input=diff, cwd=tmp_path, check=True)
        assert path.read_bytes().decode() == new


@pytest.mark.parametrize("name", ["a.json", "a.vue", "a.org", "CMakeLists.txt"])
def test_auto_leaves_a_file_of_unknown_format(run, tmp_path, name):
    (path := tmp_path / name).write_bytes(TEXT.encode())
    code, _, err = run("fix", "--auto", name)
    assert (code, path.read_bytes().decode()) == (1, TEXT) and "does not know its format" in err
    run("fix", "--auto", "--syntax", "text", name)
    assert "希望" in path.read_bytes().decode()


def test_auto_leaves_a_file_with_a_mistyped_directive(run, tmp_path):
    (path := tmp_path / "a.md").write_bytes(data := f"<!-- zici: of -->\n\n{TEXT}".encode())
    assert "line 1 has no directive" in run("fix", "--auto", path)[2]
    assert path.read_bytes() == data


@pytest.mark.skipif(sys.platform != "linux", reason="Linux's extended attributes")
@pytest.mark.parametrize("trait", ["hard link", "owner", "attribute"])
def test_saving_keeps_links_owner_and_attributes(run, tmp_path, trait):
    (path := tmp_path / "a.txt").write_bytes(TEXT.encode())
    try:
        if trait == "hard link":
            os.link(path, tmp_path / "other")
        elif trait == "owner":
            os.chown(path, 1234, 1234)
        else:
            os.setxattr(path, "user.tag", b"red")
    except OSError as error:
        pytest.skip(f"this user or file system cannot set that: {error}")

    def traits():
        status = path.stat()
        return (
            status.st_nlink,
            status.st_uid,
            status.st_gid,
            os.listxattr(path),
            os.listdir(tmp_path),
        )

    before = traits()
    run("fix", path, given=b"1\n")
    assert (path.read_bytes().decode(), traits()) == (MENDED, before)


def test_a_failed_write_in_place_puts_the_old_text_back(tmp_path, monkeypatch):
    (path := tmp_path / "a.txt").write_bytes(b"old")
    os.link(path, tmp_path / "other")

    def fsync(_):
        if path.read_bytes() != b"old":
            raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="full"):
        save(path, b"new and longer", b"old")
    assert (path.read_bytes(), sorted(os.listdir(tmp_path))) == (b"old", ["a.txt", "other"])


def test_a_file_that_changed_meanwhile_is_refused(command, tmp_path):
    (path := tmp_path / "a.txt").write_bytes(TEXT.encode())
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = subprocess.Popen([*command, "fix", path], **pipes)
    process.stdout.read(1)
    path.write_bytes(b"newer")
    err = process.communicate(b"1\n", PATIENCE)[1]
    assert (process.returncode, path.read_bytes()) == (2, b"newer") and b"changed" in err
    assert os.listdir(tmp_path) == ["a.txt"]


def test_a_full_disk_leaves_the_file_whole(command, tmp_path):
    resource = pytest.importorskip("resource")
    (path := tmp_path / "a.txt").write_bytes(TEXT.encode())
    done = subprocess.run(
        [*command, "fix", path],
        input=b"1\n",
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)),
    )
    assert (done.returncode, path.read_bytes().decode()) == (
        2,
        TEXT,
    ) and b"not saved" in done.stderr
    assert os.listdir(tmp_path) == ["a.txt"]
