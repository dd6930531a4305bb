"""What a report's results rest on."""

from writerid_gui.casework.case import Case
from writerid_gui.casework.hands import current_passages
from writerid_gui.casework.series import current_series, group_runs, groups
from writerid_gui.casework.table import standing_runs
from writerid_gui.evidence.findings import Basis


def reported_bases(case: Case) -> list[Basis]:
    """Of every search, comparison, grouping and passage that the report gives, each once."""
    series = current_series(case)
    bases = [
        *(run.result.basis for run in standing_runs(case)),
        *([series.basis] if series else []),
        *(run.result.basis for group in groups(case) for run in group_runs(case, group).values()),
        *(run.result.basis for item in case.items for run in current_passages(case, item.id)),
    ]
    return list(dict.fromkeys(bases))
