"""The model files that describe the encoders: a graph, a recipe and, for English, a tokenizer."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer, normalizers

from training.context import Context, Members
from training.encoders.config import CHINESE, ENGLISH, EncoderConfig
from training.encoders.export import export
from training.encoders.model import load_model, load_tokenizer
from zici.chinese.vocabulary import SYMBOL, Vocabulary
from zici.inference.encoders.recipe import Recipe, checksum, read_weights, weights_path

#: BERT's nearest tokens to the Bi-LSTM's classes, and to punctuation that it lacks.
_NUMBER, _SYMBOL = "10", "*"
_PUNCTUATION = dict(zip(",;:?!“”‘’()—", "，；：？！「」『』（）-", strict=True)) | {"…": "..."}


def _described(
    config: EncoderConfig, folder: Path | None, tokenizer: Any, rows: list[int]
) -> Members:
    rows = [*rows, tokenizer.mask_token_id]
    model, by_token = load_model(config, folder, rows)
    graph, slots = export(model, config)
    weights = read_weights(weights_path(config.weights, folder), (slot.weight for slot in slots))
    special = {
        "start": tokenizer.cls_token_id,
        "end": tokenizer.sep_token_id,
        "unknown": tokenizer.unk_token_id,
    }
    recipe = Recipe(config.weights, checksum(weights), slots, rows, by_token, special)
    return {"graph": graph, "recipe": asdict(recipe)}


def fit_chinese_encoder(context: Context) -> Members:
    """It takes the Bi-LSTM's tokens, so it needs no tokenizer."""
    tokenizer = load_tokenizer(CHINESE, context.options.encoders)
    symbols = Vocabulary(context.files.read("chinese-bilstm", "han")["han"]).symbols
    start, end, unknown = tokenizer.cls_token, tokenizer.sep_token, tokenizer.unk_token
    tokens = [start, end, unknown, unknown, _NUMBER, _SYMBOL]
    tokens += [_PUNCTUATION.get(symbol, symbol) for symbol in symbols[SYMBOL + 1 :]]
    rows = tokenizer.convert_tokens_to_ids(tokens)
    return _described(CHINESE, context.options.encoders, tokenizer, rows)


def _whole_words(published: Tokenizer, special: list[str]) -> Tokenizer:
    description = json.loads(published.to_str())
    description["model"]["vocab"] = {
        token: row
        for token, row in description["model"]["vocab"].items()
        if token in special or (token.isascii() and (token.isalnum() or len(token) == 1))
    }
    cut = Tokenizer.from_str(json.dumps(description))
    cut.normalizer = normalizers.Lowercase()  # a run of Chinese is then one unknown word too
    return cut


def describe_with_tokenizer(config: EncoderConfig, folder: Path | None) -> Members:
    tokenizer = load_tokenizer(config, folder)
    served = tokenizer.backend_tokenizer
    if config.whole_words:
        special = [
            tokenizer.cls_token,
            tokenizer.sep_token,
            tokenizer.unk_token,
            tokenizer.mask_token,
        ]
        served = _whole_words(served, [*special, tokenizer.pad_token])
    rows = sorted(set(served.get_vocab().values()) - {tokenizer.mask_token_id})
    return _described(config, folder, tokenizer, rows) | {"tokenizer": served.to_str()}


def fit_english_encoder(context: Context) -> Members:
    return describe_with_tokenizer(ENGLISH, context.options.encoders)
