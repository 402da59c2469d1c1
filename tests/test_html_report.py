"""`zici check --format html`, in Chromium."""

import random
import re

import pytest

from test_notebooks import notebook
from test_web_page import browser  # noqa: F401
from word_files import docx, p
from zici import Checker
from zici.files import check_data
from zici.reports.essay import essay_of
from zici.reports.recognition import is_report

SLIP, HOPE = "我今天很高心。", "我希忘你能来。"
HOSTILE = "<script>x</script> & {{ 1 }} 😀"
#: The text of some elements, without the fixes above it.
WITHOUT_FIXES = """elements => elements.map(element => {
    const copy = element.cloneNode(true);
    copy.querySelectorAll("rt").forEach(fix => fix.remove());
    return copy.textContent.trim();
})"""


@pytest.fixture
def opened(browser, run, tmp_path):  # noqa: F811
    def opened(files, *options):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        run("check", "--format", "html", "--output", "marked.html", *options, *files)
        page.goto((tmp_path / "marked.html").as_uri())
        return page

    with browser.new_page() as page:
        yield opened


def texts(page, selector):
    return page.locator(selector).evaluate_all(WITHOUT_FIXES)


def attributes(page, selector, name):
    return [element.get_attribute(name) for element in page.locator(selector).all()]


def test_a_class_gets_a_summary_and_each_essay_a_page_of_its_own(opened):
    page = opened(
        {
            "a.md": f"# 我的周末\n\n我今天很**高心**。[看](b.html) `x`\n\n```\ny\n```\n\n- {HOPE}",
            "b.docx": docx(p("我的學校"), p("我今天很高心，因為老師說我們的中文進步了。")),
            "c.ipynb": notebook(("markdown", f"*{HOPE}*"), ("code", f"x = 1  # {HOPE * 2}")),
            "d.tex": "\\section{Rain}\nThe \\emph{strong} rain fell all day.",
            "e.html": "<p>春天来了 &amp; 花开了。",
            "f.docx": b"damaged",
        }
    )
    assert texts(page, ".text h1") == ["我的周末", "我的學校", "Rain"]
    assert texts(page, "#essay1 .text p") == [f"{SLIP}看 □", HOPE]
    assert texts(page, "#essay3 .text p") == [HOPE, HOPE * 2]
    assert texts(page, "#essay4 mark")[0] == "strong rain"
    assert texts(page, "#essay5 p") == ["春天来了 & 花开了。", "No findings."]
    assert texts(page, ".text rt")[:3] == ["高兴", "希望", "高興"]
    assert attributes(page, ".text", "lang") == ["zh-Hans", "zh-Hant", "zh-Hans", "en", "zh-Hans"]
    for numbers in (".text .ring", ".notes .ring"):
        assert attributes(page, numbers, "data-number") == list("1211231")
    assert page.locator(".legend .ring").count() == 4

    rows = [" ".join(row.split()) for row in texts(page, "#summary tr:has(td)")]
    assert rows == [
        "A wrong Chinese character or word 希忘 → 希望 高心 → 高兴 高心 → 高興 3 6",
        "An English adjective and noun that seldom go together strong rain → heavy rain 1 1",
        "希忘 → 希望 2 4",
    ]
    assert page.inner_text("#summary .failure").startswith("f.docx: not a Word document")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 6

    page.click("#essay2 .text .ring")
    assert "高興 gāo xìng" in page.inner_text(":target")
    assert "(paragraph 2)" in page.inner_text(":target")


def test_a_point_of_grammar_is_shown_in_its_clause_and_with_one_fix(opened):
    essay = "教室里一共有二十本桌子。我觉得，他比我很高。"
    page = opened({"a.txt": essay, "b.txt": essay}, "--profile", "thorough")
    examples = [" ".join(row.split()) for row in texts(page, "#repeated td:first-child")]
    assert examples[0] == "…里一共有二十本桌子 → …里一共有二十张桌子"
    assert examples[1] in ("他比我很高 → 他比我高", "他比我很高 → 他比我更高")
    assert not any(" / " in note for note in texts(page, ".notes li"))


def test_one_essay_has_no_summary_and_its_text_stays_text(opened):
    name = "a & {b}, 100% 信.txt"
    page = opened({name: f"{HOSTILE}。\r\n\r\n{SLIP}\u202e"}, "--language", "zh-TW")
    assert page.title() == name and page.get_attribute("html", "lang") == "zh-TW"
    assert texts(page, ".text p") == [f"{HOSTILE}。", f"{SLIP}\ufffd"]
    assert not page.locator("#summary, script, link, [src], [href]:not([href^='#'])").count()
    assert "兩者讀音相近" in page.inner_text(".notes")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 1


def test_a_gap_and_a_deletion_have_their_marks_and_a_lesson_is_given_once(opened):
    gap = "这是一很重要的问题。"
    page = opened({"a.txt": f"{gap}这是一个很重要的的问题。{gap}"}, "--profile", "thorough")
    assert texts(page, ".text mark") == ["∧", "的", "∧"]
    assert page.locator(".text rt").all_inner_texts() == ["个", "✕", "个"]
    assert [line.split(":")[0] for line in texts(page, ".lesson")] == ["Pattern", "Example"]


@pytest.mark.parametrize("files", [{"f.docx": b"damaged"}, {"f.docx": b"damaged", "a.txt": SLIP}])
def test_a_failure_is_shown_without_a_summary_too(opened, files):
    (failure,) = texts(opened(files), ".failure")
    assert failure.startswith("f.docx: ")


def test_a_report_of_an_earlier_version_is_still_known(tmp_path):
    (path := tmp_path / "a.html").write_text("<!DOCTYPE html>\n<meta>\n<title>zici</title>")
    assert is_report(path)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.tex"])
def test_every_note_marks_what_was_written_and_no_prose_is_lost(name):
    chance, checker = random.Random(0), Checker()
    parts = [SLIP, HOPE, "The strong\nrain fell. ", "标题", "😀", " ", "\n", "\r\n", "\n\n"]
    for _ in range(30):
        text = "".join(chance.choices(parts, k=8))
        file = check_data(name, text.encode(), checker)
        essay = essay_of(file)
        pieces = [piece for paragraph in (essay.title, *essay.paragraphs) for piece in paragraph]
        assert "".join("".join(piece.text for piece in pieces).split()) == "".join(text.split())
        assert [piece.text.split() for piece in pieces if piece.note] == [
            finding.reason.written.split() for finding in file.findings
        ]
