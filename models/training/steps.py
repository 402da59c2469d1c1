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
from training.chinese.fit_characters import fit_characters
from training.chinese.fit_gate import fit_gate
from training.encoders.fit_encoder import fit_chinese_encoder, fit_english_encoder
from training.english.fit_lexicon import fit_lexicon
from training.english.fit_machines import fit_machines
from training.english.fit_network import fit_network as fit_english_network
from training.english.fit_rankers import fit_ranker as fit_english_ranker
from training.english.fit_space import fit_space
from training.english.fit_tagger import fit_tagger as fit_english_tagger
from training.grammar.fit_adapter import fit_adapter as fit_grammar_adapter
from training.grammar.fit_fixes import fit_fix_reranker, fit_fixes
from training.grammar.fit_rankers import fit_ranker as fit_grammar_ranker
from training.grammar.fit_tagger import fit_tagger as fit_grammar_tagger
from training.runner import Step

_TOKENS = "chinese-characters"
_CHINESE = spelling_rankers.MODELS
_CHINESE_ENCODER = ("chinese-encoder", "chinese-adapter")
#: Grammar asks which characters sound alike, and not how often writers confuse them.
_UNDER_GRAMMAR = ("chinese-bilstm", "chinese-counts", "chinese-confusions/likeness")
_GRAMMAR = (*_UNDER_GRAMMAR, "grammar-tagger", "grammar-fixes")
_ENGLISH = ("english-tagger", "english-lexicon", "english-bilstm")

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
_LEARNERS = ("en.essays", "en.words-essays", "en.text", "en.treebanks")
_ENGLISH_DEV = ("en.dev-essays", "en.dev-clean")

STEPS = (
    Step(_TOKENS, fit_characters),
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
    Step("chinese-bilstm", fit_network.fit_network, (_TOKENS,), _CORPUS),
    Step("chinese-gaps", fit_gaps.fit_gaps, ("chinese-bilstm",), _CORPUS),
    Step("chinese-encoder", fit_chinese_encoder, (_TOKENS,)),
    Step("chinese-adapter", fit_spelling_adapter, ("chinese-encoder",), _CORPUS),
    Step(
        "chinese-ranker",
        spelling_rankers.fit_ranker,
        _CHINESE,
        _SPELLING,
        partial(thresholds.spelling, "bundled"),
    ),
    Step("chinese-gate", fit_gate, (*_CHINESE, "chinese-ranker"), _SPELLING),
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
    Step("grammar-fixes", fit_fixes, _UNDER_GRAMMAR, _TAGGING),
    Step(
        "grammar-fixes-reranker",
        fit_fix_reranker,
        (*_UNDER_GRAMMAR, *_CHINESE_ENCODER, "grammar-fixes/corrections"),
        _TAGGING,
    ),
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
        data=(*_LEARNERS, "en.pairs", "en.book-words", "en.book-pairs", "en.wordnet"),
    ),
    Step("english-encoder", fit_english_encoder),
    Step("english-bilstm", fit_english_network, ("english-lexicon/words",), _LEARNERS),
    Step(
        "english-ranker",
        partial(fit_english_ranker, "bundled"),
        _ENGLISH,
        _LEARNERS + _ENGLISH_DEV,
        partial(thresholds.english, "bundled"),
    ),
    Step(
        "english-reranker",
        partial(fit_english_ranker, "full"),
        (*_ENGLISH, "english-encoder"),
        _LEARNERS + _ENGLISH_DEV,
        partial(thresholds.english, "full"),
    ),
    Step("english-space", fit_space, data=("en.text", "en.treebanks", "en.wordnet")),
    Step("english-machines", fit_machines, ("english-space",), ("en.essays",)),
)
