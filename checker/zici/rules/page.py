"""The page that explains the rules, which ships with the package.

`python -m zici.rules.page` renders rules.md as the web page that editors link to. That is made
ahead of time because the server writes nothing unasked.
"""

import re
from importlib.resources import files
from pathlib import Path

PAGE = Path(str(files("zici") / "rules.md"))
WEB_PAGE = Path(__file__).resolve().with_name("rules.html")

_HEAD = """<!doctype html>
<!-- Made from rules.md by `python -m zici.rules.page`. -->
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>zici's rules</title>
<style>
main { font: 15px/1.6 system-ui, sans-serif; max-width: 46em; margin: auto; padding: 0 1em 90vh; }
h2, h3 { margin-top: 2em; scroll-margin-top: 1em; }
table { border-collapse: collapse; }
th, td { border: 1px solid #8886; padding: 0.2em 0.8em; text-align: left; }
</style>
</head>
"""


def section(name: str) -> str:
    """The Markdown under a rule's heading."""
    page = PAGE.read_text(encoding="utf-8")
    return re.split(r"^## ", page.partition(f"## {name}\n")[2], flags=re.MULTILINE)[0].strip()


def rendered() -> str:
    """The web page, in which each rule's name is an anchor."""
    import pyromark

    body = pyromark.html(PAGE.read_text(encoding="utf-8"), options=pyromark.Options.ENABLE_TABLES)
    body = re.sub(r"<(h[23])>([\w-]+)<", r'<\1 id="\2">\2<', body)
    return f"{_HEAD}<body>\n<main>\n{body}</main>\n</body>\n</html>\n"


if __name__ == "__main__":
    WEB_PAGE.write_text(rendered(), encoding="utf-8", newline="\n")
