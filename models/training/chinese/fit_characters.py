"""Choose the characters that get a token each."""

from training.chinese.corpus import encoded_corpus
from training.context import Context, Members

NAME = "chinese-characters"


def fit_characters(context: Context) -> Members:
    """Every Chinese network is tied to this list, so it changes only with `--fresh`."""
    if context.options.fresh:
        return {"han": encoded_corpus(context, None).han}
    return dict(context.current(NAME))
