"""The model files that describe the encoders: a graph, a recipe and, for English, a tokenizer."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from training.context import Context, Members
from training.encoders.config import CHINESE, ENGLISH
from training.encoders.export import export
from training.encoders.model import load_model, load_tokenizer, output_tokens
from training.encoders.smoothing import SAMPLE, smoothing_factors
from zici.chinese.vocabulary import SYMBOL, Vocabulary
from zici.inference.encoders.recipe import Recipe, checksum, read_weights, weights_path

#: BERT's nearest tokens to the Bi-LSTM's classes, and to punctuation that it lacks.
_NUMBER, _SYMBOL = "10", "*"
_PUNCTUATION = dict(zip(",;:?!“”‘’()—", "，；：？！「」『』（）-", strict=True)) | {"…": "..."}


def _special(tokenizer: Any) -> dict[str, int]:
    return {
        "start": tokenizer.cls_token_id,
        "end": tokenizer.sep_token_id,
        "unknown": tokenizer.unk_token_id,
    }


def _with_checksum(recipe: Recipe, folder: Path | None) -> dict[str, object]:
    weights = read_weights(weights_path(recipe.source, folder), recipe.published_names())
    return asdict(replace(recipe, checksum=checksum(weights)))


def fit_chinese_encoder(context: Context) -> Members:
    """It takes the Bi-LSTM's tokens, so it needs no tokenizer."""
    folder = context.options.encoders
    tokenizer = load_tokenizer(CHINESE, folder)
    symbols = context.files.shared(Vocabulary.load).symbols
    start, end, unknown = tokenizer.cls_token, tokenizer.sep_token, tokenizer.unk_token
    tokens = [start, end, unknown, unknown, _NUMBER, _SYMBOL]
    tokens += [_PUNCTUATION.get(symbol, symbol) for symbol in symbols[SYMBOL + 1 :]]
    rows = tokenizer.convert_tokens_to_ids([*tokens, tokenizer.mask_token])
    model, by_token = load_model(CHINESE, folder, rows)
    graph, slots = export(model, CHINESE, {})
    recipe = Recipe(CHINESE.weights, 0, slots, rows, by_token, _special(tokenizer))
    return {"graph": graph, "recipe": _with_checksum(recipe, folder)}


def english_encoder(folder: Path | None) -> Members:
    """It takes the published tokens, and predicts whole words in lower case."""
    tokenizer, (model, _) = load_tokenizer(ENGLISH, folder), load_model(ENGLISH, folder)
    sample = [tokenizer(sentence).input_ids for sentence in SAMPLE]
    graph, slots = export(model, ENGLISH, smoothing_factors(model, sample))
    outputs = output_tokens(ENGLISH, folder)
    recipe = Recipe(
        ENGLISH.weights,
        0,
        slots,
        rows=[],
        by_token=[],
        special=_special(tokenizer) | {"mask": tokenizer.mask_token_id},
        outputs=list(outputs),
        by_output={
            "decoder.weight": "model.embeddings.tok_embeddings.weight",
            "decoder.bias": "decoder.bias",
        },
    )
    # With no added tokens, a writer's "[MASK]" is text like any other.
    plain: dict[str, object] = {
        "added_tokens": [],
        "post_processor": None,
        "padding": None,
        "truncation": None,
    }
    description = json.loads(tokenizer.backend_tokenizer.to_str()) | plain
    return {
        "graph": graph,
        "recipe": _with_checksum(recipe, folder),
        "tokenizer": json.dumps(description, ensure_ascii=False, separators=(",", ":")),
        "words": [token.removeprefix("Ġ") for token in outputs.values()],
    }


def fit_english_encoder(context: Context) -> Members:
    return english_encoder(context.options.encoders)
