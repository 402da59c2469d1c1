"""The served encoders agree with the transformers models that they are derived from."""

import numpy as np
import onnx
import pytest
import torch

from training.encoders.config import CHINESE
from training.encoders.model import load_model, masked_logits, set_values
from training.grammar.fit_adapter import tagging_model
from zici.chinese.grammar.spans import Kind, span_probabilities
from zici.chinese.grammar.taggers import ADAPTER, EncoderTagger
from zici.chinese.models import ChineseModels
from zici.inference.encoders.adapters import merged, packed, unpacked
from zici.inference.encoders.cache import model_set
from zici.inference.encoders.encoder import Encoder
from zici.inference.encoders.graph_file import write_graph
from zici.inference.encoders.recipe import Recipe
from zici.inference.models import model_files

DOUBLED = "这是一个很重要的的问题。"


def overlaps(encoder, model, ids):
    """For each place, masked, the probability that the two distributions share."""
    for at in range(1, len(ids) - 1):
        wanted = torch.arange(len(ids))[None] == at
        mask = model.get_input_embeddings().weight.shape[0] - 1
        with torch.no_grad():
            logits = masked_logits(model, torch.tensor(ids[None]).masked_fill(wanted, mask), wanted)
        yield np.minimum(logits[0].softmax(0).numpy(), np.exp(encoder.distribution(ids, at))).sum()


def test_the_chinese_encoder_with_its_adapter(full):
    files = model_files()
    model, _ = load_model(CHINESE, None, Recipe.load(files, "chinese-encoder").rows)
    weights = {name: weight.detach().numpy() for name, weight in model.named_parameters()}
    adapted = merged(weights, unpacked(files.read("chinese-adapter")))
    model.load_state_dict({name: torch.tensor(v) for name, v in adapted.items()}, strict=False)
    ids = files.shared(ChineseModels).vocabulary.encode("我们明天去图书馆借几本书。")[0]
    shared = list(overlaps(model_set("full").encoder("chinese"), model, ids))
    assert min(shared) > 0.6 and np.mean(shared) > 0.9


def without_rounding(files, path):
    """The shipped Chinese graph, filled with float weights."""
    recipe = Recipe.load(files, "chinese-encoder")
    weights = merged(recipe.weights(None), unpacked(files.read("chinese-adapter")))
    model = onnx.load_from_string(files.read("chinese-encoder")["graph"])
    for node in model.graph.node:
        if node.op_type == "DynamicQuantizeMatMul":
            value, matrix, _, _, bias = node.input
            product, output = f"{node.output[0]}_product", node.output[0]
            node.CopyFrom(onnx.helper.make_node("MatMul", [value, matrix], [product]))
            model.graph.node.append(onnx.helper.make_node("Add", [product, bias], [output]))
    for name, weight, form in recipe.slots:
        tensors = {name: weights[weight].T if form == "matrix" else weights[weight]}
        if form == "table":
            tensors[f"{name}.scale"] = np.ones(len(weights[weight]), np.float32)
        model.graph.initializer.extend(
            onnx.numpy_helper.from_array(v, k) for k, v in tensors.items()
        )
    write_graph(path, model.SerializeToString())
    return Encoder(files, path, "chinese")


def test_the_served_encoder_tags_as_the_trained_one(full, tmp_path):
    files = model_files()
    model, head, trained = tagging_model(files, None)
    set_values(trained, unpacked(files.read(ADAPTER)))
    analyse, tagger = files.shared(ChineseModels).analyse, files.shared(EncoderTagger)
    in_float, in_int8 = (
        without_rounding(files, tmp_path / "a.onnx"),
        model_set("full").encoder("chinese"),
    )

    def exact(text):
        ids = torch.tensor(analyse(text).ids[None])
        return head(model(input_ids=ids).last_hidden_state)[0].detach().numpy()

    assert tagger(analyse(DOUBLED).ids, in_float) == pytest.approx(exact(DOUBLED), abs=0.005)
    long = "我们每天都在学校认真学习汉语，" * 8 + DOUBLED  # which is tagged in pieces
    for text in (DOUBLED, long):
        served, wanted = tagger(analyse(text).ids, in_int8), exact(text)
        assert np.corrcoef(served.ravel(), wanted.ravel())[0, 1] > 0.97
        # Rounding moves probability between the two copies of 的, but not away from them.
        copies = slice(text.index("的的") + 1, text.index("的的") + 3)
        own, right = (span_probabilities(o)[copies, Kind.R, 0].sum() for o in (served, wanted))
        assert right > 0.5 and own == pytest.approx(right, abs=0.15)


def test_an_adapter_survives_packing():
    chance = np.random.default_rng(1)
    shapes = {"a_up": (40, 4), "a_down": (4, 30), "a_bias": (40,)}
    adapter = {name: chance.normal(size=shape).astype("f4") for name, shape in shapes.items()}
    restored = unpacked(packed(adapter))
    assert restored.keys() == adapter.keys()
    assert all(restored[name] == pytest.approx(adapter[name], abs=0.04) for name in adapter)
