from dataclasses import replace

import pypdfium2
import pytest
from PIL import Image

from tests.explain.chart_case import two_suspects
from writerid_gui.casework import chart_edits as edits
from writerid_gui.casework.chart import Instance, Overlay, Row, Spot
from writerid_gui.casework.chart_columns import columns_of, shown_instances
from writerid_gui.casework.items import with_items
from writerid_gui.errors import WriterIdError
from writerid_gui.jobs import Job
from writerid_gui.report.chart_annex import chart_annex
from writerid_gui.report.chart_layout import Scale, band, key
from writerid_gui.report.chart_sheet import clippings_of
from writerid_gui.workflows.cases.chart_export import export_chart
from writerid_gui.workflows.cases.chart_search import ChartSearch, studied
from writerid_gui.workflows.cases.reader import CaseReader
from writerid_gui.workflows.cases.reports import write_draft

PHRASE = (100, 480, 205, 1130)


@pytest.fixture(scope="module")
def reader(tmp_path_factory, questioned, demo_pages):
    file = two_suspects(tmp_path_factory.mktemp("case") / "case.widcase", questioned, demo_pages)
    yield CaseReader(file, None)
    file.close()


@pytest.fixture(scope="module")
def charted(reader):
    """Three suggested rows, and a whole line of writing."""
    case = reader.case_file.case
    studies = {page: studied(reader, page) for page in case.labelled_pages().values()}
    rows = ChartSearch(case, case.charting.charts[0], studies).suggested_rows(Job(), 3)
    line = studies[case.items[0].source].words.span_in((100, 0, 205, 2000)).form
    return edits.add_rows(case, 0, [*rows, Row((Instance("Q1", line),), "Line", "שלום $x$")])


def pages_of(path):
    with pypdfium2.PdfDocument(path) as document:
        texts = [" ".join(page.get_textpage().get_text_range().split()) for page in document]
        return " ".join(texts), [page.get_size() for page in document]


def test_all_are_at_one_scale_and_a_wide_form_gets_the_whole_width(charted, reader):
    chart, columns = charted.charting.charts[0], columns_of(charted)
    clippings, instances = clippings_of(charted, chart, reader), shown_instances(chart, columns)
    scale = Scale.of(instances, clippings).fitted(5, 228, instances, clippings)
    bands = [band(row, columns, clippings, scale, 228) for row in chart.rows]
    assert bands[-1].stacked and not bands[0].stacked and 1 < scale.magnification < 1.6
    for cell in (cell for one in bands for cell in one.cells):
        for placed in cell.placed:
            life = placed.cut.pixels.shape[1] * 25.4 / 300
            assert placed.area.width == pytest.approx(scale.magnification * life, rel=1e-3)
            area = placed.area
            assert cell.area.holds(area.left + area.width, area.top + area.height)
    unknown = {name: replace(one, dpi=None) for name, one in clippings.items() if name[0] == "Q1"}
    statement = Scale.of(instances, {**clippings, **unknown}).statement
    assert "except Q1" in statement and key(instances[0]) in unknown


def test_the_stated_scale_is_true_on_the_paper(charted, reader, tmp_path):
    export_chart(charted, reader, tmp_path / "chart.pdf")
    text, ((width, height),) = pages_of(tmp_path / "chart.pdf")
    assert width > height and "Case C-1" in text and "$x$" in text
    stated = float(text.split("All at ")[1].split()[0])
    with pypdfium2.PdfDocument(tmp_path / "chart.pdf") as document:
        images = document[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE], max_depth=9)
        widest = max(images, key=lambda image: image.get_px_size()[0])
        left, _, right, _ = widest.get_bounds()
        assert (right - left) / 72 == pytest.approx(
            stated * widest.get_px_size()[0] / 300, rel=0.01
        )


def test_a_long_chart_takes_several_pages_but_one_picture(charted, reader, tmp_path):
    long = edits.add_rows(charted, 0, charted.charting.charts[0].rows[:3] * 5)
    export_chart(long, reader, tmp_path / "chart.pdf")
    text, sizes = pages_of(tmp_path / "chart.pdf")
    assert text.count("A (K1)") == len(sizes) > 1
    export_chart(long, reader, tmp_path / "chart.PNG")
    with Image.open(tmp_path / "chart.PNG") as picture:
        assert picture.width == 3508 and picture.height > 2480


def test_an_export_never_replaces_a_scan(charted, reader, tmp_path, questioned):
    scan = questioned["letter"][0].read_bytes()
    (tmp_path / "letter.png").write_bytes(scan)
    for case, name in (
        (charted, "letter.png"),
        (charted, "a.jpg"),
        (reader.case_file.case, "a.pdf"),
    ):
        with pytest.raises(WriterIdError):
            export_chart(case, reader, tmp_path / name)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [scan]


def test_everything_reaches_the_report(charted, reader, tmp_path):
    assert chart_annex(reader.case_file.case, reader) == []
    case = edits.toggle_measurements(edits.with_reading(charted, "Q1", [(400, 0), (400, 300)]))
    case = edits.add_overlay(
        case, Overlay(Spot("Q1", PHRASE), Spot("Q1", PHRASE), caption="Pasted")
    )
    case = edits.add_overlay(case, Overlay(Spot("Q1", (0, 0, 40, 300)), Spot("K1.1", PHRASE)))
    write_draft(None, reader.case_file, case, tmp_path / "report.pdf")
    text, _ = pages_of(tmp_path / "report.pdf")
    for expected in ("Comparison chart", "Word spacing", "Length 1", "25.4 mm", "too exactly"):
        assert expected in text
    assert "Pasted" in text and "can no longer be made" in text


def test_a_chart_of_several_items_does_not_take_them_for_one_hand(charted, reader, tmp_path):
    two = with_items(charted, [charted.suspects[1].samples[0]])
    two = edits.add_rows(
        two, 0, [Row((Instance("Q2", two.charting.charts[0].rows[-1].instances[0].form),))]
    )
    for case, said in ((charted, False), (two, True)):
        export_chart(case, reader, out := tmp_path / f"{said}.pdf")
        assert ("need not be by one writer" in pages_of(out)[0]) == said
