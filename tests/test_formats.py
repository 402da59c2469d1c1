"""What each format reads as prose, and the directives in its comments."""

import pytest

from reading import corrected, read
from zici import Checker, IncompleteError
from zici.engine.checker import Check
from zici.prose import SYNTAXES

LONG = "这一行文字的长度已经超过了人们折行时会用的最小宽度"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("syntax", "text", "expected"),
    [
        (
            "text",
            "我今天很高\n兴。\n通知\n明天上午九点开会。",
            ["我今天很高兴。", "通知", "明天上午九点开会。"],
        ),
        ("text", "The strong\nrain fell.\nTitle\nBody", ["The strong rain fell.", "Title", "Body"]),
        ("markdown", "我很高\n兴地去了学校，然后回家。", ["我很高兴地去了学校，然后回家。"]),
        ("latex", "\\section*{标题}\\label{键}\n很\\textbf{高}\n兴", ["标题", "很高兴"]),
        ("latex", "见$x$和\\cite[页]{键}，% 注释\n及 50\\%", ["见□和□，及 50%"]),
        ("latex", "{\\bfseries 甲}\\textcolor{红}{乙}\\href{a%20路径}{丙}\\url{a%路}", ["甲乙丙□"]),
        ("latex", "前\\verb|代码%|后\n\\begin{verbatim}\n代\n\n码\n\\end{verbatim}", ["前□后□"]),
        ("latex", "% \\begin{verbatim}\n正文\\[公式\\]", ["正文□"]),
        ("latex", "\\begin{itemize}\n\\item[标] 甲\n\n\\item 乙\\end{itemize}", ["甲", "乙"]),
        ("latex", "\\begin{tabular}{ll}甲 & 乙\\\\ 丙\\end{tabular}", ["甲", "乙", "丙"]),
        (
            "latex",
            "\\mine{键}\\mine{这是，一句话}正文\\footnote{脚注}",
            ["□□", "这是，一句话", "正文", "脚注"],
        ),
        ("latex", "没有结束的$公式\n\n下一段", ["没有结束的□", "下一段"]),
        ("latex", "A \\emph{strong}\nrain~in \\LaTeX now", ["A strong rain in □ now"]),
        (
            "rst",
            "标题\n====\n\n很\\ **高**\\ 兴\n见 ``代码`` 和 :ref:`键`",
            ["标题", "很高兴见 □ 和 □"],
        ),
        ("rst", "见 `文字 <http://a>`_ 和 `名字`_\n\n.. _名字: 路径", ["见 文字 和 □"]),
        (
            "rst",
            "例如::\n\n    代码\n\n.. code-block:: c\n\n   代码\n\n.. 注释\n\n后",
            ["例如:", "后"],
        ),
        (
            "rst",
            ".. note:: 注意\n   这里\n\n   - 项目\n\n.. seealso::\n\n   另见",
            ["注意这里", "项目", "另见"],
        ),
        (
            "rst",
            "+----+----+\n| 甲 | 乙 |\n+----+----+\n\n== ==\n丙 丁\n== ==",
            ["甲", "乙", "丙", "丁"],
        ),
        ("rst", "A *strong*\nrain\n\n>>> 代码\n\n.. include:: /etc/hostname", ["A strong rain"]),
        (
            "html",
            "<title>标题</title><p class='类'>很<b>高</b>\n  兴<p>乙<br>丙",
            ["标题", "很高兴", "乙", "丙"],
        ),
        (
            "html",
            "<script>代码</script><pre><b>代</b>码</pre>用<code>代码</code><!-- 注释 -->",
            ["用□"],
        ),
        ("html", "Tom &amp; I, a < b &#x597d; AT&T &# 好", ["Tom & I, a < b 好 AT&T &  好"]),
        ("html", "<![if x]><ruby>汉<rt>音</ruby>字<![endif]>", ["汉字"]),
        (
            "gitcommit",
            "标题\n\n正文\n# 注释\nSigned-off-by: 名字\n# --- >8 ---\n差异",
            ["标题", "正文"],
        ),
        (
            "python",
            f'# {LONG}\n# 接着读\n#\n# 另起\nx = "# 字符串"  # 行尾',
            [f"{LONG}接着读", "另起", "行尾"],
        ),
        (
            "python",
            '#!/a\n"""模块"""\ndef f():\n  """函数\n\n  >>> 代码\n  输出\n  """\n  "不是"',
            ["/a", "模块", "函数"],
        ),
        (
            "javascript",
            f"/** {LONG}\n * 接着读\n * @param 甲 */ x = '// 否' /*乙*/",
            [f"{LONG}接着读", "@param 甲", "乙"],
        ),
        ("rust", "/// 甲\n/// ```\n/// 代码\n/// ```\nfn f() {} /* 乙 */", ["甲", "乙"]),
        ("lua", "-- 甲\nx = '-- 否' --[[乙]]", ["甲", "乙"]),
        ("php", "<?php // 甲\n$x = '# 否'; # 乙", ["甲", "乙"]),
        *[(s, '# 甲\nx="# 否" # 乙', ["甲", "乙"]) for s in ("ruby", "shell")],
        *[
            (s, "// 甲\nclass A { /* 乙 */ }\n", ["甲", "乙"])
            for s in ("typescript", "tsx", "cpp", "csharp", "java", "kotlin", "swift", "go")
        ],
    ],
)
def test_what_is_prose(syntax, text, expected, line_end):
    assert read(text.replace("\n", line_end), syntax) == expected


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("latex", "我今天很\\textbf{高}\n\\emph{心}。The \\emph{strong} rain fell."),
        ("html", "<p>我今天很<b>高</b>\n<i>心</i>。The <i>strong</i> rain fell.</p>"),
        ("rst", "- 我今天很\\ **高**\n  心。The *strong* rain fell."),
        ("python", "# 我今天很高\n# 心。\n#\n# The strong\n# rain fell.\nx = 1"),
        ("java", "/* 我今天很高\n * 心。The strong\n * rain fell. */"),
        ("gitcommit", "我今天很高\n心。\n\nThe strong\nrain fell."),
    ],
)
def test_a_fix_keeps_markup_and_wraps(check, syntax, text):
    assert corrected(text, check(text, syntax)) == text.replace("心", "兴").replace(
        "strong", "heavy"
    )


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        (f"The politic parties met\n{'=' * 24}\n", False),
        (f"The politic parties met\n{'=' * 25}\n", True),
        (f"+{'-' * 25}+\n| The politic parties met |\n+{'-' * 25}+", False),
        (f"=== {'=' * 23}\na   The politic parties met\n=== {'=' * 23}", False),
    ],
)
def test_a_fix_never_breaks_a_title_or_table_in_rst(check, text, offered):
    (finding,) = check(text, "rst")
    assert ("political parties" in finding.replacements) == offered


