"""The published encoders, and where they come from."""

from pathlib import Path
from typing import NamedTuple

from zici.inference.encoders.download import PublishedFile, download

WEIGHTS, VOCABULARY = "model.safetensors", "vocab.txt"


class Source(NamedTuple):
    repository: str
    revision: str
    #: The size and the SHA-256 of each file that zici needs.
    files: dict[str, tuple[int, str]]
    layers: int
    #: Of the weights. zici's adapter and judges fit no others.
    checksum: int
    #: zici's name for each table, each layer outside the blocks and each layer of a block, with
    #: the published one.
    tables: dict[str, str]
    outside: dict[str, str]
    block: dict[str, str]

    def published(self, name: str) -> PublishedFile:
        return PublishedFile(self.repository, self.revision, name, *self.files[name])

    def fetch(self, name: str, folder: Path | None) -> Path:
        """One of its files: from its own folder within `folder`, or through the hub's cache."""
        if folder:
            return folder / self.repository.partition("/")[2] / name
        return download(self.published(name))


_BERT, _DISTILBERT = "bert.encoder.layer.{}", "distilbert.transformer.layer.{}"
CHINESE = Source(
    "google-bert/bert-base-chinese",
    revision="8f23c25b06e129b6c986331a13d8d025a92cf0ea",
    files={
        WEIGHTS: (411_553_788, "3404a1ffd8da507042e8161013ba2a4fc49858b4e3f8fbf5ce5724f94883aec3"),
        VOCABULARY: (109_540, "45bbac6b341c319adc98a532532882e91a9cefc0329aa57bac9ae761c27b291c"),
    },
    layers=12,
    checksum=0x7ABAAF1D,
    tables={
        "tokens": "bert.embeddings.word_embeddings.weight",
        "places": "bert.embeddings.position_embeddings.weight",
        "segments": "bert.embeddings.token_type_embeddings.weight",
        "bias": "cls.predictions.bias",
    },
    outside={
        "tokens_norm": "bert.embeddings.LayerNorm",
        "head": "cls.predictions.transform.dense",
        "head_norm": "cls.predictions.transform.LayerNorm",
    },
    block={
        "query{}": f"{_BERT}.attention.self.query",
        "key{}": f"{_BERT}.attention.self.key",
        "value{}": f"{_BERT}.attention.self.value",
        "attended{}": f"{_BERT}.attention.output.dense",
        "attended{}_norm": f"{_BERT}.attention.output.LayerNorm",
        "widen{}": f"{_BERT}.intermediate.dense",
        "narrow{}": f"{_BERT}.output.dense",
        "narrow{}_norm": f"{_BERT}.output.LayerNorm",
    },
)
ENGLISH = Source(
    "distilbert/distilbert-base-uncased",
    revision="12040accade4e8a0f71eabdb258fecc2e7e948be",
    files={
        WEIGHTS: (267_954_768, "5e3f1108e3cb34ee048634875d8482665b65ac713291a7e32396fb18f6ff0063"),
        VOCABULARY: (231_508, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"),
    },
    layers=6,
    checksum=0x57B8F255,
    tables={
        "tokens": "distilbert.embeddings.word_embeddings.weight",
        "places": "distilbert.embeddings.position_embeddings.weight",
        "bias": "vocab_projector.bias",
    },
    outside={
        "tokens_norm": "distilbert.embeddings.LayerNorm",
        "head": "vocab_transform",
        "head_norm": "vocab_layer_norm",
    },
    block={
        "query{}": f"{_DISTILBERT}.attention.q_lin",
        "key{}": f"{_DISTILBERT}.attention.k_lin",
        "value{}": f"{_DISTILBERT}.attention.v_lin",
        "attended{}": f"{_DISTILBERT}.attention.out_lin",
        "attended{}_norm": f"{_DISTILBERT}.sa_layer_norm",
        "widen{}": f"{_DISTILBERT}.ffn.lin1",
        "narrow{}": f"{_DISTILBERT}.ffn.lin2",
        "narrow{}_norm": f"{_DISTILBERT}.output_layer_norm",
    },
)
FILES = [source.published(name) for source in (CHINESE, ENGLISH) for name in source.files]
MEGABYTES = round(sum(file.size for file in FILES) / 1e6)
