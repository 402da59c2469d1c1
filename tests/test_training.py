"""The training graph, on a tiny data folder."""

import json
import lzma
import pickle
import random
import shutil
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

import lightgbm
import numpy as np
import pytest
import torch

from tiny_data import write_data, write_encoders
from training import thresholds
from training.chinese.corpus import load_corpus
from training.context import Context
from training.data import Data
from training.grammar.errors import ErrorGenerator, read_synonyms
from training.grammar.essays import Essays
from training.grammar.loss import span_loss
from training.loop import Run, train
from training.runner import build, plan
from training.steps import STEPS
from training.trees import Dataset, out_of_fold, to_graph
from zici import Checker
from zici.chinese.grammar.spans import OUTPUTS, Kind
from zici.chinese.grammar.taggers import EncoderTagger
from zici.chinese.models import ChineseModels, Counts
from zici.inference.archives import model_folder, read_archive
from zici.inference.encoders.install import install
from zici.inference.manifest import RankerSpec
from zici.inference.models import model_files
from zici.pipeline.features import Features
from zici.pipeline.ranker import Ranker

TRAIN = Path(__file__).parents[1] / "models/train.py"
BY_NAME = {step.name: step for step in STEPS}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return write_data(tmp_path_factory.mktemp("data"))


def context_in(work, data, **changes):
    options = {"seed": 0, "minutes": 1e-6, "rate": 1, "bfloat16": False, "fresh": True}
    options |= {"width": 16, "layers": 1, "edited": None, "without": (), "encoders": None}
    options |= {"workers": 0, "batch_scale": 1, "teacher": None}
    return Context(Data(data), Namespace(work=work, **options | changes))


@pytest.fixture(scope="module")
def built(data, tmp_path_factory):
    """Every model, made from nothing."""
    encoders = write_encoders(tmp_path_factory.mktemp("encoders"))
    context = context_in(tmp_path_factory.mktemp("work"), data, encoders=encoders)
    assert list(plan(STEPS, context)) == list(BY_NAME)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("training.chinese.fit_counts.TABLE_BYTES", 64_000)
        patch.setattr("training.english.text.LIBRARIES", ["logging"])
        # One step of training leaves a tagger unsure, so it is made to start out suspicious.
        for module in ("fit_tagger", "fit_adapter"):
            patch.setattr(f"training.grammar.{module}.FIRST_BIAS", -1.0)
        for step in STEPS:
            build(step, context)
    return context


@pytest.fixture
def copy(built, data, tmp_path):
    shutil.copytree(built.folder, tmp_path / "models")
    return context_in(tmp_path, data, encoders=built.options.encoders, fresh=False)


def test_there_is_one_step_for_each_shipped_file_after_those_that_it_needs():
    assert set(BY_NAME) == {path.stem for path in model_folder().glob("*.zip")}
    for number, step in enumerate(STEPS):
        earlier = {other.name for other in STEPS[:number]}
        assert {name.partition("/")[0] for name in step.models} <= earlier
        assert set(model_files().manifest(step.name).models) == set(step.models)


@pytest.mark.parametrize("name", BY_NAME)
def test_each_step_makes_a_file_like_the_shipped_one(built, name):
    own, shipped = built.files.manifest(name), model_files().manifest(name)
    assert (own.rankers, own.thresholds.keys()) == (shipped.rankers, shipped.thresholds.keys())
    assert set(own.data) == set(BY_NAME[name].data)
    members, shipped_members = built.files.read(name).keys(), model_files().read(name).keys()
    # The tiny encoder has fewer layers to adapt.
    assert members == shipped_members or ("adapter" in name and set() < members < shipped_members)


@pytest.mark.parametrize("models", ["bundled", "full"])
def test_the_built_models_find_what_they_were_taught(built, monkeypatch, models):
    monkeypatch.setenv("ZICI_MODEL_DIR", str(built.folder))
    install(model_files(), ["chinese", "english"], built.options.encoders, print)
    found = Checker(models=models, sensitivity=1).check(
        "老师今天很高心7次。We had strong rain today."
    )
    assert {"高兴", "heavy rain"} <= {new for finding in found for new in finding.replacements[:1]}
    assert Checker(profile="paper2").check("We had strong rain today. We had heavy rain today.")


def test_a_change_makes_stale_just_what_depends_on_it(copy, data, tmp_path):
    assert plan(STEPS, copy) == {}
    changed = shutil.copytree(data, tmp_path / "data")
    shutil.copy(changed / "en/counts/words.tsv.xz", changed / "en/counts/pairs.tsv.xz")
    stale = plan(STEPS, context_in(tmp_path, changed))
    assert list(stale) == ["english-lexicon", "english-ranker", "english-reranker"]
    assert "en.pairs" in stale["english-lexicon"]
    build(BY_NAME["chinese-bilstm"], copy)
    assert "chinese-ranker" in plan(STEPS, copy) and "chinese-counts" not in plan(STEPS, copy)


@pytest.mark.parametrize("name", ["chinese-ranker", "english-tagger", "grammar-fixes"])
def test_a_seed_gives_the_same_file(copy, built, name):
    build(BY_NAME[name], copy)
    assert copy.files.path(name).read_bytes() == built.files.path(name).read_bytes()


@pytest.mark.parametrize("name", ["chinese-adapter", "grammar-adapter"])
def test_an_adapter_goes_on_from_its_weights(copy, built, name):
    copy.options.seed = copy.seed = 1
    build(BY_NAME[name], copy)
    before, after = built.files.read(name), copy.files.read(name)
    factor = next(member for member in before if member.endswith("_down"))
    assert np.corrcoef(before[factor].ravel(), after[factor].ravel())[0, 1] > 0.99
    assert copy.files.digest(name) != built.files.digest(name)


