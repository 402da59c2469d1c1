"""LaTeX: running text, headings, captions and notes. An unknown command is opaque."""

import re
from collections.abc import Iterator
from typing import Any

from pylatexenc import latexwalker, macrospec

from zici.prose import directives
from zici.prose.blocks import Memory, by_blocks
from zici.prose.literals import as_object, mask_literals
from zici.prose.marks import BREAK, OBJECT
from zici.prose.readings import Reading, assemble
from zici.prose.wraps import join_lines

_BOUNDARY = re.compile(r"(\r?\n[ \t]*\r?\n\s*)")
#: Commands whose last argument is part of the sentence, and commands that leave no trace in it.
_STYLE = re.compile(
    r"text(bf|it|sc|rm|sf|sl|up|md|normal|color)?|emph|u(nder)?line|uwave|mbox|hl|alert|href"
    r"|CJKunder\w+"
)
_SILENT = re.compile(
    r"label|index|color|(bf|md)series|(it|sl|sc|up)shape|(rm|sf)family|bf|it|em|small|[Ll]arge"
    r"|songti|heiti|kaishu|fangsong|noindent|relax|protect|[-/@!]"
)
#: Commands that end a sentence. The last argument of the first kind is prose of its own.
_BLOCK = re.compile(
    r"part|chapter|(sub)*(section|paragraph|title|caption)|frametitle|footnote(text)?|thanks"
)
_BREAKING = re.compile(r"item|par|newline|\\|begin|end|maketitle|(new|clear)page")
#: Another command's argument is checked if it reads like prose, unless it is a key, path or code.
_PROSE = re.compile(r"[，。；！？]|[\u4e00-\u9fff]{4}|(?:\b[a-z]+ ){4}")
_LITERAL = re.compile(
    r"ref|cite|input|include|graphics|bib|gls|font|author|code|tt$|mint|^def|^use"
)
#: What TeX does not read in the usual way, or may span paragraphs, is masked before parsing.
_VERBATIM = re.compile(
    r"""
      \\begin\{(?P<block>(?:\w*(?:[Vv]erbatim|[Ll]isting|[Cc]ode)|minted|comment|tikzpicture|thebibliography
        |algorithmic|filecontents|equation|eqnarray|align|alignat|gather|multline|(?:display)?math
      )\*?)\}.*?(?:\\end\{(?P=block)\}|\Z)
    | \\(?:verb|lstinline)\*?(?:\{[^}\n]*\}|(?P<edge>[^\w\s])[^\n]*?(?P=edge))
    | \\iffalse\b.*?(?:\\fi\b|\Z)
    | [<>]\{\$\}  # a table's column of math
    | \\(?:url|path)\{[^}\n]*\}
    | (?<=\\href\{)[^}\n]+
    | (?P<kept>\\(?!href)[^\n]|%[^\n]*)
    """,
    re.VERBOSE | re.DOTALL,
)
_CONTEXT = macrospec.LatexContextDb()
_CONTEXT.set_unknown_macro_spec(macrospec.MacroSpec(""))
_CONTEXT.set_unknown_environment_spec(macrospec.EnvironmentSpec(""))
_OPTIONS = re.compile(r"\*?(?:\[[^\]\n]{0,400}\])++|\*")
_ESCAPED = str.maketrans(",$", " ＄")  # a dollar sign that is not taken for math
_SPECIAL = str.maketrans({"~": " ", "&": BREAK, "`": "'"})
#: A document is parsed a paragraph at a time, so these are put in capitals to pass as commands.
_ENVIRONMENT = re.compile(r"\\(begin|end)(?=\s*\{)")


def _arguments(nodes: list[Any], at: int, after: int, source: str) -> tuple[list[Any], int, int]:
    """The groups that follow a command, the index of the next node, and the offset after them."""
    groups: list[Any] = []
    while True:
        if options := _OPTIONS.match(source, after):
            if _PROSE.search(options[0]) and not re.search("[=\\\\$]", options[0]):
                start, end = options.span()
                words = latexwalker.LatexCharsNode("", pos=start, len=end - start)
                groups.append(latexwalker.LatexGroupNode([words], pos=start, len=end - start))
            after = options.end()
        while at < len(nodes) and nodes[at].pos + nodes[at].len <= after:
            at += 1
        is_group = at < len(nodes) and isinstance(nodes[at], latexwalker.LatexGroupNode)
        if not is_group or nodes[at].pos != after:
            return groups, at, after
        groups.append(nodes[at])
        after += nodes[at].len


def _command(node: Any, groups: list[Any], source: str) -> Iterator[Reading]:
    name, start = node.macroname, node.pos
    if _STYLE.fullmatch(name):
        # Any further group only happens to follow it.
        for group in groups[name in ("textcolor", "href") :]:
            yield from _readings(group.nodelist, source)
    elif not _SILENT.fullmatch(name):
        block = _BLOCK.fullmatch(name)
        escaped = name.translate(_ESCAPED) if len(name) == 1 and name in "%&$#_{} ," else OBJECT
        yield start, start + 1, BREAK if block or _BREAKING.fullmatch(name.lower()) else escaped
        if name.isalpha() and not groups and node.macro_post_space:
            yield start + 1, start + 2, " "
        if _LITERAL.search(name.lower()):
            return
        for group in groups:
            end = group.pos + group.len
            if (block and group is groups[-1]) or _PROSE.search(source, group.pos, end):
                yield group.pos, group.pos, BREAK
                yield from _readings(group.nodelist, source)
                yield end, end, BREAK


def _readings(nodes: list[Any], source: str) -> Iterator[Reading]:
    at = after = 0
    while at < len(nodes):
        node, at = nodes[at], at + 1
        start, end = max(node.pos, after), node.pos + node.len
        if isinstance(node, latexwalker.LatexCharsNode):
            yield start, end, source[start:end].translate(_SPECIAL)
        elif isinstance(node, latexwalker.LatexCommentNode):
            yield start, end, directives.mark(node.comment)
        elif isinstance(node, latexwalker.LatexGroupNode):
            yield from _readings(node.nodelist, source)
        elif isinstance(node, latexwalker.LatexMacroNode):
            groups, at, after = _arguments(nodes, at, end, source)
            yield from _command(node, groups, source)
        else:
            yield start, end, OBJECT


def _paragraph(text: str) -> str:
    source = _ENVIRONMENT.sub(lambda match: match[0].upper(), text)
    nodes = latexwalker.LatexWalker(source, _CONTEXT).get_latex_nodes()[0]
    return mask_literals(join_lines(assemble(source, _readings(nodes, source))))


def mask(text: str, memory: Memory) -> str:
    text = _VERBATIM.sub(lambda match: match["kept"] or as_object(len(match[0])), text)
    return by_blocks(text, _BOUNDARY, memory.of(_paragraph))


def write(source: str, at: int, old: str, new: str) -> str | None:
    return None if re.search(r"[\\~^]", new) else re.sub("[%&$#_{}]", r"\\\g<0>", new)
