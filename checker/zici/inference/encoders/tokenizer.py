"""An encoder's published tokenizer, giving the ids of the served graph."""

from functools import lru_cache

from tokenizers import Tokenizer as PublishedTokenizer

from zici.inference.encoders.recipe import Recipe
from zici.inference.models import ModelFiles


class Tokenizer:
    def __init__(self, files: ModelFiles, name: str) -> None:
        self._published = PublishedTokenizer.from_str(files.read(name, "tokenizer")["tokenizer"])
        recipe = files.shared(Recipe.load, name)
        self._own = {row: token for token, row in enumerate(recipe.rows)}
        self.start, self.end, self.unknown = (
            self._own[recipe.special[role]] for role in ("start", "end", "unknown")
        )
        self.token_of = lru_cache(20_000)(self._token_of)

    def encode(self, text: str) -> list[int]:
        """Without the start and end marks."""
        text = text.encode(errors="replace").decode()  # a lone surrogate would be refused
        rows = self._published.encode(text, add_special_tokens=False).ids
        return [self._own.get(row, self.unknown) for row in rows]

    def _token_of(self, word: str) -> int | None:
        """That of a word inside a sentence, if it has one to itself."""
        tokens = self.encode(f" {word}")
        return tokens[0] if len(tokens) == 1 and tokens[0] != self.unknown else None
