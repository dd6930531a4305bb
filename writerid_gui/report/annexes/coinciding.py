"""The places where an item coincides with other writing, on both pages and side by side."""

from collections.abc import Iterator

from writerid_gui.casework.case import Case
from writerid_gui.casework.coinciding import CoincidingPair, coinciding_pairs
from writerid_gui.errors import WriterIdError
from writerid_gui.report.annexes import details
from writerid_gui.report.blocks import Content, Heading, Together, key, note
from writerid_gui.report.material import Material

_KEY = (
    "Nobody writes the same words twice so that the strokes lie on one another. At the boxed "
    "places they do, once one page is moved, turned, resized or stretched. The software cannot say "
    "which page came first, or whether both come from a third. Short words prove too little to be "
    "boxed. The largest are numbered, and the first of those are shown side by side."
)


def places(material: Material) -> Content:
    """A plate of each pair of pages that coincide."""
    plates = [_plate(material, pair) for pair in _each_once(material.case)]
    return [key(_KEY), plates] if plates else []


def _each_once(case: Case) -> Iterator[CoincidingPair]:
    """A search and a comparison may have found the same two pages."""
    seen = set()
    for pair in coinciding_pairs(case):
        if (pages := (pair.item_id, pair.known.sha256, pair.known.page)) not in seen:
            seen.add(pages)
            yield pair


def _plate(material: Material, pair: CoincidingPair) -> Content:
    title = f"{pair.item_id} and {pair.known_name}"
    material.setting_out(title)
    heading = Heading(title, 2, numbered=False)
    said = f"About {pair.percent}% of the writing of {pair.item_id} coincides."
    try:
        questioned = material.sample(material.case.item(pair.item_id).source)
        known = material.sample(pair.known)
    except WriterIdError as error:
        return [heading, said, note(f"It cannot be shown. {error}")]
    questioned = questioned.as_in(pair.examined) if pair.examined else questioned
    names = pair.item_id, pair.known_name
    return Together([heading, said, details.paired_places(names, questioned, known, pair.places)])
