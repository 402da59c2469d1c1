import random

import pytest

from reading import read
from zici.prose import SYNTAXES, blocks, markdown, mask
from zici.prose.blocks import Memory
from zici.prose.marks import BREAK, UNREAD
from zici.prose.sentences import LONGEST, Sentences, sentences

LONG = "这一行文字的长度已经超过了人们折行时会用的最小宽度"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("syntax", ["text", "markdown"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("你好。“再见！”好", ["你好。", "“再见！”", "好"]),
        ("It costs 3.5 euros. Really?", ["It costs 3.5 euros.", "Really?"]),
        ("标题\n正文", ["标题", "正文"]),
        (f"{LONG}\n所以接着读。", [f"{LONG}所以接着读。"]),
        (f"{LONG}\n\n另起一段。", [LONG, "另起一段。"]),
        (f"{'word ' * 9}strong\nrain", [f"{'word ' * 9}strong rain"]),
        ("运行 `代码` 即可", ["运行 □ 即可"]),
        ("当 $x>0$ 时", ["当 □ 时"]),
        ("It costs $5 or $6 now", ["It costs $5 or $6 now"]),
        ("价格是$5，后来花了$10。", ["价格是$5，后来花了$10。"]),
        ("见 docs/说明.md 和 {{< 图 >}}{% 标签 %}", ["见 □ 和 □□"]),
        ("见https://example.com/路径?q=1，或 me@example.com", ["见□，或 □"]),
        ("前\n\n```\n代码\n\n代码\n```\n后", ["前", "后"]),
        ("前\n\n$$\n公式\n$$\n\n后", ["前", "□", "后"]),
        ("---\ntitle: 标题\nslug: 地址\n---\n正文", ["标题", "正文"]),
        ("\ufeff---\ndescription: >\n  摘要\ntags: [标签]\n---\n正文", ["摘要", "正文"]),
    ],
)
def test_both_syntaxes(text, expected, syntax, line_end):
    assert read(text.replace("\n", line_end), syntax) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# 标题 {#锚点}\n正文", ["标题", "正文"]),
        ("很**高**兴", ["很高兴"]),
        ("Tom &amp; I \\* 2", ["Tom & I * 2"]),
        ('见[说明](路径 "提示")和[文档][引用]\n\n[引用]: 路径', ["见说明和文档"]),
        ("见[引用]和[[页面]]和<https://a.b>\n\n[引用]: 路径", ["见□和□和□"]),
        ("前![图片](路径)后", ["前", "图片", "后"]),
        ("- 甲\n- [x] 乙\n  1. 丙", ["甲", "乙", "丙"]),
        ("| 甲 | 乙 |\n|---|---|\n| 丙 | 丁 |", ["甲", "乙", "丙", "丁"]),
        (f"> {LONG}\n> 接着读", [f"{LONG}接着读"]),
        ("前\n\n    代码\n\n~~~\n没有结束的代码", ["前"]),
        ("用<code>代码</code>和<b>粗体</b><br>下一行<!-- 注释 -->", ["用□和粗体", "下一行"]),
        ("+++\ntitle = '标题'\n+++\n正文[^1]继续\n\n[^1]: 脚注", ["标题", "正文继续", "脚注"]),
    ],
)
def test_markdown(text, expected):
    assert read(text, "markdown") == expected


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_masking_keeps_every_offset(syntax):
    pieces = [
        *"字a😀*_`$[]()<>#|-~\\!。.\t \n\r\0\ud800\ufeff",
        "\r\n",
        "```",
        "$$",
        "\n\n",
        "---\n",
    ]
    pieces += ["<code>", "</code>", "http://", "[^1]", "[[", "]]", "    ", "> ", LONG]
    pieces += [
        *"{}%&;/'\"=+:\f\u2028",
        "\\emph{",
        "\\begin{a}",
        "<!--",
        "-->",
        "&#",
        "/*",
        "*/",
        "//",
    ]
    pieces += ['"""', ".. ", "::", ".. note:: ", "+--+\n", "== ==\n", "zici: off", "zici: ignore"]
    chance = random.Random(3)
    for _ in range(600 if SYNTAXES[syntax].grammar else 2000):
        text = "".join(chance.choices(pieces, k=chance.randint(0, 25)))
        masked = mask(text, syntax)
        assert len(masked) == len(text) and UNREAD not in masked, text
        assert all(a == b for a, b in zip(text, masked, strict=True) if b in "字a😀"), text
        for start, sentence in sentences(masked):
            assert sentence and masked.startswith(sentence, start) and BREAK not in sentence


@pytest.mark.parametrize("text", ["字" * 5000, "字，" * 2500, "word " * 1000])
def test_an_endless_sentence_is_cut_and_nothing_is_lost(text):
    found = [sentence for _, sentence in sentences(text)]
    assert max(map(len, found)) <= LONGEST
    assert "".join(found).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize("syntax", ["text", "markdown", "html", "latex", "rst", "python"])
def test_an_edited_text_reads_as_a_new_one(monkeypatch, syntax):
    monkeypatch.setattr(blocks, "PART", 10)
    pieces = ["正文。", "Some text. ", "\n", "\n\n", "```\n", "<!--", "-->", "<p>", "</p>", "<pre>"]
    pieces += [
        "[名]",
        "\n\n[名]: 路径\n",
        "[^1]",
        "\n\n[^1]: 注",
        "- ",
        "    ",
        "$$",
        "# ",
        "---\n",
    ]
    chance, memory, text = random.Random(8), Memory(), ""
    for _ in range(400):
        at = chance.randint(0, len(text))
        text = text[:at] + chance.choice(pieces) + text[at + chance.randint(0, len(text) // 12) :]
        masked = mask(text, syntax, memory)
        kept = Sentences(masked, memory)
        assert masked == mask(text, syntax), text
        assert kept.among(kept.distinct) == list(sentences(masked)), text


@pytest.mark.parametrize("syntax", ["markdown", "html", "text"])
def test_a_text_in_parts_reads_as_it_does_whole(monkeypatch, syntax):
    pieces = [
        "正文。",
        "甲",
        "\n",
        "\n\n",
        "\n\n",
        "```\n",
        "~~~",
        "\n- ",
        "\n> ",
        "    ",
        "# ",
        "**",
    ]
    pieces += [
        "[名]",
        "\n\n[名]: 路径\n\n",
        "|甲|\n|-|\n",
        "\r\n",
        "<!--",
        "-->",
        "<pre>",
        "</pre>",
    ]
    pieces += ["</p>", "</div>", "<script>", "</script>", "<a b='</p>'>", "<code>"] * (
        syntax == "html"
    )
    chance = random.Random(9)
    texts = ["".join(chance.choices(pieces, k=chance.randint(1, 25))) for _ in range(1500)]
    whole = [read(text, syntax) for text in texts]
    monkeypatch.setattr(blocks, "PART", 0)
    for text, found in zip(texts, whole, strict=True):
        assert found == read(text, syntax), text


def test_an_edit_parses_only_its_own_part(monkeypatch):
    text = (
        "".join(f"第{n}段，见[说明]。\n\n```\n代码\n\n代码\n```\n\n" for n in range(2000))
        + "[说明]: a"
    )
    memory, parsed, real = Memory(), [], markdown._pieces
    mask(text, "markdown", memory)
    monkeypatch.setattr(
        markdown, "_pieces", lambda source, last: parsed.append(source) or real(source, last)
    )
    mask(text.replace("第100段", "第一百零段"), "markdown", memory)
    assert "一百".encode() in parsed[0] and len(b"".join(parsed).decode()) < len(text) / 10
