"""Source text in, findings out."""

from collections.abc import Iterator
from itertools import chain

from zici.chinese.script import script_of
from zici.documents.encodings import SIZE_LIMIT, TOO_LARGE
from zici.documents.lines import Lines
from zici.engine.cache import SentenceCache
from zici.engine.document_checks import DocumentChecks
from zici.engine.filters import merged, sentence_flags
from zici.engine.placing import Placer
from zici.engine.terms import Terms
from zici.errors import IncompleteError, ZiciError
from zici.findings import Finding
from zici.inference.encoders.cache import model_set
from zici.inference.models import ModelSet
from zici.messages import Message, internal_error
from zici.pipeline.document import Placed, at_every_use
from zici.pipeline.options import Options
from zici.prose import mask
from zici.prose.blocks import Memory
from zici.prose.marks import HIDDEN, MISTYPED, UNREAD
from zici.prose.sentences import Sentences
from zici.settings import Settings

#: A document's script is judged by this many characters from its start.
SCRIPT_SAMPLE = 4000
#: The time that the checks of a whole document spend on a sentence, as a share of the others'.
COUNTING_COST = 0.05

_UNCHECKED = Message(
    "the text at line {line} was not checked: {cause}", "第 {line} 行的文字没有检查：{cause}"
)
_UNREADABLE = Message(
    "the markup is nested too deeply, is too dense, or is not {syntax}",
    "标记嵌套太深、太密，或者不是 {syntax} 格式",
)
_MISTYPED = Message(
    "line {line} has no directive that zici knows; write `zici: ignore`, `zici: off` or `zici: on`",
    "第 {line} 行的指令无法识别；请写 `zici: ignore`、`zici: off` 或 `zici: on`",
)


class Checker:
    """Checks texts. It remembers the last text's sentences, so an edited text costs only its edits.

    Keyword arguments are the keys of zici.toml. Models are shared by all checkers, so making one is
    cheap. Use one from one thread at a time.
    """

    def __init__(self, settings: Settings | None = None, /, **values: object) -> None:
        given = {key: list(v) if isinstance(v, Iterator) else v for key, v in values.items()}
        settings = (settings or Settings()).updated(given, "Checker")
        self.document_checks = DocumentChecks(model_set("bundled"), settings)
        self.configure(settings)
        #: What is kept from one text to the next, for `Check`.
        self.blocks, self.cache, self.terms = Memory(), SentenceCache(self.models), Terms()

    def configure(self, settings: Settings, models: ModelSet | None = None) -> None:
        """Change the settings. Sentences are checked again only if their flags may differ.

        `models` take the place of those that the settings ask for.
        """
        self.models, self.settings = models or model_set(settings.models), settings
        if not self.document_checks.is_like(fresh := DocumentChecks(self.models, settings)):
            self.document_checks = fresh
        own = settings.replacements if settings.rules.get("replacement", True) else {}
        self.options = Options(
            settings.profile, settings.sensitivity, settings.context_size, frozenset(own.items())
        )

    def check(self, text: str, syntax: str = "text") -> list[Finding]:
        """The findings in order of position. `syntax` is a key of `zici.prose.SYNTAXES`."""
        check = Check(self, text, syntax)
        for _ in check.steps():
            pass
        if check.problem:
            raise IncompleteError(check.problem, check.findings())
        return check.findings()


