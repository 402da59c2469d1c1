"""Source text in, findings out."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from zici import languages
from zici.accepted import AcceptedWords
from zici.archives import model_folder
from zici.chinese.script import leaning
from zici.errors import ZiciError
from zici.findings import Edit, Finding, Flag, edited
from zici.prose import mask
from zici.prose.marks import HIDDEN
from zici.prose.sentences import sentences
from zici.settings import Settings

#: The most characters in one text.
SIZE_LIMIT = 5_000_000
TOO_LARGE = f"too large: zici checks up to {SIZE_LIMIT:,} characters at a time"
#: A document's script is judged by this many characters from its start.
SCRIPT_SAMPLE = 4000
_ENTITY = re.compile(r"&#?\w+;")


def load_models() -> None:
    """Load every model now, rather than when a text first needs it."""
    languages.chinese(model_folder())
    languages.english(model_folder())


class Checker:
    """Checks texts. It remembers the last text's sentences, so an edited text costs only its edits.

    Models are shared by all checkers, so making one is cheap. Use one from one thread at a time.
    """

    def __init__(self, *, profile: str = "default", words: Iterable[str] = ()) -> None:
        given = {"profile": profile, "words": words if isinstance(words, str) else list(words)}
        self.settings = Settings().updated(given, "Checker")
        self._accepted = AcceptedWords(self.settings.words)
        self._models = model_folder()
        self._traditional = False
        self._known: dict[str, list[Flag]] = {}

    def check(self, text: str, syntax: str = "text") -> list[Finding]:
        """The findings in order of position. `syntax` is "text" or "markdown"."""
        check = Check(self, text, syntax)
        for _ in check.steps():
            pass
        return check.findings()

    def _learn(self, sentence: str) -> None:
        visible = sentence.replace(HIDDEN, "")
        flags = languages.check_sentence(
            visible, self.settings.profile, self._traditional, self._models
        )
        self._known[sentence] = [f for f in flags if not self._accepted.protect(visible, f)]

    def _start(self, wanted: Iterable[str], traditional: bool) -> None:
        known = self._known if traditional == self._traditional else {}
        self._known = {sentence: known[sentence] for sentence in wanted if sentence in known}
        self._traditional = traditional


class Check:
    """One check of one text, which a caller can take a sentence at a time, or abandon."""

    def __init__(self, checker: Checker, text: str, syntax: str) -> None:
        if len(text) > SIZE_LIMIT:
            raise ZiciError(TOO_LARGE)
        self._checker, self._text = checker, text
        prose = mask(text, syntax)
        self._sentences = list(sentences(prose))
        traditional = leaning(prose.lstrip()[:SCRIPT_SAMPLE]) > 0
        checker._start((sentence for _, sentence in self._sentences), traditional)

    def steps(self, near: int = 0) -> Iterator[None]:
        """Check one new sentence per step, starting with those closest to the offset `near`."""
        known = self._checker._known
        waiting = [item for item in self._sentences if item[1] not in known]
        for _, sentence in sorted(waiting, key=lambda item: abs(item[0] - near)):
            if sentence not in known:
                self._checker._learn(sentence)
                yield

    def findings(self) -> list[Finding]:
        """The findings of the sentences checked so far."""
        known = self._checker._known
        return [
            _placed(flag, sentence, start, self._text)
            for start, sentence in self._sentences
            for flag in known.get(sentence, ())
        ]


def _placed(flag: Flag, sentence: str, origin: int, source: str) -> Finding:
    """Move a flag from the visible characters of a sentence to the source, markup and all."""
    visible = [at for at, character in enumerate(sentence) if character != HIDDEN]

    def span(start: int, end: int) -> tuple[int, int]:
        last = origin + visible[end - 1]
        entity = sentence.startswith(HIDDEN, last - origin + 1) and _ENTITY.match(source, last)
        return origin + visible[start], entity.end() if entity else last + 1

    def safe(edit: Edit) -> bool:
        """An edit must not swallow markup, such as that in the middle of a word."""
        return visible[edit.end - 1] - visible[edit.start] == edit.end - 1 - edit.start

    start, end = span(flag.start, flag.end)
    replacements = [
        edited(source, tuple(Edit(*span(e.start, e.end), e.text) for e in fix), start, end)
        for fix in takewhile(lambda fix: all(map(safe, fix)), flag.fixes)
    ]
    return Finding(
        start, end, source[start:end], flag.code, flag.message, flag.confidence, tuple(replacements)
    )
