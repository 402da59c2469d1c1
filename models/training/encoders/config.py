"""The published encoders. Any masked language model of transformers' can take the place of one."""

from dataclasses import dataclass

from zici.inference.encoders.download import PublishedFile


@dataclass(frozen=True)
class EncoderConfig:
    weights: PublishedFile
    #: The module of the last block from which on no token sees another. Only the wanted positions
    #: go through it, which saves most of a block. `{last}` stands for that block's number.
    narrow_at: str
    #: A pattern for the names of the linear layers that take a second adapter while serving.
    adaptable: str = ""
    #: Whether to drop a WordPiece vocabulary's pieces, so that a rare word is one unknown token.
    whole_words: bool = False


CHINESE = EncoderConfig(
    PublishedFile(
        "google-bert/bert-base-chinese",
        "8f23c25b06e129b6c986331a13d8d025a92cf0ea",
        "model.safetensors",
        411_553_788,
        "3404a1ffd8da507042e8161013ba2a4fc49858b4e3f8fbf5ce5724f94883aec3",
    ),
    narrow_at="bert.encoder.layer.{last}.attention.output",
    adaptable=r".*(self\.query|self\.value|intermediate\.dense|\d\.output\.dense)",
)
ENGLISH = EncoderConfig(
    PublishedFile(
        "distilbert/distilbert-base-uncased",
        "12040accade4e8a0f71eabdb258fecc2e7e948be",
        "model.safetensors",
        267_954_768,
        "5e3f1108e3cb34ee048634875d8482665b65ac713291a7e32396fb18f6ff0063",
    ),
    narrow_at="distilbert.transformer.layer.{last}.sa_layer_norm",
    whole_words=True,
)
