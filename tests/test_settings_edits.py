"""Changes to a settings file keep all else in it, and can be undone."""

import random
import re
import tomllib

import pytest

from zici import SettingsError
from zici.findings import Context
from zici.settings.edits import add_word, ignore_finding, switch_off
from zici.settings.files import folder_settings
from zici.settings.toml_text import TomlText

WORDS = ["新", "a\"\\'b", "# 井", "]", "\x7f\t", "😀"]


def array(chance, items):
    """With commas, line ends and comments wherever TOML allows them."""

    def gap():
        return chance.choice(["", " ", "\n", "\n  ", f' # "注{chance.random()}",\n', "\n# ]\n"])

    trailing = chance.choice(["", ","]) if items else ""
    return "[" + ",".join(gap() + item + gap() for item in items) + trailing + gap() + "]"


def layout(chance, shared):
    """A valid file, with zici's table as a header, as dotted keys or between braces."""
    strings = ['"旧"', "'''多\n行'''", "'[rules]'"]
    pairs = [
        chance.choice(["words = ", '"words"=']) + array(chance, strings[: chance.randint(0, 3)]),
        'profile = "default"',
    ]
    prefix, sections = "tool.zici." * shared, []
    for forms in (
        [
            "rules = {}",
            "rules = {zh-de = true}",
            "rules.replacement = true",
            "[{}rules]\nzh-de=true",
        ],
        ["ignore = " + array(chance, ['{text = "旧"}']), "[[{}ignore]]\ntext = '旧'"],
    ):
        form = chance.choice(forms)
        if form.startswith("["):
            sections.append(form.replace("{}", prefix))
        else:
            pairs.append(form)
    pairs = chance.sample(pairs, chance.randint(shared, len(pairs)))
    styles = ["header", "dotted", *["braces"] * (not sections)] if shared else ["top"]
    style = chance.choice(styles)
    if style == "braces":
        lines = ["[tool]", "zici = {" + ", ".join(pairs) + "}"]
    elif style == "dotted":
        lines = ["[tool]", "other.a = nan", *(f"zici.{pair}" for pair in pairs)]
    else:
        lines = ["[ tool . 'zici' ]"] * shared + pairs
    lines = [line + chance.choice(["", f" # 尾{chance.random()}"]) for line in lines]
    sections += ["[tool.later]\nwords = []"] * shared
    lines += [f"\n# 表{n}\n{section}" for n, section in enumerate(sections)]
    return chance.choice(["", "\ufeff"]) + "\n".join(lines) + chance.choice(["", "\n"])


def test_any_layout_gains_just_the_change_and_can_lose_it_again(tmp_path):
    chance = random.Random(12)
    for number in range(300):
        shared, line_end = number % 2, chance.choice(["\n", "\r\n"])
        (folder := tmp_path / str(number)).mkdir()
        path = folder / ("pyproject.toml" if shared else "zici.toml")
        text = layout(chance, shared).replace("\n", line_end)
        path.write_bytes(text.encode())
        before, words = folder_settings(folder), chance.sample(WORDS, 2)
        changes = [add_word(path, word) for word in words]
        changes += [ignore_finding(path, Context("高心", '"', "。")), switch_off(path, "zh-de")]
        added = {"words": words, "rules": {"zh-de": False}}
        added["ignore"] = [{"text": "高心", "before": '"', "after": "。"}]
        assert folder_settings(folder) == before.updated(added, ""), text
        new = path.read_bytes().decode()
        assert all(kept in new for kept in re.findall(r"# 表\d\s+\[.*|# .?[注尾].*\d", text)), text
        assert new.startswith("\ufeff") == text.startswith("\ufeff")
        assert "\r" not in text or not re.search("[^\r]\n", new)
        in_order = number % 3 == 0
        for change in changes[::-1] if in_order else chance.sample(changes, len(changes)):
            change.undo()
        assert folder_settings(folder) == before, text
        assert not in_order or path.read_bytes().decode() == text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", 'words = [\n    "新",\n]\n'),
        ('words = [\n"字词"\n# "旧词",\n]', 'words = [\n"字词",\n# "旧词",\n"新",\n]'),
        ('words = [ "a"\n, "b" # b\n]', 'words = [ "a"\n, "b", # b\n    "新",\n]'),
        ('words = ["a"] # 尾', 'words = ["a", "新"] # 尾'),
        ('words = ["新"]', 'words = ["新"]'),
        ("# 文件\n\n# 表\n[rules]\n", '# 文件\n\nwords = [\n    "新",\n]\n\n# 表\n[rules]\n'),
    ],
)
def test_where_a_word_is_written(tmp_path, before, after):
    (path := tmp_path / "zici.toml").write_bytes(before.encode())
    add_word(path, "新")
    assert path.read_bytes().decode() == after


def test_a_rule_is_switched_off_as_the_docs_show_and_undoing_leaves_no_file(tmp_path):
    saved = switch_off(tmp_path / "zici.toml", "zh-de")
    assert saved.path.read_bytes() == b"[rules]\nzh-de = false\n"
    saved.undo()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("content", "mode", "message"),
    [
        ("words = 3", 0o644, "words must be a list"),
        ("rules = []", 0o644, "rules must be a table"),
        ("words = []", 0o444, "read-only"),
    ],
)
def test_a_file_that_cannot_be_changed_gets_a_message(tmp_path, content, mode, message):
    (path := tmp_path / "zici.toml").write_text(content)
    path.chmod(mode)
    with pytest.raises(SettingsError, match=f"zici.toml: .*{message}"):
        switch_off(path, "zh-de")
    assert path.read_text() == content


@pytest.mark.parametrize(
    "written", [b'words = ["a" "b"]', b'words = ["a"] # "b"', b'words = ["b"]']
)
def test_a_wrong_edit_is_never_saved(tmp_path, monkeypatch, written):
    (path := tmp_path / "zici.toml").write_text('words = ["a"]')
    monkeypatch.setattr(TomlText, "with_item", lambda *_: written)
    with pytest.raises(SettingsError, match="cannot change this layout safely"):
        add_word(path, "b")
    assert tomllib.loads(path.read_text()) == {"words": ["a"]}
