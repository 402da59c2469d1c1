"""Train zici's models from a data folder. docs/training.md describes the steps."""

import argparse
import os
import shutil
from pathlib import Path

# Batches come in hundreds of shapes, and torch compiles a kernel for each. It reads this on import.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16384")

import torch

from training.chinese.corpus import load_corpus
from training.chinese.examples import PER_SOURCE, PER_SOURCE_FOR_JUDGE, Lessons, edited_sentences
from training.chinese.export import export, restore
from training.chinese.fit_adapter import fit_adapter
from training.chinese.fit_counts import fit_counts
from training.chinese.fit_network import checkpoint_size, fit_network
from training.chinese.fit_ranker import fit_judge
from training.chinese.fit_ranker import fit_ranker as fit_chinese_ranker
from training.chinese.network import BiLSTM, Size
from training.chinese.timed import Run
from training.english.fit_lexicon import fit_lexicon
from training.english.fit_machines import fit_machines
from training.english.fit_ranker import fit_ranker as fit_english_ranker
from training.english.fit_space import fit_space
from training.english.fit_tagger import fit_tagger
from training.english.wordnet import WordNet
from training.grammar.essays import Essays
from training.grammar.fit_encoder import fit_encoder
from training.grammar.fit_fixes import fit_fixes
from training.grammar.fit_judge import fit_judge as fit_grammar_judge
from training.grammar.fit_tagger import fit_tagger as fit_grammar_tagger
from training.grammar.learner import Learner, read_synonyms
from training.grammar.lessons import Lessons as TaggerLessons
from zici.chinese.spelling import Spelling
from zici.chinese.vocabulary import Vocabulary
from zici.grammar.finder import Finder
from zici.inference.archives import model_folder, read_archive
from zici.inference.encoders.encoder import Encoder
from zici.inference.encoders.install import prepare


def _run(options: argparse.Namespace, name: str) -> Run:
    return Run(options.work / f"{name}.pt", options.minutes, options.rate, options.bfloat16)


def _encoder(options: argparse.Namespace, out: Path, language: str) -> Encoder:
    prepare(out, options.encoders, prepared := options.work / "second-opinion.zip")
    return Encoder(prepared, language)


def chinese(options: argparse.Namespace, out: Path) -> None:
    han = None if options.fresh else read_archive(out, "chinese-bilstm")["han"]
    corpus = load_corpus(options.data, options.work, han)
    without = tuple(options.without)
    if "network" in options.steps:
        run = _run(options, "bilstm")
        if run.checkpoint.exists():
            model = BiLSTM(checkpoint_size(run.checkpoint))
        elif options.fresh:
            model = BiLSTM(Size(len(Vocabulary(corpus.han)), options.width, options.layers))
        else:
            model = restore(out)
        fit_network(model, corpus, run)
        export(model, corpus.han, out)
    if "adapter" in options.steps:
        fit_adapter(corpus, _run(options, "adapter"), options.fresh, options.encoders, out)
    if "counts" in options.steps:
        fit_counts(corpus, options.data, out)
    if "ranker" in options.steps:
        fit_chinese_ranker(Lessons(corpus, options.data, out, without, PER_SOURCE), out)
    if "judge" in options.steps:
        lessons = Lessons(corpus, options.data, out, without, PER_SOURCE_FOR_JUDGE)
        fit_judge(lessons, _encoder(options, out, "chinese"), out)


def grammar(options: argparse.Namespace, out: Path) -> None:
    corpus = load_corpus(options.data, options.work, read_archive(out, "chinese-bilstm")["han"])
    essays, investigator = Essays(options.data), Spelling(out).strategy.investigator
    lexicon = investigator.counts.lexicon
    learner = Learner(essays, lexicon, read_synonyms(options.data, lexicon))
    if "tagger" in options.steps:
        lessons = TaggerLessons(essays, learner, corpus, options.edited or 1.5)
        fit_grammar_tagger(lessons, _run(options, "grammar-tagger"), options.fresh, out)
    if "adapter" in options.steps:
        lessons = TaggerLessons(essays, learner, corpus, options.edited or 0.5)
        fit_encoder(lessons, _run(options, "grammar-adapter"), options.fresh, options.encoders, out)
    if "fixes" in options.steps:
        fit_fixes(essays, learner, edited_sentences(corpus, 300), investigator, out)
    if "judge" in options.steps:
        fit_grammar_judge(essays, learner, corpus, Finder(out, investigator), None, out)
    if "second-judge" in options.steps:
        encoder = _encoder(options, out, "chinese")
        fit_grammar_judge(essays, learner, corpus, Finder(out, investigator), encoder, out)


def english(options: argparse.Namespace, out: Path) -> None:
    if "tagger" in options.steps:
        fit_tagger(options.data, WordNet(options.wordnet), out)
    if "lexicon" in options.steps:
        fit_lexicon(options.data, WordNet(options.wordnet), out)
    if "ranker" in options.steps:
        fit_english_ranker(options.data, _encoder(options, out, "english"), out)
    if "published" in options.steps:
        fit_space(options.data, WordNet(options.wordnet), out)
        fit_machines(options.data, out)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    languages = parser.add_subparsers(required=True)
    zh, tags, en = map(languages.add_parser, ("chinese", "grammar", "english"))
    for command, train, steps in (
        (zh, chinese, ("network", "adapter", "counts", "ranker", "judge")),
        (tags, grammar, ("tagger", "adapter", "fixes", "judge", "second-judge")),
        (en, english, ("tagger", "lexicon", "ranker", "published")),
    ):
        command.set_defaults(train=train)
        command.add_argument("data", type=Path, help="the data folder")
        command.add_argument("--work", type=Path, default=Path(__file__).with_name("work"))
        command.add_argument("--steps", nargs="+", choices=steps, default=steps)
        command.add_argument("--encoders", type=Path, help="a folder to use in place of the hub")
        command.add_argument("--threads", type=int, default=1)
    for timed in (zh, tags):
        timed.add_argument("--bfloat16", action="store_true", help="for a GPU, AVX-512 BF16 or AMX")
        timed.add_argument("--minutes", type=float, default=120, help="for each timed step, in all")
        timed.add_argument("--rate", type=float, default=1, help="a factor on the learning rates")
        timed.add_argument("--fresh", action="store_true", help="start from random weights")
    tags.add_argument("--edited", type=float, help="edited sentences for each of a learner's")
    zh.add_argument("--without", nargs="+", default=(), metavar="SET", help="sets to leave out")
    zh.add_argument("--width", type=int, default=Size.width, help="with --fresh")
    zh.add_argument("--layers", type=int, default=Size.layers, help="with --fresh")
    en.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    return parser


def main() -> None:
    options = _parser().parse_args()
    torch.set_num_threads(options.threads)
    out = options.work / "models"
    if not out.exists():
        shutil.copytree(model_folder(), out, ignore=shutil.ignore_patterns("*.py*", "*.md", "_*"))
    options.train(options, out)
    print(f"The models are in {out}. Set ZICI_MODEL_DIR to that folder to use them.")


if __name__ == "__main__":
    main()
