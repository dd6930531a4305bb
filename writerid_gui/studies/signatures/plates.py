"""For each questioned signature, a one-page plate among the known ones, and a page of working."""

from collections.abc import Sequence

import cv2
import numpy as np

from writerid_gui.arrays import Bytes
from writerid_gui.casework.case import Case
from writerid_gui.casework.pages import Item, Suspect
from writerid_gui.phrases import two_figures
from writerid_gui.report.blocks import (
    Column,
    Content,
    Figure,
    Grid,
    Heading,
    Picture,
    Table,
    Text,
    Together,
    label,
    note,
)
from writerid_gui.report.material import Material
from writerid_gui.report.pictures import TEXT_WIDTH, Framing, picture
from writerid_gui.scans.page import Page
from writerid_gui.studies.signatures import pictures, wording
from writerid_gui.studies.signatures.examining import Lifter
from writerid_gui.studies.signatures.known import KnownSignatures
from writerid_gui.studies.signatures.measuring import MEASURES
from writerid_gui.studies.signatures.ratio import shipped_calibration
from writerid_gui.studies.signatures.result import SignatureResult
from writerid_gui.studies.signatures.signature import LiftedSignature
from writerid_gui.studies.signatures.study import (
    GENUINE,
    SignatureRun,
    current_signature_run,
    signature_items,
)
from writerid_gui.studies.signatures.weighing import QuestionedSignature
from writerid_gui.studies.signatures.worksheet import FEATURES, corrected, observed

ON_A_PLATE, _ACROSS, _GAP = 12, 3, 4
_KNOWN_HEIGHT, _QUESTIONED_HEIGHT, _DETAIL_HEIGHT = 28, 68, 42
"""Millimetres."""


def plates(material: Material) -> list[Content]:
    """A plate for each signature and suspect that was weighed or concluded on."""
    case, lifter, made = material.case, Lifter(material.page), list[Content]()
    for item in signature_items(case):
        for suspect in case.suspects:
            run = current_signature_run(case, item.id, suspect.id)
            concluded = case.opinion(item.id, suspect.id, GENUINE.name).conclusion
            if (run or concluded) and lifter.found(item.source):
                material.setting_out(f"the signature {item.id}")
                questioned, known = lifter.questioned(item.source, suspect), lifter.known(suspect)
                made += _plate(item, suspect, questioned.signature, known)
                made += _observations(case, item, suspect)
                made += _working(case, lifter, run, questioned) if run else []
    return [*made, _method()] if made and case.standing(SignatureRun) else made