COMMENTS = {
    "text": "{}",
    "markdown": "<!-- {} -->",
    "html": "<!-- {} --><p>",
    "latex": "% {}",
    "rst": ".. {}",
    "gitcommit": "# {}",
}


@pytest.mark.parametrize("syntax", [*COMMENTS, "python", "go"])
def test_directives(syntax):
    code = {"python": "# {}", "go": "// {}"}.get(syntax)
    lines = ["甲。", "zici: ignore", "乙。", "丙。", "zici: off", "丁。", "戊。", "zici: on"]
    lines += ["己。", "zici: off", "庚。"]
    text = "\n\n".join(
        (code or (COMMENTS[syntax] if "zici" in line else "{}")).format(line) for line in lines
    )
    assert read(text, syntax) == ["甲。", "丙。", "己。"]


@pytest.mark.parametrize("syntax", ["text", "markdown", "html", "latex"])
def test_ignore_after_prose_is_for_its_own_line(syntax):
    assert read(f"甲。\n乙。 {COMMENTS[syntax].format('zici: ignore')}\n丙。", syntax) == [
        "甲。",
        "丙。",
    ]


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("markdown", "`<!-- zici: off -->`\n\n```\n<!-- zici: off -->\n```\n\n正文"),
        ("rst", "::\n\n    .. zici: off\n\n正文"),
        ("python", 'x = "# zici: off"\n# 正文'),
        ("text", "Write zici: off to stop.\n\n正文"),
        ("text", "\ufdd1\n\n正文"),
    ],
)
def test_a_directive_counts_only_in_a_comment(syntax, text):
    assert read(text, syntax)[-1] == "正文"


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_deep_nesting_is_read_or_refused(check, syntax):
    for opener in ("{", "<b>", "> ", "- ", "[", "(", "\\emph{"):
        try:
            assert check(opener * 1200, syntax) == []
        except IncompleteError as error:
            assert "line 1 was not checked: the markup is nested too deeply" in str(error)


