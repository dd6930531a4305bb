"""The machine-readable record that accompanies a report's PDF."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from writerid_gui import __version__, provenance
from writerid_gui.casework.case import Case
from writerid_gui.casework.disclosure import disclosed
from writerid_gui.paths import open_to_read
from writerid_gui.store.case_json import case_from_json, laid_out
from writerid_gui.store.documents import format_of, from_json, to_json
from writerid_gui.store.files import explained, sha256
from writerid_gui.store.migrations import CASE_FORMAT, migrated_case

_SUFFIX = ".record.json"


@dataclass(frozen=True)
class Record:
    format: int
    software: str
    report_id: str
    """As printed on every page."""
    amendment: int | None
    """None for a draft, 0 for the first issued report, then 1, 2, ..."""
    pdf_sha256: str
    case: Case
    """With every search and comparison, and all that is needed to repeat them."""
    created: datetime = field(default_factory=provenance.now)

    @classmethod
    def of(
        cls,
        case: Case,
        pdf: bytes,
        report_id: str,
        amendment: int | None = None,
        printed: Iterable[str] = (),
    ) -> "Record":
        """The record of a PDF whose text is `printed`. It names nobody whom that does not."""
        content = disclosed(case, printed)
        return cls(CASE_FORMAT, __version__, report_id, amendment, sha256(pdf), content)

    @classmethod
    def from_json(cls, data: bytes) -> "Record":
        """`format` stays that in which it was written."""
        what = "The record"
        found = format_of(data, CASE_FORMAT, what)
        if found < CASE_FORMAT:
            record = from_json(data, dict[str, Any], what)
            data = to_json(record | {"case": migrated_case(record.get("case", {}), found, what)})
        case = bytes(from_json(data, dict[str, msgspec.Raw], what).get("case", b""))
        return replace(from_json(data, cls, what), case=case_from_json(case, what))

    @classmethod
    def load(cls, path: Path) -> "Record":
        with explained(path), open_to_read(path) as file:
            return cls.from_json(file.read())

    def to_json(self) -> bytes:
        return msgspec.json.format(to_json(vars(self) | {"case": laid_out(self.case)})) + b"\n"


def record_path(pdf: Path) -> Path:
    """Where a PDF's record lies: report.pdf has report.record.json."""
    return pdf.with_suffix(_SUFFIX)


def pdf_path(record: Path) -> Path:
    """Where a record's PDF lies."""
    return record.with_name(record.name.removesuffix(_SUFFIX) + ".pdf")
