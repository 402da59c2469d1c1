"""`zici check --baseline` and `--min-confidence`, as a real process."""

import json

import pytest

from project import HAPPY, HOPE, RAIN, Project

USE = ("--baseline", "known.json")
UPDATE = ("check", *USE, "--update-baseline")
#: As the first release with baselines wrote it. Every later release must read this.
VERSION_1 = """{
  "zici-baseline": 1,
  "findings": [
    {"path": "a.md", "code": "zh-selection", "before": "我今天很", "text": "高心", "after": "。"},
    {"path": "文/b.md", "code": "zh-selection", "before": "我", "text": "希忘", "after": "你能来。"}
  ]
}
"""


@pytest.fixture
def project(tmp_path, command):
    project = Project(tmp_path, command)
    project.write("a.md", f"{HAPPY}\n")
    project.write("文/b.md", f"{HOPE}\n")
    project.write("known.json", VERSION_1)
    return project


def paths(project):
    return [entry["path"] for entry in json.loads(project.read("known.json"))["findings"]]


def test_version_1_is_read_and_written(project):
    summary = ["0 findings in 2 files.", "The baseline hid 2 findings."]
    code, out, err = project.zici("check", *USE)
    assert (code, out.splitlines(), err) == (0, summary, "")
    (project.folder / "known.json").unlink()
    code, out, _ = project.zici(
        "check", "..", "--baseline", "../known.json", UPDATE[-1], inside="文"
    )
    assert (code, project.read("known.json")) == (0, VERSION_1) and "holds 2 findings" in out


def test_it_survives_edits_line_ends_and_another_folder(project):
    project.write("known.json", VERSION_1.replace("\n", "\r\n"), "utf-8-sig")
    project.write("a.md", "# 标题\r\n\r\n我今天真的很**高心**，因为放假了。\r\n", "utf-16")
    project.write("文/b.md", "\n\n我们都希忘你明天\n能来。\n")
    assert len(project.found()) == 2
    assert project.found("..", "--baseline", "../known.json", inside="文") == []
    project.zici(*UPDATE)
    assert project.read("known.json").count("\r\n") == VERSION_1.count("\n")


def test_another_use_of_a_known_mistake_is_reported(project):
    project.write("a.md", f"他今天很高心。\n\n{HAPPY}\n\n{HAPPY}\n")
    project.write("c.md", HAPPY)
    project.write("文/b.md", "大家都希忘明天不要下雨。")  # the known one is gone
    assert project.found(*USE) == [("a.md", 1), ("a.md", 5), ("c.md", 1), ("文/b.md", 1)]


def test_a_renamed_file_keeps_its_entries_once(project):
    (project.folder / "a.md").unlink()
    project.write("moved/c.md", f"{HAPPY}\n\n{RAIN}\n")
    project.write("moved/d.md", HAPPY)
    assert project.found(*USE) == [("moved/c.md", 3), ("moved/d.md", 1)]


def test_updating_some_files_keeps_the_others_that_exist(project):
    project.write("c.md", RAIN)
    (project.folder / "a.md").unlink()
    assert project.zici(*UPDATE, "c.md")[0] == 0
    assert paths(project) == ["c.md", "文/b.md"]


def test_a_failure_loses_no_entries(project):
    project.write("a.md", HAPPY, "gb18030")
    project.write("c.md", RAIN)
    (project.folder / "文/b.md").unlink()
    assert project.zici(*UPDATE, "--encoding", "utf-8")[0] == 2
    assert paths(project) == ["a.md", "c.md", "文/b.md"]


def test_the_baseline_is_not_itself_checked(project):
    project.write("known.txt", VERSION_1)
    assert project.found("--baseline", "known.txt") == []


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("# My notes\n", "not a baseline"),
        ("[]", "not a baseline"),
        (VERSION_1.replace('"高心"', "7"), "damaged"),
        (VERSION_1.replace("[\n", "[\n<<<<<<< HEAD\n"), "merge conflict"),
        (VERSION_1.replace(": 1,", ": 99,"), "Upgrade zici"),
    ],
    ids=["notes", "report", "field", "conflict", "newer"],
)
def test_a_file_that_cannot_be_read_is_explained_and_kept(project, content, said):
    project.write("known.json", content)
    for arguments in (("check", *USE), UPDATE):
        code, _, err = project.zici(*arguments)
        assert (code, project.read("known.json")) == (2, content) and said in err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("check", "--baseline", "other.json"), "add --update-baseline"),
        (("check", "--update-baseline"), "needs --baseline"),
        (("check", *USE, "--output", "known.json"), "would overwrite"),
        ((*UPDATE, "--since", "main"), "leave out --since"),
        ((*UPDATE, "-"), "standard input"),
    ],
)
def test_mistaken_options_are_explained(project, arguments, said):
    code, _, err = project.zici(*arguments)
    assert (code, project.read("known.json")) == (2, VERSION_1) and said in err


def test_less_confident_findings_are_left_out(project):
    project.write("a.md", RAIN)
    low, high = sorted(
        row["confidence"] for row in json.loads(project.zici("check", "--format", "json")[1])
    )
    assert low < high
    code, out, _ = project.zici("check", "--min-confidence", str(high))
    assert code == 1 and "1 finding in" in out and "--min-confidence hid 1 finding." in out
