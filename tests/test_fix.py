"""`zici fix`, as a real process."""

import os
import stat
import subprocess

import pytest

from editor import PATIENCE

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


def test_auto_makes_only_sure_fixes_and_its_diff_applies(run, tmp_path):
    text = "我希忘你能来。\r\nThe strong rain fell."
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
