"""A validation's numbers as rows of text."""

from writerid_gui.evidence.validation import Validation

RANKS = 10


def headline(result: Validation) -> dict[str, str]:
    def within(value: float, key: str) -> str:
        interval = result.intervals.get(key)
        return f"{value:.1f}%" + (f"  ({interval[0]:.1f} to {interval[1]:.1f})" if interval else "")

    open_set, ratios, too_few = result.open_set, result.ratios, "too few writers"
    return {
        "Pages scored": f"{result.queries:,}",
        "True writer comes first": within(result.writer_ranks[0], "top1"),
        "Mean average precision": within(result.map, "map"),
        "Equal error rate": within(result.errors.eer, "eer"),
        "False alarms on strangers": (
            f"{open_set.false_alarm:.1f}%  (stated {open_set.stated_false_alarm:g}%)"
            if open_set
            else too_few
        ),
        "The true writer does not stand out": f"{open_set.missed:.1f}%" if open_set else too_few,
        "The wrong writer stands out": f"{open_set.wrong_name:.1f}%" if open_set else too_few,
        "Cllr (0 is perfect, 1 useless)": (
            f"{ratios.cllr:.3f}  (at best {ratios.cllr_min:.3f})" if ratios else too_few
        ),
    }


def criteria(result: Validation) -> dict[str, tuple[float, ...]]:
    """The rows of the paper's table."""
    return {"Soft": result.soft, "Hard": result.hard, "Retrieval": result.retrieval}
