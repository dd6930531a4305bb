"""The validation's tabs, each a few rows of cards."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from writerid_gui.evidence.headline import criteria, headline, unchecked_pages
from writerid_gui.evidence.metrics import TOP
from writerid_gui.evidence.validation import Validation
from writerid_gui.evidence.wording import ratio_text
from writerid_gui.gui.validation import charts
from writerid_gui.gui.widgets.layout import card, column, row
from writerid_gui.gui.widgets.tables import TextTable
from writerid_gui.gui.widgets.text import Label

Rows = list[list[Callable[[], QWidget]]]

_PAUSE_MS = 10

ShowWriter = Callable[[str, int | None], object]
"""Opens a writer by name, at a page if one is given."""


class Cards(QWidget):
    """Builds its cards once it is seen, one at each turn of the event loop."""

    def __init__(self, rows: Rows) -> None:
        super().__init__()
        lines = [row(gap=10) for _ in rows]
        self.setLayout(column(*lines, margins=10, gap=10))
        self.pending = deque(
            (line, build) for line, builders in zip(lines, rows, strict=True) for build in builders
        )

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(_PAUSE_MS, self, self._build_next)

    def _build_next(self) -> None:
        if self.pending:
            line, build = self.pending.popleft()
            line.addWidget(build(), 1)
            QTimer.singleShot(_PAUSE_MS, self, self._build_next)


def tabs(results: Sequence[Validation], show_writer: ShowWriter) -> dict[str, Cards]:
    def each(build: Callable[[Validation], QWidget]) -> list[Callable[[], QWidget]]:
        return [partial(build, result) for result in results]

    def together(
        *builders: Callable[[Sequence[Validation]], QWidget],
    ) -> list[Callable[[], QWidget]]:
        return [partial(build, results) for build in builders]

    first = results[0]
    doubts = len(first.doubtful_pages) + len(first.doubtful_pairs)
    return {
        "Summary": Cards([together(_headline, charts.ranks), together(_notes), together(_paper)]),
        "Error rates": Cards([each(charts.Thresholds), together(charts.roc, charts.det)]),
        "Scores and ratios": Cards([each(charts.distributions), each(charts.tippett)]),
        f"Doubtful entries ({doubts})": Cards(
            [[partial(build, first, show_writer)] for build in (_doubtful_pages, _doubtful_pairs)]
        ),
    }


def _headline(results: Sequence[Validation]) -> QWidget:
    columns = [
        {
            one.measure: f"{one.result}  ({one.interval})" if one.interval else one.result
            for one in headline(result)
        }
        for result in results
    ]
    table = TextTable(
        "Headline figures",
        ["", *(result.basis.method for result in results)],
        [[name, *(figures.get(name, "") for figures in columns)] for name in columns[0]],
    )
    table.resizeColumnToContents(0)
    table.set_widths(table.columnWidth(0) + 24, *[0] * len(results))
    table.show_all_rows()
    return card("Measured on this collection, with 95% intervals", table, None)


def _paper(results: Sequence[Validation]) -> QWidget:
    rows = [
        [f"{name}: {result.basis.method}", *(f"{value:.1f}" for value in values)]
        for result in results
        for name, values in criteria(result).items()
    ]
    table = TextTable("The paper's table", ["", *(f"Top {n + 1}" for n in range(TOP))], rows)
    table.set_widths(190, *[0] * TOP)
    table.show_all_rows()
    key = (
        "Of the pages most like each page: soft, one or more are by its writer; hard, all are; "
        "retrieval, the share that are."
    )
    return card("The ML-LPQ paper's table (%)", table, Label(key, "muted", wrap=True), None)


def _notes(results: Sequence[Validation]) -> QWidget:
    notes = dict.fromkeys(note for result in results for note in result.notes)
    return card("What these figures rest on", Label("\n".join(notes), wrap=True), None)


def _doubtful_pages(result: Validation, show_writer: ShowWriter) -> QWidget:
    rows = [
        [
            page.writer,
            page.file,
            page.resembles,
            f"{page.own_score:z.1f}",
            f"{page.other_score:z.1f}",
        ]
        for page in result.doubtful_pages
    ]
    headings = ["Enrolled under", "Page", "Looks more like", "Own score", "Other's score"]
    pages = [page.page_id for page in result.doubtful_pages]
    title = "Pages that look mislabelled"
    return _doubts(title, headings, rows, pages, show_writer, unchecked_pages(result))


def _doubtful_pairs(result: Validation, show_writer: ShowWriter) -> QWidget:
    rows = [[pair.writer, pair.other, ratio_text(pair.score)] for pair in result.doubtful_pairs]
    headings = ["Writer", "May also be", "Likelihood ratio"]
    return _doubts(
        "Writers who look enrolled twice", headings, rows, [None] * len(rows), show_writer
    )


def _doubts(
    title: str,
    headings: list[str],
    rows: list[list[str]],
    pages: Sequence[int | None],
    show_writer: ShowWriter,
    unchecked: str = "",
) -> QWidget:
    if not rows:
        return card(title, Label(f"None found. {unchecked}".strip(), "muted", wrap=True), None)
    table = TextTable(title, headings, rows)
    table.set_widths(*[0] * len(headings))
    table.activated.connect(lambda index: show_writer(rows[index.row()][0], pages[index.row()]))
    advice = f"Double-click a row to see that writer's pages and put them right. {unchecked}"
    return card(title, Label(advice.strip(), "muted", wrap=True), table, grow=table)
