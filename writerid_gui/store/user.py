"""What belongs to the user and not to any collection or case."""

import io
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from writerid_gui.casework.scale import SWGDOC_SCALE, terms
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.verbal_scale import USUAL_SCALE, steps
from writerid_gui.scans import read_page
from writerid_gui.store.documents import format_of, from_json, to_json
from writerid_gui.store.files import explained, write_atomically
from writerid_gui.store.folders import user_folder

LABORATORY_FORMAT = 2
"""Format 1 had no number, and no standing text."""


@dataclass(frozen=True)
class Laboratory:
    """The letterhead of every report, the words for a ratio's strength, and the standing text."""

    name: str = ""
    address: str = ""
    logo: bytes = b""
    """A PNG image, or empty."""
    paper: Literal["A4", "Letter"] = "A4"
    verbal_scale: str = USUAL_SCALE
    conclusion_scale: str = SWGDOC_SCALE
    standing_text: dict[str, str] = field(default_factory=dict)
    """By section of the report: what it says until the examiner writes their own."""
    examine_first: bool = False
    """Whether new cases hold back an item's scores until the examiner has recorded a view."""
    qualifications_of: str = ""
    """The examiner whom the standing qualifications describe."""
    format: int = LABORATORY_FORMAT

    @classmethod
    def load(cls) -> "Laboratory":
        path = _laboratory_path()
        with explained(path):
            if not path.exists():
                return cls()
            stored = path.read_bytes()
        format_of(stored, LABORATORY_FORMAT, str(path), unnumbered=1)
        return replace(from_json(stored, cls, str(path)), format=LABORATORY_FORMAT)

    def standing_text_for(self, examiner: str) -> dict[str, str]:
        """The standing text of a case by this examiner, who gets nobody else's qualifications."""
        if examiner.casefold().split() == self.qualifications_of.casefold().split():
            return self.standing_text
        return self.standing_text | {"qualifications": ""}

    def check(self) -> None:
        """Refuses a faulty scale, and qualifications that are nobody's."""
        steps(self.verbal_scale)
        terms(self.conclusion_scale)
        if self.standing_text.get("qualifications") and not self.qualifications_of.strip():
            raise WriterIdError("Say whose qualifications these are, as their cases name them.")

    def save(self) -> None:
        self.check()
        path = _laboratory_path()
        with explained(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, to_json(self))


def logo_from(source: Path | str | bytes) -> bytes:
    """Any readable image or PDF, as a PNG of a size that suits a letterhead."""
    from PIL import Image

    logo, png = Image.fromarray(read_page(source).pixels), io.BytesIO()
    logo.thumbnail((1200, 1200))
    logo.save(png, "PNG")
    return png.getvalue()


def _laboratory_path() -> Path:
    return user_folder() / "laboratory.json"
