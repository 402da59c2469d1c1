"""The published encoders, and where they come from. Nothing else in zici uses the network."""

from pathlib import Path
from typing import NamedTuple

from zici.errors import ModelError

WEIGHTS, VOCABULARY = "model.safetensors", "vocab.txt"


class Source(NamedTuple):
    repository: str
    megabytes: int
    layers: int
    #: Of the weights. zici's adapter and judges fit no others.
    checksum: int
    #: zici's name for each table, each layer outside the blocks and each layer of a block, with
    #: the published one.
    tables: dict[str, str]
    outside: dict[str, str]
    block: dict[str, str]

    def fetch(self, name: str, folder: Path | None) -> Path:
        """One of its files: from its own folder within `folder`, or through the hub's cache."""
        if folder:
            return folder / self.repository.partition("/")[2] / name
        from huggingface_hub import hf_hub_download

        try:
            return Path(hf_hub_download(self.repository, name))
        except Exception as error:  # the hub's client passes on those of its HTTP library
            raise ModelError(f"could not download {self.repository}: {error}") from error


_BERT, _DISTILBERT = "bert.encoder.layer.{}", "distilbert.transformer.layer.{}"
CHINESE = Source(
    "google-bert/bert-base-chinese",
    megabytes=412,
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
    megabytes=268,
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
MEGABYTES = CHINESE.megabytes + ENGLISH.megabytes
