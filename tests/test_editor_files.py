"""The files that editors read agree with the package."""

import json
import re
import tomllib
from pathlib import Path

from zici.prose import SYNTAXES
from zici.rules import RULES
from zici.rules.page import WEB_PAGE, rendered

CHECKOUT = Path(__file__).parent.parent
EXTENSION = CHECKOUT / "editors/vscode"


def text(path):
    return path.read_text(encoding="utf-8")


def extension(name):
    return json.loads(text(EXTENSION / name))


def test_vs_code_lists_exactly_the_rules_and_the_formats():
    settings = extension("package.json")["contributes"]["configuration"]["properties"]
    assert list(settings["zici.rules"]["properties"]) == list(RULES)
    assert settings["zici.rules"]["default"] == dict.fromkeys(RULES, True)
    assert settings["zici.syntaxes"]["additionalProperties"]["enum"] == list(SYNTAXES)


def test_all_of_the_extension_s_words_have_a_translation():
    source = "".join(map(text, (EXTENSION / "src").glob("*.ts")))
    sentences = set(re.findall(r'l10n\.t\(\s*"(.*?)"', source))
    assert sentences == extension("l10n/bundle.l10n.zh-cn.json").keys()
    keys = set(re.findall(r'"%(.*)%"', text(EXTENSION / "package.json")))
    assert keys == extension("package.nls.json").keys()
    assert keys == extension("package.nls.zh-cn.json").keys()


def test_the_web_page_is_current_and_has_each_rule():
    assert text(WEB_PAGE) == rendered(), "run `python -m zici.rules.page`"
    assert re.findall(r'<h\d id="(.*?)"', text(WEB_PAGE)) == list(RULES)


def test_the_web_page_ships_in_the_wheel():
    setuptools = tomllib.loads(text(CHECKOUT / "pyproject.toml"))["tool"]["setuptools"]
    assert any(map(WEB_PAGE.match, setuptools["package-data"]["*"]))


def test_eglot_is_given_no_mode_that_others_derive_from():
    modes = re.search(r"eglot-server-programs\s+'\(\((.*?)\)", text(CHECKOUT / "docs/editors.md"))
    assert modes[1].split() == ["markdown-mode", "rst-mode", "prose-mode"]
