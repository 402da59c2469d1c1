"""Installing and using the real BERT."""

import json
import os
import shutil

import pytest
from safetensors.numpy import load_file, save_file

from editor import WATCHED
from zici import Checker
from zici.chinese.models import ChineseModels
from zici.chinese.spelling.encoder_features import cleared_at_a_glance
from zici.inference.encoders.cache import installed_path, model_set
from zici.inference.encoders.graph_file import is_whole, write_graph
from zici.inference.encoders.recipe import sources, weights_path
from zici.inference.models import model_files

SLIP = "我今天很高心。"
#: The two sets of models disagree on at least one of these.
HARD = (
    "他带着一副黑框眼睛。这种药的负作用很小。工人们在加工场里干活。这位球员以经转会了。这只研究队伍很年轻。"
    "他的观点与事实不付。警方正在调察此事。冲突至三人受伤。这部电影今日在法国首应。我们要抵制不良风起。"
)


def found(run, *options):
    code, out, err = run("check", "--format", "json", *options, "-", given=(SLIP + HARD).encode())
    assert (code, err) == (1, "")
    return json.loads(out)


def test_full_is_the_default_once_installed(run, full):
    assert found(run) == found(run, "--models", "full") != found(run, "--models", "bundled")


@pytest.mark.parametrize("word, cleared", [("高兴", True), ("高心", False)])
def test_a_glance_settles_only_a_character_that_fits(full, word, cleared):
    text = f"听说你们全家下个月都要来北京，我们都很{word}，已经把房间准备好了。"
    chinese, encoder = model_files().shared(ChineseModels), model_set("full").encoder("chinese")
    at = text.index(word) + 2
    found = cleared_at_a_glance(chinese.analyse(text), at, 0.03, encoder, chinese.confusions)
    assert found == cleared


def test_english_gets_a_second_opinion(run, full):
    """CI repeats this in an installed copy, whose tokenizers no transformers holds back."""
    given = b"The strong rain kept us at home."
    code, out, err = run("check", "--models", "full", "--format", "json", "-", given=given)
    assert (code, err) == (1, "")
    assert [finding["replacements"][0] for finding in json.loads(out)] == ["heavy rain"]


def test_full_without_installing_says_what_to_run(run):
    code, _, err = run("check", "--models", "full", "-", given=SLIP.encode())
    assert code == 2 and "zici models install" in err


def test_installing_from_a_folder_needs_no_torch_and_no_hub(run, installed, published, tmp_path):
    for name in ("torch", "huggingface_hub"):
        (tmp_path / f"{name}.py").write_text("raise ImportError")
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    assert (
        run("models", "install", "--only", "chinese", "--from", published, PYTHONPATH=path)[0] == 0
    )
    own = installed_path(model_files(), "chinese")
    assert own.read_bytes() == (installed / own.name).read_bytes()
    assert list(own.parent.iterdir()) == [own]


@pytest.fixture
def only_chinese(installed):
    own = installed_path(model_files(), "chinese")
    own.parent.mkdir()
    shutil.copyfile(installed / own.name, own)


def test_each_language_uses_its_encoder_if_that_is_installed(only_chinese, run):
    english, bundled = "We had strong rain today.", Checker(models="bundled")
    assert Checker().check(english) == bundled.check(english) != []
    assert found(run) != found(run, "--models", "bundled")
    status = json.loads(run("models", "status", "--json")[1])
    assert not status["installed"] and status["languages"]["chinese"]["installed"]
    assert status["megabytes"] == status["languages"]["english"]["megabytes"]


def test_full_with_one_language_checks_and_names_the_other(only_chinese, run):
    code, out, err = run("check", "--models", "full", "-", given=f"{SLIP}Visual Studio".encode())
    assert code == 1 and "高兴" in out and "`zici models install --only english`" in err