def _plate(
    item: Item, suspect: Suspect, own: LiftedSignature, known: KnownSignatures
) -> list[Content]:
    signatures = list(known.signatures.values())
    true_size = all(one.pixels_per_mm for one in signatures)
    # Two full rows about the questioned one, where that leaves them large enough.
    across = _ACROSS + (2 * _ACROSS < len(signatures) <= 2 * (_ACROSS + 1))
    cells: list[Content] = [
        Figure(_picture(pixels, name, _KNOWN_HEIGHT, across), _known_caption(known, name))
        for name, pixels in zip(known.signatures, _at_one_scale(signatures, across), strict=True)
    ]
    shown, further = cells[:ON_A_PLATE], cells[ON_A_PLATE:]
    above = across * -(-len(shown) // (2 * across))
    scanned = pictures.as_scanned(own)
    large = _picture(_padded(scanned, TEXT_WIDTH / _QUESTIONED_HEIGHT), item.id, _QUESTIONED_HEIGHT)
    caption = f"{item.id}, questioned{item.date and ', ' + item.date}, as scanned"
    if own.pixels_per_mm:
        height, width = np.divide(scanned.shape[:2], own.pixels_per_mm)
        times = min(TEXT_WIDTH / width, _QUESTIONED_HEIGHT / height)
        caption += f", about {two_figures(times)} times its size"
    how = "all at one scale" if true_size else "brought to one size, as not all have a scale"
    plate: list[Content] = [
        Heading(f"{item.id} among the signatures of {suspect.name}", 2, numbered=False),
        *_rows(shown[:above], across),
        Figure(large, Text(f"{caption}.", "strong")),
        *_rows(shown[above:], across),
        note(f"The known signatures are lifted from their pages, {known.order}, {how}."),
    ]
    return [
        Together(plate),
        *([label("Further known signatures"), *_rows(further, across)] if further else []),
    ]


def _observations(case: Case, item: Item, suspect: Suspect) -> list[Content]:
    found = {name: observed(case, item.id, suspect.id, name) for name in FEATURES}
    rows: list[list[Content]] = [
        [name, one, Text(remark, "own")] for name, (one, remark) in found.items() if one or remark
    ]
    columns = [Column("Feature"), Column("Finding"), Column("Remarks", 1)]
    title = label(f"{item.id} and {suspect.id}: the examiner’s findings, feature by feature")
    return [title, Table(columns, rows)] if rows else []


def _working(
    case: Case, lifter: Lifter, run: SignatureRun, questioned: QuestionedSignature
) -> list[Content]:
    own, departure, known = questioned.signature, questioned.departure, lifter.known(run.suspect)
    models = known.signatures | lifter.each_questioned(run.others, run.suspect)
    name, result, parts = run.item_id, run.result, list[Content]()
    for other in result.coincides_with:
        if other in models:
            laid = _picture(pictures.overlay(own, models[other]), f"{name} over {other}", 60)
            title = label(f"{name} laid over {other}")
            parts.append(Together([title, Figure(laid, pictures.OVERLAY_KEY)]))
    if (pattern := known.pattern) and departure:
        typical = known.used[pattern.departures.index(pattern.typical)]
        outside = f"{name}. {pictures.RANGE_KEY} They are {result.out_of_range:.0%} of its line."
        ranged = {
            f"The master pattern, on {typical}. {pictures.PATTERN_KEY}": pictures.master(pattern),
            outside: pictures.out_of_range(pattern, departure),
        }
        parts.append(Together([label(f"{name} and the master pattern"), _side_by_side(ranged)]))
        if own.shows_line_quality:
            both = {name: own, f"{typical}, the most typical known": models[typical]}
            marked = {caption: pictures.line_quality(one) for caption, one in both.items()}
            quality = [_side_by_side(marked), note(pictures.QUALITY_KEY)]
            parts.append(Together([label(f"The line of {name}"), *quality]))
    return [*parts, _figures(case, name, result)]


def _figures(case: Case, name: str, result: SignatureResult) -> Content:
    rows, by_hand = [], False
    for measure in MEASURES:
        value, own_by_hand = corrected(case, result.questioned, measure.name)
        known = [corrected(case, one, measure.name) for one in result.known if one.used]
        values, known_by_hand = [one for one, _ in known], any(hand for _, hand in known)
        by_hand |= own_by_hand or known_by_hand
        standing = measure.standing(value, values)
        rows.append(
            [
                measure.name,
                measure.text(value) + ("*" if own_by_hand else ""),
                measure.range_text(values) + ("*" if known_by_hand else ""),
                standing if standing == "within" else Text(standing, "warning"),
            ]
        )
    columns = [
        Column("Measurement", 1),
        *(Column(t, numeric=True) for t in (name, "Known")),
        Column(""),
    ]
    remark = "The measurements do not enter the ratio."
    measurements = [
        Table(columns, rows),
        note(f"* Corrected by hand. {remark}" if by_hand else remark),
    ]
    working: Content = note(result.finding.for_report)
    if result.log10_lr is not None:
        terms = [
            [wording.TERM_NAMES[term], wording.factor(v)] for term, v in result.working.items()
        ]
        table = Table([Column("The ratio’s working", 1), Column("", numeric=True)], terms)
        working = [table, note(f"{result.headline}. {wording.bounded(result.log10_lr_bounds)}")]
    return Together([label(f"Measurements of {name}"), Grid([measurements, working], (3, 2), 8)])


def _method() -> Content:
    signers = shipped_calibration().signers
    return Together([label("How a signature is weighed"), note(wording.METHOD.format(signers))])


def _known_caption(known: KnownSignatures, name: str) -> str:
    left_out = "left out" if name in known.left_out else ""
    return ", ".join(filter(None, (name, known.dates[name], left_out)))


def _rows(cells: list[Content], across: int) -> list[Content]:
    return [Grid(cells, (1,) * across, _GAP)] if cells else []


def _side_by_side(captioned: dict[str, Bytes]) -> Content:
    aspect = (TEXT_WIDTH - _GAP) / 2 / _DETAIL_HEIGHT
    figures = [
        Figure(_picture(_padded(pixels, aspect), caption, _DETAIL_HEIGHT, 2), caption)
        for caption, pixels in captioned.items()
    ]
    return Grid(figures, gap=_GAP)


def _at_one_scale(signatures: Sequence[LiftedSignature], across: int) -> list[Bytes]:
    """Each in the middle of a frame of the same extent."""
    units = pictures.scales(signatures)
    sizes = [np.multiply(one.mask.shape, unit) for one, unit in zip(signatures, units, strict=True)]
    aspect = (TEXT_WIDTH - _GAP * (across - 1)) / across / _KNOWN_HEIGHT
    height = max((max(tall, long / aspect) for tall, long in sizes), default=0)
    return [
        _padded(pictures.lifted(one), aspect, height / unit)
        for one, unit in zip(signatures, units, strict=True)
    ]


def _padded(pixels: Bytes, aspect: float, least_height: float = 0) -> Bytes:
    """In the middle of more of its own paper."""
    rows, columns = pixels.shape[:2]
    height = max(rows, columns / aspect, least_height)
    down, across = round((height - rows) / 2), round((height * aspect - columns) / 2)
    paper = np.median(pixels[::4, ::4], axis=(0, 1)).tolist()
    sides = down, down, across, across
    return np.asarray(cv2.copyMakeBorder(pixels, *sides, cv2.BORDER_CONSTANT, value=paper))


def _picture(pixels: Bytes, alt: str, height: float, across: int = 1) -> Picture:
    whole = Framing(0, 0, 0, *pixels.shape[:2])
    return picture(Page(pixels), whole, alt, max_height=height, across=across)
