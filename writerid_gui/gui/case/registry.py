"""Every view of a case, in order. An entry makes its tab, menu line and key."""

from writerid_gui import studies
from writerid_gui.gui.case import progress
from writerid_gui.gui.case.blocks.tab import Blocks
from writerid_gui.gui.case.chart.charting import ChartPane
from writerid_gui.gui.case.chart.measuring import Measuring
from writerid_gui.gui.case.chart.overlaying import Overlaying
from writerid_gui.gui.case.desk.views import Place, View
from writerid_gui.gui.case.hands.tab import HandsTab
from writerid_gui.gui.case.items.tab import ItemsTab
from writerid_gui.gui.case.opinions.tab import OpinionsTab
from writerid_gui.gui.case.prepare.tab import Prepare
from writerid_gui.gui.case.report.statement import StatementTab
from writerid_gui.gui.case.report.tab import ReportTab
from writerid_gui.gui.case.review.tab import ReviewTab
from writerid_gui.gui.case.series.tab import SeriesTab
from writerid_gui.gui.case.suitability import tab as suitability
from writerid_gui.gui.case.viewer.plain import Plain
from writerid_gui.gui.case.why.tab import Why

VIEWS = (
    View(
        "items",
        "exhibits",
        "Every page",
        ItemsTab,
        tip="The pages of the case, by whose they are",
        progress=progress.of_exhibits,
        in_line_up=True,
    ),
    View(
        "prepare",
        "suitability",
        "Analysed ink",
        Prepare,
        tip="See and choose which ink is analysed",
        hint="The green ink is analysed. Check that it is the writing in question, and no more.",
        progress=progress.of_ink,
        in_line_up=True,
    ),
    View(
        "exemplars",
        "suitability",
        "Exemplars",
        suitability.ExemplarsTab,
        tip="Whether each suspect's known writing is enough, and how to get more",
        progress=suitability.progress,
        in_blind_copy=False,
    ),
    View(
        "compare",
        "examine",
        "Pages",
        Plain,
        tip="Both pages at one scale, with nothing over them",
        progress=progress.of_results,
        place=Place.BELOW,
        states_finding=True,
        in_line_up=True,
    ),
    View(
        "why",
        "examine",
        "Heat map",
        Why,
        tip="The strokes and letterforms behind the score",
        place=Place.BELOW,
        states_finding=True,
        in_blind_copy=False,
    ),
    View(
        "blocks",
        "examine",
        "Block histograms",
        Blocks,
        tip="The texture of the writing, block by block",
        place=Place.BELOW,
        states_finding=True,
        in_blind_copy=False,
    ),
    View(
        "chart",
        "examine",
        "Chart",
        ChartPane,
        tip="Set the same words and letters side by side",
        hint="Click a word to start a row, or Shift+click to add it to the selected one. "
        "Drag to reorder. The right button pans.",
        place=Place.BESIDE,
        width=860,
        height=238,
        one_page=True,
    ),
    View(
        "measure",
        "examine",
        "Measure",
        Measuring,
        tip="Slant, size and spacing, with a ruler and a protractor",
        hint="Select a measurement to see on the pages what it was taken from.",
        place=Place.BESIDE,
        width=600,
    ),
    View(
        "overlay",
        "examine",
        "Overlay",
        Overlaying,
        tip="Lay one signature or passage over another",
        place=Place.BESIDE,
        width=800,
    ),
    View(
        "hands",
        "examine",
        "Hands",
        HandsTab,
        tip="How many people wrote on this page",
        place=Place.BESIDE,
        one_page=True,
        in_blind_copy=False,
    ),
    View(
        "series",
        "examine",
        "Series",
        SeriesTab,
        tip="Which items are by one writer",
        place=Place.BESIDE,
        width=700,
        in_blind_copy=False,
    ),
    *studies.declared("tool", "TOOLS"),
    View(
        "opinions",
        "conclude",
        "Opinions",
        OpinionsTab,
        tip="Your conclusion on each item and suspect",
        progress=progress.of_opinions,
    ),
    View(
        "report",
        "report",
        "Details and issue",
        ReportTab,
        tip="The case's details, the PDF and the history",
        progress=progress.of_report,
        in_blind_copy=False,
    ),
    View(
        "statement",
        "report",
        "In your own words",
        StatementTab,
        tip="Your method, observations, continuity, qualifications and declaration",
        in_blind_copy=False,
    ),
    View(
        "review",
        "report",
        "Review",
        ReviewTab,
        tip="A second examiner's review, sighted or blind",
        progress=progress.of_review,
    ),
)