@pytest.mark.parametrize(
    ("syntax", "text", "expected"),
    [
        ("latex", "\\multicolumn{2}{c}{表格里的话}\\cref{一个中文的键}", ["□", "表格里的话", "□"]),
        (
            "latex",
            "\\subfloat[小图的标题]{}\\begin{mycode}代码\\end{mycode}",
            ["□", "[小图的标题]", "□"],
        ),
        (
            "latex",
            "\\begin{tcolorbox}[colback=一种颜色, title=方框的标题, a=b]甲\\end{tcolorbox}",
            ["方框的标题", "甲"],
        ),
        ("latex", "\\tcbox[title={标题里有,逗号}]{}", ["□", "标题里有,逗号"]),
        (
            "rst",
            ".. literalinclude:: a.c\n   :name: 否\n   :caption: 甲\n\n   否\n\n乙",
            ["甲", "乙"],
        ),
        ("rst", ".. code-block:: c\n   :caption: 甲\n\n   否", ["caption", "甲"]),
        ("rst", ".. toctree::\n   :caption: 甲\n\n   否", ["甲"]),
        ("rst", "::\n\n   .. toctree::\n      :caption: 否", []),
        ("latex", "\\$5和\\$6\\iffalse 草稿\\fi", ["＄5和＄6□"]),
        ("latex", "\\begin{tabular}{>{$}c<{$}l}甲\\end{tabular}", ["甲"]),
        ("html", "<del><p>甲</p><p>乙</p></del><p>丙<sub>丁</p>戊", ["丙", "戊"]),
        ("html", "5$，正文，6$", ["5$，正文，6$"]),
        ("rst", ".. seealso:: 另见\n\n.. deprecated:: 1.0 不再使用", ["另见", "不再使用"]),
        ("go", '// x := "代码"; f("代码")', ["x :□; f□)"]),
        ("gitcommit", "标题\n#注释\n; 正文", ["标题", "; 正文"]),
        ("gitcommit", "#12 标题\n; 注释\n;\n;注释", ["#12 标题"]),
        ("markdown", "!!! note\n\n    甲\n\n        代码\n\n乙", ["甲", "乙"]),
        (
            "markdown",
            '???+ tip inline "甲"\n    乙\n\n    !!! bug\n\n        丙',
            ["甲", "乙", "丙"],
        ),
        ("markdown", '=== "甲"\n\n    乙\n\n    ```\n    代码\n    ```', ["甲", "乙"]),
        ("markdown", "甲\n:   乙\n\n    丙", ["甲", "乙", "丙"]),
        ("markdown", "````{note}\n甲\n```\n代码\n```\n````\n```{math}\n式\n```", ["甲"]),
        ("markdown", "````\n```{note}\n代码\n```\n!!! note\n````", []),
        ("markdown", "<details>\n<summary>甲</summary>\n乙\n</details>", ["甲", "乙"]),
        ("markdown", '> <p title="否">甲\n> 乙<code>否</code></p>\n\n<!-- 否 -->', ["甲乙□"]),
        ("markdown", "<pre>\n代\n\n码\n</pre>\n<script>代码</script>\n\n甲", ["甲"]),
        ("markdown", "{% highlight c %}\n代\n\n码\n{% endhighlight %}\n\n甲", ["□", "□", "甲"]),
        ("markdown", "见![[图.png]]和![[图.png|甲]]", ["见□和", "甲"]),
        ("rst", ".. tabs::\n\n   .. tab:: 甲\n      :sync: 键\n\n      乙", ["甲", "乙"]),
        ("rst", ".. function:: f()\n   :noindex:\n\n   甲\n\n.. code-tab:: c\n\n   否", ["甲"]),
        ("cpp", '#define A 1 // 甲\n#define B "http://否" // 乙\n#define C "//否"\n', ["甲", "乙"]),
        ("go", "//go:embed 文件.txt\n// 甲\nvar a string", ["甲"]),
        ("latex", "\\input 很长的文件名\n\\subfile{很长的文件名}", ["□ □"]),
        ("latex", "\\includegraphics[width=3cm] % 注\n{很长的文件名}甲", ["□甲"]),
        ("text", "见http://a.b:8080然后https://a.b/c——回来", ["见□然后□——回来"]),
        ("text", "先改$HOME再改$PATH", ["先改$HOME再改$PATH"]),
        ("text", "价格是$$。别家是$$", ["价格是$$。", "别家是$$"]),
        ("markdown", "用`{% comment %}`甲`{% endcomment %}`", ["用□甲□"]),
        (
            "markdown",
            "```{admonition} 甲\n乙\n```\n```{figure} 图.png\n丙\n```",
            ["甲", "乙", "丙"],
        ),
        ("markdown", ":::{code-block} c\n代\n\n码\n:::\n\n甲", ["甲"]),
        ("markdown", "---\n甲。\n\n---\n乙", ["甲。", "乙"]),
        ("latex", "见\\hyperref[一个中文的键]{甲}", ["见甲"]),
        ("python", 'a = "否"\n"""甲"""', ["甲"]),
        ("csharp", "/// 甲。\n/// 乙。\nclass A {} /** 丙 */", ["甲。", "乙。", "丙"]),
        ("text", "用TCP/IP以后再学node.js。", ["用TCP/IP以后再学node.js。"]),
        ("text", "见https://a.b/c然后回来，D:\\文档\\a.txt很大", ["见□然后回来，□很大"]),
        ("gitcommit", "#12 标题\n; 注释\n; --- >8 ---\n差异", ["#12 标题"]),
    ],
)
def test_prose_and_code_are_told_apart(syntax, text, expected):
    assert read(text, syntax) == expected


