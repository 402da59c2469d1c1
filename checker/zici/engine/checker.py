"""Source text in, findings out."""

from collections import defaultdict
from collections.abc import Iterator
from operator import itemgetter

from zici.chinese.script import Script, script_of
from zici.documents.encodings import SIZE_LIMIT, TOO_LARGE
from zici.documents.lines import Lines
from zici.engine import languages
from zici.engine.accepted import accepted_words
from zici.engine.placing import Placer
from zici.engine.terms import Terms
from zici.errors import IncompleteError, ZiciError
from zici.findings import Context, Finding, Flag
from zici.inference.archives import model_folder
from zici.inference.encoders.cache import second_opinion
from zici.messages import Message, internal_error
from zici.prose import mask
from zici.prose.blocks import Memory
from zici.prose.marks import HIDDEN, MISTYPED, UNREAD
from zici.prose.sentences import Sentences
from zici.settings import Settings

#: A document's script is judged by this many characters from its start.
SCRIPT_SAMPLE = 4000

_UNCHECKED = Message(
    "the text at line {line} was not checked: {cause}", "第 {line} 行的文字没有检查：{cause}"
)
_UNREADABLE = Message(
    "the markup is nested too deeply, or is not {syntax}", "标记嵌套太深，或者不是 {syntax} 格式"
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
        self.configure((settings or Settings()).updated(given, "Checker"))
        self._terms, self._memory = Terms(), Memory()
        self._known: dict[str, list[Flag]] = {}
        self._known_by = self._reader
        #: Flags from other settings, which stand in until their sentences are read again.
        self._stale: dict[str, list[Flag]] = {}

    def configure(self, settings: Settings) -> None:
        """Change the settings. Sentences are read again only if the models need to."""
        models = model_folder()
        encoder = second_opinion(models, settings.models)
        own = settings.replacements.items() if settings.rules.get("replacement", True) else ()
        self._reader = languages.Reader(models, encoder, settings.reach, frozenset(own))
        self.settings, self._accepted = settings, accepted_words(settings.words)

    def check(self, text: str, syntax: str = "text") -> list[Finding]:
        """The findings in order of position. `syntax` is a key of `zici.prose.SYNTAXES`."""
        check = Check(self, text, syntax)
        for _ in check.steps():
            pass
        if check.problem:
            raise IncompleteError(check.problem, check.findings())
        return check.findings()

    def _start(self, wanted: set[str], script: Script) -> None:
        reader = self._reader._replace(script=script)
        if reader != self._known_by:
            self._stale, self._known, self._known_by = self._stale | self._known, {}, reader
        for flags in (self._known, self._stale):
            for sentence in set(flags) - wanted:
                del flags[sentence]

    def _learn(self, sentence: str) -> None:
        self._known[sentence] = self._known_by.flags(sentence.replace(HIDDEN, ""))
        self._stale.pop(sentence, None)

    def _wanted(self, sentence: str, flag: Flag) -> bool:
        rules = self.settings.rules
        switched_on = rules.get(flag.rule, True) and rules.get(flag.code, True)
        return switched_on and not self._accepted.protect(sentence, flag)

    def _shown(self, present: set[str]) -> dict[str, list[tuple[Flag, Context]]]:
        """The flags of each sentence that the settings and the rest of the text let stand."""
        found = [
            (sentence, visible, flag)
            for flags in (self._stale, self._known)
            for sentence, own in filter(itemgetter(1), flags.items())
            for flag in own
            if self._wanted(visible := sentence.replace(HIDDEN, ""), flag)
        ]
        published = self.settings.reach.published
        excused = self._terms.excused(present, [] if published else [item[1:] for item in found])
        shown = defaultdict(list)
        for number, (sentence, visible, flag) in enumerate(found):
            context = flag.context(visible)
            if number not in excused and context not in self.settings.ignore:
                shown[sentence].append((flag, context))
        return shown


class Check:
    """One check of one text, which a caller can take a sentence at a time, or abandon."""

    def __init__(self, checker: Checker, text: str, syntax: str) -> None:
        if len(text) > SIZE_LIMIT:
            raise ZiciError(TOO_LARGE)
        prose = mask(text, syntax, checker._memory)
        self._checker, self._placer = checker, Placer(text, syntax, checker.settings.language)
        self._text, self._sentences = text, Sentences(prose, checker._memory)
        #: What could not be checked. The rest of the text still is.
        self.problem: Message | None = None
        if (at := prose.find(UNREAD)) >= 0:
            self._failed(at, _UNREADABLE.filled(syntax=syntax))
        #: What the writer should know, although all was checked.
        self.notice: Message | None = None
        if (at := prose.find(MISTYPED)) >= 0:
            self.notice = _MISTYPED.filled(line=self._line(at))
        checker._start(self._sentences.distinct, script_of(prose.lstrip()[:SCRIPT_SAMPLE]))

    def _line(self, at: int) -> int:
        return Lines(self._text).locate(at)[0] + 1

    def _failed(self, at: int, cause: Message) -> None:
        self.problem = self.problem or _UNCHECKED.filled(line=self._line(at), cause=cause)

    def steps(self, near: int = 0) -> Iterator[float]:
        """Check one new sentence per step, nearest the offset first, and yield the share done."""
        known = self._checker._known
        waiting = self._sentences.among(self._sentences.distinct.difference(known))
        waiting.sort(key=lambda item: abs(item[0] - near))
        for done, (start, sentence) in enumerate(waiting, 1):
            if sentence not in known:
                try:
                    self._checker._learn(sentence)
                except (ZiciError, MemoryError):
                    raise
                except Exception as error:
                    self._failed(start, internal_error(error))
                yield done / len(waiting)

    def unchecked(self) -> int:
        """How many sentences the steps have yet to read."""
        return len(self._sentences.distinct) - len(self._checker._known)

    def findings(self) -> list[Finding]:
        """The findings of the sentences checked so far."""
        shown = self._checker._shown(self._sentences.distinct)
        return [
            self._placer.finding(flag, context, sentence, start)
            for start, sentence in self._sentences.among(set(shown))
            for flag, context in shown[sentence]
        ]
