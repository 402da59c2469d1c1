"""Imports go one way, down the layers of docs/architecture.md."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import zici
from zici import Checker, rules
from zici.findings import Edit, Flag, Reason
from zici.messages import Message
from zici.pipeline.check import SentenceCheck

ROOT = Path(zici.__file__).parent
#: Each may import only from those before it.
LAYERS = [
    *("messages", "findings", "errors", "rules", "documents", "prose", "settings"),
    *("inference", "pipeline", "chinese", "english", "papers", "reports", "engine", "files", "cli"),
]


def imports(part):
    paths = [*(ROOT / part).rglob("*.py"), *ROOT.glob(f"{part}.py")]
    assert paths
    for node in (node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_every_part_has_a_layer_and_few_modules_stand_at_the_top():
    modules = {path.stem for path in ROOT.glob("*.py")}
    packages = {path.parent.name for path in ROOT.glob("*/__init__.py")}
    assert (modules | packages) - {"__init__", "__main__"} == set(LAYERS)
    assert len(modules) <= 6


@pytest.mark.parametrize("part", LAYERS)
def test_a_part_imports_only_from_below(part):
    used = {name.split(".")[1] for name in imports(part) if name.startswith("zici.")}
    assert used <= {*LAYERS[: LAYERS.index(part) + 1], "__version__"}


@pytest.mark.parametrize(
    ("part", "unknown"),
    [
        ("chinese/spelling", ("zici.chinese.grammar",)),
        ("chinese/grammar", ("zici.chinese.spelling",)),
        ("chinese/consistency", ("zici.chinese.spelling", "zici.chinese.grammar")),
        ("english", ("zici.chinese",)),
        (
            "engine",
            (
                "os.",
                "pathlib.",
                "io.",
                "zipfile.",
                "zici.inference.archives",
                "zici.settings.files",
            ),
        ),
        ("reports", ("sys.",)),
    ],
)
def test_what_a_part_never_knows(part, unknown):
    assert [name for name in imports(part) if f"{name}.".startswith(unknown)] == []


@pytest.mark.parametrize("models", ["bundled", "full"])
def test_checking_needs_no_training_protocol_or_network_library(request, models):
    if models == "full":
        request.getfixturevalue("full")
    heavy = {"torch", "transformers", "pygls", "pypinyin", "training", "onnx", "huggingface_hub"}
    program = (
        "import sys, zici.cli; zici.Checker().check('我很高心。The strong rain fell.');"
        f"print(sorted({heavy} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


class ShoutingCheck(SentenceCheck):
    def run(self, text, options):
        at = text.index("!!")
        return [
            Flag(at, at + 2, "calm", Reason("loud", "!!", "!"), 1.0, ((Edit(at, at + 2, "!"),),))
        ]


def test_a_check_is_one_class_and_one_entry(monkeypatch):
    rule = rules.Rule("calm", "calm", Message("", ""), {"loud": Message("Try {meant}", "")})
    entry = rules.Registered(f"{__name__}.ShoutingCheck", re.compile("!!"), rules.LEARNED, (rule,))
    monkeypatch.setattr("zici.engine.checks.CHECKS", (*rules.CHECKS, entry))
    monkeypatch.setitem(rules.RULES, rule.name, rule)
    (finding,) = Checker().check("**Stop**!!", "markdown")
    assert (finding.start, finding.code, finding.message) == (8, "calm", "Try !")
    assert Checker(rules={"calm": False}).check("Stop!!") == []
