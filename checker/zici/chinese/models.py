"""The models that all Chinese checks use."""

from functools import lru_cache, partial

from zici.chinese.analysis import Analysis
from zici.chinese.confusions import Confusions
from zici.chinese.language_model import LanguageModel
from zici.chinese.lexicon import Lexicon
from zici.chinese.names import Names
from zici.chinese.script import Script
from zici.chinese.sentence import Sentence
from zici.inference.models import ModelFiles
from zici.pipeline.options import Options


def margin(options: Options) -> int:
    """One error makes its neighbours look wrong too. The shared task's errors often touch."""
    return -1 if options.profile == "cged" else 1


class Counts:
    """What the whole corpus says: n-grams, words and names."""

    def __init__(self, files: ModelFiles) -> None:
        archive = files.read("chinese-counts")
        self.ngrams = archive["ngrams"]
        self.lexicon = Lexicon(archive["words"], archive["word_counts"])
        self.names = Names(**archive["names"])


class ChineseModels:
    def __init__(self, files: ModelFiles, confusions: Confusions | None = None) -> None:
        """Training gives `confusions` that have not seen the sentences at hand."""
        self.language_model, self.counts = files.shared(LanguageModel), files.shared(Counts)
        self.vocabulary, self.lexicon = self.language_model.vocabulary, self.counts.lexicon
        self.confusions = confusions or Confusions.load(files, self.vocabulary)
        # The checks take one sentence in turn, so each of these is made once for them all.
        self.analyse = lru_cache(1)(partial(Analysis, model=self.language_model))
        self._sentence = lru_cache(1)(partial(Sentence, lexicon=self.lexicon))

    def sentence(self, text: str, options: Options) -> Sentence:
        return self._sentence(text, Script(options.traditional, options.local_forms))