def test_one_language_is_outdated_and_installed_without_the_other(only_chinese, run, published):
    chinese = installed_path(model_files(), "chinese")
    (older := chinese.with_name("second-opinion-english-0.onnx")).touch()
    assert "`zici models install --only english`" in run("check", "-", given=SLIP.encode())[2]
    written = chinese.stat().st_mtime_ns
    assert run("models", "install", "--from", published)[0] == 0
    assert chinese.stat().st_mtime_ns == written and not older.exists()
    assert json.loads(run("models", "status", "--json")[1])["installed"]


def test_any_damage_to_an_installed_file_is_noticed(tmp_path):
    write_graph(path := tmp_path / "a.onnx", b"a graph")
    assert is_whole(path)
    whole = path.read_bytes()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            assert not is_whole(path)


@pytest.mark.parametrize("fault", ["missing", "truncated", "another model"])
def test_wrong_weights_are_refused(run, published, tmp_path, fault):
    source = sources(model_files())[0]
    real, own = weights_path(source, published), weights_path(source, tmp_path)
    own.parent.mkdir()
    if fault == "truncated":
        with real.open("rb") as whole:
            own.write_bytes(whole.read(1 << 20))
    elif fault == "another model":
        save_file({name: values[:1] for name, values in load_file(real).items()}, own)
    code, _, err = run("models", "install", "--from", tmp_path)
    assert code == 2 and "not installed" in err and source.name in err
    assert Checker().check(SLIP) == Checker(models="bundled").check(SLIP)


def test_a_damaged_or_outdated_encoder_says_what_to_run(run):
    path = installed_path(model_files(), "chinese")
    path.parent.mkdir()
    path.write_bytes(b"PK")
    code, _, err = run("check", "-", given=SLIP.encode())
    assert code == 2 and "damaged" in err and "zici models install" in err
    assert "is damaged" in run("models", "status")[1]
    status = json.loads(run("models", "status", "--json")[1])
    assert (status["installed"], status["damaged"]) == (False, True)
    path.rename(path.with_name("second-opinion-0.zip"))
    code, _, err = run("check", "-", given=SLIP.encode())
    assert code == 1 and "another version" in err and "zici models install" in err


async def test_the_editor_never_waits_for_the_second_opinion(start, full, tmp_path):
    def messages(models):
        return [finding.message for finding in Checker(models=models).check(HARD)]

    first, second = messages("bundled"), messages("full")
    assert first != second
    (tmp_path / "hold-encoder").touch()
    editor = await start(WATCHED)
    uri = editor.open("a.txt", HARD)
    assert [d.message for d in await editor.diagnostics(uri, len(first))] == first
    (tmp_path / "hold-encoder").unlink()
    await editor.until(lambda: [d.message for d in editor.latest(uri)] == second)


async def test_the_editor_loads_an_encoder_when_its_language_is_met(start, full, tmp_path):
    editor = await start(WATCHED)
    uri = editor.open("a.txt", HARD)
    expected = [finding.message for finding in Checker().check(HARD)]
    await editor.diagnostics(uri)
    await editor.until(lambda: [found.message for found in editor.latest(uri)] == expected)
    assert [path.name for path in tmp_path.glob("loaded-*")] == ["loaded-chinese"]
    editor.open("b.txt", "We had strong rain today.")
    await editor.until((tmp_path / "loaded-english").exists)


async def test_the_editor_goes_on_without_a_missing_second_opinion(start):
    editor = await start(options={"models": "full"})
    await editor.diagnostics(editor.open("a.txt", SLIP), 1)
    (shown,) = editor.messages
    assert "zici models install" in shown.message


async def test_installing_takes_effect_in_an_open_editor(start, installed):
    editor = await start()
    uri = editor.open("a.txt", HARD)
    before = await editor.diagnostics(uri)
    path = installed_path(model_files(), "chinese")
    shutil.copytree(installed, path.parent.with_name("next"))
    path.parent.with_name("next").rename(path.parent)
    expected = [finding.message for finding in Checker().check(HARD)]
    assert [diagnostic.message for diagnostic in before] != expected
    await editor.until(lambda: [found.message for found in editor.latest(uri)] == expected)