@pytest.mark.parametrize(
    ("syntax", "text", "table", "expected"),
    [
        ("markdown", "# 我今天很高心\n\n[见](#我今天很高心)", {}, ()),
        ("markdown", "我今天很高心\n---\n\n[见]: #我今天很高心", {}, ()),
        ("markdown", "> ## 我今天很高心\n\n[[#我今天很高心]]", {}, ()),
        ("markdown", "# 我今天很高心", {}, ("高兴",)),
        ("markdown", "---\ntitle: the end\n---", {"end": "end: 2"}, ()),
        ("markdown", "<p>a star</p>", {"star": "*"}, ()),
        ("rst", "见 `我今天很高心 <http://a.b>`_ 和 `我今天很高心`_", {}, ()),
        ("rst", ".. glossary::\n\n   我今天很高心\n      释义\n\n:term:`我今天很高心`", {}, ()),
        ("rst", "我今天很高心\n============\n\n见 `我今天很高心`_", {}, ()),
        ("markdown", "Our _web_ site.", {"web site": "website"}, ()),
        ("markdown", "a star", {"star": "*"}, ("\\*",)),
        ("latex", "ten percent", {"percent": "%"}, ("\\%",)),
        ("latex", "\\tcbox[title=这是一个标题]{}", {"一个": ","}, ()),
        ("html", "cats and dogs", {"and": "&"}, ("&amp;",)),
        ("java", "/* the end */", {"end": "*/"}, ()),
    ],
)
def test_a_fix_never_breaks_a_link_or_turns_into_markup(syntax, text, table, expected):
    (finding,) = Checker(replacements=table).check(text, syntax)
    assert finding.replacements[:1] == expected


def test_a_paragraph_of_unclosed_marks_is_refused_in_rst(check):
    with pytest.raises(IncompleteError, match="line 1 was not checked"):
        check("*甲 " * 20_000, "rst")


def test_a_long_source_file_is_read_whole():
    comments = [f"第{n}条注释。" for n in range(1500)]
    assert read("".join(f"变量 = 1  # {comment}\n" for comment in comments), "python") == comments


@pytest.mark.parametrize("syntax", COMMENTS)
@pytest.mark.parametrize(
    ("comment", "mistyped"),
    [
        *[
            (c, True)
            for c in ("zici: ingore", "zici off", "zici-ignore", "zici: disable", "zici:of")
        ],
        *[(c, False) for c in ("zici: ignore", "ZICI：OFF", "zici rocks", "zici: done")],
    ],
)
def test_a_mistyped_directive_gets_a_notice(syntax, comment, mistyped):
    notice = Check(Checker(), f"甲。\n\n{COMMENTS[syntax].format(comment)}\n\n乙。", syntax).notice
    assert ("line 3 has no directive" in str(notice)) == mistyped
