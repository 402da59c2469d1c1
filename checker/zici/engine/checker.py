"""Source text in, findings out."""

from collections.abc import Iterator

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
from zici.pipeline.document import at_every_use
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
        self._prose, self._sentences = prose, Sentences(prose, checker.blocks)
        self._document_checks, self._all_counted = checker.document_checks, False
        #: What could not be checked. The rest of the text still is.
        self.problem: Message | None = None
        if (at := prose.find(UNREAD)) >= 0:
            self._failed(at, _UNREADABLE.filled(syntax=syntax))
        #: What the writer should know, although all was checked.
        self.notice: Message | None = None
        if (at := prose.find(MISTYPED)) >= 0:
            self.notice = self._located(at, _MISTYPED.filled(line=self._line(at)))
        script = script_of(prose.lstrip()[:SCRIPT_SAMPLE])
        options = checker.options._replace(
            traditional=script.traditional, local_forms=script.local_forms
        )
        checker.cache.start(self._sentences.distinct, checker.models, options)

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

    def steps(self, near: int = 0) -> Iterator[float]:
        """Check one new sentence per step, nearest the offset first, and yield the share done.

        The checks of the whole document come last. The share is below one until the steps end.
        """
        cache = self._checker.cache
        waiting = self._sentences.among(cache.missing(self._sentences.distinct))
        waiting.sort(key=lambda item: abs(item[0] - near))
        uses = self._sentences.chinese_uses()
        uncounted = self._document_checks.outdated(uses)
        total = len(waiting) + len(uncounted) * COUNTING_COST
        for done, (start, sentence) in enumerate(waiting):
            if sentence not in cache:
                try:
                    cache.check(sentence)
                except (ZiciError, MemoryError):
                    raise
                except Exception as error:
                    self._failed(start, internal_error(error))
                yield done / total
        for done, sentence in enumerate(uncounted):
            self._document_checks.count(sentence, uses[sentence])
            yield (len(waiting) + done * COUNTING_COST) / total
        self._all_counted = True

    def unchecked(self) -> int:
        """How many sentences the steps have yet to read."""
        return len(self._sentences.distinct) - len(self._checker.cache)

    def findings(self) -> list[Finding]:
        """The findings of the sentences checked so far."""
        checker, sentences, settings = self._checker, self._sentences, self._checker.settings
        own = sentence_flags(
            checker.cache.flagged(),
            sentences.distinct,
            settings,
            checker.terms,
            checker.models.files,
        )
        of_document = (
            self._document_checks.flags(self._prose, sentences) if self._all_counted else []
        )
        findings = []
        for origin, sentence, flag in merged(at_every_use(own, sentences), of_document, settings):
            if (context := flag.context(sentence.replace(HIDDEN, ""))) not in settings.ignore:
                findings.append(self._placer.finding(flag, context, sentence, origin))
        return findings
