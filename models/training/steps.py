"""The training graph: one step for each model file, after those that it needs."""

from functools import partial

from training import thresholds
from training.chinese import (
    fit_counts,
    fit_dictionary,
    fit_document,
    fit_gaps,
    fit_glosses,
    fit_network,
    spelling_data,
)
from training.chinese import fit_rankers as spelling_rankers
from training.chinese.corpus import GROUPS as _CORPUS
from training.chinese.fit_adapter import fit_adapter as fit_spelling_adapter
from training.encoders.fit_encoder import fit_chinese_encoder, fit_english_encoder
from training.english import fit_rankers as english_rankers
from training.english.fit_lexicon import fit_lexicon
from training.english.fit_machines import fit_machines
from training.english.fit_space import fit_space
from training.english.fit_tagger import fit_tagger as fit_english_tagger
from training.grammar.fit_adapter import fit_adapter as fit_grammar_adapter
from training.grammar.fit_fixes import fit_fixes
from training.grammar.fit_rankers import fit_ranker as fit_grammar_ranker
from training.grammar.fit_tagger import fit_tagger as fit_grammar_tagger
from training.runner import Step

#: Most Chinese files need only the Bi-LSTM's list of characters, which further training keeps.
_TOKENS = "chinese-bilstm/han"
_CHINESE = spelling_rankers.MODELS
_CHINESE_ENCODER = ("chinese-encoder", "chinese-adapter")
#: Grammar asks which characters sound alike, and not how often writers confuse them.
_UNDER_GRAMMAR = ("chinese-bilstm", "chinese-counts", "chinese-confusions/likeness")
_GRAMMAR = (*_UNDER_GRAMMAR, "grammar-tagger", "grammar-fixes")
_ENGLISH = ("english-tagger", "english-lexicon")

_NAMES = ("zh.people", "zh.places", "zh.surnames")
_DICTIONARIES = (
    "zh.typed-words",
    "zh.traditional-words",
    "zh.terms",
    "zh.cedict",
    "zh.idioms",
    "zh.mistakes",
)
_SPELLING = (*_CORPUS, "zh.documents", "zh.places", "zh.dev-slips", "zh.dev-clean")
_ESSAYS = (*_CORPUS, "zh.more-essays", "zh.wordnet", "zh.hsk", "zh.cedict")
_TAGGING = (*_ESSAYS, "zh.everyday")
_GRAMMAR_DEV = ("zh.dev-essays", "zh.dev-clean")
_PAIRS = ("en.essays", "en.text", "en.treebanks", "en.dev-essays", "en.dev-clean")

STEPS = (
    Step("chinese-bilstm", fit_network.fit_network, data=_CORPUS),
    Step("chinese-gaps", fit_gaps.fit_gaps, ("chinese-bilstm",), _CORPUS),
    Step("chinese-counts", fit_counts.fit_counts, (_TOKENS,), (*_CORPUS, *_NAMES, "zh.idioms")),
    Step("chinese-pinyin", fit_counts.fit_pinyin, ("chinese-counts/words",)),
    Step("chinese-glosses", fit_glosses.fit_glosses, data=("zh.hsk", "zh.cedict")),
    Step(
        "chinese-confusions",
        spelling_data.fit_confusions,
        (_TOKENS,),
        ("zh.slips", "zh.parts", "zh.look-alikes"),
    ),
    Step("chinese-dictionary", fit_dictionary.fit_dictionary, (_TOKENS,), _DICTIONARIES),
    Step("chinese-encoder", fit_chinese_encoder, (_TOKENS,)),
    Step("chinese-adapter", fit_spelling_adapter, ("chinese-encoder",), _CORPUS),
    Step(
        "chinese-ranker",
        spelling_rankers.fit_ranker,
        _CHINESE,
        _SPELLING,
        partial(thresholds.spelling, "bundled"),
    ),
    Step("chinese-document", fit_document.fit_document, (*_CHINESE, "chinese-ranker"), _SPELLING),
    Step(
        "chinese-reranker",
        spelling_rankers.fit_reranker,
        (*_CHINESE, *_CHINESE_ENCODER, "chinese-ranker"),
        _SPELLING,
        partial(thresholds.spelling, "full"),
    ),
    Step("grammar-tagger", fit_grammar_tagger, ("chinese-bilstm", "chinese-counts"), _TAGGING),
    Step("grammar-adapter", fit_grammar_adapter, _CHINESE_ENCODER, _TAGGING),
    Step("grammar-fixes", fit_fixes, _UNDER_GRAMMAR, _ESSAYS),
    Step(
        "grammar-ranker",
        partial(fit_grammar_ranker, "bundled"),
        _GRAMMAR,
        _ESSAYS + _GRAMMAR_DEV,
        partial(thresholds.grammar, "bundled"),
    ),
    Step(
        "grammar-reranker",
        partial(fit_grammar_ranker, "full"),
        (*_GRAMMAR, *_CHINESE_ENCODER, "grammar-adapter"),
        _ESSAYS + _GRAMMAR_DEV,
        partial(thresholds.grammar, "full"),
    ),
    Step("english-tagger", fit_english_tagger, data=("en.treebanks", "en.words", "en.wordnet")),
    Step(
        "english-lexicon",
        fit_lexicon,
        data=("en.words", "en.pairs", "en.text", "en.essays", "en.wordnet"),
    ),
    Step("english-encoder", fit_english_encoder),
    Step(
        "english-ranker",
        english_rankers.fit_ranker,
        _ENGLISH,
        _PAIRS,
        partial(thresholds.english, "bundled"),
    ),
    Step(
        "english-reranker",
        english_rankers.fit_reranker,
        (*_ENGLISH, "english-encoder", "english-ranker"),
        _PAIRS,
        partial(thresholds.english, "full"),
    ),
    Step("english-space", fit_space, data=("en.text", "en.treebanks", "en.wordnet")),
    Step("english-machines", fit_machines, ("english-space",), ("en.essays",)),
)
