"""A signature's measurements. They are for the examiner, and none enters the ratio."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from writerid_gui.explain.slant import lean
from writerid_gui.ink.level import turned
from writerid_gui.studies.signatures.signature import LiftedSignature

SHORTEST_STROKE = 3
"""In pen widths."""
FEWEST_ENDS = 2


@dataclass(frozen=True)
class SignatureMeasure:
    name: str
    unit: str
    decimals: int
    meaning: str

    def text(self, value: float | None) -> str:
        return "–" if value is None else f"{value:z.{self.decimals}f}{self.unit}"

    def range_text(self, known: Sequence[float | None]) -> str:
        values = [value for value in known if value is not None]
        return f"{min(values):z.{self.decimals}f} to {self.text(max(values))}" if values else "–"

    def standing(self, value: float | None, known: Sequence[float | None]) -> str:
        """Where the value lies against the known range, as printed; empty if there is none."""
        values = [round(one, self.decimals) for one in known if one is not None]
        if value is None or len(values) < 2:
            return ""
        value = round(value, self.decimals)
        return "below" if value < min(values) else "above" if value > max(values) else "within"


MEASURES = (
    SignatureMeasure("Length", " mm", 1, "Along the signature line"),
    SignatureMeasure("Height", " mm", 1, "At right angles to the line"),
    SignatureMeasure("Proportion", "", 2, "Length over height"),
    SignatureMeasure("Slant", "°", 0, "Of the downstrokes from upright; positive to the right"),
    SignatureMeasure("Angle", "°", 0, "Its rise from the printed line or, with none, the page"),
    SignatureMeasure("Strokes", "", 0, "Runs of line, followed through their crossings"),
    SignatureMeasure("Pen lifts", "", 0, "The fewest: one less than its separate parts"),
    SignatureMeasure("Tremor", "", 2, "Quick changes of curvature, against its size"),
    SignatureMeasure("Tapering", "%", 0, "Of its free ends; the rest are blunt"),
    SignatureMeasure("Unevenness", "%", 0, "How much the ink varies along the line"),
)


def measure_signature(signature: LiftedSignature) -> dict[str, float | None]:
    """Its measurements by name; None where the image has no scale, or cannot show one."""
    path, quality, per_mm = signature.path, signature.quality, signature.pixels_per_mm
    height, length = np.ptp(path.points, axis=0) + path.pen
    rows, columns = (path.points - signature.centre).T
    normals = turned(path.directions(3.0), 90)
    parts = cv2.connectedComponents(cv2.dilate(signature.mask, np.ones((3, 3), np.uint8)))[0] - 1
    tapering, fine = quality.tapering(), signature.shows_line_quality
    values = (
        per_mm and length / per_mm,
        per_mm and height / per_mm,
        length / height,
        np.degrees(np.arctan(lean(normals))),
        -np.degrees(np.arctan2(rows @ columns, columns @ columns)),
        np.sum(np.diff(path.starts) > SHORTEST_STROKE * path.pen),
        parts - 1,
        quality.tremor if fine else None,
        100 * tapering.mean() if fine and len(tapering) >= FEWEST_ENDS else None,
        100 * quality.unevenness if fine else None,
    )
    return {
        measure.name: None if value is None else round(float(value), measure.decimals)
        for measure, value in zip(MEASURES, values, strict=True)
    }
