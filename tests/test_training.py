"""The training command, on a tiny data folder."""

import json
import lzma
import random
import subprocess
import sys
from pathlib import Path

import lightgbm
import numpy as np
import pytest
import torch

from training.chinese.export import restore
from training.trees import to_graph
from zici.chinese.script import Script
from zici.chinese.sentence import Sentence
from zici.chinese.spelling import Spelling
from zici.inference.archives import model_folder
from zici.inference.runtime import Ranker
from zici.settings import Reach

TRAIN = Path(__file__).parents[1] / "models/train.py"
BUNDLED = ("network", "counts", "ranker")


@pytest.fixture
def train(tmp_path):
    chance = random.Random(6)
    parts = [
        "我们 你们 老师 朋友 同学 妈妈",
        "今天 昨天 早上 晚上 现在",
        "很高兴 很幸福 很开心 真努力",
    ]
    lines = ["".join(chance.choice(p.split()) for p in parts) + f"{n}次。" for n in range(300)]
    lines += ["记者王小明说，卡尔·卡特来了。", "记者王明亮说，贝尔·特里来了。"]
    rows = [{"text": line.replace("高兴", "高心"), "target": line} for line in lines]
    files = {
        "text/everyday.tiny.txt.xz": lines,
        "train/tiny.jsonl.xz": map(json.dumps, rows),
        "lexicons/idioms.txt.xz": ["一心一意\t5"],
        "lexicons/people.txt.xz": ["王安石\t500"],
        "lexicons/places.txt.xz": ["长沙市\t500"],
        "lexicons/character-parts.txt.xz": ["们\t⿰亻门"],
    }
    for name, content in files.items():
        path = tmp_path / "data/zh" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(lzma.compress("\n".join(content).encode()))
    (tmp_path / "data/zh/lexicons/surnames.txt").write_text("王\t9", encoding="utf-8")

    def train(*options):
        command = [sys.executable, TRAIN, "chinese", tmp_path / "data", "--work", tmp_path]
        done = subprocess.run([*command, *options], capture_output=True, errors="replace")
        assert done.returncode == 0, done.stderr
        assert "bilstm" in done.stderr  # the progress bar
        return torch.load(tmp_path / "bilstm.pt")["progress"]

    return train


def test_a_fresh_run_resumes_and_gives_working_models(train, tmp_path):
    fresh = ("--fresh", "--width", "16")
    step, spent, seed = train(*fresh, "--minutes", "0.001", "--steps", "network")
    later, _, same_seed = train(*fresh, "--minutes", str(spent / 60 + 0.01), "--steps", *BUNDLED)
    assert later > step and same_seed == seed
    spelling = Spelling(tmp_path / "models")
    sentence = Sentence(
        "老师今天很高心7次。", Script(), spelling.strategy.investigator.counts.lexicon
    )
    (flag,) = spelling.check(sentence, Reach(), None)
    assert flag.fixes[0] == ((6, 7, "兴"),)


def test_a_run_goes_on_from_the_shipped_weights(train, tmp_path):
    train("--minutes", "0.0001", "--steps", "network")
    before, after = (
        restore(folder).gate.weight for folder in (model_folder(), tmp_path / "models")
    )
    assert not torch.equal(before, after)
    assert torch.cosine_similarity(before.flatten(), after.flatten(), dim=0) > 0.99


def test_served_trees_agree_with_lightgbm():
    evidence = np.random.default_rng(7).normal(size=(500, 4)).astype(np.float32)
    data = lightgbm.Dataset(evidence, evidence[:, 0] * evidence[:, 1] > 0.2)
    booster = lightgbm.train({"objective": "binary", "verbose": -1}, data, 20)
    assert Ranker(to_graph(booster))(evidence) == pytest.approx(booster.predict(evidence), abs=1e-4)
