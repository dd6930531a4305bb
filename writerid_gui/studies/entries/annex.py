"""The plates: a page with its entries marked, and each one in question under every view."""

from collections.abc import Iterator
from contextlib import suppress

from writerid_gui.arrays import Box, Bytes
from writerid_gui.casework.case import Case
from writerid_gui.casework.pages import Item
from writerid_gui.engine.samples import Sample
from writerid_gui.errors import NoHandwritingError, WriterIdError
from writerid_gui.ink.preparation import Region
from writerid_gui.report.annexes import Annex
from writerid_gui.report.blocks import Column, Content, Figure, Grid, Table, Together, label, note
from writerid_gui.report.material import Material
from writerid_gui.report.pictures import Framing, PictureMark, picture
from writerid_gui.studies.entries import wording
from writerid_gui.studies.entries.dividing import PageEntry
from writerid_gui.studies.entries.study import (
    ADDED_OR_ALTERED,
    EntriesRun,
    current_entries,
    last_entries,
    passages,
)
from writerid_gui.studies.entries.views import InkView

MOST_CLOSE_UPS = 4
"""Of entries that only the software pointed out. Every one that is concluded on has its own."""
_CONTEXT = (2.5, 6)
"""The letter sizes that are shown above and below an entry, and to each side."""
_CONCLUDED = "#17365d"
_HOW_MADE = {
    "stretch": "false colour, in which the page’s usual ink is grey",
    "deconvolved": "the ink at {} kept, and the ink at {} removed",
}


def plates(material: Material) -> list[Content]:
    """A plate for each item whose entries were examined or concluded on."""
    case, made = material.case, list[Content]()
    for item in case.items:
        run, concluded = current_entries(case, item.id), _concluded(case, item)
        if run or concluded:
            material.setting_out(f"the entries of {item.id}")
            with suppress(NoHandwritingError):
                made.append(_plate(material, item, run, concluded))
    return made


def findings(case: Case) -> list[str]:
    """A line for each item whose entries were examined."""
    runs = ((item.id, current_entries(case, item.id)) for item in case.items)
    return [f"{item_id}: {run.finding}" for item_id, run in runs if run]


def _concluded(case: Case, item: Item) -> list[PageEntry]:
    """Its passages on which the examiner has concluded, and the item itself if it stands alone."""
    ids = {o.item_id for o in case.opinions if o.topic == ADDED_OR_ALTERED.name and o.conclusion}
    entries = [entry for entry in passages(case, item.id) if entry.name in ids]
    if item.id in ids and item.passage_of not in case.labelled_pages():
        entries.append(PageEntry(item.id, ()))
    return entries


def _plate(
    material: Material, item: Item, run: EntriesRun | None, concluded: list[PageEntry]
) -> Content:
    sample = material.sample(item.source)
    handwriting = sample.handwriting
    boxes = {one.name: one.box if one.regions else handwriting.preparation.box for one in concluded}
    marks = [_mark(box, name, _CONCLUDED) for name, box in boxes.items()]
    differing = list(_differing(run)) if run else []
    marks += [
        _mark(box, "" if number or _is_among(box, boxes) else name, dashed=True)
        for name, _, own in differing
        for number, box in enumerate(own)
    ]
    close_ups = boxes | {
        name: own[0] if name == wording.ELSEWHERE else _enclosing(own)
        for name, _, own in differing[:MOST_CLOSE_UPS]
        if not _is_among(own[0], boxes)
    }
    whole = Framing.of_writing(handwriting)
    keys = {
        "Solid outlines are entries on which the examiner concludes.": concluded,
        "Dashed outlines are what the software found unlike most of the page.": differing,
    }
    overview = Figure(
        picture(
            sample.page, whole, f"{item.id} with its entries marked", max_height=105, marks=marks
        ),
        " ".join([f"{item.id} as scanned.", *(key for key, shown in keys.items() if shown)]),
    )
    rows = [[name, words] for name, words, _ in differing]
    views = dict(_views(material, item, sample))
    shown = {
        f"{name} of {item.id}" if name not in boxes else name: _around(sample, box, whole)
        for name, box in close_ups.items()
    } or ({item.id: whole} if len(views) > 1 else {})
    return [
        Together([label(f"Entries of {item.id}"), overview]),
        [Table([Column("Entry"), Column("How it differs", 1)], rows)] if rows else [],
        [note(run.finding)] if run and not rows else [],
        [_close_up(sample, name, view, views) for name, view in shown.items()],
    ]


def _differing(run: EntriesRun) -> Iterator[tuple[str, str, list[Box]]]:
    """The name, description and boxes of each entry that differs."""
    for place in dict.fromkeys(one.entry for one in run.observed.observations):
        boxes = dict.fromkeys(box for one in run.observed.of_entry(place) for box in one.boxes)
        yield wording.entry_name(run.entries, place), run.described(place), list(boxes)


def _views(material: Material, item: Item, sample: Sample) -> Iterator[tuple[str, Bytes]]:
    """Each with its caption: the scan, the chosen views or else the stretch, and the layers."""
    last = last_entries(material.case, item.id)
    yield "As scanned.", sample.page.pixels
    for view in last.views if last and last.views else [InkView("stretch")]:
        how = _HOW_MADE.get(view.kind, "with its contrast stretched").format(
            *(f"x {column:.0f}, y {row:.0f}" for row, column in view.picks)
        )
        with suppress(WriterIdError):  # as on a grey page
            yield f"{view.title}: {how}.", view.of(sample)
    for layer in last.layers if last else ():
        how = "registered by the marks that both show" if layer.by_marks else "taken as aligned"
        pixels, _ = layer.on(sample.page, material.page(layer.page))
        yield f"{layer.title}, {how}. SHA-256 {layer.page.sha256}", pixels


def _close_up(sample: Sample, name: str, view: Framing, views: dict[str, Bytes]) -> Content:
    across = 1 if view.width > 4 * view.height else 2
    first, *rest = (
        Figure(
            picture(sample.page, view, caption, max_height=60, across=across, pixels=one), caption
        )
        for caption, one in views.items()
    )
    if across == 1:
        return [Together([label(name), first]), rest]
    return [Together([label(name), Grid([first, *rest[:1]])]), Grid(rest[1:]) if rest[1:] else []]


def _around(sample: Sample, box: Box, whole: Framing) -> Framing:
    """The entry with some of its neighbours, since it is they that it differs from."""
    how = sample.handwriting.preparation
    view = Framing.of_box(box, how.rotation)
    down, along = (2 * reach * how.letter_size for reach in _CONTEXT)
    return view.resized(min(view.height + down, whole.height), min(view.width + along, whole.width))


def _enclosing(boxes: list[Box]) -> Box:
    return PageEntry("", tuple(map(Region.from_box, boxes))).box


def _is_among(box: Box, others: dict[str, Box]) -> bool:
    row, column = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return any(b[0] <= row <= b[2] and b[1] <= column <= b[3] for b in others.values())


def _mark(box: Box, name: str, colour: str = "#b03a00", dashed: bool = False) -> PictureMark:
    return PictureMark(Region.from_box(box).corners, name, dashed, colour)


ANNEXES = (
    Annex(
        "entries",
        "Entries",
        plates,
        findings=findings,
        limits=lambda case: [wording.CAUTION] if findings(case) else [],
    ),
)
