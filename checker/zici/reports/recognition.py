"""Know zici's own reports. They quote every mistake, so checking one would find them all again."""

import re
from contextlib import suppress
from pathlib import Path

from zici.rules import RULES

_CODES = "|".join(RULES)
_START = re.compile(
    rf"""<!DOCTYPE\ html>\s(?:<meta.*\s+)+<title>zici</title>  # until 0.5.0
    | <!DOCTYPE\ html>\s+<html.*\s+<meta.*\s+<meta\ name="generator"\ content="zici">
    | .+:\d+:\d+:\ (?:{_CODES})\ .*\s+.*\s+\^
    | \d+\ findings?\ in\ \d+\ files?\.\s | [检檢]查了\ \d+\ [个個].+，[发發][现現]\ \d+
    | ::\w+\ (?:file=.*,)?title=zici
    | \[\{{"path":\ .*"confidence":\ | \[\]\s*\Z
    | \{{\s*"zici-baseline"
    | \{{"\$schema":.*"name":\ "zici"
    """,
    re.VERBOSE,
)


def is_report(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return bool(_START.match(file.read(4096).decode("utf-8-sig", "replace")))
    return False
