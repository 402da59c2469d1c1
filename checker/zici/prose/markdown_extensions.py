"""What site generators add to Markdown, rewritten at the same length as plain CommonMark."""

import re

from zici.prose.literals import as_object
from zici.prose.marks import BREAK

#: Math is left to `mask_literals`, because the parser takes two prices for its delimiters. Only
#: blocks are masked beforehand, so that their lines are not read as lists or headings.
_MATH_BLOCK = re.compile(r"^ *(?:\$\$\s*\n[^$]+\n *\$\$|\\\[\s*\n.{1,2000}?\n *\\\])", re.M | re.S)
#: MkDocs' admonitions and tabs, and definitions. Their text is indented as a list item's is.
_INDENTING = re.compile(
    r"""^(?P<margin>[ \t>]*+)
    (?: (?:!!!|\?\?\?\+?) [ ]*+\w[\w -]*+ | ===[!+]{0,2}[ ]++(?=") | :[ ]{3}(?P<term>) )
    (?:"(?P<title>[^\r\n]*)")?""",
    re.MULTILINE | re.VERBOSE,
)
#: The line that opens or closes a fence. MyST and Obsidian fence their admonitions too.
_FENCE = re.compile(r"^[ \t>]*+(?P<fence>`{3,}+|~{3,}+)(?P<info>[^`\n]*)$", re.MULTILINE)
_ADMONITION = re.compile(
    r"""ad-\w+ | \{(?:figure|grid|tab-set|version\w+|deprecated)\}
    | (?P<titled>\{(?:admonition|attention|caution|danger|error|hint|important|note|seealso|tip
        |warning|card|dropdown|epigraph|grid-item-card|margin|sidebar|tab|tab-item|topic
        |(?:list-)?table)\})""",
    re.VERBOSE,
)
#: Code and lists of pages, fenced with colons.
_COLON_CODE = re.compile(
    r"^[ \t]*+:::++[ {]*+(?:(?:source)?code(?:-block|-cell)?|toctree|math|mermaid|raw|eval-rst)"
    r"(?![\w-])(?:[^:]|:(?!::))*+:::+",
    re.MULTILINE,
)
#: Code comes first, because a page about templates shows their tags in it.
_TEMPLATE_TAG = re.compile(
    r"^```(?:[^`]|`(?!``))*+```|`[^`\n]+`"
    r"|(?:\{%-?|\{\{[<%])\s*(?P<end>end|/\s*)?(?P<name>[\w-]+)[^{}]*+\}+",
    re.MULTILINE,
)
_CODE_TAGS = re.compile(r"highlight|code.*|comment|mermaid|math|katex|plantuml|graphviz")


def _as_list_item(match: re.Match[str]) -> str:
    if match["term"] is not None:
        return match[0].replace(":", "-", 1)
    opener = f"{match['margin']}-   "
    if match["title"] is None:
        return opener.ljust(len(match[0]), BREAK)
    return opener.ljust(match.start("title") - match.start(), BREAK) + match["title"] + BREAK


def _unfence_admonitions(text: str) -> str:
    pieces, at = [], 0
    open_fences: list[tuple[str, bool]] = []  # each with whether it holds prose
    for line in _FENCE.finditer(text):
        fence, info = line["fence"], line["info"].strip()
        admonition = None
        if open_fences and not info and fence.startswith(open_fences[-1][0]):
            holds_prose = open_fences.pop()[1]
        elif open_fences and not open_fences[-1][1]:
            continue
        else:
            holds_prose = bool(admonition := _ADMONITION.match(info))
            open_fences.append((fence, holds_prose))
        if holds_prose:
            titled = admonition and admonition["titled"]
            title = line["info"].partition("}")[2] if titled else ""
            # A title is read as a heading, which ends with its line.
            opener = "#" if title.strip() else ""
            width = line.end() - line.start("fence") - len(title)
            pieces += [text[at : line.start("fence")], opener.ljust(width), title]
            at = line.end()
    return "".join(pieces) + text[at:]


def template_blocks(text: str) -> list[tuple[str, int, int]]:
    """The name and the span of what stands between each pair of Liquid or Hugo tags."""
    opened: dict[str, int] = {}
    blocks = []
    for tag in _TEMPLATE_TAG.finditer(text):
        if not tag["name"]:
            continue
        if not tag["end"]:
            opened[tag["name"]] = tag.end()
        elif tag["name"] in opened:
            blocks.append((tag["name"], opened.pop(tag["name"]), tag.start()))
    return blocks


def _hide_template_code(text: str) -> str:
    pieces, at = [], 0
    for name, start, end in template_blocks(text):
        if _CODE_TAGS.fullmatch(name) and start >= at:
            pieces += [text[at:start], BREAK * (end - start)]
            at = end
    return "".join(pieces) + text[at:]


def _has_any(text: str, *marks: str) -> bool:
    """Looking for one character is many times quicker than for several, and mostly settles it."""
    return any(all(character in text for character in mark) and mark in text for mark in marks)


def whole_page(text: str) -> str:
    """Rewrite the constructs that may span blank lines. Most pages have none."""
    if _has_any(text, "$$", "\\["):
        text = _MATH_BLOCK.sub(lambda match: as_object(len(match[0])), text)
    if _has_any(text, "{%", "{{<"):
        text = _hide_template_code(text)
    if _has_any(text, ":::"):
        text = _COLON_CODE.sub(lambda match: BREAK * len(match[0]), text)
    if _has_any(text, "``{", "~~{", "``ad-"):
        text = _unfence_admonitions(text)
    return text


def part(text: str) -> str:
    """Rewrite those that end at the first line that is not indented."""
    return _INDENTING.sub(_as_list_item, text)
