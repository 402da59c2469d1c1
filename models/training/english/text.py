"""Edited English as sentences of words: the data folder's, and libraries' documentation."""

import importlib.util
import pickle
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, cast

from tqdm import tqdm

from training.context import Context
from training.data import Data, read_lines
from training.english.fit_tagger import treebank
from zici.english.lexicon import plain
from zici.english.tagger import TOKEN
from zici.prose.marks import OBJECT
from zici.prose.sentences import sentences

#: The groups of the data folder that the text is made from.
GROUPS = ("en.text", "en.treebanks")
#: The data has no writing about code or mathematics. These packages' comments and docstrings do.
LIBRARIES = (
    "asyncio",
    "email",
    "logging",
    "unittest",
    "numpy",
    "scipy",
    "sklearn",
    "sympy",
    "torch",
)
#: One block of lines in this many is kept from the Bi-LSTM and the counts, for the rankers.
HELD_OUT_EVERY, BLOCK_LINES = 30, 20
SHORTEST, LONGEST = 3, 60
_DOCUMENTATION = re.compile(r'""".*?"""|(?:^[ \t]*#[^\n]*\n)+', re.MULTILINE | re.DOTALL)
_CODE = re.compile(r"(?::\w+:)?`+[^`]+`+")
_NOT_PROSE = re.compile(r"[=<>{}|\\\[\]*]|--| : ")


class Text(NamedTuple):
    """By source. A sentence is its `plain` words, with spaces between them."""

    read: dict[str, list[str]]
    held_out: dict[str, list[str]]


def _documentation(package: str) -> Iterator[str]:
    spec = importlib.util.find_spec(package)
    assert spec and spec.origin
    for path in sorted(Path(spec.origin).parent.rglob("*.py")):
        if "test" in path.name:
            continue
        found = "\n\n".join(_DOCUMENTATION.findall(path.read_text(encoding="utf-8")))
        for paragraph in re.split(r"\n\s*\n", re.sub('#|"""', "", found)):
            yield from (
                text
                for _, text in sentences(_CODE.sub(OBJECT, " ".join(paragraph.split())))
                if not _NOT_PROSE.search(text) and text.count(" ") >= 5
            )


def _build(data: Data) -> Text:
    sources = {path.name: read_lines(path) for path in data.files("en.text")}
    sources["treebanks"] = (text for text, _, _ in treebank(data.files("en.treebanks")))
    sources["code"] = (text for package in LIBRARIES for text in _documentation(package))
    text, seen = Text({}, {}), set()
    for name, lines in tqdm(sources.items(), desc="reading text"):
        for number, line in enumerate(lines):
            kept = text.held_out if number // BLOCK_LINES % HELD_OUT_EVERY == 1 else text.read
            for _, sentence in sentences(line):
                words = plain(TOKEN.findall(sentence))
                if SHORTEST <= len(words) <= LONGEST and (joined := " ".join(words)) not in seen:
                    seen.add(joined)
                    kept.setdefault(name, []).append(joined)
    return text


def load_text(context: Context) -> Text:
    """Kept in the work folder until the data changes."""
    cached, version = context.work / "english-text.pickle", list(map(context.data.digest, GROUPS))
    if cached.exists() and (found := pickle.loads(cached.read_bytes()))[0] == version:
        return cast(Text, found[1])
    text = _build(context.data)
    cached.write_bytes(pickle.dumps((version, text)))
    return text
