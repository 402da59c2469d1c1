"""Run the registered checks on a sentence. Each loads its models on first use, once."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from zici.findings import Flag
from zici.inference.models import ModelFiles, ModelSet
from zici.pipeline.check import SentenceCheck
from zici.pipeline.options import Options
from zici.pipeline.stages import without_collisions
from zici.prose.marks import HIDDEN
from zici.rules import CHECKS, RULES, Registered


class _Raised(NamedTuple):
    flag: Flag
    check: SentenceCheck


@cache
def class_of(entry: Registered) -> Any:
    module, _, name = entry.path.rpartition(".")
    return getattr(import_module(module), name)


def _new(files: ModelFiles, entry: Registered, models: ModelSet) -> SentenceCheck:
    check: SentenceCheck = class_of(entry)(models)
    return check


def loaded(entry: Registered, models: ModelSet) -> SentenceCheck:
    return models.files.shared(_new, entry, models)


def for_profile(profile: str) -> list[Registered]:
    return [entry for entry in CHECKS if profile in entry.profiles and not entry.whole_document]


def languages_of(sentence: str, profile: str) -> set[str]:
    """Those whose encoders the checks of this sentence would use."""
    entries = (entry for entry in for_profile(profile) if entry.needs.search(sentence))
    return {class_of(entry).LANGUAGE for entry in entries} - {""}


def _raised(sentence: str, models: ModelSet, options: Options) -> Iterator[_Raised]:
    for entry in for_profile(options.profile):
        if entry.needs.search(sentence):
            check = loaded(entry, models)
            yield from (_Raised(flag, check) for flag in check.run(sentence, options))


def rank(flag: Flag) -> tuple[bool, int, float]:
    """Of two flags on one place, the one that sorts first stays."""
    return (
        flag.confidence < flag.threshold,
        RULES[flag.rule].rank_of(flag.reason.kind),
        -flag.confidence,
    )


def flags_of(sentence: str, models: ModelSet, options: Options) -> list[Flag]:
    """In order of position. Where two checks flag one place, the registry says which gives way."""

    def collide(first: _Raised, second: _Raised) -> bool:
        margin = min(first.check.margin(options), second.check.margin(options))
        return first.check is not second.check and first.flag.near(second.flag, margin)

    found = _raised(sentence.replace(HIDDEN, ""), models, options)
    kept = without_collisions(sorted(found, key=lambda raised: rank(raised.flag)), collide)
    return sorted((raised.flag for raised in kept), key=lambda flag: (flag.start, flag.end))
