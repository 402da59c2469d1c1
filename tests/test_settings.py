import pytest

from reading import corrected
from zici import Checker, SettingsError, check_file
from zici.findings import Context
from zici.settings import Settings
from zici.settings.edits import add_word
from zici.settings.files import folder_settings, personal_file
from zici.settings.patterns import Patterns


def test_the_nearest_file_that_is_about_zici_wins(tmp_path):
    inner = tmp_path / "a/b"
    inner.mkdir(parents=True)
    assert folder_settings(inner) == Settings()
    (tmp_path / "pyproject.toml").write_text('[tool.zici]\nprofile = "paper1"')
    (inner / "pyproject.toml").write_text("[another tool's broken file")
    assert folder_settings(inner) == Settings("paper1")
    (tmp_path / "a/zici.toml").write_bytes('\ufeffwords = ["字词"]\r\n'.encode())
    assert folder_settings(inner) == Settings(words=frozenset({"字词"}))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"profil = 'default'", "unknown key 'profil'"),
        (b"profile = []", "profile must be one of"),
        (b"words = 'one'", "words must be a list"),
        (b"words = [1]", "words must be a list"),
        (b"rules = {zh = false}", "rules must be a table"),
        (b"replacements = {a = 1}", "replacements must be a table"),
        (b"ignore = [{before = 'a'}]", "ignore must be a list"),
        (b"exclude = 'a'", "exclude must be a list"),
        (b"words = [\n= ", "line 2"),
        (b"syntaxes = {'*.a' = 'md'}", "syntaxes must be a table"),
        (b"[replacements]\nprofile = 'thorough'", "profile is inside the table replacements"),
        (b"[rules]\nwords = ['a']", "words is inside the table rules"),
        (b"[[ignore]]\ntext = 'a'\nsensitivity = 1", "sensitivity is inside the table ignore"),
        (b"rules = {zh-de = false}\n[rules]", "set twice"),
        ("words = [“字词”]".encode(), "straight quotes"),
        ("words = ['甲'，'乙']".encode(), "half-width"),
        (b"[rules]\nzh-de = False", "lower case"),
        (b'exclude = ["docs\\old"]', "paths with /"),
        ("words = ['字词']".encode("gb18030"), "save this file as UTF-8"),
    ],
)
def test_a_mistake_names_its_file_and_cause(tmp_path, content, message):
    (tmp_path / "zici.toml").write_bytes(content)
    with pytest.raises(SettingsError, match=f"zici.toml: .*{message}"):
        folder_settings(tmp_path)


@pytest.mark.parametrize("name", [".zici.toml", "Zici.toml", "ZICI.TOML", "zici.toml.txt"])
def test_the_file_is_read_as_people_name_it(tmp_path, name):
    assert folder_settings(tmp_path) == Settings()
    (tmp_path / name).write_text('profile = "paper1"')
    assert folder_settings(tmp_path) == Settings("paper1")
    (tmp_path / ".zici.toml.txt").touch()
    with pytest.raises(SettingsError, match="keep the settings in one of them"):
        folder_settings(tmp_path)


def test_a_table_outside_zici_s_own_is_reported(tmp_path):
    (tmp_path / "pyproject.toml").write_text("[tool.zici]\n[rules]\nzh-wording = 'off'")
    with pytest.raises(SettingsError, match=r"rename \[rules\] to \[tool.zici.rules\]"):
        folder_settings(tmp_path)


@pytest.mark.parametrize("header", ["tool.Zici", "Tool.zici", "tools.zici", "zici"])
def test_a_misnamed_table_is_reported(tmp_path, header):
    (tmp_path / "pyproject.toml").write_text(f"[project.scripts]\nzici = 'a'\n[{header}]")
    with pytest.raises(SettingsError, match=rf"rename \[{header}\] to \[tool.zici\]"):
        folder_settings(tmp_path)


def test_a_word_that_is_also_a_key_can_be_replaced():
    assert Checker(replacements={"profile": "biography"}).check("My profile")


#: Users have files like this one. Every release must read it whole.
STORED = """
profile = "thorough"
models = "bundled"
sensitivity = 0.6
severity = "hint"
language = "zh-TW"
words = ["字词"]
exclude = ["drafts/"]
ignore = [{before = "我今天很", text = "高心", after = "。"}]
rules = {zh-de = false}

[replacements]
"登陆账号" = "登录账号"
"""


def test_stored_settings_open_whole(tmp_path):
    (tmp_path / "zici.toml").write_text(STORED, encoding="utf-8")
    settings = folder_settings(tmp_path)
    assert settings == Settings(
        "thorough",
        "bundled",
        0.6,
        {"zh-de": False},
        frozenset({"字词"}),
        {"登陆账号": "登录账号"},
        frozenset({Context("高心", "我今天很", "。")}),
        frozenset({Patterns(("drafts/",), tmp_path.resolve())}),
        "hint",
        "zh-TW",
    )
    assert Checker(settings).check("你好。\n\n我今天很高心。他耐心的指导学生。") == []
    assert len(Checker(settings).check("她今天很高心。")) == 1


def test_check_file_uses_the_personal_and_the_project_s_settings(tmp_path):
    add_word(personal_file(), "高心")
    (tmp_path / "zici.toml").write_text('exclude = ["/b.md"]\nwords = ["希忘"]', encoding="utf-8")
    for name in ("a.md", "b.md"):
        (tmp_path / name).write_text("我很高心。我希忘你来。The *strong* rain fell.", "utf-8")
    assert [f.replacements[0] for f in check_file(tmp_path / "a.md")] == ["heavy* rain"]
    assert check_file(tmp_path / "b.md") == check_file(tmp_path / "a.md", words=["strong"]) == []


@pytest.mark.parametrize(
    ("table", "text", "expected"),
    [
        ({"登陆账号": "登录账号"}, "请**登陆**账号。", "请**登录**账号。"),
        ({"台": "台湾"}, "台湾和台", "台湾和台湾"),
        ({"进行": ""}, "我们进行讨论", "我们讨论"),
        ({"高心": "开心"}, "我今天很高心。", "我今天很开心。"),
        (
            {"web site": "website"},
            "Web site, cobweb site, web sites",
            "Website, cobweb site, web sites",
        ),
        (
            {"github": "GitHub"},
            "用github、Github或GitHub `github`",
            "用GitHub、GitHub或GitHub `github`",
        ),
        ({"log into": "sign into"}, "We *log*\ninto it", "We *sign*\ninto it"),
    ],
)
def test_the_user_s_own_replacements(table, text, expected):
    findings = Checker(replacements=table).check(text, "markdown")
    assert corrected(text, findings) == expected
    assert {finding.code for finding in findings} == {"replacement"}
