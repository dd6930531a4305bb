"""Everything that the bench shows of one item and one suspect, made in a worker."""

from dataclasses import dataclass

from writerid_gui.casework.pages import Item, Suspect
from writerid_gui.gui.widgets.pyramid import Pyramid
from writerid_gui.gui.widgets.sheet import Sheet
from writerid_gui.jobs import Job
from writerid_gui.scans.page import MM_PER_INCH
from writerid_gui.studies.signatures import pictures
from writerid_gui.studies.signatures.examining import Lifter
from writerid_gui.studies.signatures.known import KnownSignatures
from writerid_gui.studies.signatures.measuring import measure_signature
from writerid_gui.studies.signatures.result import MeasuredSignature
from writerid_gui.studies.signatures.signature import LiftedSignature
from writerid_gui.studies.signatures.wall import Tile
from writerid_gui.studies.signatures.weighing import QuestionedSignature


@dataclass(frozen=True, eq=False)
class LaidOut:
    questioned: QuestionedSignature | None
    known: KnownSignatures
    signatures: dict[str, LiftedSignature]
    """The questioned one first. The next four are by the same names."""
    measured: dict[str, MeasuredSignature]
    lifted: dict[str, Tile]
    scanned: dict[str, Tile]
    marked: dict[str, Tile]
    pattern: list[Tile]
    """The master pattern, and then the questioned signature."""

    def sheet(self, name: str) -> Sheet:
        """That signature, ready for the ruler."""
        signature = self.signatures[name]
        dpi = signature.pixels_per_mm and signature.pixels_per_mm * MM_PER_INCH
        return Sheet(self.scanned[name].picture, 0, signature.frame, signature.radius / 4, dpi)


def lay_out(lifter: Lifter, item: Item, suspect: Suspect | None, scored: bool, job: Job) -> LaidOut:
    """The signatures ready to show. Unless `scored`, nothing tells how the questioned compares."""
    job.step("Lifting the signatures")
    known = lifter.known(suspect)
    questioned = lifter.questioned(item.source, suspect) if lifter.found(item.source) else None
    signatures = ({item.id: questioned.signature} if questioned else {}) | known.signatures
    units = dict(zip(signatures, pictures.scales(list(signatures.values())), strict=True))
    measured, lifted, scanned, marked = {}, {}, {}, {}
    for done, (name, one) in enumerate(signatures.items()):
        job.step("Drawing the signatures", done, len(signatures))
        why = known.left_out.get(name)
        remark = "questioned" if name == item.id else "left out" if why is not None else ""
        caption = "  ·  ".join(filter(None, (name, known.dates.get(name, item.date), remark)))
        tone = "second" if name == item.id else "caution" if remark else "text"
        poor = "" if one.shows_line_quality else "  ·  too poor to show it"
        measured[name] = MeasuredSignature(name, one.box, measure_signature(one), why is None)
        lifted[name] = Tile.of(caption, pictures.lifted(one), units[name], tone)
        scanned[name] = Tile(name, Pyramid.of(pictures.as_scanned(one)), 1 / one.radius, tone)
        marked[name] = Tile.of(caption + poor, pictures.line_quality(one), units[name], tone)
    tiles = []
    if pattern := known.pattern:
        unit = 1 / pattern.typical.shape.signature.radius
        tiles.append(
            Tile.of(f"Master pattern of {len(known.used)}", pictures.master(pattern), unit)
        )
        if questioned and (departure := questioned.departure):
            own = questioned.signature
            pixels = (
                pictures.out_of_range(pattern, departure)
                if scored
                else pictures.enlarged(pictures.lifted(own))
            )
            tiles.append(Tile.of(lifted[item.id].caption, pixels, 1 / own.radius, "second"))
    return LaidOut(questioned, known, signatures, measured, lifted, scanned, marked, tiles)
