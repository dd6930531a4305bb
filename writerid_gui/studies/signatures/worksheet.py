"""The examiner's own part: which pen work is the signature, corrections, and each feature."""

from collections.abc import Sequence
from dataclasses import replace

from writerid_gui.arrays import Box
from writerid_gui.casework.case import Case
from writerid_gui.casework.items import ask, read_as, with_passage
from writerid_gui.casework.pages import CasePage
from writerid_gui.casework.worksheet import entered, with_entry
from writerid_gui.errors import WriterIdError
from writerid_gui.ink.preparation import Region
from writerid_gui.studies.signatures.result import MeasuredSignature
from writerid_gui.studies.signatures.study import GENUINE

FEATURES = (
    "Design",
    "Proportions",
    "Slant and angle",
    "Beginnings and endings",
    "Pen lifts",
    "Line quality",
    "Pressure",
)
FINDINGS = ("Agrees", "Differs", "Cannot be judged")
_LARGEST = 10_000


def boxed(page: CasePage, boxes: Sequence[Box]) -> CasePage:
    """The page with a signature in each box and nowhere else. With no box, they are sought."""
    left_out = (region for region in page.adjustments.regions if not region.include)
    regions = (*map(Region.from_box, boxes), *left_out)
    return replace(page, adjustments=replace(page.adjustments, regions=regions))


def box_signatures(case: Case, page_id: str, boxes: Sequence[Box]) -> Case:
    """The case with a signature in each of these boxes of that page."""
    return read_as(case, page_id, "signatures boxed", boxed(case.labelled_pages()[page_id], boxes))


def with_further_signature(case: Case, item_id: str, own: Box, further: Box) -> Case:
    """A second questioned signature on an item's page becomes an item of its own."""
    before = case.labelled_pages()
    case = with_passage(box_signatures(case, item_id, [own]), item_id, Region.from_box(further))
    return ask(case, [item.id for item in case.items if item.id not in before], GENUINE.name)


def corrected(case: Case, measured: MeasuredSignature, name: str) -> tuple[float | None, bool]:
    """A measurement as it now stands, and whether the examiner gave it."""
    typed = entered(case, _about(measured), name)
    return (float(typed), True) if typed else (measured.measurements[name], False)


def correct(case: Case, measured: MeasuredSignature, name: str, typed: str) -> Case:
    """With the examiner's figure in place of the software's. An empty one restores that."""
    figure = typed.strip().rstrip("*m°% ").replace(",", ".").replace("−", "-")
    try:
        if figure and not abs(float(figure)) < _LARGEST:
            raise ValueError(figure)
    except ValueError:
        raise WriterIdError(f"“{typed}” is not a measurement. Type a number.") from None
    return with_entry(case, _about(measured), name, figure and f"{float(figure):g}")


def observed(case: Case, item_id: str, suspect_id: str, feature: str) -> tuple[str, str]:
    """The examiner's finding on a feature, and their remark."""
    about = f"{item_id} and {suspect_id}"
    return entered(case, about, feature), entered(case, about, f"{feature}, remark")


def observe(
    case: Case, item_id: str, suspect_id: str, feature: str, finding: str, remark: str
) -> Case:
    """The case with the examiner's finding and remark on one feature."""
    about = f"{item_id} and {suspect_id}"
    case = with_entry(case, about, feature, finding)
    return with_entry(case, about, f"{feature}, remark", remark)


def _about(measured: MeasuredSignature) -> str:
    """By its place, so that a correction does not pass to other ink when boxes change."""
    return f"{measured.name.split()[0]} at x {measured.box[1]}, y {measured.box[0]}"
