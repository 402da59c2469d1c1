"""Results that come from the cache or from other processes equal those of one fresh check."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import wait
from contextlib import closing
from multiprocessing import active_children
from pathlib import Path

import pytest

from word_files import docx, p
from zici import Checker
from zici.cli import store, workers
from zici.cli.jobs import Job, results
from zici.cli.progress import Progress
from zici.cli.store import Store
from zici.engine import cache
from zici.engine.checker import Check
from zici.files import check_data
from zici.inference.archives import MANIFEST, model_folder, read_archive, write_archive
from zici.settings import Settings
from zici.settings.folders import cache_folder

FAULTY = (Path(__file__).parent / "pages/faulty.md").read_text(encoding="utf-8")
TEXT = f"{FAULTY}\n\n我今天很**高心**，，这是（秘密。\n\n这一句没有任何毛病。\n"


def database():
    return cache_folder() / "results" / "flags.sqlite3"


@pytest.fixture
def read(monkeypatch):
    """The sentences that this process gives to the models."""
    sentences, real = [], cache.flags_of
    monkeypatch.setattr(cache, "flags_of", lambda s, *rest: sentences.append(s) or real(s, *rest))
    return sentences


def findings(text=TEXT, cached=True, name="a.md", **values):
    data = text.encode() if isinstance(text, str) else text
    job = Job(name, len(data), Settings().updated(values, "test"), None, None, data=data)
    (checked,) = results([job], Progress(0), cached)
    return checked.findings


@pytest.mark.parametrize(
    "values",
    [
        {"profile": "thorough"},
        {"sensitivity": 0.0},
        {"words": ["高心"]},
        {"rules": {"zh-punctuation": False}},
        {"replacements": {"毛病": "问题"}},
        {"language": "zh-CN"},
        {"name": "a.html", "text": f"<pre>{TEXT}</pre>"},
        {"text": TEXT + "\n我希忘你能来。"},
    ],
    ids=lambda values: next(iter(values)),
)
def test_cached_findings_equal_fresh_ones_after_any_change(values):
    usual, fresh = findings(), findings(cached=False, **values)
    assert findings(**values) == findings(**values) == fresh != usual == findings()


def test_only_new_sentences_are_read(read):
    findings()
    read.clear()
    findings(f"我希忘你能来看看。\n\n{TEXT}")
    assert read == ["我希忘你能来看看。"]
    findings(cached=False)
    assert len(read) > 3


def test_a_known_file_loads_no_model(run, tmp_path):
    (tmp_path / "a.md").write_text(TEXT, encoding="utf-8")
    first, again = (run("check", "a.md", PYTHONPROFILEIMPORTTIME="1") for _ in range(2))
    assert first[:2] == again[:2]
    assert "zici.chinese.models" in first[2] and "zici.chinese.models" not in again[2]


def test_a_model_with_other_thresholds_gets_no_old_results(monkeypatch, tmp_path):
    assert findings("我今天很高心。")
    path = shutil.copytree(model_folder(), tmp_path / "models") / "chinese-ranker.zip"
    members = read_archive(path) | read_archive(path, MANIFEST)
    members[MANIFEST]["thresholds"]["finding"]["default"] = 1.0
    write_archive(path, members)
    monkeypatch.setenv("ZICI_MODEL_DIR", str(path.parent))
    assert findings("我今天很高心。") == []


def test_the_cache_is_private_and_holds_only_the_doubted_words():
    findings(cached=False)
    assert not cache_folder().exists()
    findings()
    files = list(database().parent.iterdir())
    held = b"".join(path.read_bytes() for path in files)
    assert "高心".encode() in held
    assert not any(text.encode() in held for text in ("今天很", "秘密", "没有任何"))
    if os.name == "posix":
        assert not any(path.stat().st_mode & 0o077 for path in (database().parent, *files))


def test_a_damaged_cache_only_costs_time(read):
    fresh, whole, chance = findings(), database().read_bytes(), random.Random(3)
    damaged = [whole[:5000], whole.replace("高兴".encode(), "高手".encode()), b"no database"]
    for low, high in ((0, 100), (3900, 4096), (4096, len(whole))):
        data = bytearray(whole)
        for at in chance.sample(range(low, high), (high - low) // 20):
            data[at] = chance.randrange(256)
        damaged.append(data)
    for data in damaged:
        database().write_bytes(data)
        assert findings() == findings() == fresh
    database().write_bytes(b"no database")
    findings(), findings()
    read.clear()
    assert (findings(), read) == (fresh, [])


def test_a_locked_or_unwritable_cache_only_costs_time(monkeypatch, tmp_path):
    fresh = findings()
    monkeypatch.setattr(store, "PATIENCE_SECONDS", 0.01)
    with closing(sqlite3.connect(database())) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert findings() == fresh and database().exists()
    (tmp_path / "file").touch()
    monkeypatch.setenv("ZICI_CACHE_DIR", str(tmp_path / "file"))
    assert findings() == fresh


def test_the_oldest_entries_make_room(monkeypatch, tmp_path):
    monkeypatch.setattr(store, "MOST_BYTES", 100_000)
    with closing(Store(tmp_path / "store")) as kept:
        for n in range(500):
            kept.put({b"%d" % n: bytes(1000)})
        assert list(kept.get([b"0", b"499"])) == [b"499"]
    assert (tmp_path / "store").stat().st_size < 120_000


def test_processes_write_side_by_side(tmp_path):
    program = (
        "import pathlib, sys; from zici.cli.store import Store;"
        "store, own = Store(pathlib.Path(sys.argv[1])), sys.argv[2].encode();"
        "[store.put({own + b'%d' % n: own}) for n in range(30)]"
    )
    writers = [subprocess.Popen([sys.executable, "-c", program, tmp_path / "s", w]) for w in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    wanted = {f"{own}{n}".encode(): own.encode() for own in "abc" for n in range(30)}
    with closing(Store(tmp_path / "s")) as kept:
        assert kept.get(wanted) == wanted


@pytest.fixture
def two_cores(monkeypatch):
    """Any text is worth a second process, and this one lets it finish each share."""
    real = workers.Workers.submit

    def submit(*arguments):
        wait([future := real(*arguments)])
        return future

    monkeypatch.setattr(workers, "processes_for", lambda size: 2)
    monkeypatch.setattr("zici.cli.jobs.cores", lambda: 2)
    monkeypatch.setattr(workers.Workers, "submit", submit)


def test_workers_share_one_word_file(two_cores, read):
    data = docx(*(p(f"第{n}次，{line}") for n, line in enumerate(TEXT.split() * 2)))
    shared, own = findings(data, cached=False, name="a.docx"), len(read)
    assert shared == check_data("a.docx", data, Checker()).findings != []
    assert own < (len(read) - own) / 2 and active_children() == []


def test_a_killed_worker_only_costs_time(two_cores):
    checker = Checker()
    check = Check(checker, TEXT, "markdown")
    with closing(workers.Workers(1)) as pool:
        for _ in workers.shared_steps(check, checker, pool):
            for child in active_children():
                child.kill()
    assert check.findings() == Checker().check(TEXT, "markdown")