class Check:
    """One check of one text, which a caller can take a sentence at a time, or abandon."""

    def __init__(self, checker: Checker, text: str, syntax: str) -> None:
        if len(text) > SIZE_LIMIT:
            raise ZiciError(TOO_LARGE)
        self._checker, self._text = checker, text
        prose, self._placer = self._read(syntax)
        #: The masked text.
        self.prose, self._sentences = prose, Sentences(prose, checker.blocks)
        self._document_checks = checker.document_checks
        self._of_document: list[Placed] = []
        #: What could not be checked. The rest of the text still is.
        self.problem: Message | None = None
        if (at := prose.find(UNREAD)) >= 0:
            self._failed(at, _UNREADABLE.filled(syntax=syntax))
        #: What the writer should know, although all was checked.
        self.notice: Message | None = None
        if (at := prose.find(MISTYPED)) >= 0:
            self.notice = self._located(at, _MISTYPED.filled(line=self._line(at)))
        script = script_of(prose.lstrip()[:SCRIPT_SAMPLE])
        self.options = checker.options._replace(
            traditional=script.traditional, local_forms=script.local_forms
        )
        checker.cache.start(self._sentences.distinct, checker.models, self.options)

    def _read(self, syntax: str) -> tuple[str, Placer]:
        """The masked text, and what places findings in its source."""
        prose = mask(self._text, syntax, self._checker.blocks)
        return prose, Placer(self._text, syntax, self._checker.settings.language)

    def _located(self, at: int, message: Message) -> Message:
        """A file with parts adds the name of the one that holds this offset."""
        return message

    def _line(self, at: int) -> int:
        return Lines(self._text).locate(at)[0] + 1

    def _failed(self, at: int, cause: Message) -> None:
        if not self.problem:
            self.problem = self._located(at, _UNCHECKED.filled(line=self._line(at), cause=cause))

    def waiting(self, near: int = 0) -> list[str]:
        """The sentences that are yet to be checked, nearest the offset first."""
        uses = self._sentences.among(self._checker.cache.missing(self._sentences.distinct))
        uses.sort(key=lambda use: abs(use[0] - near))
        return list(dict.fromkeys(sentence for _, sentence in uses))

    def _sentence_steps(self, waiting: list[str]) -> Iterator[float]:
        """Each step yields its cost."""
        cache = self._checker.cache
        for sentence in waiting:
            if sentence in cache:
                continue
            try:
                cache.check(sentence)
            except ZiciError, MemoryError:
                raise
            except Exception as error:
                if not self.problem:
                    self._failed(self._sentences.among({sentence})[0][0], internal_error(error))
            yield 1

    def _document_steps(self, uncounted: dict[str, int]) -> Iterator[float]:
        for sentence, uses in uncounted.items():
            self._document_checks.count(sentence, uses)
            yield COUNTING_COST
        self._of_document = self._document_checks.flags(self.prose, self._sentences)

    def steps(self, near: int = 0, document_first: bool = False) -> Iterator[float]:
        """Check one new sentence per step, nearest the offset first, and yield the share done.

        The checks of the whole document come last, unless `document_first`. The share is below one
        until the steps end.
        """
        waiting, uncounted = self.waiting(near), self._document_checks.outdated(self._sentences)
        done, total = 0.0, len(waiting) + len(uncounted) * COUNTING_COST
        stages = [self._sentence_steps(waiting), self._document_steps(uncounted)]
        for cost in chain.from_iterable(reversed(stages) if document_first else stages):
            yield done / total
            done += cost

    def unchecked(self) -> int:
        """How many sentences the steps have yet to read."""
        return len(self._sentences.distinct) - len(self._checker.cache)

    def flags(self) -> list[Placed]:
        """Those of the sentences checked so far that the settings and the document leave."""
        checker, sentences, settings = self._checker, self._sentences, self._checker.settings
        own = sentence_flags(
            checker.cache.flagged(),
            sentences.distinct,
            settings,
            checker.terms,
            checker.models.files,
        )
        return merged(at_every_use(own, sentences), self._of_document, settings)

    def findings(self, flags: list[Placed] | None = None) -> list[Finding]:
        """The findings so far, or those of the `flags` from an earlier check of the same prose."""
        findings, ignored = [], self._checker.settings.ignore
        for origin, sentence, flag in self.flags() if flags is None else flags:
            if (context := flag.context(sentence.replace(HIDDEN, ""))) not in ignored:
                findings.append(self._placer.finding(flag, context, sentence, origin))
        return findings
