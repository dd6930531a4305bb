"""Each item and exemplar: its identity, its image, and the ink that was analysed."""

from writerid_gui.casework.case import Case
from writerid_gui.casework.pages import CasePage
from writerid_gui.casework.topics import WRITER, asked, main_topic
from writerid_gui.casework.wording import overrides
from writerid_gui.engine.samples import Sample
from writerid_gui.errors import NoHandwritingError, WriterIdError
from writerid_gui.evidence.findings import Examined
from writerid_gui.evidence.wording import amount_text
from writerid_gui.ink.preparation import Preparation
from writerid_gui.phrases import listed
from writerid_gui.report.blocks import Content, Digest, Facts, Grid, Heading, Together, key
from writerid_gui.report.material import Material
from writerid_gui.report.pictures import (
    Framing,
    PictureMark,
    analysed_ink,
    picture,
    pictures_across,
)
from writerid_gui.scans.page import Page

_KEY = "Each page is shown as it was received. The originals are never altered."
_INK_KEY = (
    "Running writing is shown again, with the ink that the software analysed in green; anything "
    "grey was left out. The examiner included any solid outline and excluded any dashed one."
)
_HEIGHT = 100
_SCALE_FROM = {"examiner": "set by the examiner", "file": "as the file states"}


def images(material: Material) -> Content:
    """Each page with its file, hash and pictures."""
    case = material.case
    examined = {run.item_id: run.result.questioned for run in case.current_runs()}
    titles = {item.id: f"{item.id}, questioned" for item in case.items}
    titles |= {one.id: f"{one.id}, {s.label}" for s in case.suspects for one in s.exemplars}
    otherwise = _examined_otherwise(case)
    body: list[Content] = []
    seen: dict[tuple[str, int], str] = {}
    for page_id, source in case.labelled_pages().items():
        material.setting_out(page_id)
        first = seen.setdefault((source.sha256, source.page), page_id)
        shown_as = "" if first == page_id else first
        parts = _page(material, source, examined.get(page_id), shown_as, otherwise.get(page_id, ""))
        body.append(Together([Heading(titles[page_id], 2, numbered=False), *parts]))
    return [key(_KEY if otherwise.keys() == titles.keys() else f"{_KEY} {_INK_KEY}"), body]


def _examined_otherwise(case: Case) -> dict[str, str]:
    """By id, the pages that are not running writing, each with the title of its topic."""
    main = {item_id: main_topic(own) for item_id, own in asked(case).items()}
    titles = {item_id: topic.title for item_id, topic in main.items() if topic.name != WRITER}
    if len(titles) < len(main):
        return titles
    return dict.fromkeys(case.labelled_pages(), listed(sorted(set(titles.values())))) | titles


def _page(
    material: Material, source: CasePage, examined: Examined | None, shown_as: str, topic: str
) -> list[Content]:
    """`shown_as` is the id under which the same page has already been shown, if it has.

    With a `topic`, the page was examined for that, and not as running writing.
    """
    facts: list[tuple[str, Content]] = [
        ("File", f"{source.file_name}, page {source.page}"),
        ("SHA-256", Digest(source.sha256)),
    ]
    if shown_as:
        facts = [("File", f"The same page as {shown_as}")]
    try:
        if topic:
            received: Content = [] if shown_as else Grid([_received(material.page(source)), ""])
            return [Facts([*facts, ("Examined as", topic)]), received]
        sample = material.sample(source)
    except NoHandwritingError as error:
        return [
            Facts([*facts, ("Writing", str(error))]),
            Grid([_received(material.page(source)), ""]),
        ]
    except WriterIdError as error:
        return [Facts([*facts, ("Image", f"It cannot be shown. {error}")])]
    sample = sample.as_in(examined) if examined else sample
    preparation = sample.handwriting.preparation
    traits = source.traits.script, source.traits.style
    writing = amount_text(preparation.letters), *filter(None, traits), _scale(preparation)
    facts.append(("Writing", "; ".join(writing)))
    if changes := overrides(preparation.adjustments):
        facts.append(("Examiner’s changes", changes))
    across = pictures_across(_whole(sample.page))
    pictures = [_analysed(sample, across)]
    if not shown_as:
        pictures.insert(0, _received(sample.page))
    return [Facts(facts), Grid(pictures, [1] * across)]


def _scale(preparation: Preparation) -> str:
    if preparation.dpi is None or preparation.dpi_source == "unknown":
        return "scale unknown"
    return f"{preparation.dpi:.0f} dpi, {_SCALE_FROM[preparation.dpi_source]}"


def _whole(page: Page) -> Framing:
    return Framing(0, 0, 0, *page.pixels.shape[:2])


def _received(page: Page) -> Content:
    return picture(page, _whole(page), "The page as received", max_height=_HEIGHT)


def _analysed(sample: Sample, across: int) -> Content:
    regions = sample.handwriting.preparation.adjustments.regions
    return picture(
        sample.page,
        _whole(sample.page),
        "The analysed ink",
        max_height=_HEIGHT,
        across=across,
        marks=[PictureMark(region.corners, dashed=not region.include) for region in regions],
        pixels=analysed_ink(sample.page, sample.handwriting),
    )
