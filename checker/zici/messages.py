"""Reasons in words."""

from zici.findings import Reason

_SLIP = "“{written}” may be a slip for “{meant}”"
_MESSAGES = {
    "same-sound": f"{_SLIP}, which sounds the same.",
    "similar-sound": f"{_SLIP}, which sounds similar.",
    "similar-shape": f"{_SLIP}, which looks similar.",
    "often-confused": f"{_SLIP}, which writers confuse with it.",
    "fits-better": f"{_SLIP}, which fits far better here.",
    "de-的": f"{_SLIP}: 的 comes before a noun, or ends a phrase.",
    "de-地": f"{_SLIP}: 地 comes before a verb, and says how it is done.",
    "de-得": f"{_SLIP}: 得 follows a verb or adjective, and leads to its degree or result.",
    "improbable": "“{written}” is improbable here.",
    "unusual-pair": "“{written}” is unusual. "
    "The reference corpus has “{meant}” {better}, and this {own}.",
}


def _times(count: int) -> str:
    return {0: "never", 1: "once"}.get(count, f"{count:,} times")


def message(reason: Reason) -> str:
    own, better = map(_times, reason.counts)
    return _MESSAGES[reason.kind].format(**reason._asdict(), own=own, better=better)
