"""A ratio's working in plain words, the same in the terminal, the window and the report."""

from typing import NamedTuple

from writerid_gui.evidence.calibration import Working, degrees_of_kinds
from writerid_gui.evidence.wording import ratio_text
from writerid_gui.phrases import listed, two_figures


class Term(NamedTuple):
    """One factor of the ratio."""

    title: str
    features: tuple[str, ...]
    """Those of `PairFeatures` that are shown as its value."""
    meaning: str


TERMS = {
    "base": Term(
        "Starting point",
        (),
        "The ratio for two ordinary paragraphs with nothing in common.",
    ),
    "likeness": Term(
        "Likeness of the two",
        ("likeness",),
        "How alike the shapes of their strokes are, once slant, width and what is common among "
        "writers are taken out. Strangers lie about 0.",
    ),
    "self_likeness": Term(
        "Likeness expected of one writer",
        ("self_likeness",),
        "What two samples of this length and kind would show if one person wrote both, judged by "
        "how like itself each is. It also sets the scale of the likeness.",
    ),
    "unfamiliarity": Term(
        "Unfamiliar kind of writing",
        ("unfamiliarity",),
        "How far both are in a script or style that the built-in reference lacks, where strangers "
        "seem alike. It counts for less where a collection holds such writing.",
    ),
    "collection": Term(
        "Shared with the collection (known; questioned)",
        ("known_explained", "questioned_explained"),
        "How much of what marks each sample is also found among the collection’s other writers, or "
        "the built-in wills and Chinese writing. With no collection it is mostly near 0.",
    ),
    "difference": Term(
        "Allowance for unlike samples",
        ("difference",),
        "From 0 to 1, how plainly the two differ in script or style, or in the marks of a poor "
        "copy. One person’s samples are then less alike, so the same likeness says more.",
    ),
}
SUM, BOUND, RATIO = "sum", "bound", "ratio"
"""The names of the rows that follow the terms."""
HEADINGS = ("What was measured", "Value", "Effect", "log10")
HOW_TO_READ = (
    "Each measurement multiplies or divides the ratio, so their log10 shares add up. The product "
    "is then held within the bounds that were validated for that kind and amount of writing; a "
    "pair counts as fewer letters than either sample has. Only the last line is the finding."
)

_KINDS = {
    "unfamiliar": "of an unfamiliar kind",
    "different": "differing in kind",
    "poor": "in poor ink",
}
_KIND_WORTH_NAMING = 0.8
"""From this degree, a pair's bounds are nearly that kind's. Ordinary hands reach a half."""


class WorkingRow(NamedTuple):
    name: str
    """A key of TERMS, or SUM, BOUND or RATIO."""
    what: str
    value: str
    effect: str
    log10: float

    @property
    def cells(self) -> tuple[str, str, str, str]:
        """Under HEADINGS."""
        sign = "" if self.name in (SUM, RATIO) or not self.log10 else "+"
        return self.what, self.value, self.effect, _signed(f"{self.log10:{sign}z.3f}")


def working_rows(working: Working) -> list[WorkingRow]:
    """Each term's share, their sum, what the bounds take from that, and the ratio."""
    rows = []
    for name, share in working.terms.items():
        term = TERMS[name]
        values = (feature_text(working, feature) for feature in term.features)
        rows.append(WorkingRow(name, term.title, "; ".join(values), _factor(share), share))
    total, ratio = working.unbounded, working.log10_lr
    held = round(ratio - total, 3) + 0.0
    return [
        *rows,
        WorkingRow(SUM, "Together, before the bounds", "", ratio_text(total), total),
        WorkingRow(
            BOUND,
            f"Bounds validated for {_writing(working)}",
            bounds_text(working.bounds),
            _factor(held) if held else "not reached",
            held,
        ),
        WorkingRow(RATIO, "Likelihood ratio", "", ratio_text(ratio, working.bounds), ratio),
    ]


def feature_text(working: Working, feature: str) -> str:
    """To all the places that the ratio was computed from."""
    return _signed(f"{getattr(working.features, feature):z.4f}")


def bounds_text(bounds: tuple[float, float]) -> str:
    """The two bounds as ratios, such as “1/100 to 1,000”."""
    return " to ".join(map(ratio_text, bounds))


def _factor(log10: float) -> str:
    size = two_figures(10 ** abs(log10))
    return f"{'÷' if log10 < 0 and size != '1' else '×'} {size}"


def _writing(working: Working) -> str:
    degrees = degrees_of_kinds(working.features)
    kinds = [_KINDS[kind] for kind, degree in degrees.items() if degree >= _KIND_WORTH_NAMING]
    letters = f"about {two_figures(max(working.features.amount, 1), whole=True)} legible letters"
    return f"{letters}, {listed(kinds)}" if kinds else letters


def _signed(figure: str) -> str:
    return figure.replace("-", "−")