def test_a_tagger_is_taught_by_the_encoder(copy, built):
    copy.options.teacher = 0.01
    build(BY_NAME["grammar-tagger"], copy)
    assert copy.files.digest("grammar-tagger") != built.files.digest("grammar-tagger")
    (kept,) = copy.work.glob("grammar-lessons-*")
    sentence, outputs = pickle.loads(kept.read_bytes())[0]
    ids = copy.files.shared(ChineseModels).vocabulary.encode(sentence.text)[0]
    tagged = EncoderTagger(copy.files)(ids, copy.model_set("full", "chinese").encoder("chinese"))
    assert outputs == pytest.approx(tagged, abs=0.01)


def test_a_teacher_counts_only_in_the_sentences_that_it_tagged():
    outputs = torch.full((2, 5, OUTPUTS), -3.0, requires_grad=True)
    no_errors, taught = np.zeros((2, 5, len(Kind)), np.int8), torch.zeros(2, 5, OUTPUTS)
    taught[0] = 1
    (alone,) = torch.autograd.grad(span_loss(outputs, no_errors), outputs)
    (guided,) = torch.autograd.grad(span_loss(outputs, no_errors, taught), outputs)
    assert guided[0].sum() < 0 < alone[0].sum()
    assert torch.allclose(guided[1], alone[1])


def test_the_command_goes_on_from_the_shipped_weights(data, tmp_path):
    command = [sys.executable, TRAIN, data, "--work", tmp_path]
    steps = ["--only", "chinese-bilstm", "grammar-tagger", "--minutes", "1e-6"]
    done = subprocess.run([*command, *steps], capture_output=True, errors="replace")
    assert done.returncode == 0, done.stderr
    for name in ("chinese-bilstm", "grammar-tagger"):
        before, after = (
            np.frombuffer(read_archive(folder / f"{name}.zip")["network"], np.int8)
            for folder in (model_folder(), tmp_path / "models")
        )
        assert 0.9 < np.mean(before == after) < 1
    stale = subprocess.check_output([*command, "--plan"], text=True)
    assert "chinese-ranker: " in stale and "chinese-bilstm: " not in stale


def test_a_run_resumes_from_its_checkpoint(tmp_path):
    model, seen = torch.nn.Linear(1, 1), []

    def batches(seed):
        return ((seed, n) for n in range(10**9))

    def loss_of(batch):
        seen.append(batch)
        return model(torch.ones(1)).square().sum()

    def run(minutes, seed):
        optimizer = torch.optim.SGD(model.parameters(), 0.1)
        train(model, [optimizer], loss_of, batches, Run(tmp_path / "a.pt", minutes, seed=seed))
        return torch.load(tmp_path / "a.pt")["progress"][1] / 60

    run(run(1e-9, seed=7) + 1e-3, seed=8)
    assert len(seen) > 1 and seen == [(7, n) for n in range(len(seen))]


def test_lines_that_repeat_a_labelled_correction_are_left_out(copy, data, tmp_path):
    changed = shutil.copytree(data, tmp_path / "data")
    first = next(Data(data).lines("zh.text"))
    row = json.dumps({"text": first, "target": first, "errors": [{"start": 5}]})
    (changed / "zh/train/commits.jsonl.xz").write_bytes(lzma.compress(row.encode()))
    assert len(load_corpus(context_in(tmp_path, changed)).weights) < len(load_corpus(copy).weights)


def test_no_fold_is_scored_by_a_ranker_that_saw_it():
    folds = [Dataset(labels=[n]) for n in range(3)]
    assert out_of_fold(folds, lambda others: others.labels) == [[1, 2], [0, 2], [0, 1]]


def test_a_threshold_is_the_best_within_its_budget():
    outcomes = thresholds.Outcomes(np.array([0.9, 0.6, 0.3]), np.array([True, True, False]), 2)
    alarms = [1 - value for value in thresholds.GRID]
    assert thresholds.best_threshold(outcomes, alarms, budget=1, beta=1) == 0.6
    assert thresholds.best_threshold(outcomes, alarms, budget=0.3, beta=1) == 0.9


def test_a_generated_error_s_fix_restores_the_text(data):
    lexicon = model_files().shared(Counts).lexicon
    synonyms = read_synonyms(Data(data), lexicon)
    assert synonyms == {"同学": ["老师"], "老师": ["同学"]}
    errors = ErrorGenerator(Essays(Data(data)), lexicon, synonyms, random.Random(0))
    text, kinds = "老师在 A 校看了一本书。", set()
    for _ in range(400):
        wrong, made, _ = errors(text)
        for kind, start, end, (fix,) in made:
            kinds.add(kind)
            assert wrong[:start] + fix + wrong[end:] == text != wrong
            assert (start == end, fix == "") == (kind == Kind.M, kind == Kind.R)
    assert kinds == set(Kind)


def test_served_trees_agree_with_lightgbm_in_any_order_of_columns():
    values = np.random.default_rng(7).normal(size=(500, 4)).astype(np.float32)
    data = lightgbm.Dataset(values, values[:, 0] * values[:, 1] > 0.2)
    booster = lightgbm.train({"objective": "binary", "verbose": -1}, data, 20)
    ranker = Ranker(to_graph(booster), RankerSpec(list("abcd")))
    served = ranker(Features(tuple("dcba"), values[:, ::-1]))
    assert served == pytest.approx(booster.predict(values), abs=1e-4)
