"""`zici check --since`, as a real process in real repositories."""

import pytest

from project import FILLER, HAPPY, HOPE, RAIN, Project

OLD = f"{HAPPY}\n\n{FILLER}"
NEW = f"{HOPE}\n\n{OLD}"


@pytest.fixture
def project(tmp_path, command):
    return Project(tmp_path, command)


def test_every_kind_of_change_counts_and_nothing_else(project):
    for name in ("committed.md", "staged.md", "文档/未 暂存.md", "same.md", "theirs.md"):
        project.write(name, OLD)
    project.write("unreadable.md", "\0")
    project.commit()
    project.git("branch", "topic")
    project.write("theirs.md", FILLER)  # main moves on
    project.commit()
    project.git("checkout", "topic")
    project.write("committed.md", NEW)
    project.commit()
    project.write("staged.md", NEW)
    project.git("add", "staged.md")
    project.write("文档/未 暂存.md", NEW)
    project.write("文档/untracked.md", HAPPY)
    project.write("same.md", OLD)
    changed = ["committed.md", "staged.md", "文档/untracked.md", "文档/未 暂存.md"]
    assert project.found("--since", "main") == [(name, 1) for name in changed]
    assert project.found("--since", "HEAD", inside="文档") == [
        ("untracked.md", 1),
        ("未 暂存.md", 1),
    ]
    _, out, err = project.zici("check", "--since", "main")
    assert "4 findings in 4 files." in out and "--since hid 3 findings" in out and not err


@pytest.mark.parametrize("staged", [True, False])
def test_a_renamed_file_counts_for_its_changed_lines(project, staged):
    other = f"{RAIN}\n\nNothing else is here.\n"
    project.write("a.md", OLD)
    project.write("b.md", other)
    project.commit()
    for name in ("a.md", "b.md"):
        (project.folder / name).unlink()
    project.write("新/a.md", NEW)
    project.write("新/b.md", other)
    if staged:
        project.git("add", "--all")
    assert project.found("--since", "main") == [("新/a.md", 1)]


def test_encodings_and_line_ends_change_no_line(project):
    rest = "\n我们明天一起去图书馆看书，然后回家吃饭。\n" * 5
    versions = {
        "utf-16.txt": ("utf-16", "utf-16", "\r\n"),
        "gbk.txt": ("gbk", "gbk", "\n"),
        "converted.txt": ("gbk", "utf-8", "\r\n"),
        "returns.txt": ("utf-8", "utf-8-sig", "\r"),
    }
    for name, (encoding, _, _) in versions.items():
        project.write(name, f"{HAPPY}\n{rest}", encoding)
    project.commit()
    for name, (_, encoding, end) in versions.items():
        project.write(name, f"{HAPPY}\n\n{HOPE}\n{rest}".replace("\n", end), encoding)
    assert project.found("--since", "HEAD") == [(name, 3) for name in sorted(versions)]


def test_a_finding_that_spans_lines_needs_one_of_them_changed(project):
    project.write("a.md", "The strong\nwind fell.\n")
    project.commit()
    project.write("a.md", "The strong\nrain fell.\n")
    assert project.found("--since", "HEAD") == [("a.md", 1)]


def test_the_users_settings_for_diffs_do_not_matter(project):
    project.write("文/a.md", OLD)
    project.write(".gitattributes", "*.md -diff\n")
    project.commit()
    project.write("文/a.md", f"{HOPE}\n\n{HAPPY}\n\nIt is new.\n{FILLER}")
    project.write(
        ".git/personal",
        "[diff]\nexternal = false\nnoprefix = true\nrelative = true\ncontext = 9\n"
        "interHunkContext = 9\nrenames = false\n[color]\nui = always\n[core]\nautocrlf = true\n",
    )
    project.environment["GIT_CONFIG_GLOBAL"] = str(project.folder / ".git/personal")
    project.environment["GIT_DIFF_OPTS"] = "-u9"
    assert project.found("--since", "HEAD", inside="文") == [("a.md", 1)]


def test_with_a_baseline_the_changed_line_is_the_new_use(project):
    project.write("a.md", f"{FILLER}{HAPPY}\n")
    project.zici("check", "--baseline", "known.json", "--update-baseline")
    project.commit()
    project.write("a.md", f"{HAPPY}\n\n{FILLER}{HAPPY}\n")
    assert project.found("--since", "HEAD", "--baseline", "known.json") == [("a.md", 1)]


def test_what_git_cannot_answer_is_explained(project):
    def failure(*arguments, inside="."):
        code, _, err = project.zici("check", *arguments, inside=inside)
        assert code == 2 and len(err.splitlines()) == 1
        return err

    project.write("a.md", OLD)
    assert "needs git and a repository" in failure("--since", "main")
    project.commit()
    for revision in ("mian", "", "--output=made"):
        assert "git knows no commit" in failure(f"--since={revision}")
    assert "missing.md" in failure("--since", "main", "missing.md")
    project.git("checkout", "-b", "topic")
    project.write("a.md", NEW)
    project.commit()
    project.git("clone", "--depth=1", project.folder.as_uri(), "one")
    project.git("clone", "--depth=1", "--no-single-branch", project.folder.as_uri(), "all")
    for clone in ("one", "all"):
        assert "fetch-depth: 0" in failure("--since", "origin/main", inside=clone)
    project.git("checkout", "--orphan", "apart")
    project.git("commit", "-m", "Start again")
    assert "no commit in common" in failure("--since", "main")
