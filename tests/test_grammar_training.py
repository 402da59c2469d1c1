"""The grammar models' lessons, and their training command on a tiny data folder."""

import json
import lzma
import random
import subprocess
import sys
from pathlib import Path

import pytest
import torch

from training.grammar.essays import Essays
from training.grammar.fit_tagger import Tagger
from training.grammar.learner import Learner, read_synonyms
from training.module_graph import load_weights
from zici.engine import languages
from zici.grammar.features import token_features
from zici.grammar.spans import Kind, span_chances
from zici.grammar.taggers import TAGGER
from zici.grammar.taggers import Tagger as ServedTagger
from zici.inference.archives import model_folder, read_archive

TRAIN = Path(__file__).parents[1] / "models/train.py"
PARTS = "我们 你们 老师 朋友 同学", "今天 昨天 早上 晚上", "在学校 在家里 在公园"


@pytest.fixture
def data(tmp_path):
    chance = random.Random(6)
    heads = ["".join(chance.choice(part.split()) for part in PARTS) for _ in range(60)]
    rows = []
    for head in heads:
        for kind, tail, low, high, fix in (
            ("S", "看了一个书。", 3, 4, "本"),
            ("R", "看了了一本书。", 2, 3, None),
            ("M", "看了一书。", 3, 3, "本"),
            ("W", "一本书看了。", 0, 5, "看了一本书"),
        ):
            place = {"start": len(head) + low, "end": len(head) + high}
            error = {"type": kind, "fixes": [fix] if fix else []} | place
            rows.append({"text": head + tail, "target": f"{head}看了一本书。", "errors": [error]})
    files = {
        "text/everyday.tiny.txt.xz": [f"{head}学习了{n}次。" for n, head in enumerate(heads)],
        "train/cged2018.jsonl.xz": map(json.dumps, rows),
        "lexicons/wordnet.tab.xz": ["# A heading", "1-n\tlemma\t老师", "1-n\tlemma\t教师+的"],
    }
    for name, content in files.items():
        path = tmp_path / "data/zh" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(lzma.compress("\n".join(content).encode()))
    return tmp_path / "data"


def investigator():
    return languages.chinese(model_folder()).spelling.strategy.investigator


def shipped(folder, features):
    model = Tagger(len(investigator().model.vocabulary), features)
    load_weights(model, read_archive(folder, TAGGER)["network"])
    return model.eval()


def test_a_generated_errors_fix_restores_the_text(data):
    lexicon = investigator().counts.lexicon
    synonyms = read_synonyms(data, lexicon)
    assert synonyms == {"教师": ["老师"], "老师": ["教师"]}
    learner, text, kinds = (
        Learner(Essays(data), lexicon, synonyms),
        "老师在 A 校看了一本书。",
        set(),
    )
    for _ in range(400):
        wrong, errors, _ = learner(text)
        for kind, start, end, (fix,) in errors:
            kinds.add(kind)
            assert wrong[:start] + fix + wrong[end:] == text != wrong
            assert (start == end, fix == "") == (kind == Kind.M, kind == Kind.R)
    assert kinds == set(Kind)


def test_the_served_tagger_agrees_with_the_trained_one():
    counts, reading = investigator().counts, investigator().read("我觉得这是一很重要的的问题。")
    features = token_features(reading, counts)
    model = shipped(model_folder(), features.shape[1])
    exact = model(torch.tensor(reading.ids[:, None]), torch.tensor(features[:, None]))[:, 0]
    served = ServedTagger(model_folder(), counts)(reading)
    assert span_chances(served) == pytest.approx(span_chances(exact.detach().numpy()), abs=0.05)


def test_a_run_goes_on_from_the_shipped_weights_and_gives_working_models(data, run, tmp_path):
    steps = "--steps", "tagger", "fixes", "judge", "--minutes", "0.001"
    command = [sys.executable, TRAIN, "grammar", data, "--work", tmp_path, *steps]
    done = subprocess.run(command, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stderr
    features = token_features(investigator().read("字"), investigator().counts).shape[1]
    before, after = (
        shipped(f, features).tags.weight for f in (model_folder(), tmp_path / "models")
    )
    assert not torch.equal(before, after)
    assert torch.cosine_similarity(before.flatten(), after.flatten(), dim=0) > 0.99
    given = "(sid=1)\t我们今天在学校看了了一本书。".encode()
    assert (
        run("cged", "-", given=given, ZICI_MODEL_DIR=str(tmp_path / "models"))[1]
        == "1, 10, 10, R\n"
    )
