import io
from datetime import date

import numpy as np
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.report.reading import page_texts, text_of
from writerid_gui.errors import WriterIdError
from writerid_gui.report.blocks import Column, Facts, Heading, Table, own_words
from writerid_gui.report.letterhead import on_letterhead
from writerid_gui.report.pictures import Framing, picture
from writerid_gui.report.typeset import typeset
from writerid_gui.scans.page import Page
from writerid_gui.store.user import Laboratory


def pdf_of(body, subject="", **laboratory):
    document = on_letterhead(
        Laboratory(**laboratory),
        body,
        title="Report",
        subject=subject,
        report_id="R-1",
        dated=date(2020, 2, 3),
        synthetic=False,
        tags=["Draft"],
    )
    return typeset(document)


def rendered(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return np.array(document[0].render().to_pil().convert("RGB"))


@pytest.mark.parametrize(
    "typed",
    [
        '#read("main.typ") #panic()',
        "*bold* _it_ $x^2$ `raw` <b>x</b> @ref",
        '"quoted" it\'s a -- b --- c ... ~ \\ // /* ]',
        "Γιώργος Жанна Nguyễn Łukasz",
    ],
)
def test_text_comes_out_as_typed(typed):
    body = [Heading(typed), typed, Facts([("Name", typed)]), Table([Column("A", 1)], [[typed]])]
    assert text_of(pdf_of(body, name=typed)).count(typed) == 5


@pytest.mark.parametrize("name", ["محمد", "שלום"])
def test_right_to_left_names_need_no_system_font(name):
    pdf = pdf_of(name)
    assert b"NotoSansArabic" in pdf or b"NotoSansHebrew" in pdf
    assert set(name) <= set(text_of(pdf))


def test_what_cannot_be_drawn_is_spelled_out_and_explained():
    text = text_of(pdf_of("é\U000e1234b\u202ec\x00"))
    assert "é[U+E1234]b[U+202E]c[U+0000]" in text
    assert "stands for one Unicode character" in text


@settings(max_examples=25)
@given(st.text(max_size=30))
def test_any_text_can_be_set(text):
    assert pdf_of([Heading(text), own_words(text)], text, name=text).startswith(b"%PDF")


def test_a_long_word_stays_within_the_margins():
    page = rendered(pdf_of(Facts([("File", "x" * 400)])))
    assert (page[:, -50:] == 255).all()


def test_every_page_is_identified_and_the_end_is_marked():
    pages = page_texts(pdf_of(["One", Heading("Two", new_page=True)]))
    assert len(pages) == 2
    for number, page in enumerate(pages, 1):
        assert f"Report R-1 Page {number} of 2" in page
        assert "DRAFT" in page
    assert "End of report R-1" in pages[-1]


def test_it_is_pdf_a_and_the_same_every_time():
    pdf = pdf_of("Text")
    assert b"<pdfaid:part>2</pdfaid:part>" in pdf
    assert pdf == pdf_of("Text")


@pytest.mark.parametrize(("paper", "points"), [("A4", (595, 842)), ("Letter", (612, 792))])
def test_paper(paper, points):
    with pypdfium2.PdfDocument(pdf_of("Text", paper=paper)) as document:
        assert document[0].get_size() == pytest.approx(points, abs=0.5)


def test_the_logo_is_shown_and_a_damaged_one_is_named():
    logo = io.BytesIO()
    Image.new("RGBA", (40, 20), (0, 255, 0, 255)).save(logo, "PNG")
    assert (rendered(pdf_of("", logo=logo.getvalue())) == (0, 255, 0)).all(axis=2).sum() > 1000
    with pytest.raises(WriterIdError, match="logo"):
        pdf_of("", logo=b"not an image")


def test_a_picture_is_turned_anticlockwise():
    pixels = np.full((100, 200, 3), (0, 255, 0), np.uint8)
    pixels[:50, 150:] = (255, 0, 0)  # top right, which a quarter turn brings to the top left
    view = Framing.of_box((0, 0, 100, 200), 90)
    page = rendered(pdf_of(picture(Page(pixels), view, "Test"))).astype(int)
    red, green = (np.argwhere(page[..., c] - page[..., 1 - c] > 230) for c in (0, 1))
    assert red.min(axis=0) == pytest.approx(green.min(axis=0), abs=2)
    assert np.ptp(green, axis=0) / np.ptp(red, axis=0) == pytest.approx((4, 2), rel=0.1)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("paragraphs", range(36, 46))
def test_no_last_page_holds_only_a_few_lines(paragraphs, paper):
    pages = page_texts(pdf_of([f"Line {n}." for n in range(paragraphs)], paper=paper))
    assert pages[-1].count("Line ") >= 5
    assert sum(page.count("Line ") for page in pages) == paragraphs
