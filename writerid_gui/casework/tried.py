"""All that the software was asked in a case, for its history and for the report's record."""

from datetime import datetime

from writerid_gui.casework.case import Case
from writerid_gui.casework.spans import spanned
from writerid_gui.casework.study import Study


def studies_tried(case: Case) -> list[Study]:
    """Every study, in order of time."""
    return sorted(case.every_study(), key=lambda study: in_time(study.time))


def cited_study(case: Case, study: Study) -> str:
    """Such as "Comparison with K1 (Q2)"."""
    return f"{study.summary(case).tried} ({spanned(study.named(case))})"


def in_time(time: datetime | None) -> float:
    """A key to sort by. What an old case did not date comes first."""
    return time.timestamp() if time else 0
