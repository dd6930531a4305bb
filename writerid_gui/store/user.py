"""What belongs to the user and not to any collection or case."""

import io
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from writerid_gui.casework.scale import SWGDOC_SCALE, terms
from writerid_gui.evidence.verbal_scale import USUAL_SCALE, steps
from writerid_gui.scans import read_page
from writerid_gui.store.documents import from_json, to_json
from writerid_gui.store.files import explained, write_atomically
from writerid_gui.store.folders import user_folder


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

    @classmethod
    def load(cls) -> "Laboratory":
        path = _laboratory_path()
        with explained(path):
            return from_json(path.read_bytes(), cls, str(path)) if path.exists() else cls()

    def save(self) -> None:
        steps(self.verbal_scale)  # each refuses a faulty one
        terms(self.conclusion_scale)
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
