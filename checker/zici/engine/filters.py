"""Which flags to show, given the settings and the rest of the document."""

from collections import defaultdict
from collections.abc import Iterable

from zici.engine.accepted import accepted_words
from zici.engine.terms import Terms
from zici.findings import Context, Flag
from zici.prose.marks import HIDDEN
from zici.rules import PUBLISHED, RULES
from zici.settings import Settings


def _switched_on(flag: Flag, settings: Settings) -> bool:
    return settings.rules.get(flag.rule, True) and settings.rules.get(RULES[flag.rule].code, True)


def shown_flags(
    flagged: Iterable[tuple[str, list[Flag]]], sentences: set[str], settings: Settings, terms: Terms
) -> dict[str, list[tuple[Flag, Context]]]:
    """Those that no rule switch, word list, ignored finding or term of the document silences."""
    accepted = accepted_words(settings.words)
    wanted: list[tuple[str, Flag]] = []  # each with its sentence as a reader sees it
    masked_sentences = []
    for sentence, flags in flagged:
        visible = sentence.replace(HIDDEN, "")
        for flag in flags:
            if _switched_on(flag, settings) and not accepted.protect(visible, flag):
                wanted.append((visible, flag))
                masked_sentences.append(sentence)
    excused = terms.excused(sentences, [] if settings.profile in PUBLISHED else wanted)
    shown = defaultdict(list)
    for number, (visible, flag) in enumerate(wanted):
        context = flag.context(visible)
        if number not in excused and context not in settings.ignore:
            shown[masked_sentences[number]].append((flag, context))
    return shown
