"""The page that explains the rules, which ships with the package."""

import re
from importlib.resources import files
from pathlib import Path

PAGE = Path(str(files("zici") / "rules.md"))


def section(name: str) -> str:
    """The Markdown under a rule's heading."""
    page = PAGE.read_text(encoding="utf-8")
    return re.split(r"^## ", page.partition(f"## {name}\n")[2], flags=re.MULTILINE)[0].strip()
