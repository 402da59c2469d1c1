"""The served recurrent networks agree with torch's."""

import numpy as np
import pytest
import torch

from training.bilstm.export import export, restore
from training.bilstm.network import BiLSTM, Size
from training.grammar.fit_tagger import Tagger
from training.module_graph import load_weights
from zici.chinese.grammar import taggers
from zici.chinese.grammar.spans import span_probabilities
from zici.chinese.grammar.tagger_inputs import tagger_inputs
from zici.chinese.language_model import LanguageModel
from zici.chinese.models import ChineseModels
from zici.chinese.vocabulary import Vocabulary
from zici.english.lexicon import END, START, Lexicon
from zici.inference.bilstm import BiLSTM as ServedBiLSTM
from zici.inference.bilstm import DetectingBiLSTM
from zici.inference.models import model_files

SENTENCE = "上个星期我们一起去图书馆，借了 3 本 Python 教材。"


def in_torch(model, ids):
    with torch.no_grad():
        return model(torch.from_numpy(ids)[:, None])[:, 0].log_softmax(-1).numpy()


@pytest.fixture(scope="module")
def shipped():
    return model_files().shared(LanguageModel)


@pytest.mark.parametrize("layers", [None, 1, 3], ids=["shipped", "one layer", "three layers"])
def test_a_character_changes_its_neighbours_distributions_but_not_its_own(shipped, layers):
    torch.manual_seed(0)
    if layers:
        model = BiLSTM(Size(len(shipped.vocabulary), 16, layers))
    else:
        model = restore(model_files().read("chinese-bilstm"))
    ids, _ = shipped.vocabulary.encode(SENTENCE)
    before = in_torch(model, ids)
    for at in range(len(before)):
        changed = ids.copy()
        changed[at + 1] += 100
        moved = np.abs(in_torch(model, changed) - before).max(axis=1)
        assert moved[at] == 0
        assert all(moved[near] > 0.01 for near in (at - 1, at + 1) if 0 <= near < len(moved))


def test_the_shipped_graph_agrees_with_torch(shipped):
    ids, _ = shipped.vocabulary.encode(SENTENCE)
    served = shipped.expected(shipped.read(ids).states)
    exact = in_torch(restore(model_files().read("chinese-bilstm")), ids)
    divergence = (np.exp(exact) * (exact - served)).sum(axis=1)
    assert np.abs(divergence).max() < 0.02


@pytest.mark.parametrize("layers", [1, 3])
def test_export_and_restore_keep_a_float_model(layers):
    torch.manual_seed(0)
    han = "".join(sorted(set(SENTENCE) - set("， 3Python。")))
    vocabulary = Vocabulary(han)
    model = BiLSTM(Size(len(vocabulary), width=32, layers=layers, bigram_rows=101))
    with torch.no_grad():
        # New weights are so small that a graph would pass with a layer or a table left out.
        for weight in model.parameters():
            weight.add_(torch.randn_like(weight) * 0.1)
    members = export(model)
    ids, _ = vocabulary.encode(SENTENCE)
    network = ServedBiLSTM(members)
    exact, served = in_torch(model, ids), network.expected(network.read(ids).states)
    rounding = max(np.abs(own - exact).mean() for own in (served, in_torch(restore(members), ids)))
    assert rounding < 0.05 * exact.std()
    for name in ("bigrams.weight", f"leftward.layers.{layers - 1}.weight_hh_l0", "gate.bias"):
        without = restore(members)
        torch.nn.init.zeros_(without.get_parameter(name))
        assert np.abs(in_torch(without, ids) - exact).mean() > 2 * rounding, name


def test_the_served_detector_agrees_with_the_trained_one():
    files = model_files()
    members, words = (
        files.read("english-bilstm"),
        ["It", "depends", "of", "the", "strong", "rain", "."],
    )
    ids = np.array([START, *files.shared(Lexicon.load).encode(words), END])
    served, model, column = DetectingBiLSTM(members), restore(members), torch.tensor(ids[:, None])
    exact = model.detect(column, model.states(column))[:, 0].detach().numpy()
    assert np.abs(served.detect(served.read(ids)) - exact).mean() < 0.05 * exact.std()


def test_the_served_tagger_agrees_with_the_trained_one():
    files = model_files()
    chinese = files.shared(ChineseModels)
    analysis = chinese.analyse("我觉得这是一很重要的的问题。")
    inputs = tagger_inputs(analysis, chinese.counts)
    model = Tagger(len(chinese.vocabulary), inputs.shape[1]).eval()
    load_weights(model, files.read(taggers.TAGGER)["network"])
    outputs = model(torch.tensor(analysis.ids[:, None]), torch.tensor(inputs[:, None]))[:, 0]
    exact = span_probabilities(outputs.detach().numpy())
    assert exact.max() > 0.3
    assert span_probabilities(taggers.Tagger(files)(analysis)) == pytest.approx(exact, abs=0.05)
