"""The answers that `zici fix` takes, as a real process."""

import tomllib

import pytest

from project import HAPPY, HOPE, Project

#: No fix is offered for this, since a link depends on the heading.
LINKED = "# 我今天很高心\n\n[Up](#我今天很高心)\n\n"


@pytest.fixture
def project(tmp_path, command):
    return Project(tmp_path, command)


@pytest.fixture
def fix(run):
    def fix(*answers, options=()):
        return run("fix", ".", *options, given="".join(f"{a}\n" for a in answers).encode())

    return fix


def test_an_accepted_word_is_not_asked_about_again(project, fix):
    project.write("a.md", HAPPY)
    project.write("sub/b.md", f"他收到礼物很高心。{HOPE}")
    code, out, err = fix("w", "1")
    assert tomllib.loads(project.read("zici.toml")) == {"words": ["高心"]}
    assert project.read("sub/b.md") == "他收到礼物很高心。我希望你能来。"
    assert (code, err.strip()) == (0, "zici: 1 finding fixed, 2 accepted or ignored, 0 left.")
    assert "Finding 1 of 3" in out and "Finding 2 " not in out and "Finding 3 of 3" in out
    assert project.found() == []


def test_an_ignored_finding_goes_to_its_own_projects_settings(project, fix):
    project.write("pyproject.toml", "[tool.zici] # ours\n")
    project.write("a.md", f"{HAPPY}\n\n{HAPPY}\n\n他收到礼物很高心。")
    project.write("other/zici.toml", "")
    project.write("other/b.md", HAPPY)
    assert "2 accepted or ignored, 2 left" in fix("i", "", "")[2]
    assert project.found() == [("a.md", 5), ("other/b.md", 1)]
    assert "# ours" in project.read("pyproject.toml")


def test_new_settings_go_to_the_top_of_the_repository(project, run):
    project.write("book/docs/a.md", HAPPY)
    project.git("init", "book")
    assert run("fix", "book/docs", given=b"i\n")[0] == 0
    assert "高心" in project.read("book/zici.toml")


@pytest.mark.parametrize(
    ("answers", "word"), [(["1"], "高兴"), (["e", "开朗"], "开朗"), ([""], "高心"), (["i"], "高心")]
)
def test_one_answer_serves_for_all_like_it(project, fix, answers, word):
    project.write("a.md", HAPPY + HOPE)
    project.write("b.md", "他收到礼物很高**心**。")
    assert "all 2 like it" in fix("a", *answers, "1")[1]
    assert project.read("a.md") == f"我今天很{word}。我希望你能来。"
    assert project.read("b.md") == f"他收到礼物很{word[0]}**{word[1]}**。"


def test_going_back_undoes_saved_files_and_settings(project, fix):
    texts = {"a.md": HAPPY, "b.md": HOPE, "c.md": "The strong rain fell."}
    for name, text in texts.items():
        project.write(name, text)
    code, _, err = fix("b", "1", "w", "b", "b", "", "1", "q")
    assert (code, err.strip()) == (1, "zici: 1 finding fixed, 2 left.")
    assert {name: project.read(name) for name in texts} == texts | {"b.md": "我希望你能来。"}
    assert not (project.folder / "zici.toml").exists()


@pytest.mark.parametrize(
    ("name", "text", "typed", "expected"),
    [
        ("a.txt", HAPPY, "开心，*真的*", "我今天很开心，*真的*。"),
        ("a.md", HAPPY, "开心，*真的*", r"我今天很开心，\*真的\*。"),
        ("a.md", "我今天很**高心**。", "高心极了", "我今天很**高心极了**。"),
        ("a.md", "The **strong** rain fell.", "hard rain", "The **hard** rain fell."),
        ("a.md", "The strong\nrain fell.", "hard rain", "The hard\nrain fell."),
        ("a.html", f"<p>{HAPPY}</p>", "好<b>", "<p>我今天很好&lt;b&gt;。</p>"),
        ("a.tex", HAPPY, "100%好", r"我今天很100\%好。"),
        ("a.md", "希忘你明天能来。", "# 希望", None),
        ("a.md", HAPPY, "高\x1b兴", None),
        ("a.c", f"/* {HAPPY} */", "好*/", None),
    ],
)
def test_typed_text_keeps_the_markup(project, fix, name, text, typed, expected):
    project.write(name, text)
    out = fix("e", typed)[1]
    assert project.read(name) == (expected or text)
    assert ("cannot be written here" in out) == (expected is None)


def test_typed_text_that_the_encoding_lacks_can_be_typed_again(project, fix):
    project.write("a.txt", HAPPY, "gbk")
    assert "gbk has no" in fix("e", "😀", "e", "", "e", "开心", options=["--encoding", "gbk"])[1]
    assert (project.folder / "a.txt").read_bytes().decode("gbk") == "我今天很开心。"


@pytest.mark.parametrize(("answers", "left"), [(["1"], 1), (["y"], 1), (["i", "1"], 0)])
def test_a_finding_with_no_fix_takes_only_its_own_answers(project, fix, answers, left):
    project.write("a.md", LINKED + HOPE)
    code, out, _ = fix(*answers)
    assert (code, project.read("a.md")) == (left, f"{LINKED}我希望你能来。")
    assert "No fix is offered" in out
