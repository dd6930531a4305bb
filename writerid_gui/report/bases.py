"""What a report's results rest on."""

from writerid_gui.casework.case import Case
from writerid_gui.evidence.findings import Basis


def reported_bases(case: Case) -> list[Basis]:
    """The basis of every study that the report gives, each once."""
    standing = (study for study in case.current_studies() if not study.is_withdrawn())
    return list(dict.fromkeys(basis for study in standing if (basis := study.weighed_against())))
