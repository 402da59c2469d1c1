"""An encoder's published tokenizer, giving the ids of the served graph."""

from tokenizers import Tokenizer as PublishedTokenizer

from zici.inference.encoders.recipe import Recipe
from zici.inference.models import ModelFiles


class Tokenizer:
    def __init__(self, files: ModelFiles, name: str) -> None:
        self._published = PublishedTokenizer.from_str(files.read(name, "tokenizer")["tokenizer"])
        recipe = files.shared(Recipe.load, name)
        self._own: dict[int | None, int] = {row: token for token, row in enumerate(recipe.rows)}
        self.start, self.end, self.unknown = (
            self._own[recipe.special[role]] for role in ("start", "end", "unknown")
        )
        # Some tokenizers put a mark, such as Ġ, on a token that follows a space.
        self._space = self._published.pre_tokenizer.pre_tokenize_str(" a")[0][0].removesuffix("a")

    def encode(self, text: str) -> list[int]:
        """Without the start and end marks."""
        text = text.encode(errors="replace").decode()  # a lone surrogate would be refused
        rows = self._published.encode(text, add_special_tokens=False).ids
        return [self._own.get(row, self.unknown) for row in rows]

    def token_of(self, word: str) -> int | None:
        """That of a word inside a sentence, if it has one to itself."""
        return self._own.get(self._published.token_to_id(self._space + word))
