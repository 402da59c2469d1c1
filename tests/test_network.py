import numpy as np
import pytest
import torch

from training.chinese.export import export, restore
from training.chinese.network import BiLSTM, Size
from zici.chinese.language_model import LanguageModel
from zici.chinese.vocabulary import Vocabulary
from zici.inference.archives import model_folder

SENTENCE = "上个星期我们一起去图书馆，借了 3 本 Python 教材。"


def in_torch(model, ids):
    with torch.no_grad():
        return model(torch.from_numpy(ids)[:, None])[:, 0].log_softmax(-1).numpy()


@pytest.fixture(scope="module")
def shipped():
    return LanguageModel(model_folder())


@pytest.mark.parametrize("layers", [None, 1, 3], ids=["shipped", "one layer", "three layers"])
def test_a_character_changes_its_neighbours_distributions_but_not_its_own(shipped, layers):
    torch.manual_seed(0)
    model = BiLSTM(Size(len(shipped.vocabulary), 16, layers)) if layers else restore(model_folder())
    assert model.size.layers > 1 or layers
    ids, _ = shipped.vocabulary.encode(SENTENCE)
    before = in_torch(model, ids)
    for at in range(len(before)):
        changed = ids.copy()
        changed[at + 1] += 100
        same = (in_torch(model, changed) == before).all(axis=1)
        assert same[at]
        assert not any(same[near] for near in (at - 1, at + 1) if 0 <= near < len(same))


def test_the_shipped_graph_agrees_with_torch(shipped):
    ids, _ = shipped.vocabulary.encode(SENTENCE)
    served, exact = shipped.read(ids)[0], in_torch(restore(model_folder()), ids)
    divergence = (np.exp(exact) * (exact - served)).sum(axis=1)
    assert divergence.max() < 0.02
    assert np.exp(served).sum(axis=1) == pytest.approx(1, abs=1e-3)


def test_export_and_restore_keep_a_float_model(tmp_path):
    torch.manual_seed(0)
    han = "".join(sorted(set(SENTENCE) - set("， 3Python。")))
    vocabulary = Vocabulary(han)
    model = BiLSTM(Size(len(vocabulary), width=32, layers=3, bigram_rows=101))
    export(model, han, tmp_path)
    ids, _ = vocabulary.encode(SENTENCE)
    exact = in_torch(model, ids)
    assert exact.std(axis=1).min() > 0.1
    assert LanguageModel(tmp_path).read(ids)[0] == pytest.approx(exact, abs=0.05)
    assert in_torch(restore(tmp_path), ids) == pytest.approx(exact, abs=0.05)


def test_the_models_fit_in_40_mb():
    assert sum(path.stat().st_size for path in model_folder().glob("*.zip")) <= 40_000_000
