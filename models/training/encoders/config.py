"""The published encoders, and how each is cut and rounded."""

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
    #: A pattern for the tokens to which the output layer is cut, while the input keeps all.
    outputs: str = ""
    #: A pattern for the linear layers whose inputs have outliers that differ from token to token.
    #: They are rounded in small blocks, which takes twice as long.
    in_blocks: str = ""
    #: A pattern for the linear layers that are not rounded at all.
    unrounded: str = ""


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
        "answerdotai/ModernBERT-base",
        "8949b909ec900327062f0ebf497f51aef5e6f0c8",
        "model.safetensors",
        598_635_032,
        "340ac08b74eef0d7bdec2d7981a6a3d4249bf0e6aab60634b72ad02c2b8023a9",
    ),
    narrow_at="model.final_norm",
    outputs="Ġ[a-z]+",
    in_blocks=r".*mlp\.Wo|decoder",
    unrounded=r"head\.dense",
)
