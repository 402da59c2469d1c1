"""Read the parameters of LanguageTool's `/v2/check`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl

from zici.chinese.script import HAN, script_of
from zici.engine.checker import SCRIPT_SAMPLE
from zici.errors import ZiciError
from zici.messages import Message, language_of
from zici.rules import CHECKS, RULES
from zici.settings import Settings
from zici_server.web.annotated import AnnotatedText, Piece
from zici_server.web.limits import check_length
from zici_server.web.settings import current_settings
from zici_server.web.utf16 import well_formed

#: Whichever of these a client names, both Chinese and English are checked.
LANGUAGES = {
    "zh-CN": "Chinese",
    "zh-TW": "Chinese (Taiwan)",
    "zh-HK": "Chinese (Hong Kong)",
    "zh-MO": "Chinese (Macao)",
    "zh-SG": "Chinese (Singapore)",
    "en": "English",
    "en-US": "English (US)",
    "en-GB": "English (GB)",
    "en-AU": "English (Australian)",
    "en-CA": "English (Canadian)",
    "en-NZ": "English (New Zealand)",
    "en-ZA": "English (South African)",
}
MOST_PARAMETERS = 100

_WHOLE_DOCUMENT = {rule.name for entry in CHECKS if entry.whole_document for rule in entry.rules}
#: A client may ask about each paragraph in one mode, and about the whole text in the other.
_MODES = {
    "all": set(RULES),
    "textLevelOnly": _WHOLE_DOCUMENT,
    "allButTextLevelOnly": set(RULES) - _WHOLE_DOCUMENT,
}

_NOT_A_FORM = Message(
    "the parameters must be a form in UTF-8, of up to {most} fields",
    "参数必须是 UTF-8 编码的表单，最多 {most} 项",
    most=MOST_PARAMETERS,
)
_TEXT_OR_DATA = Message("give either 'text' or 'data'", "'text' 和 'data' 必须恰好提供一个")
_BAD_DATA = Message(
    "'data' must be JSON such as {example}",
    "'data' 必须是这样的 JSON：{example}",
    example='{"annotation": [{"text": "A"}, {"markup": "<p>", "interpretAs": "\\n\\n"}]}',
)
_BAD_LANGUAGE = Message(
    "'language' must be auto, or a code for Chinese or English, such as zh-CN or en-US",
    "'language' 必须是 auto，或 zh-CN、en-US 这样的中文或英文代码",
)
_BAD_CHOICE = Message("'{name}' must be one of {choices}", "'{name}' 必须是以下之一：{choices}")
_NOTHING_ENABLED = Message(
    "'enabledOnly' needs 'enabledRules' or 'enabledCategories'",
    "使用 'enabledOnly' 时必须提供 'enabledRules' 或 'enabledCategories'",
)


class BadRequestError(ZiciError):
    pass


@dataclass(frozen=True)
class CheckRequest:
    text: AnnotatedText
    #: Keys of `LANGUAGES`: the one that was asked for, and the one that the text seems to be in.
    language: str
    detected: str
    settings: Settings
    #: The rules whose findings are wanted.
    rules: set[str]


def category_of(rule: str) -> str:
    """The nearest of LanguageTool's categories."""
    own = {"zh-punctuation": "PUNCTUATION"} | dict.fromkeys(
        ("en-adjective-noun", "en-preposition", "en-word"), "COLLOCATIONS"
    )
    return own.get(rule, "TYPOS" if RULES[rule].misspelling else "GRAMMAR")


def _parameters(form: bytes) -> dict[str, str]:
    """Starlette's parser would garble Chinese that is not percent-encoded, as `curl -d` sends."""
    try:
        fields = parse_qsl(
            form.decode(), keep_blank_values=True, errors="strict", max_num_fields=MOST_PARAMETERS
        )
    except ValueError as error:
        raise BadRequestError(_NOT_A_FORM) from error
    return dict(fields)


def _piece(item: object) -> Piece:
    match item:
        case {"text": str(), "markup": str()}:
            pass
        case {"text": str(text)}:
            return Piece(well_formed(text))
        case {"markup": str(markup), "interpretAs": str(reading)}:
            return Piece(well_formed(markup), well_formed(reading))
        case {"markup": str(markup)}:
            return Piece(well_formed(markup), "")
    raise BadRequestError(_BAD_DATA)


def _pieces(parameters: Mapping[str, str]) -> list[Piece]:
    if ("text" in parameters) == ("data" in parameters):
        raise BadRequestError(_TEXT_OR_DATA)
    if "text" in parameters:
        return [Piece(parameters["text"])]
    try:
        data = json.loads(parameters["data"])
    except (ValueError, RecursionError) as error:
        raise BadRequestError(_BAD_DATA) from error
    match data:
        case {"annotation": list(items)} if "text" not in data:
            return [_piece(item) for item in items]
        case {"text": str()} if "annotation" not in data:
            return [_piece(data)]
    raise BadRequestError(_BAD_DATA)


def _listed(parameters: Mapping[str, str], name: str) -> list[str]:
    return parameters.get(name, "").replace(",", " ").split()


def _choice(parameters: Mapping[str, str], name: str, choices: list[str]) -> str:
    """The first choice is the default."""
    if (chosen := parameters.get(name) or choices[0]) not in choices:
        raise BadRequestError(_BAD_CHOICE.filled(name=name, choices=", ".join(choices)))
    return chosen


def _detected(text: str, preferred: list[str]) -> str:
    sample = text.lstrip()[:SCRIPT_SAMPLE]
    if HAN.search(sample):
        return "zh-TW" if script_of(sample).traditional else "zh-CN"
    return next((code for code in preferred if code in LANGUAGES and code[:2] == "en"), "en-US")


def _language(asked: str, detected: str) -> str:
    if asked == "auto":
        return detected
    if asked.lower().partition("-")[0] not in ("zh", "en"):
        raise BadRequestError(_BAD_LANGUAGE)
    return next((code for code in LANGUAGES if code.lower() == asked.lower()), language_of(asked))


def _named_rules(parameters: Mapping[str, str], state: str) -> set[str]:
    """Those that are `enabled` or `disabled`. Clients also name LanguageTool's own rules."""
    rules, categories = (_listed(parameters, state + kind) for kind in ("Rules", "Categories"))
    return {rule for rule in RULES if rule in rules or category_of(rule) in categories}


def _wanted_rules(parameters: Mapping[str, str]) -> set[str]:
    wanted = _MODES[_choice(parameters, "mode", list(_MODES))]
    if parameters.get("enabledOnly", "").lower() in ("true", "yes"):
        if not parameters.get("enabledRules") and not parameters.get("enabledCategories"):
            raise BadRequestError(_NOTHING_ENABLED)
        wanted = wanted & _named_rules(parameters, "enabled")
    return wanted - _named_rules(parameters, "disabled")


def _settings(parameters: Mapping[str, str], language: str) -> Settings:
    settings = current_settings(language_of(parameters.get("motherTongue") or language))
    if _choice(parameters, "level", ["default", "picky"]) == "picky":
        settings = replace(settings, profile="thorough")
    return settings.under({"rules": dict.fromkeys(_named_rules(parameters, "enabled"), True)})


def read_request(form: bytes) -> CheckRequest:
    parameters = _parameters(form)
    text = AnnotatedText(_pieces(parameters))
    check_length(text.visible)
    detected = _detected(text.visible, _listed(parameters, "preferredVariants"))
    language = _language(parameters.get("language", ""), detected)
    settings = _settings(parameters, language)
    return CheckRequest(text, language, detected, settings, _wanted_rules(parameters))
