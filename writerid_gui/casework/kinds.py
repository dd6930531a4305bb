"""Every kind of study."""

from writerid_gui import studies
from writerid_gui.casework.hands import HandsRun, PassageRun
from writerid_gui.casework.history import ComparisonRun, ExemplarCheck, SearchRun
from writerid_gui.casework.series import GroupRun, SeriesRun
from writerid_gui.casework.study import Study

_BUILT_IN = SearchRun, ComparisonRun, ExemplarCheck, SeriesRun, GroupRun, HandsRun, PassageRun


def kinds() -> list[type[Study]]:
    """Every class of study: those built in, and then each registered package's."""
    return [*_BUILT_IN, *studies.declared("study", "STUDIES")]
