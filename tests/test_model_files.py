"""Model files describe themselves, and a set that does not fit together is refused."""

import shutil

import numpy as np
import pytest

from zici import Checker, ModelError
from zici.english.check import PAIR
from zici.inference.archives import (
    MANIFEST,
    digest,
    model_folder,
    read_archive,
    repack,
    write_archive,
)

TEXT = "我今天很高心。The strong rain fell."


@pytest.fixture
def change(tmp_path, monkeypatch):
    """Rewrite one file in a copy of the models, which is then the one in use."""
    folder = shutil.copytree(model_folder(), tmp_path / "models")
    monkeypatch.setenv("ZICI_MODEL_DIR", str(folder))

    def change(name, edit):
        path = folder / f"{name}.zip"
        members = read_archive(path) | read_archive(path, MANIFEST)
        edit(members)
        write_archive(path, members, compress=False)

    return change


@pytest.mark.parametrize(
    ("name", "member"),
    [("chinese-counts", "ngrams"), ("english-lexicon", "commonness"), ("english-tagger", "table")],
)
def test_a_file_from_another_run_is_refused_by_name(change, name, member):
    change(name, lambda members: members.update({member: members[member][::-1]}))
    with pytest.raises(
        ModelError, match=rf"{name}\.zip is not the one that [\w-]+\.zip was fitted"
    ):
        Checker().check(TEXT)


def test_a_file_without_a_manifest_is_refused(change):
    change("english-ranker", lambda members: members.pop(MANIFEST))
    with pytest.raises(ModelError, match=r"english-ranker\.zip has no manifest"):
        Checker().check(TEXT)


def test_a_ranker_that_needs_an_unknown_feature_is_refused(change):
    change("english-ranker", lambda m: m[MANIFEST]["rankers"]["ranker"]["features"].append("new"))
    with pytest.raises(ModelError, match=r"english-ranker\.zip needs the feature 'new'"):
        Checker().check(TEXT)


def test_thresholds_come_from_the_manifest(change):
    change("english-ranker", lambda m: m[MANIFEST]["thresholds"][PAIR].update(default=0.99))
    assert [finding.text for finding in Checker().check(TEXT)] == ["高心"]


def test_an_uncompressed_array_is_mapped_and_its_damage_is_noticed(tmp_path):
    path, table = tmp_path / "a.zip", np.arange(6000).reshape(-1, 3).T
    write_archive(path, {"odd": "x", "table": table}, compress=False)
    mapped = read_archive(path)["table"]
    assert np.array_equal(mapped, table) and not mapped.flags.writeable
    repack(packed := shutil.copy(path, tmp_path / "packed.zip"))
    assert digest(packed) == digest(path) and packed.stat().st_size < path.stat().st_size
    assert np.array_equal(read_archive(packed)["table"], table)
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    (tmp_path / "b.zip").write_bytes(data)
    with pytest.raises(ModelError, match="damaged"):
        read_archive(tmp_path / "b.zip")


def test_the_models_fit_in_64_mb():
    assert sum(path.stat().st_size for path in model_folder().glob("*.zip")) <= 64_000_000
