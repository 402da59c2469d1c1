"""The served English encoder agrees with the transformers model that it is derived from."""

import numpy as np
import pytest
import torch

from tiny_data import write_encoders
from training.encoders.config import ENGLISH
from training.encoders.fit_encoder import english_encoder
from training.encoders.model import load_model, load_tokenizer
from zici.inference.archives import MANIFEST, write_archive
from zici.inference.encoders.cache import model_set
from zici.inference.encoders.encoder import Encoder
from zici.inference.encoders.graph_file import write_graph
from zici.inference.encoders.install import served_graph
from zici.inference.models import ModelFiles

EMPTY = {MANIFEST: {"models": {}, "data": {}, "rankers": {}, "thresholds": {}}}
SENTENCES = (
    "I did a mistake when we were waiting the bus in the strong rain .",
    "The committee has not yet decided whether the proposal should be funded next year .",
    "Let f be a continuous function on a closed interval , and suppose that it is positive .",
)


def exact(model, ids, positions):
    """What `Encoder.read` gives, without rounding."""
    with torch.no_grad():
        states = model.model(input_ids=torch.tensor(ids[None])).last_hidden_state[0, positions]
        return model.decoder(model.head(states)).log_softmax(-1).numpy(), states.numpy()


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """A random model: served, in torch, and its published tokenizer."""
    folder = write_encoders(tmp_path_factory.mktemp("tiny"))
    model, _ = load_model(ENGLISH, folder)
    write_archive(folder / "english-encoder.zip", english_encoder(folder) | EMPTY)
    files = ModelFiles(folder)
    write_graph(folder / "installed.onnx", served_graph(files, "english", folder))
    served = Encoder(files, folder / "installed.onnx", "english")
    return served, model, load_tokenizer(ENGLISH, folder)


@pytest.mark.parametrize("length", [2, 9, 65, 66, 130, 256])
def test_any_length_is_read_as_in_training(tiny, length):
    served, model, published = tiny
    # Halves with different tokens, so that a layer which saw beyond its window would show it.
    chance = np.random.default_rng(length)
    ids = np.sort(chance.choice(chance.integers(5, len(published), 4), length))
    positions = np.arange(length)[::-3].copy()
    for own, right in zip(served.read(ids, positions), exact(model, ids, positions), strict=True):
        assert own.shape == right.shape and np.abs(own - right).mean() < 0.04 * right.std()


def test_no_position_gives_no_scores(tiny):
    served = tiny[0]
    scores, states = served.read(*served.tokenizer.encode_words([]))
    assert scores.shape == (0, len(served.tokenizer.words)) and not len(states)


def test_words_get_the_published_tokens(tiny):
    served, _, published = tiny
    ids, firsts = served.tokenizer.encode_words(["We", "had", "rains", "中文"])
    assert list(ids) == published(" We had rains 中文").input_ids
    assert [published.decode(part) for part in np.split(ids[:-1], firsts)[1:]] == [
        *(" We", " had", " rains", " 中文")
    ]
    assert {"heavy", "rain"} <= set(served.tokenizer.words)


@pytest.mark.parametrize("word", ["[MASK]", "[SEP]", "a[CLS]", "\ud800", ""])
def test_any_word_is_text(tiny, word):
    served, _, published = tiny
    inside = served.tokenizer.encode_words([word])[0][1:-1]
    assert len(inside) and not set(inside) & set(published.all_special_ids)


def test_rounding_moves_the_real_encoder_little(full):
    model, _ = load_model(ENGLISH, None)
    served, shifts = model_set("full").encoder("english"), []
    for sentence in SENTENCES:
        ids, firsts = served.tokenizer.encode_words(sentence.split())
        ids[masked := firsts[1::4]] = served.tokenizer.mask
        own, right = served.read(ids, masked)[0], exact(model, ids, masked)[0]
        shifts += [*np.take_along_axis(np.abs(own - right), right.argsort()[:, -5:], 1).mean(1)]
    assert np.median(shifts) < 0.2
